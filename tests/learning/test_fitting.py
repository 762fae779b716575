import pickle

import numpy as np
import pandas as pd
import pytest
import sympy
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

import symnlt
from symnlt import SymnltError, fit
from symnlt.learning.solvers.solution import FitWarning

METHODS = ["pla", "pocket", "least-squares", "logistic", "svm"]
XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [-1, -1, 1, 1]
quiet = pytest.mark.filterwarnings("ignore::symnlt.learning.solvers.solution.FitWarning")


def ball(count, dim=2, noise=0.0, gap=0.0, seed=0):
    random = np.random.default_rng(seed)
    X = random.uniform(-1, 1, (count, dim))
    score = 0.3 * dim - (X**2).sum(axis=1)
    kept = abs(score) >= gap
    return X[kept], np.where(score + noise * random.logistic(size=count) > 0, 1, -1)[kept]


def floats(model):
    return np.array(model.weights, float)


def terms(X, degree):
    return PolynomialFeatures(degree).fit_transform(X)


@pytest.mark.parametrize(
    ("count", "dim", "degree"),
    [(60, 2, 0), (60, 2, 3), (8, 2, 4), (20, 6, 5), (300, 2, 12), (12_000, 3, 3), (12_000, 2, 4), (11_000, 20, 2)],
)
@pytest.mark.parametrize(("penalty", "bias"), [(0, True), (0.5, True), (0.5, False)])
def test_least_squares_is_the_pseudo_inverse(count, dim, degree, penalty, bias):
    X, y = ball(count, dim, noise=0.2)
    Z = terms(X, degree)
    decay = np.diag(np.sqrt([penalty * bias] + [penalty] * (Z.shape[1] - 1)))
    want = np.linalg.pinv(np.vstack([Z, decay]))[:, :count] @ y
    model = fit(X, y, degree, "least-squares", penalty=penalty, penalize_bias=bias)
    np.testing.assert_allclose(floats(model), want, atol=1e-8 * abs(want).max())
    assert model.e_in == np.mean((Z @ want > 0) != (y > 0))


def test_e_in_of_a_large_fit_counts_points_on_the_boundary_exactly():
    X, y = ball(5000, 4, noise=0.1)
    X, y = np.vstack([X, -X, np.zeros((7, 4))]), np.concatenate([y, -y, [1] * 7])
    model = fit(np.vstack([X, np.zeros((7, 4))]), [*y, *[-1] * 7], 4, "least-squares")  # the score at 0 is all but 0
    assert model.mistakes == (model.predict(X[:-7]) != y[:-7]).sum() + 7


def test_dependent_columns_get_the_least_norm():
    X, y = ball(50)
    X = np.column_stack([X, 3 * X[:, 0], np.zeros(50)])
    model = fit(X, y, 2, "least-squares")
    np.testing.assert_allclose(floats(model), np.linalg.pinv(terms(X, 2)) @ y, atol=1e-10)
    assert model.rank == 6


def test_a_typed_map_need_not_be_polynomial():
    X, y = ball(80, noise=0.1)
    Z = np.column_stack([abs(X[:, 0] - X[:, 1]), np.ones(80), X[:, 1] ** 2])
    want = np.linalg.solve(Z.T @ Z + np.diag([2, 0, 2]), Z.T @ y)
    model = fit(X, y, phi="|x1-x2|, 1, x2^2", method="least-squares", penalty=2, penalize_bias=False)
    np.testing.assert_allclose(floats(model), want)


@pytest.mark.parametrize(
    ("count", "dim", "degree", "penalty"),
    [(200, 2, 3, 0), (200, 2, 6, 1), (30, 6, 5, 1), (40_000, 3, 2, 0), (40_000, 2, 5, 3), (10_000, 25, 2, 1)],
)
@pytest.mark.parametrize("bias", [True, False])
def test_logistic_reaches_the_minimum(count, dim, degree, penalty, bias):
    X, y = ball(count, dim, noise=0.2)
    Z = terms(X, degree)
    peer = LogisticRegression(
        C=1 / penalty if penalty else np.inf, fit_intercept=not bias, solver="newton-cholesky", tol=1e-11
    )
    peer.fit(Z if bias else Z[:, 1:], y)
    want = peer.coef_[0] if bias else np.append(peer.intercept_, peer.coef_)
    model = fit(X, y, degree, "logistic", penalty=penalty, penalize_bias=bias)
    np.testing.assert_allclose(floats(model), want, atol=1e-4)
    assert model.converged


