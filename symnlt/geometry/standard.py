"""The standard form of a quadric, in the coordinates of its frame, and the turned form on the way to it."""

from collections.abc import Sequence
from operator import neg, truediv
from typing import NamedTuple

import sympy as sp

from symnlt.boundaries import axes
from symnlt.boundaries.boundary import Boundary
from symnlt.exact.assembly import power_of, product_of, sum_of
from symnlt.exact.linear import Vector
from symnlt.exact.surds import calculate, negated, tidy
from symnlt.geometry.frame import Frame, dot
from symnlt.geometry.quadric import Quadric
from symnlt.polynomials.facts import Premises
from symnlt.polynomials.order import Monomial
from symnlt.polynomials.polynomial import Polynomial
from symnlt.reading.tree import Node, Quotient
from symnlt.typeset import nodes


class StandardForm(NamedTuple):
    """Σ sign·u_i²/divisor = right, or = right·u_j where `along` is j. The score is `scale` times left − right."""

    squares: tuple[tuple[int, int, sp.Expr], ...]  # i, sign and divisor
    right: sp.Expr
    along: int | None
    scale: sp.Expr

    def equation(self, coordinates: Sequence[sp.Expr]) -> sp.Eq:
        left = sum_of(_over(sign, coordinates[i] ** 2, divisor) for i, sign, divisor in self.squares)
        right = self.right * (1 if self.along is None else coordinates[self.along])
        return sp.Eq(*((left, right) if self.squares else (right, left)), evaluate=False)

    def sides(self, coordinates: Sequence[Node]) -> tuple[Node, Node]:
        """The two sides as a textbook sets them."""
        terms: list[nodes.Signed] = []
        for i, sign, divisor in self.squares:
            square = nodes.power(coordinates[i], 2)
            if divisor == 1 or (divisor.is_Rational and divisor.p == 1 and self.right == 0):
                terms.append((sign, nodes.product([nodes.number(divisor.q), square])))
            else:
                terms.append((sign, Quotient(square, nodes.tree_of(divisor), nodes.NOWHERE)))
        right = nodes.total(
            [nodes.times(self.right, nodes.number(1) if self.along is None else coordinates[self.along])]
        )
        return (nodes.total(terms), right) if terms else (right, nodes.number(0))


def _over(sign: int, square: sp.Expr, divisor: sp.Expr) -> sp.Expr:
    """±square/divisor. SymPy's own division would first ask many questions of the divisor."""
    if divisor.is_Add:
        return product_of(product_of(sp.Integer(sign), power_of(divisor, sp.S.NegativeOne)), square)
    return product_of(sign / divisor, square)


def standard_form(frame: Frame, facts: Premises) -> StandardForm:
    present = [(i, value) for i, value in enumerate(frame.squares) if value != 0]
    along = next((i for i, value in enumerate(frame.linear) if value != 0), None)
    rest = frame.constant if along is None else frame.linear[along]
    if not present:
        return StandardForm((), sp.S.One if rest != 0 else rest, along, -rest if rest != 0 else sp.S.One)
    first = present[0][1]
    if rest == 0 or all(value == first for _, value in present):  # u² + v² = r², u² = 4pv, u² − v²/4 = 0
        scale = first
    else:  # u²/a² + v²/b² = 1, or −1 where the squares could not reach 1
        scale = (
            negated(rest)
            if any(1 in facts.signs(calculate(truediv, value, negated(rest))) for _, value in present)
            else rest
        )
    divisors = [(i, calculate(truediv, scale, value)) for i, value in present]
    signed = [(i, -1, calculate(neg, d)) if facts.signs(d) == {-1} else (i, 1, d) for i, d in divisors]
    return StandardForm(
        tuple(sorted(signed, key=lambda term: -term[1])), calculate(truediv, negated(rest), scale), along, scale
    )


def new_letters(boundary: Boundary, used: Sequence[sp.Symbol] = ()) -> tuple[sp.Symbol, ...]:
    """u and v, or the first such letters that the boundary does not use itself. s is the score."""
    taken = {symbol.name for symbol in (*boundary.phi.variables, *boundary.parameters, *used)}
    dim = boundary.phi.dim
    choices = [list(pair[:dim]) for pair in ("uv", "UV") if dim <= 2]
    choices += [[f"{letter}{'prime' * n}{i + 1}" for i in range(dim)] for n in range(len(taken) + 1) for letter in "ut"]
    return tuple(map(sp.Symbol, next(names for names in choices if taken.isdisjoint(names))))


class TurnedForm(NamedTuple):
    letters: tuple[sp.Symbol, ...]  # the rotated coordinates
    turned: Polynomial  # the score in them
    offsets: Vector  # the shift in them


def turned_form(boundary: Boundary, quadric: Quadric, frame: Frame, used: Sequence[sp.Symbol]) -> TurnedForm:
    """The score after the rotation and before the shift, in letters other than those `used`."""
    span = range(quadric.dim)
    b = [quadric.b(i) for i in span]
    turned: dict[Monomial, sp.Expr] = {(): quadric.c}
    turned |= {((i, 1),): tidy(2 * dot(b, frame.direction(i))) for i in span}
    turned |= {((i, 2),): frame.squares[i] for i in span}
    letters = boundary.phi.variables
    if frame.is_rotated:
        primed = axes.primed(letters)
        clash = set(primed) & set(boundary.parameters) or any("prime" in letter.name for letter in letters)
        letters = new_letters(boundary, used) if clash else primed
    offsets = tuple(dot(frame.shift, frame.direction(i)) for i in span)
    return TurnedForm(letters, Polynomial(turned), offsets)
