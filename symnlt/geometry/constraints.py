"""What each fact about a conic says of its weights.

With the score F + Dx + Ey + Ax² + Bxy + Cy², every fact is a few homogeneous equations in the six weights, and perhaps
an inequality, which tells the major axis from the minor. T is A + C, δ is AC − B²/4, and Δ is the determinant.
The squares s of the semi-axes, negative for a hyperbola's conjugate axis, are the roots of δ³s² + TΔδs + Δ² = 0.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

import sympy as sp

from symnlt.boundaries.description import Fact, on_line, plain_direction, values_of
from symnlt.exact.linear import Vector
from symnlt.exact.signs import sign
from symnlt.exact.surds import tidy
from symnlt.geometry.frame import across
from symnlt.geometry.kinds import Kind
from symnlt.polynomials.roots import square_root

WEIGHTS = F, D, E, A, B, C = sp.symbols("F D E A B C", cls=sp.Dummy)
TRACE, SMALL = A + C, A * C - B**2 / 4
LARGE = SMALL * F + (B * D * E - A * E**2 - C * D**2) / 4
# No parabola has these.
CENTRAL = ("center", "co_vertex", "a", "b", "c", "asymptote", "minor_axis", "center_line", "side", "beside")
_ROUND = [A - C, B]


class Constraint(NamedTuple):
    zero: Sequence[sp.Expr]
    not_negative: Sequence[sp.Expr] = ()
    positive: Sequence[sp.Expr] = ()
    not_zero: sp.Expr = sp.S.One


def _combined(factors: Vector, terms: Vector) -> sp.Expr:
    """Before it multiplies by 0, SymPy would ask at length whether the term is finite."""
    return sp.Add(*(a * term for a, term in zip(factors, terms, strict=True) if sp.S.Zero not in (a, term)))


def _score(point: Vector) -> sp.Expr:
    return F + _combined(point, (D, E)) + _form(point, point)


def _form(u: Vector, v: Vector) -> sp.Expr:
    """The quadratic part, as a bilinear form."""
    return _combined((u[0] * v[0], (u[0] * v[1] + u[1] * v[0]) / 2, u[1] * v[1]), (A, B, C))


def _gradient(point: Vector) -> Vector:
    return D + _combined(point, (2 * A, B)), E + _combined(point, (B, 2 * C))


def _slope(point: Vector, direction: Vector) -> sp.Expr:
    return _combined(direction, _gradient(point))


def direction_at(angle: sp.Expr) -> Vector:
    """A tilt is often half an arctangent, and then only twice the angle has a plain cosine and sine."""
    cos, sin = (tidy(sp.expand_trig(function(2 * angle))) for function in (sp.cos, sp.sin))
    return (1 + cos, sin) if sign(1 + cos) else (sp.S.Zero, sp.S.One)


@lru_cache(maxsize=1024)
def _focal(direction: Vector, point: Vector | None = None) -> Constraint:
    """The focal axis runs this way, perhaps through this point. It meets the curve, which bends less along it."""
    along, other = _form(direction, direction), _form(across(direction), across(direction))
    through = [] if point is None else [_slope(point, across(direction))]
    return Constraint([_form(direction, across(direction)), *through], [other * (other - along)], [-LARGE * other])


def _from_center(point: Vector, direction: Vector) -> sp.Expr:
    """4δ times the dot product of the direction with the step from the centre to the point."""
    center = B * E - 2 * C * D, B * D - 2 * A * E
    return sp.Add(*((4 * SMALL * p - c) * d for p, c, d in zip(point, center, direction, strict=True)))


def _eccentricity(e: sp.Expr) -> Constraint:
    ratio = tidy(1 - e**2)  # of the eigenvalues
    if ratio in (0, 1, -1):
        return Constraint(_ROUND if ratio == 1 else [SMALL if ratio == 0 else TRACE])
    return Constraint([TRACE**2 * ratio - SMALL * (1 + ratio) ** 2], [-LARGE * TRACE * (1 + ratio)])


def _semi_axis(square: sp.Expr) -> sp.Expr:
    return SMALL**3 * square**2 + TRACE * LARGE * SMALL * square + LARGE**2


@lru_cache(maxsize=1024)  # the variants of an exercise share most of their facts
def constraint(fact: Fact, sense: int) -> Constraint:
    """`sense` is 1 for an ellipse and −1 for a hyperbola. What could be read in two ways has been made definite."""
    name, value = fact
    match name:
        case "kind":
            kinds = {Kind.CIRCLE: _ROUND, Kind.PARABOLA: [SMALL]}
            senses = {Kind.ELLIPSE: [SMALL], Kind.HYPERBOLA: [-SMALL]}
            return Constraint(kinds.get(value, []), positive=senses.get(value, []))
        case "through":
            return Constraint([_score(value)])
        case "center":
            return Constraint(_gradient(value))
        case "focus":  # seen from it, the score is λ(x² + y²) less the square of a linear form
            (d, e), f = _gradient(value), _score(value)
            return Constraint([4 * f * (A - C) - d**2 + e**2, 2 * f * B - d * e])
        case "major_vertex":  # the normal there is an axis
            normal = _focal(_gradient(value))
            return normal._replace(zero=[_score(value), *normal.zero])
        case "co_vertex":  # on the ellipse, or on the conjugate hyperbola, where the score is twice the centre's
            normal = _focal(across(_gradient(value)))
            level = _score(value) if sense > 0 else SMALL * _score(value) - 2 * LARGE
            return normal._replace(zero=[level, *normal.zero], positive=[sense * SMALL, *normal.positive])
        case "directrix":  # in axes along and across it, the score is (u − f)² + (v − g)² − e²u²
            point, along = on_line(value)
            turned, slopes = _focal(across(along)), [_slope(point, way) for way in (along, across(along))]
            square = slopes[0] ** 2 + slopes[1] ** 2 - 4 * _score(point) * _form(along, along)
            return turned._replace(zero=[*turned.zero, square])
        case "asymptote":  # the score is constant on it
            point, along = on_line(value)
            return Constraint([_form(along, along), _slope(point, along)])
        case "tangent":  # on it, the score has a double root
            point, along = on_line(value)
            return Constraint(
                [_slope(point, along) ** 2 - 4 * _form(along, along) * _score(point)], not_zero=_form(along, along)
            )
        case "focal_axis":
            return _focal(*reversed(on_line(value)))
        case "minor_axis":
            point, along = on_line(value)
            turned = _focal(across(along))
            return turned._replace(zero=[*turned.zero, _slope(point, across(along))])
        case "center_line":
            return Constraint([_from_center(on_line(value)[0], value[1:])])
        case "upright":
            return Constraint([B, A * D, C * E])
        case "side" | "beside":  # a point, and the way from the centre to it; for "beside", only on the whole
            point, way = value[:2], value[2:]
            return Constraint(
                [B, _slope(point, across(way))] if name == "side" else [], [], [SMALL * _from_center(point, way)]
            )
        case "polar":  # a focus, and the directrix that belongs to it
            focus, (point, along) = value[:2], on_line(value[2:])
            away = point[0] - focus[0], point[1] - focus[1]
            return Constraint([_slope(focus, along), 2 * _score(focus) + _slope(focus, away)])
        case "tilt":
            return _focal(direction_at(value))
        case "axes":  # a parabola's come in no set order
            turned = _focal(value)
            return Constraint(turned.zero, [SMALL**2 * bound for bound in (*turned.not_negative, *turned.positive)])
        case "direction":  # a parabola opens this way
            turned = _focal(value)
            return Constraint([*turned.zero, _form(value, value)], [-TRACE * (D * value[0] + E * value[1])])
        case "eccentricity":
            return _eccentricity(value)
        case "radius":
            return Constraint([*_ROUND, D**2 + E**2 - 4 * A * F - 4 * value**2 * A**2])
        case "a":
            return Constraint([_semi_axis(value**2)], [SMALL * (SMALL**3 * value**4 - LARGE**2)])
        case "b":
            return Constraint([_semi_axis(sense * value**2)], [sense * SMALL, LARGE**2 - SMALL**3 * value**4])
        case "c":
            return Constraint([value**4 * SMALL**4 - LARGE**2 * (TRACE**2 - 4 * SMALL)])
        case "latus_rectum":  # its half is √(−Δ/λ³), where λ is the eigenvalue across the focal axis
            square = value**2 / 4
            both = square**2 * SMALL**3 + square * LARGE * (TRACE**3 - 3 * TRACE * SMALL) + LARGE**2
            return Constraint([both], [LARGE**2 - square**2 * SMALL**3])
    raise AssertionError(name)


def consequences(facts: Sequence[Fact], sense: int) -> Iterator[Constraint]:
    """What some facts say together. It is of low degree, and so spares the solver most of its work."""
    foci, vertices, ends = (values_of(facts, name) for name in ("focus", "major_vertex", "co_vertex"))
    direction = focal_direction(facts)
    centers = [_midpoint(*pair) for pair in (foci, ends, vertices) if len(pair) == 2]
    yield from (Constraint(_gradient(center)) for center in centers)
    lengths = [values_of(facts, name) for name in "ab"]
    eccentricities = values_of(facts, "eccentricity")
    for a, b in product(*lengths):
        eccentricities.append(square_root(1 - sense * b**2 / a**2) if sign(a**2 - sense * b**2) >= 0 else sp.S.Zero)
        yield _eccentricity(eccentricities[-1])
        yield Constraint([LARGE * (a**2 + sense * b**2) + SMALL * TRACE * sense * a**2 * b**2])
    if direction is not None:
        yield from (_focal(direction, point) for point in [*centers, *values_of(facts, "center"), *foci, *vertices][:1])
        for e in eccentricities:
            yield Constraint([_form(direction, direction) - (1 - e**2) * _form(across(direction), across(direction))])


def _midpoint(one: Vector, other: Vector) -> Vector:
    return tuple(tidy((a + b) / 2) for a, b in zip(one, other, strict=True))


def focal_direction(facts: Sequence[Fact]) -> Vector | None:
    """Which way the focal axis runs, if the facts show it at a glance."""
    axial = [value for name, value in facts if name in ("center", "focus", "major_vertex")]
    minor = [*values_of(facts, "center"), *values_of(facts, "co_vertex")]
    found = [direction_at(angle) for angle in values_of(facts, "tilt")] + values_of(facts, "direction")
    found += values_of(facts, "axes") if any(fact.name in CENTRAL for fact in facts) else []
    found += [line[1:] for line in values_of(facts, "directrix")]
    found += [across(line[1:]) for line in values_of(facts, "focal_axis")] + [
        line[1:] for line in values_of(facts, "minor_axis")
    ]
    found += [(q[0] - p[0], q[1] - p[1]) for p, q in combinations(axial, 2)]
    found += [across((q[0] - p[0], q[1] - p[1])) for p, q in combinations(minor, 2)]
    return next((plain_direction(*map(tidy, way)) for way in found if any(map(sign, way))), None)
