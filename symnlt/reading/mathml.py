"""Presentation MathML as the LaTeX that prints the same, so that one grammar reads both."""

import re
from xml.etree.ElementTree import Element

from symnlt.reading.spelling import FUNCTIONS, KNOWN, unread

_ROWS = {"math", "mrow", "mstyle", "mpadded", "mtd"}
_UNSEEN = {"annotation", "annotation-xml", "mphantom", "none", "maligngroup", "malignmark"}
_FORMS = {
    ("mfrac", 2): r"\frac{{{}}}{{{}}}",
    ("mroot", 2): r"\sqrt[{1}]{{{0}}}",
    ("msup", 2): "{}^{{{}}}",
    ("msub", 2): "{}_{{{}}}",
    ("msubsup", 3): "{}_{{{}}}^{{{}}}",
}
_ACCENTS = {
    **dict.fromkeys("~˜\u0303", "tilde"),
    **dict.fromkeys("^ˆ\u0302", "hat"),
    **dict.fromkeys("¯‾―_\u0304\u0305", "bar"),
    **dict.fromkeys("˘\u0306", "breve"),
    **dict.fromkeys("ˇ\u030c", "check"),
    **dict.fromkeys("→\u20d7", "vec"),
    **dict.fromkeys("˙\u0307", "dot"),
}
_CHARACTERS = {ord(c): "\\" + c for c in "{}$%&"} | {0x2061: "", 0x2062: "", 0x2063: ",", 0x2064: "+"}


def latex_of(element: Element) -> str:
    """An element with no known meaning leaves a mark with its name, which the grammar refuses."""
    tag = element.tag
    if tag in _UNSEEN:
        return ""
    if tag in ("mi", "mn", "mo", "mtext"):
        return _leaf(element)
    if tag == "mspace":
        width = re.fullmatch(r"([0-9]*\.?[0-9]+)em", element.get("width", ""))
        return r"\quad " if width and float(width[1]) >= 1 else " "
    parts = [latex_of(child) for child in element]
    if tag in _ROWS:
        return _row([(element.text or "").strip(), *parts])  # Wikipedia's source has LaTeX directly inside <math>
    if tag == "semantics" and parts:
        return parts[0]
    if tag == "msqrt":
        return rf"\sqrt{{{_row(parts)}}}"
    if tag == "mfenced":
        opener, closer = (element.get(*end).translate(_CHARACTERS) for end in (("open", "("), ("close", ")")))
        return opener + element.get("separators", ",").strip()[:1].join(parts) + closer
    if tag in ("mtr", "mlabeledtr"):
        return (element.text or "") + " & ".join(parts[1:] if tag == "mlabeledtr" else parts)
    if tag == "mtable":
        return r"\begin{array}{l}" + r" \\ ".join(parts) + r"\end{array}"
    if tag == "mover" and len(parts) == 2 and (accent := _ACCENTS.get("".join(element[1].itertext()).strip())):
        return rf"\{accent}{{{parts[0]}}}"
    if tag == "mfrac" and re.fullmatch("0[a-z]*", element.get("linethickness", "")):
        return unread("mfrac linethickness") + f"{{{_row(parts)}}}"
    if tag == "msup" and len(parts) == 2 and not parts[1].strip("′'"):
        return parts[0] + parts[1]
    if form := _FORMS.get((tag, len(parts))):
        return form.format(*parts)
    return unread(tag) + f"{{{_row(parts)}}}"


def _leaf(element: Element) -> str:
    typed = " ".join("".join(element.itertext()).split())
    text = typed.translate(_CHARACTERS)
    if typed in FUNCTIONS and typed != "sqrt":
        return rf"\{typed} "
    if element.tag == "mtext" and re.search(r"[^\W\d]", typed) and KNOWN.get(typed, ("",))[0] != "pi":
        return rf"\text{{ {text} }}" if len(typed) > 1 else rf"\text{{{text}}}"
    if element.tag == "mi" and "bold" in element.get("mathvariant", ""):
        return rf"\mathbf{{{text}}}"
    if element.tag == "mi" and element.get("mathvariant") == "normal" and typed.isascii() and typed.isalpha():
        return rf"\mathrm{{{text}}}"
    return text


def _row(parts: list[str]) -> str:
    """Side by side, with a blank where two letters would run into a word, or digits into a subscript."""
    row: list[str] = []
    for part in filter(None, parts):
        if row and row[-1][-1].isalpha() and part[0].isalnum():
            row.append(" ")
        row.append(part)
    return "".join(row).strip()
