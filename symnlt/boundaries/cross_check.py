"""An independent check: latex2sympy2 reads the equation, and plain SymPy expands it. It never supplies a weight."""

import re
from dataclasses import replace

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.history import CrossCheck
from symnlt.errors import Undecided
from symnlt.reading.spelling import FUNCTIONS
from symnlt.reading.tree import Equation, Node, letters
from symnlt.typeset import printing

_LAYOUT = re.compile(r"\\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle)(?![a-z])|\\[,;:! ]|[&~]")
_TRUSTED = re.compile(r"[a-cf-zA-DF-HJ-Z](_[0-9]|_\{[0-9]\})?")  # not d, e, E or I, and no prime or accent
_NOT_LATEX = re.compile(rf"[^ -~\s]|(?<![\\a-z])({'|'.join(FUNCTIONS)}|pi)|[0-9.][eE][-+]?[0-9]|[0-9]\\,[0-9]|\\begin")


class _CannotCheck(Exception):
    pass


def cross_checked(boundary: Boundary) -> Boundary:
    """The boundary, with what the second reader made of it in its history. A disagreement raises `Undecided`."""
    return replace(boundary, history=boundary.history._replace(cross_check=_compare(boundary)))


def _compare(boundary: Boundary) -> CrossCheck:
    try:
        theirs = _score(boundary)
    except _CannotCheck as reason:
        return CrossCheck(str(reason))
    difference = sp.expand(theirs - boundary.expr)
    if difference == 0:
        return CrossCheck()
    for shift in range(3):  # equal things can look different, so only a difference in value counts
        point = {
            s: sp.Rational(7 + 3 * i + shift, 11)
            for i, s in enumerate(sorted(theirs.free_symbols | boundary.expr.free_symbols, key=str))
        }
        ours, other = (side.evalf(60, subs=point) for side in (boundary.expr, theirs))
        if not (ours.is_real and other.is_real):
            return CrossCheck("SymPy takes some of this for complex")
        if abs(ours - other) > 1e-40 * (abs(ours) + abs(other)):
            found = sp.sstr(sp.expand(theirs))[:300]
            raise Undecided(
                f"the cross-check disagrees. symnlt read {printing.text(boundary.expr)}, latex2sympy2 {found}"
            )
    return CrossCheck()


def _score(boundary: Boundary) -> sp.Expr:
    source = boundary.source
    if source is None or not source.text:
        raise _CannotCheck("there is no text to read")
    if boundary.history.rewriting:
        raise _CannotCheck("the equation was rewritten, and the second reader only expands")
    if len(source.text) > 2000 or len(boundary.support) > 1000:
        raise _CannotCheck("the equation is too large for the second reader")
    left, *right = (_side(source, side) for side in source.sides)
    return (left - sum(right)) * (-1 if "<" in source.relation else 1) * boundary.history.scale


def _side(source: Equation, side: Node) -> sp.Expr:
    from latex2sympy2 import LatexCalculator

    text, at = "", side.span[0]
    names: dict[str, sp.Symbol] = {}
    for letter in sorted(set(letters(side)), key=lambda letter: letter.span):
        spelling = source.text[slice(*letter.span)].strip("()")
        start = source.text.index(spelling, letter.span[0])
        if start < at or re.search(r"\^(?!\{?\\prime\}?(_|$))|[][]", spelling):
            raise _CannotCheck(f"latex2sympy2 does not read {spelling}")
        alias = spelling if _TRUSTED.fullmatch(spelling) else f"q_{{{10 + len(names)}}}"
        names[re.sub("[_{}]", "", alias)] = sp.Symbol(letter.name)
        text, at = f"{text}{source.text[at:start]}{alias if alias == spelling else f' {alias} '}", start + len(spelling)
    text = (text + source.text[at : side.span[1]]).replace("−", "-").replace("**", "^")
    if found := _NOT_LATEX.search(text):
        raise _CannotCheck(f"latex2sympy2 does not read {found[0]} as it is meant here")
    text = re.sub(r"\^\s*(-?[0-9.]*[0-9])", r"^{\1}", _LAYOUT.sub(" ", text))
    try:
        value = LatexCalculator().parse(text)
    except Exception as error:  # its errors have no common base
        raise _CannotCheck("latex2sympy2 could not read it") from error
    if not isinstance(value, sp.Expr) or value.atoms(sp.core.function.AppliedUndef):
        raise _CannotCheck("latex2sympy2 did not read it as a formula")
    return value.xreplace({s: names.get(re.sub("[_{}]", "", s.name), s) for s in value.free_symbols}).doit()
