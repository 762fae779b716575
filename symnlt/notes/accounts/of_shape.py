"""The account of a shape: its name, where +1 lies, and its measures as the back of a textbook lists them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from symnlt.errors import Undecided
from symnlt.exact.signs import approximate, sign
from symnlt.geometry.cases.case import CaseTable
from symnlt.geometry.classification import Findings
from symnlt.geometry.kinds import Kind, Side, Signature
from symnlt.geometry.shape import Shape
from symnlt.notes import values
from symnlt.notes.accounts import of_cases, reduction
from symnlt.notes.blocks import Block, Paragraph, Table, Text
from symnlt.notes.voice import Voice
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, join, relate

_LARGEST_DIM = 6  # for which measures are listed
_LONGEST = 90  # characters of a formula in the parameters, which no decimal can stand in for
_PARABOLA = "vertex opens tilt focus directrix axis standard_form coordinates"
_ROUND = "center radius area standard_form"
_ANY = "vertex direction semi_axes axes vertices tilt foci eccentricity asymptotes area standard_form coordinates"
_ALIASES = {"point": "center", "through": "center", "opens": "direction", "focus": "foci", "line": "lines"}
_NEAR = {Kind.CIRCLE: "shapes.near_circle", Kind.SPHERE: "shapes.near_sphere", Kind.PARABOLA: "shapes.near_parabola"}
_WAYS = (("left", "right"), ("below", "above"))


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
        yield from measures(only, voice)


def shape(found: Shape, voice: Voice, steps: bool) -> Iterator[Block]:
    if steps and not found.boundary.parameters:
        yield from reduction.working(found, voice)
    yield _conclusion(found, voice, steps)
    yield from measures(found, voice, worked=steps and not found.boundary.parameters)


def _conclusion(found: Shape, voice: Voice, steps: bool) -> Paragraph:
    text = headline(found, voice, near=not (steps and found.boundary.source))
    return voice.say("shapes.conclusion", headline=text) if steps else Paragraph(text)


def headline(found: Shape, voice: Voice, *, near: bool = False) -> Text:
    """As in "ellipse, +1 outside"."""
    kind = of_cases.name(found.kind, voice)
    if seen := Counter((factor.kind, power) for factor, power in found.factors if factor.kind != Kind.EMPTY_SET):
        names = [_factor_name(*part, count, voice) for part, count in seen.items()]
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
        text += voice.text(_NEAR[miss.kind], value=value)
    return text


def _factor_name(kind: Kind, power: int, count: int, voice: Voice) -> Text:
    name = of_cases.name(kind, voice)
    name = name if power == 1 else voice.text("shapes.repeated", kind=name, power=power)
    return name if count == 1 else (*name, f" ×{count}")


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
        if boundary.phi.dim <= _LARGEST_DIM:
            plus, minus = (printing.vector(found.witnesses[label]) for label in (1, -1))
            if not found.signature:
                return voice.text("shapes.both_at", plus=plus, minus=minus)
            return voice.text("shapes.plus_sectors" if side == Side.SECTORS else "shapes.plus_at", point=plus)
    return ()


def measures(shape: Shape, voice: Voice, *, worked: bool = False) -> Iterator[Block]:
    """If the working was shown, what it already gave is left out."""
    if shape.boundary.phi.dim > _LARGEST_DIM:
        return
    rows, doubts = [("factor", _factor(factor, voice)) for factor, _ in shape.factors[:20]], []
    for name in _names(shape, shape.signature) if shape.signature else ():
        if worked and name in ("standard_form", "coordinates") and reduction.is_worked(shape):
            continue
        try:
            formulas = list(_formulas(shape, _ALIASES.get(name, name)))
            unwieldy = shape.boundary.parameters and any(len(formula.text) > _LONGEST for formula in formulas)
            rows.append((name, voice.text("shapes.too_long") if unwieldy else _listed(formulas, voice)))
        except Undecided as error:
            doubts.append(error.message(voice.spell))
    alone = shape.kind == Kind.ISOLATED_POINTS
    rows.append(("points" if alone else "lone_points", _listed(map(values.measure, shape.points or ()), voice)))
    if not (worked or shape.signature) and len(shape.labels) == 1:  # with both labels, the headline has the points
        ((label, point),) = shape.witnesses.items()
        rows.append(("plus_witness" if label > 0 else "minus_witness", (values.measure(point),)))
    if filled := tuple((voice.text(f"shapes.{name}"), cell) for name, cell in rows if cell):
        yield Table((), filled)
    if doubts:
        yield voice.say("shapes.more_undecided", reason=doubts[0])


def _names(shape: Shape, form: Signature) -> list[str]:
    """Which measures to ask for. One that the kind lacks is None, and makes no row."""
    kind = shape.kind
    if kind in (Kind.EMPTY_SET, Kind.WHOLE_SPACE, Kind.POINT):
        return ["point"] if kind == Kind.POINT else []
    if kind in (Kind.PARABOLA, Kind.CIRCLE, Kind.SPHERE, Kind.HYPERSPHERE):
        return (_PARABOLA if kind == Kind.PARABOLA else _ROUND).split()
    if form.rank + form.linear == 1:
        return ["lines" if form.constant else "line"]
    names = ["opens" if (name, kind) == ("direction", Kind.ELLIPTIC_PARABOLOID) else name for name in _ANY.split()]
    single = form.rank == shape.boundary.phi.dim and form.constant
    return ["lines", *names] if kind == Kind.CONE else ["lines", "center" if single else "through", *names]


def _formulas(shape: Shape, name: str) -> Iterable[Formula]:
    if name == "standard_form":
        return [reduction.standard_form(shape)]
    if name == "coordinates":
        return reduction.change_of_coordinates(shape)
    if name in ("lines", "asymptotes", "directrix", "axis"):
        return [values.flat(line, shape.boundary.phi.variables) for line in shape.straight(name)]
    if (value := getattr(shape, name)) is None:
        return []
    if name in ("vertices", "foci") and len(value) % 2 == 0:
        return [formula for ends in zip(value[::2], value[1::2], strict=True) for formula in values.opposite(*ends)]
    if name in ("semi_axes", "axes", "vertices", "foci"):
        return map(values.measure, value)
    return [values.angle(value) if name == "tilt" else values.measure(value)]


def _listed(formulas: Iterable[Formula], voice: Voice) -> Text:
    return voice.joined([(formula,) for formula in formulas], "common.semicolon")


def _factor(factor: Shape, voice: Voice) -> Text:
    equation = relate(printing.show(factor.boundary.expr), "=", Formula("0", "0"))
    return voice.text("shapes.named", equation=equation, kind=of_cases.name(factor.kind, voice))
