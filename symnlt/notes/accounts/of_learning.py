"""The worked steps of each method, as far as a blackboard would hold them."""

from collections.abc import Iterator, Sequence

import sympy as sp

from symnlt.data.decimals import spelt
from symnlt.exact.rationals import exact
from symnlt.exact.surds import tidy
from symnlt.geometry.frame import dot
from symnlt.learning.model import Model, squared_norm
from symnlt.learning.offset import constant_place
from symnlt.learning.settings import Method, Settings, as_written
from symnlt.learning.training import Example
from symnlt.notes.blocks import Block, Display, Table, Text
from symnlt.notes.values import about, equated, matrix, measure
from symnlt.notes.voice import Voice
from symnlt.numeric.rounding import is_short
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, bracket, fill, join, relate
from symnlt.typeset.numerals import numeral

_ORDER = 8  # of a matrix, or entries of a vector in a table, beyond which a page is too narrow
_WHOLE_RUN = 25  # updates, which fill a page
_FIRST, _LAST = 12, 3  # those that are shown of a longer run

_DUAL = Formula(
    "Σ αₙ - (1/2) Σ Σ αₙ αₘ yₙ yₘ K(xₙ, xₘ)",
    r"\sum_n \alpha_n - \frac{1}{2} \sum_n \sum_m \alpha_n \alpha_m y_n y_m K(x_n, x_m)",
)
_OF_PHI = Formula("K(x, x′) = Φ(x)ᵀΦ(x′)", r"K(x, x^{\prime}) = \Phi(x)^{\top} \Phi(x^{\prime})")
_OF_Z = Formula("K(x, x′) = zᵀz′", r"K(x, x^{\prime}) = z^{\top} z^{\prime}")
_COMBINATION = Formula("Σ αₙ yₙ zₙ", r"\sum_n \alpha_n y_n z_n")
_W, _B = Formula("w", "w"), Formula("b", "b")


def least_squares(model: Model, voice: Voice) -> Iterator[Block]:
    """The normal equations."""
    settings = model.settings
    if settings is None or model.scaled:
        return
    left = Formula("ZᵀZ", r"Z^{\top} Z")
    if settings.penalty:
        left = fill("(@ + λI)", r"(@ + \lambda I)", left)
    w, right = voice.accented("w"), Formula("Zᵀy", r"Z^{\top} y")
    spared = constant_place(model.phi) if settings.penalty and not settings.penalize_bias else None
    yield voice.say("learning.normal" if spared is None else "learning.normal_spared")
    lines = [fill("@ @ = @", r"@\,@ = @", left, w, right)]
    if model.exact and len(model.examples) == model.samples and model.phi.size <= _ORDER:
        Z = sp.Matrix([model.phi.at(example.point) for example in model.examples])
        decay = sp.diag(*(0 if place == spared else exact(as_written(settings.penalty)) for place in range(Z.cols)))
        y = sp.Matrix([example.sign for example in model.examples])
        normal, target = (Z.T * Z + decay).applyfunc(tidy), (Z.T * y).applyfunc(tidy)
        if is_short(*normal, *target):
            lines.append(fill("@ @ = @", r"@\,@ = @", matrix(normal.tolist()), w, matrix(target.tolist())))
    yield Display(tuple(lines))


def svm(model: Model, voice: Voice) -> Iterator[Block]:
    """From the dual problem to the weights, the offset and the margin."""
    if model.dual is None or model.settings is None:
        return
    cap = 1 / exact(as_written(model.settings.penalty)) if model.settings.penalty else None
    with_constant = model.kernel is not None and not model.added_offset  # as Σ αy = 0, the optimum is the same
    kernel = _OF_PHI if with_constant else _OF_Z
    if cap is None:
        yield voice.say("learning.dual", kernel=kernel)
    else:
        yield voice.say("learning.dual_soft", kernel=kernel, cap=_entries([cap])[0])
    yield Display((_DUAL,))
    lifted = _lifted(model)
    if lifted and len(model.examples) == model.samples <= _ORDER:
        points = [model.phi.at(example.point) for example in model.examples] if with_constant else lifted
        gram = [[dot(one, other) for other in points] for one in points]
        if is_short(*(value for row in gram for value in row)):
            yield voice.say("learning.gram")
            numbers = [printing.show(sp.Integer(example.row + 1)) for example in model.examples]
            columns: dict[Text, list[Formula]] = {
                (m,): list(map(printing.show, row)) for m, row in zip(numbers, gram, strict=True)
            }
            yield _table({voice.text("learning.n"): numbers, **columns})
    yield from _solution(model, voice, lifted)
    yield from _weights(model, voice, lifted, cap)


