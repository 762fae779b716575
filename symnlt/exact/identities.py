"""The school identities of logarithms, powers and angles, applied so that equal values come to hold the same parts.

They serve proofs of 0: if the result is 0, so is the value, wherever it is defined and real. Angles come out as new
unknowns, so nothing here is a simplification for people to read.
"""

import math
from collections import defaultdict
from collections.abc import Iterable

import sympy as sp

ANGLES = (sp.sin, sp.cos, sp.tan, sp.cot, sp.sec, sp.csc)
_exp = sp.Function("exponential")  # which SymPy cannot turn back into a power before the logarithms are split
_MOST_TURNS = 64  # sin(nθ) is a polynomial of degree n in sin θ and cos θ, and a product of several must stay small


def in_common_terms(value: sp.Expr) -> sp.Expr:
    """With powers as exponentials, logarithms split into those of factors, and the angles of one family as one.

    >>> k = sp.Symbol("k")
    >>> in_common_terms(9**k - 3 ** (2 * k)), in_common_terms(sp.log(6) - sp.log(2))
    (0, log(3))
    """
    value = value.replace(sp.acos, lambda x: sp.pi / 2 - sp.asin(x))
    value = value.replace(lambda f: isinstance(f, sp.sinh | sp.cosh | sp.tanh), lambda f: f.rewrite(sp.exp, deep=False))
    value = value.replace(sp.exp, _exp).replace(_is_exponential, lambda f: _exp(f.exp * sp.log(f.base)))
    value = _split_logarithms(value).replace(_exp, lambda power: sp.exp(sp.expand(power)))
    return _single_angles(value)


def _is_exponential(f: sp.Expr) -> bool:
    """Whether it is a power such as 2^k or √(2^k), whose base must be positive."""
    return bool(
        f.is_Pow and (not f.exp.is_Rational or (f.base.as_coeff_Mul()[1].func is _exp and not f.exp.is_Integer))
    )


def _split_logarithms(value: sp.Expr) -> sp.Expr:
    """ln u = Σ e·ln|f| where u = Π f^e, whatever the signs of the factors."""
    factored = {logarithm: _factors(logarithm.args[0]) for logarithm in value.atoms(sp.log)}
    basis = _coprime(int(f) for factors in factored.values() for f, _ in factors if f.is_Integer)

    def of_factor(factor: sp.Expr) -> sp.Expr:
        if factor.is_Integer:
            return sp.Add(*(sp.multiplicity(part, factor) * sp.log(part) for part in basis))
        for positive in (factor, -factor):  # what has a logarithm of its own is positive
            if positive.is_positive or sp.log(positive, evaluate=False) in factored:
                return sp.log(positive)
        return sp.log(sp.Abs(-factor if factor.could_extract_minus_sign() else factor, evaluate=False), evaluate=False)

    split = {whole: sp.Add(*(e * of_factor(f) for f, e in parts)) for whole, parts in factored.items()}
    return value.xreplace(split).xreplace(split)  # an exponent that came out of a logarithm may hold others


def _factors(value: sp.Expr) -> list[tuple[sp.Expr, sp.Expr]]:
    """Bases and exponents whose product has the size of `value`."""
    if value.is_Rational:
        return [(sp.Integer(abs(value.p)), sp.S.One), (sp.Integer(value.q), sp.S.NegativeOne)]
    if isinstance(value, sp.Abs):
        return _factors(value.args[0])
    if value.is_Mul:
        return [pair for part in value.args for pair in _factors(part)]
    base, exponent = (sp.E, value.args[0]) if value.func is _exp else value.as_base_exp()
    if exponent != 1:
        return [(factor, power * exponent) for factor, power in _factors(base)]
    if value.is_Add and not (product := sp.factor(value)).is_Add:
        return [pair for part in sp.Mul.make_args(product) for pair in ([(part, 1)] if part.is_Add else _factors(part))]
    return [(value, sp.S.One)]


def _coprime(numbers: Iterable[int]) -> list[int]:
    """Coprime numbers of which all these are products. They serve as well as primes, and need no factoring."""
    basis: list[int] = []
    todo = sorted(set(numbers))
    while todo:
        if (number := todo.pop()) == 1:
            continue
        other = next((part for part in basis if math.gcd(part, number) > 1), None)
        if other is None:
            basis.append(number)
        else:
            basis.remove(other)
            common = math.gcd(other, number)
            todo += [common, other // common, number // common]
    return basis


def _single_angles(value: sp.Expr) -> sp.Expr:
    """Writes the functions of 2t, t/2 and t + π/3 in sin θ and cos θ, where θ = t/2. Multiples of π stay."""
    angles = {f: sp.expand(f.args[0]).as_coefficients_dict() for f in value.atoms(*ANGLES)}
    angles = {f: terms for f, terms in angles.items() if terms.keys() != {sp.pi}}
    multiples = defaultdict(list)
    for terms in angles.values():
        for unit, multiple in terms.items():
            multiples[unit].append(multiple)
    steps = {unit: sp.gcd_list(found) for unit, found in multiples.items() if unit is not sp.pi}
    unknowns: dict[sp.Expr, sp.Dummy] = defaultdict(sp.Dummy)

    def part(unit: sp.Expr, multiple: sp.Rational) -> sp.Expr:
        if unit is sp.pi:
            return multiple * unit
        step = steps[unit] if abs(multiple / steps[unit]) <= _MOST_TURNS else abs(multiple)
        return multiple / step * unknowns[step * unit]

    def expanded(f: sp.Expr) -> sp.Expr:
        angle = sp.Add(*(part(unit, multiple) for unit, multiple in angles[f].items()))
        sine, cosine = sp.expand_trig(sp.sin(angle)), sp.expand_trig(sp.cos(angle))
        return dict(zip(ANGLES, (sine, cosine, sine / cosine, cosine / sine, 1 / cosine, 1 / sine), strict=True))[
            f.func
        ]

    return value.xreplace({f: expanded(f) for f in angles})
