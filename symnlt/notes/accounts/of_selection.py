"""The accounts of a fit, of a choice of Q, and of a proof of the least Q that separates."""

from collections.abc import Iterator, Sequence
from typing import Any

import sympy as sp

from symnlt.boundaries.feature_map import FeatureMap
from symnlt.errors import Option
from symnlt.learning.choice import Row, Rule, Selection
from symnlt.learning.separation import Separation, Witness
from symnlt.learning.settings import Method
from symnlt.learning.validation import Scheme
from symnlt.notes import values
from symnlt.notes.accounts import of_learning, of_model, of_price
from symnlt.notes.blocks import Block, Display, Table, Text
from symnlt.notes.voice import Voice
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, fill
from symnlt.typeset.numerals import numeral

_SOURCES = {
    Scheme.SHUFFLED: "selection.by_folds",
    Scheme.CONSECUTIVE: "selection.by_runs",
    Scheme.TAIL: "selection.by_tail",
    Scheme.GIVEN: "selection.by_set",
}
_CHOSEN = Formula("<-", r"\leftarrow")
_LONGEST = 10**30  # of a multiplier worth showing


def selection(
    result: Selection, voice: Voice, steps: bool, X: Any = None, tested: of_model.Tested | None = None
) -> Iterator[Block]:
    if steps:
        yield from _method(result, voice)
        yield from of_price.bound(result.delta, voice)
    if not result.by_degree:
        maps = dict.fromkeys(row.phi for row in result)
        yield Table((), tuple(((_map_name(result, phi),), (_terms(phi),)) for phi in maps))
    yield _table(result, voice)
    if not steps:
        yield voice.say("selection.omega")
    elif any(row.bound >= 1 for row in result):
        yield voice.say("price.vacuous")
    yield from _choice(result, voice)
    if result.rows[0].e_out is not None:
        yield voice.say("selection.untouched")
    yield from of_model.account(result.best, voice, False, X, tested)


def separation(result: Separation, voice: Voice, steps: bool, tested: of_model.Tested | None = None) -> Iterator[Block]:
    below = result.degree - 1
    yield voice.say("selection.least", q=result.degree, points=result.model.samples)
    yield of_model.facts(result.model, result.boundary, voice, tested)
    yield voice.say("selection.certified", below=below, count=len(result.certificate))
    yield Display((fill("Σ α y Φ@(x) = 0", r"\sum \alpha\, y\, \Phi_{@}(x) = 0", numeral(str(below))),))
    if not steps:
        return
    short = all(witness.multiplier < _LONGEST for witness in result.certificate)
    yield witnesses(result.certificate, voice, decimals=True, with_multipliers=short)
    if not short:
        yield voice.say("selection.long_certificate")
    yield voice.say("selection.gordan", below=below)


def witnesses(certificate: Sequence[Witness], voice: Voice, *, decimals: bool, with_multipliers: bool) -> Table:
    header = tuple(map(voice.text, ["selection.row", "selection.x", "selection.y", "selection.alpha"]))
    cells: list[list[str | Formula]] = [
        [str(w.row + 1), values.point(w.point, decimals), numeral(f"{w.sign:+}"), printing.show(sp.S(w.multiplier))]
        for w in certificate
    ]
    shown = slice(None if with_multipliers else -1)
    return Table(header[shown], tuple(tuple((cell,) for cell in row[shown]) for row in cells), "rlrr")


def _method(result: Selection, voice: Voice) -> Iterator[Block]:
    if result.by_degree and not result.has_penalties:
        yield voice.say("selection.nested")
        yield voice.say("selection.warm" if result.best.method == Method.POCKET else "selection.may_rise")
    else:
        yield voice.say("selection.each")
    if result.folds:
        yield voice.say("selection.validation", folds=result.folds)
    else:
        yield voice.say("selection.held", count=result.held_out)


