"""Each row is answered by the cheapest means that can prove its answer: sieves in floating point, then integers.

A row in doubt is marked 0, which no sieve gives as an answer. The sieve that settled most of one block goes first
on the next, so data far from the origin runs as fast as any other after its first block.
"""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from symnlt.data.arrays import is_finite, require_finite
from symnlt.data.decimals import Array
from symnlt.numeric.exact_scores import HIGH_DEGREE, BallScore, IntegerScore
from symnlt.numeric.sieve import Sieve, split
from symnlt.numeric.threads import blocks_of, in_blocks, thread_limit
from symnlt.polynomials.polynomial import Polynomial

_BLOCK = 2**19  # coordinates at a time, which is 4 MB for each thread
_PROBE = 2**12  # rows that are done first, to find the sieve that suits the data
_MANY = 128  # rows in doubt that repay building a sieve for them; fewer wait for those of the other blocks

_SHARED = 1.5e-3  # seconds of NumPy's work that repay starting a thread for the kernel
_LOADING = 0.25  # seconds of NumPy's work that repay loading the kernel


class _Stage(NamedTuple):
    sieve: Sieve
    shared: bool = False
    decimal: bool = False


@dataclass
class _Doubt:
    """Rows that have no answer in `out` yet."""

    rows: Array
    points: Array
    out: Array
    kernel: Any

    def sift(self, stage: _Stage) -> int:
        """Answers those that a stage can, and counts them."""
        if not len(self.rows):
            return 0
        answers = np.empty(len(self.rows), self.out.dtype)
        stage.sieve.sift(self.points, answers, self.kernel, stage.shared, stage.decimal)
        return self.record(answers)

    def record(self, answers: Array) -> int:
        self.out[self.rows] = answers
        left = np.flatnonzero(answers == 0)
        self.rows, self.points = self.rows[left], self.points[left]
        return len(answers) - len(left)


class _Loader:
    """Rents until the rent paid is near the price of buying, which never costs much more than foresight would."""

    def __init__(self) -> None:
        self.kernel: Any = None
        self.failed = False
        self.spent = 0.0
        self.loading = Lock()

    def kernel_for(self, seconds: float, compiled: bool | None) -> Any:
        """The kernel, or None for NumPy, given how long NumPy would take."""
        if compiled is False:
            return None
        # Work that is only asked for counts for a third, because a first load ever has to compile as well.
        worth_it = compiled or self.spent + seconds / 3 > _LOADING
        # Nobody waits for the lock: not another thread, nor a child forked while it was held.
        if self.kernel is None and worth_it and not self.failed and self.loading.acquire(blocking=False):
            try:
                self.kernel = import_module("symnlt.numeric.compiled")
            except Exception:  # Numba is missing, switched off or broken, and NumPy gives the same labels
                self.failed = True
            finally:
                self.loading.release()
        self.spent += seconds
        return self.kernel


_loader = _Loader()


class Evaluator:
    def __init__(self, polynomial: Polynomial, compiled: bool | None, threads: int | None) -> None:
        self.parts = split(polynomial)
        self.plain = Sieve(self.parts)
        self.compiled, self.threads = compiled, threads

    def answer(self, X: Array, at_zero: int | None) -> Array:
        """Signs, with `at_zero` where the score is 0; or the scores, if that is None."""
        out = np.empty(len(X), np.float64 if at_zero is None else np.int64)
        program = self.plain.program
        # NumPy takes half a nanosecond for a step on a row, and a call costs what 2,000 rows do.
        seconds = (len(X) + 2000) * (len(program.rows) + 3 * len(program.variables)) * 0.5e-9
        kernel = _loader.kernel_for(seconds, self.compiled)
        lead = _Stage(self.plain, shared=True)
        stragglers: list[Array] = []

        def doubted(rows: Array) -> _Doubt:
            points = X[rows]
            if not is_finite(points):
                require_finite(X)
            return _Doubt(rows, points, out, kernel)

        def block(rows: slice) -> None:
            nonlocal lead
            points = X[rows]
            if len(lead.sieve.program.variables) < points.shape[1] and not is_finite(points):
                require_finite(X)  # a NaN in a column that the score uses shows as doubt
            first = lead
            left = first.sieve.sift(points, out[rows], kernel, first.shared, first.decimal)
            if len(left) >= _MANY:
                doubt = doubted(left + rows.start)
                lead = self._sift_again(doubt, len(points), first)
                if len(doubt.rows) >= _MANY:
                    self._finish(doubt, at_zero)
                elif len(doubt.rows):
                    stragglers.append(doubt.rows)
            elif len(left):
                stragglers.append(left + rows.start)

        if len(X):
            block(slice(0, _PROBE))
        if len(X) > _PROBE:
            threads = (self.threads or thread_limit()) if kernel and seconds > _SHARED else 1
            in_blocks(block, blocks_of(_PROBE, len(X), max(256, _BLOCK // X.shape[1]), threads), threads)
        if stragglers:
            doubt = doubted(np.concatenate(stragglers))
            self._sift_again(doubt, len(X), lead)
            self._finish(doubt, at_zero)
        return out

    def _sift_again(self, doubt: _Doubt, size: int, lead: _Stage) -> _Stage:
        """Tries the other sieves on what `lead` left of a block, and returns the stage that should lead next."""
        settled = {lead: size - len(doubt.rows)}
        # A bound for each row doubles the work, so it leads only if it settles a good share more.
        if lead.shared and (more := doubt.sift(_Stage(lead.sieve))) > size // 8:
            settled[_Stage(lead.sieve)] = settled[lead] + more
        if len(doubt.rows) >= _MANY:
            sample = doubt.points[:: len(doubt.rows) // _MANY]
            sieve = Sieve.around(self.parts, self.plain.program.variables, sample)
            for stage in (_Stage(sieve, shared=True), _Stage(sieve), _Stage(sieve, decimal=True)):
                settled[stage] = doubt.sift(stage)
        return max(settled, key=settled.__getitem__)

    def _finish(self, doubt: _Doubt, at_zero: int | None) -> None:
        signs = at_zero is not None
        if self.plain.program.degree >= HIGH_DEGREE:
            doubt.record(self._balls.answer(doubt.points, signs))
        if len(doubt.rows):
            exact = self._integers.answer(doubt.points, signs)
            doubt.record(np.where(exact == 0, at_zero or 0, exact))

    @cached_property
    def _balls(self) -> BallScore:
        return BallScore(self.parts)

    @cached_property
    def _integers(self) -> IntegerScore:
        return IntegerScore(self.parts)
