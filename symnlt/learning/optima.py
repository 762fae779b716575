"""A fit's weights as exact numbers: the true optimum where that is cheap, and else the digits that were reached."""

from typing import NamedTuple

import numpy as np
import sympy as sp

from symnlt.boundaries.feature_map import FeatureMap
from symnlt.data.writing import to_digits
from symnlt.errors import Option, SymnltError
from symnlt.exact.rationals import exact, to_flint
from symnlt.learning.digits import reached
from symnlt.learning.estimation import Estimate, depends_on_basis, estimate, scaling_for
from symnlt.learning.multipliers import Dual
from symnlt.learning.offset import constant_place
from symnlt.learning.scaling import Scaling, is_ordinary
from symnlt.learning.settings import Method, Settings, as_written
from symnlt.learning.solvers.design import gram_inverse
from symnlt.learning.solvers.dispatch import afford, decay_of, design_of
from symnlt.learning.solvers.exact_design import CHEAP, DEAR, Allowance, ExactDesign, exact_least_squares
from symnlt.learning.solvers.exact_svm import exact_svm
from symnlt.learning.solvers.margins import Inseparable
from symnlt.learning.solvers.solution import Outcome, Solution
from symnlt.learning.training import Training
from symnlt.learning.updates import Walk

_ALPHA_DIGITS = 6  # the interior point method stops at a gap of 10⁻¹², and α may be off by its square root
_TYPED_DIGITS = 14  # a float with more is the result of arithmetic, and not what somebody wrote down
_BLURRED = "the norm of w̃ is in the data's own units, and in these floating point cannot tell the terms apart"
_SCALE = "Lower the degree, or fit in centred and scaled coordinates with ", Option("scale", True)


class Found(NamedTuple):
    """The weights in the data's own units, and what a `Model` keeps of how they were found."""

    weights: tuple[sp.Expr, ...]
    exact: bool | None  # None for pla and pocket, which have no optimum
    outcome: Outcome = Outcome.OPTIMAL
    steps: int = 0
    rank: int | None = None
    scaling: Scaling | None = None
    whitened: bool = False
    margin: float | None = None  # as the solver measured it
    dual: Dual | None = None
    exact_squared_error: sp.Expr | None = None
    updates: Walk | None = None


