"""`symnlt derive`."""

from dataclasses import replace

import click

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.cross_check import cross_checked
from symnlt.cli.options import Source, boundary_options
from symnlt.cli.output import Output, output_options
from symnlt.geometry.classification import full_record


@click.command("derive")
@boundary_options
@click.option("--normalize", is_flag=True, help="Scale the weights to coprime whole numbers, by a positive factor.")
@click.option("--cross-check", is_flag=True, help="Have latex2sympy2 read the equation too.")
@output_options
def command(source: Source, output: Output, normalize: bool, cross_check: bool) -> int:
    """An equation to its exact weights in Z-space.

    \b
    Example:
      symnlt derive '2(x_1+x_2-3)^2+(x_1-x_2-4)^2=1' --steps
      symnlt derive --through '(0,0) (1,5) (2,3) (4,8) (9,2)'
    """

    def work(boundary: Boundary, line: int | None) -> None:
        if cross_check and not boundary.cross_check:
            boundary = cross_checked(boundary)
        boundary = boundary.normalized() if normalize else boundary
        output.show(boundary, lambda: full_record(boundary, measures=False), line)

    return replace(source, cross_check=cross_check).each(work, output)
