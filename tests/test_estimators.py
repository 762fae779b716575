import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.decomposition import PCA, IncrementalPCA, KernelPCA, TruncatedSVD
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, Perceptron, RidgeClassifier, SGDClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    MaxAbsScaler,
    MinMaxScaler,
    Normalizer,
    PolynomialFeatures,
    RobustScaler,
    StandardScaler,
)
from sklearn.svm import SVC, LinearSVC, NuSVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

import symnlt
from symnlt.estimators import PhiClassifier, PhiTransformer, from_sklearn

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

RANDOM = np.random.default_rng(0)
U = RANDOM.uniform(-1, 1, (150, 3))
X, Y = U * [1, 2, 3] + [0.5, -1, 2], np.where((U**2).sum(axis=1) + RANDOM.normal(0, 0.1, 150) < 1, "in", "out")


@pytest.mark.parametrize(
    "estimator",
    [PhiTransformer(), PhiClassifier(max_updates=250), PhiClassifier(method="logistic", penalty=1)],
    ids=repr,
)
def test_the_protocol(estimator):
    results = check_estimator(estimator, on_fail=None)
    assert len(results) > 30
    assert [(result["check_name"], result["exception"]) for result in results if result["status"] == "failed"] == []


def test_the_transformer_has_the_order_of_polynomial_features():
    table = pd.DataFrame(X, columns=["a", "b", "c"])
    Z = PhiTransformer(3).set_output(transform="pandas").fit_transform(table)
    np.testing.assert_allclose(Z, PolynomialFeatures(3).fit_transform(X))
    assert list(Z.columns[:5]) == ["1", "a", "b", "c", "a**2"]


def test_a_grid_search_finds_the_degree():
    search = GridSearchCV(PhiClassifier(method="least-squares"), {"degree": [1, 2]}).fit(X, Y)
    assert search.best_params_ == {"degree": 2}
    assert symnlt.classify(from_sklearn(search)).kind == "ellipsoid"


@pytest.mark.parametrize(
    "steps",
    [
        [LogisticRegression()],
        [StandardScaler(), PolynomialFeatures(2), LogisticRegression()],
        [StandardScaler(with_mean=False), PolynomialFeatures(3, include_bias=False), StandardScaler(), LinearSVC()],
        [StandardScaler(with_std=False), PolynomialFeatures((2, 3)), MinMaxScaler((-2, 5)), RidgeClassifier()],
        [RobustScaler(), PolynomialFeatures(3, interaction_only=True), Perceptron(fit_intercept=False)],
        [RobustScaler(with_centering=False), "passthrough", MaxAbsScaler(), SGDClassifier(random_state=0)],
        [
            make_pipeline(PolynomialFeatures(2), PolynomialFeatures(2)),
            RobustScaler(with_scaling=False),
            RidgeClassifier(),
        ],
        [PhiTransformer(phi="x3, x1^2+x2^2/2"), LinearDiscriminantAnalysis()],
        [MinMaxScaler(), PhiClassifier(method="logistic")],
        [SVC(kernel="linear")],
        [SVC(kernel="poly")],
        [QuadraticDiscriminantAnalysis(reg_param=0.1, priors=[0.2, 0.8])],
        [PCA(2, whiten=True), PolynomialFeatures(2), LinearSVC()],
        [IncrementalPCA(2), QuadraticDiscriminantAnalysis()],
        [PolynomialFeatures(2), TruncatedSVD(4), RidgeClassifier(fit_intercept=False)],
        [OneVsRestClassifier(LinearSVC())],
        [StandardScaler(), NuSVC(kernel="poly", degree=4, gamma="auto", coef0=1.5)],
    ],
    ids=repr,
)
def test_the_boundary_is_the_decision_function(steps):
    model = make_pipeline(*steps).fit(X, Y)
    points, want = X + 0.3, model.decision_function(X + 0.3)
    got = symnlt.lambdify(from_sklearn(model)).decision_function(points)
    np.testing.assert_allclose(got, want, atol=1e-9 * abs(want).max())


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([SVC()], "SVC with kernel='rbf'"),
        ([DecisionTreeClassifier()], "DecisionTreeClassifier is not"),
        ([Normalizer(), LinearSVC()], "Normalizer is not"),
        ([KernelPCA(2), LinearSVC()], "KernelPCA is not"),
        ([OneVsRestClassifier(SVC())], "kernel='rbf'"),
        ([GaussianNB(priors=[0, 1])], "'in' has a prior or a variance of 0"),
        ([MinMaxScaler(clip=True), LinearSVC()], "clip=True"),
        ([PhiTransformer(phi="|x1|, x3"), LinearSVC()], "not polynomial"),
    ],
)
def test_other_models_are_refused_by_name(steps, message):
    with pytest.raises(symnlt.SymnltError, match=message):
        from_sklearn(make_pipeline(*steps).fit(X, Y))


def test_unfitted_and_many_class_models_are_refused():
    with pytest.raises(symnlt.SymnltError, match="not been fitted"):
        from_sklearn(LinearSVC())
    with pytest.raises(symnlt.SymnltError, match="3 classes"):
        from_sklearn(LinearSVC().fit(X, np.arange(150) % 3))


