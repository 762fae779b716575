"""Dense linear algebra on exact numbers, held in NumPy arrays of objects.

An entry is one of FLINT's rationals, or a `SurdNumber` such as 1 + √2. FLINT does the work wherever all are rational.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import total_ordering
from typing import Any

import numpy as np
import sympy as sp
from flint import fmpq, fmpq_mat
from numpy.typing import NDArray

from symnlt.exact.rationals import from_flint, to_flint
from symnlt.exact.surds import calculate, normal_form, quick_sign

Exact = NDArray[np.object_]


def _arithmetic(operation: Callable[[Any, Any], Any]) -> tuple[Callable[..., Any], Callable[..., Any]]:
    def apply(left: Any, right: Any) -> Any:
        if isinstance(right, np.ndarray):
            return NotImplemented
        value = calculate(operation, expression(left), expression(right))
        return to_flint(value) if value.is_Rational else SurdNumber(value)

    return apply, lambda right, left: apply(left, right)


@total_ordering
class SurdNumber:
    """An irrational sum of square roots, which adds, multiplies and compares as a rational does."""

    def __init__(self, value: sp.Expr) -> None:
        self.value = value

    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __mul__, __rmul__ = _arithmetic(operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv)

    def __neg__(self) -> Any:
        return 0 - self

    def __abs__(self) -> Any:
        return max(self, -self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SurdNumber) and self.value == other.value  # both are in normal form

    def __lt__(self, other: Any) -> bool:
        return quick_sign(expression(self - other)) < 0


def element(value: sp.Expr) -> fmpq | SurdNumber | None:
    """None unless the value is a sum of rationals and their square roots."""
    if (normal := value if value.is_Rational else normal_form(value)) is None:
        return None
    return to_flint(normal) if normal.is_Rational else SurdNumber(normal)


def expression(number: Any) -> sp.Expr:
    return number.value if isinstance(number, SurdNumber) else from_flint(fmpq(number))


def zeros(*shape: int) -> Exact:
    return np.full(shape, fmpq(0), object)


def product(A: Exact, B: Exact) -> Exact:
    """A matrix times a matrix or a vector."""
    left, right = _in_flint(A), _in_flint(B[:, None] if B.ndim == 1 else B)
    if left is None or right is None:
        return np.asarray(A.dot(B))
    return np.array((left * right).entries(), object).reshape(len(A), *B.shape[1:])


def echelon(A: Exact) -> tuple[Exact, list[int]]:
    """The rows of the reduced row echelon form that are not 0, and the column of each one's pivot."""
    if (rational := _in_flint(A)) is not None:
        reduced, rank = rational.rref()
        rows = np.array(reduced.entries(), object).reshape(A.shape)[:rank]
        return rows, [next(j for j, value in enumerate(row) if value) for row in rows]
    rows, pivots = A + fmpq(0), list[int]()
    for column in range(A.shape[1]):
        top = len(pivots)
        if len(filled := np.flatnonzero(rows[top:, column])):
            rows[[top, top + filled[0]]] = rows[[top + filled[0], top]]
            unit = rows[top] / rows[top, column]
            rows -= np.outer(rows[:, column], unit)
            rows[top] = unit
            pivots.append(column)
    return rows[: len(pivots)], pivots


def solution(A: Exact, b: Exact) -> Exact | None:
    """Some x with Ax = b, if there is one.

    >>> solution(np.array([[SurdNumber(sp.sqrt(2)), 1], [1, 1]], object), np.array([1, 0], object))[0].value
    1 + sqrt(2)
    """
    rows, pivots = echelon(np.column_stack([A, b]))
    if A.shape[1] in pivots:
        return None
    x = zeros(A.shape[1])
    x[pivots] = rows[:, -1]
    return x


def solved(A: Exact, b: Exact) -> Exact:
    """The x with Ax = b, where A is regular."""
    left, right = _in_flint(A), _in_flint(b[:, None])
    if left is None or right is None:
        return echelon(np.column_stack([A, b]))[0][:, -1]
    return np.array(left.solve(right).entries(), object)


def _in_flint(A: Exact) -> fmpq_mat | None:
    try:
        return fmpq_mat(*A.shape, A.ravel().tolist())
    except TypeError:  # an entry is a SurdNumber
        return None
