"""`check`: how a student's weights stand to the right ones, and what slip would explain the difference."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import sympy as sp

from symnlt.boundaries import inputs, working
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import CompleteMap, FeatureMap
from symnlt.errors import SymnltError, Undecided
from symnlt.exact.signs import is_zero
from symnlt.exact.surds import tidy
from symnlt.geometry.kinds import Name
from symnlt.polynomials import order
from symnlt.polynomials.facts import NO_FACTS, Facts
from symnlt.polynomials.order import Monomial
from symnlt.reading.tree import Node
from symnlt.results import Listing, Record, plain
from symnlt.typeset import nodes

Weights = Sequence[sp.Expr]


class Verdict(Name):
    CORRECT = "correct"
    SAME_CLASSIFIER = "same classifier"
    LABELS_SWAPPED = "labels swapped"
    DIFFERENT_ORDER = "different order"
    WRONG = "wrong"


def _mixed(monomial: Monomial) -> bool:
    return len(monomial) > 1


# Orders that other books use, each as a sort key on the terms of Φ_Q.
_ORDERS: dict[str, Callable[[Monomial], Any]] = {
    "lecture": order.key,
    "x1x2 first": lambda m: (order.degree_of(m), not _mixed(m), order.key(m)),
    "x1x2 last": lambda m: (order.degree_of(m), _mixed(m), order.key(m)),
    "textbook A…F": lambda m: (-order.degree_of(m), order.key(m)),
    "squares first": lambda m: (-order.degree_of(m), _mixed(m), order.key(m)),
    "constant last": lambda m: (not m, order.key(m)),
}


@dataclass(frozen=True, repr=False)
class Check(Listing):
    verdict: Verdict
    boundary: Boundary
    answer: tuple[sp.Expr, ...]
    factor: sp.Expr | None = None  # the answer is this multiple of the right weights
    order: str | None = None  # the name of the order that it is in
    places: tuple[int, ...] = ()  # that order, as places in Φ
    differences: tuple[int, ...] = ()  # the places where it is wrong
    slip: str | None = None

    @property
    def expected(self) -> tuple[sp.Expr, ...]:
        """The weights that `differences` refers to: the right ones, on the answer's own scale."""
        return (
            tuple(tidy(self.factor * w) for w in self.boundary.weights)
            if self.slip == "scaled"
            else self.boundary.weights
        )

    @property
    def is_right(self) -> bool:
        """Whether the answer labels every point as the equation does."""
        return self.verdict in (Verdict.CORRECT, Verdict.SAME_CLASSIFIER)

    def record(self) -> Record:
        names = "verdict", "answer", "factor", "order", "differences", "slip"
        return self.boundary.record() | {name: plain(getattr(self, name)) for name in names}

    def _summary(self) -> str:
        return f"{self.verdict}: {self.slip}" if self.slip else self.verdict


def check(answer: str | Iterable[object], boundary: Boundary) -> Check:
    """Marks an answer against a boundary's weights.

    >>> from symnlt import derive
    >>> check([-2, 0, 0, 2, 0, 2], derive("x^2 + y^2 = 1")).verdict
    'same classifier'
    """
    if not isinstance(boundary, Boundary):
        raise SymnltError("check takes the answer first and then a Boundary, as in check([1, 2, 3], derive('...'))")
    own = {sp.Symbol(inputs.canonical(symbol)): symbol for symbol in boundary.parameters}
    given = tuple(value.xreplace(own) for value in inputs.values_of(answer, []))
    if not {inputs.canonical(s) for value in given for s in value.free_symbols}.isdisjoint(
        map(inputs.canonical, boundary.phi.variables)
    ):
        raise SymnltError(
            f"the answer holds a variable. Give the weights alone, one for each term of {boundary.phi.formula()}"
        )
    boundary = _padded(boundary, len(given))
    right = boundary.weights
    if len(given) != len(right):
        shorter = {"zeros left out": [right[place] for place in boundary.support], "constant left out": right[1:]}
        omission = next((name for name, weights in shorter.items() if _ratio(given, weights) == 1), "count")
        return Check(Verdict.WRONG, boundary, given, slip=omission)
    facts = Facts(boundary.conditions + boundary.domain)

    def differences(scale: sp.Expr) -> tuple[int, ...]:
        return tuple(place for place, weight in enumerate(right) if not _is_nil(given[place] - scale * weight, facts))

    if not (wrong := differences(sp.S.One)):
        return Check(Verdict.CORRECT, boundary, given, sp.S.One)
    if (factor := _ratio(given, right, facts)) is not None and (signs := facts.signs(factor)) in ({1}, {-1}):
        return Check(Verdict.SAME_CLASSIFIER if 1 in signs else Verdict.LABELS_SWAPPED, boundary, given, factor)
    for name, places in _orders(boundary.phi) if factor is None else ():
        if (multiple := _ratio(given, [right[place] for place in places], facts)) is not None:
            if facts.signs(multiple) == {1}:
                return Check(Verdict.DIFFERENT_ORDER, boundary, given, multiple, name, places)
            return Check(Verdict.WRONG, boundary, given, multiple, differences=wrong, slip="order and sign")
    if factor is not None:
        return Check(Verdict.WRONG, boundary, given, factor, differences=wrong, slip="factor of either sign")
    if slip := next(_slips(given, boundary, wrong), None):
        return Check(Verdict.WRONG, boundary, given, differences=wrong, slip=slip)
    ratios = Counter(tidy(given[place] / right[place]) for place in boundary.support)
    for scale, count in ratios.most_common(1):  # a multiple of w̃ would be right, so measure it against that multiple
        if count > max(1, ratios[sp.S.One]) and scale != 0 and facts.signs(scale) == {1}:
            return Check(Verdict.WRONG, boundary, given, scale, differences=differences(scale), slip="scaled")
    return Check(Verdict.WRONG, boundary, given, differences=wrong)


