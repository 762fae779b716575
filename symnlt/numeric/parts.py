"""A score as Σ unit · part, where each part has rational coefficients and each unit is 1 or an irrational constant.

Exact work is then done on the parts, in rationals. √2·x − √2·y vanishes on x = y because its one part does, with
nothing to prove about √2.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from sympy import Add, Expr, S

from symnlt.exact.signs import approximate
from symnlt.polynomials.order import Monomial, count, degree_of
from symnlt.polynomials.polynomial import Polynomial
from symnlt.polynomials.ring import shifted

_BITS = 192


class Part(NamedTuple):
    unit: Expr
    middle: Fraction  # the unit is within `radius` of this
    radius: Fraction
    coefficients: dict[Monomial, Fraction]


def split(polynomial: Polynomial) -> list[Part]:
    parts: dict[Expr, dict[Monomial, Fraction]] = defaultdict(dict)
    for monomial, coefficient in polynomial.items():
        for term in Add.make_args(coefficient):
            rational, unit = term.as_coeff_Mul(rational=True)
            parts[unit][monomial] = Fraction(rational.p, rational.q)
    found = []
    for unit, coefficients in (parts or {S.One: {(): Fraction(0)}}).items():
        middle = approximate(unit, _BITS + 2)
        found.append(Part(unit, middle, Fraction(0) if unit is S.One else abs(middle) / 2**_BITS, coefficients))
    return found


def combined(parts: Sequence[Part]) -> tuple[dict[Monomial, Fraction], dict[Monomial, Fraction]]:
    """The score's coefficients as rationals, and how far from the truth each may be."""
    if len(parts) == 1 and parts[0].unit == 1:
        return parts[0].coefficients, {}
    middles: dict[Monomial, Fraction] = defaultdict(Fraction)
    radii: dict[Monomial, Fraction] = defaultdict(Fraction)
    for part in parts:
        for monomial, coefficient in part.coefficients.items():
            middles[monomial] += part.middle * coefficient
            radii[monomial] += part.radius * abs(coefficient)
    return middles, radii


def moved_size(parts: Sequence[Part], origin: Mapping[int, float]) -> int:
    """At least as many terms as `moved` would give."""
    size = 0
    for part in parts:
        spread = sum(prod(power + 1 for j, power in monomial if origin[j]) for monomial in part.coefficients)
        size += min(spread, count(len(origin), max(map(degree_of, part.coefficients))))
    return size


def moved(parts: Sequence[Part], origin: Mapping[int, float], scale: Mapping[int, float]) -> list[Part]:
    """The same score in the variables t = (x − origin)·scale, exactly."""
    zero: dict[Monomial, Fraction] = {(): Fraction(0)}
    return [part._replace(coefficients=shifted(part.coefficients, origin, scale) or zero) for part in parts]
