"""Matrices that are written out, and the mark of a transpose."""

from symnlt.errors import Span
from symnlt.reading.cursor import CLOSERS, Cursor, Grammar
from symnlt.reading.tree import Call, Node

Matrix = list[list[Node]]


def starts(cursor: Cursor) -> bool:
    if cursor.token.kind in ("(", "["):
        return cursor.peek(1).kind == "begin" and cursor.peek(1).value in ("array", "matrix", "smallmatrix")
    return cursor.token.kind == "begin"


def transposed(cursor: Cursor, at: int) -> int:
    """How many tokens a transpose at this place takes, or 0 if there is none."""
    if at >= len(cursor.tokens) or cursor.tokens[at].kind != "^":
        return 0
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
    _check_rows(parser, rows, parser.since(opener.start))
    if size := transposed(parser, parser.at):
        parser.at += size
        return [list(column) for column in zip(*rows, strict=True)]
    return rows


def literal(cursor: Cursor, rows: Matrix, span: Span) -> Node:
    _check_rows(cursor, rows, span)
    return Call("matrix", tuple(Call("tuple", tuple(row), span) for row in rows), span)


def _check_rows(cursor: Cursor, rows: Matrix, span: Span) -> None:
    if len({len(row) for row in rows}) > 1:
        cursor.fail("the rows of this matrix differ in length", span)
