"""The exact support vector machine on any number of rows, of which only those near the margin need exact work.

The dual is solved on those. The classifier then scores all the rows, and any that come near are taken in.
"""

from typing import NamedTuple

import numpy as np
import sympy as sp
from flint import fmpq
from numpy.typing import NDArray

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.errors import Undecided
from symnlt.exact.fields import Exact, expression, zeros
from symnlt.exact.rationals import exact, to_flint
from symnlt.learning.multipliers import Dual
from symnlt.learning.offset import constant_place
from symnlt.learning.scaling import Floats, Scaling
from symnlt.learning.settings import as_written
from symnlt.learning.solvers.dispatch import design_of
from symnlt.learning.solvers.dual import DualProblem, Saddle
from symnlt.learning.solvers.exact_design import Allowance, ExactDesign
from symnlt.learning.solvers.margins import Inseparable
from symnlt.learning.solvers.solution import Solution
from symnlt.learning.training import Training
from symnlt.numeric.classifier import lambdify

_NEAR = 1 + 1e-3  # a score is good to four digits even for float32, so a row with more is surely beyond the margin
_BY_HAND = 16  # rows; so few start from α = 0, and then no rounded float is left in α that are not unique

Indices = NDArray[np.intp]


class Machine(NamedTuple):
    weights: tuple[sp.Expr, ...]  # in the data's own units
    dual: Dual


def exact_svm(
    data: Training, phi: FeatureMap, penalty: float, scaling: Scaling | None, guess: Solution | None, most: Allowance
) -> Machine | None:
    """None if it is past the allowance. Raises `Inseparable` if there is provably no hard margin."""
    try:
        return _Search(data, phi, penalty, scaling, most).machine(guess)
    except Undecided:
        return None


class _Search:
    def __init__(
        self, data: Training, phi: FeatureMap, penalty: float, scaling: Scaling | None, most: Allowance
    ) -> None:
        self.data, self.phi, self.scaling, self.most = data, phi, scaling, most
        self.cap, self.bias = 1 / to_flint(exact(as_written(penalty))) if penalty else None, constant_place(phi) or 0
        self.visits = 0

    def machine(self, guess: Solution | None) -> Machine | None:
        data = self.data
        if self.phi.size > self.most.terms:
            return None
        rows, known = self._start(guess)
        while (design := ExactDesign.of(data.points[rows], self.phi, self.scaling, self.most)) is not None:
            Z, squares = np.delete(design.Z, self.bias, axis=1), np.delete(design.squares, self.bias)
            problem = DualProblem(Z, squares, data.y[rows], self.cap, self._spend)
            start = np.array([known.get(row, fmpq(0)) for row in rows.tolist()], object)
            likely = [j for j, alpha in enumerate(start) if alpha != 0 and alpha != self.cap]
            if (saddle := problem.maximised(start, likely)) is None:
                raise Inseparable.proved()
            weights = self._weights(design, saddle)
            if len(rows) == data.count or not len(more := self._nearest(self._margins(weights), rows)):
                return Machine(weights, self._dual(problem, saddle, rows))
            rows, known = np.union1d(rows, more), dict(zip(rows.tolist(), saddle.alphas, strict=True))
        return None

    def _start(self, guess: Solution | None) -> tuple[Indices, dict[int, object]]:
        """The first rows to work on, and an α for some of them."""
        data, none = self.data, np.empty(0, np.intp)
        if data.count <= _BY_HAND:
            return np.arange(data.count), {}
        if guess is None or guess.alphas is None:
            return self._nearest(np.zeros(data.count), none), {}
        support = np.flatnonzero(guess.alphas)
        if len(support) * self.phi.size > self.most.entries:
            raise Undecided("there are too many support vectors")
        margins = design_of(data.X, self.phi, self.scaling).scores(guess.weights) * data.y
        alphas = guess.alphas[support].tolist()
        rounded = {alpha: self._rounded(alpha) for alpha in set(alphas)}
        known = dict(zip(support.tolist(), map(rounded.get, alphas), strict=True))
        return np.union1d(support, self._nearest(margins, support)), known

    def _rounded(self, alpha: float) -> fmpq:
        short = to_flint(exact(float(f"{alpha:.6g}")))
        return self.cap if self.cap is not None and short > self.cap * fmpq(99_999, 100_000) else short

    def _margins(self, weights: tuple[sp.Expr, ...]) -> Floats:
        self._spend(self.data.count // 100)
        return lambdify(Boundary(self.phi, weights)).decision_function(self.data.points) * self.data.y

    def _nearest(self, margins: Floats, rows: Indices) -> Indices:
        """The rows to take in: of each class the worst of those near the margin, and the first beyond it.

        That one limits the offset, where the support vectors leave it some room.
        """
        is_new, more = np.ones(len(margins), bool), []
        is_new[rows] = False
        is_near = ~(margins > _NEAR)
        for own in (self.data.y > 0, self.data.y < 0):
            near, far = np.flatnonzero(own & is_near & is_new), np.flatnonzero(own & ~is_near)
            batch = max(2 * self.phi.size, len(rows) // 2)  # as many as can bind, and more once that has not sufficed
            more += near[np.argsort(margins[near], kind="stable")[:batch]].tolist()
            if self.cap is not None and len(far) and is_new[first := far[margins[far].argmin()]]:
                more.append(first)
        return np.array(sorted(more), np.intp)

    def _weights(self, design: ExactDesign, saddle: Saddle) -> tuple[sp.Expr, ...]:
        weights = design.weights(np.insert(saddle.coefficients, self.bias, saddle.offset / design.Z[0, self.bias]))
        return self.scaling.restored(weights, self.phi.degree) if self.scaling else weights

    def _dual(self, problem: DualProblem, saddle: Saddle, rows: Indices) -> Dual:
        is_unique = problem.is_unique(saddle)
        alphas: Exact = saddle.alphas if is_unique else problem.evened(saddle)
        support = np.flatnonzero(alphas != zeros(len(rows)))
        multipliers = tuple(map(expression, alphas[support]))
        return Dual(self.data.given, self.data.numbers(rows[support]), multipliers, is_unique, saddle.is_offset_unique)

    def _spend(self, visits: int) -> None:
        self.visits += visits
        if self.visits > self.most.visits:
            raise Undecided("the exact search is too long")
