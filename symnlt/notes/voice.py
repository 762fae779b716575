"""The catalogues of prose, one folder a language and one file a topic.

In an entry, `{name}` is a value, `{w}` is w̃ with the chosen accent, `$Q$` is mathematics that is spelt alike in text
and LaTeX, and `$d̃||\\tilde{d}$` gives the two spellings.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from symnlt.errors import Spelling, SymnltError
from symnlt.notes.blocks import Paragraph, Text
from symnlt.reading.spelling import ACCENTS
from symnlt.typeset.formula import Formula

LANGUAGES = ("en", "zh")
WEIGHT_ACCENTS = ("tilde", "breve", "hat")


@cache
def catalogue(lang: str, topic: str) -> dict[str, str]:
    return tomllib.loads((Path(__file__).parent / "prose" / lang / f"{topic}.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Voice:
    lang: str = "en"
    accent: str = "tilde"
    spell: Spelling = str  # for the options that a remedy names

    def __post_init__(self) -> None:
        if self.lang not in LANGUAGES:
            raise SymnltError(f"the language is one of {', '.join(LANGUAGES)}, not {self.lang!r}")
        if self.accent not in WEIGHT_ACCENTS:
            raise SymnltError(f"the accent is one of {', '.join(WEIGHT_ACCENTS)}, not {self.accent!r}")

    def accented(self, letter: str) -> Formula:
        return Formula(letter + ACCENTS[self.accent], rf"\{self.accent}{{{letter}}}")

    def phrase(self, key: str) -> str:
        """The entry `topic.name`, as it stands."""
        topic, _, name = key.partition(".")
        return catalogue(self.lang, topic)[name]

    def figure_word(self, english: str) -> str:
        """A figure's own phrase, or the name of a kind."""
        return {**catalogue(self.lang, "kinds"), **catalogue(self.lang, "figures")}[english]

    def text(self, key: str, /, **values: str | int | Formula | Text) -> Text:
        """The entry `topic.name`, with its values put in."""
        given = {"w": self.accented("w"), **values}
        parts: list[str | Formula] = []
        for piece in re.split(r"(\$[^$]+\$|\{\w+\})", self.phrase(key)):
            if piece.startswith("$"):
                plain, _, latex = piece.strip("$").partition("||")
                parts.append(Formula(plain, latex or plain))
            elif piece.startswith("{"):
                value = given[piece[1:-1]]
                parts += (
                    [value] if isinstance(value, str | Formula) else [str(value)] if isinstance(value, int) else value
                )
            elif piece:
                parts.append(piece)
        return tuple(parts)

    def say(self, key: str, /, **values: str | int | Formula | Text) -> Paragraph:
        return Paragraph(self.text(key, **values))

    def joined(self, items: list[Text], key: str = "common.comma") -> Text:
        return tuple(part for place, item in enumerate(items) for part in ((self.phrase(key),) if place else ()) + item)
