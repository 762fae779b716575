"""From two Gaussian classes to their log-odds."""

from collections.abc import Iterator

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.log_odds import distance, offset
from symnlt.boundaries.normals import Classes, Normal
from symnlt.exact.linear import Vector
from symnlt.notes import values
from symnlt.notes.blocks import Block, Chain, Display, Text
from symnlt.notes.values import Shown
from symnlt.notes.voice import Voice
from symnlt.polynomials.polynomial import Polynomial
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, bracket, fill, join, relate

_WORKED = 5  # dimensions, beyond which a matrix no longer fits across a page
_PLUS, _MINUS = Formula("₊", "_{+}"), Formula("₋", "_{-}")
_DENSITY = Formula(
    "ln p(x | ±1) = -q(x)/2 - ln|Σ|/2 - d·ln(2π)/2,  q(x) = (x - μ)ᵀΣ⁻¹(x - μ)",
    r"\ln p(\mathbf{x} \mid \pm 1) = -\frac{q(\mathbf{x})}{2} - \frac{\ln\lvert\Sigma\rvert}{2} - \frac{d \ln 2\pi}{2},"
    r"\quad q(\mathbf{x}) = (\mathbf{x} - \mu)^{\top} \Sigma^{-1} (\mathbf{x} - \mu)",
)
_ODDS = Formula("ln(P(+1 | x)/P(-1 | x))", r"\ln \frac{P(+1 \mid \mathbf{x})}{P(-1 \mid \mathbf{x})}")
_BAYES = Formula(
    "(q₋(x) - q₊(x))/2 + c,  c = ln(P(+1)/P(-1)) + ln(|Σ₋|/|Σ₊|)/2",
    r"\frac{q_{-}(\mathbf{x}) - q_{+}(\mathbf{x})}{2} + c,\quad "
    r"c = \ln \frac{P(+1)}{P(-1)} + \frac{1}{2} \ln \frac{\lvert\Sigma_{-}\rvert}{\lvert\Sigma_{+}\rvert}",
)


def facts(given: Boundary, classes: Classes, voice: Voice) -> Text:
    """The classes in one line."""
    shown = Shown.of(given)
    prior = printing.show(shown.number(classes.prior))
    if given.phi.dim > _WORKED:
        return voice.text("gaussians.briefly", dim=given.phi.dim, prior=prior)
    positive, negative = _normal(classes.positive, shown), _normal(classes.negative, shown)
    return voice.text("gaussians.classes", positive=positive, negative=negative, prior=prior)


def statement(given: Boundary, classes: Classes, voice: Voice) -> Iterator[Block]:
    yield voice.say("gaussians.consider", classes=facts(given, classes, voice))


def working(given: Boundary, classes: Classes, voice: Voice) -> Iterator[Block]:
    s = values.score_name(given)
    yield voice.say("gaussians.density")
    yield Display((_DENSITY,))
    yield voice.say("gaussians.bayes", s=s)
    yield Chain((s, _ODDS, _BAYES))
    if given.phi.dim <= _WORKED:
        for label, mark, normal in (("+1", _PLUS, classes.positive), ("-1", _MINUS, classes.negative)):
            yield voice.say("gaussians.class", label=Formula(label, label))
            yield Display(tuple(_class(given, normal, mark)))
        yield voice.say("gaussians.constant")
        yield Display((_constant(classes),))
    if classes.positive.covariance == classes.negative.covariance:
        yield voice.say("gaussians.shared")
    if (scale := given.history.scale) != 1:
        yield voice.say("gaussians.scaled", factor=printing.show(scale))
    yield voice.say("derivation.together", s=s, phi=given.phi.name)
    yield Chain((s, Shown.of(given).score))


def _normal(normal: Normal, shown: Shown) -> Formula:
    parts = values.point(normal.mean, shown.decimals), _matrix(normal.covariance, shown)
    return fill("N(@)", r"\mathcal{N}\left(@\right)", join(parts))


def _matrix(rows: tuple[Vector, ...], shown: Shown) -> Formula:
    spelt = [list(map(shown.number, row)) for row in rows]
    return values.matrix(spelt) if len(rows) > 1 else printing.show(spelt[0][0])


def _class(given: Boundary, normal: Normal, mark: Formula) -> Iterator[Formula]:
    shown = Shown.of(given)
    determinant = fill("|Σ@| = @", r"\lvert\Sigma@\rvert = @", mark, printing.show(shown.number(normal.determinant)))
    inverse = fill("Σ@⁻¹ = @", r"\Sigma@^{-1} = @", mark, _matrix(normal.inverse, shown))
    yield join([determinant, inverse], ",  ", r",\quad ")
    q = Polynomial((monomial, shown.number(value)) for monomial, value in distance(normal).items())
    yield fill("q@(x) = @", r"q@(\mathbf{x}) = @", mark, printing.written(q.tree(given.phi.variables)))


def _constant(classes: Classes) -> Formula:
    odds = classes.prior / (1 - classes.prior)
    spread = classes.negative.determinant / classes.positive.determinant
    ratios = (bracket(printing.show(ratio)) for ratio in (odds, spread))
    parts = fill("c = ln@ + ln@/2", r"c = \ln@ + \frac{1}{2} \ln@", *ratios)
    return relate(parts, "=", printing.show(offset(classes)))
