"""Charts of numbers, with no boundary in them."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from symnlt.figures.picture import Floats, Layer, Panel, Phrase, Style
from symnlt.figures.view import ticked
from symnlt.learning.selection import Selection
from symnlt.typeset.formula import Formula

_NAMES = {
    Style.BOUND: Formula("E_in + Ω", r"E_{\mathrm{in}} + \Omega"),
    Style.E_OUT: Formula("E_out", r"E_{\mathrm{out}}"),
    Style.E_VAL: Formula("E_val", r"E_{\mathrm{val}}"),
    Style.E_IN: Formula("E_in", r"E_{\mathrm{in}}"),
}
_ASPECT = 1.2


def errors_by_degree(selection: Selection, room: float) -> list[Panel]:
    """The lecture's picture of choosing Q: E_in falls, the price of complexity rises, and the validation error turns.

    Where the bound is over twice the errors, as it mostly is, a second panel shows them without it.
    """
    rows = selection.rows
    series = {
        Style.BOUND: [row.e_in + row.bound for row in rows],
        Style.E_OUT: [row.e_out for row in rows if row.e_out is not None],
        Style.E_VAL: [row.e_val for row in rows],
        Style.E_IN: [row.e_in for row in rows],
    }
    errors: dict[Style, list[float]] = {style: values for style, values in series.items() if style != Style.BOUND}
    dwarfed = max(series[Style.BOUND]) > 2 * max(max(values, default=0) for values in errors.values())
    return [_panel(selection, shown, room) for shown in ([series, errors] if dwarfed else [series])]


def _panel(selection: Selection, series: dict[Style, list[float]], room: float) -> Panel:
    rows = selection.rows
    highest = max(
        *(row.e_val + row.standard_error for row in rows), *(v for values in series.values() for v in values), 0.01
    )
    low, high = np.array([-0.5, -0.04 * highest]), np.array([rows[-1].degree + 0.5, 1.06 * highest])

    def placed(points: Sequence[tuple[float, float]]) -> Floats:
        return 2 * (np.array(points) - low) / (high - low) - 1  # type: ignore[no-any-return]

    bars = [[(row.degree, max(0, row.e_val + side * row.standard_error)) for side in (-1, 1)] for row in rows]
    layers = [
        Layer(Style.GUIDE, (placed([(selection.degree, low[1]), (selection.degree, high[1])]),), Phrase.CHOSEN),
        Layer(Style.SPREAD, tuple(map(placed, bars))),
        *(
            Layer(style, (placed(list(enumerate(values))),), _NAMES[style])
            for style, values in series.items()
            if values
        ),
    ]
    across = ticked(Fraction(low[0]), Fraction(high[0]), Formula("Q", "Q"), room * _ASPECT * 1.3, whole=True)
    return Panel((across, ticked(Fraction(low[1]), Fraction(high[1]), Phrase.ERROR, room)), tuple(layers), _ASPECT)
