"""Charts of numbers, with no boundary in them."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from symnlt.figures.picture import Floats, Layer, Panel, Phrase, Style
from symnlt.figures.view import ticked
from symnlt.learning.choice import Selection
from symnlt.learning.error_table import ErrorTable
from symnlt.learning.simulation import Simulation
from symnlt.typeset.formula import Formula

_NAMES = {
    Style.BOUND: Formula("E_in + Ω", r"E_{\mathrm{in}} + \Omega"),
    Style.E_OUT: Formula("E_out", r"E_{\mathrm{out}}"),
    Style.E_VAL: Formula("E_val", r"E_{\mathrm{val}}"),
    Style.E_IN: Formula("E_in", r"E_{\mathrm{in}}"),
}
_DEGREE, _TERMS = Formula("Q", "Q"), Formula("d̃", r"\tilde{d}")
_PENALTY, _ROW = Formula("log₁₀ λ", r"\log_{10} \lambda"), Formula("#", r"\#")
_ASPECT = 1.2


class _Chart(NamedTuple):
    across: Formula
    places: Sequence[float]  # of the rows
    series: dict[Style, list[float]]
    bars: Sequence[tuple[float, float, float]]  # a place, a value and its standard error
    chosen: float | None = None
    lines: Sequence[Sequence[int]] = ()  # the rows that each line joins, if one does not join them all


def chart(what: ErrorTable[Any], room: float) -> list[Panel]:
    """The lecture's picture of choosing Q: E_in falls, the price of complexity rises, and the error outside turns.

    Where the bound is over twice the errors, as it mostly is, a second panel shows them without it.
    """
    assert isinstance(what, Selection | Simulation)
    whole = _of_selection(what) if isinstance(what, Selection) else _of_simulation(what)
    errors = whole._replace(series={style: values for style, values in whole.series.items() if style != Style.BOUND})
    dwarfed = max(whole.series.get(Style.BOUND, [0])) > 2 * max(map(max, errors.series.values()))
    return [_panel(shown, room) for shown in ([whole, errors] if dwarfed else [whole])]


def _of_selection(selection: Selection) -> _Chart:
    rows = selection.rows
    series = {
        Style.BOUND: [row.e_in + row.bound for row in rows],
        Style.E_OUT: [row.e_out for row in rows if row.e_out is not None],
        Style.E_VAL: [row.e_val for row in rows],
        Style.E_IN: [row.e_in for row in rows],
    }
    across, places = _across(selection)
    bars = [(place, row.e_val, row.standard_error) for place, row in zip(places, rows, strict=True)]
    lines = [[place for place, _ in run] for _, run in groupby(enumerate(rows), lambda pair: pair[1].phi)]
    by_map = across == _ROW and 1 < len(lines) < len(rows)  # each map's penalties then make a line of their own
    shown = {style: values for style, values in series.items() if values}
    return _Chart(across, places, shown, bars, places[selection.place], lines if by_map else ())


def _across(selection: Selection) -> tuple[Formula, Sequence[float]]:
    """The one number that tells the rows apart, or else their numbers in the table."""
    rows = selection.rows
    if not selection.has_penalties:
        if selection.by_degree:
            return _DEGREE, [row.degree for row in rows]
        if len({row.d_tilde for row in rows}) == len(rows):
            return _TERMS, [row.d_tilde for row in rows]
    elif len({row.phi for row in rows}) == 1 and all(row.penalty for row in rows):
        return _PENALTY, [math.log10(row.penalty) for row in rows]
    return _ROW, range(1, len(rows) + 1)


def _of_simulation(simulation: Simulation) -> _Chart:
    rows = simulation.rows
    places = [row.phi.size - 1 if row.degree is None else row.degree for row in rows]
    series = {
        Style.BOUND: [row.e_in + row.bound for row in rows],
        Style.E_OUT: [row.e_out for row in rows],
        Style.E_IN: [row.e_in for row in rows],
    }
    bars = [
        bar
        for place, row in zip(places, rows, strict=True)
        if (spread := row.standard_errors)
        for bar in ((place, row.e_in, spread.e_in), (place, row.e_out, spread.e_out))
    ]
    return _Chart(_TERMS if rows[0].degree is None else _DEGREE, places, series, bars)


def _panel(shown: _Chart, room: float) -> Panel:
    highest = max(*(value + error for _, value, error in shown.bars), *map(max, shown.series.values()), 0.01)
    margin = max(0.5, (max(shown.places) - min(shown.places)) / 25)
    low = np.array([min(shown.places) - margin, -0.04 * highest])
    high = np.array([max(shown.places) + margin, 1.06 * highest])

    def placed(points: Sequence[tuple[float, float]]) -> Floats:
        return 2 * (np.array(points) - low) / (high - low) - 1  # type: ignore[no-any-return]

    layers = []
    if shown.chosen is not None:
        layers.append(Layer(Style.GUIDE, (placed([(shown.chosen, low[1]), (shown.chosen, high[1])]),), Phrase.CHOSEN))
    bars = (placed([(place, max(0, value - error)), (place, value + error)]) for place, value, error in shown.bars)
    layers.append(Layer(Style.SPREAD, tuple(bars)))
    lines = [sorted(line, key=shown.places.__getitem__) for line in shown.lines or [range(len(shown.places))]]
    for style, values in shown.series.items():
        paths = tuple(placed([(shown.places[row], values[row]) for row in line]) for line in lines)
        layers.append(Layer(style, paths, _NAMES[style]))
    across = ticked(
        Fraction(low[0]), Fraction(high[0]), shown.across, room * _ASPECT * 1.3, whole=shown.across != _PENALTY
    )
    return Panel((across, ticked(Fraction(low[1]), Fraction(high[1]), Phrase.ERROR, room)), tuple(layers), _ASPECT)
