"""Rationals, between Python, SymPy and FLINT."""

import inspect
import math
import numbers
from decimal import Decimal
from fractions import Fraction

import sympy as sp
from flint import fmpq

from symnlt.errors import SymnltError

_new_integer = inspect.unwrap(sp.Integer.__new__)  # SymPy's cache costs more than the number, and loses what it held


def exact(value: object) -> sp.Rational:
    """A number as a rational. A float stands for the shortest decimal that prints it in its own type.

    >>> exact(0.6)
    3/5
    """
    if isinstance(value, numbers.Rational):
        return sp.Rational(int(value.numerator), int(value.denominator))
    if isinstance(value, sp.Float) and value._prec == 53 and 1e-300 < abs(value) < 1e300:
        value = float(value)
    if not isinstance(value, numbers.Real | Decimal):
        raise SymnltError(f"{value!r:.40} is not a real number")
    decimal = Decimal(str(value))
    if not decimal.is_finite() or abs(decimal.adjusted()) > 5000:
        raise SymnltError(f"{value} is not a finite number of ordinary size")
    return exact(Fraction(decimal))


def ratio(top: int, bottom: int) -> sp.Rational:
    """`sp.Rational(top, bottom)` for a positive denominator, in a third of its time."""
    common = math.gcd(top, bottom)
    return _lowest(top // common, bottom // common)


def from_flint(value: fmpq) -> sp.Rational:
    return _lowest(int(value.p), int(value.q))


def _lowest(top: int, bottom: int) -> sp.Rational:
    return _new_integer(sp.Integer, top) if bottom == 1 else sp.Rational.from_coprime_ints(top, bottom)


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def to_flint(value: sp.Rational) -> fmpq:
    return fmpq(value.p, value.q)


def rational(value: Fraction | float) -> fmpq:
    """A float gives its binary value."""
    return fmpq(*value.as_integer_ratio())
