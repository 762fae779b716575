"""No figure has an empty box. The machine's own fonts are hidden, and the tests build the ones that they need."""

import shutil
import subprocess

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager, get_data_path
from matplotlib.figure import Figure

import symnlt
from symnlt.cli import main
from symnlt.figures import fonts
from symnlt.figures.fonts import FontWarning
from symnlt.figures.saving import save
from symnlt.figures.scene import scene
from symnlt.prose import catalogue

pytestmark = pytest.mark.filterwarnings("error")  # Matplotlib warns of each glyph that it lacks

X = np.random.default_rng(0).uniform(-1, 1, (20, 2))
COLUMNS, LABELS = ["年份", "薪資（元）"], ["留任", "离职"]
WORDS = [*COLUMNS, *LABELS, *catalogue("zh", "figures").values(), *catalogue("zh", "kinds").values()]


@pytest.fixture(autouse=True)
def bare_machine(monkeypatch, caplog):
    def forget():
        fonts._other_family.cache_clear()
        manager._findfont_cached.cache_clear()

    manager = font_manager.fontManager
    monkeypatch.setattr(
        manager, "ttflist", [font for font in manager.ttflist if font.fname.startswith(get_data_path())]
    )
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    monkeypatch.setattr(shutil, "which", lambda name: None)
    forget()
    yield
    forget()
    assert not caplog.get_records("call")  # in mathematics it logs them


def built(folder, family, weight=400):
    """The file of a font in which each of the Chinese characters is a triangle."""
    pen, builder = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0)), pen.lineTo((450, 800)), pen.lineTo((900, 0)), pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "triangle": pen.glyph()}
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(c): "triangle" for c in "".join(WORDS) if not c.isascii()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    builder.setupOS2(usWeightClass=weight)
    builder.setupPost()
    builder.save(path := str(folder / f"{family}.ttf"))
    return path


def with_tex(monkeypatch, answer):
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: subprocess.CompletedProcess(command, 0, answer))


def fitted(columns, labels, offset=0):
    y = np.where(X[:, 0] > 0, *labels)
    return symnlt.fit(X + offset, y, degree=1, columns=columns, positive=labels[0]), X + offset, y


def legend(page):
    return [text.get_text() for text in page.legends[0].get_texts()]


@pytest.mark.parametrize("where", ["listed", "installed since", "TeX"])
def test_a_font_is_found(tmp_path, monkeypatch, where):
    path = built(tmp_path, "Triangles", weight=500)
    if where == "listed":
        font_manager.fontManager.addfont(path)
        with_tex(monkeypatch, built(tmp_path, "Unwanted") + "\n")
    elif where == "installed since":
        (broken := tmp_path / "broken.ttf").write_text("no font")
        monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(broken), path])
    else:
        with_tex(monkeypatch, path + "\n")
    save(scene(*fitted(COLUMNS, LABELS, offset=10**9), lang="zh"), tmp_path / "a.pdf")  # an axis says "年份 − 1e9"
    written = (tmp_path / "a.pdf").read_bytes()
    assert b"Triangles" in written and b"LastResort" not in written and b"Unwanted" not in written


@pytest.mark.parametrize("tex", [False, True])
def test_with_no_font_the_words_are_english(monkeypatch, tex):
    if tex:
        with_tex(monkeypatch, "")
    with pytest.warns(FontWarning, match="in English. Install .*Noto Sans CJK"):
        page = symnlt.plot("x^2=4y", marks=True, lang="zh")
    page.draw_without_rendering()
    assert legend(page) == legend(symnlt.plot("x^2=4y", marks=True)) and "focus" in legend(page)


def test_with_no_font_variables_and_signs_stand_for_the_users_names():
    with pytest.warns(FontWarning, match=r"has x1 for '年份', x2 for 'x1', −1 for '\+1', \+1 for '留任'\."):
        page = symnlt.plot(*fitted(["年份", "x1"], ["留任", "+1"]))
    page.draw_without_rendering()
    assert (page.axes[0].get_xlabel(), page.axes[0].get_ylabel(), legend(page)[-2:]) == (
        "$x_{1}$",
        "$x_{2}$",
        ["$+1$", "$-1$"],
    )


def test_only_the_names_that_need_it_are_replaced(tmp_path):
    font_manager.fontManager.addfont(built(tmp_path, "Triangles"))
    with pytest.warns(FontWarning, match="𠮷田"):
        symnlt.plot(*fitted(["𠮷田", "b"], LABELS), ax=(axes := Figure().subplots()))
    assert axes.get_xlabel() == "$x_{1}$" and [text.get_text() for text in axes.get_legend().get_texts()][-2:] == LABELS


def test_the_command_line_says_why(tmp_path, capsys):
    with pytest.raises(SystemExit) as exit:
        main(["plot", "x^2+y^2=-1", "--lang", "zh", "-o", str(tmp_path / "a.png")])
    (line,) = capsys.readouterr().err.splitlines()
    assert exit.value.code == 0 and line.startswith("symnlt: no installed font") and (tmp_path / "a.png").exists()
