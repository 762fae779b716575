"""The page's files, for the server and the widget alike."""

from importlib.resources import files
from pathlib import Path

_FOLDER = Path(__file__).with_name("page")


def source(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def style() -> str:
    """The page's own rules, and within its dialog those of the worked steps."""
    steps = files("symnlt.notes.render").joinpath("page.css").read_text(encoding="utf-8")
    own = "".join(map(source, ("controls.css", "page.css", "side.css")))
    return f"{own}.symnlt .steps {{\n{steps}}}\n"


def modules() -> dict[str, str]:
    """The text of each module by its name, which loader.js makes into modules again."""
    return {path.name: source(path.name) for path in sorted(_FOLDER.glob("*.js")) if path.name != "loader.js"}
