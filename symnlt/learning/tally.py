"""How a boundary does on its training points. Mistakes are counted with exact signs."""

import sys
from typing import NamedTuple

import numpy as np

from symnlt.boundaries.boundary import Boundary
from symnlt.data.labels import Signs
from symnlt.learning.scaling import Floats
from symnlt.learning.solvers.design import Design
from symnlt.learning.solvers.dispatch import design_of
from symnlt.learning.solvers.moments import MomentDesign
from symnlt.learning.training import Training
from symnlt.numeric.classifier import lambdify
from symnlt.numeric.threads import one_blas_thread


class Tally(NamedTuple):
    mistakes: int
    clearance: float  # the least absolute score
    squared_error: float  # the sum of (s − y)²

    @classmethod
    def of(cls, scores: Floats, y: Signs) -> "Tally":
        with np.errstate(over="ignore"):
            residuals = scores - y
            figures = abs(scores).min(), np.einsum("i,i", residuals, residuals)
        mistakes = int(np.count_nonzero((scores > 0) != (y > 0)))
        return cls(mistakes, *(min(float(figure), sys.float_info.max) for figure in figures))


def tally(data: Training, boundary: Boundary, cancels: bool) -> Tally:
    """On a large Φ_Q a sweep is quickest, and settles each row whose score dwarfs all rounding.

    It would settle few where the score `cancels`, as on badly scaled data.
    """
    design, classifier = design_of(data.X, boundary.phi, None), lambdify(boundary)
    if cancels or data.points.dtype != np.float64 or not isinstance(design, MomentDesign):
        return Tally.of(classifier.decision_function(data.points), data.y)
    weights, corner = np.array(boundary.weights, float), np.maximum(1, abs(np.array(data.box)).max(axis=1))
    slack = 1e-10 * Design(corner[None], design.phi).scores(abs(weights))[0]  # rounding is below 1e-12 of Σ|w·z|
    parts: dict[int, Tally] = {}

    def visit(rows: slice, scores: Floats) -> None:
        parts[rows.start] = Tally.of(scores, data.y[rows])
        if not parts[rows.start].clearance > slack:
            doubt = ~(abs(scores) > slack)
            scores[doubt] = classifier.decision_function(data.points[rows][doubt])
            parts[rows.start] = Tally.of(scores, data.y[rows])

    with one_blas_thread():
        design.each(weights, visit)
    mistakes, clearances, errors = zip(*(parts[start] for start in sorted(parts)), strict=True)
    return Tally(sum(mistakes), min(clearances), min(sum(errors), sys.float_info.max))
