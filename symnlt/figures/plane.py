"""The panel of a boundary in the plane: its regions, its curve, its marks and the data."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from symnlt.exact.signs import approximate
from symnlt.figures import framing, grid, paths, sweep
from symnlt.figures.picture import Floats, Layer, Phrase, Style
from symnlt.figures.score import Score
from symnlt.figures.view import Point, View, within
from symnlt.geometry.kinds import Kind
from symnlt.geometry.line import Line
from symnlt.polynomials.ring import affine
from symnlt.typeset.formula import Formula

LABELS = {Style.PLUS: Formula("h = +1", "h = +1"), Style.MINUS: Formula("h = −1", "h = -1")}
_COSTLY = 20  # a degree above which most signs may need exact arithmetic
_THIN = 0.01  # the mean width of a region that the boundary's line hides


def draw(score: Score, view: View) -> tuple[list[Layer], list[Phrase]]:
    """The layers, and what the reader should be told of them."""
    exact = framing.is_exact(score)
    cells = grid.COARSE if exact or score.boundary.degree > _COSTLY else grid.FINE
    traces = [
        sweep.trace(within(factor.polynomial, view), view.visible(score.touches))
        if exact
        else grid.contour(score.field(factor, view), cells)
        for factor in score.factors
    ]
    regions = _regions(score, view, grid.nodes(cells))
    curves, points = [path for t in traces for path in t.paths], [point for t in traces for point in t.points]
    layers = [*regions, *origin(view)]
    layers += [Layer(Style.BOUNDARY, tuple(curves))] if curves else []
    layers += [Layer(Style.DOT, (np.unique(np.round(points, 3), axis=0),))] if points else []

    border = sum(paths.length(p) for f, t in zip(score.factors, traces, strict=True) if f.power % 2 for p in t.paths)
    plus = sum(paths.area(ring) for layer in regions if layer.style == Style.PLUS for ring in layer.paths)
    thin = exact and border > 1 and min(plus, 4 - plus) < _THIN * border / 2
    notes = {Phrase.THIN: thin, Phrase.TINY: any(t.tiny for t in traces) and not score.blur, Phrase.SAMPLED: not exact}
    if thin or notes[Phrase.TINY]:  # both labels occur, even if one cannot be seen
        layers += [Layer(style, (), name) for style, name in LABELS.items()]
    return layers, [note for note, holds in notes.items() if holds]


def _regions(score: Score, view: View, line: Floats) -> list[Layer]:
    """The whole view as −1, and the rest over it, so that no seam shows between them."""
    if not score.sign:
        return [Layer(Style.ZERO, (paths.rectangle(),))]
    values = score.shading(view, grid.lattice(line, 2))
    values[values == 0] = 1e-300 if score.boundary.inclusive else -1e-300
    layers = [Layer(Style.MINUS, (paths.rectangle(),), LABELS[Style.MINUS])] if (values < 0).any() else []
    if (values > 0).any():
        layers.append(
            Layer(Style.PLUS, tuple(grid.region(np.nan_to_num(values, nan=-1e-300), line)), LABELS[Style.PLUS])
        )
    if (undefined := np.isnan(values)).any():
        layers.append(Layer(Style.UNDEFINED, tuple(grid.region(undefined - 0.5, line)), Phrase.UNDEFINED))
    return layers


def origin(view: View) -> list[Layer]:
    """The coordinate axes, where they are in view."""
    ((x, y),) = view.unit([(Fraction(0), Fraction(0))])
    lines = [np.array(line, float) for at, line in ((x, [[x, -1], [x, 1]]), (y, [[-1, y], [1, y]])) if abs(at) < 1]
    return [Layer(Style.AXIS, tuple(lines))] if lines else []


def marked_points(score: Score) -> Iterator[tuple[Style, Phrase, list[Point]]]:
    if not score.form or score.dim == 1 or score.form.is_empty:
        return
    shape = score.shape
    central = all(score.form.squares) and shape.kind != Kind.POINT  # parallel lines have no one centre
    for style, name, points in (
        (Style.CENTRE, Phrase.CENTRE, [shape.center] if central else []),
        (Style.VERTEX, Phrase.VERTEX, [shape.vertex] if not central else []),
        (
            Style.FOCUS,
            Phrase.FOCI if central else Phrase.FOCUS,
            [focus for focus in shape.foci or () if focus != shape.center],
        ),
    ):
        if found := [tuple(approximate(x, score.bits) for x in point) for point in points if point]:
            yield style, name, found


def marks(score: Score, view: View) -> list[Layer]:
    layers = []
    if score.form and score.dim == 2:
        shape = score.shape
        for style, name, lines in (
            (Style.GUIDE, Phrase.ASYMPTOTES, shape.straight("asymptotes")),
            (Style.DIRECTRIX, Phrase.DIRECTRIX, shape.straight("directrix")),
        ):
            if found := [path for line in lines for path in _line(line, score, view)]:
                layers.append(Layer(style, tuple(found), name))
    return layers + [Layer(style, (view.visible(points),), name) for style, name, points in marked_points(score)]


def _line(line: Line, score: Score, view: View) -> list[Floats]:
    constant, *slopes = (approximate(value, score.bits) for value in (-line.level, *line.normal))
    return sweep.trace(within(affine(constant, slopes), view)).paths
