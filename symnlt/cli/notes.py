"""`symnlt notes`."""

from itertools import count

import click

from symnlt.boundaries.boundary import Boundary
from symnlt.cli.options import Source, boundary_options
from symnlt.cli.output import Output, output_options
from symnlt.geometry.classification import full_record
from symnlt.teaching.handout import exercise


@click.command("notes")
@boundary_options
@click.option("--title", default="", help="The handout's title.")
@click.option("--questions-only", is_flag=True, help="The students' copy, with no solutions.")
@click.option("--figures/--no-figures", default=True, help="Draw each boundary.")
@output_options
def command(source: Source, output: Output, title: str, questions_only: bool, figures: bool) -> int:
    """A handout with the derivation, the shape and a figure for each boundary.

    \b
    Example:
      symnlt notes 'x^2+4y^2=4' 'xy=1' --title 'Sheet 3' -o handout.tex
      symnlt notes --file examples/sheet.txt --questions-only -o questions.md
    """
    output.title, numbers = title, count(1)

    def work(boundary: Boundary, line: int | None) -> None:
        drawn = figures and output.format != "text"
        output.add(
            lambda: exercise(boundary, next(numbers), output.voice, solved=not questions_only, drawn=drawn),
            lambda: ({} if line is None else {"line": line}) | full_record(boundary, measures=True),
        )

    return source.each(work)
