"""Throws the live page's messages at an explorer: `python tests/fuzzing_page.py [COUNT [SEED]]`.

Each must end in a reply that a browser can read, and a refusal must change nothing. The harness is fuzzing.py's.
"""

import base64
import runpy
import signal
import sys
import traceback
from pathlib import Path
from types import SimpleNamespace

from hypothesis import strategies as st

from symnlt.explorer.edits import EDITS
from symnlt.explorer.exports import EXPORTS

harness = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("fuzzing.py"))))
Desk = runpy.run_path(str(Path(__file__).parent / "explorer" / "talking.py"))["Desk"]
fuzz, soup, damaged = harness.fuzz, harness.soup, harness.damaged


def message(action, **fields):
    return st.fixed_dictionaries({"do": st.just(action), **fields}, optional={"held": st.booleans()})


def one(*values):
    return st.sampled_from(values)


small = st.integers(-1, 6)
pairs = st.lists(one(0, 1, -0.5, 0.25, 1e-40, 1e29) | st.floats(-2, 2), min_size=2, max_size=2)
TABLES = ["a,b,y\n0,0,1\n1,1,-1\n0,1,1\n2,0,-1\n", "x;y\n0,5;yes\n1,5;no\n", "1 2 3 0\n4 5 6 1\n", "0,0,1\n0,0,-1\n"]
tables = (one(*TABLES) | damaged(one(*TABLES))).map(lambda text: base64.b64encode(text.encode()).decode())
messages = st.one_of(
    message("equation", text=harness.equations | damaged(harness.equations) | one("0=0", "1>0", "x^3=y^2", "x4=1")),
    message("slide", place=small, text=harness.values | soup),
    message("map", sort=one("polynomial", "squares", "radius"), degree=st.integers(0, 4)),
    message("map", sort=one("terms"), text=harness.maps),
    message("map", sort=one("kernel"), text=one("(1+x^T x')^2", "(x^T x')^3") | damaged(one("(1+x^T x')^2"))),
    message("add", point=pairs, plus=st.booleans()),
    message("move", row=small, point=pairs),
    message("remove", row=small),
    message("preset", name=one("ring", "xor", "noisy"), count=st.integers(2, 9), seed=small),
    message("upload", name=one("a.csv", "a.xlsx", "../a", "<b>"), content=tables, test=st.booleans()),
    message("fit", method=one("pla", "pocket", "least-squares", "logistic", "svm"), penalty=one("", "1", "-1", "k")),
    message("step", step=small),
    message("look", center=pairs, half=pairs),
    message("lang", lang=one("en", "zh")),
    message("export", what=one(*sorted(EXPORTS.keys() - {"png", "svg", "pdf"}))),  # those draw the same scene as tex
    *map(message, ["undo", "redo", "clear", "frame", "hello"]),
)
FIELDS = "id do text place row point center half sort degree name count seed content method step what gesture".split()
junk = harness.json_values | st.builds(
    lambda good, name, value: good | {name: value}, messages, one(*FIELDS), harness.json_values | one(*EDITS, "\ud800")
)


def converse(conversation):
    desk = Desk()
    desk.explorer.skipped = () if len(conversation) == 6 else desk.explorer.skipped  # now and then, the slow chart too
    desk.do("preset", name="ring", count=8, seed=0)
    for each in conversation:
        signal.alarm(harness.SECONDS)
        before = desk.state
        assert "error" not in desk.send(each) or desk.state is before


harness.TARGETS |= {
    "messages": (converse, st.lists(messages, min_size=2, max_size=6), 0.01),
    "junk": (converse, st.lists(junk, min_size=2, max_size=6), 0.01),
}

if __name__ == "__main__":
    count, number = int((*sys.argv[1:2], 110_000)[0]), int((*sys.argv[2:3], 0)[0])
    found = 0
    for name in ("messages", "junk"):
        outcomes, faults = fuzz(name, count, number)
        print(f"{name}: {outcomes['result']} conversations, {len(faults)} faults", flush=True)
        for conversation, error in faults:
            frames = traceback.extract_tb(error.__traceback__)[:-5:-1]
            print(
                f"  {conversation!r:.600}: {error!r:.200} at", *(f"{Path(f.filename).name}:{f.lineno}" for f in frames)
            )
        found += len(faults)
    sys.exit(bool(found))
