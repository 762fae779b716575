"""Z = Φ(X) in exact numbers, where that is cheap, and least squares on it.

A kernel's map has terms such as √2·x1x2. Each term is held as a factor times a term with rational coefficients, and
only the squares of the factors enter a norm or a Gram matrix, so rational points keep all the work rational.
"""

from dataclasses import dataclass
from functools import reduce
from itertools import starmap
from operator import add, mul
from typing import Any, NamedTuple

import numpy as np
import sympy as sp
from flint import fmpq, fmpq_mat

from symnlt.boundaries.feature_map import CompleteMap, FeatureMap
from symnlt.data.arrays import as_exact
from symnlt.data.decimals import Array
from symnlt.data.labels import Signs
from symnlt.errors import SymnltError
from symnlt.exact.fields import Exact, SurdNumber, echelon, element, expression, product, solved
from symnlt.exact.rationals import rational, to_flint
from symnlt.exact.surds import calculate, tidy
from symnlt.learning.scaling import Scaling
from symnlt.numeric.exact_scores import over_denominators
from symnlt.polynomials.order import Monomial
from symnlt.polynomials.polynomial import Polynomial


class Allowance(NamedTuple):
    """How large an exact fit may be."""

    entries: int  # of Z
    bits: int  # of the determinant that becomes the weights' denominator, as estimated beforehand
    visits: int  # to entries of Z, by all the steps of an svm's search; each takes a few microseconds
    terms: int = 150  # beyond which even small whole numbers take FLINT a good part of a second


CHEAP = Allowance(20_000, 10_000, 200_000)  # hundredths of a second; it takes in 2,000 rows of floats under Φ3
DEAR = Allowance(500_000, 60_000, 2_000_000)  # some seconds, for when floating point cannot do the work at all
_RADICAL_COST = 50  # arithmetic on square roots, in rational operations, with Python's loops in place of FLINT's
_PIECE_COST = 4  # of SymPy's value of such as |x1 − x2|, in entries
_ROOTS = 3  # independent square roots, whose products make sums of eight terms


@dataclass(frozen=True, eq=False)
class ExactDesign:
    """Φ(X) is `Z` with each column times its factor. A weight on a column of `Z` is called a coefficient."""

    Z: Exact
    factors: tuple[sp.Expr, ...]

    @classmethod
    def of(cls, points: Array, phi: FeatureMap, scaling: Scaling | None, most: Allowance) -> "ExactDesign | None":
        """None if it is past the allowance, or if an entry is no sum of square roots, as sin(1) is not."""
        entries = len(points) * (phi.size + _PIECE_COST * len(phi.pieces))
        if entries > most.entries or phi.size > most.terms or (values := _generators(points, phi)) is None:
            return None
        if scaling is not None:
            values = (values - list(map(rational, scaling.center))) / list(map(rational, scaling.scale))
        factors = factors_of(phi)
        terms = [
            {monomial: element(c if factor == 1 else tidy(c / factor)) for monomial, c in term.items()}
            for term, factor in zip(phi.expansions(), factors, strict=True)
        ]
        coefficients = [c for term in terms for c in term.values()]
        if any(c is None for c in coefficients):
            return None
        if radicals := [x.value for x in (*values.flat, *coefficients) if type(x) is SurdNumber]:
            roots = {root.base for value in radicals for root in value.atoms(sp.Pow)}
            if scaling or len(roots) > _ROOTS or entries * max(_RADICAL_COST, phi.size**2) > most.entries:
                return None
        lengths = [_bits(column) for column in values.T]
        longest = [max(sum(lengths[i] * power for i, power in monomial) for monomial in term) for term in terms]
        if 2 * sum(sorted(longest, reverse=True)[: len(points)]) > most.bits:
            return None
        return cls(np.column_stack([_column(term, values) for term in terms]), factors)

    @property
    def squares(self) -> Exact:
        """Of the factors: ‖w̃‖² is the sum of coefficient² / square."""
        return np.array([element(factor**2) for factor in self.factors], object)

    def weights(self, coefficients: Exact) -> tuple[sp.Expr, ...]:
        return tuple(map(weight_of, map(expression, coefficients), self.factors))


