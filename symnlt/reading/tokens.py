"""Text to tokens. Plain text, Python style, LaTeX and Unicode all end as the same few kinds of token.

Each token keeps its span and the gap before it, because spacing is what tells `4(1)` from an equation number.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import NamedTuple, NoReturn

from symnlt import limits
from symnlt.errors import Origin, Span, SymnltError
from symnlt.reading import spelling, words
from symnlt.reading.spelling import KNOWN, SPACE, TIGHT, WIDE, Piece


class Token(NamedTuple):
    kind: str  # number, letter, vector, function, relation, accent, and, begin, end, stop, or a mark
    value: str
    start: int
    end: int
    gap: int = TIGHT

    @property
    def span(self) -> Span:
        return self.start, self.end


_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ᵀ", "₀₁₂₃₄₅₆₇₈₉"
_SCRIPTS = str.maketrans(_RAISED + _LOWERED, "0123456789-+T0123456789")
_FONTS = r"text|textrm|textit|mathrm|mathit|mathsf|mathbb|mathcal|mbox|operatorname"
_BOLD = r"mathbf|boldsymbol|bm|vec|textbf"
_SCAN = re.compile(
    rf"""(?P<module>\b(?:np|numpy|sp|sympy|math)\.(?=[a-z]))
    |(?P<word>[A-Za-z]+|其中)
    |(?P<number>[0-9]{{1,3}}(?:(?:\\,|[\u2009\u202f])[0-9]{{3}})+(?![0-9])(?:\.[0-9]+)?
        |(?:[0-9]+(?:\.[0-9]+|\.(?=[eE][-+]?[0-9]|\s*[-+,)\]]|\s+[*/]))?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<aside>\\(?:label|tag|hspace)\*?\s*\{{[^{{}}]*\}}|(?<=\$)\s*%.*?(?=\n|$))
    |(?P<space>\s+)
    |(?P<upright>\{{\\rm\s*\{{\s*(?P<mark>[-+=<>])\s*\}}\s*\}})
    |(?P<environment>\\(?P<edge>begin|end)\s*\{{(?P<name>\w+)\*?\}}(?:(?<=array\}})\s*\{{[lcr ]*\}})?)
    |(?P<font>\\(?P<face>{_FONTS}|{_BOLD})(?![A-Za-z])\s*(?:\{{(?P<many>[^{{}}]*)\}}|(?P<one>[A-Za-z])))
    |(?P<script>[{_RAISED}]+|[{_LOWERED}]+)
    |(?P<other>\\(?:left|right)\.|\\not=|\\[A-Za-z]+|\\.|\*\*|[<>=!~]=|=[<>]|//|\.\.\.|\.[*/^]|\+/-|\{{,\}}|\{{\}}|.)""",
    re.VERBOSE | re.DOTALL,
)


def tokenize(text: str, names: Collection[str] = ()) -> list[Token]:
    """The tokens of `text`, ending in one of kind "stop". `names` are variables, which may be whole words."""
    if len(text) > limits.LENGTH:
        raise SymnltError(f"the text has {len(text):,} characters, and the limit is {limits.LENGTH:,}")
    _check_escapes(text, names)
    tokens: list[Token] = []
    gap, matrices = TIGHT, 0
    for match in _SCAN.finditer(text if text.isascii() else "".join(map(_unstyled, text))):
        group, found, (start, end) = match.lastgroup, match[0], match.span()
        if group == "space":
            gap = max(gap, WIDE if "\n" in found else SPACE)
            continue
        if matrices and found in ("&", "\\\\"):
            tokens.append(Token(found, found, start, end, gap))
        elif found in spelling.GAPS or found == "{}" or group == "module":
            gap = max(gap, spelling.GAPS.get(found, TIGHT))
            continue
        elif group == "aside" or (group == "environment" and match["name"] in spelling.DISPLAYS):
            gap = WIDE
            continue
        elif group == "number":
            tokens.append(Token("number", found, start, end, gap))
        elif group in ("word", "font") and _is_subscript(tokens, name := (match["many"] or found).strip()):
            tokens.append(Token("letter", name, start, end, gap))
        elif group == "word" and len(found) > 1:
            for word in words.split(found, names, text, start):
                kind, value = ("letter", word) if word in names else KNOWN[word]
                tokens.append(Token(kind, value, start, start + len(word), gap))
                start, gap = start + len(word), TIGHT
        elif found in KNOWN:
            tokens.append(Token(*KNOWN[found], start, end, gap))
        else:
            for kind, value in _unusual(match, text):
                matrices += (kind == "begin") - (kind == "end")
                tokens.append(Token(kind, value, start, end, gap))
                gap = TIGHT
        gap = TIGHT
    return [*tokens, Token("stop", "", len(text), len(text), gap)]


