"""Which labellings of some points a map can give: all of them exactly when the rows of Z are independent.

Each point's row z is the normal of a hyperplane in the space of weights, and each region between those hyperplanes is
one dichotomy. So they are counted as regions are, with no search over labellings and no linear programme.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import comb
from typing import Any

import sympy as sp
from flint import arb, arb_mat

from symnlt import limits
from symnlt.boundaries import inputs
from symnlt.boundaries.feature_map import FeatureMap, Terms
from symnlt.boundaries.interpolation import coordinates_of
from symnlt.data.arrays import arranged, header_of
from symnlt.errors import SymnltError, Undecided
from symnlt.exact.balls import enclose, precision
from symnlt.exact.linear import Vector, nullspace
from symnlt.exact.signs import sign
from symnlt.exact.surds import tidy
from symnlt.learning.fitting import map_for
from symnlt.learning.separation import Witness
from symnlt.results import Record, Result, plain

_BITS = 256, 2048, 16384  # the first serves unless points are in special position to some fifty digits


@dataclass(frozen=True, repr=False)
class Shattering(Result):
    """What a map can do with some points. A labelling occurs if some w̃ has y·w̃ᵀΦ(x) > 0 at every point.

    Over the certificate, Σ multiplier · sign · Φ(point) = 0 with every multiplier positive, so no labelling with those
    signs occurs. It is empty if the points are shattered.
    """

    phi: FeatureMap
    points: tuple[Vector, ...]
    rank: int  # of Z
    dichotomies: int | None  # None past the limit on counting
    certificate: tuple[Witness, ...]
    decimals: bool = field(default=False, compare=False)  # whether the points were given so, and are best shown so

    @property
    def shattered(self) -> bool:
        return self.rank == len(self.points)

    @property
    def labelling(self) -> tuple[int, ...] | None:
        """One that does not occur. The points outside the certificate may have any label, and are given +1."""
        signs = {witness.row: witness.sign for witness in self.certificate}
        return None if self.shattered else tuple(signs.get(row, 1) for row in range(len(self.points)))

    @property
    def most(self) -> int:
        """Cover's count: the dichotomies of as many points of this rank in general position, which none exceed."""
        return cover(len(self.points), self.rank)

    def record(self) -> Record:
        return {
            "variables": plain(self.phi.variables),
            "terms": list(self.phi.term_codes()),
            **{name: plain(getattr(self, name)) for name in ("points", "shattered", "dichotomies", "most", "rank")},
            "labelling": plain(self.labelling),
            "certificate": [witness.record() for witness in self.certificate],
        }

    def _summary(self) -> str:
        counted = "" if self.dichotomies is None else f", {self.dichotomies} of {2 ** len(self.points)} dichotomies"
        return f"{'shattered' if self.shattered else 'not shattered'}, rank={self.rank}{counted}"


def shatter(
    points: str | Iterable[Iterable[object]],
    degree: int | None = None,
    *,
    phi: Terms | FeatureMap | None = None,
    kernel: str | None = None,
    variables: inputs.Variables | None = None,
    columns: Sequence[str] | None = None,
    progress: Callable[[str], object] = lambda _: None,
) -> Shattering:
    """Whether Φ_Q (by default Φ_2), or a map of your own, shatters these points, and how many dichotomies it gives.

    Args:
        points: Text such as "(0, 0) (1, √2)", a list of rows, an array or a DataFrame. Each is taken exactly.
        degree, phi, kernel, variables: The map, as for `fit`.
        columns: Names for the coordinates, which a typed map may use. A DataFrame has its own.
        progress: Is told how far the count has come.

    Raises:
        SymnltError: If the points are not rows of numbers, the map does not suit them, or either is past its limit.
        Undecided: If an irrational number can be neither told from 0 nor proved to be 0.

    >>> shatter([(0, 0), (1, 1), (0, 1), (1, 0)], degree=1)
    <Shattering not shattered, rank=3, 14 of 16 dichotomies>
    """
    rows, decimals = _exact_points(points)
    degree = 2 if degree is None and phi is None and kernel is None else degree
    phi = map_for(len(rows[0]), degree, phi, columns or header_of(points).titles or None, variables, kernel)
    if phi.size > limits.SHATTER_TERMS:
        raise SymnltError(f"the map has {phi.size:,} terms, and the limit for shattering is {limits.SHATTER_TERMS}")
    Z = [phi.at(row) for row in rows]
    if len(Z) > limits.SHATTER_IRRATIONAL_POINTS and not all(value.is_Rational for z in Z for value in z):
        raise SymnltError(
            f"there are {len(Z)} points, and the limit is {limits.SHATTER_IRRATIONAL_POINTS} where Φ(x) is irrational"
        )
    relations = _relations(Z)
    if not relations:
        return Shattering(phi, rows, len(rows), 2 ** len(rows), (), decimals)
    rank, shortest = len(rows) - len(relations), min(relations, key=len)
    affordable = _cases(len(rows), rank) <= limits.SHATTER_CASES
    count = 0 if len(shortest) == 1 else _Regions(Z, relations, progress).count() if affordable else None
    return Shattering(phi, rows, rank, count, _certificate(rows, shortest), decimals)


