"""Numbers, points and equations as a student lists them, and how near they come to the right ones."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from enum import IntEnum
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple, TypeVar

import sympy as sp

from symnlt.errors import SymnltError
from symnlt.exact.signs import sign
from symnlt.marking.effort import require_modest
from symnlt.marking.tolerance import LEAST_PLACES
from symnlt.polynomials.expansion import Expander
from symnlt.reading.givens import both_signs, points_in
from symnlt.reading.lists import read_list
from symnlt.reading.screening import split_outside_brackets
from symnlt.reading.tree import Node, Number, letters, walk

Given = TypeVar("Given")
Right = TypeVar("Right")

_WIDE = {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)} | {ord("、"): ",", ord("\n"): ";"}
_CAPTION = re.compile(
    r"[A-Za-z\u4e00-\u9fff][-A-Za-z\u4e00-\u9fff ]+?(?::|为|是| is | are (?:at )?| at )"
    r"|(?i:cent(?:er|re)|vert(?:ex|ices)|foc(?:us|i)) ?(?=\()"
)
_BETWEEN = r"(?<!\\)[,;&]|\b(?:and|or)\b|[和或与]"
_LEAST_DIGITS = 4  # as a key prints them


class Closeness(IntEnum):
    WRONG = 0
    ROUGH = 1  # right to fewer decimals than are asked for, or cut off and not rounded
    RIGHT = 2


class Quantity(NamedTuple):
    value: sp.Expr
    error: sp.Expr = sp.S.Zero  # half a unit in the last place of each decimal in it
    is_fine: bool = True  # whether those decimals are long enough to count

    def against(self, right: sp.Expr) -> Closeness:
        if not (way := sign(difference := self.value - right)):
            return Closeness.RIGHT
        if not self.error or sign((gap := way * difference) - 2 * self.error) >= 0:
            return Closeness.WRONG
        # A short decimal may only have lost its zeros, as 2.99 has for 2.990.
        allowed = self.error if self.is_fine else sp.Rational(1, 2 * 10**LEAST_PLACES)
        return Closeness.RIGHT if sign(gap - allowed) <= 0 else Closeness.ROUGH


def all_against(given: Sequence[Quantity], right: Sequence[sp.Expr]) -> Closeness:
    """Entry by entry."""
    if len(given) != len(right):
        return Closeness.WRONG
    return min(each.against(value) for each, value in zip(given, right, strict=True))


def in_any_order(
    given: Sequence[Given], right: Sequence[Right], against: Callable[[Given, Right], Closeness]
) -> Closeness:
    """The best way to give each item a right one of its own. Some right ones may be left over."""
    if len(given) > len(right):
        return Closeness.WRONG
    table = [[against(each, value) for value in right] for each in given]
    ways = permutations(range(len(right)), len(given))
    return max(min(row[place] for row, place in zip(table, way, strict=True)) for way in ways)


def items(text: str) -> list[str]:
    """What a text lists, without a caption such as "foci:", or the decimals that follow an exact value.

    >>> items("foci: (±√5, 0) ≈ (2.236, 0), (-2.236, 0); (0, 1) and (0, 2)")
    ['(±√5, 0)', '(0, 1)', '(0, 2)']
    """
    text = re.sub(r"\$|\\left|\\right|\\[()]", "", text.translate(_WIDE)).strip(" .。;")
    text = text[caption.end() :] if (caption := _CAPTION.match(text)) else text
    text = re.sub(r"\A\s*\\?\{(.*?)\\?\}\Z|\A\s*[\[(]\s*([\[(][^()\[\]]*,.*[\])])\s*[\])]\Z", r"\1\2", text)
    found: list[str] = []
    for clause in split_outside_brackets(text.replace(r"\approx", "≈"), r"(?<!\\);"):
        parts = split_outside_brackets(clause, _BETWEEN)
        while parts:
            exact, about, near = parts.pop(0).partition("≈")
            has_value = about and re.search(r"[0-9π]", re.sub(r"\A\s*[^\W\d]_?\d?\s*=?\s*\Z", "", exact))
            found.append(exact if has_value or not about else near)
            if has_value and re.search(r"±|\\pm", exact):
                del parts[:1]  # the decimals of its other sign
    if not (found := [item.strip() for item in found if item.strip()]):
        raise SymnltError("this holds no value")
    return found


def numbers(text: str) -> list[Quantity]:
    """Of "c = √(25 − 9) = 4", the last counts. Raises `SymnltError` for what is no list of numbers."""
    text = re.sub(r"(?i)\s*(?:deg(?:rees?)?\b|度)", "°", text)
    last = (item.rpartition("=")[2] for item in items(text))
    # Blanks part plain numbers, as in "5 3", but "15 pi" is a product.
    whole = (item if re.fullmatch(r"[-−0-9./ ]*", item) or "," in item else f"1*({item})" for item in last)
    return [number for item in whole for each in both_signs(item) for number in _entries(each)]


def points(text: str, dim: int) -> list[list[Quantity]]:
    """Each point in brackets, perhaps named, perhaps with ±. A single one may go without brackets."""
    listed = list(map(_with_commas, items(text)))
    names, _, bare = zip(*(item.rpartition("=") for item in listed), strict=True)
    if len(bare) == dim and not any("," in each or re.fullmatch(r"\s*[(\[].* .*[)\]]", each) for each in bare):
        if re.sub(r"[\s_{}]", "", "".join(names)) not in ("", "xyz"[:dim], "hk", "x1x2x3"[: 2 * dim]):
            raise SymnltError("these names may not be in the order of the coordinates")
        bare = (f"({', '.join(bare)})",)
    found = [list(_entries(point)) for item in bare for point in _points(item.strip())]
    if any(len(point) != dim for point in found):
        raise SymnltError(f"a point has {dim} coordinates here")
    return found


def _with_commas(point: str) -> str:
    """Where decimals have a comma, a point is written (1; 2)."""
    parts = re.split(r"(?<!\\);", point)
    if len(parts) > 1 and "," in point:
        raise SymnltError("this point has both ; and a comma, which may stand for a decimal point")
    return ",".join(parts)


def _points(item: str) -> Iterable[str]:
    if pair := re.fullmatch(r"\((.*,.*)\)\s*(?:±|\\pm|\+/-)\s*\((.*,.*)\)", item):  # a centre, and a step each way
        centre, step = (split_outside_brackets(each, _BETWEEN) for each in pair.groups())
        if len(centre) == len(step):
            return (", ".join(f"({c}) {way} ({s})" for c, s in zip(centre, step, strict=True)) for way in "+-")
        raise SymnltError("these two points differ in their number of coordinates")
    try:
        return points_in(item)
    except SymnltError as error:  # whose words are for a conic's facts
        raise SymnltError(error.cause.removesuffix(", or the name of a fact")) from None


def equations(text: str) -> Iterator[str]:
    """Each equation of a list, and one with ± twice."""
    for item in items(text):
        if axis := re.fullmatch(r"(?:the )?([xy])[- ]?(?:axis|轴)", item, re.IGNORECASE):
            yield "y = 0" if axis[1] in "xX" else "x = 0"
        elif "=" in item:
            yield from both_signs(item)
        else:
            raise SymnltError("an equation is needed here, such as y = 2x + 1")


@lru_cache(maxsize=4096)  # a class gives the same numbers many times
def _entries(text: str) -> tuple[Quantity, ...]:
    trees = read_list(text)
    require_modest(trees)
    if strangers := letters(*trees):
        raise SymnltError(f"this holds the letter {strangers[0].name}, where numbers are needed")
    return tuple(_quantity(tree, text) for tree in trees)


def _quantity(tree: Node, text: str) -> Quantity:
    typed = (text[slice(*node.span)].strip("()[]{} ") for node in walk(tree) if isinstance(node, Number))
    decimals = [Decimal(each).as_tuple() for each in typed if re.fullmatch(r"[0-9]*\.[0-9]+([eE][-+]?[0-9]+)?", each)]
    shown = [(len(each.digits), -int(each.exponent)) for each in decimals]
    error = sp.Add(*(sp.Integer(10) ** -places / 2 for _, places in shown))
    is_fine = all(places >= LEAST_PLACES or digits >= _LEAST_DIGITS for digits, places in shown)
    return Quantity(Expander(text).value(tree), error, is_fine)
