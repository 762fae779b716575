"""Sums of square roots, such as 3/2 − √5/2, in their normal form.

The axes of every rational conic lie in this field, and SymPy's general `expand` and `radsimp` are a hundred times
slower here than multiplying the terms out directly.
"""

import math
from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

import sympy as sp

from symnlt.exact.signs import is_algebraic, is_zero

Surd = dict[int, Fraction]  # the coefficient of each √n
_MOST_TERMS = 32  # five independent roots; with more, the normal form is no longer the short one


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


def has_unknowns(value: sp.Expr) -> bool:
    """Whether it holds a parameter, or a number such as π that cancels only as a parameter does."""
    return bool(value.free_symbols) or not is_algebraic(value)


def tidy(value: sp.Expr) -> sp.Expr:
    """The shortest of a few equal forms: no roots in a denominator, and common factors cancelled."""
    return value if value.is_Atom else _tidy(value)


@lru_cache(maxsize=1024)  # the measures of one shape share most of their parts
def _tidy(value: sp.Expr) -> sp.Expr:
    if (plain := normal_form(value)) is not None:
        return sp.S.Zero if plain.is_Add and is_zero(plain) else plain  # SymPy may miss the square in a huge √n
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
