"""A boundary as a function on data, h(x) = sign(w̃ᵀΦ(x)), whose labels are those of exact arithmetic."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.derivation import BoundaryLike, as_boundary
from symnlt.data.arrays import arranged, as_array, side_by_side
from symnlt.data.decimals import Array
from symnlt.errors import Option, SymnltError
from symnlt.numeric import irrational
from symnlt.numeric.evaluation import Evaluator
from symnlt.numeric.piece_scores import PieceScore
from symnlt.numeric.threads import checked
from symnlt.results import Record, Result


def lambdify(boundary: BoundaryLike, *, threads: int | None = None, compiled: bool | None = None) -> "Classifier":
    """The boundary's classifier.

    `boundary` is a `Boundary`, an equation or a fitted model. `threads` limits the threads of a call. `compiled` asks
    for Numba's code at once (True) or never (False); by default it is loaded when the work repays that.

    Raises `SymnltError` if a parameter has no value.

    >>> h = lambdify("x^2 + y^2 = 1")
    >>> h.sign([[0, 0], [0.6, 0.8], [1, 1]])
    array([-1,  0,  1])
    """
    return Classifier(as_boundary(boundary), threads, compiled)


@dataclass(frozen=True, repr=False)
class Classifier(Result):
    """Each method takes an (n, d) array, list or DataFrame, or one point, and returns n values.

    It raises `SymnltError` for a row that is not finite or at which the score is undefined, and `Undecided` for a
    score that can be neither told from 0 nor proved to be 0.
    """

    boundary: Boundary
    threads: int | None = field(default=None, compare=False)
    compiled: bool | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if names := [str(parameter) for parameter in self.boundary.parameters]:
            raise SymnltError(
                f"{', '.join(names)} {'has' if len(names) == 1 else 'have'} no value, so points cannot be labelled",
                "Give one with ",
                Option("let", {names[0]: 1}),
            )
        checked(self.threads)

    def predict(self, X: Any) -> Array:
        """+1 or −1. A point on the boundary is +1 only if the boundary was given with ≤ or ≥."""
        return self._answer(X, at_zero=1 if self.boundary.inclusive else -1)

    def sign(self, X: Any) -> Array:
        """−1, 0 or +1: the exact sign of the score."""
        return self._answer(X, at_zero=0)

    def decision_function(self, X: Any) -> Array:
        """The scores, with their exact signs, and to eight digits or more (four for float32 and float16 data)."""
        return self._answer(X, at_zero=None)

    def __call__(self, *coordinates: Any) -> Any:
        """Scores from one argument for each variable, broadcast against each other."""
        if len(coordinates) != len(self._names):
            raise SymnltError(
                f"h takes one argument for each variable ({', '.join(self._names[:8])}), not {len(coordinates)}. "
                "For a table of points, use h.predict(X) or h.decision_function(X)."
            )
        arrays = [as_array(coordinate) for coordinate in coordinates]
        try:
            shape = np.broadcast_shapes(*(array.shape for array in arrays))
        except ValueError:
            raise SymnltError(f"the shapes {', '.join(str(a.shape) for a in arrays)} do not broadcast.") from None
        points = side_by_side([np.broadcast_to(array, shape).reshape(-1) for array in arrays])
        return self.decision_function(points).reshape(shape)[()]

    def __reduce__(self) -> tuple[Any, ...]:
        return Classifier, (self.boundary, self.threads, self.compiled)

    def record(self) -> Record:
        return self.boundary.record()

    def _summary(self) -> str:
        return f"h(x) = sign({self.boundary.formula().text})"

    def _repr_markdown_(self) -> None:
        """It has no account but its formula."""

    def _repr_latex_(self) -> str:
        return rf"$h(\mathbf{{x}}) = \operatorname{{sign}}\left({self.boundary.formula().latex}\right)$"

    def _answer(self, X: Any, at_zero: int | None) -> Array:
        fitted = self.boundary.fitted
        points = arranged(X, len(self._names), self._names, fitted.columns if fitted else None)
        return irrational.answer(self.boundary, points, at_zero, self._evaluator.answer)

    @cached_property
    def _names(self) -> list[str]:
        return [str(variable) for variable in self.boundary.phi.variables]

    @cached_property
    def _evaluator(self) -> Evaluator | PieceScore:
        if self.boundary.pieces:
            return PieceScore(self.boundary)
        return Evaluator(self.boundary.polynomial, self.compiled, self.threads)
