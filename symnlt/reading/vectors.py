r"""The grammar of vectors: norms, transposes, tuples, inner products, matrices, and \sum.

Each is read as a `Call` of that name. Its size is not known yet, so it is written out later.
"""

import re

from symnlt.reading import atoms, matrices
from symnlt.reading.cursor import CLOSERS, Grammar
from symnlt.reading.spelling import TIGHT
from symnlt.reading.tokens import Token
from symnlt.reading.tree import Call, Letter, Node, Number, Sum, letters

CALLS = {"norm", "transpose", "tuple", "inner", "dot", "matrix", "sum", "product"}
_INDICES = "ijklmn"  # the letters that a bare ∑ may run over


def opens_norm(parser: Grammar) -> bool:
    return parser.sees("‖") or (parser.sees("|", "|") and parser.peek(1).gap == TIGHT)


def norm(parser: Grammar) -> Node:
    """‖v‖ or ||v||, perhaps with a subscript: the p of a p-norm, or a matrix."""
    opener = parser.take()
    marks = ("‖",) if opener.kind == "‖" else ("|", "|")
    parser.at += len(marks) - 1
    inside = parser.between_bars()
    if not parser.accept(*marks):
        if opener.kind == "|":
            parser.fail("|| could be a norm or two absolute values. Close it with ||, or use abs(...)", opener.span)
        parser.close(opener, "‖")
    return with_subscript(parser, Call("norm", (inside,), parser.since(opener.start)))


def with_subscript(parser: Grammar, node: Call) -> Call:
    if not parser.accept("_"):
        return node
    if parser.sees("∞") or parser.sees("{", "∞"):
        parser.fail("the ∞-norm has corners, so its boundary is no polynomial's")
    return Call("norm", (*node.arguments, parser.argument()), parser.since(node.span[0]))


def listed(parser: Grammar, opener: Token, first: Node) -> Node:
    """The rest of a bracket with commas: (1, 2), [2, 1; 1, 2] or ⟨w, x⟩."""
    rows = [[first]]
    while parser.token.kind in (",", ";"):
        if parser.take().kind == ";":
            rows.append([])
        rows[-1].append(parser.sum())
    parser.close(opener, CLOSERS[opener.kind])
    span, entries = parser.since(opener.start), tuple(rows[0])
    if len(rows) > 1:
        return matrices.literal(parser, rows, span)
    if _is_angle(parser, opener) and len(entries) == 2 and not any(map(_is_number, entries)):
        # Calculus books write vectors so too, and then ⟨a, b⟩·⟨x, y⟩ is their dot product.
        before = re.search(r"(?:⟩|\\rangle)\s*(?:[·⋅]|\\cdot)\s*(?:\\left)?\Z", parser.text[: span[0]][-30:])
        if not before and not (parser.sees("*") and _is_angle(parser, parser.peek(1))):
            return Call("inner", entries, span)
    return Call("tuple", entries, span)


def _is_angle(parser: Grammar, token: Token) -> bool:
    return parser.source(token.span) in ("⟨", "<", r"\langle")


def _is_number(node: Node) -> bool:
    return not letters(node) and not (isinstance(node, Call) and node.name in CALLS)


def repeated(parser: Grammar) -> Node:
    """∑ or ∏, over the one term that follows. Its arguments are that term, the index, and any limits."""
    mark = parser.take()
    upper = _upper(parser)
    ranges = _ranges(parser) if parser.accept("_") else []
    if upper := upper or _upper(parser):
        if not ranges or len(ranges[-1]) != 2:
            parser.fail("with an upper limit there is a lower one, as in _{i=1}^{3}", parser.since(mark.start))
        ranges = [(*each, upper) if len(each) == 2 else each for each in ranges]
    parser.deeper()
    parser.in_sums += 1
    sign, body = parser.term()
    parser.in_sums -= 1
    parser.depth -= 1
    span = parser.since(mark.start)
    body = body if sign > 0 else Sum(((sign, body),), body.span)
    if not ranges:
        used = {part for letter in letters(body) for part in letter.name.partition("_")[2]}
        if len(indices := used.intersection(_INDICES)) != 1:
            parser.fail(rf"it is not clear what this runs over. Write {parser.source(mark.span)}_{{i=1}}^{{d}}", span)
        ranges = [(Letter(min(indices), mark.span),)]
    for each in reversed(ranges):
        body = Call(mark.value, (body, *each), span)
    return body


def _upper(parser: Grammar) -> Node | None:
    if not parser.sees("^"):
        return None
    if parser.peek(1).kind == "letter":  # in ^d x_i, and in ^d2x_i, it is the one letter
        parser.take()
        return parser.argument()
    return parser.exponent()


def _ranges(parser: Grammar) -> list[tuple[Node, ...]]:
    """`i`, `i=1`, `i,j=1` or `i<j`: each index with its limits, the outer one first."""
    opener = parser.token
    if opener.kind not in ("{", "("):
        return [(_index(parser),)]
    parser.take()
    indices = [_index(parser)]
    while parser.accept(","):
        indices.append(_index(parser))
    ranges: list[tuple[Node, ...]] = [(index,) for index in indices]
    if parser.sees("relation"):
        relation = parser.take()
        if relation.value == "=":
            lower = parser.sum()
            ranges = [(index, lower) for index in indices]
        elif relation.value in ("<", "<=") and len(indices) == 1:
            outer, one = _index(parser), Number(atoms.ONE, relation.span)
            last = outer if relation.value == "<=" else Sum(((1, outer), (-1, one)), outer.span)
            ranges = [(outer,), (indices[0], one, last)]
        else:
            parser.fail("a sum runs over i, i=1, i,j or i<j", relation.span)
    parser.close(opener, CLOSERS[opener.kind])
    return ranges


def _index(parser: Grammar) -> Letter:
    if not parser.sees("letter") or len(parser.token.value) > 1:
        parser.fail("the index of a sum is one Latin letter, as in _{i=1}^{3}")
    token = parser.take()
    return Letter(token.value, token.span)
