"""Transform, then a linear model: the lecture's recipe, with the answer given back as an exact Boundary."""

import sys
import warnings
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.families import is_family
from symnlt.boundaries.feature_map import FeatureMap, Terms, feature_map, listed
from symnlt.boundaries.inputs import Variables
from symnlt.boundaries.kernels import KernelMap
from symnlt.data.columns import Header, by_name, in_column_order, usual_variables
from symnlt.data.labels import Label
from symnlt.errors import Option, SymnltError
from symnlt.exact.signs import approximate
from symnlt.learning.model import Model, squared_norm
from symnlt.learning.multipliers import Dual
from symnlt.learning.offset import as_fitted
from symnlt.learning.optima import Found, Problem
from symnlt.learning.scaling import Scaling
from symnlt.learning.settings import Method, Settings, whole
from symnlt.learning.solvers.dispatch import afford_complete
from symnlt.learning.solvers.solution import FitWarning
from symnlt.learning.tally import tally
from symnlt.learning.training import Example, Training
from symnlt.typeset import printing

_SHOWN = 16  # rows of a worked table, which then fits on a slide


def fit(
    X: Any,
    y: ArrayLike,
    degree: int | None = None,
    method: str = "pocket",
    *,
    phi: Terms | FeatureMap | None = None,
    kernel: str | None = None,
    penalty: float = 0,
    penalize_bias: bool = True,
    seed: int = 0,
    positive: Label | None = None,
    classes: str | Sequence[Label] | None = None,
    max_updates: int | None = None,
    scale: bool | None = None,
    columns: Sequence[str] | None = None,
    variables: Variables | None = None,
) -> Model:
    """Learns w̃ on Φ_Q (by default Φ_2), on a map of your own, or on that of a kernel.

    Least squares and svm give the true optimum in exact numbers wherever that is cheap, and `exact` says so.

    Args:
        X: One point a row, as an array, a list of rows or a DataFrame. The model remembers a DataFrame's names.
        y: A label for each point, numbers or words. The model remembers the name of a Series.
        degree: Q, for the complete polynomial map.
        method: pocket, pla, least-squares, logistic or svm.
        phi: In place of `degree`, the map's terms as a text or a list, or a FeatureMap. With `degree`, "powers" or
            "legendre". For svm, a map with no constant term gains one.
        kernel: In the place of both, a polynomial kernel such as "(1 + x^T x')^2".
        penalty: The weight decay λ of least-squares and logistic. For svm it is 1/C, and 0 is the hard margin.
        penalize_bias: Whether the penalty covers the weight of the constant term. That of svm never does.
        seed: Fixes the order in which pla and pocket visit the points.
        positive: The label that is +1, against all others.
        classes: Two labels, such as (1, 5), of which the second is +1 unless `positive` is the first. Rows with other
            labels are passed over, here and in `error`.
        max_updates: The most updates that pla and pocket make.
        scale: True poses the problem in centred and scaled coordinates, which changes a margin or a penalty. By default
            they are used only where they change no optimum, and False forbids them.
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
    data = Training.of(X, y, positive, columns, classes)
    if phi is None and kernel is None:
        degree = 2 if degree is None else whole(degree, "the degree")
        afford_complete(data.count, data.dim, degree, settings.method)
    model = learn(data, map_for(data.dim, degree, phi, data.columns, variables, kernel), settings, scale)
    if not model.converged:
        warnings.warn(FitWarning(model.outcome, model.steps), stacklevel=2)
    return model


def learn(data: Training, phi: FeatureMap, settings: Settings, scale: bool | None = None) -> Model:
    """`fit`, once its arguments are checked. It gives no warning: see `Model.converged`."""
    kernel = None
    if isinstance(phi, KernelMap):
        if scale:
            cause = "scaling a kernel's terms would undo its constants, and so fit another kernel"
            raise SymnltError(cause, "Scale the columns of the data yourself, or use ", Option("degree"))
        kernel = printing.written(phi.given.typed)
        phi = listed(phi.variables, phi.listed)
    used = as_fitted(phi, settings.method)
    model = _model(data, used, settings, Problem(data, used, settings, scale).solved())
    return replace(model, kernel=kernel, added_offset=used is not phi)


def _model(data: Training, phi: FeatureMap, settings: Settings, found: Found) -> Model:
    boundary = Boundary(phi, found.weights)
    counted = tally(data, boundary, cancels=found.scaling is not None)
    squared_error = None
    if found.exact_squared_error is not None:
        squared_error = float(found.exact_squared_error)
    elif settings.method == Method.LEAST_SQUARES:
        squared_error = counted.squared_error / data.count
    return Model(
        boundary,
        data.labels,
        samples=data.count,
        mistakes=counted.mistakes,
        box=data.box,
        columns=data.columns,
        settings=settings,
        outcome=found.outcome,
        steps=found.steps,
        rank=None if found.rank == phi.size else found.rank,
        margin=found.margin if found.whitened or not found.dual else _margin(boundary, found.scaling),
        scaling=found.scaling,
        whitened=found.whitened,
        label_column=data.label_column,
        clearance=counted.clearance,
        exact=found.exact,
        dual=found.dual,
        squared_error=squared_error,
        exact_squared_error=found.exact_squared_error,
        updates=found.updates,
        examples=_examples(data, found.dual),
    )


def _margin(boundary: Boundary, scaling: Scaling | None) -> float | None:
    square = approximate(squared_norm(boundary, scaling))
    return min(float((Decimal(square.denominator) / square.numerator).sqrt()), sys.float_info.max) if square else None


def _examples(data: Training, dual: Dual | None) -> tuple[Example, ...]:
    """The rows that an account shows: all of a small table, and else the first support vectors."""
    rows = np.arange(data.count if data.count <= _SHOWN else 0)
    if dual is not None and data.count > _SHOWN:
        rows = np.array(dual.support[:_SHOWN], np.intp)
        rows = rows if data.kept is None else np.cumsum(data.kept)[rows] - 1
    return tuple(map(data.example, rows.tolist())) if data.dim <= _SHOWN else ()


def map_for(
    dim: int,
    degree: int | None,
    phi: Terms | FeatureMap | None,
    columns: Sequence[str] | None = None,
    variables: Variables | None = None,
    kernel: str | None = None,
) -> FeatureMap:
    """The map for data with these columns. Columns that are named as variables, in any order, are those variables."""
    letters, is_typed = variables or usual_variables(columns or ()), phi is not None and not is_family(phi)
    if kernel is not None:
        if degree is not None or phi is not None:
            raise SymnltError("a kernel has its own map", "Leave out ", Option("degree"), " and ", Option("phi"))
        found = FeatureMap.from_kernel(kernel, dim=dim, variables=variables)
    elif phi is None:
        found = FeatureMap.polynomial(dim, whole(degree, "the degree"), letters)
    elif not is_typed:
        found = feature_map(str(phi), dim, degree, letters)
    elif degree is not None:
        raise SymnltError("give a degree or a map, not both")
    else:
        found = phi if isinstance(phi, FeatureMap) else FeatureMap.parse(phi, dim, variables)
    if found.dim != dim:
        raise SymnltError(f"the map takes {found.dim} variables, but X has {dim} columns")
    names = [variable.name for variable in found.variables]
    header = Header(columns or (), "X", ("Rename the columns, or give each its letter with ", Option("variables")))
    places = header.places(names) if variables is None else by_name(header.titles, names)
    if places is None and is_typed and variables is None:
        header.require_positions(range(dim), names)
    if places is None or places == sorted(places):
        return found
    if phi is None or not is_typed or isinstance(phi, FeatureMap):
        raise SymnltError(f"the map takes {', '.join(names)}, but the columns come as {', '.join(header.titles)}")
    return FeatureMap.parse(phi, dim, in_column_order(names, places))
