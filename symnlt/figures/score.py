"""A boundary's score as rational factors, each of which can be traced or sampled in any view.

A squared factor vanishes without changing the sign, so it is drawn but takes no part in the shading.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
import sympy as sp
from flint import fmpq_mpoly

from symnlt import limits
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.errors import SymnltError
from symnlt.exact.rationals import rational
from symnlt.figures.canonical import Form
from symnlt.figures.picture import Floats
from symnlt.figures.view import Position, View, within
from symnlt.geometry.classification import classify
from symnlt.geometry.shape import Shape
from symnlt.numeric.classifier import lambdify
from symnlt.numeric.pieces import formula
from symnlt.polynomials import factoring, ring
from symnlt.polynomials.crossings import bits_for, crossings, vanishes

Field = Callable[[Floats], Floats]  # from (n, d) places in a view to n values

_HUGE = 1e100  # values are clipped to it, so that the product of two cannot overflow
_LOW_DEGREE = 20  # above it, factoring can take minutes, and moving into a view fills in too many terms


@dataclass(frozen=True)
class Component:
    """A square-free polynomial in the variables, or, in a score that is not a polynomial, an expression."""

    power: int
    polynomial: fmpq_mpoly | None = None
    expr: sp.Expr | None = None


@dataclass(frozen=True)
class Score:
    boundary: Boundary
    known: Shape | None = None

    def __post_init__(self) -> None:
        degree, terms = self.boundary.degree, len(self.boundary.polynomial)
        if degree > limits.FIGURE_DEGREE or degree * terms > limits.FIGURE_SIZE:
            raise SymnltError(
                f"this score has degree {degree:,} and {terms:,} terms. A figure takes degree at most "
                f"{limits.FIGURE_DEGREE}, and at most {limits.FIGURE_SIZE:,} for the degree times the number of terms"
            )

    @property
    def dim(self) -> int:
        return self.boundary.phi.dim

    @cached_property
    def is_polynomial(self) -> bool:
        return not self.boundary.pieces

    @property
    def is_flat(self) -> bool:
        return self.is_polynomial and self.boundary.degree == 1

    def less(self, level: int) -> Score:
        """The score that is 0 where this one is `level`."""
        phi, weights = self.boundary.phi, self.boundary.weights
        if 1 not in phi.terms:
            return Score(
                Boundary(FeatureMap.parse([1, *phi.terms], variables=phi.variables), (sp.Integer(-level), *weights))
            )
        one = list(phi.terms).index(1)
        return Score(Boundary(phi, tuple(w - level if i == one else w for i, w in enumerate(weights))))

    @cached_property
    def shape(self) -> Shape:
        return self.known or classify(self.boundary)

    @cached_property
    def bits(self) -> int:
        """For irrational numbers: rounding to this many bits moves even a multiple point by far less than `blur`."""
        return 2 * max(2, self.boundary.degree) * self._depth

    @property
    def blur(self) -> Fraction:
        """What is smaller than this, or further away than its inverse, may come from rounding the weights."""
        return Fraction(0) if self.boundary.polynomial.is_rational or self.form else Fraction(1, 2**self._depth)

    @cached_property
    def _depth(self) -> int:
        """The bits of the longest number in the weights, and 20 more, which is finer than any picture."""
        numbers = {number for value in self.boundary.polynomial.values() for number in value.atoms(sp.Rational)}
        return 20 + int(max((max(n.p.bit_length(), n.q.bit_length()) for n in numbers), default=0))

    @cached_property
    def form(self) -> Form | None:
        """The principal axes, if this is a conic or a quadric."""
        if not (self.is_polynomial and 0 < self.boundary.degree <= 2):
            return None
        bits = 4 * self._depth  # a centre or a vertex is a quotient of products of up to four weights
        return Form.of_conic(self.boundary.polynomial, bits) if self.dim == 2 else Form.of(self.shape, bits)

    @cached_property
    def rounded(self) -> fmpq_mpoly:
        """The score with each irrational weight rounded by itself."""
        return ring.image(self.boundary.polynomial.rounded(self.bits), len(self._generators))

    @cached_property
    def _factored(self) -> tuple[int, list[Component]]:
        # Only a conic or quadric whose kind rests on an exact zero needs its frame rounded, and not its weights.
        stable = self.form and all(self.form.squares) and self.form.constant
        if self.boundary.polynomial.is_rational or not self.is_polynomial or stable:
            whole = self.rounded
        elif self.form:
            whole = self.form.polynomial(self.bits)
        else:
            whole = factoring.rounded_in_parts(self.boundary.polynomial, self.dim, self.bits)
        found = whole.factor_squarefree()[1]
        if sum(f.total_degree() for f, _ in found) <= _LOW_DEGREE:
            found = factoring.factors(whole)
        content = whole.leading_coefficient() / math.prod(f.leading_coefficient() ** power for f, power in found)
        factors = [Component(power, f) if self.is_polynomial else self._typed(f, power) for f, power in found]
        return int(content > 0) - int(content < 0), factors

    @property
    def _generators(self) -> tuple[sp.Expr, ...]:
        return self.boundary.phi.variables if self.is_polynomial else self.boundary.phi.generators

    @cached_property
    def touches(self) -> list[Position]:
        """The singular points of a plane curve with rounded weights. Rounding can lift an isolated one off 0."""
        curves = self.polynomials if self.blur else []
        flat = [(f, p) for f in curves for p in crossings(f.derivative(0), f.derivative(1), bits_for(f))]
        return [p for f, p in flat if vanishes(f, tuple(map(rational, p)), self.bits)]

    @property
    def sign(self) -> int:
        """Of the constant before the factors."""
        return self._factored[0]

    @property
    def factors(self) -> list[Component]:
        return self._factored[1]

    @property
    def polynomials(self) -> list[fmpq_mpoly]:
        return [factor.polynomial for factor in self.factors if factor.polynomial is not None]

    def _typed(self, f: fmpq_mpoly, power: int) -> Component:
        expr = ring.preimage(f).at(self.boundary.phi.generators)
        return Component(2 * power, expr=expr.args[0]) if isinstance(expr, sp.Abs) else Component(power, expr=expr)

    def field(self, factor: Component, view: View) -> Field:
        """A positive multiple of the factor. A polynomial's signs are exact; elsewhere NaN means undefined."""
        if factor.polynomial is None:
            variables = self.boundary.phi.variables
            own, whole = formula(factor.expr, variables), formula(self.boundary.expr, variables)

            def values(places: Floats) -> Floats:
                x = view.floats(places).T
                with np.errstate(all="ignore"):
                    return np.where(np.isnan(whole(x)), np.nan, own(x)).clip(-_HUGE, _HUGE)

            return values
        moved = factor.polynomial.total_degree() <= _LOW_DEGREE
        f = within(factor.polynomial, view) if moved else factor.polynomial
        phi = FeatureMap.polynomial(self.dim, int(f.total_degree()))
        scores = lambdify(Boundary(phi, phi.weights_of(ring.preimage(f))), compiled=False).decision_function
        return lambda places: scores(places if moved else view.floats(places)).clip(-_HUGE, _HUGE)

    def shading(self, view: View, places: Floats, without: Component | None = None) -> Floats:
        """Values that have the score's sign off the boundary, and pass through 0 where that changes."""
        product = np.full(len(places), float(self.sign))
        for factor in self.factors:
            if factor is not without and (factor.power % 2 or not self.is_polynomial):
                values = self.field(factor, view)(places)
                product *= values if factor.power % 2 else np.where(np.isnan(values), np.nan, 1)
                product = np.sign(product) * abs(product).clip(1 / _HUGE**2, _HUGE)
        return product
