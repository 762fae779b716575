"""Writing a figure, for `plot` and for every verb's --plot."""

import sys
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from symnlt.cli.output import check_not_input
from symnlt.cli.streams import complain, tell
from symnlt.errors import SymnltError

if TYPE_CHECKING:
    from symnlt.figures.picture import Scene

plot_option = click.option(
    "--plot", type=click.Path(dir_okay=False), help="Also draw it, in a .png, .svg, .pdf or .tex file."
)


def check_figure(path: str | None, output: Path | None = None) -> None:
    """Before the work, and not after it."""
    if path is None:
        return
    from symnlt.figures.saving import format_of

    format_of(path)
    check_not_input(path)
    if output and output.resolve() == Path(path).resolve():
        raise SymnltError("--plot and -o each need a file of their own")


def draw_too(path: str | None, lang: str, *subject: Any) -> int:
    """For `--plot`, with the exit code. A figure that fails does not cost the report."""
    if path is None:
        return 0
    from symnlt.figures.scene import scene

    try:
        draw(scene(*subject, lang=lang), path)
    except SymnltError as error:
        return complain(error)
    return 0


def draw(made: "Scene", path: str) -> None:
    """Writes a figure, and repeats on standard error whatever it hides or could not show."""
    from symnlt.figures import pgf, saving

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        if path == "-":
            sys.stdout.buffer.write(pgf.source(made).encode())
        else:
            saving.save(made, path)
    for note in dict.fromkeys([*made.notes, *(str(warning.message) for warning in caught)]):
        tell(f"symnlt: {note}")
