"""The working from w̃ to a shape: invariants, rotation, completed squares and standard form, or factors."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.exact.linear import Vector
from symnlt.exact.rationals import from_flint
from symnlt.exact.signs import sign
from symnlt.exact.surds import has_root_of, tidy
from symnlt.geometry.frame import Frame, Placing
from symnlt.geometry.kinds import Kind
from symnlt.geometry.quadric import Quadric
from symnlt.geometry.shape import Shape
from symnlt.geometry.standard import StandardForm, TurnedForm, turned_form
from symnlt.notes import values
from symnlt.notes.blocks import Block, Chain, Display
from symnlt.notes.voice import Voice
from symnlt.polynomials import ring
from symnlt.polynomials.polynomial import Polynomial
from symnlt.polynomials.systems import is_nested
from symnlt.reading.tree import Node, letters as letters_in, summands
from symnlt.typeset import nodes, printing
from symnlt.typeset.formula import ZERO, Formula, equal, fill, join, relate

_COTANGENT = Formula("cot 2θ = (A - C)/B", r"\cot 2\theta = (A - C)/B")
_REST = {-1: "reductions.rest_negative", 0: "reductions.rest_zero", 1: "reductions.rest_positive"}
_TYPES = {-1: "reductions.hyperbolic", 0: "reductions.parabolic", 1: "reductions.elliptic"}
_FLAT = {Kind.INTERSECTING_LINES, Kind.PARALLEL_LINES, Kind.DOUBLE_LINE}
_FLAT |= {Kind.INTERSECTING_PLANES, Kind.PARALLEL_PLANES, Kind.DOUBLE_PLANE}
_READINGS = {  # why a standard form has its name
    Kind.CIRCLE: "reductions.read_round",
    Kind.SPHERE: "reductions.read_round",
    Kind.ELLIPSE: "reductions.read_oval",
    Kind.ELLIPSOID: "reductions.read_oval",
    Kind.HYPERBOLA: "reductions.read_hyperbola",
    Kind.PARABOLA: "reductions.read_parabola",
    Kind.ONE_SHEET: "reductions.read_one_sheet",
    Kind.TWO_SHEETS: "reductions.read_two_sheets",
    Kind.CONE: "reductions.read_cone",
    Kind.ELLIPTIC_PARABOLOID: "reductions.read_bowl",
    Kind.HYPERBOLIC_PARABOLOID: "reductions.read_saddle",
    Kind.ELLIPTIC_CYLINDER: "reductions.read_cylinder",
    Kind.HYPERBOLIC_CYLINDER: "reductions.read_cylinder",
    Kind.PARABOLIC_CYLINDER: "reductions.read_cylinder",
    Kind.INTERSECTING_LINES: "reductions.read_factors",
    Kind.INTERSECTING_PLANES: "reductions.read_factors",
    Kind.PARALLEL_LINES: "reductions.read_parallel",
    Kind.PARALLEL_PLANES: "reductions.read_parallel",
    Kind.TWO_POINTS: "reductions.read_parallel",
    Kind.DOUBLE_LINE: "reductions.read_zero",
    Kind.DOUBLE_PLANE: "reductions.read_zero",
    Kind.LINE: "reductions.read_zero",
    Kind.POINT: "reductions.read_zero",
    Kind.EMPTY_SET: "reductions.read_empty",
}


def is_worked(shape: Shape) -> bool:
    """Whether the working goes all the way to the standard form, as a person could by hand."""
    boundary = shape.boundary
    small = boundary.degree == 2 and boundary.phi.dim <= 3 and not boundary.parameters
    return small and values.is_readable(*boundary.polynomial.values())


def outline(shape: Shape, voice: Voice) -> Iterator[Block]:
    """What stands for the working of a shape that is not worked."""
    boundary, form = shape.boundary, shape.signature
    if form is None:
        yield from _higher_degree(shape, voice)
    elif boundary.degree < 2:
        yield voice.say("reductions.linear" if boundary.degree else "reductions.constant")
    else:
        rest = "reductions.rest_linear" if form.linear else _REST[form.constant]
        yield voice.say("reductions.inertia", p=form.positive, n=form.negative, rest=voice.text(rest))


def linear_factors(shape: Shape) -> Formula | None:
    """Of a tilted pair of lines or planes, where they are rational. Nobody would then turn the axes."""
    boundary = shape.boundary
    if shape.kind not in _FLAT or not shape.quadric.crossed or not boundary.polynomial.is_rational:
        return None
    content, parts = ring.image(boundary.polynomial, boundary.phi.dim).factor()
    parts.sort(key=lambda pair: len(pair[0]))
    bases = [(ring.preimage(part).tree(boundary.phi.variables, falling=True), int(n)) for part, n in parts]
    return _product(from_flint(content), bases) if sum(n for _, n in bases) == 2 else None


def _product(content: sp.Expr, bases: Sequence[tuple[Node, int]]) -> Formula:
    product = nodes.product([nodes.power(base, n) for base, n in bases])
    return printing.written(nodes.total([nodes.times(content, product)]))


def has_complete_squares(boundary: Boundary) -> bool:
    """Whether it was typed with each letter once, as in (x − 1)² + 4y² = 9, so that there is no square to complete."""
    names = [letter.name for letter in letters_in(boundary.source.score)] if boundary.source else []
    return boundary.degree == 2 and boundary.history.scale == 1 and 0 < len(names) == len(set(names))


def has_fixed_squares(boundary: Boundary) -> bool:
    """Whether each variable has a square with no parameter in its weight, and there is no cross term."""
    if boundary.degree != 2 or boundary.phi.dim > 3:
        return False
    quadric = Quadric(boundary.polynomial, boundary.phi.dim)
    return not quadric.crossed and sum(value.is_number for value in quadric.squares.values()) == quadric.dim


def completed(boundary: Boundary, voice: Voice) -> Iterator[Block]:
    """For a family that `has_fixed_squares`, which needs no determinant."""
    quadric = Quadric(boundary.polynomial, boundary.phi.dim)
    placing = Placing(quadric)
    if any(offset != 0 for offset in placing.shift):
        brackets = nodes.moved(boundary.phi.variables, placing.shift)
        terms = [nodes.times(quadric.a(i, i), nodes.power(bracket, 2)) for i, bracket in enumerate(brackets)]
        rest = [] if placing.constant == 0 else summands(nodes.tree_of(placing.constant))
        yield voice.say("reductions.complete")
        yield Chain((values.score_name(boundary), printing.written(nodes.total([*terms, *rest]))))
    yield voice.say("reductions.by_constant", constant=printing.show(placing.constant))


def invariants(boundary: Boundary, voice: Voice) -> Iterator[Block]:
    dim = boundary.phi.dim
    if boundary.degree != 2 or dim not in (2, 3):
        return
    quadric, decimals = Quadric(boundary.polynomial, dim), values.in_decimals(boundary)
    small, large = quadric.determinants
    rows = [[values.spelt(value, decimals) for value in row] for row in quadric.matrix]
    whole = fill("det@", r"\det@", values.matrix(rows))
    if dim == 3:
        block = fill("det@", r"\det@", values.matrix([row[:3] for row in rows[:3]]))
        yield voice.say("reductions.space")
        yield Display((relate(printing.symbol("delta"), "=", block, printing.show(values.spelt(small, decimals))),))
    else:
        yield from _discriminant(boundary, quadric, voice)
        yield voice.say("reductions.determinant")
    yield Display((relate(printing.symbol("Delta"), "=", whole, printing.show(values.spelt(large, decimals))),))
    if not boundary.parameters:
        family = _TYPES[sign(small)] if dim == 2 else "reductions.central" if sign(small) else "reductions.no_centre"
        yield voice.say(family, verdict=voice.text("reductions.proper" if sign(large) else "reductions.degenerate"))


def _discriminant(boundary: Boundary, quadric: Quadric, voice: Voice) -> Iterator[Block]:
    numbers = quadric.a(0, 0), 2 * quadric.a(0, 1), quadric.a(1, 1), -4 * quadric.determinants[0]
    a, b, c, result = (values.spelt(value, values.in_decimals(boundary)) for value in numbers)
    free = {"A", "B", "C"}.isdisjoint(symbol.name for symbol in (*boundary.parameters, *boundary.phi.variables))
    x, y = boundary.phi.variables
    terms = join(map(printing.show, (x**2, x * y, y**2)))
    yield voice.say("reductions.plane_named" if free else "reductions.plane", terms=terms)
    named = [Formula("B² - 4AC", "B^{2} - 4 A C")] if free else []
    yield Display((equal(*named, *map(printing.written, (nodes.discriminant(a, b, c), nodes.tree_of(result)))),))


class Reduction:
    """A quadric on its way to the standard form, in the textbook's frame."""

    def __init__(self, shape: Shape, frame: Frame, standard: StandardForm) -> None:
        self.shape, self.frame, self.standard = shape, frame, standard
        self.decimals = values.in_decimals(shape.boundary)

    @staticmethod
    def of(shape: Shape) -> "Reduction | None":
        frame, standard = shape.textbook_frame, shape.textbook_standard
        return Reduction(shape, frame, standard) if frame and standard else None

    @cached_property
    def by_hand(self) -> TurnedForm | None:
        """The score in turned axes, unless nobody would turn them by hand."""
        entries = [*self.frame.squares, *(entry for row in self.frame.rotation for entry in row)]
        unwieldy = any(has_root_of(entry) or is_nested(entry) for entry in entries)
        if not is_worked(self.shape) or (self.frame.is_rotated and unwieldy):
            return None
        form = turned_form(self.shape.boundary, self.shape.quadric, self.frame, self.shape.coordinates)
        return form if values.is_readable(*entries, *form.turned.values(), *form.offsets) else None

    def axes(self, *, worked: bool = True) -> tuple[Sequence[sp.Symbol], Vector]:
        """The letters of the standard form, and its centre or vertex in them. The working turns before it shifts."""
        if not self.frame.is_rotated:
            return self.shape.boundary.phi.variables, self.frame.shift
        if worked and self.by_hand:
            return self.by_hand.letters, self.by_hand.offsets
        return self.shape.coordinates, (sp.S.Zero,) * len(self.frame.shift)

    def moved(self) -> list[Node]:
        """x − h for each axis."""
        letters, offsets = self.axes()
        return nodes.moved(letters, list(map(self._spelt, offsets)))

    def standard_form(self, *, worked: bool = True) -> Formula:
        (letters, offsets), standard = self.axes(worked=worked), self.standard
        precise = values.has_short_form(standard.right, *offsets, *(divisor for *_, divisor in standard.squares))
        spell = self._spelt if precise else values.rounded
        squares = tuple((i, side, spell(divisor)) for i, side, divisor in standard.squares)
        standard = standard._replace(squares=squares, right=spell(standard.right))
        left, right = map(printing.written, standard.sides(nodes.moved(letters, list(map(spell, offsets)))))
        return relate(left, "=" if precise else "~", right)

    def substitution(self, *, worked: bool = True) -> tuple[Formula, ...]:
        """The boundary's letters in those of the standard form, if the axes turn."""
        if not self.frame.is_rotated:
            return ()
        letters, _ = self.axes(worked=worked)
        shift = [sp.S.Zero] * len(letters) if worked and self.by_hand else self.frame.shift
        return tuple(
            values.linear(printing.show(x), [*zip(row, letters, strict=True), (offset, sp.S.One)], self.decimals)
            for x, row, offset in zip(self.shape.boundary.phi.variables, self.frame.rotation, shift, strict=True)
        )

    def angle(self, voice: Voice) -> Iterator[Block]:
        if (angle := self.shape.angle) is None:
            return
        quadric, (cosine, sine) = self.shape.quadric, self.frame.direction(0)
        ratio = tidy((quadric.a(0, 0) - quadric.a(1, 1)) / (2 * quadric.a(0, 1)))
        theta = values.equated([printing.symbol("theta")], values.angle(angle))
        yield voice.say("reductions.rotate_plane", rule=relate(_COTANGENT, "=", printing.show(ratio)), angle=theta)
        if self.by_hand and not (angle / sp.pi).is_Rational:
            double, cosine, sine = map(printing.show, (tidy(cosine**2 - sine**2), cosine, sine))
            yield voice.say("reductions.half_angle", double=double, cosine=cosine, sine=sine)

    def steps(self, voice: Voice) -> Iterator[Block]:
        """From the score to the standard form, once any angle is known."""
        s, source = values.score_name(self.shape.boundary), self.shape.boundary.source
        if not (form := self.by_hand):
            yield from self._by_eigenvalues(s, voice)
            return
        if self.frame.is_rotated:
            in_space = "reductions.rotate_space" if self.shape.quadric.crossed else "reductions.rotate_linear"
            yield voice.say("reductions.substitute" if len(form.letters) == 2 else in_space)
            yield Display(self.substitution())
            yield voice.say("reductions.rotated")
            turned = Polynomial((monomial, self._spelt(value)) for monomial, value in form.turned.items())
            yield Chain((s, printing.written(turned.tree(form.letters))))
        if source and printing.equation(source) == self.standard_form():
            yield voice.say("reductions.already")
            return
        count = sum(v != 0 != offset for v, offset in zip(self.frame.squares, form.offsets, strict=True))
        if count and not self.frame.is_rotated and has_complete_squares(self.shape.boundary):
            yield voice.say("reductions.complete_as_given")
        elif any(offset != 0 for offset in form.offsets):
            yield voice.say(("reductions.gather", "reductions.complete_one", "reductions.complete")[min(count, 2)])
            stages = self._completing(form) if count else self._completing(form)[-1:]
            yield Chain(tuple(dict.fromkeys([s, *map(printing.written, stages)])))
        scale = self.standard.scale
        key = "reductions.rearrange" if scale in (1, -1) else "reductions.divide"
        yield voice.say(key, s=s, scale=printing.show(self._spelt(scale)))
        yield Display((self.standard_form(),))

    def reading(self, voice: Voice) -> Iterator[Block]:
        """Why that standard form has its name."""
        yield voice.say(_READINGS[self.shape.kind])

    def _completing(self, form: TurnedForm) -> list[Node]:
        """4(x² − 2x) + 1, then 4(x² − 2x + 1) − 4 + 1, then 4(x − 1)² − 3; and last, 2y + 6 as 2(y + 3)."""
        grouped: list[nodes.Signed] = []
        filled: list[nodes.Signed] = []
        closed: list[nodes.Signed] = []
        taken, constant = [], self.shape.quadric.c
        for weight, letter, offset, bracket in zip(self.frame.squares, *self.axes(), self.moved(), strict=True):
            if weight == 0:
                continue
            inside = [(1, nodes.power(nodes.tree_of(letter), 2)), *self._terms((tidy(-2 * offset), letter))]
            added = self._terms((tidy(offset**2), sp.S.One))
            grouped.append(nodes.times(self._spelt(weight), nodes.total(inside)))
            filled.append(nodes.times(self._spelt(weight), nodes.total(inside + added)))
            closed.append(nodes.times(self._spelt(weight), nodes.power(bracket, 2)))
            taken.append(tidy(-weight * offset**2))
        linear = self._terms(*zip(self.frame.linear, form.letters, strict=True))
        stages = [
            grouped + linear + self._terms((constant, sp.S.One)),
            filled + linear + self._terms(*((value, sp.S.One) for value in (constant, *taken))),
            closed + linear + self._terms((tidy(constant + sum(taken)), sp.S.One)),
        ]
        gathered = [
            nodes.times(self._spelt(v), u) for v, u in zip(self.frame.linear, self.moved(), strict=True) if v != 0
        ]
        return list(map(nodes.total, [*stages, closed + gathered] if gathered else stages))

    def _by_eigenvalues(self, s: Formula, voice: Voice) -> Iterator[Block]:
        frame = self.frame
        if frame.is_rotated:
            letters = self.shape.coordinates
            squares = zip(frame.squares, (u**2 for u in letters), strict=True)
            terms = [*squares, *zip(frame.linear, letters, strict=True), (frame.constant, sp.S.One)]
            yield voice.say("reductions.eigenvalues")
            yield Display(tuple(map(values.measure, frame.squares)))
            yield voice.say("reductions.to_axes")
            yield Display((values.linear(s, terms, self.decimals),))
        yield voice.say("reductions.rearrange", s=s)
        yield Display((self.standard_form(),))
        if substitution := self.substitution():
            yield voice.say("shapes.abbreviations")
            yield Display(substitution)

    def _terms(self, *pairs: tuple[sp.Expr, sp.Expr]) -> list[nodes.Signed]:
        return [nodes.times(self._spelt(value), nodes.tree_of(term)) for value, term in pairs if value != 0]

    def _spelt(self, value: sp.Expr) -> sp.Expr:
        return values.spelt(value, self.decimals)


