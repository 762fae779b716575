"""From a result to its scene: one panel, the pair of X and Z, a panel for each case, or the errors against Q."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.data.arrays import arranged
from symnlt.data.labels import Label, Labels
from symnlt.errors import Option, SymnltError, Undecided
from symnlt.figures import errors_by_degree, panels, z_space
from symnlt.figures.panels import Request
from symnlt.figures.picture import Panel, Phrase, Scene as Scene, Text
from symnlt.figures.sample import Sample, point
from symnlt.figures.score import Score
from symnlt.figures.view import View
from symnlt.geometry.cases.case import Case
from symnlt.geometry.classification import cases
from symnlt.geometry.shape import Shape
from symnlt.learning.model import Model
from symnlt.learning.selection import Selection
from symnlt.learning.separation import Separation
from symnlt.prose import catalogue
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, fill, join, relate

Drawable = Boundary | Shape | Model | Separation | Selection
Words = Callable[[str], str]

PHRASES = tuple(map(str, Phrase))  # `words` is asked for these, and for the names of kinds
MAX_CASES = 20
_LARGE, _MEDIUM, _SMALL = 5.2, 4.6, 2.7  # heights of a panel, in centimetres
_LINE = 20  # characters over a small panel


class _Kind(str):
    """The name of a kind, which is translated, as a user's own label is not."""


def scene(
    what: Drawable,
    X: Any = None,
    y: Any = None,
    *,
    marks: bool = False,
    view: str | Iterable[object] | None = None,
    pair: bool = True,
    positive: Label | None = None,
    lang: str = "en",
) -> Scene:
    """The figure of `what`, with the points X and their labels y.

    `marks` adds a conic's centre, foci and asymptotes. `view` is a low and a high for each axis. Without `pair`, a map
    with two terms is drawn in X alone. `positive` is the label that stands for +1. `words` translates each of
    `PHRASES`, and the names of kinds.
    """
    if X is None and y is not None:
        raise SymnltError("there are labels but no points: give X as well as y")
    if isinstance(what, Selection):
        if X is not None or view is not None or marks:
            raise SymnltError("a selection is drawn as errors against Q, with no points, view or marks. Plot its .best")
        made = Scene(tuple(errors_by_degree.panels(what, _MEDIUM)), 2, _MEDIUM)
    elif isinstance(what, Boundary | Shape | Model | Separation):
        boundary = what if isinstance(what, Boundary) else what.boundary
        request = _request(boundary, what.model if isinstance(what, Separation) else what, X, y, positive)
        request = replace(request, marks=marks, view=None if view is None else View.given(view, boundary.phi.dim))
        if boundary.parameters:
            made = _family(boundary, request)
        else:
            made = _single(Score(boundary, what if isinstance(what, Shape) else None), request, pair)
    else:
        raise SymnltError(
            f"a figure shows a Boundary, Shape, Model, Separation or Selection, not {type(what).__name__}. "
            "For an equation, plot derive(equation)"
        )
    words = (catalogue(lang, "kinds") | catalogue(lang, "figures")).__getitem__
    return replace(made, panels=tuple(_translated(panel, words) for panel in made.panels))


def _request(boundary: Boundary, owner: object, X: Any, y: Any, positive: Label | None) -> Request:
    variables = boundary.phi.variables
    if len(variables) > 3:
        raise SymnltError(f"this boundary has {len(variables):,} variables, and a figure can show at most 3")
    model = owner if isinstance(owner, Model) else None
    columns = model.columns if model and model.columns else tuple(map(str, variables))
    names = tuple(
        printing.show(x) if column == str(x) else column[:40] for x, column in zip(variables, columns, strict=True)
    )
    if set(columns) <= set(getattr(X, "columns", ())):
        X = X[list(columns)]
    if positive is not None and (model or y is None):
        raise SymnltError(
            "only labelled points with no model need to be told which label is +1", "Leave out ", Option("positive")
        )
    labels = model.labels if model else None if y is None else Labels.for_boundary(y, positive)
    sample = Sample() if X is None else Sample.of(arranged(X, len(variables), columns), y, labels or Labels())
    if model and not sample.box:
        sample = Sample(box=tuple(map(point, zip(*model.box, strict=True))))
    return Request(names, sample, fitted=model is not None)


