"""The dual problem of the support vector machine, solved exactly.

Maximise Σ α − ½ ‖Σ α·y·z‖² over 0 ≤ α ≤ C with Σ α·y = 0, by an active-set method. It ends only when every row meets
the Karush-Kuhn-Tucker conditions, which prove the optimum. Floating point proposes the start, so that usually takes
one step.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from symnlt.data.labels import Signs
from symnlt.exact.fields import Exact, echelon, product, solution, solved, zeros
from symnlt.learning.solvers.margins import offsets

Spend = Callable[[int], object]  # is told how many entries each step visits, and may raise

_EVENING = 12  # rounds; Newton's method on a piecewise linear system ends in a few, or goes round in a circle


class Saddle(NamedTuple):
    alphas: Exact
    coefficients: Exact
    offset: Any
    is_offset_unique: bool
    on_margin: NDArray[np.intp]


class DualProblem:
    """For the rows Z, which lack the constant term. `squares` weigh the columns, and `cap` is C, or None."""

    def __init__(self, Z: Exact, squares: Exact, y: Signs, cap: fmpq | None, spend: Spend) -> None:
        self.signs, self.y, self.squares, self.cap, self.spend = y, y.astype(object), squares, cap, spend
        self.signed = Z * self.y[:, None]
        self.columns = np.column_stack([self.y, self.signed]).T  # α enters the answer only through columns · α

    def maximised(self, start: Exact, likely: Sequence[int]) -> Saddle | None:
        """None if there is no maximum, which proves that the rows cannot be separated.

        `start` is any α between the bounds, and `likely` lists the rows that are thought to lie on the margin.
        """
        alphas = self._balanced(start, likely)
        coefficients = self.squares * product(self.signed.T, alphas)
        # The α of these rows move, and the others stay. Their columns are independent, but for the last to enter.
        free = [likely[j] for j in echelon(self.columns[:, likely])[1]] if likely else [0]
        stalled = False
        while True:
            self.spend(self.columns.size)
            step, offset = self._step(free, coefficients)
            lengths = zip(map(self._room, alphas[free], step), free, strict=True)
            room = [(length, row) for length, row in lengths if length is not None]
            if not room and offset is None:
                return None
            length, blocking = min(room, default=(fmpq(1), None))
            if offset is not None and length >= 1:
                length, blocking = fmpq(1), None
            alphas[free] += step * length
            coefficients = coefficients + self.squares * product(self.signed[free].T, step * length)
            if blocking is not None:
                free.remove(blocking)
                stalled = length == 0
                continue
            excess = product(self.columns.T, np.insert(coefficients, 0, offset)) - 1
            wrong = np.flatnonzero(((excess < 0) & self._can_rise(alphas)) | ((excess > 0) & (alphas > 0)))
            if not len(wrong):
                return self._saddle(alphas, coefficients, offset, excess)
            # After a step of length 0, Bland's rule of the lowest row keeps the method from going round in a circle.
            free.append(int(wrong[0] if stalled else wrong[np.argmax(abs(excess[wrong]))]))

    def is_unique(self, saddle: Saddle) -> bool:
        """Whether no other α gives the same weights. Only those of the rows on the margin could differ."""
        rows, alphas = saddle.on_margin, saddle.alphas[saddle.on_margin]
        inner = (alphas > 0) & self._can_rise(alphas)
        inward = np.where(alphas[~inner] > 0, -1, 1).astype(object)
        reduced, pivots = echelon(np.hstack([self.columns[:, rows[inner]], self.columns[:, rows[~inner]] * inward]))
        count = int(inner.sum())
        if len(pivots) == len(rows) or pivots[:count] != list(range(count)):
            return len(pivots) == len(rows)
        # The α at a bound can only move inward. Some can, if the hull of what the others cannot make up for holds 0.
        rest = reduced[count:, count:].T
        points, y = np.vstack([rest, zeros(1, rest.shape[1])]), np.array([1] * len(rest) + [-1], np.int8)
        apart = DualProblem(points, zeros(rest.shape[1]) + 1, y, None, self.spend)
        return apart.maximised(zeros(len(y)), []) is not None

    def evened(self, saddle: Saddle) -> Exact:
        """Of several optimal α the shortest, which treats symmetric rows alike; or, failing that, those given."""
        columns, alphas = self.columns[:, saddle.on_margin], saddle.alphas.copy()
        columns = echelon(columns)[0] if columns.shape[1] < len(columns) else columns
        target = product(columns, alphas[saddle.on_margin])
        trial, free = zeros(columns.shape[1]), np.ones(columns.shape[1], bool)
        for _ in range(_EVENING):  # the shortest α is columnsᵀ·μ, cut off at its bounds
            missing = target - product(columns[:, ~free], trial[~free])
            if (mu := solution(product(columns[:, free], columns[:, free].T), missing)) is None:
                break
            uncut = product(columns.T, mu)
            trial = np.maximum(uncut, fmpq(0)) if self.cap is None else np.minimum(np.maximum(uncut, fmpq(0)), self.cap)
            if (product(columns, trial) == target).all():
                alphas[saddle.on_margin] = trial
                break
            free = trial == uncut
        return alphas

    def _step(self, free: list[int], coefficients: Exact) -> tuple[Exact, Any]:
        """The change in α that puts the free rows on the margin, and the offset then.

        If their columns are dependent, it is a direction in which the objective rises evenly, and there is no offset.
        """
        reduced, pivots = echelon(self.columns[:, free])
        if len(pivots) < len(free):
            direction = np.append(-reduced[:, -1], fmpq(1))
            return direction if direction.sum() > 0 else -direction, None
        rows, y = self.signed[free], self.y[free]
        system = np.block([[product(rows * self.squares, rows.T), y[:, None]], [y[None], zeros(1, 1)]])
        answer = solved(system, np.append(1 - product(rows, coefficients), fmpq(0)))
        return answer[:-1], answer[-1]

    def _room(self, alpha: Any, change: Any) -> Any:
        """How many times this change takes α to a bound, or None if it never does."""
        if change < 0:
            return alpha / -change
        return None if change == 0 or self.cap is None else (self.cap - alpha) / change

    def _can_rise(self, alphas: Exact) -> NDArray[np.bool_]:
        return np.ones(len(alphas), bool) if self.cap is None else alphas < self.cap

    def _balanced(self, start: Exact, likely: Sequence[int]) -> Exact:
        """With some α lowered, so that Σ α·y = 0."""
        alphas, excess = start.copy(), start.dot(self.y)
        for row in [*likely, *range(len(alphas))]:
            if excess * self.y[row] > 0:
                cut = min(alphas[row], abs(excess))
                alphas[row], excess = alphas[row] - cut, excess - cut * self.y[row]
        return alphas

    def _saddle(self, alphas: Exact, coefficients: Exact, offset: Any, excess: Exact) -> Saddle:
        """`excess` is each y·s − 1 at this offset. A row whose α is at neither bound allows no other."""
        can_rise, can_fall, low, high = self._can_rise(alphas), alphas > 0, 0, 0
        if not (can_rise & can_fall).any():
            low, high = offsets(excess + 1, self.signs, can_rise, can_fall)
            offset, excess = offset + (low + high) / 2, excess + self.y * ((low + high) / 2)
        return Saddle(alphas, coefficients, offset, low == high, np.flatnonzero(excess == 0))
