"""A formula, cut into pieces wherever its layout in rows, cells and lines has a break."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Flag, auto
from functools import lru_cache

from symnlt.reading import spelling
from symnlt.reading.delimiters import RELATION, blank
from symnlt.reading.piecewise import as_inequality
from symnlt.reading.tree import Wording


class Break(Flag):
    """What stands between two pieces."""

    NONE = 0
    INSIDE = auto()  # a new row or cell in the middle of a bracket
    ROW = auto()
    CELL = auto()
    GAP = auto()  # \quad
    WORDS = auto()  # \text{…}
    COMMA = auto()  # or a word that brings in a condition
    TOUCH = auto()  # only blanks, between two formulas
    LINE = auto()  # a new line of the page, outside all marks
    END = auto()  # prose, an arrow or a new item: nothing goes on across it
    WORDLESS = auto()  # with END: only layout, such as a new paragraph or cell
    BLANK = auto()  # with WORDLESS: only space, and no new item or cell
    SIGN = auto()  # with WORDLESS: a bullet that could be an operator
    CLAUSE = auto()  # with END: an arrow or a few words, which lead from a premise, as in "For x > 0, the curve y = …"
    OR = auto()  # with END: only that word


@dataclass
class Statement:
    """One piece, or several that have been joined."""

    parts: list[str]
    line: int
    before: Break
    marked: bool = True  # it stood between marks, so it is LaTeX
    alone: bool = False  # no sentence is around it
    doubt: str = ""
    wording: Wording = Wording.PLAIN
    conditions: list[str] = field(default_factory=list)
    heads_row: bool = False  # it fills the first cell of several, as a label or a note's number may
    goes_on: bool = False  # more of its clause follows it
    conditions_go_on: bool = False  # more of the clause follows the last of them

    def __post_init__(self) -> None:
        self.related = RELATION.search(self.parts[0]) is not None

    @property
    def text(self) -> str:
        return " ".join(self.parts)

    def take(self, other: "Statement", doubt: str = "") -> None:
        self.parts += other.parts
        self.wording = self.wording if self.related else other.wording
        self.related |= other.related
        self.doubt = self.doubt or other.doubt or doubt


_LAYOUTS = f"{spelling.DISPLAY_NAME}|d?cases|subequations"
_PHANTOM = rf"\\[hv]?phantom\s*{spelling.GROUP}"
_UNPRINTED = re.compile(
    r"\\(?:label|tag)\*?\s*\{[^{}]*\}|\\(?:nonumber|notag|qedhere)\b|\\(?:left|right)\.|\\(?:text|mbox)\s*\{[\s.,]*\}"
    r"|\\(?:[hm]skip|m?kern) *-?[0-9.]+ ?[a-z]{2}|\\(?:neg)?(?:med|thick)space\b"
    r"|\\(?:MoveEqLeft|displaybreak)(?:\[\d\])?"
    r"|(?:\\left\s*)?\\(?:\{|lbrace)(?=\s*\\begin)|(?<!\\)\\>|\\IEEE(?:no|yes)(?:sub)?number\b|\\color\{[\w!]+\}(?!\{)"
    rf"|\\math(?:rel|bin)\{{{_PHANTOM}\}}|{_PHANTOM}"
)
_MARKS = re.compile(
    rf"""(?P<layout>\\(?:begin|end)\s*\{{(?:{_LAYOUTS})\*?\}}{spelling.DISPLAY_ARGUMENTS})
    |(?P<grid>\\(?P<edge>begin|end)\s*\{{\w+\}}(?:(?<=array\}})\s*\{{[^{{}}]*\}})?)
    |(?P<ROW>\\\\\*?(?:\[[-0-9. ]+[a-z]{{2}}\])?|\\(?:short)?intertext\s*{spelling.GROUP})
    |(?P<CELL>&)
    |(?P<GAP>\\(?:q?quad|hfill)(?![A-Za-z])|\\hspace\*?\{{[^{{}}]*\}})
    |(?P<text>\\(?:text|textrm|textit|textbf|mbox)\s*(?P<words>{spelling.GROUP}))
    |(?P<END>\\(?:[Ll]ong)?(?:[Rr]ight|[Ll]eftright)arrow|\\(?:implies|iff|therefore|because)\b|<?=>|[⇒⇔⟹⟺∴∵])
    |(?P<COMMA>(?<![0-9])[,，]|[,，](?![0-9])|[;；、])
    |(?P<opener>\\?\{{|[(\[（])|(?P<closer>\\?\}}|[)\]）])|\\.""",
    re.VERBOSE | re.DOTALL,
)
ALTERNATIVE = re.compile(r"or|或者?|(?:and|or)(?: also| then)? (?:for|when|if)")
_LONE_LETTERS = re.compile(r"(?:\s*(?:\\[a-z]+|[A-Za-z])(?:_\w)?\s*,){1,20}")
_PADDING = re.compile(r"\A(?:\s|~|\\[,;:! ]|\{\})+|(?<=[-+=])\s*\{\}\s*\Z")


def pieces(formula: str, line: int, before: Break, alone: bool) -> Iterator[Statement]:
    """A formula that starts on this line, cut at each break outside its brackets and matrices."""
    formula, breaks = _laid_out(formula)
    start, counted, is_first = 0, 0, True
    for end, after, kind in breaks:
        piece = formula[start:end]
        if text := " ".join(_PADDING.sub("", piece).split()).rstrip("\\"):
            first = end - len(piece.lstrip())
            line, counted = line + formula.count("\n", counted, first), first
            remark = Break.WORDS in before and before & (Break.CELL | Break.GAP) and Break.ROW not in before
            # The 4 of "& \text{Divide by } 4" belongs to the remark.
            if not (remark and kind is not Break.CELL and not RELATION.search(text)):
                heads_row = kind is Break.CELL and is_first
                yield Statement([text], line, before, alone=alone and Break.CELL not in before, heads_row=heads_row)
                before = Break.NONE
        start, before = after, before | kind
        is_first = kind is Break.ROW or (is_first and kind is not Break.CELL)


@lru_cache(maxsize=1024)  # a document repeats its short formulas
def _laid_out(formula: str) -> tuple[str, tuple[tuple[int, int, Break], ...]]:
    """The formula without what is not printed, and its breaks, of which the last is its end."""
    formula = _UNPRINTED.sub(lambda unprinted: blank(unprinted[0]), as_inequality(formula))
    return formula, (*_breaks(formula), (len(formula), len(formula), Break.END))


def _breaks(formula: str) -> Iterator[tuple[int, int, Break]]:
    depth = start = 0
    grids: list[bool] = []  # whether each open array is a matrix, and not a layout of equations
    for mark in _MARKS.finditer(formula):
        group, kind = mark.lastgroup, None
        if group in ("opener", "closer"):
            depth = depth + 1 if group == "opener" else max(0, depth - 1)
        elif group == "grid" and mark["edge"] == "begin":
            grids.append(not RELATION.search(formula[mark.end() : mark.end() + 2000].partition(r"\end")[0]))
            kind = None if grids[-1] else Break.END
        elif group == "grid":
            kind = Break.END if grids and not grids.pop() else None
        elif group == "layout":
            kind = Break.END if "cases" in mark[0] else Break.ROW
        elif group is None or (grids and grids[-1]):
            continue
        elif depth:
            kind = Break.INSIDE if group in ("ROW", "CELL") else None
        elif group == "text":
            kind = _break_of_words(mark)
        elif group != "COMMA" or not _LONE_LETTERS.fullmatch(formula, start, mark.end()):  # as in a, b > 0
            kind = Break.END | Break.CLAUSE if group == "END" else Break[group]
        if kind:
            start = mark.end()
            yield mark.start(), mark.end(), kind


def _break_of_words(text: re.Match[str]) -> Break | None:
    r"""Words part two formulas if they are set off as words are. \text{rate}x and \text{sign} are parts of one."""
    typed = text["words"][1:-1]
    word = typed.strip(" ,")
    if word in spelling.JOINERS:
        return Break.COMMA
    if word in ("then", "时", "则"):
        return Break.END | Break.CLAUSE
    if ALTERNATIVE.fullmatch(word):
        return Break.END | Break.OR
    if word in ("so", "hence"):
        return Break.END
    set_off = typed != word or not typed.isascii() or not typed.isalnum()
    set_off |= re.match(r"\s*(?:$|&|\\\\|\\q?quad|\\end)", text.string[text.end() : text.end() + 20]) is not None
    return Break.WORDS if set_off and len(word) > 1 and word not in (*spelling.FUNCTIONS, *spelling.SPOKEN) else None
