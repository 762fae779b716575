"""Words beside a point: its coordinates, and a place for them inside the panel that is clear of all else."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import sympy as sp

from symnlt.exact.signs import approximate
from symnlt.figures.picture import LOOKS, Caption, Floats, Layer, Panel, Style
from symnlt.figures.view import Position, View, decade, magnitude
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula
from symnlt.typeset.numerals import in_full

# In centimetres, at the 7 points of a caption. TeX's are the widest of the back ends' fonts.
_WIDTHS = {"(": 0.11, ")": 0.11, ".": 0.08, ",": 0.08, " ": 0.06, "′": 0.08} | dict.fromkeys("−+√≈", 0.22)
_LETTER, _HEIGHT = 0.14, 0.3
_CELL = 0.08  # centimetres between the places that are tried
_FAR = 0.7  # centimetres; a caption that would be further from its point goes in the legend
_ASIDES = 8  # more would swamp the legend
_NEAR = 0.3  # centimetres; a caption that is further from its point is joined to it by a line
_LONGEST = 2.7  # centimetres of exact coordinates, as of (−3√2/2, −3√2/2)
_SIMPLE = re.compile(r"(?:[-+0-9 /.,()]|√[0-9])+")
# What it costs to cover a cell, as centimetres of distance from the point. Faint lines may be crossed at a pinch.
_FAINT = {Style.AXIS: 0.04} | dict.fromkeys([Style.GUIDE, Style.DIRECTRIX, Style.TURNED, Style.MARGIN], 0.15)
_TAKEN = 1e4  # by a curve, a marker or another caption
_DEAREST = 2  # about two faint lines crossed; the legend is then the clearer place
_UNCLEAR = 0.3  # what it costs to need a line to the point
_AROUND = _CELL * np.array([(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)])  # a marker's own room


class Tag(NamedTuple):
    """What is to be written beside a place in the view."""

    place: Floats
    text: Formula
    style: Style  # of what it names


def position(point: Sequence[sp.Expr], bits: int) -> Position:
    return tuple(approximate(value, bits) for value in point)


def located(at: Position, exactly: Sequence[sp.Expr], view: View, style: Style) -> list[Tag]:
    """The coordinates of a point, if it is in view: exact if they are short, and else to a hundredth of the view."""
    if not len(places := view.visible([at])):
        return []
    text = f"({', '.join(printing.text(value) for value in exactly)})" if exactly else ""
    if not _SIMPLE.fullmatch(text) or width(text := text.replace("-", "−")) > _LONGEST:
        steps = [decade(magnitude(2 * half) - 2) for half in view.half]
        rounded = [round(x / step) * step for x, step in zip(at, steps, strict=True)]
        text = f"≈ ({', '.join(map(in_full, rounded))})".replace("-", "−")
    if width(text) > 1.5 * _LONGEST:  # it would be a banner across the panel, and the ticks tell as much
        return []
    latex = (
        re.sub("√([0-9]+)", r"\\sqrt{\1}", text)
        .replace("(−", "({-}")
        .replace(", −", ", {-}")
        .replace("−", "-")
        .replace("≈ ", r"{\approx}\,")
    )
    return [Tag(places[0], Formula(text, latex), style)]


def width(text: str) -> float:
    return sum(_WIDTHS.get(c, _LETTER) for c in text)


def lettered(panel: Panel, tags: Sequence[Tag], room: float) -> Panel:
    """The plane panel with a caption for each tag in turn.

    One that cannot keep clear of the curves goes in the legend.
    """
    if not tags:
        return panel
    half = np.array([panel.aspect, 1]) * room / 2  # from here on, lengths are in centimetres
    cost, markers = _ink(panel, half)
    captions, leaders, asides = [], [], []
    for tag in tags:
        point, size = tag.place * half, np.ceil(np.array([width(tag.text.text) + _CELL, _HEIGHT]) / _CELL).astype(int)
        if found := _best_place(cost, size, point + half, markers + half):
            (i, j), is_clear = found
            cost[max(0, i - 1) : i + size[0] + 1, j : j + size[1]] = _TAKEN
            reach = size * _CELL / 2
            middle = np.array([i, j]) * _CELL + reach - half
            captions.append(Caption(tuple((middle / half).tolist()), tag.text, tag.style))
            if not is_clear and tag.style != Style.TURNED:
                leaders.append(np.array([point, point.clip(middle - reach, middle + reach)]) / half)
                _cover(cost, _along(leaders[-1] * half) + half, _TAKEN)
        elif tag.style != Style.TURNED:
            asides.append((tag.style, tag.text))
    layers = (*panel.layers, Layer(Style.LEADER, tuple(leaders))) if leaders else panel.layers
    return replace(
        panel, layers=layers, captions=tuple(captions), asides=tuple(asides if len(asides) <= _ASIDES else ())
    )


def _best_place(cost: Floats, size: Any, point: Floats, markers: Floats) -> tuple[Any, bool] | None:
    """The lowest cell of the cheapest box of this many cells, and whether it is plain whose it is."""
    across, up = size
    first = np.maximum((point - _FAR) // _CELL - size, 0).astype(int)
    last = ((point + _FAR) // _CELL + size).astype(int)
    near = cost[first[0] : last[0], first[1] : last[1]]
    sums = np.zeros((near.shape[0] + 1, near.shape[1] + 1))
    sums[1:, 1:] = near.cumsum(axis=0).cumsum(axis=1)
    covered = sums[across:, up:] - sums[:-across, up:] - sums[across:, :-up] + sums[:-across, :-up]
    i, j = (covered < _DEAREST).nonzero()
    if not len(i):
        return None
    x, y = (i + (first[0] + across / 2)) * _CELL, (j + (first[1] + up / 2)) * _CELL

    apart = np.hypot(*(markers - point).T)
    rivals = [place for place in apart.argsort()[:3] if _CELL < apart[place] < 3 * _FAR]  # nearer is one blot
    xs, ys = np.array([point, *markers[rivals]]).T[..., None]
    dx, dy = abs(x - xs), abs(y - ys)
    gaps = np.sqrt(np.maximum(dx - across * _CELL / 2, 0) ** 2 + np.maximum(dy - up * _CELL / 2, 0) ** 2)
    gap, others = gaps[0], gaps[1:]
    unclear = (gap > _NEAR) | (others < gap + _CELL).any(axis=0)
    blocked = (others + apart[rivals, None] < gap + _CELL / 2).any(axis=0)  # a line to it would run through a marker
    price = covered[i, j] + gap + np.where(blocked | (gap > _FAR), _DEAREST, np.where(unclear, _UNCLEAR, 0))
    best = (price + (dx[0] + dy[0]) / 10).argmin()  # of equals, the one that is most nearly centred
    return (first + np.array([i[best], j[best]]), not unclear[best]) if price[best] < _DEAREST else None


def _ink(panel: Panel, half: Floats) -> tuple[Floats, Floats]:
    """The cost of covering each cell of the panel, and where its markers are."""
    cost, markers = np.zeros((2 * half // _CELL).astype(int)), [np.empty((0, 2))]
    for layer in panel.layers:
        if LOOKS[layer.style].marker:
            markers += layer.paths
        elif LOOKS[layer.style].width and layer.paths:
            points = np.concatenate([_along(path * half) for path in layer.paths])
            _cover(cost, points + half, _FAINT.get(layer.style, _TAKEN))
    centres = np.concatenate(markers) * half
    _cover(cost, (centres[:, None] + _AROUND).reshape(-1, 2) + half, _TAKEN)
    cost[[0, -1]] = cost[:, [0, -1]] = _TAKEN  # the frame
    return cost, centres


def _cover(cost: Floats, points: Floats, price: float) -> None:
    cells = tuple(np.minimum(np.maximum(points / _CELL, 0), np.array(cost.shape) - 1).astype(int).T)
    cost[cells] = np.maximum(cost[cells], price)


def _along(path: Floats) -> Floats:
    """Points of a path, at most a cell apart."""
    points = path[:, 0] + 1j * path[:, 1]
    gone = np.concatenate([[0], abs(points[1:] - points[:-1]).cumsum()])
    spread: Floats = np.interp(np.arange(0, gone[-1], _CELL * 0.8), gone, points).view(float)
    return spread.reshape(-1, 2)
