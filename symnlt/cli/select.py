"""`symnlt select`: choose the degree Q from a data file."""

from typing import Any

import click

import symnlt
from symnlt.cli.fit_options import Job, fit_options
from symnlt.cli.output import Output
from symnlt.cli.status import status
from symnlt.errors import SymnltError


@click.command("select")
@click.option("--max-degree", type=int, metavar="Q", help="The highest degree to try; by default 8, or 500 terms.")
@click.option("--target-error", type=float, metavar="E", help="Linear first: stop at the first Q with E_in <= E.")
@click.option("--folds", type=int, metavar="K", help="Of the cross-validation; by default 5.")
@click.option("--delta", type=float, help="The chance that the VC bound fails; by default 0.05.")
@click.option("--separable", is_flag=True, help="Prove the least Q that separates the data.")
@click.option("--effort", type=float, metavar="TIMES", help="Multiply the budget of --separable, which counts work.")
@fit_options
def command(job: Job, output: Output, separable: bool, **options: Any) -> int | None:
    """Choose the degree Q for DATA, by cross-validation or linear first.

    \b
    Examples:
      symnlt select examples/ring.csv --max-degree 6 --test examples/ring-test.csv
      symnlt select examples/ring.csv --target-error 0.1
      symnlt select examples/staff.csv --separable
    """
    stray = set(options) - {"max_degree", "effort", "positive"} if separable else set(options) & {"effort"}
    if stray:
        name = min(stray).replace("_", "-")
        raise SymnltError(f"--{name} has no use {'with' if separable else 'without'} --separable")
    return (_separate if separable else _select)(job, output, options)


def _select(job: Job, output: Output, options: dict[str, Any]) -> int | None:
    from symnlt.notes.accounts import of_selection

    with status() as progress:
        result = symnlt.select(**job.arguments, **options, progress=progress)
    tested = job.tested(result.best)
    if job.test and job.test.y is not None:
        result = result.tested(job.test.X, job.test.y)

    output.add(
        lambda: of_selection.selection(result, output.voice, output.steps, job.data.X, tested),
        lambda: result.record() | {"e_out": tested and tested.error},
    )
    return job.keep(result.best, output.voice, result)


def _separate(job: Job, output: Output, options: dict[str, Any]) -> int | None:
    from symnlt.notes.accounts import of_selection

    with status() as progress:
        result = symnlt.separate(**job.arguments, **options, progress=progress)
    tested = job.tested(result.model)
    record = result.record()
    record["e_out"] = tested and tested.error
    for witness in record["certificate"]:
        witness["line"] = int(job.data.lines[witness["row"]])
    output.add(
        lambda: of_selection.separation(result, output.voice, output.steps, tested),
        lambda: record,
    )
    return job.keep(result.model, output.voice)
