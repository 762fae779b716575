"""Sums of square roots, such as 3/2 − √5/2, in their normal form.

The axes of every rational conic lie in this field, and SymPy's general `expand` and `radsimp` are a hundred times
slower here than multiplying the terms out directly.
"""

import math
from collections import defaultdict
from fractions import Fraction

import sympy as sp

Surd = dict[int, Fraction]  # the coefficient of each √n
_MOST_TERMS = 32


class _Outside(Exception):
    """The value is not such a sum, or not a short one."""


def normal_form(value: sp.Expr) -> sp.Expr | None:
    try:
        terms = _surd(value)
    except _Outside:
        return None
    return sp.Add(*(sp.Rational(c.numerator, c.denominator) * sp.sqrt(n) for n, c in terms.items()))


def _surd(value: sp.Expr) -> Surd:
    if value.is_Rational:
        return {1: Fraction(value.p, value.q)}
    if value.is_Add:
        total: Surd = defaultdict(Fraction)
        for term in value.args:
            for n, coefficient in _surd(term).items():
                total[n] += coefficient
        return total
    if value.is_Mul:
        factors = list(map(_surd, value.args))
    elif value.is_Pow and value.exp is sp.S.Half and value.base.is_Integer:
        return {value.base.p: Fraction(1)}
    elif value.is_Pow and value.exp.is_Integer and abs(value.exp.p) <= 12:
        factors = [_surd(value.base) if value.exp.p > 0 else _reciprocal(_surd(value.base))] * abs(value.exp.p)
    else:
        raise _Outside
    product = {1: Fraction(1)}
    for factor in factors:
        product = _times(product, factor)
    return product


def _times(one: Surd, other: Surd) -> Surd:
    product: Surd = defaultdict(Fraction)
    for m, a in one.items():
        for n, b in other.items():
            common = math.gcd(m, n)
            product[m * n // common**2] += a * b * common
    if len(product) > _MOST_TERMS:
        raise _Outside
    return {n: coefficient for n, coefficient in product.items() if coefficient}


def _reciprocal(value: Surd) -> Surd:
    """Multiplies above and below by conjugates until nothing below is irrational."""
    top = {1: Fraction(1)}
    for _ in range(4):
        if not (radicands := sorted(value.keys() - {1})):
            break
        prime = radicands[0]  # or a product of primes that always occur together
        for n in radicands:
            prime = common if (common := math.gcd(prime, n)) > 1 else prime
        conjugate = {n: coefficient if n % prime else -coefficient for n, coefficient in value.items()}
        top, value = _times(top, conjugate), _times(value, conjugate)
    if value.keys() != {1} or not value[1]:
        raise _Outside
    return _times(top, {1: 1 / value[1]})
