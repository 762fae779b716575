"""The points of `predict` and `transform`, from a file or typed, with what each verb shows of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sympy import Expr

from symnlt.boundaries.feature_map import FeatureMap
from symnlt.data.columns import usual_variables
from symnlt.data.datafile import Data
from symnlt.data.decimals import Array
from symnlt.data.labels import Labels
from symnlt.exact.rationals import exact
from symnlt.numeric.classifier import Classifier
from symnlt.numeric.features import transform
from symnlt.numeric.typed_point import TypedPoint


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

    def names(self, phi: FeatureMap) -> list[str]:
        return list(self.data.names or map(str, phi.variables))

    def label_names(self) -> list[str]:
        return [] if self.y is None else [self.data.label_name or "label"]

    def labels(self, rows: slice) -> list[list[Any]]:
        return [] if self.y is None else [self.y[rows].tolist()]

    def coordinates(self, rows: slice) -> list[list[Any]]:
        columns: list[list[Any]] = self.data.X[rows].T.tolist()
        return [[_cell(exact(x)) for x in column] for column in columns] if self.data.X.dtype == object else columns

    def features(self, phi: FeatureMap, rows: slice) -> list[list[Any]]:
        with self.data.by_line(rows.start):
            return list(transform(self.data.X[rows], phi).T.tolist())

    def scores(self, classifier: Classifier) -> Array:
        with self.data.by_line():
            return classifier.decision_function(self.data.X)

    def mistakes(self, labels: Labels, signs: Array) -> int | None:
        with self.data.by_line():
            return None if self.y is None else int((labels.encode(self.y) != signs).sum())


class TypedPoints:
    y = variables = None

    def __init__(self, texts: Sequence[str]) -> None:
        self.points = [TypedPoint.read(text) for text in texts]
        self.dim = len(self.points[0].coordinates)

    def __len__(self) -> int:
        return len(self.points)

    def names(self, phi: FeatureMap) -> list[str]:
        return list(map(str, phi.variables))

    def label_names(self) -> list[str]:
        return []

    def labels(self, rows: slice) -> list[list[Any]]:
        return []

    def coordinates(self, rows: slice) -> list[list[Any]]:
        return [list(map(_cell, column)) for column in zip(*(p.coordinates for p in self.points[rows]), strict=True)]

    def features(self, phi: FeatureMap, rows: slice) -> list[list[Any]]:
        return [[point.value(phi.expansion(i), phi) for point in self.points[rows]] for i in range(phi.size)]

    def scores(self, classifier: Classifier) -> Array:
        boundary = classifier.boundary
        return np.array([point.value(boundary.polynomial, boundary.phi) for point in self.points])

    def mistakes(self, labels: Labels, signs: Array) -> None:
        return None


def _cell(value: Expr) -> Any:
    """An integer or a float if one stands for this very number, or else the number as it is."""
    if value.is_Integer:
        return int(value)
    return float(value) if value.is_Rational and 1e-300 < abs(value) < 1e300 and exact(float(value)) == value else value
