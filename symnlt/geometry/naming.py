"""The shape of a boundary with no parameters: a quadric by its invariants, and above that by factors and real zeros."""

from __future__ import annotations

from dataclasses import replace

import sympy as sp

from symnlt import limits
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import ListedMap
from symnlt.errors import Undecided
from symnlt.exact.linear import Vector
from symnlt.exact.signs import is_zero, sign
from symnlt.exact.surds import tidy
from symnlt.geometry.kinds import Kind, Side, side_of
from symnlt.geometry.quadric import Quadric
from symnlt.geometry.shape import Factor, Shape
from symnlt.polynomials import factoring, order
from symnlt.polynomials.polynomial import Polynomial
from symnlt.polynomials.ring import Ring
from symnlt.polynomials.zeros import Zeros


def shape_of(boundary: Boundary) -> Shape:
    if len(boundary.support) > limits.NAMED_TERMS and boundary.phi.degree > 2:
        raise Undecided(f"the score has more than {limits.NAMED_TERMS:,} terms")
    if boundary.degree > 2:
        return _higher(boundary)
    quadric = Quadric(boundary.polynomial, boundary.phi.dim)
    kind, form = quadric.verdict(sign)
    return Shape(boundary, kind, form.labels, side_of(form), quadric, form)


def _higher(boundary: Boundary) -> Shape:
    zeros, size = Zeros(boundary.polynomial, boundary.phi.dim), len(boundary.polynomial)
    if size > limits.FACTORED_TERMS:
        if len(found := zeros.at_a_glance()) < 2:
            raise Undecided(f"no change of sign was found, and {size:,} terms are too many to prove that there is none")
        return replace(_named(boundary, found, True, True, None), is_factored=False)
    parts, is_factored = _factors(boundary, zeros)
    if len(parts) == 1 and parts[0][1] == 1:
        return replace(_square_free(boundary), is_factored=is_factored)
    factors = tuple(Factor(_square_free(part) if part.degree > 2 else shape_of(part), power) for part, power in parts)
    shapes = [factor.shape for factor in factors if factor.shape.kind != Kind.EMPTY_SET]
    changes = any(power % 2 and len(shape.labels) == 2 for shape, power in factors)
    found = zeros.witnesses(frozenset({1, -1})) if changes else zeros.any_witness()
    thin = [shape for shape in shapes if len(shape.labels) == 1 and shape.kind not in _WALLS]
    listed = [_points(shape) for shape in thin]
    points = None if None in listed else tuple(dict.fromkeys(point for some in listed for point in some or ()))
    if points:  # one that lies on another factor is not alone
        walls = [shape.boundary.polynomial for shape in shapes if not any(shape is each for each in thin)]
        points = tuple(point for point in points if all(sign(tidy(wall.at(point))) for wall in walls))
    whole = _named(boundary, found, len(thin) < len(shapes), bool(thin), points)
    somewhere = next(iter(found.values()))
    product = sp.Mul(*(shape.score_at(somewhere) ** power for shape, power in factors))
    return replace(whole, factors=factors, content=tidy(whole.score_at(somewhere) / product), is_factored=is_factored)


_WALLS = (Kind.CURVE, Kind.SURFACE, Kind.HYPERSURFACE, Kind.DOUBLE_LINE, Kind.DOUBLE_PLANE, Kind.DOUBLE_HYPERPLANE)


def parts_of(shape: Shape) -> list[Factor]:
    """The factors that add to the zero set, as an empty one does not, nor a point that lies on another."""

    def is_absorbed(part: Shape) -> bool:
        points = _points(part) if len(part.labels) == 1 and part.quadric.dim > 1 else None
        return bool(points) and shape.points is not None and set(points or ()).isdisjoint(shape.points)

    return [each for each in shape.factors if each.shape.kind != Kind.EMPTY_SET and not is_absorbed(each.shape)]


def _points(shape: Shape) -> tuple[Vector, ...] | None:
    return (shape.center,) if shape.kind == Kind.POINT and shape.center else shape.points


def _square_free(boundary: Boundary) -> Shape:
    zeros = Zeros(boundary.polynomial, boundary.phi.dim)
    found = zeros.witnesses()
    if len(found) == 2:
        return _named(boundary, found, True, True, None)
    points = zeros.touching()
    complete = not points or (zeros.lists_all and boundary.phi.dim <= 2)
    return _named(boundary, found, bool(points) and zeros.hides_a_square(), bool(points), points if complete else None)


def _named(
    boundary: Boundary, found: dict[int, Vector], separates: bool, touches: bool, points: tuple[Vector, ...] | None
) -> Shape:
    dim = boundary.phi.dim
    if separates:
        kind = (Kind.ISOLATED_POINTS, Kind.CURVE, Kind.SURFACE, Kind.HYPERSURFACE)[min(dim, 4) - 1]
    else:
        kind = Kind.EMPTY_SET if not touches else Kind.ISOLATED_POINTS if dim <= 2 else Kind.THIN_SET
    if dim == 1 and separates:
        points = Zeros(boundary.polynomial, 1).on_a_line()
    side = Side.ONE_SIDE if len(found) == 2 else Side.EVERYWHERE if 1 in found else Side.NOWHERE
    return Shape(
        boundary, kind, frozenset(found), side, Quadric(Polynomial(), dim), points=points, found=tuple(found.items())
    )


def _factors(boundary: Boundary, zeros: Zeros) -> tuple[list[tuple[Boundary, int]], bool]:
    """The factors over the rationals, and whether they are all irreducible. √2 counts as one more unknown."""
    score, variables = boundary.polynomial, boundary.phi.variables
    ring = Ring(score.values(), zeros.symbols)
    parts = []
    found = factoring.factors(ring.polynomial(zeros.score)[0])
    for part, power in found:
        terms = ring.coefficients(part, len(zeros.used)).renumbered(zeros.used)
        own = Polynomial((monomial, value) for monomial, value in terms.items() if not is_zero(value))
        if own.degree:
            phi = ListedMap(variables, tuple(map(Polynomial.term, sorted(own, key=order.key))))
            parts.append((Boundary(phi, phi.weights_of(own)), power))
    return sorted(parts, key=lambda pair: -pair[0].degree), all(factoring.can_factor(part) for part, _ in found)
