"""SymPy values as syntax trees, so that they pass the same checks, and the same printer, as typed text."""

from collections.abc import Mapping, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import lru_cache

import sympy as sp

from symnlt import limits
from symnlt.errors import SymnltError
from symnlt.exact.rationals import exact
from symnlt.reading.spelling import FUNCTIONS
from symnlt.reading.tree import Call, Given, Letter, Node, Number, Power, Product, Quotient, Sum, rebuilt, summands
from symnlt.typeset import numerals

NOWHERE = (0, 0)
_TOO_DEEP = f"the expression is nested more than {limits.NESTING} deep, which is the limit"
Signed = tuple[int, Node]


@lru_cache(maxsize=1024)  # a Fraction is slow to make
def number(value: int | Fraction) -> Number:
    return Number(Fraction(value), NOWHERE)


def total(terms: Sequence[Signed]) -> Node:
    if not terms:
        return number(0)
    return terms[0][1] if len(terms) == 1 and terms[0][0] > 0 else Sum(tuple(terms), NOWHERE)


def product(factors: Sequence[Node]) -> Node:
    flat = [
        part
        for factor in factors
        for part in (factor.factors if type(factor) is Product else [factor])
        if type(part) is not Number or part.value.as_integer_ratio() != (1, 1)
    ]
    return Product(tuple(flat), NOWHERE) if len(flat) > 1 else flat[0] if flat else number(1)


def power(base: Node, exponent: int) -> Node:
    return base if exponent == 1 else Power(base, number(exponent), NOWHERE)


def moved(letters: Sequence[sp.Symbol], offsets: Sequence[sp.Expr]) -> list[Node]:
    """x − h for each letter, with the letter first."""
    return [
        total([signed(letter), *([] if offset == 0 else summands(tree_of(-offset)))])
        for letter, offset in zip(letters, offsets, strict=True)
    ]


def discriminant(a: sp.Expr, b: sp.Expr, c: sp.Expr) -> Node:
    """b² − 4ac, with the numbers put in."""
    return total([(1, power(tree_of(b), 2)), (-1, Product((number(4), tree_of(a), tree_of(c)), NOWHERE))])


def tree_of(value: sp.Expr, depth: int = 0) -> Node:
    """A value as a person would write it."""
    try:
        return total([signed(value, depth)])
    except RecursionError:  # in SymPy's own walk over the value, before ours could count the levels
        raise SymnltError(_TOO_DEEP) from None


def signed(value: sp.Expr, depth: int = 0) -> Signed:
    if depth > limits.NESTING:
        raise SymnltError(_TOO_DEEP)
    if value.is_Float:
        value = exact(value)
        return -1 if value.p < 0 else 1, number(Fraction(abs(value.p), value.q))
    if value.is_Rational:
        return -1 if value.p < 0 else 1, _rational(abs(value.p), value.q)
    if value.is_Symbol or (isinstance(value, sp.CRootOf) and value.is_real):
        return 1, Given(value)
    if value.is_Add:
        terms = [signed(term, depth + 1) for term in _ordered(value)]
        return 1, total(terms[::-1] if len(terms) == 2 and terms[0][0] < terms[1][0] else terms)
    if value.is_Mul or (value.is_Pow and value.exp.is_Rational and value.exp.p < 0):
        return _fraction(value, depth + 1)
    if value.is_Pow and value.exp.is_Rational and value.exp.p == 1:
        return 1, _root(value, depth)
    if value.is_Pow:
        return 1, Power(tree_of(value.base, depth + 1), tree_of(value.exp, depth + 1), NOWHERE)
    if value is sp.pi or value is sp.E:
        return 1, Call("pi", (), NOWHERE) if value is sp.pi else Call("exp", (number(1),), NOWHERE)
    if (name := type(value).__name__) in FUNCTIONS and type(value) is getattr(sp, name, None):
        return 1, Call(FUNCTIONS[name], (tree_of(value.args[0], depth + 1),), NOWHERE)
    raise SymnltError(f"{value!s:.60} is not a real number, a symbol or a function that symnlt knows")


@lru_cache(maxsize=256)  # the measures of one shape hold the same few roots
def _root(value: sp.Pow, depth: int) -> Node:
    return Call("root", (tree_of(value.base, depth + 1), number(value.exp.q)), NOWHERE)


def _ordered(value: sp.Add) -> list[sp.Expr]:
    if len(value.args) > 200 or value.is_number:  # 1 + √2, and no costly sort for a huge sum
        return list(value.args)
    return sorted(value.args, key=_falling_degree)


def _falling_degree(term: sp.Expr) -> tuple[bool, int, list[tuple[str, int]]]:
    pairs = (factor.as_base_exp() for factor in sp.Mul.make_args(term) if factor.free_symbols)
    powers = sorted((str(base), -exponent.p if exponent.is_Integer else -1) for base, exponent in pairs)
    return not powers, sum(power for _, power in powers if power < 0), powers


@lru_cache(maxsize=1024)
def _rational(top: int, bottom: int) -> Node:
    """A fraction, or a decimal where that is exact and shorter, as it is for fitted weights."""
    if bottom >= 1000 and numerals.ends(bottom):
        with localcontext(prec=top.bit_length() + bottom.bit_length()):
            digits = (Decimal(top) / bottom).as_tuple()
        if max(len(digits.digits), -int(digits.exponent)) <= (top.bit_length() + bottom.bit_length()) * 0.302 + 1:
            return number(Fraction(top, bottom))
    return number(top) if bottom == 1 else Quotient(number(top), number(bottom), NOWHERE)


def _fraction(value: sp.Expr, depth: int) -> Signed:
    coefficient, rest = value.as_coeff_Mul()
    sign, scale = signed(coefficient)
    top, bottom = ([scale.top], [scale.bottom]) if isinstance(scale, Quotient) else ([scale], [])
    for factor in sorted(rest.args, key=_place) if rest.is_Mul else [rest]:
        below = factor.is_Pow and factor.exp.is_Rational and factor.exp.p < 0
        if below:
            factor = factor.base if factor.exp == -1 else sp.Pow(factor.base, -factor.exp, evaluate=False)
        (bottom if below else top).append(tree_of(factor, depth))
    if not bottom or (isinstance(under := product(bottom), Number) and under.value == 1):
        return sign, product(top)
    return sign, Quotient(product(top), under, NOWHERE)


def _place(factor: sp.Expr) -> tuple[int, str]:
    """Numbers first, then letters, brackets and functions."""
    base = factor.base if factor.is_Pow and factor.exp.is_Integer else factor
    if base.is_Symbol:
        return 2 if base.name[0] in "xyz" else 1, base.name
    if base.is_Add:
        return 3, ""
    if base.free_symbols or base.is_Function:
        return 4, ""
    return 0, "π" if base is sp.pi else ""


def times(weight: sp.Expr, term: Node) -> Signed:
    """weight·term, with the weight left whole in front."""
    sign, size = signed(weight)
    return sign, product([size, term])


def opened(terms: Sequence[Signed]) -> Node:
    """A sum, with no brackets around a first term that is itself a sum."""
    if terms and terms[0][0] > 0 and isinstance(first := terms[0][1], Sum):
        terms = [*first.terms, *terms[1:]]
    return total(terms)


def substituted(node: Node, values: Mapping[sp.Symbol, sp.Expr]) -> Node:
    match node:
        case Letter(name) if sp.Symbol(name) in values:
            return tree_of(values[sp.Symbol(name)])
        case Given(value) if value in values:
            return tree_of(values[value])
    return rebuilt(node, lambda child: substituted(child, values))
