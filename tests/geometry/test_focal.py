"""The measures of an answer key, against their definitions."""

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings, strategies as st

import symnlt
from symnlt import classify

R = sp.Rational
x, y, r, theta = sp.symbols("x y r theta")


@settings(max_examples=40)
@given(st.lists(st.integers(-6, 6), min_size=6, max_size=6))
def test_each_focus_has_its_directrix_and_the_polar_form_traces_the_curve(weights):
    shape = classify(symnlt.from_weights(weights, variables="x,y"))
    if shape.kind not in ("ellipse", "hyperbola", "parabola"):
        assert shape.directrices is None
        return
    pole, e = np.array(shape.pole, float), float(shape.eccentricity)
    assert shape.pole in shape.foci
    for turn in (0.3, 2.1):
        px, py = pole + float(shape.polar_form.rhs.subs(theta, turn)) * np.array([np.cos(turn), np.sin(turn)])
        assert np.dot(weights, [1, px, py, px * px, px * py, py * py]) == pytest.approx(0, abs=1e-6)
        for focus, line in zip(shape.foci, shape.directrices, strict=True):
            gap = line.lhs - line.rhs
            distance = abs(float(gap.subs({x: px, y: py}))) / np.hypot(float(gap.diff(x)), float(gap.diff(y)))
            assert np.hypot(px - float(focus[0]), py - float(focus[1])) == pytest.approx(e * distance)
    across = float(shape.polar_form.rhs.subs(theta, float(shape.tilt) + np.pi / 2))
    assert float(shape.latus_rectum) == pytest.approx(2 * across)
    if shape.center:
        assert float(shape.linear_eccentricity) == pytest.approx(np.linalg.norm(pole - np.array(shape.center, float)))
    if weights[4]:
        assert 0 < float(shape.angle) < np.pi / 2
        assert 1 / np.tan(2 * float(shape.angle)) == pytest.approx((weights[3] - weights[5]) / weights[4])


def test_vertices_apart_from_co_vertices():
    ellipse, hyperbola = classify("x^2/9+y^2/25=1"), classify("(x-1)^2/9-y^2/16=1")
    assert (ellipse.major_vertices, ellipse.co_vertices) == (((0, -5), (0, 5)), ((-3, 0), (3, 0)))
    assert ellipse.vertices == ellipse.major_vertices + ellipse.co_vertices
    assert (hyperbola.major_vertices, hyperbola.co_vertices) == (((-2, 0), (4, 0)), ((1, -4), (1, 4)))


def test_parabolas_and_paraboloids():
    assert [classify(text).opens for text in ("y=x^2", "y+x^2=3", "y^2=x", "y^2=-x", "(x+y)^2=x")] == [
        *"up down right left".split(),
        None,
    ]
    assert classify("y^2=8x").latus_rectum_ends == ((2, -4), (2, 4))
    assert classify("x^2+y^2=8(z-1)").foci == ((0, 0, 3),)
    assert classify("x^2+2y^2=z").foci is None


def test_the_polar_form_is_about_the_origin_where_that_is_a_focus():
    assert classify("9(x^2+y^2)=(6+2y)^2").polar_form == sp.Eq(r, 6 / (3 - 2 * sp.sin(theta)))


@pytest.mark.parametrize(
    ("text", "direction", "circular"),
    [
        ("3(x^2+y^2+z^2)-(x+y+z)^2=12", (1, 1, 1), True),
        ("x^2+2z^2=1", (0, 1, 0), False),
        ("xy+yz+zx=0", (1, 1, 1), True),
        ("x^2-y^2+3z^2=1", (0, 1, 0), False),
        ("x^2-y^2-z^2=1", (1, 0, 0), True),
    ],
)
def test_axes_in_space(text, direction, circular):
    shape = classify(text)
    assert (shape.direction, shape.is_circular) == (direction, circular)


def test_a_circular_cylinder_has_a_radius():
    assert classify("3(x^2+y^2+z^2)-(x+y+z)^2=12").radius == 2
