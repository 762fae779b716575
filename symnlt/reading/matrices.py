"""Explicit matrices. A product of them that comes to one number is written out as a sum as it is read."""

import itertools
import math

from symnlt import limits
from symnlt.reading.cursor import CLOSERS, Cursor, Grammar
from symnlt.reading.tree import Node, Product, Sum, walk

Matrix = list[list[Node]]


def starts(cursor: Cursor) -> bool:
    if cursor.token.kind in ("(", "["):
        return cursor.peek(1).kind == "begin" and cursor.peek(1).value in ("array", "matrix", "smallmatrix")
    return cursor.token.kind == "begin"


def transposed(cursor: Cursor, at: int) -> int:
    """How many tokens a transpose at this place takes, or 0 if there is none."""
    marks = [
        "T" if t.kind == "transpose" else t.value if t.kind == "letter" else t.kind for t in cursor.tokens[at : at + 4]
    ]
    return next((len(form) for form in (["^", "T"], ["^", "{", "T", "}"]) if marks[: len(form)] == form), 0)


def matrix(parser: Grammar) -> Matrix:
    bracket = parser.take() if parser.token.kind != "begin" else None
    opener = parser.take()
    rows = [[parser.sum()]]
    while not (parser.accept("end") or parser.accept("\\\\", "end")):
        if parser.accept("&"):
            rows[-1].append(parser.sum())
        elif parser.accept("\\\\"):
            rows.append([parser.sum()])
        else:
            parser.close(opener, rf"\end{{{opener.value}}}")
    if bracket:
        parser.close(bracket, CLOSERS[bracket.kind])
    if len({len(row) for row in rows}) > 1:
        parser.fail("the rows of this matrix differ in length", parser.since(opener.start))
    if size := transposed(parser, parser.at):
        parser.at += size
        return [list(column) for column in zip(*rows, strict=True)]
    return rows


def product(parser: Grammar) -> Node:
    start = parser.token.start
    chain = [matrix(parser)]
    while len(chain[-1][0]) > 1:
        parser.accept("*")
        if not starts(parser):
            break
        chain.append(matrix(parser))
        if len(chain[-1]) != len(chain[-2][0]):
            parser.fail("the sizes of these matrices do not fit together", parser.since(start))
    span = parser.since(start)
    if len(chain[0]) > 1 or len(chain[-1][0]) > 1:
        parser.fail("matrices must multiply to one number: a row, any matrices and a column, all written out", span)
    paths = math.prod(len(factor) for factor in chain)
    largest = max(sum(1 for _ in walk(entry)) for factor in chain for row in factor for entry in row)
    if paths * largest * len(chain) > limits.SYMBOLIC_TERMS * 10:
        parser.fail("this product of matrices is too large to write out", span)
    terms = []
    for path in itertools.product(*(range(len(factor)) for factor in chain)):
        entries = (factor[i][j] for factor, (i, j) in zip(chain, itertools.pairwise((*path, 0)), strict=True))
        terms.append((1, Product(tuple(entries), span)))
    return Sum(tuple(terms), span, tuple(tuple(map(tuple, factor)) for factor in chain))
