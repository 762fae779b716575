"""The account of a fitted model: what was learnt, how well, and anything that the solver has to own up to."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from symnlt.boundaries.boundary import Boundary
from symnlt.exact.rationals import exact
from symnlt.geometry.classification import findings
from symnlt.learning.model import Model
from symnlt.learning.settings import Method
from symnlt.notes.accounts import of_data, of_learning
from symnlt.notes.accounts.of_shape import described
from symnlt.notes.blocks import Block, Display, Table, Text
from symnlt.notes.values import Shown, measure
from symnlt.notes.voice import Voice
from symnlt.numeric.rounding import is_short
from symnlt.typeset import nodes, printing
from symnlt.typeset.formula import Formula, bracket, fill, join, relate
from symnlt.typeset.numerals import numeral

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
_ARITHMETIC = {True: "learning.exact", False: "learning.inexact"}
_WORKING = {"pla": of_learning.pla, "least-squares": of_learning.least_squares, "svm": of_learning.svm}
_LISTED = 12  # support vectors, whose numbers fill a line


class Tested(NamedTuple):
    error: float
    points: int
    squared_error: float | None = None  # of least squares


def account(model: Model, voice: Voice, steps: bool, X: Any = None, tested: Tested | None = None) -> Iterator[Block]:
    """The digits shown label the training points, their box and X as the model does."""
    if steps:
        yield voice.say("learning.step_transform", points=model.samples, terms=model.phi.size)
        yield Display((model.phi.formula(),))
        if model.kernel is not None:
            key = "learning.from_kernel_but_one" if model.added_offset else "learning.from_kernel"
            yield voice.say(key, kernel=_kernel(model.kernel))
        yield voice.say("learning.step_learn_svm" if model.method == Method.SVM else "learning.step_learn")
        yield from _how(model, voice)
        yield from _WORKING[model.method](model, voice) if model.method in _WORKING else ()
        yield from _way_back(model, voice)
    yield facts(model, model.rounded(X), voice, tested, X)
    yield from _remarks(model, voice)


def facts(model: Model, shown: Boundary, voice: Voice, tested: Tested | None = None, X: Any = None) -> Table:
    """`shown` is the model's boundary, perhaps rounded."""
    is_unrounded = shown.weights == model.weights and model.exact is not False
    decimals = None if is_unrounded and is_short(*shown.weights) else True
    weights = relate(voice.accented("w"), "=" if is_unrounded else "~", shown.vector(decimals))
    if (expanded := model.expanded()) is not model:
        shown = expanded.rounded(X)
        decimals = None if is_short(*shown.weights) and model.exact is not False else True
    rows = [
        (voice.text("learning.method"), _method(model, voice)),
        (voice.text("learning.arithmetic"), () if model.exact is None else voice.text(_ARITHMETIC[model.exact])),
        *of_data.facts(model.boundary, voice),
        (voice.text("learning.kernel"), () if model.kernel is None else (_kernel(model.kernel),)),
        (voice.text("learning.map"), (model.phi.formula(),)),
        (voice.text("learning.weights"), (weights,)),
        (voice.text("learning.boundary"), (_equation(shown, decimals),)),
        (voice.text("learning.shape"), described(findings(model.boundary), voice, near=True)),
        (voice.text("learning.margin"), () if model.margin is None else (of_learning.margin(model),)),
        (voice.text("learning.support"), _support(model, voice)),
        (voice.text("learning.e_in"), _error(Tested(model.e_in, model.samples), voice)),
        (voice.text("learning.e_out"), _error(tested, voice) if tested else ()),
        (voice.text("learning.squared"), _squared_error(model, tested, voice)),
    ]
    return Table((), tuple(row for row in rows if row[1]))


def _kernel(typed: Formula) -> Formula:
    return relate(Formula("K", "K"), "=", typed)


