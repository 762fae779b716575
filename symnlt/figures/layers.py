"""The layers that show a boundary itself: on a number line, in the plane, or in space."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np
from flint import fmpq_mpoly

from symnlt.exact.isolation import roots
from symnlt.exact.rationals import fraction, rational
from symnlt.figures import framing, tracing
from symnlt.figures.lighting import normals, unit_normals
from symnlt.figures.overlays import Sample
from symnlt.figures.picture import Eye, Floats, Layer, Panel, Phrase, Style, Wording
from symnlt.figures.score import Component, Score
from symnlt.figures.view import View, ticked, within
from symnlt.polynomials.crossings import vanishes
from symnlt.polynomials.ring import in_one
from symnlt.typeset.formula import Formula

_ASPECT = 1.5  # of a number line's panel
LABELS = {Style.PLUS: Formula("h = +1", "h = +1"), Style.MINUS: Formula("h = −1", "h = -1")}
_MINUS = Layer(Style.MINUS, (tracing.rectangle(),), LABELS[Style.MINUS])  # the whole view
_COSTLY = 20  # a degree above which most signs may need exact arithmetic
_FLOAT_BITS = 53
_THIN = 0.01  # the mean width of a region that the boundary's line hides
_EYES = (Eye(), Eye(-30), Eye(-72))  # the usual one first; all keep the same three faces of the box behind
# From these no axis is so foreshortened that its ticks run together.
_ALL_ROUND = [
    Eye(turn, tilt) for tilt in (22, 16, 10) for turn in (-55, -45, -35, -25, -65, -125, -135, -145, -155, -115)
]
_GRAZING = 0.08  # the sine of an angle at which a plane shows as a sliver, with few points behind it


def number_line(score: Score, view: View, sample: Sample, name: Wording, room: float) -> Panel:
    line = tracing.nodes(tracing.FINE if score.is_polynomial else 10 * tracing.FINE)
    zeros = sorted(u for factor in score.factors for u in _zeros(score, factor, view, line))
    signs = np.sign(score.shading(view, line[:, None]))
    signs = np.nan_to_num(np.where(signs == 0, 1 if score.boundary.inclusive else -1, signs))
    cuts = [0, *(np.flatnonzero(np.diff(signs)) + 1), len(line) - 1]
    layers = []
    for sign, style in ((-1, Style.MINUS), (1, Style.PLUS), (0, Style.UNDEFINED)):
        bands = [tracing.rectangle(*line[[a, b]].clip(-1, 1)) for a, b in pairwise(cuts) if signs[a] == sign]
        if bands:
            layers.append(Layer(style, tuple(bands), LABELS.get(style, Phrase.UNDEFINED)))
    if not score.sign:
        layers = [Layer(Style.ZERO, (tracing.rectangle(),))]

    heights, top = _graph(score, view, line)
    graph = np.column_stack([line, heights]).clip(-1, 1)
    steady = abs(np.diff(heights, prepend=heights[0])) < 0.7  # a third of the panel in one step is a jump
    runs = tracing.runs(graph, (abs(heights) <= 1) & steady)
    layers.append(Layer(Style.GRAPH, tuple(map(tracing.simplified, runs))))
    layers += on_line(sample, view)
    layers += [Layer(Style.DOT, (np.array([[u, 0] for u in zeros]),))] if zeros else []

    (low,), (high,) = view.corners
    axes = ticked(low, high, name, room * _ASPECT, across=True), ticked(-top, top, Phrase.SCORE, room)
    notes = {Phrase.SAMPLED: not score.is_polynomial, Phrase.TINY: (np.diff(zeros) < tracing.SPECK).any()}
    return Panel(axes, tuple(layers), _ASPECT, notes=tuple(note for note, holds in notes.items() if holds))


def on_line(sample: Sample, view: View) -> list[Layer]:
    """The number line, and the points on it."""
    points = [replace(layer, paths=(np.pad(layer.paths[0], ((0, 0), (0, 1))),)) for layer in sample.layers(view)]
    return [Layer(Style.AXIS, (np.array([[-1.0, 0], [1, 0]]),)), *points]


def margins(score: Score, view: View) -> list[Layer]:
    """Where the score is ±1: upright lines over a number line, curves in the plane, or the outlines of two planes."""
    paths: list[Floats] = []
    for level in (score.less(-1), score.less(1)):
        if score.dim == 1:
            zeros = [u for factor in level.factors for u in _zeros(level, factor, view, tracing.nodes(tracing.FINE))]
            paths += [np.array([[u, -1], [u, 1]]) for u in zeros]
        elif score.dim == 2:
            paths += paths_of(in_plane(level, view)[0], Style.BOUNDARY)
        elif level.is_flat:
            paths += tracing.section(_slopes(level, view))
    return [Layer(Style.MARGIN, tuple(paths), Phrase.MARGINS)] if paths else []


def paths_of(layers: list[Layer], *styles: Style) -> tuple[Floats, ...]:
    return tuple(path for layer in layers if layer.style in styles for path in layer.paths)


def _zeros(score: Score, factor: Component, view: View, line: Floats) -> list[float]:
    if factor.polynomial is not None:
        f = within(factor.polynomial, view)
        return [float(u) for u in roots(in_one(f, 0), 20, 1)]
    field, places = score.field(factor, view), line[:, None]
    starts = np.flatnonzero(abs(np.diff(np.sign(field(places)))) == 2)
    found, real = tracing.bisected(field, places[starts], places[starts + 1])
    return [float(u) for u in found[real, 0]]


def _graph(score: Score, view: View, line: Floats) -> tuple[Floats, Fraction]:
    """The score over the line as a share of `top`, which leaves out its steepest ends."""
    if score.is_polynomial:
        f = in_one(score.rounded, 0)
        values = [fraction(f(rational(view.point([u])[0]))) for u in line.round(4)]
        top = sorted(map(abs, values))[len(values) * 4 // 5] * 5 / 4 or Fraction(1)
        return View((Fraction(0),), (top,)).unit((value,) for value in values)[:, 0], top
    heights = score.field(Component(1, expr=score.boundary.expr), view)(line[:, None])
    size = 1.25 * float(np.quantile(abs(np.nan_to_num(heights)), 0.9)) or 1.0
    return heights / size, Fraction(size)


def in_plane(score: Score, view: View) -> tuple[list[Layer], list[Phrase]]:
    """The layers, and what the reader should be told of them."""
    exact = framing.is_exact(score)
    traces, regions = _gentle(score, view) or _traced(score, view, exact)
    curves, points = [path for t in traces for path in t.paths], [point for t in traces for point in t.points]
    layers = [*regions, *coordinate_axes(view)]
    layers += [Layer(Style.BOUNDARY, tuple(curves))] if curves else []
    layers += [Layer(Style.DOT, (np.unique(np.round(points, 3), axis=0),))] if points else []

    border = sum(tracing.length(p) for f, t in zip(score.factors, traces, strict=True) if f.power % 2 for p in t.paths)
    plus = sum(tracing.area(ring) for layer in regions if layer.style == Style.PLUS for ring in layer.paths)
    # A border shorter than half the view belongs to a small part, and not to a thin one.
    thin = exact and border > 1 and min(plus, 4 - plus) < _THIN * border / 2
    notes = {Phrase.THIN: thin, Phrase.TINY: any(t.tiny for t in traces) and not score.blur, Phrase.SAMPLED: not exact}
    if thin or notes[Phrase.TINY]:  # both labels occur, even if one cannot be seen
        layers += [Layer(style, (), name) for style, name in LABELS.items()]
    return layers, [note for note, holds in notes.items() if holds]


def _gentle(score: Score, view: View) -> tuple[list[tracing.Trace], list[Layer]] | None:
    """The quick way, for a line or a proper conic that a grid resolves."""
    if not score.form or [factor.power for factor in score.factors] != [1]:
        return None
    if not (found := tracing.gentle(within(score.sign * score.polynomials[0], view))):
        return None
    trace, rings = found
    return [trace], [_MINUS, Layer(Style.PLUS, tuple(rings), LABELS[Style.PLUS])]


def _traced(score: Score, view: View, exact: bool) -> tuple[list[tracing.Trace], list[Layer]]:
    """Each factor's zeros, and the regions."""
    cells = tracing.COARSE if exact or score.boundary.degree > _COSTLY else tracing.FINE
    if exact:
        moved = [within(f, view) for f in score.polynomials]
        traces = _with_lone_dots([tracing.trace(f, view.visible(score.touches)) for f in moved], moved)
    else:
        traces = [tracing.contour(score.field(factor, view), cells) for factor in score.factors]
    line = tracing.nodes(cells)
    return traces, _regions(score, score.shading(view, tracing.lattice(line, 2)), line)


