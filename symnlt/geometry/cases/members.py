"""A family with one parameter, cut into ranges in each of which its measures have one formula."""

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.exact.signs import approximate
from symnlt.geometry.cases.case import CaseTable
from symnlt.geometry.kinds import Kind


def by_range(family: CaseTable) -> list[tuple[tuple[sp.Rel, ...], Boundary]]:
    """Each interval or single value, from left to right, with the boundary there.

    An ellipse has two intervals, since its axes change places where it is a circle. The list is empty unless the cases
    are ranges of one parameter.
    """
    parameter, *others = family.boundary.parameters
    alternatives = [each for case in family if case.kind != Kind.UNDEFINED for each in case.alternatives]
    sides = [side for comparisons in alternatives for each in comparisons for side in each.args]
    if others or not all(side == parameter or side.is_number for side in sides):
        return []
    sets = [sp.Intersection(*(each.as_set() for each in comparisons)) for comparisons in alternatives]
    parts = [part for each in sets for part in (each.args if isinstance(each, sp.Union) else [each])]
    parts.sort(key=lambda part: [approximate(end) if end.is_finite else float(end) for end in (part.inf, part.sup)])
    return [_member(family.boundary, parameter, part) for part in parts]


def _member(family: Boundary, parameter: sp.Symbol, part: sp.Set) -> tuple[tuple[sp.Rel, ...], Boundary]:
    if not isinstance(part, sp.Interval):
        return (sp.Eq(parameter, part.inf),), family.subs({parameter: part.inf})
    start = (sp.Lt if part.left_open else sp.Le)(part.inf, parameter, evaluate=False)
    end = (sp.Lt if part.right_open else sp.Le)(parameter, part.sup, evaluate=False)
    when = (end,) if part.inf.is_infinite else (start.reversed,) if part.sup.is_infinite else (start, end)
    return when, family.assume(sp.And(*when))
