"""A shape's measures, as the back of a textbook lists them."""

from collections.abc import Iterable, Iterator

from symnlt.errors import Undecided
from symnlt.geometry.kinds import Kind, Signature
from symnlt.geometry.shape import Shape
from symnlt.notes import values
from symnlt.notes.accounts import of_cases, reduction
from symnlt.notes.blocks import Block, Table, Text
from symnlt.notes.voice import Voice
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, relate

LARGEST_DIM = 6  # for which measures are listed
_LONGEST = 90  # characters of a formula in the parameters, which no decimal can stand in for
_PARABOLA = "vertex opens tilt focus directrix axis standard_form coordinates"
_ROUND = "center radius area standard_form"
_ANY = "vertex direction semi_axes axes vertices tilt foci eccentricity asymptotes area standard_form coordinates"
_ALIASES = {"point": "center", "through": "center", "opens": "direction", "focus": "foci", "line": "lines"}


def measures(shape: Shape, voice: Voice, *, worked: bool = False) -> Iterator[Block]:
    """If the working was shown, what it already gave is left out."""
    if shape.boundary.phi.dim > LARGEST_DIM:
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
        return ["point"] * (kind == Kind.POINT)
    if kind in (Kind.PARABOLA, Kind.CIRCLE, Kind.SPHERE, Kind.HYPERSPHERE):
        return (_PARABOLA if kind == Kind.PARABOLA else _ROUND).split()
    if form.rank + form.linear == 1:
        return ["lines" if form.constant else "line"]
    names = ["opens" if (name, kind) == ("direction", Kind.ELLIPTIC_PARABOLOID) else name for name in _ANY.split()]
    single = form.rank == shape.boundary.phi.dim and form.constant
    return ["lines", *["center" if single else "through"] * (kind != Kind.CONE), *names]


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
