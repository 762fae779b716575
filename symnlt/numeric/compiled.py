"""`sweep` and `run`, compiled by Numba: once for all polynomials, and then cached on disk. Importing this may fail.

They run on tiles, a type for one number from each of 32 or 64 rows, held in the processor's vector registers. Plain
Numba loops over the rows store every intermediate value to memory, and take up to twice as long. With tiles the
running value of Horner's rule stays in registers, and the rows share the cost of looking a step up. A multiplication
and an addition may be fused; nothing is reordered.
"""

import operator
from collections.abc import Callable
from inspect import getsource
from typing import Any
from zlib import crc32

import numba
import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from symnlt.data.decimals import Array
from symnlt.numeric import horner, sweep
from symnlt.numeric.sweep import STEP, Routine

# Eight vector registers, which keep the multipliers busy. Numba keeps a cache for each kind of processor.
TILE = 64 if binding.get_host_cpu_features().get("avx512f") else 32
_AHEAD = 128  # rows that are fetched from memory before they are needed
_GROUP = 2048  # rows that share a bound: their scores fit in the first-level cache

_INT = ir.IntType(32)
_FLOATS, _WORDS = ir.VectorType(ir.DoubleType(), TILE), ir.VectorType(ir.IntType(64), TILE)


class _TileType(types.Type):  # type: ignore[misc]
    pass


_tile = _TileType("Tile")
register_model(_TileType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))
_intrinsic: Callable[[Callable[..., Any]], Any] = intrinsic


@_intrinsic
def zero(typing: Any) -> Any:
    return _tile(), lambda *_: _FLOATS(None)


@_intrinsic
def _as_tiles(typing: Any, space: Any) -> Any:
    """An array of floats, aligned to the size of a tile, as an array of tiles."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(context.make_array(space)(context, builder, args[0]).data, _FLOATS.as_pointer())

    return types.CPointer(_tile)(space), build


@_intrinsic
def load(typing: Any, X: Any, start: Any, column: Any) -> Any:
    """X[start : start + TILE, column], in any layout."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer, stride = _address(context, builder, X, *args)
        _prefetch(builder, pointer, stride, args[2])
        tile = _FLOATS(ir.Undefined)
        for row in range(TILE):
            tile = builder.insert_element(tile, builder.load(pointer, align=1), _INT(row))
            pointer = cgutils.pointer_add(builder, pointer, stride)
        return tile

    return _tile(X, types.intp, types.intp), build


