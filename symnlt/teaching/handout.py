"""One exercise of a handout: the question, and unless it is the students' copy, the solution and a figure."""

from collections.abc import Iterator
from contextlib import suppress

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.description import Description
from symnlt.boundaries.feature_map import CompleteMap
from symnlt.boundaries.history import Through
from symnlt.errors import SymnltError
from symnlt.figures.scene import scene
from symnlt.geometry.classification import findings
from symnlt.geometry.shape import Shape
from symnlt.notes.accounts import of_boundary, of_shape
from symnlt.notes.blocks import Block, Figure, Heading, Table
from symnlt.notes.voice import Voice
from symnlt.reading.tree import Equation
from symnlt.typeset.formula import join
from symnlt.typeset.printing import show


def exercise(boundary: Boundary, number: int, voice: Voice, *, solved: bool, drawn: bool) -> Iterator[Block]:
    if number == 1 and boundary.source:
        yield voice.say("derivation.conventions")
    yield Heading(voice.text("derivation.exercise", number=number))
    yield from of_boundary.statement(boundary, voice)
    asks_weights = isinstance(boundary.history.given, Equation | Through | Description)
    task = _task(boundary)
    phi = (
        boundary.phi.formula()
        if boundary.phi.size <= 15 or not isinstance(boundary.phi, CompleteMap)
        else boundary.phi.name
    )
    letters = join(map(show, boundary.parameters))
    yield voice.say(task, phi=phi, parameters=letters)
    if not solved:
        return
    yield Heading(voice.text("derivation.heading_weights" if asks_weights else "derivation.heading_score"), 2)
    yield from of_boundary.to_weights(boundary, voice)
    yield Heading(voice.text("derivation.heading_shape"), 2)
    found = findings(boundary)
    account = list(of_shape.account(found, voice, True))
    # The figure goes before the list of measures, so that it is not left alone above the next exercise.
    place = -1 if isinstance(account[-1], Table) and not account[-1].header else len(account)
    if drawn:
        with suppress(SymnltError):  # what has no picture, such as a quadric in five dimensions, goes without
            subject = found if isinstance(found, Shape) else boundary
            account.insert(place, Figure(scene(subject, marks=True, lang=voice.lang)))
    yield from account


def _task(boundary: Boundary) -> str:
    match boundary.history.given:
        case Equation():
            return "derivation.task_cases" if boundary.parameters else "derivation.task"
        case Description():
            return "derivation.task_facts"
        case Through():
            return "derivation.task_points"
    return "derivation.task_shape_cases" if boundary.parameters else "derivation.task_shape"
