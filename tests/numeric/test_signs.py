"""Each path against rational arithmetic on the printed numbers."""

from fractions import Fraction
from math import prod

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings, strategies as st

import symnlt
from symnlt.numeric import exact_scores
from symnlt.numeric.sieve import Sieve, precision, split

engines = pytest.mark.parametrize("compiled", [False, True], ids=["numpy", "kernel"])
random = np.random.default_rng(0)
ANGLES = random.uniform(0, 6.28, 300)
RING = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
CLOUD = random.uniform(-2, 2, (300, 2))


def scores(polynomial, X):
    terms = [(Fraction(c.p, c.q), monomial) for monomial, c in polynomial.items()]
    points = [[Fraction(str(x)) for x in point] for point in X]
    return [sum(c * prod(x[j] ** k for j, k in monomial) for c, monomial in terms) for x in points]


def signs(values):
    return [(value > 0) - (value < 0) for value in values]


def assert_close(got, want, tolerance):
    for score, exact in zip(got.tolist(), want, strict=True):
        if abs(exact) > Fraction(10) ** 308:
            assert abs(score) > 9e307
        else:
            assert abs(Fraction(score) - exact) <= abs(exact) * Fraction(tolerance) + Fraction(5e-324)
        assert signs([score]) == signs([exact])


@pytest.fixture
def exact_rows(monkeypatch):
    """The sizes of the batches that went to integer arithmetic."""
    sizes, answer = [], exact_scores.IntegerScore.answer

    def counted(self, X, signs):
        sizes.append(len(X))
        return answer(self, X, signs)

    monkeypatch.setattr(exact_scores.IntegerScore, "answer", counted)
    return sizes


TENTHS = np.array([(i / 10, j / 10) for i in range(-10, 11) for j in range(-10, 11)])
CASES = {
    "on a circle": ("x^2+y^2=1", RING),
    "tenths": ("x^2+y^2=1", TENTHS),
    "float32": ("x^2+y^2=1", np.vstack([TENTHS, RING]).astype(np.float32)),
    "float16": ("x^2+y^2=1", np.vstack([TENTHS, RING]).astype(np.float16)),
    "long double": ("x^2+y^2=1", TENTHS.astype(str).astype(np.longdouble)),
    "big-endian": ("x^2+y^2=1", TENTHS.astype(">f8")),
    "near 10^8": ("(x-10^8)^2+(y+10^8)^2=1", np.vstack([CLOUD, RING, TENTHS]) + np.array([1e8, -1e8])),
    "near 10^15": ("(x-10^15)^2+y^2=1", CLOUD + np.array([1e15, 0])),
    "float32 near 10^4": ("(x-10^4)^2+(y-10^4)^2=1", (CLOUD + 1e4).astype(np.float32)),
    "a root of order 7": ("(x-y)^7", 1 + CLOUD / 1000),
    "overflow": ("x^4=y^4", CLOUD * 1e200),
    "the largest floats": ("x^3=y^3+x", CLOUD * 8e307),
    "underflow": ("x^4=y^4", CLOUD * 1e-200),
    "subnormal": ("x=3y", random.integers(-9, 9, (300, 2)) * 5e-324),
    "every size at once": ("x^3y=x+y^2", CLOUD * 10.0 ** random.integers(-300, 300, (300, 2))),
    "huge weights": ("10^500x^2=10^500y+1", np.vstack([CLOUD, TENTHS])),
    "tiny weights": ("x^2/10^500=y/10^500", np.vstack([CLOUD, TENTHS])),
    "weights far apart": ("10^400x=y/10^400", CLOUD * [0, 1]),
    "integers that overflow": ("x^12=y^11", random.integers(90, 200, (300, 2)).astype(np.uint8)),
    "integers beyond 2^53": ("x-y=1", 2**62 + random.integers(-3, 3, (300, 2))),
    "the largest integers": ("x^2=y^2", np.uint64(2**64 - 1) - random.integers(0, 3, (300, 2)).astype(np.uint64)),
    "fractions": ("3x=y", np.array([[Fraction(i, 21), Fraction(j, 7)] for i in range(15) for j in range(15)])),
    "sparse": ("x^300=y^299x", TENTHS[::3]),
    "high degree": ("x^60=y^59x+1/10^900", CLOUD * 10.0 ** random.integers(-30, 30, (300, 1))),
    "high degree in float32": ("x^40=y^40", (CLOUD * 10.0 ** random.integers(-30, 30, (300, 1))).astype(np.float32)),
    "high degree beyond floats": ("x^30=y^30", np.array([[10**400, 10**400 + k] for k in (-1, 0, 1)])),
    "a constant": ("0x+0y=3", CLOUD),
    "zero": ("x+y=y+x", CLOUD),
}


