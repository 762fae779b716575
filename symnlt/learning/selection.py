"""Choosing a degree, a map or a penalty, without ever looking at test data."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile
from numbers import Real
from typing import Any

import numpy as np
import sympy
from numpy.typing import ArrayLike

from symnlt import limits
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import FeatureMap, Terms
from symnlt.boundaries.inputs import Variables
from symnlt.data.labels import Label
from symnlt.errors import Option, SymnltError
from symnlt.learning.candidates import Contender, candidates
from symnlt.learning.choice import Row, Rule, Selection as Selection
from symnlt.learning.fitting import learn
from symnlt.learning.model import Model
from symnlt.learning.optima import Problem
from symnlt.learning.pricing import DELTA, price
from symnlt.learning.settings import Method, Settings, whole
from symnlt.learning.solvers.dispatch import RARE, afford_complete
from symnlt.learning.solvers.solution import FitWarning
from symnlt.learning.training import Training
from symnlt.learning.validation import Scheme, Validation
from symnlt.polynomials.order import count

_USUAL_DEGREE, _USUAL_TERMS = 8, 500  # how far to go when not told
_EXACT_TERMS = 21  # Φ5 in the plane, which takes a tenth of a second; Φ7 takes twenty seconds


def select(
    X: Any,
    y: ArrayLike,
    max_degree: int | None = None,
    method: str = "pocket",
    *,
    degree: int | Iterable[int] | None = None,
    phi: Terms | FeatureMap | None = None,
    phis: Iterable[Terms | FeatureMap] | None = None,
    kernel: str | Iterable[str] | None = None,
    penalty: float = 0,
    penalties: Iterable[float] | None = None,
    folds: int | None = None,
    consecutive: bool = False,
    holdout: float | None = None,
    validation: tuple[Any, ArrayLike] | None = None,
    rule: str | None = None,
    target_error: float | None = None,
    delta: float = DELTA,
    penalize_bias: bool = True,
    seed: int = 0,
    positive: Label | None = None,
    classes: Sequence[Label] | None = None,
    max_updates: int | None = None,
    scale: bool | None = None,
    columns: Sequence[str] | None = None,
    variables: Variables | None = None,
    progress: Callable[[str], object] = lambda _: None,
) -> Selection:
    """Fits each map with each penalty, as `fit` does, and chooses one by its error on points that it has not seen.

    Args:
        max_degree: Tries Φ_0 to Φ_max_degree. By default it is 8, or as far as 500 terms go.
        degree: In its place, the one degree or the several to try.
        phi, phis: One map or several, in the place of Φ_Q. A family such as "legendre" is tried at each degree.
        kernel: One kernel or several, as more maps.
        penalty, penalties: One λ or several.
        folds: Of the cross-validation, by default 5. They are dealt at random, each with its share of both classes.
        consecutive: Makes the folds runs of rows, in their order.
        holdout: In the place of folds, validates on so many of the last rows, or on that share of them.
        validation: In the place of folds, validates on these points and labels.
        rule: "lowest" takes the least E_val, and "one standard error" the simplest row that is as near to it as that.
            The second is the default where shuffled folds choose a degree alone.
        target_error: Stops at the first Q from 1 whose E_in is at most this.
        delta: The chance that a row's VC bound fails.
        progress: Is told of each fit.
        The others are `fit`'s.

    Raises:
        SymnltError: For what `fit` refuses, for svm with no penalty, and for options that contradict each other.

    Warns:
        FitWarning: If the chosen fit did not converge or misses most of a rare class, or no Q met the target.
    """
    ways = [
        Settings.checked(method, each, penalize_bias, seed, max_updates)
        for each in _one_or_several(penalty or None, penalties, "penalty", "penalties") or [0]
    ]
    if ways[0].method == Method.SVM and not all(settings.penalty for settings in ways):
        raise SymnltError(
            "a hard margin exists only where the data is separable", "Give svm a penalty, or use ", Option("separable")
        )
    data = Training.of(X, y, positive, columns, classes)
    maps = _maps(data.dim, max_degree, degree, _one_or_several(phi, phis, "phi", "phis"), kernel)
    if ways[0].method == Method.SVM and all(each is None for each in (max_degree, degree, phi, phis, kernel)):
        maps = list(takewhile(lambda each: _is_affordable(data, each.degree or 0, ways[0], scale), maps))
    if len(maps) * len(ways) > limits.SELECT_CANDIDATES:
        raise SymnltError(f"there are more than {limits.SELECT_CANDIDATES:,} candidates, which is the limit")
    by_degree = all(each.degree is not None and each.phi == maps[0].phi for each in maps)
    degrees_alone = by_degree and len(ways) == 1
    if target_error is not None:
        _check_target(target_error, degrees_alone and maps == sorted(maps, key=lambda each: each.degree or 0))
    elif maps[0].is_complete:  # refuse before the work, not after most of it
        afford_complete(data.count, data.dim, max(each.degree or 0 for each in maps), ways[0].method)
    held = Validation.of(data, folds, consecutive, holdout, validation, seed)
    asked = _rule(rule, degrees_alone and held.scheme == Scheme.SHUFFLED)

    table = _Table(held, by_degree, delta, scale, progress)
    for number, candidate in enumerate(maps, 1):
        built = candidate.built(data.count, data.dim, data.columns, variables, ways[0].method)
        name = f"Q = {candidate.degree} of {maps[-1].degree}" if by_degree else f"map {number} of {len(maps)}"
        for settings in ways:
            table.add(built, settings, f"{name}, λ = {settings.penalty:g}" if len(ways) > 1 else name)
        if target_error is not None and built.degree >= 1 and table.rows[-1].e_in <= target_error:
            break
    selection = table.selection(asked, None if target_error is None else float(target_error))
    if held.scheme == Scheme.TAIL:
        of_map, of_way = divmod(selection.place, len(ways))
        built = maps[of_map].built(data.count, data.dim, data.columns, variables, ways[0].method)
        selection = replace(selection, refit=learn(data, built, ways[of_way], scale))
    for warning in _warnings(selection):
        warnings.warn(warning, stacklevel=2)
    return selection


class _Table:
    """Gathers the rows."""

    def __init__(
        self, held: Validation, by_degree: bool, delta: float, scale: bool | None, progress: Callable[[str], object]
    ) -> None:
        self.held, self.by_degree, self.delta, self.scale, self.progress = held, by_degree, delta, scale, progress
        self.rows: list[Row] = []
        self.judged = 0, 0  # points of each label
        y = held.training.y
        smaller = int(min(np.count_nonzero(y > 0), np.count_nonzero(y < 0)))
        self.rare = smaller if smaller < RARE * len(y) else 0

    def add(self, phi: FeatureMap, settings: Settings, name: str) -> None:
        data, told = self.held.training, partial(self._tell, name)
        told("all points")
        model = learn(data, phi, settings, self.scale)
        if settings.method == Method.POCKET and self.by_degree and self.rows:
            model = _no_worse(model, self.rows[-1].model)
        cost = price(phi=model.phi, samples=data.count, delta=self.delta)  # the model's map may have gained an offset
        e_val, spread, auc, self.judged = self.held.estimate(model, phi, settings, self.scale, told)
        figures = model.e_in, e_val, spread, cost.bound or 0
        self.rows.append(
            Row(phi.degree, cost.d_tilde, *figures, model, auc=auc if self.rare else None, penalty=settings.penalty)
        )

    def selection(self, asked: Rule, target_error: float | None) -> Selection:
        how = self.held.scheme, self.held.folds, sum(self.judged), asked
        rare = self.rare, min(self.judged) if self.rare else 0
        return Selection(tuple(self.rows), *how, self.by_degree, self.delta, target_error, *rare)

    def _tell(self, name: str, step: str) -> None:
        self.progress(f"{name}, {step}")


def _is_affordable(data: Training, degree: int, settings: Settings, scale: bool | None) -> bool:
    """An svm that floating point cannot start is found in exact numbers alone, which on a larger map takes minutes."""
    phi = FeatureMap.polynomial(data.dim, degree)
    return degree < 2 or phi.size <= _EXACT_TERMS or not Problem(data, phi, settings, scale).is_blurred()


def _no_worse(model: Model, earlier: Model) -> Model:
    """Pocket is a search, and may do worse than it did at a lower degree. That hypothesis is in this set too."""
    if model.mistakes <= earlier.mistakes or model.phi.size < earlier.phi.size:
        return model
    zeros = [sympy.S.Zero] * (model.phi.size - earlier.phi.size)
    return replace(earlier, boundary=Boundary(model.phi, (*earlier.weights, *zeros)))


def _one_or_several(one: Any, several: Iterable[Any] | None, singular: str, plural: str) -> list[Any]:
    if several is None:
        return [] if one is None else [one]
    if one is not None:
        raise SymnltError(f"there is one {singular} and a list too", "Put them all in ", Option(plural))
    is_list = isinstance(several, Iterable) and not isinstance(several, str)
    if not is_list or not (listed := list(islice(several, limits.SELECT_CANDIDATES + 1))):
        raise SymnltError(f"the {plural} come as a list with one entry or more, not as {several!r:.40}")
    return listed


def _maps(
    dim: int,
    max_degree: int | None,
    degree: int | Iterable[int] | None,
    phis: list[Terms | FeatureMap],
    kernel: str | Iterable[str] | None,
) -> list[Contender]:
    if max_degree is not None:
        if degree is not None:
            raise SymnltError("the degrees are given twice", "Use ", Option("max_degree"), " or ", Option("degree"))
        degree = range(1 + whole(max_degree, "the highest degree", most=limits.SELECT_DEGREE))
    usual = [q for q in range(_USUAL_DEGREE + 1) if q < 2 or count(dim, q) <= _USUAL_TERMS]
    kernels = [kernel] if isinstance(kernel, str) else _one_or_several(None, kernel, "kernel", "kernels")
    return candidates(phis, kernels, degree, usual)


def _check_target(target_error: object, rising_degrees: bool) -> None:
    if not (isinstance(target_error, Real) and 0 <= float(target_error) < 1):
        raise SymnltError(f"the target error is a share, at least 0 and less than 1, not {target_error!r}")
    if not rising_degrees:
        raise SymnltError("a target error stops a walk up the degrees, so it takes no list of maps or of penalties")


def _rule(rule: str | None, cautious: bool) -> Rule:
    if rule is None:
        return Rule.ONE_ERROR if cautious else Rule.LOWEST
    if (name := str(rule).replace("-", " ")) not in (Rule.LOWEST, Rule.ONE_ERROR):
        raise SymnltError(f"the rule is '{Rule.LOWEST}' or '{Rule.ONE_ERROR}', not {rule!r}")
    return Rule(name)


def _warnings(selection: Selection) -> Iterable[FitWarning]:
    if selection.target_error is not None and not selection.met_target:
        missed = f"no Q up to {selection.rows[-1].degree} has E_in <= {selection.target_error:g}"
        yield FitWarning(f"{missed}, so validation chose Q = {selection.degree}", 0)
    if selection.misses_rare_class:
        missed = f"one class has only {selection.rare} points, and the chosen fit does not find most of them"
        yield FitWarning(f"{missed}. separate() tells the least degree that does", 0)
    if not selection.best.converged:
        yield FitWarning(selection.best.outcome, selection.best.steps)
