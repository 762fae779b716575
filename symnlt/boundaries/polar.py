"""Polar equations: which letters are the radius and the angle, and trigonometry in terms of cos θ and sin θ."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import sympy as sp

from symnlt import limits
from symnlt.errors import Origin, SymnltError
from symnlt.exact.linear import Vector
from symnlt.exact.signs import approximate, is_zero, sign
from symnlt.exact.surds import normal_form, quadratic_root, tidy
from symnlt.polynomials.expansion import Expander
from symnlt.reading.tree import (
    Call,
    Equation,
    Given,
    Letter,
    Node,
    Product,
    Sum,
    is_polynomial,
    names_in,
    rebuilt,
    summands,
    walk,
)
from symnlt.reading.variables import is_coordinate
from symnlt.typeset import nodes

# Each function as the powers of sin and cos that it is made of.
RATIOS = {"sin": (1, 0), "cos": (0, 1), "tan": (1, -1), "cot": (-1, 1), "sec": (0, -1), "csc": (-1, 0)}
TOO_HIGH = f"this has a degree above {limits.REWRITTEN_DEGREE}, which is the limit"
AMPLITUDE = sp.Dummy("R")  # stands in a turned equation for the length of its `Turn`
_RADII, _ANGLES = ("rho", "r"), ("theta", "phi", "t")


class PolarLetters(NamedTuple):
    radius: str
    angle: str


class Turn(NamedTuple):
    """Axes u and v, of which the first points along (a, b)."""

    a: sp.Expr
    b: sp.Expr
    length: sp.Expr = sp.S.One

    def coordinates(self, x: sp.Expr, y: sp.Expr) -> Vector:
        return (self.a * x + self.b * y) / self.length, (self.a * y - self.b * x) / self.length

    def point_back(self, point: Vector) -> Vector:
        back = self._replace(b=-self.b).coordinates(*point)
        return tuple(tidy(value.xreplace({AMPLITUDE: self.length})) for value in back)

    def polynomial_back(self, polynomial: sp.Expr, turned: Vector, own: Vector) -> sp.Expr:
        """From the `turned` letters to its `own`. With v² as x² + y² − u², no cos² + sin² is left to cancel."""
        (u, v), (x, y) = turned, own
        along, across = self._replace(length=AMPLITUDE).coordinates(x, y)
        squares = {
            p: (x**2 + y**2 - u**2) ** (p.exp // 2) * v ** (p.exp % 2) for p in polynomial.atoms(sp.Pow) if p.base == v
        }
        cancelled = sp.expand(polynomial.xreplace(squares).xreplace({u: along, v: across}))
        return sp.expand(cancelled.xreplace({AMPLITUDE: self.length}))


def letters_of(equation: Equation, variables: Collection[str]) -> PolarLetters | None:
    """An equation is polar if it has no variable, but r or ρ and a function of θ; or nothing but one of those."""
    names = names_in(*equation.sides)
    if any(name in variables or is_coordinate(name) for name in names):
        return None
    ratios = [node for node in walk(*equation.sides) if isinstance(node, Call) and node.name in RATIOS]
    radius = next((name for name in _RADII if name in names), None)
    angle = next((name for name in _ANGLES if name in names_in(*ratios)), None)
    if radius and (angle or "theta" in names or (len(names) == 1 and equation.relation)):
        return PolarLetters(radius, angle or "theta")
    if names != {"theta"} or equation.relation != "=":
        return None
    bounded = names_in(*(side for left, _, right in equation.conditions for side in (left, right)))  # θ = α (ρ ≥ 0)
    return PolarLetters(next((name for name in _RADII if name in bounded), "r"), "theta")


def without_range(equation: Equation, polar: PolarLetters) -> Equation:
    """Drops a condition such as 0 ≤ θ < 2π, which leaves nothing out."""
    bounds: dict[bool, list[tuple[sp.Expr, bool]]] = {False: [], True: []}  # from below, and from above
    others = []
    for condition in equation.conditions:
        left, relation, right = condition
        angle, bound = (left, right) if names_in(left) else (right, left)
        if isinstance(angle, Letter) and angle.name == polar.angle and not names_in(bound) and relation[0] in "<>":
            bounds[(relation[0] == "<") == (angle is left)].append(
                (Expander(equation.text).value(bound), "=" in relation)
            )
        else:
            others.append(condition)
    if len(bounds[False]) == len(bounds[True]) == 1:
        (low, from_low), (high, to_high) = bounds[False][0], bounds[True][0]
        if sign(high - low - 2 * sp.pi) >= (0 if from_low or to_high else 1):
            return equation._replace(conditions=tuple(others))
    return equation


def without_bare_angle(equation: Equation, polar: PolarLetters) -> Equation:
    """θ = α is the line on which sin(θ − α) = 0."""
    left, right = equation.left, equation.right
    if isinstance(left, Letter) and left.name == polar.angle and right is not None and not names_in(right):
        turn = Call("sin", (Sum(((1, left), (-1, right)), left.span),), left.span)
        return equation._replace(left=nodes.product([Letter(polar.radius, left.span), turn]), right=nodes.number(0))
    return equation


def multiple_and_phase(text: str, argument: Node, polar: PolarLetters) -> tuple[sp.Expr, sp.Expr]:
    """The k and φ of kθ + φ."""
    given = {n.value for n in walk(argument) if isinstance(n, Given) and str(n.value) == polar.angle}
    line = Expander(text, [*given] or [sp.Symbol(polar.angle)]).polynomial(argument)
    if line.degree > 1 or polar.radius in names_in(argument):
        raise SymnltError("an angle here is a multiple of θ plus a constant", origin=Origin(text, argument.span))
    return line.get(((0, 1),), sp.S.Zero), line.get((), sp.S.Zero)


def turned(equation: Equation, polar: PolarLetters) -> tuple[Equation, Turn | None]:
    """The equation in axes in which no angle has a phase, if there are such, and the turn that gives them.

    There the proof needs no cosine of a phase, and takes milliseconds instead of seconds.
    """
    angles = {r: multiple_and_phase(equation.text, r.arguments[0], polar) for r in _ratios(polar, *equation.sides)}
    if not all(multiple.is_Rational and multiple for multiple, _ in angles.values()):
        return equation, None
    turns = {-phase / multiple for multiple, phase in angles.values()}
    if len(turns) > 1:
        return _as_one_wave(equation, polar, angles) or (equation, None)
    if not (turn := next(iter(turns), 0)):
        return equation, None
    plain: dict[Node, Node] = {
        ratio: ratio._replace(arguments=(_times_angle(multiple, polar, ratio),))
        for ratio, (multiple, _) in angles.items()
    }
    return equation.changed(partial(_replaced, plain)), Turn(sp.cos(turn), sp.sin(turn))


def _as_one_wave(
    equation: Equation, polar: PolarLetters, angles: Mapping[Call, tuple[sp.Expr, sp.Expr]]
) -> tuple[Equation, Turn] | None:
    """Σ a·cos(θ − φ) is R·cos(θ − α). That serves if one sum holds every θ, each in a term of its own."""
    if any(ratio.name not in ("sin", "cos") or abs(multiple) != 1 for ratio, (multiple, _) in angles.items()):
        return None
    shifts = [k * (sp.pi / 2 - phase if ratio.name == "sin" else -phase) for ratio, (k, phase) in angles.items()]
    sums = [n for n in walk(*equation.sides) if isinstance(n, Sum) and set(_ratios(polar, n)) == angles.keys()]
    if not sums or all((2 * shift / sp.pi).is_Integer for shift in shifts):
        return None
    waves, others = sp.sift(summands(sums[-1]), lambda term: polar.angle in names_in(term[1]), binary=True)
    letters = [sp.Symbol(f"wave {place}") for place in range(len(angles))]
    wave = _replaced(dict(zip(angles, map(Given, letters), strict=True)), nodes.total(waves))
    named = {letter.name for letter in letters}
    outside = names_in(*equation.changed(partial(_replaced, {sums[-1]: nodes.total(others)})).sides)
    if polar.angle in outside or names_in(wave) != named or not is_polynomial(wave, named.__contains__):
        return None
    terms = Expander(equation.text, letters).polynomial(wave)
    if terms.degree != 1 or () in terms:
        return None
    parts = [(size, shifts[index]) for ((index, _),), size in terms.items()]
    square = tidy(sp.Add(*(a * b * sp.cos(p - q) for (a, p), (b, q) in product(parts, repeat=2))))
    if not sign(square):
        return None
    length, span = quadratic_root(square) or sp.sqrt(square), sums[-1].span
    cosine = Call("cos", (Letter(polar.angle, span),), span)
    whole = Sum((*others, (1, Product((Given(AMPLITUDE), cosine), span))), span)
    return equation.changed(partial(_replaced, {sums[-1]: whole})), _turn_of(parts, length)


def _turn_of(parts: Sequence[tuple[sp.Expr, sp.Expr]], length: sp.Expr) -> Turn:
    """Along the sum of vectors, each given by its size and angle. By one angle, if that is of whole half degrees."""
    a, b = (tidy(sp.Add(*(size * f(shift) for size, shift in parts))) for f in (sp.cos, sp.sin))
    if normal_form(length) is not None and (a.has(sp.cos, sp.sin) or b.has(sp.cos, sp.sin)):
        x, y = (approximate(side / length) for side in (a, b))
        angle = sp.pi * round(2 * math.degrees(math.atan2(y, x))) / 360
        if is_zero(a * sp.sin(angle) - b * sp.cos(angle)):
            a, b = length * sp.cos(angle), length * sp.sin(angle)
    return Turn(a, b, length)


def _ratios(polar: PolarLetters, *roots: Node) -> list[Call]:
    return [n for n in walk(*roots) if isinstance(n, Call) and n.name in RATIOS and polar.angle in names_in(n)]


def _times_angle(multiple: sp.Expr, polar: PolarLetters, origin: Node) -> Node:
    return Product((nodes.tree_of(multiple), Letter(polar.angle, origin.span)), origin.span)


def _replaced(parts: Mapping[Node, Node], node: Node) -> Node:
    return parts.get(node) or rebuilt(node, partial(_replaced, parts))


def sine_and_cosine(
    multiple: sp.Expr, phase: sp.Expr, sin: sp.Expr, cos: sp.Expr, origin: Origin
) -> tuple[sp.Expr, sp.Expr]:
    """Of kθ + φ, from those of θ, by the addition formulas."""
    if not multiple.is_Integer:
        raise SymnltError("only a whole multiple of θ is rewritten in x and y", origin=origin)
    if abs(multiple) >= limits.REWRITTEN_DEGREE:
        raise SymnltError(TOO_HIGH, origin=origin)
    sin = sin if multiple > 0 else -sin
    s, c = sp.sin(phase), sp.cos(phase)
    for _ in range(abs(multiple)):
        s, c = sp.expand(s * cos + c * sin), sp.expand(c * cos - s * sin)
    return s, c
