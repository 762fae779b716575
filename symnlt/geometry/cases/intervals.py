"""Cases in one parameter.

The kind can change only where an invariant, a denominator or a side condition changes sign. Those roots cut the
line into cells, and one value decides each cell.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import sympy as sp
from flint import fmpq_mpoly

from symnlt import limits
from symnlt.boundaries import assumptions
from symnlt.boundaries.boundary import Boundary
from symnlt.errors import SymnltError, Undecided
from symnlt.exact.signs import sign
from symnlt.exact.surds import tidy
from symnlt.geometry.cases.case import Alternatives, Case, Occurrence, case_of
from symnlt.geometry.kinds import Kind
from symnlt.geometry.quadric import Quadric
from symnlt.polynomials.factoring import factors
from symnlt.polynomials.polynomial import Polynomial
from symnlt.polynomials.ring import Ring
from symnlt.polynomials.roots import between, in_order, roots_of
from symnlt.typeset import printing


class Stretch(NamedTuple):
    """An open interval, where None is no end, or one point."""

    low: sp.Expr | None
    high: sp.Expr | None
    value: sp.Expr
    occurrence: Any  # what was found there

    @property
    def is_point(self) -> bool:
        return self.low is not None and self.low == self.high


def one_parameter(boundary: Boundary, parameter: sp.Symbol, values: Sequence[sp.Expr]) -> Iterator[Case]:
    cells = cells_of(in_order(breaks_of(parameter, values)), lambda value: _occurrence(boundary, {parameter: value}))
    for kind in {cell.occurrence.kind for cell in cells}:
        own = [cell for cell in cells if cell.occurrence.kind == kind]
        sides = {
            side: described(parameter, own, lambda cell, side=side: cell.occurrence.side == side)  # type: ignore[misc]
            for side in dict.fromkeys(cell.occurrence.side for cell in own)
        }
        rule = described(parameter, cells, own.__contains__)
        yield case_of([cell.occurrence for cell in own], rule, sides, {parameter: sample_of(own)})


def cells_of(breaks: Sequence[sp.Expr], judge: Callable[[sp.Expr], object]) -> list[Stretch]:
    """The breaks and the intervals between them, each judged by one value. Those judged None are left out.

    A cell's value is whole if it holds any whole number.
    """
    ends = [None, *(end for point in breaks for end in (point, point)), None]
    cells = []
    for place, (low, high) in enumerate(pairwise(ends)):
        value = low if place % 2 else between(low, high)
        if (occurrence := judge(value)) is not None:
            cells.append(Stretch(low, high, value, occurrence))
    return cells


def sample_of(cells: Sequence[Stretch]) -> sp.Expr:
    """The most ordinary of their values."""
    return min(cells, key=lambda cell: (cell.is_point, cell.value == 0, len(str(cell.value)))).value


def all_hold(conditions: Sequence[sp.Basic], values: dict[sp.Symbol, sp.Expr]) -> bool:
    for condition in conditions:
        try:
            if not assumptions.is_true(assumptions.at(condition, values)):
                return False
        except Undecided:
            raise
        except SymnltError:  # the condition itself divides by zero there
            return False
    return True


def score_at(score: Polynomial, values: dict[sp.Symbol, sp.Expr]) -> Polynomial:
    return Polynomial({monomial: assumptions.value_at(value, values) for monomial, value in score.items()})


def _occurrence(boundary: Boundary, values: dict[sp.Symbol, sp.Expr]) -> Occurrence | None:
    """None where the side conditions rule the value out."""
    if not all_hold(boundary.conditions, values):
        return None
    if not all_hold(boundary.domain, values):
        return Occurrence(Kind.UNDEFINED, None)
    return Occurrence(*Quadric(score_at(boundary.polynomial, values), boundary.phi.dim).verdict(sign))


def breaks_of(parameter: sp.Symbol, values: Sequence[sp.Expr]) -> Iterator[sp.Expr]:
    """Every point at which one of the values may change sign, and perhaps a few more."""
    ring = Ring(values, [parameter])
    moving = [atom for atom in ring.atoms[1:] if atom.free_symbols]
    for atom in moving:
        if not (isinstance(atom, sp.Abs | sp.sign) or (atom.is_Pow and atom.exp.is_Rational)):
            raise Undecided(f"conditions on {printing.text(atom)} are beyond polynomial algebra")
    parts = _irreducible(
        [part for value in (*values, *(atom.args[0] for atom in moving)) for part in ring.fraction(value)]
    )
    for atom in reversed(moving):  # eliminate |k| and √k by the polynomial that each satisfies
        g, (top, bottom), index = ring.generators[atom], ring.fraction(atom.args[0]), ring.atoms.index(atom)
        rule = (
            g**atom.exp.q * bottom - top
            if atom.is_Pow
            else g**2 * bottom**2 - top**2
            if isinstance(atom, sp.Abs)
            else g**2 - 1
        )
        parts = _irreducible([part.resultant(rule, index) if part.degrees()[index] else part for part in parts])
    for part in parts:
        coefficients = list(map(tidy, ring.in_first(part)))
        while coefficients[1:] and coefficients[-1] == 0:
            coefficients.pop()
        yield from roots_of(coefficients)


def _irreducible(polynomials: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
    parts = {str(part): part for polynomial in polynomials for part, _ in factors(polynomial)}
    if any(part.total_degree() > limits.CASE_DEGREE for part in parts.values()):
        raise Undecided(f"the break points are roots of a polynomial of degree above {limits.CASE_DEGREE}")
    return list(parts.values())


def described(parameter: sp.Symbol, cells: list[Stretch], chosen: Callable[[Stretch], bool]) -> Alternatives:
    """Intervals that pick the chosen cells out of these. A single missing point is a hole: 9 < k < 25, k ≠ 17."""

    def compare(left: sp.Expr, relation: str, right: sp.Expr) -> sp.Rel:
        return sp.Rel(left, right, relation, evaluate=False)

    def is_hole(place: int) -> bool:
        around = cells[max(place - 1, 0) : place + 2 : 2]
        inside = 0 < place < len(cells) - 1 and cells[place].is_point
        return inside and all(chosen(cell) and not cell.is_point for cell in around)

    alternatives = []
    for kept, places in groupby(range(len(cells)), lambda place: chosen(cells[place]) or is_hole(place)):
        run = [cells[place] for place in places]
        first, last = run[0], run[-1]
        if not kept:
            continue
        if len(run) == 1 < len(cells) and first.is_point:
            alternatives.append((compare(parameter, "==", first.value),))
            continue
        bounds = []
        if last is not cells[-1]:
            bounds.append(compare(parameter, "<=" if last.is_point else "<", last.high))
        if first is not cells[0] and bounds:
            bounds.insert(0, compare(first.low, "<=" if first.is_point else "<", parameter))
        elif first is not cells[0]:
            bounds.append(compare(parameter, ">=" if first.is_point else ">", first.low))
        holes = sorted((cell.value for cell in run if not chosen(cell)), key=lambda value: value != 0)
        alternatives.append((*bounds, *(compare(parameter, "!=", value) for value in holes)))
    return tuple(alternatives)
