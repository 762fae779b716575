"""SymPy's own sums, products and powers, of parts that are known not to combine.

Its constructors would ask each root for its sign, its parity and more, only to leave it as it is. The arguments are
put in SymPy's order, so the results equal those that its constructors give.
"""

from collections.abc import Iterable
from functools import cmp_to_key

import sympy as sp

_ORDER = cmp_to_key(sp.Basic.compare)


def sum_of(parts: Iterable[sp.Expr]) -> sp.Expr:
    """For parts of which no two have like terms.

    >>> x = sp.Symbol("x")
    >>> sum_of([product_of(1 + sp.sqrt(2), x), sp.S(3)]) == (1 + sp.sqrt(2)) * x + 3
    True
    """
    terms = [term for part in parts for term in (part.args if part.is_Add else [part]) if term is not sp.S.Zero]
    return sp.Add._from_args(_in_order(terms), True)


def product_of(coefficient: sp.Expr, term: sp.Expr) -> sp.Expr:
    """For a term with no number in front, and no factor whose base is among the coefficient's."""
    if coefficient is sp.S.One:
        return term
    if term is sp.S.One or coefficient is sp.S.Zero:
        return coefficient
    factors = [factor for part in (coefficient, term) for factor in (part.args if part.is_Mul else [part])]
    return sp.Mul._from_args(_in_order(factors), True)


def power_of(base: sp.Expr, exponent: sp.Rational) -> sp.Expr:
    power = sp.Expr.__new__(sp.Pow, base, exponent)
    power.is_commutative = True
    return power


def _in_order(parts: list[sp.Expr]) -> list[sp.Expr]:
    others = [part for part in parts if not part.is_Rational]
    return [part for part in parts if part.is_Rational] + (sorted(others, key=_ORDER) if others[1:] else others)
