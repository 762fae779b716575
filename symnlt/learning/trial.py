"""A fit that is wanted only for its scores, as in a fold or a run, so that no exact boundary need be built."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from symnlt.boundaries.feature_map import FeatureMap
from symnlt.learning.fitting import learn
from symnlt.learning.offset import as_fitted
from symnlt.learning.scaling import Floats, is_ordinary
from symnlt.learning.settings import Settings
from symnlt.learning.solvers.dispatch import design_of, solve
from symnlt.learning.training import Training
from symnlt.numeric.features import transform

_ONE_BLOCK = 2**16  # entries of Z, below which a sweep's bookkeeping costs more than its arithmetic


class Trial(NamedTuple):
    weights: Floats  # in the data's own units
    steps: int
    converged: bool
    scores: Callable[[Floats], Floats]


def trial(data: Training, phi: FeatureMap, settings: Settings, scale: bool | None = None) -> Trial:
    """What `fit` gives, in floats."""
    phi = as_fitted(phi, settings.method)
    design = design_of(data.X, phi, None)
    if scale or not is_ordinary(data.box) or (phi.pieces and not np.isfinite(design.matrix()).all()):
        model = learn(data, phi, settings, scale)
        return Trial(np.array(model.weights, float), model.steps, model.converged, model.decision_function)
    found = solve(design, data.y, settings)

    def scores(X: Floats) -> Floats:
        at = design_of(X, phi, None)
        values = at.matrix().dot(found.weights) if at.count * at.size <= _ONE_BLOCK else at.scores(found.weights)
        if not np.isfinite(values).all():
            transform(X, phi)  # names the term and the row
        return values

    return Trial(found.weights, found.steps, found.outcome.converged, scores)
