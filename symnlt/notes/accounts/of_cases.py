"""A case table, fit for a slide."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.exact.signs import approximate
from symnlt.geometry.cases.case import Alternatives, Case, CaseTable, split
from symnlt.geometry.kinds import Kind, Side
from symnlt.notes import values
from symnlt.notes.blocks import Block, Display, Table, Text
from symnlt.notes.voice import Voice
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, join

_PIECES = {  # between and beyond what
    Kind.HYPERBOLA: ("shapes.between_branches", "shapes.beyond_branches"),
    **dict.fromkeys(
        (Kind.TWO_SHEETS, Kind.HYPERBOLIC_CYLINDER, Kind.HYPERBOLOID), ("shapes.between_sheets", "shapes.beyond_sheets")
    ),
}


def name(kind: Kind, voice: Voice) -> Text:
    return (voice.phrase(f"kinds.{kind}"),)


def place(kind: Kind, side: Side, voice: Voice) -> Text:
    """Where the score is positive, in a word or two."""
    if side in (Side.BETWEEN, Side.BEYOND):
        between, beyond = _PIECES.get(kind, ("shapes.between_them", "shapes.beyond_them"))
        return voice.text(between if side == Side.BETWEEN else beyond)
    return voice.text(f"shapes.{side}")


def rows(table: CaseTable, voice: Voice) -> Iterator[Block]:
    conditions = [each for row in table for each in (row.alternatives, *(when for _, when in row.sides))]
    short = abbreviations(conditions, table.boundary)
    body = [(name(row.kind, voice), worded(row.alternatives, short, voice), _sides(row, short, voice)) for row in table]
    header = tuple(voice.text(f"shapes.{column}") for column in ("column_shape", "column_when", "column_positive"))
    yield Table(header, tuple(body))
    yield from spelt_out(short, voice)


def spelt_out(short: Mapping[sp.Expr, sp.Symbol], voice: Voice) -> Iterator[Block]:
    if short:
        yield voice.say("shapes.abbreviations")
        yield Display(
            tuple(values.equated([printing.show(letter)], values.measure(value)) for value, letter in short.items())
        )


def method(table: CaseTable, letters: Formula, voice: Voice) -> Iterator[Block]:
    """How the cases follow from the invariants."""
    relations = [relation for row in table for each in row.alternatives for relation in each]
    breaks = {side for relation in relations for side in relation.args if not side.free_symbols}
    if (
        len(table.boundary.parameters) == 1
        and breaks
        and all(side.is_Symbol or side in breaks for r in relations for side in r.args)
    ):
        points = join(map(printing.show, sorted(breaks, key=approximate)))
        yield voice.say("shapes.by_intervals", parameter=letters, points=points)
    else:
        yield voice.say("shapes.by_cases", parameters=letters)


def abbreviations(conditions: Sequence[Alternatives], boundary: Boundary) -> dict[sp.Expr, sp.Symbol]:
    """Letters for the long polynomials that recur, and for roots that have no short form."""
    relations = [relation for condition in conditions for each in condition for relation in each]
    factors = (factor for relation in relations for factor in sp.Mul.make_args(relation.lhs))
    long = [
        factor for factor, count in Counter(factors).items() if count > 1 and factor.is_Add and len(factor.args) > 3
    ]
    long += sorted({side for relation in relations for side in relation.args if side.has(sp.CRootOf)}, key=approximate)
    taken = {symbol.name for symbol in (*boundary.parameters, *boundary.phi.variables)}
    return dict(zip(long, (sp.Symbol(letter) for letter in "PQRTUVW" if letter not in taken), strict=False))


def worded(alternatives: Alternatives, short: Mapping[sp.Expr, sp.Symbol], voice: Voice) -> Text:
    def shortened(relation: sp.Rel) -> sp.Rel:
        return sp.Rel(*(side.xreplace(short) for side in relation.args), relation.rel_op, evaluate=False)

    def written(relations: Sequence[sp.Rel]) -> Formula:
        return join(printing.comparisons(map(shortened, relations)))

    def either(options: Sequence[Sequence[sp.Rel]]) -> Text:
        texts = list(map(written, options))
        if (
            list(map(len, options)) == [1, 1]
            and isinstance(one := options[0][0], sp.Eq)
            and printing.is_mirror(one, options[1][0])
        ):
            texts = [printing.either_sign(shortened(one))] if not one.has(sp.CRootOf) else texts
        return voice.joined(
            [(text,) for text in texts], "shapes.or_else" if any("," in text.text for text in texts) else "common.or"
        )

    if alternatives == ((),):
        return voice.text("shapes.always")
    common, rest = split(alternatives)
    if common and all(len(each) == 1 for each in rest):
        return voice.text("shapes.and_either", common=(written(common),), either=either(rest))
    return either(alternatives)


def _sides(row: Case, short: Mapping[sp.Expr, sp.Symbol], voice: Voice) -> Text:
    if len(row.sides) < 2:
        return tuple(part for side, _ in row.sides for part in place(row.kind, side, voice))
    *first, (last, _) = row.sides
    options = [
        voice.text("shapes.side_if", where=place(row.kind, side, voice), when=worded(when, short, voice))
        for side, when in first
    ]
    return voice.joined([*options, voice.text("shapes.side_else", where=voice.text(f"shapes.{last}"))])
