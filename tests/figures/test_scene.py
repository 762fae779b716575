"""What a scene holds is checked against the equation itself, in exact arithmetic, or against geometry done by hand."""

import json
import math
import pickle
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from hypothesis import assume, given, settings, strategies as st
from matplotlib.path import Path
from sklearn.linear_model import LogisticRegression

import symnlt
from symnlt import SymnltError, derive, from_weights
from symnlt.boundaries.conversion import from_sklearn
from symnlt.boundaries.history import Fitted, History
from symnlt.data.labels import Labels
from symnlt.figures.lighting import normals
from symnlt.figures.picture import LOOKS, Phrase, Style
from symnlt.figures.scene import scene
from symnlt.prose import catalogue

RNG = np.random.default_rng(0)
X = RNG.uniform(-1, 1, (60, 2)).round(3)
Y = np.where((X**2).sum(axis=1) < 0.6, 1, -1)


def paths(panel, style):
    return [path for layer in panel.layers if layer.style == style for path in layer.paths]


def exactly(panel, place):
    return [a.low + (a.high - a.low) * (Fraction(u) + 1) / 2 for a, u in zip(panel.axes, place, strict=True)]


def drawn(panel, style, origin=(0, 0, 0)):
    """The vertices in the boundary's own coordinates, measured from `origin`."""
    rows = [exactly(panel, place) for path in paths(panel, style) for place in path]
    return np.array([[x - o for x, o in zip(row, origin, strict=False)] for row in rows], float)


def stroke(panel):
    """The length of the boundary, in the boundary's own units."""
    unit = np.array([(axis.high - axis.low) / 2 for axis in panel.axes], float)
    return sum(np.linalg.norm(np.diff(path * unit, axis=0), axis=1).sum() for path in paths(panel, Style.BOUNDARY))


def shade(panel, place):
    """The label that a reader sees at this place."""
    if sum(Path(ring).contains_point(place) for ring in paths(panel, Style.PLUS)) % 2:
        return 1
    return -1 if paths(panel, Style.MINUS) else 0


def assert_truthful(boundary, **options):
    """Away from the line each colour is the score's sign, and between two colours there is a line."""
    panel = scene(boundary, **options).panels[0]
    steps = np.linspace(0, 1, 200)[:, None, None]
    ink = [((1 - steps) * p[:-1] + steps * p[1:]).reshape(-1, 2) for p in paths(panel, Style.BOUNDARY)]
    ink = np.concatenate([[[9, 9]], *ink, *paths(panel, Style.DOT)])

    def sign(place):
        point = dict(zip(boundary.phi.variables, map(sp.Rational, exactly(panel, place)), strict=True))
        return sp.sign(sp.N(boundary.expr.xreplace(point), 30, maxn=2000))

    places = np.random.default_rng(1).uniform(-0.99, 0.99, (24, 2))
    signs = [sign(place) for place in places]
    for place, expected in zip(places, signs, strict=True):
        assert shade(panel, place) == expected or np.linalg.norm(ink - place, axis=1).min() < 0.02
    for a, b, first, second in zip(places, places[1:], signs, signs[1:], strict=False):
        if first != second:
            for _ in range(10):
                a, b = ((a + b) / 2, b) if sign((a + b) / 2) == first else (a, (a + b) / 2)
            assert np.linalg.norm(ink - a, axis=1).min() < 0.015
    return panel


