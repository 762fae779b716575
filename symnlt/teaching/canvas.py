"""A quiz as a QTI 1.2 package, laid out as Canvas exports one: a group for each exercise, which draws one variant.

An item is of one type. Where it has only choices they are drop-down lists. Where it has numbers to type, a choice is
typed too, as its letter.
"""

import io
import zipfile
from collections.abc import Sequence
from itertools import count
from xml.etree.ElementTree import Element

from symnlt.notes.render import html
from symnlt.notes.render.terminal import as_plain
from symnlt.notes.voice import Voice
from symnlt.teaching.online import Item, add, as_xml, exercise_name
from symnlt.teaching.prompts import Choice, Gap, Prompt

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_META = "http://canvas.instructure.com/xsd/cccv1p0"
_META_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}  # as a Chinese keyboard may type them

Blank = list[tuple[str, bool]]  # each listed text, and whether it is right


def canvas_zip(exercises: Sequence[Sequence[Item]], title: str, stamp: str, voice: Voice) -> bytes:
    """`stamp` goes into every identifier, since Canvas takes a second import of one for an update."""
    name = f"symnlt_{stamp}"
    assessment, meta = f"{name}/{name}.xml", f"{name}/assessment_meta.xml"
    parts = {
        "imsmanifest.xml": _manifest(name, assessment, meta),
        assessment: _assessment(exercises, name, title or stamp, voice),
        meta: _meta(name, title or stamp, sum(float(items[0].exercise.worth) for items in exercises)),
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as package:
        for path, root in parts.items():
            entry = zipfile.ZipInfo(path)  # with no date, so that the same quiz is the same bytes
            entry.external_attr = 0o644 << 16
            package.writestr(entry, as_xml(root), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _manifest(name: str, assessment: str, meta: str) -> Element:
    root = Element("manifest", identifier=f"{name}_manifest", xmlns=_MANIFEST)
    metadata = add(root, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(root, "organizations")
    resources = add(root, "resources")
    quiz = add(resources, "resource", identifier=name, type="imsqti_xmlv1p2")
    add(quiz, "file", href=assessment)
    add(quiz, "dependency", identifierref=f"{name}_meta")
    add(add(resources, "resource", identifier=f"{name}_meta", type=_META_TYPE, href=meta), "file", href=meta)
    return root


def _meta(name: str, title: str, points: float) -> Element:
    root = Element("quiz", identifier=name, xmlns=_META)
    settings = {"title": title, "quiz_type": "assignment", "points_possible": points, "allowed_attempts": 1}
    for tag, value in (settings | {"shuffle_answers": "false", "scoring_policy": "keep_highest"}).items():
        add(root, tag, value)
    return root


def _assessment(exercises: Sequence[Sequence[Item]], name: str, title: str, voice: Voice) -> Element:
    root = Element("questestinterop", xmlns=_QTI)
    section = add(add(root, "assessment", ident=name, title=title), "section", ident="root_section")
    for number, items in enumerate(exercises, 1):
        heading = exercise_name(number, voice)
        group = add(section, "section", ident=f"{name}_{number}", title=heading)
        selection = add(group, "selection_ordering/selection")
        add(selection, "selection_number", 1)
        add(selection, "selection_extension/points_per_item", float(items[0].exercise.worth))
        for item in items:
            code = item.exercise.code
            _item(add(group, "item", ident=f"{name}_{code.replace('-', '_')}", title=f"{heading} {code}"), item, voice)
    return root


def _item(element: Element, item: Item, voice: Voice) -> None:
    is_typed = any(prompt.gaps for prompt in item.prompts)
    text, blanks = _with_blanks(item, is_typed, voice)
    kind = "fill_in_multiple_blanks_question" if is_typed else "multiple_dropdowns_question"
    metadata = add(element, "itemmetadata/qtimetadata")
    for label, entry in {"question_type": kind, "points_possible": float(item.exercise.worth)}.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
    presentation, processing = add(element, "presentation"), add(element, "resprocessing")
    add(presentation, "material/mattext", f"<div>{text}</div>", texttype="text/html")
    add(processing, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    always = add(processing, "respcondition", **{"continue": "Yes"})
    add(always, "conditionvar/other")
    add(always, "displayfeedback", feedbacktype="Response", linkrefid="general_fb")
    numbers = count(1)
    for blank, listed in blanks.items():
        response = add(presentation, "response_lid", ident=f"response_{blank}")
        add(response, "material/mattext", blank)
        labels, entries = add(response, "render_choice"), [(str(next(numbers)), *entry) for entry in listed]
        for ident, spelling, _ in entries:
            add(add(labels, "response_label", ident=ident), "material/mattext", spelling, texttype="text/plain")
        scoring = add(processing, "respcondition")
        right = next(ident for ident, _, is_right in entries if is_right)
        add(scoring, "conditionvar/varequal", right, respident=f"response_{blank}")
        add(scoring, "setvar", f"{100 / len(blanks):.2f}", varname="SCORE", action="Add")
    feedback = add(element, "itemfeedback", ident="general_fb")
    add(feedback, "flow_mat/material/mattext", item.solution, texttype="text/html")


def _with_blanks(item: Item, is_typed: bool, voice: Voice) -> tuple[str, dict[str, Blank]]:
    """The question's text, and its blanks by name. In a typed blank, Canvas takes everything listed for right."""
    blanks: dict[str, Blank] = {}

    def blank(listed: Blank) -> str:
        blanks[name := f"gap{len(blanks) + 1}"] = listed
        return f"[{name}]"

    def gap(_: Prompt, gap: Gap) -> str:
        return blank([(spelling, True) for spelling in _spellings(gap.right)])

    def choose(prompt: Prompt) -> str:
        lines = [f"({each.letter}) {html.inline(each.text, tex=True)}" for each in prompt.choices]
        if is_typed:
            right = next(each for each in prompt.choices if each.is_right)
            field = blank([(spelling, True) for spelling in _letters(right, prompt.in_words)])
            lines.append(html.inline(voice.text("quizzes.type_letter")))
            return f"<p>{'<br>'.join(lines)} {field}</p>"
        field = blank([(_listed_as(each, prompt.in_words), each.is_right) for each in prompt.choices])
        return f"<p>{field if prompt.in_words else '<br>'.join([*lines, field])}</p>"

    # A word joiner keeps a teacher's own "[gap1]" from becoming a blank.
    return item.body(voice, gap, choose, lambda markup: markup.replace("[gap", "[\u2060gap")), blanks


def _listed_as(choice: Choice, in_words: bool) -> str:
    """A choice in a drop-down list, which cannot show TeX."""
    return as_plain(choice.text) if in_words else f"({choice.letter}) {as_plain(choice.text)}"


def _spellings(number: int) -> list[str]:
    """Canvas compares text, so each way in which a student may type the number is listed."""
    size = abs(number)
    plain, *others = ["-", "−", "- ", "–"] if number < 0 else ["", "+"] if number else ["", "+", "-"]
    forms = [f"{plain}{digits}" for digits in (size, f"{size}.0", f"{size}.00", f"{size}.", f"{size:,}")]
    return list(dict.fromkeys([*forms, *(f"{mark}{size}" for mark in others), str(number).translate(_WIDE)]))


def _letters(choice: Choice, in_words: bool) -> list[str]:
    letter, name = choice.letter, as_plain(choice.text)
    forms = [letter, f"({letter})", f"{letter})", f"{letter}.", f"（{letter}）", letter.translate(_WIDE)]
    return [*forms, name, f"({letter}) {name}"] if in_words else forms
