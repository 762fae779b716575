"""Exact values for a reader: with decimals beside them, or as decimals alone where the exact form is too long."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from operator import sub
from typing import NamedTuple

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.exact.surds import calculate, estimate, has_root_of, negated
from symnlt.geometry.line import Line
from symnlt.reading.tree import Sum
from symnlt.typeset import nodes, numerals, printing
from symnlt.typeset.formula import ZERO, Formula, bracket, equal, fill, join, relate

_READABLE = 56  # characters


def score_name(boundary: Boundary) -> Formula:
    taken = {symbol.name for symbol in (*boundary.phi.variables, *boundary.parameters)}
    return printing.symbol(next((name for name in ("s", "S", "sigma") if name not in taken), "s_score"))


def in_decimals(boundary: Boundary) -> bool:
    """Whether its weights are shown as decimals, so that what follows from them should be too."""
    return boundary.fitted is not None or any(weight.is_Float for weight in Shown.of(boundary).numerals)


def spelt(value: sp.Expr, decimals: bool) -> sp.Expr:
    return printing.as_decimal(value) if decimals else value


def is_readable(*values: sp.Expr) -> bool:
    """Whether a person could use these exact forms, as nobody can a fitted centre's forty digits."""
    return all(map(_is_short, values))


@lru_cache(maxsize=1024)
def _is_short(value: sp.Expr) -> bool:
    parts = [value]
    for part in parts:
        parts += () if isinstance(part, sp.CRootOf) else part.args
        long = part.is_Rational and max(abs(part.p), part.q) >= 10**12
        if len(parts) > 2 * _READABLE or (long and not part.q == 1 == len(str(part.p).strip("-0"))):
            return bool(value.free_symbols)
    return len(printing.text(value)) <= _READABLE or bool(value.free_symbols)


def has_short_form(*values: sp.Expr) -> bool:
    """Whether they can stand inside an equation, where a polynomial's root would not be understood."""
    return is_readable(*values) and not any(map(has_root_of, values))


def rounded(value: sp.Expr) -> sp.Expr:
    return value if value.free_symbols or _is_whole(value) else sp.Float(_decimal(value).text, 20)


def _is_whole(value: sp.Expr) -> bool:
    return bool(value.is_Integer) and abs(value.p) < 10**15


@lru_cache(maxsize=1024)
def _decimal(value: sp.Expr) -> Formula:
    """Four significant digits, and more where that would not reach the first decimal place."""
    if _is_whole(value):
        return printing.show(value)
    near = estimate(value)
    digits = min(max(4, len(str(min(abs(int(near)), 10**20))) + 2), 15)
    short = numerals.significant(near, digits)
    return numerals.significant(Fraction(short.text), 15) if "e" in short.text else short  # 12300000 in full


def about(formula: Formula) -> Formula:
    return fill("≈ @", r"\approx @", formula)


def measure(value: sp.Expr | Sequence[sp.Expr], decimals: bool = False) -> Formula:
    """A number or a point. With `decimals`, no fraction is shown where a short decimal is exact."""
    values = [value] if isinstance(value, sp.Expr) else list(value)
    wrap = bracket if len(values) > 1 else lambda formula: formula
    if not all(each.is_number for each in values):
        return wrap(join(map(printing.show, values)))
    near = wrap(join(map(_decimal, values)))
    precise = all(each.is_Rational and Fraction(_decimal(each).text) == Fraction(each.p, each.q) for each in values)
    if not is_readable(*values) or (precise and decimals):
        return near if precise else about(near)
    shown = wrap(join(printing.show(spelt(each, decimals)) for each in values))
    return shown if shown.text == near.text else relate(shown, "=" if precise else "~", near)


def point(coordinates: Sequence[sp.Expr], decimals: bool) -> Formula:
    """In brackets, unless it is one number."""
    shown = [spelt(value, decimals) for value in coordinates]
    return printing.vector(shown, abridged=True) if len(shown) > 1 else printing.show(shown[0])


def equated(stages: Sequence[Formula], result: Formula) -> Formula:
    """c² = a² − b² = 16, with no stage twice, for a result that may begin with ≈."""
    left = equal(*(stage for stage in stages if not f"{result} ".startswith(f"{stage} ")))
    return join([left, result], " ", " ") if result.text.startswith("≈") else relate(left, "=", result)


