"""The least Q at which Φ_Q separates the data, proved both ways in rationals.

Floating point only proposes: a degree, weights, and the few points that stand in their way. Weights are then
checked by exact signs on every point, and the failure of Q − 1 by a certificate from Gordan's theorem.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import sympy
from flint import fmpq, fmpq_mat, fmpq_poly, fmpz_mat, nmod_mat
from numpy.typing import ArrayLike, NDArray

from symnlt import limits
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.data.arrays import RowError, irrational_rows
from symnlt.data.labels import Label, spelt
from symnlt.errors import Option, SymnltError, Undecided
from symnlt.exact.rationals import exact, from_flint, to_flint
from symnlt.learning.fitting import map_for
from symnlt.learning.model import Model
from symnlt.learning.scaling import Scaling
from symnlt.learning.settings import whole
from symnlt.learning.solvers.design import Design, whitening
from symnlt.learning.solvers.margins import Margin, hard_margin
from symnlt.learning.training import Training
from symnlt.numeric.classifier import lambdify
from symnlt.numeric.threads import one_blas_thread
from symnlt.polynomials.order import count
from symnlt.results import Record, Result, plain

_ROUGH = 96  # bits: enough to find the right rows, and short enough to be quick


@dataclass(frozen=True)
class Witness:
    """One point of a certificate."""

    row: int  # counting from 0
    point: tuple[sympy.Expr, ...]
    sign: int
    multiplier: int | sympy.Expr

    def record(self) -> Record:
        multiplier = plain(sympy.S(self.multiplier))
        return {"row": self.row, "point": plain(self.point), "sign": self.sign, "multiplier": multiplier}


@dataclass(frozen=True, repr=False)
class Separation(Result):
    """`boundary` labels every point rightly, and no boundary of lower degree does.

    Over the certificate, Σ multiplier · sign · Φ_(Q−1)(point) = 0 with every multiplier positive. Weights that
    labelled those points rightly would make its product with them positive.
    """

    model: Model
    certificate: tuple[Witness, ...]

    @property
    def degree(self) -> int:
        return self.model.phi.degree

    @property
    def boundary(self) -> Boundary:
        return self.model.boundary

    def record(self) -> Record:
        certificate = [witness.record() for witness in self.certificate]
        return {"degree": self.degree, "certificate": certificate} | self.model.record()

    def _summary(self) -> str:
        return f"degree={self.degree}, certificate of {len(self.certificate)} points against {self.degree - 1}"


def separate(
    X: Any,
    y: ArrayLike,
    max_degree: int | None = None,
    *,
    effort: float = 1,
    positive: Label | None = None,
    classes: Sequence[Label] | None = None,
    columns: Sequence[str] | None = None,
    progress: Callable[[str], object] = lambda _: None,
) -> Separation:
    """The least degree that separates the two classes.

    `X`, `y`, `positive`, `classes` and `columns` are as for `fit`. `progress` is told of each step. The budget counts
    arithmetic, not time, so a busy machine gives the same answer; `effort` multiplies it.

    Raises `Undecided` past `max_degree` or the budget, and `SymnltError` if a point has both labels or is irrational.

    >>> separate([[0, 0], [1, 1], [0, 1], [1, 0]], [-1, -1, 1, 1])
    <Separation degree=2, certificate of 4 points against 1>
    """
    if not (isinstance(effort, Real) and effort > 0):
        raise SymnltError(f"the effort must be a positive number, not {effort!r}")
    top = (
        limits.SEPARATE_DEGREE
        if max_degree is None
        else whole(max_degree, "the highest degree", most=limits.SEPARATE_DEGREE)
    )
    data = Training.of(X, y, positive, columns, classes)
    with data.by_given_row():
        for row in irrational_rows(data.points)[:1]:
            raise RowError("this point is irrational, and separation is proved in rationals", int(row))
        _require_consistent(data)
    search = _Search(data, float(effort), progress)
    with one_blas_thread():  # so that the rounding, and with it the work, does not depend on the cores at hand
        return search.on_a_line(top) if data.dim == 1 else search.least(top)


class _Search:
    def __init__(self, data: Training, effort: float, progress: Callable[[str], object]) -> None:
        self.data, self.effort, self.progress, self.spent = data, effort, progress, 0
        self.scaling = Scaling.around(np.array(data.box).T, data.box)
        self.failed = 0  # the highest degree proved to fail; a constant cannot give two labels

    def least(self, top: int) -> Separation:
        dim, rows = self.data.dim, self.data.count
        fitting = [
            q for q in range(top + 1) if count(dim, q) <= min(limits.SEPARATE_TERMS, limits.SEPARATE_ENTRIES // rows)
        ]
        last = max(fitting, default=0)
        # Walk up in floats, which is cheap; but they can miss a thin gap, so prove a failure now and then:
        # always up to 30 terms, where a proof takes milliseconds, and then at every fourth degree.
        degree = 0
        while degree < last:
            degree += 1
            guess = self._guess(degree)
            if guess.weights is None and degree < last and count(dim, degree) > 30 and degree % 4:
                continue
            answer = self._settle(degree, guess)
            if isinstance(answer, Boundary):
                while isinstance(below := self._settle(degree - 1, self._guess(degree - 1)), Boundary):
                    answer, degree = below, degree - 1
                return self._separation(answer, below)
        limit = (
            f"the highest degree allowed is {top}" if last == top else f"Φ_{last + 1} is too large to settle exactly"
        )
        raise self._undecided(limit)

    def on_a_line(self, top: int) -> Separation:
        """Each change of label takes a root. A divided difference over one point of each run is 0 on Φ_(Q−1)."""
        order = np.argsort(self.data.points[:, 0], kind="stable")
        changes = np.flatnonzero(np.diff(self.data.y[order]))
        if len(changes) > top:
            self.failed = len(changes) - 1
            raise self._undecided(f"the highest degree allowed is {top}")
        score = fmpq_poly([int(self.data.y[order[-1]])])
        for place in changes:
            score *= fmpq_poly([-sum(to_flint(self._point(row)[0]) for row in order[place : place + 2]), 2])
        nodes = {int(row): to_flint(self._point(row)[0]) for row in order[[*changes, -1]]}
        shares = [1 / abs(math.prod(x - other for other in nodes.values() if other != x)) for x in nodes.values()]
        multipliers = map(int, fmpq_mat([shares]).numer_denom()[0].entries())
        boundary = Boundary(self._phi(len(changes)), tuple(map(from_flint, score.coeffs()))).normalized()
        return self._separation(boundary, self._certificate(dict(zip(nodes, multipliers, strict=True))))

    def _separation(self, boundary: Boundary, certificate: tuple[Witness, ...]) -> Separation:
        data = self.data
        model = Model(boundary, data.labels, data.count, 0, data.box, data.columns, label_column=data.label_column)
        return Separation(model, certificate)

    def _guess(self, degree: int) -> Margin:
        self.progress(f"Q = {degree}, in floats")
        design = Design(self.data.X, self._phi(degree), self.scaling)
        self._spend(design.count * design.size**2 // 4)
        basis = whitening(design)
        weights, support = hard_margin(Design(design.matrix() @ basis), self.data.y, self._spend)
        return Margin(None if weights is None else basis @ weights, support)

    def _settle(self, degree: int, guess: Margin) -> Boundary | tuple[Witness, ...]:
        """Works exactly on a few points, and takes in more for as long as the weights found there fail elsewhere."""
        self.progress(f"Q = {degree}, exactly")
        rows = guess.support.tolist() or [0]
        weights = None if guess.weights is None else [Fraction(w) for w in guess.weights.tolist()]
        if weights and not len(self._mistakes(weights, degree)):
            return self._shortened(weights, degree)
        support = list(range(len(rows)))
        while True:
            if min(len(rows), terms := count(self.data.dim, degree)) > limits.SEPARATE_UNKNOWNS:
                raise self._undecided(
                    f"Φ_{degree} has {terms} terms, and exact proofs stop at {limits.SEPARATE_UNKNOWNS}"
                )
            signed = [self._signed_terms(row, degree) for row in rows]
            found = gordan(signed, support, self._spend)
            if found.weights is None:
                self.failed = max(self.failed, degree)
                return self._certificate({rows[i]: a * abs(signed[i][0]) for i, a in found.multipliers.items()})
            weights, support = [Fraction(w) for w in found.weights], found.support
            if not len(wrong := self._mistakes(weights, degree)):
                return self._shortened(weights, degree)
            rows += wrong[:: 1 + len(wrong) // (4 * len(weights))].tolist()

    def _certificate(self, multipliers: dict[int, int]) -> tuple[Witness, ...]:
        common = math.gcd(*multipliers.values())
        return tuple(Witness(*self.data.example(row), multipliers[row] // common) for row in sorted(multipliers))

    def _signed_terms(self, row: int, degree: int) -> list[int]:
        """y·Φ_Q(u) at one point, times a positive number that clears its denominators."""
        lines = zip(self._point(row), self.scaling.center, self.scaling.scale, strict=True)
        moved = [(Fraction(x.p, x.q) - c) / s for x, c, s in lines]
        common = math.lcm(*(u.denominator for u in moved))
        factors = [common, *(int(u * common) for u in moved)]
        return [int(self.data.y[row]) * math.prod(term) for term in combinations_with_replacement(factors, degree)]

    def _point(self, row: int) -> tuple[sympy.Rational, ...]:
        return tuple(map(exact, self.data.points[row]))

    def _shortened(self, weights: list[Fraction], degree: int) -> Boundary:
        """The same separation in few digits."""
        largest, digits = max(map(abs, weights)), 1
        while len(self._mistakes(short := [Fraction(round(w / largest * 10**digits)) for w in weights], degree)):
            digits += 1 + digits // 4
        return self._boundary(short, degree).normalized()

    def _boundary(self, weights: list[Fraction], degree: int) -> Boundary:
        return Boundary(self._phi(degree), self.scaling.restored(weights, degree))

    def _phi(self, degree: int) -> FeatureMap:
        return map_for(self.data.dim, degree, None, self.data.columns)

    def _mistakes(self, weights: list[Fraction], degree: int) -> NDArray[np.intp]:
        self._spend(self.data.count * len(weights))
        return np.flatnonzero(lambdify(self._boundary(weights, degree)).sign(self.data.points) != self.data.y)

    def _spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self.effort * limits.SEPARATE_WORK:
            raise self._undecided(
                "the budget of work ran out", "Allow ten times as much with ", Option("effort", 10 * self.effort)
            )

    def _undecided(self, cause: str, *remedy: str | Option) -> Undecided:
        return Undecided(
            f"{cause}. The least degree that separates the data is proved to be above {self.failed}", *remedy
        )


def _require_consistent(data: Training) -> None:
    """Refuses a point that has both labels. Without one, some degree separates the data."""
    order = np.lexsort(data.X.T)
    ranked = data.X[order]
    same = (ranked[1:] == ranked[:-1]).all(axis=1)
    group = np.concatenate([[0], np.cumsum(~same)])
    mixed = group[1:][same & (np.diff(data.y[order]) != 0)]
    first: dict[tuple[Any, ...], int] = {}
    for row in np.sort(order[np.isin(group, mixed)]).tolist():  # equal as floats; are they equal exactly?
        other = first.setdefault(tuple(data.points[row]), row)
        if data.y[other] != data.y[row]:
            point = ", ".join(str(x).removesuffix(".0") for x in data.points[other])
            a, b = (spelt(label) for label in data.labels.decode(data.y[[other, row]]).tolist())
            raise RowError(f"no degree separates this data: the point ({point}) is labelled {a} and {b}", other, row)


class Alternative(NamedTuple):
    weights: list[int] | None  # None if the points cannot be separated,
    multipliers: dict[int, int]  # and then these are the α that are not 0, by row
    support: list[int]  # a good guess for next time


def gordan(rows: Sequence[Sequence[int]], guess: Sequence[int], spend: Callable[[int], object]) -> Alternative:
    """Whether a hyperplane separates the rows y·z, each times any positive number, where z starts with 1.

    By Gordan's theorem, either some w has y·wᵀz > 0 for every point, or some α ≥ 0, not all 0, has Σ α·y·z = 0; never
    both. Lawson and Hanson's NNLS for Σ α·(y·z, 1) ≈ (0, 1) finds whichever exists: α if nothing is left over, and w
    from what is left over otherwise. Unlike the simplex method it cannot cycle, and can start from a guess in floats.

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
