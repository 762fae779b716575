"""Real roots, isolated by Descartes' rule of signs and refined by Abbott's quadratic interval refinement.

FLINT finds all the complex roots together, which takes minutes on the clusters that a thin or distant curve gives.
Bisection pays one step for each bit that a cluster shares, and need not look outside a figure at all.
"""

from collections.abc import Iterator
from itertools import pairwise

from flint import fmpq, fmpq_poly, fmpz_poly

Interval = tuple[fmpq, fmpq]
_LEFT, _RIGHT, _SHIFT = fmpq_poly([0, 1], 2), fmpq_poly([1, 1], 2), fmpz_poly([1, 1])


def roots(f: fmpq_poly, bits: int, bound: int | None = None) -> list[fmpq]:
    """The distinct real roots from −bound to bound, from left to right, each to this many significant bits.

    >>> [round(float(x), 6) for x in roots(fmpq_poly([0, 4, 0, -4, 0, 1]), 30)]
    [-1.414214, 0.0, 1.414214]
    """
    if f.degree() < 1:
        return []
    f = f // f.gcd(f.derivative())
    if f.degree() == 1 or (f.degree() == 2 and not (bound and f(bound) * f(-bound) == 0)):
        found = [-f[0] / f[1]] if f.degree() == 1 else _quadratic(f, bits, bound)
        return sorted(x for x in found if bound is None or abs(x) <= bound)
    return [(low + high) / 2 for low, high in intervals(f, bits, bound)]


def intervals(f: fmpq_poly, bits: int, bound: int | None = None) -> list[Interval]:
    """Each root of a square-free polynomial, either twice over or alone between two ends that are not roots."""
    if f.degree() < 2:
        return [(-f[0] / f[1],) * 2] if f.degree() == 1 else []
    end = _beyond(f) if bound is None else fmpq(bound)
    found = [(x, x) for x in (-end, fmpq(0), end) if f(x) == 0]
    found += [(end * low, end * high) for low, high in _between_0_and_1(f(fmpq_poly([0, end])), bits)]
    found += [(-end * high, -end * low) for low, high in _between_0_and_1(f(fmpq_poly([0, -end])), bits)]
    return sorted(found)


def _quadratic(f: fmpq_poly, bits: int, bound: int | None) -> list[fmpq]:
    """The school formula, in the form that cancels nothing, since a conic asks for many of these."""
    c, b, a = f.numer().coeffs()
    if (discriminant := b * b - 4 * a * c) < 0:
        return []
    half = -(b + (1 if b >= 0 else -1) * fmpq((discriminant * 4 ** (bits + 8)).isqrt(), 2 ** (bits + 8))) / 2
    found = [half / a, c / half]
    too_close = bound and any(abs(abs(x) - bound) * 2**bits < bound for x in found)
    return _quadratic(f, 2 * bits, bound) if too_close else found


def _beyond(f: fmpq_poly) -> fmpq:
    """A power of 2 above Fujiwara's bound on the roots."""
    lead, *sizes = (c.bit_length() for c in reversed(f.numer().coeffs()))
    return fmpq(2) ** (2 + max((size - lead + 1) // place for place, size in enumerate(sizes, 1) if size))


def _between_0_and_1(f: fmpq_poly, bits: int) -> Iterator[Interval]:
    stack = [(f, fmpq(0), fmpq(1))]  # each polynomial is f, on an interval stretched to (0, 1)
    while stack:
        part, start, width = stack.pop()
        signs = [c > 0 for c in fmpz_poly(part.numer().coeffs()[::-1])(_SHIFT).coeffs() if c]
        changes = sum(a != b for a, b in pairwise(signs))
        if changes == 1 and part(0) and part(1):
            yield _refined(f, start, start + width, bits)
        elif changes:
            width /= 2
            stack += [(part(_LEFT), start, width), (right := part(_RIGHT), start + width, width)]
            if not right(0):
                yield start + width, start + width


def _refined(f: fmpq_poly, low: fmpq, high: fmpq, bits: int) -> Interval:
    """Cuts the interval into 2ⁿ cells, and tries the one that the secant points to. Each success doubles n."""
    below, above, n = f(low), f(high), 2
    while (high - low) * 2**bits > low:
        step = (high - low) / 2**n
        left = low + step * (2**n * below / (below - above)).floor()
        for x in (left, left + step):
            if low < x < high:
                if not (value := f(x)):
                    return x, x
                if (value > 0) == (below > 0):
                    low, below = x, value
                else:
                    high, above = x, value
        n = min(2 * n, bits) if high - low == step else max(1, n // 2)
    return low, high
