"""A piece of mathematics in its two printed forms. This module needs no SymPy, so `price` can use it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Formula(NamedTuple):
    text: str
    latex: str

    def __str__(self) -> str:
        return self.text


ZERO = Formula("0", "0")
RELATIONS = {
    "=": Formula("=", "="),
    "==": Formula("=", "="),
    "<": Formula("<", "<"),
    ">": Formula(">", ">"),
    "<=": Formula("≤", r"\le"),
    ">=": Formula("≥", r"\ge"),
    "!=": Formula("≠", r"\ne"),
    "~": Formula("≈", r"\approx"),
}


def fill(text: str, latex: str, *parts: Formula) -> Formula:
    """Puts the parts in the place of each `@` in both templates.

    >>> fill("|@|", r"\\lvert @\\rvert", Formula("a", "a")).text
    '|a|'
    """

    def filled(template: str, pieces: list[str]) -> str:
        first, *rest = template.split("@")
        return first + "".join(piece + after for piece, after in zip(pieces, rest, strict=True))

    return Formula(filled(text, [part.text for part in parts]), filled(latex, [part.latex for part in parts]))


def join(parts: Iterable[Formula], text: str = ", ", latex: str = r",\ ") -> Formula:
    parts = list(parts)
    return Formula(text.join([part.text for part in parts]), latex.join([part.latex for part in parts]))


def relate(left: Formula, relation: str, *others: Formula) -> Formula:
    mark = RELATIONS[relation]
    return join([left, *others], f" {mark.text} ", f" {mark.latex} ")


def equal(*stages: Formula) -> Formula:
    """a = b = c, with no stage twice."""
    return join(dict.fromkeys(stages), " = ", " = ")


def bracket(inside: Formula) -> Formula:
    r"""Round brackets. A line cannot break between \left and \right, so a long formula gets brackets of fixed size."""
    text, latex = inside
    if r"\frac" not in latex:
        return Formula(f"({text})", f"({latex})")
    return Formula(f"({text})", rf"\left({latex}\right)" if len(text) < 50 else rf"\Bigl({latex}\Bigr)")
