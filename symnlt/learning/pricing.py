"""What Φ costs: terms to store, and samples to pay for its VC dimension.

Counts are exact integers and the bound is worked in logarithms, so nothing overflows and no term is listed.
This module imports neither NumPy nor SymPy, so that `symnlt price` starts at once.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, overload

from symnlt import limits
from symnlt.errors import Option, SymnltError
from symnlt.learning.settings import whole
from symnlt.polynomials.order import count
from symnlt.results import Record, Result, Tabulation

if TYPE_CHECKING:
    from symnlt.boundaries.feature_map import FeatureMap
    from symnlt.boundaries.inputs import Variables
from symnlt.typeset.numerals import amount

DELTA = 0.05  # the usual chance that a VC bound fails
GROWTH_BOUND = "m_H(N) <= min(N^d_VC + 1, 2^N)"


@dataclass(frozen=True, repr=False)
class Price(Result):
    """The cost of one map. What depends on the number of samples is None without it."""

    dim: int
    degree: int | None  # None for a typed map
    terms: int
    d_vc: int  # an upper bound: the number of linearly independent terms
    samples: int | None = None
    delta: float = DELTA
    epsilon: float = 0.1
    phi: "FeatureMap | None" = None

    @property
    def d_tilde(self) -> int:
        return self.d_vc - 1

    @property
    def memory(self) -> int | None:
        """Bytes that Z takes in double precision."""
        return None if self.samples is None else 8 * self.samples * self.terms

    @property
    def bound(self) -> float | None:
        """With probability 1 − δ, E_out ≤ E_in + bound. At 1 or more it says nothing."""
        return None if self.samples is None else vc_bound(self.d_vc, self.samples, self.delta)

    @property
    def samples_needed(self) -> int:
        """The least N whose bound is at most ε; past 10¹² it is rounded up in about the twelfth digit."""
        high = self.d_vc
        while vc_bound(self.d_vc, high, self.delta) > self.epsilon:
            high *= 2
        step: int = 10 ** max(0, int(math.log10(high)) - 12)
        candidates = range(high // step + 2)
        return step * bisect_left(
            candidates, True, lo=1, key=lambda n: vc_bound(self.d_vc, n * step, self.delta) <= self.epsilon
        )

    def record(self) -> Record:
        names = "dim degree terms d_tilde d_vc samples memory delta bound epsilon samples_needed".split()
        return {name: getattr(self, name) for name in names} | {"growth_bound": GROWTH_BOUND}

    def _summary(self) -> str:
        size = f"degree={self.degree}" if self.phi is None else f"phi={self.phi!r}"
        bound = "" if self.samples is None else f", samples={self.samples}, bound={self.bound:.3g}"
        return f"dim={self.dim}, {size}, terms={amount(self.terms)}, d_tilde={amount(self.d_tilde)}{bound}"


@dataclass(frozen=True, repr=False)
class PriceTable(Tabulation[Price]):
    """The cost of Φ_Q for several Q."""

    rows: tuple[Price, ...]

    def record(self) -> Record:
        return {"rows": [row.record() for row in self]}

    def _summary(self) -> str:
        return f"dim={self[0].dim}, {len(self)} degrees from {self[0].degree} to {self[-1].degree}"


@overload
def price(dim: int | None = None, degree: int | None = None, samples: int | None = None, **options: Any) -> Price: ...
@overload
def price(dim: int, degree: Sequence[int], samples: int | None = None, **options: Any) -> PriceTable: ...
def price(  # type: ignore[misc]
    dim: int | None = None,
    degree: int | Iterable[int] | None = None,
    samples: int | None = None,
    *,
    phi: "str | FeatureMap | None" = None,
    kernel: str | None = None,
    variables: "Variables | None" = None,
    delta: float = DELTA,
    epsilon: float = 0.1,
) -> Price | PriceTable:
    """The cost of Φ_Q in `dim` variables, of several Q as a table, of a typed map `phi`, or of a `kernel`'s map.

    >>> price(2, 10, samples=100_000)
    <Price dim=2, degree=10, terms=66, d_tilde=65, samples=100000, bound=0.255>
    """
    samples = None if samples is None else whole(samples, "the number of samples", least=1, most=10**100)
    for name, value in [("δ (delta)", delta), ("ε (epsilon)", epsilon)]:
        if not (isinstance(value, Real) and 1e-100 <= value < 1):
            raise SymnltError(f"{name} must be at least 1e-100 and less than 1, not {value!r}")
    asked = samples, float(delta), float(epsilon)
    if phi is not None or kernel is not None:
        from symnlt.boundaries.families import is_family
        from symnlt.boundaries.feature_map import CompleteMap, feature_map

        if degree is not None and not is_family(phi):
            raise SymnltError("give a degree or a map, not both")

        phi = feature_map(phi, dim, None if degree is None else whole(degree, "the degree"), variables, kernel)
        if not isinstance(phi, CompleteMap):
            return Price(phi.dim, None, phi.size, phi.rank, *asked, phi)
        dim, degree = phi.dim, phi.degree
    elif variables is not None:
        raise SymnltError("only a typed map takes variables; for Φ_Q, give their number as the dimension")
    if dim is None or degree is None:
        raise SymnltError(
            "a price needs the dimension d and the degree Q, or a map",
            "Give ",
            Option("dim", 2),
            " and ",
            Option("degree", 10),
            ", or ",
            Option("phi"),
        )
    inputs = whole(dim, "the dimension", least=1)

    def at(order: object) -> Price:
        order = whole(order, "the degree")
        terms = _terms(inputs, order)
        return Price(inputs, order, terms, terms, *asked)

    if isinstance(degree, Integral | str) or not isinstance(degree, Iterable):
        return at(degree)
    degrees = list(islice(degree, limits.PRICE_ROWS + 1))
    if not 0 < len(degrees) <= limits.PRICE_ROWS:
        raise SymnltError(f"a table of prices takes from 1 to {limits.PRICE_ROWS:,} degrees")
    return PriceTable(tuple(map(at, degrees)))


def vc_bound(d_vc: int, samples: int, delta: float) -> float:
    """√(8/N · ln(4 m_H(2N) / δ)), with m_H as in GROWTH_BOUND."""
    log_power = min(d_vc, 2 * samples) / samples * math.log(2 * samples)  # all logarithms are divided by N
    share = 1 / samples
    log_growth = min(log_power + share * math.log1p((2 * samples) ** -d_vc if d_vc < 60 else 0), 2 * math.log(2))
    return math.sqrt(8 * (log_growth + share * math.log(4 / delta)))


def _terms(dim: int, degree: int) -> int:
    small = min(dim, degree)  # C(n, k) ≥ (n/k)^k refuses the hopeless before they are worked out
    if not small or small * math.log10((dim + degree) / small) <= limits.COUNT_DIGITS:
        terms = count(dim, degree)
        if math.log10(terms) <= limits.COUNT_DIGITS:
            return terms
    raise SymnltError(
        f"Φ_{degree} in {dim:,} variables has over 10^{limits.COUNT_DIGITS} terms, the most that symnlt counts"
    )
