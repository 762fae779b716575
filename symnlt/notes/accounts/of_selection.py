"""The accounts of a fit, of a choice of Q, and of a proof of the least Q that separates."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from symnlt.learning.model import Model
from symnlt.learning.selection import Row, Selection
from symnlt.learning.separation import Separation, Witness
from symnlt.learning.settings import Method
from symnlt.notes.accounts import of_model, of_price
from symnlt.notes.blocks import Block, Display, Table, Text
from symnlt.notes.voice import Voice
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, fill

_CHOSEN = Formula("<-", r"\leftarrow")
_LONGEST = 10**30  # of a multiplier worth showing


def model(result: Model, voice: Voice, steps: bool) -> Iterator[Block]:
    return of_model.account(result, voice, steps)


def selection(
    result: Selection, voice: Voice, steps: bool, X: Any = None, tested: of_model.Tested | None = None
) -> Iterator[Block]:
    if steps:
        yield voice.say("selection.nested")
        yield voice.say("selection.warm" if result.best.method == Method.POCKET else "selection.may_rise")
        yield voice.say("selection.validation", folds=result.folds)
        yield from of_price.bound(result.delta, voice)
    has_test = result.rows[0].e_out is not None
    names = [
        "selection.q",
        "selection.d_tilde",
        "selection.e_in",
        "selection.e_val",
        "selection.spread",
        "selection.bound",
    ]
    if has_test:
        names.append("selection.e_out")
    rows = [(*_cells(row), (_CHOSEN,) if row.degree == result.degree else ()) for row in result]
    yield Table((*map(voice.text, names), ()), tuple(rows), "r" * len(names))
    if steps and result.rows[-1].bound >= 1:
        yield voice.say("price.vacuous")
    if not steps:
        yield voice.say("selection.omega")
    yield from _choice(result, voice)
    if has_test:
        yield voice.say("selection.untouched")
    yield from of_model.account(result.best, voice, False, X, tested)


def separation(result: Separation, voice: Voice, steps: bool, tested: of_model.Tested | None = None) -> Iterator[Block]:
    below = result.degree - 1
    yield voice.say("selection.least", q=result.degree, points=result.model.samples)
    yield of_model.facts(result.model, result.boundary, voice, tested)
    yield voice.say("selection.certified", below=below, count=len(result.certificate))
    yield Display((fill("Σ α y Φ@(x) = 0", r"\sum \alpha\, y\, \Phi_{@}(x) = 0", of_price.number(str(below))),))
    if not steps:
        return
    short = all(witness.multiplier < _LONGEST for witness in result.certificate)
    names = ["selection.row", "selection.x", "selection.y", "selection.alpha"]
    header = tuple(map(voice.text, names if short else names[:-1]))
    yield Table(header, tuple(_witness(witness, short) for witness in result.certificate), "rlrr")
    if not short:
        yield voice.say("selection.long_certificate")
    yield voice.say("selection.gordan", below=below)


def _witness(witness: Witness, with_multiplier: bool) -> tuple[Text, ...]:
    point = [of_model.decimal(Fraction(x.p, x.q)) for x in witness.point]
    cells = [witness.row + 1, printing.listing(len(point), point.__getitem__, abridged=True)]
    cells.append(of_price.number(f"{witness.sign:+}"))
    if with_multiplier:
        cells.append(witness.multiplier)
    return tuple((cell if isinstance(cell, Formula) else str(cell),) for cell in cells)


def _cells(row: Row) -> list[Text]:
    errors = [f"{error:.4f}" for error in (row.e_in, row.e_val, row.standard_error)]
    tested = [] if row.e_out is None else [f"{row.e_out:.4f}"]
    return [(cell,) for cell in (str(row.degree), str(row.d_tilde), *errors, f"{row.bound:.3f}", *tested)]


def _choice(result: Selection, voice: Voice) -> Iterator[Block]:
    last, lowest = result.rows[-1].degree, result.lowest
    if result.target_error is not None:
        key = "selection.linear_first" if result.met_target else "selection.missed"
        yield voice.say(key, q=last, target=of_price.number(f"{result.target_error:g}"))
    if (found := result.finds_rare_class) is not None:
        yield voice.say("selection.rare", count=result.rare, q=found.degree, auc=f"{found.auc:.3f}")
    elif not result.met_target:
        best = f"{lowest.e_val:.4f}"
        yield voice.say("selection.one_error", q=result.degree, best=best, at=lowest.degree, folds=result.folds)
        if result.degree == last and lowest.e_val:
            yield voice.say("selection.at_edge")
