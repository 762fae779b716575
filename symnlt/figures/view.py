"""The box that a panel shows, and the ticks on its axes.

It is in exact numbers, so that a unit circle at 10³⁰ is framed as well as one at 0. Where ticks would be long, the axis
shows (x − origin) / 10ⁿ and its label says so.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np
from flint import fmpq_mpoly

from symnlt.boundaries import inputs
from symnlt.errors import SymnltError
from symnlt.exact.rationals import rational
from symnlt.exact.signs import approximate
from symnlt.figures.picture import Axis, Floats, Phrase, Wording
from symnlt.typeset.formula import Formula, fill, join
from symnlt.typeset.numerals import in_full, significant

Position = tuple[Fraction, ...]

_FAR = 10**6  # half-views; nothing beyond needs its true place
_WIDEST = Fraction(3, 2)  # a panel's width over its height; a wider one would not fit beside another
UNLIKE = 4  # spans of data that differ by more than this factor are taken to be in different units

_DIGITS = 5  # that a tick may need
_APART = 0.7  # centimetres between ticks: about two lines of their type


@lru_cache(maxsize=100)
def decade(power: int) -> Fraction:
    return Fraction(10) ** power


def magnitude(size: Fraction) -> int:
    """⌊log₁₀ size⌋, for a size of any magnitude."""
    guess = round(math.log10(size.numerator) - math.log10(size.denominator))
    return guess - (decade(guess) > size)


def root(size: Fraction, index: int = 2) -> Fraction:
    """The root of a positive number of any magnitude, to a float's precision."""
    power = magnitude(size) // index
    return Fraction(float(size / decade(power * index)) ** (1 / index)) * decade(power)


def middle(points: Iterable[Position]) -> Position:
    return tuple((min(column) + max(column)) / 2 for column in zip(*points, strict=True))


def reach(points: Iterable[Position]) -> Position:
    """Half the extent along each axis."""
    return tuple((max(column) - min(column)) / 2 for column in zip(*points, strict=True))


def cube(center: Position, half: Fraction) -> list[Position]:
    return [tuple(c - half for c in center), tuple(c + half for c in center)]


@dataclass(frozen=True)
class View:
    """x = center + half · u, with each u from −1 to 1."""

    center: Position
    half: Position
    stretched: bool = False  # whether each axis has its own scale, even if one would fit
    square: bool = False  # whether its panel must be

    @staticmethod
    def around(
        points: Sequence[Position], *, margin: float = 0.2, alike: float = math.inf, square: bool = False
    ) -> View:
        """A view of these points with short decimals for its ends. Spans within a factor of `alike` share a scale."""
        center, half = middle(points), [h * Fraction(1 + margin) for h in reach(points)]
        widest = max(half) or min(Fraction(2), 2 * max(map(abs, center))) or Fraction(2)
        stretched = widest / min(h or widest for h in half) > alike
        if stretched:
            half = [h or widest for h in half]
        elif square or len(half) != 2:
            half = [widest] * len(half)
        else:
            half = [widest, max(half[1], widest / _WIDEST)]
        steps = [decade(magnitude(h) - 1) for h in half]
        slack = Fraction(1, 1000)  # so that a float's error in the margin does not round an end up
        return View(
            tuple(round(10 * c / step) * step / 10 for c, step in zip(center, steps, strict=True)),
            tuple(math.ceil(h / step - slack) * step for h, step in zip(half, steps, strict=True)),
            stretched,
            square,
        )

    @staticmethod
    def given(limits: str | Iterable[object], dim: int) -> View:
        """From a low and a high for each axis, or one pair for them all."""
        ranges = inputs.ranges_of(limits, dim, "view")
        corners = [tuple(approximate(end, 256) for end in ends) for ends in zip(*ranges, strict=True)]
        return View(middle(corners), reach(corners))

    @property
    def dim(self) -> int:
        return len(self.center)

    @property
    def corners(self) -> list[Position]:
        return [tuple(c + side * h for c, h in zip(self.center, self.half, strict=True)) for side in (-1, 1)]

    @cached_property
    def is_equal(self) -> bool:
        """Whether a panel can show every axis at one scale."""
        return not self.stretched and max(self.half) <= (UNLIKE if self.dim == 2 else 1) * min(self.half)

    @property
    def notes(self) -> list[Phrase]:
        return [] if self.is_equal else [Phrase.UNEQUAL]

    @property
    def aspect(self) -> float:
        if self.dim == 2 and self.is_equal:
            return float(self.half[0] / self.half[1])
        return 1 if self.square else 1.25

    def unit(self, points: Iterable[Position]) -> Floats:
        """The u of each point."""
        places = [list(map(_place, point, self.center, self.half)) for point in points]
        return np.array(places, float).reshape(-1, self.dim)

    def visible(self, points: Iterable[Position]) -> Floats:
        places = self.unit(points)
        return places[(abs(places) <= 1).all(axis=1)]

    def point(self, place: Iterable[float | Fraction]) -> Position:
        return tuple(c + h * Fraction(u) for c, h, u in zip(self.center, self.half, place, strict=True))

    def floats(self, places: Floats) -> Floats:
        """The x of each u, for what can only be evaluated in floating point: 14 digits, within a float's range."""
        if any(
            not abs(c) / 10**14 + Fraction(1, 10**300) < h < 10**290
            for c, h in zip(self.center, self.half, strict=True)
        ):
            raise SymnltError("this boundary is drawn in floating point, which cannot resolve that view. Give another")
        x: Floats = np.array(self.center, float) + np.array(self.half, float) * places
        return x


