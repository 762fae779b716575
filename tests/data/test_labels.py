import numpy as np
import pandas as pd
import pytest

from symnlt import SymnltError
from symnlt.data.labels import Labels


@pytest.mark.parametrize(
    ("negative", "positive"),
    [(-1, 1), (0, 1), (1.0, 2.0), (False, True), ("no", "yes"), ("X", "O"), ("x", "o"), ("-1", "+1"), ("9", "10")],
)
@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical])
def test_which_label_is_positive(negative, positive, container):
    for y in ([negative, positive, negative], [positive, positive, negative]):
        labels = Labels.of(container(y))
        assert labels == Labels(positive, negative)
        assert labels.decode(labels.encode(container(y))).tolist() == y


def test_one_against_the_rest():
    labels = Labels.of([0.0, 1.0, 2.0], positive="1")
    assert labels.encode([2, 1, 7]).tolist() == [-1, 1, -1]
    assert labels.decode([1, -1]).tolist() == [1.0, "not 1"]


def test_positive_can_swap_two_labels():
    assert Labels.of([0, 1], positive=0) == Labels(0, 1)


@pytest.mark.parametrize(
    ("y", "positive", "message"),
    [
        ([1, 2, 3], None, "3 labels .1, 2, 3.*positive="),
        ([1, 1], None, "two classes"),
        ([], None, "no points"),
        ([1, 2], 5, "no point has the label 5"),
        ([1, np.nan, 0], None, "row 1 .* is nan"),
        (["a", np.nan, "a"], None, "row 1 .* is nan"),
        (["a", "b", None], None, "row 2 .* is None"),
        ([[1, 2], [3, 4]], None, "shape"),
    ],
)
def test_refusals(y, positive, message):
    with pytest.raises(SymnltError, match=message):
        Labels.of(y, positive)


def test_a_label_that_was_never_seen_is_refused():
    with pytest.raises(SymnltError, match=r"row 1 .* the label is 0"):
        Labels(1, -1).encode([1, 0])


@pytest.mark.parametrize(
    ("positive", "negative"),
    [("+", "-"), ("+", "−"), ("Yes", "no"), ("Y", "N"), ("TRUE", "false"), ("正", "负"), ("是", "否"), ("o", "X")],
)
def test_conventional_pairs_need_no_question(positive, negative):
    for rule in (Labels.of, Labels.for_boundary):
        assert rule([negative, positive]) == Labels(positive, negative)


@pytest.mark.parametrize("y", [["left", "stayed"], ["M", "F"], ["X", "Y"], ["in", "out"], ["F"], ["1", "no"]])
def test_a_typed_boundary_asks_which_word_is_positive(y):
    with pytest.raises(SymnltError, match="positive="):
        Labels.for_boundary(y)
    assert Labels.for_boundary(y, y[0].upper()).encode(y).tolist() == [1, -1][: len(y)]


@pytest.mark.parametrize(("label", "sign"), [("Yes", 1), ("no", -1), ("负", -1), (False, -1), (0, -1)])
def test_one_conventional_label_tells_its_side(label, sign):
    assert Labels.for_boundary([label]).encode([label]).tolist() == [sign]


def test_letter_case_makes_no_class():
    y = ["LEFT", "Stayed", "left", "Left "]
    assert Labels.of(y) == Labels("Stayed", "left")
    assert Labels.of(y).encode(y).tolist() == [-1, 1, -1, -1]
    assert Labels(True, False).encode(["TRUE", "False"]).tolist() == [1, -1]
    assert Labels("a", "A").encode(["a", "A"]).tolist() == [1, -1]  # as scikit-learn or an older model has them
