"""One row of a case table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import sympy as sp

from symnlt.algebra import printing
from symnlt.algebra.formula import Formula, join
from symnlt.geometry.kinds import Kind, Side, Signature, side_of

Alternatives = tuple[tuple[sp.Rel, ...], ...]  # any one of them, each a list of comparisons that all hold


def split(alternatives: Alternatives) -> tuple[tuple[sp.Rel, ...], Alternatives]:
    """The comparisons that all the alternatives share, and what is left of each."""
    common = tuple(relation for relation in alternatives[0] if all(relation in each for each in alternatives))
    return common, tuple(tuple(relation for relation in each if relation not in common) for each in alternatives)


class Outcome(NamedTuple):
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
        common, rest = split(self.alternatives)
        return sp.And(*common, sp.Or(*(sp.And(*comparisons) for comparisons in rest)))

    @property
    def sample(self) -> dict[sp.Symbol, sp.Expr]:
        """Values of the parameters that fall in this row."""
        return dict(self.values)

    def formula(self) -> Formula:
        """The condition, which is empty if the row always holds."""
        return join((join(printing.comparisons(each)) for each in self.alternatives), " or ", r"\ \lor\ ")

    def __repr__(self) -> str:
        return f"<Case {self.kind}: {self.formula().text or 'always'}>"


def case_of(
    outcomes: Sequence[Outcome],
    alternatives: Alternatives,
    sides: Mapping[Side | None, Alternatives],
    sample: Mapping[sp.Symbol, sp.Expr],
) -> Case:
    known = tuple((side, sides[side]) for side in Side if side in sides)
    signatures = tuple(dict.fromkeys(outcome.signature for outcome in outcomes if outcome.signature))
    return Case(outcomes[0].kind, alternatives, known, signatures, tuple(sample.items()))
