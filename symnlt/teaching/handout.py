"""The pages that are made of exercises: the students' sheet, the key, and the worked solutions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple

from symnlt.boundaries.contents import Contents
from symnlt.boundaries.derivation import BoundaryLike, as_boundary
from symnlt.boundaries.description import Description
from symnlt.boundaries.history import Through
from symnlt.errors import SymnltError
from symnlt.notes.blocks import Blanks, Block, Heading, PageBreak, Paragraph, Table, Text
from symnlt.notes.document import Document
from symnlt.notes.voice import Voice
from symnlt.teaching.exercise import Exercise, askable, instruction, usual

Copy = Literal["solutions", "questions", "answers"]

_ROOM = 2  # the least lines of space for the working of each thing asked
_MOST_ROOM = 10  # so that two exercises share a page


class _Entry(NamedTuple):
    """An exercise, or None for the gap that a refused one leaves, and what heads it."""

    exercise: Exercise | None
    name: Text
    notes: list[Text]


def handout(
    boundaries: Iterable[BoundaryLike] | BoundaryLike,
    *,
    copy: Copy = "solutions",
    ask: str | Iterable[str] | None = None,
    points: float | Fraction | None = None,
    title: str = "",
    figures: bool = True,
    lang: str = "en",
    accent: str = "tilde",
) -> Document:
    """Sets each boundary, or equation, as an exercise.

    `copy` is "solutions" for the working, "questions" for the students' sheet, or "answers" for the key. `ask` names
    what is asked, as a list or as in "weights, kind, foci"; by default the weights, the kind and the side. `points` is
    what each exercise is worth; by default one for each thing asked. `figures` draws each boundary in the solutions.
    `lang` and `accent` are as for `explain`. Raises `SymnltError` for a boundary or a question that cannot be read.

    """
    several = boundaries if isinstance(boundaries, Iterable) and not isinstance(boundaries, str) else [boundaries]
    asked, worth = questions_in(ask), points_in(points)
    exercises = [Exercise(each, asked or usual(each), worth).without_repeats() for each in map(as_boundary, several)]
    if not exercises:
        raise SymnltError("a handout needs at least one boundary")
    return pages(exercises, copy, Voice(lang, accent), title=title, figures=figures)


def questions_in(ask: str | Iterable[str] | None) -> tuple[str, ...]:
    asked = askable(ask.split(",") if isinstance(ask, str) else ask or ())
    # Every shape gives these two the same answer, which must not earn two points.
    return tuple(name for name in asked if name != "vertex" or "vertices" not in asked)


def points_in(points: float | Fraction | None) -> Fraction | None:
    if points is not None and not 0 < points <= 1000:
        raise SymnltError(f"an exercise is worth more than 0 points and at most 1,000, not {points}")
    return None if points is None else Fraction(str(points))


def pages(
    exercises: Sequence[Exercise | None],
    copy: Copy,
    voice: Voice,
    *,
    title: str = "",
    figures: bool = True,
    source: Contents | None = None,
) -> Document:
    """None stands for an exercise that was refused. `source` is the file of which these are the entries."""
    voice = replace(voice, advises=False)
    entries = [_Entry(each, *_place(index, source, voice)) for index, each in enumerate(exercises)]
    match copy:
        case "questions":
            blocks = _sheet(entries, voice)
        case "answers":
            blocks = _key(entries, voice)
        case "solutions":
            blocks = _solutions(entries, voice, figures)
        case _:
            raise SymnltError(f"the copy is solutions, questions or answers, not {copy!r:.40}")
    return Document(tuple(blocks), voice.lang, title)


def _place(index: int, source: Contents | None, voice: Voice) -> tuple[Text, list[Text]]:
    """A document that numbers its questions gets no other numbers, which could be taken for its own."""
    if source is None:
        return voice.text("pages.exercise", number=index + 1), []
    line = voice.text("derivation.line", number=source.entries[index][0])
    number = source.numbers[index] if source.numbers else index + 1
    return (voice.text("pages.exercise", number=number), [line]) if number else (line, [])


def stack(copies: Iterable[Document]) -> Document:
    """Many students' copies in one document, each on pages of its own and under its own title."""
    first, *others = copies
    blocks = list(first.blocks)
    for other in others:
        blocks.append(PageBreak())
        if other.title:
            blocks.append(Heading((other.title,), 0))
        blocks += other.blocks
    return Document(tuple(blocks), first.lang, first.title)


