"""The account of a shape: its name, where +1 lies, and its measures."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import sympy as sp

from symnlt.algebra import printing
from symnlt.algebra.boundary import Boundary
from symnlt.algebra.exact import approximate, sign
from symnlt.algebra.formula import Formula, join, relate
from symnlt.errors import Undecided
from symnlt.geometry.case_table import CaseTable, cases
from symnlt.geometry.kinds import Kind, Side
from symnlt.geometry.shape import Shape, classify
from symnlt.notes import case_tables, reductions, values
from symnlt.notes.blocks import Block, Paragraph, Table, Text
from symnlt.notes.voice import Voice

Findings = Shape | CaseTable | Undecided
_LARGEST_DIM = 6  # for which measures are listed


def findings(boundary: Boundary) -> Findings:
    try:
        return cases(boundary) if boundary.parameters else classify(boundary)
    except Undecided as error:
        return error


def summary(boundary: Boundary, voice: Voice) -> Text:
    return described(findings(boundary), voice, near=True)


def described(found: Findings, voice: Voice, *, near: bool) -> Text:
    if isinstance(found, Undecided):
        return voice.text("shapes.undecided", reason=str(found))
    if isinstance(found, Shape):
        return headline(found, voice, near=near)
    if only := found.shape:
        return headline(only, voice)
    return voice.text("shapes.depends", parameters=join(map(printing.show, found.boundary.parameters)))


def several_cases(found: Shape | CaseTable, voice: Voice) -> Iterator[Block]:
    if isinstance(found, CaseTable) and (len(found) > 1 or len(found[0].sides) > 1):
        yield from case_tables.rows(found, voice)


def account(found: Findings, voice: Voice, steps: bool) -> Iterator[Block]:
    if isinstance(found, Undecided):
        yield voice.say("shapes.undecided_sentence", reason=str(found))
    elif isinstance(found, Shape):
        yield from shape(found, voice, steps)
    else:
        yield from table(found, voice, steps)


def table(found: CaseTable, voice: Voice, steps: bool) -> Iterator[Block]:
    only = found.shape
    if steps:
        yield from reductions.invariants(found.boundary, voice)
    if only and len(found) == 1 == len(found[0].sides):
        yield _conclusion(only, voice, steps)
    else:
        letters = join(map(printing.show, found.boundary.parameters))
        if steps:
            yield voice.say("shapes.by_cases", parameters=letters)
        yield from case_tables.rows(found, voice)
    if only:
        yield from _measures(only, voice)


def shape(found: Shape, voice: Voice, steps: bool) -> Iterator[Block]:
    if steps and not found.boundary.parameters:
        yield from reductions.working(found, voice)
    yield _conclusion(found, voice, steps)
    yield from _measures(found, voice, skip=("plus_witness", "minus_witness") if steps else ())


def _conclusion(found: Shape, voice: Voice, steps: bool) -> Paragraph:
    text = headline(found, voice, near=not (steps and found.boundary.source))
    return voice.say("shapes.conclusion", headline=text) if steps else Paragraph(text)


def headline(found: Shape, voice: Voice, *, near: bool = False) -> Text:
    """As in "ellipse, +1 outside"."""
    kind = case_tables.name(found.kind, voice)
    if seen := Counter((factor.kind, power) for factor, power in found.factors if factor.kind != Kind.EMPTY_SET):
        names = [_factor_name(*part, voice) + (f" ×{count}",) * (count > 1) for part, count in seen.items()]
        kind = voice.text("shapes.made_of", kind=kind, parts=voice.joined(names, "common.and"))
    elif found.signature and found.boundary.phi.dim > 3 and found.signature.rank:
        kind = voice.text("shapes.with_signature", kind=kind, p=found.signature.positive, n=found.signature.negative)
    if found.kind == Kind.WHOLE_SPACE:
        text = voice.text("shapes.all_plus" if found.boundary.inclusive else "shapes.all_minus", kind=kind)
    elif found.kind == Kind.EMPTY_SET and found.side != Side.VARIES:
        text = voice.text("shapes.all_plus" if found.side == Side.EVERYWHERE else "shapes.all_minus", kind=kind)
    else:
        side = _side(found, voice)
        text = voice.text("shapes.headline", kind=kind, side=side) if side else kind
    if near and (miss := found.near):
        gap = abs(approximate(miss.value - 1))  # enough digits to show that it is not 1
        value = printing.decimal(miss.value, 3 if gap >= 0.01 else 2 + len(str(int(1 / gap))))
        text += voice.text(f"shapes.near_{miss.kind}", value=value)
    return text


def _factor(factor: Shape, voice: Voice) -> Text:
    equation = relate(printing.show(factor.boundary.expr), "=", Formula("0", "0"))
    return voice.text("shapes.named", equation=equation, kind=case_tables.name(factor.kind, voice))


def _factor_name(kind: Kind, power: int, voice: Voice) -> Text:
    name = case_tables.name(kind, voice)
    return name if power == 1 else voice.text("shapes.repeated", kind=name, power=power)


def _side(found: Shape, voice: Voice) -> Text:
    if found.side == Side.VARIES or (found.side == Side.ONE_SIDE and found.boundary.parameters):
        return ()
    if found.side != Side.ONE_SIDE:
        return (
            voice.text("shapes.plus", where=case_tables.place(found.kind, found.side, voice))
            if len(found.labels) == 2
            else voice.text("shapes.plus_elsewhere" if found.side == Side.EVERYWHERE else "shapes.minus_elsewhere")
        )
    if found.signature and found.boundary.degree == 1 and found.boundary.phi.dim <= 2:
        axis, slope = max(found.quadric.linear.items())
        return voice.text(
            "shapes.plus", where=voice.text("shapes." + [["left", "right"], ["below", "above"]][axis][sign(slope) > 0])
        )
    if found.signature and found.boundary.degree == 1:
        axis, slope = max(found.quadric.linear.items())
        letter = printing.show(found.boundary.phi.variables[axis])
        return voice.text("shapes.plus_larger" if sign(slope) > 0 else "shapes.plus_smaller", variable=letter)
    with suppress(Undecided):
        if found.boundary.phi.dim <= _LARGEST_DIM:
            return voice.text("shapes.plus_at", point=printing.vector(found.witnesses[1]))
    return ()


def _measures(found: Shape, voice: Voice, skip: tuple[str, ...] = ()) -> Iterator[Block]:
    rows, open_questions = [], []
    for name, cell in _cells(found, voice) if found.boundary.phi.dim <= _LARGEST_DIM else ():
        try:
            if name not in skip and (text := cell()):
                rows.append((voice.text(f"shapes.{name}"), text))
        except Undecided as error:
            open_questions.append(str(error))
    if rows:
        yield Table((), tuple(rows))
    if open_questions:
        yield voice.say("shapes.more_undecided", reason=open_questions[0])


def _cells(found: Shape, voice: Voice) -> Iterator[tuple[str, Callable[[], Text]]]:
    variables, kind = found.boundary.phi.variables, found.kind

    def one(value: sp.Expr | tuple[sp.Expr, ...] | None, *, point: bool = True) -> Text:
        return () if value is None else (values.measure(value, point=point),)

    def each(formulas: Iterator[Formula]) -> Text:
        return voice.joined([(formula,) for formula in formulas], "common.semicolon")

    def points(given: tuple[tuple[sp.Expr, ...], ...] | None) -> Text:
        return each(map(values.measure, given or ()))

    def pairs(given: tuple[tuple[sp.Expr, ...], ...] | None) -> Text:
        if not given or len(given) % 2:
            return points(given)
        return each(formula for ends in zip(given[::2], given[1::2], strict=True) for formula in values.opposite(*ends))

    def flats(*given: sp.Eq | None) -> Text:
        return each(values.flat(equation, variables) for equation in given if equation is not None)

    if found.signature is None:
        for factor, _ in found.factors[:20]:
            yield "factor", partial(_factor, factor, voice)
        yield "points" if kind == Kind.ISOLATED_POINTS else "lone_points", lambda: points(found.points)
        yield "plus_witness", lambda: one(found.witnesses.get(1))
        yield "minus_witness", lambda: one(found.witnesses.get(-1))
        return
    if kind in (Kind.EMPTY_SET, Kind.WHOLE_SPACE):
        return
    is_flat = found.signature.rank <= 1 and not (found.signature.linear and found.signature.rank)
    if kind != Kind.POINT:
        yield "lines" if len(found.labels) == 2 and found.signature.rank else "line", lambda: flats(*found.lines or ())
    if kind == Kind.POINT:
        yield "point", lambda: one(found.center)
    elif kind != Kind.CONE and not is_flat:
        yield (
            "center" if found.signature.rank == len(variables) and found.signature.constant else "through",
            lambda: one(found.center),
        )
    yield "vertex", lambda: one(found.vertex)
    yield "opens" if found.signature.linear and "cylinder" not in kind else "direction", lambda: one(found.direction)
    if is_flat or kind == Kind.POINT:
        return
    yield "radius", lambda: one(found.radius)
    if kind not in (Kind.CIRCLE, Kind.SPHERE, Kind.HYPERSPHERE):
        yield "semi_axes", lambda: each(map(values.measure, found.semi_axes or ()))
        if kind != Kind.PARABOLA:
            yield "axes", lambda: points(found.axes)
            yield "vertices", lambda: pairs(found.vertices)
        yield "tilt", lambda: () if found.tilt is None else (values.angle(found.tilt),)
        yield "focus" if kind == Kind.PARABOLA else "foci", lambda: pairs(found.foci)
        yield "directrix", lambda: flats(found.directrix)
        yield "axis", lambda: flats(found.axis)
        yield "eccentricity", lambda: () if kind == Kind.PARABOLA else one(found.eccentricity)
        yield "asymptotes", lambda: flats(*found.asymptotes or ())
    yield "area", lambda: one(found.area)
    yield "standard_form", lambda: (reductions.standard_form(found),)
    yield "where", lambda: each(reductions.change_of_coordinates(found))
