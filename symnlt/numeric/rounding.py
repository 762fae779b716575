"""Weights short enough to print, which still give the same classifier where the data lies."""

from functools import lru_cache

import numpy as np

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.history import Box
from symnlt.numeric.classifier import lambdify


@lru_cache(maxsize=8)  # an account asks several times
def shortest_alike(boundary: Boundary, box: Box) -> Boundary:
    """The boundary in the fewest digits, from four up, that label points all over the box as it does."""
    low, high = np.array(box).T
    share = np.random.default_rng(0).random((500, len(low)))
    points = (1 - share) * low + share * high
    answers, digits = lambdify(boundary).predict(points), 4
    while digits <= 800 and (lambdify(boundary.rounded(digits)).predict(points) != answers).any():
        digits += 1 + digits // 8
    return boundary.rounded(digits)
