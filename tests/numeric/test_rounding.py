"""A rounded equation labels the training points and their box as the exact one does."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler, PolynomialFeatures, RobustScaler, StandardScaler

import symnlt
from symnlt.estimators import from_sklearn
from symnlt.notes.values import Shown

U = np.random.default_rng(0).uniform(-1, 1, (400, 2))
X, Y = U * [10, 15000] + [2010, 60000], (U**2).sum(axis=1) < 0.5


def assert_alike(boundary, rows):
    shown = Shown.of(boundary)
    printed, exact = symnlt.lambdify(symnlt.derive(shown.score.text, dim=2)), symnlt.lambdify(boundary)
    box = np.random.default_rng(1).uniform(rows.min(axis=0), rows.max(axis=0), (20_000, 2))
    assert (printed.predict(rows) == exact.predict(rows)).all()
    assert (printed.predict(box) != exact.predict(box)).mean() < 0.0005
    return shown


@pytest.mark.parametrize("degree", [2, 3, 5])
@pytest.mark.parametrize("method", ["pocket", "least-squares"])
def test_a_model(degree, method):
    assert assert_alike(symnlt.fit(X, Y, degree, method).boundary, X).relation == "~"


def test_rows_in_a_corner_of_their_box():
    rows = np.vstack([X, [[201_000, 6e7]]])
    assert_alike(symnlt.fit(rows, [*Y, False], 2, "pocket").boundary, rows)


def test_rows_that_all_but_touch_the_boundary():
    rows = np.array([[1 / 3 - 1e-9, 0], [1 / 3 + 1e-9, 0], [1 / 3 - 1e-9, 1], [1 / 3 + 1e-9, 1], [0, 0], [1, 1]])
    model = symnlt.fit(rows[:4], [-1, 1, -1, 1], 1, "svm")
    assert model.e_in == 0
    assert_alike(model.boundary, rows)


@pytest.mark.parametrize("scaler", [StandardScaler, RobustScaler, MaxAbsScaler])
def test_a_pipeline(scaler):
    assert_alike(from_sklearn(make_pipeline(scaler(), PolynomialFeatures(4), LogisticRegression()).fit(X, Y)), X)


def test_nothing_is_rounded_where_the_data_is_unknown():
    boundary = from_sklearn(LogisticRegression().fit(U, U[:, 0] > 0))
    assert Shown.of(boundary).boundary == boundary


def test_a_term_that_exists_in_only_part_of_the_box():
    rows = np.sort(U, axis=1)
    model = symnlt.fit(rows, rows[:, 1] - rows[:, 0] > 0.5, method="least-squares", phi="1, ln(x2-x1)")
    short = model.rounded()
    assert short != model.boundary
    assert (symnlt.lambdify(short).predict(rows) > 0).tolist() == model.predict(rows).tolist()
