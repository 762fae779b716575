"""A scene in a file, in the format that its suffix names."""

from io import BytesIO
from pathlib import Path

from symnlt import files
from symnlt.errors import SymnltError
from symnlt.figures import inline_svg, pgf
from symnlt.figures.picture import Scene

# No dates, so that the same figure is always the same file.
_IMAGES: dict[str, dict[str, None]] = {".png": {}, ".pdf": {"CreationDate": None}}


def format_of(path: files.PathLike) -> str:
    if (suffix := Path(path).suffix.lower()) not in (*_IMAGES, ".svg", ".tex"):
        raise SymnltError(f"a figure is saved as .png, .svg, .pdf or .tex, and {path} ends in none of them")
    return suffix


def svg(scene: Scene) -> str:
    """One element to put in a page, with `Scene.description` as its title. It has no ids and refers to nothing."""
    return inline_svg.element(scene)


def save(scene: Scene, path: files.PathLike) -> None:
    """A failure leaves an existing file as it was."""
    files.write(path, content(scene, format_of(path)))


def content(scene: Scene, suffix: str) -> bytes:
    """What a file with this suffix holds. A .tex file is a fragment to \\input."""
    if suffix == ".tex":
        return f"% Needs: {' '.join(pgf.PREAMBLE.split())}\n{pgf.source(scene)}".encode()
    if suffix == ".svg":
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{svg(scene)}\n'.encode()
    from symnlt.figures.plotting import figure

    image = BytesIO()
    figure(scene).savefig(image, format=suffix[1:], dpi=150, bbox_inches="tight", metadata=_IMAGES[suffix])
    return image.getvalue()
