"""The rows of a selection, and the rules that choose among them.

Cross-validation is noisy, so along H_0 ⊂ H_1 ⊂ … the default is the one-standard-error rule: among the degrees that
it cannot tell from the best, take the lowest. With a target error it is the lecture's rule: linear first, and stop when
E_in will do. Elsewhere it is the rule that courses set: the least E_val.

A rare class defeats the first rule. With 5 positives in 1,000, "always −1" makes 5 mistakes, and a curve through 4 of
them makes as many on the points held out. Its scores still put the fifth near the top, and that is then what counts.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from numpy.typing import ArrayLike

from symnlt.boundaries.feature_map import FeatureMap
from symnlt.learning.error_table import ErrorTable
from symnlt.learning.model import Model
from symnlt.learning.validation import Scheme
from symnlt.results import Record

_BEYOND_CHANCE = 2.5  # standard errors, which chance passes at one degree in 160
_FEW_PAIRS = 0.01  # a share of pairs out of order that is too small to tell two rankings apart


class Rule(StrEnum):
    LOWEST = "lowest"
    ONE_ERROR = "one standard error"
    TARGET = "target error"
    RARE = "rare class"


@dataclass(frozen=True)
class Row:
    """One map with one penalty."""

    degree: int
    d_tilde: int
    e_in: float
    e_val: float
    standard_error: float  # of e_val
    bound: float  # E_out ≤ E_in + bound, with probability 1 − δ
    model: Model
    e_out: float | None = None  # on test data, once `Selection.tested` has been given some
    auc: float | None = None  # if a class is rare: how often a held-out +1 scores above a held-out −1
    penalty: float = 0

    @property
    def phi(self) -> FeatureMap:
        return self.model.phi

    @property
    def complexity(self) -> tuple[int, float]:
        """The simpler of two rows has fewer terms, or else the larger penalty."""
        return self.d_tilde, -self.penalty

    def record(self) -> Record:
        names = "degree", "d_tilde", "penalty", "e_in", "e_val", "standard_error", "bound", "e_out", "auc"
        return {name: getattr(self, name) for name in names} | {"terms": list(self.phi.term_codes())}


@dataclass(frozen=True, repr=False)
class Selection(ErrorTable[Row]):
    """A row for each candidate, in the order given, and the choice among them."""

    rows: tuple[Row, ...]
    scheme: Scheme
    folds: int | None
    held_out: int  # how many points E_val is counted on
    asked: Rule  # LOWEST or ONE_ERROR
    by_degree: bool  # whether the maps are one family, so that Q names each
    delta: float
    target_error: float | None = None
    rare: int = 0  # the size of the smaller class, if it is rare
    rare_held_out: int = 0  # how many of those were judged
    refit: Model | None = None  # the choice on all the points, where the rows' models have not seen the tail

    @property
    def chosen(self) -> Row:
        """If no degree meets the target error, validation chooses."""
        return self.rows[-1] if self.met_target else self.finds_rare_class or self._by_errors

    @property
    def place(self) -> int:
        """Of the chosen row, from 0."""
        chosen = self.chosen
        return next(place for place, row in enumerate(self.rows) if row is chosen)

    @property
    def degree(self) -> int:
        return self.chosen.degree

    @property
    def penalty(self) -> float:
        return self.chosen.penalty

    @property
    def has_penalties(self) -> bool:
        """Whether the rows differ in theirs."""
        return len({row.penalty for row in self.rows}) > 1

    @property
    def best(self) -> Model:
        """The choice, fitted to all the training points."""
        return self.refit or self.chosen.model

    @property
    def rule(self) -> Rule:
        """The one that made the choice."""
        return Rule.TARGET if self.met_target else Rule.RARE if self.finds_rare_class else self.asked

    @cached_property
    def lowest(self) -> Row:
        """The simplest row with the least validation error."""
        return min(self._simplest_first, key=lambda row: row.e_val)

    @property
    def met_target(self) -> bool:
        last = self.rows[-1]
        return self.target_error is not None and last.degree >= 1 and last.e_in <= self.target_error

    @property
    def misses_rare_class(self) -> bool:
        """Whether the chosen fit makes more than half the mistakes of "always the common label"."""
        return self._misses(self.chosen)

    @cached_property
    def finds_rare_class(self) -> Row | None:
        """Where the one-standard-error rule would miss most of a rare class, the simplest row that finds it.

        Least squares may rank such a class first and still label none of it. Then the ranking alone chooses.
        """
        if self.met_target or self.asked != Rule.ONE_ERROR or not self._misses(self._by_errors):
            return None
        ranking = [(row, 1 - row.auc) for row in self._simplest_first if row.auc is not None and self._ranks(row)]
        near_the_best = 2 * min((disorder for _, disorder in ranking), default=0) + _FEW_PAIRS
        labelling = [row for row, _ in ranking if not self._misses(row)]
        return next(iter(labelling or (row for row, disorder in ranking if disorder <= near_the_best)), None)

    def _misses(self, row: Row) -> bool:
        return 0 < self.rare < 2 * row.model.mistakes

    def _ranks(self, row: Row) -> bool:
        """Whether it ranks beyond chance, and has no clearly worse E_val."""
        own, least = (each.e_val * self.held_out for each in (row, self.lowest))
        auc_spread = (12 * self.rare_held_out) ** -0.5  # of uniform ranks
        count_spread = (own + least) ** 0.5  # Poisson's
        beyond_chance = (row.auc or 0) > 0.5 + _BEYOND_CHANCE * auc_spread
        return bool(beyond_chance and own <= least + _BEYOND_CHANCE * count_spread)

    @property
    def _simplest_first(self) -> list[Row]:
        return sorted(self.rows, key=lambda row: row.complexity)

    @cached_property
    def _by_errors(self) -> Row:
        slack = self.lowest.standard_error if self.asked == Rule.ONE_ERROR else 0
        return next(row for row in self._simplest_first if row.e_val <= self.lowest.e_val + slack)

    def tested(self, X: Any, y: ArrayLike) -> "Selection":
        """The same choice, with each row's error on these points."""
        return replace(self, rows=tuple(replace(row, e_out=row.model.error(X, y)) for row in self.rows))

    def record(self) -> Record:
        names = "degree", "place", "rule", "scheme", "folds", "held_out", "target_error", "delta", "misses_rare_class"
        rows = [row.record() for row in self]
        return {name: getattr(self, name) for name in names} | {"rows": rows} | self.best.record()

    def _summary(self) -> str:
        if self.by_degree and not self.has_penalties:
            return f"degree={self.degree} of {self.rows[0].degree}..{self.rows[-1].degree}, best={self.best!r}"
        return f"place={self.place} of {len(self.rows)} rows, penalty={self.penalty:g}, best={self.best!r}"
