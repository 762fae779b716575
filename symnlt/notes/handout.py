"""One exercise of a handout: the question, and unless it is the students' copy, the solution and a figure."""

from collections.abc import Iterator
from contextlib import suppress

from symnlt.algebra.boundary import Boundary
from symnlt.algebra.formula import join
from symnlt.algebra.printing import show
from symnlt.errors import SymnltError
from symnlt.figures.scene import scene
from symnlt.notes import derivation, shapes
from symnlt.notes.blocks import Block, Figure, Heading
from symnlt.notes.voice import Voice


def exercise(
    boundary: Boundary, number: int, voice: Voice, *, solved: bool = True, drawn: bool = True, marks: bool = True
) -> Iterator[Block]:
    yield Heading(voice.text("derivation.exercise", number=number))
    yield from derivation.statement(boundary, voice)
    task = "task_shape" if boundary.source is None else "task"
    letters = join(map(show, boundary.parameters))
    yield voice.say(
        f"derivation.{task}" + "_cases" * bool(boundary.parameters), phi=boundary.phi.name, parameters=letters
    )
    if not solved:
        return
    yield Heading(voice.text("derivation.heading_weights" if boundary.source else "derivation.heading_score"), 2)
    yield from derivation.to_weights(boundary, voice)
    yield Heading(voice.text("derivation.heading_shape"), 2)
    yield from shapes.account(shapes.findings(boundary), voice, True)
    if drawn:
        with suppress(SymnltError):  # what has no picture, such as a quadric in five dimensions, goes without
            yield Figure(scene(boundary, marks=marks, words=voice.figure_word))
