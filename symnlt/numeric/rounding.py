"""Weights short enough to print, which still give the same classifier where the data lies.

A fixed number of digits would not do: in years and salaries, the terms cancel to the eighth digit. Any rounding moves
the boundary a little, so it is tried on points all over the box, and on points that lie just beside the boundary.
"""

from functools import lru_cache

import numpy as np
import sympy as sp

from symnlt import limits
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.history import Box
from symnlt.data.decimals import Array
from symnlt.numeric.classifier import Classifier, lambdify
from symnlt.numeric.features import fill

_FEWEST = 4  # digits, as everywhere in an account
_DRIFT = 2.0**-12  # of the box: how far the boundary may move, which is less than a pixel of any figure
_BLIND_DRIFT = 2.0**-27  # the same where nothing is known of the rows, so that hardly one can lie in between
_CROSSINGS = 128  # places at which the boundary is held
_WORK = 2**22  # points tried times terms, which takes some hundredths of a second
_SHORT = 10**6  # a numerator or a denominator below this can still be copied to a blackboard


def is_short(*values: sp.Expr) -> bool:
    """Whether these exact values are better shown as they are than rounded."""
    return all(max(abs(part.p), part.q) < _SHORT for value in values for part in value.atoms(sp.Rational))


def shortest_alike(boundary: Boundary, box: Box, points: Array | None = None) -> Boundary:
    """The boundary in the fewest digits that label the box, its training points and these `points` as it does.

    Where that cannot be checked, or its weights are short already, it is the boundary itself.
    """
    if is_short(*boundary.weights):
        return boundary
    fitted = boundary.fitted
    clearance = None if fitted is None or boundary.history.scale != 1 else fitted.clearance
    digits = _digits_for_box(boundary, box, clearance)
    if points is not None:
        digits = _digits(boundary, digits, points, None)
    return boundary if digits is None else boundary.rounded(digits)


@lru_cache(maxsize=8)  # an account asks several times
def _digits_for_box(boundary: Boundary, box: Box, clearance: float | None) -> int | None:
    count = min(max(_WORK // boundary.phi.size, 256), 4096)
    shares = np.random.default_rng(0).random((count, len(box)))
    shares[::8] = shares[::8].round()  # corners, where the terms are largest
    low, high = np.array(box).T
    spread = _defined(boundary, (1 - shares) * low + shares * high)
    beside = _beside(lambdify(boundary), spread, _BLIND_DRIFT if clearance is None else _DRIFT)
    if not len(spread) or (clearance is None and not len(beside)):  # the boundary may be too small to be found
        return None
    return _digits(boundary, _FEWEST, np.vstack([spread, beside]), clearance)


def _digits(boundary: Boundary, digits: int | None, points: Array, clearance: float | None) -> int | None:
    """The least count from `digits` up that keeps the label of each point, and moves no score by `clearance`."""
    signs = lambdify(boundary).predict(points)
    while digits is not None and digits <= limits.DIGITS:
        short = boundary.rounded(digits)
        if short.weights == boundary.weights:
            return digits
        if (lambdify(short).predict(points) == signs).all() and _is_within(clearance, short, boundary, points):
            return digits
        digits += 1 + digits // 16  # larger steps, once nobody would read the digits anyway
    return None


def _is_within(clearance: float | None, short: Boundary, boundary: Boundary, points: Array) -> bool:
    if clearance is None:
        return True
    change = Boundary(boundary.phi, tuple(a - b for a, b in zip(short.weights, boundary.weights, strict=True)))
    return bool(abs(lambdify(change).decision_function(points)).max() < clearance / 2)  # the peak may lie between them


def _beside(classifier: Classifier, points: Array, drift: float) -> Array:
    """Points on both sides of the boundary, found by bisection between points of unlike labels."""
    boundary, signs = classifier.boundary, classifier.predict(points)
    inner, outer = points[signs > 0], points[signs < 0]
    if not len(inner) or not len(outer):
        return points[:0]
    inner, outer = (side[np.arange(_CROSSINGS) % len(side)] for side in (inner, outer))
    step = drift * outer - drift * inner
    for _ in range(2 - int(np.log2(drift))):
        middle = inner / 2 + outer / 2
        middle = np.where(_is_defined(boundary, middle)[:, None], middle, inner)
        is_inner = (classifier.predict(middle) > 0)[:, None]
        inner, outer = np.where(is_inner, middle, inner), np.where(is_inner, outer, middle)
    return _defined(boundary, np.vstack([inner - step, outer + step]))


def _defined(boundary: Boundary, points: Array) -> Array:
    return points[_is_defined(boundary, points)]


def _is_defined(boundary: Boundary, points: Array) -> Array:
    """A term such as ln(x1 − x2) may exist at each training point, and yet not all over their box."""
    if not boundary.pieces:
        return np.ones(len(points), bool)
    Z = np.empty((len(points), boundary.phi.size), order="F")
    with np.errstate(all="ignore"):
        fill(Z, points, boundary.phi)
    return np.asarray(np.isfinite(Z).all(axis=1))