def _lifted(model: Model) -> list[list[sp.Expr]]:
    """Each example's z, with no constant, if that is what the exact weights came from and it is short."""
    if not model.exact or model.scaled or model.phi.size > _ORDER:
        return []
    place = constant_place(model.phi) or 0
    lifted = [[*z[:place], *z[place + 1 :]] for z in (model.phi.at(example.point) for example in model.examples)]
    return lifted if is_short(*(value for z in lifted for value in z)) else []


def _solution(model: Model, voice: Voice, lifted: list[list[sp.Expr]]) -> Iterator[Block]:
    assert model.dual is not None
    examples, known = model.examples, dict(zip(model.dual.support, model.dual.multipliers, strict=True))
    if not examples:
        return
    if len(examples) == model.samples:
        yield voice.say("learning.solved")
    else:
        key = "learning.solved_support" if len(examples) == len(known) else "learning.solved_some"
        yield voice.say(key, shown=len(examples), count=len(known))
    alphas = [sp.sympify(known.get(example.row, 0)) for example in examples]
    margins = [example.sign * model.phi.value(model.boundary.polynomial, example.point) for example in examples]
    columns = {
        **_described(examples, voice),
        **({voice.text("learning.z"): list(map(_vector, lifted))} if lifted else {}),
        voice.text("learning.multiplier"): _entries(alphas, model.exact),
        voice.text("learning.ys"): _entries(list(map(tidy, margins)), model.exact),
    }
    yield _table(columns)


def _weights(model: Model, voice: Voice, lifted: list[list[sp.Expr]], cap: sp.Expr | None) -> Iterator[Block]:
    assert model.dual is not None
    place, weights = constant_place(model.phi) or 0, model.weights
    normal = [weight for j, weight in enumerate(weights) if j != place]
    offset = tidy(weights[place] * model.phi.expansion(place)[()])
    yield voice.say("learning.combined")
    if model.scaled:
        yield Display((relate(_W, "=", _COMBINATION),))
        return
    yield Display((_equals(relate(_W, "=", _COMBINATION), normal, model.exact),))
    inner = [
        (row, alpha)
        for row, alpha in zip(model.dual.support, model.dual.multipliers, strict=True)
        if cap is None or (alpha != cap if model.exact else alpha < 0.999 * cap)
    ]
    touching = next((example for example in model.examples if inner and example.row == inner[0][0]), None)
    if not inner:
        yield voice.say("learning.offset_between")
        yield Display((_equals(_B, [offset], model.exact),))
    else:
        yield voice.say("learning.offset" if cap is None else "learning.offset_soft", n=inner[0][0] + 1)
        formula = relate(_B, "=", Formula("yₙ - wᵀzₙ", r"y_n - w^{\top} z_n"))
        if touching and lifted and is_short(offset):
            product = tidy(touching.sign - offset)
            shown = printing.show(product)
            shown = bracket(shown) if product.is_Add or product.is_negative else shown
            formula = relate(formula, "=", fill("@ - @", "@ - @", printing.show(sp.Integer(touching.sign)), shown))
        yield Display((_equals(formula, [offset], model.exact),))
    if model.margin is not None:
        norm = Formula("‖w‖²", r"\lVert w \rVert^2")
        norm = relate(norm, "=", Formula("Σ αₙ", r"\sum_n \alpha_n")) if cap is None else norm
        width = Formula("1/‖w‖", r"\frac{1}{\lVert w \rVert}")
        yield voice.say("learning.width")
        yield Display(
            (
                _equals(norm, [squared_norm(model.boundary, None)], model.exact),
                equated([width], margin(model)),
            )
        )


def margin(model: Model) -> Formula:
    """Exactly, where that is short, and in decimals."""
    if model.exact_margin is not None and is_short(model.exact_margin):
        return measure(model.exact_margin)
    return about(printing.decimal(exact(model.margin)))


