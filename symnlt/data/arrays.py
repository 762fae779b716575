"""Whatever holds the points, as one (n, d) array in which every number still stands for what it did.

An array is taken as it is, with no copy. A list or a DataFrame may mix types, and NumPy's common type would
round an integer above 2⁵³ and turn the float32 0.1 into 0.10000000149. Where no float64 stands for the same
number, the array holds Python's exact numbers instead, and SymPy's for such as √2.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from math import ulp
from numbers import Rational
from typing import Any

import numpy as np

from symnlt.data.columns import Header
from symnlt.data.decimals import Array, printed, value, widened
from symnlt.errors import Spelling, SymnltError

WHOLE = 2**53  # every integer up to this one is a float64


class RowError(SymnltError):
    """A refusal that some rows cause. Whoever read them from a file can name their lines instead."""

    def __init__(self, cause: str, *rows: int) -> None:
        super().__init__(cause)
        self.rows = rows

    def message(self, spell: Spelling = str) -> str:
        return f"{self.placed('row', self.rows)} (counting from 0): {self.cause}."

    @staticmethod
    def placed(noun: str, numbers: Sequence[int]) -> str:
        return f"{noun if len(numbers) == 1 else noun + 's'} {' and '.join(map(str, numbers))}"


def as_points(X: Any, dim: int | None = None) -> Array:
    """An (n, d) array of finite real numbers. Its dtype is `object` where no NumPy type holds them all."""
    points = arranged(X, dim)
    require_finite(points)
    return points


def arranged(X: Any, dim: int | None = None, names: Sequence[str] = (), fitted: Sequence[str] | None = None) -> Array:
    """`as_points` without the pass that looks for NaN.

    A DataFrame's columns are matched to the variables `names`, or to the columns that a model was `fitted` on.
    """
    X = _framed(X) if len(names) > 1 else X
    points = _from_frame(X, names, fitted) if hasattr(X, "columns") else as_array(X)
    if points.ndim == 1 and not points.size:
        points = points.reshape(0, dim or 1)
    elif points.ndim < 2:
        points = points.reshape((-1, 1) if dim in (None, 1) else (1, -1))
    if points.ndim > 2:
        raise SymnltError(f"X must have one row for each point, but its shape is {points.shape}.")
    if dim is not None and points.shape[1] != dim:
        variables = f" ({', '.join(names)})" if 0 < len(names) <= 8 else ""
        needs = f"a point needs {dim} {'coordinate' if dim == 1 else 'coordinates'}{variables}"
        hint = " Transpose it: each row is a point." if len(points) == dim else ""
        if len(points) == dim == 1:  # the row may as well be one point, of a space that has more variables
            hint = " If those are points, give each a row, as in [[1], [2]]. If not, keep only that variable's column."
        raise SymnltError(f"{needs}, but X has {points.shape[1]} in a row.{hint}")
    return points


def _framed(X: Any) -> Any:
    """One row of a DataFrame, such as `frame.iloc[0]`, as a DataFrame again, if it is to be read by name."""
    keys = X.index if hasattr(X, "to_frame") and hasattr(X, "index") else ()
    return X.to_frame().T if len(keys) and all(isinstance(key, str) for key in keys) else X


def as_array(values: Any) -> Array:
    """Real numbers in any shape."""
    if hasattr(values, "toarray"):
        raise SymnltError("X is a sparse matrix. Pass X.toarray().")
    if hasattr(values, "filled") and np.ma.is_masked(values):
        raise SymnltError(f"row {np.argwhere(np.atleast_1d(values.mask))[0, 0]} of X has a masked value.")
    try:
        array = np.asarray(values)
    except ValueError:
        lengths = [len(row) if hasattr(row, "__len__") else 1 for row in values]
        row = next((i for i, length in enumerate(lengths) if length != lengths[0]), None)
        cause = (
            "a cell is not one number" if row is None else f"row {row} has length {lengths[row]}, row 0 {lengths[0]}"
        )
        raise SymnltError(f"X is not a table: {cause}.") from None
    if isinstance(values, list | tuple) and array.dtype.kind != "O" and not _kept(values, array):
        array = _cells(values)
    if array.dtype.kind == "O":
        return as_exact(array)
    if array.dtype.kind not in "biuf":
        raise SymnltError(f"X must hold real numbers, not {array.dtype}.")
    return array


def side_by_side(columns: Sequence[Array]) -> Array:
    """Vectors of any real types as the columns of one array."""
    if len({column.dtype for column in columns}) > 1:
        columns = [widened(column) if column.dtype.char in "ef" else column for column in columns]
        if not all(map(fits_float64, columns)):
            columns = [as_exact(column) for column in columns]
    return np.stack(columns).T


def fits_float64(array: Array) -> bool:
    """Whether each number would stand for the same value as a float64."""
    if array.dtype.kind in "biu":
        return not array.size or (int(array.min()) >= -WHOLE and int(array.max()) <= WHOLE)
    return array.dtype.kind == "f" and array.dtype.itemsize == 8


def as_floats(array: Array) -> Array:
    """The nearest float64 values, infinite where they are too large."""
    if array.dtype.kind == "O":
        return np.array([nearest(_near(number)) for number in array.flat]).reshape(array.shape)
    if array.dtype == np.float64:
        return array
    with np.errstate(over="ignore"):
        return array.astype(np.float64)


def irrational_rows(points: Array) -> list[int]:
    """The rows that hold a number such as √2."""
    return [] if points.dtype.kind != "O" else [i for i, row in enumerate(points) if any(map(_is_irrational, row))]


def _is_irrational(cell: Any) -> bool:
    return bool(getattr(cell, "is_number", False) and not (cell.is_Rational or cell.is_Float) and cell.is_real)


def _near(number: Any) -> Any:
    if not _is_irrational(number):
        return number
    from symnlt.exact.signs import approximate

    return approximate(number, 80)


def nearest(above: Fraction | int, below: int = 1) -> float:
    """The float nearest to a quotient, among those that have its sign."""
    try:
        size = abs(float(above / below))
    except OverflowError:
        size = np.inf
    return max(size, ulp(0)) * (1 if above > 0 else -1) if above else 0.0


def is_finite(block: Array) -> bool:
    return block.dtype.kind != "f" or bool(np.isfinite(block).all())


def require_finite(points: Array) -> None:
    step = max(1, 2**18 // max(1, points.shape[1]))
    for start in range(0, len(points), step):
        if not is_finite(block := points[start : start + step]):
            row, column = np.argwhere(~np.isfinite(block))[0]
            raise _not_a_number((start + row, column), points[start + row, column])


def header_of(frame: Any) -> Header:
    """A DataFrame's names. Those of an array, and the numbers that pandas gives by default, are none."""
    labels = list(getattr(frame, "columns", ()))
    titles = list(map(str, labels)) if any(isinstance(label, str) for label in labels) else []
    return Header(titles, "X", ("Rename the columns, or pass X.to_numpy() to go by position.",))


