import itertools
import pickle
from dataclasses import FrozenInstanceError

import pytest
import sympy as sp
from hypothesis import given, strategies as st
from sklearn.preprocessing import PolynomialFeatures

import symnlt
from symnlt import FeatureMap, SymnltError, derive, from_weights, through
from symnlt.polynomials import order

R = sp.Rational
x, y, k = sp.symbols("x y k")
ELLIPSE = "2(x_1+x_2-3)^2+(x_1-x_2-4)^2=1"


@pytest.mark.parametrize(("dim", "degree"), [(1, 6), (2, 7), (3, 4), (12, 3)])
def test_the_order_is_scikit_learns(dim, degree):
    powers = PolynomialFeatures(degree).fit([[0] * dim]).powers_
    expected = [tuple((i, n) for i, n in enumerate(row) if n) for row in powers]
    assert list(order.monomials(dim, degree)) == expected == sorted(expected, key=order.key)
    assert [order.position(monomial, dim) for monomial in expected] == list(range(len(expected)))
    assert [order.monomial_at(place, dim) for place in range(len(expected))] == expected


def test_a_huge_map_is_counted_and_not_listed():
    phi = FeatureMap.polynomial(1000, 1126)
    assert phi.size == sp.binomial(2126, 1000)
    with pytest.raises(SymnltError, match="limit"):
        phi.terms  # noqa: B018


@given(st.lists(st.integers(-9, 9), min_size=7, max_size=7), st.integers(1, 4))
def test_expansion_against_sympy(n, power):
    score = (n[0] * x + n[1] * sp.sqrt(2) * y + n[2]) ** power * (n[3] * k * x + n[4]) - R(n[5], 7) * y + n[6]
    poly = sp.Poly(score, x, y)
    boundary = derive(str(score) + "+0*x", degree=5)
    assert [
        sp.expand(w - poly.coeff_monomial(t)) for w, t in zip(boundary.weights, boundary.phi.terms, strict=True)
    ] == [0] * 21


def test_hidden_zeros_do_not_count_towards_the_degree():
    assert derive(r"(\cos^2 20^\circ+\sin^2 20^\circ-1)x^2+x").weights == (0, 1, 0)
    assert derive(r"(x\cos t+y\sin t)^2+(y\cos t-x\sin t)^2=1").weights == (-1, 0, 0, 1, 0, 1)


@pytest.mark.parametrize(
    ("relation", "sign", "inclusive"),
    [("=", 1, False), (">", 1, False), ("<", -1, False), (">=", 1, True), ("<=", -1, True)],
)
def test_sign_conventions(relation, sign, inclusive):
    for equation in (
        f"2x {relation} 3",
        sp.Rel(2 * x, 3, relation.replace("=", "==") if relation == "=" else relation),
    ):
        boundary = derive(equation)
        assert (boundary.weights, boundary.inclusive) == ((-3 * sign, 2 * sign, 0), inclusive)


def test_sympy_objects_keep_their_own_symbols():
    u, a = sp.Symbol("x_1", real=True), sp.Symbol("a", positive=True)
    boundary = derive(a * u**2 - 0.6)
    assert boundary.expr == a * u**2 - R(3, 5)
    assert [row.kind for row in symnlt.cases(boundary)] == ["parallel lines"]
    assert derive(sp.Poly(k * x + y, k, x)).weights == (y, 0, 0, 0, 1, 0)


@pytest.mark.parametrize("bad", [sp.I * x, sp.oo * x, sp.Function("f")(x), sp.Ne(x, 1), True, None, 1 / x])
def test_sympy_objects_that_are_no_boundary(bad):
    with pytest.raises(SymnltError):
        derive(bad)


def test_typed_maps():
    assert derive("x^2+y^2<0.6", phi="1, x1^2+x2^2").weights == (R(3, 5), -1)
    assert derive("x^2+y^2<0.6", phi="1, x1^2+x2^2").phi.terms == (1, x**2 + y**2)
    assert derive("x1=k", phi="x1+x2, x1-x2, 2").weights == (R(1, 2), R(1, 2), -k / 2)
    assert derive("3|x1-x2|=x1", phi="1, x1, |x1-x2|").weights == (0, -1, 3)
    assert derive("x1+x3=0", phi=FeatureMap.parse("x3, x1")).weights == (1, 1)
    assert FeatureMap.parse(r"\Phi_1(x) = \{1, x_1, x_2\}") == FeatureMap.polynomial(2, 1)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"phi": "1, x1^2, x2^2"}, "no term for x1, x2, x1x2"),
        ({"degree": 1}, "no term for x1², x1x2, x2². Use degree 2"),
        ({"phi": "1, x1, x2, x1x2, x1^2+2x2^2"}, "no term for x"),
        ({"phi": "1, x1, 3x1+2"}, "w̃ is not unique: term 3 is 2 + 3x1"),
        ({"phi": "1, kx1"}, "no parameters"),
        ({"dim": 1}, "needs 2 dimensions"),
        ({"degree": 2.5}, "whole number"),
        ({"variables": "u, v"}, "none of the variables"),
    ],
)
def test_maps_that_do_not_fit(options, words):
    with pytest.raises(SymnltError) as refusal:
        derive(ELLIPSE, **options)
    assert words in str(refusal.value)


