"""The account of a fitted model: what was learnt, how well, and anything that the solver has to own up to."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from symnlt.boundaries.boundary import Boundary
from symnlt.data.decimals import spelt
from symnlt.exact.rationals import exact
from symnlt.geometry.classification import findings
from symnlt.learning.model import Model
from symnlt.learning.scaling import is_ordinary
from symnlt.learning.settings import Method
from symnlt.notes.accounts import of_data
from symnlt.notes.accounts.of_shape import described
from symnlt.notes.blocks import Block, Display, Table, Text
from symnlt.notes.values import Shown
from symnlt.notes.voice import Voice
from symnlt.typeset import nodes, printing
from symnlt.typeset.formula import Formula, fill, join, relate
from symnlt.typeset.numerals import ends, numeral

# By the name of a method: what it is called, and how it works.
_PROSE = {
    "pla": ("learning.pla", "learning.how_pla"),
    "pocket": ("learning.pocket", "learning.how_pocket"),
    "least-squares": ("learning.least-squares", "learning.how_least-squares"),
    "logistic": ("learning.logistic", "learning.how_logistic"),
    "svm": ("learning.svm", "learning.how_svm"),
    "soft": ("learning.soft", "learning.how_soft"),
    "separate": ("learning.separate", "learning.how_separate"),
}
_STOPS = {
    "inseparable": "learning.inseparable",
    "out of updates": "learning.out of updates",
    "separable": "learning.separable",
    "partly separable": "learning.partly separable",
    "stalled": "learning.stalled",
}


class Tested(NamedTuple):
    error: float
    points: int
    squared_error: float | None = None  # of least squares


def account(model: Model, voice: Voice, steps: bool, X: Any = None, tested: Tested | None = None) -> Iterator[Block]:
    """The digits shown label the training points, their box and X as the model does."""
    if steps:
        yield voice.say("learning.step_transform", points=model.samples, terms=model.phi.size)
        yield Display((model.phi.formula(),))
        yield voice.say("learning.step_learn")
        yield from _how(model, voice)
        yield voice.say("learning.step_back")
    yield facts(model, model.rounded(X), voice, tested)
    yield from _remarks(model, voice)


def facts(model: Model, shown: Boundary, voice: Voice, tested: Tested | None = None) -> Table:
    """`shown` is the model's boundary, perhaps rounded."""
    relation = "=" if shown.weights == model.weights else "~"
    # With columns in unlike units, every ellipse is close to a parabola.
    shape = described(findings(model.boundary), voice, near=is_ordinary(model.box))
    rows = [
        (voice.text("learning.method"), _method(model, voice)),
        *of_data.facts(model.boundary, voice),
        (voice.text("learning.map"), (model.phi.formula(),)),
        (voice.text("learning.weights"), (relate(voice.accented("w"), relation, shown.vector(decimals=True)),)),
        (voice.text("learning.boundary"), (_equation(shown),)),
        (voice.text("learning.shape"), shape),
        (voice.text("learning.margin"), () if model.margin is None else (numeral(f"{model.margin:.4g}"),)),
        (voice.text("learning.e_in"), _error(Tested(model.e_in, model.samples), voice)),
        (voice.text("learning.e_out"), _error(tested, voice) if tested else ()),
    ]
    return Table((), tuple(row for row in rows if row[1]))


def _name(model: Model) -> str:
    return "soft" if model.method == Method.SVM and model.settings and model.settings.penalty else model.method


def _method(model: Model, voice: Voice) -> Text:
    settings = model.settings
    text = voice.text(_PROSE[_name(model)][0], steps=model.steps, seed=settings.seed if settings else 0)
    if settings and settings.penalty:
        text = voice.text("learning.penalty", method=text, penalty=numeral(spelt(settings.penalty)))
        if not settings.penalize_bias and settings.method != Method.SVM:
            text = voice.text("learning.spared", method=text)
    return text


def _how(model: Model, voice: Voice) -> Iterator[Block]:
    yield voice.say(_PROSE[_name(model)][1])
    penalty = bool(model.settings and model.settings.penalty)
    norm = fill("‖@‖²", r"\lVert @\rVert^2", voice.accented("w"))
    match model.method:
        case Method.LEAST_SQUARES:
            loss, decay = Formula("Σ (s - y)²", r"\sum (s - y)^2"), fill(" + λ@", r" + \lambda @", norm)
        case Method.LOGISTIC:
            loss = Formula("Σ ln(1 + exp(-ys))", r"\sum \ln(1 + e^{-ys})")
            decay = fill(" + (λ/2)@", r" + \frac{\lambda}{2} @", norm)
        case Method.SVM:
            loss = fill("(1/2)@", r"\frac{1}{2} @", norm)
            decay = Formula(" + C Σ max(0, 1 - ys)", r" + C \sum \max(0,\ 1 - ys)")
        case _:
            return
    yield Display((join([loss, decay], "", "") if penalty else loss,))
    if model.settings and not model.settings.penalize_bias and (penalty or model.method == Method.SVM):
        yield voice.say("learning.norm_spared")


def _remarks(model: Model, voice: Voice) -> Iterator[Block]:
    if model.scaling and model.phi.dim <= 6:
        framed = model.in_scaled_coordinates()
        lines = zip(framed.phi.variables, model.phi.variables, model.scaling.center, model.scaling.scale, strict=True)
        coordinates: list[Text] = [(_coordinate(*line),) for line in lines]
        yield voice.say("learning.framed", coordinates=voice.joined(coordinates))
        yield Display((_equation(Shown.of(framed).boundary),))
    elif model.scaled:
        yield voice.say("learning.framed_briefly" if model.scaling else "learning.whitened")
    if model.rank is not None and model.converged:
        yield voice.say("learning.rank", rank=model.rank, terms=model.phi.size)
    if not model.converged:
        yield voice.say(_STOPS[model.outcome], steps=model.steps)


def _coordinate(new: Any, old: Any, center: Fraction, scale: Fraction) -> Formula:
    moved = printing.show(old)
    if center:
        mark = "-" if center > 0 else "+"
        moved = fill(f"(@ {mark} @)", f"(@ {mark} @)", moved, decimal(abs(center)))
    return fill("@ = @/@", "@ = @/@", printing.show(new), moved, decimal(scale))


def _error(tested: Tested, voice: Voice) -> Text:
    rate, mistakes = numeral(f"{tested.error:.4g}"), round(tested.error * tested.points)
    return voice.text("learning.error", rate=rate, mistakes=mistakes, points=tested.points)


def decimal(value: Fraction) -> Formula:
    """In full, if it is a finite decimal."""
    if not ends(value.denominator):
        return printing.show(exact(value))
    return printing.written(nodes.total([(-1 if value < 0 else 1, nodes.number(abs(value)))]))


def _equation(boundary: Boundary) -> Formula:
    return fill("@ = 0", "@ = 0", boundary.formula(decimals=True))
