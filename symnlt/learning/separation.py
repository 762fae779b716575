"""The least Q at which Φ_Q separates the data, proved both ways in rationals.

Floating point only proposes: a degree, weights, and the few points that stand in their way. Weights are then
checked by exact signs on every point, and the failure of Q − 1 by a certificate from certificates.py.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from numbers import Real
from typing import Any

import flint
import numpy as np
import sympy
from numpy.typing import ArrayLike, NDArray

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.data.arrays import RowError
from symnlt.data.labels import Label, spelt
from symnlt.errors import Option, SymnltError, Undecided
from symnlt.exact.rationals import exact, from_flint, to_flint
from symnlt.learning.fitting import map_for
from symnlt.learning.model import Model
from symnlt.learning.scaling import Scaling
from symnlt.learning.settings import whole
from symnlt.learning.solvers.certificates import gordan
from symnlt.learning.solvers.curvature import whitening
from symnlt.learning.solvers.design import Design, one_blas_thread
from symnlt.learning.solvers.margins import Margin, hard_margin
from symnlt.learning.training import Training
from symnlt.numeric.classifier import lambdify
from symnlt.polynomials.order import count
from symnlt.results import Record, Result, plain

MAX_DEGREE, MAX_TERMS, MAX_ENTRIES = 200, 2000, 10**8  # the last is of Z
MAX_UNKNOWNS = 200  # one exact step with more would outlast the budget
BUDGET = 3 * 10**10  # operations on machine words, roughly


@dataclass(frozen=True)
class Witness:
    """One point of a certificate."""

    row: int  # counting from 0
    point: tuple[sympy.Rational, ...]
    sign: int
    multiplier: int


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
        certificate = [
            {"row": w.row, "point": plain(w.point), "sign": w.sign, "multiplier": str(w.multiplier)}
            for w in self.certificate
        ]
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
    columns: Sequence[str] | None = None,
    progress: Callable[[str], object] = lambda _: None,
) -> Separation:
    """The least degree that separates the two classes. Raises Undecided past `max_degree` or the budget.

    The budget counts arithmetic, not time, so a busy machine gives the same answer. `effort` multiplies it.

    >>> separate([[0, 0], [1, 1], [0, 1], [1, 0]], [-1, -1, 1, 1])
    <Separation degree=2, certificate of 4 points against 1>
    """
    if not (isinstance(effort, Real) and effort > 0):
        raise SymnltError(f"the effort must be a positive number, not {effort!r}")
    top = MAX_DEGREE if max_degree is None else whole(max_degree, "the highest degree", most=MAX_DEGREE)
    data = Training.of(X, y, positive, columns)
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
        fitting = [q for q in range(top + 1) if count(dim, q) <= min(MAX_TERMS, MAX_ENTRIES // rows)]
        last = max(fitting, default=0)
        # Walk up in floats, which is cheap; but they can miss a thin gap, so prove a failure now and then.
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
        score = flint.fmpq_poly([int(self.data.y[order[-1]])])
        for place in changes:
            score *= flint.fmpq_poly([-sum(to_flint(self._point(row)[0]) for row in order[place : place + 2]), 2])
        nodes = {int(row): to_flint(self._point(row)[0]) for row in order[[*changes, -1]]}
        shares = [1 / abs(math.prod(x - other for other in nodes.values() if other != x)) for x in nodes.values()]
        multipliers = map(int, flint.fmpq_mat([shares]).numer_denom()[0].entries())
        boundary = Boundary(self._phi(len(changes)), tuple(map(from_flint, score.coeffs()))).normalized()
        return self._separation(boundary, self._certificate(dict(zip(nodes, multipliers, strict=True))))

    def _separation(self, boundary: Boundary, certificate: tuple[Witness, ...]) -> Separation:
        data = self.data
        return Separation(Model(boundary, data.labels, data.count, 0, data.box, data.columns), certificate)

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
            if min(len(rows), terms := count(self.data.dim, degree)) > MAX_UNKNOWNS:
                raise self._undecided(f"Φ_{degree} has {terms} terms, and exact proofs stop at {MAX_UNKNOWNS}")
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
        return tuple(
            Witness(row, self._point(row), int(self.data.y[row]), multipliers[row] // common)
            for row in sorted(multipliers)
        )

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
        restored = self.scaling.restore(weights, degree)
        return Boundary(self._phi(degree), tuple(map(exact, restored)))

    def _phi(self, degree: int) -> FeatureMap:
        return map_for(self.data.dim, degree, None, self.data.columns)

    def _mistakes(self, weights: list[Fraction], degree: int) -> NDArray[np.intp]:
        self._spend(self.data.count * len(weights))
        return np.flatnonzero(lambdify(self._boundary(weights, degree)).sign(self.data.points) != self.data.y)

    def _spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self.effort * BUDGET:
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
