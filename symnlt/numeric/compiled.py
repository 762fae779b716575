"""`sweep` and `run` on tiles, compiled once for all polynomials and then cached on disk. Importing this may fail."""

from inspect import getsource
from typing import Any, NamedTuple
from zlib import crc32

import numba
import numpy as np
from numba import types, uintp
from numba.extending import overload
from numpy.lib.stride_tricks import as_strided

from symnlt.data.decimals import Array
from symnlt.numeric import horner, sweep, tiles
from symnlt.numeric.sweep import STEP, Routine
from symnlt.numeric.tiles import TILE, prefetch

_AHEAD = 1024  # floats past the next tile that are asked of memory, which covers its delay on the quickest score
_LINE = 8  # floats that memory hands over at a time
_GROUP = 2048  # rows that share a bound: their scores fit in the first-level cache
_SLAB = 4  # the most columns that LLVM parts well in one loop


class _Points(NamedTuple):
    """X[i, j] is flat[i·down + j·across]."""

    flat: Array
    down: int
    across: int
    adjacent: bool  # whether a row's variables follow one another, from its first column
    out: Array
    registers: Array  # the floats under `r`
    slab: Array  # room for a tile's rows of `_SLAB` columns


def run_sweep(
    X: Array, out: Array, tables: Routine, pad: float, factor: float, shared: bool, registers: int
) -> tuple[int, int]:
    """As `sweep.sweep`."""
    if len(X) < TILE:
        answers = np.empty(TILE, out.dtype)
        doubt = run_sweep(X[np.arange(TILE) % len(X)], answers, tables, pad, factor, shared, registers)
        out[:] = answers[: len(X)]
        return doubt
    if not X.flags.aligned or min(X.strides) < 0:
        X = X.copy()
    down, across = (stride // X.itemsize for stride in X.strides)
    length = (len(X) - 1) * down + (X.shape[1] - 1) * across + 1
    flat = X.ravel() if X.flags.c_contiguous else as_strided(X, (length,), (X.itemsize,))
    flat.flags.writeable = False
    size = registers * TILE
    space = np.empty(2 * size + _GROUP + (_SLAB + 1) * TILE)
    space = space[-space.ctypes.data // 8 % TILE :]  # LLVM takes a tile to be aligned to its own size
    adjacent = across == 1 and len(tables.variables) == X.shape[1]
    points = _Points(flat, down, across, adjacent, out.view(np.int64), space, space[2 * size + _GROUP :])
    low, high = _compiled(points, out.dtype.kind == "i", tables, pad, factor, TILE, _GROUP if shared else 1, size)
    return (_inside(low, out), high) if high else (0, 0)


def _inside(start: int, out: Array) -> int:
    """The last tile overlaps the one before, so as not to pass the end."""
    return min(start, len(out) - TILE)


def _fetch(X: _Points, start: int, tile: int, columns: Array, r: Any) -> None:
    """Rows become columns. Each width is spelt out, since only a loop of known width gets vector instructions."""
    rows, width = X.flat[_inside(start, X.out) * X.down :], len(columns)
    ahead = TILE * X.down + _AHEAD
    _ask(X.out, start, TILE)
    if X.adjacent and 2 <= width == X.down <= _SLAB:
        _ask(rows, ahead, TILE * width)
        if width == 2:
            _part(rows, 2, tile, X.registers)
        elif width == 3:
            _part(rows, 3, tile, X.registers)
        else:
            _part(rows, 4, tile, X.registers)
    elif X.adjacent and width >= _SLAB:
        for first in range(0, width, _SLAB):  # four columns at a time are copied out, and then parted as above
            j = min(first, width - _SLAB)
            for k in range(TILE):
                prefetch(rows, ahead + j * TILE + _SLAB * k)
                i, to = uintp(k * X.down + j), _SLAB * k
                four = rows[i], rows[i + uintp(1)], rows[i + uintp(2)], rows[i + uintp(3)]  # one vector's move
                X.slab[to], X.slab[to + 1], X.slab[to + 2], X.slab[to + 3] = four
            _part(X.slab, _SLAB, tile, X.registers[j * TILE :])
    else:
        for j in range(width):
            _ask(rows, ahead + columns[j] * max(X.across, TILE), TILE)
            column, register = rows[columns[j] * X.across :], X.registers[j * TILE :]
            if X.down == 1:
                _part(column, 1, tile, register)
            else:
                for k in range(TILE):
                    register[k] = column[uintp(k * X.down)]


@numba.njit(inline="always")  # type: ignore[untyped-decorator]
def _part(rows: Array, width: int, tile: int, registers: Array) -> None:
    """Unsigned indices spare Numba's test for negative ones, and a constant `tile` would be unrolled into scalars."""
    for k in range(uintp(tile)):
        for j in range(width):
            registers[uintp(j * TILE) + k] = rows[k * uintp(width) + uintp(j)]


def _ask(vector: Array, start: int, count: int) -> None:
    """A little at a time and between other work, since the processor drops the requests that it has no room for."""
    for offset in range(0, count, _LINE):
        prefetch(vector, start + offset)


def _record(out: Array, signs: bool, start: int, score: Any, bound: Any) -> Any:
    return tiles.store(out, signs, _inside(start, out), score, bound)


def _compile() -> Any:
    if numba.config.DISABLE_JIT:
        raise ImportError("tiles exist only in compiled code")
    # Numba's cache watches this file and the closure's values, but not the other files that are compiled in.
    sources = TILE, crc32("".join(map(getsource, (horner, sweep, tiles))).encode())

    def entry(X, signs, tables, pad, factor, tile, group, size):  # type: ignore[no-untyped-def]
        _ = sources
        space = X.registers
        r, m, s = tiles.as_tiles(space), tiles.as_tiles(space[size:]), tiles.as_tiles(space[2 * size :])
        return sweep.sweep(X, X.out, signs, tables, pad, factor, tile, group, r, m, s)

    for function in (horner.run, sweep.sweep, _inside, _ask):
        _stand_in(function, function)
    _stand_in(sweep.fetch, _fetch)
    _stand_in(sweep.zero, lambda: tiles.zero())
    _stand_in(sweep.ceiling, lambda t, earlier, group: tiles.ceiling(t, earlier))
    _stand_in(sweep.record, _record)
    # One signature serves every call: any layout of X, and the bits of signs or of scores.
    real, whole, truth = types.float64, types.intp, types.boolean
    vector, steps, given = real[::1], numba.from_dtype(STEP)[::1], types.Array(real, 1, "C", readonly=True)
    points = types.NamedTuple([given, whole, whole, truth, types.int64[::1], vector, vector], _Points)
    tables = types.NamedTuple([steps, steps, whole[::1], vector, vector], Routine)
    signature = (points, truth, tables, real, real, whole, whole, whole)
    try:
        return numba.njit(signature, nogil=True, cache=True)(entry)
    except Exception:  # the cache has no folder to be written to, or is damaged, which can raise anything
        return numba.njit(signature, nogil=True)(entry)


def _stand_in(function: Any, compiled: Any) -> None:
    # Nothing is allocated inside, so Numba need not count references.
    overload(function, strict=False, jit_options={"_nrt": False, "forceinline": True})(lambda *args: compiled)


_compiled = _compile()
