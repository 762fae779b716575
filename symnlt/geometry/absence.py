"""Which measures a kind truly lacks. Any other for which a `Shape` has no value is only not worked out."""

from symnlt.errors import Undecided
from symnlt.geometry.kinds import Kind
from symnlt.geometry.shape import Shape

_FOCAL = "foci linear_eccentricity eccentricity focal_length directrix latus_rectum latus_rectum_ends"
_UNBENT = f"semi_axes co_vertices opens {_FOCAL}"
_STRAIGHT = f"{_UNBENT} radius area"
_ONE_FLAT = f"{_STRAIGHT} vertex vertices asymptotes"
_ROUND = "lines vertex vertices co_vertices tilt opens asymptotes directrix"
_CENTRELESS = "center radius semi_axes co_vertices linear_eccentricity"
_LACKS = {
    Kind.CIRCLE: _ROUND,
    Kind.ELLIPSE: "lines radius opens asymptotes",
    Kind.HYPERBOLA: "lines radius area",
    Kind.PARABOLA: f"{_CENTRELESS} lines asymptotes area",
    Kind.SPHERE: _ROUND,
    Kind.HYPERSPHERE: _ROUND,
    Kind.ELLIPSOID: "lines radius opens asymptotes",
    Kind.TWO_SHEETS: "lines radius",
    Kind.CONE: "radius semi_axes co_vertices",
    Kind.ELLIPTIC_PARABOLOID: f"{_CENTRELESS} lines asymptotes",
    Kind.HYPERBOLIC_PARABOLOID: _CENTRELESS,
    Kind.ELLIPTIC_CYLINDER: "opens asymptotes",
    Kind.HYPERBOLIC_CYLINDER: "radius",
    Kind.PARABOLIC_CYLINDER: f"{_CENTRELESS} asymptotes",
    Kind.POINT: f"{_UNBENT} lines vertex vertices asymptotes",
    **dict.fromkeys((Kind.INTERSECTING_LINES, Kind.INTERSECTING_PLANES, Kind.INTERSECTING_HYPERPLANES), _STRAIGHT),
    **dict.fromkeys((Kind.PARALLEL_LINES, Kind.PARALLEL_PLANES, Kind.PARALLEL_HYPERPLANES), _ONE_FLAT),
    **dict.fromkeys((Kind.DOUBLE_LINE, Kind.DOUBLE_PLANE, Kind.DOUBLE_HYPERPLANE), _ONE_FLAT),
    **dict.fromkeys((Kind.LINE, Kind.PLANE, Kind.HYPERPLANE, Kind.FLAT), f"{_ONE_FLAT} center"),
}


def lacks(shape: Shape, measure: str) -> bool:
    """Whether "none" is the true answer, for a measure to which the shape gives no value."""
    if measure == "angle":  # no rotation is needed where there is no cross term to remove
        return bool(shape.signature) and not shape.quadric.crossed
    if shape.kind == Kind.EMPTY_SET:  # it has no points, but it still has an equation
        return measure != "standard_form"
    if (shape.kind, measure) == (Kind.ELLIPTIC_CYLINDER, "radius"):
        return shape.is_circular is False
    return measure in _LACKS.get(shape.kind, "").split()


def not_worked_out(shape: Shape, *measures: str) -> Undecided:
    return Undecided(f"not worked out for this kind ({shape.kind}): {', '.join(measures).replace('_', ' ')}")
