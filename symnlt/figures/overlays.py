"""What is drawn over a boundary: the labelled points, and whatever else is wanted in its panel."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from symnlt import limits
from symnlt.data.arrays import as_exact, require_finite
from symnlt.data.labels import Labels, spelt
from symnlt.errors import abridged
from symnlt.exact.signs import approximate
from symnlt.figures.picture import Layer, Phrase, Role, Style, Word, Wording
from symnlt.figures.view import Position, View
from symnlt.learning.training import paired
from symnlt.typeset.formula import Formula

_LABEL = 24  # characters in the legend


@dataclass(frozen=True)
class Sample:
    points: tuple[Position, ...] = ()
    signs: tuple[int, ...] = ()  # 0 where there are no labels
    names: tuple[Wording, Wording] = ("", "")  # of +1 and −1
    box: tuple[Position, ...] = ()  # of all the points, shown or not
    is_partial: bool = False
    support: tuple[int, ...] = ()  # places in `points`

    @staticmethod
    def of(X: NDArray[Any], y: Any, labels: Labels, support: Collection[int] = ()) -> Sample:
        """`support` are the rows to ring, as support vectors."""
        require_finite(X)
        signs = np.zeros(len(X), np.int8) if y is None else paired(labels.encode(y), len(X))
        if not len(X):
            return Sample()
        rows = np.arange(len(X))
        if len(X) > limits.FIGURE_POINTS:
            rows = np.random.default_rng(0).choice(len(X), limits.FIGURE_POINTS, replace=False)
        names = (_name(spelt(labels.positive), "+1", labels), _name(spelt(labels.rest), "-1", labels))
        box = positions([X.min(axis=0), X.max(axis=0)])
        ringed = tuple(np.flatnonzero(np.isin(rows, list(support))).tolist())
        return Sample(positions(X[rows]), tuple(signs[rows].tolist()), names, box, len(rows) < len(X), ringed)

    @property
    def notes(self) -> tuple[Phrase, ...]:
        return (Phrase.SOME_POINTS,) if self.is_partial else ()

    def at(self, points: list[Position]) -> Sample:
        """The same points in another space."""
        box = tuple(tuple(map(end, zip(*points, strict=True))) for end in (min, max)) if points else ()
        return replace(self, points=tuple(points), box=box)

    def layers(self, view: View) -> list[Layer]:
        styles = {-1: (Style.CROSS, self.names[1]), 1: (Style.NOUGHT, self.names[0]), 0: (Style.UNLABELLED, "")}
        rings = view.visible(self.points[place] for place in self.support)
        return [
            Layer(
                style, (view.visible(p for p, own in zip(self.points, self.signs, strict=True) if own == sign),), name
            )
            for sign, (style, name) in styles.items()
            if sign in self.signs
        ] + ([Layer(Style.SUPPORT, (rings,), Phrase.SUPPORT)] if self.support else [])


def positions(rows: ArrayLike) -> tuple[Position, ...]:
    """A float stands for its shortest decimal. A typed table may also hold such as sqrt(2)."""
    return tuple(
        tuple(x if isinstance(x, Fraction) else approximate(x) for x in row) for row in as_exact(np.asarray(rows))
    )


def _name(label: str, sign: str, labels: Labels) -> Wording:
    plain = Formula(sign.replace("-", "−"), sign)
    return plain if labels == Labels() else Word.of(abridged(label, _LABEL), Role.LABEL, plain)


@dataclass(frozen=True)
class Staging:
    """What is wanted in a panel, besides the boundary."""

    names: tuple[Wording, ...]  # of the axes
    sample: Sample = field(default_factory=Sample)
    marks: bool = False
    view: View | None = None
    fitted: bool = False  # a learnt boundary means nothing far from its data
    room: float = 5.2  # the panel's height, in centimetres
    square: bool = False
    small: bool = False  # whether it is to sit beside its working
    full: bool = True  # whether there is room for captions
    margins: bool = False  # whether the levels ±1 of the score are drawn, as for an SVM
