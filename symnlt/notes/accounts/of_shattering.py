"""The account of a shattering: the rank, or a labelling that fails and its certificate."""

from collections.abc import Iterator
from itertools import chain

from symnlt import limits
from symnlt.learning.shattering import Shattering, cover
from symnlt.notes import values
from symnlt.notes.accounts import of_selection
from symnlt.notes.blocks import Block, Display, Table, Text
from symnlt.notes.voice import Voice
from symnlt.reading.tree import Letter
from symnlt.typeset import nodes, printing
from symnlt.typeset.formula import ZERO, Formula, fill, relate
from symnlt.typeset.numerals import numeral

_SHOWN_TERMS, _SHOWN_POINTS = 10, 20  # of a Z that fits on a page


def shattering(result: Shattering, voice: Voice, steps: bool) -> Iterator[Block]:
    count = len(result.points)
    counted = voice.text("experiments.uncounted", most=result.most, all=2**count)
    if result.dichotomies is not None:
        counted = voice.text("experiments.counted", some=result.dichotomies, all=2**count)
    rows: list[tuple[Text, Text]] = [
        (voice.text("experiments.map"), (result.phi.formula(),)),
        (voice.text("experiments.points"), (str(count),)),
        (voice.text("experiments.rank"), (str(result.rank),)),
        (voice.text("experiments.shattered"), voice.text("experiments.yes" if result.shattered else "experiments.no")),
        (voice.text("experiments.dichotomies"), counted),
    ]
    if steps:
        yield voice.say("experiments.definition")
        yield from _design(result, voice)
    yield Table((), tuple(rows))
    if result.shattered:
        yield voice.say("experiments.independent", count=count)
        if steps:
            yield voice.say("experiments.at_least", count=count)
        return
    yield from _failure(result, voice, steps)
    if result.dichotomies is None:
        yield voice.say("experiments.too_many", limit=f"{limits.SHATTER_CASES:,}")
    elif steps and result.dichotomies:
        yield voice.say("experiments.regions")
        yield Display((_cover(result),))
        general = result.dichotomies == result.most
        yield voice.say("experiments.general" if general else "experiments.special", some=result.dichotomies)
        if (full := cover(count, result.phi.rank)) > result.most:
            yield voice.say("experiments.fuller", full=full)


def _design(result: Shattering, voice: Voice) -> Iterator[Block]:
    phi = result.phi
    if phi.size > _SHOWN_TERMS or len(result.points) > _SHOWN_POINTS:
        return
    Z = list(map(phi.at, result.points))
    if values.is_readable(*chain(*Z)):
        decimals = result.decimals
        header = [(printing.written(phi.term_tree(place)),) for place in range(phi.size)]
        rows: tuple[tuple[Text, ...], ...] = tuple(
            ((str(row),), (values.point(point, decimals),), *((printing.show(values.spelt(v, decimals)),) for v in z))
            for row, (point, z) in enumerate(zip(result.points, Z, strict=True), 1)
        )
        yield Table((voice.text("selection.row"), voice.text("selection.x"), *header), rows, "rl" + "r" * phi.size)


def _failure(result: Shattering, voice: Voice, steps: bool) -> Iterator[Block]:
    certificate, decimals = result.certificate, result.decimals
    if len(result.points) > result.phi.size and steps:
        yield voice.say("experiments.more_points", terms=result.phi.size)
    whole = len(certificate) == len(result.points)
    yield voice.say("experiments.fails" if whole else "experiments.fails_in_part")
    short = values.is_readable(*(witness.multiplier for witness in certificate))
    yield of_selection.witnesses(certificate, voice, decimals=decimals, with_multipliers=short)
    yield voice.say("experiments.certificate")
    total = Formula("Σ α y z", r"\sum \alpha\, y\, z")
    if short:
        terms = [nodes.times(w.sign * w.multiplier, Letter(f"z{w.row + 1}", nodes.NOWHERE)) for w in certificate]
        yield Display((relate(total, "=", printing.written(nodes.total(terms)), ZERO),))
    else:
        yield Display((relate(total, "=", ZERO),))
        yield voice.say("selection.long_certificate")
    if steps:
        yield voice.say("experiments.contradiction")


def _cover(result: Shattering) -> Formula:
    parts = (numeral(str(n)) for n in (result.rank - 1, len(result.points) - 1, result.most))
    return fill("2 Σ_(k=0..@) C(@, k) = @", r"2 \sum_{k=0}^{@} \binom{@}{k} = @", *parts)
