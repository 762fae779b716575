"""A polynomial boundary in X-space is a hyperplane in Z-space: h(x) = sign(w̃ᵀΦ(x)). symnlt goes both ways.

Each name is imported on first use, so that a command loads only the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from symnlt.errors import SymnltError as SymnltError, Undecided as Undecided

_HOMES = {
    "boundaries.boundary": ["Boundary", "from_weights"],
    "boundaries.contents": ["Contents", "derive_file"],
    "boundaries.derivation": ["derive"],
    "boundaries.feature_map": ["FeatureMap"],
    "boundaries.interpolation": ["through"],
    "boundaries.kernels": ["Kernel", "kernel"],
    "boundaries.log_odds": ["gaussians"],
    "explorer.widget": ["explore"],
    "figures.plotting": ["plot"],
    "geometry.cases.case": ["Case", "CaseTable"],
    "geometry.cases.counting": ["CountTable"],
    "geometry.classification": ["cases", "classify", "describe"],
    "geometry.construction": ["conic"],
    "geometry.intersection": ["intersect"],
    "geometry.kinds": ["Kind", "Side"],
    "geometry.meeting": ["Intersection"],
    "geometry.shape": ["Shape"],
    "geometry.tangency": ["Tangents", "tangents"],
    "learning.fitting": ["fit"],
    "learning.model": ["Model"],
    "learning.pricing": ["Price", "PriceTable", "price"],
    "learning.sampling": ["sample"],
    "learning.selection": ["Selection", "select"],
    "learning.separation": ["Separation", "separate"],
    "learning.shattering": ["Shattering", "shatter"],
    "learning.simulation": ["Simulation", "simulate"],
    "marking.grading": ["Check", "Verdict", "check"],
    "notes.document": ["Document"],
    "notes.explanation": ["explain"],
    "numeric.classifier": ["Classifier", "lambdify"],
    "numeric.features": ["transform"],
    "teaching.gradebook": ["Marks", "mark"],
    "teaching.handout": ["handout"],
    "teaching.quizzing": ["Quiz", "quiz"],
    "typeset.formula": ["Formula"],
}
_HOME = {name: module for module, names in _HOMES.items() for name in names}

if TYPE_CHECKING:
    from symnlt.boundaries.boundary import Boundary as Boundary, from_weights as from_weights
    from symnlt.boundaries.contents import Contents as Contents, derive_file as derive_file
    from symnlt.boundaries.derivation import derive as derive
    from symnlt.boundaries.feature_map import FeatureMap as FeatureMap
    from symnlt.boundaries.interpolation import through as through
    from symnlt.boundaries.kernels import Kernel as Kernel, kernel as kernel
    from symnlt.boundaries.log_odds import gaussians as gaussians
    from symnlt.explorer.widget import explore as explore
    from symnlt.figures.plotting import plot as plot
    from symnlt.geometry.cases.case import Case as Case, CaseTable as CaseTable
    from symnlt.geometry.cases.counting import CountTable as CountTable
    from symnlt.geometry.classification import cases as cases, classify as classify, describe as describe
    from symnlt.geometry.construction import conic as conic
    from symnlt.geometry.intersection import intersect as intersect
    from symnlt.geometry.kinds import Kind as Kind, Side as Side
    from symnlt.geometry.meeting import Intersection as Intersection
    from symnlt.geometry.shape import Shape as Shape
    from symnlt.geometry.tangency import Tangents as Tangents, tangents as tangents
    from symnlt.learning.fitting import fit as fit
    from symnlt.learning.model import Model as Model
    from symnlt.learning.pricing import Price as Price, PriceTable as PriceTable, price as price
    from symnlt.learning.sampling import sample as sample
    from symnlt.learning.selection import Selection as Selection, select as select
    from symnlt.learning.separation import Separation as Separation, separate as separate
    from symnlt.learning.shattering import Shattering as Shattering, shatter as shatter
    from symnlt.learning.simulation import Simulation as Simulation, simulate as simulate
    from symnlt.marking.grading import Check as Check, Verdict as Verdict, check as check
    from symnlt.notes.document import Document as Document
    from symnlt.notes.explanation import explain as explain
    from symnlt.numeric.classifier import Classifier as Classifier, lambdify as lambdify
    from symnlt.numeric.features import transform as transform
    from symnlt.teaching.gradebook import Marks as Marks, mark as mark
    from symnlt.teaching.handout import handout as handout
    from symnlt.teaching.quizzing import Quiz as Quiz, quiz as quiz
    from symnlt.typeset.formula import Formula as Formula
else:
    __all__ = sorted([*_HOME, "SymnltError", "Undecided"])

    def __getattr__(name):
        if name == "estimators":
            return import_module("symnlt.estimators")
        if name not in _HOME:
            raise AttributeError(f"module 'symnlt' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"symnlt.{_HOME[name]}"), name)
        return value

    def __dir__():
        return __all__
