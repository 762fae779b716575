"""A syntax tree to a polynomial with exact coefficients.

FLINT expands over the rationals. Whatever else occurs (a parameter, √3, 1/(k − 9)) rides along as one more
generator and is put back at the end, so one path serves every kind of coefficient. Each summand is expanded in a
ring of its own few generators, which keeps a sum over thousands of variables cheap.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

import sympy as sp
from flint import fmpq

from symnlt import limits
from symnlt.errors import Option, Origin, SymnltError, Undecided
from symnlt.exact import constants
from symnlt.exact.rationals import from_flint, to_flint
from symnlt.exact.signs import is_zero
from symnlt.exact.surds import tidy
from symnlt.polynomials import plan
from symnlt.polynomials.order import Monomial
from symnlt.polynomials.plan import Plan
from symnlt.polynomials.polynomial import Polynomial
from symnlt.reading.tree import Call, Given, Letter, Node, Number, Power, Product, Quotient, Sum, summands

_Result = TypeVar("_Result")
_MINUS_ONE = plan.number(fmpq(-1))


class Expander:
    """Expands the trees of one text.

    `generators` are the variables, and then any pieces such as |x1 − x2| that a feature map holds. Other such pieces
    are refused, unless `open_ended`. `domain` gathers what the parameters must satisfy, since SymPy cancels k/k.
    """

    def __init__(self, text: str = "", generators: Sequence[sp.Expr] = (), *, open_ended: bool = False) -> None:
        self.text, self.open_ended = text, open_ended
        self.generators = list(generators)
        self.variables = {symbol for symbol in generators if symbol.is_Symbol}
        self.constants: list[sp.Expr] = []  # the generators numbered -1, -2, …
        self.index = {value: index for index, value in enumerate(generators)}
        self.domain: list[sp.Rel] = []
        self.terms, self.work = 0, 0.0

    def value(self, node: Node) -> sp.Expr:
        if isinstance(node, Number):
            return sp.Rational.from_coprime_ints(node.value.numerator, node.value.denominator)
        return self.polynomial(node).at(self.generators)

    def polynomial(self, node: Node) -> Polynomial:
        plans = [(sign, self.plan_of(term)) for sign, term in summands(node)]
        self._at(node, self._afford, [each for _, each in plans])
        total: dict[Monomial, fmpq] = {}
        for sign, each in plans:
            if sign > 0 and not total:  # often it is nearly the whole
                total.update(plan.run(each))
                continue
            for monomial, coefficient in plan.run(each):
                signed = coefficient if sign > 0 else -coefficient
                total[monomial] = total[monomial] + signed if monomial in total else signed
        if not self.constants:
            return Polynomial(zip(total, map(from_flint, total.values()), strict=True))
        return self._restored(total)

    def _afford(self, plans: list[Plan]) -> None:
        self.terms += sum(each.terms for each in plans)
        self.work += sum(each.work for each in plans)
        plan.check_cost(self.terms, self.work)
        if sum(each.terms for each in plans if min(each.generators, default=0) < 0) > limits.SYMBOLIC_TERMS:
            limit = f"{limits.SYMBOLIC_TERMS:,} terms with parameters or irrational numbers"
            raise SymnltError(f"expanding this could give more than {limit}, which is the limit")

    def _restored(self, total: dict[Monomial, fmpq]) -> Polynomial:
        """Puts the constants back, and drops each coefficient that is 0 in disguise."""
        gathered: dict[Monomial, list[sp.Expr]] = {}
        for monomial, coefficient in total.items():
            factors = [self.constants[~index] ** power for index, power in monomial if index < 0]
            gathered.setdefault(monomial[len(factors) :], []).append(sp.Mul(from_flint(coefficient), *factors))
        plain = all(constant.is_Symbol for constant in self.constants)
        values = {monomial: sp.Add(*terms) for monomial, terms in gathered.items()}
        if not plain:
            values = {monomial: _pruned(value, len(values)) for monomial, value in values.items()}
        return Polynomial(values)

    def plan_of(self, node: Node) -> Plan:
        match node:
            case Number(value):
                return plan.number(fmpq(value.numerator, value.denominator))
            case Letter(name):
                return self._leaf(node, sp.Symbol(name))
            case Power(base, Number(value)) if value.denominator == 1 and value:
                return self._at(node, plan.power, self.plan_of(base), value.numerator)
            case Power(base, exponent):
                return self._power(node, base, self.value(exponent))
            case Product(factors):
                return self._at(node, plan.multiply, [self.plan_of(factor) for factor in factors])
            case Sum(terms):
                parts = [(sign, self.plan_of(term)) for sign, term in terms]
                return self._at(
                    node, plan.add, [p if sign > 0 else plan.multiply([_MINUS_ONE, p]) for sign, p in parts]
                )
            case Quotient(top, bottom):
                return self._at(node, plan.multiply, [self.plan_of(top), self._reciprocal(node, bottom)])
            case Call(name, arguments):
                values = [self.value(argument) for argument in arguments]
                return self._leaf(node, self._at(node, constants.call, name, values, self.domain))
            case Given(value):
                return self._leaf(node, value)

    def _power(self, node: Node, base: Node, exponent: sp.Expr) -> Plan:
        if exponent.is_Integer and exponent.p:
            inner = self.plan_of(base) if exponent.p > 0 else self._reciprocal(node, base)
            return self._at(node, plan.power, inner, abs(exponent.p))
        value = self.value(base)
        if exponent == 0 and not is_zero(value):
            return plan.number(fmpq(1))
        return self._leaf(node, self._at(node, constants.power, value, exponent, self.domain))

    def _reciprocal(self, whole: Node, node: Node) -> Plan:
        """1/node, factor by factor, so that 1/(a + 1)² keeps its form."""
        match node:
            case Number(value) if value:
                return plan.number(fmpq(value.denominator, value.numerator))
            case Product(factors):
                return self._at(whole, plan.multiply, [self._reciprocal(whole, factor) for factor in factors])
            case Power(base, Number(value)) if value.denominator == 1 and value > 0:
                return self._at(node, plan.power, self._reciprocal(whole, base), int(value))
        return self._leaf(whole, self._at(whole, constants.reciprocal, self.value(node), self.domain))

    def _leaf(self, node: Node, value: sp.Expr) -> Plan:
        if value in self.index:
            return plan.generator(self.index[value])
        if value.is_Rational:
            return self._at(node, plan.number, to_flint(value))
        coefficient, rest = value.as_coeff_Mul()
        if coefficient is not sp.S.One:
            return self._at(node, plan.multiply, [self._leaf(node, coefficient), self._leaf(node, rest)])
        if self.variables.isdisjoint(value.free_symbols):
            self.index[value] = ~len(self.constants)
            self.constants.append(value)
        elif self.open_ended:
            self.index[value] = len(self.generators)
            self.generators.append(value)
        else:
            raise _not_polynomial(node, Origin(self.text, node.span))
        return plan.generator(self.index[value])

    def _at(self, node: Node, step: Callable[..., _Result], *arguments: object) -> _Result:
        """Takes a step, and points any refusal at this node."""
        try:
            return step(*arguments)
        except SymnltError as error:
            if not isinstance(error, Undecided):
                error.origin = error.origin or Origin(self.text, node.span)
            raise


def _pruned(value: sp.Expr, among: int) -> sp.Expr:
    if value.is_Add and among <= 100:
        return tidy(value)
    return sp.S.Zero if is_zero(value) else value


def _not_polynomial(node: Node, origin: Origin) -> SymnltError:
    if isinstance(node, Quotient):
        cause = "a variable in a denominator is not polynomial, and multiplying it away would change the regions"
    elif isinstance(node, Call) and node.name == "sign":
        cause = "sign(...) can only stand around the whole score, as in h(x) = sign(1 - x1^2)"
    elif isinstance(node, Power):
        cause = "this is not a polynomial: a variable takes only the powers 0, 1, 2, ..., and is never an exponent"
    else:
        remedy = "To use it as a feature, list it in ", Option("phi")
        return SymnltError("this is not a polynomial in the variables", *remedy, origin=origin)
    return SymnltError(cause, origin=origin)
