"""A formula in Presentation MathML. latex2mathml converts it, and here it is spaced as TeX would space it."""

import re
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from symnlt.errors import SymnltError

_DROPPED = re.compile(r"(?<=\\\\)\[\w+\]|\\big[lr]")  # the space between rows, and sizes that browsers pad
_THIN = "0.167em"


@lru_cache(maxsize=1024)
def mathml(latex: str) -> str:
    """One `math` element. Raises `SymnltError` if the LaTeX is malformed."""
    try:
        math = convert_to_element(_DROPPED.sub("", latex))
    except Exception as error:  # its errors have no class in common
        raise SymnltError(f"cannot set {latex!r:.60} as MathML") from error
    for element in math.iter():
        element.text = element.text and unescape(element.text)  # `tostring` escapes all that needs it
    for parent in math.iter():
        _space(parent)
    return tostring(math, encoding="unicode")


def _space(parent: Element) -> None:
    if parent.tag in ("msup", "msubsup") and parent[-1].text in ("′", "″"):  # which stand high by themselves
        primed = Element("mrow")
        primed.extend([parent[0], parent[-1]])
        parent[:] = [primed, *parent[1:-1]]
        parent.tag = "mrow" if parent.tag == "msup" else "msub"
    shown = [
        child for child in parent if child.tag != "mspace" and (child.tag != "mtext" or (child.text or "").strip())
    ]
    for before, child, after in zip([None, *shown], shown, [*shown[1:], None], strict=False):
        text = child.text or ""
        if child.tag in ("mi", "mo") and text in ("+", "−", "±", "∓"):
            child.tag = "mo"
            child.set("form", "infix" if _ends_operand(before) else "prefix")
        elif child.tag == "mo" and (text in ("|", "/") or child.get("fence")):
            child.attrib.update(lspace="0", rspace="0", stretchy=child.get("fence", "false"))
        elif child.tag == "mi" and re.fullmatch("[Α-Ω]", text):
            child.set("mathvariant", "normal")
        elif child.tag in ("mi", "mo") and re.fullmatch("[a-z]{2,}", text):  # the name of a function
            spaced = after is not None and after.tag != "mo"
            child.tag = "mo"
            child.attrib.update(lspace=_THIN if _ends_operand(before) else "0", rspace=_THIN if spaced else "0")


def _ends_operand(element: Element | None) -> bool:
    return element is not None and (element.tag != "mo" or element.text in (")", "]", "}", "|", "‖", "!", "…"))
