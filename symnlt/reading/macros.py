r"""LaTeX source as TeX would go on to read it: without comments and code, and with the document's own macros expanded.

pylatexenc reads the tokens and the groups. Every line stays on its line.
"""

import re
from typing import NamedTuple, NoReturn

from pylatexenc import latexwalker, macrospec  # type: ignore[import-untyped]

from symnlt import limits
from symnlt.errors import Origin, SymnltError
from symnlt.reading.delimiters import blank

_COMMANDS = {"newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "DeclareMathOperator"}
_DEFS = {"def", "gdef", "edef", "xdef"}
_UNPRINTED = re.compile(r"\s*\{((?:[Vv]erbatim|lstlisting|minted|comment|alltt|filecontents)\*?)\}")
_SPECIAL = re.compile(r"[\\%{}]")
_ACTIVE = re.compile(
    rf"%|\\(?:{'|'.join(sorted(_COMMANDS | _DEFS))}|let|begin|end|iffalse|verb|lstinline|url|href|index)"
)
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_AWAITS_ARGUMENT = re.compile(rf"\\(?:sqrt(?:\[[^]]*\])?|(?:[dtc]?frac|binom)\s*(?:{_GROUP}|\\[A-Za-z]+|\w)?)\s*\Z")
_NO_PACKAGES = macrospec.LatexContextDb()


class Macro(NamedTuple):
    body: str
    arity: int = 0
    default: str | None = None  # of an optional first argument


class _Source:
    """A place in LaTeX source."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.walker = latexwalker.LatexWalker(text, latex_context=_NO_PACKAGES, tolerant_parsing=False)
        self.state = self.walker.make_parsing_state()

    def token(self) -> str:
        """A command, a comment or one character, without the blanks around it."""
        token = self.walker.get_token(self.at, environments=False, parsing_state=self.state)
        self.at = token.pos + token.len - len(getattr(token, "post_space", ""))
        return self.text[token.pos : self.at]

    def accept(self, pattern: str) -> str | None:
        found = re.compile(pattern).match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found[found.lastindex or 0] if found else None

    def argument(self) -> str:
        """One token, or what a pair of braces holds, on one line."""
        while (token := self.token()).startswith("%"):
            pass
        if token != "{":
            return token
        start, depth = self.at, 1
        while depth:
            special = _SPECIAL.search(self.text, self.at)
            self.at = special.start() if special else len(self.text)
            depth += {"{": 1, "}": -1}.get(self.token(), 0)
        return re.sub(r"(?<!\\)%.*\s*", "", self.text[start : self.at - 1]).replace("\n", " ")

    def option(self) -> str | None:
        return self.accept(r" *\[([^]\n]*)\]")

    def skip_past(self, pattern: str) -> None:
        found = re.compile(pattern).search(self.text, self.at)
        self.at = found.end() if found else len(self.text)


class Macros:
    r"""The macros of one document: \newcommand and its kin, \def with plain arguments, and \let.

    With `scoped`, as in LaTeX, a definition ends with its group. In MathJax it does not.
    """

    def __init__(self, scoped: bool) -> None:
        self.scoped = scoped
        self.known: dict[str, Macro | None] = {}
        self.hidden: list[dict[str, Macro | None]] = []  # for each open group, what its definitions have replaced
        self.uses = self.written = self.line = 0

    def expanded(self, text: str, line: int = 1, depth: int = 0) -> str:
        """A text that starts on this line. It may define macros for itself and for later texts."""
        if not _ACTIVE.search(text) and self.known.keys().isdisjoint(re.findall(r"\\(?:[^\W\d_]+|.)", text)):
            return text  # as most formulas are, which saves reading their tokens
        source, out, counted = _Source(text), [], 0
        while special := _SPECIAL.search(text, source.at):
            start = special.start()
            out.append(text[source.at : start])
            source.at = start
            line, counted = line + text.count("\n", counted, start), start
            self.line = line
            try:
                result = self._replacement(source, out, depth)
            except latexwalker.LatexWalkerError:
                if start < len(text) - 1:
                    self._refuse("a macro's argument is missing here, or is never closed")
                result, source.at = None, len(text)
            read = text[start : source.at]
            out.append(read if result is None else result + blank(read).replace(" ", ""))
        return "".join([*out, text[source.at :]])

    def _replacement(self, source: _Source, out: list[str], depth: int) -> str | None:
        """What takes the place of the next token and its arguments, or None if it stays."""
        token = source.token()
        name = token[1:]
        if token.startswith("%"):
            # A line that holds only a comment does not end a paragraph.
            return "{}" if out[-1].rstrip(" \t").endswith("\n") or not out[-1] else ""
        if macro := self.known.get(token):
            return self._use(macro, source, "".join(out[-40:])[-300:], depth)
        if name in _COMMANDS or name in _DEFS or name == "let":
            self._define(name, source)
            return ""
        if name == "begin" and (environment := source.accept(_UNPRINTED.pattern)):
            source.skip_past(re.escape(rf"\end{{{environment}}}"))
        elif name == "end" and source.accept(r"\s*\{document\}"):
            source.at = len(source.text)
        elif name == "iffalse":
            self._skip_false(source)
        elif name in ("verb", "lstinline") and (fence := source.accept(r"\*?([^\sA-Za-z])")):
            source.skip_past(re.escape(fence.replace("{", "}")) + "|(?=\n)")
        elif name in ("url", "href", "index"):
            source.accept(r"\{[^{}\n]*\}")
        else:
            self._follow_groups(token)
            return None
        return " "

    def _skip_false(self, source: _Source) -> None:
        depth = 1
        for branch in re.compile(r"\\(if(?!f\b|thenelse)[a-z]*|else|fi)\b").finditer(source.text, source.at):
            depth += {"fi": -1, "else": 0}.get(branch[1], 1)
            if depth == 0 or (depth == 1 and branch[1] == "else"):
                source.at = branch.end()
                return
        source.at = len(source.text)

    def _follow_groups(self, token: str) -> None:
        if token in ("{", r"\begin", r"\begingroup") and self.scoped:
            self.hidden.append({})
        elif token in ("}", r"\end", r"\endgroup") and self.hidden:
            self.known |= self.hidden.pop()

    def _define(self, command: str, source: _Source) -> None:
        source.accept(r"\*")
        name = source.argument().strip()
        if command == "let":
            source.accept(r"\s*=")
            meaning = source.token()
            macro = self.known.get(meaning) or Macro(meaning)
        elif command in _DEFS:
            parameters = (source.accept("[^{]*") or "").strip()
            macro = Macro(source.argument(), parameters.count("#"))
            if not re.fullmatch("(?:#[1-9])*", parameters):
                macro = Macro(r"\macroWithDelimitedArguments")  # which the grammar refuses
        elif command == "DeclareMathOperator":
            macro = Macro(rf"\operatorname{{{source.argument()}}}")
        else:
            count, default = (source.option() or "0").strip(), source.option()
            macro = Macro(source.argument(), int(count) if re.fullmatch("[0-9]", count) else 0, default)
        if not name.startswith("\\") or (command == "providecommand" and self.known.get(name)):
            return
        if self.hidden and command not in ("gdef", "xdef"):
            self.hidden[-1].setdefault(name, self.known.get(name))
        # After \let\old\frac, a \frac that is defined by \old would call itself. The grammar knows the first meaning.
        aliases = [alias for alias, other in self.known.items() if other == Macro(name)] if "\\" in macro.body else []
        self.known[name] = None if any(alias in macro.body for alias in aliases) else macro

    def _use(self, macro: Macro, source: _Source, before: str, depth: int) -> str:
        arguments = []
        if macro.default is not None:
            given = source.option()
            arguments.append(macro.default if given is None else given)
        arguments += [source.argument() for _ in range(macro.arity - len(arguments))]
        self.uses += 1
        self.written += len(macro.body) + macro.body.count("#") * max(map(len, arguments), default=0)
        if depth >= limits.MACRO_NESTING:
            self._refuse(f"macros are nested more than {limits.MACRO_NESTING} deep here, which is the limit")
        if self.uses > limits.MACRO_USES or self.written > limits.MACRO_TEXT:
            self._refuse(f"the limit for macros is {limits.MACRO_USES:,} uses and {limits.MACRO_TEXT:,} characters")
        parts = re.split("(##|#[1-9])", macro.body)
        values = {"##": "#"} | {f"#{place}": argument for place, argument in enumerate(arguments, 1)}
        text = self.expanded("".join(_ended(values.get(part, part)) for part in parts), self.line, depth + 1)
        if _AWAITS_ARGUMENT.search(before):  # \frac\a\b takes each macro whole
            return f"{{{text}}}"
        return f" {text}" if _ended(before) != before else text

    def _refuse(self, cause: str) -> NoReturn:
        raise SymnltError(cause, origin=Origin("", (0, 0), line=self.line))


def _ended(text: str) -> str:
    """With a blank after a closing command, so that its name does not run into what follows."""
    return text + " " if re.search(r"\\[A-Za-z]+\Z", text[-40:]) else text
