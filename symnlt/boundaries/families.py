"""Feature maps that a course calls by name. Like Φ_Q, each has a member for every dimension and degree."""

import math
from collections.abc import Iterator
from itertools import product

import sympy as sp
from flint import fmpq_poly

from symnlt import limits
from symnlt.errors import SymnltError
from symnlt.exact.rationals import from_flint
from symnlt.polynomials import order
from symnlt.polynomials.order import Monomial
from symnlt.polynomials.polynomial import Polynomial

_LEGENDRE_DEGREE = 25  # its terms are evaluated as sums of powers, which then cancel to the ninth digit


def is_family(phi: object) -> bool:
    return isinstance(phi, str) and phi.strip().lower() in _FAMILIES


def family_terms(name: str, dim: int, degree: int) -> tuple[Polynomial, ...]:
    """ "powers" has 1 and each variable's own powers. "legendre" is Φ_Q with L_k(x) in the place of each x^k.

    Raises `SymnltError` for a map that is too large.

    >>> [term.at(sp.symbols("x,")) for term in family_terms("legendre", 1, 2)]
    [1, x, 3*x**2/2 - 1/2]
    """
    return tuple(_FAMILIES[name.strip().lower()](dim, degree))


def _powers(dim: int, degree: int) -> Iterator[Polynomial]:
    _require_few(1 + dim * degree)
    yield Polynomial.term(())
    for power, variable in product(range(1, degree + 1), range(dim)):
        yield Polynomial.term(((variable, power),))


def _legendre(dim: int, degree: int) -> Iterator[Polynomial]:
    if degree > _LEGENDRE_DEGREE:
        raise SymnltError(f"a legendre map goes up to degree {_LEGENDRE_DEGREE}", "Lower the degree")
    _require_few(order.count(dim, degree))
    coefficients = [
        [(power, from_flint(c)) for power, c in enumerate(fmpq_poly.legendre_p(k).coeffs()) if c]
        for k in range(degree + 1)
    ]

    def expanded(monomial: Monomial) -> Iterator[tuple[Monomial, sp.Expr]]:
        for choice in product(*(coefficients[k] for _, k in monomial)):
            powers = tuple((i, power) for (i, _), (power, _) in zip(monomial, choice, strict=True) if power)
            yield powers, math.prod((c for _, c in choice), start=sp.S.One)

    return (Polynomial(expanded(monomial)) for monomial in order.monomials(dim, degree))


def _require_few(terms: int) -> None:
    if terms > limits.SYMBOLIC_TERMS:
        raise SymnltError(
            f"this map has more than {limits.SYMBOLIC_TERMS:,} terms, which is the limit", "Lower the degree"
        )


_FAMILIES = {"powers": _powers, "legendre": _legendre}
