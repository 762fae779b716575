"""The design matrix Z = Φ(X), visited a block of rows at a time so that it is never held whole.

Every solver asks the same three things of it: the scores Zw, a gradient Zᵀr and a Hessian ZᵀDZ. One `sweep`
answers all three while a block is in cache. Solving (ZᵀDZ + Λ) w = g with them is then the heart of least squares, of
Newton's method and of an interior point.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import scipy  # which loads each of its parts on first use, so that a figure does not wait for them
from numpy.typing import NDArray

from symnlt.boundaries.feature_map import FeatureMap
from symnlt.errors import SymnltError
from symnlt.learning.scaling import Floats, Scaling
from symnlt.numeric.features import fill
from symnlt.numeric.threads import in_blocks, one_blas_thread

Rows = slice | NDArray[np.intp]

# Takes a block's rows and their scores. Gives its loss and, for each row, the r of Zᵀr and the d of ZᵀDZ.
Loss = Callable[[slice, Floats], tuple[float, Floats, Floats | None]]

_EPS = float(np.finfo(float).eps)
_TRUSTED = 1e-11  # the least reciprocal condition of ZᵀDZ at which two refinements still reach full accuracy
LARGE_HESSIAN = 500  # terms, from which a Hessian takes megabytes, and BLAS's threads speed its factoring
_CACHED = 2**18  # entries of Z, which are 2 MB
_SHARES = 8  # runs of blocks that are summed apart: fixed, so that rounding does not depend on the cores at hand


class Derivatives(NamedTuple):
    loss: float
    gradient: Floats
    hessian: Floats  # empty unless it was asked for


@dataclass(frozen=True, eq=False)
class Design:
    """Φ of the rows of X, taken after `scaling`. With no `phi`, X is Z itself."""

    X: Floats
    phi: FeatureMap | None = None
    scaling: Scaling | None = None
    bias: int | None = None  # the constant column
    precision: type[np.floating[Any]] = np.float64  # of a block; sums over blocks are always in double

    @property
    def count(self) -> int:
        return len(self.X)

    @property
    def size(self) -> int:
        return self.X.shape[1] if self.phi is None else self.phi.size

    @property
    def hessian_cost(self) -> float:
        """Roughly, in sweeps without one. BLAS does 40 of its products in the time that one entry of Z takes."""
        return 1 + self.size / 40

    def subset(self, rows: Rows) -> Self:
        return replace(self, X=self.X[rows])

    def held(self) -> "Design":
        """The same design, with Z worked out once and for all if it is a single block."""
        is_small = self.count * self.size <= _CACHED
        return HeldDesign(self.matrix(), bias=self.bias) if is_small else self

    def matrix(self, rows: Rows = slice(None)) -> Floats:
        """These rows of Z."""
        return self.X[rows] if self.phi is None else self._filled(self.phi, rows)

    def blocks(self, step: int | None = None) -> Iterator[slice]:
        step = step or self._step
        return (slice(start, start + step) for start in range(0, self.count, step))

    def scores(self, weights: Floats) -> Floats:
        scores = np.empty(self.count)
        self.each(weights, scores.__setitem__)
        return scores

    def each(self, weights: Floats, take: Callable[[slice, Floats], None]) -> None:
        """Gives `take` each block's rows and their scores, perhaps from several threads."""
        score = self._scorer(weights)

        def visit(rows: slice) -> list[Any]:
            take(rows, score(rows))
            return []

        self._total(visit)

    def sweep(self, weights: Floats | None, loss: Loss, hessian: bool = False) -> Derivatives:
        """Sums a loss and its derivatives. No `weights` means scores of 0, and no d means D = I."""
        packed = None if weights is None else self._packed(weights)

        def visit(rows: slice) -> list[Any]:
            block = self._block(rows, hessian)
            value, r, d = loss(rows, np.zeros(len(block)) if packed is None else self._scores(block, packed))
            gradient = self._gradient(block, r.astype(block.dtype, copy=False))
            return [value, gradient, *(self._hessian(block, d) if hessian else [])]

        value, gradient, *parts = self._total(visit)
        return Derivatives(float(value), *self._unpacked(gradient, parts))

    # The steps of a sweep, which moments.py does with less work for Φ_Q.
    # They use `dot`, since `@` keeps the interpreter's lock whenever its result is small.

    @property
    def _step(self) -> int:
        # A block of 2 MB stays in cache. BLAS wants 2,048 rows for a Hessian, and has them up to 32 MB.
        return max(min(2048, 2**22 // self.size + 1), min(2**15, _CACHED // self.size))

    def _scorer(self, weights: Floats) -> Callable[[slice], Floats]:
        packed = self._packed(weights)
        return lambda rows: self._scores(self._block(rows, False), packed)

    def _block(self, rows: slice, hessian: bool) -> Floats:
        return self.matrix(rows)

    def _packed(self, weights: Floats) -> Floats:
        return weights

    def _scores(self, block: Floats, packed: Floats) -> Floats:
        return np.asarray(block.dot(packed))

    def _gradient(self, block: Floats, r: Floats) -> Floats:
        return np.asarray(r.dot(block))

    def _hessian(self, block: Floats, d: Floats | None) -> list[Floats]:
        root = block if d is None else block * np.sqrt(d)[:, None]
        return [root.T.dot(root)]

    def _unpacked(self, gradient: Floats, parts: Sequence[Floats]) -> tuple[Floats, Floats]:
        return gradient, parts[0] if parts else np.empty((0, 0))

    def _filled(self, phi: FeatureMap, rows: Rows) -> Floats:
        points = self.X[rows]
        Z = np.empty((len(points), phi.size), self.precision, order="F")
        with np.errstate(all="ignore"):
            if self.scaling is not None:
                points = np.subtract(points, self._shift[0], order="F")
                points /= self._shift[1]
            fill(Z, points, phi)
        return Z

    @cached_property
    def _shift(self) -> Floats:
        return np.array([self.scaling.center, self.scaling.scale] if self.scaling else [], dtype=float)

    def _total(self, visit: Callable[[slice], list[Any]]) -> list[Any]:
        blocks = list(self.blocks())
        shares = min(len(blocks), _SHARES) if self.size < LARGE_HESSIAN else 2  # each share holds a Hessian
        if len(blocks) < 4:  # too little work to repay a thread
            shares = 1
        totals: list[list[Any]] = [[] for _ in range(shares)]

        def run(share: slice) -> None:
            with np.errstate(all="ignore"):  # the solvers look at the sums
                for rows in blocks[share.start :: shares]:
                    totals[share.start] = _added(totals[share.start], visit(rows))

        with one_blas_thread() if shares > 1 else nullcontext():
            in_blocks(run, range(shares), None)
        for other in totals[1:]:
            _added(totals[0], other)
        return totals[0]


class HeldDesign(Design):
    """A Z so small that dividing a sweep into blocks would take longer than the sweep."""

    def scores(self, weights: Floats) -> Floats:
        return self._scores(self.X, weights)

    def _total(self, visit: Callable[[slice], list[Any]]) -> list[Any]:
        with np.errstate(all="ignore"):  # the solvers look at the sums
            return visit(slice(None))


def finite(values: Floats) -> Floats:
    if not np.isfinite(values).all():
        raise SymnltError("the terms of Φ grow too large for floating point: scale the data or lower the degree")
    return values


def _added(total: list[Any], parts: list[Any]) -> list[Any]:
    for i, part in enumerate(parts if total else []):
        total[i] += part
    return total or [np.asarray(part, float) for part in parts]


@dataclass(frozen=True)
class Inverse:
    """The pseudo-inverse of ZᵀDZ + Λ, as a function."""

    solve: Callable[[Floats], Floats]
    rank: int
    error: float  # about how far off one solve is, relatively


def invert(design: Design, hessian: Floats, decay: Floats, row_weights: Callable[[], Floats] | None = None) -> Inverse:
    """`hessian` is ZᵀDZ, which is overwritten, or empty. D is asked for only if that does not serve.

    Cholesky serves while ZᵀDZ is well conditioned. Otherwise forming it has lost half the digits, so the triangle of a
    QR factorisation is built from Z a block at a time, and its singular values give the rank and the least-norm answer.
    Columns are scaled to unit length first, so that units have no say in the rank.
    """
    if hessian.size and (inverse := cholesky(finite(hessian), decay, _TRUSTED)):
        return inverse
    root = whitening(design, decay, None if row_weights is None else row_weights())
    return Inverse(lambda g: root @ (g @ root), root.shape[1], 1)


def gram_inverse(design: Design) -> Inverse:
    sums = design.sweep(None, lambda _, zeros: (0, zeros, None), hessian=design.count >= design.size)
    return invert(design, sums.hessian, np.zeros(design.size))


def cholesky(hessian: Floats, decay: Floats, least: float) -> Inverse | None:
    """None if the reciprocal condition is below `least`. Overwrites `hessian`."""
    hessian[np.diag_indices(len(decay))] += decay
    lengths = _nonzero(np.sqrt(hessian.diagonal()))
    hessian /= lengths
    hessian /= lengths[:, None]
    norm = scipy.linalg.lapack.dlange("1", hessian.T)
    factor, failed = scipy.linalg.lapack.dpotrf(hessian.T, overwrite_a=True, clean=False)
    if failed or not (rcond := scipy.linalg.lapack.dpocon(factor, norm)[0]) > least:
        return None
    return Inverse(lambda g: scipy.linalg.lapack.dpotrs(factor, g / lengths)[0] / lengths, len(decay), _EPS / rcond)


def whitening(design: Design, decay: Floats | None = None, row_weights: Floats | None = None) -> Floats:
    """B with Bᵀ(ZᵀDZ + Λ)B = I, whose columns are orthogonal to the null space."""
    size = design.size
    triangle = np.diag(np.sqrt(decay)) if decay is not None and decay.any() else np.empty((0, size))
    for rows in design.blocks(max(4 * size, 2048)):
        block = finite(design.matrix(rows))
        triangle = np.vstack([triangle, block if row_weights is None else block * np.sqrt(row_weights[rows, None])])
        if len(triangle) > size:
            triangle = scipy.linalg.qr(triangle, mode="raw", overwrite_a=True, check_finite=False)[1]
    lengths = _nonzero(np.hypot.reduce(finite(triangle), axis=0))
    _, values, directions = scipy.linalg.svd(triangle / lengths, full_matrices=False, check_finite=False)
    rank = int((values > values[0] * _EPS * max(size, design.count**0.5)).sum())
    values, directions = values[:rank], directions[:rank].T
    if rank in (0, size):
        return directions / values / lengths[:, None]  # type: ignore[no-any-return]
    basis, triangle = orthonormal(directions * lengths[:, None])
    return scipy.linalg.solve_triangular(triangle, basis.T).T / values  # type: ignore[no-any-return]


def orthonormal(columns: Floats) -> tuple[Floats, Floats]:
    """A thin QR factorisation. With the long rows first, Householder's method keeps the digits of the short ones."""
    order = np.argsort(-abs(columns).max(axis=1))
    basis, triangle = scipy.linalg.qr(columns[order], mode="economic", overwrite_a=True, check_finite=False)
    return basis[np.argsort(order)], triangle


def _nonzero(lengths: Floats) -> Floats:
    return np.where(lengths > 0, lengths, 1)
