"""The working from w̃ to a shape: invariants, rotation, completed squares and standard form, or factors."""

from collections.abc import Iterator, Sequence

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.errors import Undecided
from symnlt.exact.signs import sign
from symnlt.exact.surds import tidy
from symnlt.geometry.frame import Frame, angle_of
from symnlt.geometry.kinds import Kind
from symnlt.geometry.quadric import Quadric
from symnlt.geometry.shape import Shape
from symnlt.geometry.standard import turned_form
from symnlt.notes import values
from symnlt.notes.blocks import Block, Chain, Display
from symnlt.notes.voice import Voice
from symnlt.reading.tree import Node, Power, Product, summands
from symnlt.typeset import nodes, printing
from symnlt.typeset.formula import Formula, fill, join, relate

_COTANGENT = Formula("cot 2θ = (A - C)/B", r"\cot 2\theta = (A - C)/B")
_ZERO = Formula("0", "0")
_REST = {-1: "reductions.rest_negative", 0: "reductions.rest_zero", 1: "reductions.rest_positive"}


def working(shape: Shape, voice: Voice) -> Iterator[Block]:
    boundary, form = shape.boundary, shape.signature
    if form is None:
        yield from _higher_degree(shape, voice)
    elif boundary.degree < 2:
        yield voice.say("reductions.linear" if boundary.degree else "reductions.constant")
    elif not is_worked(shape):
        rest = "reductions.rest_linear" if form.linear else _REST[form.constant]
        yield voice.say("reductions.inertia", p=form.positive, n=form.negative, rest=voice.text(rest))
    else:
        yield from invariants(boundary, voice)
        try:
            yield from list(_to_standard_form(shape, voice))
        except Undecided as error:
            yield voice.say("shapes.more_undecided", reason=error.message(voice.spell))


def is_worked(shape: Shape) -> bool:
    """Whether the working goes all the way to the standard form, as a person could by hand."""
    boundary = shape.boundary
    return boundary.degree == 2 and boundary.phi.dim <= 3 and values.is_readable(*boundary.polynomial.values())


def invariants(boundary: Boundary, voice: Voice) -> Iterator[Block]:
    dim = boundary.phi.dim
    if boundary.degree != 2 or dim not in (2, 3):
        return
    quadric = Quadric(boundary.polynomial, dim)
    small, large = quadric.determinants
    rows = quadric.matrix
    whole = fill("det@", r"\det@", values.matrix(rows))
    if dim == 3:
        block = fill("det@", r"\det@", values.matrix([row[:3] for row in rows[:3]]))
        yield voice.say("reductions.space")
        yield Display((relate(printing.symbol("delta"), "=", block, printing.show(small)),))
    else:
        a, b, c = (nodes.tree_of(v) for v in (quadric.a(0, 0), 2 * quadric.a(0, 1), quadric.a(1, 1)))
        typed = nodes.total(
            [(1, Power(b, nodes.number(2), nodes.NOWHERE)), (-1, Product((nodes.number(4), a, c), nodes.NOWHERE))]
        )
        free = {"A", "B", "C"}.isdisjoint(symbol.name for symbol in (*boundary.parameters, *boundary.phi.variables))
        x, y = boundary.phi.variables
        terms = join(map(printing.show, (x**2, x * y, y**2)))
        yield voice.say("reductions.plane_named" if free else "reductions.plane", terms=terms)
        named = [Formula("B² - 4AC", "B^{2} - 4 A C")] if free else []
        stages = [*named, printing.written(typed), printing.show(-4 * small)]
        yield Display((join(dict.fromkeys(stages), " = ", " = "),))
        yield voice.say("reductions.determinant")
    yield Display((relate(printing.symbol("Delta"), "=", whole, printing.show(large)),))
    if not boundary.parameters:
        family = (
            ("hyperbolic", "parabolic", "elliptic")[sign(small) + 1]
            if dim == 2
            else "central"
            if sign(small)
            else "no_centre"
        )
        verdict = voice.text("reductions.proper" if sign(large) else "reductions.degenerate")
        yield voice.say(f"reductions.{family}", verdict=verdict)


