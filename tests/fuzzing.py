"""Throws generated and damaged text at each reader: `python tests/fuzzing.py [COUNT [SEED [READER ...]]]`.

Every input must end within a few seconds, in a result or a SymnltError. The test suite makes a short run of it.
"""

import contextlib
import io
import json
import resource
import signal
import sys
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import HealthCheck, Phase, given, seed, settings, strategies as st

import symnlt
from symnlt.boundaries.contents import contents_of
from symnlt.cli import main
from symnlt.reading import spelling

SECONDS = 20
MODEL = next(Path(__file__).parent.rglob("*v1*.json")).read_text(encoding="utf-8")
PIECES = [
    *"xxxyyyzakde0011223.,;+++---*/^^^__(((())))[]{{{}}}|==<>'&$ ²₁√π½°",
    *[*spelling.MARKS, *spelling.RELATIONS, *spelling.GAPS, *spelling.FUNCTIONS],
    *r"x_1 x_2 x^2 999 1e9 0.5 \frac \sqrt \sqrt[3] \cos \log_ \tilde \theta \mathbf{x}".split(),
    *r"\text{sign} h(x)= R ^T \in \| || \sum_{i=1}^d _i \langle \rangle r x'".split(),
    *r"\begin{pmatrix} \end{pmatrix} \\ (a>0) array( Fraction( 9^9 ^{-1} ^{99} \over".split(),
]

constants = st.sampled_from(
    ["2", "3", "0", "0.6", "1e-9", "10^{12}", r"\frac{1}{3}", r"\sqrt{2}", r"\pi", "a", "k", r"\cos 20^\circ"]
)
FORMS = ["{}+{}", "{}-({})", "({})({})", "({})^2+{}", "({})^2-({})^2"]
CONSTANT_FORMS = [
    *FORMS,
    r"\frac{{{}}}{{{}}}",
    r"\sqrt{{{}}}+{}",
    "|{}|-{}",
    r"\sqrt[3]{{{}}}*{}",
    r"\ln({})+{}",
    "({})^{{{}}}",
]


def built(leaves, forms, size):
    return st.recursive(
        leaves, lambda parts: st.builds(str.format, st.sampled_from(forms), parts, parts), max_leaves=size
    )


values = built(constants, CONSTANT_FORMS, 3)
terms = st.builds(
    "({})*{}".format,
    st.sampled_from("11123") | values,
    st.sampled_from(["x", "y", "x", "y", "z", "1", "xy", "x^2", "y^2"]),
)
conditions = st.sampled_from(["", "", "", " (a>0)", r" (k \ne 1)", " (a>k>0)", r", k \in (0,1]"])
relations = st.sampled_from(["=", "<", r"\ge "])
equations = st.builds("x+{}{}{}{}".format, built(terms, FORMS, 4), relations, values, conditions)
weights = st.lists(values, min_size=6, max_size=6).map(", ".join)
maps = st.lists(terms | st.sampled_from(["|x-y|", "exp(x)", "1/y"]), min_size=1, max_size=4).map(", ".join)
soup = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


