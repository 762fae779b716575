"""The numbers that LaTeX would give a worksheet's questions and their parts, where its lists leave no doubt of them."""

import re
from dataclasses import dataclass

from symnlt import limits
from symnlt.reading.numbering import ROMAN

_LAYOUT = "document|frame|multicols|minipage|center|columns?"  # any other environment may be a list of its own
_MARK = re.compile(
    rf"\\(?P<edge>begin|end)\{{(?!(?:{_LAYOUT})\*?\}})(?P<list>\w+)\*?\}}(?:\s*\[(?P<options>[^][]{{0,200}})\])?"
    r"|\\(?P<item>item|(?:bonus)?(?:titled)?question|(?:bonus)?(?:sub)?part)\b(?P<own>\s*(?:<[^<>]*>)?\[)?|\n"
)
_RECOUNTED = re.compile(
    r"\\(?:set|addto|(?:ref)?step)counter\s*\{(?:enum|question|part|subpart)"
    r"|\\(?:label|the)(?:enum|question|part|subpart)|\\setlist[^{}]{0,80}\{[^{}]{0,400}(?:label|resume|start)|\\(?:input|include)\b"
    r"|\\setbeamertemplate\s*\{enumerate"
)
_STYLES = {"arabic": "1", "alph": "a", "Alph": "A", "roman": "i"}


@dataclass
class _List:
    name: str
    style: str  # its first label, or "" if it counts in no known way
    count: int = 0
    is_counted: bool = False  # whether the item in hand is

    @property
    def label(self) -> str:
        if not (self.is_counted and self.style):
            return ""
        if self.style == "1":
            return str(self.count)
        if self.style == "i":
            return ROMAN[self.count - 1] if self.count <= len(ROMAN) else ""
        return chr(ord(self.style) + self.count - 1) if self.count <= 26 else ""


def counted(source: str, expanded: str) -> dict[int, str]:
    r"""Each line's question, such as 7(b). `expanded` is the source after its macros, with no comments.

    >>> text = "\\begin{enumerate}\n\\item A\n\\item B\n\\begin{enumerate}\n\\item C"
    >>> counted(text, text)
    {2: '1', 3: '2', 4: '2', 5: '2(a)'}
    """
    if _RECOUNTED.search(source) or re.search(r"\\if(?!f\b)", expanded):  # a branch may or may not hold an item
        return {}
    styles = "1" if re.search(r"\\documentclass[^{]{0,400}\{(?:ctex)?beamer", source) else "1aiA"
    numbers: dict[int, str] = {}
    lists: list[_List] = []
    line, last, on_line = 1, 0, list[list[str]]()  # `last` is where the previous outermost list stopped
    for mark in _MARK.finditer(expanded + "\n"):
        if mark[0] == "\n":
            if number := _shared(on_line or [_path(lists)]):
                numbers[line] = number
            on_line = []
        elif mark["edge"] == "begin":
            if len(lists) > limits.NESTING:
                return {}
            lists.append(_opened(mark["list"], mark["options"] or "", lists, last, styles))
        elif mark["edge"] and lists:
            on_line = on_line or [_path(lists)]
            closed = lists.pop()
            last = closed.count if not lists and closed.name == "enumerate" else last
        elif lists and mark["item"]:
            # The option of \item is its label, and that of \question its points.
            lists[-1].is_counted = not (mark["own"] and mark["item"] == "item")
            lists[-1].count += lists[-1].is_counted
            on_line.append(_path(lists))
        if len(mark[0]) > 1 and "\n" in mark[0]:
            on_line = []
        line += mark[0].count("\n")
    return numbers


def _opened(name: str, options: str, around: list[_List], last: int, styles: str) -> _List:
    depth = sum(each.name == "enumerate" for each in around)
    usual = {"enumerate": styles[depth : depth + 1], "questions": "1", "parts": "a", "subparts": "i"}
    opened = _List(name, usual.get(name, ""))
    for option in filter(None, map(str.strip, options.split(",") if opened.style else [])):
        key, _, value = (side.strip() for side in option.partition("="))
        if key == "label":
            counter = re.fullmatch(r"(?:\W|\\(?:text)?bf(?:series)?)*\\(\w+)\*\W*", value)
            opened.style = _STYLES.get(counter[1], "") if counter else ""
        elif short := re.fullmatch(r"\(?([1aAi])[.)]?", option):
            opened.style = short[1]
        elif key == "start" and re.fullmatch("[1-9][0-9]{0,3}", value):
            opened.count = int(value) - 1
        elif key == "resume" and not around and not value:
            opened.count = last
        elif not re.fullmatch(r"\w*(?:sep|margin|indent|width)|wide|align|<\+->", key):
            return _List(name, "")
    return opened


def _path(lists: list[_List]) -> list[str]:
    """The labels from the question down, for as far as they are known."""
    labels = [*(each.label for each in lists), ""]
    return labels[: labels.index("")] if labels[0].isdigit() else []


def _shared(paths: list[list[str]]) -> str:
    """The number that holds for all of a line. A question's first part may begin on the question's own line."""
    deepest = max(paths, key=len)
    if any(path != deepest[: len(path)] or not path for path in paths):
        deepest = deepest[:1] if all(path[:1] == deepest[:1] for path in paths) else []
    return "".join([*deepest[:1], *(f"({label})" for label in deepest[1:])])
