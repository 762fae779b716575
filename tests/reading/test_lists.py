from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

import symnlt

PHI = "1, x1^2, x2^2"
ARRAY = np.array([0.6, -1, -2])


@pytest.mark.parametrize(
    "given",
    [
        "0.6,-1,-2",
        "[0.6, -1, -2]",
        "3/5; −1; −2",
        "0.6 -1 -2",
        "[0.6 -1 -2]'",
        str(ARRAY),
        repr(ARRAY.astype("float32")),
        repr(ARRAY[None]),
        str(list(ARRAY)),
        np.array2string(ARRAY, formatter={"all": "{:.3e}".format}),
        str([Fraction(3, 5), -1, -2]),
        '["3/5", "-1", "-2"]',
        "['3/5', '-1', '-2']",
        "Matrix([[3/5], [-1], [-2]])",
        r"\tilde{w} = \left(\frac{3}{5}, -1, -2\right)^\top",
        r"$\begin{bmatrix} 0.6 \\ -1 \\ -2 \end{bmatrix}$",
        r"(\breve{w}_0,\breve{w}_1,\breve{w}_2)=(0.6,-1,-2)",
        [0.6, "-1", sp.Integer(-2)],
        (Decimal("0.6"), Fraction(-1), np.int8(-2)),
        ARRAY.astype("float16"),
        ARRAY[:, None],
        sp.Matrix([0.6, -1, -2]),
    ],
    ids=str,
)
def test_weights_as_people_paste_them(given):
    assert symnlt.from_weights(given, phi=PHI).weights == (sp.Rational(3, 5), -1, -2)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("0,6 -1 -2", "decimal comma"),
        ("0,6; -1; -2", "decimal comma"),
        ("1,000, 2", "thousands"),
        ("-1, 0,111, 0,143", "0.111 or the two entries 0, 111"),
        ("1,5, -2", "1.5 or the two entries 1, 5"),
        ("1 - 2 3 4", "where one entry ends"),
        ("[1, ..., 3]", "leaves something out"),
        ("1.0e+03 * 0.6 -1 -2", "where one entry ends"),
        ("[1] 0.6 -1", "where one entry ends"),
        ("(w1, w2, w0) = (1, 2, 3)", "order of Φ"),
        ("1, NA, 2", "reads as a word"),
        ("1,,2", "cannot stand here"),
        ("1, 2, x1", "is a variable"),
        ("1, 2", "2 weights, but Φ = (1, x1², x2²) has 3"),
        ([1, 2, float("nan")], "not a finite number"),
        ([1, 2, 1j], "not a real number"),
        ({1, 2, 3}, "not as set"),
        (np.eye(3), "one row or one column"),
    ],
    ids=str,
)
def test_doubtful_weights(given, words):
    with pytest.raises(symnlt.SymnltError) as refusal:
        symnlt.from_weights(given, phi=PHI)
    assert words in str(refusal.value)


def test_other_counts_need_a_map():
    with pytest.raises(symnlt.SymnltError, match=r"dim=2 degree=3; dim=3 degree=2"):
        symnlt.from_weights(range(10))
    assert symnlt.from_weights(range(10), dim=3).phi.degree == 2
    assert symnlt.from_weights(range(10), degree=3).phi.dim == 2


@pytest.mark.parametrize("text", ["1,2,3, 4", "1, 2,3,4", "1.0, 2,3, 4", "1,2, 3,+4"])
def test_a_forgotten_blank_makes_no_decimal_comma_where_none_could_be(text):
    assert symnlt.from_weights(text, dim=3).weights == (1, 2, 3, 4)
