"""Scores at points such as (√2, 1), which no array of integers can hold. They are worked out in exact algebra."""

from collections.abc import Callable
from functools import cache

import numpy as np
import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.data.arrays import RowError, irrational_rows, nearest
from symnlt.data.decimals import Array
from symnlt.errors import SymnltError, Undecided
from symnlt.exact.signs import approximate


def answer(
    boundary: Boundary, points: Array, at_zero: int | None, usual: Callable[[Array, int | None], Array]
) -> Array:
    """Signs, with `at_zero` where the score is 0; or the scores, if that is None. Other rows get the `usual` answer."""
    special = irrational_rows(points)
    if not special:
        return usual(points, at_zero)

    @cache
    def score(*point: object) -> float:
        return nearest(approximate(boundary.phi.value(boundary.polynomial, list(map(sp.sympify, point)))))

    out, others = np.empty(len(points)), np.delete(np.arange(len(points)), special)
    try:
        out[others] = usual(points[others], None)
    except RowError as error:
        raise RowError(error.cause, *others[list(error.rows)].tolist()) from None
    for row in special:
        try:
            out[row] = score(*points[row])
        except Undecided:
            raise
        except SymnltError as error:
            raise RowError(error.cause, row) from None
    return out if at_zero is None else np.where(out == 0, at_zero, np.sign(out)).astype(np.int64)
