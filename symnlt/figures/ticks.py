"""Ticks at round numbers. Where those would be long, the axis shows (x − origin) / 10ⁿ and its label says so."""

import math
from decimal import Decimal
from fractions import Fraction

from symnlt.figures.picture import Axis, Text
from symnlt.figures.view import View, magnitude
from symnlt.typeset.formula import Formula, fill

_TEN = Fraction(10)
_DIGITS = 5  # that a tick may need


def axes(view: View, names: tuple[Text, ...], room: float) -> tuple[Axis, ...]:
    """The axes of a panel that is `room` centimetres high."""
    lengths = (room * view.aspect, room) if view.dim == 2 else (room * 0.6,) * 3
    ends = zip(*view.corners, names, lengths, strict=True)
    made = [axis(*each, across=place < view.dim - 1) for place, each in enumerate(ends)]
    if view.dim == 3 and len(made[1].ticks) > 2 and made[1].ticks[0][0] < -0.75:
        made[1] = made[1]._replace(ticks=made[1].ticks[1:])  # it would touch the last tick of the first axis
    return tuple(made)


def axis(
    low: Fraction, high: Fraction, name: Text, length: float, *, across: bool = False, whole: bool = False
) -> Axis:
    """Ticks at least 0.7 cm apart, and further where they are written `across` the page and would touch.

    >>> far = axis(Fraction(10**12 - 1), Fraction(10**12 + 1), Formula("x", "x"), 3)
    >>> far.label[0].text, [label for _, label in far.ticks]
    ('x − 1e12', ['-1', '-0.5', '0', '0.5', '1'])
    """
    span = high - low
    power = magnitude(span)
    origin = (
        _roundest(low - 20 * span, high + 20 * span)
        if max(-low, high) >= _TEN ** (power + _DIGITS - 1)
        else Fraction(0)
    )
    exponent = 0 if power >= -3 and max(origin - low, high - origin) < 10**_DIGITS * 3 else magnitude(span / 2)
    ticks: list[tuple[float, str]] = []
    for step in (factor * _TEN**place for place in (power - 1, power) for factor in (1, 2, 5)):
        counts = range(math.ceil((low - origin) / step), math.floor((high - origin) / step) + 1)
        if len(counts) < 2 and ticks:
            break
        if whole and step < 1:
            continue
        ticks = [(float(2 * (origin + n * step - low) / span - 1), _decimal(n * step / _TEN**exponent)) for n in counts]
        needed = 0.25 + 0.15 * max(len(label) for _, label in ticks) if across and ticks else 0
        if length * (step / span) >= max(0.7, needed):
            break
    return Axis(low, high, _label(name, origin, exponent), tuple(ticks))


def _roundest(low: Fraction, high: Fraction) -> Fraction:
    """The number between them with the fewest digits."""
    step = _TEN ** (magnitude(high - low) + 1)
    nearest = round((low + high) / 2 / step) * step
    return nearest if low <= nearest <= high else round((low + high) * 5 / step) * step / 10


def _digits(value: Fraction) -> Decimal:
    """A terminating decimal, exactly, with no trailing zeros."""
    places = value.denominator.bit_length()
    sign, digits, _ = Decimal(int(value * 10**places)).as_tuple()
    zeros = next((i for i, digit in enumerate(reversed(digits)) if digit), 0)
    return Decimal((sign, digits[: len(digits) - zeros], zeros - places)) if value else Decimal(0)


def _decimal(value: Fraction) -> str:
    return f"{_digits(value):f}"


def _number(value: Fraction) -> Formula:
    plain, short = _decimal(value), f"{_digits(value):e}".replace("+", "")
    if len(plain) <= len(short) + 2:
        return Formula(plain, plain)
    mantissa, _, exponent = short.partition("e")
    return Formula(short, ("" if mantissa == "1" else rf"{mantissa} \times ") + f"10^{{{exponent}}}")


def _label(name: Text, origin: Fraction, exponent: int) -> tuple[Text, ...]:
    parts: list[Text] = [name]
    if origin:
        parts.append(fill(*((" − @", "{} - @") if origin > 0 else (" + @", "{} + @")), _number(abs(origin))))
    if exponent:
        if origin or (isinstance(name, Formula) and " " in name.text):
            parts = [Formula("(", "("), *parts, Formula(")", ")")]
        parts.append(Formula(f" / 1e{exponent}", rf"\,/\,10^{{{exponent}}}"))
    if formulas := [] if isinstance(name, str) else [part for part in parts if isinstance(part, Formula)]:
        return (fill("@" * len(formulas), "@" * len(formulas), *formulas),)
    return tuple(parts)
