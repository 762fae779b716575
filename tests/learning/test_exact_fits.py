"""Exact optima are checked by their defining conditions in SymPy, and α's uniqueness by linear programming."""

import pickle
import random
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from scipy.optimize import linprog
from sklearn.linear_model import Ridge
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

import symnlt
from symnlt import Model, SymnltError, fit
from symnlt.estimators import PhiClassifier, PhiTransformer, from_sklearn

R = sp.Rational
XOR = [(1, 1), (-1, -1), (1, -1), (-1, 1)], [1, 1, -1, -1]
SQUARES = [(s * k, t * k) for k in (1, 2) for s in (1, -1) for t in (1, -1)], [-1] * 4 + [1] * 4
KITE = [(0, 0), (2, 0), (0, 1), (0, -1), (0, 3), (0, -3), (-1, 1)], [-1, 1, -1, -1, 1, 1, 1]
QUADRATIC = "(1 + x^T x')^2"


def lifted(model, points):
    exact = [[sp.Rational(str(x)) if isinstance(x, float) else x for x in point] for point in points]
    return sp.Matrix(
        [sp.Matrix([model.phi.terms]).subs(zip(model.phi.variables, point, strict=True)) for point in exact]
    )


def grid(seed, count, reach=3):
    """Small whole numbers, with repeats and ties, which are the hard cases for an active set."""
    draw = random.Random(seed)
    points = [(draw.randint(-reach, reach), draw.randint(-reach, reach)) for _ in range(count - 2)]
    labels = [1 if x * x + y * y + draw.randint(-2, 2) < reach**2 else -1 for x, y in points]
    return [*points, (0, 0), (reach, reach + 1)], [*labels, 1, -1]


def disc(count, noise=0.0):
    draw = np.random.default_rng(count)
    X = draw.uniform(-1, 1, (count, 2))
    return X, np.where((X**2).sum(axis=1) + noise * draw.logistic(size=count) < 0.6, 1, -1)


def assert_optimal(model, points, labels, penalty):
    Z, w, cap = lifted(model, points), sp.Matrix(model.weights), 1 / R(str(penalty)) if penalty else sp.oo
    pulls = sp.Matrix([alpha * y for alpha, y in zip(model.alphas, labels, strict=True)])
    assert model.exact and (Z.T * pulls - sp.Matrix([0, *w[1:]])).expand().is_zero_matrix
    for alpha, y, score in zip(model.alphas, labels, (Z * w).expand(), strict=True):
        assert 0 <= alpha <= cap and (alpha == cap or y * score >= 1) and (alpha == 0 or y * score <= 1)
    assert model.support == tuple(row for row, alpha in enumerate(model.alphas) if alpha)


@pytest.mark.parametrize(("count", "penalty", "bias"), [(4, 0, True), (20, 0, True), (5, 0.1, True), (20, 3, False)])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1000, 2010), (R(1, 3), 0)])
def test_least_squares_is_the_true_optimum(count, penalty, bias, scale, shift):
    points, labels = grid(count, count)
    points = [(shift + a, scale * b) for a, b in points]
    model = fit(points, labels, 2, "least-squares", penalty=penalty, penalize_bias=bias)
    Z, y = lifted(model, points), sp.Matrix(labels)
    want = (Z.T * Z + R(str(penalty)) * sp.diag(int(bias), *[1] * 5)).solve(Z.T * y) if penalty else Z.pinv() * y
    assert model.exact and list(model.weights) == list(want)
    assert model.exact_squared_error == (Z * want - y).norm() ** 2 / count


@pytest.mark.parametrize("seed", range(40))
def test_svm_meets_the_optimality_conditions_and_knows_whether_alpha_is_unique(seed):
    points, labels = grid(seed, [4, 7, 12, 24, 40][seed % 5], reach=2 + seed % 2)
    penalty = [0.01, 1, 8, 200][seed % 4]
    model = fit(points, labels, 1 + seed % 3, "svm", penalty=penalty)
    assert_optimal(model, points, labels, penalty)
    A, alphas = np.array(lifted(model, points), float).T * labels, np.array(model.alphas, float) * penalty
    A = np.vstack([A, np.ones(len(labels))])  # with the weights and their sum fixed, α is optimal
    slope = np.random.default_rng(seed).normal(size=len(labels))
    low, high = (linprog(side * slope, A_eq=A, b_eq=A @ alphas, bounds=(0, 1)).x for side in (1, -1))
    assert model.dual.is_unique == (abs(low - high).max() < 1e-7)