@pytest.mark.parametrize("count", [5, 200, 30_000])
def test_logistic_stops_on_separable_data(count):
    with pytest.warns(FitWarning, match="has no minimum"):
        model = fit(*ball(count), method="logistic")
    assert (model.outcome, model.e_in) == ("separable", 0)


def test_logistic_notices_when_only_a_part_is_separable():
    with pytest.warns(FitWarning, match="part of the data"):
        model = fit([[-2], [-1], [0], [0], [1], [2]], [0, 0, 0, 1, 1, 1], 1, "logistic")
    assert "partly separable" in repr(model)


@pytest.mark.parametrize("penalty", [0, 1])
def test_a_far_point_on_the_right_side_does_not_move_logistic_regression(penalty):
    X, y = ball(300, noise=0.1)
    far = fit(np.vstack([X, [9999, 9999]]), [*y, -1], 2, "logistic", penalty=penalty)
    assert far.converged
    np.testing.assert_allclose(floats(far), floats(fit(X, y, 2, "logistic", penalty=penalty)), atol=1e-5)


def test_the_hard_margin_of_four_points_worked_on_paper():
    model = fit([[0, 0], [2, 2], [2, 0], [3, 0]], [-1, -1, 1, 1], 1, "svm")
    np.testing.assert_allclose(floats(model), [-1, 1, -1], atol=1e-12)
    assert model.margin == pytest.approx(2**-0.5)


@pytest.mark.parametrize(
    ("penalty", "noise", "degree"), [(0, 0, 2), (1e-9, 0, 2), (0, 0, 5), (0.1, 0.1, 2), (2, 0.1, 25)]
)
def test_svm_agrees_with_libsvm(penalty, noise, degree):
    X, y = ball(150, noise=noise, gap=0.05)
    peer = SVC(kernel="linear", C=1 / (penalty or 1e-9), tol=1e-8).fit(terms(X, degree)[:, 1:], y)
    model = fit(X, y, degree, "svm", penalty=penalty)
    np.testing.assert_allclose(floats(model), np.append(peer.intercept_, peer.coef_), atol=2e-3)


def test_svm_has_an_offset_though_the_map_has_no_constant_term():
    model = fit([[1, 0], [0, -2]], [1, -1], phi="x1, x2", method="svm")
    assert model.boundary.expr == sympy.sympify("(2*x1 + 4*x2 + 3)/5")  # the perpendicular bisector


def test_pla_stops_on_inseparable_data():
    with pytest.warns(FitWarning, match="not separable"):
        assert fit(*XOR, 1, "pla").outcome == "inseparable"
    with pytest.warns(FitWarning, match="mistakes left"):
        assert fit(*ball(200), 2, "pla", max_updates=3).steps == 3


def test_pla_adds_whole_points():
    model = fit(*XOR, 2, "pla")
    assert model.e_in == 0 and all(weight.is_Integer for weight in model.weights)


@pytest.mark.parametrize("seed", range(3))
def test_pocket_improves_on_its_start_and_is_seeded(seed):
    X, y = ball(400, noise=0.05, seed=seed)
    model, start = fit(X, y, seed=seed), fit(X, y, method="least-squares")
    assert model.e_in < start.e_in
    assert model == fit(X, y, seed=seed)
    assert fit(X, y, max_updates=0).weights == start.weights


