"""A whole lecture on nonlinear transforms, from data that it generates: `python examples/lecture.py lecture.pdf`.

Every weight, shape, error, price and figure in it is computed. The name may also end in .tex, .md, .html or .txt, and
`--slides` after it makes a deck.
"""

import argparse
import sys

import numpy as np

import symnlt
from symnlt import Document, Formula, explain

SQUARES = "1, x1^2, x2^2"
SYMBOLS = {
    "w": Formula("w̃", r"\tilde{w}"),
    "E_in": Formula("E_in", r"E_{\mathrm{in}}"),
    "E_out": Formula("E_out", r"E_{\mathrm{out}}"),
    "E_val": Formula("E_val", r"E_{\mathrm{val}}"),
    "Phi": Formula("Φ", r"\Phi"),
    "Phi2": Formula("Φ2", r"\Phi_2"),
    "squares": Formula("(1, x1², x2²)", "(1, x_1^2, x_2^2)"),
}


def ring(count, noise, seed):
    """Points in a square: O inside a circle and X outside, with the edge blurred by `noise`."""
    random = np.random.default_rng(seed)
    X = random.uniform(-1, 1, (count, 2)).round(3)
    return X, np.where((X**2).sum(axis=1) + random.normal(0, noise, count) < 0.6, "O", "X")


def say(words):
    """A paragraph with mathematics between dollar signs."""
    pieces = " ".join(words.split()).split("$")
    return Document.prose(*(SYMBOLS.get(p, Formula(p, p)) if i % 2 else p for i, p in enumerate(pieces)))


def quadratic_hypotheses():
    yield Document.heading("12-1. Quadratic hypotheses")
    X, y = ring(80, 0, seed=1)
    line = symnlt.fit(X, y, degree=1)
    yield say(f"""No straight line suits the points below: the best that the pocket algorithm finds gets
        {line.mistakes} of the {line.samples} wrong. A circle gets them all right.
        Now draw each point again at its squared coordinates, that
        is, through the map $Phi$ = $squares$. The circle has become a straight line.""")
    yield Document.figure(symnlt.derive("x1^2 + x2^2 < 0.6", phi=SQUARES), X, y)
    yield say("""The way back is richer. Each choice of weights $w$ is a line in Z-space, but in X-space it may be a
        circle, an ellipse, a hyperbola or nothing at all.""")
    choices = ["0.6, -1, -1", "-0.6, 1, 1", "0.6, -1, -2", "0.6, -1, 2", "0.6, 1, 1"]
    shapes = [symnlt.classify(symnlt.from_weights(weights, phi=SQUARES)) for weights in choices]
    rows = [(s.boundary.vector(decimals=True), s.boundary.formula(decimals=True), s.kind, s.side) for s in shapes]
    yield Document.table((SYMBOLS["w"], "score", "in X-space", "positive"), rows)
    yield say("""All of these are centred at the origin and aligned with the axes. To move and turn them takes every
        term up to degree 2, the map $Phi2$. Any quadratic equation then gives its weights by being multiplied out.""")
    yield Document.heading("From an equation to its weights", level=2)
    ellipse = symnlt.derive("2(x1 + x2 - 3)^2 + (x1 - x2 - 4)^2 = 1")
    yield explain(ellipse)
    yield Document.figure(ellipse, marks=True, beside=True)


def nonlinear_transform(training, fresh):
    yield Document.heading("12-2. The nonlinear transform")
    yield say("In practice nobody hands us the equation. We have noisy points, and learn the weights in three steps.")
    model = symnlt.fit(*training, degree=2)
    yield explain(model)
    yield say(f"""On {len(fresh[1]):,} fresh points its error is {model.error(*fresh):.3f}. Nothing in the recipe
        depends on pocket: any linear method will do in the second step.""")
    yield Document.figure(model, *training, beside=True)


def price_of_the_transform(training, fresh):
    yield Document.heading("12-3. The price of the transform")
    yield explain(symnlt.price(2, [1, 2, 3, 5, 10, 50], samples=100_000))
    many = symnlt.price(10, 10)
    yield say(f"The table is for only two variables. With ten, degree 10 has {many.terms:,} terms.")
    yield Document.heading("What a perfect score costs", level=2)
    perfect, modest = symnlt.separate(*training).model, symnlt.fit(*training, degree=2)
    yield say(f"""The noisy points of 12-2 can be labelled with no mistake at all, and the least degree that does it is
        {perfect.phi.degree}. That boundary bends to follow the noise. Its $E_in$ is 0, against {modest.e_in:.3f} for
        degree 2, but on fresh points its error is {perfect.error(*fresh):.3f}, against {modest.error(*fresh):.3f}.""")
    yield Document.figure(perfect, *training, beside=True)


def structured_hypothesis_sets(training, fresh):
    yield Document.heading("12-4. Structured hypothesis sets")
    selection = symnlt.select(*training, max_degree=8).tested(*fresh)
    yield say("""Each map begins with the one before it, so the hypothesis sets are nested. Below, pocket is run at each
        degree. It is a search and need not find the least $E_in$, which we have just seen to be 0 from some degree on.
        $E_val$ judges each point by weights that were learnt without it.""")
    yield explain(selection, steps=False)
    thrifty = symnlt.select(*training, target_error=0.15)
    yield say(f"""Without validation, the safe habit is linear first: begin at $Q = 1$, and go up only while $E_in$ is
        too high. Asking here for at most 0.15 stops at $Q = {thrifty.degree}$. The fits that were thrown away cost a
        little time, whereas starting high would cost the guarantee on $E_out$.""")
    yield Document.figure(selection)


def lecture():
    data = ring(120, 0.13, seed=2), ring(5000, 0.13, seed=3)
    parts = [nonlinear_transform, price_of_the_transform, structured_hypothesis_sets]
    sections = [*quadratic_hypotheses(), *(section for part in parts for section in part(*data))]
    return Document.join(sections, title="Nonlinear transforms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Writes a lecture on nonlinear transforms.")
    parser.add_argument("path", nargs="?", default="lecture.pdf")
    parser.add_argument("--slides", action="store_true")
    options = parser.parse_args()
    try:
        lecture().save(options.path, slides=options.slides)
    except symnlt.SymnltError as error:
        sys.exit(str(error))
    print(f"Wrote {options.path}")
