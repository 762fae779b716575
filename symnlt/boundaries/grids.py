"""Arithmetic on vectors and matrices whose entries are syntax trees, so that the working can be shown."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, NoReturn

import sympy as sp
from flint import fmpq_mat

from symnlt import limits
from symnlt.errors import Option, Origin, SymnltError
from symnlt.exact.rationals import from_flint, to_flint
from symnlt.polynomials.expansion import Expander
from symnlt.reading.tree import Call, Node, Number, Power, Product, Quotient, Sum, letters, rebuilt, walk
from symnlt.typeset import nodes, printing


class Grid(NamedTuple):
    """A matrix, a row or a column."""

    rows: Sequence[Sequence[Node]]
    loose: bool = False  # a tuple such as (1, 2), which is a row or a column as its place needs

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def entries(self) -> list[Node]:
        return [entry for row in self.rows for entry in row]

    def tree(self) -> Node:
        rows = [self.entries] if self.shape[1] == 1 else self.rows
        tuples = tuple(Call("tuple", tuple(row), nodes.NOWHERE) for row in rows)
        return tuples[0] if self.shape[1] == 1 else Call("matrix", tuples, nodes.NOWHERE)

    def transposed(self) -> "Grid":
        return Grid(list(zip(*self.rows, strict=True)))

    def column(self) -> "Grid":
        return Grid([[entry] for entry in self.entries])

    def each(self, change: Callable[[Node], Node]) -> "Grid":
        return self._replace(rows=[list(map(change, row)) for row in self.rows])


Value = Node | Grid


class Arithmetic:
    """Works on the grids of one text, within one budget. Each step takes the node that a refusal would point at."""

    def __init__(self, text: str) -> None:
        self.text, self.written = text, 0

    def fail(self, cause: str, node: Node, *remedy: str | Option) -> NoReturn:
        raise SymnltError(cause, *remedy, origin=Origin(self.text, node.span))

    def spend(self, node: Node, amount: int) -> None:
        self.written += amount
        if self.written > limits.WRITTEN_OUT:
            self.fail(f"written out, this has more than {limits.WRITTEN_OUT:,} symbols, which is the limit", node)

    def total(self, node: Node, terms: Sequence[tuple[int, Value]]) -> Value:
        grids = [term for _, term in terms if isinstance(term, Grid) and term.shape != (1, 1)]
        if not grids:
            return _added(((sign, only(t)) for sign, t in terms), node)
        model = next((grid for grid in grids if not grid.loose), grids[0])
        for _, term in terms:
            turned = isinstance(term, Grid) and term.loose and term.shape[::-1] == model.shape
            if not isinstance(term, Grid) or (term.shape != model.shape and not turned):
                self.fail(f"this adds {described(model)} and {described(term)}", node)
        signs, width = [sign for sign, _ in terms], model.shape[1]
        sums = [_added(zip(signs, each, strict=True), node) for each in zip(*(g.entries for g in grids), strict=True)]
        return Grid([sums[start : start + width] for start in range(0, len(sums), width)], model.loose)

    def chained(self, node: Node, chain: Sequence[Grid]) -> Grid:
        right = chain[-1]
        for left in reversed(chain[:-1]):
            if left.shape[1] != right.shape[0]:
                remedy = ["For their dot product, write w^T x or w·x"] if left.shape == right.shape else []
                self.fail(f"{described(left)} cannot multiply {described(right)}", node, *remedy)
            self.spend(node, weight(left.entries) * right.shape[1] + weight(right.entries) * left.shape[0])
            right = Grid([[_dot(row, column, node) for column in right.transposed().rows] for row in left.rows])
        return right

    def inverse(self, node: Node, grid: Grid) -> Grid:
        size, expander = len(grid.rows), Expander(self.text)
        values = [[expander.value(entry) for entry in row] for row in grid.rows]
        if all(value.is_Rational for row in values for value in row) and not expander.domain:
            if size > limits.INVERSE_ROWS:
                self.fail(f"the limit for an inverse is {limits.INVERSE_ROWS} rows", node)
            if sum(map(_digits, values)) > limits.INVERSE_DIGITS:
                self.fail(f"this determinant could have more than {limits.INVERSE_DIGITS:,} digits, the limit", node)
            if (matrix := fmpq_mat([list(map(to_flint, row)) for row in values])).det() == 0:
                self.fail("this matrix has determinant 0, and so no inverse", node)
            return Grid([[placed(nodes.tree_of(from_flint(v)), node) for v in row] for row in matrix.inv().tolist()])
        determinant = self.determinant(node, grid.rows)

        def entry(i: int, j: int) -> Node:
            cofactor = Quotient(self.determinant(node, _minor(grid.rows, j, i)), determinant, node.span)
            return _added([((-1) ** (i + j), cofactor)], node)

        return Grid([[entry(i, j) for j in range(size)] for i in range(size)])

    def determinant(self, node: Node, rows: Sequence[Sequence[Node]]) -> Node:
        if len(rows) > limits.SYMBOLIC_INVERSE_ROWS:
            self.fail(f"the limit for working by cofactors is {limits.SYMBOLIC_INVERSE_ROWS} rows", node)
        if not rows:
            return nodes.number(1)
        if len(rows) == 1:
            self.spend(node, weight(rows[0]))
            return rows[0][0]
        products = (times([a, self.determinant(node, _minor(rows, 0, j))], node) for j, a in enumerate(rows[0]))
        return _added((((-1) ** j, product) for j, product in enumerate(products)), node)

    def norm(self, node: Call, entries: list[Node], subscript: Value) -> Node:
        if isinstance(subscript, Grid):
            square = self.chained(node, [Grid([entries]), subscript, Grid([entries]).column()]).rows[0][0]
            return Call("root", (square, nodes.number(2)), node.span)
        if not (isinstance(subscript, Number) and subscript.value.denominator == 1 and subscript.value >= 1):
            self.fail("the p of a norm is a whole number, 1 or more", node)
        sizes = [Call("abs", (entry,), node.span) for entry in entries] if subscript.value % 2 else entries
        if subscript.value == 1:
            return _added(((1, size) for size in sizes), node)
        return Call(
            "root", (_added(((1, Power(size, subscript, node.span)) for size in sizes), node), subscript), node.span
        )


def is_single(value: Value) -> bool:
    return not isinstance(value, Grid) or value.shape == (1, 1)


def only(value: Value) -> Node:
    """A number, which may have come as a 1×1 matrix."""
    return value.rows[0][0] if isinstance(value, Grid) else value


def described(value: Value) -> str:
    if not isinstance(value, Grid):
        return "a number"
    height, width = value.shape
    if 1 in value.shape:
        return f"a {'vector' if width == 1 else 'row'} of {height * width} entries"
    return f"a {height}×{width} matrix"


def equals(node: Node, value: int) -> bool:
    return isinstance(node, Number) and node.value == value


def weight(trees: Sequence[Node]) -> int:
    return sum(1 for _ in walk(*trees))


def placed(node: Node, origin: Node) -> Node:
    """A tree from elsewhere, such that a refusal points at what it stands for."""
    return rebuilt(node, lambda child: placed(child, origin))._replace(span=origin.span)


def _digits(row: Sequence[sp.Rational]) -> float:
    """What a row can add to the length of a determinant."""
    return math.log10(math.lcm(*(value.q for value in row)) * (1 + max(abs(value.p) for value in row)))


def _minor(rows: Sequence[Sequence[Node]], i: int, j: int) -> list[list[Node]]:
    return [[*row[:j], *row[j + 1 :]] for row in (*rows[:i], *rows[i + 1 :])]


def _signed(node: Node, sign: int = 1) -> tuple[int, Node]:
    if isinstance(node, Sum) and len(node.terms) == 1:
        return _signed(node.terms[0][1], sign * node.terms[0][0])
    return sign, node


def _added(terms: Iterable[tuple[int, Node]], origin: Node) -> Node:
    """A sum as a person writes it: with no 0, no "+ −", and no brackets that do nothing."""
    kept: list[tuple[int, Node]] = []
    for sign, term in (_signed(term, sign) for sign, term in terms if not equals(term, 0)):
        kept += term.terms if sign > 0 and isinstance(term, Sum) else [(sign, term)]
    return nodes.total(kept)._replace(span=origin.span)


def times(factors: Iterable[Node], origin: Node) -> Node:
    signed = list(map(_signed, factors))
    flat = (each for _, part in signed for each in (part.factors if isinstance(part, Product) else [part]))
    parts = sorted(flat, key=lambda part: bool(letters(part)))
    # A factor 0 removes only what is defined everywhere.
    if any(equals(part, 0) for part in parts) and not any(
        isinstance(n, Quotient | Call | Power) and letters(n) for n in walk(*parts)
    ):
        return nodes.number(0)
    return _added([((-1) ** sum(sign < 0 for sign, _ in signed), nodes.product(parts))], origin)


def _dot(row: Sequence[Node], column: Sequence[Node], origin: Node) -> Node:
    def product(a: Node, b: Node) -> Node:
        if letters(a) and printing.written(a) == printing.written(b):
            return Power(a, nodes.number(2), origin.span)
        return times([a, b], origin)

    return _added(((1, product(a, b)) for a, b in zip(row, column, strict=True)), origin)
