"""Questions about where a typed equation and a polynomial hold, settled by z3's decision procedure for the reals.

z3 can wander for minutes over two square roots, so it is shown none. The sign of a√Q + b follows from the signs of a, b
and a²Q − b², and these have one root fewer.
"""

import operator
from collections.abc import Iterable, Sequence
from functools import cache, reduce

import sympy as sp
from flint import fmpq_mpoly

from symnlt import limits
from symnlt.boundaries.radicals import Guarded
from symnlt.exact.linear import Vector
from symnlt.exact.signs import approximate, is_algebraic, sign
from symnlt.polynomials.facts import Solver, compared, every, negated, some, written

_SLACK = sp.Rational(1, 2**40)  # around a number such as π, relative to its size; far more than `approximate` is off by


def near(unknown: sp.Expr, value: sp.Expr) -> list[sp.Rel]:
    """Close rational bounds on an unknown that stands for this value."""
    middle = sp.Rational(approximate(value))
    slack = abs(middle) * _SLACK
    return [sp.Ge(unknown, middle - slack, evaluate=False), sp.Le(unknown, middle + slack, evaluate=False)]


class _Solver(Solver):
    def _constant(self, name: str, atom: sp.Expr) -> str:
        """What is proved for every number near π, or for any value of cos α, is proved for these too."""
        if is_algebraic(atom):
            return super()._constant(name, atom)
        if atom.free_symbols:
            return every([])
        return every(map(self.holds, near(atom, atom)))


