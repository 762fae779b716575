"""`symnlt plot`: a boundary, its two regions and the data, in a file."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any

import click

from symnlt.cli.data import DATA_FILE, Layout, data_options
from symnlt.cli.drawing import check_figure, draw
from symnlt.cli.options import Source, boundary_options
from symnlt.errors import SymnltError
from symnlt.prose import LANGUAGES

if TYPE_CHECKING:
    from symnlt.boundaries.boundary import Boundary


@click.command("plot")
@boundary_options
@click.option("--data", type=DATA_FILE, help="Points to show, one a row; - is standard input.")
@data_options
@click.option("--positive", metavar="LABEL", help="The file's label that stands for +1.")
@click.option("--marks", is_flag=True, help="Mark the centre, vertices, foci, asymptotes, directrices and turned axes.")
@click.option("--view", metavar="LIMITS", help="A low and a high for each axis, such as -5,5,0,8, or for all: -5,5.")
@click.option("--pair/--no-pair", default=True, help="For two or three terms, draw Z beside X (the default).")
@click.option("--small", is_flag=True, help="About 4 cm wide, to sit beside the working.")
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
    small: bool,
    lang: str,
    path: str,
) -> int:
    """Draw a boundary and its two regions, several boundaries, or data alone.

    With parameters, draw a panel for each case.

    \b
    Examples:
      symnlt plot 'x^2/9-y^2/4=1' --marks -o hyperbola.png
      symnlt plot --weights 0.6,-1,-1 --phi '1,x1^2,x2^2' --data examples/ring.csv -o ring.pdf
      symnlt plot 'x^2+kxy+y^2=1' -o family.tex
      symnlt plot 'x^2+y^2=4' 'xy=1' -o both.svg
      symnlt plot --data examples/ring.csv -o data.png
    """
    from symnlt.figures.scene import scene

    if path != "-":
        check_figure(path)
    if data is None and (layout.columns or layout.label or layout.sheet or positive):
        raise SymnltError("--columns, --label, --sheet and --positive choose from a file. Give one with --data")
    boundaries: list[Boundary] = []
    if (data is None or _wants_boundary(source)) and (status := source.each(lambda one, line: boundaries.append(one))):
        return status
    model, X, y, names = source.fitted, None, None, None
    if data is not None:
        read = layout.read_for(data, boundaries[0].phi if boundaries else None, model)
        X, y, names = read.X, read.y, None if boundaries else read.names or None
    # The model knows its margins and support vectors, unless --shift or the like has moved its boundary.
    what = model if model and boundaries == [model.boundary] else boundaries or None
    options: dict[str, Any] = {"marks": marks, "view": view, "pair": pair, "small": small, "lang": lang}
    draw(scene(what, X, y, positive=positive, names=names, **options), path)
    return 0


def _wants_boundary(source: Source) -> bool:
    """Whether any option gives a boundary or would act on one."""
    return any(getattr(source, field.name) for field in fields(source))