def _way_back(model: Model, voice: Voice) -> Iterator[Block]:
    yield voice.say("learning.step_back")
    boundary = model.expanded().boundary
    if model.exact and is_short(*boundary.weights):
        lines = [relate(Formula("s", "s"), "=", boundary.formula())]
        whole = boundary.normalized()
        if whole.weights != boundary.weights and is_short(*whole.weights):
            lines.append(fill("s = 0  ⇔  @", r"s = 0 \iff @", _equation(whole)))
        yield Display(tuple(lines))


def _support(model: Model, voice: Voice) -> Text:
    if model.support is None:
        return ()
    text = voice.text("learning.support_count", count=len(model.support), points=model.samples)
    if not 0 < len(model.support) <= _LISTED:
        return text
    numbers = voice.joined([(str(row + 1),) for row in model.support])
    return voice.text("learning.support_rows", support=text, numbers=numbers)


def _squared_error(model: Model, tested: Tested | None, voice: Voice) -> Text:
    if model.squared_error is None:
        return ()
    error = model.exact_squared_error
    inside = measure(error) if error is not None and is_short(error) else numeral(f"{model.squared_error:.4g}")
    if tested is None or tested.squared_error is None:
        return voice.text("learning.mean", inside=inside)
    return voice.text("learning.means", inside=inside, outside=numeral(f"{tested.squared_error:.4g}"))


def _name(model: Model) -> str:
    return "soft" if model.method == Method.SVM and model.settings and model.settings.penalty else model.method


def _method(model: Model, voice: Voice) -> Text:
    settings = model.settings
    text = voice.text(_PROSE[_name(model)][0], steps=model.steps, seed=settings.seed if settings else 0)
    return of_learning.penalised(text, settings, voice)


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
            loss = Formula("(1/2)‖w‖²", r"\frac{1}{2} \lVert w \rVert^2")
            decay = Formula(" + C Σ max(0, 1 - ys)", r" + C \sum \max(0,\ 1 - ys)")
        case _:
            return
    yield Display((join([loss, decay], "", "") if penalty else loss,))
    if model.settings and not model.settings.penalize_bias and penalty and model.method != Method.SVM:
        yield voice.say("learning.norm_spared")


def _remarks(model: Model, voice: Voice) -> Iterator[Block]:
    if model.scaling and model.phi.dim <= 6:
        framed = model.in_scaled_coordinates()
        lines = zip(framed.phi.variables, model.phi.variables, model.scaling.center, model.scaling.scale, strict=True)
        coordinates: list[Text] = [(_coordinate(*line),) for line in lines]
        yield voice.say("learning.framed", coordinates=voice.joined(coordinates))
        shown = Shown.of(framed)
        yield Display((_equation(shown.boundary, shown.decimals),))
    elif model.scaled:
        yield voice.say("learning.framed_briefly" if model.scaling else "learning.whitened")
    if model.scaled and model.settings and (model.settings.penalty or model.method == Method.SVM):
        yield voice.say("learning.other_problem")
    if model.rank is not None and model.converged:
        yield voice.say(
            "learning.exact_rank" if model.exact else "learning.rank", rank=model.rank, terms=model.phi.size
        )
    if model.dual and model.dual.is_unique is False:
        yield voice.say("learning.several_alphas")
    if model.dual and model.support and not model.dual.is_offset_unique:
        yield voice.say("learning.several_offsets")
    if not model.converged:
        yield voice.say(_STOPS[model.outcome], steps=model.steps)


def _coordinate(new: Any, old: Any, center: Fraction, scale: Fraction) -> Formula:
    offset, divisor = (printing.as_decimal(exact(value)) for value in (center, scale))
    moved = printing.written(nodes.moved([old], [offset])[0])
    return fill("@ = @/@", "@ = @/@", printing.show(new), bracket(moved) if center else moved, printing.show(divisor))


def _error(tested: Tested, voice: Voice) -> Text:
    rate, mistakes = numeral(f"{tested.error:.4g}"), round(tested.error * tested.points)
    return voice.text("learning.error", rate=rate, mistakes=mistakes, points=tested.points)


def _equation(boundary: Boundary, decimals: bool | None = None) -> Formula:
    return fill("@ = 0", "@ = 0", boundary.formula(decimals))
