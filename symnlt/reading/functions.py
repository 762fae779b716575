r"""Roots and functions, and how far an argument without brackets reaches: \sin 2\theta, \cos 30^\circ, √3."""

from fractions import Fraction

from symnlt import limits
from symnlt.reading import atoms
from symnlt.reading.cursor import Grammar
from symnlt.reading.spelling import TIGHT
from symnlt.reading.tree import Call, Node, Number, Power, Product, children


def call(parser: Grammar) -> Node:
    parser.deeper()
    node = _root(parser) if parser.token.kind == r"\sqrt" or parser.token.value in ("sqrt", "cbrt") else _named(parser)
    parser.depth -= 1
    if _nesting(node) > limits.FUNCTION_NESTING:
        parser.fail(f"functions and roots nest at most {limits.FUNCTION_NESTING} deep", node.span)
    return node


def _nesting(node: Node) -> int:
    return isinstance(node, Call) + max(map(_nesting, children(node)), default=0)


def _root(parser: Grammar) -> Node:
    token = parser.take()
    index: Node = Number(Fraction(3 if token.value == "cbrt" else 2), token.span)
    if token.kind == r"\sqrt" and parser.token.kind == "[":
        index = parser.enclosed()
    if parser.token.kind in ("(", "{", "["):
        inside = parser.enclosed()
    elif token.kind == r"\sqrt":
        inside = parser.argument()
    else:
        inside = parser.primary()
        # A variable after √3 cannot be under the root of a polynomial; a parameter or a power could be.
        following = parser.token
        if following.kind == "^" or (parser.continues() and following.kind == "letter" and not _is_variable(parser)):
            radicand, more = parser.source(inside.span), parser.source(following.span)
            more = "^..." if following.kind == "^" else f"*{more}"
            parser.doubt((token.start, following.end), f"sqrt({radicand}){more}", f"sqrt({radicand}{more})")
    return Call("root", (inside, index), parser.since(token.start))


def _is_variable(parser: Grammar) -> bool:
    return parser.token.value in (parser.names or set("xyzXYZ"))


def _named(parser: Grammar) -> Node:
    token = parser.take()
    name = token.value
    base = None
    if name == "log" and parser.accept("_"):
        base = parser.argument() if parser.tex or parser.token.kind != "number" else parser.primary()
    elif name == "log" and parser.sees("number", "(") and parser.token.gap == TIGHT:  # Python's log10(…)
        base = parser.primary()
    elif name == "log" and parser.text[token.start] == "\\":
        parser.doubt(token.span, r"\ln", r"\log_{10}")
    power = None
    if parser.token.kind == "^":
        power = parser.exponent()
        if not isinstance(power, Number):
            parser.doubt(parser.since(token.start), f"the inverse function (arc{name})", f"a power, ({name}(t))^(-1)")
    argument = parser.enclosed() if parser.token.kind in ("(", "[", "{") else _bare_argument(parser, name)
    span = parser.since(token.start)
    node = Call("log" if name == "ln" else name, (argument,) if base is None else (argument, base), span)
    return node if power is None else Power(node, power, span)


def _bare_argument(parser: Grammar, name: str) -> Node:
    """A number, a letter or a fraction, or a number and then a letter. Only another function may follow it."""
    start = parser.token.start
    argument = parser.factor()
    if isinstance(argument, Number) and parser.continues() and (atoms.starts_letter(parser) or parser.sees("pi")):
        argument = Product((argument, parser.factor()), parser.since(start))
    typed = parser.source(argument.span)
    if isinstance(argument, Power):
        base, power = parser.source(argument.base.span), parser.source(argument.exponent.span)
        parser.doubt(argument.span, f"{name}({base})^{power}", f"{name}({typed})")
    closed = isinstance(argument, Call) and argument.name == "degrees"
    if not closed and (parser.sees("/") or (parser.continues() and not parser.sees("function"))):
        end = parser.peek(parser.sees("/")).end
        more = ("" if parser.sees("/") else "*") + parser.source((parser.token.start, end))
        parser.doubt((start, end), f"{name}({typed}){more}", f"{name}({typed}{more})")
    return argument
