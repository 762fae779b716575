"""`predict` from a file to a file, as a whole process, against scripts that do the same in floating point."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import Row, in_turns

ROWS = 1_000_000
SYMNLT = ["-m", "symnlt", "predict", "x1^2+x2^2<0.6", "--data", "data.csv", "-o", "out.csv"]
PANDAS = """
import numpy as np, pandas as pd
table = pd.read_csv("data.csv")
table["score"] = 0.6 - table.x1**2 - table.x2**2
table["prediction"] = np.where(table.score > 0, 1, -1)
print((table.prediction != table.label).mean())
table.to_csv("out.csv", index=False)
"""
POLARS = """
import polars as pl
table = pl.read_csv("data.csv").with_columns(score=0.6 - pl.col("x1") ** 2 - pl.col("x2") ** 2)
table = table.with_columns(prediction=pl.when(pl.col("score") > 0).then(1).otherwise(-1))
print((table["prediction"] != table["label"]).mean())
table.write_csv("out.csv")
"""


def rows():
    X = np.random.default_rng(0).uniform(-1, 1, (ROWS, 2))
    y = np.where((X**2).sum(axis=1) + 0.1 * np.sin(99 * X[:, 0]) < 0.6, 1, -1)
    with tempfile.TemporaryDirectory() as folder:

        def script(*arguments):
            return partial(subprocess.run, [sys.executable, *arguments], cwd=folder, capture_output=True, check=True)

        for digits, form in [("6 digits", "%.6g"), ("17 digits", "%.17g")]:
            np.savetxt(Path(folder, "data.csv"), np.column_stack([X, y]), form, ",", header="x1,x2,label", comments="")
            work = f"`predict`, 10⁶ rows of {digits}, file to file"
            ours, pandas, polars = in_turns(script(*SYMNLT), script("-c", PANDAS), script("-c", POLARS))
            yield Row(work, "a pandas script", ours, pandas, target=3)
            yield Row(work, "a Polars script", ours, polars)
