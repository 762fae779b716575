"""The ways to hold points out, and a candidate's error on them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from enum import StrEnum
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from symnlt.boundaries.feature_map import FeatureMap
from symnlt.data.arrays import RowError
from symnlt.data.labels import Labels, Signs, among
from symnlt.errors import Option, Spelling, SymnltError
from symnlt.learning.fitting import learn
from symnlt.learning.model import Model
from symnlt.learning.scaling import Floats
from symnlt.learning.settings import Settings, whole
from symnlt.learning.training import Training, paired
from symnlt.learning.trial import trial

_NO_CHANCE = 1e-6  # of 20 tosses of a coin coming out alike
_DOUBT = 1e-9  # a score this near to 0 may be 0 itself, and rounding is not to give that point its label


class Scheme(StrEnum):
    SHUFFLED = "shuffled folds"  # each with its share of both classes
    CONSECUTIVE = "consecutive folds"
    TAIL = "held-out tail"
    GIVEN = "validation set"


class Validated(NamedTuple):
    e_val: float
    standard_error: float
    auc: float | None  # how often a held-out +1 scores above a held-out −1
    classes: tuple[int, int]  # how many held-out points have each label


class HeldOutError(RowError):
    """Its rows are those of the validation set."""

    def message(self, spell: Spelling = str) -> str:
        return f"in the validation set, {super().message(spell)}"


class _Held(NamedTuple):
    X: Any
    rows: NDArray[np.bool_]  # those that count, which are all unless two classes were chosen
    y: Signs  # of those


@dataclass(frozen=True, eq=False)
class Validation:
    """A row's model is fitted to `training`. It is judged on `held`, or else by fits that each leave a fold out."""

    scheme: Scheme
    training: Training
    fold: NDArray[np.intp] | None = None  # of each point
    held: _Held | None = None

    @classmethod
    def of(
        cls,
        data: Training,
        folds: int | None,
        consecutive: bool,
        holdout: float | None,
        validation: tuple[Any, ArrayLike] | None,
        seed: int,
    ) -> "Validation":
        """The arguments are those of `select`."""
        if sum([folds is not None or consecutive, holdout is not None, validation is not None]) > 1:
            ways = Option("folds"), ", ", Option("holdout"), " and ", Option("validation")
            raise SymnltError("the points are held out in one way", "Give just one of ", *ways)
        if validation is not None:
            if not isinstance(validation, tuple | list) or len(validation) != 2:
                raise SymnltError("a validation set is a pair: its points and its labels")
            return cls(Scheme.GIVEN, data, held=_given(*validation, data.labels))
        if holdout is not None:
            cut = data.count - _held_out(holdout, data.count)
            if data.y[:cut].min() == data.y[:cut].max():
                cause = f"the first {cut:,} points all have one label, so nothing can be learnt from them"
                raise SymnltError(cause, "Shuffle the rows, or use ", Option("folds"))
            _require_mixed(data.y[cut:], data.y)
            tail = _Held(data.points, np.arange(data.count) >= cut, data.y[cut:])
            return cls(Scheme.TAIL, data.subset(np.arange(cut)), held=tail)
        folds = min(whole(5 if folds is None else folds, "the number of folds", least=2), data.count)
        if consecutive:  # the earlier folds take what is left over, as in scikit-learn's KFold
            for part in (parts := np.array_split(data.y, folds)):
                _require_mixed(part, data.y)
            sizes = list(map(len, parts))
            return cls(Scheme.CONSECUTIVE, data, np.repeat(np.arange(folds), sizes))
        return cls(Scheme.SHUFFLED, data, _dealt(data.y, folds, seed))

    @property
    def folds(self) -> int | None:
        return None if self.fold is None else int(self.fold.max()) + 1

    def estimate(
        self, model: Model, phi: FeatureMap, settings: Settings, scale: bool | None, progress: Callable[[str], object]
    ) -> Validated:
        """`model` is the fit to all of `training`."""
        parts = [self._on_held(self.held, model)] if self.held else list(self._by_folds(phi, settings, scale, progress))
        wrong = [(scores > 0) != (signs > 0) for scores, signs in parts]
        count, positives = sum(map(len, wrong)), sum(int(np.count_nonzero(signs > 0)) for _, signs in parts)
        e_val = sum(int(np.count_nonzero(each)) for each in wrong) / count
        if len(parts) > 1:
            variance = np.var([each.mean() for each in wrong], ddof=1) / len(parts)
        else:
            variance = e_val * (1 - e_val) / count  # the binomial's
        return Validated(e_val, float(variance**0.5), _auc(parts), (positives, count - positives))

    def _on_held(self, held: _Held, model: Model) -> tuple[Floats, Signs]:
        with _in_validation_set() if self.scheme == Scheme.GIVEN else nullcontext():
            scores = model.decision_function(held.X)
        return scores[paired(held.rows, len(scores))], held.y

    def _by_folds(
        self, phi: FeatureMap, settings: Settings, scale: bool | None, progress: Callable[[str], object]
    ) -> Iterator[tuple[Floats, Signs]]:
        data = self.training
        for left_out in range(self.folds or 0):
            progress(f"fold {left_out + 1}")
            held = np.asarray(self.fold == left_out)
            rest = data.subset(~held)
            scores = trial(rest, phi, settings, scale).scores(data.X[held])
            if abs(scores).min() < _DOUBT:
                scores = learn(rest, phi, settings, scale).decision_function(data.points[held])
            yield scores, data.y[held]