def _sheet(entries: Sequence[_Entry], voice: Voice) -> Iterator[Block]:
    exercises = [entry.exercise for entry in entries if entry.exercise]
    yield Blanks((voice.text("pages.name"), voice.text("pages.student_id")), across=True)
    shared = len(exercises) > 1 and len({each.asked for each in exercises}) == 1
    if shared:
        yield Paragraph(_instruction(exercises, voice))
    total = voice.text("pages.total", points=_points(sum((each.worth for each in exercises), Fraction()), voice))
    yield Paragraph(voice.joined([*conventions(exercises, voice), total], "pages.next_sentence"))
    for entry in entries:
        yield from _opening(entry, voice, with_points=True)
        if (each := entry.exercise) is None:
            continue
        if shared:
            if each.text:
                yield Paragraph((each.text,))
            rows = [(voice.text("pages.given"), each.briefly(voice))]
            if "weights" in each.asked:
                rows.append((voice.text("pages.map"), (each.phi,)))
            yield Table((), tuple(rows))
            yield from each.variables(voice)
        else:
            yield from each.question(voice)
        labels = tuple(each.label(name, voice) for name in each.asked)
        yield Blanks(labels, min(_ROOM * len(labels), _MOST_ROOM))


def _instruction(exercises: Sequence[Exercise], voice: Voice) -> Text:
    asked = exercises[0].asked
    weights = voice.text("pages.task", phi=voice.text("pages.the_map"))
    sentences = [voice.text("pages.for_each"), instruction(asked, voice, weights)]
    if "kind" in asked and any(each.boundary.parameters for each in exercises):
        sentences.append(voice.text("pages.with_parameters"))
    return voice.joined(sentences, "pages.next_sentence")


def conventions(exercises: Sequence[Exercise], voice: Voice) -> list[Text]:
    """What fixes the sign of the score, where an answer depends on it."""
    signed = [each.boundary for each in exercises if {"weights", "side"} & set(each.asked)]
    needed = {
        "pages.convention_rewritten": any(
            each.history.rewriting and each.history.rewriting.likeness for each in signed
        ),
        "pages.conventions": any(each.source for each in signed),
        "pages.convention_facts": any(isinstance(each.history.given, Description) for each in signed),
        "pages.convention_points": any(isinstance(each.history.given, Through) for each in signed),
    }
    return [voice.text(key) for key, applies in needed.items() if applies]


def _key(entries: Sequence[_Entry], voice: Voice) -> Iterator[Block]:
    for entry in entries:
        yield from _opening(entry, voice, level=3)
        if each := entry.exercise:
            yield from each.key(voice)


def _solutions(entries: Sequence[_Entry], voice: Voice, figures: bool) -> Iterator[Block]:
    for entry in entries:
        yield from _opening(entry, voice)
        if each := entry.exercise:
            yield from each.question(voice)
            yield from each.working(voice)
            if figures and (figure := each.figure(voice)):
                yield figure


def _opening(entry: _Entry, voice: Voice, *, level: int = 1, with_points: bool = False) -> list[Block]:
    exercise, name, notes = entry
    if exercise is None:
        return [Heading(name, level, voice.joined(notes)), Paragraph(voice.text("pages.left_out"))]
    if exercise.code:
        notes = [*notes, voice.text("pages.code", code=exercise.code)]
    if with_points or exercise.points is not None:
        notes = [*notes, _points(exercise.worth, voice)]
    return [Heading(name, level, voice.joined(notes))]


def _points(points: Fraction, voice: Voice) -> Text:
    return voice.text("pages.point") if points == 1 else voice.text("pages.points", points=f"{float(points):g}")
