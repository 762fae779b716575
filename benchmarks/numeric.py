"""Labels and Z against the usual ways to get them. Every figure of ours is with exact signs."""

import subprocess
import sys
import time
import tracemalloc
from functools import partial, reduce

import numexpr
import numpy as np
import symengine
import sympy
from sklearn.preprocessing import PolynomialFeatures

import symnlt
from benchmarks.harness import Row, best, in_turns
from symnlt.numeric.horner import horner, run

SHAPES = [(2, 2, 10**7), (2, 10, 10**6), (10, 3, 500_000)]  # d, Q and rows
OTHER_SHAPES = [(3, 4, 2 * 10**6), (6, 2, 2 * 10**6), (5, 5, 300_000), (30, 2, 200_000), (1, 20, 3 * 10**6)]
CIRCLE = "x^2+y^2=1"
FIRST_CALL = """
import time, numpy, sympy, symnlt
boundary = symnlt.derive("2(x+y-3)^2+(x-y-4)^2=1")
expr, X = boundary.expr, numpy.random.default_rng(0).normal(size=({rows}, 2))
start = time.perf_counter()
{call}
print(time.perf_counter() - start)
"""

generator = np.random.default_rng(0)


def rows():
    for shape in SHAPES + OTHER_SHAPES:
        yield from labels(*shape, every_peer=shape in SHAPES)
    yield from first_calls()
    yield from hard_data()
    for dim, degree, size in SHAPES + OTHER_SHAPES:
        yield from transforms(dim, degree, size // 5)


def labels(dim, degree, size, every_peer):
    phi = symnlt.FeatureMap.polynomial(dim, degree)
    weights = generator.normal(size=phi.size)
    boundary = symnlt.from_weights(weights, phi=phi)
    X = generator.uniform(-1, 1, (size, dim))
    h = symnlt.lambdify(boundary)
    symnlt.lambdify(boundary, compiled=True).predict(X[:1])  # warm: the kernel is loaded, as long use would have it
    time.sleep(0.5)  # after the last peer's product, BLAS's threads go on spinning and would take a core
    answers, ours = h.predict(X), best(partial(h.predict, X), 9)
    work = f"`predict`, d = {dim}, Q = {degree}, {size:,} rows"

    def peer(name, scores, part=1):
        """Slow peers are timed on a part of the rows."""
        some = X[: size // part]
        assert (np.where(scores(some) > 0, 1, -1) == answers[: len(some)]).all(), name
        return Row(work, name, ours, part * best(lambda: np.where(scores(some) > 0, 1, -1), 3))

    variables = [symengine.Symbol(str(variable)) for variable in phi.variables]
    terms = list(zip(boundary.polynomial, weights.tolist(), strict=True))

    def nested(terms):
        monomials, coefficients = zip(*terms, strict=True)
        program = horner(monomials)
        return run(program.steps(coefficients), [variables[j] for j in program.variables] + [0] * program.registers)

    llvm = symengine.Lambdify(variables, [nested(terms)], backend="llvm")
    assert (np.where(llvm(X).ravel() > 0, 1, -1) == answers).all()
    calls = [h.predict, lambda X: np.where(llvm(X) > 0, 1, -1), h.decision_function, llvm]
    times = in_turns(*(partial(call, X) for call in calls), repeat=25, pick=min)
    yield Row(work, "SymEngine, LLVM, Horner form", *times[:2], 4)
    yield Row(work.replace("predict", "decision_function"), "SymEngine, LLVM, Horner form", *times[2:], 2)
    if every_peer:
        plain = sympy.lambdify(phi.variables, boundary.expr.evalf(17))
        yield peer("sympy.lambdify", lambda X: plain(*X.T), part=10 if degree > 2 else 1)
        names = [str(variable) for variable in variables]
        sums = [str(nested(terms[i : i + 150])) for i in range(0, len(terms), 150)]  # numexpr has 255 registers

        def blocked(X):
            return reduce(np.add, (numexpr.evaluate(text, dict(zip(names, X.T, strict=True))) for text in sums))

        yield peer("numexpr, Horner form", blocked)
        features = PolynomialFeatures(degree).fit(X[:1])
        yield peer("PolynomialFeatures @ w", lambda X: features.transform(X) @ weights, part=5)
        yield Row(work, "reading X once (`X.max()`)", ours, best(X.max))


def first_calls():
    def fresh(rows, call):
        command = [sys.executable, "-c", FIRST_CALL.format(rows=rows, call=call)]
        return min(float(subprocess.check_output(command)) for _ in range(3))

    for size in (100, 10**6, 10**7):
        ours = fresh(size, "symnlt.lambdify(boundary).predict(X)")
        theirs = fresh(size, "numpy.where(sympy.lambdify(boundary.phi.variables, expr)(*X.T) > 0, 1, -1)")
        yield Row(f"first call in a new process, {size:,} rows", "sympy.lambdify", ours, theirs, 1)
    X = generator.normal(size=(100, 2))
    for compiled, engine in [(False, "NumPy"), (True, "kernel")]:
        h = symnlt.lambdify(symnlt.derive("2(x+y-3)^2+(x-y-4)^2=1"), compiled=compiled)
        yield Row(f"100 rows of a conic, {engine}", "the budget", best(partial(h.predict, X), 2000), 50e-6, 1)


def hard_data():
    angle = generator.uniform(0, 2 * np.pi, 10**6)
    ring = np.column_stack([np.cos(angle), np.sin(angle)])
    circle = symnlt.lambdify(symnlt.derive(CIRCLE))
    yield Row("10⁶ points on a circle", "the budget", best(partial(circle.sign, ring), 1), 5, 1)

    X = generator.uniform(-2, 2, (10**7, 2))
    usual = best(partial(circle.predict, X))
    for name, equation, points in [
        ("near 10⁸", "(x-10^8)^2+(y-10^8)^2=1", lambda: X + 1e8),
        ("near 10²⁰⁰, whose squares overflow", "x^2+y^2=10^400", lambda: X * 1e200),
        ("with irrational weights", "sqrt(2)x^2+pi y^2=1", lambda: X),
    ]:
        ours = best(partial(symnlt.lambdify(symnlt.derive(equation)).predict, points()))
        yield Row(f"`predict`, 10⁷ rows {name}", "the unit circle near 0", ours, usual)

    def peak(call):
        tracemalloc.start()
        call()
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    boundary = circle.boundary
    plain = sympy.lambdify(boundary.phi.variables, boundary.expr)
    ours, theirs = peak(partial(circle.predict, X)), peak(lambda: np.where(plain(*X.T) > 0, 1, -1))
    yield Row("peak memory of `predict`, 10⁷ rows, with the answer", "sympy.lambdify", ours, theirs, unit="B")


def transforms(dim, degree, size):
    X = generator.uniform(-1, 1, (size, dim))
    ours = best(partial(symnlt.transform, X, symnlt.FeatureMap.polynomial(dim, degree)))
    for order, target in [("C", 3), ("F", 1)]:
        theirs = best(partial(PolynomialFeatures(degree, order=order).fit(X[:1]).transform, X), 3)
        work = f"`transform`, d = {dim}, Q = {degree}, {size:,} rows"
        yield Row(work, f'PolynomialFeatures, order="{order}"', ours, theirs, target)
