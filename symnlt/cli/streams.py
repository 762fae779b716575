"""Messages, which go to stderr."""

import sys
from typing import TextIO

from symnlt.errors import SymnltError, Undecided


def shows_unicode(stream: TextIO) -> bool:
    return (stream.encoding or "utf").lower().startswith("utf")


def tell(message: str) -> None:
    if not shows_unicode(sys.stderr):
        from symnlt.notes.terminal import in_ascii

        message = in_ascii(message)
    print(message, file=sys.stderr)


def complain(error: SymnltError, where: str = "") -> int:
    """Reports a refusal, and returns the exit code for it."""
    undecided = isinstance(error, Undecided)
    tell(f"symnlt: {where}{'undecided: ' * undecided}{error}")
    return 3 if undecided else 2
