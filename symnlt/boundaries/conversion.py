"""A fitted scikit-learn model as a Boundary in the data's own units.

The variables themselves go through the pipeline, as exact polynomials, and come out as its decision function.
So scalers, a bias column and an intercept fall into their places with no case for each combination.
Steps are matched by their exact class: a subclass may compute anything.
"""

from collections.abc import Iterator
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
from symnlt.data.columns import usual_variables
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
    for step in transformers:
        features = _scaled(step, features) if type(step) in _SCALERS else _mapped(step, features)
    phi = FeatureMap.polynomial(dim, degree, usual_variables(list(getattr(steps[0], "feature_names_in_", ()))))
    score = ring.preimage(context.constant(0) + _score(classifier, features))
    return Boundary(phi, phi.weights_of(score))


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
    return [to_flint(exact(v)) for v in np.ravel(values.toarray() if issparse(values) else values)]


def _phi(step: Any) -> FeatureMap:
    return cast(FeatureMap, step.phi_ if hasattr(step, "phi_") else step.boundary_.phi)


def _name(step: Any) -> str:
    return type(step).__name__