def test_several_columns_of_labels_are_refused():
    points = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    with pytest.raises(symnlt.SymnltError, match="several columns of labels"):
        from_sklearn(RidgeClassifier().fit(points, points))


def test_coef_is_the_weights_on_phi():
    model = PhiClassifier(phi=["1", "x1", "x2^2", "x3"], method="least-squares").fit(X, Y)
    Z = np.column_stack([np.ones(len(X)), X[:, 0], X[:, 1] ** 2, X[:, 2]])
    np.testing.assert_allclose(model.coef_, [np.linalg.pinv(Z) @ np.where(Y == "out", 1, -1)])


def test_the_boundary_remembers_columns_and_classes():
    table = pd.DataFrame(X, columns=["a", "b", "c"])
    model = LogisticRegression().fit(table, np.where(Y == "in", "O", "X"))
    boundary = from_sklearn(model)
    assert (boundary.fitted.labels.positive, boundary.fitted.columns, boundary.fitted.box) == (
        "X",
        ("a", "b", "c"),
        None,
    )
    scores = symnlt.lambdify(boundary).decision_function(table[["c", "a", "b"]])
    np.testing.assert_allclose(scores, model.decision_function(table))
    with pytest.raises(symnlt.SymnltError, match="no column 'b'"):
        symnlt.lambdify(boundary).predict(table.rename(columns={"b": "age"}))


@pytest.mark.parametrize("before", [[], [PolynomialFeatures(2)], [StandardScaler(with_std=False)]], ids=repr)
def test_a_scaler_tells_the_box_from_anywhere_in_the_pipeline(before):
    box = from_sklearn(make_pipeline(*before, MinMaxScaler(), LinearSVC()).fit(X, Y)).fitted.box
    np.testing.assert_allclose(box, np.column_stack([X.min(axis=0), X.max(axis=0)]))


@pytest.mark.parametrize("steps", [False, True])
def test_its_account_and_its_record_name_the_columns_and_classes(steps):
    boundary = from_sklearn(LinearSVC().fit(pd.DataFrame(X, columns=["age", "pay", "rank"]), Y))
    text = symnlt.explain(boundary, steps=steps).text()
    assert "+1 stands for out, and -1 for in" in text and "x2 is pay" in text
    assert (boundary.record()["columns"], boundary.record()["positive"]) == (("age", "pay", "rank"), "out")


FOUR = np.array(list("abcd"))[(U[:, 0] > 0) + 2 * (U[:, 1] + U[:, 2] ** 2 > 0.3)]
PAIRS = [(0, 1), (0, 3), (1, 2), (3, 1)]


def scores(model, pair):
    boundary = from_sklearn(model, classes=model.classes_[list(pair)])
    assert (boundary.fitted.labels.negative, boundary.fitted.labels.positive) == tuple(model.classes_[list(pair)])
    return symnlt.lambdify(boundary).decision_function(X)


@pytest.mark.parametrize(
    "model",
    [
        GaussianNB(),
        QuadraticDiscriminantAnalysis(),
        LinearDiscriminantAnalysis(),
        RidgeClassifier(),
        LinearSVC(fit_intercept=False),
        make_pipeline(PCA(2), PolynomialFeatures(2), LogisticRegression()),
        OneVsRestClassifier(PhiClassifier(method="least-squares")),
        OneVsRestClassifier(make_pipeline(StandardScaler(), SVC(kernel="poly"))),
    ],
    ids=repr,
)
def test_two_of_several_classes_differ_by_their_scores(model):
    own = getattr(model.fit(X, FOUR), "decision_function", None) or model.predict_joint_log_proba
    for negative, positive in PAIRS:
        want = own(X)[:, positive] - own(X)[:, negative]
        np.testing.assert_allclose(scores(model, (negative, positive)), want, atol=1e-8 * abs(want).max())


@pytest.mark.parametrize("machine", [SVC(kernel="linear"), SVC(kernel="poly", degree=2, gamma=0.5, coef0=1)], ids=repr)
@pytest.mark.parametrize("wrapped", [False, True])
def test_a_model_that_votes_gives_the_machine_of_that_pair_alone(machine, wrapped):
    machine = clone(machine).set_params(tol=1e-9)
    model = (OneVsOneClassifier(machine) if wrapped else clone(machine)).fit(X, FOUR)
    for pair in PAIRS:
        rows = np.isin(FOUR, model.classes_[list(pair)])
        want = clone(machine).fit(X[rows], FOUR[rows] == model.classes_[pair[1]]).decision_function(X)
        np.testing.assert_allclose(scores(model, pair), want, atol=1e-3)


@pytest.mark.parametrize("model", [GaussianNB(), LogisticRegression(), PhiClassifier(method="logistic")], ids=repr)
def test_two_classes_in_either_order(model):
    logs = np.log(model.fit(X, Y).predict_proba(X))
    np.testing.assert_allclose(scores(model, (1, 0)), logs[:, 0] - logs[:, 1], rtol=1e-6)


@pytest.mark.parametrize("classes", [("a", "a"), ("a", "z"), "ab", ("a",), 1, {"a", "b"}])
def test_classes_are_two_of_the_models(classes):
    with pytest.raises(symnlt.SymnltError, match="two different ones of"):
        from_sklearn(GaussianNB().fit(X, FOUR), classes)
