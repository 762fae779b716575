"""Kinds and standard forms beside Giac, where it is installed, and the time that tables and curves may take."""

import random
import re
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

import symnlt
from benchmarks.harness import Row, each

rng = random.Random(11)


def giac(scores):
    """The mean time of `reduced_conic`, by Giac's own clock and with parsing left out."""
    program = f"L:=[{','.join(scores)}]:;t:=time():;for k from 0 to {len(scores) - 1} do reduced_conic(L[k],[x,y]) od:;"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in").write_text(program + 'print("seconds",time()-t);')
        run = subprocess.run(["giac", "in"], cwd=folder, capture_output=True, text=True, check=True)
    return float(re.search(r'seconds"?,\s*([0-9.e-]+)', run.stdout + run.stderr)[1]) / len(scores)


def whole(boundary):
    shape = symnlt.classify(boundary)
    return shape.center, shape.semi_axes, shape.axes, shape.standard_form


def family():
    a, b, c = (rng.randint(1, 30) for _ in range(3))
    return rng.choice(
        [
            f"x^2/({a}-k)+y^2/(k+{b})=1",
            f"(k-{a})x^2+({b}k+1)y^2+{c}x=k",
            f"x^2/a^2-y^2/({b}b^2)={c} (a>0, b>0)",
            f"mx^2+ny^2={a}",
            f"x^2+{a}y^2+Dx+Ey+F=0",
            f"ax^2+{b}bxy+cy^2=1",
        ]
    )


def dense(degree, lift=""):
    terms = (f"({rng.uniform(-1, 1)})x^{i}y^{j}" for i in range(degree + 1) for j in range(degree + 1 - i))
    return "+".join(terms) + lift


def rows():
    def n():
        return f"({rng.choice([-1, 1]) * rng.randint(1, 9)})"

    conics = {
        "upright": [f"{n()}*x^2+{n()}*y^2+{n()}*x+{n()}*y+{n()}" for _ in range(300)],
        "tilted": [f"{n()}*x^2+{n()}*x*y+{n()}*y^2+{n()}*x+{n()}*y+{n()}" for _ in range(300)],
    }
    whole(symnlt.derive("x^2+xy+3y^2=1"))
    for name, scores in conics.items() if shutil.which("giac") else ():
        theirs = giac(scores)
        kind, rest = (statistics.mean(each(work, map(symnlt.derive, scores))) for work in (symnlt.classify, whole))
        yield Row(f"{name} conic: kind", "Giac reduced_conic", kind, theirs, target=2)
        yield Row(f"{name} conic: centre, axes, standard form", "Giac reduced_conic", rest, theirs)
    times = each(symnlt.cases, [symnlt.derive(family()) for _ in range(60)])
    yield Row("case table, median of 60", "a limit", statistics.median(times), 0.1, target=1)
    (general,) = each(symnlt.cases, [symnlt.derive("Ax^2+Bxy+Cy^2+Dx+Ey+F=0")])
    yield Row("case table, general conic", "a limit", general, 3, target=1)
    curves = [dense(10, lift) for lift in ("", "+30x^10+30y^10+30", "+9x^10+9y^10+1") for _ in range(4)]
    yield Row(
        "degree 10, slowest of 12", "a limit", max(each(symnlt.classify, map(symnlt.derive, curves))), 1, target=1
    )
