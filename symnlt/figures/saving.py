"""A scene in a file, in the format that its suffix names."""

from pathlib import Path

from symnlt import files
from symnlt.errors import SymnltError
from symnlt.figures import pgf
from symnlt.figures.picture import Scene

# No dates, so that the same figure is always the same file.
_IMAGES: dict[str, dict[str, None]] = {".png": {}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}


def format_of(path: files.PathLike) -> str:
    if (suffix := Path(path).suffix.lower()) not in (*_IMAGES, ".tex"):
        raise SymnltError(f"a figure is saved as .png, .svg, .pdf or .tex, and {path} ends in none of them")
    return suffix


def save(scene: Scene, path: files.PathLike) -> None:
    """A .tex file is a fragment to \\input. A failure leaves an existing file as it was."""
    suffix = format_of(path)
    if suffix == ".tex":
        files.write(path, f"% Needs: {' '.join(pgf.PREAMBLE.split())}\n{pgf.source(scene)}")
        return
    from matplotlib import rc_context

    from symnlt.figures.plotting import figure

    with files.replacing(path) as draft, rc_context({"svg.hashsalt": "symnlt"}):
        figure(scene).savefig(draft, format=suffix[1:], dpi=150, bbox_inches="tight", metadata=_IMAGES[suffix])
