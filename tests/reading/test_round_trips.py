"""Generated equations: what is printed is read back, and two other readers agree."""

import json

import pytest
import sympy as sp
from hypothesis import given, settings, strategies as st

import symnlt
from symnlt.boundaries import cross_check
from symnlt.typeset import printing, sympy_text

x, y = sp.symbols("x y")
LETTERS = sp.symbols("a b c e f m n s E I T lambda gamma k1 a12 wtilde0 aprime")
constants = st.one_of(
    st.fractions(-99, 99, max_denominator=2000).map(sp.Rational),
    st.sampled_from([*LETTERS, sp.sqrt(2), sp.cbrt(3), sp.pi, sp.cos(sp.pi / 9), sp.sin(LETTERS[0]), 1 + sp.sqrt(5)]),
)
nonzero = constants.filter(lambda value: value != 0)
weights = st.one_of(
    constants,
    st.builds(lambda a, b, c: a * b * c, constants, constants, constants),
    st.builds(lambda a, b, c: (a - b) / c, constants, constants, nonzero),
    st.builds(lambda a, b: a / (b**2 + 1), constants, constants),
)


def same(got, want):
    point = {symbol: sp.Rational(5 + 3 * i, 7) for i, symbol in enumerate(LETTERS)}
    return all(abs((a - b).evalf(50, subs=point)) < 1e-35 for a, b in zip(got, want, strict=True))


@settings(max_examples=60)
@given(st.lists(weights, min_size=6, max_size=6))
def test_printing_then_reading_gives_the_same_weights(values):
    boundary = symnlt.from_weights(values, variables="x, y")
    for form in boundary.formula():
        assert same(symnlt.derive(f"0x + {form}", degree=2).weights, values), form
    for form in printing.vector(boundary.weights):
        assert same(symnlt.from_weights(form).weights, values), form
    assert same([sp.sympify(sympy_text.code(weight)) for weight in boundary.weights], values)


def test_json_keeps_letters_that_sympy_has_other_uses_for(cli):
    record = json.loads(cli("derive", r"Ex^2+Ny+\lambda=I", "--format", "json").out)
    e, n, lam, i = sp.symbols("E N lambda I")
    assert [sp.sympify(weight) for weight in record["weights"]] == [lam - i, 0, n, e, 0, 0]


def combined(parts):
    pairs = st.tuples(parts, parts)
    return st.one_of(
        pairs.map(lambda p: (f"{p[0][0]}+{p[1][0]}", p[0][1] + p[1][1])),
        pairs.map(lambda p: (rf"{p[0][0]}-\left({p[1][0]}\right)", p[0][1] - p[1][1])),
        pairs.map(lambda p: (rf"({p[0][0]}) \cdot ({p[1][0]})", p[0][1] * p[1][1])),
        parts.map(lambda p: (f"3({p[0]})^{{2}}", 3 * p[1] ** 2)),
        parts.map(lambda p: (rf"\frac{{{p[0]}}}{{7}}", p[1] / 7)),
    )


d, e = sp.symbols("d e")
LEAVES = [
    ("x", x),
    ("2y", 2 * y),
    ("xy", x * y),
    ("dx", d * x),
    ("e", e),
    ("0.3", sp.Rational(3, 10)),
    (r"\sqrt{2}", sp.sqrt(2)),
]
latex = st.recursive(st.sampled_from(LEAVES), combined, max_leaves=5)


@settings(max_examples=25)
@given(latex, latex)
def test_generated_latex_against_sympy_and_latex2sympy2(left, right):
    boundary = symnlt.derive(f"x+{left[0]}={right[0]}", cross_check=True)
    assert sp.expand(boundary.expr - (x + left[1] - right[1])) == 0
    assert boundary.cross_check == "agrees"


@pytest.mark.parametrize("text", ["x'^2+Ey'=I", "C: x1^10 <= 2x2.", r"\alpha x=\tilde{w}_0y (\alpha>0)"])
def test_the_second_reader_is_spared_its_known_faults(text):
    assert symnlt.derive(text, cross_check=True).cross_check == "agrees"


@pytest.mark.parametrize("text", ["x²=y", "sqrt(2)x=y", r"\sqrt[3]{-2}x=y", "1e-3x=y", "x^2_1=1"])
def test_what_the_second_reader_cannot_check(text):
    assert symnlt.derive(text, cross_check=True).cross_check.startswith("cannot check")


def test_a_disagreement_is_undecided(cli, monkeypatch):
    monkeypatch.setattr(cross_check, "_score", lambda boundary: x - 2 * y)
    status, out, err = cli("derive", "x=y", "--cross-check")
    assert (status, out) == (3, "")
    assert "disagrees" in err


@pytest.mark.parametrize(
    "text", ["3e40x=y/2e30", "1.25e-30x=(1e20)^2y", "(" + "+".join(f"(x-{n})^2" for n in range(9)) + ")/7=y"]
)
def test_long_forms_are_shortened_and_still_read_back(text):
    boundary = symnlt.derive(text)
    for form in (*printing.equation(boundary.source), *boundary.formula()):
        assert "0" * 16 not in form
        assert symnlt.derive(form).weights == boundary.weights


def test_matrices_are_printed_as_matrices():
    source = symnlt.derive(r"\begin{pmatrix}2&3\end{pmatrix}\begin{pmatrix}x\\y\end{pmatrix}=1").history.rewriting.typed
    assert printing.equation(source).text == "[2, 3]·[x; y] = 1"
    assert symnlt.derive(printing.equation(source).latex).weights == (-1, 2, 3)