def _to_standard_form(shape: Shape, voice: Voice) -> Iterator[Block]:
    frame, standard, s = shape.frame, shape.standard, values.score_name(shape.boundary)
    if frame is None or standard is None:
        return
    entries = [*frame.squares, *(entry for row in frame.rotation for entry in row)]
    plain = not frame.is_rotated or not any(map(_is_nested, entries))
    steps = turned_form(shape.boundary, shape.quadric, frame, shape.coordinates) if plain else None
    if steps is None or not values.is_readable(*entries, *steps.turned.values(), *steps.offsets):
        yield voice.say("reductions.eigenvalues")
        yield Display(tuple(map(values.measure, frame.squares)))
        yield voice.say("reductions.to_axes")
        squares = [*zip(frame.squares, (u**2 for u in shape.coordinates), strict=True)]
        yield Display(
            (
                values.linear(
                    s, [*squares, *zip(frame.linear, shape.coordinates, strict=True), (frame.constant, sp.S.One)]
                ),
            )
        )
        yield voice.say("reductions.rearrange", s=s)
        yield Display((standard_form(shape),))
        if substitution := tuple(change_of_coordinates(shape)):
            yield voice.say("shapes.abbreviations")
            yield Display(substitution)
        return
    if frame.is_rotated:
        if len(frame.shift) == 2:
            angle = values.angle(angle_of(shape.quadric, frame.direction(0)))
            gap, cross = shape.quadric.a(0, 0) - shape.quadric.a(1, 1), 2 * shape.quadric.a(0, 1)
            rule = relate(_COTANGENT, "=", printing.show(tidy(gap / cross)))
            yield voice.say("reductions.rotate_plane", rule=rule, angle=relate(printing.symbol("theta"), "=", angle))
        else:
            yield voice.say("reductions.rotate_space")
        yield Display(tuple(_substitution(shape, frame, steps.letters, shifted=False)))
        yield voice.say("reductions.rotated")
        yield Chain((s, printing.written(steps.turned.tree(steps.letters))))
    moved = _moved(steps.letters, steps.offsets)
    left, right = map(printing.written, standard.sides(moved))
    if shape.boundary.source and printing.equation(shape.boundary.source) == relate(left, "=", right):
        yield voice.say("reductions.already")
        return
    if any(offset != 0 for offset in steps.offsets):
        terms = [
            nodes.times(v, Power(u, nodes.number(2), nodes.NOWHERE))
            for v, u in zip(frame.squares, moved, strict=True)
            if v != 0
        ]
        terms += [nodes.times(v, u) for v, u in zip(frame.linear, moved, strict=True) if v != 0]
        if frame.constant != 0:
            terms.append(nodes.signed(frame.constant))
        squared = sum(v != 0 != offset for v, offset in zip(frame.squares, steps.offsets, strict=True))
        yield voice.say("reductions." + ("gather", "complete_one", "complete")[min(squared, 2)])
        yield Chain((s, printing.written(nodes.total(terms))))
    divided = standard.scale not in (1, -1)
    yield voice.say(
        "reductions.divide" if divided else "reductions.rearrange", s=s, scale=printing.show(standard.scale)
    )
    yield Display((relate(left, "=", right),))


def _is_nested(value: sp.Expr) -> bool:
    """Whether it holds a root of a root, with which nobody would rotate by hand."""
    return value.has(sp.CRootOf) or any(not power.base.is_Atom for power in value.atoms(sp.Pow))


def _moved(letters: Sequence[sp.Symbol], offsets: Sequence[sp.Expr]) -> list[Node]:
    """x − h, with the letter first."""
    return [
        nodes.total([nodes.signed(letter), *([] if offset == 0 else summands(nodes.tree_of(-offset)))])
        for letter, offset in zip(letters, offsets, strict=True)
    ]


def _substitution(shape: Shape, frame: Frame, letters: Sequence[sp.Symbol], *, shifted: bool) -> Iterator[Formula]:
    for variable, row, shift in zip(shape.boundary.phi.variables, frame.rotation, frame.shift, strict=True):
        yield values.linear(
            printing.show(variable), [*zip(row, letters, strict=True), (shift if shifted else sp.S.Zero, sp.S.One)]
        )


def standard_form(shape: Shape) -> Formula:
    """In the boundary's own letters if no rotation is needed, and otherwise in new ones."""
    frame, standard = shape.frame, shape.standard
    if frame is None or standard is None:
        return relate(values.Shown.of(shape.boundary).score, "=", _ZERO)
    shift = [sp.S.Zero if frame.is_rotated else value for value in frame.shift]
    numbers = (standard.right, *shift, *(divisor for *_, divisor in standard.squares))
    precise = values.is_readable(*numbers) and not any(number.has(sp.CRootOf) for number in numbers)
    if not precise:
        squares = tuple((i, side, values.rounded(divisor)) for i, side, divisor in standard.squares)
        standard, shift = (
            standard._replace(squares=squares, right=values.rounded(standard.right)),
            [*map(values.rounded, shift)],
        )
    letters = shape.coordinates if frame.is_rotated else shape.boundary.phi.variables
    left, right = map(printing.written, standard.sides(_moved(letters, shift)))
    return relate(left, "=" if precise else "~", right)


def change_of_coordinates(shape: Shape) -> Iterator[Formula]:
    if shape.frame and shape.frame.is_rotated:
        yield from _substitution(shape, shape.frame, shape.coordinates, shifted=True)


def _higher_degree(shape: Shape, voice: Voice) -> Iterator[Block]:
    s = values.score_name(shape.boundary)
    if shape.factors:
        bases = [(nodes.tree_of(f.boundary.expr), n) for f, n in shape.factors]
        product = nodes.product([base if n == 1 else Power(base, nodes.number(n), nodes.NOWHERE) for base, n in bases])
        yield voice.say("reductions.factors", degree=shape.boundary.degree)
        yield Chain((s, printing.written(nodes.total([nodes.times(shape.content, product)]))))
    else:
        yield voice.say(
            "reductions.no_factors" if shape.is_factored else "reductions.degree", degree=shape.boundary.degree
        )
    if len(shape.labels) == 2:
        yield voice.say("reductions.both_signs")
    else:
        reason = "never_zero" if shape.kind == Kind.EMPTY_SET else "one_sign"
        yield voice.say(f"reductions.{reason}")
    lines = []
    for label, point in sorted(shape.witnesses.items(), reverse=True):
        at, score = join([s, printing.vector(point, abridged=True)], "", ""), shape.score_at(point)
        lines.append(
            relate(
                relate(at, "=", printing.show(score)) if values.is_readable(score) else at,
                ">" if label > 0 else "<",
                _ZERO,
            )
        )
    yield Display(tuple(lines))