def _padded(boundary: Boundary, size: int) -> Boundary:
    """Φ_Q is a prefix of Φ_(Q+1), so an answer in a larger map is marked there."""
    phi = boundary.phi
    for dim, degree in order.maps_of_size(size) if isinstance(phi, CompleteMap) else ():
        if dim == phi.dim and degree > phi.degree:
            larger = CompleteMap(phi.variables, degree)
            return replace(boundary, phi=larger, weights=larger.weights_of(boundary.polynomial))
    return boundary


def _is_nil(value: sp.Expr, facts: Facts) -> bool:
    """Whether it is 0 under the side conditions, as r − 2 is where r = 2 is given."""
    if is_zero(value):
        return True
    try:
        return bool(value.free_symbols and facts.conditions) and facts.signs(value) == {0}
    except Undecided:
        return False


def _ratio(given: Weights, right: Weights, facts: Facts = NO_FACTS) -> sp.Expr | None:
    """The number by which the right weights must be multiplied to give these, if there is one other than 0."""
    if len(given) != len(right):
        return None
    pairs = sorted(zip(given, right, strict=True), key=lambda pair: bool(pair[1].free_symbols))
    factor = next((tidy(a / b) for a, b in pairs if not _is_nil(b, facts)), sp.S.One)
    return factor if factor != 0 and all(_is_nil(a - factor * b, facts) for a, b in pairs) else None


def _orders(phi: FeatureMap) -> Iterator[tuple[str, tuple[int, ...]]]:
    terms = [min(phi.expansion(place), key=order.key) for place in range(phi.size)]
    for name, key in _ORDERS.items():
        keys = list(map(key, terms))
        yield name, tuple(sorted(range(phi.size), key=keys.__getitem__))


def _slips(given: Weights, boundary: Boundary, wrong: Sequence[int]) -> Iterator[str]:
    """The slips that would give just this answer."""
    right = boundary.weights
    for name, score in _miscopied(boundary):
        try:
            weights = boundary.phi.weights_of(working.expanded(boundary, score))
        except SymnltError:
            continue
        if _ratio(given, weights) in (1, boundary.history.scale):
            yield name
    crossed = [place for place in wrong if all(map(_mixed, boundary.phi.expansion(place)))]
    if len(crossed) == len(wrong) and all(is_zero(2 * given[place] - right[place]) for place in wrong):
        yield "cross term halved"
    if all(is_zero(given[place] + right[place]) for place in wrong):
        yield "signs"
    if sorted(map(str, given)) == sorted(map(str, right)):
        yield "shuffled"


def _miscopied(boundary: Boundary) -> Iterator[tuple[str, Node]]:
    if (source := boundary.source) is None:
        return
    if source.right is not None:
        sign = -1 if "<" in source.relation else 1
        yield "right side not moved", nodes.total([(sign, source.left)])
        yield "right side not negated", nodes.total([(sign, source.left), (sign, source.right)])
    parts = working.parts(boundary)
    terms = [(part.sign, part.node) for part in parts]
    for place, part in enumerate(parts if len(parts) <= 20 else []):
        if part.has_brackets and part.factor is not None:
            bare = part.inner.tree(boundary.phi.generators)
            yield "factor dropped", nodes.total([*terms[:place], (part.sign, bare), *terms[place + 1 :]])
        if part.has_brackets and part.sign < 0:
            yield "minus dropped", nodes.total([*terms[:place], (1, part.node), *terms[place + 1 :]])
