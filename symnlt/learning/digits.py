"""A solver's floats as decimals that hold only the digits which it reached.

Otherwise noise would name the shape: 10⁻¹⁹ for 0 makes a hyperbola of two lines, and 0.30000000000000004 beside 0.3 an
ellipse of a circle. Errors are measured by what they add to a typical score, so that units have no say.
"""

import math
from fractions import Fraction

import numpy as np
import sympy as sp

from symnlt.boundaries.feature_map import FeatureMap
from symnlt.learning.scaling import Floats, Scaling
from symnlt.learning.solvers.design import Design
from symnlt.learning.solvers.exact_design import factors_of, weight_of
from symnlt.learning.solvers.solution import Solution
from symnlt.polynomials.order import monomials

_ROUNDING = 1e-13  # of the largest term of a score: what sums of floats lose, however well the solver converges
_GUARD = 30  # times the error, so that the last digit kept is three errors wide or more
# Where terms cancel, the weights are less sure than the scores, and rounding them as far would spoil the fit.
_MOST_ROUNDED, _MOST_SNAPPED = 1e-6, 1e-4  # of a score, which is about 1
_SAMPLE = 64  # rows, which tell the size of a term to within the factor that matters here


def reached(found: Solution, design: Design, phi: FeatureMap, decay: Floats) -> tuple[sp.Expr, ...]:
    """The weights in the coordinates of the `design`. On a term such as √2·x1, weight times √2 is the decimal."""
    factors = factors_of(phi)
    shares = np.array([1.0 if factor is sp.S.One else float(factor) for factor in factors])
    values = [Fraction(repr(value)) for value in (found.weights * shares).tolist()]
    if found.doubt is not None:
        with np.errstate(all="ignore"):
            sizes = _sizes(design)
            stiffness = np.nan_to_num(sizes + decay / (design.count * sizes))  # a penalty holds a weight as rows do
            level = max(abs(found.doubt * stiffness).max(), _ROUNDING * max(1, abs(found.weights * sizes).max()))
            leeway = (shares / stiffness).clip(1e-300, 1e300)
        values = _rounded(values, leeway, float(level), _units(phi, design.scaling))
    return tuple(map(weight_of, map(sp.Rational, values), factors))


def _sizes(design: Design) -> Floats:
    """A large value of each term, though not an outlier's."""
    Z = np.sort(abs(design.matrix(slice(None, None, 1 + design.count // _SAMPLE))), axis=0)
    sizes = Z[(len(Z) - 1) * 9 // 10]
    sizes = np.where(sizes > 0, sizes, Z[-1])
    for rows in () if sizes.all() else design.blocks():  # a term that is seldom other than 0
        sizes = np.where(sizes > 0, sizes, abs(design.matrix(rows)).max(axis=0))
    return np.where(sizes > 0, sizes, 1)


def _units(phi: FeatureMap, scaling: Scaling | None) -> list[Fraction] | None:
    """By what each weight is divided on the way to the data's own units, in which a circle has equal weights."""
    if scaling is None:
        return None
    terms = monomials(phi.dim, phi.degree)
    return [math.prod((scaling.scale[i] ** power for i, power in term), start=Fraction(1)) for term in terms]


def _rounded(values: list[Fraction], leeway: Floats, level: float, units: list[Fraction] | None) -> list[Fraction]:
    """Each is off by up to `level` times its `leeway`. Those that cannot be told from 0, or apart, are made so."""
    errors = list(map(Fraction, (leeway * min(3 * level, _MOST_SNAPPED)).tolist()))
    places = -np.log10(leeway * min(_GUARD * level, _MOST_ROUNDED))
    if units:
        values, errors = ([x / unit for x, unit in zip(each, units, strict=True)] for each in (values, errors))
        places += [math.log10(unit.numerator) - math.log10(unit.denominator) for unit in units]
    short = [round(value, math.ceil(place)) for value, place in zip(values, places.tolist(), strict=True)]
    last = None
    for j in sorted(range(len(values)), key=lambda j: abs(values[j])):
        if abs(values[j]) <= errors[j]:
            short[j] = Fraction(0)
        elif last is not None and abs(values[j]) - abs(values[last]) <= min(errors[j], errors[last]):
            short[j] = short[last] if values[j] * values[last] > 0 else -short[last]
        else:
            last = j
    return [value * unit for value, unit in zip(short, units, strict=True)] if units else short
