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
from symnlt.reading.spelling import BREAK, KNOWN, SPACE, TIGHT, WIDE, Piece


class Token(NamedTuple):
    kind: str  # number, letter, vector, function, relation, accent, and, begin, end, stop, or a mark
    value: str
    start: int
    end: int
    gap: int = TIGHT

    @property
    def span(self) -> Span:
        return self.start, self.end


TOO_DEEP = f"this is nested more than {limits.NESTING} deep, which is the limit"
TOO_MANY_DIGITS = f"this number has more than {limits.DIGITS:,} digits, which is the limit"
_LONG = 20_000  # characters, which take the grammar a tenth of a second

_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ᵀ", "₀₁₂₃₄₅₆₇₈₉"
_SCRIPTS = str.maketrans(_RAISED + _LOWERED, "0123456789-+T0123456789")
_FONTS = r"text|textrm|textit|mathrm|mathit|mathsf|mathbb|mathcal|mbox|operatorname"
_BOLD = r"mathbf|boldsymbol|bm|vec|textbf"
_SCAN = re.compile(
    rf"""(?P<module>\b(?:np|numpy|sp|sympy|math)\.(?=[A-Za-z]))
    |(?P<word>(?<=\^)T|[A-Za-z]+|其中)
    |(?P<number>[0-9]{{1,3}}(?:(?:\\,|[\u2009\u202f])[0-9]{{3}})+(?![0-9])(?:\.[0-9]+)?
        |(?:[0-9]+(?:\.[0-9]+|\.(?=[eE][-+]?[0-9]|\s*[-+,)\]]|\s+[*/]))?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<aside>\\(?:label|tag|hspace)\*?\s*\{{[^{{}}]*\}})
    |(?P<row>\\\\\[[-0-9. ]+[a-z]{{2}}\])
    |(?P<space>\s+)
    |(?P<upright>\{{\\rm\s*\{{\s*(?P<mark>[-+=<>])\s*\}}\s*\}})
    |(?P<environment>\\(?P<edge>begin|end)\s*\{{(?P<name>\w+)\*?\}}
        (?:(?<=array\}})\s*\{{[lcr ]*\}}|{spelling.DISPLAY_ARGUMENTS}))
    |(?P<unread>{spelling.UNREAD})
    |(?P<font>\\(?P<face>{_FONTS}|{_BOLD})(?![A-Za-z])\s*(?:\{{(?P<many>[^{{}}]*)\}}|(?P<one>[A-Za-z]|\\[A-Za-z]+)))
    |(?P<script>[{_RAISED}]+|[{_LOWERED}]+)
    |(?P<other>\\(?:left|right)\.|\\not=|\\[A-Za-z]+|\\.|\*\*|[<>=!~]=|=[<>]|//|\.\.\.|\.[*/^]|\+/-|\{{,\}}|\{{\}}|.)""",
    re.VERBOSE | re.DOTALL,
)


