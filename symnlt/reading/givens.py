"""A conic in words: `ellipse; foci (±3, 0); vertices (±5, 0)`, or `椭圆，焦点为(±3, 0)，离心率为 3/5`.

Names are looked for, and what follows each is its value, which the grammar reads later.
"""

import re
from collections.abc import Iterator

from symnlt import limits
from symnlt.errors import Origin, SymnltError

_NAMES = {
    "center": "cent(?:er|re)(?:e?d)?|中心|圆心",
    "focus": "focus|foci|focal points?|[左右上下两]?个?焦点",
    "co_vertex": "co-?vert(?:ex|ices)|(?:end ?points|ends) of (?:the )?(?:minor|conjugate) axis|[短虚]轴的?端点",
    "vertex": "vert(?:ex|ices)|(?:end ?points|ends) of (?:the )?(?:major|transverse) axis|[长实]轴的?端点|[左右]?顶点",
    "through": "(?:pass(?:es|ing)? )?through(?: the points?)?|points?|经?过点?",
    "directrix": "directri(?:x|ces)|[左右上下]?准线",
    "asymptote": "asymptotes?|渐近线",
    "tangent": "tangents?(?: to)?(?: the lines?)?|切线",
    "eccentricity": "eccentricity|离心率",
    "radius": "radius|半径",
    "diameter": "diameter|直径",
    "semi_axes": "semi-?axes|半轴",
    "a": "semi-?(?:major|transverse)(?: axis)?|[长实]半轴|半[长实]轴",
    "b": "semi-?(?:minor|conjugate)(?: axis)?|[短虚]半轴|半[短虚]轴",
    "2a": "(?:major|transverse) axis|[长实]轴",
    "2b": "(?:minor|conjugate) axis|[短虚]轴",
    "c": "半焦距",
    "2c": "distance between (?:the )?foci|焦距",
    "latus_rectum": "latus rectum|focal width|通径",
    "axis": "axis(?: of symmetry)?|对称轴",
    "tilt": "tilt(?:ed)?|倾斜?角",
    "direction": "open(?:s|ing)?|开口",
}
# Words that are a whole fact.
_PHRASES = {
    "circle|圆": [("kind", "circle")],
    "ellipse|椭圆": [("kind", "ellipse")],
    "parabola|抛物线": [("kind", "parabola")],
    "hyperbola|双曲线": [("kind", "hyperbola")],
    "(?:rectangular|equilateral) hyperbola|等轴双曲线": [("kind", "hyperbola"), ("eccentricity", "sqrt(2)")],
    "horizontal(?: (?:major |transverse )?axis)?": [("tilt", "0")],
    "vertical(?: (?:major |transverse )?axis)?": [("tilt", "90°")],
}
_LETTERS = {"a": "a", "b": "b", "c": "c", "e": "eccentricity", "r": "radius"}
_WAYS = {"up": "上", "down": "下", "left": "左", "right": "右"}
_AXES = {"x": "y = 0", "y": "x = 0"}

_WORDS = [*_NAMES.values(), *_PHRASES]
_ANY = re.compile(
    "|".join(f"(?<![a-z-])(?:{words})(?![a-z])" for words in _WORDS) + r"|(?<![\w\\])[abcer](?=\s*=)", re.I
)
_BEFORE = re.compile(r"(?:[\s:：=为是在的长]|坐标|方程|等于|(?:are|is|at|of|by|length|the)\b)*", re.I)
_AFTER = re.compile(
    r"(?:[\s,;.，；。、的且]|一[个条]|已知|\b(?:and|with|whose|has|having|its|the|an?|one|of|length)\b)*$", re.I
)
_AND = r"\s*(?:,|，|、|\band\b|和|与)\s*"


def read_givens(text: str) -> list[tuple[str, str | list[str]]]:
    """Each fact's name, as `conic` has it, and the text of its value.

    >>> read_givens("ellipse with foci (±3, 0); major axis 10")
    [('kind', 'ellipse'), ('focus', '(±3, 0)'), ('a', '(10)/2')]
    """
    if len(text) > limits.DESCRIPTION:
        raise SymnltError(f"the description has {len(text):,} characters, and the limit is {limits.DESCRIPTION:,}")
    found = list(_names(text))
    ends = [name.start() for name in found] + [len(text)]
    if not found or _AFTER.sub("", text[: ends[0]], count=1):
        remedy = "Write facts such as: ellipse; foci (±3, 0); vertices (±5, 0)"
        raise SymnltError("this is not the name of a fact", remedy, origin=Origin(text, (0, ends[0])))
    facts: list[tuple[str, str | list[str]]] = []
    for name, end in zip(found, ends[1:], strict=True):
        value = _AFTER.sub("", text[name.end() : end], count=1)
        value = value[(_BEFORE.match(value) or name).end() :]
        facts += _facts(name[0], value, Origin(text, (name.start(), end)))
    return facts


