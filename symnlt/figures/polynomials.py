"""Rational polynomials in FLINT: moving them into a view, and where they vanish."""

from collections.abc import Sequence
from fractions import Fraction

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from symnlt.exact.isolation import in_one, roots
from symnlt.exact.rationals import fraction, rational
from symnlt.figures.view import Point, View


def ring(size: int) -> fmpq_mpoly_ctx:
    return fmpq_mpoly_ctx.get(("x", size))


def affine(constant: Fraction, slopes: Sequence[Fraction]) -> fmpq_mpoly:
    variables = ring(len(slopes)).gens()
    return sum(rational(slope) * x for slope, x in zip(slopes, variables, strict=True)) + rational(constant)


def within(f: fmpq_mpoly, view: View) -> fmpq_mpoly:
    """A positive multiple of f in the view's own coordinates, whose largest coefficient is ±1."""
    lines = zip(view.center, view.half, f.context().gens(), strict=True)
    moved = f.compose(*(rational(c) + rational(h) * u for c, h, u in lines))
    return moved / max(map(abs, moved.coeffs()), default=1)


def height(f: fmpq_mpoly) -> int:
    """The bits in the longest numerator or denominator."""
    return int(max(max(c.p.bit_length(), c.q.bit_length()) for c in f.coeffs()))


def bits_for(f: fmpq_mpoly) -> int:
    """A precision that tells f's special points apart."""
    return int(96 + 24 * f.total_degree() + 2 * height(f))


def crossings(f: fmpq_mpoly, g: fmpq_mpoly, bits: int, bound: int | None = None) -> list[Point]:
    """The real points where f = g = 0 in the plane, with no coordinate beyond `bound`; none if they share a factor.

    Each resultant gives one coordinate of them all. A pair is kept if f and g vanish there as far as it is known.
    """
    if f.is_constant() or g.is_constant():
        return []
    xs = roots(in_one(f.resultant(g, 1), 0), bits, bound)
    ys = roots(in_one(f.resultant(g, 0), 1), bits, bound) if xs else []
    return [(fraction(x), fraction(y)) for x in xs for y in ys if all(vanishes(h, (x, y), bits) for h in (f, g))]


def vanishes(f: fmpq_mpoly, point: Sequence[fmpq], bits: int) -> bool:
    """Whether f's terms cancel at the point, as far as numbers of this many bits can show."""
    sizes = f.context().from_dict({powers: abs(value) for powers, value in f.terms()})
    return bool(abs(f(*point)) * 2 ** (bits - 16) <= sizes(*map(abs, point)))
