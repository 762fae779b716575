"""Every example in the README, in docs/ and in examples/ runs, and prints what it is shown to print."""

import doctest
import re
import runpy
import shlex
import tomllib
from pathlib import Path

import pytest

import symnlt
from symnlt import limits
from symnlt.cli import VERBS, command

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_commands(page, cli, folder, monkeypatch):
    monkeypatch.chdir(folder if page.parent == ROOT else folder / "examples")
    for block in blocks(page, "console"):
        for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            run = cli(*shlex.split(line)[1:])
            printed = run.out if run.status < 2 else run.err
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), f"{line}\n{printed}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python(page, folder):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples) == (0, len(examples.examples))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    text = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for name, anchor in re.findall(r'(?:\]\(|src=")([^)#"]*)#?([^)"]*)', text):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_links_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()}" not in readme] == []


def test_the_readmes_table_of_commands(cli, folder):
    lines = re.findall(r"^\|[^|]*\| `symnlt ([^`]+)`", PAGES[0].read_text(encoding="utf-8"), re.MULTILINE)
    assert len(lines) > 15
    for verb, *arguments in map(shlex.split, lines):
        if verb != "explore":  # which serves until it is stopped
            run = cli(verb, *arguments)
            assert run.status == (1 if verb == "check" else 0), (verb, arguments, run.err)


def test_the_changelog_begins_with_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    assert re.search(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.MULTILINE)[1] == version


def test_the_notation_pages_tables():
    page = (ROOT / "docs" / "notation.md").read_text(encoding="utf-8")
    read, refused = (page.split(f"## {title}\n")[1].split("\n## ")[0] for title in ("What is read", "What is refused"))

    def spellings(section):
        cells = re.findall(r"^\|[^|]*\|((?:\\\||[^|])*)\|", section, re.MULTILINE)
        return [text.replace(r"\|", "|") for cell in cells for text in re.findall("`([^`]+)`", cell)]

    assert min(len(spellings(read)), len(spellings(refused))) > 20
    for text in spellings(read):
        assert symnlt.derive(text).degree >= 1
    for text in spellings(refused):
        with pytest.raises(symnlt.SymnltError):
            symnlt.derive(text)


def test_the_reference_and_the_limits_are_complete():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES if page.name != "CHANGELOG.md")
    reference, stated = ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("reference.md", "limits.md"))
    stated += "".join(re.findall(r"^## Limits\n.*?(?=^#|\Z)", manual, re.MULTILINE | re.DOTALL))
    assert [name for name in [*symnlt.__all__, *VERBS] if f"`{name}" not in reference] == []
    options = {
        max(option.opts + option.secondary_opts, key=lambda o: o in manual)
        for verb in VERBS
        for option in command.get_command(None, verb).params
    }
    assert [option for option in options if option.startswith("-") and option not in manual] == []
    assert [name for name, value in vars(limits).items() if name.isupper() and f"{value:,}" not in stated] == []


def test_the_script(capsys):
    runpy.run_path(str(ROOT / "examples" / "quadratic_hypotheses.py"))
    out = capsys.readouterr().out
    assert "(0.6, -1, -2): ellipse, positive inside" in out
    assert "(33, -20, -4, 3, 2, 3)" in out


def test_the_notebook_shows_mathematics():
    import nbclient
    import nbformat

    notebook = nbclient.execute(nbformat.read(ROOT / "examples" / "tour.ipynb", 4), timeout=300)
    shown = [[output.get("data", {}) for output in cell.outputs] for cell in notebook.cells if cell.cell_type == "code"]
    rich = {"text/latex", "text/markdown", "image/png"}
    assert [sum(bool(rich & data.keys()) for data in outputs) for outputs in shown] == [1] * len(shown)