def test_pocket_keeps_the_same_weights_when_it_drops_no_candidate_early(monkeypatch):
    X, y = ball(6000, noise=0.05, seed=1)
    model = fit(X, y, 3)
    monkeypatch.setattr("symnlt.learning.solvers.perceptron._COUNTED", len(X))
    assert model == fit(X, y, 3)


@quiet
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("scale", "shift"), [([10, 5000], [2010, 60000]), ([1e3, 1e-7], [1.7e12, 0]), ([1e-90, 1e90], [0, 0])]
)
def test_badly_scaled_data(method, scale, shift):
    U, y = ball(300, gap=0.1)
    X = U * scale + shift
    model = fit(X, y, method=method)
    assert model.e_in <= (0.1 if method == "least-squares" else 0)
    assert ("scaled" in repr(model)) == (not model.exact)
    score = sympy.Poly(model.boundary.expr, *model.phi.variables)
    exact = [1 if score(*(sympy.Rational(repr(x)) for x in point)) > 0 else -1 for point in X[:30].tolist()]
    assert model.predict(X[:30]).tolist() == exact
    assert (symnlt.lambdify(model.rounded(X)).predict(X) == model.predict(X)).all()


@quiet
@pytest.mark.parametrize("method", METHODS)
def test_a_typed_map_of_badly_scaled_data(method):
    U, y = ball(300, gap=0.1)
    model = fit(U * [10, 5000] + [2010, 60000], y, phi="1, x1, x2, x1^2, x2^2", method=method)
    assert model.e_in <= (0.1 if method == "least-squares" else 0)


def test_a_penalty_on_badly_scaled_data_is_on_the_reported_weights():
    U, y = ball(40)
    X = np.round(U * [10, 5000] + [2010, 60000]).astype(int)
    Z = sympy.Matrix(terms(X, 2).astype(np.int64))
    want = np.array((Z.T * Z + sympy.eye(6)).LUsolve(Z.T * sympy.Matrix(y)), float).ravel()
    np.testing.assert_allclose(floats(fit(X, y, 2, "least-squares", penalty=1)), want, rtol=1e-6)


def test_a_model_answers_in_the_labels_and_reads_columns_by_name():
    X, y = ball(100, gap=0.1)
    table, words = pd.DataFrame(X * [1, 2], columns=["x2", "x1"]), np.where(y > 0, "O", "X")
    model = pickle.loads(pickle.dumps(fit(table, words)))
    assert model.predict(table[["x1", "x2"]].assign(other="a")).tolist() == words.tolist()
    assert model.error(table, words[::-1]) == np.mean(words != words[::-1])
    with pytest.raises(SymnltError, match="no column 'x2'"):
        model.predict(table.rename(columns={"x2": "z"}))


def test_a_typed_map_follows_columns_that_are_named_as_its_variables():
    X, _ = ball(100)
    model = fit(pd.DataFrame(X, columns=["y", "x"]), abs(X[:, 1]) < 0.5, phi="1, x^2", method="svm")
    assert model.e_in == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "ridge"}, "choose from pla"),
        ({"penalty": 1}, "pocket takes no penalty"),
        ({"penalty": 1, "method": "pla"}, "pla takes no penalty"),
        ({"penalty": -1, "method": "svm"}, "0 or more"),
        ({"degree": 1, "method": "svm"}, "hard margin"),
        ({"degree": 2, "phi": "1, x1"}, "not both"),
        ({"degree": 1126}, "too large.*635628 terms"),
        ({"phi": "1, ln(x1)"}, "row 0"),
        ({"X": [[0, 0], [1, np.nan], [0, 1], [1, 0]]}, "NaN"),
        ({"X": np.array(XOR[0]) * 1e200, "scale": False}, "too large for floating point"),
        ({"y": [1, -1]}, "4 rows but y has 2"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(SymnltError, match=message):
        fit(**{"X": XOR[0], "y": XOR[1]} | options)


def test_a_fit_too_large_for_memory_is_refused_with_its_price():
    with pytest.raises(SymnltError, match=r"of memory.*30045015 terms, 24 TB for Z"):
        fit(*ball(100_000, 10), 20)