def _exact_points(points: Any) -> tuple[tuple[Vector, ...], bool]:
    """The points, and whether some coordinate is a decimal."""
    if not isinstance(points, str) and isinstance(points, Iterable):
        if hasattr(points, "columns"):
            points = arranged(points)
        points = [point if isinstance(point, Iterable) else [point] for point in points]
        _require_few(points)  # before each is made exact
    rows = tuple(map(tuple, coordinates_of(points)))
    _require_few(rows)
    return rows, inputs.has_decimals(points)


def _require_few(points: Sequence[object]) -> None:
    if len(points) > limits.SHATTER_POINTS:
        raise SymnltError(f"there are {len(points):,} points, and the limit for shattering is {limits.SHATTER_POINTS}")


def _relations(rows: Sequence[Sequence[sp.Expr]]) -> list[dict[int, sp.Expr]]:
    """For each row that the earlier ones give, the c with Σ c·z = 0, by row. Its own c comes last, and is 1."""
    found = nullspace(list(zip(*rows, strict=True)))
    return [{row: c for row, c in enumerate(relation) if sign(c)} for relation in found]


def _certificate(points: Sequence[Vector], relation: dict[int, sp.Expr]) -> tuple[Witness, ...]:
    common = sp.ilcm(1, *(c.as_content_primitive()[0].q for c in relation.values()))
    return tuple(Witness(row, points[row], sign(c), tidy(sign(c) * common * c)) for row, c in relation.items())


def _cases(points: int, rank: int) -> int:
    """At how many ends the count's recursion arrives, for points in general position."""
    return comb(points - 1, max(rank - 1, 0))


class _TooRough(Exception):
    """A ball holds 0, and the number in it is not 0."""


class _Regions:
    """Counts by deletion and restriction: a hyperplane adds as many regions as the others cut it into.

    The arithmetic is in balls, so one method serves all real numbers. A ball proves that a vector is not 0. That one
    is 0 is proved by an exact relation among the points, and each relation found is kept for the next time.
    """

    def __init__(
        self, Z: list[list[sp.Expr]], relations: list[dict[int, sp.Expr]], progress: Callable[[str], object]
    ) -> None:
        given = {max(relation): relation for relation in relations}
        basis = [row for row in range(len(Z)) if row not in given]
        # In a basis of its own rows, Z has no more columns than its rank, and its units no longer matter.
        self.rows = [
            [-given[row].get(b, sp.S.Zero) if row in given else sp.Integer(row == b) for b in basis]
            for row in range(len(Z))
        ]
        self.dependent = [frozenset(relation) for relation in relations]
        self.progress, self.found = progress, 0

    def count(self) -> int:
        for bits in _BITS:
            try:
                with precision(bits):
                    self.found = 0
                    self._add({row: [enclose(value, bits) for value in z] for row, z in enumerate(self.rows)}, ())
                return self.found
            except _TooRough:
                continue
        raise Undecided(f"the points are so nearly in special position that {_BITS[-1]:,} bits do not settle the count")

    def _add(self, normals: dict[int, list[arb]], within: tuple[int, ...]) -> None:
        """Adds the regions that these hyperplanes make on the intersection of those `within`."""
        for row, normal in normals.items():
            if not any(value != 0 for value in normal):  # its score is 0 all over that intersection
                self._prove_dependent({*within, row})
                return
        dim = len(self.rows[0]) - len(within)
        while dim > 1 and not _independent(list(normals.values()), dim):
            row, normal = normals.popitem()
            self._add(_restricted(normals, normal), (*within, row))
        self.found += 2 if dim == 1 else 2 ** len(normals)
        if len(within) <= 4:  # often enough to be seen moving, and seldom enough to cost nothing
            self.progress(f"{self.found:,} dichotomies so far")

    def _prove_dependent(self, rows: set[int]) -> None:
        if not any(known <= rows for known in self.dependent):
            order = sorted(rows)
            if not (relations := _relations([self.rows[row] for row in order])):
                raise _TooRough
            self.dependent.append(frozenset(order[place] for place in relations[0]))


def _independent(vectors: list[list[arb]], dim: int) -> bool:
    """Whether balls prove it. Each vector is known not to be 0."""
    if not 1 < len(vectors) <= dim:
        return len(vectors) == 1
    matrix = arb_mat(vectors)
    return bool((matrix if len(vectors) == dim else matrix * matrix.transpose()).det() != 0)


def _restricted(normals: dict[int, list[arb]], onto: list[arb]) -> dict[int, list[arb]]:
    """The normals on one hyperplane, whose equation removes a coordinate."""
    pivot = max(range(len(onto)), key=lambda place: onto[place].abs_lower())
    ratios = [(place, value / onto[pivot]) for place, value in enumerate(onto) if place != pivot]
    return {row: [z[place] - z[pivot] * ratio for place, ratio in ratios] for row, z in normals.items()}


def cover(points: int, rank: int) -> int:
    return 2 * sum(comb(points - 1, k) for k in range(rank))
