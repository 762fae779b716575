"""A quiz as Moodle XML: a category for each exercise, and a cloze question for each variant."""

import math
import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from symnlt.errors import printable
from symnlt.marking.slips import Slip
from symnlt.notes.accounts.of_check import likely
from symnlt.notes.blocks import Text
from symnlt.notes.render import html
from symnlt.notes.voice import Voice
from symnlt.teaching.online import Item, add, as_xml, exercise_name
from symnlt.teaching.prompts import Choice, Gap, Prompt

# Moodle finds a gap's end and its parts by these signs, and turns references back into signs only afterwards.
_IN_A_GAP = str.maketrans({sign: f"&#{ord(sign)};" for sign in "{}~\\"})
_LONGEST_NAME = 200  # a category's name is cut at 255 characters


def moodle_xml(exercises: Sequence[Sequence[Item]], title: str, stamp: str, voice: Voice) -> bytes:
    """`stamp` tells this quiz from another of the same title, whose questions would else share its categories."""
    root = Element("quiz")
    # A slash would begin a subcategory, and Moodle strips whatever looks like a tag from a name.
    folder = printable(title)[:_LONGEST_NAME].translate(str.maketrans("/<>", "∕‹›"))
    for number, items in enumerate(exercises, 1):
        name = exercise_name(number, voice)
        path = f"$course$/top/{f'{folder} ({stamp})' if folder.strip() else stamp}/{name}"
        add(add(root, "question", type="category"), "category/text", path)
        for item in items:
            question = add(root, "question", type="cloze")
            add(question, "name/text", f"{name} {item.exercise.code}")
            add(add(question, "questiontext", format="html"), "text", _cloze(item, voice))
            add(add(question, "generalfeedback", format="html"), "text", item.solution)
            add(question, "penalty", 0)
    return as_xml(root)


def _cloze(item: Item, voice: Voice) -> str:
    share = math.lcm(*(len(prompt.gaps) or 1 for prompt in item.prompts))  # of each thing asked, in whole marks

    def feedback(slip: Slip | None) -> str:
        return f"#{_inside(likely(slip, voice))}" if slip else ""

    def gap(prompt: Prompt, gap: Gap) -> str:
        wrong = "".join(f"~%0%{number}:0{feedback(slip)}" for number, slip in gap.slips.items())
        return f"{{{share // len(prompt.gaps)}:NUMERICAL:={gap.right}:0{wrong}}}"

    def offer(prompt: Prompt, choice: Choice) -> str:
        text = choice.text if prompt.in_words else (f"({choice.letter}) ", *choice.text)
        return f"{'=' if choice.is_right else ''}{_inside(text)}{feedback(choice.slip)}"

    def choose(prompt: Prompt) -> str:
        layout = "MULTICHOICE" if prompt.in_words else "MULTICHOICE_V"  # a drop-down list cannot show mathematics
        return f"<div>{{{share}:{layout}:{'~'.join(offer(prompt, choice) for choice in prompt.choices)}}}</div>"

    return item.body(voice, gap, choose, _outside)


def _inside(text: Text) -> str:
    """Moodle decodes a gap's references once and then takes the result for HTML, so < must be escaped twice."""
    return html.inline(text, tex=True).replace("&", "&amp;").translate(_IN_A_GAP)


def _outside(markup: str) -> str:
    """A teacher's own {1:SA:=x} or {#1} stays text. TeX never has a brace before a colon or #."""
    return re.sub(r"\{(?=[0-9]*:|#)", "&#123;", markup)
