"""`sweep`, compiled by Numba once for all polynomials.

A value here is a tile of 32 rows, as one LLVM vector. While a program runs, its running value stays in the
processor's vector registers, so a step costs one load for each operand and no store, and the cost of looking the
step up is shared by 32 rows. A multiplication and an addition may be fused; nothing is reordered.
"""

import operator
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from symnlt.numeric import horner, sweep
from symnlt.numeric.decimals import Array

TILE = 32
AHEAD = 4
GROUP = 64 * TILE

_VECTOR = ir.VectorType(ir.DoubleType(), TILE)
_WORDS = ir.VectorType(ir.IntType(64), TILE)
_INT = ir.IntType(32)


class _Tile(types.Type):  # type: ignore[misc]
    pass


_tile = _Tile("Tile")
register_model(_Tile)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _abs(builder: Any, vector: Any) -> Any:
    signature = ir.FunctionType(_VECTOR, [_VECTOR])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, f"llvm.fabs.v{TILE}f64"), [vector])


def _spread(builder: Any, value: Any) -> Any:
    """A number as a vector."""
    if value.type == _VECTOR:
        return value
    first = builder.insert_element(_VECTOR(ir.Undefined), value, _INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT, TILE)(None))


def _address(context: Any, builder: Any, kind: Any, array: Any, start: Any, *column: Any) -> tuple[Any, Any]:
    """Where a tile begins, and the bytes from row to row. The last tile overlaps the one before, to stay inside."""
    array = context.make_array(kind)(context, builder, array)
    last = builder.sub(builder.extract_value(array.shape, 0), start.type(TILE))
    start = builder.select(builder.icmp_signed("<", start, last), start, last)
    pointer = cgutils.get_item_pointer(context, builder, kind, array, [start, *column])
    return pointer, builder.extract_value(array.strides, 0)


def _arithmetic(instruction: str, *operators: Any) -> None:
    @intrinsic  # type: ignore[untyped-decorator]
    def apply(typing: Any, a: Any, b: Any) -> Any:
        return _tile(a, b), lambda _, builder, __, args: getattr(builder, instruction)(
            args[0], _spread(builder, args[1]), flags=["contract"]
        )

    for function in operators:
        overload(function)(lambda a, b: (lambda a, b: apply(a, b)) if a == _tile else None)


_arithmetic("fadd", operator.add, operator.iadd)
_arithmetic("fmul", operator.mul, operator.imul)


@intrinsic  # type: ignore[untyped-decorator]
def _coordinate(typing: Any, X: Any, start: Any, column: Any, origin: Any, scale: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer, stride = _address(context, builder, X, *args[:3])
        x = _VECTOR(ir.Undefined)
        # Ask now for this column's share of a later tile: four cache lines, if X is in C order.
        ahead = builder.add(
            builder.mul(stride, stride.type(AHEAD * TILE)), builder.mul(args[2], stride.type(8 * TILE - 8))
        )
        prefetch = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT, _INT, _INT]), "llvm.prefetch.p0"
        )
        for line in range(0, 8 * TILE, 64):
            builder.call(
                prefetch,
                [
                    cgutils.pointer_add(builder, pointer, builder.add(ahead, ahead.type(line)), cgutils.voidptr_t),
                    _INT(0),
                    _INT(3),
                    _INT(1),
                ],
            )
        for first in range(0, TILE, 4):
            for row in range(4):
                x = builder.insert_element(
                    x,
                    builder.load(cgutils.pointer_add(builder, pointer, builder.mul(stride, stride.type(row))), align=1),
                    _INT(first + row),
                )
            pointer = cgutils.pointer_add(builder, pointer, builder.mul(stride, stride.type(4)))
            pointer = builder.asm(ir.FunctionType(pointer.type, [pointer.type]), "", "=r,0", [pointer], True)
        return builder.fmul(builder.fsub(x, _spread(builder, args[3])), _spread(builder, args[4]))

    return _tile(X, types.intp, types.intp, origin, scale), build


@intrinsic  # type: ignore[untyped-decorator]
def _ceiling(typing: Any, t: Any, earlier: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        a, b = (_abs(builder, vector) for vector in args)
        return builder.select(builder.fcmp_ordered(">", a, b), a, b)

    return _tile(t, earlier), build


@intrinsic  # type: ignore[untyped-decorator]
def _record(typing: Any, out: Any, signs: Any, start: Any, score: Any, bound: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array, signs, start, score, bound = args
        sure = builder.fcmp_ordered(">", _abs(builder, score), bound)
        sign = builder.select(builder.fcmp_ordered(">", score, _VECTOR(None)), _WORDS(1), _WORDS(-1))
        answers = builder.select(sure, builder.select(signs, sign, builder.bitcast(score, _WORDS)), _WORDS(None))
        pointer, _ = _address(context, builder, out, array, start)
        builder.store(answers, builder.bitcast(pointer, _WORDS.as_pointer()), align=1)
        return builder.icmp_unsigned("!=", builder.bitcast(sure, ir.IntType(TILE)), ir.IntType(TILE)(-1))

    return types.boolean(out, signs, types.intp, score, bound), build


@intrinsic  # type: ignore[untyped-decorator]
def _registers(typing: Any, space: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(context.make_array(space)(context, builder, args[0]).data, _VECTOR.as_pointer())

    return types.CPointer(_tile)(space), build


def _stands_for(function: Any, compiled: Any) -> None:
    overload(function, strict=False, jit_options=_OPTIONS)(lambda *args: compiled)


_OPTIONS = {"_nrt": False, "forceinline": True}  # nothing is allocated, so no references need counting
_stands_for(horner.run, horner.run)
_stands_for(sweep.sweep, sweep.sweep)
_stands_for(
    sweep.coordinate, lambda X, start, tile, column, origin, scale: _coordinate(X, start, column, origin, scale)
)
_stands_for(sweep.ceiling, lambda t, earlier, group: _ceiling(t, earlier))
_stands_for(sweep.record, lambda out, signs, start, score, bound: _record(out, signs, start, score, bound))


def _entry(
    X: Any, out: Any, signs: bool, tables: Any, pad: float, factor: float, group: int, space: Any, size: int
) -> bool:
    r, m, s = _registers(space), _registers(space[size:]), _registers(space[2 * size :])
    return sweep.sweep(X, out, signs, tables, pad, factor, TILE, group, r, m, s)


def _compile() -> Any:
    """One signature serves every call: any layout of X, and the bits of signs or of scores."""
    real, vector = types.float64, types.float64[::1]
    X = types.Array(real, 2, "A", readonly=True, aligned=False)
    tables = types.NamedTuple([types.uint32[:, ::1], vector, vector, types.intp[::1], vector, vector], sweep.Tables)
    signature = types.boolean(X, types.int64[::1], types.boolean, tables, real, real, types.intp, vector, types.intp)
    try:
        return numba.njit(signature, nogil=True, cache=True)(_entry)
    except (RuntimeError, OSError):  # there is no folder that the cache can be written to
        return numba.njit(signature, nogil=True)(_entry)


_compiled = _compile()


def run_sweep(
    X: Array, out: Array, tables: sweep.Tables, pad: float, factor: float, shared: bool, registers: int
) -> bool:
    """`sweep` on at least TILE rows."""
    size = registers * TILE
    space = np.empty(TILE + 2 * size + GROUP)
    space = space[-space.ctypes.data // 8 % TILE :]  # LLVM takes a vector to be aligned to its size
    signs, group = out.dtype.kind == "i", GROUP if shared else 1
    return bool(_compiled(X, out.view(np.int64), signs, tables, pad, factor, group, space, size))
