"""The one type of polynomial. `ring` takes it to FLINT and back."""

from __future__ import annotations

from collections.abc import ItemsView, Iterable, Iterator, Mapping, Sequence, ValuesView
from functools import cached_property

import sympy as sp

from symnlt.exact.rationals import exact
from symnlt.exact.signs import approximate
from symnlt.polynomials import order
from symnlt.polynomials.order import Monomial
from symnlt.reading.tree import Node
from symnlt.typeset import nodes


class Polynomial(Mapping[Monomial, sp.Expr]):
    """Exact coefficients, by monomial. Its generators are numbered, and it is told their names when it needs them.

    >>> x, y = sp.symbols("x y")
    >>> circle = Polynomial.of(x**2 + y**2 - sp.sqrt(2), [x, y])
    >>> circle.degree, circle[()], circle.at([1, x])
    (2, -sqrt(2), x**2 - sqrt(2) + 1)
    """

    def __init__(self, terms: Mapping[Monomial, sp.Expr] | Iterable[tuple[Monomial, sp.Expr]] = ()) -> None:
        """Terms that are plainly 0 are dropped. One that is 0 in disguise is for the caller to find."""
        zero, pairs = sp.S.Zero, terms.items() if isinstance(terms, Mapping) else terms
        self._terms = {monomial: value for monomial, value in pairs if value is not zero}

    @staticmethod
    def term(monomial: Monomial) -> Polynomial:
        return Polynomial([(monomial, sp.S.One)])

    @staticmethod
    def of(value: sp.Expr | sp.Poly, variables: Sequence[sp.Symbol]) -> Polynomial:
        return Polynomial((order.sparse(powers), c) for powers, c in sp.Poly(value, *variables).terms())

    def __getitem__(self, monomial: Monomial) -> sp.Expr:
        return self._terms[monomial]

    def __iter__(self) -> Iterator[Monomial]:
        return iter(self._terms)

    def __len__(self) -> int:
        return len(self._terms)

    def __hash__(self) -> int:
        return hash(frozenset(self._terms.items()))

    def items(self) -> ItemsView[Monomial, sp.Expr]:  # a mapping's own would look each monomial up again
        return self._terms.items()

    def values(self) -> ValuesView[sp.Expr]:
        return self._terms.values()

    @cached_property
    def degree(self) -> int:
        return max(map(order.degree_of, self), default=0)

    @cached_property
    def used(self) -> list[int]:
        """The generators that occur."""
        return sorted({index for monomial in self for index, _ in monomial})

    @cached_property
    def is_rational(self) -> bool:
        return all(value.is_Rational for value in self.values())

    def renumbered(self, places: Mapping[int, int] | Sequence[int]) -> Polynomial:
        """With generator `places[i]` for generator i. They must stay in their order."""
        return Polynomial((tuple((places[i], power) for i, power in m), value) for m, value in self.items())

    def rounded(self, bits: int) -> Polynomial:
        """With rationals of this many bits for its irrational coefficients."""
        return self if self.is_rational else Polynomial((m, exact(approximate(c, bits))) for m, c in self.items())

    def at(self, values: Sequence[sp.Expr] | Mapping[int, sp.Expr]) -> sp.Expr:
        """Its value at a point, or its expression in some letters."""
        terms = ((c, *(values[index] ** power for index, power in m)) for m, c in self.items())
        # Before it multiplies by 0, SymPy would ask at length whether each other factor is finite.
        return sp.Add(*(sp.Mul(*factors) for factors in terms if sp.S.Zero not in factors))

    def derivative(self, generator: int) -> Polynomial:
        def lowered(monomial: Monomial) -> Monomial:
            pairs = ((index, power - 1 if index == generator else power) for index, power in monomial)
            return tuple(pair for pair in pairs if pair[1])

        return Polynomial((lowered(m), c * dict(m)[generator]) for m, c in self.items() if generator in dict(m))

    def in_one(self) -> list[sp.Expr]:
        """Its coefficients, constant term first, where only one generator occurs."""
        found = {order.degree_of(monomial): value for monomial, value in self.items()}
        return [found.get(power, sp.S.Zero) for power in range(self.degree + 1)]

    def tree(self, generators: Sequence[sp.Expr], *, falling: bool = False) -> Node:
        """As it is written: in the order of Φ, or with the highest degree first."""

        def term(monomial: Monomial) -> Node:
            return nodes.product([nodes.power(nodes.tree_of(generators[index]), n) for index, n in monomial])

        monomials = sorted(self, key=order.key)
        if falling:
            monomials.sort(key=order.degree_of, reverse=True)
        return nodes.opened([nodes.times(self[monomial], term(monomial)) for monomial in monomials])
