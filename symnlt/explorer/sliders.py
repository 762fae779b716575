"""What a slider can be set to: a weight or a parameter, with the exact values at which the kind changes."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.errors import SymnltError
from symnlt.exact.rationals import exact
from symnlt.exact.signs import approximate
from symnlt.explorer.state import State, in_decimals, round_up
from symnlt.geometry.cases.intervals import all_hold
from symnlt.geometry.classification import cases, classify
from symnlt.geometry.kinds import Kind
from symnlt.numeric.pieces import formula
from symnlt.results import Record
from symnlt.typeset import printing
from symnlt.typeset.numerals import in_full

_T = sp.Symbol("t_slider")
_NOTCHES = 100  # on each side of 0
_LONG = 12  # characters that fit a slider's field


class Stop(NamedTuple):
    value: sp.Expr
    kind: Kind

    @property
    def text(self) -> str:
        return printing.text(printing.as_decimal(self.value))


def settings(state: State) -> list[Record]:
    """The value of each slider, for its thumb and for its field."""
    if state.values:
        values = [value for _, value in state.values]
        shown = list(map(printing.as_decimal, values))
    else:
        values, shown = list(state.boundary.weights), list(state.short.numerals(in_decimals(state.family)))
    rounded = [] if state.values else [a != b for a, b in zip(values, state.short.weights, strict=True)]
    records = []
    for place, (value, numeral) in enumerate(zip(values, shown, strict=True)):
        text = printing.text(numeral)
        is_exact = len(text) <= _LONG and not (rounded and rounded[place])
        short = text if is_exact else printing.decimal(value).text
        records.append({"value": float(approximate(value)), "text": short, "exact": is_exact})
    return records


def along(state: State, place: int) -> tuple[Boundary, sp.Symbol]:
    """The family that one slider runs through while the others stay, and its one parameter."""
    if state.values:
        letter = state.values[place][0]
        others = {other: value for other, value in state.values if other != letter}
        return (state.family.subs(others) if others else state.family), letter
    weights = state.short.weights
    return Boundary(state.boundary.phi, (*weights[:place], _T, *weights[place + 1 :])), _T


@lru_cache(maxsize=64)  # a drag asks for the same family again and again
def stops(family: Boundary, letter: sp.Symbol) -> list[Stop]:
    """The ends of the rows of its case table. There are none above degree 2, or if the table is undecided."""
    if family.parameters != (letter,):
        return []
    try:
        table = cases(family)
    except SymnltError:
        return []
    conditions = [each for row in table for each in (row.alternatives, *(when for _, when in row.sides))]
    relations = (relation for condition in conditions for each in condition for relation in each)
    ends = {side for relation in relations for side in relation.args if not side.free_symbols}
    return [Stop(value, _kind(family, letter, value)) for value in sorted(ends, key=approximate)]


def _kind(family: Boundary, letter: sp.Symbol, value: sp.Expr) -> Kind:
    try:
        return classify(family.subs({letter: value})).kind
    except SymnltError:
        return Kind.UNDEFINED


def notches(state: State, place: int) -> Iterator[tuple[str, float, Kind | None, list[float] | None]]:
    """Where a slider can rest: the text and the value, the kind at a stop, and for a parameter all the weights.

    A weight's slider gets only its stops, since any decimal will do for it.
    """
    family, letter = along(state, place)
    found = stops(family, letter)
    if not state.values:
        yield from ((stop.text, float(approximate(stop.value)), stop.kind, None) for stop in found)
        return
    marked = {stop.value: stop for stop in found}
    sizes = [abs(approximate(value)) for value in (*marked, state.values[place][1])]
    step = round_up(max(Fraction(3), max(sizes) * 5 / 4) / _NOTCHES)
    texts = {exact(n * step): in_full(n * step) for n in range(-_NOTCHES, _NOTCHES + 1)}
    rules = family.tied_conditions if family.parameters == (letter,) else ()
    rules = tuple(rule for rule in (*rules, *family.domain) if rule.free_symbols == {letter})
    values = sorted({*marked, *texts}, key=approximate)
    floats = np.array([approximate(value) for value in values], float)
    with np.errstate(all="ignore"):
        columns = [formula(weight, [letter])(floats[None]) for weight in family.weights]
    rows = np.column_stack([np.broadcast_to(column, len(values)) for column in columns])
    for value, at, row in zip(values, floats.tolist(), rows, strict=True):
        weights = row.tolist() if np.isfinite(row).all() and all_hold(rules, {letter: value}) else None
        if stop := marked.get(value):
            yield stop.text, at, stop.kind, weights
        elif weights:
            yield texts[value], at, None, weights
