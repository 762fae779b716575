"""Labelled points, checked once for `fit`, `select` and `separate`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from symnlt.boundaries.history import Box
from symnlt.data.arrays import arranged, as_floats, require_finite
from symnlt.data.labels import Label, Labels, Signs
from symnlt.errors import SymnltError
from symnlt.learning.scaling import Floats, box_of


@dataclass(frozen=True, eq=False)
class Training:
    points: NDArray[Any]  # as given, for exact signs
    X: Floats  # for the solvers
    y: Signs
    labels: Labels
    columns: tuple[str, ...] | None
    box: Box

    @classmethod
    def of(cls, X: Any, y: ArrayLike, positive: Label | None, columns: Sequence[str] | None) -> "Training":
        points, labels = arranged(X), Labels.of(y, positive)
        signs = paired(labels.encode(y), len(points))
        if not points.shape[1]:
            raise SymnltError("X has no columns: a point needs at least one coordinate")
        floats = as_floats(points)
        box = box_of(floats)
        if not np.isfinite(box).all():
            require_finite(points)
            raise SymnltError("X holds a number too large for floating point: scale that column")
        if columns is None and all(isinstance(name, str) for name in getattr(X, "columns", [None])):
            columns = list(X.columns)
        if columns is not None and (len(set(columns)), len(columns)) != (len(box), len(box)):
            raise SymnltError(f"X has {len(box)} columns, so it takes {len(box)} different names, not {columns!r}")
        return cls(points, floats, signs, labels, None if columns is None else tuple(map(str, columns)), box)

    @property
    def count(self) -> int:
        return len(self.y)

    @property
    def dim(self) -> int:
        return len(self.box)


def paired(signs: Signs, points: int) -> Signs:
    if len(signs) != points:
        raise SymnltError(f"X has {points:,} rows but y has {len(signs):,} labels: each point takes one label")
    if not points:
        raise SymnltError("there are no points")
    return signs
