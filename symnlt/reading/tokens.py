"""Text to tokens. Plain text, Python style, LaTeX and Unicode all end as the same few kinds of token.

Each token keeps its span and the gap before it, because spacing is what tells `4(1)` from an equation number.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple, NoReturn

from symnlt import limits
from symnlt.errors import ReadError, Span
from symnlt.reading import spelling
from symnlt.reading.spelling import SPACE, TIGHT, WIDE


class Token(NamedTuple):
    kind: str  # number, letter, vector, function, relation, accent, and, begin, end, stop, or a mark
    value: str
    start: int
    end: int
    gap: int = TIGHT

    @property
    def span(self) -> Span:
        return self.start, self.end


_Piece = tuple[str, str]  # a token's kind and value

_KNOWN: dict[str, _Piece] = {
    **{text: ("letter", name) for name, sign in spelling.GREEK.items() for text in (name, f"\\{name}", sign)},
    **{text: (mark, mark) for text, mark in spelling.MARKS.items()},
    **{text.capitalize(): ("function", name) for text, name in spelling.FUNCTIONS.items()},  # as in Wolfram's Sqrt[2]
    **{text: ("relation", relation) for text, relation in spelling.RELATIONS.items()},
    **{text: ("and", text) for text in spelling.JOINERS},
    **{lead + text: ("function", name) for text, name in spelling.FUNCTIONS.items() for lead in ("", "\\")},
    **{f"\\var{name}": ("letter", name) for name in ("epsilon", "theta", "phi", "rho")},
    **{"ϵ": ("letter", "epsilon"), "ϕ": ("letter", "phi"), "µ": ("letter", "mu"), r"\ell": ("letter", "l")},
    **{letter: ("letter", letter) for letter in "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **{f"\\{name}": ("accent", name) for name in spelling.ACCENTS},
    **{sign: ("combining", name) for name, sign in spelling.ACCENTS.items()},
    **{r"\widetilde": ("accent", "tilde"), r"\widehat": ("accent", "hat"), r"\overline": ("accent", "bar")},
    **{r"\sqrt": (r"\sqrt", ""), "√": ("function", "sqrt"), "∛": ("function", "cbrt")},
}
del _KNOWN["xi"]  # in plain text this is as often x_i
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ᵀ", "₀₁₂₃₄₅₆₇₈₉"
_SCRIPTS = str.maketrans(_RAISED + _LOWERED, "0123456789-+T0123456789")
_FONTS = r"text|textrm|textit|mathrm|mathit|mathsf|mathbb|mathcal|mbox|operatorname"
_BOLD = r"mathbf|boldsymbol|bm|vec|textbf"
_SCAN = re.compile(
    rf"""(?P<module>\b(?:np|numpy|sp|sympy|math)\.(?=[a-z]))
    |(?P<word>[A-Za-z]+|其中)
    |(?P<number>[0-9]{{1,3}}(?:(?:\\,|[\u2009\u202f])[0-9]{{3}})+(?![0-9])(?:\.[0-9]+)?
        |(?:[0-9]+(?:\.[0-9]+|\.(?=[eE][-+]?[0-9]|\s*[-+*/^,)\]]))?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<aside>\\(?:label|tag|hspace)\*?\s*\{{[^{{}}]*\}}|(?<=\$)\s*%.*?(?=\n|$))
    |(?P<space>\s+)
    |(?P<upright>\{{\\rm\s*\{{\s*(?P<mark>[-+=<>])\s*\}}\s*\}})
    |(?P<environment>\\(?P<edge>begin|end)\s*\{{(?P<name>\w+)\*?\}}(?:(?<=array\}})\s*\{{[lcr ]*\}})?)
    |(?P<font>\\(?P<face>{_FONTS}|{_BOLD})(?![A-Za-z])\s*(?:\{{(?P<many>[^{{}}]*)\}}|(?P<one>[A-Za-z])))
    |(?P<script>[{_RAISED}]+|[{_LOWERED}]+)
    |(?P<other>\\(?:left|right)\.|\\not=|\\[A-Za-z]+|\\.|\*\*|[<>=!~]=|=[<>]|//|\.\.\.|\.[*/^]|\+/-|\{{,\}}|\{{\}}|.)""",
    re.VERBOSE | re.DOTALL,
)
_NAMES = sorted([*spelling.FUNCTIONS, *(name for name in spelling.GREEK if len(name) > 2), "pi"], key=len, reverse=True)


