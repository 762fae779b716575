"""Finding a boundary that algebra cannot frame, by looking for changes of sign at every scale from tiny to huge."""

from fractions import Fraction

import numpy as np
import sympy as sp

from symnlt.exact.rationals import exact, from_flint
from symnlt.exact.signs import approximate
from symnlt.figures import grid
from symnlt.figures.picture import Floats
from symnlt.figures.score import Score
from symnlt.figures.view import Point, View, cube

_DECADES = 13
_RAYS, _CELLS = {1: 2000, 2: 100, 3: 22}, {1: 2000, 2: 200, 3: 48}  # samples along an axis, by dimension

Row = list[sp.Rational]  # the slopes and the constant of a linear function


def extent(score: Score) -> list[Point]:
    """First on a lattice that spreads out from a likely centre, then evenly over what that found."""
    center = _center(_last_derivatives(score) if score.is_polynomial else _insides(score), score.dim)
    view = View(center, (Fraction(1),) * score.dim)
    decades = min(_DECADES, 200 // max(1, score.boundary.degree))
    steps = np.geomspace(10.0**-decades, 10.0**decades, _RAYS[score.dim]) * 1.0137
    found = _changes(score, view, np.concatenate([-steps[::-1], steps]))
    if not len(found):
        return cube(center, Fraction(4))
    distance = abs(found).max(axis=1)
    if distance.max() > 1e4 * distance.min() or distance.max() > steps[-2]:  # it goes on and on
        return cube(center, Fraction(4 * distance.min() if distance.min() > max(1e-6, steps[2]) else 4))
    rough = _box(view, found)
    view = View.around(rough, margin=3 if score.dim == 3 else 1, square=True)
    found = _changes(score, view, grid.nodes(_CELLS[score.dim]))
    return _box(view, found) if len(found) else rough


def _box(view: View, places: Floats) -> list[Point]:
    return [view.point(places.min(axis=0)), view.point(places.max(axis=0))]


def _changes(score: Score, view: View, line: Floats) -> Floats:
    found = [np.empty((0, score.dim))]
    for factor in score.factors:
        field = score.field(factor, view)
        signs = np.sign(field(grid.lattice(line, score.dim))).reshape((len(line),) * score.dim)
        for axis, step in enumerate(np.eye(score.dim, dtype=int)):
            if len(starts := np.argwhere(abs(np.diff(signs, axis=axis)) == 2)):
                found.append(grid.bisected(field, line[starts], line[starts + step], 8)[0])
    return np.concatenate(found)


def _center(rows: list[Row], dim: int) -> Point:
    """Where these linear functions come closest to vanishing together."""
    system = sp.Matrix(rows or [[0] * (dim + 1)])
    return tuple(map(approximate, -system[:, :-1].pinv() * system[:, -1]))


def _last_derivatives(score: Score) -> list[Row]:
    """Some derivatives of the highest order but one. They vanish at a polynomial's centre, if it has one."""
    level = [max(score.polynomials, key=lambda f: f.total_degree())]
    for degree in range(level[0].total_degree() - 1, 0, -1):
        derivatives = (f.derivative(i) for f in level for i in range(score.dim))
        level = list({str(f): f for f in derivatives if f.total_degree() == degree}.values())[:12]
    units = [tuple(row) for row in np.eye(score.dim + 1, score.dim, dtype=int).tolist()]
    return [[from_flint(f[unit]) for unit in units] for f in level]


def _insides(score: Score) -> list[Row]:
    """What vanishes inside terms such as |x − 5|, or at the peak of terms such as exp(−(x − 5)²)."""
    variables, rows = score.boundary.phi.variables, []
    calls = {call for piece in score.boundary.phi.pieces for call in piece.atoms(sp.Function, sp.Pow)}
    for inside in {part for call in calls for part in call.args if not call.is_polynomial(*variables)}:
        if (poly := inside.as_poly(*variables)) is not None and poly.total_degree() in (1, 2):
            lines = [poly] if poly.total_degree() == 1 else [poly.diff(x) for x in variables]
            rows += [[exact(approximate(line.coeff_monomial(m))) for m in (*variables, 1)] for line in lines]
    return rows
