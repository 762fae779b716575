"""The explorer in a notebook."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.derivation import BoundaryLike
from symnlt.boundaries.feature_map import FeatureMap, Terms
from symnlt.boundaries.history import Fitted
from symnlt.data.labels import Label
from symnlt.errors import SymnltError
from symnlt.explorer import front
from symnlt.explorer.dataset import Dataset
from symnlt.explorer.opening import chosen, first_state
from symnlt.explorer.session import Explorer

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from symnlt.learning.model import Model


class Widget(anywidget.AnyWidget):
    """The page in a cell's output. Its attributes give what the page shows now."""

    _esm = front.source("loader.js")
    _css = front.style()
    _modules = traitlets.Dict(front.modules()).tag(sync=True)

    def __init__(self, explorer: Explorer) -> None:
        super().__init__()
        self._explorer = explorer
        inbox = ThreadPoolExecutor(1)  # in order, and without holding up the notebook's cells
        explorer.listen(self.send)
        self.on_msg(lambda _, message, __: inbox.submit(explorer.receive, message, self.send))

    @property
    def boundary(self) -> Boundary:
        """With the sliders' values for its parameters."""
        return self._explorer.state.boundary

    @property
    def model(self) -> Model | None:
        """The last fit, unless the boundary has since been typed or moved."""
        return self._explorer.state.model

    @property
    def X(self) -> NDArray[Any]:
        return self._explorer.state.points.X.copy()

    @property
    def y(self) -> NDArray[Any] | None:
        """In the data's own labels. It is None if the points have none."""
        points = self._explorer.state.points
        return points.labels.decode(points.y) if points.y.all() else None

    def __repr__(self) -> str:
        return f"<Widget {self.boundary!r}>"


def explore(
    boundary: BoundaryLike | None = None,
    X: Any = None,
    y: Any = None,
    *,
    degree: int | None = None,
    phi: Terms | FeatureMap | None = None,
    kernel: str | None = None,
    test: tuple[Any, Any] | None = None,
    positive: Label | None = None,
    lang: str = "en",
) -> Widget:
    """A live page for a notebook, on which X and Z move together. With no arguments it shows the lecture's circle.

    Args:
        boundary: An equation, a `Boundary` or a fitted model. Without one, labelled points are fitted.
        X: One point a row, as an array, a list of rows or a DataFrame.
        y: A label for each point.
        degree: Q, for the complete polynomial map.
        phi: In place of `degree`, the map's terms or a `FeatureMap`.
        kernel: In place of `degree`, a polynomial kernel such as "(1+x^T x')^2".
        test: More points and their labels, for E_out.
        positive: The label that is +1.
        lang: "en" or "zh".

    Raises:
        SymnltError: For what `derive` or `plot` refuses, if the map cannot express the boundary, and past the page's
            limits.
    """
    if (X is None and y is not None) or (y is None and not (test is None and positive is None)):
        raise SymnltError("labels need points, and test points need both: give X and y")
    choice = chosen(degree, phi, kernel)
    state = None if boundary is None else first_state(boundary, choice)
    data = None
    if X is not None:
        letters = [variable.name for variable in state.family.phi.variables] if state else []
        data = Dataset.of(X, y, letters, positive, state.family.fitted if state else None)
        if test is not None:
            letters = letters or [f"x{place + 1}" for place in range(data.dim)]
            data = replace(data, test=Dataset.of(*test, letters, None, Fitted(data.labels, columns=data.columns)))
    return Widget(Explorer(first_state(boundary, choice, data), lang))
