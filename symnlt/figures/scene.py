"""From a result to its scene: one panel, the pair of X and Z, several curves, a panel for each case, or a chart."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import sympy as sp

from symnlt import limits
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.derivation import BoundaryLike, as_boundary
from symnlt.data.labels import Label
from symnlt.errors import Option, SymnltError, Undecided
from symnlt.figures import framing, narration, panels, staging, together
from symnlt.figures.overlays import Staging
from symnlt.figures.picture import Phrase, Role, Scene as Scene, Word, Wording
from symnlt.figures.score import Score
from symnlt.figures.view import View
from symnlt.geometry.cases.case import Alternatives, CaseTable, as_formula
from symnlt.geometry.cases.counting import CountTable
from symnlt.geometry.classification import cases
from symnlt.geometry.meeting import Intersection, meet
from symnlt.geometry.shape import Shape
from symnlt.geometry.tangency import Tangents
from symnlt.learning.error_table import ErrorTable
from symnlt.learning.model import Model
from symnlt.prose import catalogue, check_language
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, fill, join, relate

Several = Sequence[BoundaryLike] | Mapping[str, BoundaryLike]
Subject = BoundaryLike | Several | Intersection | CountTable | Tangents | ErrorTable[Any] | None

_LARGE, _MEDIUM, _SMALL = 5.2, 4.6, 2.7  # heights of a panel, in centimetres
_BESIDE = 3.2  # the width of a small scene's panel, without its ticks
_LINE = 20  # characters over a small panel


class _Kind(str):
    """The name of a kind, which is translated, as a user's own label is not."""


def scene(
    what: Subject = None,
    X: Any = None,
    y: Any = None,
    *,
    marks: bool = False,
    view: str | Iterable[object] | None = None,
    pair: bool = True,
    positive: Label | None = None,
    names: Sequence[str] | None = None,
    small: bool = False,
    lang: str = "en",
) -> Scene:
    """The figure of `what` as plain data. The arguments and the errors are those of `symnlt.plot`.

    >>> scene("x^2 + y^2 = k")
    <Scene of 3 panels>
    """
    check_language(lang)
    if _is_table(what) and (X is None or y is None):
        what, X, y = None, what, y if X is None else X
    if X is None and y is not None:
        raise SymnltError("there are labels but no points: give X as well as y")
    boundaries: Sequence[Boundary] = ()
    if isinstance(what, ErrorTable):
        from symnlt.figures.charts import chart  # which loads the solvers

        if X is not None or view is not None or marks or names is not None:
            raise SymnltError("this is drawn as a chart of errors, with no points, view or marks. Plot a model instead")
        made = Scene(tuple(chart(what, _MEDIUM)), 2, _MEDIUM)
    else:
        if isinstance(what, list | tuple) and len(what) == 1:
            (what,) = what
        if what is None:
            staged = staging.for_data(X, y, positive, names)
        else:
            boundaries = _boundaries(what)
            fitted = next((boundary.fitted for boundary in boundaries if boundary.fitted), None)
            model = what if isinstance(what, Model) else None
            staged = staging.for_boundaries(boundaries[0].phi.variables, fitted, X, y, positive, names, model)
        room = _BESIDE if small else _LARGE
        if len(staged.names) == 1:  # a number line's panel is wide, and that of data alone is a strip
            room /= (1.5 if small else 1) * (2 if what is None else 1)
        given = None if view is None else View.given(view, len(staged.names))
        staged = replace(staged, marks=marks, view=given, room=room, square=small, small=small)
        made = _drawn(what, boundaries, staged, pair)
    made = replace(made, lang=lang, narrator=partial(narration.described, boundaries))
    return made.reworded(lambda wording: _translated(wording, lang))


def _is_table(what: object) -> bool:
    """Whether it is points, and not a list of boundaries."""
    if isinstance(what, list | tuple):
        return bool(what) and (isinstance(what[0], list | tuple) or _is_table(what[0]))
    return hasattr(what, "__array__") and hasattr(what, "__len__")


def _boundaries(what: Any) -> Sequence[Boundary]:
    if isinstance(what, Intersection | CountTable):
        return what.boundaries
    if isinstance(what, list | tuple | Mapping):
        return together.checked(list(what.values() if isinstance(what, Mapping) else what))
    return [as_boundary(what)]


