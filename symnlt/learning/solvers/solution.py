"""What a solver hands back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from symnlt.learning.scaling import Floats


class Outcome(StrEnum):
    """Why the solver stopped."""

    OPTIMAL = "optimal"  # at the minimum of its objective
    NO_MISTAKES = "no mistakes"  # pla, pocket
    BEST_SEEN = "best seen"  # pocket, after all its updates
    INSEPARABLE = "inseparable"  # pla ran out of updates, and more would not help
    OUT_OF_UPDATES = "out of updates"  # pla ran out, and more may help
    SEPARABLE = "separable"  # logistic with no penalty has no minimum
    PARTLY_SEPARABLE = "partly separable"  # nor has it if just some points can be parted from the rest
    STALLED = "stalled"  # rounding errors ended the search short of the minimum

    @property
    def converged(self) -> bool:
        return self in (Outcome.OPTIMAL, Outcome.NO_MISTAKES, Outcome.BEST_SEEN)


@dataclass(frozen=True)
class Solution:
    weights: Floats
    outcome: Outcome = Outcome.OPTIMAL
    steps: int = 0
    rank: int | None = None  # of Z with the penalty, where the solver has learnt it
    margin: float | None = None
    doubt: Floats | None = None  # a change in the weights as large as their error; None if they aim at no optimum
    alphas: Floats | None = None  # of an svm, for each row
    updated: Sequence[int] = ()  # the row of each of pla's updates
    is_start: bool = False  # whether pocket never bettered least squares
    basis: Floats | None = None  # in which it was found, if the terms were decorrelated

    def mapped(self, back: Callable[[Floats], Floats]) -> "Solution":
        """After a linear change of basis."""
        return replace(self, weights=back(self.weights), doubt=None if self.doubt is None else back(self.doubt))


class FitWarning(UserWarning):
    """The fit stopped short of what its method promises. `model.outcome` says the same."""

    def __str__(self) -> str:
        outcome, steps = self.args
        return _WARNINGS[outcome].format(steps=steps) if outcome in _WARNINGS else str(outcome)


_WARNINGS = {
    Outcome.INSEPARABLE: "pla stopped after {steps:,} updates: the data is not separable in this Z-space. Use pocket.",
    Outcome.OUT_OF_UPDATES: "pla stopped after {steps:,} updates with mistakes left. Raise max_updates, or use svm.",
    Outcome.SEPARABLE: "the data is separable, so the logistic loss has no minimum; the fit stopped at the first "
    "weights that separate it. Add a penalty.",
    Outcome.PARTLY_SEPARABLE: "part of the data is separable, so the logistic loss has no minimum and some weights "
    "would grow without end. Add a penalty.",
    Outcome.STALLED: "rounding errors stopped the fit short of its minimum. Scale the data or lower the degree.",
}
