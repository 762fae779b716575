"""Every refusal is one of these, with a message that names the cause."""

import unicodedata

Span = tuple[int, int]


class SymnltError(ValueError):
    """Input that symnlt will not take."""


class Undecided(SymnltError):
    """A fair question that could not be settled within its budget."""


class ReadError(SymnltError):
    """A refusal that points at the part of the text that caused it."""

    def __init__(self, message: str, text: str = "", span: Span = (0, 0)) -> None:
        super().__init__(message, text, span)
        self.message, self.text, self.span = message, text, span

    def __str__(self) -> str:
        if not self.text.strip():
            return self.message
        start, end = self.span
        end = min(end, start + 50)
        before = ("..." if start > 40 else "") + self.text[max(0, start - 40) : start]
        after = self.text[end : end + 25] + ("..." if len(self.text) > end + 25 else "")
        before, cause, after = (_visible(part) for part in (before, self.text[start:end], after))
        return f"{self.message}\n    {before}{cause}{after}\n    {' ' * width(before)}{'^' * max(1, width(cause))}"


def _visible(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)


def width(text: str) -> int:
    """Columns on a terminal, where an accent takes none and a Chinese character two."""
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)
