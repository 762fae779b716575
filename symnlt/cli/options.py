"""The options that give a boundary, shared by every verb that takes one."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass, fields
from functools import partial
from typing import TYPE_CHECKING, Any

import click

import symnlt
from symnlt import files, limits
from symnlt.cli.output import Command, Output, stacked
from symnlt.cli.streams import complain, tell
from symnlt.cli.workers import refusals
from symnlt.errors import SymnltError

if TYPE_CHECKING:
    from symnlt.boundaries.axes import Move
    from symnlt.boundaries.boundary import Boundary
    from symnlt.boundaries.contents import Contents
    from symnlt.learning.model import Model

map_options = stacked(
    click.option("--phi", metavar="TERMS", help="The feature map's terms, such as '1,x1^2,x2^2'."),
    click.option("--kernel", metavar="K", help="The map of a polynomial kernel, such as '(1+x^Tz)^2'."),
    click.option("--degree", type=int, metavar="Q", help="Use the complete polynomial map of this degree."),
    click.option("--dim", type=int, metavar="D", help="The number of variables."),
    click.option("--vars", "variables", metavar="LETTERS", help="The variables, such as u,v."),
)

_NO_MAP: dict[str, Any] = {"phi": None, "kernel": None, "degree": None}


@dataclass(frozen=True)
class Source:
    """Where the boundaries come from, and what is done to each."""

    equations: tuple[str, ...]
    weights: tuple[str, ...]
    through: str | None
    given: tuple[str, ...]
    gaussians: str | None
    model: str | None
    file: str | None
    phi: str | None
    kernel: str | None
    degree: int | None
    dim: int | None
    variables: str | None
    let: tuple[str, ...]
    assume: tuple[str, ...]
    shift: str | None
    rotate: str | None
    cross_check: bool = False

    @property
    def is_batch(self) -> bool:
        return self.file is not None or len(self.equations + self.weights + self.given) > 1

    @property
    def has_boundary(self) -> bool:
        """Whether one is given, as against only a map."""
        return bool(self._ways)

    @property
    def _ways(self) -> int:
        """In how many ways it is given. Equations, weights and facts may come together."""
        ways = self.equations + self.weights + self.given or None, self.gaussians, self.through, self.model, self.file
        return sum(way is not None for way in ways)

    @functools.cached_property
    def fitted(self) -> Model | None:
        return None if self.model is None else symnlt.Model.load(self.model)

    def one(self) -> Boundary:
        (_, _, make), *more = self._makers()
        if more:
            raise SymnltError("this verb takes one boundary at a time. Put an equation with spaces in quotes")
        return make()

    def each(
        self,
        work: Callable[[Boundary, int | None], object],
        output: Output | None = None,
        *,
        refused: Callable[[], object] = lambda: None,
    ) -> int:
        """Calls `work(boundary, line number)` for each. A bad one is reported, `refused()` is called, and it goes on.

        Give `output` if adding to it is all that `work` does. A long batch is then shared among the cores.
        """

        def task(line: int | None, make: Callable[[], Boundary]) -> None:
            work(make(), line)

        makers = self._makers()
        outcomes = refusals([partial(task, line, make) for _, line, make in makers], output)
        statuses = []
        for (entry, line, _), error in zip(makers, outcomes, strict=True):
            if error:
                statuses.append(complain(error, f"{entry} {line}: " if line else ""))
                refused()
        return min(statuses, default=0)

    def _makers(self) -> list[tuple[str, int | None, Callable[[], Boundary]]]:
        """For each boundary: what a message calls it, its number if there are several, and how it is made."""
        if self._ways != 1:
            raise SymnltError(
                "give a boundary in one way: an equation, --weights, --given, --gaussians, --through, --model or --file"
            )
        options = self._map()
        if self.given and any(value is not None for value in options.values()):
            remedy = "Leave out --phi, --kernel, --degree and --dim"
            raise SymnltError("a conic from --given is in Φ2 in the plane", remedy)
        options["variables"] = self.variables
        if (model := self.fitted) is not None:
            if any(value is not None for value in options.values()):
                remedy = "Leave out --phi, --kernel, --degree, --dim and --vars"
                raise SymnltError("a model has its own feature map", remedy)
            return [("model", None, self._moved(self._with_values(lambda: model.boundary)))]
        if self.gaussians is not None:
            from symnlt.boundaries.log_odds import read_gaussians

            given = options | _NO_MAP if self._moves or self.let else options  # its only letters are variables
            return [("classes", None, self._moved(self._with_values(partial(read_gaussians, self.gaussians, **given))))]
        if self.through is not None:
            return [("points", None, self._keeping_map(partial(symnlt.through, self.through, **options)))]
        if self.contents is not None:
            return [
                ("line", line, self._moved(partial(_boundary_or_raise, each))) for line, each in self.contents.entries
            ]
        reading = self._map_before_moving() | self._reading()
        reading |= {"variables": self.variables, "strict": not self.is_batch}
        made: list[tuple[str, Callable[[], Boundary]]] = []
        made += [("equation", self._moved(partial(symnlt.derive, text, **reading))) for text in self.equations]
        made += [("weights", self._keeping_map(partial(symnlt.from_weights, w, **options))) for w in self.weights]
        for facts in self.given:
            made += [("conic", self._moved(self._with_values(partial(symnlt.conic, facts, variables=self.variables))))]
        return [(name, number if self.is_batch else None, make) for number, (name, make) in enumerate(made, 1)]

    @functools.cached_property
    def contents(self) -> Contents | None:
        if self.file is None:
            return None
        from symnlt.boundaries.contents import contents_of

        name = "standard input" if self.file == "-" else str(self.file)
        limit = limits.DOCUMENT_BYTES
        text = files.read_stream(sys.stdin.buffer, name, limit) if self.file == "-" else files.read_text(name, limit)
        try:
            contents = contents_of(text, name, variables=self.variables, **self._reading(), **self._map_before_moving())
        except SymnltError as error:
            if error.origin and error.origin.file:  # the file as a whole is refused
                error.cause = f"{error.origin.place}: {error.cause}"
            raise
        if passed := contents.passed_over:
            lines = sorted(set(passed))
            shown = ", ".join(map(str, lines[:12])) + (", ..." if len(lines) > 12 else "")
            what = "1 formula that is" if len(passed) == 1 else f"{len(passed):,} formulas that are"
            tell(f"symnlt: passed over {what} no boundary, on {'line' if len(lines) == 1 else 'lines'} {shown}")
        if contents.unopened:
            tell(f"symnlt: not opened, though {name} pulls them in: {', '.join(contents.unopened[:12])}")
        if not contents.entries:
            raise SymnltError(f"{name} holds no equations")
        return contents

    def _map(self) -> dict[str, Any]:
        return {"phi": self.phi, "kernel": self.kernel, "degree": self.degree, "dim": self.dim}

    @property
    def _moves(self) -> bool:
        return self.shift is not None or self.rotate is not None

    def _map_before_moving(self) -> dict[str, Any]:
        """The map is that of the new axes, and need not fit the equation as it is typed."""
        if not self._moves:
            return self._map()
        dim = self.dim
        if dim is None and self.variables is None and self.phi is not None and self.shift is not None and not self.let:
            from symnlt.boundaries.remapping import shared_dim

            dim = shared_dim(self.phi, self.shift)
        return _NO_MAP | {"dim": dim}

    @functools.cached_property
    def _move(self) -> Move:
        from symnlt.boundaries.axes import Move

        return Move.of(self.shift, self.rotate, values_of(self.let))

    def _values(self) -> dict[str, str]:
        from symnlt.boundaries.inputs import Spent

        return {name: Spent(value) if name in self._move.used else value for name, value in values_of(self.let).items()}

    def _reading(self) -> dict[str, Any]:
        """An equation takes its values and conditions as it is read, since vectors and roots may need them."""
        return {"let": self._values(), "assume": self.assume, "cross_check": self.cross_check}

    def _with_values(self, make: Callable[[], Boundary]) -> Callable[[], Boundary]:
        """In a batch, a value or an assumption applies to the boundaries that have its parameter."""

        def made() -> Boundary:
            boundary, values = make(), self._values()
            for conditions in self.assume:
                boundary = boundary.assume(conditions, strict=not self.is_batch)
            return boundary.subs(values, strict=not self.is_batch) if values else boundary

        return made

    def _moved(self, make: Callable[[], Boundary]) -> Callable[[], Boundary]:
        """In the new axes, and there in the map that was asked for."""

        def made() -> Boundary:
            boundary = self._in_other_axes(make())
            waiting = self._moves or (self.gaussians is not None and self.let)
            if not waiting or (self.phi, self.kernel, self.degree) == (None, None, None):
                return boundary
            from symnlt.boundaries.remapping import remapped

            return remapped(boundary, self.phi, self.kernel, self.degree)

        return made

    def _keeping_map(self, make: Callable[[], Boundary]) -> Callable[[], Boundary]:
        """Weights and points need their map to mean anything. It stays in the new axes, if it can hold the result."""

        def made() -> Boundary:
            given = make()
            boundary = self._in_other_axes(self._with_values(lambda: given)())
            if not boundary.history.before:
                return boundary
            from symnlt.boundaries.remapping import remapped

            is_complete = self.phi is None and self.kernel is None
            try:
                return remapped(boundary, self.phi, self.kernel, given.phi.degree if is_complete else self.degree)
            except SymnltError as error:
                tell(f"symnlt: the new weights are in {boundary.phi.name}, because {error.cause}")
                return boundary

        return made

    def _in_other_axes(self, boundary: Boundary) -> Boundary:
        origin, angle, _ = self._move
        boundary = boundary if origin is None else boundary.shifted(origin)
        return boundary if angle is None else boundary.rotated(angle)


def values_of(settings: Sequence[str]) -> dict[str, str]:
    """What each --let gives: `a=1,b=2` or `A=[[2,1],[1,2]]`."""
    from symnlt.reading.screening import split_outside_brackets

    values: dict[str, str] = {}
    for setting in (part for given in settings for part in split_outside_brackets(given, ",")):
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not equals:
            raise SymnltError(f"--let takes a letter and its value, as in --let k=3, not {setting.strip()!r}")
        if name in values:
            raise SymnltError(f"--let gives {name} two values")
        values[name] = value
    return values


def _boundary_or_raise(entry: Boundary | SymnltError) -> Boundary:
    if isinstance(entry, SymnltError):
        raise entry
    return entry


def boundary_options(verb: Command) -> Command:
    """Gives a verb the argument `source`, a `Source`."""

    @stacked(
        click.argument("equations", nargs=-1, metavar="[EQUATION]..."),
        click.option(
            "--weights", multiple=True, metavar="LIST", help="Weights in place of an equation, such as '0.6,-1,-2'."
        ),
        click.option("--through", metavar="POINTS", help="The boundary through these points, such as '(0,0) (1,5)'."),
        click.option("--given", multiple=True, metavar="FACTS", help="A conic, such as 'foci (±3, 0); vertex (5, 0)'."),
        click.option("--gaussians", metavar="CLASSES", help="Log-odds, such as 'N(0, 1); N(2, 4); prior 1/4'."),
        click.option("--model", type=click.Path(), help="A model that `fit --save` wrote."),
        click.option(
            "--file",
            type=click.Path(allow_dash=True),
            help="A .md, .tex, .ipynb or .html document, or one equation a line; - is standard input.",
        ),
        map_options,
        click.option(
            "--let",
            multiple=True,
            metavar="K=VALUE",
            help="Set a number, vector or matrix; or a variable, for a trace.",
        ),
        click.option("--assume", multiple=True, metavar="CONDITIONS", help="Side conditions, such as 'a>b>0'."),
        click.option("--shift", metavar="POINT", help="Move the origin to this point, such as 1,-2."),
        click.option("--rotate", metavar="ANGLE", help="Then turn the axes anticlockwise, as by 45° or pi/4."),
    )
    @functools.wraps(verb)
    def wrapped(**given: Any) -> Any:
        source = Source(**{field.name: given.pop(field.name) for field in fields(Source) if field.default is MISSING})
        return verb(source=source, **given)

    return wrapped