@pytest.mark.parametrize(
    "equation",
    [
        "2(x_1+x_2-3)^2+(x_1-x_2-4)^2=1",
        "x^2/9-y^2/4<1",
        "xy=10^40",
        "(x+y)^2=3x-y+1",
        "y=10^9x^2+5",
        "x^2=2y^2",
        "(x-10^12-y)^2=1",
        "2x+3y=6",
        "x=0",
        "sqrt(2)x^2+y^2+xy=pi",
        "y^2=x^3",
        "y=x^3+x",
        "x^3+y^3=3xy",
        "xy(x+y-1)=0",
        "(x^2+y^2-1)^3=x^2y^3",
        "(x^2+y^2)^3=4x^2y^2",
        "((x-10^12)^2+y^2)^2=(x-10^12)^2-y^2",
        "(y-sqrt(3))^2=(x-sqrt(2))^3",
        "y^4=x^4+x^2y^2",
        "x^100+y^100=1",
    ],
)
def test_both_regions_are_framed_and_true(equation):
    panel = assert_truthful(derive(equation))
    lattice = np.linspace(-0.95, 0.95, 20)
    assert 0.03 < np.mean([shade(panel, (u, v)) == 1 for u in lattice for v in lattice]) < 0.97
    across, up = (axis.high - axis.low for axis in panel.axes)
    assert panel.aspect == pytest.approx(float(across / up))


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.sampled_from([6, 10, 15]).flatmap(lambda n: st.lists(st.integers(-3, 3), min_size=n, max_size=n)))
def test_random_curves_are_true(weights):
    assume(any(weights))
    boundary = from_weights(weights, dim=2)
    panel, shape = assert_truthful(boundary), symnlt.classify(boundary)
    assert (panel.banner == "empty set") == (shape.kind == "empty set")
    assert {
        label
        for label, style in [(1, Style.PLUS), (-1, Style.MINUS)]
        if any(layer.style == style for layer in panel.layers)
    } == shape.labels


@pytest.mark.parametrize(
    ("center", "radius"),
    [((0, 0), "1"), ((10**12, 3), "1"), ((1, -(10**40)), "1/10000000000"), ((0, 0), "1e-30"), ((5, 5), "1e100")],
)
def test_a_circle_fills_its_view_wherever_it_is(center, radius):
    radius = Fraction(radius)
    (panel,) = scene(derive(f"(x-({center[0]}))^2+(y-({center[1]}))^2=({radius})^2")).panels
    assert np.linalg.norm(drawn(panel, Style.BOUNDARY, center) / float(radius), axis=1) == pytest.approx(1, abs=1e-3)
    assert stroke(panel) / float(radius) == pytest.approx(2 * math.pi, rel=0.01)
    assert all(2 < (axis.high - axis.low) / radius < 3.2 for axis in panel.axes)


@pytest.mark.parametrize("equation", ["x^2+y^2=1", "(x-10^12-3)^2+(y+1/3)^2=10^(-20)", "x^2+y^2=10^900", "xy=10^(-9)"])
def test_a_tick_and_its_axis_label_give_the_coordinate(equation):
    for axis, variable in zip(scene(derive(equation)).panels[0].axes, sp.symbols("x y"), strict=True):
        shown = sp.sympify(axis.label[0].text.replace("−", "-"), rational=True)
        assert 2 <= len(axis.ticks) <= 9
        for place, label in axis.ticks:
            (value,) = sp.solve(shown - sp.Rational(label), variable)
            assert len(label) <= 7
            assert float(2 * (value - axis.low) / (axis.high - axis.low) - 1) == pytest.approx(place)


@pytest.mark.parametrize(
    ("equation", "distance"),
    [
        ("(x-y)^2=0", lambda x, y: x - y),
        ("(x-sqrt(2)y+1)^2=0", lambda x, y: x - 2**0.5 * y + 1),
        ("(x^2+y^2-4)^2=0", lambda x, y: np.hypot(x, y) - 2),
        ("(x^2+y^2-sqrt(2))^2=0", lambda x, y: np.hypot(x, y) - 2**0.25),
    ],
)
def test_a_squared_factor_is_a_line_with_one_colour_on_both_sides(equation, distance):
    (panel,) = scene(derive(equation)).panels
    assert distance(*drawn(panel, Style.BOUNDARY).T) == pytest.approx(0, abs=1e-3)
    assert stroke(panel) > 1 and paths(panel, Style.PLUS) and not paths(panel, Style.MINUS)


@pytest.mark.parametrize(
    ("equation", "points"),
    [
        ("(x-1)^2+(y-2)^2=0", [(1, 2)]),
        ("(x-sqrt(2))^2+pi(y-x)^2=0", [(2**0.5, 2**0.5)]),
        ("y^2=x^2(x-1)", [(0, 0)]),
        ("(y-sqrt(3))^2=(x-sqrt(2))^2(x-3)", [(2**0.5, 3**0.5)]),
        ("(x^2-2)^2+y^2=0", [(-(2**0.5), 0), (2**0.5, 0)]),
        ("y^2=x^2(x+1)", []),
    ],
)
def test_isolated_points_are_dots(equation, points):
    (panel,) = scene(derive(equation)).panels
    assert drawn(panel, Style.DOT) == pytest.approx(np.array(points), abs=0.01)
    assert not panel.notes


