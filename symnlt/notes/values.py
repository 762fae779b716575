"""Exact values for a reader: with decimals beside them, or as decimals alone where the exact form is too long."""

from collections.abc import Sequence
from typing import NamedTuple

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.exact.rationals import exact
from symnlt.exact.signs import approximate
from symnlt.exact.surds import tidy
from symnlt.geometry.line import Line
from symnlt.reading.tree import Sum
from symnlt.typeset import nodes, printing
from symnlt.typeset.formula import Formula, bracket, fill, join, relate

_READABLE = 56  # characters


def score_name(boundary: Boundary) -> Formula:
    taken = {symbol.name for symbol in (*boundary.phi.variables, *boundary.parameters)}
    return printing.symbol(next((name for name in ("s", "S", "sigma") if name not in taken), "s_score"))


def is_readable(*values: sp.Expr) -> bool:
    """Whether a person could use these exact forms, as nobody can a fitted centre's forty digits."""

    def short(value: sp.Expr) -> bool:
        numbers = all(
            max(abs(n.p), n.q) < 10**12 or n.q == 1 == len(str(n.p).strip("-0")) for n in value.atoms(sp.Rational)
        )
        return numbers and sp.count_ops(value) < 40 and len(printing.text(value)) <= _READABLE

    return all(value.free_symbols or short(value) for value in values)


def rounded(value: sp.Expr) -> sp.Expr:
    """Four significant digits, and more where that would not reach the first decimal place."""
    if value.free_symbols or (value.is_Integer and abs(value) < 10**15):
        return value
    digits = min(max(4, len(str(min(abs(int(approximate(value))), 10**20))) + 2), 15)
    return sp.Float(printing.decimal(value, digits).text, 20)


def _decimal(value: sp.Expr) -> Formula:
    return printing.decimal(exact(rounded(value)), 15)


def about(formula: Formula) -> Formula:
    return fill("≈ @", r"\approx @", formula)


def measure(value: sp.Expr | Sequence[sp.Expr]) -> Formula:
    """A number or a point."""
    values = [value] if isinstance(value, sp.Expr) else list(value)
    wrap = bracket if len(values) > 1 else lambda formula: formula
    if any(each.free_symbols for each in values):
        return wrap(join(map(printing.show, values)))
    decimals = wrap(join(map(_decimal, values)))
    precise = all(each.is_Rational and exact(rounded(each)) == each for each in values)
    if not is_readable(*values):
        return decimals if precise else about(decimals)
    shown = wrap(join(map(printing.show, values)))
    return shown if shown.text == decimals.text else relate(shown, "=" if precise else "~", decimals)


def opposite(one: Sequence[sp.Expr], other: Sequence[sp.Expr]) -> list[Formula]:
    """Two points, as one formula with ± where that is shorter: (±√5, 0), or (1, 2) ± (√2, √2)."""
    middle, half = ([tidy((b + side * a) / 2) for a, b in zip(one, other, strict=True)] for side in (1, -1))
    centred = all(value == 0 for value in middle)
    if not is_readable(*middle, *half) or (all(value.is_Rational for value in (*one, *other)) and not centred):
        return [measure(one), measure(other)]
    if next(value for value in half if value != 0).could_extract_minus_sign():
        one, other, half = other, one, [-value for value in half]
    moving = [place for place, value in enumerate(half) if value != 0]
    if len(moving) == 1:
        entries, (_, step) = list(map(printing.show, middle)), nodes.signed(half[moving[0]])
        size = bracket(printing.written(step)) if isinstance(step, Sum) else printing.written(step)
        around = (
            fill("±@", r"\pm @", size)
            if middle[moving[0]] == 0
            else fill("@ ± @", r"@ \pm @", entries[moving[0]], size)
        )
        both = bracket(join([*entries[: moving[0]], around, *entries[moving[0] + 1 :]]))
    elif centred:
        both = fill("±@", r"\pm @", printing.vector(half))
    else:
        both = fill("@ ± @", r"@ \pm @", printing.vector(middle), printing.vector(half))
    if any(value.free_symbols for value in (*one, *other)) or all(value.is_Rational for value in one):
        return [both]
    return [relate(both, "~", join(bracket(join(map(_decimal, end))) for end in (other, one)))]


def angle(radians: sp.Expr) -> Formula:
    degrees = sp.expand(radians * 180 / sp.pi)
    if degrees.is_Rational:
        return fill("@°", r"@^{\circ}", _decimal(degrees))
    if radians.free_symbols:
        return printing.show(radians)
    near = fill("@°", r"@^{\circ}", _decimal(degrees))
    return relate(printing.show(radians), "~", near) if is_readable(radians) else about(near)


def linear(left: Formula, terms: Sequence[tuple[sp.Expr, sp.Expr]]) -> Formula:
    """left = Σ coefficient·term."""
    terms = [(coefficient, term) for coefficient, term in terms if coefficient != 0]
    precise = all(is_readable(coefficient) and not coefficient.has(sp.CRootOf) for coefficient, _ in terms)
    parts = [nodes.times(c if precise else rounded(c), nodes.tree_of(term)) for c, term in terms]
    return relate(left, "=" if precise else "~", printing.written(nodes.total(parts)))


def flat(line: Line, variables: Sequence[sp.Symbol]) -> Formula:
    """A line or a plane, as y = mx + c."""
    left, right = line.sides(variables)
    return linear(printing.show(left), right)


def matrix(rows: Sequence[Sequence[sp.Expr]]) -> Formula:
    plain = printing.matrix([list(map(printing.show, row)) for row in rows])
    return plain._replace(latex=plain.latex.replace(r"\\ ", r"\\[2pt] "))  # room for fractions


class Shown(NamedTuple):
    """A boundary's weights as a reader sees them."""

    boundary: Boundary  # it may be rounded
    decimals: bool
    relation: str  # "=" or "~"

    @staticmethod
    def of(boundary: Boundary) -> "Shown":
        fitted = boundary.fitted
        if fitted is None or all(weight.is_Integer for weight in boundary.weights):
            return Shown(boundary, False, "=")
        from symnlt.numeric.rounding import shortest_alike

        short = shortest_alike(boundary, fitted.box) if fitted.box else boundary
        return Shown(short, True, "=" if short == boundary else "~")

    @property
    def numerals(self) -> Sequence[sp.Expr]:
        return self.boundary.numerals(self.decimals)

    @property
    def score(self) -> Formula:
        return self.boundary.formula(self.decimals)

    def weights(self, name: Formula) -> Formula:
        return relate(name, self.relation, self.boundary.vector(self.decimals))
