"""`symnlt quiz`."""

import os
from pathlib import Path

import click

from symnlt.cli.output import Output
from symnlt.notes.blocks import Block
from symnlt.notes.voice import WEIGHT_ACCENTS
from symnlt.prose import LANGUAGES


@click.command("quiz")
@click.argument("sheet", type=click.Path())
@click.option("-o", "--output", "folder", required=True, type=click.Path(file_okay=False), help="The folder to fill.")
@click.option("--variants", type=int, metavar="N", help="How many different sheets. By default the sheet's own, or 1.")
@click.option("--seed", type=int, help="In place of the sheet's own. The same seed gives the same quiz.")
@click.option("--pdf", is_flag=True, help="Also typeset the sheets, the answers and the solutions.")
@click.option("--lang", type=click.Choice(LANGUAGES), help="The language of the prose. By default the sheet's.")
@click.option("--accent", type=click.Choice(WEIGHT_ACCENTS), default="tilde", help="The accent on w.")
def command(
    sheet: str, folder: str, variants: int | None, seed: int | None, pdf: bool, lang: str | None, accent: str
) -> None:
    """A variant of a sheet's exercises for each student: to print, for Moodle and for Canvas, with their key.

    \b
    Example:
      symnlt quiz examples/homework.toml --variants 200 -o week3
    """
    # The variants meet the same expressions again and again, and SymPy by itself remembers only 1,000.
    os.environ.setdefault("SYMPY_CACHE_SIZE", "30000")
    from symnlt.teaching.quizzing import quiz

    made = quiz(sheet, variants=variants, seed=seed, lang=lang, accent=accent)
    saved, voice = made.save(folder, pdf=pdf), made.voice
    names = voice.joined([(path.name,) for path in saved.paths])
    blocks: list[Block] = [made.overview(), voice.say("quizzes.written", folder=str(Path(folder)), names=names)]
    if saved.earlier:
        blocks.append(voice.say("quizzes.set_aside", folder=str(saved.earlier)))
    Output("text", None, False, False, voice).add(lambda: blocks, made.record)
