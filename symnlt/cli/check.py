"""`symnlt check`."""

import click

import symnlt
from symnlt.cli.options import Source, boundary_options
from symnlt.cli.output import Output, output_options


@click.command("check")
@boundary_options
@click.option("--answer", required=True, metavar="LIST", help="The weights to mark, such as '33,-20,-4,1,0,3'.")
@output_options
def command(source: Source, output: Output, answer: str) -> int:
    """Mark a student's weights, and say what went wrong. Exits with 1 unless they give the same classifier.

    \b
    Example:
      symnlt check 'x^2+y^2=4' --answer '-4,0,0,1,0,1'
    """
    result = symnlt.check(answer, source.one())

    output.show(result, result.record)
    return 0 if result.is_right else 1
