"""`classify`: the exact kind of a boundary, and where its labels lie."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import sympy as sp

from symnlt.algebra import order, printing
from symnlt.algebra.boundary import Boundary
from symnlt.algebra.exact import is_zero, sign, tidy
from symnlt.algebra.expansion import Polynomial, degree_of, expression
from symnlt.algebra.feature_map import FeatureMap
from symnlt.errors import SymnltError, Undecided
from symnlt.geometry import ring as rings
from symnlt.geometry.frame import Vector
from symnlt.geometry.kinds import Kind, Side, Signature, side_of
from symnlt.geometry.measures import Measures
from symnlt.geometry.quadric import Quadric
from symnlt.geometry.standard import StandardForm, new_letters, standard_form
from symnlt.geometry.zeros import Zeros
from symnlt.narrated import Narrated

_LARGEST_TO_FACTOR = 6000  # in terms
_LARGEST = 100_000


class Factor(NamedTuple):
    shape: Shape
    power: int


@dataclass(frozen=True, repr=False)
class Shape(Measures, Narrated):
    """The set where the score is 0. `labels` are the signs that the score takes off it."""

    boundary: Boundary
    kind: Kind
    labels: frozenset[int]
    side: Side  # where the score is positive
    signature: Signature | None = None  # up to degree 2
    factors: tuple[Factor, ...] = ()  # above degree 2, if it factors over the rationals
    points: tuple[Vector, ...] | None = None  # above degree 2: zeros at which no factor changes sign, if all are known
    found: tuple[tuple[int, Vector], ...] = ()  # witnesses that turned up on the way
    content: sp.Expr = sp.S.One  # the score is this number times the factors
    is_factored: bool = True  # False if the score was too large to try

    @property
    def witnesses(self) -> dict[int, Vector]:
        """A point for each label."""
        return dict(self._witnesses)

    @cached_property
    def _witnesses(self) -> dict[int, Vector]:
        if self.boundary.parameters:
            raise Undecided("a point for each label depends on the parameters. Give them values with --let")
        return dict(self.found) or Zeros(self.boundary.polynomial, self.boundary.phi.dim).witnesses(self.labels)

    def score_at(self, point: Vector) -> sp.Expr:
        return tidy(expression(self.boundary.polynomial, point))

    @cached_property
    def coordinates(self) -> tuple[sp.Symbol, ...]:
        """The letters of the standard form: the boundary's own if no rotation or shift is needed."""
        if self.frame and not self.frame.is_rotated and all(value == 0 for value in self.frame.shift):
            return self.boundary.phi.variables
        return new_letters(self.boundary)

    @cached_property
    def standard(self) -> StandardForm | None:
        return standard_form(self.frame, self._facts) if self.frame else None

    @property
    def standard_form(self) -> sp.Eq | None:
        return self.standard.equation(self.coordinates) if self.standard else None

    def __repr__(self) -> str:
        return f"<Shape {self.kind}, score positive {self.side}: {self.boundary.formula()} = 0>"


def classify(boundary: Boundary) -> Shape:
    """The shape of a boundary. With parameters, its side conditions must leave one kind; otherwise see `cases`.

    >>> from symnlt import derive
    >>> classify(derive("x^2 + 2y^2 < 0.6")).kind
    'ellipse'
    """
    check_polynomial(boundary)
    if boundary.parameters:
        from symnlt.geometry.case_table import cases  # which builds on this module

        table = cases(boundary)
        if (only := table.shape) is None:
            kinds, names = ", ".join(row.kind for row in table), ", ".join(map(printing.text, boundary.parameters))
            raise SymnltError(
                f"the kind depends on {names} ({kinds}). Use cases(...), or narrow it with subs or assume"
            )
        return only
    if len(boundary.support) > _LARGEST and boundary.phi.degree > 2:
        raise Undecided(f"the score has more than {_LARGEST:,} terms")
    if boundary.degree > 2:
        return _higher(boundary)
    quadric = Quadric(boundary.polynomial, boundary.phi.dim)
    kind, form = quadric.verdict(sign)
    shape = Shape(boundary, kind, form.labels, side_of(form), form)
    vars(shape)["quadric"] = quadric  # the cached property need not make it again
    return shape


