"""Centred and scaled coordinates for badly scaled data, and the exact way back.

H_Q is closed under u = (x − c)/s, so a fit in u is a fit in x. The centre is a short decimal and the scale is
1, 2 or 5 times a power of ten, so the weights in x are finite decimals, with nothing rounded on the way.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import sympy as sp
from numpy.typing import NDArray

from symnlt.boundaries.history import Box
from symnlt.numeric.threads import in_blocks
from symnlt.polynomials.order import monomials
from symnlt.polynomials.ring import shifted

Floats = NDArray[np.float64]

# Data within these is fitted as it is, since floating point then needs no help.
LARGEST = 25  # takes in the grids of exercises; the terms of Φ6 then still lie within nine powers of ten
NARROWEST = 0.05  # a column that varies by less, for its size, is nearly a multiple of the constant term
_SAMPLE = 4096  # rows, which place a quantile to within a percent


def box_of(X: Floats) -> Box:
    # NumPy reduces a few long columns slowly, so fold many rows into one first.
    fold = 256 if X.flags.c_contiguous and len(X) > 16 * 256 else 1  # fewer than 16 folded rows do not repay it
    whole = len(X) // fold * fold
    wide = X[:whole].reshape(-1, fold * X.shape[1])
    extremes = [X[whole:]]

    def visit(rows: slice) -> None:
        extremes.extend([end(axis=0).reshape(fold, -1) for end in (wide[rows].min, wide[rows].max)])

    step = max(1, 2**17 // wide.shape[1])  # a megabyte, which is still in cache for the second pass
    in_blocks(visit, range(0, len(wide), step), None if len(wide) > 8 * step else 1)
    ends = np.vstack(extremes)
    return tuple(zip(ends.min(axis=0).tolist(), ends.max(axis=0).tolist(), strict=True))


def is_ordinary(box: Box) -> bool:
    """Whether every column is of moderate size, and varies by a fair share of that size (or not at all)."""
    for low, high in box:
        size = max(-low, high)
        if size > LARGEST or 0 < high - low < NARROWEST * max(1, 2 * size):
            return False
    return True


@dataclass(frozen=True)
class Scaling:
    """u = (x − center) / scale, column by column."""

    center: tuple[Fraction, ...]
    scale: tuple[Fraction, ...]

    @classmethod
    def around(cls, X: Floats, box: Box) -> "Scaling":
        """Puts the bulk of the data in about [−1, 1], so that an outlier does not squeeze the rest."""
        bulk = np.quantile(X[:: 1 + len(X) // _SAMPLE], [0.05, 0.95], axis=0, method="nearest").T.tolist()
        centers, scales = [], []
        for inner, outer in zip(bulk, box, strict=True):
            low, high = (Fraction(repr(end)) for end in (inner if inner[0] < inner[1] else outer))
            scale = _round_number((high - low) / 2) if low < high else Fraction(1)
            centers.append(round((low + high) * 5 / scale) * scale / 10 if low < high else low)
            scales.append(scale)
        return cls(tuple(centers), tuple(scales))

    def of_box(self, box: Box) -> Box:
        """The same box in u."""
        axes = zip(box, map(float, self.center), map(float, self.scale), strict=True)
        return tuple((low / s - c / s, high / s - c / s) for (low, high), c, s in axes)

    def restored(self, weights: Sequence[sp.Rational | Fraction], degree: int) -> tuple[sp.Expr, ...]:
        """The weights on Φ_Q(x) of the score that has these weights on Φ_Q(u)."""
        return _shifted(weights, degree, [-c / s for c, s in zip(self.center, self.scale, strict=True)], self.scale)

    def expressed(self, weights: Sequence[sp.Rational], degree: int) -> tuple[sp.Expr, ...]:
        """The inverse of `restored`."""
        return _shifted(weights, degree, self.center, [1 / s for s in self.scale])


def _round_number(size: Fraction) -> Fraction:
    digits = math.log10(size.numerator) - math.log10(size.denominator)
    power = min(max(math.floor(digits), -300), 307)  # so that the scale is a normal float
    lead = min([1, 2, 5, 10], key=lambda n: abs(math.log10(n) + power - digits))
    return lead * Fraction(10) ** power


def _shifted(
    weights: Sequence[sp.Rational | Fraction], degree: int, origin: Sequence[Fraction], scale: Sequence[Fraction]
) -> tuple[sp.Expr, ...]:
    terms = list(monomials(len(origin), degree))
    score = dict(zip(terms, map(Fraction, weights), strict=True))
    moved = shifted(score, dict(enumerate(origin)), dict(enumerate(scale)))
    return tuple(sp.Rational(moved.get(term, 0)) for term in terms)
