"""Conics and their common points beside Giac, where it is installed, and the time that tables and curves may take."""

import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import sympy as sp

import symnlt
from benchmarks.harness import Row, each, in_turns

rng = random.Random(11)


def run(command, text):
    """What a program prints of a file called `in`."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in").write_text(text)
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
        return done.stdout + done.stderr


def giac(call, inputs):
    """The mean time of one call on each input, by Giac's own clock and with parsing left out."""
    program = f"L:=[{','.join(inputs)}]:;t:=time():;for k from 0 to {len(inputs) - 1} do {call}(L[k],[x,y]) od:;"
    printed = run(["giac", "in"], program + 'print("seconds",time()-t);')
    return float(re.search(r'seconds"?,\s*([0-9.e-]+)', printed)[1]) / len(inputs)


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


def n():
    return f"({rng.choice([-1, 1]) * rng.randint(1, 9)})"


def conic():
    return f"{n()}*x^2+{n()}*x*y+{n()}*y^2+{n()}*x+{n()}*y+{n()}"


def file_rows(scores):
    command, listed = [sys.executable, "-m", "symnlt", "classify", "--file", "in", "--format"], "\n".join(scores)
    theirs, *ours = in_turns(
        partial(run, ["giac", "in"], "".join(f"reduced_conic({s},[x,y]);\n" for s in scores)),
        *(partial(run, [*command, form], listed) for form in ("text", "json")),
    )
    for form, seconds in zip(("text", "json"), ours, strict=True):
        yield Row(f"classify --file, 300 tilted conics, {form}", "Giac reduced_conic", seconds, theirs, target=1)


def meeting_rows():
    """SymPy is timed on only a few of each kind, and not on two general conics, where it can take minutes."""

    def circle():
        return f"x^2+y^2+{n()}*x+{n()}*y-{rng.randint(1, 30)}"

    def centred():
        return f"{n()}*x^2+{n()}*y^2+{n()}"

    def line():
        return f"{n()}*x+{n()}*y+{n()}"

    symnlt.intersect("x^2+xy+3y^2=1", "2x^2-y^2+x=1")
    kinds = {
        "conic and line": (conic, line),
        "two circles": (circle, circle),
        "two centred conics": (centred, centred),
        "two general conics": (conic, conic),  # Giac answers these in floats
    }
    for name, makers in kinds.items():
        pairs = [[make() for make in makers] for _ in range(100)]
        curves = [list(map(symnlt.derive, pair)) for pair in pairs]
        ours = statistics.mean(each(lambda pair: symnlt.intersect(*pair), curves))
        if makers != (conic, conic):
            times = each(lambda pair: sp.solve([curve.expr for curve in pair], sp.symbols("x y")), curves[:5])
            yield Row(f"intersect, {name}", "SymPy solve", ours, statistics.median(times), target=2)
        if shutil.which("giac"):
            yield Row(
                f"intersect, {name}", "Giac solve", ours, giac("solve", [f"[{f},{g}]" for f, g in pairs]), target=2
            )


def rows():

    conics = {
        "upright": [f"{n()}*x^2+{n()}*y^2+{n()}*x+{n()}*y+{n()}" for _ in range(300)],
        "tilted": [conic() for _ in range(300)],
    }
    whole(symnlt.derive("x^2+xy+3y^2=1"))
    for name, scores in conics.items() if shutil.which("giac") else ():
        theirs = giac("reduced_conic", scores)
        kind, rest = (statistics.mean(each(work, map(symnlt.derive, scores))) for work in (symnlt.classify, whole))
        yield Row(f"{name} conic: kind", "Giac reduced_conic", kind, theirs, target=2)
        yield Row(f"{name} conic: centre, axes, standard form", "Giac reduced_conic", rest, theirs, target=2)
    yield from file_rows(conics["tilted"]) if shutil.which("giac") else ()
    yield from meeting_rows()
    times = each(symnlt.cases, [symnlt.derive(family()) for _ in range(60)])
    yield Row("case table, median of 60", "a limit", statistics.median(times), 0.1, target=1)
    (general,) = each(symnlt.cases, [symnlt.derive("Ax^2+Bxy+Cy^2+Dx+Ey+F=0")])
    yield Row("case table, general conic", "a limit", general, 3, target=1)
    curves = [dense(10, lift) for lift in ("", "+30x^10+30y^10+30", "+9x^10+9y^10+1") for _ in range(4)]
    yield Row(
        "degree 10, slowest of 12", "a limit", max(each(symnlt.classify, map(symnlt.derive, curves))), 1, target=1
    )
