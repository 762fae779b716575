"""Φ: one interface, and its kinds."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product, repeat
from typing import Any

import sympy as sp

from symnlt import limits
from symnlt.boundaries import assumptions, inputs
from symnlt.boundaries.families import family_terms, is_family
from symnlt.boundaries.typed_terms import read_terms
from symnlt.errors import Option, SymnltError
from symnlt.exact.linear import Echelon
from symnlt.exact.signs import is_zero
from symnlt.exact.surds import tidy
from symnlt.polynomials import order
from symnlt.polynomials.order import Monomial
from symnlt.polynomials.polynomial import Polynomial
from symnlt.reading.tree import Node
from symnlt.typeset import nodes, printing, sympy_text
from symnlt.typeset.formula import Formula, fill

Terms = str | Sequence[object]


class FeatureMap(ABC):
    """Φ: a list of terms in some variables. Make one with `FeatureMap.polynomial`, `parse` or `from_kernel`.

    >>> FeatureMap.polynomial(2, 2).terms
    (1, x1, x2, x1**2, x1*x2, x2**2)
    """

    variables: tuple[sp.Symbol, ...]
    pieces: tuple[sp.Expr, ...]  # what the terms hold that is not polynomial, such as |x1 − x2|
    degree: int  # of its highest term, in which a piece counts as a variable

    @staticmethod
    def polynomial(dim: int | None, degree: int, variables: inputs.Variables | None = None) -> FeatureMap:
        """Φ_Q in `dim` variables. Its terms are counted, and listed only when asked for."""
        if isinstance(degree, bool) or not hasattr(degree, "__index__") or not 0 <= degree <= limits.DEGREE:
            raise SymnltError(f"the degree is a whole number from 0 to {limits.DEGREE:,}, not {degree!r}")
        return CompleteMap(inputs.variables_for(dim, variables), int(degree))

    @staticmethod
    def parse(terms: Terms, dim: int | None = None, variables: inputs.Variables | None = None) -> FeatureMap:
        """The map with these terms, in this order: "1, x1^2, x2^2", or a list of texts, numbers and SymPy values.

        Its variables are as many as the terms show, unless `dim` or `variables` says otherwise.
        """
        return listed(*read_terms(terms, dim, variables))

    @staticmethod
    def from_kernel(
        kernel: str | sp.Expr,
        dim: int | None = None,
        variables: inputs.Variables | None = None,
        *,
        let: Mapping[Any, object] | None = None,
    ) -> FeatureMap:
        """The map with the fewest terms for which Φ(x)ᵀΦ(x′) is this polynomial, such as "(1 + x^T x')^2".

        `dim` or `variables` gives the size of x, and `let` gives values for any other letters. Raises `SymnltError`
        for a kernel with no finite map, and for a polynomial that is no kernel, with points that show it.

        >>> FeatureMap.from_kernel("(x^T z)^2", dim=2).terms
        (x1**2, sqrt(2)*x1*x2, x2**2)
        """
        from symnlt.boundaries import kernels  # whose map is a kind of this class

        return kernels.kernel(kernel, dim=dim, variables=variables, let=let).require_map()

    @cached_property
    def kernel(self) -> sp.Expr:
        """Φ(x)ᵀΦ(x′), in the variables and in x1prime, x2prime, … for those of x′."""
        if sum(len(term) ** 2 for term in islice(self.expansions(), limits.KERNEL_TERMS + 1)) > limits.KERNEL_TERMS:
            raise SymnltError(
                f"this map's kernel could have more than {limits.KERNEL_TERMS:,} terms, which is the limit"
            )
        other = dict(zip(self.variables, self.primed, strict=True))
        there = [generator.xreplace(other) for generator in self.generators]
        products: dict[sp.Expr, sp.Expr] = defaultdict(lambda: sp.S.Zero)
        for term in self.expansions():
            for (m, a), (n, b) in product(term.items(), repeat=2):
                products[Polynomial.term(m).at(self.generators) * Polynomial.term(n).at(there)] += a * b
        return sp.Add(*(tidy(coefficient) * pair for pair, coefficient in products.items()))

    @property
    def primed(self) -> tuple[sp.Symbol, ...]:
        """The variables of a kernel's second point."""
        return tuple(sp.Symbol(f"{variable}prime") for variable in self.variables)

    @property
    @abstractmethod
    def size(self) -> int:
        """How many terms there are, the constant included."""

    @property
    @abstractmethod
    def rank(self) -> int:
        """How many of the terms are independent, as polynomials in the generators."""

    @property
    @abstractmethod
    def name(self) -> Formula: ...

    @abstractmethod
    def expansion(self, place: int) -> Polynomial:
        """The term at this place, as a polynomial in the generators."""

    @abstractmethod
    def combined(self, weights: Mapping[int, sp.Expr]) -> Polynomial:
        """w̃ᵀΦ, from the weights that are not 0, by their places."""

    @abstractmethod
    def _resolved(self, score: Polynomial) -> Mapping[int, sp.Expr]:
        """The inverse of `combined`."""

    @abstractmethod
    def renamed(self, variables: Sequence[sp.Symbol]) -> FeatureMap:
        """The same map in other letters, of which there may be more."""

    @property
    def dim(self) -> int:
        return len(self.variables)

    @property
    def generators(self) -> tuple[sp.Expr, ...]:
        """What the terms are polynomials in: the variables, and then the pieces."""
        return self.variables + self.pieces

    def expansions(self) -> Iterator[Polynomial]:
        self.check_size()
        return map(self.expansion, range(self.size))

    @cached_property
    def terms(self) -> tuple[sp.Expr, ...]:
        return tuple(term.at(self.generators) for term in self.expansions())

    def term_tree(self, place: int) -> Node:
        return self.expansion(place).tree(self.generators)

    def term_codes(self) -> Iterator[str]:
        """Each term as a string that SymPy reads."""
        return map(sympy_text.code, self.terms)

    def at(self, point: Sequence[sp.Expr]) -> list[sp.Expr]:
        """Φ(x), exactly."""
        return [self.value(term, point) for term in self.expansions()]

    def value(self, polynomial: Polynomial, point: Sequence[sp.Expr]) -> sp.Expr:
        """A polynomial in the generators at a point, exactly. Only the pieces that it holds need be defined there."""
        values, coordinates = dict(enumerate(point)), dict(zip(self.variables, point, strict=True))
        for index in set(polynomial.used) - values.keys():
            piece = self.generators[index]
            try:
                values[index] = assumptions.value_at(piece, coordinates)
            except SymnltError as error:
                raise type(error)(f"{piece} is undefined at {printing.vector(point)}: {error.cause}") from None
        return tidy(polynomial.at(values))

    def weights_of(self, score: Polynomial) -> tuple[sp.Expr, ...]:
        """The one w̃ for which w̃ᵀΦ is this polynomial."""
        self.check_size()
        weights = [sp.S.Zero] * self.size
        for place, value in self._resolved(score).items():
            weights[place] = value
        return tuple(weights)

    def _lacking(self, monomials: Iterable[Monomial], remedy: str) -> SymnltError:
        first = sorted(monomials, key=order.key)[:9]
        names = [printing.written(Polynomial.term(monomial).tree(self.generators)).text for monomial in first]
        listing = ", ".join(names[:8]) + (", ..." if len(names) > 8 else "")
        return SymnltError(f"{self.formula().text} cannot express this equation: it has no term for {listing}", remedy)

    def check_size(self) -> None:
        if self.size > limits.TERMS:
            size = printing.decimal(sp.Integer(self.size), 7) if self.size > 10**15 else f"{self.size:,}"
            cause = f"{self.name} in {self.dim:,} variables has {size} terms, and the limit is {limits.TERMS:,}"
            raise SymnltError(cause, "List just the terms that you need with ", Option("phi"))

    def check_independent(self) -> None:
        """Refuses a map in which w̃ is not unique."""
        self.weights_of(Polynomial())

    def formula(self) -> Formula:
        """Φ2 = (1, x1, x2, x1², x1x2, x2²)."""
        terms = printing.listing(self.size, lambda place: printing.written(self.term_tree(place)), abridged=True)
        return fill("@ = @", "@ = @", self.name, terms)

    def __repr__(self) -> str:
        return f"<FeatureMap {self.formula()}>"

    def _repr_latex_(self) -> str:
        return f"${self.formula().latex}$"


