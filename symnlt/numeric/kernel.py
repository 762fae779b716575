"""`sweep` and `run`, compiled by Numba for tiles of rows: once for all polynomials, and then cached on disk."""

from inspect import getsource
from typing import Any
from zlib import crc32

import numba
import numpy as np
from numba import types
from numba.extending import overload

from symnlt.data.decimals import Array
from symnlt.numeric import horner, sweep, tiles
from symnlt.numeric.sweep import STEP, Tables
from symnlt.numeric.tiles import TILE

_GROUP = 64 * TILE  # rows that share a bound: their scores fit in the first-level cache


def run_sweep(X: Array, out: Array, tables: Tables, pad: float, factor: float, shared: bool, registers: int) -> bool:
    if len(X) < TILE:
        answers = np.empty(TILE, out.dtype)
        doubt = run_sweep(X[np.arange(TILE) % len(X)], answers, tables, pad, factor, shared, registers)
        out[:] = answers[: len(X)]
        return doubt
    size = registers * TILE
    space = np.empty(TILE + 2 * size + _GROUP)
    space = space[-space.ctypes.data // 8 % TILE :]  # LLVM takes a tile to be aligned to its own size
    signs, group = out.dtype.kind == "i", _GROUP if shared else 1
    return bool(_compiled(X, out.view(np.int64), signs, tables, pad, factor, group, space, size))


def _compile() -> Any:
    # Numba's cache watches this file and the closure's values, but not the other files that are compiled in.
    sources = crc32("".join(map(getsource, (horner, sweep, tiles))).encode())

    def entry(X, out, signs, tables, pad, factor, group, space, size):  # type: ignore[no-untyped-def]
        _ = sources
        r, m, s = tiles.registers(space), tiles.registers(space[size:]), tiles.registers(space[2 * size :])
        return sweep.sweep(X, out, signs, tables, pad, factor, TILE, group, r, m, s)

    for function, compiled in {
        horner.run: horner.run,
        sweep.sweep: sweep.sweep,
        sweep.coordinate: lambda X, start, tile, column, origin, scale: (tiles.load(X, start, column) - origin) * scale,
        sweep.zero: lambda: tiles.zero(),
        sweep.ceiling: lambda t, earlier, group: tiles.ceiling(t, earlier),
        sweep.record: lambda out, signs, start, score, bound: tiles.store(out, signs, start, score, bound),
    }.items():
        _stand_in(function, compiled)
    # One signature serves every call: any layout of X, and the bits of signs or of scores.
    real, vector, steps = types.float64, types.float64[::1], numba.from_dtype(STEP)[::1]
    X = types.Array(real, 2, "A", readonly=True, aligned=False)
    tables = types.NamedTuple([steps, steps, types.intp[::1], vector, vector], Tables)
    signature = types.boolean(X, types.int64[::1], types.boolean, tables, real, real, types.intp, vector, types.intp)
    try:
        return numba.njit(signature, nogil=True, cache=True)(entry)
    except (RuntimeError, OSError):  # there is no folder that the cache can be written to
        return numba.njit(signature, nogil=True)(entry)


def _stand_in(function: Any, compiled: Any) -> None:
    # Nothing is allocated inside, so Numba need not count references.
    overload(function, strict=False, jit_options={"_nrt": False, "forceinline": True})(lambda *args: compiled)


_compiled = _compile()
