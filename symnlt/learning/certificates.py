"""Whether a hyperplane separates some points, settled in whole numbers.

By Gordan's theorem, either some w has y·wᵀz > 0 for every point, or some α ≥ 0, not all 0, has Σ α·y·z = 0; never
both. Lawson and Hanson's NNLS for Σ α·(y·z, 1) ≈ (0, 1) finds whichever exists: α if nothing is left over, and w
from what is left over otherwise. Unlike the simplex method it cannot cycle, and it can start from a guess in floats.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from flint import fmpq, fmpq_mat, fmpz_mat, nmod_mat


class Alternative(NamedTuple):
    weights: list[int] | None  # None if the points cannot be separated,
    multipliers: dict[int, int]  # and then these are the α that are not 0, by row
    support: list[int]  # a good guess for next time


def gordan(rows: Sequence[Sequence[int]], guess: Sequence[int], tick: Callable[[], object]) -> Alternative:
    """For the rows y·z. `guess` lists those likely to have α > 0; `tick` is called each step, and may raise."""
    unit = max(abs(row[0]) for row in rows)  # the size of the 1 in Φ, so that both parts weigh alike
    columns = [[*row, unit] for row in rows]
    table, height = fmpz_mat(columns), len(columns[0])
    target = fmpz_mat(height, 1, [0] * (height - 1) + [unit])

    def unconstrained(support: Sequence[int]) -> dict[int, fmpq]:
        tick()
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
        slopes, level = (table * excess).entries(), excess[height - 1, 0] * unit
        entering = min(range(len(columns)), key=slopes.__getitem__)
        if slopes[entering] > level:  # every y·wᵀz is positive already
            return Alternative([int(value) for value in excess.entries()[:-1]], {}, list(alpha))
        alpha[entering] = fmpq(0)
        while min((trial := unconstrained(list(alpha))).values()) <= 0:
            length = min(alpha[i] / (alpha[i] - value) for i, value in trial.items() if value <= 0)
            alpha = {i: moved for i, value in trial.items() if (moved := alpha[i] + length * (value - alpha[i])) > 0}
        alpha = trial


def _independent(columns: Sequence[Sequence[int]], chosen: list[int]) -> dict[int, fmpq]:
    """Those of `chosen` that are linearly independent modulo a prime, and so over the rationals too."""
    reduced, rank = nmod_mat(fmpz_mat([columns[i] for i in chosen]).transpose(), 2**61 - 1).rref()
    pivots = [next(j for j, value in enumerate(row) if value) for row in reduced.tolist()[:rank]]
    return {chosen[j]: fmpq(0) for j in pivots or [0]}
