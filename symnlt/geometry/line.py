"""A line in the plane, or a plane or a hyperplane above it."""

from collections.abc import Sequence
from itertools import starmap
from operator import truediv
from typing import NamedTuple

import sympy as sp

from symnlt.exact.assembly import product_of, sum_of
from symnlt.exact.linear import Vector
from symnlt.exact.surds import calculate, negated


class Line(NamedTuple):
    """normal·x = level. It is written solved for its `subject`, if some entry of the normal is known to be 1."""

    normal: Vector
    level: sp.Expr
    subject: int | None = None

    def solved_for(self, subject: int) -> "Line":
        """The same line, divided by an entry of its normal that is not 0."""
        *normal, level = (calculate(truediv, value, self.normal[subject]) for value in (*self.normal, self.level))
        return Line(tuple(normal), level, subject)

    def sides(self, variables: Sequence[sp.Symbol]) -> tuple[sp.Expr, list[tuple[sp.Expr, sp.Expr]]]:
        """The left side, and the right as pairs of a coefficient and a term: y, and m·x + c·1."""
        pairs = list(zip(self.normal, variables, strict=True))
        if self.subject is None:
            return sp.Add(*(n * x for n, x in pairs)), [(self.level, sp.S.One)]
        _, subject = pairs.pop(self.subject)
        return subject, [*((negated(n), x) for n, x in pairs), (self.level, sp.S.One)]

    def equation(self, variables: Sequence[sp.Symbol]) -> sp.Eq:
        left, right = self.sides(variables)
        return sp.Eq(left, sum_of(starmap(product_of, right)), evaluate=False)