@pytest.mark.parametrize(
    ("equation", "banner"),
    [("x^2+y^2=-1", "empty set"), ("x^4+y^4=-1", "empty set"), ("x^2+z^2=-1", "empty set"), ("x-x=0", "whole space")],
)
def test_nothing_and_everything_are_named(equation, banner):
    assert scene(derive(equation)).panels[0].banner == banner


def test_a_boundary_out_of_view_is_not_called_empty():
    (panel,) = scene(derive("x^2+y^2=1"), view=[(5, 9), (0, 3)]).panels
    assert [(axis.low, axis.high) for axis in panel.axes] == [(5, 9), (0, 3)]
    assert (panel.banner, panel.notes) == ("", (Phrase.UNSEEN,))


def test_a_thin_ellipse_is_drawn_to_scale_and_then_stretched():
    true, stretched = scene(derive("(x+y)^2+10^12(x-y)^2=1")).panels
    assert stroke(true) == pytest.approx(2 * 2**0.5, rel=0.01)
    assert Phrase.THIN in true.notes
    assert sorted(abs(drawn(stretched, Style.BOUNDARY)).max(axis=0)) == pytest.approx(
        [0.5**0.5 / 1e6, 0.5**0.5], rel=0.01
    )


def test_parts_finer_than_any_grid_are_found():
    (panel,) = scene(derive("x^4+10^10(y-x^2)^2=1")).panels
    assert stroke(panel) == pytest.approx(2 * (5**0.5 + math.asinh(2) / 2), rel=0.01)  # there and back along y = x²
    (panel,) = scene(derive("(x^2+y^2)((x-5)^2+y^2-1)=10^(-9)")).panels
    assert drawn(panel, Style.DOT) == pytest.approx(np.zeros((1, 2)), abs=0.01)
    assert panel.notes == (Phrase.TINY,)


def test_a_branch_that_hugs_a_vertical_asymptote_reaches_the_edge():
    assert stroke(scene(derive("xy=10^(-400)"), view="-1,1").panels[0]) == pytest.approx(4, rel=0.01)


def test_marks():
    hyperbola = derive("(x-1)^2/9-y^2/16=1")
    assert not paths(scene(hyperbola).panels[0], Style.FOCUS)
    (panel,) = scene(symnlt.classify(hyperbola), marks=True).panels
    assert sorted(drawn(panel, Style.FOCUS).round(9).tolist()) == [[-4, 0], [6, 0]]
    assert drawn(panel, Style.CENTRE).round(9).tolist() == [[1, 0]]
    x, y = drawn(panel, Style.GUIDE).T
    assert len(x) == 4 and abs(y) == pytest.approx(abs(x - 1) * 4 / 3, abs=0.01)
    (panel,) = scene(derive("x^2=4y"), marks=True).panels
    assert drawn(panel, Style.FOCUS).round(9).tolist() == [[0, 1]]
    assert drawn(panel, Style.DIRECTRIX)[:, 1] == pytest.approx([-1, -1])
    assert not paths(scene(derive("x^2=1"), marks=True).panels[0], Style.CENTRE)


def test_the_lectures_pair_has_the_same_points_in_both():
    circle = from_weights([0.6, -1, -1], phi="1, x1^2, x2^2")
    x_panel, z_panel = scene(circle, X, Y).panels
    for style, label in [(Style.NOUGHT, 1), (Style.CROSS, -1)]:
        assert drawn(x_panel, style) == pytest.approx(X[label == Y])
        assert drawn(z_panel, style) == pytest.approx(X[label == Y] ** 2)
        assert np.mean([shade(z_panel, place) == label for place in paths(z_panel, style)[0]]) == 1
    assert drawn(z_panel, Style.BOUNDARY).sum(axis=1) == pytest.approx([0.6, 0.6], abs=0.002)
    assert len(scene(circle, pair=False).panels) == len(scene(derive("x+y=1")).panels) == 1


def test_the_line_in_z_is_shown_where_x_has_no_boundary():
    x_panel, z_panel = scene(from_weights([50, 1, 2], phi="1, x1^2, x2^2")).panels
    assert x_panel.banner == "empty set"
    assert drawn(z_panel, Style.BOUNDARY) @ [1, 2] == pytest.approx([-50, -50], rel=0.01)


