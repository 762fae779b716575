"""The working between an equation and its weights, for a person to follow."""

from typing import NamedTuple

from symnlt.boundaries.boundary import Boundary
from symnlt.polynomials.expansion import Expander
from symnlt.polynomials.polynomial import Polynomial
from symnlt.reading.tree import Node, Number, Product, Sum, summands, walk
from symnlt.typeset import nodes


class Part(NamedTuple):
    """One summand of the score, with its sign."""

    sign: int
    node: Node
    polynomial: Polynomial  # the sign included
    factor: Node | None  # the number in front of its bracket
    inner: Polynomial  # what that number multiplies

    @property
    def has_brackets(self) -> bool:
        return any(isinstance(node, Sum) for node in walk(self.node))


def parts(boundary: Boundary) -> list[Part]:
    """The summands of the score as it was typed, except a bare 0."""
    found = []
    for sign, node in summands(boundary.source.score) if boundary.source else ():
        if isinstance(node, Number) and node.value == 0:
            continue
        factor: Node | None = None
        inner = Polynomial()
        if isinstance(node, Product) and isinstance(node.factors[0], Number):
            factor, inner = node.factors[0], expanded(boundary, nodes.product(node.factors[1:]))
        found.append(Part(sign, node, expanded(boundary, nodes.total([(sign, node)])), factor, inner))
    return found


def expanded(boundary: Boundary, node: Node) -> Polynomial:
    return Expander("", boundary.phi.generators).polynomial(node)