@_intrinsic
def store(typing: Any, out: Any, signs: Any, start: Any, score: Any, bound: Any) -> Any:
    """As `sweep.record`, into the bits of an int64 array."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array, signs, start, score, bound = args
        sure = builder.fcmp_ordered(">", _abs(builder, score), bound)
        sign = builder.select(builder.fcmp_ordered(">", score, _FLOATS(None)), _WORDS(1), _WORDS(-1))
        answers = builder.select(sure, builder.select(signs, sign, builder.bitcast(score, _WORDS)), _WORDS(None))
        pointer, _ = _address(context, builder, out, array, start)
        builder.store(answers, builder.bitcast(pointer, _WORDS.as_pointer()), align=1)
        return builder.icmp_unsigned("!=", builder.bitcast(sure, ir.IntType(TILE)), ir.IntType(TILE)(-1))

    return types.boolean(out, signs, types.intp, score, bound), build


def _lanewise(instruction: Callable[[Any, Any, Any], Any], *operators: Any) -> Any:
    """An operation on a tile and a tile or a number."""

    @_intrinsic
    def apply(typing: Any, a: Any, b: Any) -> Any:
        return _tile(a, b), lambda _, builder, __, args: instruction(builder, args[0], _spread(builder, args[1]))

    for function in operators:
        overload(function)(lambda a, b: (lambda a, b: apply(a, b)) if a == _tile else None)
    return apply


def _ceiling(builder: Any, t: Any, earlier: Any) -> Any:
    size = _abs(builder, t)
    return builder.select(builder.fcmp_ordered(">", size, earlier), size, earlier)


ceiling = _lanewise(_ceiling)
_lanewise(lambda builder, a, b: builder.fadd(a, b, flags=["contract"]), operator.add, operator.iadd)
_lanewise(lambda builder, a, b: builder.fmul(a, b, flags=["contract"]), operator.mul, operator.imul)
_lanewise(lambda builder, a, b: builder.fsub(a, b), operator.sub)


def _spread(builder: Any, value: Any) -> Any:
    if value.type == _FLOATS:
        return value
    first = builder.insert_element(_FLOATS(ir.Undefined), value, _INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT, TILE)(None))


def _abs(builder: Any, tile: Any) -> Any:
    return _call(builder, f"llvm.fabs.v{TILE}f64", _FLOATS, tile)


def _address(context: Any, builder: Any, kind: Any, array: Any, start: Any, *column: Any) -> tuple[Any, Any]:
    """Where a tile begins, and the bytes from row to row. The last tile overlaps the one before, to stay inside."""
    array = context.make_array(kind)(context, builder, array)
    last = builder.sub(builder.extract_value(array.shape, 0), start.type(TILE))
    start = builder.select(builder.icmp_signed("<", start, last), start, last)
    pointer = cgutils.get_item_pointer(context, builder, kind, array, [start, *column])
    return pointer, builder.extract_value(array.strides, 0)


def _prefetch(builder: Any, pointer: Any, stride: Any, column: Any) -> None:
    """Asks for this column's share of a later tile, were X in C order. A wrong address does no harm."""
    ahead = builder.add(builder.mul(stride, stride.type(_AHEAD)), builder.mul(column, stride.type(8 * TILE - 8)))
    for line in range(0, 8 * TILE, 64):
        address = cgutils.pointer_add(builder, pointer, builder.add(ahead, ahead.type(line)), cgutils.voidptr_t)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _INT(0), _INT(3), _INT(1))


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    signature = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)


def run_sweep(X: Array, out: Array, tables: Routine, pad: float, factor: float, shared: bool, registers: int) -> bool:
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
    if numba.config.DISABLE_JIT:
        raise ImportError("tiles exist only in compiled code")
    # Numba's cache watches this file and the closure's values, but not the other files that are compiled in.
    sources = TILE, crc32("".join(map(getsource, (horner, sweep))).encode())

    def entry(X, out, signs, tables, pad, factor, group, space, size):  # type: ignore[no-untyped-def]
        _ = sources
        r, m, s = _as_tiles(space), _as_tiles(space[size:]), _as_tiles(space[2 * size :])
        return sweep.sweep(X, out, signs, tables, pad, factor, TILE, group, r, m, s)

    for function, compiled in {
        horner.run: horner.run,
        sweep.sweep: sweep.sweep,
        sweep.coordinate: lambda X, start, tile, column, origin, scale: (load(X, start, column) - origin) * scale,
        sweep.zero: lambda: zero(),
        sweep.ceiling: lambda t, earlier, group: ceiling(t, earlier),
        sweep.record: lambda out, signs, start, score, bound: store(out, signs, start, score, bound),
    }.items():
        _stand_in(function, compiled)
    # One signature serves every call: any layout of X, and the bits of signs or of scores.
    real, vector, steps = types.float64, types.float64[::1], numba.from_dtype(STEP)[::1]
    X = types.Array(real, 2, "A", readonly=True, aligned=False)
    tables = types.NamedTuple([steps, steps, types.intp[::1], vector, vector], Routine)
    signature = types.boolean(X, types.int64[::1], types.boolean, tables, real, real, types.intp, vector, types.intp)
    try:
        return numba.njit(signature, nogil=True, cache=True)(entry)
    except Exception:  # the cache has no folder to be written to, or is damaged, which can raise anything
        return numba.njit(signature, nogil=True)(entry)


def _stand_in(function: Any, compiled: Any) -> None:
    # Nothing is allocated inside, so Numba need not count references.
    overload(function, strict=False, jit_options={"_nrt": False, "forceinline": True})(lambda *args: compiled)


_compiled = _compile()
