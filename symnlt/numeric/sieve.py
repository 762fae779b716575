"""A score rounded to floats, with the bound that says which rows it may answer for. docs/numeric.md has the proof.

Far from the origin the terms of a score cancel, and far from size 1 they overflow. `Sieve.around` therefore moves
the score, exactly, into coordinates that suit the data, and only then rounds it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from math import expm1, frexp, inf, ldexp, prod
from typing import Any, NamedTuple

import numpy as np
from sympy import Add, Expr, S

from symnlt.data.arrays import as_floats, fits_float64, nearest
from symnlt.data.decimals import Array, shortest
from symnlt.exact.signs import approximate
from symnlt.numeric.horner import horner
from symnlt.numeric.sweep import Routine, sweep
from symnlt.polynomials.order import Monomial, count, degree_of
from symnlt.polynomials.polynomial import Polynomial
from symnlt.polynomials.ring import shifted

U = 2.0**-53  # the unit roundoff
LAMBDA = 2.0**-900  # no magnitude is below this, so what underflows is less than a rounding error

_SPARE = 17 / 16  # covers the rounding of the bound itself
_TILE = 2**14  # rows, for NumPy: a few columns of them fit in the second-level cache
_NO_ROWS = np.empty(0, np.intp)
_BITS = 192  # of an irrational unit, which leaves 60 when two floats' worth cancel


class Addend(NamedTuple):
    """A score is Σ unit · part, where a part has rational coefficients and a unit is 1 or an irrational constant.

    Exact work is then done in rationals. √2·x − √2·y vanishes on x = y because its one part does, with nothing to
    prove about √2.
    """

    unit: Expr
    middle: Fraction  # the unit is within `radius` of this
    radius: Fraction
    coefficients: dict[Monomial, Fraction]


def split(polynomial: Polynomial) -> list[Addend]:
    parts: dict[Expr, dict[Monomial, Fraction]] = defaultdict(dict)
    for monomial, coefficient in polynomial.items():
        for term in Add.make_args(coefficient):
            rational, unit = term.as_coeff_Mul(rational=True)
            parts[unit][monomial] = Fraction(rational.p, rational.q)
    found = []
    for unit, coefficients in (parts or {S.One: {(): Fraction(0)}}).items():
        middle = approximate(unit, _BITS + 2)
        found.append(Addend(unit, middle, Fraction(0) if unit is S.One else abs(middle) / 2**_BITS, coefficients))
    return found


def combined(parts: Sequence[Addend]) -> tuple[dict[Monomial, Fraction], dict[Monomial, Fraction]]:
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


def moved_size(parts: Sequence[Addend], origin: Mapping[int, float]) -> int:
    """At least as many terms as `moved` would give."""
    size = 0
    for part in parts:
        spread = sum(prod(power + 1 for j, power in monomial if origin[j]) for monomial in part.coefficients)
        size += min(spread, count(len(origin), max(map(degree_of, part.coefficients))))
    return size


def moved(parts: Sequence[Addend], origin: Mapping[int, float], scale: Mapping[int, float]) -> list[Addend]:
    """The same score in the variables t = (x − origin)·scale, exactly."""
    zero: dict[Monomial, Fraction] = {(): Fraction(0)}
    return [part._replace(coefficients=shifted(part.coefficients, origin, scale) or zero) for part in parts]


class Precision(NamedTuple):
    """A coordinate's float64 value x is within relative·|x| + absolute of the number that it stands for."""

    relative: float
    absolute: float
    tolerance: float  # the relative error that a score may have


@cache
def precision(dtype: np.dtype[Any]) -> Precision:
    if dtype.char in "ef":
        return Precision(float(np.finfo(dtype).eps) / 2, float(np.finfo(dtype).smallest_subnormal), 2.0**-14)
    return Precision(2 * U if dtype.char == "g" else U, 2.0**-1073, 2.0**-27)


