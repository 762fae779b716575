"""Results that have a row for each point. CSV and JSON are written a block at a time, since there may be millions."""

from __future__ import annotations

import csv
import functools
import io
import json
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from symnlt import files
from symnlt.cli.data import progress_bar
from symnlt.cli.output import Command, Output, check_not_input, format_for, stacked
from symnlt.errors import SymnltError
from symnlt.notes.blocks import Table
from symnlt.notes.voice import Voice
from symnlt.typeset.formula import Formula

if TYPE_CHECKING:
    from symnlt.boundaries.feature_map import FeatureMap

Columns = Callable[[slice], list[list[Any]]]  # the columns of some rows, as floats, integers, words and SymPy's numbers

_BLOCK = 2**15  # cells
_TYPESET = 200_000  # cells of a table that is to be read by a person
# A spreadsheet would run a cell that starts so. A lone sign and a plain number are safe.
_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?!(?:\d*\.?\d*|inf)$))")


@dataclass(frozen=True)
class Rows:
    format: str
    path: Path | None

    def terms(self, phi: FeatureMap) -> Sequence[str | Formula]:
        """The headings of Z's columns: for a program as SymPy reads them, and for a person as mathematics."""
        from symnlt.typeset.printing import written

        if self.format in ("csv", "json"):
            return list(phi.term_codes())
        return [written(phi.term_tree(place)) for place in range(min(phi.size, _TYPESET + 1))]

    def write(self, header: Sequence[str | Formula], count: int, columns: Columns) -> None:
        if self.format not in ("csv", "json"):
            return self._typeset(header, count, columns)
        names, step = _distinct(header), max(1, _BLOCK // len(header))
        lines = (
            _csv
            if self.format == "csv"
            else functools.partial(_json, [json.dumps(n, ensure_ascii=False) for n in names])
        )
        with (
            files.replacing(self.path) if self.path else nullcontext() as draft,
            draft.open("wb") if draft else nullcontext(sys.stdout.buffer) as out,
            progress_bar("Writing") as progress,
        ):
            top = _csv([[name] for name in names]) if self.format == "csv" else ""
            for start in range(0, count, step):
                out.write((top * (not start) + lines(columns(slice(start, start + step)))).encode())
                if draft or not sys.stdout.isatty():
                    progress(min(start + step, count), count)
            out.flush()

    def _typeset(self, header: Sequence[str | Formula], count: int, columns: Columns) -> None:
        if count * len(header) > _TYPESET:
            raise SymnltError(f"{count:,} rows of {len(header):,} are too many to typeset. Use --format csv or json")
        table = columns(slice(0, count))
        align = "".join("l" if isinstance(column[0], str) else "r" for column in table)
        cells = tuple(tuple((_shown(cell),) for cell in row) for row in zip(*table, strict=True))
        output = Output(self.format, self.path, steps=False, standalone=bool(self.path), voice=Voice())
        output.add(lambda: [Table(tuple((name,) for name in header), cells, align)], dict)
        output.write()


def row_options(verb: Command) -> Command:
    """Gives a verb the argument `rows`, a `Rows`."""
    formats = click.Choice(["csv", "text", "latex", "markdown", "json"])

    @stacked(
        click.option("--format", type=formats, help="By default csv, or as -o ends."),
        click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file."),
    )
    @functools.wraps(verb)
    def wrapped(format: str | None, output: Path | None, **rest: Any) -> Any:
        path = None if output == Path("-") else output
        check_not_input(path)
        return verb(rows=Rows(format_for(path, format, "csv"), path), **rest)

    return wrapped


def _distinct(header: Sequence[str | Formula]) -> list[str]:
    """The names, of which the file's may clash with ours, as "score" can. The earlier one gives way."""
    names: dict[str, None] = {}
    for name in map(str, reversed(header)):
        while name in names:
            name += "_"
        names[name] = None
    return list(reversed(names))


def _csv(columns: list[list[Any]]) -> str:
    return "\n".join(map(",".join, zip(*(_spelt(column, _csv_word) for column in columns), strict=True))) + "\n"


def _json(keys: list[str], columns: list[list[Any]]) -> str:
    cells = (
        [f"{key}: {cell}" for cell in _spelt(column, _json_word)] for key, column in zip(keys, columns, strict=True)
    )
    return "".join("{" + ", ".join(row) + "}\n" for row in zip(*cells, strict=True))


def _spelt(column: list[Any], word: Callable[[str], str]) -> list[str]:
    def other(cell: Any) -> str:  # in brackets, a spreadsheet does not take -1/3 for a formula
        return word(f"({cell})" if getattr(cell, "is_negative", False) else str(cell))

    if set(map(type, column)) <= {float, int} and "inf" not in (text := " ".join(map(repr, column)) + " "):
        return text.replace(".0 ", " ").split()
    return [repr(c).removesuffix(".0") if type(c) in (float, int) and abs(c) != inf else other(c) for c in column]


@functools.lru_cache(maxsize=1024)
def _csv_word(text: str) -> str:
    line = io.StringIO()
    text = "".join(c if c.isprintable() else " " for c in text)
    csv.writer(line, lineterminator="").writerow(["'" + text if _FORMULA.match(text) else text])
    return line.getvalue()


@functools.lru_cache(maxsize=1024)
def _json_word(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _shown(cell: Any) -> str | Formula:
    from symnlt.typeset.printing import show

    if isinstance(cell, str | bool):
        return str(cell)
    if not isinstance(cell, float | int):
        return show(cell)
    text = repr(cell).removesuffix(".0")
    return Formula(text, re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", text).replace("inf", r"\infty"))
