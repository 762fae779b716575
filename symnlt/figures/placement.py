"""A scene on a page, in centimetres: where its panels go, and how their coordinates fall there."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from symnlt.figures.lighting import lit, normals
from symnlt.figures.picture import LOOKS, Floats, Look, Panel, Scene

LINE = 0.4  # for a line of text
_CUBE = 0.36  # half its side, as a share of the panel's height
_UNDER = 1.1  # for the ticks and the name of the level axis, and a gap
_LEGEND = 8.5  # the least width of a legend, which then mostly takes one line


class Face(NamedTuple):
    depth: float
    opacity: float
    colour: list[float]
    corners: list[list[float]]


def placed(scene: Scene) -> Iterator[tuple[Panel, float, float]]:
    """Each panel and its middle: how far from the left edge, and how far below the middle of the first row."""
    widths = _columns(scene)
    tallest = max(1.15 if panel.is_solid else 1 for panel in scene.panels)
    drop = scene.height * tallest + _UNDER + LINE * max(len(panel.title) for panel in scene.panels)
    for place, panel in enumerate(scene.panels):
        down, across = divmod(place, scene.columns)
        yield panel, sum(widths[: across + 1]) - scene.height * _aspect(panel) / 2, down * drop


def width(scene: Scene) -> float:
    """Of the whole figure, with its legend."""
    return max(panels_width(scene), 0 if scene.small else _LEGEND)


def panels_width(scene: Scene) -> float:
    return sum(_columns(scene))


def _columns(scene: Scene) -> list[float]:
    columns = (scene.panels[i :: scene.columns] for i in range(min(scene.columns, len(scene.panels))))
    return [max(scene.height * _aspect(panel) + margin(panel) for panel in column) for column in columns]


def _aspect(panel: Panel) -> float:
    return 1.2 if panel.is_solid else panel.aspect  # a cube stands corner on, with ticks on its right too


def margin(panel: Panel) -> float:
    """On the left, for the name of the upright axis and the digits of its ticks."""
    return 0.9 + 0.14 * max((len(label) for _, label in panel.axes[-1].ticks), default=0)


def units(panel: Panel, height: float) -> Floats:
    """A row for each axis: where its high end lies from the panel's middle, to the right and upwards."""
    if panel.is_solid:
        return panel.eye.camera[:2].T * height * _CUBE
    return np.diag([panel.aspect, 1]) * height / 2


def faces(panel: Panel, height: float) -> list[Face]:
    """The faces that can be seen in space, from back to front."""
    toward, projection, painted = panel.eye.camera[2], units(panel, height), []
    for layer in panel.layers:
        if (look := LOOKS[layer.style]).is_area and layer.paths:
            own = np.array(layer.paths)
            own = own[(normals(own) @ toward > 0) | (look.opacity < 1)]
            parts = own.mean(axis=1) @ toward, lit(look, own, panel.eye), own @ projection
            painted += [
                Face(depth, look.opacity, colour, corners)
                for depth, colour, corners in zip(*(part.tolist() for part in parts), strict=True)
            ]
    return sorted(painted)


def key(look: Look) -> list[tuple[Look, Floats]]:
    """The sample of a style in a legend, about the origin."""
    if look.is_area:
        return [(look, np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]) * [0.175, 0.1])]
    line = [(look._replace(marker=""), np.array([[-0.25, 0], [0.25, 0]]))] if look.width else []
    return line + ([(look._replace(width=0), np.zeros((1, 2)))] if look.marker else [])
