"""Where plane curves cross, and the singular points of one.

Resultants give every x and every y that such a point can have. `crossings` pairs them to a set precision, which does
for a figure. `singular_points` proves each pair: by counting where that works, and otherwise by the exact sign test.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import sympy as sp
from flint import acb_poly, arb, fmpq, fmpq_mpoly

from symnlt.exact.balls import enclose, precision
from symnlt.exact.isolation import roots
from symnlt.exact.rationals import fraction, from_flint
from symnlt.exact.signs import sign
from symnlt.polynomials.probing import resultant
from symnlt.polynomials.ring import in_one
from symnlt.polynomials.roots import in_order, roots_of


def singular_points(f: fmpq_mpoly) -> Iterator[tuple[sp.Expr, sp.Expr]]:
    """For an f that never changes sign, these are all its zeros."""
    candidates = []
    for axis in (0, 1):
        one, other = (resultant(f, f.derivative(i), 1 - axis) for i in (0, 1))
        if (common := in_one(one.gcd(other), axis)).degree() < 1:
            return
        candidates.append(in_order(roots_of(list(map(from_flint, common.coeffs())))))
    for x in candidates[0]:
        with precision(512):
            column = [arb(0)] * (int(f.degrees()[1]) + 1)
            for (i, j), coefficient in f.terms():
                column[j] += coefficient * enclose(x ** int(i), 512)
            line = acb_poly(column)
            left = [y for y in candidates[1] if line(enclose(y, 512)).contains(0)]
            proved = len(left) == 1 and not column[-1].contains(0) and _has_one_double_root(line)
        for y in left:
            if proved or not sign(sp.Add(*(from_flint(c) * x ** int(i) * y ** int(j) for (i, j), c in f.terms()))):
                yield x, y


def _has_one_double_root(line: acb_poly) -> bool:
    """Its x is a root of the discriminant, so it has a double root. If only one is possible, that one is real."""
    try:
        return sum(line(root).contains(0) for root in line.derivative().roots(tol=2.0**-200, maxprec=2048)) == 1
    except ValueError:  # the derivative's own roots could not be told apart
        return False


def height(f: fmpq_mpoly) -> int:
    """The bits in the longest numerator or denominator."""
    return int(max(max(c.p.bit_length(), c.q.bit_length()) for c in f.coeffs()))


def bits_for(f: fmpq_mpoly) -> int:
    """A precision that tells f's special points apart."""
    return int(96 + 24 * f.total_degree() + 2 * height(f))


def crossings(f: fmpq_mpoly, g: fmpq_mpoly, bits: int, bound: int | None = None) -> list[tuple[Fraction, ...]]:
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
