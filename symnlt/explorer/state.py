"""All that the page shows follows from one `State`. It never changes, so undo is a list of them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import sympy as sp

from symnlt import limits
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.errors import SymnltError
from symnlt.exact.signs import approximate
from symnlt.explorer.dataset import Dataset
from symnlt.explorer.maps import MapChoice, check_size, cut_down, expressed
from symnlt.explorer.request import LARGEST
from symnlt.figures.view import decade, magnitude
from symnlt.geometry.classification import cases, findings
from symnlt.geometry.shape import Shape
from symnlt.typeset import nodes, printing
from symnlt.typeset.formula import join

if TYPE_CHECKING:
    from symnlt.learning.model import Model

Values = tuple[tuple[sp.Symbol, sp.Expr], ...]
_NO_POINTS = Dataset()


class Window(NamedTuple):
    """The part of X that is in view: x = center + half · u, with each u from −1 to 1."""

    center: tuple[float, ...]
    half: tuple[float, ...]

    @staticmethod
    def usual(dim: int) -> Window:
        return Window((0.0,) * dim, (1.2,) * dim)

    @property
    def ends(self) -> list[float]:
        """A low and a high for each axis, without the last digits that sums of floats leave."""
        return [float(f"{c + side * h:.14g}") for c, h in zip(*self, strict=True) for side in (-1, 1)]

    def rounded(self, steps: int = 1000) -> Window:
        """Widened to round numbers, of which a half has at most `steps`. By default no end moves by more than a pixel.

        Each digit of a view is ten more in a curve of degree 10, which after a pan would take eight times as long.
        """
        center, half = [], []
        for c, h in zip(*self, strict=True):
            step = round_up(Fraction(h) / steps)
            middle = round(Fraction(c) / step) * step
            reach = Fraction(f"{h + abs(c - middle):.14g}")  # so that 1.1 is not widened for its float's last bit
            center.append(float(middle))
            half.append(float(math.ceil(reach / step) * step))
        return Window(tuple(center), tuple(half))

    @property
    def is_resolved(self) -> bool:
        """Whether floats can tell its pixels apart."""
        return all(max(abs(c) / 1e9, 1 / LARGEST) <= h <= LARGEST for c, h in zip(*self, strict=True))


def round_up(size: Fraction) -> Fraction:
    """To 1, 2 or 5 times a power of ten."""
    return next(step for factor in (1, 2, 5, 10) if (step := factor * decade(magnitude(size))) >= size)


class Learner(NamedTuple):
    method: str = "pocket"
    penalty: float = 0.0


class Task(NamedTuple):
    """All that a fit depends on."""

    points: Dataset
    choice: MapChoice
    variables: tuple[sp.Symbol, ...]
    learner: Learner


class Learnt(NamedTuple):
    """How a task ended."""

    task: Task
    model: Model | None = None
    refusal: SymnltError | None = None


@dataclass(frozen=True)
class State:
    equation: str  # as it stands in its field
    family: Boundary  # it may have parameters
    short: Boundary  # the same, or for a fit, its fewest digits that label the points and their box alike
    values: Values  # of the parameters
    boundary: Boundary  # the family at those values
    window: Window
    origin: str = ""  # what its numbers came from; while that stays, the sliders keep their scales
    choice: MapChoice = field(default_factory=MapChoice)
    is_chosen: bool = True  # False if the equation did not fit the chosen map, and is in its own Φ_Q
    uncut: State | None = None  # what it was before a smaller map took some of its terms away
    data: Dataset = _NO_POINTS
    learner: Learner = field(default_factory=Learner)
    learning: bool = False  # whether the boundary is fitted again when the points or the map change
    learnt: Learnt | None = None
    step: int | None = None  # how many of PLA's updates have been made, or None for all
    framing: str = ""  # "anew" or "if need be", while the window is still to be chosen
    notes: tuple[str, ...] = ()  # what the reader of an uploaded table said

    @staticmethod
    def of(family: Boundary, equation: str = "") -> State:
        blank = State("", family, family, (), family, Window.usual(family.phi.dim), framing="anew")
        return replace(blank.showing(family, equation), origin=equation)

    def showing(self, family: Boundary, equation: str = "", values: Mapping[sp.Symbol, sp.Expr] | None = None) -> State:
        """With another boundary. Its parameters take these `values`, or else keep theirs as far as they can."""
        check_size(family.phi)
        if len(family.parameters) > limits.EXPLORE_PARAMETERS:
            raise SymnltError(f"the page takes at most {limits.EXPLORE_PARAMETERS} parameters")
        boundary = family
        if family.parameters:
            boundary, values = (family.subs(values), values) if values else _member(family, dict(self.values))
        sizes = [abs(approximate(boundary.weights[place])) for place in boundary.support]
        if not all(1 / LARGEST <= size <= LARGEST for size in sizes):
            raise SymnltError(f"the page shows weights from {1 / LARGEST:.0e} to {LARGEST:.0e}")
        state = replace(self, family=family, boundary=boundary, values=tuple((values or {}).items()), uncut=None)
        state = replace(state, short=_shortened(family, state.points))
        if (dim := family.phi.dim) != len(self.window.center):
            state = replace(state, window=Window.usual(dim), framing="anew")
        return replace(state, equation=equation or equation_of(state.short))

    def carried(self, phi: FeatureMap) -> State:
        """In another map. What that has no terms for is left out, until a map is chosen that has."""
        whole = self.uncut or self
        if (same := expressed(whole.family, phi)) is not None:
            return self.showing(same, whole.equation, dict(whole.values))
        return replace(self.showing(cut_down(whole.short if not whole.values else whole.boundary, phi)), uncut=whole)

    @property
    def points(self) -> Dataset:
        """Points of another dimension than the boundary's are set aside, and not lost."""
        return self.data if self.data.dim == self.boundary.phi.dim else _NO_POINTS

    @property
    def task(self) -> Task:
        return Task(self.points, self.choice, self.boundary.phi.variables, self.learner)

    @property
    def is_fitting(self) -> bool:
        return self.learning and (self.learnt is None or self.learnt.task != self.task)

    @property
    def model(self) -> Model | None:
        return self.learnt.model if self.learning and self.learnt else None

    @property
    def finished(self) -> Model | None:
        """The model, unless a newer one is on its way."""
        return None if self.is_fitting else self.model

    @property
    def floats(self) -> list[float]:
        return [float(approximate(weight)) for weight in self.boundary.weights]


