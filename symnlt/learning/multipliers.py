"""The answer to a support vector machine's dual problem."""

from dataclasses import dataclass

import sympy as sp


@dataclass(frozen=True)
class Dual:
    """The α that are not 0: exact numbers, or floats if the fit is not exact."""

    rows: int  # of the table that was given
    support: tuple[int, ...]
    multipliers: tuple[sp.Expr | float, ...]  # one for each row of `support`
    is_unique: bool | None  # None if floating point cannot tell
    is_offset_unique: bool

    @property
    def alphas(self) -> tuple[sp.Expr | float, ...]:
        """One for each row."""
        zero = 0.0 if self.multipliers and isinstance(self.multipliers[0], float) else sp.S.Zero
        known = dict(zip(self.support, self.multipliers, strict=True))
        return tuple(known.get(row, zero) for row in range(self.rows))
