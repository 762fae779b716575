"""The other half of the lecture's picture: for a map with two terms besides 1, the straight line in Z."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.exact.signs import approximate
from symnlt.figures import grid, panels
from symnlt.figures.panels import Request
from symnlt.figures.picture import Panel
from symnlt.figures.sample import point
from symnlt.figures.score import Score
from symnlt.figures.view import Point, View
from symnlt.numeric.features import transform
from symnlt.numeric.pieces import formula
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, relate


def terms(phi: FeatureMap) -> list[int]:
    """The places of z1 and z2; none if Z is not a plane, or is X over again."""
    places = [i for i in range(phi.size) if any(phi.expansion(i))] if phi.size <= 3 else []
    return places if len(places) == 2 and {phi.terms[i] for i in places} != set(phi.variables) else []


def panel(score: Score, request: Request, x_view: View) -> Panel:
    phi, weights = score.boundary.phi, score.boundary.weights
    places = terms(phi)
    bias = sp.Add(*(weights[i] * phi.terms[i] for i in range(phi.size) if i not in places))
    line = Score(Boundary(FeatureMap.polynomial(2, 1), (bias, *(weights[i] for i in places)), score.boundary.inclusive))
    names = tuple(relate(Formula(f"z{n}", f"z_{n}"), "=", printing.show(phi.terms[i])) for n, i in enumerate(places, 1))
    sample = request.sample.at(_images(score, places, list(request.sample.points)))
    # With no data, show where the X panel lands.
    box = list(sample.box) or _images(score, places, _spread(score, x_view))
    inside = View.around(box or [(Fraction(0), Fraction(0))], margin=0.1, equal=False, square=True)
    signs = line.shading(inside, grid.lattice(np.array([-1.0, 1.0]), 2))
    if line.form and abs(np.sign(signs).sum()) == 4:  # the line misses them, so widen the view to reach it
        foot = _foot(line, inside)
        inside = View.around([*inside.corners, foot], margin=0.3, equal=False, square=True)
    return panels.panel(line, replace(request, names=names, sample=sample, marks=False), inside)


def _foot(line: Score, view: View) -> Point:
    """The point of the line that looks nearest to the middle of the view."""
    bias, *slopes = (approximate(weight, line.bits) for weight in line.boundary.weights)
    height = bias + sum(slope * c for slope, c in zip(slopes, view.center, strict=True))
    normal = [slope * h for slope, h in zip(slopes, view.half, strict=True)]
    return tuple(
        c - h * n * height / sum(m * m for m in normal) for c, h, n in zip(view.center, view.half, normal, strict=True)
    )


def _spread(score: Score, view: View) -> list[Point]:
    """Points all over the view, but for those at which Φ is undefined or runs off to a pole."""
    places = grid.lattice(np.linspace(-0.9, 0.9, {1: 61, 2: 9, 3: 5}[score.dim]), score.dim)
    if score.boundary.phi.pieces:
        phi, x = score.boundary.phi, view.floats(places).T
        with np.errstate(all="ignore"):
            size = np.nan_to_num(sum(abs(formula(term, phi.variables)(x)) for term in phi.terms), nan=np.inf)
        places = places[(size / 10 <= np.quantile(size, 0.5, method="lower")) & (size < 1e300)]
    return [view.point(place) for place in places]


def _images(score: Score, places: list[int], points: list[Point]) -> list[Point]:
    phi = score.boundary.phi
    if phi.pieces and points:
        return list(map(point, transform(np.array(points), phi)[:, places]))
    expansions = [[(m, Fraction(c.p, c.q)) for m, c in phi.expansion(i).rounded(score.bits).items()] for i in places]
    return [
        tuple(sum((math.prod((x[j] ** n for j, n in m), start=c) for m, c in term), Fraction(0)) for term in expansions)
        for x in points
    ]
