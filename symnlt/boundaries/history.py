"""How a boundary came about. Accounts and figures draw on it; the boundary's value owes nothing to it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import sympy as sp

from symnlt.boundaries.axes import Change
from symnlt.boundaries.description import Description
from symnlt.exact.linear import Vector
from symnlt.reading.tree import Equation
from symnlt.results import Record

if TYPE_CHECKING:
    from symnlt.boundaries.boundary import Boundary
    from symnlt.data.labels import Labels  # it loads NumPy, which `derive` does without

Box = tuple[tuple[float, float], ...]  # the least and the greatest value of each column


class Through(NamedTuple):
    points: tuple[Vector, ...]


class Fitted(NamedTuple):
    """What is known of the data that it was learnt from."""

    labels: Labels
    box: Box | None = None
    columns: tuple[str, ...] | None = None
    label_column: str | None = None
    clearance: float | None = None  # no training point has a score nearer to 0 than this

    def record(self) -> Record:
        labels = {"positive": self.labels.positive, "negative": self.labels.negative}
        return {"columns": self.columns, "label_column": self.label_column, **labels}


class CrossCheck(NamedTuple):
    """The second reader agreed, unless an obstacle kept it from reading."""

    obstacle: str | None = None

    def __str__(self) -> str:
        return "agrees" if self.obstacle is None else f"cannot check: {self.obstacle}"


class History(NamedTuple):
    given: Equation | Through | Description | Fitted | None = None  # None if the weights themselves were
    scale: sp.Expr = sp.S.One  # the weights are this multiple of what that gave
    cross_check: CrossCheck | None = None
    before: tuple[Boundary, Change] | None = None  # what it was in other coordinates, if it came from that
