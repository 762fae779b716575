"""No figure has an empty box, on a machine with no fonts but those that pip installs."""

from dataclasses import replace

import numpy as np
import pytest
from matplotlib import font_manager, get_data_path
from matplotlib.image import imread

import symnlt
from symnlt.figures.plotting import figure
from symnlt.figures.saving import save
from symnlt.figures.scene import scene
from symnlt.prose import catalogue

pytestmark = pytest.mark.filterwarnings("error")  # Matplotlib warns of each glyph that it lacks

X = np.random.default_rng(0).uniform(-1, 1, (20, 2))


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch, caplog):
    manager = font_manager.fontManager
    symnlt.plot("x^2=-1", lang="zh")  # so that symnlt's own font is listed
    own = [font for font in manager.ttflist if font.fname.startswith(get_data_path()) or "paperang" in font.fname]
    monkeypatch.setattr(manager, "ttflist", own)
    yield
    assert not caplog.get_records("call")  # in mathematics it logs them


def fitted(columns, labels, offset=0):
    y = np.where(X[:, 0] > 0, *labels)
    return symnlt.fit(X + offset, y, degree=1, columns=columns), X + offset, y


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_chinese_words_columns_and_labels(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    save(scene(*fitted(["年份", "薪資（元）"], ["留任", "离职"], offset=10**9)), path)  # the axes say "年份 − 1e9"
    save(scene("x^2+y^2=k", marks=True, lang="zh"), path)
    assert b"LastResort" not in path.read_bytes()


def test_different_characters_look_different(tmp_path):
    for name in "年薪":
        save(scene(*fitted([name, "b"], ["p", "q"])), tmp_path / f"{ord(name)}.png")
    assert not np.array_equal(*map(imread, tmp_path.iterdir()))


def test_every_chinese_phrase_has_its_glyphs():
    words = "".join([*catalogue("zh", "figures").values(), *catalogue("zh", "kinds").values()])
    made = scene("x=y")
    page = figure(replace(made, panels=(replace(made.panels[0], banner=words),)))
    page.set_layout_engine("none")
    page.draw_without_rendering()
    assert page.axes[0].texts[0].get_text() == words


def test_a_character_that_no_font_has_is_spelt_out():
    page = symnlt.plot(*fitted(["𠮷田", "b"], ["p", "q"]))
    page.draw_without_rendering()
    assert page.axes[0].get_xlabel() == "[U+20BB7]田"
