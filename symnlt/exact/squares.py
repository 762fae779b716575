"""A symmetric matrix as LDLᵀ, which is completing squares. It stops at a direction in which the form is negative."""

from collections.abc import Mapping
from typing import NamedTuple

import sympy as sp

from symnlt import limits
from symnlt.errors import SymnltError
from symnlt.exact.signs import sign
from symnlt.exact.surds import tidy

Sparse = dict[int, sp.Expr]
_IRRATIONAL_STEP = 100  # SymPy takes about so many times as long over a sum of roots as over a fraction


class Squares(NamedTuple):
    """vᵀMv = Σ d·(lᵀv)², with as many terms as M has rank; or else a v at which it is negative."""

    terms: list[tuple[sp.Expr, Sparse]]  # each d > 0 with its l, whose first entry is 1
    negative: Sparse | None = None


def squares(matrix: Mapping[tuple[int, int], sp.Expr]) -> Squares:
    """Only the entries on and above the diagonal are read, and those that are 0 may be missing."""
    rows: dict[int, Sparse] = {index: {} for index in sorted({index for place in matrix for index in place})}
    for (i, j), value in matrix.items():
        if i <= j:
            rows[i][j] = value
    terms: list[tuple[sp.Expr, Sparse]] = []
    steps = 0
    for i, entries in rows.items():
        row = {j: value for j, value in sorted(entries.items()) if sign(value)}
        if not row:
            continue
        if i not in row:  # 0 on the diagonal, beside an entry that is not
            j = min(row)
            return _negative(terms, {i: tidy(-(abs(rows[j].get(j, sp.S.Zero)) + 1) / row[j]), j: sp.S.One})
        if sign(row[i]) < 0:
            return _negative(terms, {i: sp.S.One})
        cost = 1 if all(value.is_Rational for value in row.values()) else _IRRATIONAL_STEP
        if (steps := steps + cost * len(row) * (len(row) - 1) // 2) > limits.KERNEL_STEPS:
            raise SymnltError(
                f"completing these squares takes more than {limits.KERNEL_STEPS:,} steps, which is the limit"
            )
        line = {j: tidy(value / row[i]) for j, value in row.items()}
        terms.append((row[i], line))
        later = list(row)[1:]
        for place, j in enumerate(later):
            for k in later[place:]:
                rows[j][k] = tidy(rows[j].get(k, sp.S.Zero) - line[j] * row[k])
    return Squares(terms)


def _negative(terms: list[tuple[sp.Expr, Sparse]], vector: Sparse) -> Squares:
    """Fills in the earlier entries, so that each square that is already complete is 0."""
    for _, line in reversed(terms):
        if (value := tidy(-sum((line[j] * vector[j] for j in line.keys() & vector.keys()), sp.S.Zero))) != 0:
            vector[min(line)] = value
    return Squares([], vector)
