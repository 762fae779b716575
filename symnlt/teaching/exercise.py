"""One exercise. Every page and every format of a quiz is made from these."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from symnlt.boundaries.boundary import Boundary
from symnlt.geometry.classification import Findings, findings
from symnlt.notes.accounts import of_boundary, of_shape
from symnlt.notes.blocks import Block, Text
from symnlt.notes.voice import Voice

USUAL = ("weights", "kind", "side")


def askable(names: Iterable[str]) -> tuple[str, ...]:
    """These questions in their one spelling, each once. Raises `SymnltError` for one that cannot be asked."""
    spelt = (["weights"] if name.strip().lower() == "weights" else of_shape.askable([name]) for name in names)
    return tuple(dict.fromkeys(name for (name,) in spelt))


@dataclass(frozen=True)
class Exercise:
    """What is given, what is asked, the answer, and the working."""

    boundary: Boundary
    asked: tuple[str, ...] = USUAL  # as `askable` spells them
    points: Fraction | None = None
    text: str = ""  # the teacher's own wording, which stays plain text
    code: str = ""  # which variant of a quiz this is

    @cached_property
    def found(self) -> Findings:
        return findings(self.boundary)

    def given(self, voice: Voice) -> Iterator[Block]:
        return of_boundary.statement(self.boundary, voice)

    def answer(self, name: str, voice: Voice) -> Text:
        if name == "weights":
            return (of_boundary.weights(self.boundary, voice),)
        return of_shape.answer(self.found, name, voice) or voice.text("shapes.none")

    def working(self, voice: Voice) -> Iterator[Block]:
        """Just what the questions need, ending in their answers."""
        if "weights" in self.asked:
            yield from of_boundary.to_weights(self.boundary, voice)
        yield from of_shape.solution(self.found, [name for name in self.asked if name != "weights"], voice)