def tokenize(text: str, names: Collection[str] = ()) -> list[Token]:
    """The tokens of `text`, ending in one of kind "stop". `names` are variables, which may be whole words."""
    check_length(text)
    if len(text) > _LONG:
        _check_ahead(text)
    _check_escapes(text, names)
    tokens: list[Token] = []
    runs: list[range] = []  # the tokens of each run of letters that was split
    gap, matrices, aligned = TIGHT, 0, False
    for match in _SCAN.finditer(text if text.isascii() else "".join(map(spelling.unstyled, text))):
        group, found, (start, end) = match.lastgroup, match[0], match.span()
        found = "\\\\" if group == "row" else found
        if group == "space":
            gap = max(gap, BREAK if "\n" in found or "\r" in found else WIDE if "\t" in found else SPACE)
            continue
        if matrices and found in ("&", "\\\\"):
            tokens.append(Token(found, found, start, end, gap))
        elif aligned and found == "&":  # it lines rows up, and parts no cells
            gap = BREAK
            continue
        elif found in spelling.GAPS or found == "{}" or group == "module":
            gap = max(gap, spelling.GAPS.get(found, TIGHT))
            continue
        elif group == "aside" or (group == "environment" and match["name"] in spelling.DISPLAYS):
            gap, aligned = max(gap, WIDE), aligned or group == "environment"
            continue
        elif group == "number":
            tokens.append(Token("number", found, start, end, gap))
        elif group in ("word", "font") and _is_subscript(tokens, name := (match["many"] or found).strip()):
            tokens.append(Token("letter", name, start, end, gap))
        elif group == "word" and len(found) > 1:
            parts = words.split(found, names, text, start)
            if len(parts) > 1:
                runs.append(range(len(tokens), len(tokens) + len(parts)))
            for word in parts:
                kind, value = ("letter", word) if word in names else KNOWN[word]
                tokens.append(Token(kind, value, start, start + len(word), gap))
                start, gap = start + len(word), TIGHT
        elif found in KNOWN:
            tokens.append(Token(*KNOWN[found], start, end, gap))
        else:
            for kind, value in _unusual(match, text, tokens[-1].kind if tokens else ""):
                matrices += (kind == "begin") - (kind == "end")
                tokens.append(Token(kind, value, start, end, gap))
                gap = TIGHT
        gap = TIGHT
    tokens.append(Token("stop", "", len(text), len(text), gap))
    for run in runs:
        _check_spacing(tokens, run, text, names)
    return tokens


def check_length(text: str) -> None:
    if len(text) > limits.LENGTH:
        raise SymnltError(f"the text has {len(text):,} characters, and the limit is {limits.LENGTH:,}")


def _check_ahead(text: str) -> None:
    """Refuses at once what the grammar would refuse only when it got there."""
    if digits := re.search(f"(?<![0-9])[0-9]{{{limits.DIGITS + 1}}}", text):
        _refuse(TOO_MANY_DIGITS, text, digits.span())
    depth = 0
    for bracket in re.finditer(r"[][(){}]", text):
        depth = depth + 1 if bracket[0] in "([{" else max(0, depth - 1)
        if depth > limits.NESTING:
            _refuse(TOO_DEEP, text, bracket.span())


def _check_spacing(tokens: list[Token], run: range, text: str, names: Collection[str]) -> None:
    """Letters that stand apart from the operands beside them are a word, as in `y le r` and `4 cm`, and no product."""
    first, last, after = tokens[run[0]], tokens[run[-1]], tokens[run[-1] + 1]
    letters = [tokens[index].value for index in run if tokens[index].kind == "letter"]
    coefficients = [letter for letter in letters if letter not in "xyzXYZ" and letter not in names]
    if len(letters) < len(run) or not coefficients:
        return
    before = tokens[run[0] - 1]  # the stop, if the run comes first
    # A command such as \pi cannot be written without the blank after it.
    follows = first.gap == SPACE and before.kind in ("number", "letter", ")") and text[before.start] != "\\"
    leads = after.gap == SPACE and after.kind in ("number", "letter", "frac")
    opens = run[0] == 0 and after.gap == SPACE and after.kind == "("
    if leads or ((follows or opens) and coefficients == letters):
        word = text[first.start : last.end]
        cause = f"'{word[:30]}' reads as a word. Give the equation alone; or, if it is none, put * between its letters"
        _refuse(cause, text, (first.start, last.end))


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


def _is_unit(font: re.Match[str]) -> bool:
    r"""As in 4\text{ m} and 4\,\mathrm{m}. OCR sets letters upright too, but then more of the term follows."""
    if font["face"] == "mathrm":
        return not re.match(r"\s*(?:[A-Za-z(]|\\mathrm)", font.string[font.end() : font.end() + 20])
    return font["face"] in ("text", "textrm", "mbox")


def _refuse(message: str, text: str, span: Span) -> NoReturn:
    raise SymnltError(message, origin=Origin(text, span))


