"""The exact real solutions of two polynomial equations in two unknowns.

Resultants give every x and every y that a solution can have, and balls rule out the wrong pairs. Over a simple root
of a resultant lies just one complex solution, which must then be real; so a pair that is left alone there is proved.
Symmetric curves have no simple roots, so their solutions are counted from another direction. Any pair that is still
in doubt goes to the exact sign test.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, cmp_to_key
from typing import Any, NamedTuple

import sympy as sp
from flint import arb, arb_poly, fmpq_mpoly

from symnlt import limits
from symnlt.errors import SymnltError, Undecided
from symnlt.exact.balls import enclose, precision
from symnlt.exact.isolation import intervals
from symnlt.exact.linear import Vector
from symnlt.exact.signs import is_algebraic
from symnlt.exact.surds import calculate, has_root_of, quick_sign, tidy
from symnlt.polynomials.crossings import height
from symnlt.polynomials.factoring import check_irrationals, square_free, square_free_part
from symnlt.polynomials.order import Monomial
from symnlt.polynomials.polynomial import Polynomial
from symnlt.polynomials.ring import Ring, in_one, leading
from symnlt.polynomials.roots import compare, in_order, roots_in_radicals

_LETTERS = sp.symbols("x y", cls=sp.Dummy)
SHEAR = 3  # any slope would do; a textbook's curves are seldom symmetric about this one
_BITS = 64  # at which roots are first isolated, so that their balls cost nothing more


class Explicit(NamedTuple):
    """An equation solved for one unknown, as a polynomial in the other."""

    axis: int
    right: Polynomial


def explicit(score: Polynomial) -> Explicit | None:
    """y = p(x), or failing that x = p(y), if the equation allows it with no division by a letter."""
    for axis in (1, 0):
        own = ((axis, 1),)
        if [monomial for monomial in score if axis in dict(monomial)] == [own] and not score[own].free_symbols:
            rest = ((m, calculate(lambda c, d: -c / d, value, score[own])) for m, value in score.items() if m != own)
            return Explicit(axis, Polynomial(rest))
    return None


def without_repeats(score: Polynomial) -> Polynomial:
    """The same curve, with each factor once."""
    ring = Ring(score.values(), _LETTERS)
    if score.is_rational:
        return ring.coefficients(square_free_part(ring.polynomial(score)[0]), 2)
    return Polynomial.of(sp.Mul(*(part.at(_LETTERS) for part, _ in square_free(score, 2)[1])), _LETTERS)


class System:
    """f = g = 0 in the plane, for two scores that are not 0. Raises `SymnltError` if they are too large."""

    def __init__(self, first: Polynomial, second: Polynomial) -> None:
        self.given = first, second
        if (bound := first.degree * second.degree) > limits.INTERSECTION_DEGREE:
            raise SymnltError(
                f"the curves' degrees multiply to {bound:,}, and the limit is {limits.INTERSECTION_DEGREE}"
            )
        self.ring = Ring([*first.values(), *second.values()], _LETTERS)
        f, g = (self.ring.polynomial(score)[0] for score in self.given)
        if (height(f) * second.degree + height(g) * first.degree) * math.log10(2) > limits.INTERSECTION_DIGITS:
            limit = f"{limits.INTERSECTION_DIGITS:,} digits, which is the limit"
            raise SymnltError(f"intersecting these needs numbers of more than {limit}", "Round the weights")
        common = f.gcd(g)
        self._common = self._tidied(common) if any(common.degrees()[:2]) else None
        self.f, self.g = (f / common, g / common) if self._common else (f, g)

    def _tidied(self, polynomial: fmpq_mpoly) -> Polynomial:
        return Polynomial((monomial, tidy(value)) for monomial, value in self.ring.coefficients(polynomial, 2).items())

    @cached_property
    def scores(self) -> tuple[Polynomial, Polynomial]:
        """f and g, without what FLINT finds common to both."""
        return (self._tidied(self.f), self._tidied(self.g)) if self._common else self.given

    def resultant(self, axis: int) -> Polynomial:
        """A polynomial in this unknown alone, which vanishes at every solution."""
        return self._tidied(self._resultants[axis])

    @cached_property
    def _resultants(self) -> tuple[fmpq_mpoly, fmpq_mpoly]:
        return self.f.resultant(self.g, 1), self.f.resultant(self.g, 0)

    @cached_property
    def factored(self) -> tuple[Polynomial | None, "System"]:
        """The factor that the two share, if any, and the system that is left without it."""
        if len(self.ring.atoms) == 2 or (self.resultant(0) and self.resultant(1)):
            return self._common, self
        # FLINT takes √3 for a letter, so it does not see x − √3·y in x² − 3y².
        if all(is_algebraic(value) for score in self.given for value in score.values()):
            for score in self.given:
                check_irrationals(score)
            f, g = (sp.Poly(score.at(_LETTERS), *_LETTERS, extension=True) for score in self.given)
            common, *rest = (Polynomial.of(part.as_expr(), _LETTERS) for part in f.cofactors(g))
            if common.degree:
                return common, System(*rest)
        raise Undecided("the curves seem to share a part, which their irrational weights hide")

    def solutions(self) -> list[Vector]:
        """From left to right, and then upwards. The system must have been `factored`."""
        if not all(score.degree for score in self.scores):
            return []
        solved = next(filter(None, map(explicit, sorted(self.scores, key=lambda score: score.degree))), None)
        if solved is None:
            difference = self.f * self.g.leading_coefficient() - self.g * self.f.leading_coefficient()
            if difference.total_degree() == 1:  # as for two circles, whose common points lie on this line
                return System(self.scores[0], self._tidied(difference)).solutions()
            return list(self._paired())
        free = 1 - solved.axis
        pairs = [(root, value_at(solved.right, {free: root})) for root in self._roots(free)]
        return pairs if free == 0 else in_reading_order([(x, y) for y, x in pairs])

    def _roots(self, axis: int) -> list[sp.Expr]:
        return in_order(roots_in_radicals(self.resultant(axis).in_one()))

    def _paired(self) -> Iterator[Vector]:
        xs = self._roots(0)
        ys = self._roots(1) if xs else []
        balls = {value: enclose(value, _BITS) for value in (*xs, *ys)}
        scores = [{m: enclose(value, _BITS) for m, value in score.items()} for score in self.scores]
        with precision(_BITS):
            left = [(x, y) for x in xs for y in ys if all(_ball(s, (balls[x], balls[y])).contains(0) for s in scores)]
        for point in left:
            alone = [axis for axis in (0, 1) if sum(other[axis] == point[axis] for other in left) == 1]
            proved = any(self._is_simple(axis, balls[point[axis]]) for axis in alone)
            proved = proved or (any(map(has_root_of, point)) and self._least_count == len(left))
            if proved or not any(quick_sign(value_at(score, point)) for score in self.scores):
                yield point

    @cached_property
    def _least_count(self) -> int:
        """How many real solutions there surely are: one for each simple root, seen from a direction of no symmetry."""
        if len(self.ring.atoms) > 2:
            return 0
        f, g = (sheared(each, SHEAR) for each in (self.f, self.g))
        if not (leading(f, 1).is_constant() or leading(g, 1).is_constant()):
            return 0
        parts = in_one(f.resultant(g, 1), 0).factor_squarefree()[1]
        return sum(len(intervals(part, 1)) for part, power in parts if power == 1)

    def _is_simple(self, axis: int, root: arb) -> bool:
        """Whether the resultant's slope there is not 0, and the root does not stand for a point at infinity."""
        if len(self.ring.atoms) > 2:
            return False
        leads = (in_one(leading(each, 1 - axis), axis) for each in (self.f, self.g))
        checks = in_one(self._resultants[axis], axis).derivative(), next(leads).gcd(next(leads))
        with precision(_BITS):
            return not any(arb_poly(check)(root).contains(0) for check in checks)


