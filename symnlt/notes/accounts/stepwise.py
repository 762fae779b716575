"""A solution in the making: the steps taken so far, and what they all say in the same way."""

from collections.abc import Callable, Iterator
from functools import cached_property

import sympy as sp

from symnlt.exact.signs import sign
from symnlt.geometry.shape import Shape
from symnlt.notes import values
from symnlt.notes.accounts import of_measures, reduction
from symnlt.notes.accounts.reduction import Reduction
from symnlt.notes.blocks import Block, Display, Paragraph, Text
from symnlt.notes.voice import Voice
from symnlt.reading.tree import Node
from symnlt.typeset import nodes, printing
from symnlt.typeset.formula import Formula, fill, relate

_TURNED_AXES = (
    Formula("(cos θ, sin θ)", r"(\cos\theta,\ \sin\theta)"),
    Formula("(-sin θ, cos θ)", r"(-\sin\theta,\ \cos\theta)"),
)


class Working:
    """Each step first takes those that it rests on, and none is shown twice. One that does not apply shows nothing."""

    def __init__(self, shape: Shape, voice: Voice) -> None:
        self.shape, self.voice = shape, voice
        self.blocks: list[Block] = []
        self.decimals = values.in_decimals(shape.boundary)
        self._taken: set[object] = set()

    def take(self, *steps: "Step") -> None:
        for step in steps:
            if step not in self._taken:
                self._taken.add(step)
                self.blocks.extend(list(step(self)))

    def has_taken(self, step: "Step") -> bool:
        return step in self._taken

    @cached_property
    def reduced(self) -> Reduction:
        found = Reduction.of(self.shape)
        assert found  # only a quadric is worked
        return found

    @cached_property
    def factors(self) -> Formula | None:
        return reduction.linear_factors(self.shape)

    @cached_property
    def main(self) -> int:
        """Which axis of the standard form is a conic's major, transverse or only axis."""
        standard = self.reduced.standard
        if standard.along is not None:
            return standard.along
        (first, _, a), (second, side, b) = standard.squares
        return first if side < 0 or sign(a - b) > 0 else second

    @cached_property
    def squares(self) -> tuple[sp.Expr, sp.Expr]:
        """a² and b²."""
        divisors = {i: divisor for i, _, divisor in self.reduced.standard.squares}
        return divisors[self.main], divisors[1 - self.main]

    def say(self, key: str, **given: Formula | Text) -> Paragraph:
        return self.voice.say(key, **given)

    def found(self, name: str) -> Text:
        return of_measures.value(self.shape, name, self.voice)

    def shown(self, name: str) -> Display:
        return Display(tuple(of_measures.formulas(self.shape, name)))

    def equal(self, text: str, latex: str, value: sp.Expr, *stages: Node | None) -> Formula:
        """A rule, the same with its numbers put in, and its value."""
        shown = [printing.written(stage) for stage in stages if stage]
        return values.equated([Formula(text, latex), *shown], values.measure(value, self.decimals))

    def node(self, value: sp.Expr) -> Node:
        return nodes.tree_of(
            values.spelt(value, self.decimals) if values.has_short_form(value) else values.rounded(value)
        )

    def letter(self, axis: int) -> Formula:
        return printing.show(self.reduced.axes()[0][axis])

    def from_centre(self, length: str, axis: int) -> Formula:
        """(h ± c, k), or (h, k) ± c(cos θ, sin θ) where the axes have turned."""
        if self.reduced.frame.is_rotated:
            return fill(f"(h, k) ± {length}@", rf"(h,\ k) \pm {length}@", _TURNED_AXES[axis])
        if axis == 0:
            return Formula(f"(h ± {length}, k)", rf"(h \pm {length},\ k)")
        return Formula(f"(h, k ± {length})", rf"(h,\ k \pm {length})")

    def crossing_line(self, axis: int, level: Formula) -> Formula:
        """x − h = level."""
        return relate(printing.written(self.reduced.moved()[axis]), "=", level)


Step = Callable[[Working], Iterator[Block]]
