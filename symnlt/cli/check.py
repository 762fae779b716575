"""`symnlt check`."""

import click

import symnlt
from symnlt.cli.options import Source, boundary_options
from symnlt.cli.output import Output, output_options
from symnlt.cli.streams import complain
from symnlt.errors import SymnltError
from symnlt.notes.blocks import Heading
from symnlt.notes.explanation import narrate
from symnlt.results import Result


@click.command("check")
@boundary_options
@click.option(
    "--answer",
    "answers",
    required=True,
    multiple=True,
    metavar="ANSWER",
    help="Weights such as '33,-20,-4,1,0,3' or 'w0=33, w1=-20', a polynomial or an equation. May be repeated.",
)
@output_options
def command(source: Source, output: Output, answers: tuple[str, ...]) -> int:
    """Mark students' answers, and say what went wrong. Exits with 1 unless all are right.

    \b
    Examples:
      symnlt check 'x^2+y^2=4' --answer '-4,0,0,1,0,1'
      symnlt check '2x+4y=3' --answer 'y = 3/4 - x/2' --answer 'w0=-3, w1=2, w2=4'
    """
    boundary, all_right, failures = source.one(), True, []
    for place, answer in enumerate(answers, 1):
        number = place if len(answers) > 1 else None
        try:
            result = symnlt.check(answer, boundary)
        except SymnltError as error:  # the others are still marked
            failures.append(complain(error, f"answer {number}: " if number else ""))
        else:
            _show(result, number, output)
            all_right &= result.is_right
    return min(failures, default=0 if all_right else 1)


def _show(result: Result, number: int | None, output: Output) -> None:
    if number is None:
        output.show(result, result.record)
        return
    heading = Heading(output.voice.text("checks.numbered", number=number), 2)
    output.add(
        lambda: [heading, *narrate(result, output.voice, output.steps)], lambda: {"number": number} | result.record()
    )
