"""What is drawn over a boundary: the labelled points, and the marks of a conic or a quadric."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq_mpoly
from numpy.typing import NDArray

from symnlt import limits
from symnlt.data.arrays import require_finite
from symnlt.data.labels import Labels, spelt
from symnlt.exact.rationals import exact
from symnlt.figures.picture import Floats, Layer, Name, Phrase, Role, Style, Wording
from symnlt.figures.score import Score
from symnlt.figures.tracing import segment
from symnlt.figures.view import Position, View, within
from symnlt.learning.training import paired
from symnlt.typeset.formula import Formula


@dataclass(frozen=True)
class Sample:
    points: tuple[Position, ...] = ()
    signs: tuple[int, ...] = ()  # 0 where there are no labels
    names: tuple[Wording, Wording] = ("", "")  # of +1 and −1
    box: tuple[Position, ...] = ()  # of all the points, shown or not
    is_partial: bool = False

    @staticmethod
    def of(X: NDArray[Any], y: Any, labels: Labels) -> Sample:
        require_finite(X)
        signs = np.zeros(len(X), np.int8) if y is None else paired(labels.encode(y), len(X))
        if not len(X):
            return Sample()
        rows = np.arange(len(X))
        if len(X) > limits.FIGURE_POINTS:
            rows = np.random.default_rng(0).choice(len(X), limits.FIGURE_POINTS, replace=False)
        names = (_name(spelt(labels.positive), "+1", labels), _name(spelt(labels.rest), "-1", labels))
        box = (point(X.min(axis=0)), point(X.max(axis=0)))
        return Sample(tuple(map(point, X[rows])), tuple(signs[rows].tolist()), names, box, len(rows) < len(X))

    def at(self, points: list[Position]) -> Sample:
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


def point(coordinates: Any) -> Position:
    """A float stands for its shortest decimal."""
    values = (exact(int(x) if isinstance(x, np.bool_) else x) for x in coordinates)
    return tuple(Fraction(value.p, value.q) for value in values)


def _name(label: str, sign: str, labels: Labels) -> Wording:
    plain = Formula(sign.replace("-", "−"), sign)
    return plain if labels == Labels() else Name.of(label if len(label) <= 24 else label[:23] + "…", Role.LABEL, plain)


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


def marked_points(score: Score) -> list[tuple[Style, Phrase, list[Position]]]:
    """The centre, vertex and foci, as far as the shape has them. The view makes room for these."""
    form = score.form
    if not form or score.dim == 1 or form.is_empty:
        return []
    central = all(form.squares)  # parallel lines have no one centre
    is_point = form.is_bounded and not form.constant
    has_vertex = any(form.linear) and any(form.squares)
    marked = [
        (Style.CENTRE, Phrase.CENTRE, [form.shift] if central and not is_point else []),
        (Style.VERTEX, Phrase.VERTEX, [form.shift] if has_vertex else []),
        (Style.FOCUS, Phrase.FOCI if central else Phrase.FOCUS, form.foci if score.dim == 2 else []),
    ]
    return [(style, name, points) for style, name, points in marked if points]


def marks(score: Score, view: View) -> list[Layer]:
    layers = []
    if score.form and score.dim == 2:
        for style, name, lines in (
            (Style.GUIDE, Phrase.ASYMPTOTES, score.form.asymptotes()),
            (Style.DIRECTRIX, Phrase.DIRECTRIX, score.form.directrix()),
        ):
            if found := [path for line in lines for path in _straight(within(line, view))]:
                layers.append(Layer(style, tuple(found), name))
    return layers + [Layer(style, (view.visible(points),), name) for style, name, points in marked_points(score)]


def _straight(line: fmpq_mpoly) -> list[Floats]:
    constant, a, b = (float(line[powers]) for powers in ((0, 0), (1, 0), (0, 1)))
    if abs(constant) >= abs(a) + abs(b):  # it has one sign at all four corners
        return []
    return segment(-constant * np.array([a, b]) / (a * a + b * b), np.array([-b, a]))
