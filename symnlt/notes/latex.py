"""A document as LaTeX."""

import re
from collections.abc import Sequence

from symnlt.algebra.formula import Formula
from symnlt.errors import width as columns
from symnlt.figures.escaping import escape
from symnlt.notes import breaking
from symnlt.notes.blocks import Block, Chain, Display, Figure, Heading, Paragraph, Table, Text

_PACKAGES = r"\usepackage{amsmath,amssymb,array,booktabs,graphicx,longtable}"


def needs_xelatex(source: str) -> bool:
    """Whether the source has letters beyond those that pdfLaTeX's default font can build."""
    return "ctexart" in source or re.search("[^\0-~À-ÏÑ-Ýß-ïñ-ýÿ‘’“”–—…]", source) is not None


def render(blocks: Sequence[Block], title: str, lang: str, standalone: bool) -> str:
    body = "\n\n".join(map(_block, blocks)).replace("\n\n\\begin{align*}", "\n\\begin{align*}")
    preamble = [_PACKAGES]
    if any(isinstance(block, Figure) for block in blocks):
        from symnlt.figures.pgf import PREAMBLE

        preamble += PREAMBLE.strip().splitlines()
    if title:
        body = f"\\begin{{center}}\\LARGE {escape(title)}\\end{{center}}\n\n{body}"
    chinese = lang == "zh" or re.search("[\u3000-\u9fff\uff00-\uffef]", body)
    if not standalone:
        return f"% Needs: {' '.join(preamble)}{' and ctex' if chinese else ''}\n{body}\n"
    lines = [rf"\documentclass[11pt,a4paper]{{{'ctexart' if chinese else 'article'}}}", *preamble]
    lines += [r"\usepackage[margin=25mm]{geometry}", r"\pagestyle{plain}", r"\allowdisplaybreaks", r"\raggedright"]
    lines += [r"\raggedbottom", r"\setlength{\parindent}{0pt}", r"\setlength{\parskip}{6pt}"]
    source = "\n".join([*lines, r"\begin{document}", "", body, "", r"\end{document}", ""])
    return "% !TEX program = xelatex\n" + source if needs_xelatex(source) else source


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"\\{'sub' * min(level - 1, 2)}section*{{{_text(text)}}}"
        case Paragraph(text):
            return _text(text)
        case Display() | Chain():
            rows = [
                f"  {left} &{_fitted(right, breaking.LINE - breaking.width(left))}"
                for left, right in breaking.rows(block)
            ]
            return "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}"
        case Table():
            return _table(block)
        case Figure(scene):
            from symnlt.figures.pgf import source

            return f"\\begin{{center}}\n{source(scene).strip()}\n\\end{{center}}"


def _fitted(latex: str, room: float) -> str:
    """Shrinks what cannot be broken, such as one very long number."""
    if (size := breaking.width(latex)) <= room:
        return latex
    return rf"\scalebox{{{room / size:.3f}}}{{$\displaystyle {latex}$}}"


def _text(text: Text, room: float = breaking.LINE, style: str = "") -> str:
    return "".join(_inline(part, room, style) if isinstance(part, Formula) else _words(part) for part in text)


def _words(text: str) -> str:
    """Lets an overlong word, such as a path, break anywhere."""
    return "".join(
        r"\allowbreak{}".join(map(escape, word)) if len(word) > 24 and word.isascii() else escape(word)
        for word in re.split("( )", text)
    )


def _inline(formula: Formula, room: float, style: str) -> str:
    parts = [_fitted(piece, room - 1.5) for piece in breaking.pieces(formula.latex)]
    if breaking.width(formula.latex) > min(room, 16):
        parts = [part + r"\allowbreak " * part.endswith("\\ ") for part in parts]
    return f"${style if r'frac' in formula.latex else ''}{''.join(parts)}$"


def _natural_width(text: Text) -> float:
    return sum(breaking.width(part.latex) if isinstance(part, Formula) else 0.56 * columns(part) for part in text)


def _table(table: Table) -> str:
    rows = [table.header, *table.rows] if table.header else list(table.rows)
    natural = [max(map(_natural_width, column)) + 0.5 for column in zip(*rows, strict=True)]
    room = breaking.LINE - 1.2 * (len(natural) - 1)
    widths = list(natural)
    for place, index in enumerate(sorted(range(len(natural)), key=natural.__getitem__)):  # narrow ones keep their width
        widths[index] = min(natural[index], room / (len(natural) - place))
        room -= widths[index]
    kinds = [
        (table.align[i : i + 1] or "l")
        if size == natural[i]
        else rf">{{\raggedright\arraybackslash}}p{{{size / breaking.LINE:.3f}\linewidth}}"
        for i, size in enumerate(widths)
    ]
    lines = []
    for row in rows:
        cells = [
            _text(cell, size + 1.5 * (size == full), r"\displaystyle ")
            for cell, size, full in zip(row, widths, natural, strict=True)
        ]
        lines.append(" & ".join(cells) + r" \\" + r" \addlinespace" * any("frac" in cell for cell in cells))
    for place in range(len(lines) - 1):  # a tall row needs room above it too
        if "frac" in lines[place + 1] and not lines[place].endswith("addlinespace") and (place or not table.header):
            lines[place] += r" \addlinespace"
    if table.header:
        lines = [r"\toprule", lines[0], r"\midrule\endhead", *lines[1:], r"\bottomrule"]
    place = "" if table.header else "[l]"
    return "\n".join([rf"\begin{{longtable}}{place}{{@{{}}{''.join(kinds)}@{{}}}}", *lines, r"\end{longtable}"])
