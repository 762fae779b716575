"""The labelled points of a figure."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from symnlt.data.arrays import require_finite
from symnlt.data.labels import Labels, spelt
from symnlt.exact.rationals import exact
from symnlt.figures.picture import Layer, Style, Text
from symnlt.figures.view import Point, View
from symnlt.learning.training import paired
from symnlt.typeset.formula import Formula

MAX_POINTS = 2000  # more would be a blot, and would fill TeX's memory


@dataclass(frozen=True)
class Sample:
    points: tuple[Point, ...] = ()
    signs: tuple[int, ...] = ()  # 0 where there are no labels
    names: tuple[Text, Text] = ("", "")  # of +1 and −1
    box: tuple[Point, ...] = ()  # of all the points, shown or not
    is_partial: bool = False

    @staticmethod
    def of(X: NDArray[Any], y: Any, labels: Labels) -> Sample:
        require_finite(X)
        signs = np.zeros(len(X), np.int8) if y is None else paired(labels.encode(y), len(X))
        if not len(X):
            return Sample()
        rows = np.arange(len(X))
        if len(X) > MAX_POINTS:
            rows = np.random.default_rng(0).choice(len(X), MAX_POINTS, replace=False)
        names = (_name(spelt(labels.positive), labels), _name(spelt(labels.rest), labels))
        box = (point(X.min(axis=0)), point(X.max(axis=0)))
        return Sample(tuple(map(point, X[rows])), tuple(signs[rows].tolist()), names, box, len(rows) < len(X))

    def at(self, points: list[Point]) -> Sample:
        """The same points in another space."""
        return replace(self, points=tuple(points), box=tuple(points))

    def layers(self, view: View) -> list[Layer]:
        styles = {-1: (Style.CROSS, self.names[1]), 1: (Style.NOUGHT, self.names[0]), 0: (Style.UNLABELLED, "")}
        return [
            Layer(
                style, (view.visible(p for p, own in zip(self.points, self.signs, strict=True) if own == sign),), name
            )
            for sign, (style, name) in styles.items()
            if sign in self.signs
        ]


def point(coordinates: Any) -> Point:
    """A float stands for its shortest decimal."""
    values = (exact(int(x) if isinstance(x, np.bool_) else x) for x in coordinates)
    return tuple(Fraction(value.p, value.q) for value in values)


def _name(label: str, labels: Labels) -> Text:
    if labels == Labels():
        return Formula(f"{int(label):+}", f"{int(label):+}")
    return label if len(label) <= 24 else label[:23] + "…"