def tokenize(text: str, names: Collection[str] = ()) -> list[Token]:
    """The tokens of `text`, ending in one of kind "stop". `names` are variables, which may be whole words."""
    if len(text) > limits.LENGTH:
        raise ReadError(f"the text has {len(text):,} characters, and the limit is {limits.LENGTH:,}")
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
            for word in _split(found, names, text, start):
                kind, value = ("letter", word) if word in names else _KNOWN[word]
                tokens.append(Token(kind, value, start, start + len(word), gap))
                start, gap = start + len(word), TIGHT
        elif found in _KNOWN:
            tokens.append(Token(*_KNOWN[found], start, end, gap))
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
        if match[2] not in names and (command in _KNOWN or command in spelling.GAPS or match[1] in "\a\b\f\v"):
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
    if unicodedata.decomposition(character).startswith(("<wide>", "<font>")) and character not in "ℯⅇⅈⅆ":
        return unicodedata.normalize("NFKC", character)[0]
    return character


def _refuse(message: str, text: str, span: Span) -> NoReturn:
    raise ReadError(message, text, span)


def _unusual(match: re.Match[str], text: str) -> Iterator[_Piece]:
    """The tokens that one environment, font, script, vulgar fraction or accented letter stands for."""
    found = match[0]
    if match.lastgroup == "environment" and match["name"] in spelling.MATRICES:
        yield match["edge"], match["name"]
    elif match.lastgroup == "upright":  # MathType's {\rm{ + }}
        yield _KNOWN[match["mark"]]
    elif match["face"] == "mathrm" and re.fullmatch("[a-z]?[xyz]+", match["many"] or ""):  # OCR's \mathrm{px}
        yield from (_KNOWN[letter] for letter in match["many"])
    elif match.lastgroup == "font":
        inside = (match["one"] or match["many"]).strip()
        kind, value = _KNOWN.get(inside, ("", ""))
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
            yield ("number", part) if part.isdigit() else _KNOWN[part]
        yield "}", ""
    elif len(found) == 1 and (parts := re.fullmatch("([0-9]+)⁄([0-9]+)", unicodedata.normalize("NFKC", found))):
        yield "frac", ""
        for part in parts.groups():
            yield from [("{", ""), ("number", part), ("}", "")]
    elif len(found) == 1 and len(pair := unicodedata.normalize("NFD", found)) == 2 and set(pair) <= _KNOWN.keys():
        yield from (_KNOWN[part] for part in pair)
    elif found in spelling.REFUSED:
        _refuse(f"{found} {spelling.REFUSED[found]}", text, match.span())
    elif not found.isprintable():
        _refuse(f"there is an invisible character ({found!a}) here. Delete it", text, match.span())
    else:
        _refuse(f"{found} is not part of the notation that symnlt reads", text, match.span())


def is_product(run: str) -> bool:
    """Whether these letters, written side by side, are read as their product."""
    try:
        return len(_split(run, (), run, 0)) == len(run)
    except ReadError:
        return False


def _split(run: str, names: Collection[str], text: str, start: int) -> list[str]:
    """A run of letters as known names and single letters: `2xcos(t)` holds x and cos."""
    span = start, start + len(run)
    if run in ("mu", "nu") and run[1] in names:
        _refuse(f"{run} could be the Greek letter or a product. Write \\{run} or {run[0]}*{run[1]}", text, span)
    if run in names or run in _KNOWN:
        return [run]
    if run in spelling.REFUSED:
        _refuse(f"'{run}' {spelling.REFUSED[run]}", text, span)
    if run == "xi":
        _refuse(r"xi could be the Greek letter, x with a subscript or a product. Write \xi, x_i or x*i", text, span)
    known = [re.escape(name) for name in sorted(names, key=len, reverse=True) if len(name) > 1] + _NAMES
    words: list[str] = re.findall("|".join([*known, "."]), run)
    single = "".join(word for word in words if len(word) == 1)
    coefficients = [letter.lower() for letter in single if letter not in "xyzXYZ" and letter not in names]
    # People write a product of letters in alphabetical order, or as coefficients and then variables. Words are neither.
    ordered = all(a < b for a, b in pairwise(single.lower()))
    leading = len(coefficients) <= 2 and single.lower().startswith("".join(coefficients))
    product = len(coefficients) <= 1 or (len(single) == len(run) and (ordered or leading))  # `cosine` is not cos·i·n·e
    swallowed = any(a in spelling.FUNCTIONS and b in coefficients for a, b in pairwise(words))  # nor `expr` exp(r)
    listed = run.lower() in spelling.WORDS or (
        run.lower() in _KNOWN and len(single) > 1 and run.lower() not in ("mu", "nu")
    )
    called = len(coefficients) > 2 and text[span[1] : span[1] + 1] in ("(", "[")
    if swallowed or listed or called or not product:
        advice = "put * between its letters" if not swallowed else "put the function's argument in brackets"
        _refuse(f"'{run[:30]}' reads as a word. Give the equation alone; or, if it is none, {advice}", text, span)
    if re.search("[a-z]T.", run):
        _refuse("this T looks like a transpose. Write the vectors out, or put * around T", text, span)
    return words
