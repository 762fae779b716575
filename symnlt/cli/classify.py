"""`symnlt classify`."""

from collections.abc import Iterator

import click

import symnlt
from symnlt.algebra.boundary import Boundary
from symnlt.cli.options import Source, boundary_options
from symnlt.cli.output import Output, output_options
from symnlt.cli.records import boundary_record, findings_record
from symnlt.notes import derivation, shapes
from symnlt.notes.blocks import Block


@click.command("classify")
@boundary_options
@output_options
def command(source: Source, output: Output) -> int:
    """The shape of a boundary, or its cases where it has parameters.

    \b
    Example:
      symnlt classify --weights '0.6,-1,-2' --phi '1,x1^2,x2^2'
      symnlt classify 'x^2/(25-k) + y^2/(k-9) = 1'
    """

    def work(boundary: Boundary, line: int | None) -> None:
        found = symnlt.cases(boundary) if boundary.parameters else symnlt.classify(boundary)

        def blocks() -> Iterator[Block]:
            yield from derivation.preface(boundary, output.voice, output.steps)
            yield from shapes.account(found, output.voice, output.steps)

        output.add(blocks, lambda: boundary_record(boundary, line) | findings_record(found, measures=True), line)

    return source.each(work)
