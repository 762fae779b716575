"""How far a long job has come, on stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from symnlt.cli.streams import tell

_REDRAW, _LOG = 0.1, 2  # seconds between two messages: on a terminal, and in a log


@contextmanager
def status() -> Iterator[Callable[[str], None]]:
    """One line that a terminal rewrites. A log gets a new line now and then."""
    live, last, longest = sys.stderr.isatty(), time.monotonic(), 0

    def show(message: str) -> None:
        nonlocal last, longest
        if time.monotonic() < last + (_REDRAW if live else _LOG):
            return
        last, longest = time.monotonic(), max(longest, len(message))
        if live:
            print(f"\r{message:{longest}}", end="", file=sys.stderr, flush=True)
        else:
            tell(f"symnlt: {message}")

    try:
        yield show
    finally:
        if live and longest:
            print(f"\r{'':{longest}}\r", end="", file=sys.stderr, flush=True)
