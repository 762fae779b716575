"""The cheapest description that tells some points from the others. Sets of points are the bits of an integer."""

import operator
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Generic, NamedTuple, TypeVar

Name = TypeVar("Name")
_MOST_STEPS = 3000  # of the search; the best so far is then kept, which is right but may not be the shortest


class Test(NamedTuple, Generic[Name]):
    cost: float
    passed: int  # the points that pass it
    name: Name


def describe(groups: Sequence[int], others: int, tests: Sequence[Test[Name]]) -> list[list[Name]]:
    """Alternatives, each a list of tests, that every point of the groups meets and none of the others does.

    Each group can be told from the others by one list of tests.
    """
    wanted = reduce(operator.or_, groups, 0)
    found = _merged(groups, wanted, others, tests)
    if len(found) > 1:  # perhaps some tests that all must pass, and then any one of a few more
        shared = _usable(tests, wanted)
        strays = _passing(shared, others)
        exits = [Test(test.cost, ~test.passed, test) for test in tests if not test.passed & strays]
        if not _passing(exits, wanted):
            either = [test.name for test in _cheapest(exits, wanted)]
            common = _cheapest(shared, others & reduce(operator.or_, (test.passed for test in either)))
            if sum(test.cost for test in common + either) <= sum(test.cost for test in {t for f in found for t in f}):
                found = [[*common, test] for test in either]
    return [[test.name for test in chosen] for chosen in found]


def _usable(tests: Sequence[Test[Name]], points: int) -> list[Test[Name]]:
    return [test for test in tests if test.passed & points == points]


def _passing(tests: Iterable[Test[Name]], points: int) -> int:
    return reduce(operator.and_, (test.passed for test in tests), points)


def _merged(groups: Sequence[int], wanted: int, others: int, tests: Sequence[Test[Name]]) -> list[list[Test[Name]]]:
    """Merges groups for as long as one list of tests still tells them from the others."""
    found: list[list[Test[Name]]] = []
    uncovered = wanted
    while uncovered:
        merged = 0
        for group in [wanted, *sorted(groups, key=lambda group: -(group & uncovered).bit_count())]:
            if group & uncovered and not _passing(_usable(tests, merged | group), others):
                merged |= group
        found.append(_cheapest(_usable(tests, merged), others))
        uncovered &= ~_passing(found[-1], wanted)
    for chosen in list(found):
        if reduce(operator.or_, (_passing(other, wanted) for other in found if other is not chosen), 0) == wanted:
            found.remove(chosen)
    return found


def _cheapest(tests: list[Test[Name]], others: int) -> list[Test[Name]]:
    """Tests that between them fail all the others, by branch and bound. None of them is redundant."""
    useful: list[Test[Name]] = []
    for test in sorted(tests, key=lambda test: test.cost):
        if not any(cheaper.passed & others & ~test.passed == 0 for cheaper in useful):
            useful.append(test)
    best, best_cost, steps = useful, float("inf"), 0

    def search(chosen: list[Test[Name]], cost: float, passing: int) -> None:
        nonlocal best, best_cost, steps
        steps += 1
        if not passing:
            best, best_cost = chosen, cost
            return
        point = passing & -passing
        options = [test for test in useful if not test.passed & point]
        for test in sorted(options, key=lambda test: test.cost / (passing & ~test.passed).bit_count()):
            if cost + test.cost < best_cost and steps < _MOST_STEPS:
                search([*chosen, test], cost + test.cost, passing & test.passed)

    search([], 0, others)
    for test in list(best):
        if not _passing((other for other in best if other is not test), others):
            best = [other for other in best if other is not test]
    return best
