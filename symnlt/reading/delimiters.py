r"""Where a formula begins and ends: between $…$, \(…\), \[…\] or an environment. What is outside is no operand."""

import re
from collections.abc import Iterator
from typing import NamedTuple, NoReturn

from symnlt.errors import Origin, Span, SymnltError
from symnlt.reading import spelling, words
from symnlt.reading.numbering import SURE_LABEL

RELATION = re.compile(
    "|".join(
        re.escape(sign) + ("(?![A-Za-z])" if sign[-1].isalpha() else "")
        for sign in sorted([*spelling.RELATIONS, *"＝＜＞"], key=len, reverse=True)
        if sign != "in"
    )
)
EQUALS = "(?<![<>=!])==?"
MARK = re.compile(r"(?<!\\)(?:\$|\\[][()])")
BULLET = re.compile(r"\s*(?:[•◦▪‣●○■]|[*>](?=\s))")  # none of these could be a sign
CONTINUES_OUTSIDE = "the formula seems to go on outside its marks. Put the whole of it inside one pair"

_OPENER = re.compile(rf"\\begin\s*\{{((?:{spelling.DISPLAY_NAME})\*?)\}}|\\ensuremath\{{|\\.|\$`|\$\$?|`+", re.DOTALL)
_BRACE = re.compile(r"\\.|[{}]")
_CLOSERS = {"$": "$", "$$": "$$", "$`": "`$", r"\(": r"\)", r"\[": r"\]", r"\ensuremath{": "}"}
# What follows the first dollar sign in "$5, or $6" and in "$5 for $x$".
_PRICE = re.compile(r"[0-9][0-9.,]*+(?:[^=<>≤≥^\\]*[\s(，。：]|[-–/]|\s[^=<>≤≥^\\]*[A-Za-z]{3}[^=<>≤≥^\\]*)")
_OPERAND = r"(?:[0-9)²³]|(?<![A-Za-z])[A-Za-z])"
_LEADS_IN = re.compile(rf"(?:{_OPERAND} *(?:[+=<^×·≤≥]|(?<= )>)|(?:[²³]|\^\w|(?<![A-Za-z])[xyz]) *[-−]) *\Z")
_LEADS_ON = re.compile(
    r" *(?:[²³^]|\\textsuperscript"
    rf"|(?:[+=<>×·≤≥]|[<>]=|(?<= )(?:\*|{'|'.join(spelling.SPOKEN)}) ) *-?(?:[0-9(\\$]|[A-Za-z](?![A-Za-z])))"
)
# What changes only the look of a line, or is printed elsewhere: emphasis, colours, thin spaces and footnotes.
_STYLE = re.compile(
    r"\\(?:text)?color\{[^{}]*\}\{?|\\(?:text(?:bf|it|rm|sf)|emph|[mf]box|underline|alert)\{"
    r"|\\(?:only|onslide|uncover|visible|alert)<[^<>]*>\{?|\\(?:allowbreak|nobreak|nolinebreak)\b|(?<!\\)\\[,;:! ]"
    rf"|\\footnote{spelling.GROUP}|\[\^\w+\]|\{{#[^{{}}]*\}}|\{{(?=\\color)|\}}|[\xa0\u2009\u202f]"
    r"|(?<![^ ])[*_]++(?! )|(?<![ *_])[*_]++(?![\w(])"
)
# With no operator: a factor that touches the marks, as in $y = 3$x, but not the number of the next item; or a term
# after a dash that is no punctuation.
_FACTOR_BEFORE = re.compile(r"(?<![\w.])[0-9]+(?:\.[0-9]+)?\Z")
_FACTOR_AFTER = re.compile(
    r"[0-9]*[a-z](?![A-Za-z.)])|[xyz](?![A-Za-z])|/?[0-9]++(?![.)、．）])|\([-+−0-9 ]*[xyz][-+−0-9 xyz]*\)"
    r"|(?:\$|\\\()[xyz][^=<>$\\]{0,20}(?:\$|\\\))| *[-−] *(?:[0-9.]+[xyz](?![A-Za-z])|[xyz](?:[²³^]|\s*\Z))"
)
_OPERATOR = r"[-+−=<>≤≥*/^×·÷±]|\\(?:cdot|times|div|pm|mp|[lg]eq?)(?![A-Za-z])"
OPENS_WITH_OPERATOR = re.compile(rf"\s*(?:{_OPERATOR})")
_ENDS_WITH_OPERATOR = re.compile(rf"(?<![_^])(?:{_OPERATOR})\Z")
_NEARBY = 60  # characters beside a formula, which hold a change of style and then a term

