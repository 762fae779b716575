"""A conic or a quadric from its principal axes: the part of it worth showing, as grids of points.

Stretching each principal axis leaves one of a few models, such as v₁² − v₂² = 1, and each of those is a profile
curve that is either the conic itself, or is slid or spun into the quadric. No shape is too thin for that.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from flint import fmpq_mpoly

from symnlt.exact.rationals import rational
from symnlt.exact.signs import approximate
from symnlt.figures.picture import Floats, normals
from symnlt.figures.view import Point, View, cube, root
from symnlt.geometry.shape import Shape
from symnlt.polynomials.ring import affine

_AROUND, _ALONG = 28, 14  # faces
_T, _TURN = np.linspace(-1, 1, _ALONG + 1), np.linspace(0, 2 * np.pi, _AROUND + 1)


@dataclass(frozen=True)
class Form:
    """Σ squares[i]·uᵢ² + Σ linear[i]·uᵢ + constant, where x = shift + rotation·u. Each 0 is exact."""

    rotation: tuple[Point, ...]
    shift: Point
    squares: Point
    linear: Point
    constant: Fraction
    cut: bool = True  # whether a wide hyperbola is cut short, so that at one scale its branches do not merge

    @staticmethod
    def of(shape: Shape, bits: int) -> Form:
        frame = shape.frame
        assert frame is not None
        shift, squares, linear, (constant,), *rotation = (
            tuple(approximate(value, bits) for value in row)
            for row in (frame.shift, frame.squares, frame.linear, [frame.constant], *frame.rotation)
        )
        return Form(tuple(rotation), shift, squares, linear, constant)

    def polynomial(self) -> fmpq_mpoly:
        """The score with rational coefficients. Rounding the frame, unlike the weights, keeps a double line double."""
        score = affine(self.constant, [Fraction(0)] * len(self.shift))
        for direction, square, slope in zip(zip(*self.rotation, strict=True), self.squares, self.linear, strict=True):
            u = affine(-sum((d * s for d, s in zip(direction, self.shift, strict=True)), Fraction(0)), direction)
            score += (rational(square) * u + rational(slope)) * u
        return score

    @cached_property
    def _model(self) -> tuple[Floats, Floats, int]:
        """The signs of the squares, of the linear term and of the constant."""
        squares, linear = (np.array([(c > 0) - (c < 0) for c in row], float) for row in (self.squares, self.linear))
        return squares, linear, (self.constant > 0) - (self.constant < 0)

    @cached_property
    def _radii(self) -> Point:
        """uᵢ = radii[i]·vᵢ. Where the shape has no size of its own, its distance from the origin gives one."""
        squares, slope = [abs(s) for s in self.squares if s], max(map(abs, self.linear))
        away = 4 * max(map(abs, self.shift))
        if not squares:
            return (away or Fraction(2),) * len(self.shift)
        depth = 3 * slope / max(squares)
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
        """The axes in use, and each part's coordinates along them; for three axes, a radius and a height to spin."""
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
        far = float(min(max(4 * ratio, Fraction(1, 10**100)), Fraction(2))) if self.cut else 2
        if plus[1:]:  # one sheet
            return order, [[np.hypot(1, far * _T), far * _T]]
        return order, [[far * t, side * np.hypot(1, far * t)] for side in (-1, 1)]

    @property
    def is_empty(self) -> bool:
        return not self._grids

    @property
    def is_bounded(self) -> bool:
        return bool(abs(self._model[0].sum()) == len(self.squares))

    def extent(self) -> list[Point]:
        """Two corners of a box around the part worth showing."""
        if self.is_empty:
            return []
        if len(self.shift) == 2 and any(self.shift) and not self.constant and np.count_nonzero(self._model[:2]) == 1:
            return cube(self.shift, 2 * max(map(abs, self.shift)))  # one line, with the origin and its intercepts
        box = View(self.shift, (max(self._radii),) * len(self.shift))
        places = np.concatenate([grid.reshape(-1, box.dim) for grid in self._grids]) @ self._stretch(box)
        return [box.point(places.min(axis=0)), box.point(places.max(axis=0))]

    def _stretch(self, view: View) -> Floats:
        """Takes a row v to its offset from the shift, in the view's coordinates."""
        axes = zip(zip(*self.rotation, strict=True), self._radii, strict=True)
        origin = View((Fraction(0),) * view.dim, view.half)
        return origin.unit(tuple(radius * x for x in direction) for direction, radius in axes)

    def parts(self, view: View) -> list[tuple[Floats, Floats]]:
        """In space, the faces of each part in the view's coordinates, with the score's slope along their normals.

        A point, or two points of a line, come as their grid, with no slopes.
        """
        stretch = self._stretch(view)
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

    def _thread(self, near: Point, length: Fraction) -> list[Point]:
        """The point, or a stretch of the line on both sides of where it passes `near`."""
        if all(self.squares):
            return [self.shift]
        along = [row[self.squares.index(Fraction(0))] for row in self.rotation]
        foot = sum(d * (x - s) for d, x, s in zip(along, near, self.shift, strict=True))
        return [
            tuple(s + d * (foot + side * length) for s, d in zip(self.shift, along, strict=True)) for side in (-1, 1)
        ]


def _placed(order: list[int], coordinates: list[Floats]) -> Floats:
    return np.stack(np.broadcast_arrays(*coordinates), axis=-1)[..., np.argsort(order)]
