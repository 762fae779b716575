"""`symnlt tangents`."""

import click

from symnlt.boundaries.boundary import Boundary
from symnlt.cli.drawing import check_figure, draw_too, plot_option
from symnlt.cli.options import Source, boundary_options
from symnlt.cli.output import Output, output_options
from symnlt.geometry.tangency import tangents


@click.command("tangents")
@boundary_options
@click.option("--point", required=True, metavar="POINT", help="On the curve or off it, such as '(0,4)'.")
@plot_option
@output_options
def command(source: Source, output: Output, point: str, plot: str | None) -> int:
    """The tangents to a curve through a point.

    \b
    Example:
      symnlt tangents 'y^2 = 4x' --point '(-1, 0)' --plot tangents.png
    """

    if plot is not None:
        check_figure(plot, output.path)
        result = tangents(source.one(), point)
        output.show(result, result.record)
        return draw_too(plot, output.voice.lang, result)

    def work(boundary: Boundary, line: int | None) -> None:
        result = tangents(boundary, point)
        output.show(result, result.record, line)

    return source.each(work, output)