VECTOR_FORMS = ["{}+{}", "({}-{})", "A({}+{})", r"\Sigma^{{-1}}{}-2{}"]
vectors = built(st.sampled_from(["x", "x", r"\mathbf{x}", "w", r"\mu", "(1,2)", "(k,0,1)"]), VECTOR_FORMS, 2)
PAIRED = ["({})^T({})", r"\langle {},{}\rangle", r"\|{}-({})\|^2", r"\|{}\|+|{}|", r"({})\cdot({})", "({})^TA({})"]
paired = st.builds(str.format, st.sampled_from(PAIRED), vectors, vectors) | st.just(r"\sum_{i=1}^d w_ix_i^2")
vector_equations = st.builds("{}{}{}".format, paired, relations, constants)
sizes = st.sampled_from([{"dim": 2}, {"dim": 1}, {"let": {"A": [[2, 1], [1, 0]], "mu": "(1, k)"}, "strict": False}])
pairs = st.sampled_from(["x^Tz", r"x\cdot z", r"\langle x,z\rangle", "x_1z_2", "x_2z_2", r"\|x-z\|^2", "1"])
kernels = built(pairs | pairs | constants, [*FORMS, r"\exp({})+{}"], 4)
distances = st.builds(r"\sqrt{{(x-{})^2+y^2}}".format, st.integers(0, 3)) | st.sampled_from(["|x-1|", "y", "2", "a"])
ratios = st.sampled_from([r"\cos(\theta)", r"\sin(2\theta)", r"\sec(\theta)", r"\sin(\theta-\pi/3)", "1", "3"])
QUOTIENTS = ["{}+{}", "{}-({})", "({})({})", r"\frac{{{}}}{{{}}}"]
rewritten = st.builds("{}{}3".format, built(distances, QUOTIENTS, 3), relations) | built(ratios, QUOTIENTS, 3).map(
    "r={}".format
)
numbers = st.sampled_from(["0", "1", "3", "-2", "5", "1/2", "sqrt(2)", "a"])
points = st.builds("({}{}, {})".format, st.sampled_from(["", "", "±"]), numbers, numbers)
givens = st.one_of(
    st.sampled_from(["ellipse", "parabola", "hyperbola", "circle", "椭圆", "opens up"]),
    st.builds("{} {}".format, st.sampled_from(["focus", "vertex", "centre", "through", "焦点"]), points),
    st.builds("{} {}".format, st.sampled_from(["eccentricity", "radius", "major axis", "directrix x ="]), numbers),
)
descriptions = st.lists(givens, min_size=1, max_size=4).map("; ".join) | st.just("foci (±3, 0); vertex (5, 0)")


def damaged(texts, pieces=soup):
    def spliced(text, place, length, piece):
        at = int(place * len(text))
        return text[:at] + piece + text[at + length :]

    return st.builds(spliced, texts, st.floats(0, 1), st.integers(0, 3), pieces)


def load_model(text):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "model.json").write_text(text, encoding="utf-8", errors="replace")
        model = symnlt.Model.load(Path(folder, "model.json"))
    return model.predict([[0.5] * model.phi.dim]), symnlt.explain(model).text()


def every_verb(text):
    """Each verb in each format. `main` turns a SymnltError into an exit code, and lets anything else through."""
    verbs = [["derive", "--steps"], ["classify"], ["notes"], ["check", "--answer", "1,2,3,4,5,6"]]
    commands = [[*verb, "--format", form] for verb in verbs for form in ("text", "latex", "markdown", "json")]
    commands.remove(["notes", "--format", "markdown"])  # it draws as `plot` does
    point = ["--point", "0.6,0.8,2" if "z" in text else "0.6,0.8"]
    with tempfile.TemporaryDirectory() as folder:
        for command in [*commands, ["predict", *point], ["transform", *point], ["plot", "-o", f"{folder}/figure.svg"]]:
            with (
                contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")),
                contextlib.redirect_stderr(io.StringIO()),
            ):
                signal.alarm(SECONDS)
                try:
                    main([*command, text])
                except SystemExit as ended:
                    assert ended.code in (0, 1, 2, 3)


json_values = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | soup, st.lists, max_leaves=4)
fields = st.builds(
    lambda k, v: json.dumps(json.loads(MODEL) | {k: v}), st.sampled_from(sorted(json.loads(MODEL))), json_values
)

