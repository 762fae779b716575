"""What a textbook's answer key says of a quadric. Each measure is worked out when first asked for."""

import math
from collections.abc import Sequence
from functools import cached_property, cmp_to_key
from typing import NamedTuple

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.errors import Option, Undecided
from symnlt.exact.linear import Vector
from symnlt.exact.signs import approximate, sign
from symnlt.exact.surds import tidy
from symnlt.geometry.frame import Frame, Placing, angle_of, dot, eigenvalues, frame_of, moved, orthogonal
from symnlt.geometry.kinds import Kind, Signature
from symnlt.geometry.line import Line
from symnlt.geometry.quadric import Quadric
from symnlt.polynomials.facts import NARROW_IT, Facts
from symnlt.polynomials.roots import square_root

_ROUND = (Kind.CIRCLE, Kind.SPHERE, Kind.HYPERSPHERE)
_CENTRAL_CONICS = (Kind.CIRCLE, Kind.ELLIPSE, Kind.HYPERBOLA)


class NearMiss(NamedTuple):
    kind: Kind  # what the shape is close to
    measure: str  # "axis ratio" or "eccentricity"; it would be exactly 1
    value: sp.Expr


class Measures:
    """A measure is None where the kind has no such thing, and raises `Undecided` where it turns on a parameter."""

    boundary: Boundary
    kind: Kind
    quadric: Quadric
    signature: Signature | None

    @cached_property
    def _facts(self) -> Facts:
        return Facts(self.boundary.conditions + self.boundary.domain)

    @cached_property
    def _placing(self) -> Placing:
        placing = Placing(self.quadric)
        drifts, rank = any(value != 0 for value in placing.drift), self.quadric.dim - len(placing.flat)
        form = self.signature
        if form and (rank, drifts, placing.constant != 0) != (form.rank, form.linear, form.constant != 0):
            raise Undecided(
                "the side conditions tie the parameters together", "Put that into the equation with ", Option("let")
            )
        return placing

    @cached_property
    def frame(self) -> Frame | None:
        return frame_of(self.quadric, self._placing, self._facts) if self.signature else None

    @cached_property
    def center(self) -> Vector | None:
        """Where there is a whole line or plane of centres, the one nearest the origin."""
        form = self.signature
        if not form or self.kind in (Kind.EMPTY_SET, Kind.WHOLE_SPACE) or (form.linear and self.kind != Kind.POINT):
            return None
        return self._placing.shift

    @cached_property
    def vertex(self) -> Vector | None:
        form = self.signature
        return self._placing.shift if form and ((form.linear and form.rank) or self.kind == Kind.CONE) else None

    @cached_property
    def _principal(self) -> list[tuple[sp.Expr, Vector]]:
        """Each axis with its divisor in Σ u²/divisor = 1. Real axes come first, and then the longest."""
        if (
            not self.signature
            or not self.signature.constant
            or self.kind == Kind.EMPTY_SET
            or not (frame := self.frame)
        ):
            return []
        axes = [
            (tidy(-frame.constant / v), _forwards(frame.direction(i))) for i, v in enumerate(frame.squares) if v != 0
        ]

        def before(a: tuple[sp.Expr, Vector], b: tuple[sp.Expr, Vector]) -> int:
            first, second = self._facts.sign(a[0]), self._facts.sign(b[0])
            return second - first or first * self._facts.sign(tidy(b[0] - a[0]))

        return sorted(axes, key=cmp_to_key(before))

    @cached_property
    def semi_axes(self) -> Vector | None:
        """Major or transverse first."""
        return tuple(self._root(self._facts.sign(square) * square) for square, _ in self._principal) or None

    @cached_property
    def axes(self) -> tuple[Vector, ...] | None:
        """The unit direction of each of `semi_axes`; for a cone or a paraboloid, of each principal axis."""
        if self.vertex is not None and (frame := self.frame):
            return tuple(frame.direction(i) for i in range(len(frame.shift)))
        return tuple(direction for _, direction in self._principal) or None

    @cached_property
    def _opening(self) -> Vector:
        """From a parabola's directrix to its focus."""
        return tuple(tidy(-value / self.quadric.invariants[0][1]) for value in self._placing.drift)

    @cached_property
    def direction(self) -> Vector | None:
        """Which way a parabola or a paraboloid opens, or a cylinder or a line in space runs. It has no set length."""
        if self.kind in (Kind.PARABOLA, Kind.ELLIPTIC_PARABOLOID):
            vector = self._opening
        elif self.signature and self.quadric.dim == 3 and (self.kind == Kind.LINE or "cylinder" in self.kind):
            vector = _forwards(orthogonal([self._placing.drift, *self._placing.flat])[-1])
        else:
            return None
        lead = next(value for value in vector if value != 0)
        if len(signs := self._facts.signs(lead)) > 1:
            return vector
        vector = tuple(tidy(min(signs) * value / lead) for value in vector)
        whole = math.lcm(*(value.q for value in vector if value.is_Rational))
        return tuple(value * whole for value in vector) if whole < 100 else vector

    @cached_property
    def radius(self) -> sp.Expr | None:
        return self._root(-self._placing.constant / self.quadric.a(0, 0)) if self.kind in _ROUND else None

    @cached_property
    def tilt(self) -> sp.Expr | None:
        """The angle from the first coordinate axis to the major, transverse or only axis, in (−π/2, π/2]."""
        if self.kind not in (Kind.ELLIPSE, Kind.HYPERBOLA, Kind.PARABOLA):
            return None
        return angle_of(self.quadric, self._opening if self.kind == Kind.PARABOLA else self._principal[0][1])

    @cached_property
    def vertices(self) -> tuple[Vector, ...] | None:
        """The ends of the major or transverse axis, and then of any other axis that meets the shape."""
        if self.kind in _ROUND or not self.signature or self.signature.rank < self.quadric.dim:
            return (self._placing.shift,) if self.kind == Kind.PARABOLA else None
        real = self._principal[: self.signature.opposed]
        return tuple(end for square, direction in real for end in self._ends(square, direction)) or None

    @cached_property
    def foci(self) -> tuple[Vector, ...] | None:
        if self.kind == Kind.PARABOLA:
            return (moved(self._placing.shift, sp.S.Half, self._opening),)
        if self.kind not in _CENTRAL_CONICS:
            return None
        (first, direction), (second, _) = self._principal
        return self._ends(first - second, direction)

    @cached_property
    def eccentricity(self) -> sp.Expr | None:
        if self.kind not in _CENTRAL_CONICS:
            return sp.S.One if self.kind == Kind.PARABOLA else None
        return self._root(1 - self._principal[1][0] / self._principal[0][0])

    @cached_property
    def area(self) -> sp.Expr | None:
        if self.kind not in (Kind.CIRCLE, Kind.ELLIPSE):
            return None
        return sp.pi * self._root(self._placing.constant**2 / self.quadric.invariants[0][2])

    @property
    def asymptotes(self) -> tuple[sp.Eq, ...] | None:
        return self._equations("asymptotes") or None

    @property
    def directrix(self) -> sp.Eq | None:
        return next(iter(self._equations("directrix")), None)

    @property
    def axis(self) -> sp.Eq | None:
        """A parabola's axis of symmetry."""
        return next(iter(self._equations("axis")), None)

    @property
    def lines(self) -> tuple[sp.Eq, ...] | None:
        """The lines, or in space the planes, that a degenerate shape is made of."""
        return self._equations("lines") or None

    def straight(self, measure: str) -> tuple[Line, ...]:
        """The `asymptotes`, `directrix`, `axis` or `lines` as numbers and not as equations. There may be none."""
        match measure, self.kind:
            case "asymptotes", Kind.HYPERBOLA:
                return self._crossing
            case "directrix", Kind.PARABOLA:
                return (self._flat(self._opening, moved(self._placing.shift, -sp.S.Half, self._opening)),)
            case "axis", Kind.PARABOLA:
                return (self._flat((-self._opening[1], self._opening[0]), self._placing.shift),)
            case "lines", _:
                return self._components
        return ()

    def _equations(self, measure: str) -> tuple[sp.Eq, ...]:
        return tuple(line.equation(self.boundary.phi.variables) for line in self.straight(measure))

    @cached_property
    def _components(self) -> tuple[Line, ...]:
        form, quadric = self.signature, self.quadric
        if not form or self.kind in (Kind.EMPTY_SET, Kind.WHOLE_SPACE) or (form.linear and form.rank):
            return ()
        if form.linear:
            return (self._solved([quadric.linear.get(i, sp.S.Zero) for i in range(quadric.dim)], -quadric.c),)
        if form.rank > 1:
            return self._crossing if form == (1, 1, False, 0) else ()
        pivot = self._pivot([quadric.a(i, i) for i in range(quadric.dim)])
        normal = self._row(pivot)
        gap = self._root(-self._placing.constant * normal[pivot], up_to_sign=True)
        levels = dict.fromkeys(dot(normal, self._placing.shift) + side * gap for side in (-1, 1))
        return tuple(self._solved(normal, level) for level in levels)

    @cached_property
    def near(self) -> NearMiss | None:
        """What a fit was probably after. It rests on ratios of eigenvalues, which no scale or shift changes."""
        if self.boundary.parameters or self.kind not in (Kind.ELLIPSE, Kind.ELLIPSOID, Kind.HYPERBOLA):
            return None
        try:
            return self._nearly_round() or self._nearly_parabolic()
        except Undecided:
            return None

    def _nearly_round(self) -> NearMiss | None:
        if self.kind == Kind.HYPERBOLA or self.quadric.dim > 3:
            return None
        values = [value for block in self.quadric.blocks for value in eigenvalues(self.quadric, block, self._facts)]
        values.sort(key=lambda value: abs(approximate(value, 200)))
        if approximate(square := values[-1] / values[0]) >= 1.1**2:
            return None
        return NearMiss(Kind.CIRCLE if self.kind == Kind.ELLIPSE else Kind.SPHERE, "axis ratio", self._root(square))

    def _nearly_parabolic(self) -> NearMiss | None:
        if self.kind == Kind.ELLIPSOID:
            return None
        (_, trace, determinant, *_), k = self.quadric.invariants
        spread = self._root(trace**2 - 4 * determinant)
        square = 2 * spread / (spread - sign(k[3]) * trace)
        return (
            NearMiss(Kind.PARABOLA, "eccentricity", self._root(square))
            if 0.99**2 < approximate(square) < 1.01**2
            else None
        )

    def _root(self, value: sp.Expr, *, up_to_sign: bool = False) -> sp.Expr:
        return square_root(value, self._facts, up_to_sign=up_to_sign)

    def _ends(self, square: sp.Expr, direction: Vector) -> tuple[Vector, ...]:
        """The two points at a distance of √square from the centre, with one root in each coordinate."""
        if square.has(sp.CRootOf) or any(len(self._facts.signs(value)) > 1 for value in direction):
            step = [self._root(square) * value for value in direction]
        else:
            step = [self._facts.sign(value) * self._root(square * value**2) for value in direction]
        return tuple(moved(self._placing.shift, side, step) for side in (-sp.S.One, sp.S.One))

    def _row(self, i: int) -> list[sp.Expr]:
        return [self.quadric.a(i, j) for j in range(self.quadric.dim)]

    def _pivot(self, values: Sequence[sp.Expr]) -> int:
        """The last place whose value is never 0."""
        for place in reversed(range(len(values))):
            if 0 not in self._facts.signs(values[place]):
                return place
        raise Undecided("this depends on which weights are 0", *NARROW_IT)

    @cached_property
    def _crossing(self) -> tuple[Line, ...]:
        """The two flats through the centre on which the quadratic part vanishes, by completing one square."""
        span = range(self.quadric.dim)
        if not self.quadric.squares:
            normals = [self._row(i) for i in next(iter(self.quadric.crossed))]
        else:
            i = self._pivot([self.quadric.a(i, i) for i in span])
            row = self._row(i)
            rest = [[tidy(row[m] * row[n] - row[i] * self.quadric.a(m, n)) for n in span] for m in span]
            j = self._pivot([rest[j][j] for j in span])
            scale = self._root(rest[j][j], up_to_sign=True)
            normals = [list(moved(row, side / scale, rest[j])) for side in (-1, 1)]
        return tuple(self._flat(normal, self._placing.shift) for normal in normals)

    def _flat(self, normal: Sequence[sp.Expr], point: Vector) -> Line:
        return self._solved(normal, dot(normal, point))

    def _solved(self, normal: Sequence[sp.Expr], level: sp.Expr) -> Line:
        """normal·x = level, solved for its last variable if that is safe."""
        try:
            last = self._pivot(normal)
        except Undecided:
            return Line(tuple(normal), level)
        return Line(tuple(tidy(n / normal[last]) for n in normal), tidy(level / normal[last]), last)


def _forwards(direction: Vector) -> Vector:
    """The same axis, with its first entry that is not 0 positive."""
    lead = next(value for value in direction if value != 0)
    return direction if lead.free_symbols or sign(lead) > 0 else tuple(-value for value in direction)
