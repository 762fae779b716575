"""Z = Φ(X), in float64.

In the order of Φ_Q, the terms of one degree that begin with x_j are x_j times a run of the terms of the degree
below. So Z is filled by columns, one multiplication for each entry, and threads take a share of the rows.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from numbers import Number
from typing import Any

import numpy as np

from symnlt.boundaries.derivation import BoundaryLike, as_boundary
from symnlt.boundaries.feature_map import CompleteMap, FeatureMap, Terms, feature_map
from symnlt.data.arrays import RowError, arranged, as_floats, is_finite, require_finite
from symnlt.data.decimals import Array
from symnlt.errors import SymnltError
from symnlt.numeric.pieces import OnColumns, formula
from symnlt.numeric.threads import blocks_of, checked, in_blocks, thread_limit

_ROWS = 2**18  # of Φ_Q at a time: a page of Z is then filled while it is still in cache from being cleared
_CACHED = 2**15  # entries that stay in cache while they are transposed, or while a typed term is worked out
_SHARED, _RUN = 2**21, 2**12  # a thread needs this many entries of Z, and this many rows, to repay starting it


def transform(
    X: Any, phi: FeatureMap | Terms | BoundaryLike = None, *, kernel: str | None = None, threads: int | None = None
) -> Array:
    """Φ of each row of X: an (n, phi.size) array in Fortran order.

    `X` is an (n, d) array, list or DataFrame. `phi` is a `FeatureMap`, its terms as text or in a list, or a boundary,
    an equation or a fitted model, whose map is meant. A `kernel` may stand for it. `threads` limits the threads.

    Raises `SymnltError` for a row at which a term has no finite value, and if Z does not fit in memory.

    >>> transform([[2, 3]], FeatureMap.polynomial(2, 2))
    array([[1., 2., 3., 4., 6., 9.]])
    """
    if kernel is not None or phi is None:
        given = None if phi is None else _map_of(phi)[0]
        phi = feature_map(given, arranged(X, None, ()).shape[1], None, None, kernel)
    phi, columns = _map_of(phi)
    points = arranged(X, phi.dim, () if isinstance(X, np.ndarray) else list(map(str, phi.variables)), columns)
    phi.check_size()
    Z = _allocate(len(points), phi.size)
    if not (isinstance(phi, CompleteMap) and phi.degree):  # otherwise a NaN in X shows in Z
        require_finite(points)

    def block(rows: slice) -> None:
        with np.errstate(all="ignore"):
            fill(Z[rows], points[rows], phi)
        if not (_cannot_overflow(Z[rows], phi) or is_finite(Z[rows])):
            require_finite(points)
            require_defined(Z[rows], phi.terms, rows.start)

    threads = checked(threads) or thread_limit()
    threads = max(1, min(threads, Z.size // _SHARED, len(Z) // _RUN))
    most = _ROWS if isinstance(phi, CompleteMap) else _CACHED
    in_blocks(block, blocks_of(0, len(points), most, threads), threads)
    return Z


def _map_of(given: Any) -> tuple[FeatureMap, Sequence[str] | None]:
    """And the columns that it was fitted on, if it is a model's."""
    if isinstance(given, FeatureMap):
        return given, None
    if isinstance(given, Number):
        raise SymnltError(f"transform needs a FeatureMap, such as FeatureMap.polynomial(2, 3), not the number {given}")
    # Terms may have a head, as in "z = (1, x^2)", so only what has no comma is taken for an equation.
    is_equation = isinstance(given, str) and "," not in given and any(relation in given for relation in "=<>≤≥")
    if isinstance(given, list | tuple | str) and not is_equation:
        return FeatureMap.parse(given), None
    boundary = as_boundary(given)
    return boundary.phi, boundary.fitted.columns if boundary.fitted else None


def fill(Z: Array, X: Array, phi: FeatureMap) -> None:
    """Writes Φ of the rows X into Z, fastest in Fortran order. Checks nothing, and is safe in threads."""
    z = Z.T
    if not isinstance(phi, CompleteMap):
        x = np.ascontiguousarray(as_floats(X).T)
        for column, term in zip(z, _formulas(phi), strict=True):
            column[:] = term(x)
        return
    z[0] = 1
    if phi.degree:
        step = max(64, _CACHED // phi.dim)
        for start in range(0, len(X), step):
            z[1 : phi.dim + 1, start : start + step] = as_floats(X[start : start + step]).T
    with np.errstate():  # which also restores the buffer's size
        np.setbufsize(128)  # or NumPy would copy columns of a few thousand rows into its buffer and out again
        for variable, source, target in _products(phi.dim, phi.degree):
            np.multiply(z[source], z[variable], out=z[target])


def require_defined(values: Array, terms: Any, first_row: int) -> None:
    """Refuses a block in which some term has no finite value."""
    for row, column in np.argwhere(~np.isfinite(values))[:1]:
        cause = "is not a real number" if np.isnan(values[row, column]) else "is infinite or too large for a float"
        raise RowError(f"{terms[column]} {cause}", first_row + int(row))


def _cannot_overflow(Z: Array, phi: FeatureMap) -> bool:
    """A look at the linear terms, which spares one at all the others."""
    if not isinstance(phi, CompleteMap) or phi.degree < 2:
        return False
    x, limit = Z[:, 1 : phi.dim + 1], 2 ** (1023 / phi.degree)
    return bool(-limit < x.min() and x.max() < limit)


def _allocate(rows: int, terms: int) -> Array:
    try:
        return np.empty((rows, terms), order="F")
    except (MemoryError, ValueError):
        raise SymnltError(
            f"Z would have {rows:,} rows of {terms:,} terms, which is more than fits in memory. "
            "Lower the degree, or transform fewer rows at a time."
        ) from None


@lru_cache(maxsize=32)
def _formulas(phi: FeatureMap) -> list[OnColumns]:
    return [formula(term, phi.variables) for term in phi.terms]


def _products(dim: int, degree: int) -> Iterator[tuple[int, slice, slice]]:
    """For each run of terms: the column of its variable, the run that this multiplies, and its own place."""
    starts, end = list(range(1, dim + 1)), dim + 1
    for _ in range(degree - 1):
        below = end
        for j, start in enumerate(starts):
            starts[j], end = end, end + below - start
            yield j + 1, slice(start, below), slice(starts[j], end)
