"""Exact values in their plainest form, such as 3/2 − √5/2: by `RootSum` where that serves, and by SymPy elsewhere."""

import math
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sympy as sp
from flint import fmpz

from symnlt.exact.assembly import power_of, product_of
from symnlt.exact.rationals import from_flint, ratio, to_flint
from symnlt.exact.root_sums import FACTORED_BITS, Outside, RootSum, is_made, quadratic, root_sum
from symnlt.exact.signs import approximate, is_algebraic, is_zero, sign


def normal_form(value: sp.Expr) -> sp.Expr | None:
    """The value as a sum of roots of whole numbers, if it is one."""
    try:
        surd = root_sum(value)
        return None if surd.is_nested else surd.value()
    except Outside:
        return None


def calculate(formula: Callable[..., Any], *values: sp.Expr) -> sp.Expr:
    """`tidy(formula(*values))` for a formula in +, −, ×, ÷ and whole numbers, but much quicker on surds.

    >>> calculate(lambda a, b: 1 - b / a, 1 + sp.sqrt(2), sp.S(2))
    3 - 2*sqrt(2)
    """
    try:
        for value in values:
            if not value.is_Rational:
                return formula(*map(root_sum, values)).value()
        return from_flint(formula(*map(to_flint, values)))
    except (Outside, ZeroDivisionError):
        return tidy(formula(*values))


def negated(value: sp.Expr) -> sp.Expr:
    """−value, in the form that the value has."""
    try:
        return (-root_sum(value)).value()
    except Outside:
        return -value


def quick_sign(value: sp.Expr) -> int:
    """`sign`, which for a + b√d needs only a comparison of squares."""
    if parts := quadratic(value):
        a, b, d, _ = parts
        return 1 if (a if a * a > b * b * d else b) > 0 else -1
    if value.is_Mul and value.args[0].is_Rational and len(value.args) == 2:
        return sign(value.args[0]) * quick_sign(value.args[1])
    return quick_sign(value.base) if value.is_Pow and value.exp is sp.S.Half else sign(value)


def with_sign_of(model: sp.Expr, size: sp.Expr) -> sp.Expr:
    return negated(size) if quick_sign(model) < 0 else size


def estimate(value: sp.Expr) -> Fraction:
    """`approximate` to 80 bits."""
    try:
        return (not value.is_Rational and root_sum(value).estimate()) or approximate(value, 80)
    except Outside:
        return approximate(value, 80)


def quadratic_root(value: sp.Expr) -> sp.Expr | None:
    """The square root of a positive rational or a + b√d, in its plainest form. It is None for any other value."""
    if value.is_Rational:
        return _rational_root(value.p, value.q).value() if value.p > 0 else None
    if not (parts := quadratic(value)) or quick_sign(value) < 0:
        return None
    a, b, d, bottom = parts
    norm = a * a - b * b * d
    if norm > 0 and (gap := math.isqrt(norm)) ** 2 == norm:  # exactly then it is two plain roots
        first, second = _rational_root(a + gap, 2 * bottom), _rational_root(a - gap, 2 * bottom)
        return (first + second if b > 0 else first - second).value()
    top, below, inside = _taken_out(root_sum(value))
    assert inside.quadratic
    return RootSum({inside.quadratic: top}, below).value()


def unsplit_root(value: sp.Expr) -> sp.Expr | None:
    """√(b√d) with one root inside the other, where SymPy would write √b·d^(1/4). It is None for any other value."""
    if not (value.is_Mul and (plain := normal_form(value)) is not None and plain.is_Mul and quick_sign(plain) > 0):
        return None
    top, below, inside = _taken_out(root_sum(plain))
    return None if 1 in inside.terms.values() else product_of(ratio(top, below), power_of(inside.value(), sp.S.Half))


def _taken_out(radicand: RootSum) -> tuple[int, int, RootSum]:
    """p, q and s with √radicand = p√s/q. Only a rational comes out: SymPy would split √(6 + 2√2) into √2·√(3 + √2)."""
    root = _rational_root(math.gcd(*radicand.terms.values()), radicand.bottom)
    (top,) = root.terms.values()
    return top, root.bottom, radicand.scaled(root.bottom**2, top**2)


def _rational_root(top: int, bottom: int) -> RootSum:
    common = math.gcd(top, bottom)
    top, bottom = top // common, bottom // common
    if max(top, bottom).bit_length() > FACTORED_BITS:
        return root_sum(sp.sqrt(ratio(top, bottom)))
    outside = inside = 1
    for prime, power in (*fmpz(top).factor(), *fmpz(bottom).factor()):  # √(p/q) = √(pq)/q
        outside, inside = outside * int(prime) ** (power // 2), inside * int(prime) ** (power % 2)
    return RootSum({inside: outside}, bottom)


def has_root_of(value: sp.Expr) -> bool:
    """Whether it holds a `CRootOf`. SymPy's own `has` takes ten times as long."""
    return not is_made(value) and (isinstance(value, sp.CRootOf) or any(map(has_root_of, value.args)))


def has_unknowns(value: sp.Expr) -> bool:
    """Whether it holds a parameter, or a number such as π that cancels only as a parameter does."""
    if any(abs(number.p) > 12 for power in value.atoms(sp.exp) for number in power.atoms(sp.Rational)):
        return False  # SymPy would factor exp(p/q) as a polynomial of degree p
    return bool(value.free_symbols) or not is_algebraic(value)


def tidy(value: sp.Expr) -> sp.Expr:
    """The shortest of a few equal forms: no roots in a denominator, and common factors cancelled."""
    return value if value.is_Atom or is_made(value) else _tidy(value)


@lru_cache(maxsize=1024)
def _tidy(value: sp.Expr) -> sp.Expr:
    with suppress(Outside):
        return root_sum(value).value()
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
