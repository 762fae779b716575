"""The rounding bound, against the error that fractions show."""

import random
from fractions import Fraction
from math import prod

import numpy as np
import sympy as sp

from symnlt.numeric.horner import run
from symnlt.numeric.sieve import Sieve, U, split
from symnlt.polynomials.order import monomials
from symnlt.polynomials.polynomial import Polynomial


def test_the_error_stays_below_the_bound_and_not_far_below():
    rng, shares = random.Random(1), []
    for _ in range(200):  # with nothing negative, no term's error is offset by another's size
        dim = rng.randint(1, 3)
        terms = {m: Fraction(rng.randint(1, 10**6), 21) for m in monomials(dim, rng.randint(1, 5))}
        sieve = Sieve(split(Polynomial({m: sp.Rational(c) for m, c in terms.items()})))
        pad, factor = sieve._bound(4 * U, 2.0**-1073)
        for _ in range(5):
            x, spare = np.array([rng.uniform(0.5, 2) for _ in range(dim)]), [0.0] * sieve.program.registers
            exact = sum(c * prod(Fraction(str(x[j])) ** n for j, n in m) for m, c in terms.items())
            error = abs(Fraction(run(sieve.tables.score, [*x, *spare])) - exact)
            shares.append(error / (run(sieve.tables.magnitude, [*(x + pad), *spare]) * factor))
    assert 0.1 < max(shares) < 1
