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

from symnlt.algebra.exact import approximate
from symnlt.figures.picture import Floats, normals
from symnlt.figures.polynomials import affine, rational
from symnlt.figures.view import Point, View, cube, root
from symnlt.geometry.shape import Shape

_AROUND, _ALONG = 28, 14  # faces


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
        dim, level = len(squares), -constant
        used = [i for i in range(dim) if squares[i] or linear[i]]
        plus, minus = ([i for i in used if squares[i] * (level or 1) == side] for side in (1, -1))
        rise = [i for i in used if linear[i]]
        t, turn = np.linspace(-1, 1, _ALONG + 1), np.linspace(0, 2 * np.pi, _AROUND + 1)
        spun = len(used) == 3
        half = t[t >= 0] if spun else t
        if not used or (level and not plus):
            return []
        if rise and plus and minus:
            a, b = np.meshgrid(t, t)
            return [_placed([*plus, *minus, *rise], [a, b, (b * b - a * a) * linear[rise[0]]])]
        if not level and not rise and not (plus and minus):  # where all the squares vanish
            order, profiles = used, [[np.zeros(1)] * len(used)]
            spun = False
        elif rise:
            order = [*plus, *minus, *rise]
            profiles = [[half, -(half**2) * squares[order[0]] * linear[rise[0]]] if order[1:] else [np.zeros(1)]]
        elif not minus:
            order = sorted(plus, key=lambda i: (self._radii[i], abs(self.rotation[-1][i])))
            arc = turn[: _AROUND // 2 + 1] if spun else turn
            profiles = [[np.sin(arc), np.cos(arc)]] if plus[1:] else [[np.array([side])] for side in (-1.0, 1.0)]
        elif not level:
            order = [*plus, *minus] if plus[1:] else [*minus, *plus]
            profiles = [[abs(t), t]] if spun else [[t, t], [t, -t]]
        else:
            ratio = min(self._radii[i] for i in plus) / max(self._radii[i] for i in minus) if self.cut else Fraction(1)
            out = float(min(max(4 * ratio, Fraction(1, 10**100)), 2)) * (t if plus[1:] else half)
            order = [*plus, *minus] if plus[1:] else [*minus, *plus]
            profiles = [[np.hypot(1, out), out]] if plus[1:] else [[out, side * np.hypot(1, out)] for side in (-1, 1)]
        if spun:
            return [
                _placed(order, [np.outer(np.cos(turn), r), np.outer(np.sin(turn), r), h[None]]) for r, h in profiles
            ]
        free = [i for i in range(dim) if i not in used]
        is_line = len(free) == 1 and len(profiles[0][0]) == 1
        slid = [t[None, [0, -1]]] if is_line else [t[::2, None], t[None, ::2]][: len(free)]
        return [_placed(order + free, [*(row[None] for row in profile), *slid]) for profile in profiles]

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
        if not self.constant and np.count_nonzero(self._model[:2]) == 1 and len(self.shift) == 2 and any(self.shift):
            return cube(
                self.shift, 2 * max(map(abs, self.shift))
            )  # one line, with the origin and mostly both intercepts
        size = max(self._radii)
        offsets = np.concatenate([grid.reshape(-1, len(self.shift)) for grid in self._grids])
        offsets = (
            offsets
            @ np.array(
                [[r * radius / size for r, radius in zip(row, self._radii, strict=True)] for row in self.rotation],
                float,
            ).T
        )
        return [
            View(self.shift, (size,) * len(self.shift)).point(end) for end in (offsets.min(axis=0), offsets.max(axis=0))
        ]

    def parts(self, view: View) -> list[tuple[Floats, Floats]]:
        """In space, the faces of each part in the view's coordinates, with the score's slope along their normals.

        A line or a point comes as its grid, with no slopes.
        """
        rows = zip(self.rotation, view.half, strict=True)
        stretch = np.array(
            [[r * radius / h for r, radius in zip(row, self._radii, strict=True)] for row, h in rows], float
        )
        handed = np.linalg.det(np.array(self.rotation, float))
        squares, linear, _ = self._model
        center, parts = view.unit([self.shift])[0], []
        for grid in self._grids:
            if len(grid) == 1:
                parts.append((center + grid @ stretch.T, np.empty(0)))
                continue
            faces = np.stack([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]], axis=2).reshape(-1, 4, 3)
            slopes = (normals(faces) * (2 * squares * faces.mean(axis=1) + linear)).sum(axis=1) * handed
            parts.append((center + faces @ stretch.T, slopes))
        return parts


def _placed(order: list[int], coordinates: list[Floats]) -> Floats:
    return np.stack(np.broadcast_arrays(*coordinates), axis=-1)[..., np.argsort(order)]
