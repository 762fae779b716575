"""Vector notation beside the same score from SymPy's matrices."""

import json

import numpy as np
import pytest
import sympy as sp

import symnlt
from symnlt.cli.streams import flag

x, w, c = (sp.Matrix(sp.symbols(f"{name}1:4")) for name in "xwc")
b, k = sp.symbols("b k")
M, m = sp.Matrix([[4, 1, 0], [2, 3, 1], [0, 5, 3]]), sp.Matrix([1, 0, -2])
A = sp.Matrix(3, 3, lambda i, j: sp.Symbol(f"A{i + 1}{j + 1}"))
TALL = M.col_join(sp.ones(1, 3))


@pytest.mark.parametrize(
    ("text", "options", "score"),
    [
        (r"\vec w\cdot\vec x+b", {"dim": 3}, w.dot(x) + b),
        (r"\langle w, x-c\rangle=b", {"dim": 3}, w.dot(x - c) - b),
        ("𝐰ᵀ𝐱 < 2", {"dim": 3}, 2 - w.dot(x)),
        ("||x-c||^2=b", {"dim": 3}, (x - c).dot(x - c) - b),
        (r"\frac12x^TAx-k\cdot w\cdot x", {"dim": 3}, x.dot(A * x) / 2 - k * w.dot(x)),
        (r"(x-\nu)^\top S^{-1}(x-\nu)=7", {"let": {"S": M, "ν": m}}, (x - m).dot(M.inv() * (x - m)) - 7),
        (r"x^T(S+kI)^{-1}x", {"let": {"S": np.array(M, int)}}, x.dot((M + k * sp.eye(3)).inv() * x)),
        (r"x^TS^TS^2x=|S|", {"let": {"S": str(M.tolist())}}, x.dot(M.T * M**2 * x) - M.det()),
        (r"\|Sx-(1,1,1,1)\|_2^2", {"let": {"S": TALL}}, sum(e**2 for e in TALL * x - sp.ones(4, 1))),
        (r"\lVert x\rVert^2_S=1", {"let": {"S": M}}, x.dot(M * x) - 1),
        ("v·x=v_3+k", {"let": {"v": "(1, 0, -2)", "k": 0.5}}, m.dot(x) + sp.Rational(3, 2)),
        (r"\sum_{i=1}^n w_ix_i=n", {"dim": 3}, w.dot(x) - 3),
        (r"\sum_{i,j}A_{ij}x_ix_j", {"let": {"A": M}}, x.dot(M * x)),
        (r"\sum_{i<j}x_ix_j+1", {"dim": 3}, x[0] * x[1] + x[0] * x[2] + x[1] * x[2] + 1),
        (r"\prod_{i=1}^{2}(x_{i+1}-ix_i)", {}, (x[1] - x[0]) * (x[2] - 2 * x[1])),
        ("x_3=x_1^n", {"let": {"n": 4}}, x[2] - x[0] ** 4),
    ],
)
def test_score(text, options, score):
    assert sp.cancel(symnlt.derive(text, **options).expr - score) == 0


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("w^Tx=1", {}, "--dim 2, or give values with --let"),
        ("w^Tx=1", {"dim": 2, "let": {"w": [1, 2, 3]}}, "3 entries cannot multiply"),
        (r"\|x-1\|^2=1", {"dim": 2}, "adds a vector of 2 entries and a number"),
        (r"\|x-x_1\|^2=1", {"dim": 2}, "no names of their own"),
        (r"\mathbf{x}^2=1", {"dim": 2}, "no powers"),
        (r"\mathbf{w}\times\mathbf{x}=1", {"dim": 3}, "cannot multiply"),
        ("x^TA^{-1}x=1", {"let": {"A": [[1, 2], [2, 4]]}}, "no inverse"),
        ("x^Tx=1", {"dim": 2, "let": {"A": [[1, 2], [2, 4]]}}, "no vector or matrix A"),
        ("w^Tx=w_3", {"let": {"w": [1, 2]}}, "no entry 3"),
        (r"\sum_i x_i^2+x_i=1", {"dim": 2}, "outside the sum"),
        ("x^Tx=k (k>0)", {"dim": 2, "let": {"k": -1}}, "breaks the side condition"),
        ("y=(0,5)x", {}, "write a point"),
        ("x^TAx=1", {"dim": 9000}, "limit"),
        (r"\sum_{i=1}^{99999999}x^2=y", {}, "limit"),
    ],
)
def test_refusal(text, options, words):
    with pytest.raises(symnlt.SymnltError) as refusal:
        symnlt.derive(text, **options)
    assert words in refusal.value.message(flag)


def test_the_command_line_shows_what_was_typed_and_what_it_comes_to(cli):
    arguments = "derive", "x^TAx=k", "--let", "A=[[2,1],[1,2]],k=3"
    shown = cli(*arguments).out
    assert all(part in shown for part in ["xᵀAx = k", "A = [2, 1; 1, 2]", "x1(2x1 + x2) + x2(x1 + 2x2) = 3"])
    assert json.loads(cli(*arguments, "--format", "json").out)["weights"] == ["-3", "0", "0", "2", "2", "2"]


def test_equations_weights_and_facts_mix_in_a_batch(cli):
    run = cli(
        "derive",
        "y=kx",
        "--weights",
        "k,0,0,1,0,1",
        "--given",
        "circle; centre (0,0); radius 2",
        "--let",
        "k=-1",
        "--format",
        "json",
    )
    assert [json.loads(line)["weights"][:2] for line in run.out.splitlines()] == [["0", "1"], ["-1", "0"], ["-4", "0"]]


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["--weights", "0.6,-1,-2", "--phi", "1,x1^2,x2^2"], "(0.6, -1, -2)"),
        (["--weights", "3/5,-1,-2", "--phi", "1,x1^2,x2^2"], "(3/5, -1, -2)"),
        (["0.25x+y/3=k", "--let", "k=1"], "(-1, 0.25, 1/3)"),
    ],
)
def test_numbers_are_shown_as_they_were_typed(cli, arguments, shown):
    assert shown in cli("classify", *arguments).out


def test_an_inverse_with_huge_entries_is_refused_unworked():
    matrix = [[(i + 2) ** (600 + j) for j in range(20)] for i in range(20)]
    with pytest.raises(symnlt.SymnltError, match="5,000 digits"):
        symnlt.derive("x^T A^{-1} x=1", let={"A": matrix})