class Examiner:
    """The typed score is any one of `forms`. A question is SMT-LIB text, which the methods here write."""

    def __init__(
        self,
        forms: Sequence[Guarded],
        polynomials: Iterable[sp.Expr],
        variables: Sequence[sp.Symbol],
        conditions: Sequence[sp.Rel],
    ) -> None:
        self.forms, self.variables = forms, variables
        radicals = list(dict.fromkeys(radical for form in forms for radical in form.radicals))
        values = [value for form in forms for value in (form.value, *form.denominators)]
        values += [*(radical.radicand for radical in radicals), *polynomials]
        letters = [*variables, *(radical.symbol for radical in radicals)]
        self.solver = _Solver(values, conditions, letters)
        others = self.solver.ring.atoms[len(letters) :]
        self.parameters = [atom for atom in others if atom.is_Symbol]
        self.is_general = not all(map(is_algebraic, others))  # it has parameters, or numbers that are treated so
        ring = self.solver.ring
        self._fraction = cache(ring.fraction)
        square_roots = (radical for radical in reversed(radicals) if radical.degree == 2)  # the outermost first
        self._roots = [(ring.atoms.index(root.symbol), *ring.fraction(root.radicand)) for root in square_roots]
        surds = (atom for atom in others if atom.is_Pow and atom.exp is sp.S.Half and atom.base.is_Rational)
        self._surds = [ring.generators[atom] ** 2 - ring.fraction(atom.base)[0] for atom in surds]
        self._signs: dict[tuple[str, str], str] = {}
        meanings = []
        for symbol, index, radicand, _, _ in (radical for radical in radicals if radical.degree > 2):
            root = [self.holds(symbol**index - radicand, "=="), *([] if index % 2 else [self.holds(symbol, ">=")])]
            exists = some(self.holds(radicand, relation) for relation in ((">=", "<") if index % 2 else (">=",)))
            meanings.append(some([negated(exists), every(root)]))
        self.meanings = every(meanings)

    def holds(self, value: sp.Expr, relation: str) -> str:
        """That a value exists, and compares so with 0."""
        top, bottom = self._fraction(value)
        if relation in ("<", "<="):
            top, relation = -top, relation.replace("<", ">")
        return self._compares(top, bottom, relation)

    def _compares(self, top: fmpq_mpoly, bottom: fmpq_mpoly, relation: str) -> str:
        if relation == ">":
            return some(every([self._is(side * top, ">"), self._is(side * bottom, ">")]) for side in (1, -1))
        if relation == ">=":
            return some(self._compares(top, bottom, each) for each in (">", "=="))
        zero = self._is(top, "==")
        return every([zero if relation == "==" else negated(zero), negated(self._is(bottom, "=="))])

    def _is(self, f: fmpq_mpoly, relation: str) -> str:
        """That f > 0, or f == 0."""
        f = reduce(operator.mod, self._surds, f)
        if f.is_constant():
            return "true" if (bool(f) and f.leading_coefficient() > 0 if relation == ">" else not f) else "false"
        if (key := (str(f), relation)) not in self._signs:
            root = next((root for root in self._roots if f.degrees()[root[0]] > 0), None)
            self._signs[key] = compared(written(f), relation) if root is None else self._by_parts(f, relation, *root)
        return self._signs[key]

    def _by_parts(self, f: fmpq_mpoly, relation: str, place: int, top: fmpq_mpoly, bottom: fmpq_mpoly) -> str:
        """The same for f = a·u + b, where u is the root of top/bottom."""
        u, half = f.context().gen(place), int(f.degrees()[place]) // 2
        parts = [0 * f, 0 * f]
        for power in range(2 * half + 2):  # all is multiplied by an even power of the bottom, which keeps its sign
            coefficient = f.subs({place: 0})
            f = (f - coefficient) / u
            parts[power % 2] += coefficient * top ** (power // 2) * bottom ** (half + half % 2 - power // 2)
        b, a = parts
        if not a:
            return self._is(b, relation)
        difference = (a**2 * top - b**2 * bottom) * bottom
        up = every([self._is(a, ">"), self._is(b, ">")])
        if relation == "==":
            down = every([self._is(-a, ">"), self._is(-b, ">")])
            return every([self._is(difference, "=="), negated(up), negated(down)])
        by_root, by_rest = (every([self._is(p, ">"), self._is(q, ">")]) for p, q in ((a, difference), (b, -difference)))
        return some([up, by_root, by_rest])

    def solution(self, *questions: str) -> dict[sp.Expr, sp.Expr] | None:
        question = every([self.meanings, *questions])
        found = None if question == "false" else self.solver.solve(question)
        return None if found is None else dict(zip(self.solver.ring.atoms, found, strict=True))

    def is_possible(self, *questions: str) -> bool:
        """The conditions on the parameters are taken to be possible by themselves."""
        return every(questions) == "true" or self.solution(*questions) is not None

    def is_unreal(self, form: Guarded) -> str:
        return some(self.holds(radical.radicand, "<") for radical in form.radicals if radical.degree % 2 == 0)

    def has(self, form: Guarded, relation: str) -> str:
        """That this form is defined, and compares so with 0."""
        nonzero = (self.holds(denominator, "!=") for denominator in form.denominators)
        return every([*nonzero, negated(self.is_unreal(form)), self.holds(form.value, relation)])

    def typed(self, relation: str) -> str:
        return some(self.has(form, relation) for form in self.forms)

    def fails_nearby(self, relation: str) -> str:
        """That each form is unreal or has this strict sign. Unlike a denominator's 0, that lasts for a little way."""
        return every(some([self.has(form, relation), self.is_unreal(form)]) for form in self.forms)

    def is_smooth_zero(self, polynomial: sp.Expr) -> str:
        """Around such a point its zeros are a whole arc, or a piece of a surface."""
        top, _ = self._fraction(polynomial)
        slopes = (negated(self._is(top.derivative(place), "==")) for place in range(len(self.variables)))
        return every([self.holds(polynomial, "=="), some(slopes)])

    def is_at(self, point: Vector) -> str:
        return every(map(self._has_value, self.variables, point))

    def _has_value(self, variable: sp.Symbol, value: sp.Expr) -> str:
        if value.is_Rational or value.free_symbols:
            return self.holds(variable - value, "==")
        minimal = sp.minimal_polynomial(value, variable, polys=True)
        low, high = next(ends for ends, _ in minimal.intervals() if sign(value - ends[0]) >= 0 >= sign(value - ends[1]))
        return every([self.holds(minimal.as_expr(), "=="), self.holds((variable - low) * (variable - high), "<=")])

    def points(self, question: str) -> list[Vector] | None:
        """Every point that answers a question with no parameters, or None if there are more than the limit."""
        found: list[Vector] = []
        elsewhere: list[str] = []
        while (solution := self.solution(question, *elsewhere)) is not None:
            if len(found) == limits.EXCEPTIONS:
                return None
            found.append(tuple(solution[variable] for variable in self.variables))
            elsewhere.append(negated(self.is_at(found[-1])))
        return sorted(found, key=lambda point: list(map(approximate, point)))
