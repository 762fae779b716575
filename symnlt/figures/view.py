"""The box that a panel shows, in exact numbers, so that a unit circle at 10³⁰ is framed as well as one at 0."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from flint import fmpq_mpoly

from symnlt.boundaries import inputs
from symnlt.errors import SymnltError
from symnlt.exact.rationals import rational
from symnlt.exact.signs import approximate
from symnlt.figures.picture import Floats

Point = tuple[Fraction, ...]

_FAR = Fraction(10**6)  # half-views; nothing beyond needs its true place
_WIDEST = Fraction(3, 2)
_UNLIKE = 4  # spans that differ by more than this factor are taken to be in different units


def magnitude(size: Fraction) -> int:
    """⌊log₁₀ size⌋, for a size of any magnitude."""
    guess = round(math.log10(size.numerator) - math.log10(size.denominator))
    return guess - (Fraction(10) ** guess > size)


def root(size: Fraction, index: int = 2) -> Fraction:
    """The root of a positive number of any magnitude, to a float's precision."""
    power = magnitude(size) // index
    return Fraction(float(size / Fraction(10) ** (power * index)) ** (1 / index)) * Fraction(10) ** power


def middle(points: Iterable[Point]) -> Point:
    return tuple((min(column) + max(column)) / 2 for column in zip(*points, strict=True))


def reach(points: Iterable[Point]) -> Point:
    """Half the extent along each axis."""
    return tuple((max(column) - min(column)) / 2 for column in zip(*points, strict=True))


def cube(center: Point, half: Fraction) -> list[Point]:
    return [tuple(c - half for c in center), tuple(c + half for c in center)]


@dataclass(frozen=True)
class View:
    """x = center + half · u, with each u from −1 to 1."""

    center: Point
    half: Point

    @staticmethod
    def around(points: Sequence[Point], *, margin: float = 0.2, equal: bool = True, square: bool = False) -> View:
        """A view of these points with short decimals for its ends. Without `equal`, unlike spans keep their scales."""
        center, half = middle(points), [h * Fraction(1 + margin) for h in reach(points)]
        widest = max(half) or min(Fraction(2), 2 * max(map(abs, center))) or Fraction(2)
        half = [h or widest for h in half] if not equal else half
        if equal or max(half) <= _UNLIKE * min(half):
            half = [widest] * len(half) if square or len(half) != 2 else [widest, max(half[1], widest / _WIDEST)]
        steps = [Fraction(10) ** (magnitude(h) - 1) for h in half]
        return View(
            tuple(round(10 * c / step) * step / 10 for c, step in zip(center, steps, strict=True)),
            tuple(math.ceil(h / step - Fraction(1, 1000)) * step for h, step in zip(half, steps, strict=True)),
        )

    @staticmethod
    def given(limits: str | Iterable[object], dim: int) -> View:
        """From a low and a high for each axis, or one pair for them all."""
        if not isinstance(limits, str) and isinstance(limits, Iterable):
            limits = [
                end for part in limits for end in (part if isinstance(part, tuple | list | np.ndarray) else [part])
            ]
        values = inputs.values_of(limits, [])
        if len(values) not in (2, 2 * dim) or any(value.free_symbols for value in values):
            example = ",".join(["-5,5"] * dim)
            raise SymnltError(f"a view is a low and a high number for each axis, such as {example}, or for all at once")
        ends = [approximate(value, 256) for value in values] * (2 * dim // len(values))
        if any(low >= high for low, high in zip(ends[::2], ends[1::2], strict=True)):
            raise SymnltError("in a view, each axis takes its low end first, and then a higher one")
        corners = [tuple(ends[::2]), tuple(ends[1::2])]
        return View(middle(corners), reach(corners))

    @property
    def dim(self) -> int:
        return len(self.center)

    @property
    def corners(self) -> list[Point]:
        return [tuple(c + side * h for c, h in zip(self.center, self.half, strict=True)) for side in (-1, 1)]

    @property
    def is_equal(self) -> bool:
        """Whether a panel can show every axis at one scale."""
        return max(self.half) <= (_UNLIKE if self.dim == 2 else 1) * min(self.half)

    @property
    def aspect(self) -> float:
        return float(self.half[0] / self.half[1]) if self.dim == 2 and self.is_equal else 1.25

    def unit(self, points: Iterable[Point]) -> Floats:
        """The u of each point."""
        rows = [[(x - c) / h for x, c, h in zip(point, self.center, self.half, strict=True)] for point in points]
        return np.array([[float(max(-_FAR, min(_FAR, u))) for u in row] for row in rows]).reshape(-1, self.dim)

    def visible(self, points: Iterable[Point]) -> Floats:
        places = self.unit(points)
        return places[(abs(places) <= 1).all(axis=1)]

    def point(self, place: Iterable[float]) -> Point:
        return tuple(c + h * Fraction(u) for c, h, u in zip(self.center, self.half, place, strict=True))

    def floats(self, places: Floats) -> Floats:
        """The x of each u, for what can only be evaluated in floating point."""
        if any(
            not abs(c) / 10**14 + Fraction(1, 10**300) < h < 10**290
            for c, h in zip(self.center, self.half, strict=True)
        ):
            raise SymnltError("this boundary is drawn in floating point, which cannot resolve that view. Give another")
        x: Floats = np.array(self.center, float) + np.array(self.half, float) * places
        return x


def within(f: fmpq_mpoly, view: View) -> fmpq_mpoly:
    """A positive multiple of f in the view's own coordinates, whose largest coefficient is ±1."""
    lines = zip(view.center, view.half, f.context().gens(), strict=True)
    moved = f.compose(*(rational(c) + rational(h) * u for c, h, u in lines))
    return moved / max(map(abs, moved.coeffs()), default=1)
