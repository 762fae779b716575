"""The usual mistakes, and the weights that each one gives."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import sympy as sp

from symnlt.boundaries import working
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.errors import SymnltError
from symnlt.geometry.kinds import Name
from symnlt.polynomials import order
from symnlt.polynomials.order import Monomial
from symnlt.reading.tree import Node
from symnlt.typeset import nodes

Weights = tuple[sp.Expr, ...]

_MOST_PARTS = 20  # each part costs an expansion, and nobody works a longer equation by hand


class Slip(Name):
    # Those that `slips` lists:
    RIGHT_SIDE_NOT_MOVED = "right side not moved"
    RIGHT_SIDE_NOT_NEGATED = "right side not negated"
    FACTOR_DROPPED = "factor dropped"
    MINUS_DROPPED = "minus dropped"
    CROSS_TERM_HALVED = "cross term halved"
    ZEROS_LEFT_OUT = "zeros left out"
    CONSTANT_LEFT_OUT = "constant left out"
    # Those that many answers share:
    SIGNS = "signs"
    SHUFFLED = "shuffled"
    ORDER_AND_SIGN = "order and sign"
    FACTOR_OF_EITHER_SIGN = "factor of either sign"
    SCALED = "scaled"
    UNDEFINED = "undefined"
    COUNT = "count"
    # Those that `judge` adds:
    SIDES_SWAPPED = "sides swapped"
    OTHER_ORDER = "other order"
    NOT_STANDARD = "not standard"
    SOME_MISSING = "some missing"
    # Those that `lookalikes` lists:
    SHIFT_NEGATED = "shift negated"
    AXES_SWAPPED = "axes swapped"
    ROOT_NOT_TAKEN = "root not taken"
    FOCAL_RELATION = "focal relation"
    DOUBLED = "doubled"
    FOUR_P = "four p"
    OPENING_REVERSED = "opening reversed"
    TURNED_BACK = "turned back"


def slips(boundary: Boundary) -> Iterator[tuple[Slip, Weights]]:
    """Each slip that changes this boundary's weights, with what it gives. One may occur in several places.

    >>> from symnlt import derive
    >>> for slip, weights in slips(derive("2(x + y) = 3")):
    ...     print(slip, weights)
    right side not moved (0, 2, 2)
    right side not negated (3, 2, 2)
    factor dropped (-3, 1, 1)
    constant left out (2, 2)
    """
    return ((slip, weights) for slip, weights in _made(boundary) if weights != boundary.weights)


def _made(boundary: Boundary) -> Iterator[tuple[Slip, Weights]]:
    phi, right = boundary.phi, boundary.weights
    for slip, score in _miscopied(boundary):
        with suppress(SymnltError):  # the map may have no terms for what the slip leaves
            yield slip, tuple(boundary.history.scale * w for w in phi.weights_of(working.expanded(boundary, score)))
    crossed = {place for place in boundary.support if is_cross_term(phi, place)}
    yield Slip.CROSS_TERM_HALVED, tuple(w / 2 if place in crossed else w for place, w in enumerate(right))
    yield Slip.ZEROS_LEFT_OUT, tuple(right[place] for place in boundary.support)
    if not phi.expansion(0).degree:
        yield Slip.CONSTANT_LEFT_OUT, right[1:]


def _miscopied(boundary: Boundary) -> Iterator[tuple[Slip, Node]]:
    if (source := boundary.source) is None:
        return
    if source.right is not None:
        sign = -1 if "<" in source.relation else 1
        yield Slip.RIGHT_SIDE_NOT_MOVED, nodes.total([(sign, source.left)])
        yield Slip.RIGHT_SIDE_NOT_NEGATED, nodes.total([(sign, source.left), (sign, source.right)])
    parts = working.parts(boundary)
    terms = [(part.sign, part.node) for part in parts]
    for place, part in enumerate(parts if len(parts) <= _MOST_PARTS else []):
        if part.has_brackets and part.factor is not None:
            bare = part.inner.tree(boundary.phi.generators)
            yield Slip.FACTOR_DROPPED, nodes.total([*terms[:place], (part.sign, bare), *terms[place + 1 :]])
        if part.has_brackets and part.sign < 0:
            yield Slip.MINUS_DROPPED, nodes.total([*terms[:place], (1, part.node), *terms[place + 1 :]])


def is_cross_term(phi: FeatureMap, place: int) -> bool:
    return all(map(_mixed, phi.expansion(place)))


def _mixed(monomial: Monomial) -> bool:
    return len(monomial) > 1


# Orders that other books use, each as a sort key on the terms of Φ_Q.
_ORDERS: dict[str, Callable[[Monomial], Any]] = {
    "lecture": order.key,
    "x1x2 first": lambda m: (order.degree_of(m), not _mixed(m), order.key(m)),
    "x1x2 last": lambda m: (order.degree_of(m), _mixed(m), order.key(m)),
    "textbook A…F": lambda m: (-order.degree_of(m), order.key(m)),
    "squares first": lambda m: (-order.degree_of(m), _mixed(m), order.key(m)),
    "constant last": lambda m: (not m, order.key(m)),
}


def other_orders(phi: FeatureMap) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each order's name, and its terms as places in Φ."""
    terms = [min(phi.expansion(place), key=order.key) for place in range(phi.size)]
    for name, key in _ORDERS.items():
        keys = list(map(key, terms))
        if (places := tuple(sorted(range(phi.size), key=keys.__getitem__))) != tuple(range(phi.size)):
            yield name, places
