"""Exact labels for a score that holds pieces such as |x1 − x2|, √x1 or exp(x1).

One walk over the score serves three arithmetics, each for the rows that the one before leaves in doubt: floats that
carry a bound on their error, FLINT's balls, and exact values. docs/numeric.md has the bounds.
"""

import operator
from collections.abc import Callable, Sequence
from functools import lru_cache, partial, reduce
from typing import Any, NamedTuple

import numpy as np
import sympy as sp
from flint import arb, fmpq

from symnlt.boundaries.boundary import Boundary
from symnlt.data.arrays import RowError, as_floats, nearest, require_finite
from symnlt.data.decimals import Array
from symnlt.errors import SymnltError, Undecided
from symnlt.exact import balls, constants
from symnlt.exact.rationals import from_flint, to_flint
from symnlt.exact.signs import approximate
from symnlt.numeric.exact_scores import over_denominators, read_ball
from symnlt.numeric.pieces import FUNCTIONS
from symnlt.numeric.sieve import U, precision

_ROWS = 2**13  # at a time, so that the columns of a walk stay in cache
_BITS = 160  # of a ball, which leaves a score its digits when two floats' worth cancel
_LIBRARY = 32 * U  # the relative error allowed to one of NumPy's functions, whose loosest claim is 4 units, or 8u
_TINY = 2.0**-500  # covers underflow; its square is still no subnormal number, on which processors are slow

Exact = Any  # FLINT's rational, or SymPy's value where it is not one


class PieceScore:
    def __init__(self, boundary: Boundary) -> None:
        self.variables, self.pieces = boundary.phi.variables, boundary.pieces
        generators = boundary.phi.generators
        terms = [
            sp.Mul(weight, *(_power(generators[j], power) for j, power in monomial), evaluate=False)
            for monomial, weight in boundary.polynomial.items()
        ]
        self.score = sp.Add(*terms, evaluate=False)  # as it stands: SymPy would make x of √x·√x, which is defined at −1

    def answer(self, X: Array, at_zero: int | None) -> Array:
        """Signs, with `at_zero` where the score is 0; or the scores, if that is None."""
        require_finite(X)
        tolerance = precision(X.dtype).tolerance if at_zero is None else 1.0
        out = np.empty(len(X), np.float64 if at_zero is None else np.int64)
        doubts = []
        for start in range(0, len(X), _ROWS):
            with np.errstate(all="ignore"):
                known = {symbol: _coordinate(X[start : start + _ROWS, j]) for j, symbol in self._used(self.score)}
                score = _walk(self.score, known, _rough_constant, _rough_step)
                sure = abs(score.value) * (tolerance / 2) > score.error  # the 2 covers the rounding of the bound itself
                out[start : start + _ROWS] = score.value if at_zero is None else np.sign(score.value)
            if not sure.all():
                doubts.append(start + np.flatnonzero(~sure))
                for piece in self.pieces:
                    self._require_defined(piece, known[piece], X, start)
        left = np.concatenate(doubts) if doubts else np.empty(0, np.intp)
        for start in range(0, len(left), _ROWS):
            rows = left[start : start + _ROWS]
            scores = self._settled(self.score, X, rows, tolerance, "the score has no value")
            out[rows] = scores if at_zero is None else np.where(scores == 0, at_zero, np.sign(scores))
        return out

    def _used(self, expr: sp.Expr) -> list[tuple[int, sp.Symbol]]:
        symbols = _symbols(expr)
        return [(j, symbol) for j, symbol in enumerate(self.variables) if symbol in symbols]

    def _require_defined(self, piece: sp.Expr, rough: "_Rough", X: Array, start: int) -> None:
        """Floats cannot say: they make √(0.3 − 0.1 − 0.2) undefined, and 1/(0.1 + 0.2 − 0.3) finite."""
        too_large = f"{piece} is infinite or too large for a float"
        for unsure, cause in (
            (np.isinf(rough.value), too_large),
            (np.isnan(rough.value), f"{piece} is not a real number"),
        ):
            if len(rows := start + np.flatnonzero(unsure)):
                infinite = np.isinf(self._settled(piece, X, rows, 1.0, cause))
                if infinite.any():
                    raise RowError(too_large, int(rows[infinite][0]))

    def _settled(self, expr: sp.Expr, X: Array, rows: Array, tolerance: float, cause: str) -> Array:
        """The values at these rows, which are 0 only if they are. `cause` words the refusal of a row that has none."""
        try:
            return self._values(expr, X[rows], tolerance)
        except SymnltError as error:
            if len(rows) > 1:  # halve the rows until the first that fails is alone
                return np.concatenate(
                    [self._settled(expr, X, half, tolerance, cause) for half in np.array_split(rows, 2)]
                )
            if isinstance(error, Undecided):
                raise Undecided(f"at row {rows[0]} (counting from 0), {error.cause}") from None
            raise RowError(f"{cause}: {error.cause}", int(rows[0])) from None

    def _values(self, expr: sp.Expr, X: Array, tolerance: float) -> Array:
        places, symbols = zip(*self._used(expr), strict=True)
        columns, out = np.empty((len(places), len(X)), object), np.zeros(len(X))
        for rows, denominator, numerators in over_denominators(X[:, places]):
            columns[:, rows] = _each(fmpq, numerators, denominator)
        if _is_rational(expr):
            return _exact_values(expr, symbols, columns)
        with balls.precision(_BITS), np.errstate(all="ignore"):
            known = dict(zip(symbols, _each(arb, columns), strict=True))
            enclosed = _walk(expr, known, lambda value: balls.enclose(value, _BITS), _ball_step)
            out[:] = [read_ball(ball, tolerance) for ball in enclosed]
        if len(left := np.flatnonzero(out == 0)):
            out[left] = _exact_values(expr, symbols, columns[:, left])
        return out


