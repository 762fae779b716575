"""The perceptron's updates, in order, each with the weights that it led to."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, overload

import numpy as np
import sympy as sp

from symnlt.boundaries.feature_map import FeatureMap
from symnlt.exact.fields import product
from symnlt.exact.rationals import exact
from symnlt.learning.scaling import Floats, Scaling
from symnlt.learning.solvers.design import Design
from symnlt.learning.solvers.exact_design import CHEAP, ExactDesign
from symnlt.learning.solvers.solution import Solution
from symnlt.learning.training import Example, Training


class Update(NamedTuple):
    """w̃ ← w̃ + y·Φ(x), at a point that was labelled wrongly."""

    row: int  # counting from 0
    point: tuple[sp.Expr, ...]
    sign: int
    weights: tuple[sp.Expr, ...]  # after it, in the data's own units


class Walk(Sequence[Update]):
    """There may be a million, so only their rows are held, and weights are summed when they are asked for."""

    def __init__(self, data: Training, phi: FeatureMap, scaling: Scaling | None, found: Solution) -> None:
        visited, self._order = np.unique(found.updated, return_inverse=True)
        self._data, self._numbers = data.subset(visited) if len(visited) else data, data.numbers(visited)
        self._phi, self._scaling, self._basis = phi, scaling, found.basis

    def __len__(self) -> int:
        return len(self._order)

    @overload
    def __getitem__(self, step: int) -> Update: ...
    @overload
    def __getitem__(self, step: slice) -> list[Update]: ...
    def __getitem__(self, step: int | slice) -> Update | list[Update]:
        if isinstance(step, slice):
            return [self[each] for each in range(len(self))[step]]
        step = range(len(self))[step]
        weights = self.summed(step + 1)
        return Update(
            *self.example(step), self._scaling.restored(weights, self._phi.degree) if self._scaling else weights
        )

    def __repr__(self) -> str:
        return f"<{len(self):,} updates>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_exact", "_floats")}

    @property
    def rows(self) -> list[int]:
        return [self._numbers[place] for place in self._order.tolist()]

    @property
    def is_exact(self) -> bool:
        """Whether the sums are made in exact numbers."""
        return self._exact is not None

    def example(self, step: int) -> Example:
        place = int(self._order[step])
        return self._data.example(place)._replace(row=self._numbers[place])

    def summed(self, steps: int) -> tuple[sp.Expr, ...]:
        """The weights after so many updates, in the coordinates of the fit."""
        counts = np.bincount(self._order[:steps], minlength=self._data.count) * self._data.y
        if self._exact is not None:
            return self._exact.weights(product(self._exact.Z.T, counts.astype(object)))
        return tuple(map(exact, (counts @ self._floats).tolist()))

    @cached_property
    def _exact(self) -> ExactDesign | None:
        # A sum is no longer than its terms, so no determinant limits it.
        allowance = CHEAP._replace(bits=CHEAP.bits * self._phi.size)
        return (
            None if self._basis is not None else ExactDesign.of(self._data.points, self._phi, self._scaling, allowance)
        )

    @cached_property
    def _floats(self) -> Floats:
        Z = Design(self._data.X, self._phi, self._scaling).matrix()
        return Z if self._basis is None else Z @ self._basis @ self._basis.T
