"""Fitted weights are never exactly a circle or a parabola. This says when they are close to one."""

from contextlib import suppress
from typing import NamedTuple

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.history import Box
from symnlt.errors import Undecided
from symnlt.exact.rationals import exact
from symnlt.exact.signs import approximate, sign
from symnlt.geometry.frame import Placing, eigenvalues
from symnlt.geometry.kinds import Kind
from symnlt.geometry.quadric import Quadric
from symnlt.polynomials.facts import NO_FACTS
from symnlt.polynomials.polynomial import Polynomial
from symnlt.polynomials.roots import square_root

_AXIS_RATIO = 1.1  # the eye takes a rounder ellipse for a circle
_ECCENTRICITY = 0.01  # from 1; the lesser eigenvalue is then under a fiftieth of the greater
_FAR = 3  # half-widths of the data. With its centre any nearer, a thin ellipse shows its waist or its other end


class NearMiss(NamedTuple):
    kind: Kind  # what the shape is close to
    measure: str  # "axis ratio", or "eccentricity" with each column scaled to its range; it would be exactly 1
    value: sp.Expr


def near_miss(boundary: Boundary, kind: Kind, quadric: Quadric) -> NearMiss | None:
    if boundary.parameters:
        return None
    with suppress(Undecided):
        if kind in (Kind.ELLIPSE, Kind.ELLIPSOID) and quadric.dim <= 3 and (miss := _nearly_round(quadric)):
            return miss
        if kind in (Kind.ELLIPSE, Kind.HYPERBOLA) and boundary.fitted and boundary.fitted.box:
            return _nearly_parabolic(boundary.polynomial, boundary.fitted.box)
    return None


def _nearly_round(quadric: Quadric) -> NearMiss | None:
    values = [value for block in quadric.blocks for value in eigenvalues(quadric, block, NO_FACTS)]
    sizes = {value: abs(approximate(value, 200)) for value in values}
    least, greatest = min(values, key=sizes.__getitem__), max(values, key=sizes.__getitem__)
    if sizes[greatest] / sizes[least] >= _AXIS_RATIO**2:
        return None
    return NearMiss(Kind.CIRCLE if quadric.dim == 2 else Kind.SPHERE, "axis ratio", square_root(greatest / least))


def _nearly_parabolic(score: Polynomial, box: Box) -> NearMiss | None:
    """Judged where the data fill the square [−1, 1]², so that their units do not matter."""
    if any(low == high for low, high in box):
        return None
    letters = sp.symbols("u v", cls=sp.Dummy)
    images = [(exact(low) * (1 - u) + exact(high) * (1 + u)) / 2 for (low, high), u in zip(box, letters, strict=True)]
    quadric = Quadric(Polynomial.of(score.at(images), letters), 2)
    if max(abs(approximate(value)) for value in Placing(quadric).shift) < _FAR:
        return None
    (_, trace, determinant, *_), k = quadric.invariants
    spread = square_root(trace**2 - 4 * determinant)
    square = 2 * spread / (spread - sign(k[3]) * trace)
    if not (1 - _ECCENTRICITY) ** 2 < approximate(square) < (1 + _ECCENTRICITY) ** 2:
        return None
    return NearMiss(Kind.PARABOLA, "eccentricity", square_root(square))
