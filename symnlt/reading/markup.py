"""Markdown and notebooks as passages of text, without their code, comments, bullets and table rules."""

import json
import json.scanner
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from symnlt import limits
from symnlt.errors import Origin, SymnltError
from symnlt.reading import delimiters, hypertext, spelling
from symnlt.reading.delimiters import blank
from symnlt.reading.passages import Opener, Passage, as_heading
from symnlt.reading.screening import Screen

_UNREAD = re.compile(
    r"(?P<kept>\$`[^`]*`\$|\\.)|(?<!`)(?P<ticks>`++)(?s:.{1,2000}?)(?<!`)(?P=ticks)(?!`)|<!--(?s:.*?)(?:-->|\Z)"
    r"|~~[^~\n]+~~|(?<=\])\((?=[^\s()^$]*?[./#][A-Za-z])[^\s()^$]*+\)|(?:https?://|data:image/)[^\s\"'<>$]+"
)
_DISPLAY = re.compile(rf"\$\$|\\\[|\\begin\{{(?:{spelling.DISPLAY_NAME})\*?\}}")
_LONGEST_DISPLAY = 200  # lines. It bounds the search after a mark that is never closed


def markdown(text: str) -> Iterator[Passage]:
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING + 2}).enable("table").disable("inline")
    parser.block.ruler.before("table", "display", _display, {"alt": ["paragraph"]})
    tokens = parser.parse(text)
    for place, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else 1
        if token.level > limits.NESTING:  # the parser drops what lies deeper
            cause = f"lists and quotations are nested more than {limits.NESTING} deep here, which is the limit"
            raise SymnltError(cause, origin=Origin("", (0, 0), line=line))
        if token.type == "code_block" and re.fullmatch(r"\s*[-+] [^=<>\n]*\n?", token.content):
            yield Passage(token.content, line)  # a term, indented under its equation
        elif token.type == "fence" and token.info.strip(" {}") == "math":
            yield Passage(f"\\[{token.content}\\]", line + 1)
        elif token.type == "html_block":
            yield from hypertext.passages(token.content, line)
        elif token.type == "inline":
            prose = _readable(token.content)
            prose = as_heading(prose) if tokens[place - 1].type == "heading_open" else prose
            if hypertext.has_markup(prose):
                found = hypertext.passages(prose, line, _opener(tokens, place))
                yield from (passage._replace(depth=token.level) for passage in found)
            else:
                yield Passage(prose, line, _opener(tokens, place), depth=token.level)


def _opener(tokens: Sequence[Token], place: int) -> Opener:
    """What begins the text at this place."""
    before = tokens[max(0, place - 3) : place]
    kinds = [token.type for token in before if token.nesting > 0]
    if kinds[-1:] in (["td_open"], ["th_open"]):
        return Opener.ROW if "tr_open" in kinds else Opener.CELL
    if "list_item_open" not in kinds:
        return Opener.PARAGRAPH
    if "bullet_list_open" not in kinds:
        return Opener.ITEM
    start, text = before[kinds.index("bullet_list_open") - len(kinds)], tokens[place].content
    is_only = "bullet_list_close" in (token.type for token in tokens[place : place + 4])
    if delimiters.MARK.search(text):
        could_be = start.markup == "+" or (start.markup == "*" and text.lstrip("$").startswith("("))
    elif start.markup == "+":  # which is seldom a bullet
        return Opener.SIGN
    else:  # under an item, a bare number is more likely its marks
        could_be = start.level == 0 or Screen().variables(text) > 0
    return Opener.SIGN if is_only and could_be else Opener.ITEM


def _readable(text: str) -> str:
    """Without code, comments and addresses, and with the marks whose backslashes some sites double made plain."""
    text = re.sub(r"(?m)^( *)\\(?=[-+] )", r"\1", _UNREAD.sub(_in_place_of, text))  # a sign, escaped to be no bullet
    return re.sub(r"\\(\\[][()])", r"\1", text) if re.search(r"\\\\[])]", text) else text


def _in_place_of(found: re.Match[str]) -> str:
    """Code is shown, so a formula with no marks that runs through it is not whole without it."""
    return found["kept"] or (spelling.unread("code") if found["ticks"] else "") + blank(found[0])


def _display(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A block rule that keeps a formula whole. Otherwise a row of + or = would start a list or make a title."""

    def row(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]

    if state.is_code_block(first) or re.match(r"(?:[-+*]|[0-9]+[.)])\s|[>#|<]|```|~~~", row(first)):
        return False
    last, text = first, _readable(row(first))
    if opener := _unclosed(text):
        closer = {"$$": "$$", r"\[": r"\]"}.get(opener) or opener.replace("begin", "end")
        rows = range(first + 1, min(end, first + _LONGEST_DISPLAY))
        if not rows or state.src.find(closer, state.bMarks[rows[0]], state.eMarks[rows[-1]]) < 0:
            return False
        last = next((number for number in rows if closer in row(number) or row(number).startswith("```")), first)
        if closer not in row(last):
            return False
    else:
        bullet = state.tokens[-1].markup if state.tokens and state.tokens[-1].type == "list_item_open" else ""
        while last + 1 < end and _runs_on(row(last), row(last + 1)):
            if state.sCount[last + 1] < state.blkIndent and bullet in ("", row(last + 1)[0]):
                break  # at the next item of this list
            last += 1
    if last > first and not silent:
        token = state.push("inline", "", 0)
        token.level += 1  # as that of a paragraph's text is
        token.content, token.map, token.children = "\n".join(map(row, range(first, last + 1))), [first, last + 1], []
        state.line = last + 1
    return last > first


def _unclosed(line: str) -> str | None:
    if not _DISPLAY.search(line):
        return None
    closed = [formula.outer[1] for formula in delimiters.marked(line)]
    opener = _DISPLAY.search(line, closed[-1] if closed else 0)
    return opener[0] if opener else None


def _runs_on(line: str, following: str) -> bool:
    """Whether an equation may go on, with no marks, in a line that looks like an item."""
    if not re.match(r"[-+] ", following) or delimiters.MARK.search(following):
        return False
    screen = Screen()
    both = delimiters.RELATION.search(line) and delimiters.RELATION.search(following)
    if both or screen.is_prose(following) or "," in following or not screen.variables(line):
        return False
    if delimiters.MARK.search(line):  # after its marks, a bare number is more likely an item
        return line.rstrip().endswith(("$", r"\)")) and screen.variables(following) > 0
    return not screen.is_prose(line)


class _Placed(str):
    """A JSON string that knows where in the file it starts."""

    start: int


def notebook(text: str) -> Iterator[tuple[str, list[int]]]:
    """Each Markdown cell, and the line of the file that each of its lines is on."""

    def placed(source: str, start: int, strict: bool) -> tuple[_Placed, int]:
        value, end = json.decoder.scanstring(source, start, strict)  # type: ignore[attr-defined]
        string = _Placed(value)
        string.start = start
        return string, end

    decoder: Any = json.JSONDecoder()
    decoder.parse_string = placed
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    line_ends = [found.start() for found in re.finditer("\n", text)]
    try:
        for cell in decoder.decode(text)["cells"]:
            if cell["cell_type"] == "markdown":
                strings = [cell["source"]] if isinstance(cell["source"], _Placed) else cell["source"]
                lines: list[int] = []
                for string in strings:
                    line = bisect(line_ends, string.start) + 1
                    lines.extend(line for _ in range(string.count("\n")))
                if strings:
                    yield "".join(strings).replace("\r", ""), [*lines, line]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise SymnltError("this is not a Jupyter notebook of version 4") from None
