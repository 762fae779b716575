r"""LaTeX source as TeX would go on to read it: without comments and code, and with the document's own macros expanded.

Every line stays on its line. A macro whose value only TeX could tell leaves a mark, and so does a branch that it may
not take, so that a formula there is refused.
"""

import re
from typing import NamedTuple, NoReturn

from pylatexenc import latexwalker  # type: ignore[import-untyped]

from symnlt import limits
from symnlt.errors import Origin, SymnltError
from symnlt.reading.delimiters import RELATION, blank
from symnlt.reading.spelling import CONDITIONAL, DISPLAYS, GROUP, KNOWN, unread
from symnlt.reading.tex_source import IF, SPECIAL, TexSource, end_of_choice

_COMMANDS = {"newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "DeclareMathOperator"}
_DEFS = {"def", "gdef", "edef", "xdef"}
_DOCUMENT_COMMANDS = {f"{verb}DocumentCommand" for verb in ("New", "Renew", "Provide", "Declare")}
_DEFINERS = _COMMANDS | _DEFS | _DOCUMENT_COMMANDS | {"let"}
# What gives a value to the macro after it, in a way that is not followed.
_ASSIGNERS = (
    r"pgfmath(?:set|truncate|random|generate)[a-z]*|pgfextract[xy]|FP[a-z]+|(?:re)?newrobustcmd|[egx]?(?:app|pre)to"
    r"|g?(?:num|dim)g?def|futurelet|(?:math)?chardef|LetLtxMacro|(?:New|Renew|Declare)CommandCopy|patchcmd"
    r"|[A-Z][a-z]+ExpandableDocumentCommand"
)
_LOOPS = {"foreach", "pgfplotsforeachungrouped", "multido"}
_TRUTHS = {r"\iftrue": True, r"\iffalse": False}
_TAKES_NO_ARGUMENT = {"item", "par", "noindent", "begin", "end", "question", "part", "bigskip", "medskip", "smallskip"}
_UNPRINTED = re.compile(r"\s*\{((?:[Vv]erbatim|lstlisting|minted|comment|alltt|filecontents)\*?)\}")
_ENVIRONMENT = re.compile(r"\s*\{([^{}]*)\}")
# The exam class prints its solutions only on request.
_EXAM = re.compile(r"(?m)^[ \t]*\\documentclass\s*(?:\[(?![^]]{0,400}\banswers)[^]]{0,400}\])?\s*\{exam\}")
_PRINTS_ANSWERS = re.compile(r"(?m)^[^%\n]*?\\(?:printanswers(?:true)?\b|PassOptionsToClass\{[^{}]*\banswers)")
_SOLUTIONS = {f"solution{kind}" for kind in ("", "box", "orbox", "orlines", "ordottedlines", "orgrid")}
_COMMAND = re.compile(r"\\(?:[^\W\d_]+|.)")
_ACTIVE = re.compile(
    rf"[%@]|\\(?:{'|'.join(sorted(_DEFINERS | _LOOPS))}|{_ASSIGNERS}|(?:re)?newenvironment|newif|if|else|fi|global"
    r"|cs[egx]?def|begin|end|verb|lstinline|exclude|url|href|index)"
)
_AWAITS_ARGUMENT = re.compile(rf"\\(?:sqrt(?:\[[^]]*\])?|(?:[dtc]?frac|binom)\s*(?:{GROUP}|\\[A-Za-z]+|\w)?)\s*\Z")


class Macro(NamedTuple):
    body: str
    arity: int = 0
    default: str | None = None  # of an optional first argument


def _unknown(name: str) -> Macro:
    return Macro(unread(name))


class _Group(NamedTuple):
    replaced: dict[str, Macro | None]  # by the definitions within it
    is_argument: bool  # of a command that is not followed, which may run it at any time, or never


class Preamble:
    r"""The macros of one document: \newcommand and its kin, \def with plain arguments, \let and \newif.

    With `scoped`, as in LaTeX, a definition ends with its group. In MathJax it does not.
    """

    def __init__(self, scoped: bool) -> None:
        self.scoped = scoped
        self.known: dict[str, Macro | None] = {}
        self.groups: list[_Group] = []
        self.branches: list[bool] = []  # for each open conditional, whether it is known that this branch is taken
        self.doubts = 0  # the open branches and groups that TeX may not run
        self.after_command = self.is_global = False
        self.hidden: set[str] = set()  # the environments that this document does not print
        self.open_branches = self.uses = self.written = self.line = 0

    def expanded(self, text: str, line: int = 1, depth: int = 0) -> str:
        """A text that starts on this line. It may define macros for itself and for later texts."""
        if not _ACTIVE.search(text) and self.known.keys().isdisjoint(re.findall(_COMMAND, text)):
            return text  # as most formulas are, which saves reading their tokens
        self.hidden |= _SOLUTIONS if _EXAM.search(text) and not _PRINTS_ANSWERS.search(text) else set()
        source, out, counted, until = TexSource(text), [], 0, 0
        while special := SPECIAL.search(text, source.at):
            start = special.start()
            out.append(self._if_printed(text[source.at : start], source.at < until))
            self.after_command &= not out[-1].strip() and out[-1].count("\n") < 2
            source.at = start
            line, counted = line + text.count("\n", counted, start), start
            self.line = line
            try:
                until = until if start < until else end_of_choice(text, start)
                result = self._replacement(source, out, depth)
            except latexwalker.LatexWalkerError:
                if start < len(text) - 1:
                    self._refuse("a macro's argument is missing here, or is never closed")
                result, source.at = None, len(text)
            read = text[start : source.at]
            out.append(
                self._if_printed(read if result is None else result + blank(read).replace(" ", ""), start < until)
            )
        return "".join([*out, text[source.at :]])

    def _if_printed(self, text: str, is_chosen: bool) -> str:
        """In a branch that TeX may not take, such as a hidden answer, each relation gets a mark."""
        is_open = is_chosen or self.open_branches
        return RELATION.sub(lambda relation: CONDITIONAL + relation[0], text) if is_open else text

    def _replacement(self, source: TexSource, out: list[str], depth: int) -> str | None:
        """What takes the place of the next token and its arguments, or None if it stays."""
        token = source.token()
        name = token[1:]
        if source.text.endswith("⟦", 0, source.at - len(token)):  # the name in a mark, which is no use of the macro
            return None
        if token.startswith("%"):
            # A line that holds only a comment does not end a paragraph.
            return "{}" if out[-1].rstrip(" \t").endswith("\n") or not out[-1] else ""
        macro = self.known.get(token)
        is_argument, self.after_command = self.after_command, False
        meaning = r"\iffalse" if token == r"\if" and source.accept(r"0\s") else macro.body if macro else token
        if meaning in _TRUTHS:
            if _TRUTHS[meaning] != "".join(out[-2:]).rstrip().endswith(r"\unless") or source.skip_branch():
                self.branches.append(True)
            return " "
        if macro and not (token.startswith(r"\if") and macro == _unknown(token)):
            return self._use(macro, source, "".join(out[-40:])[-300:], depth)
        if name in ("else", "fi") and self.branches:
            return self._end_branch(name, source)
        if token.startswith("\\") and self._declares(name, source, depth):
            return ""
        if name in ("begin", "end") and (edge := self._own_edge(token, source, depth)) is not None:
            return edge
        if name == "begin" and (environment := self._unprinted(source)):
            source.skip_past(re.escape(rf"\end{{{environment}}}"))
        elif name == "end" and source.accept(r"\s*\{document\}"):
            source.at = len(source.text)
        elif token.startswith(r"\if") and re.compile(IF).match(source.text, source.at - len(token)):
            self.branches.append(False)
            self.open_branches += 1
            self.doubts += 1
            return None
        elif name in ("verb", "lstinline") and (fence := source.accept(r"\*?([^\sA-Za-z])")):
            source.skip_past(re.escape(fence.replace("{", "}")) + "|(?=\n)")
        elif name in ("url", "href", "index"):
            source.accept(r"\{[^{}\n]*\}")
        else:
            self._follow_groups(token, is_argument)
            return None
        return " "

    def _end_branch(self, mark: str, source: TexSource) -> str | None:
        if self.branches[-1]:
            self.branches.pop()
            if mark == "else":
                source.skip_branch()
            return " "
        if mark == "fi":
            self.branches.pop()
            self.open_branches -= 1
            self.doubts -= 1
        return None

    def _follow_groups(self, token: str, is_argument: bool = False) -> None:
        if token in ("{", r"\begin", r"\begingroup", r"\bgroup") and self.scoped:
            self.groups.append(_Group({}, is_argument and token == "{"))
            self.doubts += self.groups[-1].is_argument
        elif token in ("}", r"\end", r"\endgroup", r"\egroup") and self.groups:
            replaced, self.after_command = self.groups.pop()
            self.known |= replaced
            self.doubts -= self.after_command
        else:
            self.after_command = token[1:].isalpha() and token[1:] not in _TAKES_NO_ARGUMENT

    def _unprinted(self, source: TexSource) -> str | None:
        """The name of the environment that begins here, if it holds no mathematics of the page."""
        name = _ENVIRONMENT.match(source.text, source.at)
        return source.accept(_ENVIRONMENT.pattern if name and name[1] in self.hidden else _UNPRINTED.pattern)

    def _own_edge(self, token: str, source: TexSource, depth: int) -> str | None:
        r"""What stands for the \begin or the \end of an environment that the document defines."""
        name = _ENVIRONMENT.match(source.text, source.at)
        if not name or not (macro := self.known.get(f"{token}{{{name[1]}}}")):
            return None
        source.at = name.end()
        if token == r"\begin":
            self._follow_groups(token)
        text = self._use(macro, source, "", depth)
        if token == r"\end":
            self._follow_groups(token)
        return f" {text} "

    def _declares(self, command: str, source: TexSource, depth: int) -> bool:
        """Follows the command if it gives a macro a meaning, and returns whether it does."""
        if command == "global":
            self.is_global = True
            return True
        if command in ("excludecomment", "excludeversion"):
            self.hidden.add(source.argument())
        elif command in ("includecomment", "includeversion"):
            self.hidden.discard(source.argument())
        elif command in _DEFINERS:
            self._define(command, source, depth)
        elif command in ("newenvironment", "renewenvironment"):
            source.accept(r"\*")
            name, opening, closing = source.name(), _command(source), Macro(source.argument())
            if name.rstrip("*") not in {*DISPLAYS, "document"} and not _UNPRINTED.match(f"{{{name}}}"):
                self._assign(rf"\begin{{{name}}}", opening)
                self._assign(rf"\end{{{name}}}", closing)
        elif command == "newif" and (switch := source.accept(r"\s*\\if([A-Za-z]*)")) is not None:
            if switch:  # which is empty in \if@twoside
                self._assign(rf"\if{switch}", Macro(r"\iffalse"))
                for truth in ("true", "false"):
                    self._assign(f"\\{switch}{truth}", Macro(rf"\let\if{switch}\if{truth}"))
        elif command in _LOOPS:
            head = source.accept(r"\s*\{?((?:[\s/]|\\[A-Za-z]+|\[[^][]*\])*)") or ""
            for name in re.findall(r"\\[A-Za-z]+", head):
                self._assign(name, _unknown(name))
        elif re.fullmatch("cs[egx]?def", command):
            self._assign(name := "\\" + source.argument(), _unknown(name), everywhere=True)
        elif re.fullmatch(_ASSIGNERS, command) or source.accept("@(?:[ex]def|addto@macro)"):
            self._assign(name := source.name(), _unknown(name))
        else:
            self.is_global &= command in ("long", "expandafter")
            return False
        self.is_global = False
        return True

    def _define(self, command: str, source: TexSource, depth: int) -> None:
        source.accept(r"\*")
        name = source.name()
        if command == "let":
            source.accept(r"\s*=")
            meaning = source.token()
            macro = self.known.get(meaning) or Macro(meaning)
        elif command in _DEFS:
            parameters = (source.accept("[^{]*") or "").strip()
            body = source.argument()
            if command in ("edef", "xdef"):
                body = self.expanded(body, self.line, depth + 1) if depth < limits.MACRO_NESTING else unread(name)
            macro = Macro(body, parameters.count("#")) if re.fullmatch("(?:#[1-9])*", parameters) else _unknown(name)
        elif command in _DOCUMENT_COMMANDS:
            kinds, body = source.argument().replace(" ", ""), source.argument()
            macro = _unknown(name) if kinds.strip("m") else Macro(body, len(kinds))
        elif command == "DeclareMathOperator":
            macro = Macro(rf"\operatorname{{{source.argument()}}}")
        else:
            macro = _command(source)
        if not (command.lower().startswith("provide") and self.known.get(name)):
            self._assign(name, macro, everywhere=self.is_global or command in ("gdef", "xdef"))

    def _assign(self, name: str, macro: Macro, everywhere: bool = False) -> None:
        if not name.startswith("\\"):
            return
        # Where TeX may not run this, a first meaning is still the only one that it can have. A second is in doubt.
        if self.doubts and self.known.get(name) != macro and (self.known.get(name) or name in KNOWN):
            macro = _unknown(name)
        if everywhere:
            for group in self.groups[-limits.NESTING :]:
                group.replaced.pop(name, None)
        elif scope := next(
            (group for group in reversed(self.groups[-limits.NESTING :]) if not group.is_argument), None
        ):
            scope.replaced.setdefault(name, self.known.get(name))
        # After \let\old\frac, a \frac that is defined by \old would call itself. The grammar knows the first meaning.
        calls_alias = any(self.known.get(called) == Macro(name) for called in re.findall(_COMMAND, macro.body))
        self.known[name] = None if calls_alias else macro

    def _use(self, macro: Macro, source: TexSource, before: str, depth: int) -> str:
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


def _command(source: TexSource) -> Macro:
    r"""What follows the name in \newcommand."""
    count, default = (source.option() or "0").strip(), source.option()
    return Macro(source.argument(), int(count) if re.fullmatch("[0-9]", count) else 0, default)


def _ended(text: str) -> str:
    """With a blank after a closing command, so that its name does not run into what follows."""
    return text + " " if re.search(r"\\[A-Za-z]+\Z", text[-40:]) else text
