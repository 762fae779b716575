"""Makes the README's pictures: `python docs/pictures.py`. It needs pdflatex and pdftoppm."""

import subprocess
import sys
import tempfile
from pathlib import Path

DOCS = Path(__file__).resolve().parent
ELLIPSE = "2(x_1+x_2-3)^2+(x_1-x_2-4)^2=1"


def symnlt(*arguments):
    subprocess.run([sys.executable, "-m", "symnlt", *map(str, arguments)], check=True)


ring = DOCS.parent / "examples" / "ring.csv"
symnlt("plot", "x1^2+x2^2<0.6", "--phi", "1,x1^2,x2^2", "--data", ring, "-o", DOCS / "pair.png")
with tempfile.TemporaryDirectory() as folder:
    symnlt("notes", ELLIPSE, "-o", handout := Path(folder, "handout.pdf"))
    crop = ["-r", "110", "-x", "120", "-y", "135", "-W", "680", "-H", "735"]
    subprocess.run(["pdftoppm", "-png", "-singlefile", *crop, handout, DOCS / "handout"], check=True)
