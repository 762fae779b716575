import pickle
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import KFold, cross_val_score
from sklearn.preprocessing import PolynomialFeatures

from symnlt import SymnltError, fit, price, select
from symnlt.figures.scene import scene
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
    [
        ({"folds": 1}, "folds"),
        ({"target_error": 5}, "share"),
        ({"method": "svm"}, "penalty"),
        ({"delta": 0}, "delta"),
        ({"method": "svm", "penalties": [1, 0]}, "penalty"),
        ({"method": "logistic", "penalty": 1, "penalties": [2]}, "a list too"),
        ({"method": "logistic", "penalties": range(10**9)}, "candidates"),
        ({"phis": "1, x1"}, "as a list"),
        ({"phis": []}, "one entry or more"),
        ({"phi": "1, x1, x2", "max_degree": 2}, "not both"),
        ({"degree": 2, "max_degree": 2}, "twice"),
        ({"phis": ["1, x1, x2"], "target_error": 0.1}, "no list"),
        ({"holdout": 5, "folds": 3}, "one way"),
        ({"holdout": 20}, "from 1 to 19"),
        ({"holdout": 2.5}, "from 1 to 19"),
        ({"holdout": 19}, "one label"),
        ({"validation": ([[0, 0]], [7])}, "in the validation set, row 0"),
        ({"validation": ([[0, 0]], [1, 1])}, "one label"),
        ({"rule": "rare class"}, "the rule is"),
    ],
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
    with pytest.warns(FitWarning, match="only 5 points"):
        assert select(X, np.arange(1000) < 5, 4, max_updates=250).degree == 0


def test_the_variables_can_be_named():
    assert str(select(*ring(30), 1, "least-squares", variables="u,v").best.phi.variables) == "(u, v)"


def test_least_squares_ranks_a_rare_class_and_owns_that_it_labels_none():
    X = np.random.default_rng(1).uniform(-1, 1, (1000, 2))
    distance = (X**2).sum(axis=1)
    with pytest.warns(FitWarning, match="does not find most"):
        selection = select(X, distance <= np.sort(distance)[4], 4, "least-squares")
    assert (selection.degree, selection.rule, selection.best.mistakes) == (2, "rare class", 5)
    assert "outweigh" in selection._repr_markdown_()


@pytest.mark.parametrize(
    ("options", "several"),
    [
        ({"method": "least-squares", "phi": "legendre"}, {"degree": [3, 1]}),
        ({"method": "svm", "penalty": 0.5}, {"kernel": ["(1+x^T x')^2", "(x^T x')^2"]}),
        ({"method": "logistic", "penalty": 1, "scale": True}, {"degree": [1, 2]}),
        ({"method": "pocket", "max_updates": 100}, {"degree": [1, 2]}),
    ],
)
def test_each_model_is_what_fit_gives(options, several):
    (X, y), ((name, values),) = ring(40), several.items()
    rows = select(X.round(2), y, **options, **several).rows
    assert [row.model for row in rows] == [fit(X.round(2), y, **options, **{name: value}) for value in values]


def test_penalties_on_consecutive_folds_agree_with_scikit_learn():
    (X, y), penalties = ring(53), [10, 0.001, 0.3]
    selection = select(X, y, degree=3, method="least-squares", penalties=penalties, folds=5, consecutive=True)
    Z, sizes = PolynomialFeatures(3).fit_transform(X), [len(held) for _, held in KFold(5).split(X)]
    right = [cross_val_score(RidgeClassifier(each, fit_intercept=False), Z, y, cv=KFold(5)) for each in penalties]
    assert [row.e_val for row in selection] == pytest.approx(1 - np.average(right, 1, sizes))
    assert selection.chosen.e_val == min(row.e_val for row in selection) and selection.rule == "lowest"


def test_a_tail_is_a_validation_set_and_then_joins_the_fit():
    (X, y), options = ring(60), {"phis": ["1, x1, x2", "1, x1^2, x2^2", "1, |x1|, x2"], "method": "least-squares"}
    tail, given = select(X, y, holdout=20, **options), select(X[:40], y[:40], validation=(X[40:], y[40:]), **options)
    assert tail.rows == given.rows == select(X, y, holdout=1 / 3, **options).rows and tail.place == 1
    assert [row.e_val for row in tail] == [np.mean(row.model.predict(X[40:]) != y[40:]) for row in tail]
    assert (tail.best, given.best) == (fit(X, y, phi="1, x1^2, x2^2", method="least-squares"), given.rows[1].model)


def test_a_tie_goes_to_the_fewest_terms_and_then_the_largest_penalty():
    X, y = [[-2], [-1], [1], [2]], [0, 0, 1, 1]
    selection = select(X, y, degree=[3, 1], method="least-squares", penalties=[0.1, 1, 0], validation=(X, y))
    assert {row.e_val for row in selection} == {0} and (selection.degree, selection.penalty) == (1, 1)


def test_a_held_out_score_of_exactly_zero_is_negative():
    # The first half has both labels alike often, so the constant that it learns is 0, and misses five of the rest.
    y = [1, 1, 1, -1, -1, -1, 1, 1, 1, 1, 1, -1]
    (row,) = select(np.arange(12), y, method="least-squares", phi="1/3 + 0x", folds=2, consecutive=True).rows
    assert row.e_val == (3 + 5) / 12


def test_two_classes_of_several_and_columns_by_name():
    X, y = ring(90)
    table, y = pd.DataFrame(X, columns=["a", "b"]), np.where(np.arange(90) % 3, y, 7)
    held = table[["b", "a"]][60:], y[60:]
    selection = select(table[:60], y[:60], 2, "least-squares", classes=(-1, 1), validation=held)
    assert selection.held_out == 20 and selection.rows[2].e_val == selection.rows[2].model.error(*held)


@pytest.mark.parametrize(
    ("options", "across"),
    [
        ({"degree": [2, 1]}, "Q"),
        ({"degree": 2, "penalties": [0.1, 10]}, "log₁₀ λ"),
        ({"phis": ["1, x1, x2", "1, x1^2, x2^2, x1"]}, "d̃"),
        ({"degree": [1, 2], "penalties": [0, 1]}, "#"),
    ],
)
def test_the_chart_runs_along_what_varies(options, across):
    assert scene(select(*ring(30), method="least-squares", **options)).panels[0].axes[0].label[0].text == across


@pytest.mark.parametrize("held", [{"holdout": 0.3}, {"folds": 3, "consecutive": True}])
def test_rows_sorted_by_label_are_not_held_out_in_runs(held):
    X, y = np.random.default_rng(0).normal(size=(100, 2)), np.repeat([1, -1], 50)
    with pytest.raises(SymnltError, match="all have one label"):
        select(X, y, 1, "least-squares", **held)
    assert len(select(X, np.tile([1, -1], 50), 1, "least-squares", **held).rows) == 2


def test_an_unscaled_svm_stops_where_only_exact_numbers_could_go_on():
    random = np.random.default_rng(0)
    X = np.column_stack([random.integers(1995, 2025, 60), random.integers(200, 900, 60) * 100])
    y = np.where(X[:, 0] > 2009, 1, -1)
    assert [row.degree for row in select(X, y, method="svm", penalty=1, holdout=4).rows] == [0, 1, 2, 3, 4, 5]


def test_a_kernel_is_not_scaled_into_another():
    with pytest.raises(SymnltError, match="another kernel"):
        fit([[0, 0], [1, 1], [0, 1]], [1, 1, -1], kernel="(1+0.01x^T x')^2", method="svm", scale=True)
