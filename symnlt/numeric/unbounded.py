"""Scores in ball arithmetic, whose exponents have no limit.

At a high degree no one scale keeps every row from overflowing or underflowing, and integers grow to thousands of
digits. A ball holds the true value at any working precision, so FLINT's global one is taken as it is.
"""

from collections.abc import Sequence
from math import copysign, ulp

import numpy as np
from flint import arb

from symnlt.data.arrays import as_floats
from symnlt.data.decimals import Array
from symnlt.exact.rationals import rational
from symnlt.numeric.horner import horner, run
from symnlt.numeric.parts import Part, combined
from symnlt.numeric.sieve import precision

_ROWS = 2**11


class BallScore:
    def __init__(self, parts: Sequence[Part]) -> None:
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
            out[start : start + _ROWS] = [_read(ball, 1.0 if signs else tolerance) for ball in balls]
        return np.sign(out) if signs else out


def _read(ball: arb, tolerance: float) -> float:
    if not abs(ball.mid()) * (tolerance / 2) > ball.rad():
        return 0.0
    return copysign(max(abs(float(ball)), ulp(0)), 1 if ball > 0 else -1)
