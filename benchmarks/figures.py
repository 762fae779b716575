"""The time of a conic's scene, which a live page asks for at each move, and of factoring a curve to draw it."""

import json
import random
import statistics

import symnlt
from benchmarks.harness import Row, best, each
from symnlt.figures import pgf, saving
from symnlt.figures.scene import scene
from symnlt.figures.score import Score

BUDGET = 0.005
FORMS = {
    "an upright ellipse": "(x-{0})^2/{1}+(y+{2})^2/{3}=1",
    "a tilted ellipse": "{0}x^2+xy+{1}y^2+{2}x={3}",
    "a tilted hyperbola": "{0}x^2+{1}xy-{2}y^2+x={3}",
    "a tilted parabola": "({0}x+{1}y)^2={2}x-{3}y+1",
    "a quadratic's graph": "y=-{0}x^2+{1}{2}x+{3}",
    "a conic with √3": "{0}x^2+{1}sqrt(3)xy+{2}y^2={3}",
}


def rows():
    rng = random.Random(5)
    for name, form in FORMS.items():
        boundaries = [symnlt.derive(form.format(*(rng.randint(1, 9) for _ in range(4)))) for _ in range(200)]
        times = each(lambda boundary: scene(boundary, marks=True), boundaries)
        yield Row(f"Scene of {name}, with marks, median", "budget", statistics.median(times), BUDGET, 1)
    made = scene("3x^2+5xy-y^2+x=4", marks=True)
    yield Row("A conic's scene as JSON", "budget", best(lambda: json.dumps(made.record())), BUDGET)
    yield Row("A conic's scene as pgfplots source", "budget", best(lambda: pgf.source(made)), BUDGET)
    scenes = [scene(boundary, marks=True) for boundary in boundaries]  # each is described only once
    yield Row(
        "A conic's scene as SVG, with its description", "budget", statistics.median(each(saving.svg, scenes)), BUDGET
    )
    curve = symnlt.derive("x^20+y^20=1")
    yield Row("Factors of x²⁰ + y²⁰ = 1, to draw it", "budget", best(lambda: Score(curve).factors), BUDGET)