def _with_lone_dots(traces: list[tracing.Trace], factors: list[fmpq_mpoly]) -> list[tracing.Trace]:
    """A factor's point that lies on the curve of another gets no dot."""

    def is_on(point: Floats, f: fmpq_mpoly, trace: tracing.Trace) -> bool:
        has_own_dot = any(abs(dot - point).max() < tracing.SPECK for dot in trace.points)
        return not has_own_dot and vanishes(f, [rational(Fraction(u)) for u in point], _FLOAT_BITS)

    pairs = list(zip(factors, traces, strict=True))
    kept = ([point for point in trace.points if not any(is_on(point, *pair) for pair in pairs)] for trace in traces)
    return [
        trace._replace(points=points, tiny=trace.tiny and bool(points))
        for trace, points in zip(traces, kept, strict=True)
    ]


def _regions(score: Score, values: Floats, line: Floats) -> list[Layer]:
    """The whole view as −1, and the rest over it, so that no seam shows between them."""
    if not score.sign:
        return [Layer(Style.ZERO, (tracing.rectangle(),))]
    values[values == 0] = 1e-300 if score.boundary.inclusive else -1e-300
    layers = [_MINUS] if (values < 0).any() else []
    undefined = np.isnan(values)
    values[undefined] = -1e-300
    if (values > 0).any():
        layers.append(Layer(Style.PLUS, tuple(tracing.region(values, line)), LABELS[Style.PLUS]))
    if undefined.any():
        layers.append(Layer(Style.UNDEFINED, tuple(tracing.region(undefined - 0.5, line)), Phrase.UNDEFINED))
    return layers


