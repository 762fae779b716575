"""What can be proved of a value under a question's side conditions.

That it can be other than 0 is proved by a point that meets the conditions, and that it cannot by an identity or by
the solver. Where neither is found the answer is `Undecided`.
"""

import random
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice

import sympy as sp
from flint import fmpq

from symnlt.boundaries import assumptions
from symnlt.errors import SymnltError, Undecided
from symnlt.exact.balls import enclose, ends
from symnlt.exact.constants import holds
from symnlt.exact.rationals import from_flint
from symnlt.exact.signs import is_algebraic, is_zero, sign
from symnlt.polynomials.facts import NARROW_IT, Solver
from symnlt.typeset import printing

_TRIES, _POINTS = 200, 12  # a > b > c > 0 holds at one try in 48; twelve points seldom all have one sign
_BITS = 128


class Prover:
    """Questions about values in these letters, under these conditions."""

    def __init__(self, letters: Iterable[sp.Symbol], conditions: Sequence[sp.Basic]) -> None:
        self.conditions = conditions
        self.letters = sorted({*letters, *(s for condition in conditions for s in condition.free_symbols)}, key=str)
        self.relations = [condition for condition in conditions if isinstance(condition, sp.Rel)]
        self.whole = {condition.args[0] for condition in conditions if isinstance(condition, sp.Contains)}

    def can_be(self, value: sp.Expr, relation: str) -> bool:
        """Whether `value relation 0` holds somewhere. Raises Undecided."""
        if not value.free_symbols:
            return holds(relation, sign(value))
        if self._is_seen(value, relation):
            return True
        if is_zero(value) or is_zero(value := self._informed(value)):
            return holds(relation, 0)
        if (point := self._solution(value, relation)) is None:
            if self._solution(sp.S.Zero, "==") is None:
                raise SymnltError("the side conditions contradict each other, so there is nothing to mark against")
            return False
        with suppress(SymnltError):
            if self._meets(point) and holds(relation, sign(assumptions.value_at(value, point))):
                return True
        raise Undecided(f"the answer cannot be marked: it depends on the sign of {printing.text(value)}", *NARROW_IT)

    def _is_seen(self, value: sp.Expr, relation: str) -> bool:
        """Whether it holds at one of a few ordinary points."""
        balls = (enclose(value, _BITS, point) for point in self._points)
        return any((ball > 0 and holds(relation, 1)) or (ball < 0 and holds(relation, -1)) for ball in balls)

    def all_zero(self, values: Iterable[sp.Expr]) -> bool:
        """One value that is proved not to be 0 settles it. Failing that, any in doubt raises Undecided."""
        doubt = None
        for value in values:
            try:
                if self.can_be(value, "!="):
                    return False
            except Undecided as error:
                doubt = error
        if doubt:
            raise doubt
        return True

    def surely_zero(self, values: Iterable[sp.Expr]) -> bool:
        with suppress(Undecided):
            return self.all_zero(values)
        return False

    def surely_not_zero(self, value: sp.Expr) -> bool:
        with suppress(Undecided):
            return self.can_be(value, "!=")
        return False

    def sign(self, value: sp.Expr) -> int:
        """1 or −1 if it always has that sign, and 0 if it is proved not to. Raises Undecided."""
        if not self.can_be(value, "<="):
            return 1
        return 0 if self.can_be(value, ">=") else -1

    @cached_property
    def _points(self) -> list[dict[sp.Symbol, fmpq]]:
        draw = random.Random(0)

        def number(letter: sp.Symbol) -> fmpq:
            if letter in self.whole:
                return fmpq(draw.randint(-12, 12))
            return fmpq(draw.choice((-1, 1)) * draw.randint(1, 1000), draw.choice((31, 307, 1009)))

        tries = ({letter: number(letter) for letter in self.letters} for _ in range(_TRIES))
        return list(islice((at for at in tries if self._meets({s: from_flint(x) for s, x in at.items()})), _POINTS))

    def _meets(self, point: Mapping[sp.Symbol, sp.Expr]) -> bool:
        with suppress(SymnltError):
            return all(assumptions.is_true(assumptions.at(condition, point)) for condition in self.conditions)
        return False

    def _informed(self, value: sp.Expr) -> sp.Expr:
        """With what the solver cannot use inside a function: that r = 2, or that n is whole."""
        for left, right in (condition.args for condition in self.relations if condition.rel_op == "=="):
            letter, known = (left, right) if left.is_Symbol else (right, left)
            if letter.is_Symbol:
                value = assumptions.value_at(value, {letter: known})
        whole = {letter: sp.Dummy(integer=True) for letter in self.whole if letter.is_Symbol}
        return value.xreplace(whole).xreplace({dummy: letter for letter, dummy in whole.items()})

    def _solution(self, value: sp.Expr, relation: str) -> dict[sp.Symbol, sp.Expr] | None:
        """None is a proof that there is none. A point is only a candidate, since π or ln k is taken for an unknown."""
        unknowns: dict[sp.Expr, sp.Dummy] = {}

        def algebraic(part: sp.Expr) -> sp.Expr:
            if part.is_Symbol or is_algebraic(part):
                return part
            if isinstance(part, sp.Abs | sp.sign):
                return part.func(algebraic(part.args[0]), evaluate=False)
            if part.is_Add or part.is_Mul or (part.is_Pow and part.exp.is_Rational):
                return part.func(*map(algebraic, part.args))
            return unknowns.setdefault(part, sp.Dummy())

        question = sp.Rel(algebraic(value), 0, relation, evaluate=False)
        known = [sp.Rel(*map(algebraic, rule.args), rule.rel_op, evaluate=False) for rule in self.relations]
        known += [bound for part, unknown in unknowns.items() for bound in _bounds(part, unknown)]
        solver = Solver([question.lhs, *self.letters], known)
        if (values := solver.solve(solver.holds(question))) is None:
            return None
        found = dict(zip(solver.ring.atoms, values, strict=True))
        return {letter: found[letter] for letter in self.letters}


def _bounds(part: sp.Expr, unknown: sp.Symbol) -> list[sp.Rel]:
    if not part.free_symbols:
        low, high = map(from_flint, ends(enclose(part, 32)))
        return [unknown >= low, unknown <= high]
    if part.is_Pow or isinstance(part, sp.exp | sp.cosh):
        return [unknown > 0]
    return [unknown >= -1, unknown <= 1] if isinstance(part, sp.sin | sp.cos | sp.tanh) else []
