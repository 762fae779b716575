"""What each edit makes of the state."""

import base64
import io
import re
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from sympy import Rational, sqrt

import symnlt
from symnlt import limits
from symnlt.explorer.edits import EXAMPLES
from symnlt.explorer.front import modules
from symnlt.prose import catalogue

ELLIPSE = "2(x_1+x_2-3)^2+(x_1-x_2-4)^2=1"


def floats(packed, columns):
    return np.frombuffer(base64.b64decode(packed), "<f8").reshape(columns, -1).T


def stops(desk, place):
    return {notch["text"]: notch["kind"] for notch in desk["notches"]["sliders"][place] if notch["kind"]}


def styles(desk):
    return {layer["style"] for layer in desk["curve"]["panel"]["layers"] if layer["paths"]}


@pytest.mark.parametrize(
    ("weights", "kind", "side"),
    [
        ("0.6 -1 -1", "circle", "inside"),
        ("-0.6 1 1", "circle", "outside"),
        ("0.6 -1 -2", "ellipse", "inside"),
        ("0.6 -1 2", "hyperbola", "between"),
        ("0.6 1 1", "empty set", "every point"),
    ],
)
def test_the_lectures_weights(desk, weights, kind, side):
    for place, text in enumerate(weights.split()):
        desk.do("slide", place=place, text=text)
    assert (desk.kind, desk.weights) == (kind, tuple(map(Rational, weights.split())))
    assert side in desk["kind"]["html"]
    assert symnlt.derive(desk["controls"]["equation"], phi="1, x1^2, x2^2").weights == desk.weights


def test_an_equation_widens_the_map_only_while_it_must(desk):
    desk.do("equation", text=ELLIPSE)
    assert (desk.weights, desk["controls"]["remark"]) == ((33, -20, -4, 3, 2, 3), "widened")
    left, right, low, high = desk.state.window.ends
    assert left < -0.9 and right > 4.1 and low < -1.1 and high > 0.9  # the points, and the ellipse about (3.5, −0.5)
    desk.do("equation", text="x^2+4y^2<=1")
    assert (desk.weights, desk["controls"]["remark"]) == ((1, -1, -4), "")
    desk.do("slide", place=0, text="2")
    assert desk["controls"]["equation"] == "2 - x² - 4y² ≥ 0"


def test_a_fault_is_placed(desk):
    error = desk.refusal("equation", text="x^2+*y=1")
    assert error["text"][slice(*error["span"])] == "*"
    assert desk.kind == "circle"


def test_a_weights_stops_are_where_the_invariants_vanish(desk):
    desk.do("equation", text=ELLIPSE)
    assert stops(desk, 0) == {"34": "point"}  # the least value of the score is −1
    assert stops(desk, 4) == {"-6": "parabola", "0": "circle", "6": "parabola"}  # B² = 4·3·3
    desk.do("equation", text="x^2+2y^2=1")
    desk.do("map", sort="polynomial", degree=2)
    assert stops(desk, 4) == {"-2√2": "parallel lines", "2√2": "parallel lines"}
    desk.do("slide", place=4, text="2√2")
    assert (desk.weights[4], desk.kind) == (2 * sqrt(2), "parallel lines")


def test_a_family_lights_its_row_and_previews_its_weights(desk):
    desk.do("equation", text="x^2/(25-k) + y^2/(k-9) = 1")
    assert stops(desk, 0) == {"9": "undefined", "17": "circle", "25": "undefined"}
    for notch in desk["notches"]["sliders"][0]:
        k = notch["value"]
        assert notch["weights"] == (None if k in (9, 25) else pytest.approx([-1, 1 / (25 - k), 1 / (k - 9)]))
    desk.do("slide", place=0, text="17")
    rows = re.findall("<tr>.*?</tr>", desk["cases"]["html"])[1:]
    assert "circle" in rows[desk["cases"]["kinds"].index(desk.kind)]
    assert "undefined" in desk.refusal("slide", place=0, text="9")["message"]


