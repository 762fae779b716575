"""Factors: over the rationals by FLINT, and repeated ones over the field of the coefficients by SymPy."""

import math

import sympy as sp
from flint import fmpq, fmpq_mpoly

from symnlt import limits
from symnlt.errors import Undecided
from symnlt.polynomials import ring
from symnlt.polynomials.polynomial import Polynomial

_PLAIN_DEGREE = 12  # up to here FLINT is quick on any polynomial
_MOST_IRRATIONALS = 3  # each doubles the degree of the field, and SymPy takes minutes past 8


def factors(polynomial: fmpq_mpoly) -> list[tuple[fmpq_mpoly, int]]:
    """Square-free factors with their powers. Each is irreducible if `can_factor` says so of it."""
    if polynomial.total_degree() <= _PLAIN_DEGREE:
        return [(part, int(power)) for part, power in polynomial.factor()[1]]
    # FLINT takes exponential time on x^n + y^n − 1, whose slices have many factors. A shift makes them generic.
    there, back = ([g + side * (3 + 4 * i) for i, g in enumerate(polynomial.context().gens())] for side in (1, -1))
    found = []
    for part, power in polynomial.factor_squarefree()[1]:
        pieces = [piece.compose(*back) for piece, _ in part.compose(*there).factor()[1]] if can_factor(part) else [part]
        found += [(piece, int(power)) for piece in pieces]
    return found


def square_free_part(polynomial: fmpq_mpoly) -> fmpq_mpoly:
    """Each factor once."""
    return math.prod((part for part, _ in polynomial.factor_squarefree()[1]), start=polynomial.context().constant(1))


def can_factor(polynomial: fmpq_mpoly) -> bool:
    """Whether its shifted form, which is dense, can be factored in about a second."""
    degree, used = int(polynomial.total_degree()), sum(power > 0 for power in polynomial.degrees())
    return degree <= _PLAIN_DEGREE or (degree <= 100 and math.comb(degree + used, used) <= limits.FACTORED_TERMS)


def square_free(polynomial: Polynomial, size: int) -> tuple[sp.Expr, list[tuple[Polynomial, int]]]:
    """A constant and square-free parts with their powers, even where only irrational numbers show a repeat."""
    check_irrationals(polynomial)
    letters = [sp.Dummy() for _ in range(size)]
    content, parts = sp.Poly(polynomial.at(letters), *letters, extension=True).sqf_list()
    return content, [(Polynomial.of(part, letters), power) for part, power in parts]


def check_irrationals(polynomial: Polynomial) -> None:
    if _irrationals(polynomial) > _MOST_IRRATIONALS:
        raise Undecided("repeated factors cannot be found among these irrational coefficients")


def _irrationals(polynomial: Polynomial) -> int:
    """How many it takes to give the coefficients, counted to one past the limit: √2 and √3 give √6 as well."""
    count, products = 0, [sp.S.One]
    for atom in ring.Ring(polynomial.values()).atoms:
        if count <= _MOST_IRRATIONALS and not any((atom / product).is_Rational for product in products):
            count, products = count + 1, products + [product * atom for product in products]
    return count


def rounded_in_parts(polynomial: Polynomial, size: int, bits: int) -> fmpq_mpoly:
    """A rational polynomial close to this one, with its repeated factors still repeated.

    Rounding (x² + y² − √2)² as a whole would give two circles or none.
    """
    if _seems_square_free(polynomial, size, bits):
        return ring.image(polynomial.rounded(bits), size)
    content, parts = square_free(polynomial, size)
    if not all(_seems_square_free(part, size, bits) for part, _ in parts):
        raise Undecided("the score seems to have a repeated factor, which its irrational weights hide")
    parts.append((Polynomial([((), content)]), 1))
    return math.prod(ring.image(part.rounded(bits), size) ** power for part, power in parts)


def _seems_square_free(polynomial: Polynomial, size: int, bits: int) -> bool:
    """Whether a discriminant, along one line in no special position, settles down as the precision rises."""
    (t,) = ring.context(1).gens()
    line = [fmpq(101 + 37 * i, 97) + fmpq(89 + 53 * i * i, 71) * t for i in range(size)]
    along = (ring.image(polynomial.rounded(n), size).compose(*line, ctx=t.context()) for n in (bits, 3 * bits))
    rough, fine = (f.resultant(f.derivative()) for f in (ring.in_one(each, 0) for each in along))
    return bool(2 * abs(rough - fine) < abs(fine))
