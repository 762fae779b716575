import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "examples" / "lecture.py"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_lecture_compiles_and_stays_inside_its_margins(tmp_path):
    subprocess.run([sys.executable, SCRIPT, "lecture.tex"], cwd=tmp_path, check=True)
    source = (tmp_path / "lecture.tex").read_text(encoding="utf-8")
    assert all(f"12-{part}." in source for part in range(1, 5))
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "lecture.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace", check=True).stdout
    assert r"Overfull \hbox" not in log
