"""Both back ends are judged by their pixels."""

import io
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.image import imread

import symnlt
from symnlt import SymnltError, derive, from_weights
from symnlt.figures import pgf
from symnlt.figures.picture import LOOKS, Style
from symnlt.figures.saving import save
from symnlt.figures.scene import scene

X = np.random.default_rng(0).uniform(-1, 1, (40, 2))
WORDS = np.where((X**2).sum(axis=1) < 0.6, r"$5 & 10% #_{", r"\undefined ~^")
RING = "(x^2+y^2-1)(x^2+y^2-4)<0"  # +1 on an area of 3π

needs_tex = pytest.mark.skipif(
    not (os.environ.get("CI") or (shutil.which("pdflatex") and shutil.which("pdftoppm"))),
    reason="needs pdflatex and pdftoppm",
)


def share_of_plus(image):
    plus, minus = (
        (abs(image[..., :3] * 255 - list(bytes.fromhex(LOOKS[style].colour))).max(axis=2) < 3).sum()
        for style in (Style.PLUS, Style.MINUS)
    )
    return plus / (plus + minus)


def area(made):
    return float(np.prod([axis.high - axis.low for axis in made.panels[0].axes]))


def typeset(folder, body):
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb}\pagestyle{empty}" + pgf.PREAMBLE
    (folder / "a.tex").write_text(preamble + r"\begin{document}" + body + r"\end{document}", encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "a.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-800:]
    return run.stdout


def every_layout():
    model = symnlt.fit(X, WORDS, phi="1, x1^2, x2^2", columns=["cost_$", "50% {a"])
    equations = ["(x-10^12)^2+y^2=10^(-30)", "y^2=x", "x^2+y^2=-1", "x^2+kxy+y^2=1", "z=xy"]
    others = [scene(model, X, WORDS), scene(symnlt.select(X, WORDS, 2)), scene(derive("x^3=x", dim=1))]
    lifted = symnlt.fit(X, WORDS, phi="1, x1, x2, x1^2+x2^2", method="svm", penalty=0.01)
    others += [scene(lifted, X, WORDS), scene(X[:, :1]), scene({"50% & #": "xy=1", "$": "x=y"})]
    others += [scene(symnlt.intersect("x^2+y^2=4", "y=x^2-2")), scene("x^2+xy+y^2=3", marks=True, small=True)]
    return [*(scene(derive(equation), marks=True) for equation in equations), *others]


def test_matplotlib_shades_a_ring_with_its_hole(tmp_path):
    save(made := scene(derive(RING)), tmp_path / "a.png")
    assert share_of_plus(imread(tmp_path / "a.png")) == pytest.approx(3 * np.pi / area(made), abs=0.02)


@needs_tex
def test_pgfplots_shades_a_ring_with_its_hole(tmp_path):
    save(made := scene(derive(RING)), tmp_path / "ring.tex")
    typeset(tmp_path, r"\input{ring}")
    subprocess.run(["pdftoppm", "-png", "-singlefile", "a.pdf", "a"], cwd=tmp_path, check=True)
    assert share_of_plus(imread(tmp_path / "a.png")) == pytest.approx(3 * np.pi / area(made), abs=0.02)


@needs_tex
def test_every_layout_compiles_and_fits_a_narrow_line(tmp_path):
    sources = [pgf.source(made) for made in every_layout()]
    sources.append(pgf.source(scene(derive("x^2+Ay^2+Bx+Cy+D=0"))))
    log = typeset(tmp_path, "\n\n".join([*sources, rf"\begin{{minipage}}{{4cm}}{sources[3]}\end{{minipage}}"]))
    assert "Overfull" not in log and "Missing character" not in log


@pytest.mark.filterwarnings("error")
def test_every_layout_is_drawn_by_matplotlib(tmp_path):
    for made in every_layout():
        save(made, tmp_path / "a.png")
        assert imread(tmp_path / "a.png").std() > 0.05


@pytest.mark.parametrize(
    ("suffix", "start"), [("PNG", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF"), ("tex", b"% N")]
)
def test_the_same_figure_is_the_same_file(tmp_path, suffix, start):
    first, second = tmp_path / f"a.{suffix}", tmp_path / f"b.{suffix}"
    for path in (first, second):
        save(scene(derive("x=y")), path)
    assert first.read_bytes().startswith(start) and first.read_bytes() == second.read_bytes()


def test_a_failure_leaves_the_old_file(tmp_path, monkeypatch):
    def half_written(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (path := tmp_path / "a.png").write_text("good")
    monkeypatch.setattr(type(path), "write_bytes", half_written)
    with pytest.raises(SymnltError, match="No space"):
        save(scene(derive("x=y")), path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.png", "good")]


@pytest.mark.parametrize("center", [30, 10**12])
def test_the_axes_hold_real_coordinates_at_one_scale(center):
    (axes,) = symnlt.plot(derive(f"(x-{center})^2/4+y^2=1")).axes
    low, high = axes.get_xlim()
    assert center - 3 < low < center - 2 and center + 2 < high < center + 3 and axes.get_aspect() == 1


def test_a_notebook_gets_one_image_and_pyplot_holds_none():
    code = "import sys, symnlt; image = symnlt.plot(symnlt.derive('xy=1'))._repr_png_(); "
    code += "assert 'matplotlib.pyplot' not in sys.modules; sys.stdout.buffer.write(image)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert 0 < share_of_plus(imread(io.BytesIO(run.stdout))) < 1


def test_drawing_on_given_axes():
    page, pair = Figure(), from_weights([0.6, -1, -1], phi="1, x1^2, x2^2")
    one, *two = page.subplots(1, 3)
    assert symnlt.plot(pair, ax=one) is symnlt.plot(pair, ax=two) is page
    assert [axes.get_title() for axes in page.axes] == ["", "X-space", "Z-space"]
    for what, ax, cause in [("x^2+y^2=k", one, "needs 3 Axes"), ("z=xy", one, "3d"), ("x=y", page, "Axes")]:
        with pytest.raises(SymnltError, match=cause):
            symnlt.plot(derive(what), ax=ax)
