"""A score of degree 2 or less, xᵀAx + 2bᵀx + c, and the invariants that settle its kind.

A symmetric matrix has real eigenvalues, so Descartes' rule counts their signs exactly from its characteristic
polynomial, and no eigenvalue is ever computed. `verdict` asks only for signs, through a function that the caller
supplies: the exact sign for numbers, and a fork in three for parameters.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise

import sympy as sp
from flint import fmpq, fmpq_mat, fmpq_mpoly

from symnlt import limits
from symnlt.errors import Undecided
from symnlt.exact.rationals import from_flint, to_flint
from symnlt.exact.surds import tidy
from symnlt.geometry.kinds import Kind, Signature, kind_of
from symnlt.polynomials.polynomial import Polynomial
from symnlt.polynomials.ring import Ring

_T = sp.Dummy("t")


class Quadric:
    def __init__(self, score: Polynomial, dim: int) -> None:
        self.dim = dim
        self.c = score.get((), sp.S.Zero)
        self.squares: dict[int, sp.Expr] = {}
        self.crossed: dict[tuple[int, int], sp.Expr] = {}  # the whole coefficient of x_i·x_j, for i < j
        self.linear: dict[int, sp.Expr] = {}  # the whole coefficient of x_i
        for monomial, value in score.items():
            match monomial:
                case [(i, 1)]:
                    self.linear[i] = value
                case [(i, 2)]:
                    self.squares[i] = value
                case [(i, _), (j, _)]:
                    self.crossed[i, j] = value

    def a(self, i: int, j: int) -> sp.Expr:
        return self.squares.get(i, sp.S.Zero) if i == j else _half(self.crossed.get((min(i, j), max(i, j))))

    def b(self, i: int) -> sp.Expr:
        return _half(self.linear.get(i))

    @cached_property
    def blocks(self) -> list[list[int]]:
        """The variables of the quadratic part, in groups that no cross term joins."""
        group = {i: [i] for i in sorted({*self.squares, *(i for pair in self.crossed for i in pair)})}
        for i, j in self.crossed:
            if group[i] is not group[j]:
                group[i] += group[j]
                group.update(dict.fromkeys(group[j], group[i]))
        return [sorted(block) for block in {id(block): block for block in group.values()}.values()]

    @cached_property
    def invariants(self) -> tuple[list[sp.Expr], list[sp.Expr]]:
        """e and k. e[j] sums the principal j×j minors of A; k[j] those of [[A, b], [bᵀ, c]] that hold c.

        In the plane these are the textbook's: e[1] is the trace, e[2] is δ, and k[3] is Δ.
        """
        values = [self.c, *self.squares.values(), *self.crossed.values(), *self.linear.values()]
        if self.dim <= 3 and all(value.is_Rational for value in values):  # so small that blocks would only cost time
            numbers = [list(map(to_flint, row)) for row in self.matrix]
            inner, outer = _minor_sums([row[:-1] for row in numbers[:-1]]), _minor_sums(numbers)
            return list(map(from_flint, inner)), [from_flint(m - e) for m, e in zip(outer, [*inner, 0], strict=True)]
        ring = Ring(values, [_T])
        tops, bottom = ring.cleared(values)
        entries, zero, t = iter(tops), ring.one * 0, ring.generators[_T]
        c, a = next(entries), {(i, i): next(entries) for i in self.squares}
        for i, j in self.crossed:
            a[i, j] = a[j, i] = next(entries) / 2
        b = {i: next(entries) / 2 for i in self.linear}
        # χ = det(t − A) and β = bᵀ·adj(t − A)·b build up block by block. The purely linear variables act as one.
        quadratic = {i for block in self.blocks for i in block}
        chi, beta = t, sum((value**2 for i, value in b.items() if i not in quadratic), zero)
        for block in self.blocks:
            rows = [[a.get((i, j), zero) for j in block] for i in block]
            border = [b.get(i, zero) for i in block]
            own = characteristic(rows, t)
            whole = characteristic(
                [[*row, edge] for row, edge in zip(rows, border, strict=True)] + [[*border, zero]], t
            )
            chi, beta = chi * own, beta * own + chi * (t * own - whole)
        size, scale = len(quadratic) + 1, ring.value(bottom)

        def alternating(polynomial: fmpq_mpoly, degree: int) -> list[sp.Expr]:
            raw = [*ring.in_first(polynomial), *[sp.S.Zero] * degree][degree::-1]
            signed = [-value if j % 2 else value for j, value in enumerate(raw)]
            return signed if scale == 1 else [value / scale**j for j, value in enumerate(signed)]

        return alternating(chi, size), alternating(-c * chi - beta, size + 1)

    @cached_property
    def matrix(self) -> list[list[sp.Expr]]:
        """[[A, b], [bᵀ, c]]."""
        span = range(self.dim)
        return [[*(self.a(i, j) for j in span), self.b(i)] for i in span] + [[*map(self.b, span), self.c]]

    @property
    def determinants(self) -> tuple[sp.Expr, sp.Expr]:
        """δ, of A, and Δ, of the whole matrix."""
        e, k = ([*values, *[sp.S.Zero] * self.dim] for values in self.invariants)
        return tidy(e[self.dim]), tidy(k[self.dim + 1])

    def unevenness(self) -> Iterator[sp.Expr]:
        """What must vanish for A to be a multiple of the identity."""
        yield from self.crossed.values()
        yield from (self.a(0, 0) - self.a(i, i) for i in range(1, self.dim) if self.a(i, i) != self.a(0, 0))

    def verdict(self, sign: Callable[[sp.Expr], int]) -> tuple[Kind, Signature]:
        e, k = self.invariants
        rank = next(j for j in reversed(range(len(e))) if sign(e[j]))
        signs = [s * (-1) ** j for j in range(rank + 1) if (s := sign(e[j]))]
        positive = sum(before != after for before, after in pairwise(signs))
        linear = bool(sign(k[rank + 2]))
        form = Signature(positive, rank - positive, linear, 0 if linear else sign(k[rank + 1]) * sign(e[rank]))
        return kind_of(form, self.dim, lambda: not any(map(sign, self.unevenness()))), form


def _minor_sums(rows: list[list[fmpq]]) -> list[fmpq]:
    """The sum of the principal minors of each size, from 0 to one past the matrix's own."""
    coefficients = fmpq_mat(rows).charpoly().coeffs()[::-1]
    return [*(-value if size % 2 else value for size, value in enumerate(coefficients)), fmpq(0)]


