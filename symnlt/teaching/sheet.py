"""The TOML file in which a teacher describes a quiz. docs/quizzes.md gives its keys."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, NamedTuple

import sympy as sp

from symnlt import files, limits
from symnlt.boundaries import inputs
from symnlt.errors import SymnltError
from symnlt.geometry.kinds import Kind
from symnlt.marking.effort import require_modest, require_modest_text
from symnlt.marking.vocabulary import kind_named
from symnlt.reading.conditions import read_conditions
from symnlt.reading.givens import both_signs
from symnlt.reading.lists import read_list
from symnlt.teaching.backwards import templates_for
from symnlt.teaching.exercise import USUAL
from symnlt.teaching.handout import points_in, questions_in
from symnlt.teaching.templates import Form, Template

_SHEET = {"title": str, "seed": int, "variants": int, "lang": str, "exercise": list}
_EXERCISE: dict[str, Any] = {
    **dict.fromkeys(("equation", "given", "text"), str),
    **dict.fromkeys(("weights", "kinds", "ask", "phi", "variables", "where"), str | list),
    **{"draw": dict, "points": int | float, "degree": int},
}
_WHAT = {
    str: "text in quotes",
    int: "a whole number, with no quotes",
    int | float: "a number, with no quotes",
    list: "tables that each begin with [[exercise]]",
    str | list: "text in quotes, or a list",
    dict: 'a table, such as { a = "1..5" }',
}
_FORMS: tuple[Form, ...] = ("equation", "given", "weights")
_RANGE = re.compile(r"\s*([-+−]?[0-9]{1,9})\s*(?:\.\.\.?|…|to)\s*([-+−]?[0-9]{1,9})\s*")
# "2-6", "2:6" and "[2, 6]" are meant as ranges, and the first would be read as −4.
_OTHER_RANGE = re.compile(r"\.\.|:|^\s*(?:\[|[-−]?[0-9]+\s*[-−–—~～]\s*[-−]?[0-9]+\s*$)")
_DOTTED = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{limits.NESTING}}}""")
_BETWEEN = r"[,;，；、]|\band\b"
_SINGLE_QUOTES = r"Put LaTeX in single quotes, as in '\frac{x^2}{a}'"


class Recipe(NamedTuple):
    """How the variants of one exercise are made."""

    families: tuple[tuple[Template, ...], ...]  # drawn from in turn: the teacher's template, or those of each kind
    kinds: tuple[Kind, ...]  # those that the teacher named
    asked: tuple[str, ...]
    points: Fraction | None
    text: str
    is_built: bool  # from its kinds alone

    @property
    def is_fixed(self) -> bool:
        """Whether it has nothing to draw, and so is the same on every sheet."""
        return not self.families[0][0].draw


class Sheet(NamedTuple):
    recipes: tuple[Recipe, ...]
    title: str = ""
    seed: int = 0
    variants: int = 1
    lang: str = "en"


def read_sheet(source: files.PathLike | Mapping[str, Any]) -> Sheet:
    """Raises `SymnltError` for a sheet that cannot be used as it stands, and names the exercise."""
    content = dict(source) if isinstance(source, Mapping) else _toml(source)
    _require_entries(content, _SHEET)
    exercises = content.pop("exercise", [])
    if not 1 <= len(exercises) <= limits.QUIZ_EXERCISES or not all(isinstance(each, dict) for each in exercises):
        raise SymnltError(f"a sheet has from 1 to {limits.QUIZ_EXERCISES} exercises", "Begin each with [[exercise]]")
    _require_within_limits(exercises)
    recipes = []
    for number, entries in enumerate(exercises, 1):
        with in_exercise(number):
            recipes.append(_recipe(entries))
    return Sheet(tuple(recipes), **content)


@contextmanager
def in_exercise(number: int) -> Iterator[None]:
    """Makes a refusal say which exercise it is about."""
    try:
        yield
    except SymnltError as error:
        raise type(error)(f"exercise {number}: {error.cause}", *error.remedy, origin=error.origin) from None


def _toml(path: files.PathLike) -> dict[str, Any]:
    text = re.sub(r"\r\n?", "\n", files.read_text(path, limits.QUIZ_SHEET_BYTES))
    if _DOTTED.search(text):  # for which tomllib would need gigabytes
        raise SymnltError(f"{path} has a key of more than {limits.NESTING} parts, which is the limit")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        number = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1] if number else ""
        if "\\" in line:
            remedy = _SINGLE_QUOTES
        elif re.search("[“”‘’]", line):
            remedy = "Use straight quotes"
        elif strange := re.search("[\xa0\u3000＝，［］｛｝]", line):
            remedy = f"Type {unicodedata.normalize('NFKC', strange[0])!r} in the place of {strange[0]!r}"
        elif line.count("{") > line.count("}"):
            remedy = "Keep { … } on one line, or put its entries under [exercise.draw]"
        else:
            remedy = 'Text and ranges go in quotes, as in a = "2..6", and each exercise begins with [[exercise]]'
        raise SymnltError(f"{path} is not valid TOML: {error!s:.200}", remedy) from None


def _require_entries(entries: Mapping[str, Any], known: Mapping[str, Any]) -> None:
    for name, value in entries.items():
        if name not in known:
            near = difflib.get_close_matches(str(name), known, 1)
            remedy = f"Did you mean {near[0]}?" if near else f"The keys here are {', '.join(known)}"
            raise SymnltError(f"{name!r:.40} is not a key of a sheet in this place", remedy)
        if isinstance(value, bool) or not isinstance(value, known[name]):
            raise SymnltError(f"{name} cannot be {value!r:.40}", f"Give {_WHAT[known[name]]}")
        if name != "exercise" and name != "draw" and len(str(value)) > limits.QUIZ_TEMPLATE:
            raise SymnltError(f"{name} has more than {limits.QUIZ_TEMPLATE:,} characters, which is the limit")
        # In double quotes, TOML takes the \f of \frac and the \t of \theta for control characters.
        if isinstance(value, str) and re.search(r"[\b\f]|(?<![\n\t])[\t\r][a-z]|\ne(?:q(?![a-z])| )", value):
            raise SymnltError(f"a backslash in {name} was read as an escape", _SINGLE_QUOTES)