def _power(base: sp.Expr, exponent: int) -> sp.Expr:
    return base if exponent == 1 else sp.Pow(base, exponent, evaluate=False)


@lru_cache(maxsize=1024)
def _symbols(expr: sp.Expr) -> frozenset[sp.Symbol]:
    return frozenset(expr.free_symbols)


def _walk(
    expr: sp.Expr, known: dict[sp.Expr, Any], constant: Callable[[sp.Expr], Any], step: Callable[..., Any]
) -> Any:
    """The value in some arithmetic. `known` holds the variables, and gains every part."""
    if expr not in known:
        if _symbols(expr):
            known[expr] = step(expr, *(_walk(part, known, constant, step) for part in expr.args))
        else:
            known[expr] = constant(expr)
    return known[expr]


def _each(function: Callable[..., Any], *columns: Any) -> Any:
    return np.frompyfunc(function, len(columns), 1)(*columns)


# Floats


class _Rough(NamedTuple):
    """The truth is within `error` of `value`. Where it may be undefined, the error is NaN."""

    value: Any
    error: Any


def _coordinate(column: Array) -> _Rough:
    relative, absolute, _ = precision(column.dtype)
    x = np.ascontiguousarray(as_floats(column))
    return _Rough(x, np.where(x == 0, 0, relative * abs(x) + max(absolute, _TINY)))


@lru_cache(maxsize=1024)
def _rough_constant(value: sp.Expr) -> _Rough:
    near = np.float64(nearest(approximate(value)))
    return _Rough(near, 2 * U * abs(near) + _TINY)


def _rough_step(expr: sp.Expr, *parts: _Rough) -> _Rough:
    if expr.is_Add:
        sizes = sum(abs(part.value) for part in parts)
        return _Rough(sum(part.value for part in parts), sum(part.error for part in parts) + len(parts) * U * sizes)
    if expr.is_Mul:
        return reduce(_product, parts)
    if not expr.is_Pow:
        return _function(type(expr).__name__, parts[0])
    base, exponent = parts
    if expr.exp.is_Rational and expr.exp.q in (1, 2, 4):  # which a float holds exactly
        whole = _by_ends(lambda x: x ** float(abs(expr.exp)), base)
        return whole if expr.exp > 0 else _reciprocal(whole)
    return _function("exp", _product(exponent, _function("log", base)))


def _product(a: _Rough, b: _Rough) -> _Rough:
    value = a.value * b.value
    return _Rough(value, (abs(a.value) + a.error) * b.error + abs(b.value) * a.error + (U * abs(value) + _TINY))


def _reciprocal(x: _Rough) -> _Rough:
    value, error = _by_ends(np.reciprocal, x)
    return _Rough(value, np.where(abs(x.value) > 2 * _reach(x), error, np.nan))


