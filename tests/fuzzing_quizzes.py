"""Fuzzes sheets, keys, responses and answers: `python tests/fuzzing_quizzes.py [COUNT [SEED]]`.

The harness, and the mathematics to damage, are those of fuzzing.py.
"""

import runpy
import sys
import tempfile
from pathlib import Path

from hypothesis import strategies as st

import symnlt
from symnlt.marking.judging import judge

HARNESS = runpy.run_path(str(Path(__file__).with_name("fuzzing.py")))
fuzz, damaged, soup, values, equations = map(HARNESS.get, ("fuzz", "damaged", "soup", "values", "equations"))

KEY = (Path(__file__).parent / "teaching" / "key-version-1.json").read_text(encoding="utf-8")
SHEETS = [
    'equation = "a(x-h)^2+y^2/b=1"\ndraw = { a = "1..2", b = [-3, 0.5], h = 1 }\nask = "weights, foci"',
    'given = "circle; center (h, 1); radius r"\ndraw = { h = 1, r = ["√2", 2] }\nwhere = "r > h"\npoints = 2',
    'weights = [1, "a", -2]\nphi = "1, x^2, y^2"\ndraw = { a = "-1..1" }\nkinds = ["ellipse"]',
]
TABLES = [
    'student,code,weights,kind\na,X94CF-1,"0,-4,0,1,0,4",ellipse\nb,PT3J6-2,x^2=4y,\n',
    "Name;ID;Code;side 3;radius 3\na;1;X94CF;inside;√2\n",
    "Surname,First name,State,Grade/8,Question 1,Response 1\na,b,-,1,X94CF-3,part 1: inside; part 2: (A) 4\n",
    'name,id,attempt,5: Code X94CF-2,3.0,score\na,1,1,"0,0,-8,1,0,0,0,2,C",3,3\n',
]
ANSWERS = {
    "weights": "w0=-116, w1=-18, w2=100, w3=9, w5=25",
    "kind": "an ellipse",
    "side": "+1 on the side of (9, 9), -1 inside",
    "foci": "(1, -2) ± (4, 0) ≈ (5, -2), (-3, -2)",
    "center": "x = 1, y = -2",
    "semi_axes": "a = 5, b = 3.000",
    "tilt": "180°",
    "axes": "(1, 0); (0, 1.5)",
    "directrix": "x = 1 ± 25/4",
    "standard_form": "(x-1)^2/25 + (y+2)^2/9 = 1",
    "polar_form": "r = 9/(5 - 4cos(θ))",
}
ELLIPSE = symnlt.derive("9(x-1)^2 + 25(y+2)^2 = 225")


def saved(folder, name, text):
    Path(folder, name).write_text(text, encoding="utf-8", errors="replace")
    return Path(folder, name)


def make_quiz(text):
    with tempfile.TemporaryDirectory() as folder:
        symnlt.quiz(saved(folder, "sheet.toml", f"[[exercise]]\n{text}")).save(folder)


def mark_class(responses, key=KEY):
    with tempfile.TemporaryDirectory() as folder:
        marks = symnlt.mark(saved(folder, "in.csv", responses), saved(folder, "key.json", key))
    faults = [each.detail for student in marks.students for each in student.review if "Error: " in each.detail]
    assert not faults, faults
    return str(marks), marks.csv(), marks.json()


signs = st.lists(st.sampled_from([*"\"',;\t\n[]{}=.-019ab:\\ 椭", "..", "true", "null"]), max_size=2).map("".join)
templates = equations.map("equation = '{}+a+k-k-a'\ndraw = {{ a = '1..2', k = [-1, 0.5] }}".format)
points = st.builds("({}, {})".format, values, values)
named = st.sampled_from(list(ANSWERS))
answers = named.flatmap(
    lambda name: st.tuples(st.just(name), damaged(st.just(ANSWERS[name])) | soup | values | points | equations)
)
TARGETS = {
    "sheets": (make_quiz, damaged(st.sampled_from(SHEETS), signs) | templates, 0.03),
    "responses": (mark_class, damaged(st.sampled_from(TABLES), signs | soup), 0.1),
    "keys": (lambda key: mark_class(TABLES[0], key), damaged(st.just(KEY), signs), 0.05),
    "answers": (lambda answer: judge(*answer, ELLIPSE), answers, 0.3),
}
HARNESS["TARGETS"].update(TARGETS)

if __name__ == "__main__":
    count, number = int((*sys.argv[1:2], 20_000)[0]), int((*sys.argv[2:3], 0)[0])
    found = 0
    for name in TARGETS:
        outcomes, faults = fuzz(name, count, number)
        print(f"{name}: {outcomes['result']} results, {outcomes['refusal']} refusals, {len(faults)} faults", flush=True)
        for text, error in {repr(error)[:60]: (text, error) for text, error in faults}.values():
            print(f"  {text!r:.300}: {error!r:.200}", flush=True)
        found += len(faults)
    sys.exit(bool(found))
