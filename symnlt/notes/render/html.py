"""Blocks as HTML: a page that needs no other file, or a piece for a site that sets TeX itself."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from symnlt.errors import printable
from symnlt.notes.blocks import Blanks, Block, Chain, Display, Figure, Heading, PageBreak, Paragraph, Table, Text
from symnlt.notes.render import breaking, layout
from symnlt.notes.render.terminal import as_plain
from symnlt.typeset.formula import Formula

if TYPE_CHECKING:
    from symnlt.figures.scene import Scene

_PAGE = """<!DOCTYPE html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body><main>
{body}
</main></body>
</html>
"""


# Browsers would break a line between a formula and its full stop.
_BEFORE_STOP = re.compile("<math(?:(?!<math).)*</math>[.,;:?，。；：、？）]")
_KEPT_TOGETHER = r'<span style="white-space:nowrap">\g<0></span>'

# In em.
_BESIDE_FIGURE, _FIGURE = 24.0, 20.0  # the line and the height of the text that stands beside a figure
_UNBROKEN = 12.0  # browsers do not break MathML, so a longer formula is cut into pieces that can wrap


def page(blocks: Sequence[Block], title: str, lang: str) -> str:
    writer, parts = _Writer(), []
    for step in layout.illustrated([Heading((title,), 0), *blocks] if title else blocks, _BESIDE_FIGURE, _FIGURE):
        if isinstance(step, layout.Illustrated):
            text = writer.blocks(block for each in step.steps for block in each)
            parts.append(f'<div class="illustrated"><div>\n{text}\n</div>{writer.block(step.figure)}</div>')
        else:
            parts.append(writer.blocks(step))
    first = next((as_plain(block.text) for block in blocks if isinstance(block, Heading)), "symnlt")
    return _PAGE.format(
        lang="zh-Hans" if lang == "zh" else "en",
        title=writer.words(title or first),
        style=Path(__file__).with_name("page.css").read_text(encoding="utf-8"),
        body="\n".join(parts),
    )


def render(blocks: Iterable[Block], *, tex: bool = False, image: Callable[[Scene], str] | None = None) -> str:
    r"""With `tex`, mathematics is TeX between \( and \), as Moodle and Canvas want it; otherwise it is MathML.

    `image` stores a figure and gives its address. Without it, a figure is SVG in its place.
    """
    return _Writer(tex, image).blocks(blocks)


def inline(text: Text, *, tex: bool = False) -> str:
    """One line of text, with no element around it."""
    return _Writer(tex).text(text)


@dataclass(frozen=True)
class _Writer:
    tex: bool = False
    image: Callable[[Scene], str] | None = None

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n".join(map(self.block, blocks))

    def block(self, block: Block) -> str:
        match block:
            case Heading(text, level, aside):
                tag = f"h{min(level + 1, 6)}"
                note = f" <small>{self.text(aside)}</small>" if aside else ""
                return f"<{tag}><span>{self.text(text)}</span>{note}</{tag}>"
            case Paragraph(text):
                return f"<p>{_BEFORE_STOP.sub(_KEPT_TOGETHER, self.text(text))}</p>"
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
        if self.tex:
            return rf"\({escape(latex, quote=False)}\)"
        from symnlt.notes.render.presentation import mathml

        first, *rest = breaking.pieces(latex) if breaking.width(latex) > _UNBROKEN else [latex]
        # After nothing, a sign would be spaced as that of a number.
        return "<wbr>".join(map(mathml, [first, *("{}" + piece if piece[0] == " " else piece for piece in rest)]))

    def display(self, block: Display | Chain) -> str:
        if self.tex:
            lines = r" \\ ".join(f"{left} &{right}" for left, right in breaking.rows(block))
            aligned = self.formula(rf"\displaystyle\begin{{aligned}}{lines}\end{{aligned}}")
            return f'<p style="margin-left:2em">{aligned}</p>'
        rows = breaking.rows(block, math.inf)  # the browser breaks them to fit its window
        cells = "".join(f"<div>{self.formula(side) if side else ''}</div>" for row in rows for side in row)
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
        return f'<div class="table"><table>{head}<tbody>\n{body}\n</tbody></table></div>'

    def figure(self, scene: Scene) -> str:
        if self.image:
            return f'<p><img src="{escape(self.image(scene))}" alt="{escape(scene.description)}"></p>'
        from symnlt.figures.saving import svg

        return f"<figure>{svg(scene)}</figure>"