def _from_frame(frame: Any, names: Sequence[str], fitted: Sequence[str] | None) -> Array:
    labels, header = list(frame.columns), header_of(frame)
    if places := header.places(names, fitted):
        labels = [labels[j] for j in places]
    elif len(names) == len(labels):
        header.require_positions(range(len(labels)), names)
    if not labels or len(set(labels)) < len(labels):
        raise SymnltError("the DataFrame needs a column for each variable, each with a name of its own.")
    columns = []
    for label in labels:
        try:
            columns.append(as_array(frame[label]))
        except SymnltError as error:
            raise SymnltError(f"column {label!r}: {error}") from None
    return side_by_side(columns)


def _leaves(values: Any, depth: int) -> Iterator[Any]:
    for _ in range(depth - 1):
        rows = list(values)
        if not set(map(type, rows)) <= {list, tuple}:  # a Series would yield its float32 cells as Python's floats
            rows = [np.asarray(row) if hasattr(row, "__array__") else row for row in rows]
        values = chain.from_iterable(rows)
    return chain(values)


def _cells(values: Any) -> Array:
    """The cells of nested lists, each in its own type."""
    shape = np.shape(values)
    return np.fromiter(_leaves(values, len(shape)), dtype=object).reshape(shape)


def _kept(values: Any, array: Array) -> bool:
    """Whether NumPy's common type left every cell of these lists as it was."""
    if array.dtype.kind != "f":
        return array.dtype.kind in "biu"
    types = set(map(type, _leaves(values, array.ndim)))
    if types <= {array.dtype.type} or (array.dtype == np.float64 and types <= {float, np.float64}):
        return True
    return types <= {float, np.float64, int, np.int64, bool} and not (abs(array) >= WHOLE).any()


def as_fractions(array: Array) -> Array:
    """`as_exact`, for work that takes only rationals."""
    exact = as_exact(array)
    for cell in filter(_is_irrational, exact.flat):
        raise SymnltError(f"this takes rational coordinates, and {cell} is irrational")
    return exact


def as_exact(array: Array) -> Array:
    """Each cell as a Fraction, or as it is if it is one of SymPy's irrational numbers."""
    exact = np.empty(array.shape, dtype=object)
    for index, cell in np.ndenumerate(array):
        if isinstance(cell, float | np.floating) and np.isfinite(cell):
            exact[index] = value(*printed(np.float64(cell) if isinstance(cell, float) else cell))
        elif isinstance(cell, Rational):
            exact[index] = Fraction(int(cell.numerator), int(cell.denominator))
        elif isinstance(cell, np.bool_):
            exact[index] = Fraction(int(cell))
        elif isinstance(cell, Decimal) and cell.is_finite() and abs(cell.adjusted()) < 5000:
            exact[index] = Fraction(cell)
        elif _is_irrational(cell):
            exact[index] = cell
        else:
            raise _not_a_number(index, cell)
    return exact


def _not_a_number(index: tuple[int, ...], cell: object) -> SymnltError:
    place = ", ".join(f"{word} {i}" for word, i in zip(("row", "column"), index or (0,), strict=False))
    if isinstance(cell, float | np.floating):
        return SymnltError(f"{place} of X (counting from 0) is {'NaN' if np.isnan(cell) else 'infinite'}.")
    return SymnltError(f"{place} of X (counting from 0) is {cell!r:.40}, not an integer, a fraction or a float.")
