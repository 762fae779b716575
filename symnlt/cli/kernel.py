"""`symnlt kernel`."""

from typing import Any

import click

from symnlt.boundaries.kernels import kernel
from symnlt.cli.options import map_options, values_of
from symnlt.cli.output import Output, output_options
from symnlt.errors import SymnltError
from symnlt.notes.accounts import of_kernel


@click.command("kernel")
@click.argument("function", required=False, metavar="[KERNEL]")
@map_options
@click.option("--let", multiple=True, metavar="K=VALUE", help="Give a letter a number, a vector or a matrix.")
@output_options
def command(output: Output, function: str | None, let: tuple[str, ...], **options: Any) -> None:
    """A kernel's explicit feature map, or points that show it has none; or a feature map's kernel.

    \b
    Examples:
      symnlt kernel "(1+x^T x')^2" --dim 2 --steps
      symnlt kernel --phi 'x1, x2, x1x2'
    """
    if (named := options.pop("kernel")) is not None and function is not None:
        raise SymnltError("give one kernel at a time")
    result = kernel(named if function is None else function, let=values_of(let), **options)
    output.add(lambda: of_kernel.kernel(result, output.voice, output.steps), result.record)
