"""`symnlt intersect`."""

from dataclasses import replace

import click

from symnlt.boundaries.boundary import Boundary
from symnlt.cli.drawing import check_figure, draw_too, plot_option
from symnlt.cli.options import Source, boundary_options
from symnlt.cli.output import Output, output_options
from symnlt.errors import SymnltError
from symnlt.geometry.intersection import intersect


@click.command("intersect")
@boundary_options
@plot_option
@output_options
def command(source: Source, output: Output, plot: str | None) -> int:
    """Where two curves meet, or with a parameter, at how many points.

    \b
    Example:
      symnlt intersect 'x^2/4 + y^2 = 1' 'y = x + 1' --plot chord.png
      symnlt intersect 'x^2 - y^2 = 1' 'y = kx + 1'
    """
    check_figure(plot, output.path)
    curves: list[Boundary] = []
    if status := source.each(lambda boundary, line: curves.append(boundary)):
        return status
    if len(curves) != 2:
        raise SymnltError(f"this verb takes two equations, not {len(curves)}", "Put each in quotes")
    _check_used(source, curves)
    result = intersect(*curves)
    output.show(result, result.record)
    return draw_too(plot, output.voice.lang, result)


def _check_used(source: Source, curves: list[Boundary]) -> None:
    """Each equation may lack the parameter, as in any batch, but a setting that changes neither is a slip."""
    if source.file == "-" or not (source.let or source.assume):
        return
    if source.phi and any(curve.history.before for curve in curves):  # the map may fit nothing but the trace
        return
    untouched: list[Boundary] = []
    replace(source, let=(), assume=()).each(lambda boundary, line: untouched.append(boundary))
    if [(b, b.history.strays) for b in untouched] == [(b, b.history.strays) for b in curves]:
        raise SymnltError("neither equation has the letter that --let or --assume is about")
