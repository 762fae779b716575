import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import PolynomialFeatures

from symnlt import FeatureMap, SymnltError, derive, transform

random = np.random.default_rng(0)


@pytest.mark.parametrize(
    ("dim", "degree", "rows"), [(1, 9, 7), (2, 0, 3), (2, 1, 3), (2, 2, 700_001), (3, 5, 50), (12, 3, 2001)]
)
def test_the_order_is_scikit_learns(dim, degree, rows):
    X = random.uniform(-2, 2, (rows, dim))
    Z = transform(X, FeatureMap.polynomial(dim, degree))
    assert np.allclose(Z, PolynomialFeatures(degree).fit_transform(X), rtol=1e-14, atol=0)


def test_inputs():
    phi = FeatureMap.polynomial(2, 2)
    assert transform(np.array([[100, 3]], np.int8), phi).tolist() == [[1, 100, 3, 10_000, 300, 9]]
    assert transform(pd.DataFrame({"x2": [3], "x1": [2.0]}), phi).tolist() == [[1, 2, 3, 4, 6, 9]]
    assert transform([], phi).shape == (0, 6)


def test_typed_terms():
    a, b = (X := random.uniform(-2, 2, (100, 2))).T
    terms = {
        "1": 1 + 0 * a,
        "x1^2+x2^2": a * a + b * b,
        "sqrt(2)x1x2": 2**0.5 * a * b,
        "|x1-x2|": abs(a - b),
        "exp(-x1^2-x2^2)": np.exp(-a * a - b * b),
        "cbrt(x1)": np.cbrt(a),
        "x2 sin(pi x1)": b * np.sin(np.pi * a),
        "1/(1+x1^2)": 1 / (1 + a * a),
        "2^x1": 2**a,
        "ln(x1^2)+cot(x2)": np.log(a * a) + 1 / np.tan(b),
    }
    assert np.allclose(transform(X, ", ".join(terms)), np.column_stack(list(terms.values())), rtol=1e-12)


def test_a_typed_term_keeps_its_digits_far_from_the_origin():
    assert np.allclose(transform([[1e8 + 0.5, 0]], "(x1-10^8)^2, sin((x1-10^8)^2)"), [[0.25, np.sin(0.25)]])


@pytest.mark.parametrize(
    ("phi", "point", "message"),
    [
        (FeatureMap.polynomial(2, 2), [1, np.nan], "row 1, column 1 .* is NaN"),
        (FeatureMap.polynomial(2, 1), [1, np.inf], "row 1, column 1 .* is infinite"),
        (FeatureMap.polynomial(2, 0), [1, np.nan], "row 1, column 1 .* is NaN"),
        (FeatureMap.polynomial(2, 3), [1, -1e103], r"row 1 .* x2\*\*3 is infinite or too large for a float"),
        ("1, sqrt(x1)", [-1, 1], r"row 1 .* sqrt\(x1\) is not a real number"),
        ("1, 1/x2", [1, 0], "1/x2 is infinite"),
        (FeatureMap.polynomial(3, 2), [1, 1], "needs 3 coordinates"),
        (FeatureMap.polynomial(2, 5000), [1, 1], "the limit is"),
        (2, [1, 1], "needs a FeatureMap"),
    ],
)
def test_refusals(phi, point, message):
    with pytest.raises(SymnltError, match=message):
        transform([[1, 1], point], phi)


@pytest.mark.parametrize("phi", [["1", "x1", "x2"], "x1+x2=1", derive("x1+x2=1"), "z = (1, x1, x2)"])
def test_the_ways_to_give_a_map(phi):
    assert transform([[2, 3]], phi).tolist() == [[1, 2, 3]]


def test_a_row_of_several_values_under_a_map_of_one_variable():
    with pytest.raises(SymnltError, match=r"needs 1 coordinate \(x\).* give each a row"):
        transform([[1, 2]], "1,x,x^2")
