"""The measures of a family whose kind changes with its one parameter, for each range of that parameter."""

from collections.abc import Sequence

import sympy as sp

from symnlt.exact.signs import approximate
from symnlt.geometry.cases.case import CaseTable, as_formula
from symnlt.geometry.classification import findings
from symnlt.geometry.kinds import Kind
from symnlt.notes.accounts import of_shape
from symnlt.notes.blocks import Table
from symnlt.notes.voice import Voice


def measures(family: CaseTable, asked: Sequence[str], voice: Voice) -> Table:
    """Where the cases are not ranges of one parameter, each answer only says what it depends on."""
    parameter, *others = family.boundary.parameters
    bounds = [each for case in family for alternative in case.alternatives for each in alternative]
    if others or not all(side == parameter or side.is_number for each in bounds for side in each.args):
        return Table((), tuple(of_shape.answer_rows(family, asked, voice)))
    rows = []
    for part in _ranges(family):
        if isinstance(part, sp.Interval):
            when = _between(part, parameter)
            member = family.boundary.assume(sp.And(*when))
        else:
            when, member = (sp.Eq(parameter, part.inf),), family.boundary.subs({parameter: part.inf})
        answers = (answer for _, answer in of_shape.answer_rows(findings(member), asked, voice))
        rows.append(((as_formula((when,)),), *answers))
    return Table(tuple(voice.text(f"shapes.{name}") for name in ("column_when", *asked)), tuple(rows))


def _ranges(family: CaseTable) -> list[sp.Set]:
    """Intervals and single values, from left to right. An ellipse has two, since its axes change places at a circle."""
    parts = [
        part
        for case in family
        for alternative in case.alternatives
        for part in _pieces(sp.Intersection(*(each.as_set() for each in alternative)))
        if case.kind != Kind.UNDEFINED
    ]
    return sorted(
        parts, key=lambda part: [approximate(end) if end.is_finite else float(end) for end in (part.inf, part.sup)]
    )


def _between(interval: sp.Interval, parameter: sp.Symbol) -> tuple[sp.Rel, ...]:
    above = (sp.Lt if interval.right_open else sp.Le)(parameter, interval.sup, evaluate=False)
    below = (sp.Lt if interval.left_open else sp.Le)(interval.inf, parameter, evaluate=False)
    if not interval.inf.is_finite:
        return (above,)
    return (below, above) if interval.sup.is_finite else (below.reversed,)


def _pieces(values: sp.Set) -> tuple[sp.Set, ...]:
    return tuple(values.args) if isinstance(values, sp.Union) else (values,)
