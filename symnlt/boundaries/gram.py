"""Points whose Gram matrix shows that a polynomial is no kernel.

A polynomial's values at the exponents of its monomials, and at all whole points below those, fix its coefficients. So
the Gram matrix of these points is symmetric, or positive semidefinite, just if the matrix of coefficients is.
"""

import itertools
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import sympy as sp

from symnlt import limits
from symnlt.errors import Undecided
from symnlt.exact.linear import Vector
from symnlt.exact.signs import sign
from symnlt.exact.squares import squares
from symnlt.exact.surds import tidy
from symnlt.polynomials import order
from symnlt.polynomials.order import Monomial

_FIRST_TRIED = 12  # so many small points are tried alone and in pairs, which is what a lecturer would show


class Counterexample(NamedTuple):
    points: tuple[Vector, ...]
    gram: tuple[Vector, ...]
    vector: Vector | None  # a v with vᵀGv < 0, or None if G is not even symmetric

    @property
    def value(self) -> sp.Expr:
        """vᵀGv."""
        v = self.vector or ()
        return tidy(
            sp.Add(
                *(a * entry * b for a, row in zip(v, self.gram, strict=False) for b, entry in zip(v, row, strict=True))
            )
        )


def counterexample(
    matrix: Mapping[tuple[Monomial, Monomial], sp.Expr], dim: int, at_fault: Collection[Monomial], *, symmetric: bool
) -> Counterexample:
    """`at_fault` are monomials among which the matrix fails. Each variable that they lack is 0 at every point."""
    used = {index for monomial in at_fault for index, _ in monomial}
    kept = {pair: value for pair, value in matrix.items() if all(i in used for m in pair for i, _ in m)}
    steps = itertools.count(0, len(kept))

    @cache
    def value(p: Monomial, q: Monomial) -> sp.Expr:
        if next(steps) > limits.KERNEL_STEPS:
            raise Undecided("this is no kernel, but no points that show it were found within the limit")
        return tidy(sp.Add(*(c * (_at(m, p) * _at(n, q)) for (m, n), c in kept.items())))

    def failure(points: Sequence[Monomial]) -> dict[int, sp.Expr] | None:
        return squares(
            {(i, j): value(p, q) for (i, p), (j, q) in itertools.combinations_with_replacement(enumerate(points), 2)}
        ).negative

    def shown(points: Sequence[Monomial], vector: Vector | None) -> Counterexample:
        whole = tuple(tuple(sp.Integer(dict(point).get(i, 0)) for i in range(dim)) for point in points)
        return Counterexample(whole, tuple(tuple(value(p, q) for q in points) for p in points), vector)

    below = _below({monomial for pair in kept for monomial in pair})
    if not symmetric:
        pairs = ((p, q) for place, q in enumerate(below) for p in below[:place])
        return shown(next(pair for pair in pairs if sign(value(*pair) - value(*pair[::-1]))), None)
    few = list(itertools.islice(_small(sorted(used)), _FIRST_TRIED))
    larger = (below[: 2**power] for power in range(2, len(below).bit_length() + 2))
    tried = itertools.chain(itertools.combinations(few, 1), itertools.combinations(few, 2), larger)
    points, negative = next((each, found) for each in tried if (found := failure(each)))
    vector = [negative[place] for place in sorted(negative)]
    scale = math.lcm(*(entry.as_content_primitive()[0].q for entry in vector)) * sign(vector[0])
    return shown([points[place] for place in sorted(negative)], tuple(tidy(scale * entry) for entry in vector))


def _at(monomial: Monomial, point: Monomial) -> int:
    """A point is written as a monomial is: its coordinates that are not 0, by their places."""
    coordinates = dict(point)
    return int(math.prod(coordinates.get(index, 0) ** power for index, power in monomial))


def _small(used: Sequence[int]) -> Iterator[Monomial]:
    yield ()
    yield from (((index, 1),) for index in used)
    yield from (((i, 1), (j, side)) for i, j in itertools.combinations(used, 2) for side in (1, -1))
    yield from (((index, size),) for size in (-1, 2, -2, 3) for index in used)


def _below(monomials: set[Monomial]) -> list[Monomial]:
    """The monomials that divide these, the lowest first."""
    divisors = (itertools.product(*([(i, n) for n in range(power + 1)] for i, power in m)) for m in monomials)
    found = list(itertools.islice(itertools.chain.from_iterable(divisors), limits.KERNEL_STEPS + 1))
    if len(found) > limits.KERNEL_STEPS:
        raise Undecided("this is no kernel, but no points that show it were found within the limit")
    return sorted({tuple(pair for pair in each if pair[1]) for each in found}, key=order.key)
