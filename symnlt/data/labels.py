"""The one rule for which label is +1: the later in sort order, except that the lecture's O is +1 against X.

Labels that spell numbers sort as numbers, or "-1" would come after "+1" and "9" after "10".
"""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from symnlt.data.arrays import RowError
from symnlt.errors import SymnltError

Label = bool | int | float | str
Signs = NDArray[np.int8]

_NOUGHTS, _CROSSES = set("Oo○◯"), set("Xx×✕")


@dataclass(frozen=True)
class Labels:
    """What the data calls +1 and −1. With `negative` None, every other label is −1.

    >>> Labels.of(["X", "O", "X"])
    Labels(positive='O', negative='X')
    >>> Labels.of([3, 1, 7], positive=1).encode([1, 7]).tolist()
    [1, -1]
    """

    positive: Label = 1
    negative: Label | None = -1

    @classmethod
    def of(cls, y: ArrayLike, positive: Label | None = None) -> "Labels":
        classes = _classes(_column(y))
        if len(classes) < 2:
            found = f"every point has the label {classes[0]!r}" if classes else "there are no points"
            raise SymnltError(f"{found}: learning a boundary takes points of two classes")
        if positive is not None:
            chosen = [label for label in classes if _same(label, positive)]
            if not chosen:
                raise SymnltError(f"no point has the label {positive!r}; the labels are {_listed(classes)}")
            others = [label for label in classes if label != chosen[0]]
            return cls(chosen[0], others[0] if len(others) == 1 else None)
        if len(classes) > 2:
            raise SymnltError(
                f"there are {len(classes):,} labels ({_listed(classes)}), and a boundary parts two. Set one against "
                "the rest with --positive LABEL (positive= in Python), or check which column holds the label."
            )
        earlier, later = classes
        return cls(earlier, later) if earlier in _NOUGHTS and later in _CROSSES else cls(later, earlier)

    @classmethod
    def for_boundary(cls, y: ArrayLike, positive: Label | None = None) -> "Labels":
        """For a boundary that is given, the points may all be of one class. 1, 0 and −1 then tell their own side."""
        classes = _classes(_column(y))
        if len(classes) > 1:
            return cls.of(y, positive)
        if positive is not None:
            return cls(positive, None)
        if classes and _number(classes[0]) not in (1, 0, -1):
            raise SymnltError(f"every point has the label {spelt(classes[0])}. Say which label is +1 with --positive")
        return cls(1, 0) if classes and _number(classes[0]) == 0 else cls()

    def encode(self, y: ArrayLike) -> Signs:
        """±1 for each label."""
        column = _column(y)
        signs = np.full(len(column), -1, np.int8)
        for label in _classes(column):
            if _same(label, self.positive) and label != self.negative:
                signs += np.int8(2) * (column == label)
            elif self.negative is not None and not _same(label, self.negative):
                known = f"{self.positive!r} and {self.negative!r}"
                raise RowError(
                    f"the label is {label!r}, but the model knows only {known}", int(np.argmax(column == label))
                )
        return signs

    def decode(self, signs: ArrayLike) -> NDArray[Any]:
        """The label for each ±1."""
        pair = [self.rest, self.positive]
        names = np.array(pair, dtype=None if type(pair[0]) is type(pair[1]) else object)
        return names[(np.asarray(signs) > 0).astype(np.intp)]

    @property
    def rest(self) -> Label:
        """The answer for −1."""
        return f"not {spelt(self.positive)}" if self.negative is None else self.negative


def spelt(label: Label) -> str:
    """A label as a person writes it: a whole number that was read as a float has no '.0'."""
    return str(label).removesuffix(".0") if isinstance(label, float) else str(label)


def _column(y: ArrayLike) -> NDArray[Any]:
    if np.ma.is_masked(y):
        raise SymnltError("some labels are masked: drop those rows")
    try:
        column = np.asarray(y)
    except ValueError:
        raise SymnltError("y must hold one label for each point") from None
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1:
        raise SymnltError(f"y must hold one label for each point, but its shape is {column.shape}")
    if column.dtype.kind == "U" and isinstance(y, list | tuple):  # NumPy would turn a NaN among words into "nan"
        return column if all(isinstance(label, str) for label in y) else np.array(y, dtype=object).ravel()
    return column


def _classes(column: NDArray[Any]) -> list[Label]:
    """The distinct labels in sort order."""
    found = [label.item() if isinstance(label, np.generic) else label for label in _distinct(column)]
    for label in found:
        if not isinstance(label, Label) or label != label or label in ("", np.inf, -np.inf):
            row = next(i for i, other in enumerate(column.tolist()) if str(other) == str(label))
            raise RowError(f"the label is {label!r}, not a number or a word", row)
    numeric = all(_number(label) is not None for label in found)
    return sorted(found, key=lambda label: ((_number(label) or 0) if numeric else 0, str(label)))


def _distinct(column: NDArray[Any]) -> Iterable[Any]:
    if len(column) and column.dtype.kind in "biufU":  # two classes are found with no sorting or hashing
        first = column == column[0]
        other = column[np.argmin(first)]
        if (first | (column == other)).all():
            return {column[0], other}
    try:
        return set(column.tolist())
    except TypeError:
        raise SymnltError("each label must be a number or a word") from None


def _number(label: Label) -> Decimal | None:
    try:
        value = Decimal(int(label) if isinstance(label, bool) else str(label).replace("−", "-"))
    except InvalidOperation:
        return None
    return value if value.is_finite() else None


def _same(a: Label, b: Label) -> bool:
    """Whether two spellings name one label, as "1" from a command line and 1.0 from a file do."""
    return str(a) == str(b) or (_number(a) is not None and _number(a) == _number(b))


def _listed(classes: list[Label]) -> str:
    words = (word if word.isprintable() else repr(word) for word in map(spelt, classes[:10]))
    return ", ".join(words) + (", …" if len(classes) > 10 else "")
