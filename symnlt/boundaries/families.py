"""Feature maps that a course calls by name. Like Φ_Q, each has a member for every dimension and degree."""

import math
from collections.abc import Iterator
from itertools import product

import sympy as sp
from flint import fmpq_poly

from symnlt import limits
from symnlt.boundaries.feature_map import CompleteMap, FeatureMap, listed
from symnlt.boundaries.inputs import Variables
from symnlt.errors import Option, SymnltError
from symnlt.exact.rationals import from_flint
from symnlt.polynomials import order
from symnlt.polynomials.order import Monomial
from symnlt.polynomials.polynomial import Polynomial

_LEGENDRE_DEGREE = 25  # its terms are evaluated as sums of powers, which then cancel to the ninth digit


def is_family(phi: object) -> bool:
    return isinstance(phi, str) and phi.strip().lower() in _FAMILIES


def family(name: str, dim: int | None, degree: int | None, variables: Variables | None = None) -> FeatureMap:
    """ "powers" has 1 and each variable's own powers. "legendre" is Φ_Q with L_k(x) in the place of each x^k.

    Raises `SymnltError` without a degree, and for a map that is too large.

    >>> family("powers", 2, 2).terms
    (1, x1, x2, x1**2, x2**2)
    >>> family("legendre", 1, 2).terms
    (1, x1, 3*x1**2/2 - 1/2)
    """
    name = name.strip().lower()
    if degree is None:
        raise SymnltError(f"there is a {name} map of every degree", "Say which with ", Option("degree"))
    if dim is None and variables is None:
        raise SymnltError(f"there is a {name} map in every dimension", "Say which with ", Option("dim"))
    complete = FeatureMap.polynomial(dim, degree, variables)  # type: ignore[arg-type]  # the variables then tell it
    return listed(complete.variables, tuple(_FAMILIES[name](complete.dim, complete.degree)))


def with_offset(phi: FeatureMap) -> FeatureMap:
    """The map itself if it has a constant term, and else the map with 1 before its terms."""
    if isinstance(phi, CompleteMap) or any(not term.degree for term in phi.expansions()):
        return phi
    return listed(phi.variables, (Polynomial.term(()), *phi.expansions()), phi.pieces)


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
