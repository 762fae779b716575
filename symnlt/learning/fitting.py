"""Transform, then a linear model: the lecture's recipe, with the answer given back as an exact Boundary."""

import sys
import warnings
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import sympy
from numpy.typing import ArrayLike

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import CompleteMap, FeatureMap, Terms
from symnlt.boundaries.inputs import Variables
from symnlt.data.columns import Header, by_name, in_column_order, usual_variables
from symnlt.data.labels import Label
from symnlt.errors import Option, SymnltError
from symnlt.learning.model import Model
from symnlt.learning.pricing import price
from symnlt.learning.scaling import Floats, Scaling, is_ordinary
from symnlt.learning.settings import Method, Settings, whole
from symnlt.learning.solvers.design import Design
from symnlt.learning.solvers.dispatch import afford, design_of, solve, solve_whitened
from symnlt.learning.solvers.moments import MomentDesign
from symnlt.learning.solvers.solution import FitWarning, Solution
from symnlt.learning.training import Training
from symnlt.numeric.classifier import lambdify
from symnlt.numeric.features import transform

_SWEPT = 50  # terms, below which the classifier scores the rows as quickly as the solvers' sweep


def fit(
    X: Any,
    y: ArrayLike,
    degree: int | None = None,
    method: str = "pocket",
    *,
    phi: Terms | FeatureMap | None = None,
    penalty: float = 0,
    penalize_bias: bool = True,
    seed: int = 0,
    positive: Label | None = None,
    max_updates: int | None = None,
    scale: bool | None = None,
    columns: Sequence[str] | None = None,
    variables: Variables | None = None,
) -> Model:
    """Learns w̃ on Φ_Q (by default Φ_2), or on a map of your own.

    Args:
        X: One point a row, as an array, a list of rows or a DataFrame. The model remembers a DataFrame's names.
        y: A label for each point, numbers or words. The model remembers the name of a Series.
        degree: Q, for the complete polynomial map.
        method: pocket, pla, least-squares, logistic or svm.
        phi: In place of `degree`, the map's terms as a text or a list, or a FeatureMap.
        penalty: The weight decay λ of least-squares and logistic. For svm it is 1/C, and 0 is the hard margin.
        penalize_bias: Whether the penalty covers the weight of the constant term. That of svm never does.
        seed: Fixes the order in which pla and pocket visit the points.
        positive: The label that is +1, against all others.
        max_updates: The most updates that pla and pocket make.
        scale: Forces or forbids centred and scaled coordinates. By default they are used for badly scaled data.
        columns: Names for the columns of an array, or the columns of a DataFrame that are the coordinates.
        variables: A letter in Φ for each column, such as "u,v".

    Raises:
        SymnltError: If X is no table of finite numbers, y has not one of two classes for each row, the names of
            the columns contradict the variables, an option does not suit the method, the fit is too large, or a
            hard margin is asked of data that cannot be separated.

    Warns:
        FitWarning: If the method stopped short of what it promises. `outcome` then says why.

    >>> xor = fit([[0, 0], [1, 1], [0, 1], [1, 0]], ["X", "X", "O", "O"])
    >>> xor.e_in, xor.predict([[0, 1]]).tolist()
    (0.0, ['O'])
    """
    settings = Settings.checked(method, penalty, penalize_bias, seed, max_updates)
    data = Training.of(X, y, positive, columns)
    if phi is None:
        degree = 2 if degree is None else whole(degree, "the degree")
        afford(data.count, price(data.dim, degree).terms, settings.method)  # before the map is built
    model = learn(data, map_for(data.dim, degree, phi, data.columns, variables), settings, scale)
    if not model.converged:
        warnings.warn(FitWarning(model.outcome, model.steps), stacklevel=2)
    return model


def learn(data: Training, phi: FeatureMap, settings: Settings, scale: bool | None = None) -> Model:
    """`fit`, once its arguments are checked. It gives no warning: see `Model.converged`."""
    scaled = is_scaled(data, settings, scale)
    scaling = Scaling.around(data.X, data.box) if scaled and isinstance(phi, CompleteMap) else None
    design = design_of(data.X, phi, scaling)
    if not isinstance(phi, CompleteMap):
        afford(data.count, phi.size, settings.method)
        for rows in design.blocks():
            if not np.isfinite(design.matrix(rows)).all():
                transform(data.points[: rows.stop], phi)  # names the term and the row
    # The two regressions give one answer in every basis.
    whitened = scaled and scaling is None and settings.method not in (Method.LEAST_SQUARES, Method.LOGISTIC)
    solution = (solve_whitened if whitened else solve)(design, data.y, settings)
    return modelled(data, phi, settings, solution, scaling, whitened)


