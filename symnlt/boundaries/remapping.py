"""The map that someone chose, for a boundary whose axes have been moved or one of whose variables has been fixed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import sympy as sp

from symnlt.boundaries import inputs
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.families import is_family
from symnlt.boundaries.feature_map import FeatureMap, Terms, feature_map
from symnlt.errors import Option, SymnltError
from symnlt.typeset import printing

Letters = tuple[sp.Symbol, ...]


def remapped(
    boundary: Boundary, phi: Terms | FeatureMap | None, kernel: str | sp.Expr | None, degree: int | None
) -> Boundary:
    """The same polynomial score in this map, whose terms may be in the new letters or in those that they replace."""
    spellings, whole = _letters(boundary)
    dim = boundary.phi.dim
    if phi is None and kernel is None:
        chosen = FeatureMap.polynomial(dim, boundary.phi.degree if degree is None else degree)
    elif kernel is not None or is_family(phi):
        chosen = feature_map(phi, dim, degree, spellings[-1], kernel)
    else:
        assert phi is not None
        chosen = feature_map(_listed(phi, spellings, whole), None, degree, None)
    if chosen.dim > dim:
        raise SymnltError(f"the feature map has {chosen.dim} variables, and the boundary only {dim}")
    chosen = chosen.renamed(boundary.phi.variables)
    return replace(boundary, phi=chosen, weights=chosen.weights_of(boundary.polynomial))


def shared_dim(phi: str, origin: str) -> int | None:
    """The number of variables, if a map and a new origin agree on it. So (1, x, x²) lifts a number line here too."""
    with suppress(SymnltError):
        if not is_family(phi) and (dim := FeatureMap.parse(phi).dim) == len(inputs.values_of(origin, [])):
            return dim
    return None


def _letters(boundary: Boundary) -> tuple[list[Letters], Letters]:
    """The names that its variables have had, the latest first; and all that there were before any was fixed."""
    spellings = [boundary.phi.variables]
    while boundary.history.before:
        boundary, change = boundary.history.before
        if change.name == "trace":
            break
        spellings.append(boundary.phi.variables)
    return spellings, boundary.phi.variables


def _listed(phi: Terms | FeatureMap, spellings: Sequence[Letters], whole: Letters) -> FeatureMap:
    """By name if the letters are the boundary's own, and otherwise in order, as x1, x2 serve for x, y."""
    if isinstance(phi, FeatureMap):
        return phi
    for letters in spellings:
        with suppress(SymnltError):
            return FeatureMap.parse(phi, variables=letters)
    if fixed := [variable for variable in whole if variable not in spellings[-1]]:
        try:
            FeatureMap.parse(phi, variables=whole)
        except SymnltError:
            pass
        else:  # matching in order would put another variable in its place
            gone, left = (", ".join(map(printing.text, each)) for each in (fixed, spellings[-1]))
            cause = f"with {gone} fixed, the feature map is in {left} alone"
            raise SymnltError(cause, "Leave the other terms out of ", Option("phi"))
    return FeatureMap.parse(phi)
