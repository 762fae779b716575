import random
from dataclasses import replace

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings, strategies as st

import symnlt
from symnlt import classify, derive
from symnlt.boundaries.history import Fitted, History
from symnlt.exact.signs import approximate

R = sp.Rational
x, y = sp.symbols("x y")
FORMS = {
    1: {"p-2": "point", "p^2": "point", "p^2-1": "two points", "p^2+1": "empty set"},
    2: {
        "p^2+3q^2-1": "ellipse",
        "pq-1": "hyperbola",
        "p^2+q": "parabola",
        "pq": "intersecting lines",
        "p(p-1)": "parallel lines",
        "p^2": "double line",
        "p+1": "line",
        "p^2+q^2": "point",
        "q^2+2": "empty set",
    },
    3: {
        "p^2+2q^2+3r^2-1": "ellipsoid",
        "pq+r^2-1": "hyperboloid of one sheet",
        "pq+r^2+1": "hyperboloid of two sheets",
        "pq+r^2": "cone",
        "p^2+q^2+r": "elliptic paraboloid",
        "pq+r": "hyperbolic paraboloid",
        "pq": "intersecting planes",
        "p^2+q^2-1": "elliptic cylinder",
        "pq-1": "hyperbolic cylinder",
        "p^2+q": "parabolic cylinder",
        "p": "plane",
        "p^2-3": "parallel planes",
        "p^2": "double plane",
        "p^2+q^2": "line",
        "p^2+q^2+r^2": "point",
    },
    5: {
        "pq+rs+t": "hyperbolic paraboloid",
        "pq+rs+t^2": "cone",
        "p^2+q^2": "flat",
        "pq+r^2": "cylinder",
        "t": "hyperplane",
    },
}


def disguised(form, dim, rng):
    """The form after a random invertible affine map."""
    while not (matrix := sp.Matrix(dim, dim, lambda *_: rng.randint(-2, 2))).det() or (
        dim > 1 and (matrix.T * matrix).is_diagonal()
    ):
        pass
    rows = [f"({'+'.join(f'({matrix[i, j]})x{j + 1}' for j in range(dim))}+{rng.randint(0, 3)})" for i in range(dim)]
    return derive(form.translate({ord(letter): row for letter, row in zip("pqrst", rows, strict=False)}), dim=dim)


def vanishes(value, rng):
    point = {symbol: R(rng.randint(1, 99), 17) for symbol in sorted(value.free_symbols, key=str)}
    roots = {root: root.eval_rational(n=60) for root in value.atoms(sp.CRootOf)}
    return abs(value.xreplace(roots).evalf(60, subs=point)) < 1e-40


@pytest.mark.parametrize(("dim", "form", "kind"), [(d, f, k) for d, forms in FORMS.items() for f, k in forms.items()])
def test_kind_frame_and_witnesses_survive_any_affine_map(dim, form, kind):
    rng = random.Random(form)
    boundary = disguised(form, dim, rng)
    shape, variables = classify(boundary), boundary.phi.variables
    assert shape.kind == kind
    assert {
        sp.sign(boundary.expr.subs(dict(zip(variables, p, strict=True)))): p for p in shape.witnesses.values()
    } == shape.witnesses
    assert shape.witnesses.keys() == shape.labels
    if dim > 3:
        return
    rotation, u = sp.Matrix(shape.frame.rotation), sp.Matrix(shape.coordinates)
    assert all(vanishes(entry, rng) for entry in rotation.T * rotation - sp.eye(dim))
    assert vanishes(rotation.det(method="berkowitz") - 1, rng)
    moved = boundary.expr.xreplace(dict(zip(variables, rotation * u + sp.Matrix(shape.frame.shift), strict=True)))
    left, right = shape.standard_form.args
    assert vanishes(moved - shape.standard.scale * (left - right), rng) or vanishes(
        moved + shape.standard.scale * left, rng
    )
    for line in shape.lines or ():
        assert vanishes(boundary.expr.xreplace({line.lhs: line.rhs}), rng)


@settings(max_examples=40)
@given(st.lists(st.integers(-6, 6), min_size=6, max_size=6))
def test_foci_satisfy_the_distance_law(weights):
    shape = classify(symnlt.from_weights(weights))
    if shape.kind not in ("circle", "ellipse", "hyperbola"):
        assert shape.foci is None or shape.kind == "parabola"
        return
    centre, foci, (a, b) = (np.array(value, float) for value in (shape.center, shape.foci, shape.semi_axes))
    f, d, e, *square = weights

    def score(p):
        return f + d * p[0] + e * p[1] + np.dot(square, [p[0] ** 2, p[0] * p[1], p[1] ** 2])

    tilt = float(shape.tilt or 0)
    ray = np.array([np.cos(tilt + 0.01), np.sin(tilt + 0.01)])
    point = centre + ray * np.sqrt(score(centre) / (score(centre) - score(centre + ray)))
    near, far = sorted(np.linalg.norm(foci - point, axis=1))
    assert (far - near if shape.kind == "hyperbola" else far + near) == pytest.approx(2 * a)
    assert float(shape.eccentricity) == pytest.approx(np.linalg.norm(foci[0] - centre) / a)
    assert all(abs(score(np.array(vertex, float))) < 1e-8 for vertex in shape.vertices or ())
    assert (score(centre) > 0) == (shape.side in ("inside", "between"))
    if shape.kind != "hyperbola":
        assert float(shape.area) == pytest.approx(np.pi * a * b)
    for line in shape.asymptotes or ():
        assert not sp.expand(shape.boundary.expr.xreplace({line.lhs: line.rhs})).free_symbols


