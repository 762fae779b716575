"""From a result to its scene: one panel, the pair of X and Z, a panel for each case, or the errors against Q."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import sympy as sp

from symnlt import limits
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.derivation import BoundaryLike, as_boundary
from symnlt.data.arrays import arranged
from symnlt.data.labels import Label, Labels
from symnlt.errors import Option, SymnltError, Undecided
from symnlt.figures import charts, framing, panels
from symnlt.figures.overlays import Sample, Staging, point
from symnlt.figures.picture import Name, Phrase, Role, Scene as Scene, Wording
from symnlt.figures.score import Score
from symnlt.figures.view import View
from symnlt.geometry.cases.case import Case
from symnlt.geometry.classification import cases
from symnlt.geometry.shape import Shape
from symnlt.learning.selection import Selection
from symnlt.prose import catalogue, check_language
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, fill, join, relate

_LARGE, _MEDIUM, _SMALL = 5.2, 4.6, 2.7  # heights of a panel, in centimetres
_LINE = 20  # characters over a small panel
_NAME = 40  # characters along an axis


class _Kind(str):
    """The name of a kind, which is translated, as a user's own label is not."""


def scene(
    what: BoundaryLike | Selection,
    X: Any = None,
    y: Any = None,
    *,
    marks: bool = False,
    view: str | Iterable[object] | None = None,
    pair: bool = True,
    positive: Label | None = None,
    lang: str = "en",
) -> Scene:
    """The figure of `what` as plain data. The arguments and the errors are those of `symnlt.plot`.

    >>> scene("x^2 + y^2 = k")
    <Scene of 3 panels>
    """
    check_language(lang)
    if X is None and y is not None:
        raise SymnltError("there are labels but no points: give X as well as y")
    if isinstance(what, Selection):
        if X is not None or view is not None or marks:
            raise SymnltError("a selection is drawn as errors against Q, with no points, view or marks. Plot its .best")
        made = Scene(tuple(charts.errors_by_degree(what, _MEDIUM)), 2, _MEDIUM)
    else:
        boundary = as_boundary(what)
        staging = _staging(boundary, X, y, positive)
        staging = replace(staging, marks=marks, view=None if view is None else View.given(view, boundary.phi.dim))
        if boundary.parameters:
            made = _family(boundary, staging)
        else:
            made = _single(Score(boundary, what if isinstance(what, Shape) else None), staging, pair)
    return made.reworded(lambda wording: _translated(wording, lang))


def _staging(boundary: Boundary, X: Any, y: Any, positive: Label | None) -> Staging:
    """The axes' names and the points. A learnt boundary brings its own columns, labels and box."""
    variables, fitted = boundary.phi.variables, boundary.fitted
    if len(variables) > limits.FIGURE_DIMENSION:
        raise SymnltError(
            f"this boundary has {len(variables):,} variables, and a figure can show at most {limits.FIGURE_DIMENSION}"
        )
    if positive is not None and (fitted or y is None):
        raise SymnltError(
            "only labelled points with no model need to be told which label is +1", "Leave out ", Option("positive")
        )
    letters, columns = tuple(map(str, variables)), fitted.columns if fitted else None
    names = tuple(
        printing.show(x) if column == str(x) else Name.of(column[:_NAME], Role.COLUMN, printing.show(x))
        for x, column in zip(variables, columns or letters, strict=True)
    )
    sample = Sample()
    if X is not None:
        labels = fitted.labels if fitted else Labels() if y is None else Labels.for_boundary(y, positive)
        sample = Sample.of(arranged(X, len(variables), letters, columns), y, labels)
    if fitted and fitted.box and not sample.box:
        sample = Sample(box=tuple(map(point, zip(*fitted.box, strict=True))))
    return Staging(names, sample, fitted=fitted is not None)


def _single(score: Score, staging: Staging, pair: bool) -> Scene:
    half = replace(staging, room=_MEDIUM, square=True)
    if pair and panels.z_terms(score.boundary.phi):
        view = framing.view_of(score, half)
        x, z = panels.panel(score, half, view), panels.z_panel(score, half, view)
        titled = replace(x, title=(Phrase.X_SPACE, *x.title)), replace(z, title=(Phrase.Z_SPACE, *z.title))
        return Scene(titled, 2, _MEDIUM)
    alone = panels.panel(score, replace(staging, room=_LARGE))
    if pair and score.form and Phrase.THIN in alone.notes and not (staging.view or staging.sample.box):
        return Scene((panels.panel(score, half), panels.stretched(score, half)), 2, _MEDIUM)
    return Scene((alone,), 1, _LARGE)


def _family(boundary: Boundary, staging: Staging) -> Scene:
    advice = "Give a value with ", Option("let", {str(boundary.parameters[0]): 1})
    if boundary.degree > 2 or not Score(boundary).is_polynomial:
        raise Undecided("a family is drawn by its cases, which only polynomials up to degree 2 have", *advice)
    rows = [row for row in cases(boundary) if row.kind != "undefined"]
    if not 0 < len(rows) <= limits.FIGURE_CASES:
        raise SymnltError(
            f"this family has {len(rows)} cases to draw, and a figure holds 1 to {limits.FIGURE_CASES}", *advice
        )
    dim = boundary.phi.dim
    # Four plane panels fit across a page, or three of the wider sorts unless there are many.
    lines = math.ceil(len(rows) / (4 if dim == 2 or len(rows) > 9 else 3))
    columns = math.ceil(len(rows) / lines)
    room = _MEDIUM if len(rows) < 3 else _SMALL if columns == 4 or lines > 2 or dim == 1 else 3.6
    staging = replace(staging, room=room, square=True)
    made = [replace(panels.panel(Score(boundary.subs(row.sample)), staging), title=_title(row)) for row in rows]
    return Scene(tuple(made), columns, room)


def _title(case: Case) -> tuple[Wording, ...]:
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


def _translated(wording: Wording, lang: str) -> Wording:
    if not isinstance(wording, Phrase | _Kind):
        return wording
    topic = "figures" if isinstance(wording, Phrase) else "kinds"
    return Name.of(catalogue(lang, topic)[wording], Role.PHRASE, catalogue("en", topic)[wording])
