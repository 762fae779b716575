"""What is drawn from samples: the shaded regions, and a boundary that cannot be traced exactly."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from contourpy import contour_generator

from symnlt.figures import paths
from symnlt.figures.picture import Floats
from symnlt.figures.score import Field
from symnlt.figures.sweep import SPECK, Trace

COARSE, FINE, SOLID = 160, 400, 24  # cells along an axis. A coarse cell is narrower than the boundary's line.


def nodes(cells: int) -> Floats:
    """From just outside −1 to just outside 1, a little off the round numbers at which a score is often 0."""
    return np.linspace(-1.0000314, 1.0000271, cells + 1)


def lattice(line: Floats, dim: int) -> Floats:
    """Every point with its coordinates from `line`. Reshaped to a cube, the first coordinate is the first index."""
    return np.stack(np.meshgrid(*[line] * dim, indexing="ij")).reshape(dim, -1).T


def region(values: Floats, line: Floats) -> list[Floats]:
    """The outlines and holes of the part where the values on a lattice are above 0."""
    generator = contour_generator(line, line, values.reshape(len(line), -1).T, fill_type="OuterOffset")
    found: Any = generator.filled(0, np.inf)
    rings = [ring for points, offsets in zip(*found, strict=True) for ring in np.split(points, offsets[1:-1])]
    return [paths.simplified(ring.clip(-1, 1), 2 * paths.TOLERANCE) for ring in rings]


def bisected(field: Field, first: Floats, second: Floats, steps: int = 24) -> tuple[Floats, Any]:
    """Where the sign changes between each pair of places, and whether that is a zero, not a pole or a jump."""
    start = field(first)
    before = abs(start) + abs(field(second))
    for _ in range(steps):
        halfway = (first + second) / 2
        same = ((field(halfway) > 0) == (start > 0))[:, None]
        first, second = np.where(same, halfway, first), np.where(same, second, halfway)
    return first, abs(field(first)) + abs(field(second)) < before / 8


def contour(field: Field, cells: int) -> Trace:
    """The zeros at which the sign changes, and any others that fall on round numbers."""
    line = nodes(cells)
    values = field(lattice(line, 2)).reshape(len(line), -1)
    found: list[Floats] = []
    curves: Any = contour_generator(line, line, values.T, corner_mask=False, line_type="Separate").lines(0)
    if curves:  # each vertex lies on an edge of a cell, whose ends bracket it
        places = np.round((np.concatenate(curves) - line[0]) / (line[1] - line[0]), 9)
        exact, real = bisected(field, line[np.floor(places).astype(int)], line[np.ceil(places).astype(int)], 16)
        real |= (places % 1 == 0).all(axis=1)
        breaks = np.cumsum([len(curve) for curve in curves])[:-1]
        for curve, kept in zip(np.split(exact, breaks), np.split(real, breaks), strict=True):
            found += runs(curve, kept)
    line = np.arange(-cells // 2, cells // 2 + 1) / (cells // 2)
    values = field(lattice(line, 2)).reshape(len(line), -1)
    around = np.lib.stride_tricks.sliding_window_view(np.pad(values, 2, mode="edge"), (5, 5))[values == 0]
    if len(around):
        touching = np.zeros(values.shape)
        touching[values == 0] = ~((around > 0).any(axis=(1, 2)) & (around < 0).any(axis=(1, 2)))
        outlines: Any = contour_generator(line, line, touching.T, line_type="Separate").lines(0.45)
        found += outlines
    seen = [paths.simplified(path) for path in found if np.ptp(path, axis=0).max() >= SPECK]
    return Trace(seen, [path.mean(axis=0) for path in found if np.ptp(path, axis=0).max() < SPECK])


def runs(curve: Floats, kept: Any) -> Iterator[Floats]:
    """The stretches of a curve whose points are all kept."""
    edges = np.flatnonzero(np.diff([0, *kept, 0]))
    return (curve[start:end] for start, end in edges.reshape(-1, 2) if end - start > 3)


def surface(field: Field) -> Floats:
    """Faces by surface nets: a vertex in each cell that the surface cuts, and a face across each edge that it cuts.

    Each face's normal points to where the field is positive.
    """
    line = nodes(SOLID)
    values = field(lattice(line, 3)).reshape((len(line),) * 3)
    total, count = np.zeros((*(len(line) + 1,) * 3, 3)), np.zeros((len(line) + 1,) * 3)
    faces = []
    for axis, (step, second, third) in enumerate(np.roll(np.eye(3, dtype=int), -shift, axis=0) for shift in range(3)):
        starts = np.argwhere(abs(np.diff(np.sign(values + 1e-300), axis=axis)) > 1)
        cuts, real = bisected(field, line[starts], line[starts + step], 12)
        starts, cuts = starts[real], cuts[real]
        cells = starts[:, None] + step + np.array([0 * step, second, second + third, third])
        np.add.at(total, tuple(cells.T), cuts[None])
        np.add.at(count, tuple(cells.T), 1)
        faces.append(np.where((values[tuple(starts.T)] < 0)[:, None, None], cells, cells[:, ::-1]))
    corners = tuple(np.moveaxis(np.concatenate(faces), -1, 0))
    return (total[corners] / count[corners][..., None]).clip(-1, 1)  # type: ignore[no-any-return]
