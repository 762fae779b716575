"""The account of a marked answer."""

from collections.abc import Iterator

from symnlt.marking.grading import Check, Verdict
from symnlt.marking.slips import Slip
from symnlt.notes.accounts import of_boundary
from symnlt.notes.blocks import Block, Paragraph, Table, Text
from symnlt.notes.voice import Voice
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, bracket, join

_FINDINGS = (Slip.SCALED, Slip.FACTOR_OF_EITHER_SIGN, Slip.UNDEFINED)  # proved, where the others are only likely


def check(result: Check, voice: Voice, steps: bool) -> Iterator[Block]:
    boundary, phi = result.boundary, result.boundary.phi
    factor = _factor(result)
    yield _verdict(result, factor, voice)
    if result.turned:
        yield voice.say("checks.turned")
    if result.slip in _FINDINGS:
        yield voice.say(f"checks.{result.slip}", factor=factor)
    elif result.slip and result.slip != Slip.COUNT:
        yield Paragraph(likely(result.slip, voice, factor))
    if result.rounded and result.verdict != Verdict.ROUNDED:
        yield voice.say("checks.to the decimals")
    if result.differences:
        expected = result.expected
        header = tuple(map(voice.text, ("checks.term", "checks.answer", "checks.expected")))
        rows: list[tuple[Text, ...]] = [
            (
                (printing.written(phi.term_tree(i)),),
                (printing.show(result.answer[i]),),
                (printing.show(expected[i]),),
            )
            for i in result.differences[: printing.LONGEST]
        ]
        yield Table(header, tuple(rows), "lrr")
    if steps:
        yield from of_boundary.statement(boundary, voice)
        yield from of_boundary.to_weights(boundary, voice)
    else:
        if result.verdict != Verdict.CORRECT:
            yield voice.say("checks.right answer")
        yield from of_boundary.terms_and_weights(boundary, voice)


def likely(slip: Slip, voice: Voice, factor: Formula | str = "") -> Text:
    return voice.text("checks.likely", slip=voice.text(f"checks.{slip}", factor=factor))


def _factor(result: Check) -> Formula | str:
    if result.factor is None:
        return ""
    return printing.decimal(result.factor) if result.rounded else printing.show(result.factor)


def _verdict(result: Check, factor: Formula | str, voice: Voice) -> Paragraph:
    phi, scaled = result.boundary.phi, result.factor != 1
    if result.order:
        terms = bracket(join(printing.written(phi.term_tree(place)) for place in result.places[: printing.LONGEST]))
        key = "checks.different order scaled" if scaled else "checks.different order"
        return voice.say(key, order=voice.text(f"checks.{result.order}"), terms=terms, factor=factor, phi=phi.formula())
    if len(result.answer) != phi.size:
        return voice.say("checks.wrong length", given=len(result.answer), needed=phi.size, phi=phi.name)
    match result.verdict:
        case Verdict.CORRECT:
            key = "checks.correct"
        case Verdict.SAME_CLASSIFIER:
            key = "checks.same classifier" if scaled else "checks.same weights"
        case Verdict.ROUNDED:
            key = "checks.rounded scaled" if scaled else "checks.rounded"
        case Verdict.LABELS_SWAPPED:
            key = "checks.labels swapped"
        case _:
            key = {0: "checks.wrong somewhere", 1: "checks.wrong"}.get(len(result.differences), "checks.wrong several")
    return voice.say(key, factor=factor, count=len(result.differences))
