"""One pass over the rows in floating point, which answers where a score is larger than its rounding bound.

`sweep` is the whole logic. Python runs it with the four NumPy functions below, on tiles of thousands of rows.
compiled.py compiles the same function with its own four, on tiles that fit in the processor's vector registers.
"""

from typing import Any, NamedTuple

import numpy as np

from symnlt.data.decimals import Array
from symnlt.numeric.horner import run

STEP = np.dtype([("op", "u4"), ("j", "u4"), ("k", "u8"), ("a", "f8"), ("b", "f8")], align=True)


class Routine(NamedTuple):
    """Lists for NumPy, and arrays for the kernel."""

    score: Any  # the program with the coefficients
    magnitude: Any  # and with at least their sizes
    variables: Any
    origin: Any  # the program's variables are (x − origin)·scale
    scale: Any

    def as_arrays(self) -> "Routine":
        kinds: tuple[Any, ...] = (STEP, STEP, np.intp, np.float64, np.float64)
        return Routine(*(np.array(table, kind) for table, kind in zip(self, kinds, strict=True)))


def sweep(
    X: Any,
    out: Any,
    signs: bool,
    tables: Routine,
    pad: float,
    factor: float,
    tile: int,
    group: int,
    r: Any,
    m: Any,
    s: Any,
) -> tuple[int, int]:
    """Writes scores, or their `signs`, and 0 where in doubt. Returns rows `low` and `high` that enclose those.

    The rows of a `group` share a bound, from the largest of their coordinates; in a group of 1 each has its own.
    r, m and s are registers for the scores' run, the bound's run, and the tiles' scores.
    """
    score, magnitude, variables, origin, scale = tables
    low, high, stride = 0, 0, max(tile, group)
    for first in range(0, len(out), stride):
        starts = range(first, min(first + stride, len(out)), tile)
        for i in range(len(variables)):
            m[i] = zero()
        for k, start in enumerate(starts):
            fetch(X, start, tile, variables, r)
            for i in range(len(variables)):
                if origin[i] or scale[i] != 1:
                    r[i] = (r[i] - origin[i]) * scale[i]
                m[i] = ceiling(r[i], m[i], group)
            s[k] = run(score, r)
        for i in range(len(variables)):
            m[i] += pad
        bound = run(magnitude, m) * factor
        for k, start in enumerate(starts):
            if record(out, signs, start, s[k], bound):
                low, high = low if high else start, start + tile
    return low, high


def zero() -> Any:
    return 0.0


def fetch(X: Any, start: int, tile: int, columns: Any, r: Any) -> None:
    for i, column in enumerate(columns):
        x = X[start : start + tile, column]
        r[i] = x if len(x) < 512 else np.ascontiguousarray(x)  # a copy repays itself on a long strided column


def ceiling(t: Any, earlier: Any, group: int) -> Any:
    """At least |t| and `earlier`, which here is zero, since a group is one tile."""
    sizes = abs(t)
    return sizes if group == 1 else float(sizes[sizes.argmax()])


def record(out: Array, signs: bool, start: int, score: Any, bound: Any) -> bool:
    sure = np.subtract(score > bound, score < -bound, dtype=np.int8)  # −1, 0 or 1
    out[start : start + len(sure)] = sure if signs else np.where(sure, score, 0)
    return bool(np.count_nonzero(sure) < len(sure))
