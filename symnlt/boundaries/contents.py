"""Every boundary in a document or a list."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from symnlt import files, limits
from symnlt.boundaries import inputs
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.derivation import derive
from symnlt.errors import Origin, SymnltError
from symnlt.reading.tree import Wording
from symnlt.results import Record, Result

if TYPE_CHECKING:
    from symnlt.reading.scanning import Candidate


@dataclass(frozen=True, repr=False)
class Contents(Result):
    """What a document holds, in its own order."""

    entries: tuple[tuple[int, Boundary | SymnltError], ...]  # each line, with its boundary or why it was refused
    passed_over: tuple[int, ...]  # the line of each formula that is no boundary
    unopened: tuple[str, ...] = ()  # the files that it pulls in, as by \input
    numbers: tuple[str, ...] = ()  # if it numbers its questions: that of each entry, such as 7(b), or "" if unknown

    @property
    def boundaries(self) -> list[Boundary]:
        return [entry for _, entry in self.entries if isinstance(entry, Boundary)]

    @property
    def lines(self) -> list[int]:
        """The line that each of the boundaries starts on."""
        return [line for line, entry in self.entries if isinstance(entry, Boundary)]

    @property
    def refusals(self) -> list[SymnltError]:
        return [entry for _, entry in self.entries if isinstance(entry, SymnltError)]

    def record(self) -> Record:
        return {
            "boundaries": [{"line": line} | b.record() for line, b in zip(self.lines, self.boundaries, strict=True)],
            "refusals": [
                {"line": line, "message": entry.message()}
                for line, entry in self.entries
                if isinstance(entry, SymnltError)
            ],
            "passed_over": list(self.passed_over),
            "unopened": list(self.unopened),
        }

    def _summary(self) -> str:
        counts = f"{len(self.boundaries)} read, {len(self.refusals)} refused, {len(self.passed_over)} passed over"
        return f"{counts}; not opened: {', '.join(self.unopened[:12])}" if self.unopened else counts

    def _repr_markdown_(self) -> None:
        """A notebook shows the summary. Each boundary has its own account."""


def derive_file(path: files.PathLike, *, strict: bool = True, **options: Any) -> Contents:
    """Every boundary in a .md, .tex, .ipynb or .html file. Any other file is a list, with one equation a line.

    `options` are those of `derive`, and apply to each equation. A value applies to those that have its letter.

    Raises `SymnltError` if the file cannot be read, or at the first formula that looks like a boundary and is refused;
    its `origin` has the file and the line. With `strict=False`, such refusals are collected in the result.
    """
    contents = contents_of(files.read_text(path, limits.DOCUMENT_BYTES), os.fspath(path), **options)
    if strict and contents.refusals:
        raise contents.refusals[0]
    return contents


def contents_of(text: str, name: str, **options: Any) -> Contents:
    """As `derive_file`, for the text of a file of this name."""
    from symnlt.reading.scanning import scan

    names = [inputs.canonical(symbol) for symbol in inputs.named(options.get("variables")) or ()]
    try:
        candidates, passed, included, numbers = scan(text, name, names)
    except SymnltError as error:
        error.origin = (error.origin or Origin("", (0, 0)))._replace(file=name)
        raise

    @cache  # a book repeats its equations
    def read(text: str, wording: Wording) -> Boundary:
        given = text if wording is Wording.PLAIN else inputs.as_typed(text, names)._replace(wording=wording)
        return derive(given, strict=False, **options)

    entries: list[tuple[int, Boundary | SymnltError]] = []
    for candidate in candidates:
        try:
            boundary = _boundary(candidate, read)
        except SymnltError as error:
            error.origin = (error.origin or _whole(candidate))._replace(file=name, line=candidate.line)
            entries.append((candidate.line, error.with_traceback(None)))
            continue
        if candidate.listed or boundary.degree > 0:  # an identity, such as (x + 1)² = x² + 2x + 1, is none
            entries.append((candidate.line, boundary))
        else:
            passed.append(candidate.line)
    own = () if numbers is None else tuple(numbers.get(line, "") for line, _ in entries)
    return Contents(tuple(entries), tuple(sorted(passed)), tuple(dict.fromkeys(included)), own)


def _boundary(candidate: Candidate, read: Callable[[str, Wording], Boundary]) -> Boundary:
    """A chain a = b = c is one boundary if each link is that boundary or an identity."""
    if candidate.doubt:
        raise SymnltError(candidate.doubt)
    try:
        return read(candidate.text, candidate.wording)
    except SymnltError:
        if not candidate.links:
            raise
    links = [read(link, candidate.wording) for link in candidate.links]
    first, *others = [link for link in links if link.support] or links
    if any((link.phi, link.weights) != (first.phi, first.weights) for link in others):
        raise SymnltError("the links of this chain give different boundaries. Give one at a time")
    return first


def _whole(candidate: Candidate) -> Origin:
    return Origin(candidate.text, (0, len(candidate.text)))
