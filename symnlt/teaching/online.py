"""What a question says on a screen, in Moodle and in Canvas alike. Only their gaps and lists differ."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from symnlt.notes.blocks import Block, Paragraph, Text
from symnlt.notes.render import html
from symnlt.notes.render.terminal import as_plain
from symnlt.notes.voice import Voice
from symnlt.teaching.handout import conventions
from symnlt.teaching.prompts import Gap, Prompt
from symnlt.teaching.variants import Variant


class Item(NamedTuple):
    """One variant of one exercise."""

    exercise: Variant
    prompts: list[Prompt]
    solution: str  # as HTML

    def body(
        self,
        voice: Voice,
        gap: Callable[[Prompt, Gap], str],
        choose: Callable[[Prompt], str],
        guard: Callable[[str], str],
    ) -> str:
        """The question as one line of HTML. `guard` keeps text from being taken for the platform's own marks."""

        def line(text: Text) -> str:
            return guard(html.inline(text, tex=True))

        parts = [guard(html.render(self._opening(voice), tex=True))]
        for prompt in self.prompts:
            note = f" {line(prompt.note)}" if prompt.note else ""
            label = line(voice.text("quizzes.label", label=self.exercise.label(prompt.name, voice)))
            parts.append(f"<p><strong>{label}</strong>{note}</p>")
            fields = [f"{line(each.before)} {gap(prompt, each)}" for each in prompt.gaps]
            rows = (fields[start : start + prompt.across] for start in range(0, len(fields), prompt.across))
            parts.append(f"<p>{'<br>'.join(map(' &emsp; '.join, rows))}</p>" if fields else choose(prompt))
        return "".join(parts).replace("\n", " ")

    def _opening(self, voice: Voice) -> Iterator[Block]:
        exercise = self.exercise
        yield voice.say("pages.code", code=exercise.code)
        yield from exercise.question(voice)
        sentences = conventions([exercise], voice)
        if any(prompt.gaps for prompt in self.prompts):
            sentences.append(voice.text("quizzes.whole_numbers"))
        if sentences:
            yield Paragraph(voice.joined(sentences, "pages.next_sentence"))


def exercise_name(number: int, voice: Voice) -> str:
    return as_plain(voice.text("pages.exercise", number=number))


def add(parent: Element, path: str, text: object = None, /, **attributes: str) -> Element:
    """New elements along a path such as "name/text", each inside the last. The innermost has the text."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.attrib.update(attributes)
    parent.text = None if text is None else str(text)
    return parent


def as_xml(root: Element) -> bytes:
    indent(root)
    legal = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", " ", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{legal}\n'.encode()
