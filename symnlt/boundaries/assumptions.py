"""Side conditions as SymPy relations. They are built unevaluated, and tested only with the exact sign."""

from collections.abc import Iterable, Mapping, Sequence

import sympy as sp

from symnlt.boundaries import inputs
from symnlt.errors import Origin, SymnltError
from symnlt.exact.constants import holds
from symnlt.exact.signs import approximate, is_zero, sign
from symnlt.polynomials.expansion import Expander
from symnlt.reading.conditions import read_conditions
from symnlt.reading.tree import Condition
from symnlt.typeset import nodes, printing

_FLAGS = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<=", "nonzero": "!="}


def stated(
    conditions: Iterable[Condition], text: str, variables: Sequence[sp.Symbol], own: Mapping[str, sp.Symbol]
) -> tuple[sp.Basic, ...]:
    """The conditions that were typed, in the boundary's `own` symbols."""
    found = []
    expander = Expander(text)
    for left, relation, right in conditions:
        sides = [expander.value(side) for side in (left, right)]
        names = {symbol: inputs.canonical(symbol) for side in sides for symbol in side.free_symbols}
        origin = Origin(text, (min(left.span[0], right.span[0]), max(left.span[1], right.span[1])))
        strangers = set(names.values()) - own.keys()
        if not set(map(inputs.canonical, variables)).isdisjoint(strangers) or strangers & {"x", "y", "z"}:
            message = "this is a second condition on the variables. A boundary is one whole curve: leave it out"
            raise SymnltError(message, origin=origin)
        for name in sorted(name for name in strangers if name.swapcase() in own):
            raise SymnltError(f"the equation has {name.swapcase()} but no {name}. Is this a slip?", origin=origin)
        lhs, rhs = (side.xreplace({symbol: own.get(name, symbol) for symbol, name in names.items()}) for side in sides)
        condition = (
            _whole(lhs)
            if relation == "integer"
            else sp.Rel(lhs, rhs, "==" if relation == "=" else relation, evaluate=False)
        )
        if condition.free_symbols:
            found.append(condition)
        elif not is_true(condition):
            raise SymnltError("this condition is false", origin=origin)
    return tuple(found)


def read(
    conditions: str | sp.Basic, variables: Sequence[sp.Symbol], own: Mapping[str, sp.Symbol]
) -> tuple[sp.Basic, ...]:
    """As `stated`, for conditions that are given apart from an equation."""
    if isinstance(conditions, str):
        return stated(read_conditions(conditions), conditions, variables, own)
    return stated(inputs.conditions_of(conditions), "", variables, own)


def implied(symbols: Iterable[sp.Symbol]) -> tuple[sp.Basic, ...]:
    """The conditions that SymPy symbols carry, such as `positive=True`."""
    found = []
    for symbol in sorted(symbols, key=str):
        if symbol.is_real is False:
            raise SymnltError(f"the symbol {symbol} is declared not to be real")
        flag = next((flag for flag in _FLAGS if symbol.assumptions0.get(flag)), None)
        found += [sp.Rel(symbol, 0, _FLAGS[flag], evaluate=False)] if flag else []
        found += [_whole(symbol)] if symbol.assumptions0.get("integer") else []
    return tuple(found)


def _whole(value: sp.Expr) -> sp.Contains:
    return sp.Contains(value, sp.S.Integers, evaluate=False)


def is_true(condition: sp.Basic) -> bool:
    """Tests a condition that has no parameters left."""
    if isinstance(condition, sp.Contains):
        return is_zero(condition.args[0] - round(approximate(condition.args[0], 200)))
    return holds(condition.rel_op, sign(condition.lhs - condition.rhs))


def value_at(value: sp.Expr, values: Mapping[sp.Symbol, sp.Expr]) -> sp.Expr:
    """Substitutes with the checks that typed text gets: real roots, no division by zero, and the limits."""
    return value if value.is_Rational else Expander().value(nodes.substituted(nodes.tree_of(value), values))


def at(condition: sp.Basic, values: Mapping[sp.Symbol, sp.Expr]) -> sp.Basic:
    if isinstance(condition, sp.Contains):
        return _whole(value_at(condition.args[0], values))
    return sp.Rel(*(value_at(side, values) for side in condition.args), condition.rel_op, evaluate=False)


def remaining(conditions: Iterable[sp.Basic], values: Mapping[sp.Symbol, sp.Expr], broken: str) -> tuple[sp.Basic, ...]:
    """What is left of the conditions once these values are put in."""
    left = []
    for condition in conditions:
        now = at(condition, values)
        if now.free_symbols:
            left.append(now)
        elif not is_true(now):
            given = ", ".join(f"{printing.text(name)} = {printing.text(value)}" for name, value in values.items())
            raise SymnltError(f"with {given}, {broken} {printing.comparisons([condition])[0]}")
    return tuple(left)
