"""Sums of square roots, such as 3/2 − √5/2, in their normal form.

Every measure of a rational conic is such a sum, or has one more term c·√(a + b√d). SymPy's general arithmetic is a
hundred times slower here than multiplying the terms out directly.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import cmp_to_key, lru_cache, reduce
from operator import add, mul
from typing import Any

import sympy as sp
from flint import arb, fmpq, fmpz

from symnlt.exact.balls import enclose, precision
from symnlt.exact.rationals import from_flint, to_flint
from symnlt.exact.signs import approximate, is_algebraic, is_zero, sign

_MOST_TERMS = 32  # five independent roots; with more, the normal form is no longer the short one
_FACTORED_BITS = 64  # FLINT factors a number of this size in well under a millisecond
_SQUARE_FREE = 2**30  # SymPy divides by each prime below 2¹⁵, so it leaves no square under a smaller root
_ZERO, _ONE = fmpq(0), fmpq(1)
_SYMPY_ORDER = cmp_to_key(sp.Basic.compare)


class _Outside(Exception):
    """The value is not such a sum, or not a short one."""


class _Surd:
    """The coefficient of each root, by its radicand: an `int`, or a SymPy sum a + b√d."""

    __slots__ = ("terms",)

    def __init__(self, terms: dict[Any, fmpq]) -> None:
        self.terms = terms  # none of them is 0

    @property
    def is_nested(self) -> bool:
        return any(type(n) is not int for n in self.terms)

    def scaled(self, factor: fmpq | int) -> _Surd:
        return _Surd({n: c * factor for n, c in self.terms.items()} if factor else {})

    def __add__(self, other: _Surd | int) -> _Surd:
        total = dict(self.terms)
        for n, c in other.terms.items() if isinstance(other, _Surd) else [(1, other)]:
            total[n] = total.get(n, _ZERO) + c
        return _Surd({n: c for n, c in total.items() if c})

    def __mul__(self, other: _Surd | int) -> _Surd:
        if not isinstance(other, _Surd):
            return self.scaled(other)
        for one, rest in ((self, other), (other, self)):
            if len(one.terms) == 1 and 1 in one.terms:
                return rest.scaled(one.terms[1])
        product: dict[Any, fmpq] = {}
        for m, a in self.terms.items():
            for n, b in other.terms.items():
                for radicand, factor in _product_of_roots(m, n):
                    product[radicand] = product.get(radicand, _ZERO) + a * b * factor
        if len(product) > _MOST_TERMS:
            raise _Outside
        return _Surd({n: c for n, c in product.items() if c})

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> _Surd:
        return self.scaled(-1)

    def __sub__(self, other: _Surd | int) -> _Surd:
        return self + -other

    def __rsub__(self, other: int) -> _Surd:
        return -self + other

    def __truediv__(self, other: _Surd | int) -> _Surd:
        return self * other.reciprocal() if isinstance(other, _Surd) else self.scaled(_ONE / other)

    def __pow__(self, exponent: int) -> _Surd:
        return reduce(mul, [self if exponent > 0 else self.reciprocal()] * abs(exponent))

    def reciprocal(self) -> _Surd:
        """Multiplies above and below by conjugates until nothing below is irrational."""
        if self.is_nested:
            raise _Outside
        top, bottom = _Surd({1: _ONE}), self
        for _ in range(4):
            if not (radicands := sorted(bottom.terms.keys() - {1})):
                break
            prime = radicands[0]  # or a product of primes that always occur together
            for n in radicands:
                prime = common if (common := math.gcd(prime, n)) > 1 else prime
            conjugate = _Surd({n: c if n % prime else -c for n, c in bottom.terms.items()})
            top, bottom = top * conjugate, bottom * conjugate
        if bottom.terms.keys() != {1}:
            raise _Outside
        return top.scaled(1 / bottom.terms[1])

    def value(self) -> sp.Expr:
        """The very expression that SymPy would make of these terms, without its search for something simpler."""
        terms = [_term(c, n) for n, c in self.terms.items() if type(n) is not int or n > 1]
        if several := len(terms) > 1:
            terms.sort(key=_SYMPY_ORDER)
        if 1 in self.terms:
            terms.insert(0, from_flint(self.terms[1]))
        total = sp.Add._from_args(terms, True)
        # Two roots may cancel in disguise: one may be nested, or SymPy may have missed the square in a huge √n.
        if several and not all(type(n) is int and n < _SQUARE_FREE for n in self.terms) and is_zero(total):
            return sp.S.Zero
        return total


def _product_of_roots(m: Any, n: Any) -> Iterable[tuple[Any, fmpq | int]]:
    if type(m) is int and type(n) is int:
        common = math.gcd(m, n)
        return [(m * n // common**2, common)]
    if type(m) is type(n) and m == n:
        return _surd(m).terms.items()
    for whole, nested in ((m, n), (n, m)):
        if type(whole) is int and whole == 1:
            return [(nested, 1)]
    raise _Outside


def _term(coefficient: fmpq, radicand: Any) -> sp.Expr:
    root = _root(radicand)
    if root.is_Pow:
        return root if coefficient == 1 else sp.Mul._from_args((from_flint(coefficient), root), True)
    return from_flint(coefficient) * root


@lru_cache(maxsize=1024, typed=True)
def _root(radicand: Any) -> sp.Expr:
    if type(radicand) is int and radicand.bit_length() > _FACTORED_BITS:
        return sp.sqrt(radicand)
    return sp.Pow(radicand, sp.S.Half, evaluate=False)


@lru_cache(maxsize=1024)  # the measures of one shape share most of their parts
def _surd(value: sp.Expr) -> _Surd:
    if value.is_Rational:
        return _Surd({1: to_flint(value)} if value.p else {})
    if value.is_Add or value.is_Mul:
        return reduce(add if value.is_Add else mul, map(_surd, value.args))
    if value.is_Pow and value.exp is sp.S.Half:
        if value.base.is_Integer and value.base.p > 1:
            return _Surd({value.base.p: _ONE})
        if _quadratic(value.base):
            return _Surd({value.base: _ONE})
    if value.is_Pow and value.exp.is_Integer and 0 < abs(value.exp.p) <= 12:
        return _surd(value.base) ** int(value.exp.p)
    raise _Outside


@lru_cache(maxsize=1024)
def _quadratic(value: sp.Expr) -> tuple[fmpq, fmpq, int] | None:
    """a, b and d, if the value is a + b√d with two terms."""
    if value.is_Add and len(value.args) == 2:
        with suppress(_Outside):
            surd = _surd(value)
            if len(surd.terms) == 2 and 1 in surd.terms and not surd.is_nested:
                d = max(surd.terms)
                return surd.terms[1], surd.terms[d], d
    return None


def normal_form(value: sp.Expr) -> sp.Expr | None:
    """The value as a sum of roots of whole numbers, if it is one."""
    try:
        surd = _surd(value)
    except _Outside:
        return None
    return None if surd.is_nested else surd.value()


def calculate(formula: Callable[..., Any], *values: sp.Expr) -> sp.Expr:
    """`tidy(formula(*values))` for a formula in +, −, ×, ÷ and whole numbers, but much quicker on surds.

    >>> calculate(lambda a, b: 1 - b / a, 1 + sp.sqrt(2), sp.S(2))
    3 - 2*sqrt(2)
    """
    try:
        if all(value.is_Rational for value in values):
            return from_flint(formula(*map(to_flint, values)))
        return formula(*map(_surd, values)).value()
    except (_Outside, ZeroDivisionError):
        return tidy(formula(*values))


def negated(value: sp.Expr) -> sp.Expr:
    """−value, in the form that the value has."""
    try:
        return -value if value.is_Rational else (-_surd(value)).value()
    except _Outside:
        return -value


def quick_sign(value: sp.Expr) -> int:
    """`sign`, which for a + b√d needs only a comparison of squares."""
    if parts := _quadratic(value):
        a, b, d = parts
        return 1 if (a if a * a > b * b * d else b) > 0 else -1
    if value.is_Mul and value.args[0].is_Rational and len(value.args) == 2:
        return sign(value.args[0]) * quick_sign(value.args[1])
    return quick_sign(value.base) if value.is_Pow and value.exp is sp.S.Half else sign(value)


def with_sign_of(model: sp.Expr, size: sp.Expr) -> sp.Expr:
    return negated(size) if quick_sign(model) < 0 else size


def estimate(value: sp.Expr) -> Fraction:
    """`approximate` to 80 bits, at the first try unless much cancels."""
    with precision(192):
        ball = _ball(value)
    if not value.is_Rational and ball.rel_accuracy_bits() >= 80:
        mantissa, exponent = map(int, ball.mid().man_exp())
        return Fraction(mantissa << exponent) if exponent >= 0 else Fraction(mantissa, 1 << -exponent)
    return approximate(value, 80)


@lru_cache(maxsize=1024)
def _ball(value: sp.Expr) -> arb:
    try:
        terms = _surd(value).terms.items()
    except _Outside:
        return enclose(value, 192)
    return sum((c * (arb(n) if type(n) is int else _ball(n)).sqrt() for n, c in terms), arb(0))


def quadratic_root(value: sp.Expr) -> sp.Expr | None:
    """The square root of a positive rational or a + b√d, in its plainest form. It is None for any other value."""
    if value.is_Rational:
        return _rational_root(to_flint(value)).value() if value.p > 0 else None
    if not (parts := _quadratic(value)) or quick_sign(value) < 0:
        return None
    a, b, d = parts
    norm = a * a - b * b * d
    if norm > 0 and (gap := fmpq(norm.p.isqrt(), norm.q.isqrt())) ** 2 == norm:  # exactly then it is two plain roots
        return (_rational_root((a + gap) / 2) + _rational_root((a - gap) / 2) * (1 if b > 0 else -1)).value()
    return _under_one_sign(a, b, d)


def unsplit_root(value: sp.Expr) -> sp.Expr | None:
    """√(b√d) with one root inside the other, where SymPy would write √b·d^(1/4). It is None for any other value."""
    if not (value.is_Mul and (plain := normal_form(value)) is not None and plain.is_Mul):
        return None
    ((d, b),) = _surd(plain).terms.items()
    return _under_one_sign(_ZERO, b, d) if b > 0 and not _rational_root(b).terms.keys() <= {1} else None


def _under_one_sign(a: fmpq, b: fmpq, d: int) -> sp.Expr:
    """√(a + b√d), with only a rational taken out: SymPy would split √(6 + 2√2) into √2·√(3 + √2)."""
    (outside,) = _rational_root(fmpq(a.p.gcd(b.p), a.q.lcm(b.q))).terms.values()
    return _term(outside, _Surd({n: c / outside**2 for n, c in ((1, a), (d, b)) if c}).value())


def _rational_root(value: fmpq) -> _Surd:
    if value.height_bits() > _FACTORED_BITS:
        return _surd(sp.sqrt(from_flint(value)))
    outside, inside = fmpz(1), fmpz(1)
    for prime, power in (*value.p.factor(), *value.q.factor()):  # √(p/q) = √(pq)/q
        outside, inside = outside * prime ** (power // 2), inside * prime ** (power % 2)
    return _Surd({int(inside): fmpq(outside, value.q)})


def has_root_of(value: sp.Expr) -> bool:
    """Whether it holds a `CRootOf`. SymPy's own `has` takes ten times as long."""
    return isinstance(value, sp.CRootOf) or any(map(has_root_of, value.args))