def coordinate_axes(view: View) -> list[Layer]:
    """The coordinate axes, where they are in view."""
    ((x, y),) = view.unit([(Fraction(0), Fraction(0))])
    lines = [np.array(line, float) for at, line in ((x, [[x, -1], [x, 1]]), (y, [[-1, y], [1, y]])) if abs(at) < 1]
    return [Layer(Style.AXIS, tuple(lines))] if lines else []


def in_space(score: Score, view: View, *, own_view: bool, glass: bool) -> tuple[list[Layer], list[Phrase]]:
    """There are no regions to shade, so each side of a surface takes its label's colour.

    In its `own_view`, a quadric is built from its principal axes. With `glass`, what lies behind it shows.
    """
    form, layers, notes = score.form, [], []
    sheets: list[tuple[Floats, Floats, Floats]] = []  # faces, the sign before each, and the sign behind it
    if score.is_flat and not own_view:
        return _plane(score, view, glass)
    parts = form.parts(view) if form else []
    whole = form and form.is_bounded and all(abs(faces).max() <= 1 for faces, _ in parts)
    if form and (own_view or whole or form.is_empty or not len(parts[0][1])):
        for faces, slopes in parts:
            if not len(slopes):
                layers += _thread(faces[0])
            elif score.factors[0].power == 2:
                sheets.append((faces, np.full(len(faces), score.sign), np.full(len(faces), score.sign)))
            else:
                sheets.append((faces, slopes, -slopes))
    else:
        notes += [Phrase.SAMPLED] if score.factors else []
        for factor in score.factors:
            if len(faces := tracing.surface(score.field(factor, view))):
                others = score.shading(view, faces.mean(axis=1), without=factor)
                sheets.append((faces, others, others * (-1) ** factor.power))
    if not sheets:
        return layers, notes
    faces, before, behind = map(np.concatenate, zip(*sheets, strict=True))
    if glass:
        return [Layer(Style.GLASS, tuple(faces))], notes
    both, signs = np.concatenate([faces, faces[:, ::-1]]), np.concatenate([before, behind])
    for style, facing in ((Style.MINUS, signs < 0), (Style.PLUS, signs > 0)):
        layers += [Layer(style, tuple(both[facing]), LABELS[style])] if facing.any() else []
    return layers, [*notes, Phrase.SIDES]


def _plane(score: Score, view: View, glass: bool) -> tuple[list[Layer], list[Phrase]]:
    """As far as the view reaches, with its outline."""
    if not (outline := tracing.section(_slopes(score, view))):
        return [], []
    corners, edge = outline[0], Layer(Style.BOUNDARY, tuple(outline))
    faces = tuple(corners[[0, i, i + 1, i + 2]] for i in range(1, len(corners) - 2, 2))
    if glass:
        return [Layer(Style.GLASS, faces), edge], []
    behind = Layer(Style.MINUS, tuple(face[::-1] for face in faces), LABELS[Style.MINUS])
    return [behind, Layer(Style.PLUS, faces, LABELS[Style.PLUS]), edge], [Phrase.SIDES]


def _slopes(plane: Score, view: View) -> Floats:
    """A positive multiple of its constant and its three slopes, in the view's coordinates."""
    f = within(plane.rounded, view)
    return np.array([float(f[powers]) for powers in ((0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1))])


def _thread(points: Floats) -> list[Layer]:
    """A point, or a line from one wall of the view to another."""
    if len(points) == 1:
        return [Layer(Style.DOT, (points,))] if abs(points).max() <= 1 else []
    return [Layer(Style.BOUNDARY, (path,)) for path in tracing.segment(points[0], points[-1] - points[0])]


def eye(layers: list[Layer], *, grazing: bool) -> Eye:
    """The usual one, unless the surface would be seen nearly edge on: a fifth less of it than at best.

    A plane that parts points is instead seen at a `grazing` angle, so that they show on its two sides.
    """
    if not (faces := paths_of(layers, Style.PLUS, Style.MINUS, Style.GLASS)):
        return Eye()
    if grazing:
        (unit,) = unit_normals(np.array(faces[:1]))
        return min(_ALL_ROUND, key=lambda eye: round(abs(abs(unit @ eye.camera[2]) - _GRAZING), 1))
    normal = normals(np.array(faces))
    shown = [np.sqrt(abs(normal @ eye.camera[2])).sum() for eye in _EYES]
    return next(eye for eye, area in zip(_EYES, shown, strict=True) if area >= 0.8 * max(shown))
