"""How a boundary came about. Accounts and figures draw on it; the boundary's value owes nothing to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

import sympy as sp

from symnlt.boundaries.axes import Change
from symnlt.boundaries.description import Description
from symnlt.boundaries.normals import Classes
from symnlt.exact.linear import Vector
from symnlt.exact.signs import is_zero
from symnlt.exact.surds import tidy
from symnlt.reading.tree import Equation, Node
from symnlt.results import Record, plain
from symnlt.typeset import nodes, printing

if TYPE_CHECKING:
    from symnlt.boundaries.boundary import Boundary
    from symnlt.data.labels import Labels  # it loads NumPy, which `derive` does without

Box = tuple[tuple[float, float], ...]  # the least and the greatest value of each column


class Through(NamedTuple):
    points: tuple[Vector, ...]


class Fitted(NamedTuple):
    """What is known of the data that it was learnt from."""

    labels: Labels
    box: Box | None = None
    columns: tuple[str, ...] | None = None
    label_column: str | None = None
    clearance: float | None = None  # no training point has a score nearer to 0 than this

    def record(self) -> Record:
        labels = {"positive": self.labels.positive, "negative": self.labels.negative}
        return {"columns": self.columns, "label_column": self.label_column, **labels}


class CrossCheck(NamedTuple):
    """The second reader agreed, unless an obstacle kept it from reading."""

    obstacle: str | None = None

    def __str__(self) -> str:
        return "agrees" if self.obstacle is None else f"cannot check: {self.obstacle}"


class Step(NamedTuple):
    """One line of a rewriting, and how it follows from the line before."""

    name: str  # values, entries, polar, multiply, isolate, square, power, eliminate, simplify, factor or side
    equation: Equation
    by: Node | None = None  # the factor, the root or the power that the step speaks of


class Likeness(NamedTuple):
    """What was proved of a typed equation and its polynomial: they have the same curve, but for these points."""

    added: tuple[Vector, ...]  # which only the polynomial's curve, or its region, has
    lost: tuple[Vector, ...]  # which only the typed one has
    same_labels: bool  # whether the two scores have the same sign wherever the typed one is defined


class Strays(NamedTuple):
    """The points at which the curve of an equation as it was typed is not that of the polynomial."""

    holes: tuple[Vector, ...] = ()  # which only the polynomial has, as y = x has (0, 0) and y = x²/x has not
    lone: tuple[Vector, ...] = ()  # which only the typed equation has

    @property
    def points(self) -> tuple[Vector, ...]:
        return self.holes + self.lone

    @property
    def parameters(self) -> set[sp.Symbol]:
        """These need not occur in the weights, as k does not in those of y = x(x − k)/(x − k)."""
        return {symbol for point in self.points for value in point for symbol in value.free_symbols}

    def moved(self, move: Callable[[Vector], Vector | None]) -> Strays:
        """Without those for which `move` gives None."""
        return Strays(*(tuple(dict.fromkeys(filter(None, map(move, points)))) for points in self))

    def substituted(self, values: Mapping[sp.Symbol, sp.Expr]) -> Strays:
        def move(point: Vector) -> Vector | None:
            there = [value.xreplace(values) for value in point]
            return None if any(value.has(sp.zoo, sp.nan) for value in there) else tuple(map(tidy, there))

        return self.moved(move)


def is_among(point: Vector, points: Iterable[Vector]) -> bool:
    """By value, however each is written."""
    return any(all(is_zero(a - b) for a, b in zip(point, other, strict=True)) for other in points)


class Rewriting(NamedTuple):
    """The way from an equation as it was typed to a polynomial in scalars, which is the last step."""

    typed: Equation
    values: tuple[tuple[str, Node], ...]  # that were put in for letters
    steps: tuple[Step, ...]
    likeness: Likeness | None = None  # None if the two are the same function

    def substituted(self, values: Mapping[sp.Symbol, sp.Expr]) -> Rewriting:
        def put(node: Node) -> Node:
            return nodes.substituted(node, values)

        steps = tuple(Step(name, equation.changed(put), by and put(by)) for name, equation, by in self.steps)
        given = tuple((letter.name, nodes.tree_of(value)) for letter, value in values.items())
        likeness = self.likeness
        if likeness:
            added, lost = Strays(likeness.added, likeness.lost).substituted(values)
            likeness = likeness._replace(added=added, lost=lost)
        return Rewriting(self.typed, self.values + given, steps, likeness)

    def record(self) -> Record:
        steps = [{"step": step.name, "equation": printing.equation(step.equation).text} for step in self.steps]
        return {"steps": steps} | (plain(self.likeness._asdict()) if self.likeness else {})


class History(NamedTuple):
    given: Equation | Through | Description | Classes | Fitted | None = None  # None if the weights themselves were
    scale: sp.Expr = sp.S.One  # the weights are this multiple of what that gave
    cross_check: CrossCheck | None = None
    before: tuple[Boundary, Change] | None = None  # what it was in other coordinates, if it came from that
    rewriting: Rewriting | None = None  # if the equation that is `given` is not the one that was typed
    decimals: bool = False  # whether some number was given as a decimal, so that the weights are best shown so too
    strays: Strays = Strays()  # in the boundary's own coordinates