def penalty(value: float) -> Formula:
    """In decimals, unless they would not end."""
    fraction = exact(as_written(value))
    return numeral(spelt(value)) if fraction == exact(value) else printing.show(fraction)


def penalised(method: Text, settings: Settings | None, voice: Voice) -> Text:
    """A method's name, with its penalty if it has one."""
    if not (settings and settings.penalty):
        return method
    text = voice.text("learning.penalty", method=method, penalty=penalty(settings.penalty))
    return (
        text if settings.penalize_bias or settings.method == Method.SVM else voice.text("learning.spared", method=text)
    )


def pla(model: Model, voice: Voice) -> Iterator[Block]:
    """The updates in order, without the middle of a long run."""
    if not (updates := model.updates):
        return
    count = len(updates)
    steps = list(range(count)) if count <= _WHOLE_RUN else [*range(_FIRST), *range(count - _LAST, count)]
    yield voice.say("learning.updates_scaled" if model.scaling else "learning.updates")
    weights = [updates.summed(step + 1) for step in steps]
    short = updates.is_exact and is_short(*(value for each in weights for value in each))
    decimals = not short or printing.reads_as_decimals([value for each in weights for value in each])
    columns = {
        voice.text("learning.update"): [printing.show(sp.Integer(step + 1)) for step in steps],
        **_described([updates.example(step) for step in steps], voice),
        voice.text("learning.after" if short else "learning.after_rounded"): [
            _vector(each, short, decimals) for each in weights
        ],
    }
    table = _table(columns)
    if len(steps) < count:
        gap: tuple[Text, ...] = ((Formula("…", r"\vdots"),), *[()] * (len(columns) - 1))
        table = table._replace(rows=(*table.rows[:_FIRST], gap, *table.rows[_FIRST:]))
    yield table
    if len(steps) < count:
        yield voice.say("learning.abridged", omitted=count - len(steps))


def _described(examples: Sequence[Example], voice: Voice) -> dict[Text, list[Formula]]:
    """Columns for the number of each point, from 1, its coordinates and its label."""
    return {
        voice.text("learning.n"): [printing.show(sp.Integer(example.row + 1)) for example in examples],
        voice.text("learning.point"): [_point(example.point) for example in examples],
        voice.text("learning.sign"): [Formula(f"{e.sign:+}", f"{e.sign:+}") for e in examples],
    }


def _table(columns: dict[Text, list[Formula]]) -> Table:
    rows = tuple(tuple((cell,) for cell in row) for row in zip(*columns.values(), strict=True))
    align = "".join("l" if cells[0].text.startswith("(") else "r" for cells in columns.values())
    return Table(tuple(columns), rows, align)


def _point(point: Sequence[sp.Expr]) -> Formula:
    """As it was typed, unless it has more digits than anyone types."""
    entries = [printing.show(printing.as_decimal(x)) for x in point]
    entries = [entry if len(entry.text) <= 14 else _about(x) for entry, x in zip(entries, point, strict=True)]
    return bracket(join(entries)) if len(point) > 1 else entries[0]


def _about(value: sp.Expr) -> Formula:
    return fill("≈@", r"{\approx}@", printing.decimal(value))


def _entries(values: Sequence[sp.Expr], is_exact: bool | None = True) -> list[Formula]:
    """The cells of a column. Each that is not exact says so."""
    values = [exact(value) if value.is_Float else value for value in values]
    return [printing.show(value) if (is_exact and is_short(value)) or not value else _about(value) for value in values]


def _vector(values: Sequence[sp.Expr], short: bool = True, decimals: bool | None = None) -> Formula:
    decimals = printing.reads_as_decimals(values) if decimals is None else decimals

    def entry(place: int) -> Formula:
        if not short:
            return printing.decimal(values[place])
        return printing.show(printing.as_decimal(values[place]) if decimals else values[place])

    if len(values) > _ORDER + 2:
        return bracket(join([*map(entry, range(_ORDER - 1)), Formula("…", r"\dots"), entry(len(values) - 1)]))
    return printing.listing(len(values), entry)


def _equals(left: Formula, values: Sequence[sp.Expr], is_exact: bool | None) -> Formula:
    short = bool(is_exact) and is_short(*values)
    if len(values) == 1:
        return relate(left, "=" if short else "~", printing.show(values[0]) if short else printing.decimal(values[0]))
    return relate(left, "=" if short else "~", _vector(values, short))
