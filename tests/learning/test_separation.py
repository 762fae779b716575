from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import prod

import numpy as np
import pytest
import sympy
from hypothesis import given, settings, strategies as st

from symnlt import SymnltError, Undecided, separate
from symnlt.learning.separation import gordan


def terms(point, degree):
    exact = [1, *(Fraction(str(x)) for x in point)]
    return [prod(factors) for factors in combinations_with_replacement(exact, degree)]


def proved(X, y):
    """Checks both halves of the proof in plain fractions, and gives the degree."""
    result = separate(X, y)
    weights = [Fraction(w.p, w.q) for w in result.boundary.weights]
    for point, sign in zip(X, y, strict=True):
        assert sign * sum(w * z for w, z in zip(weights, terms(point, result.degree), strict=True)) > 0
    assert result.certificate and all(witness.multiplier > 0 for witness in result.certificate)
    rows = [[w.multiplier * int(y[w.row]) * z for z in terms(X[w.row], result.degree - 1)] for w in result.certificate]
    assert not any(map(sum, zip(*rows, strict=True)))
    return result.degree


@pytest.mark.parametrize("dim", [1, 2, 3, 4])
def test_parity_needs_full_degree(dim):
    X = list(product([0, 1], repeat=dim))
    assert proved(X, [(-1) ** sum(point) for point in X]) == dim


@pytest.mark.parametrize("changes", [1, 2, 9, 30])
def test_on_a_line_the_degree_is_the_number_of_changes(changes):
    y = [(-1) ** (i // 2) for i in range(2 * changes + 2)]
    assert proved([[1990 + i] for i in range(len(y))], y) == changes


@pytest.mark.parametrize(("offset", "degree"), [("1e-30", 1), ("0", 2), ("-1e-30", 2)])
def test_a_gap_that_floats_cannot_see(offset, degree):
    X = [[0, 0], [2, 2], [2, 0], [1, 1 + Fraction(offset)]]
    assert proved(X, [-1, -1, -1, 1]) == degree


def test_decimals_are_taken_as_written():
    assert proved([[0.1, 0.2], [0.2, 0.4], [0.3, 0.6], [0.7, 0.1]], [1, -1, 1, 1]) == 2


def test_random_labels_on_full_floats():
    random = np.random.default_rng(0)
    assert proved(random.normal(size=(60, 2)).tolist(), random.choice([-1, 1], 60).tolist()) >= 4


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.dictionaries(st.tuples(st.integers(0, 4), st.integers(0, 4)), st.sampled_from([-1, 1])))
def test_any_labelling_of_a_grid(labelled):
    labelled |= {(0, 0): 1, (2, 1): -1}
    assert proved(list(labelled), list(labelled.values())) >= 1


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.tuples(st.sampled_from([-1, 1]), *[st.integers(-3, 3)] * 3), min_size=1, max_size=12), st.booleans())
def test_gordan_from_any_guess(rows, everything):
    found = gordan(rows, range(len(rows)) if everything else [], lambda _: None)
    if found.weights is None:
        assert min(found.multipliers.values()) > 0
        assert not any(sum(a * rows[i][j] for i, a in found.multipliers.items()) for j in range(4))
    else:
        assert all(sum(w * z for w, z in zip(found.weights, row, strict=True)) > 0 for row in rows)


def test_a_point_with_both_labels_is_named():
    with pytest.raises(SymnltError, match=r"rows 0 and 2 .*\(0, 2.5\) is labelled O and X"):
        separate([[0.0, 2.5], [1, 1], [-0.0, 2.5]], ["O", "O", "X"])


@pytest.mark.parametrize(("budget", "message"), [({"max_degree": 2}, "above 2"), ({"effort": 1e-9}, "ran out")])
def test_past_its_budget_it_is_undecided(budget, message):
    with pytest.raises(Undecided, match=message):
        separate([[0, 0], [1, 1], [2, 2], [3, 3]], [1, -1, 1, -1], **budget)


def test_two_classes_of_several_keep_their_rows():
    result = separate([[0], [5], [1], [2]], ["a", "c", "b", "a"], classes=("a", "b"))
    assert (result.degree, [witness.row for witness in result.certificate]) == (2, [0, 2, 3])


def test_an_irrational_point_is_refused_by_its_row():
    with pytest.raises(SymnltError, match=r"row 1.*irrational"):
        separate([[0, 0], [sympy.sqrt(2), 1]], [1, -1])
