"""`symnlt gaussians`: the Bayes boundary between two Gaussian classes."""

from typing import Any

import click

from symnlt.cli.output import Output, output_options


@click.command("gaussians")
@click.option("--positive", required=True, metavar="CLASS", help="The class of +1, as N(mean, covariance).")
@click.option("--negative", required=True, metavar="CLASS", help="The class of -1.")
@click.option("--prior", default="1/2", metavar="P", help="The chance of +1; by default 1/2.")
@click.option("--degree", type=int, metavar="Q", help="Use the complete polynomial map of this degree.")
@click.option("--phi", metavar="TERMS", help="The feature map's terms, such as '1,x1^2,x2^2'.")
@click.option("--vars", "variables", metavar="LETTERS", help="The variables, such as u,v.")
@output_options
def command(output: Output, **options: Any) -> None:
    """The exact log-odds of two Gaussian classes. Other verbs take the same boundary through --gaussians.

    A covariance is a matrix, the variances on its diagonal, or one variance for all directions.
    Names are followed: N(mu=0, sigma=2) is N(0, 4).

    \b
    Examples:
      symnlt gaussians --positive 'N((1, 1), [[2, 1], [1, 2]])' --negative 'N((0, 0), 4)' --prior 1/3 --steps
      symnlt gaussians --positive 'N(0, 1)' --negative 'N(2, 4)'
    """
    from symnlt.boundaries.log_odds import gaussians
    from symnlt.geometry.classification import full_record

    boundary = gaussians(**options)
    output.show(boundary, lambda: full_record(boundary, measures=False))