def _shortened(family: Boundary, points: Dataset) -> Boundary:
    if family.fitted is None or family.fitted.box is None:
        return family
    from symnlt.numeric.rounding import shortest_alike

    return shortest_alike(family, family.fitted.box, points.X if len(points) else None)


def equation_of(boundary: Boundary) -> str:
    """Text that `derive` reads back, with every term and the side that is +1."""
    weights = boundary.numerals(in_decimals(boundary))
    terms = [nodes.times(weights[place], boundary.phi.term_tree(place)) for place in boundary.support]
    conditions = f"  ({join(printing.comparisons(boundary.conditions))})" if boundary.conditions else ""
    return f"{printing.written(nodes.opened(terms))} {'≥' if boundary.inclusive else '>'} 0{conditions}"


def in_decimals(boundary: Boundary) -> bool:
    """Sliders and fits give decimals, which stay decimals. So do those that were typed."""
    return boundary.history.decimals or boundary.source is None


def _member(family: Boundary, before: Mapping[sp.Symbol, sp.Expr]) -> tuple[Boundary, dict[sp.Symbol, sp.Expr]]:
    """One member of a family, with its parameters' values: those from `before`, or small ones that give both labels."""
    letters = family.parameters

    def members(guesses: Iterable[Sequence[sp.Expr]]) -> Iterator[tuple[Boundary, dict[sp.Symbol, sp.Expr]]]:
        for guess in guesses:
            values = dict(zip(letters, guess, strict=True))
            with suppress(SymnltError):
                yield family.subs(values), values

    def samples() -> Iterator[list[sp.Expr]]:
        yield from ([row.sample.get(letter, sp.S.One) for letter in letters] for row in cases(family))

    falling = [sp.Integer(n) for n in range(len(letters), 0, -1)]  # unequal, and as in a > b > 0
    kept = [[before.get(letter, value) for letter, value in zip(letters, falling, strict=True)]]
    small = list(members([falling, falling[::-1], [*falling[:-1], -sp.S.One], [1 / (1 + n) for n in falling]]))
    choices = chain(
        members(kept if before.keys() & letters else []),
        (member for member in small if _has_both_labels(member[0])),
        small,
        members(samples()),
    )
    if (found := next(choices, None)) is None:
        raise SymnltError("no values of the parameters were found at which the equation is defined")
    return found


def _has_both_labels(boundary: Boundary) -> bool:
    """Above degree 2 that could take long to tell, and is taken for so."""
    return boundary.degree > 2 or not isinstance(shape := findings(boundary), Shape) or len(shape.labels) == 2