@pytest.mark.parametrize("text", ["y^2=8x", "(3x-4y)^2=x+2", "-(x+y)^2+5y=1", "y=3x^2-x"])
def test_a_parabola_is_as_far_from_its_focus_as_from_its_directrix(text):
    shape = classify(derive(text))
    line = shape.directrix.lhs - shape.directrix.rhs
    to_line = line**2 / (line.diff(x) ** 2 + line.diff(y) ** 2)
    (p, q), score = shape.foci[0], shape.boundary.expr
    assert sp.cancel(((x - p) ** 2 + (y - q) ** 2 - to_line) / score).is_Rational
    assert score.subs(dict(zip((x, y), shape.vertex, strict=True))) == 0
    assert shape.axis.subs({x: p, y: q}) == sp.true
    assert (score.subs({x: p, y: q}) > 0) == (shape.side == "inside")
    assert sp.Matrix(shape.direction).dot(sp.Matrix([p, q]) - sp.Matrix(shape.vertex)) > 0


def test_simplest_forms():
    shape = classify(derive("x^2+xy+2y^2=1"))
    assert shape.tilt == -sp.pi / 8
    assert classify(derive("x^2+y^2=3+2√2")).radius == 1 + sp.sqrt(2)
    assert classify(derive("x^2/9-y^2/4=1")).asymptotes == (sp.Eq(y, -2 * x / 3), sp.Eq(y, 2 * x / 3))


def test_no_tolerance():
    assert classify(derive("(x+y)^2+1e-900y^2=x")).kind == "ellipse"
    assert classify(derive("x^2+(1+1e-90)y^2=1")).kind == "ellipse"


def test_many_variables():
    shape = classify(derive("+".join(f"(x{i}-1)^2" for i in range(1, 301)) + "=2"))
    assert (shape.kind, shape.signature) == ("hypersphere", (300, 0, False, -1))


@pytest.mark.parametrize("form", ["{}", "-1000({})"])
@pytest.mark.parametrize("u", ["x", "(x-500)"])
def test_near_misses_ignore_scale_and_shift(form, u):
    assert classify(derive(form.format(f"{u}^2/1.0404+y^2-1"))).near == ("circle", "axis ratio", R(102, 100))
    assert classify(derive(form.format(f"{u}^2+3y^2-1"))).near is None


def fitted(text, box):
    return replace(derive(text), history=History(Fitted(None, box)))


@pytest.mark.parametrize("bend", ["+", "-"])
def test_only_a_fit_is_close_to_a_parabola_and_in_any_units(bend):
    text = f"x^2{bend}0.0001y^2-y"
    assert classify(derive(text)).near is None
    shape = classify(fitted(text, ((-1, 1), (-1, 1))))
    assert shape.near.kind == "parabola" != shape.kind
    assert float(shape.near.value) == pytest.approx(float(shape.eccentricity), abs=1e-12)
    rescaled = text.replace("x", "(x/1000-5)").replace("y", "(4y)")
    assert classify(fitted(rescaled, ((4000, 6000), (-0.25, 0.25)))).near == shape.near


def test_a_whole_ellipse_is_not_close_to_a_parabola_however_thin():
    assert classify(fitted("x^2+y^2/10^8=1", ((-2, 2), (-20000, 20000)))).near is None
    assert classify(fitted("x^2+400y^2=1", ((-2, 2), (-2, 2)))).near is None


def test_eigenvalues_of_a_cubic_with_irrational_coefficients():
    shape = classify(derive("x^2+√2y^2+√3z^2+xy+yz=1"))
    expected = np.linalg.eigvalsh([[1, 0.5, 0], [0.5, 2**0.5, 0.5], [0, 0.5, 3**0.5]]) ** -0.5
    assert [float(approximate(axis)) for axis in shape.semi_axes] == pytest.approx(expected)


def test_huge_weights_keep_their_kind_and_centre():
    shape = classify(derive("1e999x^2+xy+7e998y^2=1/(1e900+7)+x/(1e990+1)"))
    assert (shape.kind, shape.center[0] > 0) == ("ellipse", True)
    assert "more than 2,000 digits" in symnlt.explain(shape).text()


@pytest.mark.parametrize(("text", "slope"), [("pi", sp.pi), ("ln(2)", sp.log(2)), ("exp(1)", sp.E)])
def test_axes_with_transcendental_weights(text, slope):
    shape = classify(derive(f"y=(x+{text} y)^2"))
    x, y = shape.boundary.phi.variables
    assert sp.simplify(shape.directrix.rhs - (slope * x - sp.Rational(1, 4))) == 0
    assert sorted(float(value) for value in shape.frame.squares) == pytest.approx([-1 - float(slope) ** 2, 0])
    assert shape.directrix.lhs == y
