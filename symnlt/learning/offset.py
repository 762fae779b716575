"""The constant term of a map, whose weight is the offset."""

from symnlt.boundaries.feature_map import CompleteMap, FeatureMap, listed
from symnlt.learning.settings import Method
from symnlt.polynomials.polynomial import Polynomial


def constant_place(phi: FeatureMap) -> int | None:
    if isinstance(phi, CompleteMap):
        return 0
    return next((place for place, term in enumerate(phi.expansions()) if not term.degree), None)


def as_fitted(phi: FeatureMap, method: Method) -> FeatureMap:
    """The map that this method learns on. The offset of svm is always free, so it puts 1 before a map that has none."""
    if method != Method.SVM or constant_place(phi) is not None:
        return phi
    return listed(phi.variables, (Polynomial.term(()), *phi.expansions()), phi.pieces)
