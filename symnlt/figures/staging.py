"""From what a caller gives to what a panel is to show: the axes' names, the points, and an SVM's support vectors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import sympy as sp
from numpy.typing import NDArray

from symnlt import limits
from symnlt.boundaries.history import Fitted
from symnlt.data.arrays import arranged, as_floats, header_of, require_finite
from symnlt.data.labels import Label, Labels, among, folded
from symnlt.errors import Option, SymnltError, abridged
from symnlt.figures.overlays import Sample, Staging, positions
from symnlt.figures.picture import Role, Word, Wording
from symnlt.learning.model import Model
from symnlt.learning.training import paired
from symnlt.typeset import printing

_NAME = 40  # characters along an axis
_SLACK = 0.01  # how far from ±1 a fit in floats may leave the score of a point on its margin


def for_boundaries(
    variables: Sequence[sp.Symbol],
    fitted: Fitted | None,
    X: Any,
    y: Any,
    positive: Label | None,
    names: Sequence[str] | None,
    model: Model | None = None,
) -> Staging:
    """What was `fitted` brings its own columns, labels and box, and a `model` its margins."""
    _check_dimension("this boundary has", len(variables))
    if positive is not None and (fitted or y is None):
        raise _needless_positive()
    columns, sample = fitted.columns if fitted else None, Sample()
    if X is not None:
        labels = fitted.labels if fitted else Labels() if y is None else Labels.for_boundary(y, positive)
        points = arranged(X, len(variables), list(map(str, variables)), columns)
        support = np.array(model.support if model and model.support else (), np.intp)
        if labels.chosen and y is not None:  # rows with other labels are passed over, as they were in the fit
            kept = paired(among(y, labels.chosen, both=False), len(points))
            points, y = points[kept], np.ravel(y)[kept]
            if model and model.dual and model.dual.rows == len(kept):
                support = np.cumsum(kept)[support] - 1
        is_ringed = model and len(support) and _are_support_vectors(support, model, points, y)
        sample = Sample.of(points, y, labels, support if is_ringed else ())
    if fitted and fitted.box and not sample.box:
        sample = Sample(box=positions(np.transpose(fitted.box)))
    margins = model is not None and model.method == "svm"
    return Staging(_names(variables, columns if names is None else names), sample, fitted=bool(fitted), margins=margins)


def for_data(X: Any, y: Any, positive: Label | None, names: Sequence[str] | None) -> Staging:
    """With no boundary to take sides, any two labels will do."""
    if X is None or not (points := arranged(X)).size:
        raise SymnltError("there is nothing to draw", "Give a boundary, some points, or both")
    _check_dimension("these points have", points.shape[1])
    if positive is not None and y is None:
        raise _needless_positive()
    if y is None:
        labels = Labels()
    elif positive is None and len({folded(str(label)) for label in np.array(y, object).flat}) == 1:
        labels = Labels(np.ravel(y).tolist()[0], None)
    else:
        labels = Labels.of(y, positive)
    variables = sp.symbols(f"x1:{points.shape[1] + 1}")
    columns = header_of(X).titles or None if names is None else names
    return Staging(_names(variables, columns), Sample.of(points, y, labels))


def _check_dimension(subject: str, dim: int) -> None:
    if dim > limits.FIGURE_DIMENSION:
        raise SymnltError(f"{subject} {dim:,} variables, and a figure can show at most {limits.FIGURE_DIMENSION}")


def _needless_positive() -> SymnltError:
    cause = "only labelled points with no model need to be told which label is +1"
    return SymnltError(cause, "Leave out ", Option("positive"))


def _names(variables: Sequence[sp.Symbol], columns: Sequence[str] | None) -> tuple[Wording, ...]:
    letters = tuple(map(printing.show, variables))
    if columns is None:
        return letters
    if isinstance(columns, str) or len(columns) != len(variables):
        raise SymnltError(f"the axes take a list of {len(variables)} names, not {columns!r:.60}")
    return tuple(
        letter if column in (str(x), "") else Word.of(abridged(str(column), _NAME), Role.COLUMN, letter)
        for x, letter, column in zip(variables, letters, columns, strict=True)
    )


def _are_support_vectors(rows: NDArray[np.intp], model: Model, X: NDArray[Any], y: Any) -> bool:
    """They are if X holds the model's training rows, in their order.

    Those must be as many and fill the same box, with `rows` on or inside the margin and all others on or beyond it.
    """
    if len(X) != model.samples:
        return False
    require_finite(X)
    floats = as_floats(X)
    if not np.allclose(np.column_stack([floats.min(axis=0), floats.max(axis=0)]), model.box, rtol=1e-6, atol=0):
        return False
    scores = model.decision_function(X)
    heights = abs(scores) if y is None else scores * paired(model.labels.encode(y), len(X))
    inside = np.isin(np.arange(len(X)), rows)
    return bool((np.where(inside, heights - 1, 1 - heights) <= _SLACK).all())
