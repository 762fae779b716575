"""The account of a shape: its name, and where +1 lies."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from symnlt.boundaries.boundary import Boundary
from symnlt.errors import Undecided
from symnlt.exact.signs import approximate, sign
from symnlt.geometry.cases.case import CaseTable
from symnlt.geometry.classification import Findings, findings
from symnlt.geometry.kinds import Kind, Side
from symnlt.geometry.shape import Shape
from symnlt.notes.accounts import answer_key, of_cases, reduction
from symnlt.notes.blocks import Block, Paragraph, Text
from symnlt.notes.voice import Voice
from symnlt.typeset import printing
from symnlt.typeset.formula import join

_WAYS = (("left", "right"), ("below", "above"))


def summary(boundary: Boundary, voice: Voice) -> Text:
    return described(findings(boundary), voice, near=True)


def described(found: Findings, voice: Voice, *, near: bool) -> Text:
    if isinstance(found, Undecided):
        return voice.text("shapes.undecided", reason=found.message(voice.spell))
    if isinstance(found, Shape):
        return headline(found, voice, near=near)
    if only := found.shape:
        return headline(only, voice)
    return voice.text("shapes.depends", parameters=join(map(printing.show, found.boundary.parameters)))


def several_cases(found: Shape | CaseTable, voice: Voice) -> Iterator[Block]:
    if isinstance(found, CaseTable) and (len(found) > 1 or len(found[0].sides) > 1):
        yield from of_cases.rows(found, voice)


def account(found: Findings, voice: Voice, steps: bool) -> Iterator[Block]:
    if isinstance(found, Undecided):
        yield voice.say("shapes.undecided_sentence", reason=found.message(voice.spell))
    elif isinstance(found, Shape):
        yield from shape(found, voice, steps)
    else:
        yield from table(found, voice, steps)


def table(found: CaseTable, voice: Voice, steps: bool) -> Iterator[Block]:
    only = found.shape
    if steps:
        yield from reduction.invariants(found.boundary, voice)
    if only and len(found) == 1 == len(found[0].sides):
        yield _conclusion(only, voice, steps)
    else:
        letters = join(map(printing.show, found.boundary.parameters))
        if steps:
            yield from of_cases.method(found, letters, voice)
        yield from of_cases.rows(found, voice)
    if only:
        yield from answer_key.measures(only, voice)


def shape(found: Shape, voice: Voice, steps: bool) -> Iterator[Block]:
    if steps and not found.boundary.parameters:
        yield from reduction.working(found, voice)
    yield _conclusion(found, voice, steps)
    yield from answer_key.measures(found, voice, worked=steps and not found.boundary.parameters)


def _conclusion(found: Shape, voice: Voice, steps: bool) -> Paragraph:
    text = headline(found, voice, near=not (steps and found.boundary.source))
    return voice.say("shapes.conclusion", headline=text) if steps else Paragraph(text)


def headline(found: Shape, voice: Voice, *, near: bool = False) -> Text:
    """As in "ellipse, +1 outside"."""
    kind = of_cases.name(found.kind, voice)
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


def _factor_name(kind: Kind, power: int, voice: Voice) -> Text:
    name = of_cases.name(kind, voice)
    return name if power == 1 else voice.text("shapes.repeated", kind=name, power=power)


def _side(found: Shape, voice: Voice) -> Text:
    boundary, side = found.boundary, found.side
    if side in (Side.EVERYWHERE, Side.NOWHERE):
        return voice.text("shapes.plus_elsewhere" if side == Side.EVERYWHERE else "shapes.minus_elsewhere")
    if side not in (Side.ONE_SIDE, Side.VARIES, Side.SECTORS):
        return voice.text("shapes.plus", where=of_cases.place(found.kind, side, voice))
    if boundary.parameters:
        return ()
    if boundary.degree == 1:
        axis, slope = max(found.quadric.linear.items())
        rising, letter = sign(slope) > 0, printing.show(boundary.phi.variables[axis])
        if boundary.phi.dim > 2:
            return voice.text("shapes.plus_larger" if rising else "shapes.plus_smaller", variable=letter)
        return voice.text("shapes.plus", where=voice.text(f"shapes.{_WAYS[axis][rising]}"))
    with suppress(Undecided):
        if boundary.phi.dim <= answer_key.LARGEST_DIM:
            plus, minus = (printing.vector(found.witnesses[label]) for label in (1, -1))
            if not found.signature:
                return voice.text("shapes.both_at", plus=plus, minus=minus)
            return voice.text("shapes.plus_sectors" if side == Side.SECTORS else "shapes.plus_at", point=plus)
    return ()
