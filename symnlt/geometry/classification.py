"""`classify` and `cases`: the exact kind of a boundary, or which values of its parameters give which kind."""

from __future__ import annotations

from dataclasses import replace

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.derivation import BoundaryLike, as_boundary
from symnlt.errors import Option, SymnltError, Undecided
from symnlt.geometry.cases.case import Case, CaseTable
from symnlt.geometry.cases.intervals import one_parameter
from symnlt.geometry.cases.regions import several_parameters
from symnlt.geometry.kinds import Kind
from symnlt.geometry.naming import shape_of
from symnlt.geometry.quadric import Quadric
from symnlt.geometry.shape import Shape
from symnlt.results import Record
from symnlt.typeset import printing
from symnlt.typeset.formula import join

Findings = Shape | CaseTable | Undecided


def classify(boundary: BoundaryLike) -> Shape:
    """The shape of a boundary. With parameters, its side conditions must leave one kind; otherwise see `cases`.

    >>> from symnlt import derive
    >>> classify(derive("x^2 + 2y^2 < 0.6")).kind
    'ellipse'
    """
    found = describe(boundary)
    if isinstance(found, Shape):
        return found
    if (only := found.shape) is None:
        kinds, names = ", ".join(row.kind for row in found), ", ".join(map(printing.text, found.boundary.parameters))
        raise SymnltError(f"the kind depends on {names} ({kinds})", "Use cases(...), or narrow it with subs or assume")
    return only


def describe(boundary: BoundaryLike) -> Shape | CaseTable:
    """The shape of a boundary, or the table of its cases if it has parameters."""
    boundary = _polynomial(boundary)
    return cases(boundary) if boundary.parameters else shape_of(boundary)


def findings(boundary: Boundary) -> Findings:
    """As `describe`, for a report that goes on where the kind is undecided."""
    try:
        return describe(boundary)
    except Undecided as error:
        return error


def cases(boundary: BoundaryLike) -> CaseTable:
    """The kinds that a boundary with parameters can be, each with its condition.

    >>> from symnlt import derive
    >>> [(row.kind, row.condition) for row in cases(derive("x^2 + y^2 = k"))]
    [('circle', k > 0), ('point', Eq(k, 0)), ('empty set', k < 0)]
    """
    boundary = _polynomial(boundary)
    if not boundary.parameters:
        shape = shape_of(boundary)
        return CaseTable(boundary, (Case(shape.kind, ((),), ((shape.side, ((),)),), (), ()),))
    try:
        rows = sorted(_rows(boundary), key=lambda row: list(Kind).index(row.kind))
    except Undecided as error:
        name = printing.text(boundary.parameters[0])
        raise Undecided(error.cause, "Give the parameters values, as in ", Option("let", {name: 1})) from None
    if not rows:
        raise SymnltError(f"no real values meet the side conditions {join(printing.comparisons(boundary.conditions))}")
    return CaseTable(boundary, tuple(rows))


def _polynomial(given: BoundaryLike) -> Boundary:
    boundary = as_boundary(given)
    if boundary.pieces:
        piece = printing.text(boundary.pieces[0])
        raise Undecided(f"only polynomial boundaries have names, and this one holds {piece}. It can still be plotted")
    return boundary


def _rows(boundary: Boundary) -> list[Case]:
    if boundary.degree > 2:
        raise Undecided("cases are worked out only up to degree 2")
    quadric = Quadric(boundary.polynomial, boundary.phi.dim)
    letters = set(boundary.parameters)
    for _ in boundary.conditions:  # a condition on letters that are not tied to the parameters changes nothing
        letters = letters.union(*(c.free_symbols for c in boundary.conditions if c.free_symbols & letters))
    boundary = replace(boundary, conditions=tuple(c for c in boundary.conditions if c.free_symbols & letters))
    rules = [rule for rule in boundary.conditions + boundary.domain if isinstance(rule, sp.Rel)]
    whole = [condition for condition in boundary.conditions if isinstance(condition, sp.Contains)]
    e, k = quadric.invariants
    values = [*boundary.polynomial.values(), *e, *k, *quadric.unevenness(), *(rule.lhs - rule.rhs for rule in rules)]
    values = list(dict.fromkeys(values))
    if len(letters) == 1 and all(condition.args[0].is_Symbol for condition in whole):
        return list(one_parameter(boundary, letters.pop(), values))
    rows = list(several_parameters(boundary, quadric, values))
    for row in rows:  # the solver knows only real numbers, so a whole sample must show that each row is possible
        if not all(condition.args[0].xreplace(row.sample).is_Integer for condition in whole):
            raise Undecided(f"no whole values were found for the case '{row.kind}', and there may be none")
    return rows


def full_record(boundary: Boundary, *, measures: bool) -> Record:
    """The record of a boundary with its findings."""
    found = findings(boundary)
    if isinstance(found, Undecided):
        return boundary.record() | {"kind": "undecided", "reason": found.cause}
    return found.record(measures=measures)