def has_unknowns(value: sp.Expr) -> bool:
    """Whether it holds a parameter, or a number such as π that cancels only as a parameter does."""
    if any(abs(number.p) > 12 for power in value.atoms(sp.exp) for number in power.atoms(sp.Rational)):
        return False  # SymPy would factor exp(p/q) as a polynomial of degree p
    return bool(value.free_symbols) or not is_algebraic(value)


def tidy(value: sp.Expr) -> sp.Expr:
    """The shortest of a few equal forms: no roots in a denominator, and common factors cancelled."""
    return value if value.is_Atom else _tidy(value)


@lru_cache(maxsize=1024)
def _tidy(value: sp.Expr) -> sp.Expr:
    with suppress(_Outside):
        return _surd(value).value()
    if is_zero(value):
        return sp.S.Zero
    if value.has(sp.CRootOf):  # SymPy rewrites radicals of these very slowly, and to no gain
        return (
            value
            if any(not power.exp.is_Integer or power.exp < 0 for power in value.atoms(sp.Pow))
            else sp.expand(value)
        )
    # Past these sizes SymPy takes seconds, and what comes out is no easier to read.
    if sp.count_ops(value) > (150 if has_unknowns(value) else 60) or any(
        not p.exp.is_Rational or abs(p.exp.p) > 12 for p in value.atoms(sp.Pow)
    ):
        return value
    forms = [expanded := sp.expand(value)]
    if has_unknowns(value):
        forms.append(_without_minus(sp.factor(value)))
    elif _roots_below(value):
        forms.append(_without_minus(sp.together(value)))
    if value.has(sp.sin) and value.has(sp.cos):
        from sympy.simplify.fu import TR5, TR6

        forms += [sp.expand(rule(expanded)) for rule in (TR5, TR6)]
    if len(forms := list(dict.fromkeys([*forms, value]))) == 1:
        return value
    # A root in a denominator counts as six operations, which is about what clearing it adds.
    return min(forms, key=lambda form: sp.count_ops(form) + 6 * _roots_below(form))


def _without_minus(product: sp.Expr) -> sp.Expr:
    """−1/(k − 2) as 1/(2 − k)."""
    for factor in product.args if product.is_Mul and product.could_extract_minus_sign() else ():
        base, power = factor.as_base_exp()
        if base.is_Add and power.is_odd and any(term.could_extract_minus_sign() for term in base.args):
            return sp.Mul(-product / factor, (-base) ** power)
    return product


def _roots_below(value: sp.Expr) -> int:
    """How many denominators are sums of numbers, such as 1 + √2."""
    return sum(p.base.is_Add and not p.free_symbols and p.exp.could_extract_minus_sign() for p in value.atoms(sp.Pow))
