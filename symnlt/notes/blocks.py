"""What a document is made of. A `str` is always plain text, and mathematics is always a `Formula`."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from symnlt.typeset.formula import Formula

if TYPE_CHECKING:
    from symnlt.figures.scene import Scene

Text = tuple[str | Formula, ...]


class Heading(NamedTuple):
    text: Text
    level: int = 1  # 0 is a title
    aside: Text = ()  # at the end of its line, as an exercise's points are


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
    beside: bool = False  # whether it stands beside the steps before it, where the page has room


class Blanks(NamedTuple):
    """Lines to write on, each after its label, under some empty space."""

    labels: tuple[Text, ...]
    room: int = 0  # in lines of text
    across: bool = False  # side by side, as a name and a date are


class PageBreak(NamedTuple):
    """The start of another person's copy."""


Block = Heading | Paragraph | Display | Chain | Table | Figure | Blanks | PageBreak
