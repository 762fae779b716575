"""Vectors, matrices and sums, written out in their entries. What comes out is an ordinary tree of numbers and letters."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, NoReturn

import sympy as sp
from flint import fmpq_mat

from symnlt import limits
from symnlt.errors import Option, Origin, SymnltError
from symnlt.exact.rationals import from_flint, to_flint
from symnlt.polynomials.expansion import Expander
from symnlt.reading.ranks import Ranks
from symnlt.reading.tree import Call, Equation, Letter, Node, Number, Power, Product, Quotient, Sum, children, letters
from symnlt.reading.tree import rebuilt, walk
from symnlt.reading.variables import check_dim, is_coordinate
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

    def transposed(self) -> "Grid":
        return Grid(list(zip(*self.rows, strict=True)))

    def column(self) -> "Grid":
        return Grid([[entry] for entry in self.entries])

    def each(self, change: Callable[[Node], Node]) -> "Grid":
        return self._replace(rows=[list(map(change, row)) for row in self.rows])


Value = Node | Grid


class Keyword(Option):
    """An option that must be given while the text is read, so that in Python no later call can stand for it."""

    def __str__(self) -> str:
        return f"{self.name}="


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
    points: Mapping[str, Sequence[str]] | None = None,
) -> WrittenOut:
    """The equation in scalars, with these values put in.

    `points` are the vectors of variables, each with the names of its entries if they are not x1, x2, …. Without a
    `size`, it is the one size at which the values and the typed vectors fit.
    """
    if size is not None:
        check_dim(size)
        return _Writer(equation, values, size, points).whole()
    try:
        return _Writer(equation, values, None, points).whole()
    except _SizeNeeded as needed:
        refusals: list[SymnltError] = [needed]
    stems = {re.split("[_0-9]", letter.name)[0] for letter in letters(*equation.sides)}
    sizes = {n for name, grid in values.items() if isinstance(grid, Grid) for n in grid.shape if name.rstrip("0123456789") in stems or name.partition("_")[0] in stems}
    sizes |= {len(n.arguments) for n in walk(*equation.sides) if isinstance(n, Call) and n.name in ("tuple", "matrix")}
    fitting = []
    for size in sorted(sizes - {1}):
        try:
            fitting.append(_Writer(equation, values, size, points).whole())
        except SymnltError as error:
            refusals.append(error)
    if len(fitting) != 1:
        raise refusals[0 if fitting else -1]
    return fitting[0]


def value_of(equation: Equation) -> Value:
    """A number, a vector or a matrix that was typed by itself."""
    return _Writer(equation, {}, None, {}).value(equation.left)


class _Writer:
    def __init__(
        self, equation: Equation, values: Mapping[str, Value], size: int | None, points: Mapping[str, Sequence[str]] | None
    ) -> None:
        self.equation, self.values, self._size = equation, dict(values), size
        self.points = {"x": ()} if points is None else points
        self.owners: dict[str, str] = {}  # the vector or matrix that each entry's name belongs to
        self.indices: dict[str, int] = {}  # of the sums that are being written
        self.used: set[str] = set()
        self.has_point, self.written = False, 0
        grids = {name: value for name, value in values.items() if isinstance(value, Grid)}
        vectors = {name for name, grid in grids.items() if 1 in grid.shape}
        self.ranks = Ranks(vectors | set(points or ()), grids.keys() - vectors, values.keys() - grids.keys())
        self.ranks.infer(*equation.sides)
        for name, grid in grids.items():
            names = _entry_names(name, *grid.shape)
            for entry, value in zip(names, grid.entries, strict=False):
                if entry in values:
                    raise SymnltError(f"{entry} is an entry of {name}, and is given a value of its own too")
                self.values[entry], self.owners[entry] = value, name

    def whole(self) -> WrittenOut:
        typed = self.equation
        for node in walk(*typed.sides):
            if isinstance(node, Call) and node.name in ("sum", "product"):
                self._take_size(node)
        left, *right = map(self.number, typed.sides)
        indices = {n.arguments[1].name for n in walk(*typed.sides) if _is_repeated(n)}  # type: ignore[union-attr]
        for letter in letters(left, *right):
            if indices & set(letter.name.partition("_")[2]):
                self.fail("this stands outside the sum, which takes one term. Put brackets around all of it", letter)
        equation = typed._replace(left=left, right=right[0] if right else None, vectors=False)
        return WrittenOut(equation, self._size if self.has_point else None, frozenset(self.used))

    def fail(self, cause: str, node: Node, *remedy: str | Option) -> NoReturn:
        raise SymnltError(cause, *remedy, origin=Origin(self.equation.text, node.span))

    def size(self, node: Node) -> int:
        if self._size is None:
            cause = f"this is a {'sum' if _is_repeated(node) else 'vector'} whose size is not given"
            remedy = "Give it with ", Option("dim", 2), ", or give values with ", Keyword("let")
            raise _SizeNeeded(cause, *remedy, origin=Origin(self.equation.text, node.span))
        return self._size

    def spend(self, node: Node, amount: int) -> None:
        self.written += amount
        if self.written > limits.WRITTEN_OUT:
            self.fail(f"written out, this has more than {limits.WRITTEN_OUT:,} symbols, which is the limit", node)

    def number(self, node: Node) -> Node:
        value = self.value(node)
        if isinstance(value, Grid) and value.shape != (1, 1):
            decimal = re.fullmatch(r".-?[0-9]+,[0-9]+.", self.equation.text[slice(*node.span)])
            remedy = ["For a decimal, write a point"] if decimal else []
            self.fail(f"this is {_described(value)}, and one number is needed here", node, *remedy)
        return value.rows[0][0] if isinstance(value, Grid) else value

    def vector(self, node: Node) -> list[Node]:
        value = self.value(node)
        if not isinstance(value, Grid) and self._size == 1:
            return [value]
        if not isinstance(value, Grid) or 1 not in value.shape:
            self.fail(f"this is {_described(value)}, and a vector is needed here", node)
        return value.entries

    def whole_number(self, node: Node) -> int:
        value = Expander(self.equation.text).value(self.number(node))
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
                return self._total(node, [(sign, self.value(term)) for sign, term in terms])
            case Product():
                return self._product(node)
            case Quotient(top, bottom):
                above, below = self.value(top), self.number(bottom)
                if isinstance(above, Grid):
                    self.spend(node, len(above.entries) * _weight([below]))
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
            self.used.add(self.owners.get(name, name))
            value = self.values[name]
            self.spend(letter, _weight(value.entries if isinstance(value, Grid) else [value]))
            return value.each(lambda entry: _at(entry, letter)) if isinstance(value, Grid) else _at(value, letter)
        stem = name.rstrip("0123456789")
        if isinstance(grid := self.values.get(stem), Grid) and name[len(stem) :] != "0":
            self.fail(f"{stem} is {_described(grid)}, so it has no entry {name[len(stem) :]}", letter)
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
            self.fail("the entries of this have no names of their own", letter, "Give their values with ", Keyword("let"))
        self.used |= self.values.keys() & names
        entries = [self.values.get(entry) or Letter(entry, letter.span) for entry in names]
        return Grid([entries[row * width : (row + 1) * width] for row in range(size)])  # type: ignore[misc]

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

    def _take_size(self, node: Call) -> None:
        """In a sum of x_i up to a letter with no value, that letter is the dimension."""
        body, index, *ends = node.arguments
        bound = {n.arguments[1].name for n in walk(*self.equation.sides) if _is_repeated(n)}  # type: ignore[union-attr]
        subscripts = (letter.name.partition("_") for letter in letters(body))
        if any(stem in self.points and letters(index)[0].name in subscript for stem, _, subscript in subscripts):
            for letter in letters(*ends[1:]):
                if letter.name not in self.values and letter.name not in bound:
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
        for self.indices[name] in range(first, last + 1):
            parts.append(self.value(body) if node.name == "sum" else self.number(body))
        self.indices.pop(name, None)
        if node.name == "product":
            return _at(nodes.product(parts), node)  # type: ignore[arg-type]
        return self._total(node, [(1, part) for part in parts])

    def _total(self, node: Node, terms: Sequence[tuple[int, Value]]) -> Value:
        grids = [term for _, term in terms if isinstance(term, Grid) and term.shape != (1, 1)]
        if not grids:
            return _added(((sign, t.rows[0][0] if isinstance(t, Grid) else t) for sign, t in terms), node)
        model = next((grid for grid in grids if not grid.loose), grids[0])
        for _, term in terms:
            turned = isinstance(term, Grid) and term.loose and term.shape[::-1] == model.shape
            if not isinstance(term, Grid) or (term.shape != model.shape and not turned):
                self.fail(f"this adds {_described(model)} and {_described(term)}", node)
        signs, width = [sign for sign, _ in terms], model.shape[1]
        sums = [_added(zip(signs, each, strict=True), node) for each in zip(*(g.entries for g in grids), strict=True)]
        return Grid([sums[start : start + width] for start in range(0, len(sums), width)], model.loose)

    def _product(self, node: Product) -> Value:
        """Numbers go in front. A row, any matrices and a column make one more number, and so does a dot."""
        numbers: list[Node] = []
        chain: list[Grid] = []
        dotted = False
        for place, factor in enumerate(node.factors):
            dotted |= place in node.dots
            if not isinstance(value := self.value(factor), Grid) or value.shape == (1, 1):
                numbers.append(value.rows[0][0] if isinstance(value, Grid) else value)
                continue
            if chain and chain[-1].shape[1] == 1 and (chain[-1].loose or (dotted and value.shape[0] > 1)):
                chain = [self._chained(node, chain).transposed()]
            chain.append(value)
            dotted = False
            if chain[0].shape[0] == 1 == value.shape[1]:
                numbers.append(self._chained(node, chain).rows[0][0])
                chain = []
        if not chain:
            return _times(numbers, node)
        grid = self._chained(node, chain)
        self.spend(node, len(grid.entries) * _weight(numbers))
        return grid.each(lambda entry: _times([*numbers, entry], node))

    def _chained(self, node: Node, chain: Sequence[Grid]) -> Grid:
        right = chain[-1]
        for left in reversed(chain[:-1]):
            if left.shape[1] != right.shape[0]:
                remedy = ["For their dot product, write w^T x or w·x"] if left.shape == right.shape else []
                self.fail(f"{_described(left)} cannot multiply {_described(right)}", node, *remedy)
            self.spend(node, _weight(left.entries) * right.shape[1] + _weight(right.entries) * left.shape[0])
            right = Grid([[_dot(row, column, node) for column in right.transposed().rows] for row in left.rows])
        return right

    def _power(self, node: Power) -> Value:
        base = self.value(node.base)
        if not isinstance(base, Grid) or base.shape == (1, 1):
            base, exponent = base.rows[0][0] if isinstance(base, Grid) else base, self.number(node.exponent)
            match node.base, base, exponent:  # ‖x‖² needs no root
                case Call("norm" | "abs"), Call("root", (inside, Number(index))), Number(n) if n % index == 0:
                    if isinstance(node.base, Call) and self.ranks.is_vector(node.base.arguments[0]):
                        base, exponent = inside, nodes.number(n / index)
            return base if _is_number(exponent, 1) else Power(base, exponent, node.span)
        if base.shape[0] != base.shape[1]:
            self.fail(f"{_described(base)} has no powers", node, "For a squared length, write x^T x or ||x||^2")
        count = self.whole_number(node.exponent)
        if not 0 < abs(count) <= limits.NESTING // 4:  # each product nests the entries two deeper
            self.fail(f"a matrix takes powers from -{limits.NESTING // 4} to {limits.NESTING // 4}, but not 0", node)
        return self._chained(node, [base if count > 0 else self._inverse(node, base)] * abs(count))

    def _inverse(self, node: Node, grid: Grid) -> Grid:
        size, expander = len(grid.rows), Expander(self.equation.text)
        values = [[expander.value(entry) for entry in row] for row in grid.rows]
        if all(value.is_Rational for row in values for value in row) and not expander.domain:
            if size > limits.INVERSE_ROWS:
                self.fail(f"the limit for an inverse is {limits.INVERSE_ROWS} rows", node)
            if (matrix := fmpq_mat([list(map(to_flint, row)) for row in values])).det() == 0:
                self.fail("this matrix has determinant 0, and so no inverse", node)
            return Grid([[_at(nodes.tree_of(from_flint(v)), node) for v in row] for row in matrix.inv().tolist()])
        determinant = self._determinant(node, grid.rows)

        def entry(i: int, j: int) -> Node:
            cofactor = Quotient(self._determinant(node, _minor(grid.rows, j, i)), determinant, node.span)
            return _added([((-1) ** (i + j), cofactor)], node)

        return Grid([[entry(i, j) for j in range(size)] for i in range(size)])

    def _determinant(self, node: Node, rows: Sequence[Sequence[Node]]) -> Node:
        if len(rows) > limits.SYMBOLIC_INVERSE_ROWS:
            self.fail(f"the limit for working by cofactors is {limits.SYMBOLIC_INVERSE_ROWS} rows", node)
        if len(rows) == 1:
            self.spend(node, _weight(rows[0]))
            return rows[0][0]
        products = (_times([a, self._determinant(node, _minor(rows, 0, j))], node) for j, a in enumerate(rows[0]))
        return _added((((-1) ** j, product) for j, product in enumerate(products)), node)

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
                return self._chained(node, [left, right.column()]).rows[0][0]
            case "norm", (inner, *subscript):
                return self._norm(node, self.vector(inner), self.value(subscript[0]) if subscript else nodes.number(2))
            case "abs", (inner,) if isinstance(value := self.value(inner), Grid):
                if 1 in value.shape:
                    return self._norm(node, value.entries, nodes.number(2))
                if value.shape[0] != value.shape[1]:
                    self.fail(f"{_described(value)} has no determinant", node)
                return self._determinant(node, value.rows)
            case "abs", _:
                return node._replace(arguments=(value,))
        return rebuilt(node, self.number)

    def _norm(self, node: Call, entries: list[Node], subscript: Value) -> Node:
        if isinstance(subscript, Grid):
            square = self._chained(node, [Grid([entries]), subscript, Grid([entries]).column()]).rows[0][0]
            return Call("root", (square, nodes.number(2)), node.span)
        if not (isinstance(subscript, Number) and subscript.value.denominator == 1 and subscript.value >= 1):
            self.fail("the p of a norm is a whole number, 1 or more", node)
        sizes = [Call("abs", (entry,), node.span) for entry in entries] if subscript.value % 2 else entries
        if subscript.value == 1:
            return _added(((1, size) for size in sizes), node)
        return Call("root", (_added(((1, Power(size, subscript, node.span)) for size in sizes), node), subscript), node.span)


def _entry_names(name: str, height: int, width: int) -> list[str]:
    """w1, w2, … or A11, A12, …. There are none where A111 could be either of two."""
    if 1 in (height, width):
        return [f"{name}{place + 1}" for place in range(height * width)]
    return [f"{name}{i + 1}{j + 1}" for i in range(height) for j in range(width)] if max(height, width) <= 9 else []


def _described(value: Value) -> str:
    if not isinstance(value, Grid):
        return "a number"
    height, width = value.shape
    if 1 in value.shape:
        return f"a {'vector' if width == 1 else 'row'} of {height * width} entries"
    return f"a {height}×{width} matrix"


def _is_repeated(node: Node) -> bool:
    return isinstance(node, Call) and node.name in ("sum", "product")


def _is_number(node: Node, value: int) -> bool:
    return isinstance(node, Number) and node.value == value


def _weight(trees: Sequence[Node]) -> int:
    return sum(1 for _ in walk(*trees))


def _at(node: Node, origin: Node) -> Node:
    """A tree from elsewhere, such that a refusal points at what it stands for."""
    return rebuilt(node, lambda child: _at(child, origin))._replace(span=origin.span)


def _minor(rows: Sequence[Sequence[Node]], i: int, j: int) -> list[list[Node]]:
    return [[*row[:j], *row[j + 1 :]] for row in (*rows[:i], *rows[i + 1 :])]


def _signed(node: Node, sign: int = 1) -> tuple[int, Node]:
    if isinstance(node, Sum) and len(node.terms) == 1:
        return _signed(node.terms[0][1], sign * node.terms[0][0])
    return sign, node


def _added(terms: Iterable[tuple[int, Node]], origin: Node) -> Node:
    """A sum as a person writes it: with no 0, no "+ −", and no brackets that do nothing."""
    kept: list[tuple[int, Node]] = []
    for sign, term in (_signed(term, sign) for sign, term in terms if not _is_number(term, 0)):
        kept += term.terms if sign > 0 and isinstance(term, Sum) else [(sign, term)]
    return nodes.total(kept)._replace(span=origin.span)


def _times(factors: Iterable[Node], origin: Node) -> Node:
    signed = list(map(_signed, factors))
    parts = sorted((part for _, part in signed), key=lambda part: bool(letters(part)))
    # A factor 0 removes only what is defined everywhere.
    if any(_is_number(part, 0) for part in parts) and not any(isinstance(n, Quotient | Call | Power) and letters(n) for n in walk(*parts)):
        return nodes.number(0)
    return _added([((-1) ** sum(sign < 0 for sign, _ in signed), nodes.product(parts))], origin)


def _dot(row: Sequence[Node], column: Sequence[Node], origin: Node) -> Node:
    def product(a: Node, b: Node) -> Node:
        if letters(a) and printing.written(a) == printing.written(b):
            return Power(a, nodes.number(2), origin.span)
        return _times([a, b], origin)

    return _added(((1, product(a, b)) for a, b in zip(row, column, strict=True)), origin)
