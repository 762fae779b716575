"""Our own arithmetic on square roots, against SymPy's constructors and against mpmath."""

import operator
import random
from fractions import Fraction

import pytest
import sympy as sp

import symnlt
from symnlt.exact.assembly import power_of, product_of, sum_of
from symnlt.exact.surds import calculate, estimate, negated, quadratic_root

x, k = sp.symbols("x k")
NESTED = sp.sqrt(sp.Rational(1, 2) + sp.sqrt(2) / 4)


def surd(rng, roots):
    return sp.Add(*(sp.Rational(rng.randint(-9, 9) or 1, rng.randint(1, 6)) * root for root in roots))


def is_close(value, reference):
    return abs(sp.N(value - reference, 80, maxn=400)) <= 1e-22 * abs(sp.N(reference, 80, maxn=400))


@pytest.mark.parametrize("seed", range(40))
def test_arithmetic_agrees_with_sympy(seed):
    rng = random.Random(seed)
    a, b = (surd(rng, [sp.sqrt(n) for n in rng.sample([1, 2, 3, 6, 10, 15], rng.randint(1, 3))]) for _ in range(2))
    for way in (operator.add, operator.sub, operator.mul):
        assert calculate(way, a, b) == sp.expand(way(a, b))
    assert sp.expand(calculate(operator.truediv, a, b) * b) == a
    assert negated(a) == -a
    assert is_close(sp.Rational(estimate(a)), a)


def test_a_nested_root_with_fractions_under_it_squares_away():
    assert calculate(lambda r: (3 * r - 1) * (3 * r + 1), NESTED) == sp.Rational(7, 2) + 9 * sp.sqrt(2) / 4


@pytest.mark.parametrize("power", [1, 12, 40, 150])
def test_an_estimate_keeps_its_digits_however_much_cancels(power):
    small = sp.expand((sp.sqrt(2) - 1) ** power)
    reference = (sp.sqrt(2).evalf(300) - 1) ** power
    assert is_close(sp.Rational(estimate(small)), reference)
    assert is_close(sp.Rational(estimate(sp.sqrt(3 * small))), sp.sqrt(3 * reference))


def test_roots_that_cancel_in_disguise_are_zero():
    disguised = sp.sqrt(3 + 2 * sp.sqrt(2))
    assert calculate(operator.sub, disguised, 1 + sp.sqrt(2)) is sp.S.Zero
    assert estimate(disguised - 1 - sp.sqrt(2)) == Fraction(0)
    assert quadratic_root(3 + 2 * sp.sqrt(2)) == 1 + sp.sqrt(2)


@pytest.mark.parametrize("term", [sp.S.One, x, x**2, sp.cos(x), 1 / (1 + sp.sin(x))])
@pytest.mark.parametrize("weight", [0, 1, -1, sp.Rational(2, 3), 1 - sp.sqrt(5), -3 * NESTED / 2, k / (k + 1), sp.pi])
def test_assembled_expressions_are_those_that_sympy_builds(weight, term):
    weight = sp.S(weight)
    assert product_of(weight, term) == weight * term
    assert sum_of([product_of(weight, x * term), weight]) == weight * (x * term) + weight
    assert power_of(2 + term * x, sp.S.Half) == sp.sqrt(2 + term * x)


@pytest.mark.parametrize(
    "equation", ["9x^2+8xy-3y^2+3x-8y+3=0", "2x^2+xy+3y^2-x=5", "x^2/9-y^2/4=1", "x^2+2xy+y^2=x", "x^2+y^2=2x"]
)
def test_a_shapes_equations_need_no_further_evaluation(equation):
    shape = symnlt.classify(equation)
    for found in (shape.standard_form, shape.polar_form, *(shape.asymptotes or ()), *(shape.directrices or ())):
        for side in found.args:
            assert side == side.func(*side.args) if side.args else side.is_Atom
