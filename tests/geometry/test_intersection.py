"""Common points and tangents, against constructions whose answers are known and against floats."""

import json
import random

import numpy as np
import pytest
import sympy as sp

import symnlt
from symnlt import SymnltError, Undecided, intersect
from symnlt.exact.signs import approximate

R, root = sp.Rational, sp.sqrt
x, y, k = sp.symbols("x y k")


def floats(points):
    return np.array([[float(approximate(value)) for value in point] for point in points]).reshape(-1, 2)


@pytest.mark.parametrize(
    ("first", "second", "points", "contacts"),
    [
        ("x^2+y^2=25", "x=3", [(3, -4), (3, 4)], "crossing crossing"),
        ("x^2+y^2=25", "(x-3)^2=0", [(3, -4), (3, 4)], "crossing crossing"),
        ("x^2+y^2=1", "(x-3)^2+y^2=4", [(1, 0)], "tangent"),
        ("y=x^2-2", "x^2+y^2=4", [(-root(3), 1), (0, -2), (root(3), 1)], "crossing tangent crossing"),
        ("x=y^2", "x=2-y^2", [(1, -1), (1, 1)], "crossing crossing"),
        ("y=x^3", "y=0", [(0, 0)], "tangent"),
        ("xy=0", "y=x", [(0, 0)], "singular"),
        ("xy=1", "xy+x=2", [(1, 1)], "crossing"),
        ("xy=1", "xy=2", [], ""),
        ("x^2+y^2=1", "√3x+y=2", [(root(3) / 2, R(1, 2))], "tangent"),
        ("(x^2+y^2)(x-1)=0", "(x^2+y^2)(y-2)=0", [(0, 0), (1, 2)], "singular crossing"),
        ("x^2+y^2=1", "x^2+y^2=1+1e-60(x-1)^2", [(1, 0)], "tangent"),
        ("x^2+y^2=1", "y=1+1e-60", [], ""),
    ],
)
def test_points_and_contacts(first, second, points, contacts):
    for found in (intersect(first, second), intersect(second, first)):
        assert (list(found.points), found.shared) == (points, None)
        assert [meeting.contact for meeting in found.meetings] == contacts.split()


@pytest.mark.parametrize("seed", range(25))
def test_two_members_of_a_pencil_meet_where_its_pairs_of_conics_do(seed):
    """f = l₁l₂ + 2c and g = l₁l₂ − 3c meet just where the lines l meet the conic c, which NumPy can find."""
    rng = random.Random(seed)
    conic = sum(rng.randint(-4, 4) * term for term in (x, y, x * y)) + x**2 + rng.choice([-3, 2]) * y**2 - 7
    lines = [R(rng.randint(-9, 9), 5) * x + R(rng.randint(1, 20), 7) * side for side in (1, -1)]
    pair = (y - lines[0]) * (y - lines[1])
    expected = [
        (at.real, float(line.subs(x, at.real)))
        for line in lines
        for at in np.roots([float(c) for c in sp.Poly(conic.subs(y, line), x).all_coeffs()])
        if not at.imag
    ]
    found = intersect(sp.expand(pair + 2 * conic), sp.expand(pair - 3 * conic))
    assert floats(found.points) == pytest.approx(np.array(sorted(expected)).reshape(-1, 2))


def test_all_nine_points_of_two_cubics():
    found = floats(intersect("(y-x^3+5x)+2(x-y^3+6y-1)=0", "(y-x^3+5x)-(x-y^3+6y-1)=0").points)
    curve = np.polynomial.Polynomial([0, -5, 0, 1])
    xs = np.sort((curve**3 - 6 * curve + 1 - np.polynomial.Polynomial([0, 1])).roots())
    assert found == pytest.approx(np.column_stack([xs, curve(xs)]))


def test_curves_of_degree_8_that_are_symmetric_in_both_axes():
    xs, ys = floats(intersect("x^8+y^8=3", "x^6y^2+x^2-3y^4=1").points).T
    assert xs**8 + ys**8 == pytest.approx(3)
    assert xs**6 * ys**2 + xs**2 - 3 * ys**4 == pytest.approx(1)
    turn = np.linspace(0, np.pi / 2, 10**4)
    px, py = (3 * np.cos(turn) ** 2) ** (1 / 8), (3 * np.sin(turn) ** 2) ** (1 / 8)
    assert len(xs) == 4 * np.count_nonzero(np.diff(np.sign(px**6 * py**2 + px**2 - 3 * py**4 - 1)))


