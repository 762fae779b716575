"""Exact numbers, and the one sign test.

SymPy's own tests guess from a few digits. Here a sign comes from a ball that excludes 0, and a zero from a proof:
an algebraic number that is not 0 has a least possible size (Burnikel, Funke, Mehlhorn, Schirra and Schmitt's bound),
so a ball around 0 that is smaller than that holds only 0. What neither settles is `Undecided`.
"""

import math
from collections import defaultdict
from fractions import Fraction

import sympy as sp
from flint import fmpq

from symnlt.errors import Undecided
from symnlt.exact.balls import enclose, ends, midpoint
from symnlt.exact.identities import ANGLES, in_common_terms
from symnlt.exact.rationals import fraction

_MOST_BITS = 2**19
_MOST_BITS_WITH_ROOTS = 2**16  # isolating a polynomial's roots costs far more than a radical does
_MOST_POWER = 64  # to which a logarithm's argument is raised in a proof; its least size shrinks as fast


def sign(value: sp.Expr) -> int:
    """−1, 0 or 1.

    >>> sign(sp.cos(sp.pi / 9) ** 2 + sp.sin(sp.pi / 9) ** 2 - 1), sign(sp.sqrt(2) - 2)
    (0, -1)
    """
    if value.is_Rational:
        return int(value.p > 0) - int(value.p < 0)
    for bits in (64, 512, 4096, 32768):
        ball = enclose(value, bits)
        if ball > 0 or ball < 0:
            return 1 if ball > 0 else -1
        if bits == 512 and _proved_zero(value):
            return 0
    raise Undecided(f"{value!s:.80} is too close to 0 to tell its sign, and could not be proved equal to 0")


def is_zero(value: sp.Expr) -> bool:
    """Whether `value` is proved to be 0 wherever it is defined. False is no proof that it is not."""
    if value.is_Rational:
        return bool(value.p == 0)
    somewhere = {symbol: fmpq(101 + 37 * i, 97 + i) for i, symbol in enumerate(sorted(value.free_symbols, key=str))}
    ball = enclose(value, 128, somewhere)
    return not (ball > 0 or ball < 0) and _proved_zero(value)


def approximate(value: sp.Expr, bits: int = 60) -> Fraction:
    """A rational that shares this many leading bits with `value`, however much cancels in it."""
    if value.is_Rational:
        return Fraction(value.p, value.q)
    precision = 2 * bits
    while (ball := enclose(value, precision)).rel_accuracy_bits() < bits:
        if precision == 2 * bits and sign(value) == 0:
            return Fraction(0)
        precision *= 2
    return fraction(midpoint(ball))


def _proved_zero(value: sp.Expr) -> bool:
    """Takes parameters and numbers such as π for unknowns, and proves each of their coefficients 0."""
    if is_algebraic(value) and _below_least_size(value):
        return True
    if _is_logarithm_of_one(value):
        return True
    value = in_common_terms(value)
    sines = {f: sp.sqrt(1 - sp.cos(f.args[0]) ** 2) for f in value.atoms(sp.sin) if not is_algebraic(f)}
    top = sp.expand(sp.together(value).as_numer_denom()[0])
    top = top.replace(lambda f: f.is_Pow and f.base in sines and f.exp.is_Integer, lambda f: _reduced(f, sines))
    coefficients = defaultdict(list)
    for term in sp.Add.make_args(sp.expand(top)):
        algebraic, unknown = sp.sift(sp.Mul.make_args(term), is_algebraic, binary=True)
        coefficients[sp.Mul(*unknown)].append(sp.Mul(*algebraic))
    return all(_below_least_size(sp.Add(*terms)) for terms in coefficients.values())


def _is_logarithm_of_one(value: sp.Expr) -> bool:
    """Σ q·ln a is 0 if Π a^q is 1, which needs no factors: ln(√2 + 1) + ln(√2 − 1)."""
    terms = value.as_content_primitive()[1].as_coefficients_dict()
    if not all(isinstance(f, sp.log) and is_algebraic(f.args[0]) and abs(q) <= _MOST_POWER for f, q in terms.items()):
        return False
    return _below_least_size(sp.Mul(*(f.args[0] ** q for f, q in terms.items())) - 1)


def _reduced(power: sp.Pow, sines: dict[sp.Expr, sp.Expr]) -> sp.Expr:
    odd = power.exp % 2
    return power.base**odd * sines[power.base] ** (power.exp - odd)


def is_algebraic(value: sp.Expr) -> bool:
    if value.is_Rational or isinstance(value, sp.CRootOf):
        return True
    if isinstance(value, ANGLES):
        return bool((value.args[0] / sp.pi).is_Rational)
    if value.is_Pow:
        return value.exp.is_Rational and is_algebraic(value.base)
    return (value.is_Add or value.is_Mul) and all(map(is_algebraic, value.args))


def _below_least_size(value: sp.Expr) -> bool:
    """Write the value as U/L with algebraic integers whose conjugates are at most u and l, in a field of degree D.

    The norm of U is a whole number, so either U = 0 or |U/L| ≥ 1/(u^(D−1)·l).
    """
    if value.is_Rational:
        return bool(value.p == 0)
    radicals: dict[sp.Expr, int] = defaultdict(lambda: 1)
    for power in value.atoms(sp.Pow):
        radicals[power.base] = math.lcm(radicals[power.base], power.exp.q)
    roots = value.atoms(sp.CRootOf)
    degree = math.prod(radicals.values()) * math.prod(root.poly.degree() for root in roots)
    if angles := value.atoms(*ANGLES):  # all of them lie in the real part of one cyclotomic field
        turn = 2 * math.lcm(2, *((f.args[0] / sp.pi).q for f in angles))
        degree *= int(sp.totient(turn)) // 2 if turn < 10**6 else turn
    top, bottom = _heights(value)
    bits = (degree - 1) * top + bottom + 1
    if bits > (_MOST_BITS_WITH_ROOTS if roots else _MOST_BITS):
        return False
    ball = enclose(value, bits + 2 * (top + bottom) + 64)
    return bool(ball.is_finite()) and max(map(abs, ends(ball))) < fmpq(1, 2**bits)


def _heights(value: sp.Expr) -> tuple[int, int]:
    """Upper bounds on log₂ u and log₂ l."""
    if value.is_Rational:
        return value.p.bit_length(), (value.q - 1).bit_length()
    if isinstance(value, sp.CRootOf):  # a·α is an algebraic integer, where a is the leading coefficient
        sizes = [abs(int(c)) for c in value.poly.all_coeffs()]
        return (sizes[0] + max(sizes)).bit_length(), sizes[0].bit_length()
    if isinstance(value, ANGLES):  # 2cos and 2sin of a rational angle are algebraic integers of size at most 2
        return 1, 1
    if value.is_Pow:
        top, bottom = _heights(value.base)
        top = -(-(top + (value.exp.q - 1) * bottom) // value.exp.q)
        top, bottom = (top, bottom) if value.exp.p > 0 else (bottom, top)
        return top * abs(value.exp.p), bottom * abs(value.exp.p)
    parts = [_heights(part) for part in value.args]
    bottom = sum(low for _, low in parts)
    if value.is_Mul:
        return sum(high for high, _ in parts), bottom
    return bottom + max(high - low for high, low in parts) + len(parts).bit_length(), bottom
