"""One exercise of a handout: the question, and unless it is the students' copy, the solution and a figure."""

from collections.abc import Iterator
from contextlib import suppress

from symnlt.algebra.boundary import Boundary
from symnlt.algebra.formula import join
from symnlt.algebra.printing import show
from symnlt.errors import SymnltError
from symnlt.figures.scene import scene
from symnlt.geometry.shape import Shape
from symnlt.notes import derivation, shapes
from symnlt.notes.blocks import Block, Figure, Heading, Table
from symnlt.notes.voice import Voice


def exercise(boundary: Boundary, number: int, voice: Voice, *, solved: bool, drawn: bool) -> Iterator[Block]:
    if number == 1 and boundary.source:
        yield voice.say("derivation.conventions")
    yield Heading(voice.text("derivation.exercise", number=number))
    yield from derivation.statement(boundary, voice)
    task = "task" if boundary.source else "task_points" if boundary.points else "task_shape"
    phi = boundary.phi.formula() if boundary.phi.size <= 15 or not boundary.phi.is_complete else boundary.phi.name
    letters = join(map(show, boundary.parameters))
    yield voice.say(f"derivation.{task}" + "_cases" * bool(boundary.parameters), phi=phi, parameters=letters)
    if not solved:
        return
    yield Heading(voice.text("derivation.heading_score" if task == "task_shape" else "derivation.heading_weights"), 2)
    yield from derivation.to_weights(boundary, voice)
    yield Heading(voice.text("derivation.heading_shape"), 2)
    found = shapes.findings(boundary)
    account = list(shapes.account(found, voice, True))
    # The figure goes before the list of measures, so that it is not left alone above the next exercise.
    place = len(account) - (isinstance(account[-1], Table) and not account[-1].header)
    if drawn:
        with suppress(SymnltError):  # what has no picture, such as a quadric in five dimensions, goes without
            subject = found if isinstance(found, Shape) else boundary
            account.insert(place, Figure(scene(subject, marks=True, words=voice.figure_word)))
    yield from account