@dataclass(frozen=True, repr=False)
class CompleteMap(FeatureMap):
    """Φ_Q: every monomial up to a degree. It may have millions of terms, so none is listed without need."""

    variables: tuple[sp.Symbol, ...]
    degree: int
    pieces = ()

    @cached_property
    def size(self) -> int:
        return order.count(self.dim, self.degree)

    @property
    def rank(self) -> int:
        return self.size

    @property
    def name(self) -> Formula:
        return Formula(f"Φ{self.degree}", rf"\Phi_{{{self.degree}}}")

    def expansion(self, place: int) -> Polynomial:
        return Polynomial.term(order.monomial_at(place, self.dim))

    def expansions(self) -> Iterator[Polynomial]:
        self.check_size()
        return map(Polynomial.term, order.monomials(self.dim, self.degree))

    def term_codes(self) -> Iterator[str]:
        names = [sympy_text.code(variable) for variable in self.variables]  # building the terms would take far longer
        return (
            "*".join(names[i] if power == 1 else f"{names[i]}**{power}" for i, power in monomial) or "1"
            for monomial in order.monomials(self.dim, self.degree)
        )

    def combined(self, weights: Mapping[int, sp.Expr]) -> Polynomial:
        return Polynomial([(order.monomial_at(place, self.dim), weight) for place, weight in weights.items()])

    def _resolved(self, score: Polynomial) -> Mapping[int, sp.Expr]:
        if score.degree > self.degree:
            raise self._lacking((m for m in score if order.degree_of(m) > self.degree), f"Use degree {score.degree}")
        return dict(zip(map(order.position, score, repeat(self.dim)), score.values(), strict=True))

    def renamed(self, variables: Sequence[sp.Symbol]) -> FeatureMap:
        if len(variables) == self.dim:
            return CompleteMap(tuple(variables), self.degree)
        return ListedMap(tuple(variables), tuple(self.expansions()))


