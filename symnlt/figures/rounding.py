"""Irrational weights as long rationals, for FLINT.

Rounding would turn (x² + y² − √2)² into two circles or none, so repeated factors are split off first. SymPy does that
slowly over a number field, so it is asked only if a discriminant fails to settle down as the precision doubles.
"""

import math
from collections.abc import Sequence

import sympy as sp
from flint import fmpq, fmpq_mpoly

from symnlt.errors import Undecided
from symnlt.exact.isolation import in_one
from symnlt.exact.rationals import rational
from symnlt.exact.signs import approximate
from symnlt.figures.polynomials import ring
from symnlt.polynomials.expansion import Polynomial, expression

_MOST_IRRATIONALS = 7  # every product of three square roots


def rounded(polynomial: Polynomial, size: int, bits: int) -> fmpq_mpoly:
    powers = (tuple(dict(monomial).get(i, 0) for i in range(size)) for monomial in polynomial)
    values = (rational(approximate(value, bits)) for value in polynomial.values())
    return ring(size).from_dict(dict(zip(powers, values, strict=True)))


def keeping_powers(polynomial: Polynomial, variables: Sequence[sp.Symbol], bits: int) -> fmpq_mpoly:
    size = len(variables)
    if _is_square_free(polynomial, size, bits):
        return rounded(polynomial, size, bits)
    score = expression(polynomial, variables)
    if len({part for part in score.atoms(sp.Pow, sp.Function) if part.is_number}) <= _MOST_IRRATIONALS:
        content, found = sp.Poly(score, *variables, extension=True).sqf_list()
        parts = [({tuple(enumerate(powers)): value for powers, value in f.terms()}, power) for f, power in found]
        if all(_is_square_free(part, size, bits) for part, _ in parts):
            powers = (rounded(part, size, bits) ** power for part, power in parts)
            return math.prod(powers, start=rounded({(): content}, size, bits))
    raise Undecided("the score seems to have a repeated factor, which its irrational weights hide. Plot the factors")


def _is_square_free(polynomial: Polynomial, size: int, bits: int) -> bool:
    """Looks along one line in no special position."""
    line = [fmpq(101 + 37 * i, 97) + fmpq(89 + 53 * i * i, 71) * ring(1).gen(0) for i in range(size)]
    along = (in_one(rounded(polynomial, size, n).compose(*line, ctx=ring(1)), 0) for n in (bits, 3 * bits))
    rough, fine = (f.resultant(f.derivative()) for f in along)
    return bool(2 * abs(rough - fine) < abs(fine))
