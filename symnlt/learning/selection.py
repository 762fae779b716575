"""Choosing Q along H_0 ⊂ H_1 ⊂ …, without ever looking at test data.

The default is the one-standard-error rule: cross-validation is noisy, so among the degrees that it cannot tell
from the best, take the lowest. With a target error it is the lecture's rule: linear first, and stop when E_in will do.

A rare class defeats the first rule. With 5 positives in 1,000, "always −1" makes 5 mistakes, and a curve through 4 of
them makes as many on the points held out. Its scores still put the fifth near the top, and that is then what counts.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
import sympy
from numpy.typing import ArrayLike, NDArray

from symnlt import limits
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.boundaries.inputs import Variables
from symnlt.data.labels import Label, Signs
from symnlt.errors import Option, SymnltError
from symnlt.learning.fitting import is_scaled, map_for, modelled
from symnlt.learning.model import Model
from symnlt.learning.pricing import price
from symnlt.learning.scaling import Floats, Scaling
from symnlt.learning.settings import Method, Settings, whole
from symnlt.learning.solvers.dispatch import afford, design_of, separator, solve
from symnlt.learning.solvers.solution import FitWarning, Solution
from symnlt.learning.training import Training
from symnlt.polynomials.order import count
from symnlt.results import Record, Result

_USUAL_DEGREE, _USUAL_TERMS = 8, 500  # how far to go when not told
_RARE = 0.05  # a class with a larger share shows in the count of mistakes
_BEYOND_CHANCE = 2.5  # standard errors, which chance passes at one degree in 160


@dataclass(frozen=True)
class Row:
    """One hypothesis set H_Q."""

    degree: int
    d_tilde: int
    e_in: float
    e_val: float  # by cross-validation
    standard_error: float  # of e_val, from its spread over the folds
    bound: float  # E_out ≤ E_in + bound, with probability 1 − δ
    model: Model
    e_out: float | None = None  # on test data, once `Selection.tested` has been given some
    auc: float | None = None  # if a class is rare: how often a held-out +1 scores above a held-out −1


@dataclass(frozen=True, repr=False)
class Selection(Result):
    """A row for each Q from 0, and the choice among them."""

    rows: tuple[Row, ...]
    folds: int
    delta: float
    target_error: float | None = None
    rare: int = 0  # the size of the smaller class, if it is rare

    @property
    def degree(self) -> int:
        """The chosen Q. If none meets the target error, cross-validation chooses."""
        if self.met_target:
            return self.rows[-1].degree
        return self._by_errors if self.finds_rare_class is None else self.finds_rare_class.degree

    @property
    def finds_rare_class(self) -> Row | None:
        """Where E_val would choose a model that misses most of a rare class, the lowest degree that finds it."""
        if self.met_target or not self.rare or 2 * self.rows[self._by_errors].model.mistakes <= self.rare:
            return None
        return next(filter(self._finds, self.rows), None)

    def _finds(self, row: Row) -> bool:
        """Whether it halves the constant's mistakes, ranks beyond chance, and has no clearly worse E_val."""
        own, least = (each.e_val * row.model.samples for each in (row, self.lowest))
        auc_spread, count_spread = (12 * self.rare) ** -0.5, (own + least) ** 0.5  # of uniform ranks, and Poisson's
        return (
            2 * row.model.mistakes <= self.rare
            and row.auc is not None
            and row.auc > 0.5 + _BEYOND_CHANCE * auc_spread
            and own <= least + _BEYOND_CHANCE * count_spread
        )

    @property
    def _by_errors(self) -> int:
        return next(row.degree for row in self.rows if row.e_val <= self.lowest.e_val + self.lowest.standard_error)

    @property
    def best(self) -> Model:
        return self.rows[self.degree].model

    @property
    def lowest(self) -> Row:
        """The row with the least validation error."""
        return min(self.rows, key=lambda row: row.e_val)

    @property
    def met_target(self) -> bool:
        return self.target_error is not None and self.rows[-1].e_in <= self.target_error

    def tested(self, X: Any, y: ArrayLike) -> "Selection":
        """The same choice, with each row's error on these points."""
        return replace(self, rows=tuple(replace(row, e_out=row.model.error(X, y)) for row in self.rows))

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def record(self) -> Record:
        names = "degree", "d_tilde", "e_in", "e_val", "standard_error", "bound", "e_out", "auc"
        rule = "one standard error" if self.finds_rare_class is None else "rare class"
        return {
            "degree": self.degree,
            "rule": "target error" if self.met_target else rule,
            **{name: getattr(self, name) for name in ("target_error", "folds", "delta")},
            "rows": [{name: getattr(row, name) for name in names} for row in self],
            **self.best.record(),
        }

    def _summary(self) -> str:
        return f"degree={self.degree} of 0..{self.rows[-1].degree}, best={self.best!r}"


