"""From Z and y to w̃: picks the solver, and the basis in which it works best."""

from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import psutil

from symnlt import limits
from symnlt.boundaries.feature_map import CompleteMap, FeatureMap
from symnlt.data.labels import Signs
from symnlt.errors import SymnltError
from symnlt.learning.offset import constant_place
from symnlt.learning.pricing import DELTA, price, vc_bound
from symnlt.learning.scaling import Floats, Scaling
from symnlt.learning.settings import Method, Settings
from symnlt.learning.solvers.design import (
    LARGE_HESSIAN,
    Design,
    finite,
    gram_inverse,
    orthonormal,
    whitening,
)
from symnlt.learning.solvers.moments import MANY_ROWS, MAX_TERMS, MomentDesign
from symnlt.learning.solvers.perceptron import pla, pocket
from symnlt.learning.solvers.regression import least_squares, logistic
from symnlt.learning.solvers.solution import Solution
from symnlt.numeric.threads import one_blas_thread
from symnlt.typeset.numerals import amount, in_bytes

RARE = 0.05  # a class with a larger share shows in the count of mistakes
_FEW_TERMS = 300  # a dense solve of this size takes milliseconds, so it needs no short cut


def design_of(X: Floats, phi: FeatureMap, scaling: Scaling | None) -> Design:
    if not isinstance(phi, CompleteMap):
        return Design(X, phi, None, constant_place(phi))
    # Moments save nothing in one variable or at degree 1, and their tables cost Q² for each entry.
    structured = len(X) >= MANY_ROWS and phi.dim > 1 and 2 <= phi.degree <= 20 and phi.size <= MAX_TERMS
    return (MomentDesign if structured else Design)(X, phi, scaling, 0)


def afford(count: int, terms: int, method: Method) -> None:
    """Refuses, with its price, a fit that is too large."""
    unknowns = min(count, terms)
    per_row = {Method.PLA: 3 * terms, Method.POCKET: terms, Method.SVM: 30}.get(method, 0) + 3
    needed, free = 8 * (count * per_row + 10 * terms * unknowns), psutil.virtual_memory().available
    if needed > free:
        cause = f"{method} would need about {in_bytes(needed)} of memory, and {in_bytes(free)} is free"
    elif terms > limits.FIT_TERMS or unknowns > limits.FIT_UNKNOWNS:
        most = f"{limits.FIT_UNKNOWNS:,}"
        cause = f"a fit takes up to {most} terms, or {limits.FIT_TERMS:,} on no more than {most} points"
    else:
        return
    holding_z_dominates = count * per_row > 10 * terms**2  # a solver keeps about ten copies of its Hessian
    lighter = ", or use least-squares or logistic, which never hold Z" if holding_z_dominates else ""
    raise SymnltError(
        f"this fit is too large: {cause}. Its price: {amount(terms)} terms, {in_bytes(8 * count * terms)} for Z on "
        f"{count:,} points, and a VC bound of {vc_bound(terms, count, DELTA):.3g}. Lower the degree{lighter}."
    )


def afford_complete(count: int, dim: int, degree: int, method: Method) -> None:
    """The same for Φ_Q, before it is built."""
    afford(count, price(dim, degree).terms, method)


def solve(design: Design, y: Signs, settings: Settings) -> Solution:
    # Once woken, BLAS's threads spin for a while, which would cost the next sweep more than they can gain here.
    with one_blas_thread() if design.size < LARGE_HESSIAN else nullcontext():
        return _solve(design, y, settings)


def decay_of(design: Design, settings: Settings) -> Floats:
    """The penalty on each weight."""
    decay = np.full(design.size, settings.penalty)
    if design.bias is not None and not settings.penalize_bias:
        decay[design.bias] = 0
    return decay


def _solve(design: Design, y: Signs, settings: Settings) -> Solution:
    method, updates = settings.method, settings.max_updates
    if settings.penalty and design.size > max(design.count + 1, _FEW_TERMS):
        return _solve_in_row_space(design, y, settings)
    decay = decay_of(design, settings)
    match method:
        case Method.LEAST_SQUARES:
            return least_squares(design, y, decay)
        case Method.LOGISTIC:
            return logistic(design, y, decay)
        case Method.POCKET:
            first = least_squares(design, y, decay)
            starts = [first.weights]
            # The walk seldom gets away from "always −1" to fence a few points in.
            if min(np.mean(y > 0), np.mean(y < 0)) < RARE and (fence := separator(design, y)) is not None:
                starts.append(fence)
            found = pocket(design, y, settings.seed, updates, starts, gram_inverse(design).solve)
            return replace(found, doubt=first.doubt if found.is_start else np.zeros(design.size))
        case Method.PLA:
            return pla(design, y, settings.seed, updates, lambda: _inseparable(design, y))
        case Method.SVM:
            from symnlt.learning.solvers.margins import svm

            return svm(design, y, decay, settings.penalty)


def solve_whitened(design: Design, y: Signs, settings: Settings) -> Solution:
    """A typed map cannot be moved to another centre, as Φ_Q can; its columns are centred and decorrelated instead."""
    Z = finite(design.matrix())
    mean = np.zeros(design.size) if design.bias is None else Z.mean(axis=0)
    centred = Z if design.bias is None else np.where(np.ptp(Z, axis=0) > 0, Z - mean, 0)
    basis = whitening(Design(centred)) * design.count**0.5
    if design.bias is not None:
        constant = np.eye(design.size)[design.bias] / Z[0, design.bias]
        basis = np.column_stack([constant, basis - np.outer(constant, mean @ basis)])
    found = solve(Design(Z @ basis, bias=None if design.bias is None else 0), y, settings)
    return replace(found.mapped(basis.dot), basis=basis)


def _solve_in_row_space(design: Design, y: Signs, settings: Settings) -> Solution:
    """With a penalty, w̃ is a combination of the rows of Z, so N unknowns do, and the bias."""
    Z = finite(design.matrix())
    own = [] if design.bias is None else [design.bias]
    rest = np.delete(np.arange(design.size), own)
    basis, _ = orthonormal(Z[:, rest].T)
    found = solve(Design(np.hstack([Z[:, own], Z[:, rest] @ basis]), bias=0 if own else None), y, settings)

    def back(short: Floats) -> Floats:
        weights = np.empty(design.size)
        weights[own], weights[rest] = short[: len(own)], basis @ short[len(own) :]
        return weights

    lost = 0 if found.rank is None else len(found.weights) - found.rank
    return replace(found.mapped(back), rank=design.size - lost)


def separator(design: Design, y: Signs) -> Floats | None:
    """Weights that make no mistake, if floating point finds some at little cost."""
    from symnlt.learning.solvers.margins import hard_margin

    return hard_margin(design, y).weights if design.size <= _FEW_TERMS else None


def _inseparable(design: Design, y: Signs) -> bool:
    return design.size <= _FEW_TERMS and separator(Design(design.matrix() @ whitening(design)), y) is None
