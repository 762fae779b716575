"""Points and labels from a data file: which columns hold them, and what their cells mean.

Every row is read or reported, with its line and column. Where a file can be read in two ways, as 1,234 can, it is
refused unless some other cell settles which.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from unicodedata import normalize

import numpy as np

from symnlt.data.arrays import WHOLE, RowError, side_by_side
from symnlt.data.columns import by_name, misplaced, named
from symnlt.data.decimals import Array
from symnlt.data.table import MISSING, Progress, Table, is_number
from symnlt.errors import SymnltError
from symnlt.files import PathLike, decode, read_text

Column = str | int  # a name in the header, or a number from 1

_LABEL_NAMES = {"label", "class", "target"}
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True, eq=False)
class Data:
    X: Array
    y: Array | None  # numbers or words
    names: tuple[str, ...]  # of the columns of X; empty if the file has no header
    label_name: str
    source: str  # the file's name
    lines: Array  # the line of each row
    notes: tuple[str, ...]  # what was passed over or assumed, for the user to see

    @contextmanager
    def by_line(self, first_row: int = 0) -> Iterator[None]:
        """Puts a refusal of some rows, which count from `first_row`, in terms of the file."""
        try:
            yield
        except RowError as error:
            lines = error.placed("line", [self.lines[first_row + row] for row in error.rows])
            raise SymnltError(f"{self.source}, {lines}: {error.cause}.") from None


def read_data(
    path: PathLike,
    *,
    columns: str | Sequence[Column] | None = None,
    label: Column | None = None,
    variables: Sequence[str] | None = None,
    label_name: str = "",
    labelled: bool = True,
    progress: Progress | None = None,
) -> Data:
    """Reads a file, or standard input for "-".

    `variables` names the coordinates that are needed: columns of those names are taken if the file has them all.
    Likewise `label_name` is taken if the file has it. Without `labelled`, the file need not have labels.
    """
    name = "standard input" if path == "-" else str(path)
    table = Table(decode(sys.stdin.buffer.read(), name) if path == "-" else read_text(path), name)
    chosen, labels = _choose(table, columns, label, variables, label_name, labelled)
    numbers = _Numbers(table)
    parts: list[list[Array]] = [[] for _ in chosen]
    words: list[str] = []
    first_line: dict[str, int] = {}
    every_line = []
    for lines, cells in table.batches(progress):
        every_line.append(np.array(lines))
        for part, column in zip(parts, chosen, strict=True):
            part.append(numbers.read(cells[column], lines, column))
        if labels is not None:
            words += map(sys.intern, cells[labels])
            for word, line in zip(cells[labels], lines, strict=True):
                first_line.setdefault(word, line)
    X = side_by_side([np.concatenate(part) for part in parts])
    y = None if labels is None else _labels(words, first_line, labels, numbers)
    numbers.require_one_reading()
    names = tuple(table.title(column) for column in chosen)
    label_name = "" if labels is None else table.title(labels)
    return Data(X, y, names if all(names) else (), label_name, name, np.concatenate(every_line), tuple(table.notes))


def _choose(
    table: Table,
    columns: str | Sequence[Column] | None,
    label: Column | None,
    variables: Sequence[str] | None,
    label_name: str,
    labelled: bool,
) -> tuple[list[int], int | None]:
    """The columns of the coordinates, and that of the label."""
    chosen = [] if columns is None else _listed(table, columns)
    chosen = chosen or by_name(table.header, variables or ()) or []
    free = [column for column in table.filled if column not in chosen]
    if not chosen and table.header and free[0] == 0 and not table.title(0) and _names_rows(table.glimpse(0)):
        table.notes.append(f"{table.name}: left out column 1, which has no name, as the rows' index.")
        del free[0]

    spare = len(free) - (0 if chosen else len(variables or ()))
    likely = _named_as_labels(table, free, label_name)
    labels = None
    if label is not None:
        labels = _column(table, label)
    elif len(likely) == 1 and spare > 0:
        labels = likely[0]
    elif labelled and spare > 0:
        labels = free[-1]
    elif free[-1:] == [table.width - 1] and (spare == 1 if chosen or variables else spare > 1):
        labels = _guess_label(table, only_spare=bool(chosen or variables), needed=not chosen)

    chosen = chosen or [column for column in free if column != labels]
    if labels in chosen:
        raise SymnltError(f"{table.name}: {table.called(labels or 0)} cannot be both a coordinate and the label.")
    if variables and len(chosen) != len(variables):
        raise SymnltError(
            f"{table.name}: a point needs {len(variables)} coordinates ({', '.join(variables[:8])}), not the "
            f"{len(chosen)} in {_described(table, chosen)}. Choose with --columns and --label."
        )
    if variables and columns is None and (clash := misplaced([table.title(column) for column in chosen], variables)):
        place, other = clash
        raise SymnltError(
            f"{table.name}: by position {variables[place]} is {table.called(chosen[place])}, but by name it is "
            f"{table.called(chosen[other])}. Choose with --columns."
        )
    if not chosen or (labelled and labels is None):
        raise SymnltError(f"{table.name} needs a column of labels beside the coordinates, but has only {table.width}.")
    return chosen, labels


def _named_as_labels(table: Table, free: list[int], expected: str) -> list[int]:
    """Beside x1, x2 and so on, y is a name for the labels too."""
    for names in ([expected], _LABEL_NAMES):
        if found := [column for name in names for column in named(table.header, name) if column in free]:
            return found
    found = [column for column in named(table.header, "y") if column in free]
    return found if found and by_name(table.header, [f"x{j}" for j in range(1, len(table.filled))]) else []


def _names_rows(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells) and all(cell.isdecimal() or not is_number(cell) for cell in cells)


def _guess_label(table: Table, only_spare: bool, needed: bool) -> int | None:
    """The last column, if it has two values and cannot be a coordinate, or has words and is `needed` as something."""
    last = table.width - 1
    cells = table.glimpse(last)
    wordy = not any(map(is_number, cells))
    if len(set(cells)) > 2 and not (wordy and needed):
        return None
    if only_spare or wordy:
        table.notes.append(f"{table.name}: took {table.called(last)} as the labels.")
        return last
    if len(cells) > 2 and {_float(_plain(cell)) for cell in cells} in ({1, -1}, {1, 0}):
        raise SymnltError(
            f"{table.name}: {table.called(last)} may be labels or a coordinate. "
            f"Say which with --label {last + 1} or --columns 1-{last + 1}."
        )
    return None


def _listed(table: Table, columns: str | Sequence[Column]) -> list[int]:
    chosen: list[int] = []
    for column in columns.split(",") if isinstance(columns, str) else columns:
        if (span := re.fullmatch(r"\s*(\d+)-(\d+)\s*", str(column))) and not named(table.header, str(column)):
            first, last = (_column(table, end) for end in span.groups())
            chosen += range(first, last + 1) if first <= last else range(first, last - 1, -1)
        else:
            chosen.append(_column(table, column))
    if len(set(chosen)) < len(chosen):
        raise SymnltError(f"{table.name}: --columns lists a column twice.")
    return chosen


def _column(table: Table, column: Column) -> int:
    text = str(column).strip()
    if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= table.width:
        return int(text) - 1
    found = named(table.header, text)
    if len(found) > 1:
        raise SymnltError(f"{table.name} has {len(found)} columns named {text!r}. Choose by number, from 1.")
    if not found:
        raise SymnltError(f"{table.name} has no column {text!r}; it has {_described(table, table.filled)}.")
    return found[0]


def _described(table: Table, columns: Sequence[int]) -> str:
    listed = ", ".join(table.called(column).removeprefix("column ") for column in columns[:12])
    return f"column{'s' * (len(columns) != 1)} {listed}{', ...' * (len(columns) > 12)}" if columns else "no column"


class _Numbers:
    """Reads cells as numbers, and keeps what they show about the file's decimal mark."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.marks: dict[str, tuple[int, int, str]] = {}  # the first cell with a point, and with a comma
        # 1,234 may be a thousand and more, and so may 1.234 where semicolons stand in for commas.
        self.in_doubt = "." if table.separator == ";" else ","

    def read(self, cells: Sequence[str], lines: Sequence[int], column: int) -> Array:
        text = "\0".join(cells)
        for mark in ".,":
            if mark in text and mark not in self.marks:
                self.marks[mark] = next((n, column, c) for n, c in zip(lines, cells, strict=True) if mark in c)
        if self.in_doubt and self.in_doubt in text:
            settled = any(self.in_doubt in cell and not _THOUSANDS.fullmatch(cell.strip()) for cell in cells)
            self.in_doubt = "" if settled else self.in_doubt
        plain = [_plain(cell) for cell in cells] if "," in text or "−" in text or "_" in text else cells
        try:
            values = np.fromiter(map(float, plain), np.float64, len(plain))
        except ValueError:
            values = np.array([_float(cell) for cell in plain])
        for row in np.flatnonzero(~np.isfinite(values))[:1].tolist():
            wordy = not any(map(is_number, self.table.glimpse(column)))
            hint = " If this column is no coordinate, choose with --columns and --label." if wordy else ""
            raise self.table.refusal(lines[row], column, _fault(cells[row].strip()) + hint)
        if re.search(r"[eE]-\d{3}", text.replace("−", "-")):
            for row in np.flatnonzero(values == 0).tolist():
                if re.match(r"[^eE]*[1-9]", plain[row]):
                    raise self.table.refusal(lines[row], column, f"{cells[row]!r:.40} is too small for a float.")
        large = np.flatnonzero(abs(values) >= WHOLE).tolist()
        if long := [row for row in large if plain[row].strip().lstrip("+-").isdecimal()]:
            values = values.astype(object)
            values[long] = [int(Decimal(plain[row])) for row in long]
        return values

    def require_one_reading(self) -> None:
        if len(self.marks) == 2:
            (line, column, cell), (other, _, pointed) = self.marks[","], self.marks["."]
            cause = f"{cell!r} has a comma, but {pointed!r} on line {other} has a point. Use one decimal mark"
            raise self.table.refusal(line, column, f"{cause}, and no thousands separators.")
        if (mark := self.in_doubt) in self.marks:
            line, column, cell = self.marks[mark]
            readings = (
                f"{cell.replace(mark, '')} or {cell.replace(',', '.') if mark == ',' else cell.replace('.', ',')}"
            )
            raise self.table.refusal(line, column, f"{cell!r} may be {readings}. Write it in one of these ways.")


