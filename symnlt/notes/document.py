"""A document: blocks that each renderer turns into its own format."""

from dataclasses import dataclass
from pathlib import Path

from symnlt import files
from symnlt.errors import SymnltError
from symnlt.notes.blocks import Block
from symnlt.notes.render import latex, markdown, terminal


@dataclass(frozen=True, repr=False)
class Document:
    """An account of one or more results, ready to be written in any format."""

    blocks: tuple[Block, ...]
    lang: str = "en"
    title: str = ""

    def text(self, *, width: int | None = None, unicode: bool = True) -> str:
        """For a terminal. Without `unicode`, x² is written x^2, and so on."""
        return terminal.render(self.blocks, self.title, width, unicode)

    def latex(self, *, standalone: bool = False) -> str:
        r"""A fragment to \input, whose first line names the packages that it needs, or a whole document."""
        return latex.render(self.blocks, self.title, self.lang, standalone)

    def markdown(self) -> str:
        """With $…$ for GitHub and Jupyter. Figures are embedded; `save` puts them in files of their own."""
        return markdown.render(self.blocks, self.title, None)

    def save(self, path: files.PathLike, *, standalone: bool = True) -> None:
        """Writes .tex, .md, .txt or .pdf, by the suffix. A failure leaves an existing file as it was."""
        path = Path(path)
        match path.suffix.lower():
            case ".tex":
                files.write(path, self.latex(standalone=standalone))
            case ".md":
                files.write(path, markdown.render(self.blocks, self.title, path))
            case ".txt":
                files.write(path, self.text())
            case ".pdf":
                from symnlt.notes.render.pdf import compile_to

                compile_to(path, self.latex(standalone=True))
            case _:
                raise SymnltError(f"cannot tell a format from the name {path}. End it in .tex, .md, .txt or .pdf")

    def __repr__(self) -> str:
        return self.text().rstrip()

    def _repr_markdown_(self) -> str:
        return self.markdown()
