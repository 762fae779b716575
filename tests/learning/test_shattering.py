import json
import pickle
from itertools import product
from math import comb

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from scipy.optimize import linprog

from symnlt import SymnltError, explain, limits, shatter


def occurs(Z, labels):
    return (
        linprog(np.zeros(Z.shape[1]), -Z * np.array(labels)[:, None], -np.ones(len(Z)), bounds=(None, None)).status == 0
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("phi", ["1, x1, x2", "x1, x2, x1x2", "1, x1^2, x2^2, |x1-x2|", "1, x1, 2x1"])
def test_the_count_is_that_of_a_linear_programme_for_each_labelling(phi, seed):
    result = shatter(np.random.default_rng(seed).integers(-2, 3, (6, 2)), phi=phi)
    Z = np.array([result.phi.at(point) for point in result.points], float)
    assert result.dichotomies == 2 * sum(occurs(Z, (1, *rest)) for rest in product([1, -1], repeat=5))
    assert result.rank == np.linalg.matrix_rank(Z) and not occurs(Z, result.labelling)
    assert all(witness.multiplier > 0 for witness in result.certificate)
    assert not sum(float(w.multiplier) * w.sign * Z[w.row] for w in result.certificate).any()


def test_the_threshold_functions_of_four_bits():
    assert shatter(list(product([0, 1], repeat=4)), 1).dichotomies == 1882


def test_sixteen_points_in_general_position_have_covers_count():
    result = shatter(np.random.default_rng(0).random((16, 2)), 3)
    assert result.dichotomies == result.most == 2 * sum(comb(15, k) for k in range(10))


@pytest.mark.parametrize("corners", [5, 6, 8])
def test_a_conic_changes_sign_at_most_four_times_round_a_circle(corners):
    points = [(sp.cos(2 * sp.pi * k / corners), sp.sin(2 * sp.pi * k / corners)) for k in range(corners)]
    result = shatter(points)
    assert result.dichotomies == 2 * sum(comb(corners, changes) for changes in (0, 2, 4))
    assert result.shattered == (corners == 5) == (result.labelling is None)


def test_nearly_in_line_is_not_in_line():
    line = [(0, 0), (1, 0), (0, 1), (2, 3), (3, 5)]  # the last two are in line with (1, 1)
    assert shatter([*line, (1, 1)], 1).dichotomies == 30
    assert shatter([*line, (1, 1 + sp.Rational(1, 10**120))], 1).dichotomies == 32


def test_a_number_line_text_and_a_table():
    assert shatter([1, 2, 3, 4], 2).dichotomies == shatter("(1) (2) (3) (4)").dichotomies == 14
    table = pd.DataFrame({"x2": [1, 1, 1], "x1": [0.1, 0.2, 0.3]})
    assert shatter(table, phi="1, x1, x1^2").shattered
    assert pickle.loads(pickle.dumps(result := shatter(table, 1))) == result and result.dichotomies == 6


def test_past_the_limit_there_is_a_proof_but_no_count(cli, monkeypatch):
    monkeypatch.setattr(limits, "SHATTER_CASES", 2)
    done = cli("shatter", "(0,0) (1,1) (0,1) (1,0)", "--degree", 1)
    assert done.status == 3 and "not counted; at most 14 of 16" in done.out and "-z1 - z2 + z3 + z4 = 0" in done.out


@pytest.mark.parametrize(
    ("points", "options", "message"),
    [
        ([], {}, "no points"),
        ([(0, 0), (1,)], {}, "point 2 has 1"),
        ("(a, 0)", {}, "letter"),
        (np.zeros((10**5, 2)), {}, "limit"),
        ([(0, 0)], {"degree": 1000}, "terms"),
        ([(k, sp.sqrt(2)) for k in range(17)], {}, "irrational"),
        ([(0, 0)], {"phi": "1, ln(x1)"}, "undefined"),
    ],
)
def test_refusals(points, options, message):
    with pytest.raises(SymnltError, match=message):
        shatter(points, **options)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("points", ["(0,0) (1,1) (0,1)", "(0,0) (1,1) (2,2) (√2,0)", "(0,0) (1,1) (0,1) (1,0)"])
def test_steps_add_the_working(points, lang):
    brief, worked = (explain(shatter(points, 1), lang=lang, steps=steps).markdown() for steps in (False, True))
    assert len(worked) > len(brief) > 0


def test_the_verb_takes_a_file_or_single_points(cli, folder):
    (folder / "p.csv").write_text("x1,x2\n\n0,0\n1,1\n5,0\n2,2\n")
    record = json.loads(cli("shatter", "--data", "p.csv", "--degree", 1, "--format", "json").out)
    assert (record["shattered"], record["dichotomies"], record["labelling"]) == (False, 12, [1, -1, 1, 1])
    assert [(w["line"], w["multiplier"]) for w in record["certificate"]] == [(3, "1"), (4, "2"), (6, "1")]
    assert "4 of 4" in cli("shatter", "--point", "-1,0", "--point", "1/3,2").out
    assert "in one way" in cli("shatter").err


def test_points_are_shown_as_they_were_written():
    assert "(0.5, 0.5)" in explain(shatter(np.array([[0, 0], [0.5, 0.5], [1, 1]]), 1)).text()
    assert "(1/2, 1/2)" in explain(shatter("(0, 0) (1/2, 1/2) (1, 1)", 1)).text()
