"""The experiments of a course: `simulate` against the loop that a student writes with scikit-learn, and `shatter`.

The loop calls the estimator directly, with no Pipeline. A row is refused if the two disagree about the mean E_out.
"""

from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

import symnlt
from benchmarks.harness import Row, best

PEERS = {
    "least-squares": LinearRegression(fit_intercept=False),
    "logistic": LogisticRegression(C=np.inf, fit_intercept=False),
}
SETTINGS = [
    ("least-squares", 1000, 1, 1000),
    ("least-squares", 1000, 2, 1000),
    ("least-squares", 100, 5, 300),
    ("logistic", 1000, 2, 200),
]


def loop(method, samples, degree, runs):
    """The mean E_in, E_out and weights on the noisy circle."""
    random, model = np.random.default_rng(0), PEERS[method]
    phi = PolynomialFeatures(degree).fit(np.zeros((1, 2)))

    def draw(count):
        X = random.uniform(-1, 1, (count, 2))
        y = np.where(X[:, 0] ** 2 + X[:, 1] ** 2 > 0.6, 1, -1)
        return phi.transform(X), np.where(random.random(count) < 0.1, -y, y)

    figures = []
    for _ in range(runs):
        training, test = draw(samples), draw(1000)
        model.fit(*training)
        figures.append([*(np.mean(model.predict(Z) * y <= 0) for Z, y in (training, test)), *model.coef_.ravel()])
    return np.mean(figures, axis=0)


def rows():
    for method, samples, degree, runs in SETTINGS:
        ours = partial(symnlt.simulate, "x1^2+x2^2=0.6", samples, 0.1, runs, degree, method)
        theirs, result = partial(loop, method, samples, degree, runs), ours()
        if abs(result.e_out - theirs()[1]) > 8 * result.standard_errors.e_out:
            raise AssertionError(f"{method} has another mean E_out than the loop")
        work = f"simulate, {method}, N = {samples:,}, Q = {degree}, {runs:,} runs"
        yield Row(work, "a scikit-learn loop", best(ours, 3), best(theirs, 2), 3)
    random = np.random.default_rng(0)
    for name, points in {"16 random points": random.random((16, 2)), "a 4 × 4 grid": list(np.ndindex(4, 4))}.items():
        yield Row(f"shatter, {name}, Q = 3", "the budget", best(partial(symnlt.shatter, points, 3), 2), 2, 1)
