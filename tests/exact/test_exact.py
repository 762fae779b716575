from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from sympy import cos, pi, sin, sqrt

from symnlt import Undecided
from symnlt.exact.identities import in_common_terms
from symnlt.exact.rationals import exact
from symnlt.exact.signs import approximate, is_zero, sign
from symnlt.exact.surds import tidy

t = sp.Symbol("t")
ROOT = sp.CRootOf(t**5 - t - 1, 0)
ZEROS = [
    cos(pi / 9) ** 2 + sin(pi / 9) ** 2 - 1,
    8 * cos(pi / 9) * cos(2 * pi / 9) * cos(4 * pi / 9) - 1,
    sqrt(5 + 2 * sqrt(6)) - sqrt(2) - sqrt(3),
    sp.cbrt(7 + 5 * sqrt(2)) - 1 - sqrt(2),
    1 / (sqrt(2) - 1) - sqrt(2) - 1,
    sp.tan(pi / 7) * sp.tan(2 * pi / 7) * sp.tan(3 * pi / 7) - sqrt(7),
    (ROOT**4 - 1) * ROOT - 1,
    pi * sqrt(3 + 2 * sqrt(2)) - pi * sqrt(2) - pi,
    cos(1) ** 2 + sin(1) ** 2 - 1,
    sin(2) - 2 * sin(1) * cos(1),
    sp.tan(1) - sin(2) / (1 + cos(2)),
    sp.log(12) - 2 * sp.log(2) - sp.log(3),
    sp.log(sqrt(8)) / sp.log(4) - sp.Rational(3, 4),
    sp.log(2 + sqrt(2)) + sp.log(2 - sqrt(2)) - sp.log(2),
    sp.log((2**521 - 1) * (2**607 - 1)) - sp.log(2**521 - 1) - sp.log(2**607 - 1),
    4**pi - 2 ** (2 * pi),
    sp.cosh(1) ** 2 - sp.sinh(1) ** 2 - 1,
    sp.asin(sp.Rational(1, 3)) + sp.acos(sp.Rational(1, 3)) - pi / 2,
]


@pytest.mark.parametrize("zero", ZEROS, ids=str)
def test_zeros_in_disguise_and_their_near_neighbours(zero):
    tiny = sp.Rational(1, 10**400)
    assert [sign(zero - tiny), sign(zero), sign(zero + tiny)] == [-1, 0, 1]


def test_a_very_close_convergent_is_not_taken_for_the_root():
    p, q = 1, 1
    for _ in range(400):
        p, q = p + 2 * q, p + q
    assert sign(sqrt(2) - sp.Rational(p, q)) == (1 if p * p < 2 * q * q else -1)


def test_a_zero_that_cannot_be_proved_is_undecided():
    with pytest.raises(Undecided):
        sign(4 * sp.atan(sp.Rational(1, 5)) - sp.atan(sp.Rational(1, 239)) - pi / 4)


def test_identities_in_parameters():
    assert is_zero(t / (t + 1) + 1 / (t + 1) - 1)
    assert is_zero(sin(2 * t) - 2 * sin(t) * cos(t))
    assert is_zero(sp.log(t**2 - 1) - sp.log(t - 1) - sp.log(t + 1))
    assert is_zero(sp.log(2 * sp.exp(t)) - t - sp.log(2))
    assert is_zero(sin(t + pi / 3) + sin(t - pi / 3) - sin(t))
    assert not is_zero((t**2) ** pi - (t**2) ** (pi - 1) * t * sp.Abs(t))
    assert in_common_terms(sp.cosh(t * sp.log(t**2) / 2)).subs(t, -0.5) == pytest.approx(np.cosh(np.log(2) / 2))
    assert not is_zero(sqrt(t**2) - t)
    assert not is_zero(97 * t - 101)  # which vanishes where the quick test looks


def test_floats_are_their_shortest_decimals():
    assert exact(0.1) == exact(np.float32(0.1)) == exact(sp.Float(0.1)) == sp.Rational(1, 10)
    assert exact(0.1 + 0.2) == sp.Rational("0.30000000000000004")


def test_approximate_survives_cancellation():
    assert abs(approximate(sqrt(10**200 + 1) - 10**100) * 2 * 10**100 - 1) < Fraction(1, 10**15)


def test_tidy():
    assert tidy(1 / (1 + sqrt(2))) == sqrt(2) - 1
    assert tidy((t**2 - 1) / (t - 1)) == t + 1
    assert tidy(3 * cos(t) ** 2 + 3 * sin(t) ** 2) == 3


def test_sums_of_roots_come_to_one_normal_form():
    value = (sqrt(2) + sqrt(3)) ** 3 / (1 + sqrt(6) - sqrt(10)) + sqrt(15) / (sqrt(5) - 2)
    assert tidy(value) == sp.expand(sp.radsimp(value))


def test_a_long_exponent_is_not_factored():
    value = sp.exp(sp.Rational(10**18 + 3, 3 * 10**18)) - 4
    assert tidy(value) == value