def in_reading_order(points: Sequence[Vector]) -> list[Vector]:
    """From left to right, and then upwards."""
    rank = cmp_to_key(compare)
    return sorted(points, key=lambda point: tuple(map(rank, point)))


def sheared(f: fmpq_mpoly, slope: int) -> fmpq_mpoly:
    """f(x + slope·y, y)."""
    x, y, *rest = f.context().gens()
    return f.compose(x + slope * y, y, *rest)


def _ball(score: dict[Monomial, arb], point: Sequence[arb]) -> arb:
    terms = (
        math.prod([point[axis] for axis, n in monomial for _ in range(n)], start=c) for monomial, c in score.items()
    )
    return sum(terms, arb(0))


def value_at(score: Polynomial, point: Vector | dict[int, sp.Expr]) -> sp.Expr:
    """A score's value, tidied."""
    if not score.degree:
        return score.get((), sp.S.Zero)
    given = dict(enumerate(point)) if isinstance(point, tuple) else point

    def formula(*numbers: Any) -> Any:
        at, coefficients = dict(zip(given, numbers, strict=False)), numbers[len(given) :]
        return sum(math.prod([at[i] ** n for i, n in m], start=c) for m, c in zip(score, coefficients, strict=True))

    return calculate(formula, *given.values(), *score.values())
