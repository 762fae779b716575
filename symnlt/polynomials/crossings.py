"""The real singular points of an irreducible plane curve f = 0.

Resultants give every x and every y that such a point can have. Balls rule out most pairs. A pair that is left is
proved by counting where that works, and otherwise by the exact sign test.
"""

from collections.abc import Iterator

import sympy as sp
from flint import acb_poly, arb, fmpq, fmpq_mpoly

from symnlt.exact.balls import enclose, precision
from symnlt.exact.rationals import from_flint
from symnlt.exact.signs import sign
from symnlt.polynomials.roots import in_order, roots_of
from symnlt.polynomials.sampling import restricted, resultant


def singular_points(f: fmpq_mpoly) -> Iterator[tuple[sp.Expr, sp.Expr]]:
    """For an f that never changes sign, these are all its zeros."""
    candidates = []
    for axis in (0, 1):
        one, other = (resultant(f, f.derivative(i), 1 - axis) for i in (0, 1))
        if (common := restricted(one.gcd(other), [fmpq(0)] * 2, axis)).degree() < 1:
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
