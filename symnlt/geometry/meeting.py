"""The common points of two plane curves with no parameters, and how the curves meet at each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import sub
from typing import NamedTuple

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import CompleteMap
from symnlt.boundaries.history import is_among
from symnlt.errors import Undecided
from symnlt.exact.linear import Vector
from symnlt.exact.surds import calculate, quick_sign
from symnlt.geometry.frame import dot
from symnlt.geometry.kinds import Kind, Name
from symnlt.geometry.line import Line
from symnlt.geometry.naming import shape_of
from symnlt.geometry.shape import Shape
from symnlt.geometry.tangency import are_parallel, normal_at, tangent_line
from symnlt.polynomials import order
from symnlt.polynomials.elimination import System, in_reading_order, value_at
from symnlt.polynomials.polynomial import Polynomial
from symnlt.polynomials.roots import square_root
from symnlt.results import Record, Result, plain
from symnlt.typeset import printing

NO_CURVE = (Kind.POINT, Kind.ISOLATED_POINTS, Kind.EMPTY_SET)


class Contact(Name):
    CROSSING = "crossing"
    TANGENT = "tangent"
    SINGULAR = "singular"  # one of the curves has no direction there, as at a node, a cusp or a lone point


class Meeting(NamedTuple):
    point: Vector
    contact: Contact
    tangent: Line | None  # the common one, where they touch


@dataclass(frozen=True, repr=False)
class Intersection(Result):
    """Where two curves meet: along the `shared` curve, if there is one, and at the `points` off it."""

    boundaries: tuple[Boundary, Boundary]
    points: tuple[Vector, ...]  # from left to right, and then upwards
    shared: Shape | None
    system: System = field(compare=False)  # the equations, without their common factor
    factor: Polynomial | None = field(compare=False)  # which may have no real curve
    excluded: tuple[Vector, ...] = ()  # where the polynomials meet, but an equation as it was typed does not hold

    @cached_property
    def meetings(self) -> tuple[Meeting, ...]:
        """Each of `points`, with how the curves meet there."""
        return tuple(map(self._meeting, self.points))

    def _meeting(self, point: Vector) -> Meeting:
        one, other = (normal_at(boundary.polynomial, point) for boundary in self.boundaries)
        if one is None or other is None or any(is_among(point, b.history.strays.lone) for b in self.boundaries):
            return Meeting(point, Contact.SINGULAR, None)
        if not are_parallel(one, other):
            return Meeting(point, Contact.CROSSING, None)
        plainer = one if self.boundaries[0].degree <= self.boundaries[1].degree else other
        return Meeting(point, Contact.TANGENT, tangent_line(plainer, point))

    @property
    def touching(self) -> tuple[Vector, ...]:
        """The points at which the curves are tangent."""
        return tuple(meeting.point for meeting in self.meetings if meeting.tangent)

    @cached_property
    def chord(self) -> sp.Expr | None:
        """The distance between the common points, if there are just two."""
        if len(self.points) != 2 or self.shared:
            return None
        step = [calculate(sub, *pair) for pair in zip(*self.points, strict=True)]
        return square_root(dot(step, step))

    @cached_property
    def midpoint(self) -> Vector | None:
        """Of the `chord`."""
        if len(self.points) != 2 or self.shared:
            return None
        return tuple(calculate(lambda a, b: (a + b) / 2, *pair) for pair in zip(*self.points, strict=True))

    def record(self) -> Record:
        variables = self.boundaries[0].phi.variables
        record: Record = {
            "boundaries": [boundary.record() for boundary in self.boundaries],
            "points": plain(self.points),
        }
        record["contacts"] = [meeting.contact for meeting in self.meetings]
        record["tangents"] = [plain(line.equation(variables)) if line else None for *_, line in self.meetings]
        if self.excluded:
            record["excluded"] = plain(self.excluded)
        if self.shared:
            record["shared"] = {"expr": plain(self.shared.boundary.expr), "kind": self.shared.kind}
        if self.midpoint:
            record |= plain({"chord": self.chord, "midpoint": self.midpoint})
        return record

    def _summary(self) -> str:
        shared = [f"the {self.shared.kind} {self.shared.boundary.formula()} = 0"] if self.shared else []
        return "; ".join([*shared, *(printing.vector(point).text for point in self.points)]) or "no common point"


def meet(first: Boundary, second: Boundary) -> Intersection:
    """For two boundaries in the same two variables, with no parameters, neither of which is the whole plane."""
    factor, system = System(first.polynomial, second.polynomial).factored
    points, shared = system.solutions(), None
    if factor:
        points = [point for point in points if quick_sign(value_at(factor, point))]
        shape = shape_of(boundary_of(factor, first.phi.variables))
        if shape.kind not in NO_CURVE:
            shared = shape
        elif shape.kind != Kind.EMPTY_SET:
            if not (lone := (shape.center,) if shape.center else shape.points):
                raise Undecided("the curves share some lone points, which could not be listed")
            points = in_reading_order([*points, *lone])
    excluded: list[Vector] = []
    for point in first.history.strays.points + second.history.strays.points:
        if _holds(first, point) and _holds(second, point):
            points = points if is_among(point, points) else in_reading_order([*points, point])
        elif _vanishes(first, point) and _vanishes(second, point) and not is_among(point, excluded):
            excluded = in_reading_order([*excluded, point])
    points = [point for point in points if not is_among(point, excluded)]
    return Intersection((first, second), tuple(points), shared, system, factor, tuple(excluded))


def _vanishes(boundary: Boundary, point: Vector) -> bool:
    return not quick_sign(value_at(boundary.polynomial, point))


def _holds(boundary: Boundary, point: Vector) -> bool:
    """Whether its equation holds there as it was typed."""
    holes, lone = boundary.history.strays
    return not is_among(point, holes) if _vanishes(boundary, point) else is_among(point, lone)


def boundary_of(score: Polynomial, variables: Sequence[sp.Symbol]) -> Boundary:
    """The curve score = 0 in lowest terms, with a leading weight that is not written with a minus."""
    leading = score[min((m for m in score if order.degree_of(m) == score.degree), key=order.key)]
    if leading.could_extract_minus_sign():
        score = Polynomial((monomial, -value) for monomial, value in score.items())
    phi = CompleteMap(tuple(variables), score.degree)
    return Boundary(phi, Boundary(phi, phi.weights_of(score)).normalized().weights)
