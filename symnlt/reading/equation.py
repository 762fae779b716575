"""A whole equation, with what surrounds it in a book.

statement = label? head? (sum (relation sum)? | "sign" "(" sum ")") conditions? punctuation?
"""

import re
from collections.abc import Collection

from symnlt.reading import atoms, conditions
from symnlt.reading.cursor import CLOSERS
from symnlt.reading.expression import Parser, is_equation_number
from symnlt.reading.spelling import TIGHT, WIDE
from symnlt.reading.tree import Call, Equation, Node, Number, letters


def read_equation(text: str, names: Collection[str] = ()) -> Equation:
    parser = Parser(text, names)
    _unwrap(parser)
    if parser.sees("stop"):
        parser.fail("there is no equation here. Type one such as x^2 + y^2 = 1")
    _skip_label(parser)
    conditions.mark_brackets(parser)
    start = parser.token.start
    arguments = _head(parser)
    head = start, parser.tokens[parser.at - 2].end
    first = parser.token
    left, relation, right = _relation(parser)
    signed = False
    if isinstance(left, Call) and first.value == left.name == "sign" and not relation:
        left, signed = left.arguments[0], True
    if arguments and not signed:
        if relation and not (isinstance(right, Number) and right.value == 0):
            parser.fail("after a head such as f(x, y) = there is a score, which is compared with 0 only", head)
        names = {letter.name for letter in letters(left)}
        if not names:
            parser.fail("the function's formula is not given. Write it out, as in f(x, y) = x^2 + y^2 - 1", head)
        if len(arguments) == 1 and arguments[0] in names:
            formula = parser.source(left.span)
            parser.doubt(head, f"the graph y = {formula}", f"the boundary {formula} = 0")
    if parser.token.kind not in ("stop", ",", ";", "and") and parser.token.start not in parser.stops:
        if parser.token.gap != WIDE:
            parser.unexpected()
    elif parser.sees(",", "number") and parser.peek(1).gap == TIGHT and parser.peek(2).kind != "relation":
        parser.unexpected()
    if not relation and not parser.sees("stop") and not letters(left):
        parser.fail("this looks like an exercise's number. Delete it", left.span)
    declared = tuple(arguments) if len(arguments) > 1 else ()
    return Equation(text, left, relation, right, conditions.trailing(parser), declared)


def _unwrap(parser: Parser) -> None:
    r"""Drops closing punctuation, and brackets around the whole equation, as in \boxed{x = y}."""
    parser.drop_punctuation()
    if parser.token.kind in ("{", "(") and any(token.kind == "relation" for token in parser.tokens):
        closes = parser.pairs()
        while (
            closes.get(parser.at) == len(parser.tokens) - 2 and CLOSERS.get(parser.token.kind) == parser.tokens[-2].kind
        ):
            parser.take()
            parser.cut(-2)
            parser.drop_punctuation()


def _skip_label(parser: Parser) -> None:
    """Steps over a name such as `C_1:`, and refuses a leading number that could be an exercise's."""
    kinds = [token.kind for token in parser.tokens[parser.at : parser.at + 10]]
    if ":" in kinds:
        label = kinds[: kinds.index(":")]
        if label.count("letter") in (1, 2) and set(label) <= {"letter", "number", "_", "'", "{", "}", "(", ")"}:
            parser.at += len(label) + 1
    elif parser.token.kind in ("(", "[") and _is_item_number(parser):
        span = parser.token.start, parser.tokens[parser.pairs()[parser.at]].end
        parser.fail("this could be an equation number or a factor. Delete it, or write * after it", span)
    elif re.match(
        r"[0-9]+(\s*[)）、]|[.．]\s*[^0-9eE*/^\s]|[.．]\s+[0-9]|[,，](?![0-9]))", parser.text[parser.token.start :]
    ):
        parser.fail("this looks like an exercise's number. Delete it", (parser.token.start, parser.token.end + 1))


def _is_item_number(parser: Parser) -> bool:
    """Whether a bracket at the start, such as (2), may number the exercise. In (2)x + (3)y it is a coefficient."""
    if (end := parser.pairs().get(parser.at)) is None:
        return False
    bracket, following = parser.tokens[end], parser.tokens[end + 1]
    typed = parser.source((parser.token.start, bracket.end))
    if not is_equation_number(typed) or following.kind in ("relation", "*", "/", "^", "**", "stop"):
        return False
    if following.gap != TIGHT or typed[0] != "(":
        return True
    alike = re.search(r"\(-?[0-9.]+\)", parser.text[bracket.end :])
    return not alike and re.fullmatch(r"\(([0-9]{1,2}|[A-Da-d])\)", typed) is not None and following.kind != "+"


def _head(parser: Parser) -> list[str]:
    """Steps over `f(x, y) =`, or over `y =` before sign(...). Returns the head's arguments."""
    tokens = parser.tokens[parser.at : parser.at + 200]
    equals = next((index for index, token in enumerate(tokens) if token.kind == "relation"), 0)
    if not equals or tokens[equals].value != "=" or tokens[0].kind not in ("letter", "accent"):
        return []
    kinds = [token.kind for token in tokens[:equals]]
    if not set(kinds) <= {"letter", "vector", "accent", "combining", "number", "_", "{", "}", "(", ")", ",", ";"}:
        return []
    start = parser.at
    atoms.letter(parser)
    arguments = []
    if parser.accept("("):
        while atoms.starts_letter(parser):
            arguments.append(parser.take().value + "[]" if parser.sees("vector") else atoms.letter(parser).name)
            if not parser.accept(","):
                break
        if arguments and parser.accept(")", "relation"):
            return arguments
    elif parser.sees("relation") and parser.peek(1).value == "sign":
        parser.take()
        return []
    parser.at = start
    return []


def _relation(parser: Parser) -> tuple[Node, str, Node | None]:
    left = parser.sum()
    if not parser.sees("relation"):
        return left, "", None
    relation = parser.take()
    if relation.value in ("!=", "in"):
        parser.fail("a boundary is given by =, <, >, <= or >=", relation.span)
    right = parser.sum()
    if parser.sees("relation"):
        parser.fail("a second relation makes a second boundary. Give one at a time, and put a condition in brackets")
    return left, relation.value, right
