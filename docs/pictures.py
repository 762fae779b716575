"""Makes the pictures of the README and the guide: `python docs/pictures.py`. It needs pdflatex and pdftoppm."""

import subprocess
import sys
import tempfile
from pathlib import Path

DOCS = Path(__file__).resolve().parent
ELLIPSE = "x^2+4y^2-2x=3"  # whose working and figure fit on one page


def symnlt(*arguments):
    subprocess.run([sys.executable, "-m", "symnlt", *map(str, arguments)], check=True)


ring = DOCS.parent / "examples" / "ring.csv"
symnlt("plot", "x1^2+x2^2<0.6", "--phi", "1,x1^2,x2^2", "--data", ring, "-o", DOCS / "pair.png")
with tempfile.TemporaryDirectory() as folder:
    symnlt("notes", ELLIPSE, "-o", handout := Path(folder, "handout.pdf"))
    crop = ["-r", "110", "-x", "85", "-y", "65", "-W", "740", "-H", "820"]
    subprocess.run(["pdftoppm", "-png", "-singlefile", *crop, handout, DOCS / "handout"], check=True)
