"""The options that say how a result is written, and the writing."""

import functools
import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import click

from symnlt import files
from symnlt.cli.streams import flag, shows_unicode, tell
from symnlt.errors import SymnltError
from symnlt.notes.blocks import Block, Heading
from symnlt.notes.document import Document
from symnlt.notes.explanation import narrate
from symnlt.notes.voice import WEIGHT_ACCENTS, Voice
from symnlt.prose import LANGUAGES
from symnlt.results import Record

Command = Callable[..., Any]

_TEXT = ("", ".txt", ".text", ".log", ".out", ".dat")  # endings that promise no format
_FORMATS = {
    ".tex": "latex",
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".json": "json",
    ".jsonl": "json",
    ".pdf": "pdf",
}


class Share(NamedTuple):
    """What a worker added to its copy of an `Output`."""

    unprinted: list[Block]
    blocks: list[Block]
    records: list[str]


@dataclass
class Output:
    """Gathers results with `add` or `show`. They are written when the verb returns, but text is printed at once."""

    format: str
    path: Path | None
    steps: bool
    standalone: bool
    voice: Voice
    slides: bool = False
    title: str = ""
    blocks: list[Block] = field(default_factory=list)
    records: list[str] = field(default_factory=list)
    printed: bool = False
    unprinted: list[Block] | None = None  # in a worker, which leaves the printing to its parent

    def show(self, result: object, record: Callable[[], Record], line: int | None = None) -> None:
        """Adds a result as `explain` tells it, or its record if the format is JSON."""
        self.add(lambda: narrate(result, self.voice, self.steps), record, line)

    def add(self, blocks: Callable[[], Iterable[Block]], record: Callable[[], Record], line: int | None = None) -> None:
        if self.format == "json":
            placed = {} if line is None else {"line": line}
            self.records.append(json.dumps(placed | record(), ensure_ascii=False, allow_nan=False) + "\n")
        else:
            heading = [Heading(self.voice.text("derivation.line", number=line), 2)] if line else []
            if self.format == "text" and not self.path:
                self._print(chain(heading, blocks()))
            else:
                self.blocks += [*heading, *blocks()]

    def held_back(self) -> Share:
        """From now on, all that is added goes to a new share."""
        self.unprinted, self.blocks, self.records = share = Share([], [], [])
        return share

    def take(self, share: Share) -> None:
        self._print(share.unprinted)
        self.blocks += share.blocks
        self.records += share.records

    def _print(self, blocks: Iterable[Block]) -> None:
        """A reader sees each block as it comes, and does not wait on a slow one for those before it."""
        if self.unprinted is not None:
            return self.unprinted.extend(blocks)
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        for block in blocks:
            document = Document((block,), title="" if self.printed else self.title)
            text = document.text(width=width, unicode=shows_unicode(sys.stdout))
            print("\n" + text if self.printed else text, end="", flush=True)
            self.printed = True

    def write(self) -> None:
        if not self.blocks and not self.records:  # nothing worked, so an existing file stays as it is
            return
        document = Document(tuple(self.blocks), self.voice.lang, self.title)
        if self.path and self.format in ("markdown", "pdf") and _FORMATS.get(self.path.suffix.lower()) == self.format:
            document.save(self.path, slides=self.slides)
        elif self.path:
            files.write(self.path, self._rendered(document))
        else:
            sys.stdout.buffer.write(self._rendered(document).encode())

    def _rendered(self, document: Document) -> str:
        if self.format == "json":
            return "".join(self.records)
        if self.format == "html":
            return document.html()
        if self.format == "latex":
            return document.latex(standalone=self.standalone, slides=self.slides)
        return document.markdown() if self.format == "markdown" else document.text()


def stacked(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda verb: functools.reduce(lambda inner, decorator: decorator(inner), reversed(decorators), verb)


def destination_option(help: str = "Write to this file.") -> Callable[[Command], Command]:
    """Gives a verb the argument `destination`, which is None for standard output."""
    return click.option(
        "-o",
        "--output",
        "destination",
        type=click.Path(dir_okay=False, path_type=Path),
        callback=lambda _, __, path: None if path == Path("-") else path,
        help=help,
    )


def output_options(verb: Command) -> Command:
    """Gives a verb the argument `output`, an `Output`."""

    @stacked(
        click.option(
            "--format",
            type=click.Choice(["text", "latex", "markdown", "html", "json"]),
            help="By default text, or as -o ends.",
        ),
        destination_option(),
        click.option("--steps", is_flag=True, help="Show the working."),
        click.option("--slides", is_flag=True, help="Write beamer slides, which show the working a step at a time."),
        click.option(
            "--standalone/--fragment",
            default=None,
            help="LaTeX as a whole document (the default with -o), or to \\input.",
        ),
        click.option("--lang", type=click.Choice(LANGUAGES), default="en", help="The language of the prose."),
        click.option("--accent", type=click.Choice(WEIGHT_ACCENTS), default="tilde", help="The accent on w."),
    )
    @functools.wraps(verb)
    def wrapped(
        format: str | None,
        destination: Path | None,
        steps: bool,
        slides: bool,
        standalone: bool | None,
        lang: str,
        accent: str,
        **rest: Any,
    ) -> Any:
        chosen = format_for(destination, format, "latex" if slides else "text")
        if slides and chosen not in ("latex", "pdf"):
            raise SymnltError(f"slides are LaTeX, not {chosen}", "Write them to a .tex or a .pdf file")
        whole = bool(destination or slides) if standalone is None else standalone
        output = Output(chosen, destination, steps or slides, whole, Voice(lang, accent, flag), slides)
        check_not_input(destination)
        status = verb(output=output, **rest)
        if destination and destination.is_file() and status in (2, 3) and (output.blocks or output.records):
            output.path = files.unused(destination)
            tell(f"symnlt: {destination} is left as it was. What could be done is in {output.path}")
        output.write()
        return status

    return wrapped


def format_for(path: Path | None, asked: str | None, default: str) -> str:
    if path and not asked and path.suffix.lower() not in (*_TEXT, *_FORMATS, f".{default}"):
        own = ".csv, " if default == "csv" else ""
        raise SymnltError(
            f"this verb does not write {path.suffix} files",
            f"End the name in {own}.tex, .md, .html, .pdf, .json or .txt",
        )
    implied = _FORMATS.get(path.suffix.lower(), default) if path else default
    if implied == "pdf" and asked not in (None, "latex"):
        raise SymnltError(f"a PDF is made from LaTeX, not from {asked}. Leave out --format")
    return implied if implied == "pdf" else asked or implied


def check_not_input(path: files.PathLike | None) -> None:
    """Refuses to write over a file that another argument of this command names, or that is its standard input."""
    if path is None or not Path(path).is_file():
        return
    context, uses = click.get_current_context(), 0
    for option in context.command.params:
        if isinstance(option.type, click.Path) and (name := context.params.get(option.name or "")):
            with suppress(OSError):
                uses += os.path.samestat(os.stat(0 if str(name) == "-" else name), os.stat(path))
    if uses > 1:
        raise SymnltError(f"{path} is also given for another purpose, and writing to it would destroy it")
