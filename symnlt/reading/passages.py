"""What every format of document is cut into; and how LaTeX and plain lists, which need no parser, are cut."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from symnlt.reading import delimiters

_RULE = re.compile(r"(?<!\\)&|\\\\(?:\[[-0-9. ]+[a-z]{2}\])?")


class Opener(Enum):
    """What begins a passage."""

    PARAGRAPH = auto()
    ITEM = auto()
    SIGN = auto()  # the bullet of an item, where it could as well be an operator
    ROW = auto()  # of a table, with its first cell
    CELL = auto()


_SIGNED_ITEM = re.compile(r"\\item\s*\[(?:\+|\$[-+]\$)\]")  # \item[-] is a common bullet
_OPENERS = {"&": Opener.CELL, r"\\": Opener.ROW, r"\item": Opener.ITEM}


class Passage(NamedTuple):
    """A paragraph, an item or a cell of a document, and the line that it starts on. No formula runs past its end."""

    text: str
    line: int
    opener: Opener = Opener.PARAGRAPH
    doubt: str = ""  # why each formula in it must be refused, if it must
    depth: int = 0  # greater for one that more lists are around, where the format tells

    @property
    def is_cell(self) -> bool:
        return self.opener in (Opener.ROW, Opener.CELL)


def as_heading(text: str) -> str:
    """With a wide gap after a leading number, which tells the grammar that it may be no factor."""
    return re.sub(r"\A(\s*[0-9.]+)[ \xa0](?=[\w(])", "\\1\t", text)


def paragraphs(text: str) -> Iterator[Passage]:
    """The text, cut at blank lines that are not inside a display. So one stray $ spoils only its own paragraph."""
    return _cut(Passage(text, 1), _blank_lines(text))


def _blank_lines(text: str) -> Iterator[re.Match[str]]:
    displays = (formula.outer for formula in delimiters.marked(re.sub(r"\$(?<![$\\]\$)(?!\$)", " ", text)))
    display = next(displays, None)
    for cut in re.finditer(rf"\n[^\S\n]*(?=\n)|{_SIGNED_ITEM.pattern}|\\item\b", text):
        while display and display[1] <= cut.start():
            display = next(displays, None)
        if not display or display[0] >= cut.start() or text.startswith(("$", r"\("), display[0]):
            yield cut


def latex(text: str) -> Iterator[Passage]:
    """The paragraphs, and the cells of those that hold a table."""
    for paragraph in paragraphs(text):
        cuts = _rules(paragraph.text) if "&" in paragraph.text else []
        is_table = any(cut[0] == "&" for cut in cuts)
        yield from _cut(paragraph._replace(opener=Opener.ROW), cuts) if is_table else [paragraph]


def _cut(whole: Passage, cuts: Iterable[re.Match[str]]) -> Iterator[Passage]:
    (text, line, opener, *_), start = whole, 0
    for cut in cuts:
        yield Passage(text[start : cut.start()], line, opener)
        start, line = cut.end(), line + text.count("\n", start, cut.end())
        opener = _OPENERS.get(cut[0].partition("[")[0], Opener.PARAGRAPH)
        opener = Opener.SIGN if _SIGNED_ITEM.match(cut[0]) else opener
    yield Passage(text[start:], line, opener)


def _rules(text: str) -> list[re.Match[str]]:
    """Each end of a cell or a row that is outside all formulas."""
    formulas = [formula.outer for formula in delimiters.marked(text)]
    starts, ends = [0, *(end for _, end in formulas)], [*(start for start, _ in formulas), len(text)]
    return [cut for prose in zip(starts, ends, strict=True) for cut in _RULE.finditer(text, *prose)]
