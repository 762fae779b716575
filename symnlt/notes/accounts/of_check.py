"""The account of a marked answer."""

from collections.abc import Iterator

from symnlt.marking.grading import Check, Verdict
from symnlt.notes.accounts import of_boundary
from symnlt.notes.blocks import Block, Table, Text
from symnlt.notes.voice import Voice
from symnlt.typeset import printing
from symnlt.typeset.formula import bracket, join


def check(result: Check, voice: Voice, steps: bool) -> Iterator[Block]:
    boundary, phi = result.boundary, result.boundary.phi
    factor = "" if result.factor is None else printing.show(result.factor)
    if result.order:
        terms = bracket(join(printing.written(phi.term_tree(place)) for place in result.places[: printing.LONGEST]))
        key = "checks.different order" + " scaled" * (result.factor != 1)
        yield voice.say(key, order=voice.text(f"checks.{result.order}"), terms=terms, factor=factor, phi=phi.formula())
    elif len(result.answer) != phi.size:
        yield voice.say("checks.wrong length", given=len(result.answer), needed=phi.size, phi=phi.name)
    else:
        several = " several" * (len(result.differences) > 1)
        yield voice.say(f"checks.{result.verdict}{several}", factor=factor, count=len(result.differences))
    if result.slip and result.slip != "count":
        yield voice.say(f"checks.{result.slip}", factor=factor)
    if result.differences:
        expected = result.expected
        header = tuple(voice.text(f"checks.{column}") for column in ("term", "answer", "expected"))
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
