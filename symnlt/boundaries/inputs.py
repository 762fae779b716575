"""What callers hand over (text, numbers, SymPy objects) as trees and symbols."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from numbers import Rational, Real
from typing import Any

import sympy as sp

from symnlt import limits
from symnlt.boundaries import entries
from symnlt.boundaries.grids import Grid, Value
from symnlt.errors import Origin, SymnltError
from symnlt.exact.rationals import exact
from symnlt.exact.signs import sign
from symnlt.polynomials.expansion import Expander
from symnlt.reading import variables
from symnlt.reading.equation import read_equation
from symnlt.reading.lists import read_list, read_value
from symnlt.reading.tree import Condition, Equation, Given, Letter, Node, walk
from symnlt.typeset.nodes import NOWHERE, tree_of

Variables = str | Iterable[str | sp.Symbol]


class Spent(str):
    """A value that has been used already, as in a shift of the axes, so the boundary need not have its letter."""


@lru_cache(maxsize=4096)
def canonical(name: str | sp.Symbol) -> str:
    """The name that all spellings of a letter share."""
    with suppress(SymnltError):
        return variables.read_name(str(name))
    return str(name)


def listed(items: Any, what: str) -> list[Any]:
    shape: Sequence[int] = getattr(items, "shape", [1])
    if len(shape) != 1:
        if len(shape) != 2 or 1 not in shape:
            raise SymnltError(f"{what} are one row or one column, not an array of shape {shape}")
        return [items[i, j] for i in range(shape[0]) for j in range(shape[1])]
    if not isinstance(items, Iterable) or isinstance(items, bytes | Mapping | set | frozenset):
        raise SymnltError(f"{what} come as a list or as text, not as {type(items).__name__}")
    return list(items)


def symbols_of(names: Variables) -> tuple[sp.Symbol, ...]:
    given = names.strip(" ()[]").replace(",", " ").split() if isinstance(names, str) else listed(names, "variables")
    symbols = tuple(
        name if isinstance(name, sp.Symbol) else sp.Symbol(variables.read_name(str(name))) for name in given
    )
    variables.check_dim(len(symbols))
    if len({canonical(symbol) for symbol in symbols}) < len(symbols):
        raise SymnltError("a variable is named twice")
    return symbols


def named(names: Variables | None) -> tuple[sp.Symbol, ...] | None:
    return None if names is None else symbols_of(names)


def variables_for(dim: int | None, names: Variables | None) -> tuple[sp.Symbol, ...]:
    """The variables where no text shows them: those that are named, or x1, x2, …, of which there are two by default."""
    return choose_variables([], "", named(names), dim)


def choose_variables(
    roots: Sequence[Node], text: str, named: Sequence[sp.Symbol] | None, dim: int | None
) -> tuple[sp.Symbol, ...]:
    """The variables of these trees, as the caller's own symbols where the trees came from SymPy."""
    found: list[Letter] = []
    own: dict[str, sp.Symbol] = {}
    for node in walk(*roots):
        if type(node) is Letter:
            found.append(node)
        elif type(node) is Given and node.value.is_Symbol:
            found.append(Letter(canonical(node.value), NOWHERE))
            if own.setdefault(found[-1].name, node.value) != node.value:
                raise SymnltError(f"two different symbols are both called {found[-1].name}")
    if dim is not None:
        variables.check_dim(dim)
    if named is None:
        return tuple(own.get(name) or sp.Symbol(name) for name in variables.infer(found, text, dim))
    if dim not in (None, len(named)):
        raise SymnltError(f"{len(named)} variables are named, but the dimension is given as {dim}")
    typed = {letter.name for letter in found} - own.keys()
    names = [canonical(symbol) for symbol in named]
    return tuple(own.get(n) or (sp.Symbol(n) if n in typed else s) for n, s in zip(names, named, strict=True))


def equation_of(given: object, names: Sequence[str]) -> Equation:
    """An equation in scalars. A vector x in it has these `names` for its entries."""
    typed = as_typed(given, names)
    return entries.written_out(typed, {}, len(names) or None, {"x": names}).equation if typed.vectors else typed


def as_typed(given: object, names: Sequence[str]) -> Equation:
    if isinstance(given, Equation):
        return given
    if isinstance(given, str):
        return read_equation(given, names)
    if isinstance(given, sp.Poly):
        declared = tuple(canonical(generator) for generator in given.gens if generator.is_Symbol)
        return Equation("", tree_of(given.as_expr()), declared=declared)
    if isinstance(given, sp.Rel) and given.rel_op != "!=":
        return Equation("", tree_of(given.lhs), given.rel_op.replace("==", "="), tree_of(given.rhs))
    if isinstance(given, sp.Expr):
        return Equation("", tree_of(given.args[0] if isinstance(given, sp.sign) else given))
    if isinstance(given, bool | sp.logic.boolalg.BooleanAtom):
        raise SymnltError(f"this comparison has already become {given}. Write sympy.Eq(left, right), or pass text")
    raise SymnltError(f"an equation is text, or a SymPy expression, =, < or >, not {type(given).__name__}")


