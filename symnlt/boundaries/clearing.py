"""Clears an equation of denominators and roots, as one does by hand. The result may hold at more points than it did."""

import math
from collections.abc import Mapping, Sequence

import sympy as sp
from flint import fmpq, fmpq_mpoly

from symnlt import limits
from symnlt.boundaries.history import Step
from symnlt.boundaries.radicals import Guarded, Radical
from symnlt.errors import SymnltError
from symnlt.polynomials.factoring import factors
from symnlt.polynomials.ring import Ring
from symnlt.reading.tree import Equation, Given, Node, rebuilt
from symnlt.typeset import nodes, printing


class Clearing:
    """`steps` is the working, and `factors` are those of the result that hold a variable, each given once."""

    def __init__(self, form: Guarded, variables: Sequence[sp.Symbol], shown: Mapping[sp.Symbol, Node], *, polar: bool):
        self.variables, self.radicals = variables, form.radicals[::-1]  # the outermost first
        self.shown = {**shown, **{radical.symbol: radical.node for radical in self.radicals}}
        first = [*(radical.symbol for radical in self.radicals), *variables]
        self.ring = Ring([form.value, *(radical.radicand for radical in self.radicals)], first)
        self.steps: list[Step] = []
        top = self._without_denominators(form.value, polar)
        for place, radical in enumerate(self.radicals):
            top = self._without(_checked(self._reduced(top)), radical, place)
        if not top:
            raise SymnltError(
                "this holds throughout a region, or else squaring leaves nothing of it", "Give each piece by itself"
            )
        self.has_repeats = False
        self.sign, self.factors = self._factored(self.ring, _checked(top), again=True)

    def tree(self, polynomial: fmpq_mpoly) -> Node:
        return self.as_shown(nodes.tree_of(self.ring.value(polynomial)))

    def as_shown(self, node: Node) -> Node:
        return self.shown.get(node.value, node) if isinstance(node, Given) else rebuilt(node, self.as_shown)

    def _say(self, name: str, left: Node, right: Node, by: Node | None = None) -> None:
        equation = Equation("", left, "=", right)
        if not self.steps or printing.equation(equation) != printing.equation(self.steps[-1].equation):
            self.steps.append(Step(name, equation, by))

    def _without_denominators(self, value: sp.Expr, polar: bool) -> fmpq_mpoly:
        top, bottom = map(_checked, self.ring.fraction(value))
        scale = _scale(top)
        top, bottom = top * scale, bottom * scale
        if polar:
            place = len(self.radicals) - 1
            while top and not top.subs({place: 0}):  # a factor r gives only the pole, which is looked at by itself
                top /= top.context().gen(place)
            rest = top.subs({place: 0})
            left, right = (top - rest, -rest) if top != rest else (top, 0 * top)
            side = -1 if left.leading_coefficient() < 0 else 1
            self._say("polar", self.tree(side * left), self.tree(side * right))
            return side * top
        if any(bottom.degrees()[: len(self.radicals) + len(self.variables)]):
            content, parts = bottom.factor()
            by = [self.tree(self.ring.one * abs(content)), *(nodes.power(self.tree(f), int(n)) for f, n in parts)]
            top = -top if content < 0 else top
            self._say("multiply", self.tree(top), nodes.number(0), nodes.product(by))
        return top

    def _reduced(self, top: fmpq_mpoly) -> fmpq_mpoly:
        """With each (√u)² as u. The roots come first in the ring's order, so that division does this."""
        for radical in self.radicals:
            above, below = map(_checked, self.ring.fraction(radical.radicand))
            if below.is_constant():
                top %= self.ring.generators[radical.symbol] ** radical.degree * below - above
        return top * _scale(top)

    def _without(self, top: fmpq_mpoly, radical: Radical, place: int) -> fmpq_mpoly:
        root, n = self.ring.generators[radical.symbol], radical.degree
        above, below = self.ring.fraction(radical.radicand)
        if top.degrees()[place] < 1:
            return top
        _check_degree(n * max(top.total_degree(), top.derivative(place).total_degree() + -(-above.total_degree() // n)))
        if top.degrees()[place] > 1:
            top = top.resultant(root**n * below - above, place)
            self._say("eliminate", self.tree(_checked(top * _scale(top))), nodes.number(0), radical.node)
            return top
        top = -top if top.derivative(place).leading_coefficient() < 0 else top
        factor, other = top.derivative(place), -top.subs({place: 0})
        self._say("isolate", nodes.product([self.tree(factor), radical.node]), self.tree(other), radical.node)
        left = nodes.product([self._raised(factor, n), radical.inside])
        self._say("square" if n == 2 else "power", left, self._raised(other, n), nodes.number(n))
        return factor**n * above - other**n * below

    def _raised(self, polynomial: fmpq_mpoly, n: int) -> Node:
        if len(polynomial) > 1:
            return nodes.power(self.tree(polynomial), n)
        insides = []
        for place, radical in enumerate(self.radicals):
            if radical.degree == n and polynomial.degrees()[place] == 1:
                polynomial = polynomial.derivative(place)
                insides.append(radical.inside)
        return nodes.product([self.tree(polynomial**n), *insides])

    def _factored(self, ring: Ring, polynomial: fmpq_mpoly, *, again: bool) -> tuple[int, list[sp.Expr]]:
        """FLINT takes √2 for a letter. So each factor is factored `again`, once SymPy has put 2 for its square."""
        sign = -1 if polynomial.leading_coefficient() < 0 else 1
        found: list[sp.Expr] = []
        for part, power in factors(polynomial):
            value = sp.expand(ring.value(part * _scale(part)))
            if value.free_symbols.isdisjoint(self.variables):
                continue
            self.has_repeats |= power > 1
            if again and not all(atom.is_Symbol for atom in ring.atoms):
                own = Ring([value], self.variables)
                side, parts = self._factored(own, own.fraction(value)[0], again=False)
                sign, found = sign * side**power, found + parts
            else:
                found.append(value)
        return sign, list(dict.fromkeys(found))


def _scale(polynomial: fmpq_mpoly) -> fmpq:
    """The positive factor that makes its coefficients coprime whole numbers."""
    values = polynomial.coeffs()
    return fmpq(math.lcm(*(int(c.q) for c in values)), math.gcd(*(int(c.p) for c in values)) or 1)


def _check_degree(degree: int) -> None:
    if degree > limits.REWRITTEN_DEGREE:
        raise SymnltError(
            f"as a polynomial this could have a degree above {limits.REWRITTEN_DEGREE}, which is the limit"
        )


def _checked(polynomial: fmpq_mpoly) -> fmpq_mpoly:
    _check_degree(int(polynomial.total_degree()))
    if len(polynomial) > limits.REWRITTEN_TERMS:
        raise SymnltError(f"as a polynomial this has more than {limits.REWRITTEN_TERMS:,} terms, which is the limit")
    return polynomial