# Blanks that were a tab before the text was pasted.
_COLUMN_GAP = re.compile(r"(?<=[\w)}])(?:[ \xa0]{2,}|[\u2003\u3000]+)(?=[\w(]|\\frac|[-+−][0-9.]+\s*\Z)")

_CHINESE_NAME = r"[\u4e00-\u9fff]*(?:[圆圓线線面式]|方程|函数)(?:[为為是][:：]?|[:：])?"
_NAME = re.compile(rf"\s*(?:(?P<word>[A-Za-z]{{2,}})[A-Za-z0-9_. ]{{0,40}}[:：]|(?P<chinese>{_CHINESE_NAME}))")


# After 直线 or 椭圆: a name that is set off by a blank, or a C or an l that is the only letter but for the variables.
_MORE_NAME = re.compile(
    r" *(?:(?:[A-Z]{1,2}|[a-w]|\\ell|[ΓΩℓ])[_0-9₀-₉{}'′]*|[0-9]+)(?= +(?:[^-−+*/^=<>:：\s]|[-−]\S))"
    r"| *[CEOl][_0-9₀-₉]*(?=[xyz(\\])(?=(?:\\[a-z]++|[^A-Za-w])*+\Z)"
)


class Marked(NamedTuple):
    """Where a formula stands in a text, with its marks and without."""

    outer: Span
    inner: Span


def marked(text: str, *, backticks: bool = False) -> Iterator[Marked]:
    r"""Each formula between marks. A price, an escaped \$ and a mark that is never closed open none.

    >>> text = r"For $5, draw $y=x$ and \(y=2\)."
    >>> [text[slice(*formula.inner)] for formula in marked(text)]
    ['y=x', 'y=2']
    """
    at = 0
    absent: set[str] = set()  # remembered, or a text of openers alone would take quadratic time
    while opener := _OPENER.search(text, at):
        at = opener.end()
        closer = _closer(opener, backticks)
        if closer is None or closer in absent:
            continue
        end = _end_of_group(text, at) if closer == "}" else text.find(closer, at)
        while end > 0 and closer == "$" and text[end - 1] == "\\" and text[end - 2] != "\\":
            end = text.find(closer, end + 1)
        if end < 0:
            absent.add(closer)
        elif closer != "$" or not _is_price(text, at, end):
            outer = opener.start(), end + len(closer)
            yield Marked(outer, outer if opener[1] else (at, end))
            at = outer[1]


def _closer(opener: re.Match[str], backticks: bool) -> str | None:
    if opener[1]:
        return rf"\end{{{opener[1]}}}"
    return opener[0] if backticks and opener[0][0] == "`" else _CLOSERS.get(opener[0])


def _end_of_group(text: str, start: int) -> int:
    depth = 1
    for brace in _BRACE.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.start()
    return -1


def _is_price(text: str, start: int, end: int) -> bool:
    opens_another = text[end + 1 : end + 2].strip() not in ("", ".", ",")
    return opens_another and _PRICE.fullmatch(text[start : min(end, start + 200)]) is not None


def dangles(text: str) -> bool:
    """Whether it ends with an operator or a relation, so that more must follow."""
    return _ENDS_WITH_OPERATOR.search(text.rstrip()[-8:]) is not None


def continues_outside(text: str, formula: Marked) -> bool:
    """As in `y = $x^2$` and `$y = x^2$ + 1`. A dash beside a formula is a bullet or punctuation."""
    start, end = formula.outer
    before = plain(text[max(0, start - _NEARBY) : start])[-20:]
    after = plain(text[end : end + _NEARBY])
    after_formula = re.search(r"(?:\$|\\\)) *[-+−=<>] *\Z", before)
    factor = _FACTOR_BEFORE.search(before) or _FACTOR_AFTER.match(after)
    return bool(after_formula or factor or _LEADS_IN.search(before) or _LEADS_ON.match(after))


def plain(prose: str) -> str:
    """Text outside all formulas, with a blank for each change of style."""
    return _STYLE.sub(" ", prose)


def blank(text: str) -> str:
    """As many blanks, so that what follows keeps its place and its line."""
    return re.sub(".", " ", text)