class Sieve:
    def __init__(
        self, parts: Sequence[Addend], origin: Mapping[int, float] = {}, scale: Mapping[int, float] = {}
    ) -> None:
        """`parts` is the score in the variables (x − origin)·scale."""
        middles, radii = combined(parts)
        self.program = program = horner(list(middles))
        self.roundings = program.roundings()
        sizes = (c.numerator.bit_length() - c.denominator.bit_length() for c in middles.values() if c)
        exponent = max(sizes, default=0)
        # The program gives the score over 2^exponent. That costs a pass, so it is done only where overflow is near.
        self.exponent = exponent if abs(exponent) > 100 else 0
        shrink = Fraction(2) ** -self.exponent
        coefficients = [float(c * shrink if self.exponent else c) for c in middles.values()]
        errors = [nearest(radii[monomial] * shrink) / U if radii else 0.0 for monomial in middles]
        magnitudes = [_SPARE * (abs(c) + error + LAMBDA) for c, error in zip(coefficients, errors, strict=True)]
        origins = [origin.get(j, 0.0) for j in program.variables]
        scales = [scale.get(j, 1.0) for j in program.variables]
        score, magnitude = program.steps(coefficients, 0.0), program.steps(magnitudes, _SPARE * LAMBDA)
        self.tables = Routine(score, magnitude, program.variables, origins, scales)
        self._offset = max(abs(c) * s for c, s in zip(origins, scales, strict=True))
        self._stretch = max(scales)

    @classmethod
    def around(cls, parts: Sequence[Addend], variables: Sequence[int], sample: Array) -> "Sieve":
        """A sieve in whose coordinates most of these points lie within 1 of the origin."""
        origin, scale = {}, {}
        for j in variables:
            x = np.sort(as_floats(sample[:, j]).clip(-1e307, 1e307))
            middle, spread = float(x[len(x) // 2]), float(x[len(x) * 7 // 8] - x[len(x) // 8])
            spread = max(spread, abs(middle) * 2.0**-50) or 1.0
            scale[j] = ldexp(1, min(max(-frexp(spread)[1], -1000), 1000))
            origin[j] = round(16 * middle * scale[j]) / 16 / scale[j] if abs(middle) > spread else 0.0
        # A few thousand terms cost little to move, and 16 times the float work is still less than integers cost.
        if moved_size(parts, origin) > 2000 + 16 * sum(len(part.coefficients) for part in parts):
            origin = dict.fromkeys(origin, 0.0)  # a sparse score would fill in
        return cls(moved(parts, origin, scale), origin, scale)

    def sift(self, X: Array, out: Array, kernel: Any, shared: bool, decimal: bool) -> Array:
        """Fills `out` with scores, or signs if it holds integers, and with 0 where in doubt. Returns the rows that are.

        `shared` lets nearby rows share a bound, which halves the work. `decimal` corrects each coordinate from its
        binary value to the decimal that it stands for, which is slow, and matters far from the origin.
        """
        relative, absolute, tolerance = precision(X.dtype)
        signs, tables = out.dtype.kind == "i", self._arrays if kernel else self.tables
        if decimal and (X.dtype.char in "ef" or fits_float64(X)):
            X, tables = self._offsets(X), tables._replace(origin=np.zeros(len(tables.origin)))
            relative, absolute = relative * 2.0**-38, max(absolute * 2.0**-38, 2.0**-1073)
            pad, factor = self._bound(relative + 6 * U, relative * self._offset + absolute * self._stretch)
        else:
            pad, factor = self._bound(relative + 3 * U, relative * self._offset + absolute * self._stretch)
        factor /= 1 if signs else tolerance
        registers = self.program.registers
        with np.errstate(all="ignore"):
            if kernel:
                low, high = kernel.run_sweep(as_floats(X), out, tables, pad, factor, shared, registers)
            else:
                r, m, group = [0.0] * registers, [0.0] * registers, _TILE if shared else 1
                low, high = sweep(as_floats(X), out, signs, tables, pad, factor, _TILE, group, r, m, [0.0])
            if self.exponent and not signs:
                low, high = 0, len(np.ldexp(out, self.exponent, out=out))  # which may underflow to 0
        return low + np.flatnonzero(out[low:high] == 0) if high else _NO_ROWS

    def _bound(self, relative: float, absolute: float) -> tuple[float, float]:
        """The pad and the factor of the bound, where each variable t is within relative·|t| + absolute of the truth."""
        pad = min(max(absolute / relative, LAMBDA), 0.25)
        growth = self.program.degree * max(relative, absolute / pad) + self.roundings * U
        return pad, expm1(growth) if growth < 700 else inf

    def _offsets(self, X: Array) -> Array:
        """The decimal that each coordinate stands for, less the origin."""
        offsets = np.empty(X.shape, order="F")
        for j, origin in zip(self.tables.variables, self.tables.origin, strict=True):
            for start in range(0, len(X), _TILE):
                x = X[start : start + _TILE, j]
                x = x if x.dtype.kind == "f" else as_floats(x)
                with np.errstate(all="ignore"):
                    excess = shortest(np.where(np.isfinite(x), x, 0)).excess
                    offsets[start : start + _TILE, j] = (as_floats(x) - origin) + excess
        return offsets

    @cached_property
    def _arrays(self) -> Routine:
        return self.tables.as_arrays()
