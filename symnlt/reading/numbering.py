"""The labels that a document gives its questions and their parts: 7., (b), ii)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]
_NAME = rf"[0-9]{{1,3}}|{'|'.join(reversed(ROMAN))}|[A-Za-z]"
LABEL = re.compile(
    rf"(?<![^\s${{>\"*(\[])(?:\((?:{_NAME})\)|(?:{_NAME})[.)])(?=[\s~}}*]|\\[ ,;q])|（(?:{_NAME})）|^[0-9]{{1,3}}[、．]"
)
# These can be no factor, so they need no run of labels to show what they are.
SURE_LABEL = re.compile(r"\s*(?:(?:[A-Za-z]|[ivx]{2,4})\)|(?:i{2,3}|iv|vi{1,3}|ix)\.(?=\s)|\((?:i{2,3}|iv|vi{1,3})\))")
_BEFORE_LABEL = re.compile(r"(?:[\s>*+\-•\"$&]|\\(?:item\b|text(?:bf)?\{|[\[(])|<[^<>]*>)*+")
_COUNTED = re.compile(r"\\begin\{(?:enumerate|questions)\}|<ol\b")  # lists whose numbers are not in the file


class _Label(NamedTuple):
    typed: str
    indent: int

    @property
    def name(self) -> str:
        return self.typed.strip("()（）.．、")

    @property
    def successors(self) -> list[str]:
        """What could come next. After (i), that is (j) or (ii)."""
        if self.name.isdigit():
            names = [str(int(self.name) + 1)]
        else:
            names = [chr(ord(self.name) + 1)] if len(self.name) == 1 else []
            names += [ROMAN[ROMAN.index(self.name) + 1]] if self.name in ROMAN[:-1] else []
        return [self.typed.replace(self.name, name) for name in names]

    @property
    def style(self) -> str:
        kind = "1" if self.name.isdigit() else "i" if self.name in ROMAN else "A" if self.name.isupper() else "a"
        return self.typed.replace(self.name, kind)


class Numbering:
    """Judged from the labels that begin the lines of a file."""

    def __init__(self, text: str) -> None:
        self.runs: dict[int, set[str]] = {}  # for a line, its labels that follow another or are followed by one
        self.numbers: dict[int, str] = {}  # for a line, the question that it belongs to, such as 7(b)
        self.is_counted = _COUNTED.search(text) is not None
        awaited: dict[str, tuple[int, str]] = {}
        path: list[_Label] = []
        repeated = False  # Markdown counts 1. 1. 1. as 1, 2, 3
        for line, indent, labels, rest in _lines(text):
            for label in labels:
                if earlier := awaited.pop(label.typed, None):
                    self.runs.setdefault(earlier[0], set()).add(earlier[1])
                    self.runs.setdefault(line, set()).add(label.typed)
                awaited |= dict.fromkeys(label.successors, (line, label.typed))
                level = next((at for at, other in enumerate(path) if _ends(other, label)), len(path))
                if level == 0:
                    repeated = path[:1] == [label]
                path[level:] = [label]
            if not labels:
                path = [label for label in path if label.indent < indent]
            if path and path[0].name.isdigit() and not repeated:
                parts = [] if LABEL.search(rest) else path[1:]  # the line may hold several parts
                self.numbers[line] = path[0].name + "".join(f"({part.name})" for part in parts)

    def unlabelled(self, text: str, line: int) -> str:
        """A formula on this line without its label, if a run shows that to be no factor."""
        label = LABEL.match(text)
        if not label or label[0] not in self.runs.get(line, ()):
            return text
        rest = text[label.end() :]
        is_factor = re.search(rf"[-+=]\s*\((?:{_NAME})\)", rest) or re.match(r"\s*[*/^=<>]", rest)  # (1) x + (2) y
        return text if is_factor else re.sub(r"\A(?:[\s~]|\\[ ,;])+", "", rest) or text


def _ends(earlier: _Label, label: _Label) -> bool:
    """Whether the label takes the place of an earlier one, and is no part of it."""
    is_sibling = label.style == earlier.style or label.typed in earlier.successors
    return label.indent < earlier.indent or (label.indent == earlier.indent and is_sibling)


def _lines(text: str) -> Iterator[tuple[int, int, list[_Label], str]]:
    """Each line that is not blank: its number, its indent, its leading labels, and the rest."""
    line, counted = 1, 0
    for found in re.finditer(r"(?m)^([^\S\n]*+)\S.*", text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        row, labels, at = found[0], list[_Label](), 0
        while len(labels) < 3 and (gap := _BEFORE_LABEL.match(row, at)) and (label := LABEL.match(row, gap.end())):
            labels.append(_Label(label[0], label.start() if labels else len(found[1])))
            at = label.end()
        yield line, len(found[1]), labels, row[at:]
