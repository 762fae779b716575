"""A Numba type for one number from each of 32 or 64 rows, held in the processor's vector registers.

Plain Numba loops over the rows store every intermediate value to memory, and take up to twice as long. With tiles the
running value of Horner's rule stays in registers, and the rows share the cost of looking a step up. A multiplication
and an addition may be fused; nothing is reordered. No other file writes LLVM instructions.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

# Eight vector registers, which keep the multipliers busy. Numba keeps a cache for each kind of processor.
TILE = 64 if binding.get_host_cpu_features().get("avx512f") else 32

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
def as_tiles(typing: Any, space: Any) -> Any:
    """An array of floats, aligned to the size of a tile, as an array of tiles."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _address(context, builder, space, args[0], _INT(0), _FLOATS)

    return types.CPointer(_tile)(space), build


@_intrinsic
def store(typing: Any, out: Any, signs: Any, start: Any, score: Any, bound: Any) -> Any:
    """As `sweep.record`, into the bits of an int64 array."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array, signs, start, score, bound = args
        sure = builder.fcmp_ordered(">", _abs(builder, score), bound)
        sign = builder.select(builder.fcmp_ordered(">", score, _FLOATS(None)), _WORDS(1), _WORDS(-1))
        answers = builder.select(sure, builder.select(signs, sign, builder.bitcast(score, _WORDS)), _WORDS(None))
        builder.store(answers, _address(context, builder, out, array, start, _WORDS), align=1)
        return builder.icmp_unsigned("!=", builder.bitcast(sure, ir.IntType(TILE)), ir.IntType(TILE)(-1))

    return types.boolean(out, signs, types.intp, score, bound), build


@_intrinsic
def prefetch(typing: Any, vector: Any, index: Any) -> Any:
    """Asks memory for vector[index], without waiting. An index out of range does no harm."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, vector, args[0], args[1], ir.IntType(8))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _INT(0), _INT(3), _INT(1))

    return types.void(vector, types.intp), build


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


def _address(context: Any, builder: Any, kind: Any, vector: Any, index: Any, pointee: Any) -> Any:
    data = context.make_array(kind)(context, builder, vector).data
    return builder.bitcast(builder.gep(data, [index]), pointee.as_pointer())


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    signature = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)
