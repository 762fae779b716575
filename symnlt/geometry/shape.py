"""The set where a score is 0, and where its labels lie."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from operator import sub
from typing import NamedTuple

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.errors import Undecided
from symnlt.exact.linear import Vector
from symnlt.exact.surds import calculate, tidy
from symnlt.geometry import tangency
from symnlt.geometry.focal import FocalMeasures
from symnlt.geometry.frame import Frame, angle_of
from symnlt.geometry.kinds import Kind, Side, Signature
from symnlt.geometry.near_miss import NearMiss, near_miss
from symnlt.geometry.quadric import Quadric
from symnlt.geometry.standard import StandardForm, new_letters, standard_form
from symnlt.geometry.tangency import PointLike
from symnlt.polynomials.facts import GIVE_VALUES
from symnlt.polynomials.zeros import Zeros
from symnlt.results import Record, Result, plain

_MEASURES = """center vertex radius semi_axes axes direction tilt vertices foci eccentricity area asymptotes directrix
axis lines points standard_form angle opens is_circular major_vertices co_vertices linear_eccentricity focal_length
directrices latus_rectum latus_rectum_ends pole polar_form""".split()


class Factor(NamedTuple):
    shape: Shape
    power: int


@dataclass(frozen=True, repr=False)
class Shape(FocalMeasures, Result):
    """The set where the score is 0. `labels` are the signs that the score takes off it."""

    boundary: Boundary
    kind: Kind
    labels: frozenset[int]
    side: Side  # where the score is positive
    quadric: Quadric = field(compare=False)  # with no terms above degree 2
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
            raise Undecided("a point for each label depends on the parameters", *GIVE_VALUES)
        return dict(self.found) or Zeros(self.boundary.polynomial, self.boundary.phi.dim).witnesses(self.labels)

    def score_at(self, point: Vector) -> sp.Expr:
        return tidy(self.boundary.polynomial.at(point))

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

    @cached_property
    def textbook_frame(self) -> Frame | None:
        """`frame`, but in the plane turned by `angle`, as a textbook turns it."""
        return self.frame.anticlockwise() if self.frame else None

    @cached_property
    def textbook_standard(self) -> StandardForm | None:
        """`standard`, in `textbook_frame`."""
        frame = self.textbook_frame
        return standard_form(frame, self._facts) if frame and frame is not self.frame else self.standard

    @cached_property
    def angle(self) -> sp.Expr | None:
        """The rotation of the axes that removes a conic's cross term, between 0 and π/2."""
        if self.quadric.dim != 2 or not self.quadric.crossed or not (frame := self.textbook_frame):
            return None
        if frame.rotation[1][0].free_symbols:
            raise Undecided("the angle depends on the parameters", *GIVE_VALUES)
        first, cross = self._row(0)
        return angle_of(self.quadric, (cross, calculate(sub, frame.squares[0], first)))

    @cached_property
    def near(self) -> NearMiss | None:
        """What a fit was probably after."""
        return near_miss(self.boundary, self.kind, self.quadric)

    def tangents(self, point: PointLike) -> tuple[sp.Eq, ...]:
        """The tangent lines through a point of the plane. `symnlt.tangents` also says where they touch."""
        return tangency.tangents(self.boundary, point).equations

    def record(self, *, measures: bool = True) -> Record:
        """With `measures`, it has each that the kind has and that is not undecided."""
        record = self.boundary.record() | {"kind": self.kind, "labels": sorted(self.labels)[::-1], "side": self.side}
        if not measures:
            return record
        for name in _MEASURES:
            with suppress(Undecided):
                record |= {} if (value := getattr(self, name)) is None else {name: plain(value)}
        with suppress(Undecided):
            if frame := self.frame:
                record |= plain({"coordinates": self.coordinates, "rotation": frame.rotation, "shift": frame.shift})
        with suppress(Undecided):
            record["witnesses"] = plain(self.witnesses)
        if self.signature:
            record["signature"] = self.signature._asdict()
        if self.near:
            record["near"] = plain(self.near._asdict())
        if self.factors:
            record["factors"] = [{"expr": plain(f.boundary.expr), "kind": f.kind, "power": n} for f, n in self.factors]
        return record

    def _summary(self) -> str:
        return f"{self.kind}, score positive {self.side}: {self.boundary.formula()} = 0"
