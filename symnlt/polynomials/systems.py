"""The real solutions of a few homogeneous equations, up to a factor.

The linear equations are solved first, which mostly leaves two or three unknowns. A lexicographic Gröbner basis then
makes the others triangular, so that each unknown is a root of a polynomial in those that are already found.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import sympy as sp
from flint import fmpq_mpoly, fmpz_mpoly_ctx, fmpz_mpoly_vec

from symnlt import limits
from symnlt.errors import Undecided
from symnlt.exact.linear import Vector, nullspace
from symnlt.exact.rationals import to_flint
from symnlt.exact.signs import is_algebraic, sign
from symnlt.exact.surds import tidy
from symnlt.polynomials.polynomial import Polynomial
from symnlt.polynomials.ring import Ring, image
from symnlt.polynomials.roots import roots_of, square_root


class ZeroSet(NamedTuple):
    points: list[Vector]
    freedom: int = 0  # if it is not 0, there is a family with so many parameters, and `points` are not all


def solutions(equations: Sequence[sp.Expr], unknowns: Sequence[sp.Symbol], nonzero: sp.Expr) -> ZeroSet:
    """Where each of the equations' left sides is 0, and `nonzero` is not.

    >>> a, b, c = unknowns = sp.symbols("a b c")
    >>> solutions([c - a - b, b**3 - 2 * a**2 * b], unknowns, b).points
    [(-1 + sqrt(2), 2 - sqrt(2), 1), (-sqrt(2) - 1, sqrt(2) + 2, 1)]
    """
    size = len(unknowns)
    ring = Ring([*equations, nonzero], unknowns)
    *system, guard = (ring.coefficients(ring.fraction(value)[0], size) for value in (*equations, nonzero))
    # Elimination cannot simplify roots of roots, so those wait for FLINT, which knows how they multiply.
    linear = [f for f in system if f.degree == 1 and not any(map(is_nested, f.values()))]
    rows = [[tidy(f.get(((i, 1),), sp.S.Zero)) for i in range(size)] for f in linear]
    basis = nullspace(rows or [[sp.S.Zero] * size])
    rest = [f for f in system if f and f not in linear]
    found: list[Vector] = []
    for count in range(len(basis), 0, -1):  # the last vector that takes part has the factor 1
        chart = _Chart(basis[:count], rest, guard)
        if chart.freedom:
            return ZeroSet(found, chart.freedom)
        found += [p for p in chart.points() if not _vanishes(guard, p) and all(_vanishes(f, p) for f in rest)]
    return ZeroSet(found)


def _vanishes(f: Polynomial, point: Vector) -> bool:
    if f.is_rational and all(entry.is_Rational for entry in point):  # as is usual, and FLINT is then far faster
        return not image(f, len(point))(*map(to_flint, point))
    return not sign(f.at(point))


class _Chart:
    """The system on the points t₁·v₁ + t₂·v₂ + … + vₙ."""

    def __init__(self, vectors: Sequence[Sequence[sp.Expr]], system: Sequence[Polynomial], guard: Polynomial) -> None:
        self.size = len(vectors) - 1
        inverse, *letters = (sp.Dummy() for _ in vectors)
        self.letters = letters
        self.point = [sp.Add(*map(sp.Mul, column, [*letters, 1])) for column in zip(*vectors, strict=True)]
        self.basis: list[Polynomial] = []
        if self.size:
            ring = Ring([*self.point, *(value for f in (*system, guard) for value in f.values())], [inverse, *letters])
            point, _ = ring.cleared(self.point)  # the equations are homogeneous, so a common factor changes nothing
            *sides, nonzero = (_composed(f, point, ring) for f in (*system, guard))
            # Rabinowitsch's trick: the guard is not 0 exactly where it has an inverse, which is then eliminated.
            sides.append(ring.generators[inverse] * nonzero - 1)
            basis = list(_relations(ring))
            # One at a time and the lowest first, since each makes the next far cheaper.
            for f in sorted(sides, key=lambda f: max((sum(m[: self.size + 1]) for m in f.monoms()), default=0)):
                basis = _groebner([*basis, f], "degrevlex")
            basis = _groebner(basis, "lex")  # from the equations themselves, this order can take 300 times as long
            parts = (ring.coefficients(f, self.size + 1) for f in basis if not f.degrees()[0])
            tidied = (Polynomial((monomial, tidy(value)) for monomial, value in f.items()) for f in parts)
            self.basis = [f.renumbered(range(-1, self.size)) for f in tidied if f]

    @property
    def freedom(self) -> int:
        """The most unknowns that no leading monomial ties together, which is the dimension."""
        leading = [{index for index, _ in max(f, key=self._lexicographic)} for f in self.basis]
        subsets = (set(some) for count in range(self.size + 1) for some in combinations(range(self.size), count))
        return max((len(some) for some in subsets if not any(lead <= some for lead in leading)), default=0)

    def _lexicographic(self, monomial: Sequence[tuple[int, int]]) -> list[int]:
        return [dict(monomial).get(index, 0) for index in range(self.size)]

    def points(self) -> Iterator[Vector]:
        for values in self._extended({}) if all(f.used for f in self.basis) else ():
            known = {letter: values[index] for index, letter in enumerate(self.letters)}
            yield tuple(tidy(entry.xreplace(known)) for entry in self.point)

    def _extended(self, known: dict[int, sp.Expr]) -> Iterator[dict[int, sp.Expr]]:
        """Each way to give values to the unknowns that come before those known."""
        if (index := self.size - len(known) - 1) < 0:
            yield known
            return
        candidates = (_in_one(f, index, known) for f in self.basis if f.used[0] == index)
        if (lowest := min(filter(None, candidates), key=len, default=None)) is None:
            raise Undecided("the equations could not be made triangular")
        for root in roots_of(lowest):
            yield from self._extended({index: root} | known)


def _composed(f: Polynomial, point: Sequence[fmpq_mpoly], ring: Ring) -> fmpq_mpoly:
    """A multiple of f at the point."""
    coefficients, _ = ring.cleared(list(f.values()))
    terms = (math.prod((point[i] ** n for i, n in m), start=c) for m, c in zip(f, coefficients, strict=True))
    return sum(terms, ring.context.constant(0))


def _in_one(f: Polynomial, index: int, known: dict[int, sp.Expr]) -> list[sp.Expr]:
    """Its coefficients in the one unknown that has no value, constant term first, and with no zeros at the end."""
    coefficients = [sp.S.Zero] * (f.degree + 1)
    for monomial, value in f.items():
        coefficients[dict(monomial).get(index, 0)] += Polynomial([(monomial, value)]).at(known | {index: sp.S.One})
    while coefficients and not sign(coefficients[-1]):
        coefficients.pop()
    return list(map(tidy, coefficients))


def _relations(ring: Ring) -> Iterator[fmpq_mpoly]:
    """What each algebraic generator satisfies, such as g² = 2."""
    for atom in filter(is_algebraic, ring.atoms):
        if atom.is_Pow:
            top, bottom = ring.fraction(atom.base)
            yield ring.generators[atom] ** atom.exp.q * bottom - top
        else:
            yield ring.minimal(atom)
    # Without √2·√3 = √6, each root's sign would seem free, and the solver would follow every choice.
    roots = [atom for atom in ring.atoms if is_algebraic(atom) and atom.is_Pow and atom.exp is sp.S.Half]
    for one, other in combinations(roots, 2):
        product = square_root(one.base * other.base)
        if set(Ring([product]).atoms) <= set(ring.atoms) - {one, other}:
            top, bottom = ring.fraction(product)
            yield ring.generators[one] * ring.generators[other] * bottom - top


def _groebner(polynomials: Sequence[fmpq_mpoly], order: str) -> list[fmpq_mpoly]:
    rational = polynomials[-1].context()
    whole = fmpz_mpoly_ctx.get(rational.names(), order)
    cleared = [whole.from_dict(_whole_terms(f)) for f in polynomials if f]
    budget = limits.BASIS_POLYNOMIALS, limits.BASIS_TERMS, limits.BASIS_BITS
    basis, finished = fmpz_mpoly_vec(cleared, whole).buchberger_naive(limits=budget)
    if not finished:
        raise Undecided("the equations are too large to solve exactly")
    return [rational.from_dict(f.to_dict()) for f in basis.autoreduction()]


def _whole_terms(f: fmpq_mpoly) -> dict[tuple[int, ...], int]:
    common = math.lcm(*(int(value.q) for value in f.coeffs()))
    return {powers: int(value * common) for powers, value in f.terms()}


def is_nested(value: sp.Expr) -> bool:
    """Whether it holds a root of a root."""
    return any(not power.exp.is_Integer and not power.base.is_Atom for power in value.atoms(sp.Pow))
