"""A plane algebraic curve, traced by exact roots along a sweeping vertical line.

A contour on a grid misses whatever is thinner than a cell or does not change sign. Here the view is cut wherever the
curve turns, crosses itself or leaves. Between two cuts its branches are monotone graphs that never meet, so the k-th
root of one column joins the k-th of the next, however close together they lie.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from flint import fmpq, fmpq_mpoly

from symnlt.exact.isolation import roots
from symnlt.exact.rationals import rational
from symnlt.figures import paths
from symnlt.figures.picture import Floats
from symnlt.polynomials.crossings import bits_for, crossings, height
from symnlt.polynomials.ring import in_one

SPECK = 0.012  # a closed part that is smaller than this is shown as a dot
_STRIDE = 0.2  # the longest chord


class Trace(NamedTuple):
    paths: list[Floats]
    points: list[Floats]  # isolated, or too small to draw
    tiny: bool = False  # whether any of the points is of the second sort


def trace(f: fmpq_mpoly, known: Iterable[Floats] = ()) -> Trace:
    """The zeros of an irreducible f in the square [−1, 1]², among which are the `known` points."""
    bits = bits_for(f)
    if not f.degrees()[1]:
        return Trace([np.array([[x, -1], [x, 1]]) for x in map(float, roots(in_one(f, 0), 53, 1))], [])
    upright, level = (crossings(f, f.derivative(i), bits, 1) for i in (1, 0))
    exits = [x for y in (-1, 1) for x in roots(in_one(f.subs({1: y}), 0), bits, 1)]
    cuts = sorted([fmpq(-1), fmpq(1), *exits, *(rational(x) for x, _ in upright + level)])
    strips = [(left, right) for left, right in pairwise(cuts) if (right - left) * 2 ** (bits // 2) > 1]
    parts = _joined([branch for left, right in strips for branch in _branches(f, left, right)])
    seen = [part for part in parts if np.ptp(part, axis=0).max() >= SPECK]
    near = np.concatenate([np.empty((0, 2)), *seen])
    points = [p for p in (*np.array(upright, float), *known) if not (abs(near - p).max(axis=1) < SPECK).any()]
    tiny = any(abs(part[0] - p).max() < SPECK for part in parts for p in points)
    return Trace([paths.simplified(part) for part in seen], points, tiny)


def _branches(f: fmpq_mpoly, left: fmpq, right: fmpq) -> list[Floats]:
    """The graphs over one strip. Columns are added by halving, until every chord is short and close to its branch."""

    def column(t: fmpq) -> tuple[fmpq, list[complex]]:
        x = left + (right - left) * t * t * (3 - 2 * t)  # dense at the ends, where a branch may run like √x
        return t, [complex(float(x), float(y)) for y in roots(in_one(f.subs({0: x}), 1), 14, 1)]

    # So near a cut that even y = ⁿ√x has arrived, or y = ε/x for the least ε that f's coefficients can hold.
    edge = fmpq(1, 2 ** (6 * f.degrees()[1] + 2 + height(f) // 2))
    done = [column(edge)]
    ahead = [column(1 - edge)] if done[0][1] else []
    while ahead:
        (start, first), (end, last) = done[-1], ahead[-1]
        stride = max(abs(b - a) for a, b in zip(first, last, strict=True))
        if stride < SPECK or end - start < edge or f.total_degree() == 1:
            done.append(ahead.pop())
            continue
        ahead.append(halfway := column((start + end) / 2))
        sags = (((m - a) * (b - a).conjugate()).imag / stride for a, m, b in zip(first, halfway[1], last, strict=True))
        if stride < _STRIDE and max(map(abs, sags)) < 2 * paths.TOLERANCE:
            done += [ahead.pop(), ahead.pop()]
    return [np.column_stack([branch.real, branch.imag]) for branch in np.array([points for _, points in done]).T]


def _joined(branches: list[Floats]) -> list[Floats]:
    """Branches that meet, strung together."""
    parts = []
    while branches:
        part = branches.pop()
        for _ in range(2):
            while branches:
                gaps = abs(np.array([branch[[0, -1]] for branch in branches]) - part[-1]).max(axis=2)
                which, end = divmod(int(gaps.argmin()), 2)
                if gaps.min() > paths.TOLERANCE:
                    break
                part = np.concatenate([part, branches.pop(which)[:: -1 if end else 1]])
            part = part[::-1]
        parts.append(part)
    return parts