def check_polynomial(boundary: Boundary) -> None:
    if not isinstance(boundary, Boundary):
        raise SymnltError(f"a Boundary is needed, such as derive(...) or model.boundary, not {type(boundary).__name__}")
    phi = boundary.phi
    if phi.pieces and (used := {i for monomial in boundary.polynomial for i, _ in monomial if i >= phi.dim}):
        piece = printing.text(phi.generators[min(used)])
        raise Undecided(f"only polynomial boundaries have names, and this one holds {piece}. It can still be plotted")


def _higher(boundary: Boundary) -> Shape:
    zeros, size = Zeros(boundary.polynomial, boundary.phi.dim), len(boundary.polynomial)
    if size > _LARGEST_TO_FACTOR:
        if len(found := zeros.at_a_glance()) < 2:
            raise Undecided(f"no change of sign was found, and {size:,} terms are too many to prove that there is none")
        return replace(_named(boundary, found, True, True, None), is_factored=False)
    parts, is_factored = _factors(boundary, zeros)
    if len(parts) == 1 and parts[0][1] == 1:
        return replace(_square_free(boundary), is_factored=is_factored)
    factors = tuple(Factor(_square_free(part) if part.degree > 2 else classify(part), power) for part, power in parts)
    shapes = [factor.shape for factor in factors if factor.shape.kind != Kind.EMPTY_SET]
    changes = any(power % 2 and len(shape.labels) == 2 for shape, power in factors)
    found = zeros.witnesses(frozenset({1, -1})) if changes else zeros.any_witness()
    thin = [shape for shape in shapes if len(shape.labels) == 1 and shape.kind not in _WALLS]
    listed = [(shape.center,) if shape.kind == Kind.POINT and shape.center else shape.points for shape in thin]
    points = None if None in listed else tuple(dict.fromkeys(point for some in listed for point in some or ()))
    whole = _named(boundary, found, len(thin) < len(shapes), bool(thin), points)
    somewhere = next(iter(found.values()))
    product = sp.Mul(*(shape.score_at(somewhere) ** power for shape, power in factors))
    return replace(whole, factors=factors, content=tidy(whole.score_at(somewhere) / product), is_factored=is_factored)


_WALLS = (Kind.CURVE, Kind.SURFACE, Kind.HYPERSURFACE, Kind.DOUBLE_LINE, Kind.DOUBLE_PLANE, Kind.DOUBLE_HYPERPLANE)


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
    return Shape(boundary, kind, frozenset(found), side, points=points, found=tuple(found.items()))


def _factors(boundary: Boundary, zeros: Zeros) -> tuple[list[tuple[Boundary, int]], bool]:
    """The factors over the rationals, and whether they are all irreducible. √2 counts as one more unknown."""
    score, variables = boundary.polynomial, boundary.phi.variables
    ring = rings.Ring(score.values(), zeros.symbols)
    parts = []
    found = rings.factors(ring.polynomial(zeros.score)[0])
    for part, power in found:
        own: Polynomial = {
            tuple((zeros.used[i], n) for i, n in monomial): value
            for monomial, value in ring.coefficients(part, len(zeros.used)).items()
            if not is_zero(value)
        }
        if degree := degree_of(own):
            phi = FeatureMap(
                variables, degree, tuple(((monomial, sp.S.One),) for monomial in sorted(own, key=order.key))
            )
            parts.append((Boundary(phi, phi.weights_of(own)), int(power)))
    return sorted(parts, key=lambda pair: -pair[0].degree), all(rings.can_factor(part) for part, _ in found)
