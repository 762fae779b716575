"""Cases in several parameters.

The rule that names a quadric is run with each sign that it asks for taken three ways, which gives an exact but
clumsy condition for every kind. A short condition is then guessed from sample points, and z3 either proves the two
equal or returns a point where they differ, and the guess is made again. So the rows exclude each other and cover
everything, a sample shows that each is possible, and a sample shows that each part of it is needed.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import sympy as sp

from symnlt import limits
from symnlt.boundaries.boundary import Boundary
from symnlt.errors import Undecided
from symnlt.geometry.cases.case import Alternatives, Case, Occurrence, case_of
from symnlt.geometry.cases.covering import describe
from symnlt.geometry.cases.sign_space import Factored, Signs, SignSpace
from symnlt.geometry.kinds import Kind
from symnlt.geometry.quadric import Quadric
from symnlt.polynomials.facts import Premises, every, some
from symnlt.typeset import printing

Path = tuple[tuple[Factored, int], ...]  # the signs that the rule was given


class _Unknown(Exception):
    """The rule asked for a sign that its path does not give yet."""


class _Regions:
    def __init__(self, boundary: Boundary, quadric: Quadric, values: Sequence[sp.Expr]) -> None:
        self.quadric = quadric
        self.space = SignSpace(
            values, [condition for condition in boundary.conditions if isinstance(condition, sp.Rel)]
        )
        self.denominators = [self.space.factored[rule.lhs] for rule in boundary.domain if rule.rel_op == "!="]
        self.poles = sorted({i for value in self.denominators for i in value.odd | value.even})
        self.leaf = cache(self._leaf)
        self.truth = list(self._leaves())

    def _leaves(self) -> Iterator[tuple[Occurrence, str]]:
        space = self.space
        defined = every(space.question([i], "!=") for i in self.poles)
        yield Occurrence(Kind.UNDEFINED, None), f"(not {defined})"
        pending: list[Path] = [()]
        for _ in range(limits.CASE_PATHS):
            if not pending:
                return
            path = pending.pop()
            try:
                occurrence = self._run(dict(path).get)
                yield occurrence, every([defined, *(space.has_sign(value, sign) for value, sign in path)])
            except _Unknown as unknown:
                value = unknown.args[0]
                signs = [1, -1] if value.odd else [1]
                if (value.odd | value.even).difference(self.poles):
                    signs.append(0)
                pending += [(*path, (value, sign)) for sign in signs]
        raise Undecided("there are too many cases to list")

    def _run(self, sign_of: Callable[[Factored], int | None]) -> Occurrence:
        def sign(value: sp.Expr) -> int:
            factored = self.space.factored[value]
            if not factored.sign or not (factored.odd or factored.even):
                return factored.sign
            if (found := sign_of(plain := factored._replace(sign=1))) is None:
                raise _Unknown(plain)
            return factored.sign * found

        return Occurrence(*self.quadric.verdict(sign))

    def _leaf(self, signs: Signs) -> tuple[Occurrence, object]:
        """The occurrence at a point, and the way to it. Points that went one way can share one list of comparisons."""
        if (pole := next((i for i in self.poles if not signs[i]), None)) is not None:
            return Occurrence(Kind.UNDEFINED, None), pole
        way = []

        def sign_of(value: Factored) -> int:
            way.append((value, value.at(signs)))
            return way[-1][1]

        return self._run(sign_of), tuple(way)

    def condition(self, wanted: Callable[[Occurrence], bool], within: Callable[[Occurrence], bool]) -> Alternatives:
        """A short condition that holds exactly for the wanted occurrences, among those `within`."""
        space = self.space
        truth, scope = (some(q for occurrence, q in self.truth if test(occurrence)) for test in (wanted, within))
        scope = "true" if all(within(occurrence) for occurrence, _ in self.truth) else scope
        while True:
            groups: dict[object, int] = {}
            others = 0
            for place, (occurrence, way) in enumerate(map(self.leaf, space.points)):
                if wanted(occurrence):
                    groups[way] = groups.get(way, 0) | 1 << place
                elif within(occurrence):
                    others |= 1 << place
            guess = describe(list(groups.values()), others, list(space.tests()))
            claim = some(every(space.question(*comparison) for comparison in each) for each in guess)
            if not space.find(f"(and {scope} {truth} (not {claim}))") and not space.find(
                f"(and {scope} {claim} (not {truth}))"
            ):
                return tuple(tuple(sorted(map(space.relation, each), key=_reading_order)) for each in guess)


def _reading_order(relation: sp.Rel) -> tuple[int, int, str]:
    text = printing.comparisons([relation])[0].text
    return {"==": 0, "!=": 2}.get(relation.rel_op, 1), len(text), text


def several_parameters(boundary: Boundary, quadric: Quadric, values: Sequence[sp.Expr]) -> Iterator[Case]:
    for rule in boundary.domain:
        if rule.rel_op != "!=" and -1 in Premises(boundary.conditions).signs(rule.lhs):
            raise Undecided(f"the equation is real only where {printing.comparisons([rule])[0]}. Assume that")
    regions = _Regions(boundary, quadric, values)
    regions.space.sow()
    for kind in [kind for kind in Kind if any(occurrence.kind == kind for occurrence, _ in regions.truth)]:

        def is_kind(occurrence: Occurrence, kind: Kind = kind) -> bool:
            return occurrence.kind == kind

        if not (rule_ := regions.condition(is_kind, lambda _: True)):
            continue
        sides = {}
        for side in dict.fromkeys(occurrence.side for occurrence, _ in regions.truth if is_kind(occurrence)):
            if found := regions.condition(lambda o, side=side: is_kind(o) and o.side == side, is_kind):  # type: ignore[misc]
                sides[side] = found
        own = [signs for signs in regions.space.points if is_kind(regions.leaf(signs)[0])]
        sample = (
            dict.fromkeys(sorted({*boundary.parameters, *boundary.assumptions.free_symbols}, key=str), sp.S.One)
            | regions.space.points[min(own, key=regions.space.awkwardness)]
        )
        yield case_of([regions.leaf(signs)[0] for signs in own], rule_, sides, sample)
