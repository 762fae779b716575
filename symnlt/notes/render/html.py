"""Blocks as HTML: a page that needs no other file, or a piece for a site that sets TeX itself."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING

from symnlt.errors import printable
from symnlt.notes.blocks import Blanks, Block, Chain, Display, Figure, Heading, PageBreak, Paragraph, Table, Text
from symnlt.notes.render import breaking
from symnlt.typeset.formula import Formula

if TYPE_CHECKING:
    from symnlt.figures.scene import Scene


def page(blocks: Sequence[Block], title: str, lang: str) -> str:
    body = render([Heading((title,), 0), *blocks] if title else blocks)
    return f'<!DOCTYPE html>\n<html lang="{lang}">\n<meta charset="utf-8">\n{body}\n</html>\n'


def render(blocks: Iterable[Block], *, tex: bool = False, image: Callable[[Scene], str] | None = None) -> str:
    r"""With `tex`, mathematics is TeX between \( and \), as Moodle and Canvas want it; otherwise it is MathML.

    `image` stores a figure and gives its address. Without it, a figure is SVG in its place.
    """
    return "\n".join(map(_Writer(tex, image).block, blocks))


def inline(text: Text, *, tex: bool = False) -> str:
    """One line of text, with no element around it."""
    return _Writer(tex, None).text(text)


@dataclass(frozen=True)
class _Writer:
    tex: bool
    image: Callable[[Scene], str] | None

    def block(self, block: Block) -> str:
        match block:
            case Heading(text, level, aside):
                tag = f"h{min(level + 1, 6)}"
                note = f" <small>{self.text(aside)}</small>" if aside else ""
                return f"<{tag}>{self.text(text)}{note}</{tag}>"
            case Paragraph(text):
                return f"<p>{self.text(text)}</p>"
            case Display() | Chain():
                return self.display(block)
            case Table():
                return self.table(block)
            case Figure(scene):
                return self.figure(scene)
            case Blanks(labels, room, across):
                lines = "".join(f"<p>{self.text(label)}</p>" for label in labels)
                return (
                    f'<div class="blanks{" across" if across else ""}" style="padding-top:{1.5 * room}em">{lines}</div>'
                )
            case PageBreak():
                return "<hr>"

    def text(self, text: Text) -> str:
        return "".join(self.formula(part.latex) if isinstance(part, Formula) else self.words(part) for part in text)

    def words(self, words: str) -> str:
        safe = escape(printable(words))
        # MathJax finds no delimiter across elements, so the user's \( and $$ stay text.
        return re.sub(r"[\\$]", r"<span>\g<0></span>", safe) if self.tex else safe

    def formula(self, latex: str) -> str:
        return rf"\({escape(latex, quote=False)}\)" if self.tex else _mathml(latex)

    def display(self, block: Display | Chain) -> str:
        rows = list(breaking.rows(block))
        if self.tex:
            lines = r" \\ ".join(f"{left} &{right}" for left, right in rows)
            aligned = self.formula(rf"\displaystyle\begin{{aligned}}{lines}\end{{aligned}}")
            return f'<p style="margin-left:2em">{aligned}</p>'
        cells = "".join(f"<div>{_mathml(side) if side else ''}</div>" for row in rows for side in row)
        return f'<div class="display">{cells}</div>'

    def table(self, table: Table) -> str:
        def row(cells: Sequence[Text], tag: str) -> str:
            sides = ("right" if side == "r" else "left" for side in table.align.ljust(len(cells)))
            styles = (f"text-align:{side};padding:.2em .6em" for side in sides)  # other sites take no style sheet
            written = (
                f'<{tag} style="{style}">{self.text(cell)}</{tag}>' for cell, style in zip(cells, styles, strict=False)
            )
            return f"<tr>{''.join(written)}</tr>"

        head = f"<thead>{row(table.header, 'th')}</thead>" if table.header else ""
        body = "\n".join(row(cells, "td") for cells in table.rows)
        return f"<table>{head}<tbody>\n{body}\n</tbody></table>"

    def figure(self, scene: Scene) -> str:
        return f'<p><img src="{escape(self.image(scene))}" alt=""></p>' if self.image else ""


@lru_cache(maxsize=1024)
def _mathml(latex: str) -> str:
    from latex2mathml.converter import convert

    return str(convert(latex))