def _require_within_limits(exercises: Sequence[Mapping[str, Any]]) -> None:
    """Keys, lengths and counts, before any value is made."""
    total = 0
    for number, entries in enumerate(exercises, 1):
        with in_exercise(number):
            _require_entries(entries, _EXERCISE)
            for name, given in entries.get("draw", {}).items():
                total += (count := sum(len(item) if isinstance(item, range) else 1 for item in _items(given)))
                if count > limits.QUIZ_VALUES:
                    raise SymnltError(f"{name} has more than {limits.QUIZ_VALUES:,} values, which is the limit")
    if total > limits.QUIZ_SHEET_VALUES:
        raise SymnltError(f"the letters have {total:,} values in all, and the limit is {limits.QUIZ_SHEET_VALUES:,}")


def _recipe(entries: Mapping[str, Any]) -> Recipe:
    forms = [form for form in _FORMS if form in entries]
    kinds = tuple(dict.fromkeys(map(_kind, _listed(entries.get("kinds", [])))))
    if len(forms) > 1 or not (forms or kinds):
        raise SymnltError("give one of equation, given and weights, or else kinds")
    asked = questions_in(_listed(entries.get("ask", USUAL[1:] if forms == ["weights"] else USUAL)))
    if not asked or (forms == ["weights"] and "weights" in asked):
        raise SymnltError("the weights are given, so they cannot be asked" if asked else "nothing is asked")
    families: list[tuple[Template, ...]]
    if forms:
        families = [(_template(forms[0], entries),)]
    elif extra := entries.keys() & {"draw", "where", "phi", "degree", "variables"}:
        raise SymnltError(f"{min(extra)} needs a template", "Give an equation, or leave it out")
    else:
        families = [tuple(templates_for(kind, asked)) for kind in kinds]
    points, text = points_in(entries.get("points")), entries.get("text", "").strip()
    return Recipe(tuple(families), kinds, asked, points, text, is_built=not forms)


def _listed(value: str | Collection[object]) -> list[str]:
    return list(filter(str.strip, re.split(_BETWEEN, value) if isinstance(value, str) else map(str, value)))


def _kind(name: str) -> Kind:
    try:
        return kind_named(name)
    except SymnltError:
        raise SymnltError(f"{name!r:.40} is not a kind of shape, such as ellipse or parallel lines") from None


def _template(form: Form, entries: Mapping[str, Any]) -> Template:
    def as_text(name: str) -> str:
        return entries[name] if isinstance(entries[name], str) else ", ".join(map(str, entries[name]))

    given = entries.get("draw", {})
    draw = {inputs.canonical(name): _values(name, values) for name, values in given.items()}
    if len(draw) < len(given):
        raise SymnltError("a letter is drawn twice")
    options: dict[str, Any] = {name: as_text(name) for name in ("phi", "variables") if name in entries}
    require_modest_text(options.get("phi", ""))
    options |= {"degree": entries["degree"]} if "degree" in entries else {}
    if form == "given" and options.keys() - {"variables"}:
        raise SymnltError("a conic from facts is in Φ2 in the plane", "Leave out phi and degree")
    where = read_conditions(as_text("where")) if "where" in entries else ()
    decimals = bool(re.search(r"(?<!\.)\.[0-9]", f"{as_text(form)} {list(given.values())}"))
    template = Template(form, as_text(form), draw, tuple(where), decimals, options)
    if missing := template.tested() - draw.keys():
        raise undrawn(min(missing))
    if unused := draw.keys() - template.letters():
        raise SymnltError(f"{min(unused)} is drawn, but it is no parameter of the {form}")
    return template


def undrawn(letter: str) -> SymnltError:
    return SymnltError(f"{letter} has no values", f'Add it to draw, as in {letter} = "1..5"')


def _items(given: object) -> Iterator[object]:
    """Of a number, a range such as "2..6", text such as "1/2", or a list of those. A range is left a `range`."""
    for item in given if isinstance(given, list) else _listed(given) if isinstance(given, str) else [given]:
        if ends := isinstance(item, str) and _RANGE.fullmatch(item):
            low, high = sorted(int(end.replace("−", "-")) for end in ends.groups())
            yield range(low, high + 1)
        else:
            yield from both_signs(item) if isinstance(item, str) else [item]


def _values(name: str, given: object) -> list[sp.Expr]:
    values: list[sp.Expr] = []
    for item in _items(given):
        values += map(sp.Integer, item) if isinstance(item, range) else [_value(name, item)]
    if not values:
        raise SymnltError(f"{name} has no values")
    return list(dict.fromkeys(values))


def _value(name: str, item: object) -> sp.Expr:
    remedy = 'Give a range of whole numbers such as "2..6", or a list such as [-1, 0.5, "1/3", "sqrt(2)"]'
    is_other_range = isinstance(item, str) and _OTHER_RANGE.search(item)
    if isinstance(item, bool) or not isinstance(item, int | float | str | Fraction) or is_other_range:
        raise SymnltError(f"{name} cannot be drawn from {item!r:.40}", remedy)
    if isinstance(item, str):
        require_modest(read_list(item))
    if (value := inputs.value_of(item, [])).free_symbols:
        raise SymnltError(f"{name} cannot be drawn from {item!r:.40}", remedy)
    return value
