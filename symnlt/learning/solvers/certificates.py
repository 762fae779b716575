"""Whether a hyperplane separates some points, settled in whole numbers.

By Gordan's theorem, either some w has y·wᵀz > 0 for every point, or some α ≥ 0, not all 0, has Σ α·y·z = 0; never
both. Lawson and Hanson's NNLS for Σ α·(y·z, 1) ≈ (0, 1) finds whichever exists: α if nothing is left over, and w
from what is left over otherwise. Unlike the simplex method it cannot cycle, and it can start from a guess in floats.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from flint import fmpq, fmpq_mat, fmpz_mat, nmod_mat

_ROUGH = 96  # bits


class Alternative(NamedTuple):
    weights: list[int] | None  # None if the points cannot be separated,
    multipliers: dict[int, int]  # and then these are the α that are not 0, by row
    support: list[int]  # a good guess for next time


def gordan(rows: Sequence[Sequence[int]], guess: Sequence[int], spend: Callable[[int], object]) -> Alternative:
    """For the rows y·z, each times any positive number, where z starts with 1.

    `guess` lists those likely to have α > 0; `spend` is told roughly what each step costs, and may raise.
    """
    if max(row[0].bit_length() for row in rows) > 2 * _ROUGH:  # take most of the steps on shorter numbers
        guess = _nnls([[(z << _ROUGH) // abs(row[0]) for z in row] for row in rows], guess, spend).support
    return _nnls(rows, guess, spend)


def _nnls(rows: Sequence[Sequence[int]], guess: Sequence[int], spend: Callable[[int], object]) -> Alternative:
    columns = [[*row, abs(row[0])] for row in rows]
    table, height = fmpz_mat(columns), len(columns[0])
    words = 1 + max(column[-1].bit_length() for column in columns) // 64
    target = fmpz_mat(height, 1, [0] * (height - 1) + [1])

    def unconstrained(support: Sequence[int]) -> dict[int, fmpq]:
        spend(_cost(len(support), len(columns), height, words))
        A = fmpz_mat([columns[i] for i in support])
        square = len(support) == height  # the normal equations would double the digits
        solved = A.transpose().solve(target) if square else (A * A.transpose()).solve(A * target)
        return dict(zip(support, solved.entries(), strict=True))

    alpha = _independent(columns, list(guess) or [0])
    while min((trial := unconstrained(list(alpha))).values()) <= 0:
        alpha = {i: value for i, value in trial.items() if value > 0}
    alpha = trial
    while True:
        numerators, denominator = fmpq_mat([list(alpha.values())]).numer_denom()
        excess = (numerators * fmpz_mat([columns[i] for i in alpha])).transpose() - target * denominator
        if not any(excess.entries()):
            return Alternative(None, dict(zip(alpha, map(int, numerators.entries()), strict=True)), list(alpha))
        slopes = [slope // column[-1] for slope, column in zip((table * excess).entries(), columns, strict=True)]
        entering = min(range(len(columns)), key=slopes.__getitem__)
        if slopes[entering] > excess[height - 1, 0]:  # every y·wᵀz is positive already
            return Alternative([int(value) for value in excess.entries()[:-1]], {}, list(alpha))
        alpha[entering] = fmpq(0)
        while min((trial := unconstrained(list(alpha))).values()) <= 0:
            length = min(alpha[i] / (alpha[i] - value) for i, value in trial.items() if value <= 0)
            alpha = {i: moved for i, value in trial.items() if (moved := alpha[i] + length * (value - alpha[i])) > 0}
        alpha = trial


def _cost(unknowns: int, rows: int, height: int, words: int) -> int:
    """Lifting finds the solution's `unknowns · words` words one at a time, and every row is then multiplied by it."""
    return 20 * unknowns * words**2 * (unknowns**2 + rows * height // 8)


def _independent(columns: Sequence[Sequence[int]], chosen: list[int]) -> dict[int, fmpq]:
    """Those of `chosen` that are linearly independent modulo a prime, and so over the rationals too."""
    reduced, rank = nmod_mat(fmpz_mat([columns[i] for i in chosen]).transpose(), 2**61 - 1).rref()
    pivots = [next(j for j, value in enumerate(row) if value) for row in reduced.tolist()[:rank]]
    return {chosen[j]: fmpq(0) for j in pivots or [0]}
