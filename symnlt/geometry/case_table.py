"""`cases`: which values of the parameters give which shape."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import sympy as sp

from symnlt.algebra import printing
from symnlt.algebra.boundary import Boundary
from symnlt.algebra.formula import join
from symnlt.errors import SymnltError, Undecided
from symnlt.geometry.case import Case
from symnlt.geometry.intervals import one_parameter
from symnlt.geometry.kinds import Kind, Side
from symnlt.geometry.quadric import Quadric
from symnlt.geometry.regions import several_parameters
from symnlt.geometry.shape import Shape, check_polynomial, classify
from symnlt.narrated import Narrated


@dataclass(frozen=True, repr=False)
class CaseTable(Narrated):
    """One row for each kind that can occur. Under the boundary's assumptions, exactly one of them holds."""

    boundary: Boundary
    rows: tuple[Case, ...]

    def __iter__(self) -> Iterator[Case]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, place: int) -> Case:
        return self.rows[place]

    @property
    def shape(self) -> Shape | None:
        """The shape, in terms of the parameters, if there is just one kind wherever the equation is defined."""
        defined = [row for row in self.rows if row.kind != Kind.UNDEFINED]
        if len(defined) != 1:
            return None
        (row,) = defined
        if not row.signatures:
            return classify(self.boundary)
        labels = frozenset().union(*(form.labels for form in row.signatures))
        side = row.sides[0][0] if len(row.sides) == 1 else Side.VARIES
        return Shape(self.boundary, row.kind, labels, side, row.signatures[0])


def cases(boundary: Boundary) -> CaseTable:
    """The kinds that a boundary with parameters can be, each with its condition.

    >>> from symnlt import derive
    >>> [(row.kind, row.condition) for row in cases(derive("x^2 + y^2 = k"))]
    [('circle', k > 0), ('point', Eq(k, 0)), ('empty set', k < 0)]
    """
    check_polynomial(boundary)
    if not boundary.parameters:
        shape = classify(boundary)
        return CaseTable(boundary, (Case(shape.kind, ((),), ((shape.side, ((),)),), (), ()),))
    try:
        rows = sorted(_rows(boundary), key=lambda row: list(Kind).index(row.kind))
    except Undecided as error:
        name = printing.text(boundary.parameters[0])
        raise Undecided(f"{error}. Give the parameters values with --let, as in --let {name}=1") from None
    if not rows:
        raise SymnltError(f"no real values meet the side conditions {join(printing.comparisons(boundary.conditions))}")
    return CaseTable(boundary, tuple(rows))


def _rows(boundary: Boundary) -> list[Case]:
    if boundary.degree > 2:
        raise Undecided("cases are worked out only up to degree 2")
    quadric = Quadric(boundary.polynomial, boundary.phi.dim)
    letters = set(boundary.parameters)
    for _ in boundary.conditions:  # a condition on letters that are not tied to the parameters changes nothing
        letters = letters.union(*(c.free_symbols for c in boundary.conditions if c.free_symbols & letters))
    boundary = replace(boundary, conditions=tuple(c for c in boundary.conditions if c.free_symbols & letters))
    rules = [rule for rule in boundary.conditions + boundary.domain if isinstance(rule, sp.Rel)]
    whole = [condition for condition in boundary.conditions if isinstance(condition, sp.Contains)]
    e, k = quadric.invariants
    values = [*boundary.polynomial.values(), *e, *k, *quadric.unevenness(), *(rule.lhs - rule.rhs for rule in rules)]
    values = list(dict.fromkeys(values))
    if len(letters) == 1 and all(condition.args[0].is_Symbol for condition in whole):
        return list(one_parameter(boundary, letters.pop(), values))
    rows = list(several_parameters(boundary, quadric, values))
    for row in rows:  # the solver knows only real numbers, so a whole sample must show that each row is possible
        if not all(condition.args[0].xreplace(row.sample).is_Integer for condition in whole):
            raise Undecided(f"no whole values were found for the case '{row.kind}', and there may be none")
    return rows