def select(
    X: Any,
    y: ArrayLike,
    max_degree: int | None = None,
    method: str = "pocket",
    *,
    target_error: float | None = None,
    folds: int = 5,
    delta: float = 0.05,
    penalty: float = 0,
    penalize_bias: bool = True,
    seed: int = 0,
    positive: Label | None = None,
    max_updates: int | None = None,
    scale: bool | None = None,
    columns: Sequence[str] | None = None,
    variables: Variables | None = None,
    progress: Callable[[str], object] = lambda _: None,
) -> Selection:
    """Fits Φ_0 to Φ_max_degree and chooses one, by cross-validation in `folds` parts.

    `max_degree` is by default 8, or as far as 500 terms go. With `target_error`, it stops at the first Q whose E_in is
    at most that. `delta` is the chance that a row's VC bound fails. `progress` is told of each fit. The other arguments
    are `fit`'s.

    Raises `SymnltError` for what `fit` refuses, and for svm with no penalty. Warns with `FitWarning` if the chosen fit
    did not converge or no Q met the target.
    """
    settings = Settings.checked(method, penalty, penalize_bias, seed, max_updates)
    if settings.method == Method.SVM and not settings.penalty:
        raise SymnltError(
            "a hard margin exists only where the data is separable", "Give svm a penalty, or use ", Option("separable")
        )
    if target_error is not None and not (isinstance(target_error, Real) and 0 <= target_error < 1):
        raise SymnltError(f"the target error is a share, at least 0 and less than 1, not {target_error!r}")
    data = Training.of(X, y, positive, columns)
    if max_degree is None:
        max_degree = max(q for q in range(_USUAL_DEGREE + 1) if q < 2 or count(data.dim, q) <= _USUAL_TERMS)
    max_degree = whole(max_degree, "the highest degree", most=limits.SELECT_DEGREE)
    fold = _folds(data.y, min(whole(folds, "the number of folds", least=2), data.count), settings.seed)
    folds = int(fold.max()) + 1
    if target_error is None:
        afford(data.count, price(data.dim, max_degree, delta=delta).terms, settings.method)

    scaling = Scaling.around(data.X, data.box) if is_scaled(data, settings, scale) else None
    smaller = int(min(np.count_nonzero(data.y > 0), np.count_nonzero(data.y < 0)))
    rare = smaller if smaller < _RARE * data.count else 0
    last: dict[int, Floats] = {}  # by the fold left out, so that no start has seen the points that will judge it

    def learn(phi: FeatureMap, left_out: int) -> Solution:
        progress(f"Q = {phi.degree} of {max_degree}, " + (f"fold {left_out + 1}" if left_out >= 0 else "all points"))
        kept = fold != left_out
        start = np.pad(last[left_out], (0, phi.size - len(last[left_out]))) if left_out in last else None
        design, signs = design_of(data.X[kept], phi, scaling), data.y[kept]
        # Pocket's walk seldom gets away from "always −1" to fence a few points in.
        if rare and settings.method == Method.POCKET and (fence := separator(design, signs)) is not None:
            start = fence
        found = solve(design, signs, settings, start)
        last[left_out] = found.weights
        return found

    def validate(phi: FeatureMap, left_out: int) -> tuple[Floats, Signs]:
        """The scores and labels of a fold, by a fit to the others."""
        held = fold == left_out
        return design_of(data.X[held], phi, scaling).scores(learn(phi, left_out).weights), data.y[held]

    rows: list[Row] = []
    for degree in range(max_degree + 1):
        cost = price(data.dim, degree, data.count, delta=delta)
        afford(data.count, cost.terms, settings.method)
        phi = map_for(data.dim, degree, None, data.columns, variables)
        model = modelled(data, phi, settings, learn(phi, -1), scaling)
        if settings.method == Method.POCKET and rows and model.mistakes > rows[-1].model.mistakes:
            model = _padded(rows[-1].model, phi)  # pocket counts in floats; the exact count has the last word
        held_out = [validate(phi, left_out) for left_out in range(folds)]
        errors = np.array([np.mean((scores > 0) != (signs > 0)) for scores, signs in held_out])
        e_val = round(errors @ np.bincount(fold)) / data.count
        spread = float(errors.std(ddof=1) / folds**0.5)
        auc = _auc(held_out) if rare else None
        rows.append(Row(degree, cost.d_tilde, model.e_in, e_val, spread, cost.bound or 0, model, auc=auc))
        if target_error is not None and degree >= 1 and model.e_in <= target_error:
            break
    selection = Selection(tuple(rows), folds, delta, None if target_error is None else float(target_error), rare)
    if target_error is not None and not selection.met_target:
        message = (
            f"no Q up to {max_degree} has E_in <= {target_error}, so cross-validation chose Q = {selection.degree}"
        )
        warnings.warn(FitWarning(message, 0), stacklevel=2)
    if not selection.best.converged:
        warnings.warn(FitWarning(selection.best.outcome, selection.best.steps), stacklevel=2)
    return selection


def _auc(held_out: list[tuple[Floats, Signs]]) -> float | None:
    """Of the pairs of a +1 and a −1 in one fold, the share that the scores put in order. A tie counts for half."""
    in_order, pairs = 0.0, 0
    for scores, signs in held_out:
        positives, negatives = scores[signs > 0], np.sort(scores[signs < 0])
        in_order += (negatives.searchsorted(positives, "left") + negatives.searchsorted(positives, "right")).sum() / 2
        pairs += len(positives) * len(negatives)
    return float(in_order / pairs) if pairs else None


def _folds(y: Signs, folds: int, seed: int) -> NDArray[np.intp]:
    """Deals each class out at random, so that every fold has its share of both."""
    order = np.random.default_rng(seed).permutation(len(y))
    fold = np.empty(len(y), np.intp)
    fold[order[np.argsort(y[order], kind="stable")]] = np.arange(len(y)) % folds
    return fold


def _padded(model: Model, phi: FeatureMap) -> Model:
    """The same hypothesis as a member of a larger set."""
    return replace(model, boundary=Boundary(phi, (*model.weights, *[sympy.S.Zero] * (phi.size - model.phi.size))))
