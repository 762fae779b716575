import json
import math
import pickle

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

import symnlt
from symnlt import SymnltError, sample, simulate
from symnlt.figures.picture import Style
from symnlt.figures.scene import scene
from symnlt.learning.solvers.solution import FitWarning

CIRCLE = "x1^2 + x2^2 = 0.6"


def test_a_sample_is_uniform_and_flipped_at_the_rate_given():
    X, y = sample("x + y < 3", 20_000, 0.2, box=[(0, 4), (-1, 1)], seed=5)
    np.testing.assert_allclose([X.min(axis=0), X.mean(axis=0), X.max(axis=0)], [[0, -1], [2, 0], [4, 1]], atol=0.03)
    assert np.mean((X.sum(axis=1) < 3) != (y > 0)) == pytest.approx(0.2, abs=0.01)
    assert (sample(CIRCLE, seed=1)[0] == sample(CIRCLE, seed=1)[0]).all()
    assert (sample(CIRCLE, seed=1)[0] != sample(CIRCLE, seed=2)[0]).all()


def test_the_means_and_their_errors_are_those_of_a_plain_loop():
    result = simulate(CIRCLE, 50, 0.1, 20)
    weights, errors = [], []
    for run in range(20):
        X, y, _, _ = result.population.drawn(run, 50, 0)
        Z = PolynomialFeatures(2).fit_transform(X)
        weights.append(np.linalg.pinv(Z) @ y)
        errors.append(np.mean(Z @ weights[-1] * y < 0))
    np.testing.assert_allclose([result.e_in, *result.weights], [np.mean(errors), *np.mean(weights, axis=0)])
    np.testing.assert_allclose(result.standard_errors.weights, np.std(weights, axis=0, ddof=1) / 20**0.5)
    assert pickle.loads(pickle.dumps(result)) == result


def test_e_out_is_on_noisy_labels():
    result = simulate("x1^2 + x2^2 = 0.2", 500, 0.1, 50, 0)  # the fit is "always +1", which is wrong inside the circle
    inside = math.pi * 0.2 / 4
    assert result.e_out == pytest.approx(0.9 * inside + 0.1 * (1 - inside), abs=4 * result.standard_errors.e_out)


@pytest.mark.parametrize("options", [{}, {"method": "svm"}, {"method": "logistic", "penalty": 1}, {"method": "pla"}])
@pytest.mark.parametrize(("target", "box"), [(CIRCLE, None), ("(x-2010)^2 + y^2/10^6 = 60", "2000,2020,-9000,9000")])
def test_a_run_is_what_fit_gives(target, box, options):
    options = {"method": "least-squares", "seed": 3, **options}
    X, y = sample(target, 40, box=box, seed=3)
    model = symnlt.fit(X, y, **options)
    result = simulate(target, 40, runs=1, box=box, **options)
    assert result.e_in == model.e_in and result.standard_errors is None
    np.testing.assert_allclose(result.weights, np.array(model.weights, float), rtol=1e-3)


def test_several_degrees_get_the_same_points_and_make_the_curve():
    told = []
    result = simulate(CIRCLE, 60, 0.1, 30, range(7), progress=told.append)
    assert result.rows[3] == simulate(CIRCLE, 60, 0.1, 30, 3).rows[0] and len(told) == 30
    assert result.lowest.degree == 2 and result.rows[6].e_in < result.rows[2].e_in
    drawn = {layer.style: layer.paths for layer in scene(result).panels[-1].layers}
    assert drawn[Style.E_OUT][0][:, 1].argmin() == 2 and len(drawn[Style.SPREAD]) == 14
    with pytest.raises(SymnltError, match="7 degrees"):
        _ = result.e_in


def test_a_typed_map_is_in_the_targets_letters():
    target = symnlt.derive("u^2 + v = 0.5", variables="u,v")
    assert simulate(target, runs=3, phi="1, u^2, v", method="svm").e_in == 0


def test_fits_that_stop_short_are_counted():
    with pytest.warns(FitWarning, match="3 of 3"):
        assert simulate(CIRCLE, runs=3, degree=1, method="pla", max_updates=20).rows[0].stopped == 3


@pytest.mark.parametrize(
    ("target", "options", "message"),
    [
        ("x^2 + y^2 = 9", {}, "box="),
        ("x^2 + y^2 = k", {}, "no value"),
        (CIRCLE, {"noise": 10}, "probability"),
        (CIRCLE, {"box": (1, -1)}, "low end first"),
        (CIRCLE, {"box": (1, 2, 3)}, "such as -5,5,-5,5"),
        (CIRCLE, {"samples": 10**9}, "at most"),
        (CIRCLE, {"runs": 0}, "runs"),
        (CIRCLE, {"degree": []}, "empty"),
        (CIRCLE, {"degree": range(10**12)}, "at most"),
        (CIRCLE, {"phi": "1, ln(x1)"}, r"in run 1.*not a real number"),
        (CIRCLE, {"noise": 0.3, "method": "svm"}, "in run 1, under Φ2"),
    ],
)
def test_refusals(target, options, message):
    with pytest.raises(SymnltError, match=message):
        simulate(target, **options)


def test_the_table_is_the_first_runs_sample(cli, folder):
    line = "simulate", CIRCLE, "--samples", 30, "--noise", 0.1, "--seed", 4
    assert cli(*line, "-o", "s.csv").status == 0 and cli(*line, "--format", "csv").out == (folder / "s.csv").read_text()
    fitted = json.loads(cli("fit", "s.csv", "--method", "least-squares", "--format", "json").out)
    run = json.loads(cli(*line, "--runs", 1, "--format", "json").out)
    np.testing.assert_allclose(run["weights"], fitted["float_weights"])
    assert "CSV holds one sample" in cli(*line, "--runs", 2, "-o", "s.csv").err


def test_a_model_reads_its_own_table_back(cli, folder):
    cli("fit", "examples/staff.csv", "--save", "m.json")
    cli("simulate", "--model", "m.json", "--box", "2000,2020,50000,70000", "-o", "s.csv")
    assert (folder / "s.csv").read_text().startswith("year,salary,outcome\n")
    record = json.loads(cli("predict", "--model", "m.json", "--data", "s.csv", "--summary", "--format", "json").out)
    assert (record["samples"], record["mistakes"]) == (100, 0)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("more", ["--degree 1-3 --plot c.svg", "--method pla --max-updates 9", "--penalty 1"])
def test_steps_add_the_working(cli, folder, more, lang):
    line = "simulate", CIRCLE, "--noise", 0.1, "--runs", 2, "--lang", lang, *more.split()
    brief, worked = cli(*line), cli(*line, "--steps")
    assert worked.status == 0 and len(worked.out) > len(brief.out) > 0


def test_a_target_with_a_sine_lists_its_terms(cli):
    assert "--target-phi" in cli("simulate", "x2=sin(pi x1)").err
    table = np.loadtxt(
        cli("simulate", "x2=sin(pi x1)", "--target-phi", "x2,sin(pi x1)").out.splitlines()[1:], delimiter=","
    )
    assert (table[:, 2] == np.sign(table[:, 1] - np.sin(np.pi * table[:, 0]))).all()
