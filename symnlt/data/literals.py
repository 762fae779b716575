"""Exact cells, such as 1/3, sqrt(2)/2 and \\frac{\\pi}{4}. The reader of equations reads them, and nothing is run."""

import re
from fractions import Fraction
from typing import Any

from symnlt.errors import SymnltError

MOST = 2_000  # different cells with a root or π in one file, each of which takes up to a millisecond
_LONGEST = 60  # characters

_FRACTION = re.compile(r"([-+]?[0-9]+)/([1-9][0-9]*)")
_WORD = r"\\?(?:sqrt|pi)|\\[dt]?frac|[√∛π½⅓⅔¼¾]"
_PARTS = re.compile(rf"(?:{_WORD}|[-+−*·/(){{}}. 0-9])+")
_QUOTIENT = re.compile(r"\(?[-+−]?[0-9.]+ ?/ ?[0-9.]+\)?")
_DATE = re.compile(r"0\d+/\d+|\d+/0\d+|(19|20)\d\d/(\d\d?|(19|20)\d\d)|(1[0-2]|[1-9])/(19\d\d|20(?!00|48)\d\d)")


def is_literal(cell: str) -> bool:
    """Whether it is spelt as an exact number. A month or a season is not, although it looks like a fraction.

    >>> [is_literal(cell) for cell in ["-1/3", "1 + sqrt(2)", "2019/20", "3/2021", "1/2/3", "1-2"]]
    [True, True, False, False, False, False]
    """
    if len(cell) > _LONGEST or _DATE.fullmatch(cell) or not _PARTS.fullmatch(cell):
        return False
    return bool(_QUOTIENT.fullmatch(cell) or re.search(_WORD, cell))


def plain_fraction(cell: str) -> Fraction | None:
    """The usual case, which needs no algebra."""
    return Fraction(int(parts[1]), int(parts[2])) if (parts := _FRACTION.fullmatch(cell)) else None


def literal(cell: str) -> Any:
    """Its value, in SymPy. Raises SymnltError unless it is one real number."""
    from symnlt.polynomials.expansion import Expander
    from symnlt.reading.lists import read_list

    first, *more = read_list(cell, spaces=False)
    value = Expander(cell).value(first)
    if more or value.free_symbols:
        raise SymnltError("it is not one number")
    return value