def test_a_chord():
    found = intersect("y^2=4x", "y=x-1")
    assert (found.chord, found.midpoint) == (8, (3, 2))
    assert intersect("y=x^3-2x", "y=x").chord is None


def test_a_shared_curve_is_named_and_its_points_are_not_listed():
    found = intersect("(x^2+y^2-1)(x-1)(x-2)=0", "(2x^2+2y^2-2)y=0")
    assert (found.shared.kind, found.shared.boundary.expr, found.points) == ("circle", x**2 + y**2 - 1, ((2, 0),))
    assert intersect("x^2=3y^2", "x=√3y").shared.kind == "line"


def test_variables_are_matched_by_name():
    first, second = symnlt.derive("u=1", variables="u,v"), symnlt.derive("v=2u", variables="v,u")
    assert intersect(first, second).points == ((1, 2),)
    assert intersect("x_1=1", "y=2x").points == ((1, 2),)
    with pytest.raises(SymnltError, match="same letters"):
        intersect(first, "y=x")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("x^2-y^2=1", "y=kx+1"),
        ("y=x^2+k", "x^2+y^2=4"),
        ("x^2+y^2=k", "(x-1)^2/4+(y-1)^2=1"),
        ("xy=k", "y=x"),
        ("kx+y=1", "x+ky=1"),
        ("y^2=4x", "y=k(x-1)+2"),
        ("y=x^3-3x", "y=k"),
    ],
)
def test_each_value_falls_in_the_row_of_its_count(first, second):
    table, curves = intersect(first, second), (symnlt.derive(first), symnlt.derive(second))
    for value in [R(n, 2) for n in range(-5, 6)] + [R(-17, 4), R(1, 100), R(11)]:
        found = intersect(*(curve.subs({"k": value}, strict=False) for curve in curves))
        holding = [row.number for row in table if row.condition.subs(k, value)]
        assert holding == ["infinite" if found.shared else len(found.points)]
        assert bool(table.tangent_when.subs(k, value)) == bool(found.touching)


def test_one_point_is_not_always_a_tangency():
    table = intersect("x^2-y^2=1", "y=kx+1 (k>0)")
    assert [(row.number, row.condition) for row in table][:2] == [
        (0, k > root(2)),
        (1, sp.Eq(k, 1) | sp.Eq(k, root(2))),
    ]
    assert table.tangent_when == sp.Eq(k, root(2))


@pytest.mark.parametrize(
    ("first", "second", "error", "cause"),
    [
        ("x^9+y^9=1", "x^8=y", SymnltError, "limit is 64"),
        ("x^4+y^4=1e900", "x^4=y+1e-900", SymnltError, "3,000 digits"),
        ("x+y+z=1", "x=1", SymnltError, "3 variables"),
        ("x=x", "y=1", SymnltError, "whole plane"),
        ("y=kx+m", "y=x^2", Undecided, "depend on k, m"),
        ("x(y-k)=0", "x(y-1)=0", Undecided, "factor x"),
    ],
)
def test_refusals(first, second, error, cause):
    with pytest.raises(error, match=cause):
        intersect(first, second)


@pytest.mark.parametrize(
    ("text", "point", "count"),
    [
        ("x^2/4+y^2=1", (3, 2), 2),
        ("x^2/4+y^2=1", (1, 0), 0),
        ("xy=1", (0, 2), 1),
        ("xy=1", "(0, 0)", 0),
        ("y=x^2", (1, 1), 1),
    ],
)
def test_a_tangent_passes_through_the_point_and_meets_the_conic_twice_over(text, point, count):
    shape = symnlt.classify(text)
    lines = shape.tangents(point)
    assert len(set(lines)) == count
    for line in lines:
        assert sp.expand((line.lhs - line.rhs).subs(dict(zip((x, y), point, strict=True)))) == 0
        assert sp.expand(sp.discriminant(shape.boundary.expr.subs(line.lhs, line.rhs), x)) == 0


def test_tangents_above_degree_2_and_with_parameters():
    assert symnlt.tangents("y=x^3-3x", (2, 2)).equations == (sp.Eq(y, 2), sp.Eq(y, 9 * x - 16))
    assert symnlt.tangents("y=x^4-2x^2", (0, -1)).contacts == (((-1, -1), (1, -1)),)
    assert symnlt.tangents("y=kx^2", "(1, k)").equations == (sp.Eq(y, 2 * k * x - k),)
    for text in ("y^2=x^3", "xy=0", "x(y-x^2-1)=0"):
        with pytest.raises(SymnltError):
            symnlt.tangents(text, (0, 0))


