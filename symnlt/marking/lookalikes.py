"""The shapes that the usual slips take a quadric for. A slip's wrong answer is the right answer of its lookalike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import sympy as sp

from symnlt.boundaries.feature_map import CompleteMap
from symnlt.exact.linear import Vector
from symnlt.exact.signs import sign
from symnlt.exact.surds import negated, tidy
from symnlt.geometry.frame import Placing, dot
from symnlt.geometry.kinds import Kind
from symnlt.geometry.naming import shape_of
from symnlt.geometry.shape import Shape
from symnlt.marking.slips import Slip
from symnlt.polynomials.order import Monomial
from symnlt.polynomials.polynomial import Polynomial

_FOCAL = "linear_eccentricity foci eccentricity directrix polar_form"
_ENDS = "vertices co_vertices latus_rectum_ends"
_SPOILS = {  # the measures in which each slip shows, with the likeliest slip first
    Slip.SHIFT_NEGATED: f"center vertex {_ENDS} foci directrix axis asymptotes lines standard_form",
    Slip.FOCAL_RELATION: _FOCAL,
    Slip.FOUR_P: "focal_length foci directrix latus_rectum latus_rectum_ends polar_form",
    Slip.OPENING_REVERSED: "opens foci directrix latus_rectum_ends standard_form polar_form",
    Slip.TURNED_BACK: "angle tilt axes asymptotes",
    Slip.AXES_SWAPPED: f"{_ENDS} foci directrix axis asymptotes lines standard_form opens tilt polar_form",
    Slip.ROOT_NOT_TAKEN: "radius semi_axes vertices co_vertices area asymptotes eccentricity latus_rectum",
    Slip.DOUBLED: "radius semi_axes vertices co_vertices area linear_eccentricity",
}
_ROUND_SLOPES = sp.S.One, sp.sqrt(3) / 3, sp.sqrt(3), 2 - sp.sqrt(3)  # 45°, 30°, 60° and 15°
_PLAIN_SLOPES = sp.Integer(3), sp.Rational(1, 3), sp.Rational(3, 2), sp.Rational(2, 3)


@dataclass(frozen=True)
class ShiftedForm:
    """(x − shift)ᵀ·matrix·(x − shift) + 2·drift·(x − shift) + constant."""

    matrix: tuple[Vector, ...]
    shift: Vector
    drift: Vector
    constant: sp.Expr

    @staticmethod
    def of(shape: Shape) -> "ShiftedForm":
        placing, span = Placing(shape.quadric), range(shape.quadric.dim)
        matrix = tuple(tuple(shape.quadric.a(i, j) for j in span) for i in span)
        return ShiftedForm(matrix, placing.shift, placing.drift, placing.constant)

    @property
    def squares(self) -> list[sp.Expr]:
        return [row[i] for i, row in enumerate(self.matrix)]

    def with_squares(self, squares: Sequence[sp.Expr]) -> "ShiftedForm":
        rows = (tuple(squares[i] if i == j else a for j, a in enumerate(row)) for i, row in enumerate(self.matrix))
        return replace(self, matrix=tuple(rows))

    @property
    def score(self) -> Polynomial:
        pulled = [dot(row, self.shift) for row in self.matrix]
        constant = dot(pulled, self.shift) - 2 * dot(self.drift, self.shift) + self.constant
        terms: dict[Monomial, sp.Expr] = {(): tidy(constant)}
        for i, row in enumerate(self.matrix):
            terms |= {((i, 1),): tidy(2 * (self.drift[i] - pulled[i])), ((i, 2),): tidy(row[i])}
            terms |= {((j, 1), (i, 1)): tidy(2 * row[j]) for j in range(i)}
        return Polynomial(terms)

    def shape(self, like: Shape) -> Shape:
        """It keeps the history of the true shape, so that its numbers are written in the same way."""
        phi = CompleteMap(like.boundary.phi.variables, 2)
        return shape_of(replace(like.boundary, phi=phi, weights=phi.weights_of(self.score)))


def lookalikes(shape: Shape, measure: str, only: Slip | None = None) -> Iterator[tuple[Slip, Shape]]:
    """Each slip that could change this measure of a quadric, or `only` that one, with the shape that it gives."""
    parts = ShiftedForm.of(shape)
    for slip, spoilt in _SPOILS.items():
        if only in (None, slip) and measure in spoilt.split() and (made := _made(slip, parts, shape)) and made != parts:
            yield slip, made.shape(shape)


def _made(slip: Slip, parts: ShiftedForm, shape: Shape) -> ShiftedForm | None:
    squares = parts.squares
    is_flat, is_upright = len(squares) == 2, not shape.quadric.crossed
    match slip:
        case Slip.SHIFT_NEGATED:
            return replace(parts, shift=tuple(map(negated, parts.shift)))
        case Slip.FOCAL_RELATION if is_upright and shape.kind in (Kind.ELLIPSE, Kind.HYPERBOLA):
            minor = max(range(2), key=lambda i: (sign(squares[i] * parts.constant), abs(squares[i])))
            other = parts.with_squares([-value if i == minor else value for i, value in enumerate(squares)])
            return other if shape.kind == Kind.ELLIPSE or abs(squares[minor]) > abs(squares[1 - minor]) else None
        case Slip.FOUR_P:
            return replace(parts, drift=tuple(4 * value for value in parts.drift))
        case Slip.OPENING_REVERSED:
            return replace(parts, drift=tuple(map(negated, parts.drift)))
        case Slip.TURNED_BACK if is_flat:
            (a, b), (_, c) = parts.matrix
            return replace(parts, matrix=((a, -b), (-b, c)), drift=(parts.drift[0], -parts.drift[1]))
        case Slip.AXES_SWAPPED if is_flat:
            (a, b), (_, c) = parts.matrix
            across, up = parts.drift
            return replace(parts, matrix=((c, -b), (-b, a)), drift=(up, across if is_upright else -across))
        case Slip.ROOT_NOT_TAKEN if is_upright and parts.constant != 0:
            return parts.with_squares([value * abs(value / parts.constant) for value in squares])
        case Slip.DOUBLED:
            return replace(parts, constant=4 * parts.constant)
    return None


def neighbours(shape: Shape, measure: str) -> Iterator[Shape]:
    """Shapes near this one that no slip explains, for when the slips give too few wrong answers."""
    if shape.quadric.dim == 2:
        yield from (made.shape(shape) for made in _with_another(measure, shape))
    parts = ShiftedForm.of(shape)
    first, *others = parts.shift
    squares = parts.squares
    moved = [
        replace(parts, shift=shift)
        for shift in ((-first, *others), (first, *map(negated, others)), parts.shift[::-1], (first + 1, *others))
    ]
    sized = [
        replace(parts, constant=parts.constant * factor**2, drift=tuple(factor * value for value in parts.drift))
        for factor in (sp.S.Half, sp.Integer(2), sp.Integer(3))
    ]
    bent = [parts.with_squares([factor * squares[0], *squares[1:]]) for factor in (4, sp.Rational(1, 4), 9, -1)]
    bent += [parts.with_squares([value or factor * sum(squares) for value in squares]) for factor in (4, -1, 2)]
    for made in [*moved, *sized, *bent] if measure in _SPOILS[Slip.SHIFT_NEGATED].split() else [*sized, *bent]:
        if made != parts:
            yield made.shape(shape)
    yield from _turned(shape)
    if len(squares) == 3:
        for order in ((1, 2, 0), (2, 0, 1)):
            matrix = tuple(tuple(parts.matrix[i][j] for j in order) for i in order)
            yield replace(parts, matrix=matrix, drift=tuple(parts.drift[i] for i in order)).shape(shape)


def _with_another(measure: str, shape: Shape) -> Iterator[ShiftedForm]:
    """Conics made for an angle or an eccentricity as plain as this one's. Bending a tilted conic gives nested roots."""
    zero, origin = sp.S.Zero, (sp.S.Zero, sp.S.Zero)
    if measure == "eccentricity" and (e := shape.eccentricity):
        for other in (1 / e, e**2, e / 2, 2 * e, 3 * e):
            if way := sign(ratio := tidy(1 - other**2)):
                yield ShiftedForm(((ratio, zero), (zero, sp.S.One)), origin, origin, sp.Integer(-way))
    elif measure in ("angle", "tilt") and (angle := getattr(shape, measure)) is not None:
        for slope in _ROUND_SLOPES if (angle / sp.pi).is_Rational else _PLAIN_SLOPES:  # of the major axis
            yield ShiftedForm(((tidy(1 + slope**2), -slope), (-slope, sp.Integer(2))), origin, origin, sp.S.NegativeOne)


def _turned(shape: Shape) -> Iterator[Shape]:
    for degrees in (45, 30, 60, 15, 90, 180) if shape.quadric.dim == 2 else ():
        turned = shape.boundary.rotated(f"{degrees}°")
        phi = turned.phi.renamed(shape.boundary.phi.variables)
        yield shape_of(replace(shape.boundary, phi=phi, weights=turned.weights))