@pytest.mark.parametrize(("noise", "penalty"), [(0, 0), (0.1, 0.5)])
def test_two_hundred_floats_under_phi3_are_exact(noise, penalty):
    X, y = disc(200, noise)
    model = fit(X, y, 3, "svm", penalty=penalty)
    peer = SVC(kernel="linear", C=1 / (penalty or 1e-9), tol=1e-9).fit(PolynomialFeatures(3).fit_transform(X)[:, 1:], y)
    assert model.exact and fit(X, y, 3, "least-squares").exact and list(model.support) == sorted(peer.support_)
    np.testing.assert_allclose(np.array(model.weights[1:], float), peer.coef_[0], rtol=0.01, atol=0.01)


@pytest.mark.parametrize(("degree", "exact"), [(2, True), (7, False)])
def test_a_large_svm_is_that_of_all_its_rows(degree, exact):
    X, y = disc(6000, 0.02)
    model, Z = fit(X, y, degree, "svm", penalty=1), PolynomialFeatures(degree).fit_transform(X)
    w, alphas = np.array(model.weights, float), np.array(model.alphas, float)
    assert model.exact is exact and 0 <= alphas.min() <= alphas.max() <= 1
    np.testing.assert_allclose((alphas * y) @ Z, [0, *w[1:]], atol=1e-4)
    assert (Z @ w * y)[alphas == 0].min() > 1 - 1e-5 and (Z @ w * y)[alphas > 0].max() < 1 + 1e-5


@pytest.mark.parametrize("count", [30, 30_000])
def test_scale_never_changes_the_margin_unless_it_is_asked_for(count):
    X, _ = disc(count)
    X = np.vstack([[(0, 0), (30, 4), (10, 1), (2, 3)], X + np.where(X[:, :1] > 0, (900, 0), (-900, 0))])
    y = np.where(X[:, 0] > 5, 1, -1)
    model = fit(X, y, 1, "svm")
    assert model.exact_margin == sp.sqrt(17) and model.support == (2, 3) and not model.scaled
    assert fit(X, y, 1, "svm", scale=True).weights != model.weights


def test_scale_puts_a_penalty_on_the_scaled_weights():
    X, y = disc(40, 0.1)
    X = (X * [10, 5000] + [2010, 60000]).round()
    model = fit(X, y, 1, "least-squares", penalty=2, scale=True)
    U = (X - np.array(model.scaling.center, float)) / np.array(model.scaling.scale, float)
    peer = Ridge(2, fit_intercept=False).fit(Z := PolynomialFeatures(1).fit_transform(U), y)
    np.testing.assert_allclose(model.decision_function(X), peer.predict(Z))


def test_a_large_fit_with_dependent_terms_is_shortest_in_the_datas_own_units():
    X, y = disc(9000, 0.1)
    X[:, 1] = 100
    want = np.linalg.pinv(PolynomialFeatures(1).fit_transform(X)) @ y
    np.testing.assert_allclose(np.array(fit(X, y, 1, "least-squares").weights, float), want, rtol=1e-6)


@pytest.mark.parametrize("copies", [1, 4000])
@pytest.mark.parametrize(("method", "penalty"), [("least-squares", 0), ("logistic", 1), ("svm", 1e4), ("pocket", 0)])
def test_noise_names_no_shape(copies, method, penalty):
    for (points, labels), kind in [(XOR, "intersecting lines"), (SQUARES, "circle")]:
        model = fit(np.tile(points, (copies, 1)) * 0.7, labels * copies, 2, method, penalty=penalty)
        assert symnlt.classify(model.boundary).kind == kind


