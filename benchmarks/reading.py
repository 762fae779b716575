"""From text to all the weights. Every equation is new, so no cache can help either side."""

import random
import statistics
from functools import partial

import symengine
import sympy as sp
from latex2sympy2 import LatexCalculator
from sympy.parsing.sympy_parser import convert_xor, parse_expr, standard_transformations

import symnlt
from benchmarks.harness import Row, best, each, in_turns
from symnlt.boundaries.contents import contents_of

X, Y = sp.symbols("x y")
PHI_2 = [1, X, Y, X**2, X * Y, Y**2]
rng = random.Random(7)


def numbers(count):
    return [rng.randint(2, 99) for _ in range(count)]


def medians(make, *readers, count=200):
    """Each reader's median time on the same texts."""
    texts = [make() for _ in range(count + 1)]
    return [statistics.median(each(reader, texts)[1:]) for reader in readers]


def ours(text):
    return symnlt.derive(text).weights


def conic_weights(expr):
    poly = sp.Poly(expr, X, Y)
    return [poly.coeff_monomial(term) for term in PHI_2]


def by_latex2sympy2(text, calculator=LatexCalculator()):  # noqa: B008
    equation = calculator.parse(text)
    return conic_weights(equation.lhs - equation.rhs)


def by_sympy(text):
    left, right = (
        parse_expr(side, transformations=(*standard_transformations, convert_xor)) for side in text.split("=")
    )
    return left - right


def by_symengine(text):
    left, right = map(symengine.sympify, text.split("="))
    return symengine.expand(left - right).as_coefficients_dict()


def document(name):
    """A megabyte of exercises, each with two sentences, three formulas that are no boundary and a new conic."""
    item = {"md": "- {}\n", "tex": "\\item {}\n", "html": "<li>{}</li>\n"}[name]
    wording = (
        r"Sketch the curve $\frac{{(x-{})^2}}{{{}}}+\frac{{(y+{})^2}}{{{}}}=1$, and mark its centre $(h, k)$ and its "
        r"foci. Then find the length $2a$ of its major axis, and check that $c^2=a^2-b^2$."
    )
    return "".join(item.format(wording.format(*numbers(4))) for _ in range(6000))[:1_000_000].rpartition("\n")[0]


def rows():
    def latex():
        a, b, c, d, e = numbers(5)
        return rf"\frac{{(x-{a})^{{2}}}}{{{b}}}+\frac{{(y+{c}x)^{{2}}}}{{{d}}}={e}"

    def plain():
        return "{}*(x+y-{})^2+(x-{}*y-{})^2={}".format(*numbers(5))

    def power():
        return "({}*x1+{}*x2-x3+{}*x4+x5-{})^10=1".format(*numbers(4))

    def product():
        return "({}*x1+x2-x3+{}*x4+1)^12*(x1-{}*x2+x3+x4-{})^12=1".format(*numbers(4))

    def long_sum():
        return "+".join(f"{rng.randint(1, 99)}*x^{i}*y^{j}" for i in range(100) for j in range(100)) + "=1"

    yield Row("LaTeX conic", "latex2sympy2, Poly", *medians(latex, ours, by_latex2sympy2), target=50)
    yield Row("plain conic", "parse_expr, Poly", *medians(plain, ours, lambda t: conic_weights(by_sympy(t))), target=3)
    times = medians(power, ours, lambda text: sp.expand(by_sympy(text)).as_coefficients_dict(), count=3)
    yield Row("power, 3,003 terms", "SymPy expand", *times, target=30)
    times = in_turns(lambda: ours(power()), lambda: by_symengine(power()), repeat=51)
    yield Row("power, 3,003 terms", "SymEngine", *times, target=1)
    yield Row("product of powers, 20,475 terms", "SymEngine", *medians(product, ours, by_symengine, count=2), target=2)
    yield Row("typed sum, 10,000 terms", "SymEngine", *medians(long_sum, ours, by_symengine, count=2))
    for name in ("md", "tex", "html"):
        seconds = best(partial(contents_of, document(name), f"sheet.{name}"), repeat=1)
        yield Row(f"1 MB of .{name}", "ten seconds", seconds, 10, target=1)
