"""How an account speaks: its language, its accent on w, and how it spells options."""

import re
from dataclasses import dataclass
from functools import cache

from symnlt.errors import Spelling, SymnltError
from symnlt.notes.blocks import Paragraph, Text
from symnlt.prose import catalogue, check_language
from symnlt.reading.spelling import ACCENTS
from symnlt.typeset.formula import Formula

WEIGHT_ACCENTS = ("tilde", "breve", "hat")


@dataclass(frozen=True)
class Voice:
    lang: str = "en"
    accent: str = "tilde"
    spell: Spelling = str  # for the options that a remedy names
    advises: bool = True  # whether its reader runs symnlt, as the reader of a handout does not

    def __post_init__(self) -> None:
        check_language(self.lang)
        if self.accent not in WEIGHT_ACCENTS:
            raise SymnltError(f"the accent is one of {', '.join(WEIGHT_ACCENTS)}, not {self.accent!r}")

    def accented(self, letter: str) -> Formula:
        return Formula(letter + ACCENTS[self.accent], rf"\{self.accent}{{{letter}}}")

    def reason(self, error: SymnltError) -> str:
        return error.message(self.spell) if self.advises else error.cause

    def phrase(self, key: str) -> str:
        """The entry `topic.name`, as it stands."""
        topic, _, name = key.partition(".")
        return catalogue(self.lang, topic)[name]

    def text(self, key: str, /, **values: str | int | Formula | Text) -> Text:
        """The entry `topic.name`, with its values put in."""
        parts: list[str | Formula] = []
        for piece in _pieces(self.phrase(key)):
            if isinstance(piece, str) and piece.startswith("{"):
                name = piece[1:-1]
                value = self.accented("w") if name == "w" and name not in values else values[name]
                parts += (
                    [value] if isinstance(value, str | Formula) else [str(value)] if isinstance(value, int) else value
                )
            else:
                parts.append(piece)
        return tuple(parts)

    def say(self, key: str, /, **values: str | int | Formula | Text) -> Paragraph:
        return Paragraph(self.text(key, **values))

    def joined(self, items: list[Text], key: str = "common.comma") -> Text:
        return tuple(part for place, item in enumerate(items) for part in ((self.phrase(key),) if place else ()) + item)


@cache
def _pieces(phrase: str) -> Text:
    """Its words, its formulas, and each {name} that takes a value."""
    pieces: list[str | Formula] = []
    for piece in filter(None, re.split(r"(\$[^$]+\$|\{\w+\})", phrase)):
        plain, _, latex = piece.strip("$").partition("||")
        pieces.append(Formula(plain, latex or plain) if piece.startswith("$") else piece)
    return tuple(pieces)
