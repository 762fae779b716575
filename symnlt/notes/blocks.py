"""What a document is made of. A `str` is always plain text, and mathematics is always a `Formula`."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from symnlt.typeset.formula import Formula

if TYPE_CHECKING:
    from symnlt.figures.scene import Scene

Text = tuple[str | Formula, ...]


class Heading(NamedTuple):
    text: Text
    level: int = 1


class Paragraph(NamedTuple):
    text: Text


class Display(NamedTuple):
    """Formulas set off from the text, one under the other."""

    lines: tuple[Formula, ...]


class Chain(NamedTuple):
    """Equal things, with their equals signs one under the other."""

    parts: tuple[Formula, ...]


class Table(NamedTuple):
    header: tuple[Text, ...]  # may be empty
    rows: tuple[tuple[Text, ...], ...]
    align: str = ""  # l or r for each column; l where it says nothing


class Figure(NamedTuple):
    scene: Scene


Block = Heading | Paragraph | Display | Chain | Table | Figure