def test_a_slider_keeps_to_the_side_conditions(desk):
    desk.do("equation", text="x^2/a^2 + y^2/b^2 = 1 (a>b>0)")
    assert desk.kind == "ellipse"
    (_, a), _ = desk.state.values
    allowed = [notch["value"] for notch in desk["notches"]["sliders"][1] if notch["weights"]]
    assert 0 < min(allowed) < max(allowed) < a
    desk.do("equation", text="x^2 + y^2 = k (k > 100)")
    assert desk.weights[0] < -100


def test_a_family_opens_on_a_member_worth_seeing_and_keeps_its_values(desk):
    desk.do("equation", text="ax^2+bxy+cy^2+dx+ey+f=0")
    assert symnlt.classify(desk.state.boundary).labels == {1, -1}
    desk.do("slide", place=0, text="7")
    desk.do("equation", text="a||x||^2 = 1")
    assert desk.state.boundary.expr == sp.sympify("7*x1**2 + 7*x2**2 - 1")


def test_a_stop_that_has_no_radicals(desk):
    desk.do("equation", text="x^2 + (k^3-k-1)y^2 = 1")
    for text, kind in stops(desk, 0).items():
        desk.do("slide", place=0, text=text)
        assert desk.kind == kind
    assert desk.kind == "circle"


def test_a_letter_for_a_weight_makes_a_family(desk):
    desk.do("slide", place=2, text="k")
    assert desk["cases"]["kinds"] == ["circle", "ellipse", "hyperbola", "parallel lines"]


@pytest.mark.parametrize(("equation", "style"), [("(x-y)^2=0", "boundary"), ("(x-0.123)^2+y^2=0", "dot")])
def test_what_no_grid_would_show(desk, equation, style):
    desk.do("equation", text=equation)
    assert style in styles(desk)


def test_the_grid_and_the_points_are_lifted(desk):
    desk.do("map", sort="terms", text="1, x1, x2^2, 1/x2")
    desk.do("look", center=[1, 0], half=[2, 4])
    side = desk["grid"]["side"]
    x1, x2 = np.tile(np.linspace(-1, 3, side), side), np.repeat(np.linspace(-4, 4, side), side)
    expected = np.column_stack([x1**0, x1, x2**2, 1 / np.where(x2 == 0, np.nan, x2)])
    np.testing.assert_allclose(floats(desk["grid"]["z"], 4), expected)
    np.testing.assert_allclose(floats(desk["points"]["z"], 4)[:, 2], floats(desk["points"]["x"], 2)[:, 1] ** 2)


def test_a_smaller_map_loses_nothing_for_good(desk):
    desk.do("equation", text=ELLIPSE)
    desk.do("map", sort="squares")
    assert (desk.weights, desk["controls"]["remark"]) == ((33, 3, 3), "cut")
    desk.do("map", sort="polynomial", degree=10)
    assert (desk.weights, desk["controls"]["equation"]) == ((33, -20, -4, 3, 2, 3, *[0] * 60), ELLIPSE)


def test_a_kernel_and_own_terms(desk):
    desk.do("map", sort="kernel", text="(1+x^T x')^2")
    x1, x2 = desk.state.boundary.phi.variables
    assert sqrt(2) * x1 * x2 in desk.state.boundary.phi.terms
    assert desk.kind == "circle"
    assert "no kernel" in desk.refusal("map", sort="kernel", text="1 - x^T x'")["message"]
    assert "dependent" in desk.refusal("map", sort="terms", text="1, x1, 2x1")["message"]
    desk.do("map", sort="terms", text="1, |x1|, |x2|")
    desk.do("equation", text="|x1| + 2|x2| < 1")
    assert desk.weights == (1, -1, -2)


