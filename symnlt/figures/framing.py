"""Where to look: a few points whose bounding box holds what is worth seeing of a boundary.

A conic or quadric knows its own size. A plane curve is framed by its turning and singular points, found exactly.
Anything else is searched for.
"""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations

from flint import fmpq_mpoly

from symnlt.exact.isolation import roots
from symnlt.exact.rationals import fraction, rational
from symnlt.figures import search
from symnlt.figures.score import Score
from symnlt.figures.view import Point, View, cube, magnitude, middle, reach, root, within
from symnlt.polynomials.crossings import bits_for, crossings, height
from symnlt.polynomials.ring import in_one

EXACT_DEGREE = 10  # of a factor in the plane; beyond it, resultants take many seconds
_EXACT_WORK = 300 * EXACT_DEGREE**4  # bits of a coefficient, times the fourth power of the degree


def is_exact(score: Score) -> bool:
    """Whether every part of the boundary is sure to be found."""
    if not score.is_polynomial or score.boundary.degree <= 2 or score.dim == 1:
        return score.is_polynomial
    degrees = [f.total_degree() for f in score.polynomials]
    work = sum(height(f) * f.total_degree() ** 4 for f in score.polynomials)
    return score.dim == 2 and max(degrees) <= EXACT_DEGREE and sum(degrees) <= 2 * EXACT_DEGREE and work <= _EXACT_WORK


def extent(score: Score) -> list[Point]:
    """No points if no part of the boundary was found."""
    if not is_exact(score):
        return search.extent(score)
    if score.dim == 1:
        return [(fraction(x),) for f in score.polynomials for x in roots(in_one(f, 0), 64 + 2 * height(f))]
    if score.form:
        return score.form.extent()
    return _landmarks(score.polynomials, score.touches, score.blur)


def _landmarks(curves: list[fmpq_mpoly], known: list[Point], blur: Fraction) -> list[Point]:
    def meeting(f: fmpq_mpoly, g: fmpq_mpoly) -> list[Point]:
        return [p for p in crossings(f, g, bits) if max(map(abs, p)) * blur < 1]

    bits = max(map(bits_for, curves), default=0)
    blur = max(blur, Fraction(1, 2 ** (bits // 2)))
    points = known + [p for f in curves for i in (0, 1) for p in meeting(f, f.derivative(i))]
    points += [p for f, g in combinations(curves, 2) for p in meeting(f, g)]
    points += [p for f in curves if f.total_degree() <= (3 if points else 6) for p in meeting(f, _curvature(f))]
    center = middle(points or [(Fraction(0), Fraction(0))])
    grain = Fraction(10) ** (
        magnitude(max(blur, *reach(points or [center]))) - 1
    )  # short numbers keep resultants quick
    center = tuple(round(c / grain) * grain for c in center)
    for f in curves:  # every part has a point that is nearest to the centre
        x, y = (u - rational(c) for u, c in zip(f.context().gens(), center, strict=True))
        points += meeting(f, x * f.derivative(1) - y * f.derivative(0)) or meeting(f, x)
    if not points:
        return []
    center, size = middle(points), max(reach(points))
    if size < 2 * blur:
        return cube(center, max(_balance(f, center, blur) for f in curves))
    near = View.around(points, margin=0.1)
    edges = [in_one(within(f, near).subs({i: side}), 1 - i) for f in curves for i in (0, 1) for side in (-1, 1)]
    goes_on = any(roots(edge, 1, 1) for edge in edges)
    return cube(center, size * 7 / 4) if goes_on else points


def _curvature(f: fmpq_mpoly) -> fmpq_mpoly:
    """Vanishes at the points of inflection."""
    fx, fy = f.derivative(0), f.derivative(1)
    return fx.derivative(0) * fy**2 - 2 * fx.derivative(1) * fx * fy + fy.derivative(1) * fx**2


def _balance(f: fmpq_mpoly, center: Point, blur: Fraction) -> Fraction:
    """A size for a curve with one landmark: twice the distance at which its highest terms overtake its lowest."""
    sizes: dict[int, Fraction] = defaultdict(Fraction)
    for powers, value in within(f, View(center, (Fraction(1), Fraction(1)))).terms():
        sizes[int(sum(powers))] += abs(fraction(value))
    degrees = sorted(d for d in sizes if d and sizes[d] > blur)
    return 2 * root(sizes[degrees[0]] / sizes[degrees[-1]], degrees[-1] - degrees[0]) if degrees[1:] else Fraction(2)