@pytest.mark.parametrize(
    ("weights", "phi"),
    [
        ([-1, 1, 1], "1, abs(x1), abs(x2)"),
        ([-1, 1, 1], "1, abs(x1-10^12), abs(x2)"),
        ([1, -1], "x2, sin(x1)"),
        ([-0.5, 1], "1, exp(-(x1-50)^2-(x2-3)^2)"),
    ],
)
def test_maps_that_are_not_polynomials(weights, phi):
    panel = assert_truthful(from_weights(weights, phi=phi))
    assert paths(panel, Style.PLUS) and paths(panel, Style.MINUS) and Phrase.SAMPLED in panel.notes


def test_a_pole_is_no_zero_and_a_logarithm_has_a_domain():
    x, y = drawn(scene(from_weights([1, -1], phi="x2, tan(x1)")).panels[0], Style.BOUNDARY).T
    assert y == pytest.approx(np.tan(x), abs=0.01)
    panel = scene(from_weights([1, -1], phi="x2, log(x1)")).panels[0]
    assert drawn(panel, Style.UNDEFINED)[:, 0].max() == pytest.approx(0, abs=0.02)
    x, y = drawn(scene(from_weights([1], phi="abs(x1-x2)")).panels[0], Style.BOUNDARY).T
    assert len(x) and x == pytest.approx(y, abs=0.01)


def test_one_variable():
    (panel,) = scene(derive("(x-1)^2(x+2)=0", dim=1), [[-3], [0.5]], [-1, 1], pair=False).panels
    assert drawn(panel, Style.DOT)[:, 0] == pytest.approx([-2, 1])
    assert drawn(panel, Style.MINUS)[:, 0].max() == pytest.approx(-2, abs=0.02)
    assert drawn(panel, Style.CROSS).round(9).tolist() == [[-3, 0]]
    x, height = drawn(panel, Style.GRAPH).T
    assert height == pytest.approx((x - 1) ** 2 * (x + 2), abs=0.01)


@pytest.mark.parametrize(
    "equation",
    "x^2/9+y^2/4+z^2<1 x^2+y^2-z^2=1 xy+yz+zx=1 x^2=y^2+2z^2 z=x^2+y^2 x+y^2+z^2=0 z=xy x^2+2z^2=1 x^2-z^2=1 "
    "z+y=x^2 xz=0 z^2=1 (x+y+z)^2=0 x+2y+3z=6 (x^2+y^2+z^2+3)^2=16(x^2+y^2)".split(),
)
def test_each_side_of_a_surface_has_its_label(equation):
    boundary = derive(equation)
    (panel,) = scene(boundary).panels
    score = sp.lambdify(boundary.phi.variables, boundary.expr)
    low, high = np.array([(axis.low, axis.high) for axis in panel.axes], float).T
    labels = set()
    for style, label in [(Style.PLUS, 1), (Style.MINUS, -1)]:
        if len(faces := np.array(paths(panel, style))):
            outward = normals(faces) / np.linalg.norm(normals(faces), axis=1, keepdims=True)
            before = low + (high - low) * (faces.mean(axis=1) + 0.025 * outward + 1) / 2
            assert np.mean(np.sign(score(*before.T)) == label) > 0.95
            assert abs(faces).max() <= 1
            labels.add(label)
    assert labels == symnlt.classify(boundary).labels


def test_a_line_and_a_point_in_space():
    ends = drawn(scene(derive("(x-y)^2+(z-x)^2=0"), view="1000,1002").panels[0], Style.BOUNDARY)
    assert sorted(ends.round(6).tolist()) == [[1000] * 3, [1002] * 3]
    assert drawn(scene(derive("(x-1)^2+y^2+z^2=0")).panels[0], Style.DOT).round(9).tolist() == [[1, 0, 0]]


def test_a_family_has_a_panel_for_each_case_that_is_defined():
    made = scene(derive("x^2/k+y^2=1"))
    assert sorted(panel.title[0] for panel in made.panels) == ["circle", "ellipse", "hyperbola"]
    for panel in made.panels:
        k = float(Fraction(panel.title[-1].text.strip("()").removeprefix("k = ")))
        x, y = drawn(panel, Style.BOUNDARY).T
        assert x**2 / k + y**2 == pytest.approx(1, abs=0.02)


