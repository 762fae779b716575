"""A conic or a quadric from its principal axes: the part of it worth showing, as grids of points.

Stretching each principal axis leaves one of a few models, such as v₁² − v₂² = 1, and each of those is a profile
curve that is either the conic itself, or is slid or spun into the quadric. No shape is too thin for that.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from flint import fmpq_mpoly

from symnlt.exact.rationals import rational
from symnlt.exact.signs import approximate
from symnlt.figures.lighting import normals
from symnlt.figures.picture import Floats
from symnlt.figures.view import Position, View, cube, root
from symnlt.geometry.quadric import Quadric
from symnlt.geometry.shape import Shape
from symnlt.polynomials.polynomial import Polynomial
from symnlt.polynomials.ring import affine

_AROUND, _ALONG = 28, 14  # faces: enough to look round, and few enough for TeX
_T, _TURN = np.linspace(-1, 1, _ALONG + 1), np.linspace(0, 2 * np.pi, _AROUND + 1)


@dataclass(frozen=True)
class Form:
    """Σ squares[i]·uᵢ² + Σ linear[i]·uᵢ + constant, where x = shift + rotation·u. Each 0 is exact."""

    rotation: tuple[Position, ...]
    shift: Position
    squares: Position
    linear: Position
    constant: Fraction
    cut: bool = True  # whether a wide hyperbola is cut short, so that at one scale its branches do not merge

    @staticmethod
    def of_conic(score: Polynomial, bits: int) -> Form:
        """By the textbook's formulas for ax² + 2bxy + cy² + 2dx + 2ey + f, which need no exact eigenvectors.

        Each zero that matters is a zero of an invariant, and those are worked out exactly before they are rounded.
        """
        quadric, zero = Quadric(score, 2), Fraction(0)
        weights = [quadric.a(0, 0), quadric.a(0, 1), quadric.a(1, 1), quadric.b(0), quadric.b(1), quadric.c]
        a, b, c, d, e, f = (approximate(weight, bits) for weight in weights)
        if score.degree == 1:
            rotation, length = _turned(d, e, bits)
            step = -f / (2 * (d * d + e * e))
            return Form(rotation, (step * d, step * e), (zero, zero), (2 * length, zero), zero)
        inner, outer = quadric.invariants
        trace, delta, parting, whole = (approximate(value, bits) for value in (*inner[1:3], *outer[2:4]))
        if delta:
            center = ((b * e - c * d) / delta, (b * d - a * e) / delta)
            if not b:
                return Form(_turned(Fraction(1), zero, bits)[0], center, (a, c), (zero, zero), whole / delta)
            gap = _hypot((a - c) / 2, b, bits)
            first = trace / 2 + (gap if trace > 0 else -gap)  # the larger eigenvalue, in which nothing cancels
            x, y = (first - c, b) if abs(first - c) > abs(first - a) else (b, first - a)
            return Form(_turned(x, y, bits)[0], center, (first, delta / first), (zero, zero), whole / delta)
        p, q = (a, b) if a else (b, c)  # the quadratic part is a multiple of (px + qy)²
        rotation, length = _turned(p, q, bits)
        across = -(d * p + e * q) / (trace * (p * p + q * q))
        if not whole:  # parallel lines, a double line, or nothing
            return Form(rotation, (across * p, across * q), (trace, zero), (zero, zero), parting / trace)
        slope = 2 * (e * p - d * q)
        along = -(f + across * (d * p + e * q)) / slope
        vertex = (across * p - along * q, across * q + along * p)
        return Form(rotation, vertex, (trace, zero), (zero, slope / length), zero)

    @staticmethod
    def of(shape: Shape, bits: int) -> Form:
        """From the exact frame, in any dimension."""
        frame = shape.frame
        assert frame is not None
        shift, squares, linear, (constant,), *rotation = (
            tuple(approximate(value, bits) for value in row)
            for row in (frame.shift, frame.squares, frame.linear, [frame.constant], *frame.rotation)
        )
        return Form(tuple(rotation), shift, squares, linear, constant)

    def polynomial(self, bits: int) -> fmpq_mpoly:
        """The score with rational coefficients. Rounding the frame, unlike the weights, keeps a double line double."""
        rows = (self.shift, self.squares, self.linear, (self.constant,), *self.rotation)
        shift, squares, linear, (constant,), *rotation = (tuple(_short(x, bits) for x in row) for row in rows)
        form = Form(tuple(rotation), shift, squares, linear, constant)
        score = affine(constant, [Fraction(0)] * len(shift))
        for axis, (square, slope) in enumerate(zip(squares, linear, strict=True)):
            u = form._coordinate(axis)
            score += (rational(square) * u + rational(slope)) * u
        return score

    @cached_property
    def _model(self) -> tuple[Floats, Floats, int]:
        """The signs of the squares, of the linear term and of the constant."""
        squares, linear = (np.array([(c > 0) - (c < 0) for c in row], float) for row in (self.squares, self.linear))
        return squares, linear, (self.constant > 0) - (self.constant < 0)

    @cached_property
    def _radii(self) -> Position:
        """uᵢ = radii[i]·vᵢ. Where the shape has no size of its own, its distance from the origin gives one."""
        squares, slope = [abs(s) for s in self.squares if s], max(map(abs, self.linear))
        away = 4 * max(map(abs, self.shift))
        if not squares:
            return (away or Fraction(2),) * len(self.shift)
        depth = 3 * slope / max(squares)  # a parabola is then about as deep as it is wide
        level = slope * depth or abs(self.constant) or min(squares) * (min(away, Fraction(3)) or 2) ** 2
        radii = [
            root(level / abs(s)) if s else depth if c else None for s, c in zip(self.squares, self.linear, strict=True)
        ]
        length = max(filter(None, radii)) * (2 if self.constant else 1)
        return tuple(radius or length for radius in radii)

    @cached_property
    def _grids(self) -> list[Floats]:
        """The zeros in v, each part an (m, n, d) grid. A point or a curve has m = 1."""
        squares, linear, constant = self._model
        plus, minus = (np.flatnonzero(squares * (-constant or 1) == side).tolist() for side in (1, -1))
        rise = np.flatnonzero(linear).tolist()
        if constant and not plus:
            return []
        if rise and plus and minus:  # the saddle alone is neither slid nor spun
            a, b = np.meshgrid(_T, _T)
            return [_placed(plus + minus + rise, [a, b, (b * b - a * a) * linear.sum()])]
        order, profiles = self._profiles(plus, minus, rise)
        if len(profiles[0]) < len(order):
            circle = np.cos(_TURN)[:, None], np.sin(_TURN)[:, None]
            return [
                _placed(order, [circle[0] * radius, circle[1] * radius, height[None]]) for radius, height in profiles
            ]
        free = [i for i in range(len(squares)) if i not in order]
        is_line = len(free) == 1 and len(profiles[0][0]) == 1
        slid = [_T[None, [0, -1]]] if is_line else [_T[::2, None], _T[None, ::2]][: len(free)]
        return [_placed(order + free, [*(row[None] for row in profile), *slid]) for profile in profiles]

    def _profiles(self, plus: list[int], minus: list[int], rise: list[int]) -> tuple[list[int], list[list[Floats]]]:
        """The axes in use, and each part's coordinates along them; for three axes, a radius and a height to spin.

        With the model written as Σ ±vᵢ² = 1 (or 0, or a linear term), `plus` and `minus` are the axes by their signs,
        and `rise` is the axis of the linear term. The hyperbola v₀² − v₁² = 1 has plus = [0] and minus = [1]. Its
        axes come in the order [1, 0], and its two parts are (t, −√(1 + t²)) and (t, √(1 + t²)). In space the same two
        are slid along v₂ into a cylinder. v₀² − v₁² − v₂² = 1 has the order [1, 2, 0] and those parts again, for
        t ≥ 0: t is now the radius in the plane of v₁ and v₂, so each part is spun into one sheet.

        >>> hyperbola = Form(((1, 0), (0, 1)), (0, 0), *(tuple(map(Fraction, r)) for r in ((1, -1), (0, 0))), -1)
        >>> order, parts = hyperbola._profiles([0], [1], [])
        >>> order, [(float(v1[-1]), round(float(v0[-1]) ** 2)) for v1, v0 in parts]
        ([1, 0], [(2.0, 5), (2.0, 5)])
        """
        squares, linear, constant = self._model
        order = (plus + minus if plus[1:] else minus + plus) + rise  # the odd one out comes last
        spun = len(order) == 3
        t = _T[_ALONG // 2 :] if spun else _T
        if rise and order[1:]:  # parabola, paraboloid
            return order, [[t, -(t**2) * squares[order[0]] * linear.sum()]]
        if not constant and not (plus and minus):  # point, line, plane
            return order, [[np.zeros(1)] * len(order)]
        if not constant:  # cone, crossing lines
            return order, [[abs(_T), _T]] if spun else [[t, t], [t, -t]]
        if len(order) == 1:  # parallel lines
            return order, [[-np.ones(1)], [np.ones(1)]]
        if not minus:  # ellipse, and the ellipsoid with its poles on the longest axis
            arc = _TURN[: _AROUND // 2 + 1] if spun else _TURN
            return sorted(plus, key=lambda i: (self._radii[i], abs(self.rotation[-1][i]))), [[np.sin(arc), np.cos(arc)]]
        ratio = min(self._radii[i] for i in plus) / max(self._radii[i] for i in minus)
        # t runs to 2, where the asymptotes show, or until a wide one is 4 times as long as the gap in it.
        far = float(min(max(4 * ratio, Fraction(1, 10**100)), Fraction(2))) if self.cut else 2
        if plus[1:]:  # one sheet
            return order, [[np.hypot(1, far * _T), far * _T]]
        return order, [[far * t, side * np.hypot(1, far * t)] for side in (-1, 1)]

    @property
    def is_empty(self) -> bool:
        return not self._grids

    @cached_property
    def is_bounded(self) -> bool:
        return bool(abs(self._model[0].sum()) == len(self.squares))

    def extent(self) -> list[Position]:
        """Two corners of a box around the part worth showing."""
        if self.is_empty:
            return []
        if len(self.shift) == 2 and any(self.shift) and not self.constant and np.count_nonzero(self._model[:2]) == 1:
            return cube(self.shift, 2 * max(map(abs, self.shift)))  # one line, with the origin and its intercepts
        box = View(self.shift, (max(self._radii),) * len(self.shift))
        stretch = np.array(self.rotation, float) * [float(radius / box.half[0]) for radius in self._radii]
        places = np.concatenate([grid.reshape(-1, box.dim) for grid in self._grids]) @ stretch.T
        return [box.point(places.min(axis=0)), box.point(places.max(axis=0))]

    @cached_property
    def foci(self) -> list[Position]:
        """Of a conic that has any, besides its centre."""
        if any(self.linear) and any(self.squares):
            return [self._on_axis(self._focal_step)]
        if not (all(self.squares) and self.constant) or self.is_empty:
            return []
        if self.squares[0] == self.squares[1]:
            return []
        major, distance = self._focal_axis
        return [self._on_axis(side * distance, major) for side in (-1, 1)]

    @cached_property
    def vertices(self) -> list[Position]:
        """Of a parabola or a paraboloid; or where the axes of an ellipse or a hyperbola meet it."""
        if any(self.linear) and any(self.squares):
            return [self.shift]
        axes = (
            [i for i, divisor in enumerate(self._divisors) if divisor > 0] if len(self.shift) == 2 and self.foci else []
        )
        axes.sort(key=lambda axis: -self._radii[axis])
        return [self._on_axis(side * self._radii[axis], axis) for axis in axes for side in (-1, 1)]

    def asymptotes(self) -> list[fmpq_mpoly]:
        """Of a hyperbola, each as a function that is 0 on it."""
        if not self.constant or self.squares[0] * self.squares[1] >= 0:
            return []
        slope = root(-self.squares[0] / self.squares[1])
        return [self._coordinate(1) + rational(side * slope) * self._coordinate(0) for side in (-1, 1)]

    def directrices(self) -> list[fmpq_mpoly]:
        """One for each focus, likewise."""
        if not self.foci or not all(self.squares):
            return [self._coordinate(1) + rational(self._focal_step) for _ in self.foci]
        major, distance = self._focal_axis
        return [self._coordinate(major) + rational(side * max(self._divisors) / distance) for side in (-1, 1)]

    @cached_property
    def _divisors(self) -> list[Fraction]:
        """Under each square in the standard form of a conic with a centre."""
        return [-self.constant / square for square in self.squares]

    @cached_property
    def _focal_axis(self) -> tuple[int, Fraction]:
        """Which it is, and c."""
        first, second = self._divisors
        return int(second > first), root(abs(first - second))

    @property
    def _focal_step(self) -> Fraction:
        """From a parabola's vertex to its focus. `of_conic` makes its axis the second."""
        return -self.linear[1] / (4 * self.squares[0])

    def _on_axis(self, step: Fraction, axis: int = 1) -> Position:
        return tuple(s + step * row[axis] for s, row in zip(self.shift, self.rotation, strict=True))

    def _coordinate(self, axis: int) -> fmpq_mpoly:
        """uᵢ as a function of x."""
        direction = [row[axis] for row in self.rotation]
        return affine(-sum((d * s for d, s in zip(direction, self.shift, strict=True)), Fraction(0)), direction)

    def parts(self, view: View) -> list[tuple[Floats, Floats]]:
        """In space, the faces of each part in the view's coordinates, with the score's slope along their normals.

        A point, or two points of a line, come as their grid, with no slopes.
        """
        axes = zip(zip(*self.rotation, strict=True), self._radii, strict=True)
        offsets = View((Fraction(0),) * view.dim, view.half)
        stretch = offsets.unit(tuple(radius * x for x in direction) for direction, radius in axes)  # from v to the view
        handed = np.linalg.det(np.array(self.rotation, float))
        squares, linear, _ = self._model
        center, parts = view.unit([self.shift])[0], []
        for grid in self._grids:
            if len(grid) == 1:
                parts.append((view.unit(self._thread(view.center, max(view.half)))[None], np.empty(0)))
                continue
            faces = np.stack([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]], axis=2).reshape(-1, 4, 3)
            slopes = (normals(faces) * (2 * squares * faces.mean(axis=1) + linear)).sum(axis=1) * handed
            parts.append((center + faces @ stretch, slopes))
        return parts

    def _thread(self, near: Position, length: Fraction) -> list[Position]:
        """The point, or a stretch of the line on both sides of where it passes `near`."""
        if all(self.squares):
            return [self.shift]
        along = [row[self.squares.index(Fraction(0))] for row in self.rotation]
        foot = sum(d * (x - s) for d, x, s in zip(along, near, self.shift, strict=True))
        return [
            tuple(s + d * (foot + side * length) for s, d in zip(self.shift, along, strict=True)) for side in (-1, 1)
        ]


def _short(value: Fraction, bits: int) -> Fraction:
    """To this many significant bits, since long numbers slow exact tracing."""
    unit = Fraction(2) ** (value.numerator.bit_length() - value.denominator.bit_length() - bits)
    return round(value / unit) * unit if value.denominator.bit_length() > bits else value


def _hypot(x: Fraction, y: Fraction, bits: int) -> Fraction:
    """√(x² + y²) to this many bits, and exactly if it is rational."""
    top, bottom = (x * x + y * y).as_integer_ratio()
    return Fraction(math.isqrt(top * bottom << 2 * bits), bottom << bits)


def _turned(x: Fraction, y: Fraction, bits: int) -> tuple[tuple[Position, ...], Fraction]:
    """The rotation whose first axis runs along (x, y), and the length of that vector."""
    length = _hypot(x, y, bits)
    cos, sin = x / length, y / length
    return ((cos, -sin), (sin, cos)), length


def _placed(order: list[int], coordinates: list[Floats]) -> Floats:
    return np.stack(np.broadcast_arrays(*coordinates), axis=-1)[..., np.argsort(order)]