def _higher_degree(shape: Shape, voice: Voice) -> Iterator[Block]:
    s = values.score_name(shape.boundary)
    if shape.factors:
        bases = [(nodes.tree_of(f.boundary.expr), n) for f, n in shape.factors]
        yield voice.say("reductions.factors", degree=shape.boundary.degree)
        yield Chain((s, _product(shape.content, bases)))
    else:
        yield voice.say(
            "reductions.no_factors" if shape.is_factored else "reductions.degree", degree=shape.boundary.degree
        )
    if len(shape.labels) == 2:
        yield voice.say("reductions.both_signs")
    else:
        yield voice.say("reductions.never_zero" if shape.kind == Kind.EMPTY_SET else "reductions.one_sign")
    yield Display(tuple(tested(shape, point) for _, point in sorted(shape.witnesses.items(), reverse=True)))


def tested(shape: Shape, point: Vector) -> Formula:
    """s(1, 2) = −3 < 0."""
    decimals, score = values.in_decimals(shape.boundary), shape.score_at(point)
    place = printing.vector([values.spelt(value, decimals) for value in point], abridged=True)
    at = join([values.score_name(shape.boundary), place], "", "")
    left = relate(at, "=", printing.show(values.spelt(score, decimals))) if values.is_readable(score) else at
    return relate(left, ">" if sign(score) > 0 else "<", ZERO)
