"""Messages, which go to stderr."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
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


_FLAGS = {"variables": "--vars", "separable": "select --separable"}


def flag(option: Option) -> str:
    """An option as it is typed on the command line.

    >>> flag(Option("variables", "u,v")), flag(Option("let", {"k": 1})), flag(Option("phi", "1,x^2"))
    ('--vars u,v', '--let k=1', "--phi '1,x^2'")
    """
    name, value = _FLAGS.get(option.name, "--" + option.name.replace("_", "-")), option.value
    if isinstance(value, dict):
        value = ",".join(f"{letter}={number}" for letter, number in value.items())
    if value is None or value is True:
        return name
    return f"{name} {value:g}" if isinstance(value, float) else f"{name} {shlex.quote(str(value))}"


@contextmanager
def standing_for(keyword: str, option: str) -> Iterator[None]:
    """Within it, a remedy that names this keyword names the verb's own option, as --test-sheet for `sheet`."""
    try:
        yield
    except SymnltError as error:
        error.remedy = tuple(Option(option) if part == Option(keyword) else part for part in error.remedy)
        raise