def test_a_circle_stays_one_though_its_columns_are_scaled_unlike():
    ring = [(30, 40), (-30, 40), (30, -40), (-30, -40), (50, 0), (-50, 0), (0, 50), (0, -50), (0, 0), (0, 0)]
    X, y = np.tile(ring, (500, 1)) + np.array([2010, 300]), ([-1] * 8 + [1] * 2) * 500
    X, y = np.vstack([X, np.tile([(2060, 300), (1960, 300)], (60_000, 1))]), y + [-1] * 120_000
    model = fit(X, y, 2, "least-squares")
    assert not model.exact and symnlt.classify(model.boundary).kind == "circle"


def test_points_that_floats_put_beside_a_line_are_on_it():
    t = np.arange(1, 9) / 7
    with pytest.raises(SymnltError, match="hard margin"):
        fit(np.column_stack([t, t * np.pi])[:3], [1, -1, 1], 1, "svm")


def test_of_several_alphas_the_most_even_are_given():
    model = fit([(-1, 1), (0, 1), (1, 1), (0, -1)], [1, 1, 1, -1], 1, "svm")
    assert model.alphas == (R(1, 6), R(1, 6), R(1, 6), R(1, 2)) and model.dual.is_unique is False
    assert "not unique" in symnlt.explain(model).text()


def test_of_several_offsets_the_middle_one_is_given():
    model = fit([[0], [1]], [-1, 1], 1, "svm", penalty=1)  # w = 1, and any b from −1 to 0 costs the same
    assert model.weights == (R(-1, 2), 1) and not model.dual.is_offset_unique


@pytest.mark.parametrize(
    "kernel", [QUADRATIC, "(x^T x')^2 + x^T x'", "(3 + x^T x'/2)^3", "1 + (x1+x2)(x1'+x2') + 2x1x1'"]
)
def test_a_kernel_fit_is_the_dual_expansion(kernel, tmp_path):
    model, K = fit(*KITE, kernel=kernel, method="svm", penalty=0.5), symnlt.FeatureMap.from_kernel(kernel, dim=2).kernel
    assert_optimal(model, *KITE, 0.5)
    terms = (a * y * K.subs({"x1prime": p, "x2prime": q}) for a, (p, q), y in zip(model.alphas, *KITE, strict=True))
    assert sp.expand(model.boundary.expr - sum(terms)).is_Rational
    model.save(tmp_path / "m.json")
    assert Model.load(tmp_path / "m.json") == model


def test_kernel_ridge_regression():
    X, y = map(sp.Matrix, KITE)
    K = (X * X.T).applyfunc(lambda dot: (1 + dot) ** 2)
    model = fit(*KITE, kernel=QUADRATIC, method="least-squares", penalty=2)
    assert (lifted(model, KITE[0]) * sp.Matrix(model.weights)).expand() == K * (K + 2 * sp.eye(7)).solve(y)


def test_an_inexact_kernel_fit_is_still_a_rational_curve():
    model = fit(*disc(300, 0.1), kernel=QUADRATIC, method="logistic", penalty=1)
    assert model.exact is False and model.boundary.polynomial.is_rational


def test_square_roots_among_the_points(tmp_path):
    points = [(sp.sqrt(2), 0), (Fraction(1, 3), sp.sqrt(3)), (0, 0), (-1, 1 - sp.sqrt(2))]
    model = fit(points, [1, 1, -1, -1], 1, "svm")
    assert_optimal(model, points, [1, 1, -1, -1], 0)
    assert model.predict(points).tolist() == [1, 1, -1, -1]
    model.save(tmp_path / "m.json")
    assert Model.load(tmp_path / "m.json") == model
    assert symnlt.lambdify("x^2+y^2=3").sign([(1, sp.sqrt(2)), (1, 1), (sp.pi, 0)]).tolist() == [0, -1, 1]


@pytest.mark.parametrize("scale", [1, 0.1, 40])
def test_plas_updates_can_be_replayed(scale):
    points = (np.array(KITE[0]) * scale).round(1).tolist()
    model = pickle.loads(pickle.dumps(fit(points, KITE[1], 2, "pla")))
    Z, weights = lifted(model, points), sp.zeros(6, 1)
    for update in model.updates:
        step = update.sign * Z[update.row, :].T
        assert step.dot(weights) <= 0 and update.sign == KITE[1][update.row]
        assert model.scaled or sp.Matrix(update.weights) == weights + step
        weights = sp.Matrix(update.weights)
    assert len(model.updates) == model.steps > 0 and tuple(weights) == model.weights


