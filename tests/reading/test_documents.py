"""Each document beside the lines and scores of its boundaries. None stands for a refusal."""

import json
from pathlib import Path

import pytest
import sympy as sp

from symnlt.boundaries.contents import contents_of, derive_file
from symnlt.errors import SymnltError

MARKDOWN = r"""# Conics, at $3 a page and $4 for two

$\newcommand{\half}[1]{\frac{#1}{2}}$ The foci are $(\pm c, 0)$, with $c^2=a^2-b^2$ and $x=3$.

- $x^2+3y^2=12$
  - `$x=y^2$` and <!-- $x=y^3$ --> $\half{x^2}=y$
1. x^2 - y^2 = 5

| n | curve | marks |
|---|---|---|
| 2 | $-y^2=x$ | -3 |

Then
\[ x^2
+ y^2
=
7 \]

    $x=y^4$

> $$\begin{aligned} y &= (x+1)^2 \\
> &= x^2+2x+1 \end{aligned}$$

```math
xy=6
```
See [it](http://example.org/?x=1&y=2), as $(x+1)^2=x^2+2x+1$ and $y=f(x)$, but $y>1/x$.
"""
LATEX = r"""\newcommand\conic[2][1]{#2x^2+y^2=#1}
\def\be{\begin{equation}}\def\ee{\end{equation}}\def\n{12}
\begin{document}
\item $\conic{3}$ costs 5\%, $\conic[4]{2}$ % $y=x^9$
\be x^2 % a remark
% and another
 -y=1 \ee
{\renewcommand{\n}{5} $y=\n x$} $y=\frac\n5x$
\begin{verbatim}
$y=x^8$
\end{verbatim} \verb|$y=x^7$| \iffalse $y=x^6$ \fi
\begin{align}
y &= x^3 \\ &\quad - 2x && \text{by part } 2 \\
-x^2 &= y & xy &= 2
\end{align}
\begin{tabular}{cc} 3 & $-x=y^2$ \\ \end{tabular}
\[ \left\{\begin{array}{l} x+y=1 \\ x-y=2 \end{array}\right. \]
$y=\unknown x$
\end{document}
$y=x^5$
"""
HTML = r"""<style>p { content: "$y=x^9$" }</style>
<p>Draw \(x^2<y\), not <code>$y=x^8$</code>.<!-- $y=x^7$ -->
<table><tr><td>3<td>x<sup>2</sup> + y<sup>2</sup> = 3<td>-1</table>
<span class="katex"><math><semantics><mrow><mi>x</mi><mi>y</mi><mo>=</mo><mn>4</mn></mrow>
<annotation>xy=4</annotation></semantics></math><span class="katex-html"><span>xy=4</span></span></span>
<p><script type="math/tex">y<x^3</script>
<math><mtable>
<mtr><mtd><mi>y</mi></mtd><mtd><mo>=</mo><mn>2</mn><mi>x</mi></mtd><mtd><mtext>Halve it</mtext></mtd></mtr>
<mtr><mtd><mi>y</mi></mtd><mtd><mo>=</mo><mn>5</mn><mi>x</mi></mtd></mtr></mtable></math>
"""
CELLS = [
    {"cell_type": "markdown", "source": ["$\\def\\k{3}$\n", "- $y=\\k x^2$"]},
    {"cell_type": "code", "source": ["# $y=x^9$"]},
    {"cell_type": "markdown", "source": "And $xy=\\k$"},
]
DOCUMENTS = [
    (
        "a.md",
        MARKDOWN,
        "5:x**2+3*y**2-12 6:x**2/2-y 7:x**2-y**2-5 11:-y**2-x 14:x**2+y**2-7 21:y-(x+1)**2 25:x*y-6 27:None",
    ),
    (
        "a.tex",
        LATEX,
        "4:3*x**2+y**2-1 4:2*x**2+y**2-4 5:x**2-y-1 8:y-5*x 8:y-12*x/5 13:y-x**3+2*x 14:-x**2-y 14:x*y-2 16:-x-y**2 "
        "17:x+y-1 17:x-y-2 18:None",
    ),
    ("a.html", HTML, "2:y-x**2 3:x**2+y**2-3 4:x*y-4 6:x**3-y 8:y-2*x 9:y-5*x"),
    ("a.ipynb", json.dumps({"cells": CELLS}, indent=1), "7:y-3*x**2 18:x*y-3"),
    (
        "a.txt",
        "Sheet two\nx^2+y^2\n+4x=1\ny=x^2+\n3x\nxy\n=2\nx^2-y",
        "2:x**2+y**2+4*x-1 4:y-x**2-3*x 6:x*y-2 8:x**2-y",
    ),
    ("a.txt", "x^2+y^2\n-4x=1\n\nx^2-y\n\n-4x=y\n-x^2=y", "1:None 4:x**2-y 6:-4*x-y 7:-x**2-y"),
    ("a.txt", "- x^2=y\n- y^2=x\n\n(x+1)\n(y+1)=2\n\nu^2=v", "1:None 2:None 4:None 7:None"),
    ("a.md", "x^2+y^2\n+ 4x=1\n\n$x^2\n+ y^2=1$", "1:x**2+y**2+4*x-1 5:None"),
    ("a.md", "$$x^2+y^2$$\n\n$$-4x=1$$\n\nand $y=x^2$ + 1, or $y=x^2$ for $x>0$", "1:None 5:None 5:None"),
    ("a.tex", r"$y=\begin{cases} x^2 & x>0 \\ 0 & x<0 \end{cases}$", "1:None"),
    ("a.md", "The circle $x^2+y^2$ = 4, when $x$ = 1.", "1:None"),
    ("a.tex", r"$x=y=2$, $y = 3 \quad x$, $y=2\text{ m }+x$", "1:None 1:None 1:None"),
    ("a.tex", "A stray $ sign.\n\nThen $y=x^2 \\implies 2y=2x^2$.", "3:y-x**2 3:2*y-2*x**2"),
]


