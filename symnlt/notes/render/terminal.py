"""A document as plain, aligned text."""

import re
from collections.abc import Callable, Iterable, Iterator

from symnlt.errors import printable, width as width_of
from symnlt.notes.blocks import Blanks, Block, Chain, Display, Heading, PageBreak, Paragraph, Table, Text
from symnlt.reading.spelling import GREEK

_ASCII = str.maketrans(
    {sign: name for name, sign in GREEK.items()}
    | dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ₀₁₂₃₄₅₆₇₈₉·×−–’⊂‖", "0123456789-T0123456789*x--'<|", strict=True))
    | {"π": "pi", "√": "sqrt", "∛": "cbrt", "≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "…": "...", "∈": "in"}
    | {"°": " deg", "±": "+/-", "∓": "-/+", "∞": "inf", "\u0303": "~", "\u0306": "~", "\u0302": "^", "\u0304": "bar"}
)


def as_plain(text: Text) -> str:
    return "".join(map(str, text))


def in_ascii(text: str) -> str:
    """Mathematics for a terminal that cannot show Unicode.

    >>> in_ascii("x¹⁰ ≤ 2√3")
    'x^10 <= 2sqrt3'
    """
    return re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ]+", r"^\g<0>", text).translate(_ASCII)


def render(blocks: Iterable[Block], title: str, width: int | None, unicode: bool) -> str:
    def spell(text: Text) -> str:
        plain = printable(as_plain(text))
        return plain if unicode else in_ascii(plain)

    blocks = [Heading((title,), 0), *blocks] if title else blocks
    parts = ("\n".join(_lines(block, spell, width)) for block in blocks)
    return "\n\n".join(part for part in parts if part) + "\n"


def _lines(block: Block, spell: Callable[[Text], str], width: int | None) -> Iterator[str]:
    match block:
        case Heading(text, level, aside):
            yield spell((*text, "  ", *aside) if aside else text)
            yield ("=" if level < 2 else "-") * min(width_of(spell(text)), width or 100)
        case Paragraph(text):
            yield from _wrapped(spell(text), "", "", width)
        case Display(lines):
            for line in lines:
                yield from _wrapped(spell((line,)), " " * 4, " " * 8, width)
        case Chain(parts):
            first, *rest = (spell((part,)) for part in parts)
            lead = f"    {first} "
            if width_of(first) > 24:
                yield from _wrapped(first, " " * 4, " " * 8, width)
                lead = " " * 4
            for part in rest:
                yield from _wrapped(part, f"{lead}= ", " " * (width_of(lead) + 4), width)
                lead = " " * width_of(lead)
        case Table():
            yield from _table(block, spell, width)
        case Blanks(labels):
            yield from _table(Table((), tuple((label, ("_" * 40,)) for label in labels)), spell, width)
        case PageBreak():
            yield "\f"


def _table(table: Table, spell: Callable[[Text], str], width: int | None) -> Iterator[str]:
    rows = [[spell(cell) for cell in row] for row in ([table.header] if table.header else []) + list(table.rows)]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    if table.header:
        widths[-1] = min(widths[-1], max(width_of(rows[0][-1]), (width or 200) - sum(widths[:-1]) - 2 * len(widths)))
        rows.insert(1, ["-" * size for size in widths])
    for row in rows:
        lead = "".join([f"{_padded(cell, widths[i], table.align[i : i + 1])}  " for i, cell in enumerate(row[:-1])])
        last = _padded(row[-1], widths[-1], "r") if table.align[len(row) - 1 : len(row)] == "r" else row[-1]
        yield from _wrapped(last.rstrip(), lead, " " * (width_of(lead) + 2), width)


def _padded(cell: str, size: int, align: str) -> str:
    gap = " " * (size - width_of(cell))
    return gap + cell if align == "r" else cell + gap


def _wrapped(text: str, lead: str, indent: str, width: int | None) -> Iterator[str]:
    """Breaks at spaces, but never after an operator. `textwrap` would miscount Chinese and accents."""
    if width is None or width_of(indent) > width - 20:
        yield (lead + text).rstrip()
        return
    line, used, empty = lead, width_of(lead), True
    for word in re.split(r"(?<![-+=]) ", text):
        if not empty and used + 1 + width_of(word) > width:
            yield line
            line, used = indent + word, len(indent) + width_of(word)
        elif empty:
            line, used = line + word, used + width_of(word)
        else:
            line, used = f"{line} {word}", used + 1 + width_of(word)
        empty = False
    yield line.rstrip()
