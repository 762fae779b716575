"""Parameter space, as far as the signs of some irreducible polynomials tell its points apart."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sympy as sp
from flint import fmpq, fmpq_mpoly

from symnlt import limits
from symnlt.boundaries import assumptions
from symnlt.errors import Undecided
from symnlt.exact.constants import holds
from symnlt.exact.rationals import from_flint
from symnlt.exact.signs import sign
from symnlt.geometry.cases.covering import Test
from symnlt.polynomials import factoring
from symnlt.polynomials.facts import Solver, compared, written
from symnlt.typeset import printing

_GRID = (1, 2, -1, 0, 3, -2)
_FLIPPED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}

Signs = tuple[int, ...]  # one for each factor


class Factored(NamedTuple):
    """A value, as far as its sign goes: a sign, the factors with an odd power, and those with an even one."""

    sign: int
    odd: frozenset[int]
    even: frozenset[int]

    def at(self, signs: Signs) -> int:
        return self.sign * math.prod(signs[i] for i in self.odd) * all(signs[i] for i in self.even)


class Comparison(NamedTuple):
    """A product of factors against 0."""

    factors: tuple[int, ...]
    relation: str


class SignSpace:
    def __init__(self, values: Sequence[sp.Expr], conditions: Sequence[sp.Rel]) -> None:
        self.solver, self.conditions = Solver(values, conditions), conditions
        self.ring = self.solver.ring
        self.factors: list[fmpq_mpoly] = []
        self.factored = {value: self._factor(value) for value in values}
        if len(self.factors) > limits.CASE_POLYNOMIALS:
            raise Undecided(f"the kind turns on more than {limits.CASE_POLYNOMIALS} polynomials in the parameters")
        self._written = list(map(written, self.factors))
        self._values = list(map(self.ring.value, self.factors))
        self.points: dict[Signs, dict[sp.Symbol, sp.Expr]] = {}  # one point for each pattern of signs that was seen

    def _factor(self, value: sp.Expr) -> Factored:
        overall = 1
        odd: set[int] = set()
        even: set[int] = set()
        for polynomial in self.ring.fraction(value):
            if polynomial.total_degree() > limits.CASE_DEGREE:
                raise Undecided(
                    f"the kind turns on a polynomial of degree above {limits.CASE_DEGREE} in the parameters"
                )
            overall *= sign(from_flint(polynomial.leading_coefficient()))  # each factor's own is positive
            for part, power in factoring.factors(polynomial):
                if not (constant := self.ring.value(part)).free_symbols:
                    overall *= sign(constant) ** int(power)
                    continue
                if part not in self.factors:
                    self.factors.append(part)
                (odd if power % 2 else even).add(self.factors.index(part))
        return Factored(overall, frozenset(odd), frozenset(even))

    def sow(self) -> None:
        """Tries small whole values, which show most patterns of signs far more cheaply than the solver."""
        atoms = self.ring.atoms
        if not all(atom.is_Symbol for atom in atoms):
            return
        rng = random.Random(0)
        drawn = (rng.choices(_GRID, (3, 1, 2, 4, 1, 1), k=len(atoms)) for _ in range(1500))
        grid = itertools.product(_GRID, repeat=len(atoms)) if len(atoms) <= 4 else drawn
        rules = [(self.factored[rule.lhs - rule.rhs], rule) for rule in self.conditions]
        bottoms = [self.ring.fraction(rule.lhs - rule.rhs)[1] for rule in self.conditions]
        for values in grid:
            point = list(map(fmpq, values))
            signs = tuple(int((at := factor(*point)) > 0) - int(at < 0) for factor in self.factors)
            allowed = all(holds(rule.rel_op, value.at(signs)) for value, rule in rules)
            if allowed and signs not in self.points and all(bottom(*point) for bottom in bottoms):
                self.points[signs] = dict(zip(atoms, map(sp.Integer, values), strict=True))

    def find(self, question: str) -> bool:
        """Adds a point at which the question holds, if there is one."""
        solution = self.solver.solve(question)
        if solution is not None:
            point = {atom: value for atom, value in zip(self.ring.atoms, solution, strict=True) if atom.is_Symbol}
            self.points.setdefault(tuple(sign(assumptions.value_at(value, point)) for value in self._values), point)
        return solution is not None

    def awkwardness(self, signs: Signs) -> tuple[bool, int]:
        """A good sample has whole values, and is no special case."""
        return not all(value.is_Integer for value in self.points[signs].values()), signs.count(0)

    def question(self, factors: Sequence[int], relation: str) -> str:
        return compared(f"(* 1.0 1.0 {' '.join(self._written[i] for i in factors)})", relation)

    def has_sign(self, value: Factored, wanted: int) -> str:
        return self.question([*value.odd, *value.even, *value.even], ("==", ">", "<")[wanted * value.sign])

    def tests(self) -> Iterator[Test[Comparison]]:
        """The comparisons that a row may use: factors, the values that they came from, and products of two of those.

        A set of sample points is an integer with a bit for each. With the factors a and b at the points (1, 1), (−1, 1)
        and (0, 1), a is 0 on 0b100 and negative on 0b010, and b is neither. A product is 0 where any factor is, and
        negative where an odd number are, so `ab < 0` passes 0b010 and `ab ≥ 0` passes 0b101.
        """
        single = {frozenset([i]) for i in range(len(self.factors))} | {value.odd for value in self.factored.values()}
        products = single | {value.odd | value.even for value in self.factored.values()}
        products |= {one ^ other for one, other in itertools.combinations(single, 2)}
        columns = list(zip(*self.points, strict=True))
        masks = [[sum(1 << n for n, s in enumerate(column) if s == wanted) for wanted in (0, -1)] for column in columns]
        everything = (1 << len(self.points)) - 1
        for factors in sorted(map(sorted, products - {frozenset()})) if columns else ():
            zero = flipped = 0
            for i in factors:
                zero, flipped = zero | masks[i][0], flipped ^ masks[i][1]
            below, above = flipped & ~zero, everything & ~flipped & ~zero
            # The cost is the effort of reading: 1 for a term, less for a degree, and 0.6 for one more comparison.
            size = sum(len(self.factors[i]) + 0.3 * int(self.factors[i].total_degree()) for i in factors)
            cost = size + 0.6
            if size > 2.6:  # longer than w0·w1, so it has brackets, which read worse than their size
                cost += 0.5 * (len(factors) - 1)
            passed = {"==": zero, ">": above, "<": below, "!=": above | below, ">=": above | zero, "<=": below | zero}
            for order, (relation, points) in enumerate(passed.items()):
                yield Test(cost + 0.01 * order, points, Comparison(tuple(factors), relation))

    def relation(self, comparison: Comparison) -> sp.Rel:
        """As a teacher writes it: a² = b², B² < 4AC, w1·w2 < 0."""
        factors, relation = comparison
        whole = math.prod((self.factors[i] for i in factors), start=self.ring.one)
        if len(factors) > 1 and (len(whole) > 2 or min(len(self.factors[i]) for i in factors) == 1):
            product = sp.Mul(*(self._values[i] for i in factors))
            return sp.Rel(product, 0, relation, evaluate=False)
        terms = sp.Add.make_args(self.ring.value(whole))
        constant = sp.Add(*(term for term in terms if not term.free_symbols))
        right, left = (
            sp.Add(*part) for part in sp.sift([t for t in terms if t.free_symbols], _is_negated, binary=True)
        )
        if len(terms) > 3:
            return sp.Rel(sp.Add(*terms), 0, relation, evaluate=False)
        right = -right - constant
        if left == 0:
            left, right, relation = right + constant, constant, _FLIPPED[relation]
        if not right.free_symbols and left.is_Mul:
            scale, left = left.as_coeff_Mul()
            right /= scale
        if right.free_symbols and len(printing.text(right)) < len(printing.text(left)):
            left, right, relation = right, left, _FLIPPED[relation]
        return sp.Rel(left, right, relation, evaluate=False)


def _is_negated(term: sp.Expr) -> bool:
    return bool(term.as_coeff_Mul()[0] < 0)
