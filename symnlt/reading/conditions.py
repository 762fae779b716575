r"""Side conditions on parameters: (a > b > 0), (m, n \in R, m \neq 0), k \in (0, 1]."""

from fractions import Fraction

from symnlt.reading.cursor import CLOSERS, SEPARATORS
from symnlt.reading.expression import Parser
from symnlt.reading.tokens import Token
from symnlt.reading.tree import Condition, Letter, Node, Number, Sum, letters

PARAMETRIC = "this gives one coordinate of a curve by a parameter. Eliminate the parameter, and give one equation"


def read_conditions(text: str) -> tuple[Condition, ...]:
    parser = Parser(text)
    parser.drop_punctuation()
    mark_brackets(parser)
    return trailing(parser)


def mark_brackets(parser: Parser) -> None:
    """Tells the parser which brackets hold a relation, so that it does not take them for factors."""
    opened: list[list[Token]] = []  # each open bracket, and the relations directly inside it
    for token in parser.tokens[parser.at :]:
        if token.kind in CLOSERS:
            opened.append([token])
        elif opened and token.kind == "relation":
            opened[-1].append(token)
        elif opened and token.kind in CLOSERS.values() and len(closed := opened.pop()) > 1:
            parser.stops.add(closed[0].start)


def trailing(parser: Parser) -> tuple[Condition, ...]:
    """All the conditions from here to the end."""
    found: list[Condition] = []
    while not parser.sees("stop"):
        while parser.token.kind in SEPARATORS:
            parser.take()
        if parser.token.start in parser.stops:
            opener = parser.take()
            parser.accept("and")
            found += _list(parser)
            parser.close(opener, CLOSERS[opener.kind])
        else:
            found += _list(parser)
    return tuple(found)


def _list(parser: Parser) -> list[Condition]:
    found = _chain(parser)
    while parser.token.kind in SEPARATORS and parser.peek(1).start not in parser.stops:
        comma = parser.take().kind == ","
        parser.accept("and")
        more = _chain(parser)
        if comma and found and more and _could_be_shared(found[-1], more[0]):
            span = found[-1].left.span[0], more[0].right.span[1]
            parser.fail("this could bound both letters on both sides, or each on one. Write 'and', or 0<a<1", span)
        found += more
    return found


def _could_be_shared(before: Condition, after: Condition) -> bool:
    """As in 0 < a, b < 1."""
    inner = isinstance(before.right, Letter) and isinstance(after.left, Letter) and before.right.name != after.left.name
    return inner and not letters(before.left, after.right) and before.relation[0] == after.relation[0] in "<>"


def _chain(parser: Parser) -> list[Condition]:
    """a > b > 0, or a, b > 0, which speaks of both."""
    subjects = [parser.sum()]
    while isinstance(subjects[-1], Letter) and parser.accept(","):
        subjects.append(parser.sum())
    if not parser.sees("relation"):
        span = parser.since(subjects[0].span[0])
        parser.fail(
            "this is neither part of the equation nor a condition such as a > 0. Delete it, or join it on", span
        )
    found: list[Condition] = []
    while parser.sees("relation"):
        relation = parser.take().value
        if relation == "in":
            return found + _membership(parser, subjects)
        both = relation == "!=" and parser.accept("±")
        right = parser.sum()
        for value in [right, Sum(((-1, right),), right.span)] if both else [right]:
            found += [Condition(subject, relation, value) for subject in subjects]
        subjects = [right]
    return found


def _membership(parser: Parser, subjects: list[Node]) -> list[Condition]:
    token = parser.take()
    zero = Number(Fraction(0), token.span)
    bounds: list[tuple[str, Node]] = []
    if token.kind in ("(", "["):
        if not parser.accept("-", "∞"):
            bounds.append((">" if token.kind == "(" else ">=", parser.sum()))
        if not parser.accept(","):
            parser.fail("an interval has two ends with a comma between them")
        upper = None if parser.accept("∞") or parser.accept("+", "∞") else parser.sum()
        if parser.token.kind not in (")", "]"):
            parser.close(token, ")")
        relation = "<" if parser.take().kind == ")" else "<="
        bounds += [] if upper is None else [(relation, upper)]
    elif token.kind in ("letter", "vector") and token.value in ("R", "Z", "N"):
        mark = next((mark for mark in "+-*" if _accept_script(parser, mark)), "")
        bounds += [] if token.value == "R" else [("integer", zero)]
        bounds += [(">=", zero)] if token.value == "N" else []
        bounds += [({"+": ">", "-": "<", "*": "!="}[mark], zero)] if mark else []
    else:
        parser.fail("the sets that symnlt knows are R, Z, N, R^+ and intervals such as (0, 1]", token.span)
    return [Condition(subject, relation, bound) for subject in subjects for relation, bound in bounds]


def _accept_script(parser: Parser, mark: str) -> bool:
    forms = [(mark,), *((script, mark) for script in "^_"), *((script, "{", mark, "}") for script in "^_")]
    return any(parser.accept(*form) for form in forms)