def test_other_dimensions_set_the_points_aside(desk):
    desk.do("equation", text="x^2+y^2-z^2=1")
    assert (desk.kind, len(desk["curve"]["panel"]["axes"]), desk["controls"]["aside"]) == (
        "hyperboloid of one sheet",
        3,
        100,
    )
    desk.do("equation", text="x1^2+x2^2+x3^2+x4^2=1")
    assert (desk.kind, desk["curve"]["panel"]) == ("hypersphere", None)
    desk.do("equation", text="x^2+y^2=1")
    assert desk["controls"]["count"] == 100


def test_points_are_counted_exactly(desk):
    desk.do("clear")
    desk.do("equation", text="x^2+y^2<1")
    desk.do("add", point=[0.6, 0.8], plus=True)  # on the circle, which is −1
    desk.do("add", point=[2, 0])
    desk.do("add", point=[0, 0])
    assert desk["errors"]["ein"]["wrong"] == 2
    desk.do("move", row=0, point=[0.6, 0.799])
    desk.do("remove", row=2)
    assert desk["errors"]["ein"] == {"wrong": 0, "of": 2, "share": 0}


def test_pla_update_by_update(desk):
    desk.do("example", name="pla")
    points, steps = desk.state.points, desk["controls"]["walk"]["steps"]
    Z = [(1, *(Fraction(str(x)) ** 2 for x in point)) for point in points.X]
    w = (0, 0, 0)
    for step in range(steps):
        desk.do("step", step=step)
        assert desk.weights == tuple(map(Rational, w))
        row = desk["controls"]["walk"]["next"]
        y = int(points.y[row])
        assert y * sum(a * b for a, b in zip(w, Z[row], strict=True)) <= 0
        w = tuple(a + y * b for a, b in zip(w, Z[row], strict=True))
    desk.do("step", step=steps)
    assert steps > 3
    assert (desk.weights, desk["errors"]["ein"]["wrong"]) == (tuple(map(Rational, w)), 0)


def test_the_errors_as_q_rises(desk):
    desk.explorer.skipped = ()
    desk.do("preset", name="noisy", count=30, seed=1)
    desk.do("fit", method="least-squares")
    rows, points = desk["trend"]["rows"], desk.state.points

    def lifted(X, degree):
        return np.column_stack([X[:, 0] ** i * X[:, 1] ** j for i in range(degree + 1) for j in range(degree + 1 - i)])

    for degree in (1, 2, 5):
        w = np.linalg.lstsq(lifted(points.X, degree), points.y)[0]
        expected = [np.mean(np.sign(lifted(own.X, degree) @ w) != own.y) for own in (points, points.test)]
        desk.do("map", sort="polynomial", degree=degree)
        assert [rows[degree]["ein"], rows[degree]["eout"]] == expected
        assert [desk["errors"][name]["share"] for name in ("ein", "eout")] == expected
    assert rows[10]["ein"] == 0 and rows[10]["eout"] > rows[2]["eout"] + 0.1


def test_a_fit_that_fails_is_tried_again_in_the_next_map(desk):
    desk.do("preset", name="xor", count=12, seed=0)
    desk.do("fit", method="svm")
    assert "separa" in desk["controls"]["problem"]
    desk.do("map", sort="terms", text="1, x1x2")
    assert (desk["controls"]["problem"], desk["errors"]["ein"]["wrong"]) == (None, 0)
    assert "margin" in styles(desk)
    desk.do("slide", place=0, text="0")
    assert (desk["controls"]["learning"], desk.kind) == (False, "intersecting lines")


def test_a_table(desk):
    assert "error" not in desk.upload("x2,x1,outcome\n0,0.1,yes\n1,2,no\n")
    assert (desk.state.points.X.tolist(), desk["controls"]["labels"]) == ([[0.1, 0], [2, 1]], ["yes", "no"])
    assert desk.kind == "circle"
    assert "error" not in desk.upload("x1,x2,outcome\n0,0,no\n0,5,no\n0,6,no\n0,7,no\n", test=True)
    assert desk["errors"]["eout"]["share"] == 0.25


