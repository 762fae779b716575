"""A template with letters to draw, and the boundary that it gives once they have values.

It is filled in on its syntax tree, as a person would fill it in: no "+ −3", no "1x", and no "x − 0".
"""

import math
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal

import sympy as sp

from symnlt.boundaries import assumptions, inputs
from symnlt.boundaries.boundary import Boundary, from_weights
from symnlt.boundaries.derivation import derive
from symnlt.geometry.construction import conic
from symnlt.marking.effort import require_modest, require_modest_text
from symnlt.polynomials.expansion import Expander
from symnlt.reading import vectors
from symnlt.reading.equation import read_equation
from symnlt.reading.givens import read_givens
from symnlt.reading.lists import read_list
from symnlt.reading.tree import (
    Call,
    Condition,
    Equation,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    letters,
    rebuilt,
    walk,
)
from symnlt.reading.variables import is_coordinate
from symnlt.typeset import nodes, printing

Values = Mapping[str, sp.Expr]
Form = Literal["equation", "given", "weights"]

_ZERO: nodes.Signed = (1, nodes.number(0))
# A run of letters in a conic's facts, unless it is the name before "=" or the article before a noun.
_RUN = re.compile(r"(?<![A-Za-z\\])(?![abcer]\s*=)(?!a\s+(?!and|with)[a-z]{4})[A-Za-z]+(?:_?[0-9]+)?")


@dataclass(frozen=True)
class Template:
    form: Form
    text: str
    draw: Mapping[str, Sequence[sp.Expr]] = field(default_factory=dict)
    where: tuple[Condition, ...] = ()  # what the values must satisfy
    decimals: bool = False  # whether values are written as decimals, where they end
    options: Mapping[str, Any] = field(default_factory=dict)  # `variables`, `phi` and `degree`, as for `derive`
    expanded: bool = False  # whether the equation is shown multiplied out

    @property
    def size(self) -> int:
        return math.prod(map(len, self.draw.values()))

    @cached_property
    def equation(self) -> Equation:
        named = self.options.get("variables")
        return read_equation(self.text, [*self.draw, *map(str, inputs.symbols_of(named) if named else ())])

    @cached_property
    def variables(self) -> Sequence[str] | None:
        """An equation's, which stay the same when a draw makes one of them vanish. None leaves them to `derive`."""
        if named := self.options.get("variables"):
            return [symbol.name for symbol in inputs.symbols_of(named)]
        if self.equation.vectors or not any(is_coordinate(letter.name) for letter in letters(*self.equation.sides)):
            return None
        return [symbol.name for symbol in inputs.choose_variables(self.equation.sides, self.text, None, None)]

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        return (*self.where, *(self.equation.conditions if self.form == "equation" else ()))

    def letters(self) -> set[str]:
        """Those that may be drawn. Among a conic's facts, only the drawn ones can be told from words."""
        if self.form == "given":
            found = {name for run in _RUN.findall(self.text) for name in self._drawn_in(run)}
        else:
            trees = self.equation.sides if self.form == "equation" else read_list(self.text, list(self.draw))
            found = {letter.name for letter in letters(*trees)}
            found -= set(self.variables or ()) if self.form == "equation" else set()
        return found | self.tested()

    def tested(self) -> set[str]:
        """The letters of the conditions."""
        return {letter.name for left, _, right in self.conditions for letter in letters(left, right)}

    def draws(self, chance: random.Random) -> Iterator[Values]:
        """Every choice of values once, in a random order."""
        seen: set[int] = set()
        while len(seen) < self.size:
            if (number := chance.randrange(self.size)) not in seen:
                seen.add(number)
                values = {}
                for name, choices in self.draw.items():
                    number, place = divmod(number, len(choices))
                    values[name] = choices[place]
                yield values

    def allows(self, values: Values) -> bool:
        filler = _Filler(values, self.decimals)
        for left, relation, right in self.conditions:
            first, second = filler.value(left), filler.value(right)
            if relation == "integer":
                condition = sp.Contains(first, sp.S.Integers, evaluate=False)
            else:
                condition = sp.Rel(first, second, "==" if relation == "=" else relation, evaluate=False)
            if not assumptions.is_true(condition):
                return False
        return True

    def boundary(self, values: Values) -> Boundary:
        """It is read from the very text that students will see. Raises `SymnltError` if the values make none."""
        filler = _Filler(values, self.decimals)
        if self.form == "given":
            spelt = {name: printing.text(filler.spelt(value)) for name, value in values.items()}
            for value in self._fact_values:
                _require_modest_value(self._filled(value, spelt))
            return conic(self._filled(self.text, spelt), **self.options)
        if self.form == "weights":
            entries = [nodes.total([filler.filled(entry)]) for entry in read_list(self.text, list(self.draw))]
            require_modest(entries)
            return from_weights(", ".join(printing.written(entry).text for entry in entries), **self.options)
        equation = self.equation.changed(lambda side: nodes.total([filler.filled(side)]))
        require_modest(equation.sides)
        options = {**self.options, "variables": self.variables}
        if self.expanded:
            plain = derive(printing.equation(equation._replace(relation="=")).text, **options).normalized()
            equation = equation._replace(
                left=plain.polynomial.tree(plain.phi.variables, falling=True), right=nodes.number(0)
            )
        return derive(printing.equation(equation).text, **options)

    def _drawn_in(self, run: str) -> list[str]:
        """The drawn letters of a name such as `theta`, or of a product such as `mx`. A word has none."""
        if (name := inputs.canonical(run)) in self.draw:
            return [name]
        return [letter for letter in run if letter in self.draw] if set(run) <= {*self.draw, "x", "y"} else []

    @cached_property
    def _fact_values(self) -> list[str]:
        """The text of each value among a conic's facts. In brackets, a drawn letter cannot pass for a word."""
        stated = read_givens(self._filled(self.text, {name: name for name in self.draw}))
        return [text for _, value in stated for text in ([value] if isinstance(value, str) else value)]

    def _filled(self, facts: str, spelt: Mapping[str, str]) -> str:
        """With each drawn letter as it is spelt, in brackets."""

        def bracketed(run: re.Match[str]) -> str:
            names = self._drawn_in(run[0])
            factors = names if names == [inputs.canonical(run[0])] else run[0]
            return "".join(f"({spelt[factor]})" if factor in names else factor for factor in factors)

        return _RUN.sub(bracketed, facts)


