"""Solving (ZᵀDZ + Λ) w = g, which is the heart of least squares, of Newton's method and of an interior point.

Cholesky serves while ZᵀDZ is well conditioned. Otherwise forming it has lost half the digits, so the triangle of
a QR factorisation is built from Z a block at a time, and its singular values give the rank and the least-norm answer.
Columns are scaled to unit length first, so that units have no say in the rank.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack, qr, solve_triangular, svd

from symnlt.learning.scaling import Floats
from symnlt.learning.solvers.design import Design, finite

_EPS = float(np.finfo(float).eps)
_TRUSTED = 1e-11  # the least reciprocal condition of ZᵀDZ at which two refinements still reach full accuracy


@dataclass(frozen=True)
class Inverse:
    """The pseudo-inverse of ZᵀDZ + Λ, as a function."""

    solve: Callable[[Floats], Floats]
    rank: int
    error: float  # about how far off one solve is, relatively


def invert(design: Design, hessian: Floats, decay: Floats, row_weights: Callable[[], Floats] | None = None) -> Inverse:
    """`hessian` is ZᵀDZ, which is overwritten, or empty. D is asked for only if that does not serve."""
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
    norm = lapack.dlange("1", hessian.T)
    factor, failed = lapack.dpotrf(hessian.T, overwrite_a=True, clean=False)
    if failed or not (rcond := lapack.dpocon(factor, norm)[0]) > least:
        return None
    return Inverse(lambda g: lapack.dpotrs(factor, g / lengths)[0] / lengths, len(decay), _EPS / rcond)


def whitening(design: Design, decay: Floats | None = None, row_weights: Floats | None = None) -> Floats:
    """B with Bᵀ(ZᵀDZ + Λ)B = I, whose columns are orthogonal to the null space."""
    size = design.size
    triangle = np.diag(np.sqrt(decay)) if decay is not None and decay.any() else np.empty((0, size))
    for rows in design.blocks(max(4 * size, 2048)):
        block = finite(design.matrix(rows))
        triangle = np.vstack([triangle, block if row_weights is None else block * np.sqrt(row_weights[rows, None])])
        if len(triangle) > size:
            triangle = qr(triangle, mode="raw", overwrite_a=True, check_finite=False)[1]
    lengths = _nonzero(np.hypot.reduce(finite(triangle), axis=0))
    _, values, directions = svd(triangle / lengths, full_matrices=False, check_finite=False)
    rank = int((values > values[0] * _EPS * max(size, design.count**0.5)).sum())
    values, directions = values[:rank], directions[:rank].T
    if rank in (0, size):
        return directions / values / lengths[:, None]  # type: ignore[no-any-return]
    basis, triangle = orthonormal(directions * lengths[:, None])
    return solve_triangular(triangle, basis.T).T / values  # type: ignore[no-any-return]


def orthonormal(columns: Floats) -> tuple[Floats, Floats]:
    """A thin QR factorisation. With the long rows first, Householder's method keeps the digits of the short ones."""
    order = np.argsort(-abs(columns).max(axis=1))
    basis, triangle = qr(columns[order], mode="economic", overwrite_a=True, check_finite=False)
    return basis[np.argsort(order)], triangle


def _nonzero(lengths: Floats) -> Floats:
    return np.where(lengths > 0, lengths, 1)