def test_a_table_is_refused_by_its_own_name_and_can_be_read_again(desk):
    assert "mine.csv, line 3" in desk.upload("a,b,c\n1,2,1\n1,x,-1\n3,4,1\n", "mine.csv")["error"]["message"]
    table = "a,b,digit\n0,0.5,one\n1,1.5,five\n2.5,7,seven\n"
    assert "“+1 is”" in desk.upload(table, label="digit")["error"]["message"]
    assert "error" not in desk.upload(table, label="digit", positive="one")
    assert desk.state.points.y.tolist() == [1, -1, -1]


def test_a_workbook_in_other_units_is_fitted(desk):
    import xlsxwriter

    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate([("year", "pay", "y"), (2001, 5e4, 1), (2003, 9e4, -1), (2010, 4e4, 1)]):
            sheet.write_row(row, 0, cells)
    assert "error" not in desk.upload(file.getvalue(), "../../staff.XLSX")
    assert (desk["controls"]["axes"], desk["errors"]["ein"]["wrong"]) == (["year", "pay"], 0)
    assert 1990 < desk.state.window.ends[0] <= 2001


def test_the_limits(desk):
    for text, cause in [
        ("x+" * limits.EXPLORE_TEXT, "20,000 characters"),
        ("x^24+y=1", "300 terms"),
        ("x^2+y^2=10^400", "weights from"),
        ("x^2+y^2=" + "+".join(f"a_{{{n}}}" for n in range(13)), "12 parameters"),
        ("x^(10^9)=1", "limit"),
    ]:
        assert cause in desk.refusal("equation", text=text)["message"]
    assert "0 to 10" in desk.refusal("map", sort="polynomial", degree=11)["message"]
    assert "5,000,000 bytes" in desk.upload(b"0" * (limits.EXPLORE_UPLOAD + 3))["error"]["message"]
    assert "10,002 points" in desk.upload("0,1,1\n1,0,-1\n" * 5001)["error"]["message"]


def test_what_would_hold_the_page_is_refused_before_the_work(desk):
    assert "5,000 terms" in desk.refusal("equation", text="(x+y+1)^900 = 2")["message"]
    assert "5,000 terms" in desk.refusal("map", sort="terms", text="1, (x1+x2+1)^400")["message"]
    assert "5,000 terms" in desk.refusal("slide", place=0, text="(a+b+c+d)^40")["message"]
    assert "100,001 lines" in desk.upload("\n" * 100_001)["error"]["message"]
    assert "10,000 bytes" in desk.upload("1," * 5_001)["error"]["message"]


def test_a_curve_covers_its_window_from_round_ends(desk):
    desk.do("equation", text="x^4 + y^4 < 1")
    desk.do("look", center=[0.123456789, -2.0], half=[1.23456789, 3.0])
    assert desk["curve"]["panel"]["window"] == {"center": [0.1, -2.0], "half": [1.3, 3.0]}


def test_undo_takes_a_gesture_at_a_time(desk):
    for gesture, text in [("a", "1"), ("a", "2"), ("a", "3"), ("b", "4")]:
        desk.do("slide", place=0, text=text, gesture=gesture)
    desk.do("look", center=[0, 0], half=[9, 9])
    seen = []
    for action in ("undo", "undo", "undo", "redo"):
        desk.do(action)
        seen.append(desk.weights[0])
    assert seen == [3, sp.Rational(3, 5), sp.Rational(3, 5), 3]
    desk.do("clear")
    assert not desk["controls"]["redo"]


def test_both_languages_have_every_word_that_the_page_uses(desk):
    source = "".join(modules().values())
    used = set(re.findall(r'(?:word: |hint: |\.word\(|iconButton\("\w+", )"([^"]+)"', source))
    used |= {f"lesson_{name}" for name in EXAMPLES}
    assert len(used) > 40
    assert used - desk["words"]["words"].keys() == set()
    assert catalogue("en", "explorer").keys() == catalogue("zh", "explorer").keys()
    desk.do("lang", lang="zh")
    assert "圆" in desk["kind"]["html"]
