"""`transform` and `fit` behind scikit-learn's estimator protocol, and the way back from its fitted models."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
import sympy
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from symnlt.boundaries.conversion import OwnStep, from_sklearn
from symnlt.boundaries.families import is_family
from symnlt.boundaries.feature_map import FeatureMap, Terms
from symnlt.errors import SymnltError
from symnlt.learning.fitting import fit, map_for
from symnlt.learning.training import name_of
from symnlt.numeric.features import transform

__all__ = ["PhiClassifier", "PhiTransformer", "from_sklearn"]


class PhiTransformer(OwnStep, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Z = Φ(X), for Φ_degree or for a typed map `phi` or a `kernel`, which then stands in the place of `degree`.

    The map is in `phi_` once fitted.
    """

    def __init__(self, degree: int = 2, phi: Terms | FeatureMap | None = None, kernel: str | None = None) -> None:
        self.degree, self.phi, self.kernel = degree, phi, kernel

    def fit(self, X: Any, y: ArrayLike | None = None) -> Self:
        dim = validate_data(self, X).shape[1]
        self.phi_ = map_for(dim, _degree(self), self.phi, _columns(self), kernel=self.kernel)
        return self

    def transform(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self)
        return transform(validate_data(self, X, reset=False), self.phi_)

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[np.object_]:
        """The terms, in the names of the input's columns if it has any."""
        check_is_fitted(self)
        fitted = getattr(self, "feature_names_in_", None)
        names = fitted if input_features is None else np.asarray(input_features, dtype=object)
        if names is None:
            return np.array(list(self.phi_.term_codes()), dtype=object)
        if fitted is not None and not np.array_equal(names, fitted):
            raise SymnltError("input_features is not equal to feature_names_in_")
        if len(names) != self.phi_.dim:
            raise SymnltError(f"input_features should have length equal to the number of features, {self.phi_.dim}")
        renamed = dict(zip(self.phi_.variables, (sympy.Symbol(str(name)) for name in names), strict=True))
        return np.array([str(term.xreplace(renamed)) for term in self.phi_.terms], dtype=object)


class PhiClassifier(OwnStep, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`symnlt.fit`, with its options, for two classes. Once fitted it has `model_` and `boundary_`.

    `coef_` is w̃ in floats, as one row in the order of Φ. It holds the weight of the constant term too, so
    `intercept_` is 0. As everywhere in scikit-learn, a positive score means `classes_[1]`.
    """

    def __init__(
        self,
        degree: int = 2,
        method: str = "pocket",
        *,
        phi: Terms | FeatureMap | None = None,
        kernel: str | None = None,
        penalty: float = 0.0,
        penalize_bias: bool = True,
        seed: int = 0,
        max_updates: int | None = None,
        scale: bool | None = None,
    ) -> None:
        self.degree, self.method, self.phi, self.kernel = degree, method, phi, kernel
        self.penalty, self.penalize_bias = penalty, penalize_bias
        self.seed, self.max_updates, self.scale = seed, max_updates, scale

    def fit(self, X: Any, y: ArrayLike) -> Self:
        label_column = name_of(y)
        X, y = validate_data(self, X, y)
        check_classification_targets(y)
        classes = np.unique(y)
        if len(classes) == 1:
            raise SymnltError("y holds only one class, and learning a boundary takes two")
        if len(classes) > 2:
            raise SymnltError(
                f"Only binary classification is supported, and y holds {len(classes)} classes. "
                "Wrap the estimator in OneVsRestClassifier."
            )
        options = self.get_params(deep=False) | {"degree": _degree(self)}
        model = fit(X, y, positive=classes[1], columns=_columns(self), **options)
        self.model_ = replace(model, label_column=label_column)
        self.classes_, self.boundary_ = classes, self.model_.boundary
        self.coef_, self.intercept_ = np.array([model.weights], dtype=float), np.zeros(1)
        return self

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self)
        return self.model_.decision_function(validate_data(self, X, reset=False))

    def predict(self, X: Any) -> NDArray[Any]:
        check_is_fitted(self)
        answers = self.model_.predict(validate_data(self, X, reset=False))
        return self.classes_.take(answers == self.model_.labels.positive)  # type: ignore[no-any-return]

    @available_if(lambda self: self.method == "logistic")  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        return expit(np.outer(self.decision_function(X), [-1, 1]))  # type: ignore[no-any-return]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def _degree(estimator: Any) -> int | None:
    """None where a map or a kernel stands in its place."""
    return (
        estimator.degree if estimator.kernel is None and (estimator.phi is None or is_family(estimator.phi)) else None
    )


def _columns(estimator: Any) -> list[str] | None:
    return list(getattr(estimator, "feature_names_in_", [])) or None
