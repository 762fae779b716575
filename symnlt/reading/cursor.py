"""A place in a list of tokens, and the rules that each part of the grammar may call there."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import NoReturn

from symnlt import limits
from symnlt.errors import Origin, Span, SymnltError
from symnlt.reading.tokens import TOO_DEEP, Token, tokenize
from symnlt.reading.tree import Node

CLOSERS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}"}
SEPARATORS = (",", ";", "and")


class Cursor:
    def __init__(self, text: str, names: Collection[str] = ()) -> None:
        self.text, self.names = text, names
        self.tokens = tokenize(text, names)
        self.at = 0
        self.in_sums = 0  # how many ∑ are open, in which a subscript may be i+1
        # TeX and plain text disagree on x^23, and on whether braces can be seen.
        self.tex = re.search(r"[\\$]|[_^]\{", text) is not None
        self.letters = {token.value for token in self.tokens if token.kind == "letter"}

    @property
    def token(self) -> Token:
        return self.tokens[self.at]

    def peek(self, ahead: int) -> Token:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def sees(self, *kinds: str) -> bool:
        if self.tokens[self.at].kind != kinds[0]:
            return False
        return len(kinds) == 1 or tuple([token.kind for token in self.tokens[self.at : self.at + len(kinds)]]) == kinds

    def take(self) -> Token:
        token = self.tokens[self.at]
        self.at += token.kind != "stop"
        return token

    def accept(self, *kinds: str) -> bool:
        """Steps over these tokens if they come next."""
        if self.tokens[self.at].kind == kinds[0] and self.sees(*kinds):
            self.at += len(kinds)
            return True
        return False

    def take_digit(self) -> Token:
        r"""The first digit of a number, which is all that TeX takes in \frac12."""
        token = self.token
        if len(token.value) == 1:
            return self.take()
        if not token.value.isdigit():
            self.fail(f"LaTeX takes only one digit here. Write {{{token.value}}}")
        self.tokens[self.at] = Token("number", token.value[1:], token.start + 1, token.end)
        return token._replace(value=token.value[0], end=token.start + 1)

    def since(self, start: int) -> Span:
        return start, max(start, self.tokens[self.at - 1].end)

    def source(self, span: Span) -> str:
        """A piece of the text, short enough to quote."""
        piece = " ".join(self.text[span[0] : span[1]].split())
        return piece if len(piece) <= 40 else f"{piece[:20]}...{piece[-17:]}"

    def fail(self, message: str, span: Span | None = None) -> NoReturn:
        raise SymnltError(message, origin=Origin(self.text, span or self.token.span))

    def doubt(self, span: Span, first: str, second: str) -> NoReturn:
        self.fail(f"{self.source(span)} could mean {first} or {second}. Write the one that you mean", span)

    def close(self, opener: Token, closer: str) -> None:
        if self.accept(closer):
            return
        if self.token.kind in ("stop", "relation"):
            self.fail(f"this {self.source(opener.span)} is never closed. Add {closer}", opener.span)
        if self.token.kind in CLOSERS.values():
            self.fail(f"this {self.token.kind} does not match the {self.source(opener.span)} before it. Write {closer}")
        self.unexpected()

    def unexpected(self) -> NoReturn:
        token = self.token
        if token.kind == "stop":
            self.fail("the text ends too soon: a number, a letter or a bracket should follow")
        if token.kind in CLOSERS.values():
            self.fail(f"this {token.kind} closes nothing, or closes too soon")
        if token.kind == "±":
            self.fail("± stands for two equations. Give them one at a time")
        if token.kind == "_":
            self.fail("only a letter can take a subscript, and only one")
        if token.kind == "," and self.at and self.tokens[self.at - 1].kind == self.peek(1).kind == "number":
            span = self.tokens[self.at - 1].start, self.peek(1).end
            self.doubt(span, *(self.source(span).replace(",", mark) for mark in (".", "")))
        self.fail(f"{self.source(token.span)} cannot stand here")

    def pairs(self) -> dict[int, int]:
        """Where each bracket closes. Any kind closes any other, as in the interval (0, 1]."""
        opened, closes = [], {}
        for index, token in enumerate(self.tokens):
            if token.kind in CLOSERS or token.kind == "begin":
                opened.append(index)
            elif opened and token.kind in (")", "]", "}", r"\}", "end"):
                closes[opened.pop()] = index
        return closes

    def cut(self, index: int) -> None:
        """Makes the text end before this token."""
        self.tokens[index:] = [Token("stop", "", self.tokens[index].start, self.tokens[index].end)]

    def drop_punctuation(self) -> None:
        while len(self.tokens) > self.at + 1 and self.tokens[-2].kind in (".", ",", ";", "?", ":"):
            self.cut(-2)


class Grammar(Cursor, ABC):
    """The rules of an expression, which `Parser` supplies.

    A form with a module of its own, such as a function or a matrix, reads its parts with these. To add one, write
    such a module, and call it from `Parser.primary`.
    """

    depth = 0

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            self.fail(TOO_DEEP)

    @abstractmethod
    def sum(self) -> Node: ...

    @abstractmethod
    def term(self) -> tuple[int, Node]: ...

    @abstractmethod
    def between_bars(self) -> Node:
        """A sum that the next bar ends."""

    @abstractmethod
    def factor(self) -> Node: ...

    @abstractmethod
    def exponent(self) -> Node: ...

    @abstractmethod
    def primary(self) -> Node: ...

    @abstractmethod
    def enclosed(self) -> Node:
        """A sum in brackets of any kind."""

    @abstractmethod
    def argument(self) -> Node:
        """What a LaTeX command takes: a group in braces, or one digit or letter."""

    @abstractmethod
    def continues(self) -> bool:
        """Whether another factor follows with no sign of multiplication."""
