"""The account of a simulation: what was drawn and fitted, and the means with their standard errors."""

import math
from collections.abc import Iterator

from symnlt.data.decimals import spelt
from symnlt.learning.pricing import DELTA
from symnlt.learning.settings import Method
from symnlt.learning.simulation import Means, Simulation
from symnlt.notes.accounts import of_learning, of_price
from symnlt.notes.blocks import Block, Display, Table, Text
from symnlt.notes.values import Shown
from symnlt.notes.voice import Voice
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, fill, join
from symnlt.typeset.numerals import numeral

_NOISY = Formula("E_out = p + (1 - 2p)D", r"E_{\mathrm{out}} = p + (1 - 2p) D")
_METHODS = {
    Method.PLA: "experiments.pla",
    Method.POCKET: "experiments.pocket",
    Method.LEAST_SQUARES: "learning.least-squares",
    Method.LOGISTIC: "learning.logistic",
    Method.SVM: "learning.svm",
}


def simulation(result: Simulation, voice: Voice, steps: bool) -> Iterator[Block]:
    noise, several = result.population.noise, len(result.rows) > 1
    if steps:
        yield voice.say("experiments.step_draw", samples=result.samples)
        yield voice.say("experiments.step_test", tested=result.test_samples)
        yield Display((_NOISY,))
        yield voice.say("experiments.step_mean")
    yield Table((), (*_setting(result, voice), *(() if several else _figures(result, voice))))
    yield _by_degree(result, voice) if several else _weights(result.rows[0], voice)
    yield voice.say("experiments.means" if result.runs > 1 else "experiments.one_run")
    if several:
        yield voice.say("experiments.lowest", q=str(result.lowest.degree))
        if steps:
            yield voice.say("experiments.step_curve")
            yield from of_price.bound(DELTA, voice)
        else:
            yield voice.say("selection.omega")
    if steps and noise:
        yield voice.say("experiments.floor", noise=numeral(spelt(noise)))
    for row in result:
        if row.stopped:
            yield voice.say("experiments.stopped", phi=row.phi.name, count=row.stopped)


def _setting(result: Simulation, voice: Voice) -> list[tuple[Text, Text]]:
    population = result.population
    sides = [fill("[@, @]", "[@, @]", *(numeral(spelt(end)) for end in ends)) for ends in population.box]
    box = join(sides, " × ", r" \times ")
    if len(sides) > 3 and len(set(sides)) == 1:
        box = fill("@^@", "@^{@}", sides[0], numeral(str(len(sides))))
    flips = "experiments.flipped" if population.noise else "experiments.no_noise"
    target = fill("sign(@)", r"\operatorname{sign}(@)", Shown.of(population.target).score)
    return [
        (voice.text("experiments.target"), (target,)),
        (voice.text("experiments.box"), voice.text("experiments.uniform", samples=result.samples, box=box)),
        (voice.text("experiments.noise"), voice.text(flips, noise=numeral(spelt(population.noise)))),
        (voice.text("experiments.runs"), voice.text("experiments.seeded", runs=result.runs, seed=population.seed)),
        (voice.text("experiments.method"), _method(result, voice)),
    ]


def _method(result: Simulation, voice: Voice) -> Text:
    settings = result.settings
    soft = settings.method == Method.SVM and settings.penalty
    return of_learning.penalised(voice.text("learning.soft" if soft else _METHODS[settings.method]), settings, voice)


def _figures(result: Simulation, voice: Voice) -> list[tuple[Text, Text]]:
    (row,) = result.rows
    names = {"e_in": "selection.e_in", "e_out": "selection.e_out"}
    if result.settings.method == Method.PLA:
        names["steps"] = "experiments.updates"
    figures = [(voice.text(key), _figure(row, name)) for name, key in names.items()]
    return [(voice.text("experiments.map"), (row.phi.formula(),)), *figures]


def _weights(row: Means, voice: Voice) -> Table:
    errors = row.standard_errors.weights if row.standard_errors else [None] * row.phi.size
    cells: list[tuple[Text, ...]] = [
        ((printing.written(row.phi.term_tree(place)),), (_with_error(row.weights[place], errors[place]),))
        for place in range(min(row.phi.size, printing.LONGEST))
    ]
    if len(cells) < row.phi.size:
        cells.append(((Formula("…", r"\vdots"),), ()))
    return Table((voice.text("experiments.term"), voice.text("experiments.mean")), tuple(cells), "lr")


def _by_degree(result: Simulation, voice: Voice) -> Table:
    names = ["selection.q", "selection.d_tilde", "selection.e_in", "selection.e_out", "selection.bound"]
    rows = tuple(
        (
            (str(row.degree),),
            (str(row.phi.size - 1),),
            _figure(row, "e_in"),
            _figure(row, "e_out"),
            (f"{row.bound:.3f}",),
        )
        for row in result
    )
    return Table(tuple(map(voice.text, names)), rows, "rrllr")


def _figure(row: Means, name: str) -> Text:
    return (_with_error(getattr(row, name), row.standard_errors and getattr(row.standard_errors, name)),)


def _with_error(mean: float, error: float | None) -> Formula:
    """The error to two digits, and the mean to the same place."""
    if error is None:
        return numeral(f"{mean:.4g}")
    places = 1 - math.floor(math.log10(error)) if error else math.inf
    if -6 <= places <= 8:
        shown = [f"{round(value, int(places)):z.{max(places, 0)}f}" for value in (mean, error)]
    else:
        shown = [f"{mean:.4g}", f"{error:.2g}"]
    return fill("@ ± @", r"@ \pm @", *map(numeral, shown))
