"""A quiz for a class and the marking of its answers, each as a whole process."""

import csv
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import Row, best

SHEET = Path(__file__).parent.parent / "examples" / "homework.toml"


def run(*arguments):
    subprocess.run([sys.executable, "-m", "symnlt", *map(str, arguments)], capture_output=True, check=True)


def write_responses(questions, path):
    """1,000 answers, of which one in four is that of another variant, and so most likely wrong."""
    rng, names = random.Random(0), list(dict.fromkeys(name for each in questions for name in each["answers"]))
    with path.open("w", newline="", encoding="utf-8") as file:
        table, count = csv.DictWriter(file, ["student", "code", *names]), 0
        table.writeheader()
        for question in questions:
            others = [each for each in questions if each["exercise"] == question["exercise"]]
            answers = {
                name: (question if rng.random() < 0.75 else rng.choice(others))["answers"][name]
                for name in question["answers"]
            }
            table.writerow({"student": question["code"][:5], "code": question["code"], **answers})
            if (count := count + len(answers)) >= 1000:
                break


def rows():
    with tempfile.TemporaryDirectory() as folder:
        key, responses = Path(folder, "key.json"), Path(folder, "responses.csv")
        made = best(lambda: run("quiz", SHEET, "--variants", 200, "-o", folder), repeat=1)
        yield Row("200 variants of five exercises, without PDF", "a limit", made, 20, target=1)
        write_responses(json.loads(key.read_text(encoding="utf-8"))["questions"], responses)
        marked = best(lambda: run("mark", responses, "--key", key, "-o", Path(folder, "marks.csv")), repeat=3)
        yield Row("1,000 answers marked", "a limit", marked, 3, target=1)
