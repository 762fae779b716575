"""A document as Markdown, with $…$ as GitHub and Jupyter read it."""

import re
from collections.abc import Sequence
from pathlib import Path

from symnlt import files
from symnlt.notes.blocks import Block, Chain, Display, Figure, Heading, Paragraph, Table, Text
from symnlt.notes.render import breaking
from symnlt.typeset.escaping import escape_markdown
from symnlt.typeset.formula import Formula


def render(blocks: Sequence[Block], title: str, path: Path | None) -> str:
    """With `path`, each figure goes into a file beside it. Without, it is embedded."""
    parts = [f"# {_text((title,))}"] if title else []
    for block in blocks:
        match block:
            case Heading(text, level):
                parts.append(f"{'#' * (level + 1)} {_text(text)}")
            case Paragraph(text):
                parts.append(re.sub(r"^([0-9]*)([-+.)=])(?=\s|$|[-=])", r"\1\\\2", _text(text).strip()))
            case Display() | Chain():
                rows = " \\\\\n".join(f"{left} &{right}".strip() for left, right in breaking.rows(block))
                parts.append(f"$$\n\\begin{{aligned}}\n{rows}\n\\end{{aligned}}\n$$")
            case Table(header, rows_, align):
                count = len(rows_[0])
                rule = ["--:" if align[i : i + 1] == "r" else "---" for i in range(count)]
                cells = [[*map(_text, header)] or [""] * count, rule, *([*map(_text, row)] for row in rows_)]
                parts.append("\n".join(f"| {' | '.join(row)} |" for row in cells))
            case Figure():
                parts.append(f"![figure]({_image(block, path)})")
    return "\n\n".join(parts) + "\n"


def _text(text: Text) -> str:
    return "".join(
        "$" + part.latex.replace("|", r"\vert ") + "$" if isinstance(part, Formula) else escape_markdown(part)
        for part in text
    )


def _image(figure: Figure, beside: Path | None) -> str:
    import base64
    import hashlib
    import tempfile
    from urllib.parse import quote

    from symnlt.figures.saving import save

    with tempfile.TemporaryDirectory() as folder:
        save(figure.scene, Path(folder, "figure.png"))
        image = Path(folder, "figure.png").read_bytes()
    if beside is None:
        return f"data:image/png;base64,{base64.b64encode(image).decode()}"
    # Named by content, so that no figure of an earlier handout is ever overwritten by a different one.
    name = f"{beside.stem}-{hashlib.sha256(image).hexdigest()[:10]}.png"
    files.write(beside.with_name(name), image)
    return quote(name)