def _table(result: Selection, voice: Voice) -> Table:
    rows = result.rows
    columns: dict[str, list[str | Formula]] = {}
    several_maps = len({row.phi for row in rows}) > 1
    if several_maps and (result.has_penalties or not result.by_degree):
        columns["selection.number"] = [str(number) for number in range(1, len(rows) + 1)]
    if result.by_degree:
        columns["selection.q"] = [str(row.degree) for row in rows]
    elif several_maps:
        columns["selection.map"] = [_map_name(result, row.phi) for row in rows]
    columns["selection.d_tilde"] = [str(row.d_tilde) for row in rows]
    if result.has_penalties:
        columns["selection.penalty"] = [of_learning.penalty(row.penalty) for row in rows]
    columns["selection.e_in"] = [f"{row.e_in:.4f}" for row in rows]
    columns["selection.e_val"] = [f"{row.e_val:.4f}" for row in rows]
    columns["selection.spread"] = [f"{row.standard_error:.4f}" for row in rows]
    if all(row.auc is not None for row in rows):
        columns["selection.auc"] = [f"{row.auc:.3f}" for row in rows]
    columns["selection.bound"] = [f"{row.bound:.3f}" for row in rows]
    if rows[0].e_out is not None:
        columns["selection.e_out"] = [f"{row.e_out:.4f}" for row in rows]
    lines = tuple(
        (*((cell,) for cell in cells), (_CHOSEN,) if place == result.place else ())
        for place, cells in enumerate(zip(*columns.values(), strict=True))
    )
    return Table((*map(voice.text, columns), ()), lines, "r" * len(columns))


def _map_name(result: Selection, phi: FeatureMap) -> Formula:
    """Φ(1), Φ(2), …, which cannot be taken for Φ_Q."""
    maps = list(dict.fromkeys(row.phi for row in result))
    number = maps.index(phi) + 1
    return Formula(f"Φ({number})", rf"\Phi^{{({number})}}") if len(maps) > 1 else phi.name


def _terms(phi: FeatureMap) -> Formula:
    return printing.listing(phi.size, lambda place: printing.written(phi.term_tree(place)), abridged=True)


def _name(result: Selection, row: Row, voice: Voice) -> Text:
    parts: list[Text] = []
    if len({each.phi for each in result}) > 1 or not result.has_penalties:
        parts.append(
            voice.text("selection.at_degree", q=row.degree) if result.by_degree else (_map_name(result, row.phi),)
        )
    if result.has_penalties:
        parts.append(voice.text("selection.at_penalty", penalty=of_learning.penalty(row.penalty)))
    return voice.joined(parts, "selection.with")


def _choice(result: Selection, voice: Voice) -> Iterator[Block]:
    chosen, lowest = result.chosen, result.lowest
    name, best = _name(result, chosen, voice), f"{lowest.e_val:.4f}"
    source = voice.text(_SOURCES[result.scheme], folds=result.folds or 0, count=result.held_out)
    degrees_alone = result.by_degree and not result.has_penalties
    if result.target_error is not None:
        key = "selection.linear_first" if result.met_target else "selection.missed"
        yield voice.say(key, q=result.rows[-1].degree, target=numeral(f"{result.target_error:g}"))
    match result.rule:
        case Rule.RARE:
            key = "selection.ranked" if result.misses_rare_class else "selection.rare"
            yield voice.say(key, count=result.rare, name=name, auc=f"{chosen.auc:.3f}")
        case Rule.ONE_ERROR:
            key = "selection.one_error" if degrees_alone else "selection.simplest"
            yield voice.say(key, name=name, best=best, at=_name(result, lowest, voice), source=source)
        case Rule.LOWEST:
            tied = sum(row.e_val == lowest.e_val for row in result) > 1
            yield voice.say("selection.tied" if tied else "selection.lowest", name=name, best=best, source=source)
    highest = max(row.degree for row in result)
    at_edge = result.by_degree and chosen.degree == highest > min(row.degree for row in result)
    if at_edge and lowest.e_val and result.rule in (Rule.ONE_ERROR, Rule.LOWEST):
        yield voice.say("selection.at_edge")
    if result.misses_rare_class:
        ways = {"separable": voice.spell(Option("separable")), "pocket": voice.spell(Option("method", "pocket"))}
        by_loss = result.best.method != Method.POCKET
        yield voice.say("selection.outweighed" if by_loss else "selection.not_found", count=result.rare, **ways)
    if result.refit is not None:
        yield voice.say("selection.refit", count=chosen.model.samples, all=result.refit.samples)
