"""Rational points at which a polynomial takes each of its signs.

A few points and lines find most sign changes at once. When they find none, a cylindrical decomposition gives one
point in every region that the zero set leaves, which settles the question: the regions over an interval can only
change where a leading coefficient, a discriminant or a resultant vanishes.
"""

import itertools
import math
import random
from collections.abc import Iterator, Sequence

from flint import fmpq, fmpq_mpoly, fmpq_poly

from symnlt import limits
from symnlt.errors import Undecided
from symnlt.polynomials.factoring import factors
from symnlt.polynomials.ring import in_one, leading
from symnlt.polynomials.roots import gaps

Point = tuple[fmpq, ...]


def likely_points(polynomial: fmpq_mpoly) -> Iterator[Point]:
    """Small whole points first, as they read best; then points along lines, between the polynomial's roots."""
    dim = polynomial.context().nvars()
    origin = (fmpq(0),) * dim
    yield origin
    for size, axis in itertools.product((1, -1, 2, -2, 3, -3), range(dim)):
        yield (*origin[:axis], fmpq(size), *origin[axis + 1 :])
    rng = random.Random(0)
    for size in (1, 2, 3, 5, 10, 100, 10**4):
        for _ in range(8):
            yield tuple(fmpq(rng.randint(-size, size)) for _ in range(dim))
    if polynomial.total_degree() > limits.PROJECTION_DEGREE:
        return
    # Walk towards an extreme of the polynomial, one variable at a time: a small oval surrounds one.
    point = list(origin)
    for axis in itertools.islice(itertools.cycle(range(dim)), 4 * dim):
        line = restricted(polynomial, point, axis)
        yield from ((*point[:axis], value, *point[axis + 1 :]) for value in gaps(line))
        if line.degree() > 1:
            point[axis] = -line[line.degree() - 1] / (line.degree() * line[line.degree()])


def restricted(polynomial: fmpq_mpoly, point: Sequence[fmpq], axis: int) -> fmpq_poly:
    """The polynomial on the line through `point` along one axis."""
    return in_one(polynomial.subs({i: value for i, value in enumerate(point) if i != axis}), axis)


def one_point_a_region(polynomial: fmpq_mpoly) -> Iterator[Point]:
    dim = polynomial.context().nvars()
    levels: list[list[fmpq_mpoly]] = [[] for _ in range(dim)]
    pending = [polynomial]
    for axis in reversed(range(dim)):
        parts = [part for each in pending for part, _ in (factors(each) if axis else each.factor_squarefree()[1])]
        parts = list({str(part): part for part in parts}.values())
        levels[axis] = here = [part for part in parts if part.degrees()[axis] > 0]
        pending = [part for part in parts if part.degrees()[axis] <= 0]
        if axis:
            pending += _projected(here, axis)
    cells = itertools.count()

    def lifted(point: Point) -> Iterator[Point]:
        if next(cells) > limits.CELLS:
            raise Undecided(f"the zero set cuts space into more than {limits.CELLS:,} cells")
        if len(point) == dim:
            yield point
            return
        lines = (restricted(part, point, len(point)) for part in levels[len(point)])
        for value in gaps(math.prod(lines, start=fmpq_poly([1]))):
            yield from lifted((*point, value))

    return lifted(())


def _projected(parts: list[fmpq_mpoly], axis: int) -> Iterator[fmpq_mpoly]:
    for part in parts:
        yield leading(part, axis)
        if part.degrees()[axis] > 1:
            yield resultant(part, part.derivative(axis), axis)
    for one, other in itertools.combinations(parts, 2):
        yield resultant(one, other, axis)


def resultant(one: fmpq_mpoly, other: fmpq_mpoly, axis: int) -> fmpq_mpoly:
    """Eliminates one variable, if the result is of a size to work with."""
    left = sum(max(a, b) > 0 for a, b in zip(one.degrees(), other.degrees(), strict=True)) - 1
    degree = int(one.total_degree() * other.total_degree())
    if left and (degree > limits.PROJECTION_DEGREE or math.comb(degree + left, left) > 3000):
        raise Undecided("the polynomial's degree is too high to tell where it vanishes")
    return one.resultant(other, axis)