def _check_escapes(text: str, names: Collection[str]) -> None:
    r"""In a Python string that is not raw, "\theta" is a tab and then heta, which would be read as h·η."""
    for match in re.finditer(r"([\a\b\f\n\r\t\v])([a-z]+)", text):
        command = "\\" + "abfnrtv"["\a\b\f\n\r\t\v".index(match[1])] + match[2]
        if match[2] not in names and (command in KNOWN or command in spelling.GAPS or match[1] in "\a\b\f\v"):
            message = f'{command} has lost its backslash. In Python, write LaTeX as a raw string: r"{command}"'
            _refuse(message, text, match.span())


def _is_subscript(before: list[Token], word: str) -> bool:
    """Whether this is a name under a letter, as in h_{SEP}."""
    if len(word) < 2 or not (word.isascii() and word.isalpha()):
        return False
    kinds = [token.kind for token in before[-2:]]
    return kinds == ["_", "{"] or (kinds[-1:] == ["_"] and word.isupper())


def _unstyled(character: str) -> str:
    """Full-width and italic forms as plain ones. NFKC on the whole text would turn x² into x2, and ① into 1."""
    styled = unicodedata.decomposition(character).startswith(("<wide>", "<font>"))
    if styled and character not in "ℯⅇⅈⅆ" and not _is_bold(character):
        return unicodedata.normalize("NFKC", character)[0]
    return character


def _is_bold(found: str) -> bool:
    return len(found) == 1 and unicodedata.name(found, "").startswith("MATHEMATICAL BOLD SMALL")


def _refuse(message: str, text: str, span: Span) -> NoReturn:
    raise SymnltError(message, origin=Origin(text, span))


def _unusual(match: re.Match[str], text: str) -> Iterator[Piece]:
    """The tokens that one environment, font, script, vulgar fraction or accented letter stands for."""
    found = match[0]
    if match.lastgroup == "environment" and match["name"] in spelling.MATRICES:
        yield match["edge"], match["name"]
    elif match.lastgroup == "upright":  # MathType's {\rm{ + }}
        yield KNOWN[match["mark"]]
    elif match["face"] == "mathrm" and re.fullmatch("[a-ce-z]?[xyz]+", match["many"] or ""):  # OCR's \mathrm{px}
        yield from (KNOWN[letter] for letter in match["many"])
    elif match.lastgroup == "font":
        inside = (match["one"] or match["many"]).strip()
        kind, value = KNOWN.get(inside, ("", ""))
        if not kind:
            _refuse(f"'{inside[:30]}' is text, not mathematics. Give the equation alone", text, match.span())
        if match["face"] == "mathrm" and inside in ("d", "e", "i"):
            _refuse(f"an upright {inside} is not a parameter. Write a plain {inside}, or exp(1)", text, match.span())
        yield "vector" if kind == "letter" and re.fullmatch(_BOLD, match["face"]) else kind, value
    elif match.lastgroup == "script":
        if found[0] in _RAISED and found[-1].isdigit() and text[match.end() : match.end() + 1] == "√":
            _refuse("this could be a power or the index of the root. Write * after it, or ∛", text, match.span())
        yield from [("^" if found[0] in _RAISED else "_", ""), ("{", "")]
        for part in re.findall("[0-9]+|.", found.translate(_SCRIPTS)):
            yield ("number", part) if part.isdigit() else KNOWN[part]
        yield "}", ""
    elif len(found) == 1 and (parts := re.fullmatch("([0-9]+)⁄([0-9]+)", unicodedata.normalize("NFKC", found))):
        yield "frac", ""
        for part in parts.groups():
            yield from [("{", ""), ("number", part), ("}", "")]
    elif len(found) == 1 and len(pair := unicodedata.normalize("NFD", found)) == 2 and set(pair) <= KNOWN.keys():
        yield from (KNOWN[part] for part in pair)
    elif _is_bold(found):
        yield "vector", unicodedata.normalize("NFKC", found)
    elif found in spelling.REFUSED:
        _refuse(f"{found} {spelling.REFUSED[found]}", text, match.span())
    elif not found.isprintable():
        _refuse(f"there is an invisible character ({found!a}) here. Delete it", text, match.span())
    else:
        _refuse(f"{found} is not part of the notation that symnlt reads", text, match.span())
