"""Columns of numbers and words as CSV or as JSON lines. A word stays text, also in a spreadsheet."""

import csv
import io
import json
import math
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

import numpy as np

from symnlt.data.decimals import Array, spelt
from symnlt.errors import printable

if TYPE_CHECKING:
    import polars as pl

Values = Array | list[Any]  # floats, integers, words or SymPy's numbers

_FEW = 500  # rows, which do not repay loading Polars, or its fixed cost for each column
_SHARE = 2_000  # rows, which repay a thread
# A spreadsheet would run a cell that starts so. A lone sign and a plain number are safe.
_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?!(?:\d*\.?\d*|inf)$))")


def csv_lines(columns: Sequence[Values]) -> bytes:
    r"""One line for each row.

    >>> csv_lines([[1.0, 2.5e-7], ["a, b", "=A1"]])
    b'1,"a, b"\n2.5e-07,\'=A1\n'
    """
    if len(columns[0]) <= _FEW:
        text = io.StringIO()
        cells = ([_csv_cell(cell) for cell in as_list(column)] for column in columns)
        csv.writer(text, lineterminator="\n").writerows(zip(*cells, strict=True))
        return text.getvalue().encode()
    import polars as pl

    def lines(start: int) -> bytes:
        out = io.BytesIO()
        table = pl.DataFrame({str(j): _series(column[start : start + step]) for j, column in enumerate(columns)})
        table.write_csv(out, include_header=False)
        return out.getvalue()

    # Polars spells a column on one core, and lets go of the interpreter meanwhile.
    step = max(_SHARE, -(-len(columns[0]) // pl.thread_pool_size()))
    with ThreadPoolExecutor() as pool:
        return b"".join(pool.map(lines, range(0, len(columns[0]), step)))


def json_lines(names: Sequence[str], columns: Sequence[Values]) -> bytes:
    """One object for each row."""
    quoted = json.JSONEncoder(ensure_ascii=False).encode
    pairs = (
        [f"{key}: {_cell(cell, quoted)}" for cell in as_list(column)]
        for key, column in zip(map(quoted, names), columns, strict=True)
    )
    return "".join("{" + ", ".join(row) + "}\n" for row in zip(*pairs, strict=True)).encode()


def as_list(column: Values) -> list[Any]:
    return column if isinstance(column, list) else column.tolist()


def to_digits(values: Array, digits: int) -> Array:
    """Floats rounded to so many significant digits.

    >>> to_digits(np.array([2 / 3, 0, -2e-30 / 3]), 3).tolist()
    [0.667, 0.0, -6.67e-31]
    """
    with np.errstate(all="ignore"):
        places = digits - 1 - np.floor(np.log10(abs(values)))
        power = 10.0**places
        rounded: Array = np.rint(values * power) / power
    far = np.flatnonzero(~((places >= 0) & (places <= 22)))  # a float64 holds the powers of ten up to 10²²
    rounded[far] = [float(f"{value:.{digits}g}") for value in values[far].tolist()]
    return rounded


def _cell(cell: Any, word: Callable[[str], str]) -> str:
    if type(cell) is int or (type(cell) is float and math.isfinite(cell)):
        return spelt(cell)
    return word(str(cell))


def _csv_cell(cell: Any) -> str:
    """An exact number such as -sqrt(2) is nobody's text, and a spreadsheet that works it out gets its value."""
    return str(cell) if getattr(cell, "is_number", False) else _cell(cell, _inert)


def _inert(word: str) -> str:
    return "'" + word if _FORMULA.match(word := printable(word)) else word


def _series(column: Values) -> "pl.Series":
    """`_csv_cell` for a whole column at once."""
    import polars as pl

    if isinstance(column, list) or column.dtype.kind not in "iufU":
        return pl.Series([_csv_cell(cell) for cell in as_list(column)])
    series = pl.Series(column)
    if column.dtype.kind == "U":
        return series.replace_strict({word: _inert(word) for word in series.unique()})
    if column.dtype.kind != "f":
        return series
    text, size = series.cast(pl.String), abs(column)
    if (np.floor(size) == size).any():
        text = text.str.strip_suffix(".0")
    far = np.flatnonzero(((size < 1e-4) & (size > 0)) | (size >= 1e16))  # Polars writes exponents in its own way
    return text.scatter(far, [_csv_cell(cell) for cell in column[far].tolist()]) if len(far) else text
