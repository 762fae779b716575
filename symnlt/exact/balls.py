"""Ball arithmetic on SymPy constants: an interval that is proved to hold the value."""

import math
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache

import sympy as sp
from flint import arb, ctx, fmpq, fmpq_poly

from symnlt.errors import Undecided
from symnlt.exact.isolation import Interval, intervals

_PRECISION = threading.RLock()  # FLINT's working precision is one number for the whole process
_METHODS = {name: name for name in "sin cos tan cot sec csc sinh cosh tanh exp log asin acos atan".split()}
_METHODS |= {"Abs": "__abs__", "sign": "sgn"}


@contextmanager
def precision(bits: int) -> Iterator[None]:
    with _PRECISION, ctx.workprec(bits):
        yield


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
        if part.is_Pow:
            base = ball(part.base)
            if not part.exp.is_Rational:
                return base ** ball(part.exp)
            return _power(base if part.exp.q == 1 else base.root(part.exp.q), part.exp.p)
        if part is sp.pi or part is sp.E:
            return arb.pi() if part is sp.pi else arb.const_e()
        if isinstance(part, sp.CRootOf):
            low, high = real_roots(tuple(map(int, reversed(part.poly.all_coeffs()))), bits)[part.index]
            return arb(low).union(arb(high))
        if at and part in at:
            return arb(at[part])
        if type(part).__name__ in _METHODS:
            return getattr(ball(part.args[0]), _METHODS[type(part).__name__])()
        raise Undecided(f"{part} cannot be evaluated as a real number")

    with precision(bits):
        return ball(value)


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
