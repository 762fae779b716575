"""Messages, which go to stderr."""

import shlex
import sys
from typing import TextIO

from symnlt.errors import Option, SymnltError, Undecided


def shows_unicode(stream: TextIO) -> bool:
    return (stream.encoding or "utf").lower().startswith("utf")


def tell(message: str) -> None:
    if not shows_unicode(sys.stderr):
        from symnlt.notes.render.terminal import in_ascii

        message = in_ascii(message)
    print(message, file=sys.stderr)


def complain(error: SymnltError, where: str = "") -> int:
    """Reports a refusal, and returns the exit code for it."""
    if isinstance(error, Undecided):
        tell(f"symnlt: {where}undecided: {error.worded(flag)}")
        return 3
    tell(f"symnlt: {where}{error.worded(flag)}")
    return 2


def flag(option: Option) -> str:
    """An option as it is typed on the command line.

    >>> flag(Option("variables", "u,v")), flag(Option("let", {"k": 1})), flag(Option("phi", "1,x^2"))
    ('--vars u,v', '--let k=1', "--phi '1,x^2'")
    """
    name, value = "--" + {"variables": "vars"}.get(option.name, option.name).replace("_", "-"), option.value
    if isinstance(value, dict):
        value = ",".join(f"{letter}={number}" for letter, number in value.items())
    if value is None or value is True:
        return name
    return f"{name} {value:g}" if isinstance(value, float) else f"{name} {shlex.quote(str(value))}"
