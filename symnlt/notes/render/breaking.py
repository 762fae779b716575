"""Where a long LaTeX formula can break, and roughly how wide it is. TeX does not break displayed formulas itself."""

import re
from collections.abc import Iterator
from functools import lru_cache

from symnlt.notes.blocks import Chain, Display

LINE = 32.0  # in em, for a reader whose window we cannot know

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S")
_MARKS = re.compile(
    r"(?<!left)\([^(){}]{1,32}(?<!right)\)"  # a short bracket, which is passed over whole
    r"|(?<!left)\((?:[^(){},]|\{\w+\}){1,32}(?<!right)\)"  # or a short sum with powers
    r"|,\\ | (?:[-+=<>]|\\(?:le|ge|ne|approx|pm)) |\\(?:left|right|begin|end)(?![a-z])|\\.|[{}]"
)
_MATRIX = re.compile(r"\\begin\{pmatrix\}(.*?)\\end\{pmatrix\}")
_WIDTHS = {
    **dict.fromkeys(["+", "-", r"\times", r"\pm"], 1.23),
    **dict.fromkeys(["=", "<", ">", r"\le", r"\ge", r"\ne", r"\approx", r"\in", r"\dots"], 1.35),
    **dict.fromkeys("0123456789", 0.5),
    **dict.fromkeys("(),.'", 0.42),
    **dict.fromkeys([r"\left", r"\right", r"\Bigl", r"\Bigr", "\\ "], 0.4),
    **dict.fromkeys([r"\tilde", r"\breve", r"\hat", r"\bar", r"\operatorname", r"\mathit", r"\mathbb", r"\text"], 0.0),
    **{r"\sqrt": 1.05, r"\cdot": 0.75, r"\quad": 1.0, r"\qquad": 2.0, "m": 0.9, "w": 0.76},
    **{f"\\{name}": 0.52 * len(name) for name in "sin cos tan cot sec csc det exp log ln arcsin arccos arctan".split()},
}


@lru_cache(maxsize=4096)  # a page measures each formula several times
def width(latex: str) -> float:
    """An estimate in em that errs on the wide side."""
    if matrix := _MATRIX.search(latex):
        cells = [row.split("&") for row in re.split(r"\\\\(?:\[\w+\])?", matrix[1])]
        inside = sum(max(map(width, column)) + 1 for column in zip(*cells, strict=True))
        return inside + 1 + width(latex[: matrix.start()] + latex[matrix.end() :])
    tokens = iter(_TOKEN.findall(latex))

    def one(token: str) -> float:
        if token == "{":
            return run()
        if token in (r"\frac", r"\binom"):
            return max(one(next(tokens)), one(next(tokens))) + 0.3
        if token in "^_":
            return 0.8 * one(next(tokens)) + 0.05
        return _WIDTHS.get(token, 0.88 if token.isupper() else 0.65)

    def run() -> float:
        return sum(map(one, iter(lambda: next(tokens, "}"), "}")))

    return run()


def height(latex: str) -> float:
    """Of one displayed line, in em, with the space that parts it from the next."""
    if matrices := [match[1] for match in _MATRIX.finditer(latex)]:
        return max((1.7 if r"\frac" in inside else 1.25) * (inside.count("\\\\") + 1) for inside in matrices) + 0.4
    if r"\frac" not in latex:
        return 1.5
    return 3.2 if re.search(r"\\frac\{\\(sqrt|left|frac)|\{\\frac", latex) else 2.5


@lru_cache(maxsize=4096)
def pieces(latex: str) -> tuple[str, ...]:
    """The formula, cut before each +, − and relation, and after each comma, that no group or short bracket encloses."""
    cuts, depth = [0], 0
    for match in _MARKS.finditer(latex):
        depth += (match[0] in ("{", r"\left", r"\begin")) - (match[0] in ("}", r"\right", r"\end"))
        if not depth and match[0][0] in ", ":
            cuts.append(match.end() if match[0][0] == "," else match.start())
    return tuple(latex[start:end] for start, end in zip(cuts, [*cuts[1:], len(latex)], strict=True) if start < end)


def _lines(latex: str, room: float) -> Iterator[str]:
    line, used = "", 0.0
    for piece in pieces(latex):
        size = width(piece)
        if line and used + size > room:
            yield line.removesuffix("\\ ")
            line, used = r"\qquad {}" if piece.startswith(" ") else r"\qquad ", 2.0
        if piece.startswith("-") and line in ("", r"\qquad "):  # which an alignment would space as a subtraction
            piece = "{-}" + piece[1:]
        line, used = line + piece, used + size
    yield line


def rows(block: Display | Chain, room: float = LINE, *, lost: float = 0) -> Iterator[tuple[str, str]]:
    """The rows of an alignment: what stands to the left of the &, and what to the right.

    `lost` is how much of the room goes to the wider left side of another block in the same alignment.
    """
    if isinstance(block, Display):
        yield from (("", line) for formula in block.lines for line in _lines(formula.latex, room - lost))
        return
    left, *rest = (part.latex for part in block.parts)
    if width(left) > room / 4:
        yield from (("", line) for line in _lines(left, room - lost))
        left = ""
    room -= lost + width(left)
    for part in rest:
        for line in _lines(f"= {part}", room):
            yield left, line
            left = ""
