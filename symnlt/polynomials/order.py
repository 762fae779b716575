"""The one order of Φ_Q: by degree, and within a degree as `combinations_with_replacement` lists them.

Φ_Q is a prefix of Φ_(Q+1), so a monomial's position does not depend on Q. Positions are counted, not
searched for, which lets a sparse polynomial sit in a map with a million terms at no cost.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from math import comb
from typing import Any

# Pairs of (variable, power), by rising variable: x1²x3 is ((0, 2), (2, 1)), and the constant is ().
Monomial = tuple[tuple[int, int], ...]


def count(dim: int, degree: int) -> int:
    """How many terms Φ_Q has, the constant included.

    >>> count(2, 2), count(2, 1126)
    (6, 635628)
    """
    return comb(degree + dim, dim) if degree >= 0 else 0


def degree_of(monomial: Monomial) -> int:
    degree = 0
    for _, power in monomial:  # twice as quick as `sum`
        degree += power
    return degree


def sparse(powers: Iterable[Any]) -> Monomial:
    """The monomial with these powers of variables 0, 1, 2, …

    >>> sparse([2, 0, 1])
    ((0, 2), (2, 1))
    """
    return tuple([(variable, int(power)) for variable, power in enumerate(powers) if power])


def key(monomial: Monomial) -> tuple[int, Monomial]:
    """Sorts monomials into the order of Φ_Q."""
    return degree_of(monomial), tuple((variable, -power) for variable, power in monomial)


def monomials(dim: int, degree: int) -> Iterator[Monomial]:
    """The terms of Φ_Q.

    >>> list(monomials(2, 2))
    [(), ((0, 1),), ((1, 1),), ((0, 2),), ((0, 1), (1, 1)), ((1, 2),)]
    """

    def of_degree(total: int, first: int) -> Iterator[Monomial]:
        for variable in range(first, dim):
            yield ((variable, total),)
            if variable + 1 < dim:
                for power in range(total - 1, 0, -1):
                    for rest in of_degree(total - power, variable + 1):
                        yield ((variable, power), *rest)

    yield ()
    for total in range(1, degree + 1):
        yield from of_degree(total, 0)


@lru_cache(maxsize=2**15)
def position(monomial: Monomial, dim: int) -> int:
    """Where a monomial stands in Φ_Q, counting from 0."""
    left = degree_of(monomial)
    place = count(dim, left) - 1
    for variable, power in monomial:  # step back over the later ones: those with less of this variable
        others = dim - variable - 1
        place -= count(others, left) - count(others, left - power)
        left -= power
    return place


@lru_cache(maxsize=2**15)
def monomial_at(place: int, dim: int) -> Monomial:
    """The inverse of `position`."""
    bound = 1
    while count(dim, bound) <= place:
        bound *= 2
    left = bisect_right(range(bound), place, key=lambda degree: count(dim, degree))
    later = count(dim, left) - 1 - place  # how many of the same degree come after it
    pairs = []
    while left:
        # The last count(n, left) of them use only the last n + 1 variables.
        others = bisect_right(range(dim), later, key=lambda n: count(n, left))
        later -= count(others - 1, left) if others else 0
        # Those with this variable first come in runs of rising power, seen from the end.
        whole = count(others, left - 1)
        rest = bisect_left(range(left), whole - later, key=lambda n: count(others, n))
        later -= whole - count(others, rest)
        pairs.append((dim - others - 1, left - rest))
        left = rest
    return tuple(pairs)


def maps_of_size(size: int) -> list[tuple[int, int]]:
    """Each (d, Q) with d, Q ≥ 1 whose Φ_Q has this many terms, by rising d.

    >>> maps_of_size(10)
    [(1, 9), (2, 3), (3, 2), (9, 1)]
    """
    found = set()
    for small in range(1, size.bit_length()):  # the count is symmetric in d and Q, and at least 2^min(d, Q)
        large = bisect_left(range(size), size, key=partial(count, small))
        if count(small, large) == size:
            found |= {(small, large), (large, small)}
    return sorted(found)