def _unusual(match: re.Match[str], text: str, before: str) -> Iterator[Piece]:
    """The tokens that one environment, font, script, vulgar fraction or accented letter stands for.

    `before` is the kind of the token before it.
    """
    found = match[0]
    if match.lastgroup == "environment" and match["name"] in spelling.MATRICES:
        yield match["edge"], match["name"]
    elif found == spelling.CONDITIONAL:
        cause = "only TeX could tell whether this is printed. Make its condition a switch of \\newif, or take it out"
        _refuse(cause, text, match.span())
    elif match.lastgroup == "unread" and found[1] == "\\":
        cause = f"the value of {found[1:-1]} cannot be known without running TeX"
        _refuse(f"{cause}. Write the value out, or define it once with \\newcommand", text, match.span())
    elif match.lastgroup == "unread":
        cause = f"what the element <{found[1:-1]}> shows here cannot be read"
        _refuse(f"{cause}. Write that part out, or put the formula between marks", text, match.span())
    elif match.lastgroup == "upright":  # MathType's {\rm{ + }}
        yield KNOWN[match["mark"]]
    elif match["face"] == "mathrm" and re.fullmatch("[a-ce-z]?[xyz]+", match["many"] or ""):  # OCR's \mathrm{px}
        yield from (KNOWN[letter] for letter in match["many"])
    elif (
        match.lastgroup == "font"
        and re.fullmatch(_BOLD, match["face"])
        and (marked := re.fullmatch(r"\s*(\\[A-Za-z]+|[A-Za-z])('*)(?:_([0-9A-Za-z]))?\s*", match["many"] or ""))
        and KNOWN.get(marked[1], ("",))[0] == "letter"
    ):  # the prime or the subscript may be inside: \mathbf{x'}
        yield "vector", KNOWN[marked[1]][1]
        yield from (KNOWN[prime] for prime in marked[2])
        if marked[3]:
            yield from [("_", ""), ("number" if marked[3].isdigit() else "letter", marked[3])]
    elif match.lastgroup == "font":
        inside = (match["one"] or match["many"]).strip()
        kind, value = KNOWN.get(inside, ("", ""))
        if not kind:
            _refuse(f"'{inside[:30]}' is text, not mathematics. Give the equation alone", text, match.span())
        if match["face"] == "mathrm" and inside in ("d", "e", "i"):
            _refuse(f"an upright {inside} is not a parameter. Write a plain {inside}, or exp(1)", text, match.span())
        if kind == "letter" and inside not in "xyzXYZ" and before in ("number", "}", ")") and _is_unit(match):
            _refuse(f"this {inside} looks like a unit. Delete it, or write a plain {inside}", text, match.span())
        yield "vector" if kind == "letter" and re.fullmatch(_BOLD, match["face"]) else kind, value
    elif match.lastgroup == "script":
        if found[0] in _RAISED and found[-1].isdigit() and text[match.end() : match.end() + 1] == "√":
            _refuse("this could be a power or the index of the root. Write * after it, or ∛", text, match.span())
        yield from [("^" if found[0] in _RAISED else "_", ""), ("{", "")]
        for part in re.findall("[0-9]+|.", found.translate(_SCRIPTS)):
            yield ("number", part) if part.isdigit() else KNOWN[part]
        yield "}", ""
    elif len(found) == 1 and (parts := re.fullmatch("([0-9]+)⁄([0-9]+)", unicodedata.normalize("NFKC", found))):
        if before in ("letter", "}", ")"):
            _refuse(f"{found} could be a factor, or what a PDF gives for a sign. Write * or =", text, match.span())
        yield "frac", ""
        for part in parts.groups():
            yield from [("{", ""), ("number", part), ("}", "")]
    elif len(found) == 1 and len(pair := unicodedata.normalize("NFD", found)) == 2 and set(pair) <= KNOWN.keys():
        yield from (KNOWN[part] for part in pair)
    elif spelling.is_bold(found):
        yield "vector", KNOWN.get(plain := unicodedata.normalize("NFKC", found), ("", plain))[1]
    elif found in spelling.REFUSED:
        _refuse(f"{found} {spelling.REFUSED[found]}", text, match.span())
    elif not found.isprintable():
        _refuse(f"there is an invisible character ({found!a}) here. Delete it", text, match.span())
    else:
        _refuse(f"{found} is not part of the notation that symnlt reads", text, match.span())
