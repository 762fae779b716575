"""The view holds a curve's roots, intercepts and turning points. They are worked out here by hand."""

import pytest

from symnlt.figures.picture import Phrase
from symnlt.figures.scene import scene


def places(panel, points):
    """Each coordinate as a share of its axis."""
    return [[float((p[i] - axis.low) / (axis.high - axis.low)) for p in points] for i, axis in enumerate(panel.axes)]


@pytest.mark.parametrize("marks", [False, True])
@pytest.mark.parametrize(
    ("equation", "points"),
    [
        ("y=-x^2+96x", [(0, 0), (96, 0), (48, 2304)]),
        ("x=y^2-40y", [(0, 0), (0, 40), (-400, 20)]),
        ("y=sqrt(2)x(x-50)", [(0, 0), (50, 0), (25, -884)]),
        ("y=x^2-20x+150", [(10, 50), (0, 150), (20, 150)]),
        ("y=(x-1000)^2-10^4", [(900, 0), (1100, 0), (1000, -10000)]),
        ("y=x^3-100x", [(-10, 0), (10, 0), (-5.77, 385), (5.77, -385)]),
        ("y=x^3/1000-x/10", [(-10, 0), (10, 0), (-5.77, 0.385), (5.77, -0.385)]),
        ("y=x^3+100x+5", [(-10, -1995), (0, 5), (10, 2005)]),
        ("y=x^3+1000", [(-10, 0), (0, 1000)]),
        ("y=x^4-50x^2+49", [(-7, 0), (7, 0), (0, 49), (5, -576)]),
        ("y=x^12-100x^10", [(-10, 0), (10, 0), (9.13, -6.7e10)]),
        ("y=100x+5", [(-0.05, 0), (0, 5)]),
        ("y=x/1000+2", [(-2000, 0), (0, 2)]),
        ("xy=100x^2+1", [(0.1, 20), (-0.1, -20)]),
    ],
)
def test_what_matters_is_in_view_and_spread_over_it(equation, points, marks):
    (panel,) = scene(equation, marks=marks).panels
    for shares in places(panel, points):
        assert min(shares) > 0.02 and max(shares) < 0.98 and max(shares) - min(shares) > 0.15
    assert panel.notes == (Phrase.UNEQUAL,)


@pytest.mark.parametrize("equation", ["y=x^2-9", "y=x^3-3x", "y=3x+6", "x^2=4y", "x^2/400+y^2=1", "x^4+81y^4=1"])
def test_one_scale_is_kept_where_it_shows_the_curve(equation):
    panel = scene(equation).panels[0]
    across, up = (axis.high - axis.low for axis in panel.axes)
    assert panel.aspect == pytest.approx(float(across / up)) and not panel.notes


def test_a_distant_intercept_does_not_flatten_the_turning_points():
    (panel,) = scene("y=(x-10)(x-11)(x-12)").panels  # it meets the y-axis at −1320
    _, (low, high) = places(panel, [(11.58, -0.385), (10.42, 0.385)])
    assert high - low > 0.15
