"""LaTeX source a token or an argument at a time. pylatexenc reads the tokens."""

import re

from pylatexenc import latexwalker, macrospec  # type: ignore[import-untyped]

# An \if that a \fi ends. Those of packages, such as \ifthenelse and \iftoggle, take braces instead.
IF = r"\\if(?!f(?![A-Za-z]))[A-Za-z]*+(?!\s*\{)|\\if(?:true|false)(?![A-Za-z])"
_CHOICE = re.compile(r"\\if(?:thenelse|toggle|bool(?:expr)?|(?:un)?def)(?=\s*\{)")
_BRANCH = re.compile(rf"%.*|\\newif\s*\\[A-Za-z]+|(?P<opens>{IF})|\\(?P<mark>else|fi)(?![A-Za-z])|\\.")
SPECIAL = re.compile(r"[\\%{}]")
_NO_PACKAGES = macrospec.LatexContextDb()


class TexSource:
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
            special = SPECIAL.search(self.text, self.at)
            self.at = special.start() if special else len(self.text)
            depth += {"{": 1, "}": -1}.get(self.token(), 0)
        return re.sub(r"(?<!\\)%.*\s*", "", self.text[start : self.at - 1]).replace("\n", " ")

    def option(self) -> str | None:
        return self.accept(r" *\[([^]\n]*)\]")

    def name(self) -> str:
        """The macro that is being defined."""
        spelt = self.accept(r"\s*\\csname\s*(\w+)\\endcsname")
        return f"\\{spelt}" if spelt else self.argument().strip()

    def skip_branch(self) -> bool:
        r"""Goes past the \else or the \fi of the open conditional, and returns whether that is still open."""
        depth = 1
        for branch in _BRANCH.finditer(self.text, self.at):
            self.at = branch.end()
            if branch["opens"]:
                depth += 1
            elif branch["mark"] and depth == 1:
                return branch["mark"] == "else"
            elif branch["mark"] == "fi":
                depth -= 1
        self.at = len(self.text)
        return False

    def skip_past(self, pattern: str) -> None:
        found = re.compile(pattern).search(self.text, self.at)
        self.at = found.end() if found else len(self.text)


def end_of_choice(text: str, start: int) -> int:
    r"""Where the arguments end, if \ifthenelse or its kin stands here. Otherwise 0."""
    if not (choice := _CHOICE.match(text, start)):
        return 0
    source = TexSource(text)
    source.at = choice.end()
    for _ in range(3):
        source.argument()
    return source.at