def _function(name: str, x: _Rough) -> _Rough:
    match name:
        case "Abs":
            return _Rough(abs(x.value), x.error)
        case "sin" | "cos":  # whose slope is at most 1
            return _Rough(FUNCTIONS[name](x.value), x.error + _LIBRARY)
        case "tan":
            return _product(_function("sin", x), _function("sec", x))
        case "cot":
            return _product(_function("cos", x), _function("csc", x))
        case "sec" | "csc":
            return _reciprocal(_function("cos" if name == "sec" else "sin", x))
    return _by_ends(FUNCTIONS[name], x)


def _by_ends(function: Callable[[Any], Any], x: _Rough) -> _Rough:
    """For a function that strays furthest at an end of the interval: one that is monotonic, an even power, or cosh."""
    value, reach = function(x.value), _reach(x)
    change = np.maximum(abs(function(x.value - reach) - value), abs(function(x.value + reach) - value))
    return _Rough(value, change + 3 * _LIBRARY * (abs(value) + change) + _TINY)


def _reach(x: _Rough) -> Any:
    """So far from the value that the ends, once rounded, still hold the truth between them."""
    return 2 * x.error + 4 * U * abs(x.value)


# Balls


def _ball_step(expr: sp.Expr, *parts: Any) -> Any:
    if expr.is_Add or expr.is_Mul:
        return reduce(np.add if expr.is_Add else np.multiply, parts)
    return _each(balls.operation(expr), *parts)


# Exact values


@lru_cache(maxsize=1024)
def _is_rational(expr: sp.Expr) -> bool:
    """Whether its value at a rational point is rational, so that exact work is no dearer than balls."""
    if expr.is_Pow:
        return bool(expr.exp.is_Integer) and _is_rational(expr.base)
    if isinstance(expr, sp.Add | sp.Mul | sp.Abs | sp.sign):
        return all(map(_is_rational, expr.args))
    return bool(expr.is_Rational or expr.is_Symbol)


def _exact_values(expr: sp.Expr, symbols: Sequence[sp.Symbol], columns: Array) -> Array:
    values = _walk(expr, dict(zip(symbols, columns, strict=True)), _lowered, _exact_step)
    return np.array([_nearest(value) if value else 0.0 for value in values])


def _exact_step(expr: sp.Expr, *parts: Any) -> Any:
    if not (expr.is_Add or expr.is_Mul):
        return _each(partial(_applied, type(expr).__name__), *parts)
    combine = operator.add if expr.is_Add else operator.mul
    if _is_rational(expr):
        return reduce(np.add if expr.is_Add else np.multiply, parts)

    def combined(a: Exact, b: Exact) -> Exact:
        return combine(a, b) if type(a) is type(b) is fmpq else _in_sympy(combine, _key(a), _key(b))

    return reduce(partial(_each, combined), parts)


def _applied(name: str, x: Exact, exponent: Exact = None) -> Exact:
    """A function or a power, with the checks that a typed point gets."""
    if type(x) is fmpq:
        if name == "Abs":
            return abs(x)
        if name == "sign":
            return fmpq((x > 0) - (x < 0))
        if type(exponent) is fmpq and exponent.q == 1 and (x or exponent > 0):
            return x**exponent.p
        if type(exponent) is fmpq and exponent.q == 2 and x > 0 and x.p.is_square() and x.q.is_square():
            return fmpq(x.p.isqrt(), x.q.isqrt()) ** exponent.p
    if name == "Pow":
        return _in_sympy(_raised, _key(x), _key(exponent))
    return _in_sympy(_called, name.lower(), _key(x))


def _raised(base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
    return constants.power(base, exponent, [])


def _called(name: str, x: sp.Expr) -> sp.Expr:
    return constants.call(name, [x], [])


def _key(value: Exact) -> Any:
    return (int(value.p), int(value.q)) if type(value) is fmpq else value  # FLINT's rationals are slow to hash


@lru_cache(maxsize=2**14)  # the rows of a grid share their coordinates, and SymPy takes a thousand times as long
def _in_sympy(function: Callable[..., sp.Expr], *keys: Any) -> Exact:
    return _lowered(function(*(from_flint(fmpq(*key)) if type(key) is tuple else key for key in keys)))


def _lowered(value: sp.Expr) -> Exact:
    return to_flint(value) if value.is_Rational else value


def _nearest(value: Exact) -> float:
    return nearest(int(value.p), int(value.q)) if type(value) is fmpq else _approximated(value)


@lru_cache(maxsize=2**12)
def _approximated(value: sp.Expr) -> float:
    return nearest(approximate(value))
