"""A fit in floating point: the coordinates that it is made in, and the solver's answer there.

Unless the caller asks for scaled coordinates, they may change how an optimum is found, but never which. So they are
not used where the objective holds a norm of w̃, as a penalty and a margin do.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from symnlt.boundaries.feature_map import CompleteMap, FeatureMap
from symnlt.learning.scaling import Scaling, is_ordinary
from symnlt.learning.settings import Method, Settings
from symnlt.learning.solvers.dispatch import afford, design_of, solve, solve_whitened
from symnlt.learning.solvers.solution import Outcome, Solution
from symnlt.learning.training import Training
from symnlt.numeric.features import transform

# PLA is first tried as the textbook runs it, on up to so many rows and for so many updates: about 10 ms.
_EXERCISE_ROWS, _EXERCISE_UPDATES = 100, 2000


class Estimate(NamedTuple):
    solution: Solution
    scaling: Scaling | None  # the coordinates of its weights, if they are not the data's own
    whitened: bool  # whether a typed map had its terms decorrelated; the weights are on the terms themselves


def estimate(data: Training, phi: FeatureMap, settings: Settings, scale: bool | None) -> Estimate:
    if not isinstance(phi, CompleteMap):
        _require_finite_terms(data, phi, settings.method)
    scaled = _is_scaled(data, settings, scale)
    if scaled and scale is None and settings.method == Method.PLA and _ends_unscaled(data, phi, settings):
        scaled = False
    scaling = scaling_for(data, phi) if scaled else None
    design = design_of(data.X, phi, scaling)
    if scaled and scaling is None and depends_on_basis(settings):
        return Estimate(solve_whitened(design, data.y, settings), None, True)
    return Estimate(solve(design, data.y, settings), scaling, False)


def _is_scaled(data: Training, settings: Settings, scale: bool | None) -> bool:
    has_norm = settings.penalty or settings.method == Method.SVM
    return not (has_norm or is_ordinary(data.box)) if scale is None else bool(scale)


def scaling_for(data: Training, phi: FeatureMap) -> Scaling | None:
    """Only Φ_Q can be moved to another centre."""
    return Scaling.around(data.X, data.box) if isinstance(phi, CompleteMap) else None


def depends_on_basis(settings: Settings) -> bool:
    """With no penalty, the two regressions give one answer in every basis."""
    return bool(settings.penalty) or settings.method not in (Method.LEAST_SQUARES, Method.LOGISTIC)


def _require_finite_terms(data: Training, phi: FeatureMap, method: Method) -> None:
    afford(data.count, phi.size, method)
    design = design_of(data.X, phi, None)
    for rows in design.blocks():
        if not np.isfinite(design.matrix(rows)).all():
            with data.by_given_row():
                transform(data.points[: rows.stop], phi)  # names the term and the row


def _ends_unscaled(data: Training, phi: FeatureMap, settings: Settings) -> bool:
    design = design_of(data.X, phi, None)
    if data.count > _EXERCISE_ROWS or not abs(design.matrix()).max() < 1e100:  # a score holds its square
        return False
    return solve(design, data.y, replace(settings, max_updates=_EXERCISE_UPDATES)).outcome == Outcome.NO_MISTAKES
