"""The one bridge between `Polynomial` and FLINT.

FLINT knows only rational coefficients. Whatever else a value holds (a parameter, √3, |k|, π) goes over as one more
generator of a `Ring`, and is put back on return.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

import sympy as sp
from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly

from symnlt import limits
from symnlt.errors import Undecided
from symnlt.exact.rationals import fraction, from_flint, rational, to_flint
from symnlt.polynomials.order import Monomial, count, sparse
from symnlt.polynomials.polynomial import Polynomial

_FEW = 8  # generators; with more, the same monomials seldom recur, and remembering them would take much room
_KNOWN = 2**15  # monomials, which take a few megabytes
_known_sparse = lru_cache(maxsize=_KNOWN)(sparse)
Axes = Mapping[int, Fraction | float]  # a number for each variable


def context(size: int) -> fmpq_mpoly_ctx:
    return fmpq_mpoly_ctx.get(("g", size))


def terms_of(f: fmpq_mpoly) -> Iterator[tuple[Monomial, fmpq]]:
    size = f.context().nvars()
    if size > _FEW:
        return zip(map(sparse, f.monoms()), f.coeffs(), strict=True)
    # A power of a sum has every monomial up to its degree, and asking FLINT for them costs more than the power.
    is_full = 0 < len(f) <= _KNOWN and len(f) == count(size, degree := int(f.total_degree()))
    return zip(_all_monomials(size, degree) if is_full else map(_known_sparse, f.monoms()), f.coeffs(), strict=True)


@lru_cache(maxsize=16)
def _all_monomials(size: int, degree: int) -> tuple[Monomial, ...]:
    """In FLINT's order."""
    ring = context(size)
    return tuple(map(_known_sparse, (sum(ring.gens(), ring.constant(1)) ** degree).monoms()))


def from_terms(terms: Iterable[tuple[Monomial, fmpq]], size: int) -> fmpq_mpoly:
    zeros = dict.fromkeys(range(size), 0)
    return context(size).from_dict({tuple((zeros | dict(monomial)).values()): value for monomial, value in terms})


def image(polynomial: Polynomial, size: int) -> fmpq_mpoly:
    """A rational polynomial in FLINT, in so many generators."""
    return from_terms(((monomial, to_flint(value)) for monomial, value in polynomial.items()), size)


def preimage(f: fmpq_mpoly) -> Polynomial:
    return Polynomial((monomial, from_flint(value)) for monomial, value in terms_of(f))


def affine(constant: Fraction, slopes: Sequence[Fraction]) -> fmpq_mpoly:
    variables = context(len(slopes)).gens()
    return sum(rational(slope) * x for slope, x in zip(slopes, variables, strict=True)) + rational(constant)


def shifted(terms: Mapping[Monomial, Fraction], origin: Axes, scale: Axes) -> dict[Monomial, Fraction]:
    """The terms of the same polynomial in the variables t = (x − origin)·scale.

    >>> shifted({((0, 1),): Fraction(1)}, {0: 3}, {0: 2})
    {((0, 1),): Fraction(1, 2), (): Fraction(3, 1)}
    """
    used = sorted(origin)  # there may be thousands of others, and FLINT stores a power for each of its generators
    place = {j: i for i, j in enumerate(used)}
    f = from_terms(((tuple((place[j], n) for j, n in m), rational(c)) for m, c in terms.items()), len(used))
    images = [t / rational(scale[j]) + rational(origin[j]) for j, t in zip(used, f.context().gens(), strict=True)]
    return {tuple((used[i], n) for i, n in m): fraction(c) for m, c in terms_of(f.compose(*images))}