def test_subs_respects_denominators_and_conditions():
    boundary = derive(r"\frac{k}{k}x^2+\sqrt[3]{k}y=1 (k<5)")
    assert boundary.subs({"k": -8}).weights == (-1, 0, -2, 1, 0, 0)
    assert boundary.subs({k: "1/8"}).parameters == ()
    for values, words in [
        ({"k": 0}, "undefined"),
        ({"k": 5}, "k < 5"),
        ({"m": 1}, "not a parameter"),
        ({"k": "x"}, "variable"),
    ]:
        with pytest.raises(SymnltError, match=words):
            boundary.subs(values)


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("x/6-y/4=1", (-12, 2, -3)),
        ("-4x=6y", (0, -2, -3)),
        ("-√2x=√8", (-2, -1, 0)),
        ("kx/2=1/3", (-2, 3 * k, 0)),
        ("0x=0", (0,)),
    ],
)
def test_normalizing_uses_a_positive_factor(text, weights):
    assert derive(text).normalized().weights == weights


def test_results_are_immutable_and_picklable():
    boundary = derive("x^2/a^2+y^2/b^2=1 (a>b>0)")
    shape = symnlt.classify(boundary)
    assert shape.foci is not None
    for result in (
        boundary,
        boundary.phi,
        shape,
        symnlt.cases(boundary),
        symnlt.check([1], boundary),
        symnlt.explain(boundary),
    ):
        assert pickle.loads(pickle.dumps(result)) == result
        assert "object at" not in repr(result)
        assert "$" in getattr(result, "_repr_latex_", getattr(result, "_repr_markdown_", None))()
        with pytest.raises(FrozenInstanceError):
            result.phi = None
    assert from_weights(derive(ELLIPSE).weights) == derive(ELLIPSE)


@given(st.lists(st.tuples(st.integers(-20, 20), st.integers(-20, 20)), min_size=5, max_size=5))
def test_through_against_the_determinant(points):
    rows = sp.Matrix([[1, p, q, p * p, p * q, q * q] for p, q in points])
    minors = [(-1) ** j * rows[:, [i for i in range(6) if i != j]].det() for j in range(6)]
    if not any(minors):
        with pytest.raises(SymnltError, match="more than one"):
            through(points)
        return
    weights = through(points).weights
    assert sp.gcd(weights) == 1
    assert all(weights[i] * minors[j] == weights[j] * minors[i] for i, j in itertools.combinations(range(6), 2))


def test_through_other_maps_and_none():
    assert through("A(√2, 0), B(0, √2), C(1, 1)", phi="1, x, y, x^2+y^2").expr == x**2 + y**2 - 2
    assert through("[(1, 1), (3, 2)]").weights == (1, 1, -2)
    with pytest.raises(SymnltError, match=r"no boundary .* all 4 points, and more than one of degree 2"):
        through("(0,0) (1,0) (0,1) (2,3)")


def test_a_deep_sympy_expression_is_refused():
    deep = x
    for _ in range(400):
        deep = (deep + 1) * x
    with pytest.raises(SymnltError, match="nested"):
        derive(deep)


def test_a_map_in_x_alone_has_one_variable():
    assert FeatureMap.parse("x, x^2").dim == 1
    assert derive("x^2 = 4", phi="1, x, x^2").phi.dim == 1
    assert derive("x^2 = 4y^2 - 4y^2 + 1", phi="1, x^2").phi.dim == 2


def test_a_map_may_be_a_list():
    assert FeatureMap.parse([1, "x1^2", sp.Symbol("x2") ** 2]) == FeatureMap.parse("1, x1^2, x2^2")


def test_equal_boundaries_print_alike():
    rounded = from_weights(["-7.1449", "1/3", "12.08"], phi="1, x, y").rounded(3)
    equal = [rounded, derive("0.333x + 12.1y = 7.14"), from_weights(["-357/50", "333/1000", 12.1], phi="1, x, y")]
    assert len(set(equal)) == 1
    assert {(repr(each), each.formula().text) for each in equal} == {(repr(rounded), "-7.14 + 0.333x + 12.1y")}


def test_weights_in_place_of_a_boundary_name_the_way_to_one():
    with pytest.raises(symnlt.SymnltError, match="from_weights"):
        symnlt.classify([1, 0, 0, -1, 0, -1])
