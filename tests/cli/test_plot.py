"""`symnlt plot`."""

from pathlib import Path

import pytest

import symnlt
from symnlt.cli import main
from symnlt.figures import pgf
from symnlt.figures.scene import scene

X, Y = [[0, 0], [0.5, 0], [2, 0], [0, 2], [-2, -1]], ["in", "in", "out", "out", "out"]


@pytest.fixture
def plot(tmp_path, monkeypatch, capsys):
    """Runs the verb beside the file d.csv, and gives its exit code, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    Path("d.csv").write_text("y,x,side\n" + "".join(f"{b},{a},{side}\n" for (a, b), side in zip(X, Y, strict=True)))

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(["plot", *arguments])
        return exit.value.code, *capsys.readouterr()

    return run


def test_an_image_is_written_in_silence(plot):
    assert plot("-x^2+y=0", "-o", "a.png") == (0, "", "")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_each_option_reaches_the_figure(plot):
    options = "--let k=2 --data d.csv --positive in --marks --view -3,3,-2,5/2 -o -"
    made = scene(symnlt.derive("x^2+2y^2<1"), X, Y, positive="in", marks=True, view=(-3, 3, -2, 2.5))
    assert plot("x^2+ky^2<1", *options.split())[:2] == (0, pgf.source(made))


def test_the_pair_can_be_left_out(plot):
    circle = ("--weights", "0.6,-1,-1", "--phi", "1,x1^2,x2^2", "-o", "-")
    assert "Z-space" in plot(*circle)[1] and "Z-space" not in plot(*circle, "--no-pair")[1]


def test_a_model_is_drawn_over_its_data(plot):
    model = symnlt.fit(X, Y, degree=2, columns=["x", "y"])
    model.save("m.json")
    assert plot("--model", "m.json", "--data", "d.csv", "-o", "-")[:2] == (0, pgf.source(scene(model, X, Y)))


def test_a_view_that_misses_the_boundary_is_reported(plot):
    assert plot("x^2+y^2=1", "--view", "5,9", "-o", "a.tex") == (
        0,
        "",
        "symnlt: No part of the boundary was found in this view.\n",
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("x=y", "-o"),
        ("x=y -o a.jpg", ".png, .svg, .pdf or .tex"),
        ("x=y -o nowhere/a.png", "cannot write"),
        ("x=y x=2y+ -o a.png", "equation 2"),
        ("x=y x=ky -o a.png", "--let k=1"),
        ("--data d.csv --degree 2 -o a.png", "give a boundary"),
        ("-o a.png", "give a boundary"),
        ("x=y --label side -o a.png", "--data"),
        ("x=y --view 1 -o a.png", "a low and a high"),
        ("x1+x4=1 -o a.png", "at most 3"),
    ],
)
def test_refusals_write_nothing(plot, arguments, cause):
    status, out, err = plot(*arguments.split())
    assert (status, out) == (2, "") and cause in err
    assert [path.name for path in Path().iterdir()] == ["d.csv"]


def test_the_words_can_be_chinese(plot):
    assert "焦点" in plot("x^2=4y", "--marks", "--lang", "zh", "-o", "-")[1]


def test_data_alone_has_the_files_own_column_names(plot):
    made = scene([row[::-1] for row in X], Y, names=["y", "x"])
    assert plot("--data", "d.csv", "-o", "-")[:2] == (0, pgf.source(made))


def test_several_boundaries_share_a_figure(plot):
    Path("two.txt").write_text("x^2+y^2=4\nxy=1\n")
    expected = 0, pgf.source(scene(["x^2+y^2=4", "xy=1"], small=True))
    assert plot("x^2+y^2=4", "xy=1", "--small", "-o", "-")[:2] == expected
    assert plot("--file", "two.txt", "--small", "-o", "-")[:2] == expected


def test_a_saved_svm_keeps_its_margins(plot):
    symnlt.fit(X, Y, degree=2, method="svm", columns=["x", "y"]).save("m.json")
    assert r"score \ensuremath{\pm}1" in plot("--model", "m.json", "--data", "d.csv", "-o", "-")[1]


def test_an_intersection_and_tangents_are_drawn_beside_their_reports(cli, tmp_path):
    path = tmp_path / "a.tex"
    for arguments, result in [
        (["intersect", "xy=1", "y=x"], symnlt.intersect("xy=1", "y=x")),
        (["tangents", "xy=1", "--point", "(2,0)"], symnlt.tangents("xy=1", (2, 0))),
    ]:
        assert cli(*arguments, "--lang", "zh", "--plot", path) == cli(*arguments, "--lang", "zh")
        assert path.read_text(encoding="utf-8").endswith(pgf.source(scene(result, lang="zh")))
        assert "a file of their own" in cli(*arguments, "--plot", tmp_path / "b.tex", "-o", tmp_path / "b.tex").err


def test_a_figure_that_fails_leaves_the_report(cli, tmp_path):
    status, out, err = cli("tangents", "y=kx^2", "--point", "(0,0)", "--plot", tmp_path / "a.svg")
    assert status == 2 and "y = 0" in out and "--let k=1" in err
