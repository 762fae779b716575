"""How much room blocks take, and how they are grouped to fill it. Every length is an estimate in em."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from symnlt.errors import width as columns
from symnlt.notes.blocks import Block, Chain, Display, Figure, Heading, Paragraph, Table, Text
from symnlt.notes.render import breaking
from symnlt.typeset.formula import Formula

INDENT = 2.0  # of a display, or of a table with a header
_GAP = 1.2  # between the columns of a table
_LETTER = 0.52  # a wide average for Computer Modern
_CAPITAL = 0.26  # what a capital adds to that, and M and W twice
_LEADING = 1.3  # a line of text
_WIDEST_PIECE = 12.0  # a longer number shrinks by itself, and not its whole table with it

Step = list[Block]


class Illustrated(NamedTuple):
    """Steps, with a figure beside them."""

    steps: list[Step]
    figure: Figure


class Column(NamedTuple):
    width: float
    wraps: bool


def steps(blocks: Iterable[Block]) -> list[Step]:
    """Each paragraph with the formulas and tables that it leads up to. Any other block is a step by itself."""
    found: list[Step] = []
    for block in blocks:
        if isinstance(block, Display | Chain | Table) and found and isinstance(found[-1][0], Paragraph):
            found[-1].append(block)
        else:
            found.append([block])
    return found


def illustrated(
    blocks: Iterable[Block], line: float, room: float, *, across_subheadings: bool = True
) -> list[Step | Illustrated]:
    """The steps. A figure that may stand beside them takes the last ones that fit `line` and `room`."""
    found: list[Step | Illustrated] = []
    for step in steps(blocks):
        figure = step[0]
        if isinstance(figure, Figure) and figure.beside and (taken := _take(found, line, room, across_subheadings)):
            found.append(Illustrated(taken, figure))
        else:
            found.append(step)
    return found


def _take(found: list[Step | Illustrated], line: float, room: float, across_subheadings: bool) -> list[Step]:
    taken: list[Step] = []
    while found and isinstance(last := found[-1], list) and all(_fits(each, line, across_subheadings) for each in last):
        if sum(height(step, line) for step in [last, *taken]) <= room:
            taken.insert(0, last)
            found.pop()
        elif taken:
            break
        else:  # a long table of results lends the figure its last rows
            *before, end = last
            *others, tail = split(end, line, room)
            if others and isinstance(end, Table) and isinstance(tail, Table):  # in one piece, with its columns in line
                others = [end._replace(rows=end.rows[: -len(tail.rows)])]
            found[-1:] = [before + others] if before or others else []
            return [[tail]]
    return taken


def _fits(block: Block, line: float, subheadings: bool) -> bool:
    """Whether it can be set in a narrow column at its full size."""
    match block:
        case Heading():
            return subheadings and block.level > 1
        case Paragraph(text):
            return _least_width(text) <= line
        case Display() | Chain():
            room = line - INDENT
            return all(breaking.width(left + right) <= room for left, right in breaking.rows(block, room))
        case Table():
            return not overflows(block, line) and all(_least_width(c) <= _WIDEST_PIECE for r in block.rows for c in r)
    return False


def height(blocks: Iterable[Block], line: float) -> float:
    return sum(_height(block, line) for block in blocks)


def _height(block: Block, line: float) -> float:
    match block:
        case Heading(text) | Paragraph(text):
            return _LEADING * math.ceil(width(text) / line) + (1.5 if isinstance(block, Heading) else 0.5)
        case Display() | Chain():
            return 0.6 + sum(breaking.height(left + right) for left, right in breaking.rows(block, line - INDENT))
        case Table(header):
            return sum(_row_heights(block, line)) + (
                2.2 + _row_height(header, table_columns(block, line)) if header else 0.6
            )
        case _:
            return 0.0


def _row_heights(table: Table, line: float) -> list[float]:
    sizes = table_columns(table, line)
    gap = 0.3 if is_spaced(table, sizes) else 0.0
    return [_row_height(row, sizes) + gap for row in table.rows]


def _row_height(row: Sequence[Text], sizes: Sequence[Column]) -> float:
    lines = max(
        math.ceil(1.1 * width(cell) / size.width) if size.wraps else 1 for cell, size in zip(row, sizes, strict=True)
    )
    tallest = max(
        (breaking.height(part.latex) for cell in row for part in cell if isinstance(part, Formula)), default=0
    )
    return max(1, lines) * max(_LEADING, tallest - 0.3)  # rows stand closer than displayed lines


def is_spaced(table: Table, sizes: Sequence[Column]) -> bool:
    """Whether its rows would run together unless set a little apart: they take several lines, or hold a fraction."""
    if table.header and (any(size.wraps for size in sizes) or any(map(continues, table.rows))):
        return True
    parts = (part for row in table.rows for cell in row for part in cell)
    return any(isinstance(part, Formula) and r"\frac" in part.latex for part in parts)


def continues(row: Sequence[Text]) -> bool:
    """A row whose first cell is empty belongs to the one above."""
    return not row[0]


def width(text: Text) -> float:
    return sum(breaking.width(part.latex) if isinstance(part, Formula) else _words_width(part) for part in text)


@lru_cache(maxsize=4096)  # every sheet of a quiz has the same labels
def _words_width(words: str) -> float:
    capitals = len(re.findall("[A-Z]", words)) + words.count("M") + words.count("W")
    return _LETTER * columns(words) + _CAPITAL * capitals


def _least_width(text: Text) -> float:
    """Of the widest piece that cannot be broken. Chinese breaks anywhere."""
    pieces = [
        breaking.width(piece) for part in text if isinstance(part, Formula) for piece in breaking.pieces(part.latex)
    ]
    words = [_words_width(word) for part in text if isinstance(part, str) for word in part.split() if word.isascii()]
    return max([*pieces, *words], default=0.0)


def table_columns(table: Table, line: float) -> list[Column]:
    """Each column has room for its widest piece. What is left goes first to those that want the least."""
    cells = list(zip(*([table.header] if table.header else []), *table.rows, strict=True))
    wanted = [max(map(width, column)) + 0.1 for column in cells]
    room = _table_room(table, line)
    if sum(wanted) <= room:
        return [Column(size, False) for size in wanted]
    sizes = [
        min(most, max(2.0, *map(_least_width, column)) + 0.5, _WIDEST_PIECE)
        for column, most in zip(cells, wanted, strict=True)
    ]
    spare = max(0.0, room - sum(sizes))
    for place, index in enumerate(sorted(range(len(cells)), key=lambda index: wanted[index] - sizes[index])):
        size = min(wanted[index], sizes[index] + spare / (len(cells) - place))
        spare, sizes[index] = spare - (size - sizes[index]), size
    return [Column(size, size < most) for size, most in zip(sizes, wanted, strict=True)]


def _table_room(table: Table, line: float) -> float:
    return line - (INDENT if table.header else 0) - _GAP * (len(table.rows[0]) - 1)


def overflows(table: Table, line: float) -> bool:
    """Whether it is too wide however its cells are broken, so that the whole must shrink."""
    return sum(column.width for column in table_columns(table, line)) > _table_room(table, line) + 1e-6


def split(block: Block, line: float, room: float) -> Iterator[Block]:
    """A table or a display that is taller than `room`, in parts that are not. Each part of a table has the header."""
    if _height(block, line) <= room:
        yield block
    elif isinstance(block, Table):
        heights = _row_heights(block, line)
        room -= _height(block, line) - sum(heights)
        yield from (block._replace(rows=block.rows[part]) for part in runs(heights, room))
    elif isinstance(block, Display | Chain):
        lines = tuple(Formula("", f"{left} {right}".strip()) for left, right in breaking.rows(block, line - INDENT))
        yield from (Display(lines[part]) for part in runs([breaking.height(each.latex) for each in lines], room - 1))
    else:
        yield block


def runs(heights: Sequence[float], room: float) -> list[slice]:
    """The fewest runs that each fit `room`, as even as they can be, so that the last is not left with a scrap.

    >>> [run.start for run in runs([4, 4, 4, 4], 12)]
    [0, 2]
    """

    def starts(most: float) -> list[int]:
        found, used = [0], 0.0
        for place, size in enumerate(heights):
            if used and used + size > most:
                found.append(place)
                used = 0.0
            used += size
        return found

    best = starts(room)
    while room > 1 and len(lower := starts(room := room - 1)) == len(best) > 1:
        best = lower
    return [slice(start, end) for start, end in zip(best, [*best[1:], None], strict=True)]
