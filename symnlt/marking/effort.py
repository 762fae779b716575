"""A bound on the work that a text can cause, found before any of it is done.

The general limits allow an equation that takes seconds. Among a thousand answers, none may.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from symnlt import limits
from symnlt.errors import SymnltError, Undecided
from symnlt.reading import vectors
from symnlt.reading.equation import read_equation
from symnlt.reading.lists import read_list
from symnlt.reading.tree import Call, Node, Number, Power, Product, Quotient, Sum, children, walk
from symnlt.typeset import printing

_BITS_PER_DEGREE = 128  # a number of about forty digits is as much work as one more letter


def require_modest(trees: Sequence[Node]) -> None:
    """Raises `Undecided` for more than anyone writes by hand."""
    if any(_degree(tree) >= limits.ANSWER_DEGREE + 1 for tree in trees):
        raise Undecided(f"multiplied out, this would pass degree {limits.ANSWER_DEGREE}, which is the limit")
    roots = {printing.written(node).text for node in walk(*trees) if _is_root_or_function(node)}
    if len(roots) > limits.ANSWER_ROOTS:
        raise Undecided(f"this has {len(roots)} different roots and functions, and the limit is {limits.ANSWER_ROOTS}")


def require_modest_text(text: str, variables: Sequence[str] = ()) -> None:
    """The same, whether it is read as a list or as an equation. What is neither is left for its reader to refuse."""
    trees: list[Node] = []
    with suppress(SymnltError):
        trees += read_list(text)
    with suppress(SymnltError):
        trees += read_equation(text, variables).sides
    require_modest(trees)


def _is_root_or_function(node: Node) -> bool:
    if isinstance(node, Power):
        return (exponent := _size(node.exponent)) is None or exponent.denominator > 1
    return isinstance(node, Call) and node.name not in ("pi", "degrees", *vectors.CALLS)


def _degree(node: Node) -> float:
    match node:
        case Number(value):
            return max(value.numerator, value.denominator).bit_length() / _BITS_PER_DEGREE
        case Sum():
            return max(map(_degree, children(node)))
        case Product() | Quotient():
            return sum(map(_degree, children(node)))
        case Power(base, exponent):
            if (size := _size(exponent)) is None or max(size.numerator, size.denominator) > limits.ANSWER_DEGREE:
                return math.inf
            return _degree(base) * math.ceil(size) + size.denominator - 1
        case Call("root", (radicand, index)):
            size = _size(index)
            return max(_degree(radicand), float(size - 1)) if size and size <= limits.ANSWER_DEGREE else math.inf
        case Call("pi" | "degrees" | "abs" | "sin" | "cos" | "tan" | "asin" | "acos" | "atan" | "log", arguments):
            return max([1, *map(_degree, arguments)])
        case Call("sum" | "product"):
            return math.inf
        case Call(name, arguments) if name in vectors.CALLS:
            return max(map(_degree, arguments), default=0)
        case Call(_, arguments):  # exp and its kin grow as a power does
            return 1 if all((size := _size(each)) is not None and size <= 100 for each in arguments) else math.inf
    return 1


def _size(node: Node) -> Fraction | None:
    """The absolute value of a number or a fraction that is written as one."""
    match node:
        case Number(value):
            return value
        case Sum([(_, only)]):
            return _size(only)
        case Quotient(top, Number(bottom)) if bottom and (size := _size(top)) is not None:
            return size / bottom
    return None