@pytest.mark.parametrize(("name", "text", "expected"), DOCUMENTS, ids=[name for name, *_ in DOCUMENTS])
def test_each_boundary_is_found_whole_and_in_order(name, text, expected):
    entries = contents_of(text, name).entries
    found = [(line, None if isinstance(entry, SymnltError) else entry.expr.expand()) for line, entry in entries]
    pairs = [pair.split(":") for pair in expected.split()]
    assert found == [(int(line), None if score == "None" else sp.expand(score)) for line, score in pairs]


@pytest.mark.parametrize("tail", ["$, where $a>b>0$", "$ (a>b>0)", r", \quad a>b, b>0$", "$ $(a>b>0)$ and $c>0$"])
def test_conditions_stay_with_their_equation(tail):
    a, b = sp.symbols("a b")
    (boundary,) = contents_of("An ellipse is $ax^2+by^2=1" + tail, "a.md").boundaries
    assert boundary.assumptions == (a > b) & (b > 0)


def test_the_python_function(folder):
    Path("a.md").write_text("Let $a=2$.\n\n- $u^2=v$\n- $u=v^$\n")
    with pytest.raises(SymnltError, match=r"a\.md, line 4: an exponent") as refusal:
        derive_file("a.md", variables="u, v")
    assert (refusal.value.origin.file, refusal.value.origin.line) == ("a.md", 4)
    contents = derive_file("a.md", variables="u, v", strict=False)
    assert (contents.lines, contents.passed_over) == ([3], (1,))
    assert contents.record()["boundaries"][0]["weights"] == ["0", "0", "-1", "1", "0", "0"]


def test_a_bulleted_worksheet_gives_the_handout_of_its_equations(cli, folder):
    Path("sheet.md").write_text("# Sheet\n\nName each curve in $x$ and $y$.\n\n- $x^2+y^2=49$\n- $y^2=12x$\n")
    run = cli("notes", "--file", "sheet.md")
    assert (run.status, run.err) == (0, "symnlt: passed over 2 formulas that are no boundary, on line 3\n")
    assert run.out == cli("notes", "x^2+y^2=49", "y^2=12x").out
    assert "circle" in run.out


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.tex", "\n\\def\\a{\\a}$\\a$", "a.tex, line 2: macros are nested"),
        ("a.tex", r"\def\a#1{#1#1#1#1#1#1#1#1}" + r"\a{" * 12 + "x" * 99 + "}" * 12, "limit for macros"),
        ("a.tex", r"\def\a#1{#1}\a{x", "never closed"),
        ("a.html", "<math>" + "<mrow>" * 200, "nested more than 100"),
        ("a.ipynb", '{"cells": [3]}', "not a Jupyter notebook"),
        ("a.md", " " * 20_000_001, "the limit is 20,000,000"),
    ],
    ids=lambda value: value[:12],
)
def test_limits_and_damage(name, text, words):
    with pytest.raises(SymnltError) as refusal:
        contents_of(text, name)
    assert words in str(refusal.value)
