"""A polynomial boundary in X-space is a hyperplane in Z-space: h(x) = sign(w̃ᵀΦ(x)). symnlt goes both ways.

Each name is imported on first use, so that a command loads only the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

_HOMES = {
    "errors": ["SymnltError", "Undecided"],
    "algebra.boundary": ["Boundary", "from_weights"],
    "algebra.derivation": ["derive"],
    "algebra.feature_map": ["FeatureMap"],
    "algebra.interpolation": ["through"],
    "geometry.case_table": ["cases"],
    "geometry.kinds": ["Kind"],
    "geometry.marking": ["check"],
    "geometry.shape": ["Shape", "classify"],
    "numeric.classifier": ["Classifier", "lambdify"],
    "numeric.features": ["transform"],
    "learning.fitting": ["fit"],
    "learning.model": ["Model"],
    "learning.pricing": ["price"],
    "learning.selection": ["select"],
    "learning.separation": ["separate"],
    "figures.plotting": ["plot"],
    "notes.document": ["Document"],
    "notes.explanation": ["explain"],
}
_HOME = {name: module for module, names in _HOMES.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"module 'symnlt' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"symnlt.{_HOME[name]}"), name)
    return value
