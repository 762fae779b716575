"""How numbers are spelt. It needs no SymPy, so that `price` and tables of floats can use it."""

from decimal import Context, Decimal, localcontext
from fractions import Fraction

from symnlt.typeset.formula import Formula

ORDINARY = 10**15  # a number beyond this, or below its reciprocal, may be shorter with a power of ten


def numeral(digits: str) -> Formula:
    r"""A number as Python writes it, with any exponent set as a power of ten.

    >>> numeral("1.5e-07").latex
    '1.5 \\times 10^{-7}'
    """
    mantissa, _, exponent = digits.partition("e")
    latex = rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else digits
    return Formula(digits, latex.replace("inf", r"\infty"))


def in_full(value: Fraction) -> str:
    """Every digit of a finite decimal. Unlike `str`, it does not stop at 4,300 of them."""
    with localcontext(prec=value.numerator.bit_length() + value.denominator.bit_length()):
        return f"{Decimal(value.numerator) / value.denominator:f}"


def ends(denominator: int) -> bool:
    """Whether a fraction with this denominator is a finite decimal."""
    return pow(10, denominator.bit_length(), denominator) == 0


def significant(value: Fraction, digits: int) -> Formula:
    """Rounded to this many significant digits.

    >>> [significant(Fraction(n, 3), 4).text for n in (2, 10**9)]
    ['0.6667', '3.333e8']
    """
    context = Context(prec=digits)
    rounded = context.divide(value.numerator, value.denominator).normalize(context)
    plain = -5 < rounded.adjusted() < max(digits, 6)
    return numeral(f"{rounded:f}" if plain else f"{rounded:e}".replace("e+", "e"))


def amount(number: int) -> str:
    """A count in full while that can be read, else in four digits.

    >>> amount(635628), amount(3**100)
    ('635628', '5.154e+47')
    """
    return str(number) if number < 10**15 else f"{Decimal(number):.3e}"


def in_bytes(size: int) -> str:
    """
    >>> in_bytes(560_000_000)
    '560 MB'
    """
    for power, unit in enumerate(["B", "kB", "MB", "GB", "TB", "PB", "EB"]):
        if 2 * size < 1999 * 1000**power:
            return f"{size / 1000**power:.3g} {unit}"
    return f"{amount(size)} B"