def _half(value: sp.Expr | None) -> sp.Expr:
    return sp.S.Zero if value is None else from_flint(to_flint(value) / 2) if value.is_Rational else value / 2


def characteristic(rows: list[list[fmpq_mpoly]], t: fmpq_mpoly) -> fmpq_mpoly:
    """det(t − M): by FLINT for a rational matrix, and otherwise by the Faddeev–LeVerrier recurrence."""
    size = len(rows)
    rational = all(entry.is_constant() for row in rows for entry in row)
    if size > (limit := limits.TIED_VARIABLES if rational else limits.TIED_SYMBOLIC_VARIABLES) + 1:
        raise Undecided(f"cross terms tie more than {limit} variables together")
    if rational:
        found = fmpq_mat([[entry.leading_coefficient() for entry in row] for row in rows]).charpoly()
        return sum(value * t**power for power, value in enumerate(found.coeffs()))
    result, step = t**size, rows
    for j in range(1, size + 1):
        coefficient = -sum((step[i][i] for i in range(size)), 0 * t) / j
        result += coefficient * t ** (size - j)
        if len(coefficient) > 2000:
            raise Undecided("the determinants of this quadric are too large to work with")
        step = [
            [sum((row[m] * step[m][n] for m in range(size)), coefficient * row[n]) for n in range(size)] for row in rows
        ]
    return result
