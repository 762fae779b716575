"""A run of letters: a product such as `Bxy`, names such as `2xcos`, or a word that has no place in an equation."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise

from symnlt.errors import Origin, SymnltError
from symnlt.reading.spelling import FUNCTIONS, GREEK, JOINERS, KNOWN, REFUSED, WORDS

_NAMES = sorted([*FUNCTIONS, *(name for name in GREEK if len(name) > 2), "pi"], key=len, reverse=True)


def split(run: str, variables: Collection[str], text: str, start: int) -> list[str]:
    """The run, which stands at `start` in the text, as known names and single letters."""
    end = start + len(run)
    if run in variables or (run in KNOWN and not (run in ("mu", "nu") and "u" in variables)):
        return [run]
    named = [re.escape(name) for name in sorted(variables, key=len, reverse=True) if len(name) > 1]
    parts: list[str] = re.findall("|".join([*named, *_NAMES, "."]), run)
    if objection := _objection(run, parts, variables, text[end : end + 1]):
        raise SymnltError(objection, origin=Origin(text, (start, end)))
    return parts


def is_product(run: str) -> bool:
    """Whether these letters, written side by side, are read as their product."""
    try:
        return len(split(run, (), run, 0)) == len(run)
    except SymnltError:
        return False


@lru_cache(maxsize=4096)
def is_mathematics(run: str) -> bool:
    """Whether these letters are read at all: as a product, a function or a Greek letter."""
    try:
        return bool(split(run, (), run, 0)) and run not in JOINERS
    except SymnltError:
        return False


def _objection(run: str, parts: list[str], variables: Collection[str], following: str) -> str | None:
    if run in ("mu", "nu", "xi"):
        return f"{run} could be the Greek letter or two letters. Write \\{run}, {'*'.join(run)} or {'_'.join(run)}"
    if run in REFUSED:
        return f"'{run}' {REFUSED[run]}"
    if re.search("[a-z]T.", run):
        return "this T looks like a transpose. Write the vectors out, or put * around T"
    letters = "".join(part for part in parts if len(part) == 1)
    coefficients = "".join(letter for letter in letters if letter not in "xyzXYZ" and letter not in variables)
    advice = f"'{run[:30]}' reads as a word. Give the equation alone; or, if it is none,"
    if any(name in FUNCTIONS and after in coefficients for name, after in pairwise(parts)):  # `expr` is not exp(r)
        return f"{advice} put the function's argument in brackets"
    # People write a product in alphabetical order, or as a coefficient or two and then variables. Words are neither.
    ordered = all(a < b for a, b in pairwise(letters.lower()))
    leading = len(coefficients) <= 2 and letters.startswith(coefficients)
    repeated = letters == run and len(set(run)) < len(run)  # a product has a power instead: `xx` is AsciiMath's ×
    product = not repeated and (len(coefficients) <= 1 or (letters == run and (ordered or leading)))
    listed = run.lower() in WORDS or (letters == run and len(run) > 1 and run.lower() in KNOWN)
    called = len(coefficients) > 2 and following in ("(", "[")
    return None if product and not listed and not called else f"{advice} put * between its letters"
