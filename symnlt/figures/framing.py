"""Where to look: a few points whose bounding box holds what is worth seeing of a boundary.

A conic or quadric knows its own size. A plane curve is framed by its turning and singular points, found exactly.
Anything else is searched for, at every scale from tiny to huge.
"""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations

import numpy as np
import sympy as sp
from flint import fmpq_mpoly

from symnlt.figures import grid
from symnlt.figures.picture import Floats
from symnlt.figures.polynomials import bits_for, crossings, fraction, in_one, rational, roots, within
from symnlt.figures.score import Score
from symnlt.figures.view import Point, View, cube, magnitude, middle, reach, root

EXACT_DEGREE = 10  # of a factor in the plane; beyond it, resultants take many seconds


def is_exact(score: Score) -> bool:
    """Whether every part of the boundary is sure to be found."""
    if not score.is_polynomial or score.form or score.dim == 1:
        return score.is_polynomial
    degrees = [factor.polynomial.total_degree() for factor in score.factors if factor.polynomial is not None]
    return all(score.dim == 2 and degree <= EXACT_DEGREE for degree in degrees) and sum(degrees) <= 2 * EXACT_DEGREE


def extent(score: Score) -> list[Point]:
    """No points if no part of the boundary was found."""
    if not is_exact(score):
        return _searched(score)
    curves = [factor.polynomial for factor in score.factors if factor.polynomial is not None]
    if score.dim == 1:
        return [(fraction(x),) for f in curves for x in roots(in_one(f, 0), bits_for(f))]
    if score.form:
        return score.form.extent()
    return _landmarks(curves, score.touches, score.blur)


def _landmarks(curves: list[fmpq_mpoly], known: list[Point], blur: Fraction) -> list[Point]:
    def meeting(f: fmpq_mpoly, g: fmpq_mpoly) -> list[Point]:
        return [p for p in crossings(f, g, bits) if max(map(abs, p)) * blur < 1]

    bits = max(map(bits_for, curves), default=0)
    blur = max(blur, Fraction(1, 2 ** (bits // 2)))
    points = known + [p for f in curves for i in (0, 1) for p in meeting(f, f.derivative(i))]
    points += [p for f, g in combinations(curves, 2) for p in meeting(f, g)]
    points = points or [p for f in curves for p in meeting(f, _curvature(f))]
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
    leaves = any(
        abs(t) < 1
        for f in curves
        for i in (0, 1)
        for side in (-1, 1)
        for t in roots(in_one(within(f, near).subs({i: side}), 1 - i), 24)
    )
    return cube(center, size * 3 / 2) if leaves else points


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


def _searched(score: Score) -> list[Point]:
    """Looks for changes of sign on a lattice whose spacing grows with the distance from a likely centre."""
    dim, decades = score.dim, min(13, 200 // max(1, score.boundary.degree))
    view = View(_likely_center(score), (Fraction(1),) * dim)
    if max(map(abs, view.center)) > 10**13:
        return [view.center]
    steps = np.geomspace(10.0**-decades, 10.0**decades, {1: 2000, 2: 100, 3: 22}[dim]) * 1.0137
    found = _changes(score, view, np.concatenate([-steps[::-1], steps]))
    distance = abs(found).max(axis=1, initial=0)
    if not len(found):
        return []
    if distance.max() > 1e4 * distance.min():  # it goes on and on
        return cube(
            view.center,
            Fraction(4 * distance.min()) if distance.min() > 1e3 * steps[0] and distance.min() > 1e-6 else Fraction(4),
        )
    points = [view.point(place) for place in (found.min(axis=0), found.max(axis=0))]
    view = View.around(points, margin=3 if dim == 3 else 1, square=True)
    found = _changes(score, view, grid.nodes({1: 2000, 2: 200, 3: 48}[dim]))
    return [view.point(place) for place in (found.min(axis=0), found.max(axis=0))] if len(found) else points


def _changes(score: Score, view: View, line: Floats) -> Floats:
    found = [np.empty((0, score.dim))]
    for factor in score.factors:
        field = score.field(factor, view)
        signs = np.sign(field(grid.lattice(line, score.dim))).reshape((len(line),) * score.dim)
        for axis, step in enumerate(np.eye(score.dim, dtype=int)):
            if len(starts := np.argwhere(abs(np.diff(signs, axis=axis)) == 2)):
                found.append(grid.bisected(field, line[starts], line[starts + step], 8)[0])
    return np.concatenate(found)


def _likely_center(score: Score) -> Point:
    """Where the insides of terms such as |x − 5| vanish, or are least, as in exp(−(x − 5)²).

    For a polynomial, where its derivatives of the highest order but one vanish, which is its centre if it has one.
    """
    variables, conditions = score.boundary.phi.variables, []
    if score.is_polynomial:
        f = max((f.polynomial for f in score.factors if f.polynomial is not None), key=lambda f: f.total_degree())
        slopes = {str(f): f}
        for _ in range(f.total_degree() - 1):
            slopes = {
                str(d): d
                for g in slopes.values()
                for i in range(score.dim)
                if (d := g.derivative(i)).total_degree() == g.total_degree() - 1
            }
            slopes = dict(list(slopes.items())[:12])
        units = [tuple(map(int, row)) for row in np.eye(score.dim + 1, score.dim)]
        rows = [[sp.Rational(fraction(g[unit])) for unit in units] for g in slopes.values()]
    else:
        for inside in sorted(
            {
                part
                for piece in score.boundary.phi.pieces
                for call in piece.atoms(sp.Function, sp.Pow)
                for part in call.args
                if not (call.is_Pow and call.exp.is_Integer and call.exp > 0)
            },
            key=str,
        ):
            if inside.free_symbols and (poly := inside.as_poly(*variables)) and poly.total_degree() <= 2:
                conditions += [poly] if poly.total_degree() == 1 else [poly.diff(x) for x in variables]
        rows = [[sp.Rational(str(c.coeff_monomial(m).evalf(30))) for m in (*variables, 1)] for c in conditions]
    if not rows:
        return (Fraction(0),) * score.dim
    system = sp.Matrix(rows)
    return tuple(Fraction(c.p, c.q) for c in -system[:, :-1].pinv() * system[:, -1])
