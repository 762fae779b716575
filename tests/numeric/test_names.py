"""A named column is the same variable by every route."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import symnlt
from symnlt.estimators import from_sklearn

X = np.random.default_rng(0).normal(size=(80, 2))
Y = np.where(X[:, 0] ** 2 + X[:, 1] > 1, 1, -1)
TURNED = [["x2", "x1"], ["X_2", "x₁"]]


@pytest.mark.parametrize("columns", TURNED)
def test_a_frame_and_one_of_its_rows_are_read_by_name(columns):
    frame, boundary = pd.DataFrame([[10, 1]], columns=columns), symnlt.derive("x1 - 2x2")
    for points in (frame, frame.iloc[0]):
        assert symnlt.lambdify(boundary).decision_function(points).tolist() == [-19]
        assert symnlt.transform(points, boundary.phi).tolist() == [[1, 1, 10]]


def test_a_name_that_contradicts_its_position_is_refused():
    with pytest.raises(symnlt.SymnltError, match="by position x1 is the column 'age', but by name it is 'x1'"):
        symnlt.lambdify(symnlt.derive("x1 - 2x2")).predict(pd.DataFrame(X, columns=["age", "x1"]))


def test_a_model_reads_one_row_by_name():
    frame = pd.DataFrame(X, columns=["age", "pay"])
    model = symnlt.fit(frame, Y, 1, "least-squares")
    Z = np.column_stack([np.ones(len(X)), X])
    np.testing.assert_allclose(model.decision_function(frame.iloc[0][["pay", "age"]]), Z[:1] @ np.linalg.pinv(Z) @ Y)


@pytest.mark.parametrize("columns", TURNED)
def test_a_typed_map_is_fitted_on_the_columns_that_it_names(columns):
    model = symnlt.fit(pd.DataFrame(X, columns=columns), Y, method="least-squares", phi="1, x1, x2^2")
    Z = np.column_stack([np.ones(len(X)), X[:, 1], X[:, 0] ** 2])
    np.testing.assert_allclose(np.array(model.weights, float), np.linalg.pinv(Z) @ Y)


def test_letters_that_contradict_the_columns_are_refused():
    with pytest.raises(symnlt.SymnltError, match="the columns come as x2, x1"):
        symnlt.fit(pd.DataFrame(X, columns=["x2", "x1"]), Y, variables="x1,x2")


@pytest.mark.parametrize("columns", [*TURNED, ["y", "x"], ["age", "pay"]])
def test_a_pipeline_and_its_boundary_agree_on_the_frame_it_was_fitted_on(columns):
    frame = pd.DataFrame(X, columns=columns)
    pipeline = make_pipeline(StandardScaler(), PolynomialFeatures(2), LogisticRegression()).fit(frame, Y)
    scores = symnlt.lambdify(from_sklearn(pipeline)).decision_function(frame)
    np.testing.assert_allclose(scores, pipeline.decision_function(frame))
