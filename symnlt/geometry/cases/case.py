"""A case table, and one row of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.geometry.kinds import Kind, Side, Signature, side_of
from symnlt.geometry.naming import shape_of
from symnlt.geometry.quadric import Quadric
from symnlt.geometry.shape import Shape
from symnlt.results import Record, Tabulation, plain
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, join

Alternatives = tuple[tuple[sp.Rel, ...], ...]  # any one of them, each a list of comparisons that all hold


def split(alternatives: Alternatives) -> tuple[tuple[sp.Rel, ...], Alternatives]:
    """The comparisons that all the alternatives share, and what is left of each."""
    common = tuple(relation for relation in alternatives[0] if all(relation in each for each in alternatives))
    return common, tuple(tuple(relation for relation in each if relation not in common) for each in alternatives)


def as_condition(alternatives: Alternatives) -> sp.logic.boolalg.Boolean:
    if not alternatives:
        return sp.false
    common, rest = split(alternatives)
    return sp.And(*common, sp.Or(*(sp.And(*comparisons) for comparisons in rest)))


def as_formula(alternatives: Alternatives) -> Formula:
    """It is empty if they always hold."""
    return join((join(printing.comparisons(each)) for each in alternatives), " or ", r"\ \lor\ ")


class Occurrence(NamedTuple):
    """What the family is at some values of its parameters."""

    kind: Kind
    signature: Signature | None  # None where the equation is undefined

    @property
    def side(self) -> Side | None:
        return None if self.signature is None else side_of(self.signature)


@dataclass(frozen=True, repr=False)
class Case:
    kind: Kind
    alternatives: Alternatives
    sides: tuple[tuple[Side, Alternatives], ...]  # where the score is positive, and when, within this row
    signatures: tuple[Signature, ...]
    values: tuple[tuple[sp.Symbol, sp.Expr], ...]

    @property
    def condition(self) -> sp.logic.boolalg.Boolean:
        return as_condition(self.alternatives)

    @property
    def sample(self) -> dict[sp.Symbol, sp.Expr]:
        """Values of the parameters that fall in this row."""
        return dict(self.values)

    def formula(self) -> Formula:
        """The condition, which is empty if the row always holds."""
        return as_formula(self.alternatives)

    def __repr__(self) -> str:
        return f"<Case {self.kind}: {self.formula().text or 'always'}>"


def case_of(
    occurrences: Sequence[Occurrence],
    alternatives: Alternatives,
    sides: Mapping[Side | None, Alternatives],
    sample: Mapping[sp.Symbol, sp.Expr],
) -> Case:
    known = tuple((side, sides[side]) for side in Side if side in sides)
    signatures = tuple(dict.fromkeys(occurrence.signature for occurrence in occurrences if occurrence.signature))
    return Case(occurrences[0].kind, alternatives, known, signatures, tuple(sample.items()))


@dataclass(frozen=True, repr=False)
class CaseTable(Tabulation[Case]):
    """One row for each kind that can occur. Under the boundary's assumptions, exactly one of them holds."""

    boundary: Boundary
    rows: tuple[Case, ...]

    @property
    def shape(self) -> Shape | None:
        """The shape, in terms of the parameters, if there is just one kind wherever the equation is defined."""
        defined = [row for row in self.rows if row.kind != Kind.UNDEFINED]
        if len(defined) != 1:
            return None
        (row,) = defined
        if not row.signatures:
            return shape_of(self.boundary)
        labels = frozenset().union(*(form.labels for form in row.signatures))
        side = row.sides[0][0] if len(row.sides) == 1 else Side.VARIES
        quadric = Quadric(self.boundary.polynomial, self.boundary.phi.dim)
        return Shape(self.boundary, row.kind, labels, side, quadric, row.signatures[0])

    def record(self, *, measures: bool = True) -> Record:
        rows = [{"kind": row.kind, "condition": plain(row.condition), "sample": plain(row.sample)} for row in self]
        only = self.shape
        return self.boundary.record() | {"cases": rows} | (only.record(measures=measures) if only else {})

    def _summary(self) -> str:
        return "; ".join(f"{row.kind}: {row.formula().text or 'always'}" for row in self)