def _require_mixed(held: Signs, y: Signs) -> None:
    """Refuses a run of one label that chance would hardly give. The rows are then sorted, and E_val means nothing."""
    if held.min() == held.max() and float(np.mean(y == held[0])) ** len(held) < _NO_CHANCE:
        cause = f"{len(held):,} points that are held out together all have one label"
        raise SymnltError(cause, "Shuffle the rows, or leave the choice of points to ", Option("folds"), " alone")


def _given(X: Any, y: ArrayLike, labels: Labels) -> _Held:
    rows = among(y, labels.chosen, both=False) if labels.chosen else np.ones(np.size(y), bool)
    with _in_validation_set():
        return _Held(X, rows, labels.encode(np.ravel(y)[rows] if labels.chosen else y))


@contextmanager
def _in_validation_set() -> Iterator[None]:
    try:
        yield
    except RowError as error:
        raise HeldOutError(error.cause, *error.rows) from None


def _held_out(holdout: object, points: int) -> int:
    size = float(holdout) if isinstance(holdout, Real) and not isinstance(holdout, bool) else 0.0
    count = round(size * points) if 0 < size < 1 else size
    if count % 1 or not 0 < count < points:
        raise SymnltError(
            f"the holdout is from 1 to {points - 1:,} points, or a share that comes to that, not {holdout}"
        )
    return int(count)


def _dealt(y: Signs, folds: int, seed: int) -> NDArray[np.intp]:
    """Deals each class out at random, so that every fold has its share of both."""
    order = np.random.default_rng(seed).permutation(len(y))
    fold = np.empty(len(y), np.intp)
    fold[order[np.argsort(y[order], kind="stable")]] = np.arange(len(y)) % folds
    return fold


def _auc(held_out: list[tuple[Floats, Signs]]) -> float | None:
    """Of the pairs of a +1 and a −1 in one fold, the share that the scores put in order. A tie counts for half."""
    in_order, pairs = 0.0, 0
    for scores, signs in held_out:
        positives, negatives = scores[signs > 0], np.sort(scores[signs < 0])
        in_order += (negatives.searchsorted(positives, "left") + negatives.searchsorted(positives, "right")).sum() / 2
        pairs += len(positives) * len(negatives)
    return float(in_order / pairs) if pairs else None
