"""Least squares and logistic regression, in sweeps that never hold Z.

Least squares solves the normal equations and refines the answer against Z itself. Logistic regression is Newton's
method; on many rows it starts from the answer for a sample, and keeps a Hessian, with L-BFGS corrections, for as
long as that is cheaper than a new one.
"""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import scipy  # which loads each of its parts on first use, so that a figure does not wait for them

from symnlt.data.labels import Signs
from symnlt.learning.scaling import Floats
from symnlt.learning.solvers.design import Derivatives, Design, Inverse, cholesky, finite, invert
from symnlt.learning.solvers.solution import Outcome, Solution

_MAX_STEPS = 300  # Newton's method needs a few dozen, and L-BFGS some times more
_SINGLE_PAYS = 6  # sweeps: half of a Hessian this dear pays for the three refinements that single precision may need
_LARGE = 10_000  # rows; with fewer, every step is Newton's own


def least_squares(design: Design, y: Signs, decay: Floats) -> Solution:
    """Minimises ‖Zw − y‖² + Σ decay·w²; of several minimisers, the shortest."""

    def residual(rows: slice, scores: Floats) -> tuple[float, Floats, None]:
        return 0, y[rows] - scores, None

    def refinement(weights: Floats, inverse: Inverse) -> Floats:
        return inverse.solve(design.sweep(weights, residual).gradient - decay * weights)

    # Where ZᵀZ is most of the work, single precision halves it, and refinement wins the digits back.
    if design.count >= _LARGE and design.hessian_cost > _SINGLE_PAYS and design.phi is not None:
        sums = replace(design, precision=np.float32).sweep(None, residual, hessian=True)
        # With seven digits and a condition below 10⁵, each refinement wins two digits or more.
        if np.isfinite(sums.hessian).all() and (rough := cholesky(sums.hessian, decay, 1e-5)):
            weights = rough.solve(sums.gradient)
            for _ in range(3):
                weights += (step := refinement(weights, rough))
                if abs(step).max() < 1e-5 * abs(weights).max():
                    # The next step would be shorter by about as much as this one is than the weights.
                    return Solution(weights, rank=design.size, doubt=10 * step * abs(step).max() / abs(weights).max())
    sums = design.sweep(None, residual, hessian=design.count >= design.size or bool(decay.any()))
    inverse = invert(design, sums.hessian, decay)
    weights = inverse.solve(sums.gradient)
    doubt = inverse.error * weights
    for level in (1e-10, 1e-7):  # each refinement squares the error; ten digits will do
        if inverse.error >= level:
            weights += (doubt := refinement(weights, inverse))
    return Solution(finite(weights), rank=inverse.rank, doubt=doubt)


def logistic(design: Design, y: Signs, decay: Floats) -> Solution:
    """Minimises Σ ln(1 + e^(−y·s)) + ½ Σ decay·w²."""
    # The loss is a sum over the rows, whose own rounding grows with their number.
    problem, tolerance = _Logistic(design, y, decay), 1e-11 if design.count >= _LARGE else 1e-13
    end = problem.minimise(tolerance)
    # A far outlier recedes for a long while too, and its curvature hides the other points. Leap past it and see.
    while end.recession is not None:
        further = problem.minimise(tolerance, end.solution.weights + 100 * end.recession)
        if not further.loss < end.loss * (1 - 1e-8):
            break
        end = further
    return problem.measured(end)


class _End(NamedTuple):
    solution: Solution
    loss: float
    inverse: Inverse
    recession: Floats | None  # the last step, if it drove some points off at no cost to any


class _Point(NamedTuple):
    weights: Floats
    sums: Derivatives
    separates: bool