@lru_cache(maxsize=1024)  # the variants of an exercise share most of their facts
def _require_modest_value(text: str) -> None:
    require_modest_text(re.sub(r"[±∓]|\\pm|\\mp|\+/?-", "+", text))


@dataclass(frozen=True)
class _Filler:
    values: Values
    decimals: bool

    def value(self, node: Node) -> sp.Expr:
        return Expander().value(self._substituted(node))

    def spelt(self, value: sp.Expr) -> sp.Expr:
        return printing.as_decimal(value) if self.decimals else value

    def filled(self, node: Node) -> nodes.Signed:
        """What holds no drawn letter stays as the teacher wrote it."""
        if not self._is_drawn(node):
            return 1, node
        if self._is_constant(node):
            require_modest([self._substituted(node)])
            return nodes.signed(self.spelt(self.value(node)))
        match node:
            case Sum(terms):
                return self._sum(terms)
            case Product(factors, _, ()):
                return self._product(factors)
            case Quotient(top, bottom) if self._is_constant(bottom):
                return self._quotient(top, bottom)
            case Power(base, exponent):
                return self._power(base, exponent)
        return 1, rebuilt(node, lambda child: nodes.total([self.filled(child)]))

    def _substituted(self, node: Node) -> Node:
        return nodes.substituted(node, {sp.Symbol(name): self.spelt(value) for name, value in self.values.items()})

    def _is_drawn(self, node: Node) -> bool:
        return any(letter.name in self.values for letter in letters(node))

    def _is_constant(self, node: Node) -> bool:
        is_array = any(isinstance(part, Call) and part.name in vectors.CALLS for part in walk(node))
        return not is_array and all(letter.name in self.values for letter in letters(node))

    def _sum(self, terms: Sequence[nodes.Signed]) -> nodes.Signed:
        constants = [term for term in terms if self._is_constant(term[1])]
        if len(constants) > 1 and any(self._is_drawn(term) for _, term in constants):
            terms = [*(term for term in terms if term not in constants), (1, Sum(tuple(constants), nodes.NOWHERE))]
        kept: list[nodes.Signed] = []
        for outer, term in terms:
            inner, filled = self.filled(term)
            if isinstance(filled, Sum) and outer * inner > 0 and self._is_drawn(term):
                kept += filled.terms
            elif not _is_zero(filled):
                kept.append((outer * inner, filled))
        return kept[0] if len(kept) == 1 else (1, nodes.total(kept))

    def _product(self, factors: Sequence[Node]) -> nodes.Signed:
        constants = [factor for factor in factors if self._is_constant(factor)]
        if any(map(self._is_drawn, constants)):
            factors = [Product(tuple(constants), nodes.NOWHERE), *(each for each in factors if each not in constants)]
        signs, filled = zip(*map(self.filled, factors), strict=True)
        return _ZERO if any(map(_is_zero, filled)) else (math.prod(signs), nodes.product(filled))

    def _quotient(self, top: Node, bottom: Node) -> nodes.Signed:
        (upper, above), (lower, below) = self.filled(top), self.filled(bottom)
        if _is_zero(below):
            return 1, Quotient(above, below, nodes.NOWHERE)  # for `derive` to refuse
        if _is_zero(above):
            return _ZERO
        if isinstance(above, Sum) and len(above.terms) == 1:  # −y²/2, and not + (−y²)/2
            ((way, above),) = above.terms
            upper *= way
        is_drawn = self._is_drawn(bottom)
        if is_drawn or isinstance(below, Number):
            above, below = self._cancelled(above, below)
        if isinstance(below, Quotient) and is_drawn:  # 4x²/9, and not x²/(9/4)
            above, below = nodes.product([below.bottom, above]), below.top
        is_whole = isinstance(below, Number) and below.value == 1
        return upper * lower, above if is_whole else Quotient(above, below, nodes.NOWHERE)

    def _cancelled(self, above: Node, below: Node) -> tuple[Node, Node]:
        """y²/3, and not 2y²/6. A decimal stays where it was written."""
        first, *rest = above.factors if isinstance(above, Product) else [above]
        has_decimal = any(isinstance(each, Number) and each.value.denominator > 1 for each in (first, below))
        if has_decimal or not self._is_constant(first):
            return above, below
        if not (ratio := self.value(Quotient(first, below, nodes.NOWHERE))).is_Rational or ratio < 0:
            return above, below
        return nodes.product([nodes.number(ratio.p), *rest]), nodes.number(ratio.q)

    def _power(self, base: Node, exponent: Node) -> nodes.Signed:
        (sign, low), high = self.filled(base), self.filled(exponent)
        power = high[1].value if high[0] > 0 and isinstance(high[1], Number) else None
        if power == 0:
            return 1, nodes.number(1)
        if power == 1 or (power and _is_zero(low)):
            return sign, low
        return 1, Power(low if power == 2 else nodes.total([(sign, low)]), nodes.total([high]), nodes.NOWHERE)


def _is_zero(node: Node) -> bool:
    return isinstance(node, Number) and node.value == 0
