"""The panel of a boundary in one variable: the graph of the score, over a number line that its roots divide."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np

from symnlt.exact.isolation import roots
from symnlt.exact.rationals import fraction, rational
from symnlt.exact.signs import approximate
from symnlt.figures import grid, paths
from symnlt.figures.picture import Floats, Layer, Panel, Phrase, Style, Text
from symnlt.figures.plane import LABELS
from symnlt.figures.sample import Sample
from symnlt.figures.score import Factor, Score
from symnlt.figures.sweep import SPECK
from symnlt.figures.ticks import axis
from symnlt.figures.view import View, within
from symnlt.polynomials.ring import in_one

_ASPECT = 1.5


def panel(score: Score, view: View, sample: Sample, name: Text, room: float) -> Panel:
    line = grid.nodes(grid.FINE if score.is_polynomial else 10 * grid.FINE)
    zeros = sorted(u for factor in score.factors for u in _zeros(score, factor, view, line))
    signs = np.sign(score.shading(view, line[:, None]))
    signs = np.nan_to_num(np.where(signs == 0, 1 if score.boundary.inclusive else -1, signs))
    cuts = [0, *(np.flatnonzero(np.diff(signs)) + 1), len(line) - 1]
    layers = []
    for sign, style in ((-1, Style.MINUS), (1, Style.PLUS), (0, Style.UNDEFINED)):
        bands = [paths.rectangle(*line[[a, b]].clip(-1, 1)) for a, b in pairwise(cuts) if signs[a] == sign]
        if bands:
            layers.append(Layer(style, tuple(bands), LABELS.get(style, Phrase.UNDEFINED)))
    if not score.sign:
        layers = [Layer(Style.ZERO, (paths.rectangle(),))]

    heights, top = _graph(score, view, line)
    graph = np.column_stack([line, heights]).clip(-1, 1)
    runs = grid.runs(graph, (abs(heights) <= 1) & (abs(np.diff(heights, prepend=heights[0])) < 0.7))
    layers.append(Layer(Style.AXIS, (np.array([[-1.0, 0], [1, 0]]),)))
    layers.append(Layer(Style.GRAPH, tuple(map(paths.simplified, runs))))
    layers += [Layer(Style.DOT, (np.array([[u, 0] for u in zeros]),))] if zeros else []
    layers += [replace(layer, paths=(np.pad(layer.paths[0], ((0, 0), (0, 1))),)) for layer in sample.layers(view)]

    (low,), (high,) = view.corners
    axes = axis(low, high, name, room * _ASPECT, across=True), axis(-top, top, Phrase.SCORE, room)
    notes = {Phrase.SAMPLED: not score.is_polynomial, Phrase.TINY: (np.diff(zeros) < SPECK).any()}
    return Panel(axes, tuple(layers), _ASPECT, notes=tuple(note for note, holds in notes.items() if holds))


def _zeros(score: Score, factor: Factor, view: View, line: Floats) -> list[float]:
    if factor.polynomial is not None:
        f = within(factor.polynomial, view)
        return [float(u) for u in roots(in_one(f, 0), 20, 1)]
    field, places = score.field(factor, view), line[:, None]
    starts = np.flatnonzero(abs(np.diff(np.sign(field(places)))) == 2)
    found, real = grid.bisected(field, places[starts], places[starts + 1])
    return [float(u) for u in found[real, 0]]


def _graph(score: Score, view: View, line: Floats) -> tuple[Floats, Fraction]:
    """The score over the line as a share of `top`, which leaves out its steepest ends."""
    if score.is_polynomial:
        terms = [
            (sum(power for _, power in m), rational(approximate(c, score.bits)))
            for m, c in score.boundary.polynomial.items()
        ]
        xs = [rational(view.point([u])[0]) for u in line.round(4)]
        values = [fraction(sum((c * x**power for power, c in terms), rational(Fraction(0)))) for x in xs]
        top = sorted(map(abs, values))[len(values) * 4 // 5] * 5 / 4 or Fraction(1)
        return View((Fraction(0),), (top,)).unit((value,) for value in values)[:, 0], top
    heights = score.field(Factor(1, expr=score.boundary.expr), view)(line[:, None])
    size = 1.25 * float(np.quantile(abs(np.nan_to_num(heights)), 0.9)) or 1.0
    return heights / size, Fraction(size)