@engines
@pytest.mark.parametrize("case", CASES)
def test_hard_data(case, compiled):
    equation, X = CASES[case]
    boundary = symnlt.derive(equation)
    h, want = symnlt.lambdify(boundary, compiled=compiled), scores(boundary.polynomial, X)
    assert h.sign(X).tolist() == signs(want)
    assert h.sign(X[:5]).tolist() == signs(want[:5])
    assert h.predict(X).tolist() == [1 if score > 0 else -1 for score in want]
    assert_close(h.decision_function(X), want, 1e-4 if X.dtype.char in "ef" else 1e-8)


@pytest.mark.parametrize(("relation", "label"), [("=", -1), ("<", -1), (">", -1), ("<=", 1), (">=", 1)])
def test_the_label_on_the_boundary(relation, label):
    assert symnlt.lambdify(symnlt.derive(f"x^2+y^2{relation}1")).predict([0.6, 0.8]).tolist() == [label]


@engines
@pytest.mark.parametrize(
    ("equation", "X"),
    [
        ("sqrt(2)x^2+sqrt(2)y^2=sqrt(2)", TENTHS[::7]),
        ("x^2+y^2=sqrt(2)", RING[:40] * 2**0.25),
        ("pi x=sqrt(3)y", np.outer(ANGLES[:40], [3**0.5, np.pi])),
        ("(x-10^8 sqrt(2))^2+y^2=1", CLOUD[:150] + np.array([2**0.5 * 1e8, 0])),
        ("cos(20°)^2 x+sin(20°)^2 y=1", np.array([[1, 1], [1, 1 + 2e-16], [1 - 1e-16, 1]] * 11)),
        ("x=sqrt(2)y", np.array([[int(sp.sqrt(2) * 10**90) + k, 10**90] for k in (0, 1)])),
    ],
)
def test_irrational_weights(equation, X, compiled):
    boundary = symnlt.derive(equation)
    digits = {monomial: sp.Rational(str(c.evalf(250))) for monomial, c in boundary.polynomial.items()}
    want = [score if abs(score) > 1e-120 else 0 for score in scores(digits, X)]
    h = symnlt.lambdify(boundary, compiled=compiled)
    assert h.sign(X).tolist() == signs(want)
    assert_close(h.decision_function(X), want, 1e-8)


@st.composite
def problems(draw):
    """A polynomial that vanishes at a point, and rows from on that point to far from it."""
    dim = draw(st.integers(1, 3))
    dtype = draw(st.sampled_from([np.float64, np.float64, np.float32]))
    centre = np.array([draw(st.floats(width=32, min_value=-(2.0**100), max_value=2.0**100)) for _ in range(dim)], dtype)
    monomials = st.dictionaries(st.integers(0, dim - 1), st.integers(1, 7)).map(lambda m: tuple(sorted(m.items())))
    weights = st.builds(
        lambda p, q, e: sp.Rational(p, q) * sp.S(10) ** e, *[st.integers(1, 999)] * 2, st.integers(-9, 9)
    )
    polynomial = draw(st.dictionaries(monomials, weights | weights.map(lambda w: -w), min_size=1, max_size=7))
    polynomial[()] = polynomial.get((), 0) - sp.Rational(scores(polynomial, [centre])[0])
    noise = np.random.default_rng(draw(st.integers(0, 99)))
    offsets = noise.normal(size=(35, dim)) * 10.0 ** noise.integers(-18, draw(st.integers(-17, 2)), (35, 1))
    return polynomial, (centre * (1 + offsets)).astype(dtype)


