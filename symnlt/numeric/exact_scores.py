"""The last resorts, for the rows that floating point leaves in doubt: integers, and balls at a high degree."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import copysign, gcd, lcm, ulp

import numpy as np
from flint import arb, fmpz
from sympy import Add, Expr

from symnlt.data.arrays import as_floats, as_fractions, nearest
from symnlt.data.decimals import Array, shortest
from symnlt.exact.rationals import rational
from symnlt.exact.signs import approximate
from symnlt.numeric.horner import horner, run
from symnlt.numeric.sieve import Addend, combined, precision
from symnlt.polynomials.order import degree_of

HIGH_DEGREE = 24  # from here on the integers are long, and FLINT's are faster than Python's
_ROWS = 2**11  # of balls at a time, each of which is a Python object
_FEW = 12  # rows: below this, a call to NumPy for each step costs more than Python's own loop
_DIGITS = 2**60  # a score is known well enough once it is this many times its error


class IntegerScore:
    """Scores in exact arithmetic.

    Rows are put over a common denominator D, and the coefficient of a term of degree k is multiplied by D^(Q−k).
    Horner's program then runs on columns of integers, with no division and no gcd, and gives D^Q times the score.
    """

    def __init__(self, parts: Sequence[Addend]) -> None:
        self.units = tuple(part.unit for part in parts)
        self.programs = [horner(list(part.coefficients)) for part in parts]
        self.variables = sorted({j for program in self.programs for j in program.variables})
        self.degree = max(program.degree for program in self.programs)
        self.denominator = lcm(*(c.denominator for part in parts for c in part.coefficients.values()))
        self.terms = [  # each as the power of D that it needs, and its numerator
            [(self.degree - degree_of(term), int(c * self.denominator)) for term, c in part.coefficients.items()]
            for part in parts
        ]
        self.unit_denominator = lcm(*(n.denominator for part in parts for n in (part.middle, part.radius)))
        self.balls = [(int(p.middle * self.unit_denominator), int(p.radius * self.unit_denominator)) for p in parts]

    def answer(self, X: Array, signs: bool) -> Array:
        """The sign of each row's score, or the float nearest to it that has its sign."""
        out = np.empty(len(X))
        step = max(
            16, 2**15 // (self.degree + len(self.units) + len(self.variables))
        )  # so that the integers stay in cache
        for start in range(0, len(X), step):
            for rows, denominator, columns in over_denominators(X[start : start + step, self.variables]):
                out[start + rows] = self._answer(denominator, dict(zip(self.variables, columns, strict=True)), signs)
        return out

    def _answer(self, denominator: int, columns: dict[int, Array], signs: bool) -> Array:
        base = fmpz(denominator) if self.degree >= HIGH_DEGREE else denominator
        powers = {k: base**k for k in {k for terms in self.terms for k, _ in terms} | {self.degree}}
        if self.degree >= HIGH_DEGREE:
            columns = {j: np.frompyfunc(fmpz, 1, 1)(column) for j, column in columns.items()}
        values = []
        for program, terms in zip(self.programs, self.terms, strict=True):
            steps, spare = program.steps([c * powers[k] for k, c in terms]), [None] * program.registers
            registers = [columns[j] for j in program.variables]
            if len(registers[0]) < _FEW:
                value = np.array([run(steps, [*row, *spare]) for row in zip(*registers, strict=True)], object)
            else:
                value = run(steps, registers + spare)
            values.append(np.frompyfunc(int, 1, 1)(value) if self.degree >= HIGH_DEGREE else value)
        scores = values[0] if self.units == (1,) else self._with_units(values)
        if signs:
            return np.asarray(np.sign(scores))
        below = int(powers[self.degree]) * self.denominator * self.unit_denominator
        return np.array([nearest(score, below) for score in scores])

    def _with_units(self, values: list[Array]) -> Array:
        """Σ unit · value, times `unit_denominator`: to 60 bits, and zero only if it is."""
        middles, radii = np.array(self.balls, dtype=object).T
        scores: Array = middles @ np.array(values)
        errors = radii @ abs(np.array(values))
        for row in np.flatnonzero(abs(scores) < errors * _DIGITS):
            common = gcd(*(value[row] for value in values))  # rows that rest on one identity then share its proof
            weights = tuple(value[row] // common for value in values)
            scores[row] = _nearly_cancelling(weights, self.units) * common * self.unit_denominator
        return scores


@lru_cache(maxsize=1024)
def _nearly_cancelling(weights: tuple[int, ...], units: tuple[Expr, ...]) -> Fraction:
    return approximate(Add(*(weight * unit for weight, unit in zip(weights, units, strict=True))))


def over_denominators(X: Array) -> Iterator[tuple[Array, int, Array]]:
    """Groups of rows, each with a denominator and with columns of Python integers over it."""
    if X.dtype.kind in "biu":
        yield np.arange(len(X)), 1, X.T.astype(np.uint8 if X.dtype.kind == "b" else X.dtype).astype(object)
    elif X.dtype.char in "efd":
        digits, places = (part.reshape(X.T.shape) for part in shortest(X.T.ravel())[:2])
        longest = places.max(axis=0).clip(0)
        for size in set((longest // 32).tolist()):  # so that one tiny number does not lengthen every row
            rows = np.flatnonzero(longest // 32 == size)
            most = int(longest[rows].max())
            missing = most - places[:, rows]
            tens = 10 ** np.arange(missing.max() + 1).astype(object)
            yield rows, 10**most, digits[:, rows].astype(object) * tens[missing]
    else:
        exact, groups = as_fractions(X), defaultdict(list)
        for row, point in enumerate(exact):
            groups[lcm(*(x.denominator for x in point))].append(row)
        for denominator, group in groups.items():
            yield np.array(group), denominator, np.frompyfunc(int, 1, 1)(exact[group].T * denominator)


class BallScore:
    """Scores in ball arithmetic, whose exponents have no limit.

    At a high degree no one scale keeps every row from overflowing or underflowing, and integers grow to thousands of
    digits. A ball holds the true value at any working precision, so FLINT's global one is taken as it is.
    """

    def __init__(self, parts: Sequence[Addend]) -> None:
        middles, radii = combined(parts)
        self.program = horner(list(middles))
        balls = [arb(rational(c), rational(radii.get(term, 0))) for term, c in middles.items()]
        self.steps = self.program.steps(balls)

    def answer(self, X: Array, signs: bool) -> Array:
        """Scores or their signs, and 0 where in doubt."""
        relative, absolute, tolerance = precision(X.dtype)
        out = np.empty(len(X))
        for start in range(0, len(X), _ROWS):
            x = as_floats(X[start : start + _ROWS, self.program.variables]).T
            columns = np.frompyfunc(arb, 2, 1)(x, 2 * (relative * abs(x) + absolute))
            balls = run(self.steps, [*columns, *[None] * self.program.registers])
            out[start : start + _ROWS] = [read_ball(ball, 1.0 if signs else tolerance) for ball in balls]
        return np.sign(out) if signs else out


def read_ball(ball: arb, tolerance: float) -> float:
    """Its value, if that is known to this relative error, or else 0."""
    if not abs(ball.mid()) * (tolerance / 2) > ball.rad():
        return 0.0
    return copysign(max(abs(float(ball)), ulp(0)), 1 if ball > 0 else -1)
