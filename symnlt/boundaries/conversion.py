"""A fitted scikit-learn model as a Boundary in the data's own units.

The variables themselves go through the pipeline, as exact polynomials, and come out as its decision function.
So scalers, a bias column and an intercept fall into their places with no case for each combination.
Steps are matched by their exact class: a subclass may compute anything.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from math import prod
from typing import Any, cast

import numpy as np
from flint import fmpq, fmpq_mpoly
from scipy.sparse import issparse
from sklearn import linear_model, preprocessing, svm
from sklearn.decomposition import PCA, IncrementalPCA, TruncatedSVD
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, RandomizedSearchCV
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from symnlt import limits
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.boundaries.history import Box, Fitted, History
from symnlt.data.columns import usual_variables
from symnlt.data.labels import Label, Labels
from symnlt.errors import Option, SymnltError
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
_PROJECTIONS = (PCA, IncrementalPCA, TruncatedSVD)
_MAPS = (*_PROJECTIONS, preprocessing.PolynomialFeatures)
_GAUSSIAN = (QuadraticDiscriminantAnalysis, GaussianNB)
_WRAPPERS = (OneVsRestClassifier, OneVsOneClassifier)
_CLASSIFIERS = (
    *(linear_model.LogisticRegression, linear_model.LogisticRegressionCV, linear_model.SGDClassifier),
    *(linear_model.Perceptron, linear_model.RidgeClassifier, linear_model.RidgeClassifierCV),
    *(LinearDiscriminantAnalysis, *_GAUSSIAN, svm.LinearSVC, svm.SVC, svm.NuSVC, *_WRAPPERS),
    *filter(None, [getattr(linear_model, "PassiveAggressiveClassifier", None)]),  # scikit-learn is dropping it
)


_SIGMAS = 3  # standard deviations, which hold all but 0.3% of a normal distribution


def from_sklearn(model: Any, classes: Sequence[Label] | None = None) -> Boundary:
    """The boundary between two classes of a fitted model, of which the second is +1.

    With two classes its score is `model.decision_function`, or the log-odds for GaussianNB. With more, it is the score
    of the second less that of the first; for a model that votes in pairs, as SVC does, it is that pair's own score.

    Its variables come in the order of the fitted columns, and are those columns' own if they are named as variables.
    It remembers the columns, the classes and, where a step tells it, where the data lay.

    Args:
        model: A classifier, a Pipeline that ends in one, or a search over either.
        classes: The labels that stand for −1 and +1. By default they are `model.classes_`, if there are just two.

    Raises:
        SymnltError: Naming the step, if the model is not fitted or has no polynomial score; or if `classes` is needed
            and is not two of the model's.
    """
    *transformers, classifier = steps = _checked_steps(model)
    pair = _pair(classifier, classes)
    if _is_own(classifier) and not transformers and pair == (0, 1):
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
        features = _transformed(step, features)
        box = box or _box(following, features, dim)
    columns = tuple(map(str, getattr(steps[0], "feature_names_in_", ())))
    phi = FeatureMap.polynomial(dim, degree, usual_variables(columns))
    score = ring.preimage(context.constant(0) + _score(classifier, features, *pair))
    negative, positive = (classifier.classes_.tolist()[place] for place in pair)
    label_column = classifier.model_.label_column if _is_own(classifier) else None
    fitted = Fitted(Labels(positive, negative), box, columns or None, label_column)
    return Boundary(phi, phi.weights_of(score), history=History(fitted))


def _checked_steps(model: Any) -> list[Any]:
    steps = list(_steps(model))
    if not steps:
        raise SymnltError("this pipeline has no steps")
    *transformers, classifier = steps
    for step in transformers:
        _require(step, _SCALERS + _MAPS, "is not an affine or polynomial map")
    _require(classifier, _CLASSIFIERS, "is not a classifier with a polynomial score")
    binarizer = getattr(classifier, "_label_binarizer", getattr(classifier, "label_binarizer_", None))
    if binarizer is not None and binarizer.y_type_.startswith("multilabel"):
        raise SymnltError(f"{_name(classifier)} was fitted on several columns of labels; a boundary has one score")
    return steps


def _pair(classifier: Any, classes: Sequence[Label] | None) -> tuple[int, int]:
    """The places in `classes_` of −1 and of +1."""
    known = classifier.classes_.tolist()
    if classes is None:
        if len(known) == 2:
            return 0, 1
        cause = f"{_name(classifier)} was fitted on {len(known)} classes; a boundary parts two"
        raise SymnltError(cause, *(("Choose them, as with ", Option("classes", tuple(known[:2]))) if known[1:] else ()))
    given = [] if isinstance(classes, str | set) or not isinstance(classes, Iterable) else list(classes)
    if len(given) != 2 or given[0] == given[1] or not all(label in known for label in given):
        raise SymnltError(f"the classes are two different ones of {known!r:.200}, in order, not {classes!r:.60}")
    return known.index(given[0]), known.index(given[1])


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
    if type(step) in _GAUSSIAN:
        means, axes, variances = _normals(step)
        reach = _SIGMAS * np.sqrt([(own**2).dot(spread) for own, spread in zip(axes, variances, strict=True)])
        return zip((means - reach).min(axis=0), (means + reach).max(axis=0), strict=True)
    if hasattr(step, "max_abs_"):
        center, reach = 0, step.max_abs_
    elif getattr(step, "var_", None) is not None:
        center, reach = step.mean_, _SIGMAS * np.sqrt(step.var_)
    elif type(step) is PCA:
        center, reach = step.mean_, _SIGMAS * np.sqrt(step.get_covariance().diagonal())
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
    if not _is_own(step) and getattr(step, "kernel", "linear") not in ("linear", "poly"):
        raise SymnltError(f"{_name(step)} with kernel={step.kernel!r} has no polynomial score; 'linear' and 'poly' do")


def _degree(step: Any) -> int:
    if type(step) is preprocessing.PolynomialFeatures:
        return int(step.powers_.sum(axis=1).max())
    if _is_own(step):
        phi = _phi(step)
        if phi.pieces:
            raise SymnltError(f"{_name(step)} has a map that is not polynomial")
        return phi.degree
    if type(step) in _WRAPPERS:
        return max(prod(map(_degree, _checked_steps(part))) for part in step.estimators_)
    if type(step) in _GAUSSIAN:
        return 2
    return int(step.degree) if getattr(step, "kernel", None) == "poly" else 1


def _transformed(step: Any, features: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
    if type(step) in _SCALERS:
        return _scaled(step, features)
    return _projected(step, features) if type(step) in _PROJECTIONS else _mapped(step, features)


def _projected(step: Any, features: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
    centred = _centred(features, step.mean_) if hasattr(step, "mean_") else features
    axes = step.components_
    if getattr(step, "whiten", False):
        spread = np.sqrt(step.explained_variance_)
        axes = axes / np.maximum(spread, np.finfo(spread.dtype).eps)[:, None]  # as scikit-learn clips it
    return [_dot(axis, centred) for axis in axes]


def _centred(features: list[fmpq_mpoly], mean: Any) -> list[fmpq_mpoly]:
    return [x - m for x, m in zip(features, _exact(mean), strict=True)]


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


def _score(classifier: Any, features: list[fmpq_mpoly], negative: int, positive: int) -> fmpq_mpoly:
    """The score between the classes at these places in `classes_`."""
    if negative > positive:
        return -_score(classifier, features, positive, negative)
    kind, classes = type(classifier), len(classifier.classes_)
    if _is_own(classifier):
        return _evaluated(classifier.boundary_.polynomial, features)
    if kind in (svm.SVC, svm.NuSVC):
        return _vote(classifier, features, negative, positive)
    if kind is OneVsOneClassifier:
        return _inner(classifier.estimators_[_duel(classes, negative, positive)], features)
    if classes == 2 and kind not in _GAUSSIAN:
        return _own_score(classifier, features, 0)
    return _own_score(classifier, features, positive) - _own_score(classifier, features, negative)


def _own_score(classifier: Any, features: list[fmpq_mpoly], place: int) -> fmpq_mpoly:
    """The score of one class, in a model that answers with the highest."""
    if type(classifier) is OneVsRestClassifier:
        return _inner(classifier.estimators_[place], features)
    if type(classifier) in _GAUSSIAN:
        mean, axes, variances = (part[place] for part in _normals(classifier))
        prior = (classifier.class_prior_ if type(classifier) is GaussianNB else classifier.priors_)[place]
        if not (prior > 0 and variances.min() > 0):
            label = classifier.classes_.tolist()[place]
            raise SymnltError(f"the class {label!r} has a prior or a variance of 0, so its log-odds are not finite")
        (constant,) = _exact([np.log(prior) - np.log(variances).sum() / 2])
        centred = _centred(features, mean)
        return constant - sum(_dot(axis, centred) ** 2 for axis in (axes / np.sqrt(variances)).T) / 2
    weights = np.atleast_2d(_dense(classifier.coef_))
    return _dot(weights[place], features) + _exact(np.broadcast_to(classifier.intercept_, len(weights)))[place]


def _normals(classifier: Any) -> tuple[Any, Any, Any]:
    """For each class: its mean, its principal axes as columns, and the variance along each."""
    if type(classifier) is GaussianNB:
        return classifier.theta_, [np.eye(classifier.n_features_in_)] * len(classifier.classes_), classifier.var_
    return classifier.means_, classifier.rotations_, classifier.scalings_


def _inner(model: Any, features: list[fmpq_mpoly]) -> fmpq_mpoly:
    """The score of one of a wrapper's two-class models."""
    *transformers, classifier = _checked_steps(model)
    for step in transformers:
        features = _transformed(step, features)
    return _score(classifier, features, 0, 1)


def _duel(classes: int, first: int, second: int) -> int:
    """Where a model that votes in pairs keeps this one."""
    return list(combinations(range(classes), 2)).index((first, second))


def _vote(machine: Any, features: list[fmpq_mpoly], first: int, second: int) -> fmpq_mpoly:
    """LIBSVM's score for one pair. A support vector has a multiplier against each class but its own."""
    classes, dual = len(machine.classes_), _dense(machine.dual_coef_)
    duel, owners = _duel(classes, first, second), np.repeat(range(classes), machine.n_support_)
    if machine.kernel == "linear":
        score = _dot(machine.coef_[duel], features)
    else:
        alphas = np.select([owners == first, owners == second], [dual[second - 1], dual[first]])
        gamma, coef0 = _exact([machine._gamma, machine.coef0])  # the only record of what gamma="scale" came to
        pairs = zip(_exact(alphas), machine.support_vectors_, strict=True)
        score = sum(a * (gamma * _dot(v, features) + coef0) ** int(machine.degree) for a, v in pairs if a)
    score += _exact(machine.intercept_)[duel]
    return score if classes == 2 else -score  # scikit-learn turns LIBSVM's sign only for two classes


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
