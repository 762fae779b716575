"""Φ: the complete polynomial map Φ_Q, or a list of terms that the user typed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import sympy as sp

from symnlt import limits
from symnlt.boundaries import inputs
from symnlt.errors import Option, Origin, SymnltError
from symnlt.exact.linear import Span
from symnlt.polynomials import order
from symnlt.polynomials.expansion import Expander, Polynomial, degree_of, expression, term_of
from symnlt.polynomials.order import Monomial
from symnlt.reading.lists import read_list
from symnlt.reading.tree import Node
from symnlt.typeset import nodes, printing
from symnlt.typeset.formula import Formula, fill


@dataclass(frozen=True, repr=False)
class FeatureMap:
    """A feature map. Make one with `FeatureMap.polynomial` or `FeatureMap.parse`.

    >>> FeatureMap.polynomial(2, 2).terms
    (1, x1, x2, x1**2, x1*x2, x2**2)
    """

    variables: tuple[sp.Symbol, ...]
    degree: int
    typed: tuple[tuple[tuple[Monomial, sp.Expr], ...], ...] | None = None  # each term, expanded; None for Φ_Q
    pieces: tuple[sp.Expr, ...] = ()  # what the terms hold that is not polynomial, such as |x1 − x2|

    @staticmethod
    def polynomial(dim: int, degree: int, variables: inputs.Variables | None = None) -> FeatureMap:
        """Φ_Q in `dim` variables. Its terms are counted, and listed only when asked for."""
        if isinstance(degree, bool) or not hasattr(degree, "__index__") or not 0 <= degree <= limits.DEGREE:
            raise SymnltError(f"the degree is a whole number from 0 to {limits.DEGREE:,}, not {degree!r}")
        named = None if variables is None else inputs.symbols_of(variables)
        return FeatureMap(inputs.choose_variables([], "", named, dim), int(degree))

    @staticmethod
    def parse(text: str, dim: int | None = None, variables: inputs.Variables | None = None) -> FeatureMap:
        """The map with these terms, in this order: "1, x1^2, x2^2"."""
        if not isinstance(text, str):
            raise SymnltError(f"a feature map is text such as '1, x1^2, x2^2' or a FeatureMap, not {text!r:.40}")
        named = None if variables is None else inputs.symbols_of(variables)
        nodes = read_list(text, [inputs.canonical(symbol) for symbol in named or ()], spaces=False)
        symbols = inputs.choose_variables(nodes, text, named, dim)
        expander = Expander(text, symbols, open_ended=True)
        terms = [_term(expander, node) for node in nodes]
        phi = FeatureMap(symbols, max(map(degree_of, terms)))
        pieces = tuple(expander.generators[len(symbols) :])
        if not pieces and phi.size == len(terms) and all(phi.expansion(i) == term for i, term in enumerate(terms)):
            return phi
        return replace(phi, typed=tuple(tuple(term.items()) for term in terms), pieces=pieces)

    @property
    def dim(self) -> int:
        return len(self.variables)

    @cached_property
    def size(self) -> int:
        """How many terms there are, the constant included."""
        return order.count(self.dim, self.degree) if self.typed is None else len(self.typed)

    @property
    def is_complete(self) -> bool:
        """Whether this is Φ_Q."""
        return self.typed is None

    @property
    def is_polynomial(self) -> bool:
        return not self.pieces

    @property
    def generators(self) -> tuple[sp.Expr, ...]:
        """What the terms are polynomials in: the variables, and then the pieces."""
        return self.variables + self.pieces

    @cached_property
    def terms(self) -> tuple[sp.Expr, ...]:
        self.check_size()
        if self.typed is None:
            return tuple(term_of(monomial, self.variables) for monomial in order.monomials(self.dim, self.degree))
        return tuple(expression(dict(term), self.generators) for term in self.typed)

    @property
    def rank(self) -> int:
        """How many of the terms are independent, as polynomials in the generators."""
        return self.size if self.typed is None else self.size - len(self._span.relations)

    @cached_property
    def _span(self) -> Span[Monomial]:
        return Span(dict(term) for term in self.typed or ())

    def expansion(self, place: int) -> dict[Monomial, sp.Expr]:
        """The term at this place, as a polynomial in the generators."""
        return {order.monomial_at(place, self.dim): sp.S.One} if self.typed is None else dict(self.typed[place])

    def term_tree(self, place: int) -> Node:
        return nodes.polynomial_tree(self.expansion(place), self.generators)

    def term_codes(self) -> Iterator[str]:
        """Each term as a string that SymPy reads. Building the terms of a large Φ_Q in SymPy would take far longer."""
        if self.typed is not None:
            return map(printing.code, self.terms)
        names = [printing.code(variable) for variable in self.variables]
        return (
            "*".join(names[i] if power == 1 else f"{names[i]}**{power}" for i, power in monomial) or "1"
            for monomial in order.monomials(self.dim, self.degree)
        )

    def check_size(self) -> None:
        if self.size > limits.TERMS:
            size = printing.decimal(sp.Integer(self.size), 7) if self.size > 10**15 else f"{self.size:,}"
            raise SymnltError(
                f"Φ{self.degree} in {self.dim:,} variables has {size} terms, and the limit is {limits.TERMS:,}",
                "List just the terms that you need with ",
                Option("phi"),
            )

    def renamed(self, variables: Sequence[sp.Symbol]) -> FeatureMap:
        """The same map in other letters, of which there may be more."""
        letters, shift = dict(zip(self.variables, variables, strict=False)), len(variables) - self.dim
        if self.typed is None and not shift:
            return replace(self, variables=tuple(variables))
        self.check_size()
        typed = tuple(
            tuple((tuple((i + shift * (i >= self.dim), n) for i, n in m), c) for m, c in self.expansion(place).items())
            for place in range(self.size)
        )
        return FeatureMap(tuple(variables), self.degree, typed, tuple(p.xreplace(letters) for p in self.pieces))

    def weights_of(self, score: Polynomial) -> tuple[sp.Expr, ...]:
        """The one w̃ for which w̃ᵀΦ is this polynomial."""
        self.check_size()
        if self.typed is None:
            found = {order.position(monomial, self.dim): value for monomial, value in score.items()}
            missing = [monomial for monomial, place in zip(score, found, strict=True) if place >= self.size]
        else:
            self.check_independent()
            rest, found = self._span.reduce(score)
            present = {monomial for term in self.typed for monomial, _ in term}
            missing = [monomial for monomial in rest if monomial not in present] or list(rest)
        if missing:
            names = [
                printing.written(nodes.monomial_tree(m, self.generators)).text
                for m in sorted(missing, key=order.key)[:9]
            ]
            listing = ", ".join(names[:8]) + (", ..." if len(names) > 8 else "")
            remedy = f"Use degree {degree_of(score)}" if self.typed is None else "Add what is missing to the map"
            raise SymnltError(
                f"{self.formula().text} cannot express this equation: it has no term for {listing}. {remedy}"
            )
        weights = [sp.S.Zero] * self.size
        for place, value in found.items():
            weights[place] = value
        return tuple(weights)

    def check_independent(self) -> None:
        for place, made in self._span.relations.items():
            others = nodes.total([nodes.times(value, self.term_tree(i)) for i, value in sorted(made.items())])
            raise SymnltError(
                f"the terms of the map are dependent, so w̃ is not unique: term {place + 1} is "
                f"{printing.written(others)}, which the earlier terms already give. Remove it"
            )

    @property
    def name(self) -> Formula:
        return Formula(f"Φ{self.degree}", rf"\Phi_{{{self.degree}}}") if self.is_complete else Formula("Φ", r"\Phi")

    def formula(self) -> Formula:
        """Φ2 = (1, x1, x2, x1², x1x2, x2²)."""
        terms = printing.listing(self.size, lambda place: printing.written(self.term_tree(place)), abridged=True)
        return fill("@ = @", "@ = @", self.name, terms)

    def __repr__(self) -> str:
        return f"<FeatureMap {self.formula()}>"

    def _repr_latex_(self) -> str:
        return f"${self.formula().latex}$"


def _term(expander: Expander, node: Node) -> Polynomial:
    term, origin = expander.polynomial(node), Origin(expander.text, node.span)
    held = [*term.values(), *expander.generators[len(expander.variables) :]]
    if strangers := {symbol for value in held for symbol in value.free_symbols} - expander.variables:
        name = min(map(str, strangers))
        remedy: tuple[str | Option, ...] = "Give it a value, or name it with ", Option("variables")
        remedy = ("Write exp(...) for the exponential",) if name == "e" else remedy
        raise SymnltError(f"{name} is not a variable, and a feature map has no parameters", *remedy, origin=origin)
    if not term:
        raise SymnltError("this term is 0, so it is no feature", "Remove it", origin=origin)
    return term


def feature_map(
    phi: str | FeatureMap, dim: int | None, degree: int | None, variables: inputs.Variables | None
) -> FeatureMap:
    """The map that a caller gave, checked against the other options."""
    if not isinstance(phi, FeatureMap):
        phi = FeatureMap.parse(phi, dim, variables)
    elif variables is not None and len(named := inputs.symbols_of(variables)) >= phi.dim:
        phi = phi.renamed(named)
    if dim not in (None, phi.dim) or degree not in (None, phi.degree):
        raise SymnltError(
            f"the feature map has dimension {phi.dim} and degree {phi.degree}",
            "Leave out ",
            Option("dim"),
            " and ",
            Option("degree"),
        )
    return phi
