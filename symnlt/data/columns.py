"""Which column a variable stands for. A DataFrame and a data file follow this one rule, so they cannot disagree."""

from collections.abc import Sequence
from unicodedata import normalize

_MARKS = dict.fromkeys(map(ord, "_{} "))


def named(columns: Sequence[str], name: str) -> list[int]:
    """The columns with this name, or failing that with one that differs only as X_1 and x₁ do from x1."""
    exact, plain = [j for j, title in enumerate(columns) if title and title == name], _plain(name)
    return exact or [j for j, title in enumerate(columns) if title and _plain(title) == plain]


def by_name(columns: Sequence[str], variables: Sequence[str]) -> list[int] | None:
    """The column of each variable, if each names one of its own.

    >>> by_name(["X_2", "x₁"], ["x1", "x2"]), by_name(["age", "x2"], ["x1", "x2"])
    ([1, 0], None)
    """
    if list(columns) == list(variables) and len(set(columns)) == len(columns):
        return list(range(len(columns)))
    places: list[int] = []
    for variable in variables:
        if len(found := named(columns, variable)) != 1 or found[0] in places:
            return None
        places += found
    return places


def misplaced(columns: Sequence[str], variables: Sequence[str]) -> tuple[int, int] | None:
    """The place of a variable that position gives one column and its name another, and the place of that other."""
    titles = set(map(_plain, columns))
    for place, variable in enumerate(variables):
        if _plain(variable) in titles and (found := named(columns, variable)) and place not in found:
            return place, found[0]
    return None


def in_column_order(columns: Sequence[str], variables: Sequence[str]) -> list[str] | None:
    """The variables as the columns come, if the columns are named as just these."""
    places = by_name(columns, variables) if len(columns) == len(variables) else None
    return None if places is None else [variable for _, variable in sorted(zip(places, variables, strict=True))]


def usual_variables(columns: Sequence[str]) -> list[str] | None:
    """The variables of columns that are named x1 to xd, or x, y and z, in any order."""
    numbered = [f"x{j + 1}" for j in range(len(columns))]
    return in_column_order(columns, numbered) or in_column_order(columns, list("xyz"[: len(columns)])) or None


def _plain(name: str) -> str:
    return normalize("NFKC", name).casefold().translate(_MARKS)