class Ring:
    """Its generators are the `first` symbols and then the atoms of the values, each after the atoms inside it."""

    def __init__(self, values: Iterable[sp.Expr], first: Sequence[sp.Symbol] = ()) -> None:
        self.atoms: list[sp.Expr] = list(dict.fromkeys([*first, *(atom for value in values for atom in _atoms(value))]))
        if len(self.atoms) > limits.GENERATORS:
            raise Undecided(f"there are more than {limits.GENERATORS} variables, parameters and irrational numbers")
        self.context = context(len(self.atoms))
        self.generators = dict(zip(self.atoms, self.context.gens(), strict=True))
        self.one = self.context.constant(1)

    def fraction(self, value: sp.Expr) -> tuple[fmpq_mpoly, fmpq_mpoly]:
        """A numerator and a denominator with no common factor."""
        if value.is_Rational:
            return self.context.constant(to_flint(value)), self.one
        if value in self.generators:
            return self.generators[value], self.one
        if value.is_Pow:
            top, bottom = self.fraction(value.base if value.exp.is_Integer else _root(value))
            top, bottom = (top, bottom) if value.exp.p > 0 else (bottom, top)
            _afford(math.comb(max(len(top), len(bottom)) - 1 + abs(value.exp.p), abs(value.exp.p)))
            return top ** abs(value.exp.p), bottom ** abs(value.exp.p)
        (top, bottom), *rest = map(self.fraction, value.args)
        for above, below in rest:
            top, bottom = top * below + above * bottom if value.is_Add else top * above, bottom * below
            if not bottom.is_one():
                common = top.gcd(bottom)
                top, bottom = top / common, bottom / common
            _afford(len(top) + len(bottom))
        return top, bottom

    def cleared(self, values: Sequence[sp.Expr]) -> tuple[list[fmpq_mpoly], fmpq_mpoly]:
        """The numerators over one common denominator, and that denominator."""
        fractions = [self.fraction(value) for value in values]
        common = self.one
        for _, bottom in fractions:
            if not bottom.is_one():
                common *= bottom / common.gcd(bottom)
                _afford(len(common))
        return [top if common.is_one() else top * (common / bottom) for top, bottom in fractions], common

    def polynomial(self, score: Polynomial) -> tuple[fmpq_mpoly, fmpq_mpoly]:
        """A score in the `first` symbols, as a numerator and a constant denominator."""
        tops, bottom = self.cleared(list(score.values()))
        terms = ((monomial + rest, c) for monomial, top in zip(score, tops, strict=True) for rest, c in terms_of(top))
        return from_terms(terms, len(self.atoms)), bottom

    def coefficients(self, polynomial: fmpq_mpoly, count: int) -> Polynomial:
        """The way back: a polynomial by monomial in the first `count` generators."""
        if count == len(self.atoms):
            return preimage(polynomial)
        gathered: dict[Monomial, list[sp.Expr]] = {}
        for monomial, coefficient in terms_of(polynomial):
            factors = [self.atoms[index] ** power for index, power in monomial if index >= count]
            own = monomial[: len(monomial) - len(factors)]
            gathered.setdefault(own, []).append(sp.Mul(from_flint(coefficient), *factors))
        return Polynomial((monomial, sp.Add(*terms)) for monomial, terms in gathered.items())

    def in_first(self, polynomial: fmpq_mpoly) -> list[sp.Expr]:
        """Its coefficients as a polynomial in the first generator, constant term first."""
        return self.coefficients(polynomial, 1).in_one()

    def minimal(self, atom: sp.Expr) -> fmpq_mpoly:
        """The minimal polynomial of an algebraic number, in its own generator."""
        terms = sp.minimal_polynomial(atom, polys=True).terms()
        return sum(to_flint(value) * self.generators[atom] ** power for (power,), value in terms)

    def value(self, polynomial: fmpq_mpoly) -> sp.Expr:
        return self.coefficients(polynomial, 0).get((), sp.S.Zero)


def _afford(terms: int) -> None:
    if terms > limits.SYMBOLIC_TERMS:
        raise Undecided(f"the working would need polynomials of more than {limits.SYMBOLIC_TERMS:,} terms")


def _root(power: sp.Pow) -> sp.Expr:
    return sp.Pow(power.base, sp.Rational(1, power.exp.q), evaluate=False)


def _atoms(value: sp.Expr) -> Iterator[sp.Expr]:
    if value.is_Rational:
        return
    rational_power = value.is_Pow and value.exp.is_Rational
    if value.is_Add or value.is_Mul or rational_power or isinstance(value, sp.Abs | sp.sign):
        for part in value.args:
            yield from _atoms(part)
    if rational_power and not value.exp.is_Integer:
        yield _root(value)
    elif not (value.is_Add or value.is_Mul or rational_power):
        yield value


def in_one(f: fmpq_mpoly, variable: int) -> fmpq_poly:
    """f, which holds no other variable."""
    coefficients = [fmpq(0)] * (max(f.degrees()[variable], 0) + 1)
    for powers, value in f.terms():
        coefficients[powers[variable]] = value
    return fmpq_poly(coefficients)


def leading(f: fmpq_mpoly, axis: int) -> fmpq_mpoly:
    """The coefficient of the highest power of one unknown, times a number."""
    for _ in range(f.degrees()[axis]):
        f = f.derivative(axis)
    return f
