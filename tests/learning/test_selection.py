import pickle
from itertools import pairwise

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from symnlt import SymnltError, price, select
from symnlt.learning.solvers.solution import FitWarning


def ring(count, seed=0):
    random = np.random.default_rng(seed)
    X = random.uniform(-1, 1, (count, 2))
    return X, np.where((X**2).sum(axis=1) + random.normal(0, 0.08, count) < 0.6, 1, -1)


@pytest.mark.parametrize("units", [1, 5000])
def test_a_noisy_circle_gets_degree_two_and_e_in_never_rises(units):
    X, y = ring(300)
    told = []
    selection = select((X + 3 * (units > 1)) * units, y, 5, max_updates=500, progress=told.append)
    assert selection.degree == selection.best.phi.degree == 2
    assert all(a.e_in >= b.e_in for a, b in pairwise(selection.rows))
    assert [(row.d_tilde, row.bound) for row in selection] == [(p.d_tilde, p.bound) for p in price(2, range(6), 300)]
    assert len(told) == 6 * 6
    assert pickle.loads(pickle.dumps(selection)) == selection


def test_leave_one_out_error_agrees_with_the_hat_matrix():
    X, y = ring(41)
    for row in select(X, y, 3, "least-squares", folds=41).rows[1:]:
        Z = PolynomialFeatures(row.degree).fit_transform(X)
        hat = Z @ np.linalg.pinv(Z)
        wrong = (y - (y - hat @ y) / (1 - hat.diagonal())) * y < 0
        assert (row.e_val, row.standard_error) == pytest.approx((wrong.mean(), wrong.std(ddof=1) / 41**0.5))


def test_random_labels_cannot_be_validated_by_a_start_that_has_seen_them():
    random = np.random.default_rng(1)
    last = select(random.uniform(-1, 1, (60, 2)), random.integers(2, size=60), 10, max_updates=250).rows[-1]
    assert last.e_in == 0 and last.e_val > 0.3


def test_linear_first_stops_at_the_target():
    selection = select(*ring(200), target_error=0.1, max_updates=250)
    assert [row.degree for row in selection] == [0, 1, 2] and selection.degree == 2
    with pytest.warns(FitWarning, match="no Q up to 3"):
        assert not select(*ring(200), 3, target_error=0, max_updates=250).met_target


def test_test_data_changes_nothing_but_its_own_column():
    selection = select(*ring(200), 4, "least-squares")
    X, y = ring(100, seed=1)
    tested = selection.tested(X, -y)
    assert tested.best == selection.best
    assert tested.rows[2].e_out == np.mean(selection.rows[2].model.predict(X) == y)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"folds": 1}, "folds"), ({"target_error": 5}, "share"), ({"method": "svm"}, "penalty"), ({"delta": 0}, "delta")],
)
def test_refusals(options, message):
    with pytest.raises(SymnltError, match=message):
        select(*ring(20), **options)


@pytest.mark.parametrize("method", ["svm", "logistic", "least-squares"])
def test_a_fold_may_lose_the_only_point_of_a_class(method):
    # Each point is judged by a fit that has seen only the other label.
    selection = select([[0, 0], [1, 1]], [1, -1], 1, method, penalty=1)
    assert [row.e_val for row in selection] == [1, 1]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_rare_class_is_found_but_not_imagined(seed):
    X = np.random.default_rng(seed).uniform(-1, 1, (1000, 2))
    distance = (X**2).sum(axis=1)
    selection = select(X, distance <= np.sort(distance)[4], 3, max_updates=250)
    assert (selection.degree, selection.best.e_in) == (2, 0)
    assert selection.rows[0].auc == 0.5 < 0.9 < selection.rows[2].auc
    assert select(X, np.arange(1000) < 5, 4, max_updates=250).degree == 0


def test_the_variables_can_be_named():
    assert str(select(*ring(30), 1, "least-squares", variables="u,v").best.phi.variables) == "(u, v)"
