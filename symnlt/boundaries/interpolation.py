"""The boundary through given points: w̃ is orthogonal to Φ(x) at each of them."""

from collections.abc import Iterable

import sympy as sp

from symnlt import limits
from symnlt.boundaries import inputs
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import FeatureMap, Terms, feature_map
from symnlt.boundaries.history import History, Through
from symnlt.errors import Option, SymnltError
from symnlt.exact.linear import nullspace
from symnlt.exact.signs import sign
from symnlt.polynomials import order
from symnlt.polynomials.expansion import Expander
from symnlt.reading.lists import read_points


def through(
    points: str | Iterable[Iterable[object]],
    *,
    degree: int | None = None,
    phi: Terms | FeatureMap | None = None,
    dim: int | None = None,
    variables: inputs.Variables | None = None,
    kernel: str | sp.Expr | None = None,
) -> Boundary:
    """The one boundary through these points, by default of the highest degree that so many points can fix.

    Points fix w̃ only up to a factor. It is given in coprime whole numbers, with its leading weight positive.

    >>> through([(1, 0), (0, 1), (-1, 0)], phi="1, x1, x2, x1^2+x2^2").weights
    (-1, 0, 0, 1)
    """
    rows = coordinates_of(points)
    if dim not in (None, len(rows[0])):
        raise SymnltError(f"the points have {len(rows[0])} coordinates, but the dimension is given as {dim}")
    dim, chosen = len(rows[0]), phi is None and degree is None and kernel is None
    if chosen:
        degree = next(q for q in range(1, len(rows) + 1) if order.count(dim, q + 1) - 1 > len(rows))

    if phi is None and kernel is None:
        phi = FeatureMap.polynomial(dim, degree or 0, variables)
    else:
        phi = feature_map(phi, dim, degree, variables, kernel)
    rational = not phi.pieces and all(value.is_Rational for row in rows for value in row)
    if phi.size > (limit := limits.THROUGH_TERMS if rational else limits.THROUGH_IRRATIONAL_TERMS):
        raise SymnltError(f"the map has {phi.size:,} terms, and the limit for such points is {limit}")
    phi.check_independent()
    found = nullspace([phi.at(row) for row in rows])
    if not found:
        cause = f"no boundary in {phi.formula()} passes through all {len(rows)} points"
        if not chosen:
            raise SymnltError(cause)
        remedy = "Choose a map with ", Option("degree"), " or ", Option("phi")
        raise SymnltError(f"{cause}, and more than one of degree {phi.degree + 1} does", *remedy)
    if len(found) > 1:
        more = f"{len(found) - 1} more {'point is' if len(found) == 2 else 'points are'} needed, in general position"
        raise SymnltError(f"more than one boundary in {phi.formula()} passes through these points: {more}")
    score = Boundary(phi, tuple(found[0]))
    leading = min((m for m in score.polynomial if order.degree_of(m) == score.degree), key=order.key)
    direction = sign(score.polynomial[leading])
    weights = Boundary(phi, tuple(direction * weight for weight in score.weights)).normalized().weights
    return Boundary(phi, weights, history=History(Through(tuple(map(tuple, rows)))))


def coordinates_of(points: str | Iterable[Iterable[object]]) -> list[list[sp.Expr]]:
    if isinstance(points, str):
        expander = Expander(points)
        rows = [[expander.value(node) for node in point] for point in read_points(points)]
    elif isinstance(points, Iterable):
        rows = [inputs.values_of(point, []) for point in points]
    else:
        raise SymnltError(f"points come as a list or as text, not as {type(points).__name__}")
    if not rows or not rows[0]:
        raise SymnltError("no points are given")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise SymnltError(f"point {number} has {len(row)} coordinates, but the first has {len(rows[0])}")
        if any(value.free_symbols for value in row):
            raise SymnltError(f"point {number} holds a letter, and coordinates must be numbers")
    return rows