def _labels(words: list[str], first_line: dict[str, int], column: int, numbers: _Numbers) -> Array:
    """Numbers if every label is one, whole numbers if possible; otherwise the words."""
    distinct = list(first_line)
    for word in distinct:
        if MISSING.fullmatch(word.strip()):
            raise numbers.table.refusal(first_line[word], column, _fault(word.strip()))
    numeric = sum(map(is_number, distinct))
    if numeric > 1 or numeric == len(distinct):
        values = numbers.read(distinct, [first_line[word] for word in distinct], column)
        if (abs(values) < WHOLE).all() and (values % 1 == 0).all():
            values = values.astype(np.int64)
    else:
        values = np.array([normalize("NFC", word.strip()) for word in distinct])
    place = {word: i for i, word in enumerate(distinct)}
    return values[np.fromiter(map(place.__getitem__, words), np.intp, len(words))]


def _plain(cell: str) -> str:
    return cell.replace(",", ".").replace("−", "-").replace("_", "?")  # Python alone reads 1_0 as ten


def _float(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return np.nan


def _fault(cell: str) -> str:
    if MISSING.fullmatch(cell):
        return "the value is missing" + (f" ({cell!r})" if cell else "") + ". Fill it in, or delete the row."
    if np.isinf(_float(_plain(cell))):
        return f"{cell!r:.40} is infinite, or too large for a float."
    grouped = re.fullmatch(r"[-+−]?\d{1,3}([\s.,']\d{3})+([.,]\d*)?", cell)
    return f"{cell!r:.40} is not a number." + (" Save the file without thousands separators." if grouped else "")