class LeastSquares(NamedTuple):
    weights: tuple[sp.Expr, ...]
    rank: int  # of Z with the penalty
    squared_error: sp.Expr  # the mean of (s − y)²


def exact_least_squares(design: ExactDesign, y: Signs, decay: Exact) -> LeastSquares:
    """Minimises ‖Zw − y‖² + Σ decay·w²; of several minimisers, the shortest."""
    Z, squares = design.Z, design.squares
    moments = product(Z.T, np.column_stack([Z, y.astype(object)]))
    normal, target = moments[:, :-1] + np.diag(decay / squares), moments[:, -1]
    rows, pivots = echelon(np.column_stack([normal, target]))
    coefficients = rows[:, -1]
    if len(pivots) < len(squares):  # the shortest solution is a combination of the equations
        weighted = (rows[:, :-1] * squares).T
        coefficients = product(weighted, solved(product(rows[:, :-1], weighted), coefficients))
    # By the normal equations, ‖Zw − y‖² is N − wᵀZᵀy − Σ decay·w².
    error = len(y) - coefficients.dot(target + decay / squares * coefficients)
    return LeastSquares(design.weights(coefficients), len(pivots), expression(error / len(y)))


def factors_of(phi: FeatureMap) -> tuple[sp.Expr, ...]:
    """For each term, the square root that its coefficients share, or 1."""
    if isinstance(phi, CompleteMap):
        return (sp.S.One,) * phi.size
    return tuple(map(_factor, phi.expansions()))


def weight_of(coefficient: sp.Expr, factor: sp.Expr) -> sp.Expr:
    return coefficient if factor == 1 else calculate(lambda a, b: a / b, coefficient, factor)


def _factor(term: Polynomial) -> sp.Expr:
    roots = {c.as_coeff_Mul()[1] for c in term.values()}
    return root if len(roots) == 1 and ((root := roots.pop()) ** 2).is_Rational else sp.S.One


def _generators(points: Array, phi: FeatureMap) -> Exact | None:
    """Each point's coordinates, and then the value of each piece there."""
    values = np.empty((len(points), len(phi.generators)), object)
    if points.dtype.kind == "O":
        values[:, : phi.dim] = np.frompyfunc(lambda x: element(sp.sympify(x)), 1, 1)(as_exact(points))
        if any(x is None for x in values[:, : phi.dim].flat):
            return None
    else:
        for rows, denominator, columns in over_denominators(points):
            values[rows, : phi.dim] = np.frompyfunc(fmpq, 2, 1)(columns.T, np.array(denominator, object))
    for row in values if phi.pieces else ():
        point = list(map(expression, row[: phi.dim]))
        for place in range(phi.dim, len(row)):
            try:
                row[place] = element(phi.value(Polynomial.term(((place, 1),)), point))
            except SymnltError:  # the fit in floats names the term and the row
                return None
            if row[place] is None:
                return None
    return values


def _bits(column: Exact) -> int:
    """About the length of these numbers over their common denominator."""
    parts = [to_flint(part) for x in column if type(x) is SurdNumber for part in x.value.atoms(sp.Rational)]
    parts += [x for x in column if type(x) is not SurdNumber]
    numerators, denominator = fmpq_mat([parts]).numer_denom()
    return int(max(denominator, *map(abs, numerators.entries())).bit_length())


def _column(term: dict[Monomial, Any], values: Exact) -> Exact:
    def summand(monomial: Monomial, coefficient: Any) -> Exact:
        factors = [values[:, i] for i, power in monomial for _ in range(power)]
        if coefficient != 1 or not factors:
            factors.append(np.full(len(values), coefficient, object))
        return reduce(mul, factors)

    return reduce(add, starmap(summand, term.items()))