def test_a_model_keeps_its_columns_labels_and_scales():
    table = pd.DataFrame({"year": 2010 + 10 * X[:, 0], "salary": 60000 + 15000 * X[:, 1]})
    labels = np.where(Y > 0, "score", "left")
    model = symnlt.fit(table, labels, degree=2)
    made = scene(model, table[["salary", "year"]], labels, lang="zh")
    (panel,) = made.panels
    assert [axis.label for axis in panel.axes] == [("year",), ("salary",)]
    assert drawn(panel, Style.NOUGHT) == pytest.approx(table[Y > 0].to_numpy())
    assert (Style.NOUGHT, "score") in made.legend  # the user's word, though the figures have it too
    assert made.notes == [catalogue("zh", "figures")[Phrase.UNEQUAL]]
    assert scene(model).panels[0].axes == panel.axes


def test_data_and_shape_share_the_view():
    (panel,) = scene(derive("(x-5)^2+y^2=1"), X).panels
    assert len(drawn(panel, Style.UNLABELLED)) == len(X)
    assert stroke(panel) == pytest.approx(2 * math.pi, rel=0.01)
    assert len(drawn(scene(symnlt.separate(X, Y), X[Y > 0], Y[Y > 0]).panels[0], Style.NOUGHT)) == (Y > 0).sum()


def test_a_large_sample_is_thinned_and_says_so():
    many = np.random.default_rng(2).normal(size=(50_000, 2))
    (panel,) = scene(derive("x^2+y^2=1"), many).panels
    assert len(paths(panel, Style.UNLABELLED)[0]) == 2000 and panel.notes == (Phrase.SOME_POINTS,)


def test_selection():
    selection = symnlt.select(X, Y, 3)
    panel = scene(selection).panels[0]
    assert drawn(panel, Style.E_VAL) == pytest.approx(np.array([(row.degree, row.e_val) for row in selection]))
    assert drawn(panel, Style.BOUND)[:, 1] == pytest.approx([row.e_in + row.bound for row in selection])
    assert drawn(panel, Style.GUIDE)[:, 0] == pytest.approx([selection.degree] * 2)


def test_every_word_is_offered_for_translation():
    made = scene(derive("x^2+y^2=k"), marks=True, lang="zh")
    shown = [part for panel in made.panels for part in panel.title] + [name for _, name in made.legend]
    words = [part for part in shown if isinstance(part, str)]
    assert words
    assert not any(word.isascii() for word in words)
    assert repr(pickle.loads(pickle.dumps(made))) == "<Scene of 3 panels>"


