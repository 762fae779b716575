"""`explain`: any result, as a document."""

from collections.abc import Callable, Iterable
from typing import Any

from symnlt.notes.blocks import Block
from symnlt.notes.document import Document
from symnlt.notes.voice import Voice
from symnlt.results import Result

Account = Callable[[Any, Voice, bool], Iterable[Block]]  # takes a result, a voice, and whether to show the steps


def explain(result: object, *, lang: str = "en", accent: str = "tilde", steps: bool = True) -> Document:
    """The worked account of any result, or of an equation or a fitted estimator.

    `lang` is "en" or "zh", and `accent` is the one on w: "tilde", "breve" or "hat". Without `steps` it is just the
    answer. Raises `SymnltError` for anything else.
    """
    return Document(tuple(narrate(result, Voice(lang, accent), steps)), lang)


def narrate(result: object, voice: Voice, steps: bool) -> Iterable[Block]:
    # From the lightest imports to the heaviest, so that a price does not load SymPy, nor an equation SciPy.
    for accounts in (_of_prices, _of_equations, _of_learning) if isinstance(result, Result) else ():
        if account := accounts().get(type(result)):
            return account(result, voice, steps)
    from symnlt.boundaries.derivation import as_boundary

    return narrate(as_boundary(result), voice, steps)


def _of_prices() -> dict[type, Account]:
    from symnlt.learning.pricing import Price, PriceTable
    from symnlt.notes.accounts import of_price

    return {Price: of_price.price, PriceTable: of_price.price}


def _of_equations() -> dict[type, Account]:
    from symnlt.boundaries.boundary import Boundary
    from symnlt.boundaries.kernels import Kernel
    from symnlt.geometry.cases.case import CaseTable
    from symnlt.geometry.cases.counting import CountTable
    from symnlt.geometry.meeting import Intersection
    from symnlt.geometry.shape import Shape
    from symnlt.geometry.tangency import Tangents
    from symnlt.marking.grading import Check
    from symnlt.notes.accounts import of_boundary, of_check, of_intersection, of_kernel, of_shape

    return {
        Boundary: of_boundary.boundary,
        Shape: of_shape.shape,
        CaseTable: of_shape.table,
        Check: of_check.check,
        Kernel: of_kernel.kernel,
        Intersection: of_intersection.intersection,
        CountTable: of_intersection.counts,
        Tangents: of_intersection.tangents,
    }


def _of_learning() -> dict[type, Account]:
    from symnlt.learning.model import Model
    from symnlt.learning.selection import Selection
    from symnlt.learning.separation import Separation
    from symnlt.learning.shattering import Shattering
    from symnlt.learning.simulation import Simulation
    from symnlt.notes.accounts import of_model, of_selection, of_shattering, of_simulation

    return {
        Model: of_model.account,
        Selection: of_selection.selection,
        Separation: of_selection.separation,
        Shattering: of_shattering.shattering,
        Simulation: of_simulation.simulation,
    }
