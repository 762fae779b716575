r"""HTML as passages of text, in which MathML and scripts have become LaTeX between \( and \)."""

import re
from html.parser import HTMLParser
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from symnlt import limits
from symnlt.errors import Origin, SymnltError
from symnlt.reading.mathml import latex_of

_INLINE = set("a b i u em strong span var font small big mark sup sub math script nobr wbr emphasis".split())
_IGNORED = set("script style code pre kbd samp textarea template svg del s strike title".split())
_VOID = set("area base br col embed hr img input link meta source track wbr".split())
# What KaTeX and MathJax draw beside the source of a formula, which is read in its place.
_DRAWN = re.compile(r"\b(?:katex-html|MathJax_Preview|MathJax_Display|MathJax_SVG|MathJax_CHTML|MJX-TEX)\b")
_NOT_A_TAG = re.compile(
    r"""<(?![!?]|/?[A-Za-z][\w:-]*+(?:\s++[\w:@.-]++(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>]+))?)*+\s*/?>)"""
)
_MARKUP = re.compile(r"</(?:\w+:)?[A-Za-z]\w*>|<br\s*/?>|&(?:[A-Za-z]{2,8}[0-9]?|#[0-9]+|#x[0-9A-Fa-f]+);")


class Passage(NamedTuple):
    """A paragraph, an item or a cell of a document, and the line that it starts on. No formula runs past its end."""

    text: str
    line: int


def has_markup(text: str) -> bool:
    return _MARKUP.search(text) is not None


def flattened(text: str) -> str:
    """A pasted text without its HTML, if it has any. Cells and paragraphs stay apart.

    >>> flattened("<i>x</i><sup>2</sup> &lt; 4")
    'x^{2} < 4'
    """
    return "\t".join(passage.text.strip() for passage in passages(text)) if has_markup(text) else text


def passages(text: str, line: int = 1) -> list[Passage]:
    """The passages of HTML that starts on this line, without its code and comments."""
    page = _Page(line)
    try:
        page.feed(_NOT_A_TAG.sub("&lt;", text))  # in \(x<y\), < opens no tag
        page.close()
    except AssertionError:  # how the standard parser refuses a declaration such as <![x[
        raise SymnltError("this is not HTML that can be read", origin=Origin("", (0, 0), line=page.line)) from None
    return page.passages


class _Page(HTMLParser):
    def __init__(self, first_line: int) -> None:
        super().__init__()
        self.first_line = first_line
        self.passages: list[Passage] = []
        self.pieces: list[str] = []  # of the passage so far
        self.start = self.reached = first_line  # its first and last lines
        self.ignored: list[str] = []  # the open element that is skipped, and others of its name inside it
        self.math: list[Element] = []  # the open elements of a formula
        self.math_line = self.row_line = first_line
        self.in_tex = False

    @property
    def line(self) -> int:
        return self.first_line + self.getpos()[0] - 1

    def write(self, text: str, line: int) -> None:
        if not self.pieces:
            self.start = self.reached = line
        text = "\n" * (line - self.reached) + text
        self.pieces.append(text)
        self.reached += text.count("\n")

    def end_passage(self) -> None:
        if (text := "".join(self.pieces)).strip():
            self.passages.append(Passage(text, self.start))
        self.pieces = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag, given = tag.rpartition(":")[2], {name: value or "" for name, value in attrs}
        if self.ignored:
            if tag == self.ignored[0]:
                self.ignored.append(tag)
        elif self.math:
            if len(self.math) >= limits.NESTING:
                cause = f"this MathML is nested more than {limits.NESTING} deep, which is the limit"
                raise SymnltError(cause, origin=Origin("", (0, 0), line=self.line))
            self.math.append(SubElement(self.math[-1], tag, given))
            if tag in ("mtr", "mlabeledtr"):  # each row keeps its line
                self.math[-1].text, self.row_line = "\n" * (self.line - self.row_line), self.line
        elif tag == "math":
            self.math, self.math_line, self.row_line = [Element(tag)], self.line, self.line
        elif tag == "script" and given.get("type", "").startswith("math/tex"):
            self.in_tex = True
            self.write(r"\(", self.line)
        elif tag not in _VOID and (tag in _IGNORED or _is_drawn(tag, given)):
            self.ignored = [tag]
        elif tag in ("sup", "sub"):
            self.write("^{" if tag == "sup" else "_{", self.line)
        elif tag == "br":
            self.write("\r", self.line)  # a new line on the page, though not in the source
        elif tag not in _INLINE:
            self.end_passage()

    def handle_endtag(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if self.ignored:
            if tag == self.ignored[0]:
                self.ignored.pop()
        elif self.math:
            self.end_element(tag)
        elif tag == "script" and self.in_tex:
            self.in_tex = False
            self.write(r"\)", self.line)
        elif tag in ("sup", "sub"):
            self.write("}", self.line)
        elif tag not in _INLINE and tag != "br":
            self.end_passage()

    def end_element(self, tag: str) -> None:
        if tag != self.math[-1].tag:
            cause = f"in this MathML, <{self.math[-1].tag[:20]}> is never closed"
            raise SymnltError(cause, origin=Origin("", (0, 0), line=self.line))
        element = self.math.pop()
        if not self.math:
            self.write(rf"\({latex_of(element)}\)", self.math_line)

    def handle_data(self, data: str) -> None:
        if self.math and len(self.math[-1]) and data.strip():
            SubElement(self.math[-1], "mtext").text = data
        elif self.math and data.strip():
            self.math[-1].text = (self.math[-1].text or "") + data
        elif not self.ignored and not self.math:
            self.write(data.replace("&lt;", "<") if self.in_tex else data, self.line)

    def close(self) -> None:
        super().close()
        if self.math:
            self.end_element("")
        self.end_passage()


def _is_drawn(tag: str, attributes: dict[str, str]) -> bool:
    classes = attributes.get("class", "")
    return bool(_DRAWN.search(classes)) or (tag == "span" and "MathJax" in classes.split())
