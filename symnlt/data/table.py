"""A text file as rows of cells: its separator, its header, and the line at which the numbers begin.

The `csv` module finds the separator and parses. It is shown only lines that hold numbers, one at a time, so that
neither a title nor a damaged row can mislead it. Whatever looks at all like a row of data is taken as one, and so
is read or reported: only text is passed over, and `notes` says which lines.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from symnlt.errors import SymnltError

Row = tuple[int, list[str]]  # the line's number, and its cells
Progress = Callable[[int, int], object]  # is told the lines done and the lines in all

MISSING = re.compile(r"|\?|nan?|n/a|null|#[a-z/0!?#]+", re.IGNORECASE)
_NUMBER = re.compile(r"[-+−]?(?:[.,]?\d[\d.,]*(?:e[-+−]?\d+)?|inf(?:inity)?)", re.IGNORECASE)
_NUMBER_IN_LINE = re.compile(r"(?:^|[\s,;\"])[-+−]?\.?\d[-+\d.eE]*(?:$|[\s,;\"])")
_SEPARATORS = "\t;, "  # where a line has several, the first wins: 0,5;1,5 has two cells
_SAMPLE = 200  # lines
_BATCH = 256  # rows: more at a time would keep the garbage collector busy


class Table:
    def __init__(self, text: str, name: str) -> None:
        self.name, self.lines = name, text.splitlines(keepends=True)
        self.notes: list[str] = []
        self._comments = {n for n, line in enumerate(self.lines, 1) if line.startswith("# ")} if "# " in text else set()
        self.separator = _separator(self.lines)
        self.sample = list(islice(self._rows(0), _SAMPLE))
        body = [cells for _, cells in self.sample if any(map(is_number, cells))][-_SAMPLE // 2 :]
        if not body:
            raise SymnltError(f"{name} has no rows of numbers{' near its top' if self.sample else ': it is empty'}.")
        self.width = Counter(map(len, reversed(body))).most_common(1)[0][0]
        body = [cells for cells in body if len(cells) == self.width]
        self._numeric = [j for j in range(self.width) if 2 * sum(is_number(cells[j]) for cells in body) >= len(body)]
        self.header: list[str]
        self._skip_title()
        self.filled = [j for j in range(self.width) if self.title(j) or any(self.glimpse(j))]
        self.width = self.filled[-1] + 1  # a separator may end each line

    def title(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def called(self, column: int) -> str:
        return f"column {column + 1}" + (f" ({self.title(column)!r:.40})" if self.title(column) else "")

    def glimpse(self, column: int) -> list[str]:
        """The first cells of a column."""
        return [cells[column].strip() for _, cells in self.sample if column < len(cells)]

    def refusal(self, line: int, column: int, cause: str) -> SymnltError:
        return SymnltError(f"{self.name}, line {line}, {self.called(column)}: {cause}")

    def batches(self, progress: Progress | None) -> Iterator[tuple[tuple[int, ...], list[tuple[str, ...]]]]:
        """Runs of data rows, each as its line numbers and its columns."""
        rows = self._rows(self._start)
        if self._comments:
            rows = (row for row in rows if row[0] not in self._comments)
        while batch := list(islice(rows, _BATCH)):
            if progress:
                progress(batch[-1][0], len(self.lines))
            for line, cells in batch:
                if len(cells) != self.width and (len(cells) < self.width or "".join(cells[self.width :]).strip()):
                    cause = "a value is missing" if len(cells) < self.width else "there is a value too many"
                    counts = f"this row has {len(cells)}, and the table has {self.width} columns"
                    raise self.refusal(line, min(len(cells), self.width), f"{cause}: {counts}.")
            lines, table = zip(*batch, strict=True)
            yield lines, list(zip(*table, strict=False))
        self._note_skipped(sorted(line for line in self._comments if line > self._start), "as a comment")

    def _rows(self, start: int) -> Iterator[Row]:
        """The rows that are not blank, after the first `start` lines."""
        lines: Iterator[str] = islice(self.lines, start, None)
        if self.separator == " ":
            lines = (" ".join(line.split()) + "\n" for line in lines)
        reader, line = csv.reader(lines, delimiter=self.separator, skipinitialspace=True), start
        try:
            for cells in reader:
                first, line = line + 1, start + reader.line_num
                if line > first and any(_NUMBER_IN_LINE.search(cell) for cell in cells if len(cell.splitlines()) > 1):
                    raise SymnltError(f"{self.name}, line {first}: a quote is left open, and takes in the next rows.")
                if "".join(cells).strip():
                    yield first, cells
        except csv.Error as error:
            raise SymnltError(f"{self.name}, line {line + 1}: {error}. Is a quote left open?") from None

    def _skip_title(self) -> None:
        """Finds the first whole row of numbers, climbs over damaged ones, and takes the header from what is above."""
        rows = self.sample
        first = next((i for i, row in enumerate(rows) if self._is_whole(row)), len(rows))
        while first and self._is_data(rows[first - 1]):
            first -= 1
        above, self.sample = rows[:first], [row for row in rows[first:] if row[0] not in self._comments]
        if not self.sample:
            raise SymnltError(f"{self.name} has no rows of numbers near its top.")
        self._start = rows[first][0] - 1
        # Of two rows that could be the header, the other holds units or groups, and so has fewer different names.
        headers = [(len({*names} - {""}), line, names) for line, cells in above if (names := self._names(cells))]
        _, heading, self.header = max(headers[-2:], default=(0, 0, []))
        if any(map(is_number, self.header)):
            self.notes.append(f"{self.name}: took line {heading} as the header.")
        self._note_skipped([line for line, _ in above if line != heading], "above the table")
        if not self.header and self.width > 1 and self.sample[0][1] == [*map(str, range(self.width))]:
            self.notes.append(f"{self.name}: took line {self.sample[0][0]} as data. If it is a header, delete it.")

    def _is_whole(self, row: Row) -> bool:
        line, cells = row
        whole = len(cells) == self.width and all(is_number(cells[j]) for j in self._numeric)
        return whole and line not in self._comments

    def _is_data(self, row: Row) -> bool:
        line, cells = row
        if line in self._comments or cells == ["", *map(str, range(self.width - 1))]:  # pandas numbers its columns
            return False
        if len(cells) != self.width:
            return is_number(cells[0]) and 2 * sum(map(is_number, cells)) >= len(cells)
        filled = [cell for j in self._numeric if (cell := cells[j].strip())]
        if self.separator != " " and any(map(is_number, filled[filled[:1] == ["1"] :])):  # Z's own header starts 1,x1
            return True
        return 2 * sum(is_number(cell) or bool(MISSING.fullmatch(cell)) for cell in filled) >= len(filled) > 0

    def _names(self, cells: list[str]) -> list[str]:
        """The cells as names of the columns, unless they are a title or a row of units."""
        names = [cell.strip() for cell in cells]
        if len(names) == self.width - 1 > 1 and self._counts_rows():  # R leaves the rows' own names without a heading
            names.insert(0, "")
        if names[0].startswith("#") and len(names[0]) > 1:  # as numpy.savetxt writes a header
            names[0] = names[0][1:].strip()
        elif names[0] == "#" and self.separator == " " and len(names) > 1:
            del names[0]
        given = [name for name in names if name]
        fits = max(self._numeric, default=0) < len(names) and not any(names[self.width :])
        fits &= len(names) == self.width or self.separator != " "
        units = all(name[0] in "([" and name[-1] in ")]" for name in given)
        return names if fits and not units and len(given) >= len(self._numeric) - 1 and any(names[1:] or names) else []

    def _counts_rows(self) -> bool:
        return self.lines[self._start].startswith('"1"' + self.separator) and self.lines[self._start][4:5] != '"'

    def _note_skipped(self, lines: list[int], why: str) -> None:
        if lines:
            listed = ", ".join(map(str, lines[:8])) + (f" and {len(lines) - 8:,} more" if len(lines) > 8 else "")
            self.notes.append(f"{self.name}: skipped line{'s' * (len(lines) > 1)} {listed} {why}.")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.strip()))


def _separator(lines: list[str]) -> str:
    sample = [line for line in lines[:_SAMPLE] if _NUMBER_IN_LINE.search(line) and not line.startswith("#")][-25:]
    sniffer, votes = csv.Sniffer(), Counter[str]()
    sniffer.preferred = list(_SEPARATORS)
    for line in reversed(sample):  # so that a tie goes to the data and not to the title
        with suppress(csv.Error):
            votes[sniffer.sniff(re.sub(r'"[^"]*"', "0", line).strip()[:200], _SEPARATORS).delimiter] += 1
    separator = votes.most_common(1)[0][0] if 2 * votes.total() > len(sample) else ","
    aligned = separator == "\t" and len({line.count("\t") for line in sample[len(sample) // 4 :]}) > 1
    return " " if aligned else separator
