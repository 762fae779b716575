"""The working between a quadric's weights and its standard form: the invariants, the rotation, the squares."""

import re
from typing import NamedTuple

import sympy as sp

from symnlt.exact.linear import Vector
from symnlt.exact.surds import tidy
from symnlt.geometry.frame import Frame, dot
from symnlt.geometry.quadric import Quadric
from symnlt.geometry.shape import Shape
from symnlt.geometry.standard import new_letters
from symnlt.polynomials.order import Monomial
from symnlt.polynomials.polynomial import Polynomial


class Reduction(NamedTuple):
    letters: tuple[sp.Symbol, ...]  # the rotated coordinates
    turned: Polynomial  # the score in them
    offsets: Vector  # the shift in them


def reduction(shape: Shape, frame: Frame) -> Reduction:
    quadric, span = shape.quadric, range(shape.quadric.dim)
    b = [quadric.b(i) for i in span]
    turned: dict[Monomial, sp.Expr] = {(): quadric.c}
    turned |= {((i, 1),): tidy(2 * dot(b, frame.direction(i))) for i in span}
    turned |= {((i, 2),): frame.squares[i] for i in span}
    letters = shape.boundary.phi.variables
    if frame.is_rotated:
        primed = tuple(sp.Symbol(re.sub("^([xyzXYZ])_?(?=[0-9]*$)", r"\1prime", letter.name)) for letter in letters)
        clash = set(primed) & {*letters, *shape.boundary.parameters}
        letters = new_letters(shape.boundary, shape.coordinates) if clash else primed
    offsets = tuple(dot(frame.shift, frame.direction(i)) for i in span)
    return Reduction(letters, Polynomial(turned), offsets)


def determinants(quadric: Quadric) -> tuple[sp.Expr, sp.Expr]:
    """Of A, and of the whole matrix [[A, b], [bᵀ, c]]."""
    e, k = quadric.invariants
    small, large = (
        values[j] if j < len(values) else sp.S.Zero for values, j in ((e, quadric.dim), (k, quadric.dim + 1))
    )
    return tidy(small), tidy(large)


def matrix(quadric: Quadric) -> list[list[sp.Expr]]:
    span = range(quadric.dim)
    return [[*(quadric.a(i, j) for j in span), quadric.b(i)] for i in span] + [[*map(quadric.b, span), quadric.c]]
