"""From a score's factors to paths and faces, in a view's own coordinates.

`trace` follows a plane algebraic curve by exact roots along a sweeping vertical line. The view is cut wherever the
curve turns, crosses itself or leaves. Between two cuts its branches are monotone graphs that never meet, so the k-th
root of one column joins the k-th of the next, however close together they lie.

`contour`, `region` and `surface` work from samples on a grid. They take any function, but miss whatever is thinner than
a cell or does not change sign.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from contourpy import ContourGenerator, contour_generator
from flint import fmpq, fmpq_mpoly

from symnlt.exact.isolation import roots
from symnlt.exact.rationals import rational
from symnlt.figures.picture import Floats
from symnlt.figures.score import Field
from symnlt.polynomials.crossings import bits_for, crossings, height
from symnlt.polynomials.ring import in_one

SPECK = 0.012  # the width of the boundary's line. A closed part that is smaller is shown as a dot
_STRIDE = 0.2  # the longest chord; a longer one could pass through its branch's midpoint by chance
COARSE, FINE, SOLID = 160, 400, 24  # cells along an axis. A coarse cell is narrower than the boundary's line.
_TOLERANCE = 0.0012  # in half-views: about a tenth of the boundary's width
_GENTLE = 4 * 2 / COARSE  # four cells: chords across a cell follow a bend of this radius to within the tolerance


class Trace(NamedTuple):
    paths: list[Floats]
    points: list[Floats]  # isolated, or too small to draw
    tiny: bool = False  # whether any of the points is of the second sort


def trace(f: fmpq_mpoly, known: Iterable[Floats] = ()) -> Trace:
    """The zeros of an irreducible f in the square [−1, 1]², among which are the `known` points."""
    bits = bits_for(f)
    if not f.degrees()[1]:
        return Trace([np.array([[x, -1], [x, 1]]) for x in map(float, roots(in_one(f, 0), 53, 1))], [])
    upright, level = (crossings(f, f.derivative(i), bits, 1) for i in (1, 0))
    exits = [x for y in (-1, 1) for x in roots(in_one(f.subs({1: y}), 0), bits, 1)]
    cuts = sorted([fmpq(-1), fmpq(1), *exits, *(rational(x) for x, _ in upright + level)])
    strips = [(left, right) for left, right in pairwise(cuts) if (right - left) * 2 ** (bits // 2) > 1]
    parts = _joined([branch for left, right in strips for branch in _branches(f, left, right)])
    seen = [part for part in parts if np.ptp(part, axis=0).max() >= SPECK]
    near = np.concatenate([np.empty((0, 2)), *seen])
    points = [p for p in (*np.array(upright, float), *known) if not (abs(near - p).max(axis=1) < SPECK).any()]
    tiny = any(abs(part[0] - p).max() < SPECK for part in parts for p in points)
    return Trace([simplified(part) for part in seen], points, tiny)


def gentle(f: fmpq_mpoly) -> tuple[Trace, list[Floats]] | None:
    """A line or a conic and the region where it is above 0, in floats, unless it bends too sharply or is not met.

    With f = uᵀAu + bᵀu + c, nothing of the curve is finer than |∇f| / ‖2A‖.
    """
    terms = np.zeros((3, 3))
    for powers, value in f.terms():
        terms[powers] = float(value)
    line = nodes(COARSE)
    powers = np.vander(line, 3, increasing=True)
    contours = _contours(powers @ terms @ powers.T, line)
    curves: Any = contours.lines(0)
    if not curves:
        return None
    hessian = np.array([[2 * terms[2, 0], terms[1, 1]], [terms[1, 1], 2 * terms[0, 2]]])
    slopes = np.concatenate(curves) @ hessian + [terms[1, 0], terms[0, 1]]
    if np.hypot(*slopes.T).min() <= _GENTLE * np.linalg.norm(hessian):
        return None
    return Trace([simplified(curve.clip(-1, 1)) for curve in curves], []), _rings(contours)


def _branches(f: fmpq_mpoly, left: fmpq, right: fmpq) -> list[Floats]:
    """The graphs over one strip. Columns are added by halving, until every chord is short and close to its branch."""

    def column(t: fmpq) -> tuple[fmpq, list[complex]]:
        x = left + (right - left) * t * t * (3 - 2 * t)  # dense at the ends, where a branch may run like √x
        return t, [complex(float(x), float(y)) for y in roots(in_one(f.subs({0: x}), 1), 14, 1)]

    # So near a cut that even y = ⁿ√x has arrived, or y = ε/x for the least ε that f's coefficients can hold.
    edge = fmpq(1, 2 ** (6 * f.degrees()[1] + 2 + height(f) // 2))
    done = [column(edge)]
    ahead = [column(1 - edge)] if done[0][1] else []
    while ahead:
        (start, first), (end, last) = done[-1], ahead[-1]
        stride = max(abs(b - a) for a, b in zip(first, last, strict=True))
        if stride < SPECK or end - start < edge or f.total_degree() == 1:
            done.append(ahead.pop())
            continue
        ahead.append(halfway := column((start + end) / 2))
        sags = (((m - a) * (b - a).conjugate()).imag / stride for a, m, b in zip(first, halfway[1], last, strict=True))
        if stride < _STRIDE and max(map(abs, sags)) < 2 * _TOLERANCE:
            done += [ahead.pop(), ahead.pop()]
    return [np.column_stack([branch.real, branch.imag]) for branch in np.array([points for _, points in done]).T]


def _joined(branches: list[Floats]) -> list[Floats]:
    """Branches that meet, strung together."""
    parts = []
    while branches:
        part = branches.pop()
        for _ in range(2):
            while branches:
                gaps = abs(np.array([branch[[0, -1]] for branch in branches]) - part[-1]).max(axis=2)
                which, end = divmod(int(gaps.argmin()), 2)
                if gaps.min() > _TOLERANCE:
                    break
                part = np.concatenate([part, branches.pop(which)[:: -1 if end else 1]])
            part = part[::-1]
        parts.append(part)
    return parts


def nodes(cells: int) -> Floats:
    """From just outside −1 to just outside 1, a little off the round numbers at which a score is often 0."""
    return np.linspace(-1.0000314, 1.0000271, cells + 1)


def lattice(line: Floats, dim: int) -> Floats:
    """Every point with its coordinates from `line`. Reshaped to a cube, the first coordinate is the first index."""
    return np.stack(np.meshgrid(*[line] * dim, indexing="ij")).reshape(dim, -1).T


def _contours(values: Floats, line: Floats) -> ContourGenerator:
    """Of the values on a plane lattice. A cell with a NaN at any corner is left out."""
    z = values.reshape(len(line), -1).T
    return contour_generator(line, line, z, corner_mask=False, line_type="Separate", fill_type="OuterOffset")


def region(values: Floats, line: Floats) -> list[Floats]:
    """The outlines and holes of the part where the values on a lattice are above 0."""
    return _rings(_contours(values, line))


def _rings(contours: ContourGenerator) -> list[Floats]:
    found: Any = contours.filled(0, np.inf)
    rings = [ring for points, offsets in zip(*found, strict=True) for ring in np.split(points, offsets[1:-1])]
    return [simplified(ring.clip(-1, 1), 2 * _TOLERANCE) for ring in rings]


def bisected(field: Field, first: Floats, second: Floats, steps: int = 24) -> tuple[Floats, Any]:
    """Where the sign changes between each pair of places, and whether that is a zero, not a pole or a jump."""
    start = field(first)
    before = abs(start) + abs(field(second))
    for _ in range(steps):
        halfway = (first + second) / 2
        same = ((field(halfway) > 0) == (start > 0))[:, None]
        first, second = np.where(same, halfway, first), np.where(same, second, halfway)
    return first, abs(field(first)) + abs(field(second)) < before / 8  # across a jump it would not shrink


def contour(field: Field, cells: int) -> Trace:
    """The zeros at which the sign changes, and any others that fall on round numbers."""
    line = nodes(cells)
    values = field(lattice(line, 2)).reshape(len(line), -1)
    found: list[Floats] = []
    curves: Any = _contours(values, line).lines(0)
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
        outlines: Any = _contours(touching, line).lines(0.45)  # joins diagonals
        found += outlines
    seen = [simplified(path) for path in found if np.ptp(path, axis=0).max() >= SPECK]
    return Trace(seen, [path.mean(axis=0) for path in found if np.ptp(path, axis=0).max() < SPECK])


def runs(curve: Floats, kept: Any) -> Iterator[Floats]:
    """The stretches of a curve whose points are all kept."""
    edges = np.flatnonzero(np.diff([0, *kept, 0]))
    return (curve[start:end] for start, end in edges.reshape(-1, 2) if end - start > 3)  # less is noise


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


def simplified(path: Floats, tolerance: float = _TOLERANCE) -> Floats:
    """Few points, by Douglas and Peucker's rule: split each chord at the point that lies furthest from it.

    Every chord of one round is split at once, so the work is a few array operations a round.

    >>> simplified(np.array([[0, 0], [0.5, 0], [1, 0], [1, 1]])).tolist()
    [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]]
    """
    points = path[:, 0] + 1j * path[:, 1]
    kept = np.zeros(len(points), bool)
    kept[[0, -1]] = True
    while len(points) > 2:
        ends, chord_of = kept.nonzero()[0], kept[:-1].cumsum() - 1
        first = points[ends[chord_of]]
        offset, chord = points[:-1] - first, points[ends[chord_of + 1]] - first
        along = np.minimum(np.maximum((offset / (chord + 1e-150)).real, 0), 1)  # a ring's first chord has no length
        distance = abs(offset - along * chord)
        furthest = np.maximum.reduceat(distance, ends[:-1])
        worst = (distance == np.maximum(furthest, tolerance)[chord_of]).nonzero()[0]
        if furthest.max() <= tolerance:
            break
        kept[worst[chord_of[worst].searchsorted(chord_of[worst])]] = True  # of a tie, the first
    return path[kept]


def segment(start: Floats, direction: Floats) -> list[Floats]:
    """A straight line from one wall of the view to another, if it passes through."""
    with np.errstate(all="ignore"):
        walls = np.sort((np.array([[-1], [1]]) - start) / direction, axis=0)
    enters, leaves = walls[0].max(), walls[1].min()
    return [start + np.outer([enters, leaves], direction)] if enters < leaves else []


def section(plane: Floats) -> list[Floats]:
    """The closed outline of c + n·u = 0 in the cube, if it passes through. It runs anticlockwise as seen from n."""
    normal, corners = plane[1:], lattice(np.array([-1.0, 1.0]), 3)
    heights = corners @ normal + plane[0]
    edges = [(a, a | bit) for a in range(8) for bit in (1, 2, 4) if (heights[a] > 0) != (heights[a | bit] > 0)]
    if not edges:
        return []
    cuts = np.array([(corners[a] * heights[b] - corners[b] * heights[a]) / (heights[b] - heights[a]) for a, b in edges])
    spokes = cuts - cuts.mean(axis=0)
    order = np.argsort(np.arctan2(np.cross(spokes[0], spokes) @ normal, spokes @ spokes[0]))
    return [cuts[[*order, order[0]]]]


def length(path: Floats) -> float:
    return float(np.linalg.norm(np.diff(path, axis=0), axis=1).sum())


def area(ring: Floats) -> float:
    """Positive for a closed path that runs anticlockwise."""
    return float(ring[:-1, 0] @ ring[1:, 1] - ring[1:, 0] @ ring[:-1, 1]) / 2


def rectangle(left: float = -1, right: float = 1) -> Floats:
    return np.array([[left, -1], [right, -1], [right, 1], [left, 1], [left, -1]], float)
