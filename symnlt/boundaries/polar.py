"""Polar equations: which letters are the radius and the angle, and trigonometry in terms of cos θ and sin θ."""

from collections.abc import Collection
from typing import NamedTuple

import sympy as sp

from symnlt import limits
from symnlt.errors import Origin, SymnltError
from symnlt.exact.signs import sign
from symnlt.polynomials.expansion import Expander
from symnlt.reading.tree import Call, Equation, Given, Letter, Node, Sum, names_in, walk
from symnlt.reading.variables import is_coordinate
from symnlt.typeset import nodes

# Each function as the powers of sin and cos that it is made of.
RATIOS = {"sin": (1, 0), "cos": (0, 1), "tan": (1, -1), "cot": (-1, 1), "sec": (0, -1), "csc": (-1, 0)}
_RADII, _ANGLES = ("rho", "r"), ("theta", "phi", "t")


class PolarLetters(NamedTuple):
    radius: str
    angle: str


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
    return PolarLetters("r", "theta") if names == {"theta"} and equation.relation == "=" else None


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


def common_turn(equation: Equation, polar: PolarLetters) -> sp.Expr:
    """α, if θ occurs only as θ − α. In axes turned by α the proof needs no cos α, and is thirty times as quick."""
    ratios = (node for node in walk(*equation.sides) if isinstance(node, Call) and node.name in RATIOS)
    angles = (multiple_and_phase(equation.text, r.arguments[0], polar) for r in ratios if polar.angle in names_in(r))
    turns = {-phase / multiple for multiple, phase in angles if multiple.is_Rational and multiple}
    return turns.pop() if len(turns) == 1 else sp.S.Zero


def sine_and_cosine(
    multiple: sp.Expr, phase: sp.Expr, sin: sp.Expr, cos: sp.Expr, origin: Origin
) -> tuple[sp.Expr, sp.Expr]:
    """Of kθ + φ, from those of θ, by the addition formulas."""
    if not multiple.is_Integer:
        raise SymnltError("only a whole multiple of θ is rewritten in x and y", origin=origin)
    if abs(multiple) >= limits.REWRITTEN_DEGREE:
        raise SymnltError(f"this has a degree above {limits.REWRITTEN_DEGREE}, which is the limit", origin=origin)
    sin = sin if multiple > 0 else -sin
    s, c = sp.sin(phase), sp.cos(phase)
    for _ in range(abs(multiple)):
        s, c = sp.expand(s * cos + c * sin), sp.expand(c * cos - s * sin)
    return s, c
