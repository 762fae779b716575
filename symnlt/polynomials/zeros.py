"""The real zeros of a polynomial of any degree.

The zeros of a square-free polynomial separate space exactly when it changes sign. If it does not, each zero is an
extreme and so a singular point, and in the plane there are only finitely many of those.
"""

import math
from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from itertools import islice

import sympy as sp
from flint import fmpq_mpoly

from symnlt import limits
from symnlt.errors import Undecided
from symnlt.exact.linear import Vector
from symnlt.exact.rationals import exact, from_flint, to_flint
from symnlt.exact.signs import approximate, is_algebraic, sign
from symnlt.polynomials import probing, ring
from symnlt.polynomials.crossings import singular_points
from symnlt.polynomials.factoring import square_free
from symnlt.polynomials.facts import Solver, compared, written
from symnlt.polynomials.polynomial import Polynomial
from symnlt.polynomials.roots import in_order, roots_of


class Zeros:
    """Questions about one polynomial with no parameters. Only the variables that occur in it take part."""

    def __init__(self, score: Polynomial, dim: int) -> None:
        self.dim = dim
        self.used = score.used
        self.score = score.renumbered({index: place for place, index in enumerate(self.used)})
        self.symbols = [sp.Dummy() for _ in self.used]
        self.rational = score.is_rational

    @cached_property
    def _guide(self) -> fmpq_mpoly:
        """The polynomial, with any irrational coefficients rounded. Points that it suggests are checked exactly."""
        return ring.image(self.score.rounded(120), len(self.used))  # far finer than the slack of 2⁻¹⁰⁰ below

    def _whole(self, point: Iterable[sp.Expr]) -> Vector:
        values = dict(zip(self.used, point, strict=False))
        return tuple(values.get(index, sp.S.Zero) for index in range(self.dim))

    def _sign_at(self, point: probing.Point) -> int:
        if self.rational:
            return sign(from_flint(self._guide(*point)))
        return sign(self.score.at(list(map(from_flint, point))))

    def _is_plainly_of_one_sign(self) -> bool:
        even = all(power % 2 == 0 for monomial in self.score for _, power in monomial)
        return even and len(set(map(sign, self.score.values()))) == 1

    @cached_property
    def _keeps_clear_of_zero(self) -> bool:
        """Whether it still has one sign after being rounded and pushed towards 0 by more than the rounding.

        This spares the solver, which is very slow on irrational coefficients. It uses |pq| ≤ p² + q².
        """
        if self.rational or not (side := sign(self.score.get((), sp.S.Zero))):
            return False
        generators, lower = self._guide.context().gens(), side * self._guide
        for monomial, value in self.score.items():
            if not (value.is_Rational and monomial):
                factors = [generators[index] for index, power in monomial for _ in range(power)]
                slack = abs(to_flint(exact(approximate(value)))) / 2**100
                lower -= slack * sum(math.prod(factors[start::2]) ** 2 for start in (0, 1))
        try:
            return all(lower(*point) > 0 for point in probing.one_point_a_region(lower))
        except Undecided:
            return False

    def witnesses(self, labels: frozenset[int] | None = None) -> dict[int, Vector]:
        """A point for each sign that the polynomial takes. If they are known, `labels` ends the search early."""
        if not self.used:
            return {sign(value): self._whole(()) for value in self.score.values()}
        wanted = labels or ({sign(min(self.score.items())[1])} if self._is_plainly_of_one_sign() else {1, -1})
        found: dict[int, Vector] = {}
        try:
            self._search(self._points(), wanted, found)
        except Undecided:
            for label in () if found and self._keeps_clear_of_zero else sorted(wanted - found.keys()):
                if (solution := self._solve(">" if label > 0 else "<")) is not None:
                    found[label] = solution
        return found

    def at_a_glance(self) -> dict[int, Vector]:
        """The signs that a few small points show."""
        return self._search(islice(probing.likely_points(self._guide), 30), {1, -1}, {})

    def _search(self, points: Iterable[probing.Point], wanted: Set[int], found: dict[int, Vector]) -> dict[int, Vector]:
        for point in points:
            if (here := self._sign_at(point)) and here not in found:
                found[here] = self._whole(map(from_flint, point))
                if found.keys() >= wanted:
                    break
        return found

    def any_witness(self) -> dict[int, Vector]:
        """One point off the zero set, for a polynomial that is known to keep its sign."""
        point = next(point for point in self._points() if self._sign_at(point))
        return {self._sign_at(point): self._whole(map(from_flint, point))}

    def on_a_line(self) -> tuple[Vector, ...] | None:
        """The zeros of a polynomial in one variable, unless it is too large to name them."""
        if not self.rational or self.score.degree > 50:
            return None
        line = probing.restricted(self._guide, [0], 0)
        return tuple((root,) for root in in_order(roots_of(list(map(from_flint, line.coeffs())))))

    def _points(self) -> Iterator[probing.Point]:
        yield from probing.likely_points(self._guide)
        yield from probing.one_point_a_region(self._guide)
        if not self.rational:
            raise Undecided("the regions of a rounded polynomial prove nothing")

    def _solve(self, relation: str) -> Vector | None:
        if self.score.degree > limits.SOLVER_DEGREE:
            raise Undecided("the polynomial's degree is too high to tell where it vanishes")
        solver = Solver(self.score.values(), first=self.symbols)
        top, bottom = solver.ring.polynomial(self.score)
        solution = solver.solve(compared(written(top * sign(solver.ring.value(bottom))), relation))
        return None if solution is None else self._whole(solution)

    def touching(self) -> tuple[Vector, ...]:
        """The zeros of a square-free polynomial that keeps one sign: all of them if `lists_all`, or else just one."""
        if self._is_plainly_of_one_sign() and () in self.score:
            return ()
        if self._is_plainly_of_one_sign() and len({m[0][0] for m in self.score if len(m) == 1}) == len(self.used):
            return (self._whole(()),)
        if self._keeps_clear_of_zero:
            return ()
        if not self.lists_all:
            return () if (solution := self._solve("==")) is None else (solution,)
        if len(self.used) == 1:
            return ()
        return tuple(map(self._whole, singular_points(self._guide)))

    @property
    def lists_all(self) -> bool:
        return self.rational and len(self.used) <= 2

    def hides_a_square(self) -> bool:
        """Whether a part that changes sign is squared in it, unseen by factoring over the rationals: (x³ − √2·y)²."""
        if self.rational:
            return False
        if not all(map(is_algebraic, self.score.values())):
            raise Undecided("repeated factors cannot be found among transcendental coefficients")
        _, parts = square_free(self.score, len(self.used))
        return any(len(Zeros(part, len(self.used)).witnesses()) == 2 for part, _ in parts)
