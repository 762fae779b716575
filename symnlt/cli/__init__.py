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

VERBS = {
    "derive": "An equation to its exact weights in Z-space.",
    "classify": "The shape of a boundary, or its cases where it has parameters.",
    "intersect": "Where two curves meet, or with a parameter, at how many points.",
    "tangents": "The tangents to a curve through a point.",
    "gaussians": "The exact log-odds of two Gaussian classes.",
    "check": "Mark a student's weights, and say what went wrong.",
    "notes": "A handout with derivations and figures.",
    "quiz": "A variant for each student, in print and for Moodle and Canvas.",
    "mark": "Mark a class's responses to a quiz.",
    "plot": "Draw a boundary and its two regions, several boundaries, or data.",
    "explore": "See X and Z move together, in a browser.",
    "predict": "Label points, exactly.",
    "transform": "Map points from X-space to Z-space.",
    "kernel": "A kernel's feature map, or a feature map's kernel.",
    "fit": "Learn the weights from data.",
    "select": "Choose the degree Q from data.",
    "shatter": "Whether a map shatters some points, and how many dichotomies it gives.",
    "simulate": "Noisy samples of a target, as a table or fitted over many runs.",
    "price": "What a feature map costs.",
}


class _Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"symnlt.cli.{cmd_name}").command if cmd_name in VERBS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Verbs"):
            formatter.write_dl(list(VERBS.items()))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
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


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="symnlt", prog_name="symnlt")
def command() -> None:
    """A polynomial boundary in X-space is a hyperplane in Z-space. symnlt goes both ways, exactly.

    \b
    Example:
      symnlt derive '2(x_1+x_2-3)^2+(x_1-x_2-4)^2=1'

    Exit codes: 0 done, 1 `check` found a mistake, 2 bad input, 3 undecided.
    """


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:  # a process of its own, in which the collector would mostly walk over SymPy's modules
        gc.set_threshold(100_000)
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
