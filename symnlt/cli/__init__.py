"""The command line: one small module a verb, imported only when that verb runs."""

import atexit
import gc
import os
import re
import sys
import warnings
from importlib import import_module

import click

from symnlt.cli.streams import complain
from symnlt.errors import SymnltError

_SECTIONS = {
    "Equations and shapes": {
        "derive": "An equation to its exact weights in Z-space.",
        "classify": "Weights or an equation to its shape, or to its cases.",
        "intersect": "Where two curves meet, or at how many points.",
        "tangents": "The tangents to a curve through a point.",
    },
    "Lectures": {
        "notes": "A handout with its working and figures, or slides.",
        "plot": "Draw a boundary and its regions, several boundaries, or data.",
        "explore": "See X and Z move together, in a browser.",
    },
    "Homework": {
        "check": "Mark a student's weights, and say what went wrong.",
        "quiz": "A variant for each student, in print and for Moodle and Canvas.",
        "mark": "Mark a class's responses to a quiz.",
    },
    "Data": {
        "fit": "Learn the weights from data.",
        "select": "Choose a degree, a map or a penalty from data.",
        "predict": "Label points, exactly.",
        "transform": "Map points from X-space to Z-space.",
    },
    "Learning theory": {
        "price": "What a feature map costs.",
        "kernel": "A kernel's feature map, or a feature map's kernel.",
        "gaussians": "The exact log-odds of two Gaussian classes.",
        "shatter": "Whether a map shatters some points, and its dichotomies.",
        "simulate": "Noisy samples of a target, as a table or fitted over many runs.",
    },
}
VERBS = [verb for verbs in _SECTIONS.values() for verb in verbs]


class _Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"symnlt.cli.{cmd_name}").command if cmd_name in VERBS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, VERBS))  # so that the sections line up
        for heading, verbs in _SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl([(verb.ljust(width), summary) for verb, summary in verbs.items()])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in VERBS and not ctx.resilient_parsing:
            raise _unknown(args[0])
        name, command, rest = super().resolve_command(ctx, args)
        options = [option for option in command.params if isinstance(option, click.Option)] if command else []
        valued = {spelling for option in options if not option.is_flag for spelling in option.opts}
        named = [
            word.partition("=")[0] for before, word in zip(["", *rest], rest, strict=False) if before not in valued
        ]
        for option in options:  # Click would keep the last and drop the others in silence
            if not (option.is_flag or option.multiple) and sum(word in option.opts for word in named) > 1:
                raise SymnltError(f"{option.opts[-1]} is given more than once", "Give it one value")
        # A leading space keeps Click from taking -x^2+y=0 for an option, and the grammar ignores it.
        shielded = [
            f" {word}" if before not in valued and re.match(r"-(?!-|[oh]?$|o[\w/.]+\.[a-z]+$)", word) else word
            for before, word in zip(["", *rest], rest, strict=False)
        ]
        return name, command, shielded


def _unknown(word: str) -> SymnltError:
    from difflib import get_close_matches

    near = get_close_matches(word.lower(), VERBS, n=1)
    remedy = f"Did you mean {near[0]}?" if near else "Begin with one, such as derive or classify; --help lists them"
    return SymnltError(f"{word!r} is not a verb", remedy)


@click.group(
    cls=_Verbs,
    subcommand_metavar="VERB [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="symnlt", prog_name="symnlt")
def command() -> None:
    """A polynomial boundary in X-space is a hyperplane in Z-space. symnlt goes both ways, exactly.

    \b
    Examples:
      symnlt derive '2(x_1+x_2-3)^2+(x_1-x_2-4)^2=1'
      symnlt classify --weights 33,-20,-4,3,2,3
      symnlt notes 'x^2+4y^2=4' 'xy=1' -o handout.html

    Each verb has its own --help.

    Exit codes: 0 done, 1 `check` found a mistake, 2 bad input, 3 undecided.
    """


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:  # a process of its own, in which the collector would mostly walk over SymPy's modules
        gc.set_threshold(400_000)  # more objects than the imports make
        atexit.register(gc.freeze)
        warnings.formatwarning = lambda message, *_, **__: f"symnlt: {message}\n"
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    sys.set_int_max_str_digits(0)  # the limits bound every number, and a determinant can pass Python's 4,300 digits
    try:
        with command.make_context("symnlt", sys.argv[1:] if arguments is None else list(arguments)) as context:
            status = command.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        status = done.exit_code
    except click.ClickException as error:
        error.show()
        status = 2
    except SymnltError as error:
        status = complain(error)
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except MemoryError:
        status = complain(SymnltError("there is not enough memory for this"))
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would fail again as it exits
        status = 141 if isinstance(error, BrokenPipeError) else complain(SymnltError(error.strerror or str(error)))
    sys.exit(status or 0)
