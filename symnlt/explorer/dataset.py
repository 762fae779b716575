"""The labelled points on the page: from a preset, from the caller's arrays, or from a table that was uploaded."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from symnlt import limits
from symnlt.boundaries.history import Fitted
from symnlt.data.arrays import arranged, as_floats, header_of, require_finite
from symnlt.data.columns import usual_variables
from symnlt.data.labels import Label, Labels, Signs
from symnlt.errors import SymnltError
from symnlt.explorer.request import LARGEST
from symnlt.learning.scaling import Floats
from symnlt.learning.training import name_of, paired
from symnlt.numeric.classifier import lambdify

if TYPE_CHECKING:
    from symnlt.data.datafile import Data
    from symnlt.data.roles import Wanted

# The target, the share of labels that are flipped, and the least size of a score, which keeps a gap for PLA to find.
PRESETS = {"ring": ("x1^2+x2^2<0.6", 0.0, 0.08), "xor": ("x1x2>0", 0.0, 0.03), "noisy": ("x1^2+x2^2<0.6", 0.1, 0.0)}
_TEST_POINTS = 5000  # give E_out to within about 0.01


@dataclass(frozen=True, eq=False)
class Dataset:
    """It never changes, so two are the same only if they are one object."""

    X: Floats = field(default_factory=lambda: np.empty((0, 2)))
    y: Signs = field(default_factory=lambda: np.empty(0, np.int8))  # 0 where there are no labels
    labels: Labels = field(default_factory=Labels)
    columns: tuple[str, ...] | None = None
    label_column: str | None = None
    test: Dataset | None = None  # for E_out

    def __post_init__(self) -> None:
        if self.X.size and abs(self.X).max() > LARGEST:
            raise SymnltError(f"the page shows numbers up to {LARGEST:.0e}", "Scale the columns")

    def __len__(self) -> int:
        return len(self.y)

    @property
    def dim(self) -> int:
        return int(self.X.shape[1])

    @property
    def is_labelled(self) -> bool:
        return bool(len(self) and self.y.all())

    @staticmethod
    def preset(name: str, count: int, seed: int) -> Dataset:
        """Points in [−1, 1]², and more from the same source to test on."""
        target, noise, gap = PRESETS[name]
        random, h = np.random.default_rng(seed), lambdify(target, compiled=False)

        def drawn(size: int) -> Dataset:
            X = random.uniform(-1, 1, (2 * size + 50, 2)).round(3)  # enough to spare those in the gap
            X = X[abs(h.decision_function(X)) >= gap][:size]
            flips = np.where(random.random(len(X)) < noise, -1, 1)
            return Dataset(X, (h.predict(X) * flips).astype(np.int8))

        test = drawn(_TEST_POINTS)  # first, so that it is the same for every count
        return replace(drawn(count), test=test)

    @staticmethod
    def of(X: Any, y: Any, variables: Sequence[str], positive: Label | None, fitted: Fitted | None) -> Dataset:
        """From arrays or DataFrames. With no `variables`, X says how many there are."""
        titles = header_of(X).titles
        letters = variables or sorted(usual_variables(titles) or (), key=_alphabetically)
        points = arranged(X, len(letters) or None, letters, fitted.columns if fitted else None)
        require_finite(points)
        _check_count(len(points), "X")
        if y is None:
            return Dataset(as_floats(points).copy(), np.zeros(len(points), np.int8))
        labels = fitted.labels if fitted else Labels.for_boundary(y, positive) if variables else Labels.of(y, positive)
        plain = len(titles) == points.shape[1] and not usual_variables(titles)
        columns = fitted.columns if fitted else tuple(titles) if plain else None
        return Dataset(as_floats(points).copy(), paired(labels.encode(y), len(points)), labels, columns, name_of(y))

    @staticmethod
    def read(data: Data, labels: Labels) -> Dataset:
        _check_count(len(data.X), data.source)
        with data.by_line():
            signs = np.zeros(len(data.X), np.int8) if data.y is None else labels.encode(data.y)
        columns = None if usual_variables(data.names) else data.names or None
        return Dataset(as_floats(data.X), signs, labels, columns, data.label_name or None)

    def added(self, point: Sequence[float], label: int) -> Dataset:
        _check_count(len(self) + 1, "that")
        return replace(self, X=np.vstack([self.X, point]), y=np.append(self.y, np.int8(label)))

    def moved(self, row: int, point: Sequence[float]) -> Dataset:
        X = self.X.copy()
        X[row] = point
        return replace(self, X=X)

    def without(self, row: int) -> Dataset:
        return replace(self, X=np.delete(self.X, row, axis=0), y=np.delete(self.y, row))


def _check_count(count: int, source: str) -> None:
    if count > limits.EXPLORE_POINTS:
        raise SymnltError(
            f"{source} has {count:,} points, and the page takes {limits.EXPLORE_POINTS:,}", "Take a sample"
        )


def _alphabetically(letter: str) -> tuple[int, str]:
    return len(letter), letter  # x2 before x10


def in_order(data: Data) -> Data:
    """Columns that are named as variables are those variables, in whichever order they came."""
    if not (letters := usual_variables(data.names)):
        return data
    places = sorted(range(len(letters)), key=lambda place: _alphabetically(letters[place]))
    return replace(data, X=data.X[:, places], names=tuple(data.names[place] for place in places))


def wanted_like(points: Dataset) -> Wanted:
    """Of a file of test points."""
    from symnlt.data.roles import Wanted

    return Wanted([f"x{place + 1}" for place in range(points.dim)], points.columns, points.label_column, labelled=True)


def uploaded(name: str, content: bytes, wanted: Wanted | None, **choices: Any) -> Data:
    """Reads a table as `read_data` does.

    That wants a file, so the bytes pass through a private folder. Only the suffix of the page's `name`,
    by which a workbook is told, is part of the path.
    """
    from symnlt.data.datafile import read_data

    lines = [] if b"\0" in content else content.splitlines()  # a workbook has limits of its own
    if len(lines) > limits.EXPLORE_LINES:
        raise SymnltError(f"{name} has {len(lines):,} lines, and the page takes {limits.EXPLORE_POINTS:,} points")
    if max(map(len, lines), default=0) > limits.EXPLORE_LINE:
        raise SymnltError(f"{name} has a line of more than {limits.EXPLORE_LINE:,} bytes, which is the page's limit")
    suffix = found[0] if (found := re.search(r"\.[A-Za-z]{1,7}\Z", name)) else ""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"table{suffix}")
        path.write_bytes(content)
        try:
            data = read_data(path, wanted, **choices)
        except SymnltError as error:
            raise type(error)(error.cause.replace(str(path), name), *error.remedy) from None
    return replace(in_order(data), source=name, notes=tuple(note.replace(str(path), name) for note in data.notes))
