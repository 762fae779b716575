"""Kernels and their feature maps.

With m(x) for its monomials, a polynomial in two points is m(x)ᵀ M m(x′). It is a kernel exactly when M is symmetric and
positive semidefinite. M = LDLᵀ then gives Φ = √D Lᵀ m, and no map has fewer terms than M has rank.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import sympy as sp

from symnlt.boundaries import gram, inputs
from symnlt.boundaries.feature_map import FeatureMap, ListedMap, Terms, feature_map
from symnlt.boundaries.gram import Counterexample
from symnlt.boundaries.pairing import Pairing, pairing
from symnlt.errors import Option, SymnltError
from symnlt.exact.signs import sign
from symnlt.exact.squares import squares
from symnlt.exact.surds import tidy
from symnlt.polynomials import order
from symnlt.polynomials.polynomial import Polynomial
from symnlt.polynomials.roots import square_root
from symnlt.results import Record, Result, plain
from symnlt.typeset import printing


@dataclass(frozen=True, repr=False, kw_only=True)
class KernelMap(ListedMap):
    """The map of a kernel K(x, x′) = Σ d·p(x)·p(x′). Its terms are √d·p(x), so only their scales need be irrational."""

    squares: tuple[tuple[sp.Expr, Polynomial], ...] = field(compare=False)  # each d with its p
    given: Pairing = field(compare=False)  # the kernel as it was typed

    @property
    def rank(self) -> int:
        return self.size

    def renamed(self, variables: Sequence[sp.Symbol]) -> FeatureMap:
        return replace(self, variables=tuple(variables)) if len(variables) == self.dim else super().renamed(variables)


@dataclass(frozen=True, repr=False)
class Kernel(Result):
    """A function of two points, with its feature map, or else with points that show that it has none."""

    phi: FeatureMap | None
    given: Pairing | None = None  # None if the map was given
    counterexample: Counterexample | None = None

    @property
    def is_kernel(self) -> bool:
        return self.phi is not None

    @cached_property
    def expr(self) -> sp.Expr:
        """K(x, x′), in the variables and in x1prime, x2prime, …."""
        if self.given is None:
            return self.require_map().kernel
        here = self.given.variables
        there = [sp.Symbol(f"{variable}prime") for variable in here]
        pairs = self.given.matrix.items()
        return sp.Add(*(c * Polynomial.term(m).at(here) * Polynomial.term(n).at(there) for (m, n), c in pairs))

    def require_map(self) -> FeatureMap:
        """The map. Raises `SymnltError`, with the counterexample, if there is none."""
        if self.phi is not None:
            return self.phi
        assert self.counterexample is not None
        points, rows, vector = self.counterexample
        matrix = printing.matrix([list(map(printing.show, row)) for row in rows])
        fault = "is not symmetric"
        if vector is not None:
            fault = f"has vᵀGv = {printing.text(self.counterexample.value)} < 0 for v = {printing.vector(vector)}"
        listed = ", ".join(printing.vector(point, abridged=True).text for point in points)
        raise SymnltError(f"this is no kernel: at {listed} its Gram matrix G = {matrix} {fault}")

    def record(self) -> Record:
        record = {"kernel": plain(self.expr), "is_kernel": self.is_kernel}
        if self.phi is not None:
            return record | {"variables": plain(self.phi.variables), "terms": list(self.phi.term_codes())}
        assert self.counterexample is not None
        return record | dict(plain(self.counterexample._asdict()))

    def _summary(self) -> str:
        return "that is none" if self.phi is None else f"of {self.phi.formula()}"


def kernel(
    function: str | sp.Expr | None = None,
    *,
    phi: Terms | FeatureMap | None = None,
    degree: int | None = None,
    dim: int | None = None,
    variables: inputs.Variables | None = None,
    let: Mapping[Any, object] | None = None,
) -> Kernel:
    """Whether a polynomial `function` of two points is a kernel, with its map; or the kernel of `phi` or of Φ_`degree`.

    `dim` or `variables` gives the size of a point, and `let` gives values for other letters. A polynomial that is no
    kernel is an answer, with its `counterexample`. What is no polynomial, such as a Gaussian, raises `SymnltError`.

    >>> kernel("(x^T x' - 1)^2", dim=2).counterexample.points
    ((0, 0), (1, 0))
    """
    if (function is None) == (phi is None and degree is None) or (function is None and let):
        raise SymnltError(
            "give a kernel, or else a map with no parameters", "A map is ", Option("phi"), " or ", Option("degree")
        )
    if phi is not None:
        return Kernel(feature_map(phi, dim, degree, variables))
    if degree is not None:
        return Kernel(FeatureMap.polynomial(dim, degree, variables))
    result = _decided(given := pairing(function, dim, variables, let))
    if not result.is_kernel and given.numbered and _decided(given.by_number()).is_kernel:
        one, two = (", ".join(f"{letter}{number}" for letter in given.numbered) for number in (1, 2))
        raise SymnltError(
            f"this is a kernel if the indices number the points ({one}) and ({two}), but not if they number entries",
            "For the first, use primes: (1 + x x' + y y')^2. For the second, name the points, as in K(x, y) = ...",
        )
    return result


def _decided(given: Pairing) -> Kernel:
    matrix, dim = given.matrix, len(given.variables)
    if not matrix:
        raise SymnltError("this kernel is 0, so its map has no terms")
    for (m, n), value in matrix.items():
        if m != n and sign(value - matrix.get((n, m), 0)):
            return Kernel(None, given, gram.counterexample(matrix, dim, (m, n), symmetric=False))
    monomials = sorted({m for m, _ in matrix}, key=order.key)
    place = {monomial: index for index, monomial in enumerate(monomials)}
    found = squares({(place[m], place[n]): value for (m, n), value in matrix.items()})
    if found.negative:
        at_fault = [monomials[index] for index in found.negative]
        return Kernel(None, given, gram.counterexample(matrix, dim, at_fault, symmetric=True))
    pairs = tuple((d, Polynomial((monomials[i], value) for i, value in line.items())) for d, line in found.terms)
    roots = {d: square_root(d) for d in {d for d, _ in pairs}}
    terms = tuple(Polynomial((m, tidy(roots[d] * value)) for m, value in p.items()) for d, p in pairs)
    return Kernel(KernelMap(given.variables, terms, squares=pairs, given=given), given)
