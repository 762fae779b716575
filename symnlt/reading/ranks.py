"""Which letters are vectors and which are matrices.

Bold type and given values say so. For the rest, the place does: what is transposed or in a norm is a vector, so is
what is added to one or closes its product, and a capital between two vectors is a matrix.
"""

from collections.abc import Collection, Iterable

from symnlt.reading.tree import Call, Letter, Node, Power, Product, Quotient, Sum, children, letters, walk


class Ranks:
    def __init__(self, vectors: Iterable[str], matrices: Iterable[str], numbers: Collection[str]) -> None:
        """Starts from the letters that are known to be vectors, matrices and numbers."""
        self.vectors, self.matrices, self.numbers = set(vectors), set(matrices), numbers

    def infer(self, *roots: Node) -> None:
        for letter in letters(*roots):
            if letter.bold and self._is_open(letter):
                (self.matrices if letter.name[0].isupper() else self.vectors).add(letter.name)
        known = -1
        while known < (known := len(self.vectors) + len(self.matrices)):
            for root in roots:
                self._visit(root, as_vector=False)

    def is_vector(self, node: Node) -> bool:
        match node:
            case Letter(name):
                return name in self.vectors
            case Call("tuple", (first, *_)):
                return not self.is_vector(first)  # or else these are the rows of a matrix
            case Call("matrix", rows):
                return len(rows) == 1 or len(children(rows[0])) == 1
            case Call("transpose" | "sum", (inner, *_)) | Quotient(inner):
                return self.is_vector(inner)
            case Sum():
                return any(map(self.is_vector, children(node)))
            case Product(factors, _, dots):
                found = list(filter(self.is_vector, factors))
                return len(found) % 2 == 1 and not dots and not _is_transposed(found[0])
        return False

    def _is_open(self, letter: Letter) -> bool:
        return not any(letter.name in known for known in (self.vectors, self.matrices, self.numbers))

    def _could_be_vector(self, node: Node) -> bool:
        if isinstance(node, Letter):
            return self._is_open(node) and node.name[0].islower()
        if isinstance(node, Sum):
            return all(map(self._could_be_vector, children(node)))
        return isinstance(node, Product) and not node.dots and self._could_be_vector(node.factors[-1])

    def _take_capitals(self, node: Node) -> None:
        if not any(isinstance(part, Call) and part.name != "transpose" for part in walk(node)):
            self.matrices |= {each.name for each in letters(node) if each.name[0].isupper() and self._is_open(each)}

    def _visit(self, node: Node, *, as_vector: bool) -> None:
        as_vector = as_vector or self.is_vector(node)
        match node:
            case Letter(name) if as_vector and self._is_open(node):
                self.vectors.add(name)
            case Call("transpose", (inner,)) if all(each.name[0].isupper() for each in letters(inner)):
                self._take_capitals(inner)
            case Call("norm", (inner, *subscript)):
                self._visit(inner, as_vector=True)
                for each in subscript:
                    self._take_capitals(each)
            case Call("transpose" | "inner", arguments):
                for argument in arguments:
                    self._visit(argument, as_vector=True)
            case Call("sum", (inner, *_)):
                self._visit(inner, as_vector=as_vector)
            case Sum():
                for term in children(node):
                    self._visit(term, as_vector=as_vector)
            case Quotient(top, bottom):
                self._visit(top, as_vector=as_vector)
                self._visit(bottom, as_vector=False)
            case Product():
                self._visit_product(node, as_vector)
            case Call() | Power():
                for child in children(node):
                    self._visit(child, as_vector=False)

    def _visit_product(self, node: Product, as_vector: bool) -> None:
        """Vectors pair off into numbers, so their count is odd just if the product is a vector."""
        factors = node.factors
        for factor in factors:
            self._visit(factor, as_vector=False)
        places = [place for place, factor in enumerate(factors) if self.is_vector(factor)]
        if (len(places) % 2 == 1) != as_vector and (missing := self._missing(node, places)) is not None:
            self._visit(factors[missing], as_vector=True)
            places = sorted([*places, missing])
        ends = [-1, *places] if as_vector else places
        for start, end in zip(ends[::2], ends[1::2], strict=False):
            for factor in factors[start + 1 : end]:
                self._take_capitals(factor)

    def _missing(self, node: Product, places: list[int]) -> int | None:
        """The place of the one factor that can be the vector which a product lacks."""
        free = [place for place, factor in enumerate(node.factors) if self._could_be_vector(factor)]
        if places:
            rows = [place for place in places if _is_transposed(node.factors[place])]
            dotted = [
                p for p in free if (p in node.dots and p - 1 in places) or (p + 1 in node.dots and p + 1 in places)
            ]
            free = [place for place in free if rows and place > rows[-1]] or dotted
        points = [place for place in free if any(each.name == "x" for each in letters(node.factors[place]))]
        return min(points or free) if len(points or free) == 1 else None


def _is_transposed(node: Node) -> bool:
    return isinstance(node, Call) and node.name == "transpose"