def _single(score: Score, request: Request, pair: bool) -> Scene:
    if not (pair and z_space.terms(score.boundary.phi)):
        request = replace(request, room=_LARGE)
        alone = panels.panel(score, request, panels.view_of(score, request))
        if not (pair and score.form and Phrase.THIN in alone.notes) or request.view or request.sample.box:
            return Scene((alone,), 1, _LARGE)
        request = replace(request, room=_MEDIUM, square=True)
        both = panels.panel(score, request, panels.view_of(score, request)), panels.stretched(score, request)
        return Scene(both, 2, _MEDIUM)
    request = replace(request, room=_MEDIUM, square=True)
    view = panels.view_of(score, request)
    x_panel, z_panel = panels.panel(score, request, view), z_space.panel(score, request, view)
    return Scene(
        (
            replace(x_panel, title=(Phrase.X_SPACE, *x_panel.title)),
            replace(z_panel, title=(Phrase.Z_SPACE, *z_panel.title)),
        ),
        2,
        _MEDIUM,
    )


def _family(boundary: Boundary, request: Request) -> Scene:
    advice = "Give a value with ", Option("let", {str(boundary.parameters[0]): 1})
    if boundary.degree > 2 or not Score(boundary).is_polynomial:
        raise Undecided("a family is drawn by its cases, which only polynomials up to degree 2 have", *advice)
    rows = [row for row in cases(boundary) if row.kind != "undefined"]
    if not 0 < len(rows) <= MAX_CASES:
        raise SymnltError(f"this family has {len(rows)} cases to draw, and a figure holds 1 to {MAX_CASES}", *advice)
    dim = boundary.phi.dim
    lines = math.ceil(len(rows) / (4 if dim == 2 or len(rows) > 9 else 3))
    columns = math.ceil(len(rows) / lines)
    room = _MEDIUM if len(rows) < 3 else _SMALL if columns == 4 or lines > 2 or dim == 1 else 3.6
    request, made = replace(request, room=room, square=True), []
    for row in rows:
        score = Score(boundary.subs(row.sample))
        panel = panels.panel(score, request, panels.view_of(score, request))
        made.append(replace(panel, title=_title(row)))
    return Scene(tuple(made), columns, room)


def _title(case: Case) -> tuple[Text, ...]:
    """The kind, its condition if that is short, and the values drawn: in brackets, if they are only an example."""
    condition, values = case.formula(), [_setting(name, value) for name, value in case.sample.items()]
    told = []
    if set(condition.text.split(", ")) != {value.text for value in values}:
        values[0] = fill("(@", "(@", values[0])
        values[-1] = fill("@)", "@)", values[-1])
        told = [condition] if 0 < len(condition.text) <= _LINE else []
    lines: list[list[Formula]] = [[]]
    for value in values:
        if lines[-1] and len(join([*lines[-1], value]).text) > _LINE:
            lines.append([])
        lines[-1].append(value)
    return _Kind(case.kind), *told, *map(join, lines)


def _setting(name: sp.Symbol, value: sp.Expr) -> Formula:
    shown = printing.show(value)
    if len(shown.text) > _LINE // 2:
        return relate(printing.show(name), "~", printing.decimal(value))
    return relate(printing.show(name), "=", shown)


def _translated(panel: Panel, words: Words) -> Panel:
    def said(text: Any) -> Any:
        return words(str.__str__(text)) if isinstance(text, Phrase | _Kind) else text

    return replace(
        panel,
        axes=tuple(axis._replace(label=tuple(map(said, axis.label))) for axis in panel.axes),
        layers=tuple(replace(layer, name=said(layer.name)) for layer in panel.layers),
        title=tuple(map(said, panel.title)),
        banner=said(panel.banner),
        notes=tuple(map(said, panel.notes)),
    )
