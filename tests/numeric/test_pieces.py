"""Labels under maps that are not polynomial, against whole numbers and against the exact value at a typed point."""

from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

import symnlt
from symnlt.exact.signs import approximate

i, j = np.mgrid[-12:13, -12:13].reshape(2, -1)
GRID = np.column_stack([i, j]) / 10


def classifier(weights, phi):
    return symnlt.lambdify(symnlt.from_weights(weights, phi=phi))


@pytest.mark.parametrize(
    ("weights", "phi", "score"),
    [
        ("0.3, -1", "1, |x1-x2|", 3 - abs(i - j)),
        ("0.3sqrt(2), -sqrt(2)", "1, |x1-x2|", 3 - abs(i - j)),
        ("1", "sign(x1+x2-0.3)", np.sign(i + j - 3)),
        ("-0.2, 1", "1, abs(|x1|-|x2-0.1|)", abs(abs(i) - abs(j - 1)) - 2),
        ("-0.5, 1", "1, sqrt(x1^2+x2^2)", i * i + j * j - 25),
        ("1, -1", "sqrt(|x1+0.1|), sqrt(|x2|)", abs(i + 1) - abs(j)),
        ("1, -2", "cbrt(x1), cbrt(x2)", i - 8 * j),
        ("1, -1", "exp(x1+0.1), exp(x2)", i + 1 - j),
        ("1, 1", "ln(x1+1.3), ln(x2+1.3)", (i + 13) * (j + 13) - 100),
        ("1", "x2*sin(5pi x1)", j * np.array([0, 1, 0, -1])[i % 4]),
        ("-0.8, 1", "1, 1/(1+x1^2+x2^2)", 25 - i * i - j * j),
        ("1, -1", "2^(x1+x2), 4^x2", i - j),
    ],
)
@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_a_grid_with_rows_on_the_boundary(weights, phi, score, kind):
    h, X = classifier(weights, phi), GRID.astype(kind)
    assert (score == 0).any()
    assert h.sign(X).tolist() == np.sign(h.decision_function(X)).tolist() == np.sign(score).tolist()


@pytest.mark.parametrize(
    "piece",
    "tan(x1) cot(x1) sec(x1) csc(x1) cosh(x1) sinh(x1) tanh(x1) asin(x1) acos(x1) atan(x1) x1^x1 x1^(-1/3)".split(),
)
def test_each_function_within_rounding_error_of_its_boundary(piece):
    boundary = symnlt.from_weights([1, -1], phi=f"{piece}, x2")
    x1 = np.random.default_rng(0).uniform(0.01, 0.99, 12)
    X = np.column_stack([x1, symnlt.transform(x1, [piece.replace("x1", "x")])[:, 0]])
    points = [[sp.Rational(repr(x)) for x in row] for row in X.tolist()]
    want = [float(boundary.expr.subs(zip(boundary.phi.variables, point, strict=True)).n(30)) for point in points]
    assert np.allclose(symnlt.lambdify(boundary).decision_function(X), want, rtol=1e-8, atol=0)


def test_numbers_that_no_float_holds():
    h = classifier([-1, 1], "1, |x1-x2|")
    assert h.sign([[2**70, 2**70 + 1], [2**70, 2**70], [Fraction(1, 3), Fraction(4, 3)]]).tolist() == [0, -1, 0]
    assert classifier([1], "exp(-x1^2-x2^2)").predict([[100, 100]]).tolist() == [1]


def test_where_a_piece_is_defined_is_decided_exactly():
    boundary = symnlt.from_weights([1], phi="sqrt(0.3-x1-x2)")
    point = [sp.Rational(1, 10), sp.Rational(1, 5)]
    assert symnlt.lambdify(boundary).sign([[0.1, 0.2]]) == approximate(boundary.phi.value(boundary.polynomial, point))
    for phi in ["1/(x1+x2-0.3)", "atan(1/(x1+x2-0.3))", "sign(ln(x1+x2-0.3))", "sqrt(x1+x2-0.30000000000000001)"]:
        with pytest.raises(symnlt.SymnltError, match="row 2 "):
            classifier([1], phi).sign([[1, 1], [2, 2], [0.1, 0.2], [3, 3]])
