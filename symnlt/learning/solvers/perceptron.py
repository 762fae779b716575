"""PLA and pocket: find a mistake, add y·z to w, and go on.

Powers of x are so alike that plain updates creep, so pocket walks in a basis in which the columns of Z are
orthonormal. Seen from Z itself, an update there adds (ZᵀZ)⁻¹·y·z.

The walk does not depend on what is in the pocket, so a whole run of candidates is counted by one matrix product, and a
candidate is dropped as soon as it has made as many mistakes as the best. That comes soon, since the count begins with
the rows that the best gets wrong or nearly wrong.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice

import numpy as np

from symnlt.data.labels import Signs
from symnlt.learning.scaling import Floats
from symnlt.learning.solvers.design import Design, finite
from symnlt.learning.solvers.solution import Outcome, Solution

Turn = Callable[[Floats], Floats]  # from y·z to the change in w
Push = Callable[[int], Floats]  # the same, from the row's place

_LONG_WALK = 10_000  # updates, which cost about what the test for separability does
_POCKET_UPDATES = 3000  # two rounds of all the nudges
_COUNTED = 1024  # rows at a time, whose scores under a whole run stay in cache
_RUN = 250  # updates, after which pocket goes on from the best so far
_NUDGES = (0.3, 0.03, 1, 0.1, 0.01, 0.003)  # by what share of a typical score an update moves it, run by run


def pla(design: Design, y: Signs, seed: int, updates: int | None, inseparable: Callable[[], bool]) -> Solution:
    """From w = 0, round and round the points in one random order.

    PLA cannot tell slow progress from none, so a long walk asks once whether the data is `inseparable`.
    """
    # On many rows an update may scan far for its mistake, so fewer fit in the same few seconds.
    updates = (10**6 if design.count <= 10_000 else 10**5) if updates is None else updates
    data, weights, outcome = _Signed(design, y, np.random.default_rng(seed)), np.zeros(design.size), Outcome.NO_MISTAKES
    places: list[int] = []
    for following in data.walk(weights, data.rows.__getitem__):
        if len(places) == min(updates, _LONG_WALK) and inseparable():
            outcome = Outcome.INSEPARABLE
            break
        if len(places) == updates:
            outcome = Outcome.OUT_OF_UPDATES
            break
        weights = following
        places.append(data.place - 1)
    return Solution(weights, outcome, len(places), updated=data.order[places].tolist())


def pocket(design: Design, y: Signs, seed: int, updates: int | None, starts: list[Floats], turn: Turn) -> Solution:
    """The weights with fewest mistakes, among `starts` and a walk from the best of them. `turn` is (ZᵀZ)⁻¹."""
    data = _Signed(design, y, np.random.default_rng(seed))
    kept = _Pocket(data, starts)
    push = cache(lambda place: turn(data.rows[place]))  # a walk comes back to the same few rows
    updates, steps = _POCKET_UPDATES if updates is None else updates, 0
    while kept.mistakes and steps < updates:
        # Any positive multiple of w is the same hypothesis, and the multiple sets how far an update moves it.
        scale = data.leverage(kept.weights, push) / _NUDGES[steps // _RUN % len(_NUDGES)]
        run = np.array(list(islice(data.walk(kept.weights * scale, push), min(_RUN, updates - steps))))
        if not len(run):
            break
        steps += len(run)
        kept.offer(run / scale)
    outcome = Outcome.BEST_SEEN if kept.mistakes else Outcome.NO_MISTAKES
    return Solution(kept.weights, outcome, steps, is_start=np.array_equal(kept.weights, starts[0]))


class _Signed:
    """The rows y·z in a random order. A mistake is a row whose product with w is not clearly positive."""

    def __init__(self, design: Design, y: Signs, random: np.random.Generator) -> None:
        self.order = order = random.permutation(design.count)
        self.rows, self.place = np.empty((design.count, design.size)), 0
        for rows in design.blocks():
            np.multiply(finite(design.matrix(order[rows])), y[order[rows], None], out=self.rows[rows])
        # A score that is 0 for the decimals can be just above 0 in floats; that must not pass for right.
        self.noise = 1e-13 * abs(self.rows[:1024]).mean(axis=0)

    def walk(self, weights: Floats, push: Push) -> Iterator[Floats]:
        """The weights after each update, until a whole round finds no mistake."""
        rows, clean, span = self.rows, 0, 16
        while clean < len(rows):
            wrong = rows[self.place : self.place + span].dot(weights) <= self.noise.dot(abs(weights))
            first = int(wrong.argmax())
            if wrong[first]:
                weights = weights + push(self.place + first)
                self.place, span, clean = (self.place + first + 1) % len(rows), max(16, min(clean + 2 * first, 4096)), 0
                yield weights
            else:
                self.place, span, clean = (self.place + len(wrong)) % len(rows), min(2 * span, 8192), clean + len(wrong)

    def leverage(self, weights: Floats, push: Push) -> float:
        """What an update typically adds to the score of its own point, over a typical score."""
        sample = self.rows[:64]
        pushes = [z @ push(place) for place, z in enumerate(sample)]
        gain, score = finite(np.median([pushes, abs(sample @ weights)], axis=1))
        return float(gain / score) if gain and score else 1.0


class _Pocket:
    """The first weights with fewest mistakes, of all that it has been offered."""

    def __init__(self, data: _Signed, starts: list[Floats]) -> None:
        self.data, self.weights, self.mistakes = data, starts[0], len(data.rows) + 1
        self.worst_first = np.arange(len(data.rows))
        self.offer(np.array(starts))

    def offer(self, candidates: Floats) -> None:
        rows, limit = self.data.rows, self.mistakes
        mistakes, noise = np.zeros(len(candidates), np.intp), abs(candidates) @ self.data.noise
        for start in range(0, len(rows), _COUNTED):
            # By twice as many rows as the best gets wrong, the leader is known, and its full count is the one to beat.
            if start - _COUNTED <= 2 * self.mistakes < start:
                leader = mistakes.argmin()
                limit = min(limit, 1 + int(np.count_nonzero(rows @ candidates[leader] <= 2 * noise[leader])))
            wrong = candidates @ rows.take(self.worst_first[start : start + _COUNTED], 0).T <= noise[:, None]
            mistakes += np.bitwise_count(np.packbits(wrong, axis=1)).sum(axis=1, dtype=np.intp)
            stays = mistakes < limit
            candidates, mistakes, noise = candidates[stays], mistakes[stays], noise[stays]
            if not len(candidates):
                return
        self.weights, self.mistakes = candidates[mistakes.argmin()], int(mistakes.min())
        self.worst_first = np.argsort(rows @ self.weights)
