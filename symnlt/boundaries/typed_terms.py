"""The terms of a feature map that someone lists, such as "1, x1^2, |x1 - x2|", as polynomials."""

from collections.abc import Sequence

import sympy as sp

from symnlt.boundaries import inputs
from symnlt.errors import Option, Origin, SymnltError
from symnlt.exact.rationals import exact
from symnlt.polynomials.expansion import Expander
from symnlt.polynomials.polynomial import Polynomial
from symnlt.reading.lists import read_list
from symnlt.reading.tree import Node, letters
from symnlt.typeset import printing


def read_terms(
    terms: str | Sequence[object], dim: int | None, variables: inputs.Variables | None
) -> tuple[tuple[sp.Symbol, ...], tuple[Polynomial, ...], tuple[sp.Expr, ...]]:
    """The variables, the terms, and the pieces in them that are not polynomial."""
    named = inputs.named(variables)
    text = terms if isinstance(terms, str) else ", ".join(map(_as_text, inputs.listed(terms, "a map's terms")))
    trees = read_list(text, [inputs.canonical(symbol) for symbol in named or ()], spaces=False)
    if named is None and dim is None and {letter.name for letter in letters(*trees)} == {"x"}:
        dim = 1  # an equation in x alone is a line in the plane, but the map (x, x²) lifts a number line
    symbols = inputs.choose_variables(trees, text, named, dim)
    expander = Expander(text, symbols, open_ended=True)
    expansions = tuple(_term(expander, tree) for tree in trees)
    return symbols, expansions, tuple(expander.generators[len(symbols) :])


def _as_text(term: object) -> str:
    return term if isinstance(term, str) else printing.text(term if isinstance(term, sp.Expr) else exact(term))


def _term(expander: Expander, node: Node) -> Polynomial:
    term, origin = expander.polynomial(node), Origin(expander.text, node.span)
    held = [*term.values(), *expander.generators[len(expander.variables) :]]
    if strangers := {symbol for value in held for symbol in value.free_symbols} - expander.variables:
        name = min(map(str, strangers))
        remedy: tuple[str | Option, ...] = "Write a number in its place, or name it with ", Option("variables")
        remedy = ("Write exp(...) for the exponential",) if name == "e" else remedy
        raise SymnltError(f"{name} is not a variable, and a feature map has no parameters", *remedy, origin=origin)
    if not term:
        raise SymnltError("this term is 0, so it is no feature", "Remove it", origin=origin)
    return term
