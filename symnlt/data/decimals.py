"""The number that a float stands for: the shortest decimal that prints it, found for a whole array at once.

Printing floats one at a time would take most of the time of exact evaluation, so this is the idea behind
Schubfach, in NumPy. Scale x by the power of ten that puts the gap between floats in [1, 10). The reals that round
to x then hold at most one multiple of ten, which is the shortest decimal if it is there; if not, the nearest whole
number is. The few floats for which this is too close to call are printed after all.
"""

from fractions import Fraction
from functools import cache
from math import floor, log10
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_TOO_CLOSE = 2.0**-30  # the scaled value is good to 2⁻⁴⁵


class Decimals(NamedTuple):
    """Each float x stands for digits / 10^places, which is x + excess to within 2⁻⁴⁰ of a gap (and underflow)."""

    digits: Array
    places: Array
    excess: Array


def printed(x: np.floating[Any]) -> tuple[int, int]:
    """The digits and places of one float of any type.

    >>> printed(np.float32(-0.6)), printed(np.float64(2e30))
    ((-6, 1), (2, -30))
    """
    mantissa, exponent = np.format_float_scientific(x, unique=True).split("e")
    whole, _, part = mantissa.partition(".")
    return int(whole + part), len(part) - int(exponent)


def spelt(value: object) -> str:
    """A number or a label as a person writes it: a whole number that is held as a float has no '.0'."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def value(digits: int, places: int) -> Fraction:
    return Fraction(digits, 10**places) if places >= 0 else Fraction(digits * 10**-places)


def shortest(x: Array) -> Decimals:
    """For a vector of finite float16, float32 or float64."""
    kind, wide = np.finfo(x.dtype), x.astype(np.float64)
    fraction, binade = np.frexp(wide)
    exponent = np.maximum(binade - 1, kind.minexp) - kind.nmant  # the gap is 2^exponent
    least = int(exponent.min())
    table = np.array([_scaled_gap(e) for e in range(least, int(exponent.max()) + 1)]).T
    places, gap, gap_tail = table[:, exponent - least]

    gaps = np.ldexp(wide, -exponent)  # a whole number
    head, tail = _product(gaps, gap)
    digits = head.astype(np.int64)
    last = digits % 10
    rest = (head - digits) + (tail + gaps * gap_tail) + last  # the scaled x is digits - last + rest
    ten, one = 10 * np.rint(rest / 10), np.rint(rest)
    distance = abs(ten - rest)
    chosen = np.where(distance < gap / 2, ten, one)
    digits += chosen.astype(np.int64) - last
    found = Decimals(digits, places.astype(np.int64), np.ldexp((chosen - rest) / gap, exponent))

    unsure = (abs(distance - gap / 2) < _TOO_CLOSE) | (abs(one - rest) > 0.5 - _TOO_CLOSE)
    unsure |= (abs(fraction) == 0.5) & (distance > gap / 5)  # below a power of two the gap is half as wide
    unsure |= (abs(head) < 100) & (head != 0)  # here a multiple of ten need not be shorter
    if unsure.any():
        floats, where = np.unique(x[unsure], return_inverse=True)
        pairs = [printed(number) for number in floats]
        excess = [float(value(*pair) - Fraction(float(number))) for pair, number in zip(pairs, floats, strict=True)]
        found.digits[unsure], found.places[unsure] = np.array(pairs)[where].T
        found.excess[unsure] = np.array(excess)[where]
    return found


def widened(x: Array) -> Array:
    """The float64 vector that stands for the same decimals as a float16 or float32 one."""
    wide, finite = x.astype(np.float64), np.isfinite(x)
    if finite.any():
        digits, places, _ = shortest(x[finite])
        power = 10.0 ** abs(places)
        wide[finite] = np.where(places > 0, digits / power, digits * power)
        far = np.flatnonzero(finite)[abs(places) > 22]  # a float64 holds powers of ten up to 10²²
        wide[far] = [float(value(*printed(number))) for number in x[far]]
    return wide


@cache
def _scaled_gap(exponent: int) -> tuple[int, float, float]:
    """The k that puts 2^exponent · 10^k in [1, 10), and that number as the sum of two floats."""
    places = -floor(exponent * log10(2))
    gap = Fraction(2) ** exponent * Fraction(10) ** places
    return places, float(gap), float(gap - Fraction(float(gap)))


def _product(a: Array, b: Array) -> tuple[Array, Array]:
    """Dekker's product: a·b rounded, and exactly what the rounding lost."""

    def halves(x: Array) -> tuple[Array, Array]:
        spread = x * (2.0**27 + 1)
        high = spread - (spread - x)
        return high, x - high

    (a1, a2), (b1, b2), head = halves(a), halves(b), a * b
    return head, a1 * b1 - head + a1 * b2 + a2 * b1 + a2 * b2
