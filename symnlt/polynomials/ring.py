"""SymPy values as FLINT polynomials in whatever they hold that is not rational: parameters, √3, |k|, π."""

import math
from collections.abc import Iterable, Iterator, Sequence

import sympy as sp
from flint import fmpq_mpoly, fmpq_mpoly_ctx

from symnlt.errors import Undecided
from symnlt.exact.rationals import from_flint, to_flint
from symnlt.polynomials.expansion import Polynomial

_MOST_TERMS = 20_000
_MOST_GENERATORS = 200
_PLAIN_DEGREE = 12


class Ring:
    """Its generators are the `first` symbols and then the atoms of the values, each after the atoms inside it."""

    def __init__(self, values: Iterable[sp.Expr], first: Sequence[sp.Symbol] = ()) -> None:
        self.atoms: list[sp.Expr] = list(dict.fromkeys([*first, *(atom for value in values for atom in _atoms(value))]))
        if len(self.atoms) > _MOST_GENERATORS:
            raise Undecided(f"there are more than {_MOST_GENERATORS} variables, parameters and irrational numbers")
        self.context = fmpq_mpoly_ctx.get(("g", len(self.atoms)))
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
        terms = {}
        for monomial, top in zip(score, tops, strict=True):
            for powers, coefficient in top.terms():
                shifted = list(powers)
                for index, power in monomial:
                    shifted[index] = power
                terms[tuple(shifted)] = coefficient
        return self.context.from_dict(terms), bottom

    def coefficients(self, polynomial: fmpq_mpoly, count: int) -> dict[tuple[tuple[int, int], ...], sp.Expr]:
        """The way back: a polynomial by monomial in the first `count` generators."""
        gathered: dict[tuple[tuple[int, int], ...], list[sp.Expr]] = {}
        for powers, coefficient in zip(polynomial.monoms(), polynomial.coeffs(), strict=True):
            monomial = tuple((index, int(power)) for index, power in enumerate(powers[:count]) if power)
            factors = [
                atom ** int(power) for atom, power in zip(self.atoms[count:], powers[count:], strict=True) if power
            ]
            gathered.setdefault(monomial, []).append(sp.Mul(from_flint(coefficient), *factors))
        return {monomial: sp.Add(*terms) for monomial, terms in gathered.items()}

    def in_first(self, polynomial: fmpq_mpoly) -> list[sp.Expr]:
        """Its coefficients as a polynomial in the first generator, constant term first."""
        found = {sum(n for _, n in m): value for m, value in self.coefficients(polynomial, 1).items()}
        return [found.get(power, sp.S.Zero) for power in range(max(found, default=0) + 1)]

    def minimal(self, atom: sp.Expr) -> fmpq_mpoly:
        """The minimal polynomial of an algebraic number, in its own generator."""
        terms = sp.minimal_polynomial(atom, polys=True).terms()
        return sum(to_flint(value) * self.generators[atom] ** power for (power,), value in terms)

    def value(self, polynomial: fmpq_mpoly) -> sp.Expr:
        return self.coefficients(polynomial, 0).get((), sp.S.Zero)


def factors(polynomial: fmpq_mpoly) -> list[tuple[fmpq_mpoly, int]]:
    """Square-free factors with their powers. Each is irreducible if `can_factor` says so of it."""
    if polynomial.total_degree() <= _PLAIN_DEGREE:
        return [(part, int(power)) for part, power in polynomial.factor()[1]]
    # FLINT takes exponential time on x^n + y^n − 1, whose slices have many factors. A shift makes them generic.
    there, back = ([g + side * (3 + 4 * i) for i, g in enumerate(polynomial.context().gens())] for side in (1, -1))
    found = []
    for part, power in polynomial.factor_squarefree()[1]:
        pieces = [piece.compose(*back) for piece, _ in part.compose(*there).factor()[1]] if can_factor(part) else [part]
        found += [(piece, int(power)) for piece in pieces]
    return found


def can_factor(polynomial: fmpq_mpoly) -> bool:
    degree, used = int(polynomial.total_degree()), sum(power > 0 for power in polynomial.degrees())
    return degree <= _PLAIN_DEGREE or (degree <= 100 and math.comb(degree + used, used) <= 6000)


def _afford(terms: int) -> None:
    if terms > _MOST_TERMS:
        raise Undecided(f"the working would need polynomials of more than {_MOST_TERMS:,} terms")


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
