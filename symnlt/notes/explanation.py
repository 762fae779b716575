"""`explain`: any result, as a document."""

from collections.abc import Iterable
from importlib import import_module

from symnlt.errors import SymnltError
from symnlt.notes.blocks import Block
from symnlt.notes.document import Document
from symnlt.notes.voice import Voice

# The function that narrates each type of result, as `narrate(result, voice, steps)`. Both are named and not
# imported, so that explaining a price does not load SymPy.
_NARRATORS = {
    "Boundary": "of_boundary.boundary",
    "Shape": "of_shape.shape",
    "CaseTable": "of_shape.table",
    "Check": "of_check.check",
    "Model": "of_selection.model",
    "Selection": "of_selection.selection",
    "Separation": "of_selection.separation",
    "Price": "of_price.price",
    "PriceTable": "of_price.price",
}


def narrate(result: object, voice: Voice, steps: bool) -> Iterable[Block]:
    kind = type(result)
    if kind.__name__ not in _NARRATORS or not kind.__module__.startswith("symnlt."):
        raise SymnltError(f"explain takes a result, such as that of derive, classify or fit, not {kind.__name__}")
    module, _, name = _NARRATORS[kind.__name__].partition(".")
    blocks: Iterable[Block] = getattr(import_module(f"symnlt.notes.accounts.{module}"), name)(result, voice, steps)
    return blocks


def explain(result: object, *, lang: str = "en", accent: str = "tilde", steps: bool = True) -> Document:
    """The worked account of a result. Without `steps`, just the answer."""
    return Document(tuple(narrate(result, Voice(lang, accent), steps)), lang)
