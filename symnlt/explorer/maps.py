"""The map that was chosen on the page, and how a boundary is carried into it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import sympy as sp

from symnlt import limits
from symnlt.boundaries import inputs
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.derivation import derive
from symnlt.boundaries.feature_map import CompleteMap, FeatureMap
from symnlt.errors import SymnltError
from symnlt.exact.surds import tidy
from symnlt.polynomials import order
from symnlt.polynomials.expansion import Expander
from symnlt.reading.lists import read_list
from symnlt.reading.tree import Node
from symnlt.typeset import printing

SHORT_MAPS = {"squares": "1, x1^2, x2^2", "radius": "1, x1^2 + x2^2"}  # the lecture's
SORTS = ("polynomial", *SHORT_MAPS, "terms", "kernel")


class MapChoice(NamedTuple):
    sort: str = "polynomial"
    text: str = ""  # the terms or the kernel
    degree: int | None = None  # None for the equation's own

    @staticmethod
    def of(phi: FeatureMap) -> MapChoice:
        if isinstance(phi, CompleteMap):
            return MapChoice(degree=phi.degree)
        for sort in SHORT_MAPS if phi.dim == 2 else ():
            if MapChoice(sort).over(phi.variables) == phi:
                return MapChoice(sort)
        return MapChoice("terms", terms_text(phi))

    def over(self, variables: Sequence[sp.Symbol], own_degree: int = 2) -> FeatureMap:
        """The map in these letters. Raises `SymnltError` if it is none, is too large, or has dependent terms."""
        if self.sort == "polynomial":
            phi = FeatureMap.polynomial(len(variables), own_degree if self.degree is None else self.degree, variables)
        elif self.sort == "kernel":
            phi = FeatureMap.from_kernel(self.text, dim=len(variables)).renamed(variables)
        else:
            terms = SHORT_MAPS.get(self.sort, self.text)
            try:
                phi = FeatureMap.parse(terms, variables=variables)
            except SymnltError:  # terms in x1, x2 serve an equation in x, y
                phi = FeatureMap.parse(terms, len(variables)).renamed(variables)
        check_size(phi)
        phi.check_independent()
        return phi


def check_size(phi: FeatureMap) -> None:
    if phi.size > limits.EXPLORE_TERMS:
        raise SymnltError(f"this needs a map of more than {limits.EXPLORE_TERMS} terms, which is the page's limit")


def check_expansion(text: str, variables: Sequence[sp.Symbol] = ()) -> None:
    """The engine's own limit allows an expansion that would hold the page for many seconds."""
    names, trees = list(map(inputs.canonical, variables)), list[Node]()
    with suppress(SymnltError):  # whatever is wrong with it, its own reader will say
        trees += inputs.equation_of(text, names).sides
    with suppress(SymnltError):
        trees = trees or read_list(text, names, spaces=False)
    terms = 0
    for tree in trees:
        with suppress(SymnltError):
            terms += Expander(text).plan_of(tree).terms
    if terms > limits.EXPLORE_EXPANSION:
        raise SymnltError(f"expanding this could give more than {limits.EXPLORE_EXPANSION:,} terms, the page's limit")


def terms_text(phi: FeatureMap) -> str:
    return ", ".join(printing.written(phi.term_tree(place)).text for place in range(phi.size))


def read_in(text: str, choice: MapChoice, variables: Sequence[sp.Symbol], dim: int | None) -> tuple[Boundary, bool]:
    """An equation's boundary, and whether it is in the chosen map. If that cannot express it, it is in its own Φ_Q.

    `variables` are those in use so far, and `dim` is the number that is wanted if the equation allows it.
    """
    try:
        own = _in_dimension(text, dim)
    except SymnltError as refusal:
        try:  # it may hold what only the map in use has, such as |x1| or the letter u
            return derive(text, phi=choice.over(variables)), True
        except SymnltError:
            raise refusal from None
    check_size(own.phi)
    try:
        phi = choice.over(own.phi.variables, own.degree)
        return own if phi == own.phi else derive(text, phi=phi), True
    except SymnltError:
        return own, False


def _in_dimension(text: str, dim: int | None) -> Boundary:
    """A vector whose size is not given is in the plane. A refusal is that of the equation as it stands."""
    refusals = {}
    for each in dict.fromkeys([dim, None, 2]):
        try:
            return derive(text, dim=each)
        except SymnltError as refusal:
            refusals[each] = refusal
    raise refusals[None]


def expressed(boundary: Boundary, phi: FeatureMap) -> Boundary | None:
    """The same score in another map, if that has the terms for it."""
    pieces = boundary.phi.generators[: max(boundary.polynomial.used, default=0) + 1]
    if phi.generators[: len(pieces)] != pieces:
        return None
    try:
        return replace(boundary, phi=phi, weights=phi.weights_of(boundary.polynomial))
    except SymnltError:
        return None


def cut_down(boundary: Boundary, phi: FeatureMap) -> Boundary:
    """What a smaller map can keep: each of its terms takes the weight that the score gives its leading monomial."""
    theirs = {_product(boundary.phi, monomial): value for monomial, value in boundary.polynomial.items()}
    weights = []
    for term in phi.expansions():
        leading = max(term, key=order.key)
        weights.append(tidy(theirs.get(_product(phi, leading), sp.S.Zero) / term[leading]))
    return Boundary(phi, tuple(weights), boundary.inclusive)


def _product(phi: FeatureMap, monomial: order.Monomial) -> sp.Expr:
    return sp.Mul(*(phi.generators[index] ** power for index, power in monomial))


def typed_text(boundary: Boundary) -> str:
    """The equation as it was typed, if that is still all there is to the boundary."""
    source, history = boundary.source, boundary.history
    is_whole = source and history.scale == 1 and bool(source.conditions) == bool(boundary.conditions)
    return source.text.strip() if source and is_whole else ""
