"""The choices that a fit takes, checked once. No heavy imports, since `--help` lists them."""

import math
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from numbers import Integral, Real

from symnlt.errors import SymnltError

_SHORT = 10**6  # a fraction of numbers up to this hardly rounds to a given float by chance


class Method(StrEnum):
    PLA = "pla"
    POCKET = "pocket"
    LEAST_SQUARES = "least-squares"
    LOGISTIC = "logistic"
    SVM = "svm"


@dataclass(frozen=True)
class Settings:
    """How to learn w̃ once Z is given."""

    method: Method = Method.POCKET
    penalty: float = 0.0
    penalize_bias: bool = True
    seed: int = 0
    max_updates: int | None = None

    @classmethod
    def checked(
        cls, method: str, penalty: float, penalize_bias: bool, seed: int, max_updates: int | None
    ) -> "Settings":
        if method not in list(Method):
            raise SymnltError(f"there is no method {method!r}; choose from {', '.join(Method)}")
        if not (isinstance(penalty, Real) and 0 <= penalty < math.inf):
            raise SymnltError(f"the penalty must be a finite number, 0 or more, not {penalty!r}")
        by_updates = method in (Method.PLA, Method.POCKET)
        if penalty and by_updates:
            raise SymnltError(
                f"{method} takes no penalty: it only counts mistakes. Use least-squares, logistic or svm."
            )
        if max_updates is not None and not by_updates:
            raise SymnltError(f"a limit on updates is for pla and pocket; {method} runs until it has converged")
        updates = None if max_updates is None else whole(max_updates, "the limit on updates")
        seed = whole(seed, "the seed", most=2**64)
        return cls(Method(method), float(penalty), bool(penalize_bias) and method != Method.SVM, seed, updates)


def as_written(penalty: float) -> Fraction:
    """The number that a penalty stands for. C = 3 is λ = 1/3, which no float holds.

    >>> as_written(1 / 3), as_written(0.333)
    (Fraction(1, 3), Fraction(333, 1000))
    """
    decimal = Fraction(repr(float(penalty)))
    plain = decimal.limit_denominator(_SHORT)
    return plain if float(plain) == penalty and plain.numerator <= _SHORT else decimal


def whole(value: object, name: str, least: int = 0, most: int = 10**18) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise SymnltError(f"{name} must be a whole number, {least} or more, not {value!r}")
    if int(value) > most:
        raise SymnltError(f"{name} can be at most {most:.3g}")
    return int(value)
