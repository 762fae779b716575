"""The names of shapes, and the rule that names a quadric from its normal form."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple


class Name(StrEnum):
    """A member shows as the string that it equals."""

    def __repr__(self) -> str:
        return repr(self.value)


class Kind(Name):
    """What a boundary is. Each member equals its name as a string, and tables list them in this order."""

    CIRCLE = "circle"
    ELLIPSE = "ellipse"
    HYPERBOLA = "hyperbola"
    PARABOLA = "parabola"
    SPHERE = "sphere"
    HYPERSPHERE = "hypersphere"
    ELLIPSOID = "ellipsoid"
    ONE_SHEET = "hyperboloid of one sheet"
    TWO_SHEETS = "hyperboloid of two sheets"
    HYPERBOLOID = "hyperboloid"
    CONE = "cone"
    ELLIPTIC_PARABOLOID = "elliptic paraboloid"
    HYPERBOLIC_PARABOLOID = "hyperbolic paraboloid"
    ELLIPTIC_CYLINDER = "elliptic cylinder"
    HYPERBOLIC_CYLINDER = "hyperbolic cylinder"
    PARABOLIC_CYLINDER = "parabolic cylinder"
    CYLINDER = "cylinder"
    INTERSECTING_LINES = "intersecting lines"
    INTERSECTING_PLANES = "intersecting planes"
    INTERSECTING_HYPERPLANES = "intersecting hyperplanes"
    PARALLEL_LINES = "parallel lines"
    PARALLEL_PLANES = "parallel planes"
    PARALLEL_HYPERPLANES = "parallel hyperplanes"
    TWO_POINTS = "two points"
    DOUBLE_LINE = "double line"
    DOUBLE_PLANE = "double plane"
    DOUBLE_HYPERPLANE = "double hyperplane"
    HYPERPLANE = "hyperplane"
    FLAT = "flat"
    PLANE = "plane"
    LINE = "line"
    POINT = "point"
    CURVE = "curve"
    SURFACE = "surface"
    HYPERSURFACE = "hypersurface"
    ISOLATED_POINTS = "isolated points"
    THIN_SET = "lower-dimensional set"
    EMPTY_SET = "empty set"
    WHOLE_SPACE = "whole space"
    UNDEFINED = "undefined"


class Side(Name):
    """Where the score is positive."""

    INSIDE = "inside"
    OUTSIDE = "outside"
    BETWEEN = "between"  # two branches, sheets, lines or planes
    BEYOND = "beyond"
    EVERYWHERE = "everywhere"  # off the boundary
    NOWHERE = "nowhere"
    SECTORS = "opposite sectors"  # two of the four that crossing lines or planes make
    ONE_SIDE = "one side"  # the shape's two sides are alike, so only a point tells them apart
    VARIES = "varies"  # with the parameters


class Opening(Name):
    """Which way an upright parabola opens."""

    LEFT = "left"
    RIGHT = "right"
    DOWN = "down"
    UP = "up"


class Signature(NamedTuple):
    """The normal form of a quadric: so many squares of each sign, and then a linear term or a constant's sign."""

    positive: int
    negative: int
    linear: bool
    constant: int

    @property
    def rank(self) -> int:
        return self.positive + self.negative

    @property
    def labels(self) -> frozenset[int]:
        present = {1: self.positive, -1: self.negative}
        return frozenset(sign for sign in (1, -1) if present[sign] or self.linear or self.constant == sign)

    @property
    def opposed(self) -> int:
        """How many squares differ in sign from the constant: the number of axes that meet the shape."""
        return self.negative if self.constant > 0 else self.positive


def kind_of(form: Signature, dim: int, is_round: Callable[[], bool]) -> Kind:
    def by_dim(*kinds: Kind) -> Kind:
        return kinds[min(dim, 4) - 1 - (4 - len(kinds))]

    definite = not (form.positive and form.negative)
    if not form.labels:
        return Kind.WHOLE_SPACE
    if len(form.labels) == 1 and form.constant:
        return Kind.EMPTY_SET
    if len(form.labels) == 1 and form.rank > 1:
        return (Kind.POINT, Kind.LINE, Kind.PLANE, Kind.FLAT)[min(dim - form.rank, 3)]
    if len(form.labels) == 1:
        return by_dim(Kind.POINT, Kind.DOUBLE_LINE, Kind.DOUBLE_PLANE, Kind.DOUBLE_HYPERPLANE)
    if form.rank == 0:
        return by_dim(Kind.POINT, Kind.LINE, Kind.PLANE, Kind.HYPERPLANE)
    if form.linear and dim == 2:
        return Kind.PARABOLA
    if form.linear and form.rank + 1 < dim:
        return Kind.PARABOLIC_CYLINDER
    if form.linear:
        return Kind.ELLIPTIC_PARABOLOID if definite else Kind.HYPERBOLIC_PARABOLOID
    if form.rank == 1:
        return by_dim(Kind.TWO_POINTS, Kind.PARALLEL_LINES, Kind.PARALLEL_PLANES, Kind.PARALLEL_HYPERPLANES)
    if form.rank == 2 and not form.constant:
        return by_dim(Kind.INTERSECTING_LINES, Kind.INTERSECTING_PLANES, Kind.INTERSECTING_HYPERPLANES)
    if form.rank < dim:
        return Kind.CYLINDER if not form.constant else Kind.ELLIPTIC_CYLINDER if definite else Kind.HYPERBOLIC_CYLINDER
    if definite:
        return (
            by_dim(Kind.CIRCLE, Kind.SPHERE, Kind.HYPERSPHERE)
            if is_round()
            else by_dim(Kind.ELLIPSE, Kind.ELLIPSOID, Kind.ELLIPSOID)
        )
    if not form.constant:
        return Kind.CONE
    return by_dim(Kind.HYPERBOLA, Kind.TWO_SHEETS if form.opposed == 1 else Kind.ONE_SHEET, Kind.HYPERBOLOID)


def side_of(form: Signature) -> Side:
    if len(form.labels) < 2:
        return Side.EVERYWHERE if 1 in form.labels else Side.NOWHERE
    if form.constant and form.opposed == 1:  # two pieces, with the centre between them
        return Side.BETWEEN if form.constant > 0 else Side.BEYOND
    if form.constant and form.opposed >= form.rank - 1:
        return Side.INSIDE if form.constant > 0 else Side.OUTSIDE
    if form == (1, 1, False, 0):
        return Side.SECTORS
    # A paraboloid has its focus inside, and a cone its axis; there the sign is that of the fewer squares.
    if not form.constant and form.positive != form.negative and min(form.positive, form.negative) == 1 - form.linear:
        return Side.INSIDE if form.positive < form.negative else Side.OUTSIDE
    return Side.ONE_SIDE
