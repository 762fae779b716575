"""What is copied or saved gives back what the page shows."""

import shlex
import subprocess

import pytest

import symnlt

FEW = ("preset", {"name": "ring", "count": 12, "seed": 3})
SCENES = {
    "as it opens": [],
    "typed": [("equation", {"text": "-y^2 + 2x >= 1"}), ("clear", {})],
    "moved": [("equation", {"text": "x^2+y^2<=1"}), ("slide", {"place": 1, "text": "-sqrt(2)"})],
    "moved in x and y": [("equation", {"text": "x^2+y=1"}), ("slide", {"place": 0, "text": "1/3"})],
    "a family": [("equation", {"text": "x^2+kxy+a y^2=1"}), ("slide", {"place": 1, "text": "2.5"})],
    "polar": [("equation", {"text": "r = 6/(3 - 2 sin θ)"})],
    "other letters": [("equation", {"text": "f(u, v) = u^2 - v"})],
    "a kernel": [("map", {"sort": "kernel", "text": "(1+x^T x')^2"})],
    "in space": [("equation", {"text": "x^2+y^2=z"})],
    "fitted": [FEW, ("fit", {"method": "least-squares", "penalty": "1/2"})],
    "one of pla's steps": [FEW, ("fit", {"method": "pla"}), ("step", {"step": 2})],
}


@pytest.fixture(params=SCENES)
def shown(request, desk):
    for action, fields in SCENES[request.param]:
        desk.do(action, **fields)
    return desk


def test_python(shown, monkeypatch):
    drawn = []
    monkeypatch.setattr(symnlt, "plot", lambda *arguments, **options: drawn.append(arguments), raising=False)
    exec(shown.do("export", what="python")["text"], {})
    ((h, *data),) = drawn
    assert getattr(h, "boundary", h) == shown.state.boundary
    points = shown.state.points
    assert data == ([points.X.tolist(), points.y.tolist()] if len(points) else [])


def test_command(shown, cli, folder, monkeypatch):
    from symnlt.figures import scene

    drawn, real = [], scene.scene
    monkeypatch.setattr(
        scene, "scene", lambda what, *rest, **options: drawn.append(what) or real(what, *rest, **options)
    )
    reply = shown.do("export", what="command")
    if reply["needs"]:
        (folder / reply["needs"]).write_bytes(shown.download("points"))
    run = cli(*shlex.split(reply["text"].replace("figure.png", "figure.tex"))[1:])
    assert run.status == 0, run.err
    (what,) = drawn
    assert (
        what.boundary if shown.state.model is not None and shown.state.step is None else what[0]
    ) == shown.state.boundary


def test_latex_compiles(desk, needs, tmp_path):
    needs("pdflatex")
    desk.do("equation", text="2(x_1+x_2-3)^2+(x_1-x_2-4)^2=1")
    text = desk.do("export", what="latex")["text"]
    assert r"(33,\ -20,\ -4,\ 3,\ 2,\ 3)" in text
    (tmp_path / "a.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{amsmath}}\begin{{document}}{text}\end{{document}}"
    )
    subprocess.run(["pdflatex", "-halt-on-error", "a.tex"], cwd=tmp_path, check=True, capture_output=True)


def test_a_rounded_fit_has_no_equals_sign(desk):
    desk.do("fit", method="logistic", penalty="0.1")
    assert r"\tilde{w} \approx" in desk.do("export", what="latex")["text"]
    assert not any(setting["exact"] for setting in desk["controls"]["settings"])
    X = desk.state.points.X
    assert symnlt.lambdify(desk["controls"]["equation"]).predict(X).tolist() == desk.state.model.predict(X).tolist()


def test_a_model_and_its_points_keep_their_names(desk, tmp_path):
    assert "Fit" in desk.refusal("export", what="model")["message"]
    desk.upload("year,pay,outcome\n2001,5,left\n2003,9,stayed\n2010,4,left\n2004,8,stayed\n")
    desk.do("fit", method="svm")
    (tmp_path / "model.json").write_bytes(desk.download("model"))
    model = symnlt.Model.load(tmp_path / "model.json")
    assert (model.columns, model.predict([[2001, 5], [2003, 9]]).tolist()) == (("year", "pay"), ["left", "stayed"])
    assert desk.download("points").decode().splitlines()[:2] == ["year,pay,outcome", "2001,5,left"]


@pytest.mark.parametrize(
    ("what", "mark"), [("png", b"\x89PNG"), ("svg", b"<svg"), ("pdf", b"%PDF"), ("tex", b"tikzpicture")]
)
def test_figures(desk, what, mark):
    assert mark in desk.download(what)[:2000]


def test_the_steps_of_a_family_end_with_its_member(desk):
    desk.do("equation", text="x^2+kxy+y^2=1")
    desk.do("slide", place=0, text="3")
    cases, member = desk.do("export", what="steps")["html"].rsplit("</h2>", 1)
    assert "parallel lines" in cases
    assert "hyperbola" in member and "ellipse" not in member
