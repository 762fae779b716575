"""Exact elimination on sparse vectors whose entries are SymPy values."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

import sympy as sp
from flint import fmpq_mat

from symnlt.exact.rationals import from_flint, to_flint
from symnlt.exact.signs import sign
from symnlt.exact.surds import tidy

Key = TypeVar("Key", bound=Hashable)


class Echelon(Generic[Key]):
    """All combinations of some vectors.

    `relations` holds, for each vector that the earlier ones already give, the combination that gives it.
    """

    def __init__(self, vectors: Iterable[Mapping[Key, sp.Expr]]) -> None:
        # By pivot: its age, a vector that is 1 there and 0 at every older pivot, and how that vector was made.
        self._basis: dict[Key, tuple[int, dict[Key, sp.Expr], dict[int, sp.Expr]]] = {}
        self.relations: dict[int, dict[int, sp.Expr]] = {}
        for place, vector in enumerate(vectors):
            rest, combination = self.reduce(vector)
            pivot = next((key for key, value in rest.items() if value.free_symbols or sign(value)), None)
            if pivot is None:
                self.relations[place] = combination
                continue
            row: dict[Key, sp.Expr] = {}
            made = {place: tidy(1 / rest[pivot])}
            _add(row, made[place], rest)
            _add(made, -made[place], combination)
            self._basis[pivot] = len(self._basis), row, made

    def reduce(self, vector: Mapping[Key, sp.Expr]) -> tuple[dict[Key, sp.Expr], dict[int, sp.Expr]]:
        """Splits a vector into what the span cannot give, and a combination of the given vectors."""
        rest = dict(vector)
        combination: dict[int, sp.Expr] = {}
        while pivots := [key for key in rest if key in self._basis]:
            for pivot in sorted(pivots, key=lambda key: self._basis[key][0]):
                _, row, made = self._basis[pivot]
                if pivot in rest:
                    _add(combination, rest[pivot], made)
                    _add(rest, -rest[pivot], row)
                    rest.pop(pivot, None)
        return rest, combination


def _add(target: dict[Key, sp.Expr], factor: sp.Expr, source: Mapping[Key, sp.Expr]) -> None:
    for key, value in source.items():
        target[key] = tidy(target.get(key, sp.S.Zero) + factor * value)
        if target[key] == 0:
            del target[key]


def nullspace(rows: Sequence[Sequence[sp.Expr]]) -> list[list[sp.Expr]]:
    """A basis of the vectors that every row is orthogonal to. Each ends in a 1, followed only by zeros."""
    width = len(rows[0])
    if all(value.is_Rational for row in rows for value in row):  # FLINT is a thousand times faster on large ones
        echelon, rank = fmpq_mat([[to_flint(value) for value in row] for row in rows]).rref()
        pivots = [next(j for j in range(width) if echelon[i, j]) for i in range(rank)]
        free = sorted(set(range(width)) - set(pivots))
        relations = {j: {pivot: from_flint(echelon[i, j]) for i, pivot in enumerate(pivots)} for j in free}
    else:
        relations = Echelon({i: row[j] for i, row in enumerate(rows) if row[j] != 0} for j in range(width)).relations
    return [[sp.S.One if k == j else -made.get(k, sp.S.Zero) for k in range(width)] for j, made in relations.items()]


Vector = tuple[sp.Expr, ...]
