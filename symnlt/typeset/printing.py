"""Trees and values as terminal text and as LaTeX. The grammar reads both back to the same value."""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

import sympy as sp

from symnlt.exact.signs import approximate
from symnlt.reading.spelling import ACCENTS, GREEK
from symnlt.reading.tree import Call, Equation, Given, Letter, Node, Number, Power, Product, Quotient, Sum, children
from symnlt.reading.vectors import CALLS
from symnlt.reading.words import is_product
from symnlt.typeset import nodes, numerals
from symnlt.typeset.formula import ZERO, Formula, bracket, fill, join, relate
from symnlt.typeset.numerals import ORDINARY, in_full
from symnlt.typeset.sympy_text import code

_NAME = re.compile(rf"({'|'.join(GREEK)}|[A-Za-z])({'|'.join(ACCENTS)})?((?:prime)*)(?:_?([0-9]+)|_([-+,A-Za-z0-9]+))?")
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
LONGEST = 240  # the most entries of a vector, or terms of a sum, that an abridged form shows in full


@lru_cache(maxsize=1024, typed=True)  # an account measures a value before it prints it
def show(value: sp.Expr) -> Formula:
    return written(nodes.tree_of(value))


def text(value: sp.Expr) -> str:
    return show(value).text


def listing(size: int, entry: Callable[[int], Formula], *, abridged: bool = False) -> Formula:
    if abridged and size > LONGEST:
        return bracket(join([*map(entry, range(10)), Formula("…", r"\dots"), *map(entry, range(size - 3, size))]))
    return bracket(join(map(entry, range(size))))


def vector(values: Sequence[sp.Expr], *, abridged: bool = False) -> Formula:
    return listing(len(values), lambda i: ZERO if values[i] is sp.S.Zero else show(values[i]), abridged=abridged)


def abridged_sum(first: Sequence[nodes.Signed], last: Sequence[nodes.Signed]) -> Formula:
    rest = _sum([(1, nodes.number(0)), *last])
    return fill("@ + …@", r"@ + \dots@", _sum(first), Formula(rest.text[1:], rest.latex[1:]))


def decimal(value: sp.Expr, digits: int = 4) -> Formula:
    """A constant, rounded to this many significant digits."""
    return numerals.significant(approximate(value, 4 * digits + 20), digits)


def _ends(value: sp.Expr) -> bool:
    return bool(value.is_Rational and numerals.ends(value.q))


def as_decimal(value: sp.Expr) -> sp.Expr:
    """The same value in a form that is shown as a decimal, if it is a finite one."""
    if value.is_Integer or not _ends(value):
        return value
    digits = in_full(Fraction(value.p, value.q))
    return sp.Float(digits, len(digits) + 20)


def reads_as_decimals(values: Sequence[sp.Expr]) -> bool:
    """Whether they are all finite decimals, and shorter so. 1/25 and 1/100 are a textbook's, and stay as they are."""
    parts = [value for value in values if not value.is_Integer]
    if not all(map(_ends, parts)) or all(abs(value.p) == 1 for value in parts):
        return False
    return sum(len(in_full(Fraction(value.p, value.q))) - len(code(value)) for value in parts) < 0


def equation(source: Equation) -> Formula:
    left, *right = (
        abridged_sum(side.terms[:10], side.terms[-3:])
        if isinstance(side, Sum) and len(side.terms) > LONGEST
        else written(side)
        for side in source.sides
    )
    return relate(left, source.relation, *right) if right else left


def comparisons(conditions: Iterable[sp.Basic]) -> list[Formula]:
    """Conditions that all hold, with a > b and b > 0 run together as a > b > 0, and likewise A = B = 0."""
    chains: list[Formula] = []
    last = None
    for condition in conditions:
        if isinstance(condition, sp.Contains):
            chains.append(fill("@ ∈ Z", r"@ \in \mathbb{Z}", show(condition.args[0])))
            last = None
            continue
        linked = last is not None and last.rhs == condition.lhs and last.rhs.free_symbols
        if last is not None and last.rel_op == condition.rel_op == "==" and _is_zeroed(last) and _is_zeroed(condition):
            chains[-1] = relate(
                Formula(*(part.removesuffix(" = 0") for part in chains[-1])), "=", *map(show, condition.args)
            )
        elif last is not None and last.rel_op == condition.rel_op == "!=" and is_mirror(last, condition):
            chains[-1] = either_sign(condition)
        elif last is not None and linked and last.rel_op[0] == condition.rel_op[0] != "!":
            chains[-1] = relate(chains[-1], condition.rel_op, show(condition.rhs))
        else:
            chains.append(relate(show(condition.lhs), condition.rel_op, show(condition.rhs)))
        last = condition
    return chains


