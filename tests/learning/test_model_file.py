import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sympy import Rational

from symnlt import FeatureMap, Model, SymnltError, fit, separate

VERSION_1 = Path(__file__).with_name("model-v1.json")
X = np.random.default_rng(0).uniform(-1, 1, (60, 2))
INSIDE = (X**2).sum(axis=1) < 0.6


@pytest.mark.parametrize(
    "make",
    [
        lambda: fit(X, INSIDE, 3, "svm"),
        lambda: fit(X * [10, 1e-9] + [2010, 0], np.where(INSIDE, "圈", '"叉"'), columns=["year", "a $b"]),
        lambda: fit(X, np.arange(60) % 3, phi="1, |x1-x2|, sqrt(2)x1^2, exp(x2), sin(x1)/3", positive=2),
        lambda: fit(X, INSIDE, phi=FeatureMap.parse("1, u^2+v^2", variables=["u", "v"])),
        lambda: separate(X, INSIDE).model,
    ],
)
def test_a_model_comes_back_equal(make, tmp_path):
    model = make()
    model.save(tmp_path / "model.json")
    assert Model.load(tmp_path / "model.json") == model
    assert [path.name for path in tmp_path.iterdir()] == ["model.json"]


def test_version_1_stays_readable():
    model = Model.load(VERSION_1)
    assert model.weights == tuple(map(Rational, json.loads(VERSION_1.read_text())["weights"]))
    assert model.columns == ("year", "salary")
    assert model.predict([[2010, 60000], [2019, 74000]]).tolist() == ["stayed", "left"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "version 3 model file, newer"),
        ({"format": "other"}, "not a model file"),
        ({"weights": ["1"]}, "1 entries where 6 belong"),
        ({"weights": ["__import__('os')"] * 6}, "not a whole number or a fraction"),
        ({"weights": ["1"] * 6}, "checksum"),
        ({"phi": 10**6}, "entries where"),
        ({"labels": {"positive": 1, "negative": 1}}, "two different labels"),
    ],
)
def test_a_changed_file_is_refused(change, message, tmp_path):
    (tmp_path / "m.json").write_text(json.dumps(json.loads(VERSION_1.read_text()) | change))
    with pytest.raises(SymnltError, match=message):
        Model.load(tmp_path / "m.json")


def test_no_entry_of_the_wrong_type_gets_through(tmp_path):
    content = json.loads(VERSION_1.read_text())
    del content["sha256"]
    for key in content:
        for damaged in [content | {key: junk} for junk in ("junk", [[]], {"a": 1})] + [
            {k: content[k] for k in content if k != key}
        ]:
            (tmp_path / "m.json").write_text(json.dumps(damaged))
            with pytest.raises(SymnltError, match=r"damaged|not a model file"):
                Model.load(tmp_path / "m.json")


def test_a_file_cut_short_is_refused(tmp_path):
    (tmp_path / "m.json").write_text(VERSION_1.read_text()[:200])
    with pytest.raises(SymnltError, match="not valid JSON"):
        Model.load(tmp_path / "m.json")


def test_version_1_is_saved_again_with_nothing_lost(tmp_path):
    Model.load(VERSION_1).save(tmp_path / "m.json")
    old, new = (json.loads(path.read_text()) for path in (VERSION_1, tmp_path / "m.json"))
    assert {key for key in new if new[key] != old.get(key)} == {"version", "sha256"}


def test_a_model_keeps_its_label_column(tmp_path):
    fit(X, pd.Series(INSIDE, name="passed")).save(tmp_path / "m.json")
    assert Model.load(tmp_path / "m.json").boundary.fitted.label_column == "passed"
