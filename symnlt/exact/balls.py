"""Ball arithmetic on SymPy constants: an interval that is proved to hold the value."""

import math
import operator
import os
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache

import sympy as sp
from flint import arb, ctx, fmpq, fmpq_poly

from symnlt.errors import Undecided
from symnlt.exact.isolation import Interval, intervals

_METHODS = {name: name for name in "sin cos tan cot sec csc sinh cosh tanh exp log asin acos atan".split()}
_METHODS |= {"Abs": "__abs__", "sign": "sgn"}

_lock = threading.RLock()  # FLINT's working precision is one number for the whole process
_earlier: list[int] = []  # the precisions that the holder of the lock will put back


@contextmanager
def precision(bits: int) -> Iterator[None]:
    with _lock:
        _earlier.append(ctx.prec)
        try:
            ctx.prec = bits
            yield
        finally:
            ctx.prec = _earlier.pop()


def _after_fork() -> None:
    """A thread that held the lock does not exist in the child, so it would never let go."""
    global _lock
    _lock = threading.RLock()
    if _earlier:
        ctx.prec = _earlier[0]
        _earlier.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def enclose(value: sp.Expr, bits: int, at: Mapping[sp.Symbol, fmpq] | None = None) -> arb:
    """A ball around `value`, worked out with this many bits. It is not finite where they do not suffice."""
    known: dict[sp.Expr, arb] = {}

    def ball(part: sp.Expr) -> arb:
        if part not in known:
            known[part] = compute(part)
        return known[part]

    def compute(part: sp.Expr) -> arb:
        if part.is_Rational:
            return arb(fmpq(part.p, part.q))
        if part.is_Add:
            return sum(map(ball, part.args), arb(0))
        if part.is_Mul:
            return math.prod(map(ball, part.args), start=arb(1))
        if part is sp.pi or part is sp.E:
            return arb.pi() if part is sp.pi else arb.const_e()
        if isinstance(part, sp.CRootOf):
            low, high = real_roots(tuple(map(int, reversed(part.poly.all_coeffs()))), bits)[part.index]
            return arb(low).union(arb(high))
        if at and part in at:
            return arb(at[part])
        return operation(part)(*map(ball, part.args))

    with precision(bits):
        return ball(value)


def operation(part: sp.Expr) -> Callable[..., arb]:
    """The power or function at the top of `part`, on balls for its arguments."""
    if part.is_Pow and part.exp.is_Rational:
        p, q = part.exp.p, part.exp.q
        return lambda base, _: _power(base if q == 1 else base.root(q), p)
    if part.is_Pow:
        return operator.pow
    if (name := _METHODS.get(type(part).__name__)) is None:
        raise Undecided(f"{part} cannot be evaluated as a real number")
    method = getattr(arb, name)
    return lambda x: method(x) if x.is_finite() else x  # FLINT would bound the sine of what is undefined


def _power(base: arb, exponent: int) -> arb:
    if exponent > 1 and base.contains(0):  # FLINT's own power is not finite there
        half = _power(base, exponent // 2)
        return half * half * (base if exponent % 2 else 1)
    return base if exponent == 1 else base**exponent


@lru_cache(maxsize=256)
def real_roots(coefficients: tuple[int, ...], bits: int = 64) -> list[Interval]:
    """Intervals around the real roots of an irreducible polynomial (constant term first), from left to right."""
    return intervals(fmpq_poly(list(coefficients)), bits)


def _rational(point: arb) -> fmpq:
    mantissa, exponent = point.man_exp()
    return fmpq(mantissa) * fmpq(2) ** int(exponent)


def midpoint(ball: arb) -> fmpq:
    return _rational(ball.mid())


def ends(ball: arb) -> tuple[fmpq, fmpq]:
    middle, radius = midpoint(ball), _rational(ball.rad())
    return middle - radius, middle + radius
