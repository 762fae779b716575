import math
import pickle
import subprocess
import sys
from itertools import combinations_with_replacement

import mpmath
import pytest

from symnlt import SymnltError, price


def bound(d_vc, samples, delta=0.05):
    growth = min(mpmath.mpf(2 * samples) ** d_vc + 1, mpmath.mpf(2) ** (2 * samples))
    return mpmath.sqrt(8 / mpmath.mpf(samples) * mpmath.log(4 * growth / delta))


@pytest.mark.parametrize(("dim", "degree"), [(1, 0), (1, 7), (2, 10), (3, 4), (6, 3)])
def test_counts_agree_with_listing_the_terms(dim, degree):
    terms = len(list(combinations_with_replacement(range(dim + 1), degree)))
    cost = price(dim, degree, samples=10)
    assert (cost.terms, cost.d_tilde, cost.d_vc, cost.memory) == (terms, terms - 1, terms, 80 * terms)


@pytest.mark.parametrize(("dim", "degree"), [(1, 0), (2, 2), (2, 50), (10, 10)])
@pytest.mark.parametrize("samples", [1, 5, 1000, 10**9])
def test_the_bound_is_the_stated_formula(dim, degree, samples):
    cost = price(dim, degree, samples, delta=0.01)
    assert cost.bound == pytest.approx(float(bound(cost.d_vc, samples, 0.01)), rel=1e-12)


@pytest.mark.parametrize(("dim", "degree", "epsilon"), [(1, 0, 0.9), (9, 1, 0.05), (2, 10, 0.1), (5, 5, 0.01)])
def test_samples_needed_is_the_least(dim, degree, epsilon):
    cost = price(dim, degree, epsilon=epsilon)
    assert bound(cost.d_vc, cost.samples_needed) <= epsilon < bound(cost.d_vc, cost.samples_needed - 1)


def test_huge_maps_are_counted_exactly():
    cost = price(1000, 1126, samples=10**6)
    assert cost.terms == math.factorial(2126) // math.factorial(1000) // math.factorial(1126)
    assert cost.bound > 1
    n = mpmath.mpf(cost.samples_needed)
    assert float(mpmath.sqrt(8 / n * cost.d_vc * mpmath.log(2 * n))) == pytest.approx(0.1, rel=1e-10)
    assert pickle.loads(pickle.dumps(cost)) == cost


def test_a_table():
    assert [row.d_tilde for row in price(2, range(1, 5))] == [2, 5, 9, 14]


def test_a_typed_map_pays_for_its_rank():
    cost = price(phi="1, x1^2, x2^2, x1^2+x2^2", samples=100)
    assert (cost.terms, cost.d_vc, cost.memory) == (4, 3, 3200)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dim": 0, "degree": 1}, "dimension"),
        ({"dim": 2, "degree": -1}, "degree"),
        ({"dim": 2, "degree": 1.5}, "whole number"),
        ({"dim": 2}, "needs the dimension"),
        ({"dim": 2, "degree": 2, "samples": 0}, "samples"),
        ({"dim": 2, "degree": 2, "delta": 1}, "delta"),
        ({"dim": 2, "degree": 2, "epsilon": math.nan}, "epsilon"),
        ({"dim": 2, "degree": 2, "phi": "1, x1"}, "not both"),
        ({"dim": 10**9, "degree": 10**9}, "the most that symnlt counts"),
        ({"dim": 2, "degree": range(10**12)}, "table"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(SymnltError, match=message):
        price(**options)


def test_the_command_loads_no_heavy_library():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "symnlt", "price", "--dim", "2", "--degree", "10", "--steps"],
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert "65" in run.stdout
    assert not {"sympy", "numpy", "flint"} & {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
