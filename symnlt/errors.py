"""Refusals. Each holds its cause, its remedy and its origin as data, and each interface words them in its own way."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

Span = tuple[int, int]


class Origin(NamedTuple):
    """The part of a text that something came from, and where that text stands if it is from a file."""

    text: str
    span: Span
    file: str | None = None
    line: int | None = None

    @property
    def place(self) -> str:
        """As in "sheet.md, line 3", with whatever of that is known."""
        return ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))

    def underlined(self) -> str:
        """That part with a little on each side, and carets under it."""
        start, end = self.span
        end = min(end, start + 50)
        before = ("..." if start > 40 else "") + self.text[max(0, start - 40) : start]
        after = self.text[end : end + 25] + ("..." if len(self.text) > end + 25 else "")
        before, cause, after = map(printable, (before, self.text[start:end], after))
        return f"    {before}{cause}{after}\n    {' ' * width(before)}{'^' * max(1, width(cause))}"


class Option(NamedTuple):
    """An option that a remedy names, by its keyword in Python, and perhaps a value for it.

    >>> print(Option("phi"), Option("degree", 3), Option("let", {"k": 1}))
    phi= degree=3 subs({'k': 1})
    """

    name: str
    value: object = None

    def __str__(self) -> str:
        value = "" if self.value is None else repr(self.value)
        return f"{_CALLS[self.name]}({value or '...'})" if self.name in _CALLS else f"{self.name}={value}"


class Keyword(Option):
    """An option that must be given while the text is read, so that in Python no later call can stand for it."""

    def __str__(self) -> str:
        return f"{self.name}="


_CALLS = {"let": "subs", "assume": "assume", "separable": "separate", "rotate": "rotated"}  # calls in Python
Spelling = Callable[[Option], str]  # how one interface writes an option


class SymnltError(ValueError):
    """Input that symnlt will not take.

    The remedy is a sentence in pieces, so that the command line can write --phi where Python writes phi=.

    >>> print(SymnltError("the map is too large", "List its terms with ", Option("phi")))
    the map is too large. List its terms with phi=
    """

    def __init__(self, cause: str, *remedy: str | Option, origin: Origin | None = None) -> None:
        super().__init__(cause, *remedy)
        self.cause, self.remedy, self.origin = cause, remedy, origin

    def message(self, spell: Spelling = str) -> str:
        """The cause and the remedy."""
        remedy = "".join(spell(part) if isinstance(part, Option) else part for part in self.remedy)
        return f"{self.cause}. {remedy}" if remedy else self.cause

    def worded(self, spell: Spelling = str) -> str:
        """The message, over the text that it is about."""
        shown = self.origin and self.origin.text.strip() and self.origin.underlined()
        return f"{self.message(spell)}\n{shown}" if shown else self.message(spell)

    def __str__(self) -> str:
        place = self.origin and self.origin.place
        return f"{place}: {self.worded()}" if place else self.worded()


class Undecided(SymnltError):
    """A fair question that could not be settled within its budget."""


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def abridged(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def width(text: str) -> int:
    """Columns on a terminal, where an accent takes none and a Chinese character two."""
    return len(text) + sum(map(_extra_columns, re.findall(r"[^\x00-\x7f]", text)))


def _extra_columns(character: str) -> int:
    return -1 if unicodedata.combining(character) else int(unicodedata.east_asian_width(character) in "WF")
