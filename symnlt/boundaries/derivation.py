"""From X to Z: read an equation, expand it, and match it against Φ."""

from typing import NoReturn

import sympy as sp

from symnlt.boundaries import assumptions, inputs
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.cross_check import cross_checked
from symnlt.boundaries.feature_map import CompleteMap, FeatureMap, Terms, feature_map
from symnlt.boundaries.history import History
from symnlt.errors import Option, SymnltError
from symnlt.polynomials.expansion import Expander
from symnlt.reading.tree import Equation, letters
from symnlt.reading.variables import is_coordinate
from symnlt.typeset import printing

BoundaryLike = object  # a Boundary, an equation, a result that has a `boundary`, or a fitted scikit-learn estimator


def derive(
    equation: str | sp.Basic,
    *,
    degree: int | None = None,
    dim: int | None = None,
    variables: inputs.Variables | None = None,
    phi: Terms | FeatureMap | None = None,
    cross_check: bool = False,
) -> Boundary:
    """The exact w̃ of an equation, in Φ_Q for its own degree unless `degree` or `phi` says otherwise.

    With `cross_check`, latex2sympy2 reads it too, and a disagreement raises `Undecided`.

    >>> derive("2(x_1+x_2-3)^2+(x_1-x_2-4)^2=1").weights
    (33, -20, -4, 3, 2, 3)
    """
    named = None if variables is None else inputs.symbols_of(variables)
    known = named or (phi.variables if isinstance(phi, FeatureMap) else ())
    source = inputs.equation_of(equation, [inputs.canonical(symbol) for symbol in known])
    if named is None and source.declared:
        named = tuple(map(sp.Symbol, source.declared))
    if phi is None:
        symbols = inputs.choose_variables(source.sides, source.text, named, dim)
    else:
        phi = _in_the_equations_letters(phi, source, named, dim, degree)
        symbols = phi.variables
    expander = Expander(source.text, symbols if phi is None else phi.generators)
    score = expander.polynomial(source.score)
    if named is not None and not score.degree and any(value.free_symbols for value in score.values()):
        raise SymnltError(f"none of the variables {', '.join(map(str, symbols))} occurs in the equation")
    if phi is None:
        phi = (
            CompleteMap(symbols, score.degree)
            if degree is None
            else FeatureMap.polynomial(len(symbols), degree, symbols)
        )
    parameters = {symbol for constant in expander.constants for symbol in constant.free_symbols}
    conditions = assumptions.stated(
        source.conditions, source.text, symbols, {inputs.canonical(p): p for p in parameters}
    )
    conditions += () if source.text else assumptions.implied(parameters)
    domain = tuple(dict.fromkeys(rule for rule in expander.domain if rule.free_symbols.isdisjoint(symbols)))
    boundary = Boundary(
        phi, phi.weights_of(score), source.relation in ("<=", ">="), conditions, domain, History(source)
    )
    for condition in boundary.conditions:
        if isinstance(condition, sp.Eq) and condition not in boundary.tied_conditions:
            _refuse_unused(condition)
    return cross_checked(boundary) if cross_check else boundary


def _refuse_unused(condition: sp.Eq) -> NoReturn:
    """A value was meant to do something. A mere bound on an absent letter is only shown as unused."""
    letter = printing.text(min(condition.free_symbols, key=str))
    cause = f"the equation has no {letter}, so {printing.comparisons([condition])[0]} would do nothing"
    if condition.rhs.has(sp.pi):
        raise SymnltError(cause, "To turn the axes by that angle, use ", Option("rotate"))
    raise SymnltError(cause, "Leave it out")


def as_boundary(given: BoundaryLike) -> Boundary:
    """What a function makes of its `boundary` argument."""
    if isinstance(given, Boundary):
        return given
    if isinstance(given, str | sp.Basic):
        return derive(given)
    if isinstance(own := getattr(given, "boundary", None), Boundary):
        return own
    if hasattr(given, "get_params"):
        from symnlt.boundaries.conversion import from_sklearn  # which loads scikit-learn, as the caller already has

        return from_sklearn(given)
    raise SymnltError(f"a Boundary is needed, or an equation or a fitted model, not {type(given).__name__}")


def _in_the_equations_letters(
    given: Terms | FeatureMap,
    source: Equation,
    named: tuple[sp.Symbol, ...] | None,
    dim: int | None,
    degree: int | None,
) -> FeatureMap:
    """A map in x1, x2 serves an equation in x, y: the variables are matched in order."""
    try:
        phi = feature_map(given, dim, degree, named)
    except SymnltError as error:
        if named is None or error.origin is None:
            raise
        phi = feature_map(given, len(named), degree, None)
    if (
        named is None
        and isinstance(given, FeatureMap)
        and not all(map(is_coordinate, map(inputs.canonical, phi.variables)))
    ):
        named = phi.variables  # a map that was made in letters of its own, such as u and v
    if named is None and dim is None:
        own = inputs.choose_variables(source.sides, source.text, None, None)
        alone = phi.dim == 1 and not {symbol.name for symbol in own[1:]} & {x.name for x in letters(*source.sides)}
        dim = 1 if alone else max(phi.dim, len(own))
    symbols = inputs.choose_variables(source.sides, source.text, named, dim)
    if len(symbols) < phi.dim:
        raise SymnltError(f"the feature map has {phi.dim} variables, and the equation only {len(symbols)}")
    return phi.renamed(symbols)
