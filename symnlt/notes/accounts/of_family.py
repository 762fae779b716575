"""The measures of a family whose kind changes with its one parameter, for each range of that parameter."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.errors import SymnltError
from symnlt.geometry.cases.case import CaseTable, as_formula
from symnlt.geometry.classification import findings
from symnlt.geometry.kinds import Kind
from symnlt.notes.accounts import of_shape
from symnlt.notes.blocks import Table
from symnlt.notes.voice import Voice


def measures(family: CaseTable, asked: Sequence[str], voice: Voice) -> Table:
    """With more parameters there are too many ranges to list, and each answer says what it depends on."""
    if len(family.boundary.parameters) > 1:
        return Table((), tuple(of_shape.answer_rows(family, asked, voice)))
    rows = [
        ((as_formula((when,)),), *(cell for _, cell in of_shape.answer_rows(findings(member), asked, voice)))
        for when, member in _ranges(family)
    ]
    return Table(tuple(voice.text(f"shapes.{name}") for name in ("column_when", *asked)), tuple(rows))


def _ranges(family: CaseTable) -> Iterator[tuple[tuple[sp.Rel, ...], Boundary]]:
    """Each case, cut at the values that it leaves out: an ellipse's axes change places where it is a circle."""
    (parameter,) = family.boundary.parameters
    for comparisons in (each for case in family if case.kind != Kind.UNDEFINED for each in case.alternatives):
        if values := [each.rhs for each in comparisons if isinstance(each, sp.Eq) and each.lhs == parameter]:
            yield comparisons, family.boundary.subs({parameter: values[0]})
            continue
        choices = [(sp.Lt(*c.args), sp.Gt(*c.args)) if isinstance(c, sp.Ne) else (c,) for c in comparisons]
        for when in product(*choices):
            with suppress(SymnltError):  # no value meets them all
                yield _tightest(when, parameter), family.boundary.assume(sp.And(*when))


def _tightest(comparisons: tuple[sp.Rel, ...], parameter: sp.Symbol) -> tuple[sp.Rel, ...]:
    """Without the bounds that another implies."""
    if not all(parameter in each.args and len(each.free_symbols) == 1 for each in comparisons):
        return comparisons
    sets = [each.as_set() for each in comparisons]
    return tuple(c for c, own in zip(comparisons, sets, strict=True) if not any(s.is_proper_subset(own) for s in sets))