def _names(text: str) -> Iterator[re.Match[str]]:
    """The longest name at each place where one begins: 圆心 and not 圆."""
    at = 0
    while first := _ANY.search(text, at):
        rivals = (re.compile(f"(?:{word})(?![a-z])", re.I).match(text, first.start()) for word in _WORDS)
        name = max(filter(None, [first, *rivals]), key=re.Match.end)
        at = name.end()
        if not re.search(r"(?<![a-z])[xy][- ]?$", text[: name.start()]) or name[0].lower() != "axis":  # on the x axis
            yield name


def _facts(words: str, value: str, origin: Origin) -> list[tuple[str, str | list[str]]]:
    if phrase := next((facts for spelling, facts in _PHRASES.items() if re.fullmatch(spelling, words, re.I)), None):
        if value:
            raise SymnltError(f"'{value.lstrip('; ,，；')[:30]}' is not the name of a fact", origin=origin)
        return list(phrase)
    name = _LETTERS.get(words.lower()) or next(
        n for n, spelling in _NAMES.items() if re.fullmatch(spelling, words, re.I)
    )
    if axis := re.fullmatch(r"(on|along|parallel to|平行于)? ?(?:the )?([xy])[- ]?(?:axis|轴上?)", value, re.I):
        letter = axis[2].lower()
        if name in ("focus", "vertex", "2a", "axis") and axis[1] in ("parallel to", "平行于"):
            return [("tilt", "0" if letter == "x" else "90°")]
        if name in ("focus", "vertex", "2a", "axis", "directrix", "asymptote", "tangent"):
            return [(name if name in ("directrix", "asymptote", "tangent") else "axis", _AXES[letter])]
    if not value and name in ("2a", "axis") and re.match(r"horizontal|vertical", origin.text[origin.span[1] :], re.I):
        return []
    if not value:
        raise SymnltError(f"the value of '{words}' is missing", origin=origin)
    if name == "direction":
        way = (
            way
            for way, word in _WAYS.items()
            if re.fullmatch(f"(?:to the )?{way}(?:wards?)?|[向朝]{word}", value, re.I)
        )
        return [(name, next(way, value))]
    if name == "diameter":
        return [("kind", "circle"), ("vertex", value) if "," in value else ("radius", f"({value})/2")]
    if name in ("2a", "2b", "2c"):
        return [("axis", value) if name == "2a" and "=" in value else (name[1], f"({value})/2")]
    if name in ("directrix", "asymptote", "tangent"):
        return [(name, re.split(_AND, value))]
    if name == "tilt" and not re.search("°|circ|degree|pi|π|tan|^0$", value):
        raise SymnltError(f"{value} could be degrees or radians", f"Write {value}°, or a multiple of π", origin=origin)
    return [(name, value)]


def points_in(text: str) -> list[str]:
    """The text of each point, with names dropped and ± taken both ways.

    >>> points_in("F1(1 ± sqrt(5), 2) and the origin")
    ['(1 + sqrt(5), 2)', '(1 - sqrt(5), 2)', '(0, 0)']
    """
    text = re.sub(r"(?:the )?origin|(?:坐标)?原点", "(0, 0)", text, flags=re.I).translate(
        str.maketrans("（），", "(),")
    )
    text = re.sub(r"\\left|\\right|\$", "", text)
    points, depth, start, last = [], 0, 0, 0
    for bracket in re.finditer(r"[][()]", text):
        if bracket[0] in "([":
            start, depth = start if depth else bracket.start(), depth + 1
        elif not (depth := depth - 1):
            lead = re.fullmatch(
                rf"(?:{_AND})?\s*(?:点?[A-Z]_?\{{?[0-9₁₂']?\}}?)?\s*(±|\\pm|\+/?-)?\s*", text[last:start]
            )
            if lead is None:
                break
            point, last = text[start : bracket.end()], bracket.end()
            points += [point, _negated(point)] if lead[1] else both_signs(point)
    if text[last:].strip() or not points:
        raise SymnltError("write each point in brackets, as in (3, 0) (-3, 0)", origin=Origin(text, (last, len(text))))
    return points


def _negated(point: str) -> str:
    return "(" + ", ".join(f"-({coordinate})" for coordinate in point[1:-1].split(",")) + ")"


def both_signs(text: str) -> list[str]:
    """The text with its ± as + and as −. A ∓ goes the other way."""
    plain = re.sub(r"\\mp(?![a-z])", "∓", re.sub(r"\\pm(?![a-z])|\+/-|\+-", "±", text))
    if plain.count("±") > 1:
        cause = "two ± could give two values, with the signs alike, or four"
        raise SymnltError(cause, "Write each one out", origin=Origin(plain, (plain.index("±"), plain.rindex("±") + 1)))
    return [plain.translate(str.maketrans("±∓", signs)) for signs in ("+-", "-+")] if "±" in plain else [text]