@settings(derandomize=True, deadline=None, max_examples=120)
@given(problems())
def test_whatever_a_sieve_answers_is_right(problem):
    from symnlt.numeric import compiled

    polynomial, X = problem
    parts, want = split(polynomial), scores(polynomial, X)
    plain = Sieve(parts)
    for sieve in (plain, Sieve.around(parts, plain.program.variables, X)):
        for engine in (None, compiled):
            for shared, decimal in [(True, False), (False, False), (False, True)]:
                labels, values = np.empty(len(X), np.int64), np.empty(len(X))
                assert list(sieve.sift(X, labels, engine, shared, decimal)) == list(np.flatnonzero(labels == 0))
                assert all(label in (0, sign) for label, sign in zip(labels, signs(want), strict=True))
                assert list(sieve.sift(X, values, engine, shared, decimal)) == list(np.flatnonzero(values == 0))
                sure = np.flatnonzero(values)
                assert_close(values[sure], [want[row] for row in sure], precision(X.dtype).tolerance)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(problems())
def test_integer_arithmetic(problem):
    polynomial, X = problem
    exact, want = exact_scores.IntegerScore(split(polynomial)), scores(polynomial, X)
    assert exact.answer(X, signs=True).tolist() == signs(want)
    assert_close(exact.answer(X, signs=False), want, 2**-52)


@engines
@pytest.mark.parametrize(
    ("equation", "offset", "scale"),
    [("(x-10^8)^2+(y-10^8)^2=1", 1e8, 1), ("x^2+y^2=10^400", 0, 1e200), ("10^400(x^2+y^2)=1", 0, 1e-200)],
)
def test_awkward_data_stays_in_floating_point(equation, offset, scale, compiled, exact_rows):
    unit = random.uniform(-2, 2, (600_000, 2))
    unit = unit[abs((unit**2).sum(axis=1) - 1) > 1e-6]
    h = symnlt.lambdify(symnlt.derive(equation), compiled=compiled)
    assert (h.sign(offset + scale * unit) == np.sign((unit**2).sum(axis=1) - 1)).all()
    assert sum(exact_rows) < 100


@engines
def test_rows_in_doubt_anywhere_in_a_long_array(compiled, exact_rows):
    X = random.uniform(1, 2, (700_001, 2))
    on = [0, 4095, 4096, 350_000, 700_000]
    X[on], X[9000] = (0.6, 0.8), (1e150, 0)  # an outlier spoils a shared bound, and should cost its neighbours little
    answers = symnlt.lambdify(symnlt.derive("x^2+y^2=1"), compiled=compiled).sign(X)
    assert np.flatnonzero(answers != 1).tolist() == on
    assert not answers[on].any()
    assert sum(exact_rows) == len(on)


def test_a_high_degree_needs_no_long_integers_to_overflow(exact_rows):
    answers = symnlt.lambdify(symnlt.derive("x^1000=y^1000")).sign(
        X := CLOUD * 10.0 ** random.integers(-9, 9, (300, 1))
    )
    assert (answers == np.sign(abs(X[:, 0]) - abs(X[:, 1]))).all()
    assert not exact_rows


@engines
def test_ten_thousand_terms(compiled):
    phi = symnlt.FeatureMap.polynomial(38, 3)
    weights, X = random.integers(-9, 10, phi.size), random.integers(-3, 4, (40, 38))
    weights[0] -= int(symnlt.transform(X[0], phi)[0] @ weights)
    h = symnlt.lambdify(symnlt.from_weights(weights, phi=phi), compiled=compiled)
    assert h.decision_function(X).tolist() == (symnlt.transform(X, phi) @ weights).tolist()
    assert h.sign(X)[0] == 0


def test_a_sparse_score_costs_by_its_terms():
    assert len(Sieve(split(symnlt.derive("x^1000+y^1000=1").polynomial)).program.rows) < 70
