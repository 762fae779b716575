"""A document as LaTeX."""

import re
from collections.abc import Sequence

from symnlt.errors import width as columns
from symnlt.notes.blocks import Blanks, Block, Chain, Display, Figure, Heading, PageBreak, Paragraph, Table, Text
from symnlt.notes.render import breaking
from symnlt.typeset.escaping import escape
from symnlt.typeset.formula import Formula

_PACKAGES = r"\usepackage{amsmath,amssymb,array,booktabs,graphicx,longtable}"
_LAYOUT = r"""\usepackage[hmargin=32mm,vmargin=22mm]{geometry}
\pagestyle{plain}\allowdisplaybreaks\raggedright\raggedbottom
\setlength{\parindent}{0pt}\setlength{\parskip}{5pt}\setlength{\LTpre}{8pt}\setlength{\LTpost}{4pt}
\AtBeginDocument{\abovedisplayskip=5pt\belowdisplayskip=5pt\relax}
% Start a section on a new page rather than split its question.
\let\plainsection\section
\renewcommand{\section}{\par\ifdim\dimexpr\pagegoal-\pagetotal<12\baselineskip\newpage\fi\plainsection}"""
_SHORT_TABLE = 16  # rows, which stay on one page


def needs_xelatex(source: str) -> bool:
    """Whether the source has letters beyond those that pdfLaTeX's default font can build."""
    return "ctexart" in source or re.search("[^\0-~À-ÏÑ-Ýß-ïñ-ýÿ‘’“”–—…]", source) is not None


def render(blocks: Sequence[Block], title: str, lang: str, standalone: bool) -> str:
    # A display belongs to the paragraph before it, and two in a row share one.
    body = re.sub(r"\n\n(?=\\begin\{align\*\}|\\\[\n)", "\n", "\n\n".join(map(_block, blocks)))
    body = body.replace("\n\\end{align*}\n\\begin{align*}\n", " \\\\[4pt]\n")
    preamble = [_PACKAGES]
    if any(isinstance(block, Figure) for block in blocks):
        from symnlt.figures.pgf import PREAMBLE

        preamble += PREAMBLE.strip().splitlines()
    if title:
        body = f"\\begin{{center}}\\LARGE {escape(title)}\\end{{center}}\n\n{body}"
    chinese = lang == "zh" or re.search("[\u3000-\u9fff\uff00-\uffef]", body)
    if not standalone:
        return f"% Needs: {' '.join(preamble)}{' and ctex' if chinese else ''}\n{body}\n"
    lines = [rf"\documentclass[a4paper]{{{'ctexart' if chinese else 'article'}}}", *preamble, _LAYOUT]
    source = "\n".join([*lines, r"\begin{document}", "", body, "", r"\end{document}", ""])
    return "% !TEX program = xelatex\n" + source if needs_xelatex(source) else source


def _block(block: Block) -> str:
    match block:
        case PageBreak():
            return r"\clearpage\setcounter{page}{1}"
        case Blanks(labels):
            return "\n\n".join(rf"{_text(label)}\ \hrulefill" for label in labels)
        case Heading(text, level):
            return f"\\{'sub' * min(level - 1, 2)}section*{{{_text(text)}}}"
        case Paragraph(text):
            return _text(text)
        case Display() | Chain():
            rows = [
                f"  {left} &{_fitted(right, breaking.LINE - breaking.width(left))}"
                for left, right in breaking.rows(block)
            ]
            return "\\begin{align*}\n" + (" \\\\*\n" if len(rows) <= 4 else " \\\\\n").join(rows) + "\n\\end{align*}"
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
    if (size := breaking.width(formula.latex)) > min(room, 16):  # TeX breaks after an operator, but not after a comma
        parts = [part + r"\allowbreak " if part.endswith("\\ ") or size > room - 1.5 else part for part in parts]
    return f"${style if r'frac' in formula.latex else ''}{''.join(parts)}$"


def _natural_width(text: Text) -> float:
    return sum(breaking.width(part.latex) if isinstance(part, Formula) else 0.52 * columns(part) for part in text)


def _widths(rows: Sequence[Sequence[Text]]) -> list[tuple[float, bool]]:
    """Each column's width, and whether that is all that it wants. The narrow ones are served first."""
    natural = [max(map(_natural_width, column)) + 0.5 for column in zip(*rows, strict=True)]
    room, widths = breaking.LINE - 1.2 * (len(natural) - 1), list(natural)
    for place, index in enumerate(sorted(range(len(natural)), key=natural.__getitem__)):
        widths[index] = min(natural[index], room / (len(natural) - place))
        room -= widths[index]
    return [(size, size == wanted) for size, wanted in zip(widths, natural, strict=True)]


def _table(table: Table) -> str:
    rows = [table.header, *table.rows] if table.header else list(table.rows)
    widths, long = _widths(rows), len(rows) > _SHORT_TABLE
    kinds = ""
    for (size, fits), side in zip(widths, table.align.ljust(len(widths), "l"), strict=False):
        ragged = rf">{{\ragged{'left' if side == 'r' else 'right'}\arraybackslash}}"
        # Fixed widths line a long table up with its repeated header in a single run of TeX.
        kinds += side if fits and not long else f"{ragged}p{{{size / breaking.LINE:.3f}\\linewidth}}"
    style = r"\displaystyle " if table.header else ""
    cells = [
        [_text(cell, size + 1.5 if fits else size, style) for cell, (size, fits) in zip(row, widths, strict=True)]
        for row in rows
    ]
    gap = r"\noalign{\vskip 4pt}" if any(r"\frac" in cell for row in cells for cell in row) else ""
    glued = "*" if not table.header and len(rows) <= 6 else ""  # a few facts stay on one page
    lines = [" & ".join(row) + r" \\" + ("" if row is cells[-1] else glued) for row in cells]
    body = f" {gap}\n".join(lines[bool(table.header) :]) if gap else "\n".join(lines[bool(table.header) :])
    if not table.header:
        return f"\\begin{{longtable}}[l]{{@{{}}{kinds}@{{}}}}\n{body}\n\\end{{longtable}}"
    body = "\n".join([r"\toprule", lines[0], r"\midrule\endhead" if long else r"\midrule", body, r"\bottomrule"])
    if long:
        return f"\\begin{{longtable}}{{@{{}}{kinds}@{{}}}}\n{body}\n\\end{{longtable}}"
    return f"\\[\n\\begin{{tabular}}{{@{{}}{kinds}@{{}}}}\n{body}\n\\end{{tabular}}\n\\]"
