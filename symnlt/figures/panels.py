"""One panel for one boundary: choose the view, draw what its dimension calls for, and add the marks and the data."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.figures import framing, number_line, plane, space, ticks
from symnlt.figures.picture import Panel, Phrase, Style, Text
from symnlt.figures.sample import Sample
from symnlt.figures.score import Score
from symnlt.figures.view import View, cube, reach
from symnlt.typeset import printing

_TRACES = (Style.BOUNDARY, Style.DOT, Style.GLASS)


@dataclass(frozen=True)
class Request:
    """What is wanted, besides the boundary."""

    names: tuple[Text, ...]  # of the axes
    sample: Sample = field(default_factory=Sample)
    marks: bool = False
    view: View | None = None
    fitted: bool = False  # a learnt boundary means nothing far from its data
    room: float = 5.2  # the panel's height, in centimetres
    square: bool = False


def view_of(score: Score, request: Request) -> View:
    """The data if there is any, with the shape too unless that passes through the data and would dwarf it."""
    if request.view:
        return request.view
    data = list(request.sample.box)
    if data and request.fitted:
        return View.around(data, margin=0.1, equal=False, square=request.square)
    shape = framing.extent(score)
    shape += [point for _, _, points in plane.marked_points(score) for point in points] if request.marks else []
    if not data:
        origin = [(Fraction(0),) * score.dim]
        if score.dim == 1 and shape:
            return View.around(shape, margin=0.8)
        if shape and max(reach(shape + origin)) <= max(reach(shape)) * 5 / 4 and score.dim == 2:
            shape += origin  # it costs little, and tells the reader where things are
        return View.around(
            shape or cube(origin[0], Fraction(4)), margin=0.2 if score.dim < 3 else 0.02, square=request.square
        )
    close = View.around(data, margin=0.1, equal=False, square=request.square)
    signs = score.shading(close, close.unit(request.sample.points))
    bounded = not score.form or score.form.is_bounded or request.marks
    small = bounded and all(a <= 2 * b for a, b in zip(reach(data + shape), close.half, strict=True))
    if small or not ((signs > 0).any() and (signs < 0).any()):
        return View.around(data + shape, margin=0.1, equal=close.is_equal, square=request.square)
    return close


def panel(score: Score, request: Request, view: View) -> Panel:
    sample = request.sample
    if score.dim == 1:
        made = number_line.panel(score, view, sample, request.names[0], request.room)
    else:
        if score.dim == 2:
            layers, notes = plane.draw(score, view)
        else:
            layers, notes = space.draw(
                score, view, own_view=not (request.view or sample.box), glass=bool(sample.points)
            )
        notes += [] if view.is_equal else [Phrase.UNEQUAL]
        made = Panel(ticks.axes(view, request.names, request.room), tuple(layers), view.aspect, notes=tuple(notes))
        made = replace(made, azimuth=space.azimuth(layers)) if score.dim == 3 else made
    seen = any(layer.style in _TRACES or score.dim == 3 for layer in made.layers)
    more = (plane.marks(score, view) if request.marks else []) + (sample.layers(view) if score.dim > 1 else [])
    made = replace(made, layers=(*made.layers, *more), notes=made.notes + (Phrase.SOME_POINTS,) * sample.is_partial)
    if seen:
        return made
    if score.sign and (not framing.is_exact(score) or framing.extent(score)):
        return replace(made, notes=(*made.notes, Phrase.UNSEEN))
    verdict = Phrase.EMPTY if score.sign else Phrase.WHOLE
    if score.dim == 1 or sample.points:  # a banner would hide them
        return replace(made, title=(verdict,))
    return replace(made, banner=verdict)


def stretched(score: Score, request: Request) -> Panel:
    """A conic that is too thin to see, along its principal axes, with a scale for each."""
    frame, names = score.shape.frame, request.names
    assert frame is not None
    if frame.is_rotated:
        weights = (frame.constant, *frame.linear, frame.squares[0], sp.S.Zero, frame.squares[1])
        names = tuple(map(printing.show, score.shape.coordinates))
        score = Score(Boundary(FeatureMap.polynomial(2, 2), weights, score.boundary.inclusive))
    assert score.form is not None
    view = View.around(replace(score.form, cut=False).extent(), equal=False)
    made = panel(score, replace(request, names=names, marks=False), view)
    return replace(made, title=(Phrase.PRINCIPAL if frame.is_rotated else Phrase.STRETCHED,), notes=())