class _Logistic:
    def __init__(self, design: Design, y: Signs, decay: Floats) -> None:
        self.design, self.y, self.decay = design, y, decay
        self.patience = design.hessian_cost if design.count >= _LARGE else 0

    def minimise(self, tolerance: float, start: Floats | None = None) -> _End:
        """Stops when the next step would gain less than this share of the objective."""
        point, inverse = self._start() if start is None else (point := self._at(start, True), self._inverse(point))
        memory: deque[tuple[Floats, Floats]] = deque(maxlen=30)
        gains: list[float] = []  # since the last Hessian
        outcome, fresh, recession = Outcome.STALLED, bool(point.sums.hessian.size), None
        for steps in range(_MAX_STEPS):
            if point.separates and not self.decay.any():
                outcome = Outcome.SEPARABLE
                break
            step = _direction(point.sums.gradient, inverse, memory)
            gains.append(-float(point.sums.gradient @ step) / 2)
            if gains[-1] <= (goal := tolerance * point.sums.loss):
                recession = step if (fresh or steps > 10) and self._recedes(point.weights, step) else None
                outcome = Outcome.OPTIMAL if recession is None or self.decay.any() else Outcome.PARTLY_SEPARABLE
                point = point._replace(weights=point.weights + step)
                break
            renew = self._hessian_pays(gains, goal)
            reached = self._search(point, step, gains[-1], renew)
            if reached is None and fresh:
                outcome = Outcome.OPTIMAL if gains[-1] < 1e-8 * point.sums.loss else Outcome.STALLED
                break
            if reached is None or renew:
                point = reached or self._at(point.weights, True)
                inverse, fresh, gains = self._inverse(point), True, []
                memory.clear()
            else:
                moved, turned = reached.weights - point.weights, reached.sums.gradient - point.sums.gradient
                if moved @ turned > 0:
                    memory.append((moved, turned))
                point, fresh = reached, False
        doubt = step if outcome == Outcome.OPTIMAL else np.zeros(self.design.size)
        found = Solution(finite(point.weights), outcome, steps, inverse.rank, doubt=doubt)
        return _End(found, point.sums.loss, inverse, recession)

    def measured(self, end: _End) -> Solution:
        """On few rows, one more step tells the error. On many, the last one has to bound it."""
        if self.design.count >= _LARGE or end.solution.outcome != Outcome.OPTIMAL:
            return end.solution
        step = end.inverse.solve(-self._at(end.solution.weights, False).sums.gradient)
        return replace(end.solution, weights=end.solution.weights + step, doubt=step)

    def _hessian_pays(self, gains: list[float], goal: float) -> bool:
        """Whether, at the pace since the last Hessian, the steps that are left cost more than a new one."""
        age = len(gains) - 1
        if self.patience < 1.5:  # a new one costs hardly more than the sweep that comes with it
            return True
        return age >= self.patience / 2 and gains[-1] * min(1, gains[-1] / gains[0]) ** (1 + self.patience / age) > goal

    def _start(self) -> tuple[_Point, Inverse]:
        count, size = self.design.count, self.design.size
        weights, inverse = np.zeros(size), None
        # A sample pays if it is under a third of the rows. It takes 100 rows a term for weights, and 4 for a Hessian.
        if count >= 3 * (rows := max(count // 12, 100 * size, _LARGE // 2)):
            guess, _, inverse, _ = self._sample(rows).minimise(size / rows / 100)  # well inside the sample's error
            weights, inverse = guess.weights, inverse if guess.outcome == Outcome.OPTIMAL else None
        elif self.patience > 10 and count >= 3 * (rows := 4 * size):
            sample = self._sample(rows)
            inverse = sample._inverse(sample._at(weights, True))
        point = self._at(weights, inverse is None or inverse.rank < size)
        if weights.any() and not point.sums.loss < count * np.log(2):  # worse than no guess
            point = self._at(np.zeros(size), True)
        if inverse is None or point.sums.hessian.size:
            return point, self._inverse(point)
        return point, Inverse(lambda g: rows / count * inverse.solve(g), size, 1)

    def _sample(self, count: int) -> "_Logistic":
        rows = np.sort(np.random.default_rng(0).choice(self.design.count, count, replace=False, shuffle=False))
        return _Logistic(self.design.subset(rows), self.y[rows], self.decay * count / self.design.count)

    def _at(self, weights: Floats, hessian: bool) -> _Point:
        least: list[float] = []

        def loss(rows: slice, scores: Floats) -> tuple[float, Floats, Floats | None]:
            y = self.y[rows].astype(float)
            margins = scores * y
            least.append(margins.min())
            odds = np.exp(-abs(margins))  # of the less likely label
            value = np.log1p(odds).sum() - np.minimum(margins, 0).sum()
            likelier = 1 / (1 + odds)
            wrong = np.maximum(odds, margins < 0) * likelier
            return value, -y * wrong, odds * likelier**2 if hessian else None

        hessian &= self.design.count >= self.design.size or bool(self.decay.any())
        value, gradient, curvature = self.design.sweep(weights, loss, hessian)
        pull = self.decay * weights
        return _Point(
            weights, Derivatives(value + float(pull @ weights) / 2, gradient + pull, curvature), min(least) > 1e-6
        )

    def _inverse(self, point: _Point) -> Inverse:
        def row_weights() -> Floats:
            scores = self.design.scores(point.weights)
            return scipy.special.expit(scores) * scipy.special.expit(-scores)  # type: ignore[no-any-return]

        return invert(self.design, point.sums.hessian, self.decay, row_weights)

    def _search(self, point: _Point, step: Floats, gain: float, hessian: bool) -> _Point | None:
        """Armijo's rule."""
        for length in 0.4 ** np.arange(30):
            reached = self._at(point.weights + length * step, hessian and length == 1)
            if reached.sums.loss < point.sums.loss - 1e-4 * length * gain:
                return self._at(reached.weights, True) if hessian and length < 1 else reached
            self.patience *= 0.6  # an old Hessian that overshoots is not worth keeping long
        return None

    def _recedes(self, weights: Floats, step: Floats) -> bool:
        """Whether a step that gains nothing still drives some points off, at no cost to any."""
        # A point that is already too far off to add to the loss is no sign of anything.
        change = np.where(self.design.scores(weights) * self.y < 50, self.design.scores(step) * self.y, 0)
        return bool(change.max() > 0.1 and change.min() > -1e-3 * change.max())


def _direction(gradient: Floats, inverse: Inverse, memory: deque[tuple[Floats, Floats]]) -> Floats:
    """The two loops of L-BFGS, round an old Hessian in place of the identity."""
    step, shares = -gradient, []
    for moved, turned in reversed(memory):
        shares.append(moved @ step / (moved @ turned))
        step = step - shares[-1] * turned
    step = inverse.solve(step)
    if memory:
        moved, turned = memory[-1]
        step *= moved @ turned / (turned @ inverse.solve(turned))
    for moved, turned in memory:
        step = step + (shares.pop() - turned @ step / (moved @ turned)) * moved
    return step