def is_scaled(data: Training, settings: Settings, scale: bool | None) -> bool:
    if scale and settings.penalty:
        raise SymnltError("a penalty is on w̃ as reported, so scaling would change it: scale the columns yourself")
    return not (settings.penalty or is_ordinary(data.box)) if scale is None else bool(scale)


def modelled(
    data: Training,
    phi: FeatureMap,
    settings: Settings,
    found: Solution,
    scaling: Scaling | None,
    whitened: bool = False,
) -> Model:
    """Takes a solver's floats as exact decimals, undoes the scaling, and counts the mistakes exactly."""
    rank = None if found.rank == phi.size else found.rank
    if rank is not None and settings.penalty and not is_ordinary(data.box):
        raise SymnltError(
            "a penalty is on w̃ in the data's own units, and in these units floating point cannot tell the terms "
            "apart. Centre and scale the columns, lower the degree, or fit with no penalty."
        )
    weights = [Fraction(repr(weight)) for weight in found.weights.tolist()]
    boundary = Boundary(phi, tuple(map(sympy.Rational, scaling.restore(weights, phi.degree) if scaling else weights)))
    scores = _scores(data, boundary, found.weights, scaling)
    is_svm = settings.method == Method.SVM
    return Model(
        boundary,
        data.labels,
        samples=data.count,
        mistakes=int(np.count_nonzero((scores > 0) != (data.y > 0))),
        box=data.box,
        columns=data.columns,
        settings=settings,
        outcome=found.outcome,
        steps=found.steps,
        rank=rank,
        margin=found.margin,
        support=tuple(np.flatnonzero(scores * data.y < 1 + 1e-6).tolist()) if is_svm else None,
        scaling=scaling,
        whitened=whitened,
        label_column=data.label_column,
        clearance=min(float(np.abs(scores, out=scores).min()), sys.float_info.max),
    )


def _scores(data: Training, boundary: Boundary, weights: Floats, scaling: Scaling | None) -> Floats:
    """With exact signs. On a large Φ_Q a sweep is quicker, and settles each row whose score dwarfs all rounding."""
    design, classifier = design_of(data.X, boundary.phi, scaling), lambdify(boundary)
    if scaling or data.points.dtype != np.float64 or not isinstance(design, MomentDesign) or design.size < _SWEPT:
        return classifier.decision_function(data.points)
    corner = np.maximum(1, abs(np.array(data.box)).max(axis=1))
    slack = 1e-10 * Design(corner[None], design.phi).scores(abs(weights))[0]  # rounding is below 1e-12 of Σ|w·z|
    scores = design.scores(weights)
    doubt = np.flatnonzero(~(abs(scores) > slack))
    if len(doubt):
        scores[doubt] = classifier.decision_function(data.points[doubt])
    return scores


def map_for(
    dim: int,
    degree: int | None,
    phi: Terms | FeatureMap | None,
    columns: Sequence[str] | None = None,
    variables: Variables | None = None,
) -> FeatureMap:
    """The map for data with these columns. Columns that are named as variables, in any order, are those variables."""
    if phi is None:
        found = FeatureMap.polynomial(dim, whole(degree, "the degree"), variables or usual_variables(columns or ()))
    elif degree is not None:
        raise SymnltError("give a degree or a map, not both")
    else:
        found = phi if isinstance(phi, FeatureMap) else FeatureMap.parse(phi, dim, variables)
    if found.dim != dim:
        raise SymnltError(f"the map takes {found.dim} variables, but X has {dim} columns")
    names = [variable.name for variable in found.variables]
    header = Header(columns or (), "X", ("Rename the columns, or give each its letter with ", Option("variables")))
    places = header.places(names) if variables is None else by_name(header.titles, names)
    if places is None and phi is not None and variables is None:
        header.require_positions(range(dim), names)
    if places is None or places == sorted(places):
        return found
    if phi is None or isinstance(phi, FeatureMap):
        raise SymnltError(f"the map takes {', '.join(names)}, but the columns come as {', '.join(header.titles)}")
    return FeatureMap.parse(phi, dim, in_column_order(names, places))
