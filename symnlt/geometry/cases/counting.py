"""How many points two curves have in common, for each value of one parameter.

The number can change only where two solutions run together or one goes off to infinity. Either shows in the x or the
y of the solutions, so it makes the discriminant or the leading coefficient of one of two resultants 0.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import NamedTuple

import sympy as sp
from flint import fmpq_mpoly

from symnlt import limits
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.history import History
from symnlt.errors import Option, SymnltError, Undecided
from symnlt.exact.signs import is_zero, sign
from symnlt.geometry.cases.case import Alternatives, as_condition, as_formula
from symnlt.geometry.cases.intervals import all_hold, breaks_of, cells_of, described, sample_of, score_at
from symnlt.geometry.meeting import NO_CURVE, boundary_of, meet
from symnlt.geometry.naming import shape_of
from symnlt.geometry.quadric import Quadric
from symnlt.polynomials.elimination import SHEAR, System, sheared, value_at
from symnlt.polynomials.factoring import square_free_part
from symnlt.polynomials.ring import leading
from symnlt.polynomials.roots import between, in_order
from symnlt.results import Record, Tabulation, plain
from symnlt.typeset import printing
from symnlt.typeset.formula import join

INFINITE, UNDEFINED = "infinite", "undefined"
_OTHER_SHEAR = -5  # with `SHEAR`, a second pair of axes


class _Outcome(NamedTuple):
    number: int | str
    touch: bool = False


class Count(NamedTuple):
    """One row: `number` is a whole number, "infinite" for a shared curve, or "undefined"."""

    number: int | str
    alternatives: Alternatives
    sample: dict[sp.Symbol, sp.Expr]

    @property
    def condition(self) -> sp.logic.boolalg.Boolean:
        return as_condition(self.alternatives)


@dataclass(frozen=True, repr=False)
class CountTable(Tabulation[Count]):
    """One row for each number of common points. Under the side conditions, exactly one of them holds."""

    boundaries: tuple[Boundary, Boundary]
    parameter: sp.Symbol
    rows: tuple[Count, ...]
    tangency: Alternatives  # when the curves touch somewhere
    system: System = field(compare=False)

    @property
    def tangent_when(self) -> sp.logic.boolalg.Boolean:
        return as_condition(self.tangency)

    def record(self) -> Record:
        rows = [plain({"number": row.number, "condition": row.condition, "sample": row.sample}) for row in self]
        given = {"boundaries": [boundary.record() for boundary in self.boundaries], "parameter": plain(self.parameter)}
        return given | {"counts": rows, "tangent_when": plain(self.tangent_when)}

    def _summary(self) -> str:
        return "; ".join(f"{row.number}: {as_formula(row.alternatives).text or 'always'}" for row in self)


def count_table(first: Boundary, second: Boundary, parameter: sp.Symbol) -> CountTable:
    """For two boundaries in the same two variables. Raises `Undecided` where the breaks cannot be found."""
    try:
        family = _Family(first, second, parameter)
        cells = cells_of(family.breaks, family.outcome)
    except Undecided as error:
        raise Undecided(error.cause, "Give it a value, as in ", Option("let", {printing.text(parameter): 1})) from None
    if not cells:
        raise SymnltError(f"no real values meet the side conditions {join(printing.comparisons(family.conditions))}")
    rows = []
    for number in sorted({cell.occurrence.number for cell in cells}, key=lambda n: (isinstance(n, str), n)):
        own = [cell for cell in cells if cell.occurrence.number == number]
        rows.append(Count(number, described(parameter, cells, own.__contains__), {parameter: sample_of(own)}))
    tangency = described(parameter, cells, lambda cell: cell.occurrence.touch)
    return CountTable((first, second), parameter, tuple(rows), tangency, family.system)


class _Family:
    def __init__(self, first: Boundary, second: Boundary, parameter: sp.Symbol) -> None:
        self.boundaries, self.parameter = (first, second), parameter
        self.conditions = [rule for rule in first.conditions + second.conditions if parameter in rule.free_symbols]
        self.domain = first.domain + second.domain
        if any(rule.free_symbols != {parameter} for rule in self.conditions) or not all(
            rule.args[0].is_Symbol for rule in self.conditions if isinstance(rule, sp.Contains)
        ):
            raise Undecided("the side conditions must be on the parameter alone")
        if first.degree * second.degree > limits.COUNTED_POINTS:
            raise Undecided(f"with a parameter, the curves' degrees may multiply to at most {limits.COUNTED_POINTS}")
        factor, self.system = System(first.polynomial, second.polynomial).factored
        if factor:
            shared = boundary_of(factor, first.phi.variables).formula()
            raise Undecided(f"whatever the parameter is, both scores have the factor {shared}")
        self.ring = self.system.ring
        if any(atom.free_symbols and not atom.is_Symbol for atom in self.ring.atoms):
            raise Undecided("the weights must be polynomials in the parameter, or quotients of them")
        self.is_rational = all(atom.is_Symbol for atom in self.ring.atoms)
        self.strays = first.history.strays.points + second.history.strays.points
        self.breaks = in_order(breaks_of(parameter, [*self._critical_values(), *self._stray_values()]))

    def _stray_values(self) -> list[sp.Expr]:
        """Values that are 0 or undefined where a hole or a lone point comes onto a curve, meets another or is lost."""
        values = [value_at(each.polynomial, point) for each in self.boundaries for point in self.strays]
        values += [a - b for pair in combinations(self.strays, 2) for a, b in zip(*pair, strict=True)]
        values += [sp.denom(sp.together(value)) for point in self.strays for value in point]
        return [value for value in map(sp.cancel, values) if value.free_symbols]

    def _critical_values(self) -> list[sp.Expr]:
        """Values that vanish wherever the number changes. What is only an accident of one pair of axes is dropped."""
        f, g = self.system.f, self.system.g
        critical = _critical(f, g, 0) * _critical(f, g, 1)
        if self.is_rational:
            critical = critical.gcd(_critical(*self._sheared(SHEAR), 0) * _critical(*self._sheared(_OTHER_SHEAR), 0))
        values = [self.ring.value(part) for part, _ in critical.factor_squarefree()[1]]
        if any(map(is_zero, values)):
            raise Undecided("the curves seem always to touch, which their irrational weights hide")
        rules = [rule.lhs - rule.rhs for rule in (*self.conditions, *self.domain) if isinstance(rule, sp.Rel)]
        return [*values, *rules, *(self._singular_values() if self._always_touch() else ())]

    def _always_touch(self) -> bool:
        """Whether a solution may be double for every value, so that the contact can change while the number stays."""
        f, g = self._sheared(SHEAR)
        return any(power > 1 and part.degrees()[0] for part, power in f.resultant(g, 1).factor_squarefree()[1])

    def _singular_values(self) -> Iterator[sp.Expr]:
        """Where either curve gains a singular point."""
        for boundary, f in zip(self.boundaries, (self.system.f, self.system.g), strict=True):
            if boundary.degree == 2:
                yield Quadric(boundary.polynomial, 2).determinants[1]
            elif boundary.degree > 2:
                f = square_free_part(sheared(f, SHEAR))
                yield self.ring.value(_critical(f, f.derivative(1), 0))

    def _sheared(self, slope: int) -> tuple[fmpq_mpoly, fmpq_mpoly]:
        return sheared(self.system.f, slope), sheared(self.system.g, slope)

    def outcome(self, value: sp.Expr) -> _Outcome | None:
        """None where the side conditions rule the value out."""
        if not all_hold(self.conditions, {self.parameter: value}):
            return None
        if not all_hold(self.domain, {self.parameter: value}):
            return _Outcome(UNDEFINED)
        if not value.is_Rational and not self.strays and self._is_fold(value):
            place, ends = self.breaks.index(value), [None, *self.breaks, None]
            beside = (self._counted(between(*ends[start : start + 2])).number for start in (place, place + 1))
            return _Outcome(sum(map(int, beside)) // 2, True)
        return self._counted(value)

    def _counted(self, value: sp.Expr) -> _Outcome:
        given, curves = {self.parameter: value}, []
        for boundary in self.boundaries:
            if score := score_at(boundary.polynomial, given):
                history = History(strays=boundary.history.strays.substituted(given))
                curves.append(replace(boundary_of(score, boundary.phi.variables), history=history))
        if len(curves) == 2:
            found = meet(*curves)
        elif curves and shape_of(curves[0]).kind in NO_CURVE:
            found = meet(curves[0], curves[0])  # the other is the whole plane
        else:
            return _Outcome(INFINITE)
        return _Outcome(INFINITE) if found.shared else _Outcome(len(found.points), bool(found.touching))

    def _is_fold(self, value: sp.Expr) -> bool:
        """Whether two smooth curves touch there at one point, which is two on one side and none on the other.

        It is so at a simple root of the discriminant. That spares solving with an irrational value in the weights.
        """
        if not self.is_rational or any(boundary.degree > 2 for boundary in self.boundaries):
            return False
        f, g = self._sheared(SHEAR)
        resultant = f.resultant(g, 1)
        if resultant.degrees()[0] < 2 or any(leading(each, 1).degrees()[0] for each in (f, g)):
            return False
        spread = resultant.discriminant(0)
        nonzero = [spread.derivative(2), leading(resultant, 0), leading(f, 1) ** 2 + leading(g, 1) ** 2]
        conics = [Quadric(each.polynomial, 2).determinants[1] for each in self.boundaries if each.degree == 2]
        zero, *rest = (
            sign(each.xreplace({self.parameter: value}))
            for each in (*map(self.ring.value, [spread, *nonzero]), *conics)
        )
        return not zero and all(rest)


def _critical(f: fmpq_mpoly, g: fmpq_mpoly, axis: int) -> fmpq_mpoly:
    """A polynomial in the parameter that vanishes where the roots of one resultant meet or go off to infinity."""
    distinct = square_free_part(f.resultant(g, 1 - axis))
    spread = distinct.discriminant(axis) if distinct.degrees()[axis] > 1 else 1
    return leading(distinct, axis) * spread