LAYOUT = [
    *["\n", "\n\n", "\n- ", "\n> ", "\n    ", "\n```\n", "\n|-|-|\n", " | ", "\t", " is a ", "椭圆", "% ", "#1"],
    *r"$ $$ ` \( \) \[ \] & \\ { } \item \quad \text{ \begin{align} \end{align} \begin{cases} \end{cases}".split(),
    *r"\def\a \def\a#1{#1#1} \newcommand{\a}[2][x]{\a} \let\a \a \verb \iffalse \fi \begin{verbatim}".split(),
    *"<p> </p> <td> <br> <sup> </sup> <code> <!-- --> <![ &lt; &#0; <math> </math> <script> <mi> </mi>".split(),
    *["\n+ ", "\n  * ", "**", " & + & ", "<tr>", "<td>-<td>", "<li>", "<h2>3 ", r"\hline", r"\footnote{", r"\,"],
]
layout = st.lists(st.sampled_from(LAYOUT), max_size=4).map("".join)
prose = st.lists(layout | soup | equations | equations.map("${}$".format), max_size=6).map(" ".join)
notebooks = prose.map(lambda text: json.dumps({"cells": [{"cell_type": "markdown", "source": text.splitlines(True)}]}))
documents = st.tuples(prose, st.sampled_from(["a.md", "a.tex", "a.html", "a.txt"])) | st.tuples(
    notebooks | damaged(notebooks), st.just("a.ipynb")
)
TAGS = "mrow mfrac msup msub msubsup msqrt mroot mfenced mover mtable mtr mtd semantics menclose".split()
elements = st.recursive(
    st.sampled_from(["<mi>x</mi>", "<mi>y</mi>", "<mn>2</mn>", "<mo>+</mo>", "<mo>(</mo>", "<mtext>so</mtext>"]),
    lambda parts: st.builds("<{0}>{1}</{0}>".format, st.sampled_from(TAGS), st.lists(parts, max_size=3).map("".join)),
    max_leaves=5,
)
mathml = elements.map("<math><mi>y</mi><mo>=</mo>{}</math>".format)
# Each reader's inputs, and its share of a run.
TARGETS = {
    "equations": (
        lambda text: repr(symnlt.derive(text)),
        soup | st.text(max_size=9) | equations | damaged(equations),
        0.5,
    ),
    "weights": (lambda text: repr(symnlt.from_weights(text)), soup | weights | damaged(weights), 0.2),
    "maps": (lambda text: symnlt.FeatureMap.parse(text).rank, soup | maps | damaged(maps), 0.15),
    "vectors": (
        lambda given: symnlt.explain(symnlt.derive(given[0], **given[1]), steps=False).latex(),
        st.tuples(vector_equations | damaged(vector_equations), sizes),
        0.03,
    ),
    "kernels": (lambda text: repr(symnlt.FeatureMap.from_kernel(text, 2)), soup | kernels | damaged(kernels), 0.1),
    "rewritten": (lambda text: symnlt.derive(text).record(), rewritten | damaged(rewritten), 0.02),
    "conics": (lambda text: repr(symnlt.conic(text)), descriptions | damaged(descriptions), 0.03),
    "points": (symnlt.through, soup | damaged(st.just("(0,0) (1,5) (2,3) (4,8) (9,2)")), 0.05),
    "models": (load_model, fields | damaged(st.just(MODEL), st.sampled_from('0123456789"[]{},-ex/')), 0.1),
    "documents": (lambda document: repr(contents_of(*document)), documents, 0.1),
    "mathml": (lambda text: repr(symnlt.derive(text)), mathml | damaged(mathml, layout), 0.1),
    "verbs": (every_verb, equations, 0.002),
}


def fuzz(name, count, number=0):
    """How often each outcome came, and each input that ended in anything else."""
    reader, inputs, share = TARGETS[name]
    outcomes, faults = Counter(), []

    def too_slow(*_):
        raise SystemError("too slow")

    @seed(number)
    @settings(
        max_examples=max(3, int(count * share)),
        phases=[Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(inputs)
    def attempt(text):
        signal.alarm(SECONDS)
        try:
            reader(text)
            outcomes["result"] += 1
        except symnlt.SymnltError as error:
            outcomes["refusal"] += bool(str(error))
        except Exception as error:
            faults.append((text, error))
        finally:
            signal.alarm(0)

    before = signal.signal(signal.SIGALRM, too_slow)
    attempt()
    signal.signal(signal.SIGALRM, before)
    return outcomes, faults


if __name__ == "__main__":
    import traceback

    count, number = int((*sys.argv[1:2], 110_000)[0]), int((*sys.argv[2:3], 0)[0])
    resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
    found = 0
    for name in sys.argv[3:] or TARGETS:
        outcomes, faults = fuzz(name, count, number)
        print(f"{name}: {outcomes['result']} results, {outcomes['refusal']} refusals, {len(faults)} faults", flush=True)
        places = {}
        for text, error in sorted(faults, key=lambda fault: -len(fault[0])):
            frames = [
                frame for frame in traceback.extract_tb(error.__traceback__) if "symnlt" in Path(frame.filename).parts
            ]
            places[" < ".join(f"{Path(f.filename).name}:{f.lineno}" for f in frames[:-5:-1])] = text, error
        for place, (text, error) in places.items():
            print(f"  {text[:300]!r}: {error!r:.200} at {place}", flush=True)
        found += len(faults)
    sys.exit(bool(found))