def _drawn(what: Any, boundaries: Sequence[Boundary], staged: Staging, pair: bool) -> Scene:
    if isinstance(what, CountTable):
        return _counts(what, staged)
    if what is None:
        panel = together.data_alone(staged)
    elif isinstance(what, Intersection):
        panel = together.intersection(what, staged)
    elif isinstance(what, Tangents):
        panel = together.tangents(what, staged)
    elif isinstance(what, list | tuple | Mapping):
        panel = together.several(what, boundaries, staged)
    elif boundaries[0].parameters:
        return _family(what if isinstance(what, CaseTable) else boundaries[0], staged)
    else:
        return _single(Score(boundaries[0], what if isinstance(what, Shape) else None), staged, pair)
    return Scene((panel,), 1, staged.room, staged.small)


def _single(score: Score, staged: Staging, pair: bool) -> Scene:
    """A small scene has the panels of a pair one above the other."""
    half, columns = replace(staged, room=min(staged.room, _MEDIUM), square=True), 1 if staged.small else 2
    if pair and panels.z_terms(score.boundary.phi):
        view = framing.view_of(score, half)
        x, z = panels.panel(score, half, view), panels.z_panel(score, half, view)
        titled = replace(x, title=(Phrase.X_SPACE, *x.title)), replace(z, title=(Phrase.Z_SPACE, *z.title))
        return Scene(titled, columns, half.room, staged.small)
    alone = panels.panel(score, staged)
    if pair and score.form and Phrase.THIN in alone.notes and not (staged.view or staged.sample.box):
        return Scene((panels.panel(score, half), panels.stretched(score, half)), columns, half.room, staged.small)
    return Scene((alone,), 1, staged.room, staged.small)


def _family(family: Boundary | CaseTable, staged: Staging) -> Scene:
    boundary = as_boundary(family)
    advice = "Give a value with ", Option("let", {str(boundary.parameters[0]): 1})
    if boundary.degree > 2 or not Score(boundary).is_polynomial:
        raise Undecided("a family is drawn by its cases, which only polynomials up to degree 2 have", *advice)
    rows = [row for row in (family if isinstance(family, CaseTable) else cases(boundary)) if row.kind != "undefined"]
    columns, staged = _grid(len(rows), staged, advice)
    made = [
        replace(
            panels.panel(Score(boundary.subs(row.sample)), staged),
            title=(_Kind(row.kind), *_title(row.alternatives, row.sample)),
        )
        for row in rows
    ]
    return Scene(tuple(made), columns, staged.room)


def _counts(table: CountTable, staged: Staging) -> Scene:
    """The two curves at a value of the parameter for each number of common points."""
    rows = [row for row in table.rows if row.number != "undefined"]
    columns, staged = _grid(len(rows), staged, ("Give a value with ", Option("let", {str(table.parameter): 1})))
    made = []
    for row in rows:
        met = meet(*(boundary.subs(row.sample, strict=False) for boundary in table.boundaries))
        title = _title(row.alternatives, row.sample)
        made.append(replace(together.intersection(met, staged, table.boundaries), title=title))
    return Scene(tuple(made), columns, staged.room)


def _grid(count: int, staged: Staging, advice: tuple[str | Option, ...]) -> tuple[int, Staging]:
    """How many panels go in a row, and what each has room for."""
    if not 0 < count <= limits.FIGURE_CASES:
        raise SymnltError(
            f"this family has {count} cases to draw, and a figure holds 1 to {limits.FIGURE_CASES}", *advice
        )
    dim = len(staged.names)
    # Four plane panels fit across a page, or three of the wider sorts unless there are many.
    lines = math.ceil(count / (4 if dim == 2 or count > 9 else 3))
    columns = math.ceil(count / lines)
    room = _MEDIUM if count < 3 else _SMALL if columns == 4 or lines > 2 or dim == 1 else 3.6
    return columns, replace(staged, room=min(room, staged.room), square=True, full=False)


def _title(alternatives: Alternatives, sample: Mapping[sp.Symbol, sp.Expr]) -> tuple[Wording, ...]:
    """A case's condition if that is short, and the values drawn: in brackets, if they are only an example."""
    condition, values = as_formula(alternatives), [_setting(name, value) for name, value in sample.items()]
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
    return *told, *map(join, lines)


def _setting(name: sp.Symbol, value: sp.Expr) -> Formula:
    shown = printing.show(value)
    if len(shown.text) > _LINE // 2:
        return relate(printing.show(name), "~", printing.decimal(value))
    return relate(printing.show(name), "=", shown)


def _translated(wording: Wording, lang: str) -> Wording:
    if not isinstance(wording, Phrase | _Kind):
        return wording
    topic = "figures" if isinstance(wording, Phrase) else "kinds"
    return Word.of(catalogue(lang, topic)[wording], Role.PHRASE, catalogue("en", topic)[wording])
