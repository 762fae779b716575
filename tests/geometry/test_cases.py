"""Each table against the kind of the boundary itself, on a grid of values."""

import itertools
import random

import pytest
import sympy as sp

import symnlt
from symnlt import cases, classify, derive
from symnlt.typeset.sympy_text import code

R = sp.Rational
a, b, k = sp.symbols("a b k")
FAMILIES = [
    "x^2/(7-k)+y^2/(k-1)=1",
    "(k-1)x^2+(k^2-4)y^2+kx=1",
    "x^2/(|k|-2)+y^2/(5-k)=1",
    "x^2+y^2=sqrt(k)-1",
    "x^2+√2·kxy+2y^2=k-1",
    "x^2+ky^2+(k-1)z^2=k+1",
    "kx1^2+x2^2+x3^2+x4^2=k-2",
    "ax^2+2hxy+by^2=1",
    "x^2/a+y^2/b=c (a+b>0)",
    "|a|x^2+√2·by^2=1-a",
    "ax^2+by^2+cz^2=d",
    "ax^2+bxy+cy^2+dx+ey+f=0",
]


def holds(condition, values):
    return bool(condition.xreplace(values))


@pytest.mark.parametrize("text", FAMILIES)
def test_exactly_one_row_holds_and_it_is_right(text):
    boundary, rng = derive(text), random.Random(0)
    table, letters = cases(boundary), boundary.parameters
    grid = [{letters[0]: R(n, 2)} for n in range(-8, 18)] if len(letters) == 1 else []
    grid = grid or [{letter: sp.Integer(rng.randint(-2, 2)) for letter in letters} for _ in range(120)]
    for row in table:
        assert holds(row.condition & boundary.assumptions, row.sample)
    for values in grid + [row.sample for row in table]:
        if not holds(boundary.assumptions, values):
            continue
        (row,) = [row for row in table if holds(row.condition, values)]
        if row.kind == "undefined":
            with pytest.raises(symnlt.SymnltError, match="undefined"):
                boundary.subs(values)
            continue
        shape = classify(boundary.subs(values))
        assert row.kind == shape.kind
        sides = [side for side, when in row.sides if any(holds(sp.And(*each), values) for each in when)]
        assert sides == [shape.side]


def test_no_part_of_a_condition_is_redundant():
    boundary = symnlt.from_weights("a, b, k", phi="1, x^2, y^2").assume("a >= 0")
    grid = [
        dict(zip((a, b, k), map(sp.Integer, v), strict=True))
        for v in itertools.product(range(3), range(-2, 3), range(-2, 3))
    ]
    for row in cases(boundary):
        for part in row.condition.atoms(sp.Rel):
            without = row.condition.xreplace({part: sp.true})
            assert any(holds(without, values) != holds(row.condition, values) for values in grid), (row, part)


def table_of(text):
    return {row.kind: row.formula().text for row in cases(derive(text))}


def test_one_parameter_reads_as_intervals():
    assert table_of("x^2/(25-k)+y^2/(k-9)=1") == {
        "circle": "k = 17",
        "ellipse": "9 < k < 25, k ≠ 17",
        "hyperbola": "k < 9 or k > 25",
        "undefined": "k = 9 or k = 25",
    }
    assert table_of("x^2+(k-π)y^2=1 (k>π)") == {"circle": "k = 1 + π", "ellipse": "k ≠ 1 + π"}
    assert table_of("x^2/n+y^2/(2-n)=1 (n∈Z)") == {
        "circle": "n = 1",
        "hyperbola": "n < 0 or n > 2",
        "undefined": "n = 0 or n = 2",
    }


def test_the_lectures_question():
    table = table_of("w0+w1x1^2+w2x2^2")
    assert table["hyperbola"] == "w1·w2 < 0, w0 ≠ 0"
    assert table["whole space"] == "w0 = w1 = w2 = 0"


def test_one_kind_gives_geometry_in_the_parameters():
    shape = classify(derive("x^2/a^2+y^2/b^2=1 (a>b>0)"))
    c = sp.sqrt(a**2 - b**2)
    assert (shape.kind, shape.semi_axes, shape.foci, shape.eccentricity) == (
        "ellipse",
        (a, b),
        ((-c, 0), (c, 0)),
        c / a,
    )
    assert classify(derive("x^2+y^2=a^2 (a<0)")).radius == -a
    assert classify(derive("x^2/a^2-y^2=1")).semi_axes == (sp.Abs(a), 1)


def test_measures_that_turn_on_a_parameter_are_undecided():
    shape = classify(derive("x^2/a^2+y^2/b^2=1 (a>0, b>0, a≠b)"))
    assert shape.center == (0, 0)
    with pytest.raises(symnlt.Undecided, match="depends on the sign"):
        shape.foci  # noqa: B018
    with pytest.raises(symnlt.Undecided, match="tie the parameters"):
        classify(derive("x^2-y^2=a-b (a=b)")).standard_form  # noqa: B018


@pytest.mark.parametrize("text", [r"x^2\cos t+y^2=1", r"ax^2\cos t+y^2=1", "x^3+kx=y", "ax^2+πy^2=b"])
def test_undecided_names_the_way_on(text):
    with pytest.raises(symnlt.Undecided, match="subs"):
        cases(derive(text))


@pytest.mark.parametrize("text", ["kx^2=1 (k>1, k<0)", "ax^2=b (a>b>a)"])
def test_contradictory_conditions(text):
    with pytest.raises(symnlt.SymnltError, match="no real values"):
        cases(derive(text))


def test_classify_does_not_pick_one_of_several_kinds():
    with pytest.raises(symnlt.SymnltError, match="depends on k"):
        classify(derive("x^2+y^2=k"))


def test_whole_parameters_give_no_impossible_row():
    assert table_of("mx^2+ny^2=1 (m, n ∈ N^*)").keys() == {"circle", "ellipse"}
    with pytest.raises(symnlt.Undecided, match="no whole values"):
        cases(derive("x^2+(2k-1)y^2=m (k∈Z)"))


def test_a_measure_from_which_the_parameter_cancels():
    assert classify(derive("x^2+xy+2y^2+kx=1")).eccentricity == classify(derive("x^2+xy+2y^2=1")).eccentricity


def test_a_break_point_with_no_radical_form_survives_substitution_and_json():
    t = sp.Symbol("t")
    conditions = {row.kind: row.condition for row in cases(derive("x^2+(t^3-t-1)y^2=1"))}
    for condition in (conditions["hyperbola"], sp.sympify(code(conditions["hyperbola"]))):
        assert [bool(condition.subs(t, R(n, 100))) for n in (132, 133)] == [True, False]
    assert holds(conditions["hyperbola"], {t: sp.S.One})
