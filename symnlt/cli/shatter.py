"""`symnlt shatter`: which labellings of some points a map can give."""

from typing import Any

import click

from symnlt.cli.data import DATA_FILE, Layout, add_lines, data_options
from symnlt.cli.output import Output, output_options
from symnlt.cli.status import status
from symnlt.errors import SymnltError


@click.command("shatter")
@click.argument("points", nargs=-1, metavar="[POINTS]...")
@click.option("--point", multiple=True, metavar="X1,X2", help="One point, such as 0.6,0.8. May be repeated.")
@click.option("--data", "file", type=DATA_FILE, help="A text file or .xlsx with one point a row; - is stdin.")
@click.option("--degree", type=int, metavar="Q", help="Use the complete polynomial map of this degree (2 by default).")
@click.option("--phi", metavar="TERMS", help="The feature map's terms, such as '1,x1^2,x2^2'; or powers or legendre.")
@click.option("--kernel", metavar="K", help="The map of a polynomial kernel, such as '(1+x^Tz)^2'.")
@click.option("--vars", "variables", metavar="LETTERS", help="A letter for each coordinate, such as u,v.")
@data_options
@output_options
def command(
    output: Output, points: tuple[str, ...], point: tuple[str, ...], file: str | None, layout: Layout, **options: Any
) -> int:
    """Whether a map shatters POINTS, and how many dichotomies it gives, with a proof.

    \b
    Examples:
      symnlt shatter '(1,1) (1,-1) (-1,-1) (-1,1) (0,0) (1,0)' --degree 2
      symnlt shatter '(0,0) (1,1) (0,1) (1,0)' --degree 1 --steps
    """
    from symnlt.learning.shattering import shatter

    if sum(map(bool, (points, point, file))) != 1:
        raise SymnltError("give the points in one way: typed as '(0,0) (1,1)', with --point 0,0 or with --data FILE")
    layout.require_one_source(file, points or point)
    given: Any = " ".join(points) or point
    data = None if file is None else layout.read_for(file, None)
    if data is not None:
        given, options["columns"] = data.X, data.names
    with status() as progress:
        result = shatter(given, **options, progress=progress)
    record = result.record()
    if data is not None:
        add_lines(record, data)
    output.show(result, lambda: record)
    return 3 if result.dichotomies is None else 0
