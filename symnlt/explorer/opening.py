"""The state that an exploration begins in."""

from dataclasses import replace

from symnlt.boundaries.boundary import from_weights
from symnlt.boundaries.derivation import BoundaryLike, as_boundary
from symnlt.boundaries.feature_map import CompleteMap, FeatureMap, Terms
from symnlt.errors import Option, SymnltError
from symnlt.explorer import edits, maps, practice
from symnlt.explorer.dataset import Dataset
from symnlt.explorer.maps import MapChoice
from symnlt.explorer.state import Learner, State


def first_state(boundary: BoundaryLike | None, choice: MapChoice | None, data: Dataset | None = None) -> State:
    """With neither a boundary nor points, it is the lecture's circle."""
    if boundary is not None:
        state = _of_boundary(boundary, choice)
        return state if data is None else replace(state, data=data)
    if data is not None:
        return _of_points(data, choice or MapChoice(degree=2))
    state = edits.lesson("circle")
    return replace(state, choice=choice).carried(choice.over(state.family.phi.variables)) if choice else state


def chosen(degree: int | None, phi: Terms | FeatureMap | None, kernel: str | None) -> MapChoice | None:
    if sum(way is not None for way in (degree, phi, kernel)) > 1:
        ways = Option("degree"), ", ", Option("phi"), " and ", Option("kernel")
        raise SymnltError("the map is given in more than one way", "Use one of ", *ways)
    if kernel is not None:
        return MapChoice("kernel", kernel)
    if phi is not None:
        return MapChoice.of(phi if isinstance(phi, FeatureMap) else FeatureMap.parse(phi))
    return None if degree is None else MapChoice(degree=degree)


def _of_boundary(given: BoundaryLike, choice: MapChoice | None) -> State:
    if isinstance(given, str) and choice:
        family, is_chosen = maps.read_in(given, choice, FeatureMap.polynomial(2, 0).variables, None)
    else:
        family, is_chosen = as_boundary(given), choice is None
    if choice and not is_chosen:
        phi = choice.over(family.phi.variables)
        if (same := maps.expressed(family, phi)) is None:
            raise SymnltError(f"{phi.formula()} cannot express this boundary", "Choose a larger map")
        family = same
    is_own = isinstance(family.phi, CompleteMap) and family.phi.degree == family.degree
    state = State.of(family, maps.typed_text(family))
    return replace(state, choice=choice or (MapChoice() if is_own else MapChoice.of(family.phi)))


def _of_points(data: Dataset, choice: MapChoice) -> State:
    """With labels, the first thing shown is a fit."""
    phi = choice.over(FeatureMap.polynomial(data.dim, 0).variables)
    state = replace(State.of(from_weights([0] * phi.size, phi=phi)), data=data, choice=choice)
    return practice.learning(state, Learner()) if data.is_labelled else state
