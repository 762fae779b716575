"""The points of `predict` and `transform`, from a file or typed, with what each verb shows of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from sympy import Expr

from symnlt.boundaries import inputs
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.data.arrays import nearest
from symnlt.data.columns import usual_variables
from symnlt.data.decimals import Array
from symnlt.data.labels import Labels
from symnlt.data.writing import Values
from symnlt.errors import SymnltError
from symnlt.exact.rationals import exact
from symnlt.exact.signs import approximate
from symnlt.numeric.classifier import Classifier
from symnlt.numeric.features import transform
from symnlt.polynomials.polynomial import Polynomial

if TYPE_CHECKING:  # a typed point does without Polars and the solvers
    from symnlt.data.datafile import Data
    from symnlt.learning.model import Model


@dataclass(frozen=True)
class FilePoints:
    data: Data

    def __len__(self) -> int:
        return len(self.data.X)

    @property
    def dim(self) -> int:
        return int(self.data.X.shape[1])

    @property
    def variables(self) -> Sequence[str] | None:
        return usual_variables(self.data.names)

    @property
    def y(self) -> Array | None:
        return self.data.y

    def names(self, phi: FeatureMap, model: Model | None) -> list[str]:
        return list(self.data.names) or _expected_names(phi, model)

    def label_names(self) -> list[str]:
        return [] if self.y is None else [self.data.label_name or "label"]

    def labels(self, rows: slice) -> list[Values]:
        return [] if self.y is None else [self.y[rows]]

    def coordinates(self, rows: slice) -> list[Values]:
        columns: list[Values] = list(self.data.X[rows].T)
        return [[_cell(exact(x)) for x in column] for column in columns] if self.data.X.dtype == object else columns

    def features(self, phi: FeatureMap, rows: slice) -> list[Values]:
        with self.data.by_line(rows.start):
            return list(transform(self.data.X[rows], phi).T)

    def scores(self, classifier: Classifier) -> Array:
        with self.data.by_line():
            return classifier.decision_function(self.data.X)

    def mistakes(self, labels: Labels, signs: Array) -> int | None:
        with self.data.by_line():
            return None if self.y is None else int((labels.encode(self.y) != signs).sum())


@dataclass(frozen=True)
class _Point:
    """Such as (√2/2, 1/3), worked out in exact algebra: no array can hold its coordinates."""

    text: str
    coordinates: tuple[Expr, ...]

    @staticmethod
    def read(text: str) -> _Point:
        coordinates = inputs.values_of(text, [])
        if letters := sorted(str(symbol) for value in coordinates for symbol in value.free_symbols):
            raise SymnltError(f"a point's coordinates are numbers, but {text.strip()!r} has the letter {letters[0]}")
        return _Point(text.strip(), tuple(coordinates))

    def value(self, polynomial: Polynomial, phi: FeatureMap) -> float:
        """A polynomial in the map's generators at this point, rounded once, and zero only if it is."""
        if len(self.coordinates) != phi.dim:
            raise SymnltError(f"a point needs {phi.dim} coordinates, but {self.text!r} has {len(self.coordinates)}")
        return nearest(approximate(phi.value(polynomial, self.coordinates)))


class TypedPoints:
    y = variables = None

    def __init__(self, texts: Sequence[str]) -> None:
        self.points = [_Point.read(text) for text in texts]
        self.dim = len(self.points[0].coordinates)

    def __len__(self) -> int:
        return len(self.points)

    def names(self, phi: FeatureMap, model: Model | None) -> list[str]:
        return _expected_names(phi, model)

    def label_names(self) -> list[str]:
        return []

    def labels(self, rows: slice) -> list[Values]:
        return []

    def coordinates(self, rows: slice) -> list[Values]:
        return [list(map(_cell, column)) for column in zip(*(p.coordinates for p in self.points[rows]), strict=True)]

    def features(self, phi: FeatureMap, rows: slice) -> list[Values]:
        return [[point.value(phi.expansion(i), phi) for point in self.points[rows]] for i in range(phi.size)]

    def scores(self, classifier: Classifier) -> Array:
        boundary = classifier.boundary
        return np.array([point.value(boundary.polynomial, boundary.phi) for point in self.points])

    def mistakes(self, labels: Labels, signs: Array) -> None:
        return None


def _expected_names(phi: FeatureMap, model: Model | None) -> list[str]:
    return list(model.columns if model and model.columns else map(str, phi.variables))


def _cell(value: Expr) -> Any:
    """An integer or a float if one stands for this very number, or else the number as it is."""
    if value.is_Integer:
        return int(value)
    return float(value) if value.is_Rational and 1e-300 < abs(value) < 1e300 and exact(float(value)) == value else value