def is_mirror(one: sp.Basic, other: sp.Basic) -> bool:
    return type(one) is type(other) and one.args == (other.args[0], -other.args[1]) and not other.args[1].is_Add


def either_sign(condition: sp.Rel) -> Formula:
    return relate(show(condition.lhs), condition.rel_op, fill("±@", r"\pm @", written(nodes.signed(condition.rhs)[1])))


def _is_zeroed(condition: sp.Rel) -> bool:
    return bool(condition.lhs.is_Symbol and condition.rhs == 0)


@lru_cache(maxsize=1024)
def symbol(name: str) -> Formula:
    parts = _NAME.fullmatch(name)
    if not parts:  # a word, or a SymPy symbol with any name at all
        safe = re.sub(r"[^A-Za-z0-9]+", r"\\_", name)
        return Formula(name, rf"\mathit{{{safe}}}")
    base, accent, primes, digits, word = parts.groups("")
    plain, tex = (GREEK[base], f"\\{base}") if base in GREEK else (base, base)
    if accent:
        plain, tex = plain + ACCENTS[accent], f"\\{accent}{{{tex}}}"
    marks = "'" * (len(primes) // len("prime"))
    if digits:
        index = digits if base in "xyzXYZw" else digits.translate(LOWERED)
    else:
        index = f"_{word}" if len(word) == 1 else f"_{{{word}}}" if word else ""
    return Formula(plain + index + marks, tex + (f"_{{{digits or word}}}" if index else "") + marks)


def written(node: Node) -> Formula:
    if type(node) is Number:
        whole, bottom = node.value.as_integer_ratio()
        if bottom == 1 and whole < ORDINARY:
            return _whole(whole)
    return _WRITERS[type(node)](node)


@lru_cache(maxsize=1024)
def _whole(number: int) -> Formula:
    return Formula(str(number), str(number))


def _number(node: Number) -> Formula:
    return numerals.numeral(in_full(node.value)) if (short := _scientific(node)) is node else written(short)


def _quotient(node: Quotient) -> Formula:
    top, bottom, _ = node
    above, below = written(top), written(bottom)
    over = f"({above.text})" if type(top) in (Sum, Quotient) else above.text
    under = f"({below.text})" if type(_scientific(bottom)) in (Sum, Quotient, Product) else below.text
    if len(above.text) > 60 and isinstance(top, Sum):  # a line cannot break over a fraction bar
        return Formula(f"{over}/{under}", rf"\frac{{1}}{{{below.latex}}} {bracket(above).latex}")
    return Formula(f"{over}/{under}", rf"\frac{{{above.latex}}}{{{below.latex}}}")


def _power(node: Power) -> Formula:
    base, exponent, _ = node
    low, high = written(base), written(exponent)
    whole = (
        isinstance(base, Letter | Given)
        or _is_call(base, "norm", "inner", "matrix")
        or low.text.isdecimal()
        or low.text == "π"
    )
    raised = high.text.translate(_RAISED) if re.fullmatch("-?[0-9]+", high.text) else f"^({high.text})"
    low = low if whole else bracket(low)
    return Formula(low.text + raised, f"{low.latex}^{{{high.latex}}}")


_WRITERS: dict[type, Callable[[Any], Formula]] = {
    Number: _number,
    Letter: lambda node: _bold(node.name) if node.bold else symbol(node.name),
    Given: lambda node: symbol(node.value.name) if node.value.is_Symbol else _root_of(node.value),
    Sum: lambda node: _sum(node.terms),
    Product: lambda node: _product(node.factors),
    Quotient: _quotient,
    Power: _power,
    Call: lambda node: (_of_vectors if node.name in CALLS else _call)(node.name, node.arguments),
}


def matrix(rows: Sequence[Sequence[Formula]]) -> Formula:
    cells = join((join(row, ", ", " & ") for row in rows), "; ", r" \\ ")
    return fill("[@]", r"\begin{pmatrix}@\end{pmatrix}", cells)


def _scientific(node: Node) -> Node:
    """A number with a long run of zeros, as 3·10⁴⁰."""
    if not isinstance(node, Number) or max(node.value.as_integer_ratio()) < ORDINARY:
        return node
    if Fraction(1, ORDINARY) < node.value < ORDINARY:
        return node
    digits = in_full(node.value)
    small = digits.startswith("0.")
    power = -len(re.split("[1-9]", digits)[0]) + 1 if small else len(digits) - len(digits.rstrip("0"))
    if abs(power) < 15:
        return node
    exponent = nodes.total([(1 if power > 0 else -1, nodes.number(abs(power)))])
    return nodes.product(
        [nodes.number(node.value / Fraction(10) ** power), Power(nodes.number(10), exponent, node.span)]
    )


def _sum(terms: Sequence[tuple[int, Node]]) -> Formula:
    plain: list[str] = []
    tex: list[str] = []
    for place, (sign, term) in enumerate(terms):
        mark = ("" if sign > 0 else "-") if place == 0 else (" + " if sign > 0 else " - ")
        body = bracket(written(term)) if isinstance(term, Sum) else written(term)
        plain += mark, body.text
        tex += mark, body.latex
    return Formula("".join(plain), "".join(tex))


def _product(factors: Sequence[Node]) -> Formula:
    if len(factors) == 2 and type(factors[0]) is Number and _is_call(factors[1], "root"):
        scale, root = map(written, factors)
        if scale.text.isdecimal() and root.text[0] == "√":  # 3√2, which is most of what a conic's measures hold
            return Formula(scale.text + root.text, f"{scale.latex} {root.latex}")
    plain: list[str] = []
    tex: list[str] = []
    before: Node | None = None
    # 4·3 is an old way to print 4.3.
    dot = " · " if any(isinstance(a, Number) and isinstance(b, Number) for a, b in pairwise(factors)) else "·"
    for factor in factors:
        open_ended = _is_call(factor, "sum", "product") and factor is not factors[-1]
        part = bracket(written(factor)) if isinstance(factor, Sum | Product) or open_ended else written(factor)
        if isinstance(factor, Quotient):
            part = part._replace(text=f"({part.text})")
        if before is not None:
            bracketed = part.text.startswith("(")
            function = isinstance(before, Call) and before.name not in ("root", "pi", "abs", *CALLS)
            called = bracketed and re.fullmatch(r"(f|g|\\[pP]hi)'*", tex[-1])
            numeric = part.latex[0].isdigit() or (
                isinstance(factor, Quotient) and isinstance(before, Number | Quotient)
            )
            spelt_out = isinstance(before, Number) and (len(plain) > 1 or before.value in (0, 1)) and len(factors) > 2
            dotted = numeric or spelt_out or called or (function and not isinstance(factor, Call))
            tex.append(r" \cdot " if dotted else " ")
            apart = dotted or not _adjoins(plain[-1], part.text, "".join(plain[-12:]))
            if _is_call(before, *CALLS) or _is_call(factor, *CALLS):  # beside a vector, a · would be a dot product
                apart = dotted or (_is_call(before, "matrix") and _is_call(factor, "matrix"))
            plain.append(dot if apart else "")
        plain.append(part.text)
        tex.append(part.latex)
        before = factor
    return Formula("".join(plain), "".join(tex))


def _adjoins(left: str, right: str, so_far: str) -> bool:
    """Whether two factors read well, and read back, with nothing between them: 2x, x1x2, 4ac and a(x + 1)."""
    if re.match("[A-Za-z]{2}", left) or re.match("[A-Za-z]{2}", right) or left[0] in "√∛|\\" or right[0] in "|\\":
        return False
    if right[0] in "√∛" and left[-1] in "⁰¹²³⁴⁵⁶⁷⁸⁹":  # it could be the root's index
        return False
    if left[0].isdigit() or "(" in (left[0], right[0]):
        return left.replace(".", "").isdigit() or not left[0].isdigit()
    if re.search("[0-9_]", left):
        return left[0] in "xX" and right[0] == left[0]
    run = re.search("[A-Za-z]*$", so_far + right[0])
    return right[0].isalpha() and (run is None or len(run[0]) < 2 or is_product(run[0]))


def _call(name: str, arguments: Sequence[Node]) -> Formula:
    parts = list(map(written, arguments))
    if name == "pi":
        return Formula("π", r"\pi")
    single = type(arguments[0]) in (Number, Letter, Given) or parts[0].text == "π"
    simple = single and (parts[0].text.isdecimal() or not re.match("[A-Za-z]{2}", parts[0].text))
    closed = parts[0] if simple else bracket(parts[0])
    if name == "root":
        index = parts[1].text
        if index == "2":
            return Formula(f"√{closed.text}", rf"\sqrt{{{parts[0].latex}}}")
        plain = f"∛{closed.text}" if index == "3" else f"({closed.text}^(1/{index}))"
        return Formula(plain, rf"\sqrt[{parts[1].latex}]{{{parts[0].latex}}}")
    if name == "degrees":
        return fill("@°", r"@^{\circ}", closed)
    if name == "abs":
        return fill("abs(@)" if "|" in parts[0].text else "|@|", r"\left|{@}\right|", parts[0])
    if name == "binomial":
        return fill(r"\binom{@}{@}", r"\binom{@}{@}", *parts)
    if len(parts) == 2:
        return fill("log_{@}@", r"\log_{@}@", parts[1], bracket(parts[0]))
    name = {"log": "ln", "asin": "arcsin", "acos": "arccos", "atan": "arctan"}.get(name, name)
    return fill(f"{name}@", r"\operatorname{sign}@" if name == "sign" else f"\\{name}@", bracket(parts[0]))


def _is_call(node: Node, *names: str) -> bool:
    return isinstance(node, Call) and node.name in names


def _bold(name: str) -> Formula:
    plain = symbol(name)
    latex = re.sub(r"[A-Za-z](?=[}_']|$)(?<![A-Za-z]{2})", r"\\mathbf{\g<0>}", plain.latex, count=1)
    return plain._replace(latex=rf"\boldsymbol{{{latex}}}" if latex == plain.latex else latex)


def _of_vectors(name: str, arguments: Sequence[Node]) -> Formula:
    if name == "matrix":
        return matrix([list(map(written, children(row))) for row in arguments])
    parts = list(map(written, arguments))
    if name == "tuple":
        return listing(len(parts), parts.__getitem__, abridged=True)
    if name == "inner":
        return fill("⟨@⟩", r"\langle @ \rangle", join(parts))
    if name == "norm":
        norm = fill("‖@‖", r"\lVert @ \rVert", parts[0])
        return fill("@_@", "@_{@}", norm, parts[1]) if parts[1:] else norm
    closed = [bracket(part) if isinstance(node, Sum) else part for node, part in zip(arguments, parts, strict=True)]
    if name == "dot":
        return join(closed, "·", r" \cdot ")
    if name == "transpose":
        whole = isinstance(arguments[0], Letter) or _is_call(arguments[0], "tuple", "matrix")
        return fill(
            "@ᵀ", r"{@}^{\top}" if "'" in parts[0].latex else r"@^{\top}", parts[0] if whole else bracket(parts[0])
        )
    mark = Formula("∑", r"\sum") if name == "sum" else Formula("∏", r"\prod")
    mark = fill("@_{@}", "@_{@}", mark, join(parts[1:3], "=", "="))
    return join([fill("@^{@}", "@^{@}", mark, parts[3]) if parts[3:] else mark, closed[0]], " ", " ")


def _root_of(root: sp.CRootOf) -> Formula:
    """The k-th smallest real root of a polynomial in t."""
    polynomial = show(root.poly.as_expr().xreplace({root.poly.gen: sp.Symbol("t")}))
    place = str(root.index + 1)
    return fill(f"root{place.translate(LOWERED)}@", rf"\operatorname{{root}}_{{{place}}}@", bracket(polynomial))
