"""Arithmetic on sums of square roots, in whole numbers, and the way to and from SymPy's expressions.

Every measure of a rational conic is such a sum, or has one more term c·√(a + b√d). SymPy's general arithmetic is a
hundred times slower here than multiplying the terms out directly.
"""

from __future__ import annotations

import math
from fractions import Fraction
from functools import lru_cache, reduce
from operator import add, mul
from typing import NamedTuple

import sympy as sp

from symnlt.exact.assembly import power_of, product_of, sum_of
from symnlt.exact.rationals import ratio
from symnlt.exact.signs import is_zero

FACTORED_BITS = 64  # FLINT factors a number of this size in well under a millisecond
_MOST_TERMS = 32  # five independent roots; with more, the normal form is no longer the short one
_SQUARE_FREE = 2**30  # SymPy divides by each prime below 2¹⁵, so it leaves no square under a smaller root
_PLACES = 128  # bits after the point in an estimate, which leaves 80 unless much cancels
_REMEMBERED = 2048  # values: the measures of one shape share most of their parts


class Outside(Exception):
    """The value is not such a sum, or not a short one."""


class Quadratic(NamedTuple):
    """(a + b√d)/bottom, where neither a nor b is 0."""

    a: int
    b: int
    d: int
    bottom: int

    @property
    def surd(self) -> RootSum:
        return RootSum({1: self.a, self.d: self.b}, self.bottom)


Radicand = int | Quadratic


