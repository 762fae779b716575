"""Polylines with few points, by Douglas and Peucker's rule: split at the point that lies furthest from the chord."""

import numpy as np

from symnlt.figures.picture import Floats

TOLERANCE = 0.0012  # in half-views: about a tenth of the boundary's width


def simplified(path: Floats, tolerance: float = TOLERANCE) -> Floats:
    """Every chord of one round is split at once, so the work is a few array operations a round.

    >>> simplified(np.array([[0, 0], [0.5, 0], [1, 0], [1, 1]])).tolist()
    [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]]
    """
    points = path[:, 0] + 1j * path[:, 1]
    kept = np.zeros(len(points), bool)
    kept[[0, -1]] = True
    while len(points) > 2:
        ends, chord_of = np.flatnonzero(kept), np.cumsum(kept[:-1]) - 1
        offset, chord = points[:-1] - points[ends[chord_of]], np.diff(points[ends])[chord_of]
        along = ((offset * chord.conj()).real / (abs(chord) ** 2 + 1e-300)).clip(0, 1)
        distance = abs(offset - along * chord)
        worst = np.flatnonzero(
            (distance == np.maximum.reduceat(distance, ends[:-1])[chord_of]) & (distance > tolerance)
        )
        if not len(worst):
            break
        kept[worst[np.unique(chord_of[worst], return_index=True)[1]]] = True
    return path[kept]


def length(path: Floats) -> float:
    return float(np.linalg.norm(np.diff(path, axis=0), axis=1).sum())


def area(ring: Floats) -> float:
    """Positive for a closed path that runs anticlockwise."""
    return float(ring[:-1, 0] @ ring[1:, 1] - ring[1:, 0] @ ring[:-1, 1]) / 2


def rectangle(left: float = -1, right: float = 1) -> Floats:
    return np.array([[left, -1], [right, -1], [right, 1], [left, 1], [left, -1]], float)