def _place(x: Fraction, center: Fraction, half: Fraction) -> float:
    """(x − center) / half, in whole numbers, since a Fraction would be reduced at each step."""
    top = (x.numerator * center.denominator - center.numerator * x.denominator) * half.denominator
    bottom = x.denominator * center.denominator * half.numerator
    return max(-_FAR * bottom, min(_FAR * bottom, top)) / bottom


def within(f: fmpq_mpoly, view: View) -> fmpq_mpoly:
    """A positive multiple of f in the view's own coordinates, whose largest coefficient is ±1."""
    lines = zip(view.center, view.half, f.context().gens(), strict=True)
    moved = f.compose(*(rational(c) + rational(h) * u for c, h, u in lines))
    return moved / max(map(abs, moved.coeffs()), default=1)


def axes_of(view: View, names: tuple[Wording, ...], room: float) -> tuple[Axis, ...]:
    """The axes of a panel that is `room` centimetres high."""
    lengths = (room * view.aspect, room) if view.dim == 2 else (room * 0.6,) * 3  # a cube's edges are foreshortened
    ends = zip(*view.corners, names, lengths, strict=True)
    made = [ticked(*each, across=place < view.dim - 1) for place, each in enumerate(ends)]
    if view.dim == 3 and len(made[1].ticks) > 2 and made[1].ticks[0][0] < -0.75:
        made[1] = made[1]._replace(ticks=made[1].ticks[1:])  # it would touch the last tick of the first axis
    return tuple(made)


def ticked(
    low: Fraction, high: Fraction, name: Wording, length: float, *, across: bool = False, whole: bool = False
) -> Axis:
    """Ticks at round numbers, on an axis `length` centimetres long.

    They are further apart where they are written `across` the page and would touch.

    >>> far = ticked(Fraction(10**12 - 1), Fraction(10**12 + 1), Formula("x", "x"), 3)
    >>> far.label[0].text, [label for _, label in far.ticks]
    ('x − 1e12', ['-1', '-0.5', '0', '0.5', '1'])
    """
    span = high - low
    power = magnitude(span)
    origin = Fraction(0)
    if max(-low, high) >= decade(power + _DIGITS - 1):
        origin = _roundest(low - 20 * span, high + 20 * span)  # within 20 spans, a tick gains at most two digits
    start, end = low - origin, high - origin
    exponent = 0 if power >= -3 and max(-start, end) < 10**_DIGITS * 3 else magnitude(span / 2)  # 0.0001 to 300000
    steps = [factor * decade for decade in (decade(power - 1), decade(power)) for factor in (1, 2, 5)]
    steps = [step for step in steps if not whole or step >= 1]
    roomy = bisect_left(steps, span * Fraction(_APART / length))
    while roomy and (roomy == len(steps) or len(_multiples(steps[roomy], start, end)) < 2):
        roomy -= 1  # two ticks matter more than the room between them
    for step in steps[roomy:]:
        if len(found := _multiples(step, start, end)) < 2 and step != steps[roomy]:
            break
        counts, chosen, unit = found, step, step / decade(exponent)
        labels = [in_full(n * unit) for n in counts]
        written = 0.25 + 0.15 * max(map(len, labels), default=0)  # centimetres: a gap, and the digits
        if not across or length * (step / span) >= written:
            break
    first, stride = 2 * float((counts.start * chosen - start) / span) - 1, 2 * float(chosen / span)
    ticks = tuple((first + n * stride, label) for n, label in enumerate(labels))
    return Axis(low, high, _label(name, origin, exponent), ticks, name)


def _multiples(step: Fraction, low: Fraction, high: Fraction) -> range:
    return range(-(-low // step), high // step + 1)


def _roundest(low: Fraction, high: Fraction) -> Fraction:
    """The number between them with the fewest digits."""
    step = decade(magnitude(high - low) + 1)
    nearest = round((low + high) / 2 / step) * step
    return nearest if low <= nearest <= high else round((low + high) * 5 / step) * step / 10


def number(value: Fraction) -> Formula:
    """In full, unless a power of ten is clearly shorter."""
    plain = in_full(value)
    short = significant(value, len(plain.replace(".", "").strip("0")) or 1)
    if len(plain) <= len(short.text) + 2:
        return Formula(plain, plain)
    return Formula(short.text, short.latex.removeprefix(r"1 \times "))


def _label(name: Wording, origin: Fraction, exponent: int) -> tuple[Wording, ...]:
    parts: list[Wording] = [name]
    if origin:
        parts.append(fill(*((" − @", "{} - @") if origin > 0 else (" + @", "{} + @")), number(abs(origin))))
    if exponent:
        if origin or (isinstance(name, Formula) and " " in name.text):
            parts = [Formula("(", "("), *parts, Formula(")", ")")]
        parts.append(Formula(f" / 1e{exponent}", rf"\,/\,10^{{{exponent}}}"))
    if isinstance(name, str):
        return tuple(parts)
    return (join((part for part in parts if isinstance(part, Formula)), "", ""),)