def opposite(one: Sequence[sp.Expr], other: Sequence[sp.Expr], decimals: bool = False) -> list[Formula]:
    """Two points, as one formula with ± where that is shorter: (±√5, 0), or (1, 2) ± (√2, √2)."""
    middle = [calculate(lambda a, b: (a + b) / 2, a, b) for a, b in zip(one, other, strict=True)]
    half = [calculate(sub, b, centre) for b, centre in zip(other, middle, strict=True)]
    centred = all(value == 0 for value in middle)
    if not is_readable(*middle, *half) or (all(value.is_Rational for value in (*one, *other)) and not centred):
        return [measure(one, decimals), measure(other, decimals)]
    moving = [place for place, value in enumerate(half) if value != 0]
    if printing.text(half[moving[0]]).startswith("-"):
        one, other, half = other, one, list(map(negated, half))
    middle, half = ([spelt(value, decimals) for value in each] for each in (middle, half))
    if len(moving) == 1:
        entries = list(map(printing.show, middle))
        entries[moving[0]] = either_side(middle[moving[0]], half[moving[0]])
        both = bracket(join(entries))
    elif centred:
        both = fill("±@", r"\pm @", printing.vector(half))
    else:
        both = fill("@ ± @", r"@ \pm @", printing.vector(middle), printing.vector(half))
    if all(value.is_Rational for value in one) or not all(value.is_number for value in (*middle, *half)):
        return [both]
    return [relate(both, "~", join(bracket(join(map(_decimal, end))) for end in (other, one)))]


def either_side(middle: sp.Expr, step: sp.Expr) -> Formula:
    """middle ± step."""
    _, node = nodes.signed(step)
    size = bracket(printing.written(node)) if isinstance(node, Sum) else printing.written(node)
    return fill("±@", r"\pm @", size) if middle == 0 else fill("@ ± @", r"@ \pm @", printing.show(middle), size)


def angle(radians: sp.Expr) -> Formula:
    if radians.free_symbols:
        return printing.show(radians)
    turns, rest = radians.as_coeff_Mul()
    if rest is sp.pi or radians == 0:
        return fill("@°", r"@^{\circ}", _decimal(180 * turns))
    near = fill("@°", r"@^{\circ}", _decimal(sp.Mul(radians, 180 / sp.pi, evaluate=False)))
    return relate(printing.show(radians), "~", near) if is_readable(radians) else about(near)


def combination(terms: Sequence[tuple[sp.Expr, sp.Expr]], decimals: bool = False) -> tuple[str, Formula]:
    """Σ coefficient·term, after "=" or, if it had to be rounded, "~"."""
    terms = [(coefficient, term) for coefficient, term in terms if coefficient != 0]
    precise = has_short_form(*(coefficient for coefficient, _ in terms))
    parts = [nodes.times(spelt(c, decimals) if precise else rounded(c), nodes.tree_of(term)) for c, term in terms]
    loose: list[nodes.Signed] = []
    for sign, part in parts:  # a sum that nothing multiplies, such as a constant term, needs no brackets
        loose += [(sign * inner, term) for inner, term in part.terms] if isinstance(part, Sum) else [(sign, part)]
    return "=" if precise else "~", printing.written(nodes.total(loose))


def linear(left: Formula, terms: Sequence[tuple[sp.Expr, sp.Expr]], decimals: bool = False) -> Formula:
    """left = Σ coefficient·term."""
    return relate(left, *combination(terms, decimals))


def flat(line: Line, variables: Sequence[sp.Symbol], decimals: bool = False) -> Formula:
    """A line or a plane, as y = mx + c."""
    left, right = line.sides(variables)
    return linear(printing.show(left), right, decimals)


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
            return Shown(boundary, boundary.history.decimals, "=")
        from symnlt.numeric.rounding import shortest_alike

        short = shortest_alike(boundary, fitted.box) if fitted.box else boundary
        return Shown(short, True, "=" if short == boundary else "~")

    @property
    def numerals(self) -> Sequence[sp.Expr]:
        return self.boundary.numerals(self.decimals)

    @property
    def score(self) -> Formula:
        return self.boundary.formula(self.decimals)

    @property
    def equation(self) -> Formula:
        return relate(self.score, self.relation, ZERO)

    def number(self, value: sp.Expr) -> sp.Expr:
        """Any other number of the working, in the same style."""
        return printing.as_decimal(value) if self.decimals else value

    def weights(self, name: Formula) -> Formula:
        return relate(name, self.relation, self.boundary.vector(self.decimals))
