"""Python's fractions to FLINT's, and the exact change of origin and scale that FLINT does for them."""

from collections.abc import Mapping
from fractions import Fraction

from flint import fmpq_mpoly_ctx

from symnlt.exact.rationals import fraction, rational
from symnlt.polynomials.order import Monomial

Axes = Mapping[int, Fraction | float]  # a number for each variable


def shifted(polynomial: Mapping[Monomial, Fraction], origin: Axes, scale: Axes) -> dict[Monomial, Fraction]:
    """The non-zero terms of the same polynomial in the variables t = (x − origin)·scale.

    >>> shifted({((0, 1),): Fraction(1)}, {0: 3}, {0: 2})
    {((0, 1),): Fraction(1, 2), (): Fraction(3, 1)}
    """
    variables = sorted(origin)
    ring, zeros = fmpq_mpoly_ctx.get(("t", len(variables))), dict.fromkeys(variables, 0)
    images = [t / rational(scale[j]) + rational(origin[j]) for j, t in zip(variables, ring.gens(), strict=True)]
    dense = {tuple((zeros | dict(monomial)).values()): rational(value) for monomial, value in polynomial.items()}
    return {
        tuple((j, int(k)) for j, k in zip(variables, powers, strict=True) if k): fraction(value)
        for powers, value in ring.from_dict(dense).compose(*images).terms()
    }
