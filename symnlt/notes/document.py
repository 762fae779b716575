"""A document: blocks that each renderer turns into its own format."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from symnlt import files
from symnlt.errors import SymnltError
from symnlt.notes.blocks import Block, Figure, Heading, Paragraph, Table, Text
from symnlt.notes.render import beamer, html, latex, markdown, terminal
from symnlt.typeset.formula import Formula


@dataclass(frozen=True, repr=False)
class Document:
    """An account of one or more results, ready to be written in any format. Join two with +.

    >>> print(Document.heading("Circles") + Document.prose("Here ", Formula("r = 1", "r = 1"), "."))
    Circles
    =======
    <BLANKLINE>
    Here r = 1.
    """

    blocks: tuple[Block, ...] = ()
    lang: str = "en"
    title: str = ""

    @staticmethod
    def heading(*parts: object, level: int = 1) -> Document:
        """A heading. Its parts are as for `prose`."""
        return Document((Heading(_text(parts), level),))

    @staticmethod
    def prose(*parts: object) -> Document:
        """A paragraph. A string stays plain text; a `Formula`, a SymPy value or a feature map is set as mathematics."""
        return Document((Paragraph(_text(parts)),))

    @staticmethod
    def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Document:
        """A table whose cells are each one part, as for `prose`. A row that does not fit is refused."""
        top, *body = (tuple(_text([cell]) for cell in row) for row in (header, *rows))
        if not body or any(len(row) != len(top) for row in body):
            raise SymnltError(f"a table needs rows, each with a cell for each of its {len(top)} headings")
        return Document((Table(top, tuple(body)),))

    @staticmethod
    def figure(what: Any, X: Any = None, y: Any = None, *, beside: bool = False, **options: Any) -> Document:
        """The figure that `plot` draws from the same arguments. With `beside`, it stands beside the text before it."""
        from symnlt.figures.scene import scene

        return Document((Figure(scene(what, X, y, **options), beside),), options.get("lang", "en"))

    @staticmethod
    def join(parts: Iterable[Document], *, title: str = "") -> Document:
        """The parts in turn, under this title or else the first that they have."""
        parts = list(parts)
        lang = next((part.lang for part in parts if part.lang != "en"), "en")  # Chinese anywhere needs its fonts
        title = title or next((part.title for part in parts if part.title), "")
        return Document(tuple(block for part in parts for block in part.blocks), lang, title)

    def __add__(self, other: Document) -> Document:
        return Document.join([self, other]) if isinstance(other, Document) else NotImplemented

    def text(self, *, width: int | None = None, unicode: bool = True) -> str:
        """For a terminal. Without `unicode`, x² is written x^2, and so on."""
        return terminal.render(self.blocks, self.title, width, unicode)

    def latex(self, *, standalone: bool = False, slides: bool = False) -> str:
        r"""A fragment to \input, whose first line names the packages that it needs, or a whole document.

        With `slides` it is beamer's frames, which show a step at a time.
        """
        render = beamer.render if slides else latex.render
        return render(self.blocks, self.title, self.lang, standalone)

    def markdown(self) -> str:
        """With $…$ for GitHub and Jupyter. Figures are embedded; `save` puts them in files of their own."""
        return markdown.render(self.blocks, self.title, None)

    def html(self) -> str:
        """One page that needs no other file, with MathML, and with SVG figures that are also described in words."""
        return html.page(self.blocks, self.title, self.lang)

    def save(self, path: files.PathLike, *, standalone: bool = True, slides: bool = False) -> None:
        """Writes .tex, .md, .html, .txt or .pdf, by the suffix. A failure leaves an existing file as it was.

        `standalone` and `slides` are as for `latex`. Raises `SymnltError` for another suffix, or if TeX fails.
        """
        path = Path(path)
        if slides and path.suffix.lower() not in (".tex", ".pdf"):
            raise SymnltError(f"slides are LaTeX, and {path} names another format", "End it in .tex or .pdf")
        match path.suffix.lower():
            case ".tex":
                files.write(path, self.latex(standalone=standalone, slides=slides))
            case ".md":
                files.write(path, markdown.render(self.blocks, self.title, path))
            case ".html" | ".htm":
                files.write(path, self.html())
            case ".txt":
                files.write(path, self.text())
            case ".pdf":
                from symnlt.notes.render.pdf import compile_to

                compile_to(path, self.latex(standalone=True, slides=slides))
            case _:
                raise SymnltError(
                    f"cannot tell a format from the name {path}. End it in .tex, .md, .html, .txt or .pdf"
                )

    def __repr__(self) -> str:
        return self.text().rstrip()

    def _repr_markdown_(self) -> str:
        return self.markdown()


def _text(parts: Iterable[object]) -> Text:
    def shown(part: Any) -> str | Formula:
        if hasattr(part, "formula"):
            return Formula(*part.formula())
        if hasattr(part, "free_symbols"):
            from symnlt.typeset.printing import show

            return show(part)
        return part if isinstance(part, Formula) else str(part)

    return tuple(map(shown, parts))