def conditions_of(given: object) -> list[Condition]:
    if isinstance(given, sp.And):
        return [condition for part in given.args for condition in conditions_of(part)]
    if isinstance(given, sp.Rel):
        return [Condition(tree_of(given.lhs), given.rel_op, tree_of(given.rhs))]
    raise SymnltError(f"a condition is a comparison such as a > 0, not {given!s:.40}")


def value_of(given: object, domain: list[sp.Rel]) -> sp.Expr:
    """One number, text or SymPy value. What its parameters must satisfy is added to `domain`."""
    if isinstance(given, str):
        values = values_of(given, domain)
        if len(values) > 1:
            raise SymnltError("one value is needed here", origin=Origin(given, (0, len(given))))
        return values[0]
    if not isinstance(given, sp.Expr) or given.is_Rational:
        return exact(given)
    expander = Expander()
    value = expander.value(tree_of(given))
    domain += expander.domain
    return value


def values_of(given: object, domain: list[sp.Rel]) -> list[sp.Expr]:
    if not isinstance(given, str):
        return [value_of(item, domain) for item in listed(given, "values")]
    expander = Expander(given)
    values = [expander.value(node) for node in read_list(given)]
    domain += expander.domain
    return values


def bindings(let: Mapping[Any, object] | None) -> dict[str, Value]:
    """Numbers, vectors and matrices by their letters' names. Each may be text, a list, or NumPy's or SymPy's."""
    if not isinstance(let, Mapping | None):
        raise SymnltError(f"values come as a dictionary, such as {{'k': 3}}, not as {type(let).__name__}")
    values = {canonical(name): tree_or_grid(str(name), given) for name, given in (let or {}).items()}
    if len(values) < len(let or {}):
        raise SymnltError("a letter is given two values, under two spellings")
    return values


def tree_or_grid(name: str, given: Any) -> Value:
    """A number, a vector or a matrix. `name` says what it is, in a refusal."""
    if isinstance(given, str):
        typed = read_value(given)
        return entries.value_of(typed) if typed.vectors else typed.left
    if not _is_list(given):
        return _entry(given)
    items = given.tolist() if isinstance(given, sp.MatrixBase) else getattr(given, "values", given)
    rows = [list(row) if _is_list(row) else [row] for row in listed(list(items), f"the entries of {name}")]
    if not rows or not rows[0] or len(set(map(len, rows))) > 1:
        raise SymnltError(f"{name} is empty, or has rows of different lengths")
    if len(rows) * len(rows[0]) > limits.WRITTEN_OUT:
        raise SymnltError(f"{name} has more than {limits.WRITTEN_OUT:,} entries, which is the limit")
    return Grid([list(map(_entry, row)) for row in rows])


def _is_list(given: object) -> bool:
    return isinstance(given, list | tuple | range | sp.MatrixBase | sp.Tuple) or bool(getattr(given, "ndim", 0))


def _entry(given: Any) -> Node:
    if getattr(given, "ndim", None) == 0:  # NumPy's array of one number
        given = given[()]
    return tree_of(given if isinstance(given, sp.Expr) else value_of(given, []))


def has_decimals(given: Any) -> bool:
    """Whether a number, a text or a list of them has a digit other than 0 after a decimal point."""
    if _is_list(given):
        return any(map(has_decimals, given))
    if isinstance(given, str):
        return re.search(r"\.0*[1-9]|[0-9][eE]-[0-9]", given) is not None
    return isinstance(given, Real | Decimal) and not isinstance(given, Rational) and exact(given).q > 1


def ranges_of(given: str | Iterable[object], dim: int, name: str) -> list[tuple[sp.Expr, sp.Expr]]:
    """A low and a high end for each variable, or one pair for them all. `name` is what they bound, such as a view."""
    if not isinstance(given, str) and isinstance(given, Iterable):
        given = [
            end
            for part in given
            for end in ([part] if isinstance(part, str) or not isinstance(part, Iterable) else part)
        ]
    ends = values_of(given, [])
    if len(ends) not in (2, 2 * dim) or any(end.free_symbols for end in ends):
        example = ",".join(["-5,5"] * dim)
        raise SymnltError(f"a {name} is a low and a high number for each axis, such as {example}, or for all at once")
    pairs = list(zip(ends[::2], ends[1::2], strict=True))
    if any(sign(high - low) <= 0 for low, high in pairs):
        raise SymnltError(f"in a {name}, each axis takes its low end first, and then a higher one")
    return pairs * (dim // len(pairs))
