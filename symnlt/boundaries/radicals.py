"""A score with roots, absolute values and denominators, as a fraction of polynomials with one more letter a root."""

from collections.abc import Sequence
from typing import NamedTuple, NoReturn

import sympy as sp

from symnlt import limits
from symnlt.boundaries import inputs, polar
from symnlt.boundaries.polar import PolarLetters
from symnlt.errors import Origin, SymnltError
from symnlt.exact.signs import is_zero
from symnlt.polynomials.expansion import Expander
from symnlt.reading.tree import (
    Call,
    Letter,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    is_polynomial,
    names_in,
    summands,
)
from symnlt.typeset import nodes


class Radical(NamedTuple):
    """symbol^degree = radicand, where the symbol is not negative if the degree is even. |u| is √(u²)."""

    symbol: sp.Symbol
    degree: int
    radicand: sp.Expr
    node: Node  # as it is shown
    inside: Node


class Guarded(NamedTuple):
    """A value, with what must hold for it to be defined. SymPy cancels x/x, so that is kept apart."""

    value: sp.Expr
    denominators: tuple[sp.Expr, ...]
    radicals: tuple[Radical, ...]  # each after those inside it


class Lifter:
    """Lifts the trees of one text.

    If `opaque`, each polynomial in the variables becomes one letter too. What is then proved holds in any dimension.
    A polar equation may be given in the axes of a `turn`, whose coordinates are two such letters.
    """

    def __init__(
        self,
        text: str,
        variables: Sequence[sp.Symbol],
        letters: PolarLetters | None,
        *,
        opaque: bool = False,
        turn: polar.Turn | None = None,
    ):
        self.turn = turn
        self.text, self.variables, self.polar, self.opaque = text, tuple(variables), letters, opaque
        self.names = set(letters or map(inputs.canonical, variables))
        self.expander = Expander(text, variables)
        self.radicals: dict[tuple[int, sp.Expr], Radical] = {}
        self.blocks: dict[sp.Expr, tuple[sp.Symbol, Node]] = {}  # each opaque polynomial, with its letter and tree
        self._denominators: list[sp.Expr] = []
        self._used: list[Radical] = []
        self._radius = self._sin = self._cos = sp.S.Zero

    def forms(self, score: Node, *, either_sign: bool) -> list[Guarded]:
        """The score. Away from the pole a point has two polar forms, with r = ±√(x² + y²), and the first has +."""
        if self.polar is None:
            return [self._form(score)]
        x, y = self.variables
        inside = nodes.tree_of(x**2 + y**2)
        if self.turn:
            x, y = (self._block(value, nodes.tree_of(value)) for value in self.turn.coordinates(x, y))
        length = self._root(x**2 + y**2, 2, Letter(self.polar.radius, nodes.NOWHERE), inside)
        radii = [length, -length] if either_sign else [length]
        return [self._form(score, r, y / r, x / r, nonzero=[r]) for r in radii]

    def at_pole(self, score: Node, sin: sp.Expr, cos: sp.Expr) -> Guarded:
        return self._form(score, sp.S.Zero, sin, cos)

    def _block(self, value: sp.Expr, node: Node) -> sp.Symbol:
        return self.blocks.setdefault(value, (sp.Dummy(), node))[0]

    def _form(self, score: Node, *place: sp.Expr, nonzero: Sequence[sp.Expr] = ()) -> Guarded:
        self._denominators = list(nonzero)
        self._used = list(self.radicals.values())[: len(nonzero)]
        if place:
            self._radius, self._sin, self._cos = place
        value = self._lift(score)
        return Guarded(value, tuple(dict.fromkeys(self._denominators)), tuple(dict.fromkeys(self._used)))

    def _fail(self, cause: str, node: Node) -> NoReturn:
        raise SymnltError(cause, origin=self._origin(node))

    def _is_variable(self, name: str) -> bool:
        return inputs.canonical(name) in self.names

    def _varies(self, node: Node) -> bool:
        return any(map(self._is_variable, names_in(node)))

    def _is_plain(self, node: Node) -> bool:
        return not self._varies(node) if self.polar else is_polynomial(node, self._is_variable)

    def _lift(self, node: Node) -> sp.Expr:
        if self._is_plain(node):
            value = self.expander.value(node)
            if self.opaque and not value.free_symbols.isdisjoint(self.variables):
                return self._block(value, node)
            return value
        match node:
            case Sum():
                plain, others = sp.sift(summands(node), lambda term: self._is_plain(term[1]), binary=True)
                rest = self._lift(nodes.total(plain)._replace(span=node.span))
                return sp.Add(rest, *(sign * self._lift(term) for sign, term in others))
            case Product(factors):
                return sp.Mul(*map(self._lift, factors))
            case Quotient(top, bottom):
                return self._lift(top) * self._raised(self._lift(bottom), -1)
            case Power(base, exponent) if not self._varies(exponent):
                return self._power(node, base, self.expander.value(exponent))
            case Call("root", (base, Number(index))) if index.denominator == 1 and index > 1:
                return self._power(node, base, sp.Rational(1, index.numerator))
            case Call("abs", (inside,)):
                return self._root(self._lift(inside) ** 2, 2, node, nodes.power(inside, 2))
        return self._in_polar(node, self.polar) if self.polar else self.expander.value(node)  # which says what is amiss

    def _in_polar(self, node: Node, letters: PolarLetters) -> sp.Expr:
        if isinstance(node, Call) and node.name in polar.RATIOS:
            multiple, phase = polar.multiple_and_phase(self.text, node.arguments[0], letters)
            return self._ratio(node, *polar.sine_and_cosine(multiple, phase, self._sin, self._cos, self._origin(node)))
        if isinstance(node, Call | Power) or names_in(node) != {letters.radius}:
            self._fail("this gives no polynomial in x and y: θ may stand only in sin, cos and their ratios", node)
        return self._radius

    def _origin(self, node: Node) -> Origin:
        return Origin(self.text, node.span)

    def _ratio(self, node: Call, sin: sp.Expr, cos: sp.Expr) -> sp.Expr:
        above, below = polar.RATIOS[node.name]
        return self._raised(sin, above) * self._raised(cos, below)

    def _power(self, node: Node, base: Node, exponent: sp.Expr) -> sp.Expr:
        if not exponent.is_Rational or not exponent:
            self._fail("this is not a polynomial: a variable's power is a whole number or a fraction", node)
        if max(abs(exponent.p), exponent.q) > limits.REWRITTEN_DEGREE:
            self._fail(polar.TOO_HIGH, node)
        if self.polar and isinstance(base, Call) and base.name in polar.RATIOS and exponent.is_even:
            multiple, phase = polar.multiple_and_phase(self.text, base.arguments[0], self.polar)
            if not multiple.is_Integer:  # by the half-angle formulas
                _, cos = polar.sine_and_cosine(2 * multiple, 2 * phase, self._sin, self._cos, self._origin(base))
                return self._raised(self._ratio(base, (1 - cos) / 2, (1 + cos) / 2), exponent.p // 2)
        value = self._lift(base)
        if exponent.q > 1:
            value = self._root(value, exponent.q, Call("root", (base, nodes.number(exponent.q)), node.span), base)
        return self._raised(value, exponent.p)

    def _raised(self, value: sp.Expr, exponent: int) -> sp.Expr:
        if exponent < 0:
            self._denominators.append(value)
            if is_zero(value):
                return sp.S.One  # any value will do, as it is nowhere defined
        return value**exponent

    def _root(self, radicand: sp.Expr, index: int, node: Node, inside: Node) -> sp.Symbol:
        radical = self.radicals.setdefault((index, radicand), Radical(sp.Dummy(), index, radicand, node, inside))
        self._used.append(radical)
        if len(set(self._used)) > limits.REWRITTEN_ROOTS:
            self._fail(f"the limit is {limits.REWRITTEN_ROOTS} roots and absolute values of the variables", node)
        return radical.symbol


def is_never_negative(node: Node) -> bool:
    """Whether it is plainly a sum of squares."""
    return all(
        sign > 0
        and (isinstance(term, Number) or (isinstance(term, Power) and getattr(term.exponent, "value", 1) % 2 == 0))
        for sign, term in summands(node)
    )
