"""Vectors, matrices and sums, written out in their entries, as an ordinary tree of numbers and letters."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import sympy as sp

from symnlt import limits
from symnlt.boundaries import grids
from symnlt.boundaries.grids import Arithmetic, Grid, Value
from symnlt.errors import Keyword, Option, Origin, SymnltError
from symnlt.polynomials.expansion import Expander
from symnlt.reading.ranks import Ranks
from symnlt.reading.tree import (
    Call,
    Equation,
    Letter,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    children,
    letters,
    rebuilt,
    walk,
)
from symnlt.reading.variables import check_dim, is_coordinate
from symnlt.typeset import nodes


class WrittenOut(NamedTuple):
    equation: Equation
    size: int | None  # of the point x, if it occurs as a vector
    used: frozenset[str]  # the letters whose values were put in


class _SizeNeeded(SymnltError):
    pass


def written_out(
    equation: Equation,
    values: Mapping[str, Value],
    size: int | None,
    points: Mapping[str, Sequence[str]],
    *,
    known: bool = False,
) -> WrittenOut:
    """The equation in scalars, with these values put in.

    `points` are the vectors of variables, each with the names of its entries if they are not x1, x2, …. Unless they are
    `known` to be vectors, the text must show it. Without a `size`, it is the one at which the values and the typed
    vectors fit.
    """
    if size is not None:
        check_dim(size)
        return _Writer(equation, values, size, points, known).whole()
    try:
        return _Writer(equation, values, None, points, known).whole()
    except _SizeNeeded as needed:
        refusals: list[SymnltError] = [needed]
    names = {letter.name for letter in letters(*equation.sides)}
    names |= {re.split("[_0-9]", name)[0] for name in names}  # w_i speaks of w
    sizes = {n for name, grid in values.items() if isinstance(grid, Grid) and name in names for n in grid.shape}
    typed = (node for node in walk(*equation.sides) if isinstance(node, Call) and node.name in ("tuple", "matrix"))
    sizes |= {len(node.arguments) for node in typed}
    fitting = []
    for size in sorted(sizes - {1}):
        try:
            fitting.append(_Writer(equation, values, size, points, known).whole())
        except SymnltError as error:
            refusals.append(error)
    if len(fitting) != 1:
        raise refusals[0 if fitting else -1]
    return fitting[0]


def with_dots(node: Node) -> Node:
    """A typed tree for printing, which otherwise leaves out each · between letters."""
    node = rebuilt(node, with_dots)
    if not isinstance(node, Product) or not node.dots:
        return node
    runs = pairwise([0, *node.dots, len(node.factors)])
    return Call("dot", tuple(nodes.product(node.factors[start:end]) for start, end in runs), node.span)


def value_of(equation: Equation) -> Value:
    """A number, a vector or a matrix that was typed by itself."""
    return _Writer(equation, {}, None, {}).value(equation.left)


class _Writer(Arithmetic):
    def __init__(
        self,
        equation: Equation,
        values: Mapping[str, Value],
        size: int | None,
        points: Mapping[str, Sequence[str]],
        known: bool = False,
    ) -> None:
        super().__init__(equation.text)
        self.equation, self.values, self._size = equation, dict(values), size
        self.points = points
        self.owners: dict[str, str] = {}  # the vector or matrix that each entry's name belongs to
        self.indices: dict[str, int] = {}  # of the sums that are being written
        self.used: set[str] = set()
        self.has_point = False
        arrays = {name: value for name, value in values.items() if isinstance(value, Grid)}
        vectors = {name for name, grid in arrays.items() if 1 in grid.shape}
        self.ranks = Ranks(
            vectors | set(points if known else ()), arrays.keys() - vectors, values.keys() - arrays.keys()
        )
        self.ranks.infer(*equation.sides)
        for name, grid in arrays.items():
            names = _entry_names(name, *grid.shape)
            for entry, value in zip(names, grid.entries, strict=False):
                if entry in values:
                    raise SymnltError(f"{entry} is an entry of {name}, and is given a value of its own too")
                self.values[entry], self.owners[entry] = value, name

    def whole(self) -> WrittenOut:
        sums = [node for node in walk(*self.equation.sides) if isinstance(node, Call) and _is_repeated(node)]
        indices = {letter.name for node in sums for letter in letters(node.arguments[1])}
        for node in sums:
            self._take_size(node, indices)
        equation = self.equation.changed(self.number)._replace(vectors=False)
        for letter in letters(*equation.sides):  # w0 beside w1 and w2, where w has three entries
            stem = letter.name.removesuffix("0")
            entries = [entry for entry, owner in self.owners.items() if owner == stem and entry in self.values]
            if entries and entries[0] in self.used and entries[-1] not in self.used:
                cause = f"the entries of {stem} count from 1, so this has no value and {entries[-1]} is left over"
                self.fail(cause, letter, f"Give {letter.name} a value of its own")
        for letter in letters(*equation.sides) if sums else ():
            if letter.name.partition("_")[2] in indices:
                self.fail("this stands outside the sum, which takes one term. Put brackets around all of it", letter)
        return WrittenOut(equation, self._size if self.has_point else None, frozenset(self.used))

    def size(self, node: Node) -> int:
        if self._size is None:
            cause = f"this is a {'sum' if _is_repeated(node) else 'vector'} whose size is not given"
            remedy = "Give it with ", Option("dim", 2), ", or give values with ", Keyword("let")
            raise _SizeNeeded(cause, *remedy, origin=Origin(self.text, node.span))
        return self._size

    def number(self, node: Node) -> Node:
        value = self.value(node)
        if not grids.is_single(value):
            decimal = re.search(r"\(-?[0-9]+,[0-9]+\)", self.text[slice(*node.span)])
            remedy = ["For a decimal, write a point"] if decimal else []
            self.fail(f"this is {grids.described(value)}, and one number is needed here", node, *remedy)
        return grids.only(value)

    def vector(self, node: Node) -> list[Node]:
        value = self.value(node)
        if not isinstance(value, Grid) and self._size == 1:
            return [value]
        if not isinstance(value, Grid) or 1 not in value.shape:
            self.fail(f"this is {grids.described(value)}, and a vector is needed here", node)
        return value.entries

    def whole_number(self, node: Node) -> int:
        value = Expander(self.text).value(self.number(node))
        if value.free_symbols:
            self.fail("this needs a value", node, "Give it with ", Keyword("let"))
        if not value.is_Integer:
            self.fail("a whole number is needed here", node)
        return int(value)

    def value(self, node: Node) -> Value:
        self.spend(node, 1)
        match node:
            case Letter():
                return self._letter(node)
            case Sum(terms):
                return self.total(node, [(sign, self.value(term)) for sign, term in terms])
            case Product():
                return self._product(node)
            case Quotient(top, bottom):
                above, below = self.value(top), self.number(bottom)
                if isinstance(above, Grid):
                    self.spend(node, len(above.entries) * grids.weight([below]))
                    return above.each(lambda entry: Quotient(entry, below, node.span))
                return Quotient(above, below, node.span)
            case Power():
                return self._power(node)
            case Call():
                return self._call(node)
        return node

    def _letter(self, letter: Letter) -> Value:
        if letter.name in self.indices:
            return nodes.tree_of(sp.Integer(self.indices[letter.name]))
        name = self._indexed(letter)
        if name in self.values:
            self.used |= {name, self.owners.get(name, name)}
            value = self.values[name]
            self.spend(letter, grids.weight(value.entries if isinstance(value, Grid) else [value]))
            return (
                value.each(lambda entry: grids.placed(entry, letter))
                if isinstance(value, Grid)
                else grids.placed(value, letter)
            )
        stem = name.rstrip("0123456789")
        if isinstance(grid := self.values.get(stem), Grid) and name[len(stem) :] != "0":
            self.fail(f"{stem} is {grids.described(grid)}, so it has no entry {name[len(stem) :]}", letter)
        if letter.name not in self.ranks.vectors | self.ranks.matrices:
            return letter._replace(name=name)
        size = self.size(letter)
        width = size if letter.name in self.ranks.matrices else 1
        self.spend(letter, size * width)
        if name == "I":
            return Grid([[nodes.number(int(i == j)) for j in range(size)] for i in range(size)])
        names = self.points.get(name) or _entry_names(name, size, width)
        self.has_point |= name in self.points
        foreign = name not in self.points and name[0] == "x" and is_coordinate(name)
        clash = any(self.owners.setdefault(entry, name) != name or entry in self.ranks.vectors for entry in names)
        if not names or foreign or clash:
            self.fail(
                "the entries of this have no names of their own", letter, "Give their values with ", Keyword("let")
            )
        self.used |= self.values.keys() & names
        entries = [grids.placed(grids.only(self.values.get(n, Letter(n, letter.span))), letter) for n in names]
        return Grid([entries[row * width : (row + 1) * width] for row in range(size)])

    def _indexed(self, letter: Letter) -> str:
        """x_i as x2, a_{ij} as a12 and x_{i+1} as x3."""
        stem, _, subscript = letter.name.partition("_")
        if not self.indices.keys() & set(subscript):
            if not re.fullmatch(r"\w*", subscript):
                self.fail("a subscript holds only digits and letters, unless it has the index of a sum", letter)
            return letter.name
        places = re.findall(r"([A-Za-z]|[0-9]+)([-+][0-9]+)?,?", subscript)
        if "".join(map("".join, places)) != subscript.replace(",", "") or not all(
            start in self.indices or start.isdigit() for start, _ in places
        ):
            self.fail("a subscript in a sum is its index, as in x_i, x_{i+1} and a_{ij}", letter)
        numbers = [int(self.indices.get(start, start)) + int(shift or 0) for start, shift in places]
        if min(numbers) < 0 or (len(numbers) > 1 and max(numbers) > 9):
            self.fail("a subscript is not negative, and each of two is a single digit", letter)
        return stem + "".join(map(str, numbers))

    def _take_size(self, node: Call, indices: set[str]) -> None:
        """In a sum of x_i up to a letter with no value, that letter is the dimension."""
        body, index, *ends = node.arguments
        subscripts = (letter.name.partition("_") for letter in letters(body))
        if any(stem in self.points and letters(index)[0].name in subscript for stem, _, subscript in subscripts):
            for letter in letters(*ends[1:]):
                if letter.name not in self.values and letter.name not in indices:
                    self.values[letter.name], self.has_point = nodes.number(self.size(node)), True

    def _repeated(self, node: Call) -> Value:
        body, index, *ends = node.arguments
        if (name := letters(index)[0].name) in self.indices:
            self.fail(f"{name} is already the index of a sum around this one", index)
        first = self.whole_number(ends[0]) if ends else 1
        last = self.whole_number(ends[1]) if ends[1:] else self.size(node)
        self.has_point |= not ends[1:]
        self.spend(node, max(0, last - first))
        parts = []
        for count in range(first, last + 1):
            self.indices[name] = count
            parts.append(self.value(body) if node.name == "sum" else self.number(body))
        self.indices.pop(name, None)
        if node.name == "product":
            return grids.times(map(grids.only, parts), node)
        return self.total(node, [(1, part) for part in parts])

    def _product(self, node: Product) -> Value:
        """Numbers go in front. A row, any matrices and a column make one more number, and so does a dot."""
        numbers: list[Node] = []
        chain: list[Grid] = []
        dotted = False
        for place, factor in enumerate(node.factors):
            dotted |= place in node.dots
            if not isinstance(value := self.value(factor), Grid) or value.shape == (1, 1):
                numbers.append(grids.only(value))
                continue
            if chain and chain[-1].shape[1] == 1 and (chain[-1].loose or (dotted and value.shape[0] > 1)):
                chain = [self.chained(node, chain).transposed()]
            chain.append(value)
            dotted = False
            if chain[0].shape[0] == 1 == value.shape[1]:
                numbers.append(self.chained(node, chain).rows[0][0])
                chain = []
        if not chain:
            return grids.times(numbers, node)
        grid = self.chained(node, chain)
        self.spend(node, len(grid.entries) * grids.weight(numbers))
        return grid.each(lambda entry: grids.times([*numbers, entry], node))

    def _power(self, node: Power) -> Value:
        base = self.value(node.base)
        if not isinstance(base, Grid) or base.shape == (1, 1):
            base, exponent = grids.only(base), self.number(node.exponent)
            match node.base, base, exponent:  # ‖x‖² needs no root
                case Call("norm" | "abs"), Call("root", (inside, Number(index))), Number(n) if n % index == 0:
                    if isinstance(node.base, Call) and self.ranks.is_vector(node.base.arguments[0]):
                        base, exponent = inside, nodes.number(n / index)
            return base if grids.equals(exponent, 1) else Power(base, exponent, node.span)
        if base.shape[0] != base.shape[1]:
            self.fail(f"{grids.described(base)} has no powers", node, "For a squared length, write x^T x or ||x||^2")
        count = self.whole_number(node.exponent)
        if not 0 < abs(count) <= limits.NESTING // 4:  # each product nests the entries two deeper
            self.fail(f"a matrix takes powers from -{limits.NESTING // 4} to {limits.NESTING // 4}, but not 0", node)
        return self.chained(node, [base if count > 0 else self.inverse(node, base)] * abs(count))

    def _call(self, node: Call) -> Value:
        match node.name, node.arguments:
            case "sum" | "product", _:
                return self._repeated(node)
            case "matrix", rows:
                return Grid([list(map(self.number, children(row))) for row in rows])
            case "tuple", (first, *_) if self.ranks.is_vector(first):
                lists = list(map(self.vector, node.arguments))
                if len(set(map(len, lists))) > 1:
                    self.fail("the rows of this matrix differ in length", node)
                return Grid(lists)
            case "tuple", entries:
                return Grid([[self.number(entry)] for entry in entries], loose=True)
            case "transpose", (inner,):
                value = self.value(inner)
                if not isinstance(value, Grid) and self._size != 1:
                    self.fail("T could be a power or a transpose, and this is one number", node)
                return value.transposed() if isinstance(value, Grid) and not value.loose else value
            case "inner", sides:
                left, right = (Grid([self.vector(side)]) for side in sides)
                return self.chained(node, [left, right.column()]).rows[0][0]
            case "norm", (inner, *subscript):
                return self.norm(node, self.vector(inner), self.value(subscript[0]) if subscript else nodes.number(2))
            case "abs", (inner,):
                if not isinstance(value := self.value(inner), Grid):
                    return node._replace(arguments=(value,))
                if 1 in value.shape:
                    return self.norm(node, value.entries, nodes.number(2))
                if value.shape[0] != value.shape[1]:
                    self.fail(f"{grids.described(value)} has no determinant", node)
                return self.determinant(node, value.rows)
        return rebuilt(node, self.number)


def _entry_names(name: str, height: int, width: int) -> list[str]:
    """w1, w2, … or A11, A12, …. There are none where A111 could be either of two."""
    if 1 in (height, width):
        return [f"{name}{place + 1}" for place in range(height * width)]
    return [f"{name}{i + 1}{j + 1}" for i in range(height) for j in range(width)] if max(height, width) <= 9 else []


def _is_repeated(node: Node) -> bool:
    return isinstance(node, Call) and node.name in ("sum", "product")