def test_tangents_to_a_quintic_touch_it_in_floats_too():
    curve = symnlt.derive("x^5 + 2y^5 - 3x^2y^2 + xy - 4x + y = 1")
    found = symnlt.tangents(curve, (3, -2))
    assert len(found.lines) > 1
    for line, (contact,) in zip(found.lines, found.contacts, strict=True):
        at = dict(zip((x, y), (float(approximate(value)) for value in contact), strict=True))
        slope = float(-(curve.expr.diff(x) / curve.expr.diff(y)).subs(at))
        assert -float(approximate(line.normal[0])) == pytest.approx(slope) == (at[y] + 2) / (at[x] - 3)


def test_the_verbs(cli):
    record = json.loads(cli("intersect", "x^2+y^2=2", "y=x+m", "--let", "m=2", "--format", "json").out)
    assert (record["points"], record["contacts"], record["tangents"]) == ([["-1", "1"]], ["tangent"], ["Eq(y, x + 2)"])
    assert "5x² + 8x = 0" in cli("intersect", "x^2/4+y^2=1", "y=x+1", "--steps").out
    assert "当 m = ±2 时，两条曲线相切" in cli("intersect", "x^2+y^2=2", "y=x+m", "--steps", "--lang", "zh").out
    assert "x - y + 2 = 0" in cli("tangents", "x^2+y^2-4x-4y+4=0", "--point", "(0,4)", "--steps").out
    assert "two equations" in cli("intersect", "x=1").err
    assert "neither equation" in cli("intersect", "x=1", "y=k", "--let", "m=1").err


SLOPES = r"\frac{y}{x+2} \cdot \frac{y}{x-2} = -\frac{1}{4}"  # x² + 4y² = 4, but undefined at (±2, 0)


@pytest.mark.parametrize(
    ("first", "second", "points", "excluded"),
    [
        (SLOPES, "y = 0", [], [(-2, 0), (2, 0)]),
        (SLOPES, "x + 2y = 2", [(0, 1)], [(2, 0)]),
        ("1/x + 1/y = 1", "y = x", [(2, 2)], [(0, 0)]),
        ("y = x^2/x", "y = x", [], [(0, 0)]),
        ("sqrt(x^2+y^2) (x - 1) = 0", "y = x", [(0, 0), (1, 1)], []),
    ],
)
def test_an_equation_meets_others_only_where_it_holds_as_typed(first, second, points, excluded):
    for found in (intersect(first, second), intersect(second, first)):
        assert (list(found.points), list(found.excluded)) == (points, excluded)
        assert ("Leave out" in symnlt.explain(found).text()) == bool(excluded)


def test_holes_follow_a_change_of_axes_or_of_letters():
    moved = [symnlt.derive(text).shifted((1, 1)).rotated("45°") for text in ("1/x + 1/y = 1", "y = x")]
    assert (intersect(*moved).points, intersect(*moved).excluded) == (((root(2), 0),), ((-root(2), 0),))
    assert intersect("x + 2y = 2", symnlt.derive(SLOPES, variables="y,x")).points == ((0, 1),)
    assert intersect(symnlt.derive("y = x(x-k)/(x-k)").subs({"k": 1}), "y = 1").points == ()


@pytest.mark.parametrize(
    ("first", "second", "numbers"),
    [
        (SLOPES, "y = k(x - 2)", {0: 0, 1: 1, -7: 1}),
        (SLOPES, "y = x + k", {0: 2, 2: 1, -2: 1, R(21, 10): 2, root(5): 1, 3: 0}),
        ("y = x(x-k)/(x-k)", "y = 1", {0: 1, 1: 0, 2: 1}),
    ],
)
def test_holes_are_not_counted(first, second, numbers):
    table = intersect(first, second)
    for value, number in numbers.items():
        assert [row.number for row in table if row.condition.subs(table.parameter, value)] == [number]


def test_no_tangent_touches_at_a_hole():
    assert symnlt.tangents(SLOPES, (2, 0)).equations == ()
    assert symnlt.tangents(SLOPES, (2, 3)).contacts == (((R(-8, 5), R(3, 5)),),)


def test_a_quotient_is_substituted_as_at_school():
    assert "Substitute y = 4/x" in symnlt.explain(intersect("xy = 4", "x^2 + y^2 = 10")).text()
