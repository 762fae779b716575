"""Roots in their plainest exact form, and plain rationals between them."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cmp_to_key
from itertools import pairwise
from operator import add, sub

import sympy as sp
from flint import fmpq, fmpq_poly
from sympy.polys.polyclasses import DMP

from symnlt import limits
from symnlt.errors import Undecided
from symnlt.exact.balls import enclose, real_roots
from symnlt.exact.isolation import intervals
from symnlt.exact.rationals import fraction, from_flint, rational, to_flint
from symnlt.exact.signs import approximate, is_algebraic, sign
from symnlt.exact.surds import calculate, has_unknowns, normal_form, quadratic_root, quick_sign, tidy
from symnlt.polynomials.facts import NO_FACTS, Premises
from symnlt.polynomials.ring import Ring

_T = sp.Dummy("t")  # inside a CRootOf, where no substitution for a parameter t must reach


def square_root(value: sp.Expr, facts: Premises = NO_FACTS, *, up_to_sign: bool = False) -> sp.Expr:
    """√value for a value that is not negative: √(a²b) is a√b if a > 0 is known, and √(3 + 2√2) is 1 + √2."""
    value = tidy(value)
    if _digits(value) > limits.RADICAND_DIGITS:
        raise Undecided(
            f"this needs the root of a number of more than {limits.RADICAND_DIGITS:,} digits", "Round the weights"
        )
    if (root := quadratic_root(value)) is not None:
        return root
    if (plain := normal_form(value)) is not None and plain != value:
        return square_root(plain)
    if value.is_Rational or value.has(sp.CRootOf):
        return sp.sqrt(value)
    content, rest = value.as_content_primitive()
    whole, surd = sp.sqrt(content).as_coeff_Mul()
    if plain is not None:  # what is left stays under one root sign, where SymPy would split it
        return whole * sp.sqrt(surd**2 * rest)
    outside = inside = sp.S.One
    for base, power in (sp.factor(rest) if has_unknowns(value) else sp.together(rest)).as_powers_dict().items():
        half = int(power / 2) if power.is_Integer and has_unknowns(base) else 0
        if half % 2 and not up_to_sign:
            signs = facts.signs(base)
            outside *= (base if -1 not in signs else -base if 1 not in signs else sp.Abs(base, evaluate=False)) ** half
        else:
            outside *= base**half
        inside *= base ** (power - 2 * half)
    top, bottom = inside.as_numer_denom()
    if not bottom.is_Rational and len(signs := facts.signs(bottom)) == 1:
        return whole * outside * sp.sqrt(tidy(min(signs) * surd**2 * top)) / sp.sqrt(tidy(min(signs) * bottom))
    radicand = surd**2 * inside
    return whole * outside * sp.sqrt(tidy(radicand) if radicand.free_symbols else sp.expand(radicand))


def _digits(value: sp.Expr) -> float:
    """Of the longest rational in it, above and below the bar together."""
    if value.is_Rational:
        return float((value.p * value.q).bit_length() * math.log10(2))
    return max(map(_digits, value.args), default=0)


def roots_of(coefficients: Sequence[sp.Expr], facts: Premises = NO_FACTS) -> list[sp.Expr]:
    """The distinct real roots of a polynomial (constant term first): radicals up to degree 2, and `CRootOf` above."""
    if all(value.is_Rational for value in coefficients):
        _, parts = fmpq_poly(list(map(to_flint, coefficients))).factor()
        factors = [list(map(from_flint, part.coeffs())) for part, _ in parts]
    elif len(coefficients) <= 3:
        factors = [list(coefficients)]
    else:
        radicals = {power for value in coefficients for power in value.atoms(sp.Pow) if not power.exp.is_Integer}
        if len(radicals) > 3 or len(coefficients) > 7 or any(value.has(sp.CRootOf) for value in coefficients):
            raise Undecided("the roots of a large polynomial with irrational coefficients are out of reach")
        options = {"extension": True} if all(map(is_algebraic, coefficients)) else {}
        _, parts = sp.Poly(coefficients[::-1], sp.Dummy(), **options).factor_list()
        factors = [part.all_coeffs()[::-1] for part, _ in parts]
    return list(dict.fromkeys(root for factor in factors for root in _roots_of_factor(factor, facts)))


def roots_in_radicals(coefficients: Sequence[sp.Expr]) -> list[sp.Expr]:
    """As `roots_of`, but a quartic that is a quadratic in (t − h)² gives roots of roots, as it would by hand."""
    if not all(value.is_Rational for value in coefficients):
        even = len(coefficients) == 5 and not any(coefficients[1::2])
        return _by_squares(coefficients[::2], sp.S.Zero) if even else roots_of(coefficients)
    found = []
    for part, _ in fmpq_poly(list(map(to_flint, coefficients))).factor()[1]:
        middle = -part[3] / (4 * part[4]) if part.degree() == 4 else None
        if middle is not None and not (centred := part(fmpq_poly([middle, 1])))[1]:
            found += _by_squares(list(map(from_flint, centred.coeffs()[::2])), from_flint(middle))
        else:
            found += _roots_of_factor(list(map(from_flint, part.coeffs())), NO_FACTS)
    return found


def _by_squares(quadratic: Sequence[sp.Expr], middle: sp.Expr) -> list[sp.Expr]:
    sizes = [square_root(square) for square in roots_of(quadratic) if quick_sign(square) >= 0]
    return [calculate(way, middle, size) for size in sizes for way in (sub, add)]


def _roots_of_factor(factor: list[sp.Expr], facts: Premises) -> list[sp.Expr]:
    if len(factor) <= 2:
        return [calculate(lambda b, a: -b / a, factor[0], leading) for leading in factor[1:]]
    if len(factor) == 3:
        middle = calculate(lambda b, a: -b / (2 * a), *factor[1:])
        spread = calculate(lambda m, c, a: m**2 - c / a, middle, factor[0], factor[2])
        if facts.signs(spread) == {-1}:
            return []
        gap = square_root(spread, facts, up_to_sign=True)
        return [calculate(sub, middle, gap), calculate(add, middle, gap)]
    if not all(map(is_algebraic, factor)):
        raise Undecided("the roots of a cubic in parameters or transcendental numbers are out of reach")
    if all(value.is_Rational for value in factor) and not any(factor[1:-1]):  # ∛2 reads better than a root of t³ − 2
        value, degree = -factor[0] / factor[-1], len(factor) - 1
        size = abs(value) ** sp.Rational(1, degree)
        if degree % 2:
            return [sign(value) * size]
        return [-size, size] if value > 0 else []
    if not all(value.is_Rational for value in factor):
        return [root for root in roots_of(_norm(factor)) if not sign(_at(factor, root))]
    # The factor is primitive and irreducible. SymPy's own constructor would first try to factor its coefficients.
    whole = tuple(map(int, factor))
    polynomial = sp.PurePoly.new(DMP(list(map(sp.ZZ, whole[::-1])), sp.ZZ), _T)
    return [sp.CRootOf._new(polynomial, index) for index in range(len(real_roots(whole, 64)))]


def _at(coefficients: Sequence[sp.Expr], point: sp.Expr) -> sp.Expr:
    return sp.Add(*(value * point**power for power, value in enumerate(coefficients)))


def _norm(coefficients: Sequence[sp.Expr]) -> list[sp.Expr]:
    """A rational polynomial that has its roots, and those of its conjugates."""
    ring = Ring(coefficients, [_T])
    norm, _ = ring.fraction(_at(coefficients, _T))
    for index, atom in enumerate(ring.atoms[1:], 1):
        norm = norm.resultant(ring.minimal(atom), index) if norm.degrees()[index] > 0 else norm
        if not 0 < norm.degrees()[0] <= 64:
            raise Undecided("the roots of a large polynomial with irrational coefficients are out of reach")
    return ring.in_first(norm)


def compare(a: sp.Expr, b: sp.Expr) -> int:
    one, other = enclose(a, 64), enclose(b, 64)  # which mostly spares building the difference
    return -1 if one < other else 1 if one > other else sign(a - b)


def in_order(values: Iterable[sp.Expr]) -> list[sp.Expr]:
    """Constants from left to right, each once."""
    ordered = sorted(dict.fromkeys(values), key=cmp_to_key(compare))
    return ordered[:1] + [after for before, after in pairwise(ordered) if compare(after, before)]


def simplest(low: Fraction | None, high: Fraction | None) -> Fraction:
    """The rational with the least denominator strictly between two others, where None is no bound."""
    if (low is None or low < 0) and (high is None or high > 0):
        return Fraction(0)
    if low is None or low < 0:
        return -simplest(None if high is None else -high, None if low is None else -low)
    p, q, before_p, before_q = 1, 0, 0, 1  # a continued fraction's last two convergents
    while True:
        whole = math.floor(low)
        if high is None or whole + 1 < high:
            return Fraction((whole + 1) * p + before_p, (whole + 1) * q + before_q)
        p, q, before_p, before_q = whole * p + before_p, whole * q + before_q, p, q
        low, high = 1 / (high - whole), None if low == whole else 1 / (low - whole)


def between(low: sp.Expr | None, high: sp.Expr | None) -> sp.Rational:
    """A plain rational strictly between two constants."""
    bits = 32
    while True:
        near = [None if end is None else approximate(end, bits) for end in (low, high)]
        for i, end in enumerate((low, high)):
            if (value := near[i]) is not None and not end.is_Rational:  # type: ignore[union-attr]
                near[i] = value + (-1) ** i * abs(value) / 2 ** (bits - 2)
        if near[0] is None or near[1] is None or near[0] < near[1]:
            return sp.Rational(simplest(*near))
        bits *= 2


def gaps(polynomial: fmpq_poly) -> list[fmpq]:
    """One plain rational in each interval into which a polynomial's real roots cut the line."""
    found = intervals(polynomial // polynomial.gcd(polynomial.derivative()), 8) if polynomial.degree() > 0 else []
    edges = [None, *(fraction(end) for interval in found for end in interval), None]
    pairs = zip(edges[::2], edges[1::2], strict=True)
    inner = (low if low is not None and low == high else simplest(low, high) for low, high in pairs)
    return [rational(value) for value in inner]
