"""`symnlt plot`: a boundary, its two regions and the data, in a file."""

import sys
import warnings
from typing import TYPE_CHECKING

import click

from symnlt.cli.data import DATA_FILE, Layout, data_options
from symnlt.cli.options import Source, boundary_options
from symnlt.cli.output import check_not_input
from symnlt.cli.streams import tell
from symnlt.errors import SymnltError
from symnlt.prose import LANGUAGES

if TYPE_CHECKING:
    from symnlt.figures.picture import Scene


@click.command("plot")
@boundary_options
@click.option("--data", type=DATA_FILE, help="Points to show, one a row; - is standard input.")
@data_options
@click.option("--positive", metavar="LABEL", help="The file's label that stands for +1.")
@click.option("--marks", is_flag=True, help="Mark the centre, foci, asymptotes and directrix.")
@click.option("--view", metavar="LIMITS", help="A low and a high for each axis, such as -5,5,0,8, or for all: -5,5.")
@click.option("--pair/--no-pair", default=True, help="For a map with two terms, draw Z beside X (the default).")
@click.option("--lang", type=click.Choice(LANGUAGES), default="en", help="The language of the figure's words.")
@click.option(
    "-o",
    "--output",
    "path",
    type=click.Path(dir_okay=False, allow_dash=True),
    required=True,
    help="A .png, .svg, .pdf or .tex file; - is the pgfplots source on standard output.",
)
def command(
    source: Source,
    data: str | None,
    layout: Layout,
    positive: str | None,
    marks: bool,
    view: str | None,
    pair: bool,
    lang: str,
    path: str,
) -> None:
    """Draw a boundary and its two regions. With parameters, draw a panel for each case.

    \b
    Examples:
      symnlt plot 'x^2/9-y^2/4=1' --marks -o hyperbola.png
      symnlt plot --weights 0.6,-1,-1 --phi '1,x1^2,x2^2' --data examples/ring.csv -o ring.pdf
      symnlt plot 'x^2+kxy+y^2=1' -o family.tex
    """
    from symnlt.figures import saving
    from symnlt.figures.scene import scene

    if path != "-":
        saving.format_of(path)
        check_not_input(path)
    if data is None and (layout.columns or layout.label or positive):
        raise SymnltError("--columns, --label and --positive choose from a file. Give one with --data")
    boundary, model = source.one(), source.fitted
    read = None if data is None else layout.read_for(data, boundary.phi, model)
    X, y = (read.X, read.y) if read else (None, None)
    draw(scene(boundary, X, y, marks=marks, view=view, pair=pair, positive=positive, lang=lang), path)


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