def test_the_two_tints_differ_in_lightness():
    plus, minus = (np.array(list(bytes.fromhex(LOOKS[s].colour))) / 255 for s in (Style.PLUS, Style.MINUS))
    assert (minus**2.2 - plus**2.2) @ [0.2126, 0.7152, 0.0722] > 0.15


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: scene([1, 2]), "not int"),
        (lambda: scene("x=y", lang="fr"), "one of en, zh"),
        (lambda: scene(derive("x1^2+x4^2=1")), "4 variables"),
        (lambda: scene(derive("x^101=y")), "degree at most 100"),
        (lambda: scene(derive("y=kx^3")), "subs"),
        (lambda: scene(derive("x=y"), y=[1]), "no points"),
        (lambda: scene(derive("x=y"), X, Y[:5]), "each point takes one label"),
        (lambda: scene(derive("x=y"), [[1, 2, 3]]), "2 coordinates"),
        (lambda: scene(derive("x=y"), [[1, math.nan]]), "NaN"),
        (lambda: scene(derive("x=y"), X, positive=1), "labelled points"),
        (lambda: scene(derive("x=y"), view="1,2,3"), "a low and a high"),
        (lambda: scene(derive("x=y"), view="0,k"), "a low and a high"),
        (lambda: scene(derive("x=y"), view=(2, 1)), "low end first"),
        (lambda: scene(from_weights([1, 1], phi="x2, sin(x1)"), view="10^20,10^20+1"), "floating point"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(SymnltError, match=cause):
        call()


def test_a_handout_needs_neither_matplotlib_nor_the_solvers():
    code = "import sys, symnlt; from symnlt.figures import pgf, scene; "
    code += "pgf.source(scene.scene(symnlt.derive('xy=1'))); "
    code += "sys.exit('matplotlib' in sys.modules or 'scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.integers(-4, 4), min_size=6, max_size=6), st.sampled_from(["any", "parabola", "surd"]))
def test_marks_are_where_exact_geometry_puts_them(weights, sort):
    f, d, e, a, b, c = weights
    top = {"any": (a, b, c), "parabola": (a * a, 2 * a * b, b * b), "surd": (a, b * sp.sqrt(3), c)}[sort]
    assume(any(top))
    boundary = from_weights([f, d, e, *top])
    panel, shape = scene(boundary, marks=True).panels[0], symnlt.classify(boundary)
    assume(shape.kind in ("ellipse", "hyperbola", "parabola"))
    middle = (Style.VERTEX, shape.vertex) if shape.kind == "parabola" else (Style.CENTRE, shape.center)
    for style, points in [(Style.FOCUS, shape.foci), (middle[0], [middle[1]])]:
        gaps = np.linalg.norm(drawn(panel, style)[:, None] - np.array(points, float), axis=2)
        assert len(gaps) == len(points) and gaps.min(axis=0).max() < 1e-9
    for style, measure in [(Style.GUIDE, "asymptotes"), (Style.DIRECTRIX, "directrix")]:
        ends = drawn(panel, style).reshape(-1, 2, 2)
        for line in shape.straight(measure) if len(ends) else ():
            assert abs(ends @ np.array(line.normal, float) - float(line.level)).max(axis=1).min() < 1e-6


def test_a_record_is_json_from_which_the_figure_can_be_drawn():
    record = json.loads(json.dumps(scene("(x-1)^2+y^2<4", [[1, 1]], [1], marks=True, lang="zh").record()))
    (panel,) = record["panels"]
    low, high = np.array([[Fraction(axis[end]) for axis in panel["axes"]] for end in ("low", "high")], float)
    found = {layer["style"]: low + (high - low) * (np.concatenate(layer["paths"]) + 1) / 2 for layer in panel["layers"]}
    assert np.linalg.norm(found["boundary"] - [1, 0], axis=1) == pytest.approx(2, abs=1e-3)
    assert found["nought"] == pytest.approx(np.ones((1, 2)), abs=1e-4)
    assert record["looks"].keys() == found.keys()
    assert {"style": "centre", "name": {"text": "中心"}} in record["legend"]
    assert panel["axes"][0]["label"] == [{"text": "x", "latex": "x"}]


def test_every_sort_of_scene_has_a_record_in_jsons_own_types():
    poles = from_weights([1, -1], phi="x2, log(x1)")
    for what in ["z=xy", "x^2+y^2=k", "x^2+y^2=10^900", derive("x^3=x", dim=1), poles, symnlt.select(X, Y, 2)]:
        record = scene(what).record()
        assert json.loads(json.dumps(record, allow_nan=False)) == record


def test_labels_columns_and_box_come_from_the_boundary_itself():
    fitted = Fitted(Labels("X", "O"), ((10, 20), (-5, 5)), ("age", "score"))  # against the lecture's O for +1
    boundary = replace(derive("x1>15", dim=2), history=History(fitted))
    made = scene(boundary, [[18, 0], [12, 0]], ["X", "O"])
    assert drawn(made.panels[0], Style.NOUGHT).round(9).tolist() == [[18, 0]] and (Style.NOUGHT, "X") in made.legend
    assert [(a.label, a.low, a.high) for a in scene(boundary).panels[0].axes] == [
        (("age",), 9.5, 20.5),
        (("score",), -5.5, 5.5),
    ]


def test_an_estimator_is_drawn_as_its_boundary():
    estimator = LogisticRegression().fit(X, np.where(X[:, 0] > 0, 1, -1))
    x, y = drawn(scene(estimator, X).panels[0], Style.BOUNDARY).T
    assert estimator.decision_function(np.column_stack([x, y])) == pytest.approx(0, abs=1e-3)


def test_an_estimators_points_have_the_colours_of_its_regions():
    table, labels = pd.DataFrame(X, columns=["age", "pay"]), np.where(X[:, 0] > 0, "O", "X")
    estimator = LogisticRegression(C=1e4).fit(table, labels)
    (panel,) = scene(from_sklearn(estimator), table[["pay", "age"]], labels).panels
    assert [axis.label for axis in panel.axes] == [("age",), ("pay",)]
    for style, label in [(Style.NOUGHT, 1), (Style.CROSS, -1)]:
        assert {shade(panel, place) for place in paths(panel, style)[0]} == {label}
