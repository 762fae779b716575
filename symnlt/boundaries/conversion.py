"""A fitted scikit-learn model as a Boundary in the data's own units.

The variables themselves go through the pipeline, as exact polynomials, and come out as its decision function.
So scalers, a bias column and an intercept fall into their places with no case for each combination.
Steps are matched by their exact class: a subclass may compute anything.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import prod
from typing import Any, cast

import numpy as np
from flint import fmpq, fmpq_mpoly
from scipy.sparse import issparse
from sklearn import linear_model, preprocessing, svm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, RandomizedSearchCV
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from symnlt import limits
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.boundaries.history import Box, Fitted, History
from symnlt.data.columns import usual_variables
from symnlt.data.labels import Labels
from symnlt.errors import SymnltError
from symnlt.exact.rationals import exact, to_flint
from symnlt.polynomials import ring
from symnlt.polynomials.order import count
from symnlt.polynomials.polynomial import Polynomial


class OwnStep:
    """What `PhiTransformer` and `PhiClassifier` derive from, since this module lies below theirs."""


_SCALERS = (
    preprocessing.StandardScaler,
    preprocessing.RobustScaler,
    preprocessing.MinMaxScaler,
    preprocessing.MaxAbsScaler,
)
_MAPS = (preprocessing.PolynomialFeatures,)
_CLASSIFIERS = (
    *(linear_model.LogisticRegression, linear_model.LogisticRegressionCV, linear_model.SGDClassifier),
    *(linear_model.Perceptron, linear_model.RidgeClassifier, linear_model.RidgeClassifierCV),
    *(LinearDiscriminantAnalysis, svm.LinearSVC, svm.SVC, svm.NuSVC),
    *filter(None, [getattr(linear_model, "PassiveAggressiveClassifier", None)]),  # scikit-learn is dropping it
)


def from_sklearn(model: Any) -> Boundary:
    """The boundary whose score is `model.decision_function`, so that +1 is `model.classes_[1]`.

    Its variables come in the order of the fitted columns, and are those columns' own if they are named as variables.
    It remembers the columns, the classes and, where a scaler or the support vectors tell it, where the data lay.

    Raises SymnltError, naming the step, for a model that is not fitted, has more than two classes, or has no
    polynomial score.
    """
    steps = list(_steps(model))
    if not steps:
        raise SymnltError("this pipeline has no steps")
    *transformers, classifier = steps
    for step in transformers:
        _require(step, _SCALERS + _MAPS, "is not an affine scaler or a polynomial map")
    _require(classifier, _CLASSIFIERS, "is not a classifier with a polynomial score")
    if len(classifier.classes_) != 2:
        raise SymnltError(f"{_name(classifier)} was fitted on {len(classifier.classes_)} classes; a boundary parts two")
    if np.ndim(coefficients := getattr(classifier, "coef_", 0)) == 2 and np.shape(coefficients)[0] > 1:
        raise SymnltError(f"{_name(classifier)} was fitted on several columns of labels; a boundary has one score")
    if _is_own(classifier) and not transformers:
        return cast(Boundary, classifier.boundary_)
    dim, degree = int(steps[0].n_features_in_), prod(map(_degree, steps))
    if count(dim, degree) > limits.TERMS:
        raise SymnltError(
            f"degree {degree} in {dim} variables has more than {limits.TERMS:,} terms, which is the limit"
        )
    context = ring.context(dim)
    features = list(context.gens())
    box = _box(steps[0], features, dim)
    for step, following in pairwise(steps):
        features = _scaled(step, features) if type(step) in _SCALERS else _mapped(step, features)
        box = box or _box(following, features, dim)
    columns = tuple(map(str, getattr(steps[0], "feature_names_in_", ())))
    phi = FeatureMap.polynomial(dim, degree, usual_variables(columns))
    score = ring.preimage(context.constant(0) + _score(classifier, features))
    negative, positive = classifier.classes_.tolist()
    label_column = classifier.model_.label_column if _is_own(classifier) else None
    fitted = Fitted(Labels(positive, negative), box, columns or None, label_column)
    return Boundary(phi, phi.weights_of(score), history=History(fitted))


def _box(step: Any, inputs: list[fmpq_mpoly], dim: int) -> Box | None:
    """Where the data lay, if this step knows the range of an input ax + b for each variable x."""
    ranges: dict[int, tuple[float, float]] = {}
    for feature, ends in zip(inputs, _ranges(step), strict=False):
        terms = ring.preimage(ring.context(dim).constant(0) + feature)
        if terms.degree == 1 and len(terms.used) == 1:
            (variable,) = terms.used
            a, b = float(terms[((variable, 1),)]), float(terms.get((), 0))
            low, high = sorted((float(end) - b) / a for end in ends)
            ranges.setdefault(variable, (low, high))
    return tuple(ranges[variable] for variable in range(dim)) if len(ranges) == dim else None


def _ranges(step: Any) -> Iterable[Iterable[float]]:
    """The ends of each input in the fit, as far as the step kept them."""
    if hasattr(step, "model_"):
        return cast(Box, step.model_.box)
    if hasattr(step, "data_min_"):
        return zip(step.data_min_, step.data_max_, strict=True)
    if hasattr(step, "support_vectors_"):
        vectors = _dense(step.support_vectors_)
        return zip(vectors.min(axis=0), vectors.max(axis=0), strict=True)
    if hasattr(step, "max_abs_"):
        center, reach = 0, step.max_abs_
    elif getattr(step, "var_", None) is not None:
        center, reach = step.mean_, 3 * np.sqrt(step.var_)  # all but 0.3% of a normal distribution
    elif getattr(step, "center_", None) is not None and step.scale_ is not None and step.quantile_range == (25, 75):
        center, reach = step.center_, 2.2 * step.scale_  # as far as that, in interquartile ranges
    else:
        return ()
    return zip(center - reach, center + reach, strict=True)


def _steps(model: Any) -> Iterator[Any]:
    if type(model) is Pipeline:
        for _, step in model.steps:
            yield from [] if step in (None, "passthrough") else _steps(step)
    elif type(model) in (GridSearchCV, RandomizedSearchCV):
        if not hasattr(model, "best_estimator_"):
            raise SymnltError(f"this {_name(model)} has no best estimator: fit it first, with refit=True")
        yield from _steps(model.best_estimator_)
    else:
        yield model


def _is_own(step: Any) -> bool:
    return OwnStep in type(step).__bases__


def _require(step: Any, known: tuple[type, ...], fault: str) -> None:
    if type(step) not in known and not _is_own(step):
        raise SymnltError(f"{_name(step)} {fault}. from_sklearn takes {', '.join(kind.__name__ for kind in known)}.")
    try:
        check_is_fitted(step)
    except NotFittedError:
        raise SymnltError(f"this {_name(step)} has not been fitted") from None
    if getattr(step, "clip", False):
        raise SymnltError(f"{_name(step)} with clip=True is not affine")
    if getattr(step, "kernel", "linear") not in ("linear", "poly"):
        raise SymnltError(f"{_name(step)} with kernel={step.kernel!r} has no polynomial score; 'linear' and 'poly' do")


def _degree(step: Any) -> int:
    if type(step) is preprocessing.PolynomialFeatures:
        return int(step.powers_.sum(axis=1).max())
    if _is_own(step):
        phi = _phi(step)
        if phi.pieces:
            raise SymnltError(f"{_name(step)} has a map that is not polynomial")
        return phi.degree
    return int(step.degree) if getattr(step, "kernel", None) == "poly" else 1


def _scaled(scaler: Any, features: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
    ones = np.ones(len(features))
    if type(scaler) is preprocessing.MinMaxScaler:
        return [x * a + b for x, a, b in zip(features, _exact(scaler.scale_), _exact(scaler.min_), strict=True)]
    # With with_mean=False a StandardScaler still has a mean_, which it does not use.
    center = scaler.mean_ if getattr(scaler, "with_mean", False) else getattr(scaler, "center_", None)
    centers = _exact(0 * ones if center is None else center)
    factors = _exact(ones if scaler.scale_ is None else ones / scaler.scale_)  # so that weights stay finite decimals
    return [(x - c) * a for x, c, a in zip(features, centers, factors, strict=True)]


def _mapped(step: Any, features: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
    if type(step) is preprocessing.PolynomialFeatures:
        return [prod(features[i] ** int(row[i]) for i in np.flatnonzero(row)) for row in step.powers_]
    phi = _phi(step)
    return [_evaluated(phi.expansion(i), features) for i in range(phi.size)]


def _evaluated(polynomial: Polynomial, features: list[fmpq_mpoly]) -> fmpq_mpoly:
    if not polynomial.is_rational:
        raise SymnltError("from_sklearn takes a typed map only if its coefficients are rational")
    return sum(to_flint(c) * prod(features[i] ** power for i, power in m) for m, c in polynomial.items())


def _score(classifier: Any, features: list[fmpq_mpoly]) -> fmpq_mpoly:
    if _is_own(classifier):
        return _evaluated(classifier.boundary_.polynomial, features)
    (intercept,) = _exact(classifier.intercept_)
    if getattr(classifier, "kernel", None) != "poly":
        return _dot(classifier.coef_, features) + intercept
    gamma, coef0 = _exact([classifier._gamma, classifier.coef0])  # the only record of what gamma="scale" came to
    kernels = ((gamma * _dot(v, features) + coef0) ** int(classifier.degree) for v in classifier.support_vectors_)
    return intercept + sum(a * kernel for a, kernel in zip(_exact(classifier.dual_coef_), kernels, strict=True))


def _dot(vector: Any, features: list[fmpq_mpoly]) -> fmpq_mpoly:
    return sum(a * x for a, x in zip(_exact(vector), features, strict=True))


def _exact(values: Any) -> list[fmpq]:
    return [to_flint(exact(v)) for v in np.ravel(_dense(values))]


def _dense(values: Any) -> Any:
    return values.toarray() if issparse(values) else values


def _phi(step: Any) -> FeatureMap:
    return cast(FeatureMap, step.phi_ if hasattr(step, "phi_") else step.boundary_.phi)


def _name(step: Any) -> str:
    return type(step).__name__