@dataclass(frozen=True, repr=False)
class ListedMap(FeatureMap):
    """The terms that someone chose."""

    variables: tuple[sp.Symbol, ...]
    listed: tuple[Polynomial, ...]
    pieces: tuple[sp.Expr, ...] = ()

    @cached_property
    def degree(self) -> int:  # type: ignore[override]
        return max(term.degree for term in self.listed)

    @property
    def size(self) -> int:
        return len(self.listed)

    @property
    def rank(self) -> int:
        return self.size - len(self._echelon.relations)

    @property
    def name(self) -> Formula:
        return Formula("Φ", r"\Phi")

    @cached_property
    def _echelon(self) -> Echelon[Monomial]:
        return Echelon(self.listed)

    def expansion(self, place: int) -> Polynomial:
        return self.listed[place]

    def combined(self, weights: Mapping[int, sp.Expr]) -> Polynomial:
        score: dict[Monomial, sp.Expr] = {}
        for place, weight in weights.items():
            for monomial, value in self.listed[place].items():
                score[monomial] = score.get(monomial, sp.S.Zero) + value * weight
        return Polynomial((monomial, value) for monomial, value in score.items() if not is_zero(value))

    def _resolved(self, score: Polynomial) -> Mapping[int, sp.Expr]:
        for place, made in self._echelon.relations.items():
            others = nodes.total([nodes.times(value, self.term_tree(i)) for i, value in sorted(made.items())])
            cause = f"term {place + 1} is {printing.written(others)}, which the earlier terms already give"
            raise SymnltError(f"the terms of the map are dependent, so w̃ is not unique: {cause}", "Remove it")
        rest, weights = self._echelon.reduce(score)
        if rest:
            present = {monomial for term in self.listed for monomial in term}
            raise self._lacking(rest.keys() - present or rest, "Add what is missing to the map")
        return weights

    def renamed(self, variables: Sequence[sp.Symbol]) -> FeatureMap:
        places = [*range(self.dim), *range(len(variables), len(variables) + len(self.pieces))]
        names = dict(zip(self.variables, variables, strict=False))
        pieces = tuple(piece.xreplace(names) for piece in self.pieces)
        return ListedMap(tuple(variables), tuple(term.renumbered(places) for term in self.listed), pieces)


def feature_map(
    phi: Terms | FeatureMap | None,
    dim: int | None,
    degree: int | None,
    variables: inputs.Variables | None,
    kernel: str | sp.Expr | None = None,
) -> FeatureMap:
    """The map that a caller gave by its terms, its name or its kernel, checked against the other options."""
    if kernel is not None:
        if phi is not None or degree is not None:
            raise SymnltError("a kernel has its own map", "Leave out ", Option("phi"), " and ", Option("degree"))
        return FeatureMap.from_kernel(kernel, dim, variables)
    if is_family(phi):
        if degree is None:
            raise SymnltError(f"there is a {phi} map of every degree", "Say which with ", Option("degree"))
        complete = FeatureMap.polynomial(dim, degree, variables)
        return listed(complete.variables, family_terms(str(phi), complete.dim, complete.degree))
    if phi is None:
        raise SymnltError("a feature map is needed", "Give ", Option("phi"), " or ", Option("kernel"))
    if not isinstance(phi, FeatureMap):
        phi = FeatureMap.parse(phi, dim, variables)
    elif variables is not None and len(named := inputs.symbols_of(variables)) >= phi.dim:
        phi = phi.renamed(named)
    if dim not in (None, phi.dim) or degree not in (None, phi.degree):
        cause = f"the feature map has dimension {phi.dim} and degree {phi.degree}"
        raise SymnltError(cause, "Leave out ", Option("dim"), " and ", Option("degree"))
    return phi


def listed(
    variables: tuple[sp.Symbol, ...], terms: tuple[Polynomial, ...], pieces: tuple[sp.Expr, ...] = ()
) -> FeatureMap:
    """The map with these terms, which may turn out to be Φ_Q."""
    found = ListedMap(variables, terms, pieces)
    complete = CompleteMap(variables, found.degree)
    alike = not pieces and complete.size == found.size and tuple(complete.expansions()) == terms
    return complete if alike else found
