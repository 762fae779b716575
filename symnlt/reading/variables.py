"""Which letters are the variables. Every other letter is a parameter."""

import re
from collections.abc import Collection, Sequence
from typing import NoReturn

from symnlt import limits
from symnlt.errors import Option, Origin, SymnltError
from symnlt.reading import atoms
from symnlt.reading.cursor import Cursor
from symnlt.reading.tree import Letter

_COORDINATE = re.compile(r"([xyzXYZ])((?:prime)*)([0-9]*)")
_NUMBERED_CURVE = re.compile(r"[\s$]*[yY]_?\{?[1-9₁-₉]\}?\s*=")  # as a calculator lists them
_HINT = "Name the variables with ", Option("variables")


def read_name(text: str) -> str:
    """The one name of a letter, however it is spelt. A plain word, such as `salary`, is its own name."""
    if re.fullmatch("[A-Za-z]{2,}", text.strip()):
        return text.strip()
    cursor = Cursor(text, re.findall(r"(?<![\\A-Za-z])[A-Za-z]{2,}", text))
    name = atoms.letter(cursor).name if atoms.starts_letter(cursor) else ""
    if not name or not cursor.sees("stop"):
        cursor.fail("this is not the name of a letter, such as k, x1 or theta", (0, len(text)))
    return name


def is_coordinate(name: str) -> bool:
    return _COORDINATE.fullmatch(name) is not None


def check_dim(dim: int) -> None:
    if isinstance(dim, bool) or not hasattr(dim, "__index__") or not 1 <= dim <= limits.DIMENSION:
        raise SymnltError(f"the dimension is a whole number from 1 to {limits.DIMENSION:,}, not {dim!r}")


def infer(found: Sequence[Letter], text: str, dim: int | None = None) -> list[str]:
    """The variables of a text in which these letters occur: x, y[, z] or x1…xd, also in capitals or with primes."""

    def refuse(cause: str, letter: Letter, *remedy: str | Option) -> NoReturn:
        raise SymnltError(cause, *remedy, origin=Origin(text, letter.span))

    first = {letter.name: letter for letter in reversed(found)}
    parts = {name: match.groups() for name in first if (match := _COORDINATE.fullmatch(name))}
    parts = {name: part for name, part in parts.items() if not part[2] or part[0] in "xX"}
    lower = {name: part for name, part in parts.items() if part[0].islower()}
    parts = lower or parts
    if found and not parts:
        _check_carets(found, [], text)
        refuse("none of these letters is x, y, z or x1, x2, ..", found[0], _HINT[0], Option("variables", "u,v"))
    primes = min((part[1] for part in parts.values()), default="")
    for name, (letter, marks, _) in parts.items():
        if marks != primes:
            refuse(f"{letter}' could be a derivative, a new coordinate or a parameter", first[name], *_HINT)
    x, y, z = (letter + primes for letter in ("xyz" if lower or not parts else "XYZ"))
    indexed = {name: part[2] for name, part in parts.items() if part[2]}
    if x in parts or (parts and not indexed):
        names, needed = [x, y, z], 3 if z in parts else 2 if y in parts else 1
        _check_carets(found, names, text)
        if y not in parts and _NUMBERED_CURVE.match(text):
            refuse(f"this could be {y} or a parameter", found[0], f"Write {y}, or name the variables with ", _HINT[1])
        if dim is not None and dim > 3:
            raise SymnltError(f"x, y and z give at most 3 dimensions, not {dim}. Write x1, x2, ... instead")
    else:
        needed = max(map(int, indexed.values()), default=1)
        for name in parts:
            if name not in indexed:
                _check_carets(found, [], text)
                refuse(f"beside {x}1, {x}2, ... this could be a variable or a parameter", first[name], *_HINT)
            if indexed[name].startswith("0"):
                refuse("this could be a variable, a parameter or the constant 1", first[name], *_HINT)
            if int(indexed[name]) > limits.DIMENSION:
                refuse(f"the limit is {limits.DIMENSION:,} variables", first[name])
        if dim is None and _is_flattened({int(index) for index in indexed.values()}, text):
            refuse(
                "these digits may be lost superscripts. Write x1^2 for a power, or x_12 for a subscript",
                first[f"{x}{needed}"],
            )
        names = [f"{x}{index + 1}" for index in range(max(needed, dim or 2))]
        _check_carets(found, names, text)
    if dim is not None and dim < needed:
        refuse(f"this needs {needed} dimensions, not {dim}", first[names[needed - 1]], *_HINT)
    return names[: dim or max(needed, 2)]


def _check_carets(found: Sequence[Letter], variables: Sequence[str], text: str) -> None:
    """Text copied from a PDF loses its superscripts: y² becomes y2. A real subscript 2 comes with a 1 or a 0."""
    names = {letter.name for letter in found}
    known = set(variables)
    for letter in found:
        base = letter.name.rstrip("0123456789")
        index = letter.name[len(base) :]
        suspect = letter.glued and letter.name not in known and (len(index) == 1 or base in ("x", "y", "z"))
        if suspect and base[0] != "w" and not {base + "0", base + "1"} & names:
            cause = f"{letter.name} could be {base}^{index} with its caret lost, or {base}_{index}"
            remedy = "Write one of them, or name the variables with ", Option("variables")
            raise SymnltError(cause, *remedy, origin=Origin(text, letter.span))


def _is_flattened(indices: Collection[int], text: str) -> bool:
    """Whether x12 + x22 may be x₁² + x₂² from a PDF: no script is left, and most variables would be absent."""
    sparse = 2 * len(indices) <= max(indices, default=0)
    odd = any(index > 9 and index % 10 > 1 for index in indices) or (1 not in indices and len(indices) > 1)
    return sparse and odd and bool(text) and not re.search(r"[_^*²³₀-₉]", text)