class RootSum:
    """(Σ c·√n)/bottom, in lowest terms. `terms` has each c, none of which is 0, by its n."""

    __slots__ = ("bottom", "terms")
    terms: dict[Radicand, int]
    bottom: int

    def __init__(self, terms: dict[Radicand, int], bottom: int = 1) -> None:
        if not bottom:
            raise ZeroDivisionError
        common = math.gcd(bottom, *terms.values()) * (1 if bottom > 0 else -1)
        if common != 1 or 0 in terms.values():
            terms, bottom = {n: c // common for n, c in terms.items() if c}, bottom // common
        self.terms, self.bottom = terms, bottom

    @property
    def is_nested(self) -> bool:
        return Quadratic in map(type, self.terms)

    @property
    def quadratic(self) -> Quadratic | None:
        if len(self.terms) == 2 and 1 in self.terms:
            m, n = self.terms
            if isinstance(d := n if m == 1 else m, int):
                return Quadratic(self.terms[1], self.terms[d], d, self.bottom)
        return None

    def scaled(self, top: int, bottom: int = 1) -> RootSum:
        return RootSum({n: c * top for n, c in self.terms.items()}, self.bottom * bottom)

    def _plus(self, other: RootSum | int, side: int) -> RootSum:
        if isinstance(other, int):
            other = RootSum({1: other})
        total = {n: c * other.bottom for n, c in self.terms.items()}
        for n, c in other.terms.items():
            total[n] = total.get(n, 0) + side * c * self.bottom
        return RootSum(total, self.bottom * other.bottom)

    def __add__(self, other: RootSum | int) -> RootSum:
        return self._plus(other, 1)

    def __sub__(self, other: RootSum | int) -> RootSum:
        return self._plus(other, -1)

    def __mul__(self, other: RootSum | int) -> RootSum:
        if isinstance(other, int):
            return self.scaled(other)
        product: dict[Radicand, int] = {}
        bottom, squares = self.bottom * other.bottom, []
        for m, a in self.terms.items():
            for n, b in other.terms.items():
                if m == n and isinstance(m, Quadratic):
                    squares.append(m.surd.scaled(a * b, bottom))
                else:
                    radicand, factor = _product_of_roots(m, n)
                    product[radicand] = product.get(radicand, 0) + a * b * factor
        if len(product) > _MOST_TERMS and len(product) > max(len(self.terms), len(other.terms)):
            raise Outside
        return sum(squares, RootSum(product, bottom))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> RootSum:
        return self.scaled(-1)

    def __rsub__(self, other: int) -> RootSum:
        return -self + other

    def __truediv__(self, other: RootSum | int) -> RootSum:
        """Multiplies above and below by conjugates until nothing below is irrational."""
        if isinstance(other, int):
            return self.scaled(1, other)
        above, below = self, other
        for _ in range(5):
            if below.terms.keys() == {1}:
                return above.scaled(below.bottom, below.terms[1])
            conjugate = below._conjugate()
            above, below = above * conjugate, below * conjugate
        raise Outside

    def _conjugate(self) -> RootSum:
        """With the root of one prime negated, or of a product of primes that always occur together."""
        plain = {n: c for n, c in self.terms.items() if isinstance(n, int)}
        if not plain or self.is_nested:
            raise Outside
        prime, *others = sorted(plain.keys() - {1})
        for n in others:
            prime = common if (common := math.gcd(prime, n)) > 1 else prime
        return RootSum({n: c if n % prime else -c for n, c in plain.items()})

    def __pow__(self, exponent: int) -> RootSum:
        return reduce(mul, [self if exponent > 0 else RootSum({1: 1}) / self] * abs(exponent))

    def estimate(self) -> Fraction | None:
        """Its first 80 bits, unless much cancels."""
        total = sum([c * _scaled_root(n) for n, c in self.terms.items()])
        error = 3 * sum(map(abs, self.terms.values()))
        return Fraction(total, self.bottom << _PLACES) if abs(total) >> 80 > error else None

    def value(self) -> sp.Expr:
        """The very expression that SymPy would make of these terms, without its search for something simpler."""
        if not self.terms or (len(self.terms) == 1 and 1 in self.terms):
            return ratio(self.terms.get(1, 0), self.bottom)
        return _value(frozenset(self.terms.items()), self.bottom)


def _product_of_roots(m: Radicand, n: Radicand) -> tuple[Radicand, int]:
    if m == 1 or n == 1:
        return n if m == 1 else m, 1
    if isinstance(m, int) and isinstance(n, int):
        common = math.gcd(m, n)
        return m * n // common**2, common
    raise Outside


@lru_cache(maxsize=_REMEMBERED)
def _scaled_root(radicand: Radicand) -> int:
    """√radicand · 2^_PLACES, to within 3."""
    if isinstance(radicand, int):
        return math.isqrt(radicand << 2 * _PLACES)
    a, b, d, bottom = radicand
    root = math.isqrt(b * b * d << 4 * _PLACES)
    if (square := (a << 2 * _PLACES) + (root if b > 0 else -root)) < 0:
        raise Outside
    return math.isqrt(square // bottom)


# The values that were made here, by their `id`: SymPy takes as long to hash one as the arithmetic does.
_made: dict[int, tuple[RootSum, sp.Expr]] = {}


@lru_cache(maxsize=_REMEMBERED)
def _value(terms: frozenset[tuple[Radicand, int]], bottom: int) -> sp.Expr:
    total, surd = sum_of([_term(ratio(c, bottom), n) for n, c in terms]), RootSum(dict(terms), bottom)
    roots = [n for n in surd.terms if n != 1]
    # Two roots may cancel in disguise: one may be nested, or SymPy may have missed the square in a huge √n.
    disguised = len(roots) > 1 and not all(isinstance(n, int) and n < _SQUARE_FREE for n in roots)
    if disguised and not surd.estimate() and is_zero(total):
        return sp.S.Zero
    if not any(map(_is_huge, roots)):
        if len(_made) > _REMEMBERED:
            _made.clear()
        _made[id(total)] = surd, total
    return total


def _is_huge(radicand: Radicand) -> bool:
    """Whether it may still hold a square, for SymPy to take out."""
    return isinstance(radicand, int) and radicand.bit_length() > FACTORED_BITS


def _term(coefficient: sp.Rational, radicand: Radicand) -> sp.Expr:
    if radicand == 1:
        return coefficient
    return coefficient * sp.sqrt(radicand) if _is_huge(radicand) else product_of(coefficient, _root(radicand))


@lru_cache(maxsize=_REMEMBERED)
def _root(radicand: Radicand) -> sp.Expr:
    return power_of(ratio(radicand, 1) if isinstance(radicand, int) else radicand.surd.value(), sp.S.Half)


def is_made(value: sp.Expr) -> bool:
    """True only of a value in normal form."""
    return id(value) in _made


def root_sum(value: sp.Expr) -> RootSum:
    """Raises `Outside` if the value is not one."""
    if found := _made.get(id(value)):
        return found[0]
    return RootSum({1: value.p}, value.q) if value.is_Rational else _read(value)


@lru_cache(maxsize=_REMEMBERED)
def _read(value: sp.Expr) -> RootSum:
    if value.is_Add or value.is_Mul:
        return reduce(add if value.is_Add else mul, map(root_sum, value.args))
    if value.is_Pow and value.exp is sp.S.Half:
        if value.base.is_Integer and value.base.p > 1:
            return RootSum({value.base.p: 1})
        if inside := quadratic(value.base):
            return RootSum({inside: 1})
    if value.is_Pow and value.exp.is_Integer and 0 < abs(value.exp.p) <= 12:
        return root_sum(value.base) ** int(value.exp.p)
    raise Outside


def quadratic(value: sp.Expr) -> Quadratic | None:
    try:
        return root_sum(value).quadratic if value.is_Add and len(value.args) == 2 else None
    except Outside:
        return None
