"""`symnlt price`: what a feature map costs."""

import re
from itertools import chain
from typing import Any

import click

import symnlt
from symnlt.cli.output import Output, output_options
from symnlt.errors import SymnltError
from symnlt.learning.pricing import PriceTable, price
from symnlt.notes.accounts import of_price


@click.command("price")
@click.option("--dim", type=int, metavar="D", help="The number of variables (2 by default).")
@click.option("--degree", metavar="Q", help="One degree, or several for a table: 1-10 or 2,5,50.")
@click.option("--phi", metavar="TERMS", help="A map of your own, such as '1,x1^2,x2^2'.")
@click.option("--kernel", metavar="K", help="The map of a polynomial kernel, such as '(1+x^Tz)^2'.")
@click.option("--vars", "variables", metavar="LETTERS", help="The variables of --phi, such as u,v.")
@click.option("--model", type=click.Path(), help="The map and the number of points of a model that `fit --save` wrote.")
@click.option("--samples", type=int, metavar="N", help="The number of points, for the memory and the bound.")
@click.option("--delta", type=float, default=0.05, show_default=True, help="The chance that the bound fails.")
@click.option("--epsilon", type=float, default=0.1, show_default=True, help="The gap E_out - E_in to find N for.")
@output_options
def command(output: Output, dim: int | None, degree: str | None, phi: Any, model: str | None, **options: Any) -> None:
    """What a feature map costs: terms, memory, the VC bound, and the data that it needs.

    \b
    Examples:
      symnlt price --dim 2 --degree 10 --samples 1000
      symnlt price --dim 2 --degree 1-6
      symnlt price --phi '1,x1^2,x2^2'
    """
    if model is not None:
        if any(value is not None for value in (dim, degree, phi, options["kernel"], options["variables"])):
            raise SymnltError("a model has its own feature map. Leave out --phi, --kernel, --degree, --dim and --vars")
        fitted = symnlt.Model.load(model)
        phi, options["samples"] = fitted.phi, fitted.samples if options["samples"] is None else options["samples"]
    result = price(
        2 if dim is None and phi is None and options["variables"] is None else dim,
        degrees_in(degree),
        phi=phi,
        **options,
    )
    if output.format != "json":
        output.add(lambda: of_price.price(result, output.voice, output.steps), dict)
        return
    for row in result if isinstance(result, PriceTable) else [result]:
        output.add(list, row.record)


def degrees_in(text: str | None) -> Any:
    if text is None:
        return None
    spans = [re.fullmatch(r"\s*([0-9]{1,19})(?:(?:-|\.\.)([0-9]{1,19}))?\s*", part) for part in text.split(",")]
    ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) for span in spans if span]
    if len(ranges) < len(spans) or not all(ranges):
        raise SymnltError(f"--degree takes a whole number, a rising range such as 1-10, or a list, not {text!r:.40}")
    return int(text) if text.strip().isdecimal() else chain(*ranges)