def isolated(text: str) -> str:
    """A text that gives one equation, with all but that and its conditions blanked out.

    >>> isolated("- Draw $y = kx$ in red")
    '       $y = kx$'
    """
    formulas = list(marked(text, backticks=True))
    if not formulas:
        for mark in re.finditer(rf"{MARK.pattern}|`", text):
            if text[: mark.start()].strip("$` \n") and text[mark.end() :].strip("$` \n.,"):
                _refuse("this mark has no partner. Put the formula between a pair of them", text, mark.span())
        _check_tilde(text)
        return _COLUMN_GAP.sub(lambda gap: "\t" * len(gap[0]), _without_name(text))
    chosen = _equation_among(text, formulas)
    (start, end), (first, last) = chosen.outer, chosen.inner
    if continues_outside(text, chosen):
        _refuse(CONTINUES_OUTSIDE, text, chosen.outer)
    if re.search(rf"\w *(?:{RELATION.pattern}) *[-\w]", text[:start]):
        _refuse("a relation stands before the formula. Give the equation first, then its conditions", text, (0, start))
    formula = blank(text[:start]) + text[start:first] + _without_name(text[first:last].replace("\t", " "))
    tail = re.sub(r"(?<![\\0-9])%.*", lambda comment: blank(comment[0]), text[end:])
    if not RELATION.search(tail):
        return formula + text[last:end]
    if last == end:  # an environment has no closing mark to give way to the comma
        formula = formula[: (last := formula.rindex(r"\end"))]
    return formula + ",".ljust(end - last) + _as_conditions(tail)


def _check_tilde(text: str) -> None:
    """TeX's ~ is a blank, but where an equation lacks its relation, ~ is likely that: R writes y ~ x^2."""
    equation = re.split(r"[,，;]|[ ~][(（](?=[^()]*[<>≤≥])", text, maxsplit=1)[0] if "~" in text else ""
    if (tilde := re.search(r"(?<=[\w)}]) *~ *(?=[-\w(\\])", equation)) and not RELATION.search(equation):
        _refuse("~ is not an exact relation. Write =, < or >", text, tilde.span())


def _equation_among(text: str, formulas: list[Marked]) -> Marked:
    """The first formula with a relation, together with any that were split off it, as in `$x^2+y^2$ $=4$`."""
    joined = formulas[:1]
    for formula in formulas[1:]:
        last = joined[-1]
        right = text[slice(*formula.inner)].lstrip()
        touches = not text[last.outer[1] : formula.outer[0]].strip(" ")
        if touches and (dangles(text[max(last.inner[0], last.inner[1] - 20) : last.inner[1]]) or RELATION.match(right)):
            joined[-1] = Marked((last.outer[0], formula.outer[1]), (last.inner[0], formula.inner[1]))
        elif touches and OPENS_WITH_OPERATOR.match(right):
            _refuse("this could go on from the formula before it. Join them, or delete one", text, formula.outer)
        else:
            joined.append(formula)
    related = [formula for formula in joined if RELATION.search(text, *formula.inner)]
    if not related and len(joined) > 1:
        _refuse("there are several formulas here, and none is an equation. Give one", text, joined[1].outer)
    return (related or joined)[0]


def _as_conditions(tail: str) -> str:
    """What follows an equation, up to the end of its last condition."""
    formulas = list(marked(tail, backticks=True))
    related = [formula.outer[1] for formula in formulas if RELATION.search(tail, *formula.inner)]
    if related and not RELATION.search(tail, related[-1]):
        return tail[: related[-1]] + re.split(r"[^\s)）]", tail[related[-1] :], maxsplit=1)[0]
    return tail


def _without_name(text: str) -> str:
    """Blanks out a bullet, a label such as `b)`, and a name: `eq1:`, `Circle 2:` or 椭圆. The grammar reads `C_1:`."""
    for pattern in (BULLET, SURE_LABEL):
        if found := pattern.match(text):
            text = blank(found[0]) + text[found.end() :]
    name = _NAME.match(text)
    if name is None or (name["word"] and (words.is_product(name["word"]) or name["word"] in spelling.KNOWN)):
        return text
    bare = name["chinese"] and name[0][-1] not in ":："
    if bare and (more := _MORE_NAME.match(text, name.end())):
        span = more.span()
        _refuse("this could be part of the name or a factor. Write : after the name", text, span)
    return blank(name[0]) + text[name.end() :]


def _refuse(cause: str, text: str, span: Span) -> NoReturn:
    raise SymnltError(cause, origin=Origin(text, span))