class Problem:
    """One fit. For svm, `phi` has a constant term."""

    def __init__(self, data: Training, phi: FeatureMap, settings: Settings, scale: bool | None) -> None:
        self.data, self.phi, self.settings, self.scale = data, phi, settings, scale
        self.frame = scaling_for(data, phi) if scale else None  # the other problem, if that was asked for
        self.is_whitened = bool(scale) and self.frame is None and depends_on_basis(settings)

    def solved(self) -> Found:
        match self.settings.method:
            case Method.SVM:
                return self._svm()
            case Method.LEAST_SQUARES:
                return self._least_squares(CHEAP) or self._regression()
            case Method.LOGISTIC:
                return self._regression()
            case Method.POCKET:
                return self._pocket()
            case Method.PLA:
                return self._pla()

    def _rounded(self, estimated: Estimate) -> Found:
        """What floating point found, in the digits that it reached."""
        found, scaling, whitened = estimated
        design = design_of(self.data.X, self.phi, scaling)
        weights = reached(found, design, self.phi, decay_of(design, self.settings))
        return Found(
            scaling.restored(weights, self.phi.degree) if scaling else weights,
            None if self.settings.method in (Method.PLA, Method.POCKET) else False,
            *(found.outcome, found.steps, found.rank, scaling, whitened, found.margin),
            dual=self._dual(found),
        )

    def _estimate(self) -> Estimate:
        return estimate(self.data, self.phi, self.settings, self.scale)

    def _least_squares(self, most: Allowance) -> Found | None:
        design = None if self.is_whitened else ExactDesign.of(self.data.points, self.phi, self.frame, most)
        if design is None:
            return None
        decay = np.full(self.phi.size, to_flint(exact(as_written(self.settings.penalty))), object)
        if (bias := constant_place(self.phi)) is not None and not self.settings.penalize_bias:
            decay[bias] *= 0
        weights, rank, error = exact_least_squares(design, self.data.y, decay)
        if not self.settings.penalty and self._holds_noise() and self._rank_in_floats() < rank:
            return None
        weights = self.frame.restored(weights, self.phi.degree) if self.frame else weights
        return Found(weights, True, rank=rank, scaling=self.frame, exact_squared_error=error)

    def _holds_noise(self) -> bool:
        """Whether some coordinate was computed in floats, and so is off in its last digit.

        Points on one circle are then not quite on it, and an exact fit would make the most of that.
        """
        X = self.data.X.ravel()
        return self.data.points.dtype.kind == "f" and bool((to_digits(X, _TYPED_DIGITS) != X).any())

    def _rank_in_floats(self) -> int:
        scaling = None if is_ordinary(self.data.box) else scaling_for(self.data, self.phi)
        return gram_inverse(design_of(self.data.X, self.phi, scaling)).rank

    def is_blurred(self) -> bool:
        """Whether, in the data's own units, floating point fails to tell some terms apart."""
        if self.scale or is_ordinary(self.data.box):
            return False
        return gram_inverse(design_of(self.data.X, self.phi, None)).rank < self._rank_in_floats()

    def _regression(self) -> Found:
        """Where terms are dependent, the answer turns on a norm, and that must be the one in the data's own units."""
        estimated = self._estimate()
        found = estimated.solution
        if found.rank == self.phi.size or self.scale or is_ordinary(self.data.box) or not found.outcome.converged:
            return self._rounded(estimated)
        if not self.settings.penalty:
            unscaled = estimate(self.data, self.phi, self.settings, False) if estimated.scaling else estimated
            if unscaled.solution.rank == found.rank:
                return self._rounded(unscaled)
        if self.settings.method == Method.LEAST_SQUARES and (optimum := self._least_squares(DEAR)):
            return optimum
        raise SymnltError(_BLURRED, *_SCALE)

    def _svm(self) -> Found:
        afford(self.data.count, self.phi.size, Method.SVM)
        is_usual = self.scale or is_ordinary(self.data.box)
        try:
            with np.errstate(all="ignore"):
                estimated = self._estimate()
        except SymnltError as refusal:  # exact numbers may find a gap that is too thin for floats, and do not overflow
            is_inseparable = isinstance(refusal, Inseparable)
            if is_usual and is_inseparable and self._holds_noise():
                raise
            if optimum := self._machine(None, CHEAP if is_usual else DEAR):
                return optimum
            if is_inseparable and not is_usual:
                raise SymnltError(_BLURRED, *_SCALE) from None
            raise
        if optimum := self._machine(estimated.solution, CHEAP):
            return optimum
        is_blurred = self.is_blurred()
        if is_blurred or not (is_usual or estimated.solution.outcome.converged):
            # From α = 0 each support vector takes a step, and each step visits them all.
            assert estimated.solution.alphas is not None
            visits = np.count_nonzero(estimated.solution.alphas) ** 2 * self.phi.size
            if visits <= DEAR.visits and (optimum := self._machine(None, DEAR)):
                return optimum
            if is_blurred:
                raise SymnltError(_BLURRED, *_SCALE)
        return self._rounded(estimated)

    def _machine(self, guess: Solution | None, most: Allowance) -> Found | None:
        if self.is_whitened:
            return None
        machine = exact_svm(self.data, self.phi, self.settings.penalty, self.frame, guess, most)
        return machine and Found(machine.weights, True, scaling=self.frame, dual=machine.dual)

    def _pocket(self) -> Found:
        """If the least-squares weights stay in the pocket, they are given as that method gives them."""
        estimated = self._estimate()
        found = self._rounded(estimated)
        if estimated.solution.is_start and (optimum := self._least_squares(CHEAP)):
            return found._replace(weights=optimum.weights)
        return found

    def _pla(self) -> Found:
        estimated = self._estimate()
        updates = Walk(self.data, self.phi, estimated.scaling, estimated.solution)
        found = self._rounded(estimated)._replace(updates=updates)
        return found._replace(weights=updates[-1].weights) if updates and updates.is_exact else found

    def _dual(self, found: Solution) -> Dual | None:
        if found.alphas is None:
            return None
        support = np.flatnonzero(found.alphas)
        alphas = found.alphas[support]
        inner = np.count_nonzero(alphas * self.settings.penalty < 1 - 1e-9)  # more than the terms must be dependent
        multipliers = tuple(to_digits(alphas, _ALPHA_DIGITS).tolist())
        is_unique = False if inner > self.phi.size else None
        return Dual(self.data.given, self.data.numbers(support), multipliers, is_unique, bool(inner))
