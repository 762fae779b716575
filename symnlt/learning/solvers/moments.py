"""Sweeps over Φ_Q that use its structure: a product of two monomials is a monomial.

Write a term as Q sorted factors from (1, x1, …, xd); that is also the order of Φ_Q.
- Cut in the middle, a term is a product of two terms of half the degree. So Zw and Zᵀr need only Φ_⌈Q/2⌉
  and one small matrix product: 15 columns in place of 70, for d = Q = 4.
- Every entry of ZᵀDZ is a moment of 2Q factors. Cut in the middle, its first half ends in some factor j and its
  second half starts at j or later. One product for each j gives every moment once: 495 in place of 2,485.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from symnlt.boundaries.feature_map import FeatureMap
from symnlt.learning.scaling import Floats
from symnlt.learning.solvers.design import Design
from symnlt.polynomials.order import count

Indices = NDArray[np.intp]

MANY_ROWS = 10_000  # these repay the tables
MAX_TERMS = 6000  # the table for ZᵀDZ has the square of this
_FEW = 15  # terms, up to which scores come sooner from all of Z than from its two halves
_THIN = 24  # terms, up to which a product of matrices spends a third of its time on copying them


class MomentDesign(Design):
    phi: FeatureMap

    @property
    def hessian_cost(self) -> float:
        # A sweep of the whole map costs two of the half map's, and each moment a quarter of what a term does.
        return 2 + count(self.phi.dim, 2 * self.phi.degree) / (4 * self.size + 400)

    def _scorer(self, weights: Floats) -> Callable[[slice], Floats]:
        if self.size > _FEW:
            return super()._scorer(weights)
        return lambda rows: self.matrix(rows).dot(weights)

    @cached_property
    def _plan(self) -> "_Plan":
        return _plan(self.phi.dim, self.phi.degree)

    @property
    def _step(self) -> int:
        return max(1024, min(2**16, 2**19 // self.size)) // 16 * 16 + 8  # columns a power of 2 apart clash in cache

    def _block(self, rows: slice, hessian: bool) -> Floats:
        return self._filled(self.phi if hessian else self._plan.half, rows)

    def _packed(self, weights: Floats) -> Floats:
        square = np.zeros((self._plan.low, self._plan.half.size))
        square[self._plan.halves] = weights
        return square

    def _scores(self, block: Floats, packed: Floats) -> Floats:
        low, high = packed.shape
        return np.einsum("ij,ij->j", packed.dot(block.T[:high]), block.T[:low])  # type: ignore[no-any-return]

    def _gradient(self, block: Floats, r: Floats) -> Floats:
        return np.asarray((r if block.shape[1] == self.size else block.T[: self._plan.low] * r).dot(block))

    def _hessian(self, block: Floats, d: Floats | None) -> list[Floats]:
        parts = []
        for ending, start in self._plan.products:
            if self.size <= _THIN:
                columns = (block[:, j] if d is None else block[:, j] * d for j in ending)
                parts.append(np.array([column.dot(block[:, start:]) for column in columns]))
                continue
            first = block.T[ending]
            if d is not None:
                first *= d
            parts.append(first.dot(block[:, start:]))
        return parts

    def _unpacked(self, gradient: Floats, parts: Sequence[Floats]) -> tuple[Floats, Floats]:
        if not parts:
            return gradient[self._plan.halves], np.empty((0, 0))
        return gradient, np.concatenate(parts, axis=None)[self._plan.moment]


class _Plan:
    """The index tables for one d and one Q ≥ 1."""

    def __init__(self, dim: int, degree: int) -> None:
        self.dim, self.factors = dim, _factors(dim, degree)
        cut = degree // 2
        self.low, self.half = count(dim, cut), FeatureMap.polynomial(dim, degree - cut)
        self.halves = self._places(self.factors[:, :cut]), self._places(self.factors[:, cut:])
        # A thin product spends its time on reading; with many variables, neighbouring j share one.
        width = max(1 + dim // 10, 4 if degree == 2 else 1)
        self.products = [
            (np.flatnonzero(self.factors[:, -1] // width == j // width), int(np.searchsorted(self.factors[:, 0], j)))
            for j in range(0, dim + 1, width)
        ]

    @cached_property
    def moment(self) -> NDArray[np.int32]:
        """For each pair of terms, where their product stands among the results of `products`."""
        size = len(self.factors)
        row_start, filled = np.empty(size, np.intp), 0
        for ending, start in self.products:
            row_start[ending] = filled - start + (size - start) * np.arange(len(ending))
            filled += len(ending) * (size - start)
        table = np.empty((size, size), np.int32)
        factors, step = self.factors.T.astype(np.int16), max(1, 2**16 // size)
        for top in range(0, size, step):
            a, b = factors[:, top : top + step, None], factors[:, None, top:]
            # Of two sorted lists, the smaller halves of the pairs (a_i, b_(Q−1−i)) are the Q smallest of all.
            first, second = _sorted(np.minimum(a, b[::-1])), _sorted(np.maximum(a, b[::-1]))
            places = row_start[self._places(first)] + self._places(second)
            table[top : top + step, top:], table[top:, top : top + step] = places, places.T
        return table

    def _places(self, factors: Indices) -> Indices:
        """`order.position` for arrays of sorted factors: count back over the terms that come later."""
        degree = factors.shape[-1]
        places = np.full(factors.shape[:-1], count(self.dim, degree) - 1)
        for i in range(degree):
            places -= _later(self.dim, degree - i)[factors[..., i]]
        return places


def _sorted(lists: Indices) -> Indices:
    """Sorts along the first axis, which comes out last. A network of minima beats np.sort on many short lists."""
    planes = list(lists)
    for turn in range(len(planes)):
        for i in range(turn % 2, len(planes) - 1, 2):
            planes[i : i + 2] = np.minimum(planes[i], planes[i + 1]), np.maximum(planes[i], planes[i + 1])
    return np.moveaxis(np.stack(planes), 0, -1)


@lru_cache(maxsize=256)
def _later(dim: int, length: int) -> Indices:
    """For each factor j, how many sorted lists of this length use only factors after j."""
    return np.array([count(dim - j - 1, length) if j < dim else 0 for j in range(dim + 1)])


def _factors(dim: int, degree: int) -> Indices:
    return np.array(list(combinations_with_replacement(range(dim + 1), degree)))


_plan = lru_cache(maxsize=2)(_Plan)