def test_two_classes_among_several(tmp_path):
    X, y = [[9], [0], [7], [2], [4]], [3, 1, 3, 5, 5]
    model = fit(X, y, 1, "svm", classes=(1, 5))
    assert (model.weights, model.support, model.alphas) == ((-1, 1), (1, 3), (0, R(1, 2), 0, R(1, 2), 0))
    assert fit(X, y, 1, "svm", classes="1,5", positive=1).weights == (1, -1)
    model.save(tmp_path / "m.json")
    assert Model.load(tmp_path / "m.json").error([[0], [0], [0]], [1, 3, 5]) == 0.5
    with pytest.raises(SymnltError, match="no point with the label 2"):
        fit(X, y, classes=(1, 2))


@pytest.mark.parametrize("y", [np.linspace(0, 1, 30), np.arange(30) * 1000])
def test_real_valued_targets_are_refused(y):
    with pytest.raises(SymnltError, match="symnlt classifies"):
        fit(disc(30)[0], y)


def test_named_maps():
    X, y = disc(60, 0.1)
    x1, x2 = sp.symbols("x1 x2")
    assert fit(X, y, 3, phi="powers").phi.terms == (1, x1, x2, x1**2, x2**2, x1**3, x2**3)
    model = fit(X, y, 3, "least-squares", phi="legendre")
    assert model.phi.terms[7] == sp.expand(sp.legendre(2, x1) * sp.legendre(1, x2))
    assert sp.expand(model.boundary.expr) == fit(X, y, 3, "least-squares").boundary.expr
    with pytest.raises(SymnltError, match="Say which with degree="):
        fit(X, y, phi="legendre")


def test_a_margin_that_floats_cannot_see_is_exact_or_refused():
    X, y = disc(40)
    assert fit(X * [1e3, 1] + [1.7e12, 0], y, 2, "svm").e_in == 0
    X, y = disc(20_000, 0.3)
    with pytest.raises(SymnltError, match="scale=True"):
        fit(X * [1e3, 1] + [1.7e12, 0], y, 4, "svm", penalty=1)


def test_the_estimators_take_kernels_and_named_maps():
    classifier = PhiClassifier(method="svm", kernel=QUADRATIC).fit(*XOR)
    assert from_sklearn(classifier).expr == sp.sympify("x1*x2")
    assert PhiTransformer(3, phi="powers").fit_transform([[2]]).tolist() == [[1, 2, 4, 8]]


def test_a_penalty_may_be_a_fraction(cli, tmp_path):
    (path := tmp_path / "pair.csv").write_text("x1,label\n-1,-1\n1,1\n")
    # By hand, (2 + λ)w = 2; and with a cap C below 1/2, both α are C.
    assert fit([[-1], [1]], [-1, 1], degree=1, method="least-squares", penalty=1 / 3).weights == (0, R(6, 7))
    assert fit([[-1], [1]], [-1, 1], degree=1, method="svm", penalty=Fraction(7, 3)).alphas == (R(3, 7), R(3, 7))
    printed = cli("fit", path, "--degree", 1, "--method", "least-squares", "--penalty", "1/3").out
    assert "λ = 1/3" in printed
    assert "(0, 6/7)" in printed
    assert cli("fit", path, "--method", "svm", "--penalty", "1/0").status == 2


@pytest.mark.parametrize(
    ("options", "row"),
    [({"degree": 1}, "1 1 2"), ({"kernel": "(x^T x')^2"}, "1 1 4"), ({"kernel": QUADRATIC}, "1 4 9")],
)
def test_the_worked_matrix_is_that_of_the_kernel_given(options, row):
    text = symnlt.explain(fit([(1, 0), (2, 1)], [-1, 1], method="svm", **options)).text()
    assert row.split() in [line.split() for line in text.splitlines()]
