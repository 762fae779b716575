"""`symnlt simulate`: noisy samples of a target, as a table or fitted over many runs."""

from __future__ import annotations

import functools
import warnings
from typing import TYPE_CHECKING, Any

import click

import symnlt
from symnlt.cli.drawing import check_figure, draw_too
from symnlt.cli.fit_options import solver_options
from symnlt.cli.output import Command, Output, check_not_input, format_for, output_options
from symnlt.cli.price import degrees_in
from symnlt.cli.rows import RowOutput
from symnlt.cli.status import status
from symnlt.cli.streams import standing_for
from symnlt.errors import SymnltError
from symnlt.learning.settings import Method

if TYPE_CHECKING:
    from symnlt.boundaries.boundary import Boundary

_OF_SAMPLE = "samples", "noise", "box", "seed"
_OF_FIT = "runs", "degree", "phi", "kernel", "method", "penalty", "penalize_bias", "max_updates", "test_samples", "plot"


def _or_table(verb: Command) -> Command:
    """Reads the target. Where no option asks for a fit, it writes one sample in the verb's place."""

    @functools.wraps(verb)
    def wrapped(equation: str | None, model: str | None, dim: int | None, variables: str | None, **given: Any) -> Any:
        target, form = _target(equation, model, dim, variables, given.pop("target_phi")), given["format"]
        drawn, fitted = (_those_given(given, names) for names in (_OF_SAMPLE, _OF_FIT))
        path = given["destination"]
        if not fitted and not given["steps"]:
            check_not_input(path)
            return _table(target, RowOutput(format_for(path, form, "csv"), path), drawn)
        if form == "csv" or (path and path.suffix.lower() == ".csv" and not form):
            raise SymnltError(
                "CSV holds one sample, with no fit", "Leave out --runs, --degree and the like, or use JSON"
            )
        return verb(target=target, **given, **drawn, **fitted)

    return wrapped


def _those_given(options: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    """Takes these out of the options."""
    return {name: value for name in names if (value := options.pop(name)) is not None}


@click.command("simulate")
@click.argument("equation", required=False, metavar="[TARGET]")
@click.option("--model", type=click.Path(), help="A model that `fit --save` wrote, as the target.")
@click.option("--dim", type=int, metavar="D", help="The target's number of variables.")
@click.option("--vars", "variables", metavar="LETTERS", help="The target's variables, such as u,v.")
@click.option("--target-phi", metavar="TERMS", help="The target's terms, if it is no polynomial: '1,x2,sin(pi x1)'.")
@click.option("--samples", type=int, metavar="N", help="The points of one sample; by default 100.")
@click.option("--noise", type=float, metavar="P", help="The chance that a label is flipped; by default 0.")
@click.option("--box", metavar="LOW,HIGH", help="For all variables, or a pair for each; by default -1,1.")
@click.option("--seed", type=int, help="By default 0.")
@click.option("--runs", type=int, metavar="R", help="How many samples to fit; by default 100.")
@click.option("--degree", metavar="Q", help="The degree to fit (2 by default), or several: 1-8 or 2,10.")
@click.option("--phi", metavar="TERMS", help="The map to fit, or powers or legendre with --degree.")
@click.option("--kernel", metavar="K", help="The map of a polynomial kernel, such as '(1+x^Tz)^2'.")
@click.option("--method", type=click.Choice([str(method) for method in Method]), help="By default least-squares.")
@solver_options
@click.option("--test-samples", type=int, metavar="N", help="New points for each run's E_out; by default 1000.")
@click.option("--plot", type=click.Path(dir_okay=False), help="Draw the errors against Q: .png, .svg, .pdf or .tex.")
@_or_table
@output_options
def command(
    target: Boundary, output: Output, degree: str | None = None, plot: str | None = None, **options: Any
) -> int:
    """Draw noisy samples of the boundary TARGET.

    With --runs, --degree or any other option of a fit, it fits many samples and gives the mean errors and weights.
    Otherwise it writes one sample as a table, by default in CSV.

    \b
    Examples:
      symnlt simulate 'x1^2+x2^2=0.6' --samples 1000 --noise 0.1 -o circle.csv
      symnlt simulate 'x1^2+x2^2=0.6' --samples 1000 --noise 0.1 --runs 1000 --degree 2
      symnlt simulate 'x1^2+x2^2=0.6' --samples 60 --noise 0.1 --degree 0-8 --plot curve.png
    """
    from symnlt.learning.simulation import simulate
    from symnlt.learning.solvers.solution import FitWarning

    check_figure(plot, output.path)
    with warnings.catch_warnings(), status() as progress:
        warnings.simplefilter("ignore", FitWarning)  # the report says the same
        result = simulate(target, degree=degrees_in(degree), **options, progress=progress)
    output.show(result, result.record)
    return draw_too(plot, output.voice.lang, result)


for _option in command.params:  # a table may be CSV, as no report can
    if _option.name == "format" and isinstance(_option.type, click.Choice):
        _option.type = click.Choice([*_option.type.choices, "csv"])


def _target(
    equation: str | None, model: str | None, dim: int | None, variables: str | None, phi: str | None
) -> Boundary:
    if equation is not None and model is None:
        with standing_for("phi", "target_phi"):
            return symnlt.derive(equation, dim=dim, variables=variables, phi=phi)
    if equation is not None or model is None:
        raise SymnltError("give the target in one way: an equation, or --model")
    if (dim, variables, phi) != (None, None, None):
        raise SymnltError("a model has its own variables", "Leave out --dim, --vars and --target-phi")
    return symnlt.Model.load(model).boundary


def _table(target: Boundary, rows: RowOutput, options: dict[str, Any]) -> None:
    """A model's table has the columns and the labels that it was fitted on, so that it can read the table back."""
    from symnlt.learning.sampling import sample

    X, y = sample(target, **options)
    names, label, labels = tuple(map(str, target.phi.variables)), "label", y
    if fitted := target.fitted:
        names, label, labels = fitted.columns or names, fitted.label_column or label, fitted.labels.decode(y)
    rows.write([*names, label], len(y), lambda some: [*X[some].T, labels[some]])
