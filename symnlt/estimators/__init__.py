"""The faces that scikit-learn sees, and the way from its fitted models to a Boundary."""

from symnlt.estimators.conversion import from_sklearn
from symnlt.estimators.faces import PhiClassifier, PhiTransformer

__all__ = ["PhiClassifier", "PhiTransformer", "from_sklearn"]
