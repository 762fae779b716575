"""The rotation and shift that bring a quadric to its standard form.

The shift needs only linear algebra, so a rational quadric has a rational centre or vertex. Radicals enter with the
eigenvalues, and each eigenvector is a column of a polynomial in A, which needs no division by them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import add, sub, truediv

import sympy as sp
from flint import fmpq_mat

from symnlt import limits
from symnlt.errors import Undecided
from symnlt.exact.linear import Vector, nullspace
from symnlt.exact.rationals import from_flint, to_flint
from symnlt.exact.surds import calculate, estimate, has_root_of, negated, quick_sign, tidy, with_sign_of
from symnlt.geometry.quadric import Quadric, characteristic
from symnlt.polynomials.facts import GIVE_VALUES, Premises
from symnlt.polynomials.ring import Ring
from symnlt.polynomials.roots import roots_of, square_root

_T = sp.Dummy("t")


@dataclass(frozen=True)
class Frame:
    """With x = shift + rotation·u, the score is Σ squares[i]·u_i² + Σ linear[i]·u_i + constant."""

    rotation: tuple[Vector, ...]  # by rows
    shift: Vector
    squares: Vector
    linear: Vector  # at most one of these is not 0, and then the constant is 0
    constant: sp.Expr

    def direction(self, axis: int) -> Vector:
        return tuple(row[axis] for row in self.rotation)

    @property
    def is_rotated(self) -> bool:
        return any(row[i] != 1 for i, row in enumerate(self.rotation))

    def anticlockwise(self) -> "Frame":
        """A frame of the plane that turns clockwise, a quarter turn on: its angle is then between 0° and 90°."""
        if len(self.shift) != 2 or (sine := self.rotation[1][0]).free_symbols or quick_sign(sine) >= 0:
            return self
        first, second, linear = ((v, negated(u)) for u, v in (*self.rotation, self.linear))
        return Frame((first, second), self.shift, self.squares[::-1], linear, self.constant)


def dot(u: Sequence[sp.Expr], v: Sequence[sp.Expr]) -> sp.Expr:
    size = len(u)
    return calculate(lambda *both: sum(a * b for a, b in zip(both[:size], both[size:], strict=True)), *u, *v)


def across(direction: Vector) -> Vector:
    """A quarter turn on, anticlockwise."""
    return -direction[1], direction[0]


def moved(point: Sequence[sp.Expr], step: sp.Expr, direction: Sequence[sp.Expr]) -> Vector:
    return tuple(calculate(lambda p, t, d: p + t * d, p, step, d) for p, d in zip(point, direction, strict=True))


class Placing:
    """Where a quadric sits. `flat` spans the null space of A, and `drift` is the part of b in it."""

    def __init__(self, quadric: Quadric) -> None:
        if quadric.dim > limits.AXES_DIMENSION:
            raise Undecided(f"centres and axes are worked out in at most {limits.AXES_DIMENSION} dimensions")
        *a, b = (row[:-1] for row in quadric.matrix)
        self.flat = orthogonal(nullspace(a))
        self.drift: Vector = (sp.S.Zero,) * quadric.dim
        for vector in self.flat:
            self.drift = moved(self.drift, dot(b, vector) / dot(vector, vector), vector)
        rows = [[*row, calculate(sub, edge, along)] for row, edge, along in zip(a, b, self.drift, strict=True)]
        rows += [[*vector, sp.S.Zero] for vector in self.flat]
        self.shift = tuple(nullspace(rows)[0][:-1])
        self.constant = calculate(add, quadric.c, dot(b, self.shift))
        if any(value != 0 for value in self.drift):  # slide along the axis to where the score is 0
            self.shift = moved(self.shift, -self.constant / (2 * dot(self.drift, self.drift)), self.drift)
            self.constant = sp.S.Zero


def frame_of(quadric: Quadric, placing: Placing, facts: Premises) -> Frame:
    if not quadric.crossed and sum(value != 0 for value in placing.drift) <= 1:  # the axes are already right
        span = range(quadric.dim)
        identity = tuple(tuple(sp.S.One if i == j else sp.S.Zero for j in span) for i in span)
        slopes = tuple(2 * value for value in placing.drift)
        return Frame(identity, placing.shift, tuple(quadric.a(i, i) for i in span), slopes, placing.constant)
    pairs = [pair for block in quadric.blocks for pair in _eigenpairs(quadric, block, facts)]
    pairs += [(sp.S.Zero, vector) for vector in orthogonal([placing.drift, *placing.flat])]
    if len(pairs) != quadric.dim:
        raise Undecided("the principal axes could not be told apart")
    squares, axes = _least_turn([value for value, _ in pairs], [_unit(vector, facts) for _, vector in pairs])
    linear = [
        2 * dot(placing.drift, axis) if value == 0 else sp.S.Zero for value, axis in zip(squares, axes, strict=True)
    ]
    return Frame(tuple(zip(*axes, strict=True)), placing.shift, squares, tuple(linear), placing.constant)


def angle_of(quadric: Quadric, axis: Vector) -> sp.Expr:
    """The angle of one of a conic's axes, in (−π/2, π/2]. Where its slope is a surd, tan 2θ = B/(A − C) is plainer."""
    if axis[0] == 0:
        return sp.pi / 2
    slope = calculate(truediv, axis[1], axis[0])
    difference = calculate(sub, quadric.a(0, 0), quadric.a(1, 1))
    if slope.is_Rational or slope.free_symbols or difference.free_symbols:
        return _arctangent(slope)
    if not quick_sign(difference):  # the slope is ±1 in disguise
        return quick_sign(slope) * sp.pi / 4
    half = _arctangent(calculate(lambda b, d: 2 * b / d, quadric.a(0, 1), difference)) / 2
    return half + quick_sign(slope) * sp.pi / 2 if quick_sign(calculate(lambda m: m**2 - 1, slope)) > 0 else half


def _arctangent(value: sp.Expr) -> sp.Expr:
    """No rational but 0 and ±1 is the tangent of a plain angle, so SymPy is spared the search."""
    if not value.is_Rational or value in (0, 1, -1):
        return sp.atan(value)
    return sp.atan(value, evaluate=False) if value.p > 0 else -sp.atan(-value, evaluate=False)


def eigenvalues(quadric: Quadric, block: list[int], facts: Premises) -> list[sp.Expr]:
    """The distinct eigenvalues of one block of A."""
    if len(block) == 1:
        return [quadric.a(*block, *block)]
    entries, t = [quadric.a(i, j) for i in block for j in block], _T
    if all(entry.is_Rational for entry in entries):
        numbers = fmpq_mat(len(block), len(block), list(map(to_flint, entries)))
        return roots_of(list(map(from_flint, numbers.charpoly().coeffs())))
    ring = Ring(entries, [t])
    tops, bottom = ring.cleared(entries)
    rows = [tops[start : start + len(block)] for start in range(0, len(tops), len(block))]
    scaled = ring.in_first(characteristic(rows, ring.generators[t]))
    return roots_of([value * ring.value(bottom) ** power for power, value in enumerate(scaled)], facts)


def _eigenpairs(quadric: Quadric, block: list[int], facts: Premises) -> Iterator[tuple[sp.Expr, Vector]]:
    """Each eigenvalue that is not 0, with orthogonal eigenvectors: the columns of Π(A − μ) over the other μ."""
    values = eigenvalues(quadric, block, facts)
    rows = [[quadric.a(i, j) for j in block] for i in block]

    def column(start: int, value: sp.Expr) -> Vector:
        image: Vector = tuple(sp.S.One if i == start else sp.S.Zero for i in block)
        for factor in _others(values, value):
            product = image
            for coefficient in factor[1:]:  # Horner's rule
                product = moved([dot(row, product) for row in rows], coefficient, image)
            image = product
        entries = dict(zip(block, image, strict=True))
        return tuple(entries.get(i, sp.S.Zero) for i in range(quadric.dim))

    for value in values:
        if tidy(value) != 0:
            columns = (column(start, value) for start in block)
            yield from ((value, v) for v in orthogonal(columns, 1 if len(values) == len(block) else len(block)))


def _others(values: list[sp.Expr], value: sp.Expr) -> Iterator[list[sp.Expr]]:
    """Polynomials whose roots are the other eigenvalues. Conjugate roots come together, so that only `value` shows.

    Each is a list of coefficients, from a leading 1. Of the eigenvalues 2, 3 and 5, the others of 2 are t − 3, t − 5.
    If they are the three roots of t³ − 3t + 1, the others of α would each be a `CRootOf`, which nothing simplifies. So
    they come as one polynomial, (t³ − 3t + 1)/(t − α) = t² + αt + α² − 3, which holds α alone.
    """
    seen = set()
    for other in values:
        whole = other.args[-1] if other.is_Mul else other  # SymPy writes a root as a rational multiple of another
        if not isinstance(whole, sp.CRootOf) or not _has_all_conjugates(whole, values):
            if other != value:
                yield [sp.S.One, negated(other)]
        elif (key := (whole.poly, other / whole)) not in seen:
            seen.add(key)
            factor = [c / whole.poly.LC() * (other / whole) ** n for n, c in enumerate(whole.poly.all_coeffs())]
            if any(root.poly == whole.poly for root in value.atoms(sp.CRootOf)):  # divide by t − value
                for n in range(1, len(factor)):
                    factor[n] = sp.expand(factor[n] + value * factor[n - 1])
                factor.pop()
            yield factor


def _has_all_conjugates(root: sp.CRootOf, values: list[sp.Expr]) -> bool:
    return bool(
        sum(other.poly == root.poly for value in values for other in value.atoms(sp.CRootOf)) == root.poly.degree()
    )


def orthogonal(vectors: Iterable[Sequence[sp.Expr]], most: int = limits.AXES_DIMENSION) -> list[Vector]:
    """Gram–Schmidt, with no square roots."""
    found: list[Vector] = []
    for vector in vectors:
        for earlier in found:
            if (overlap := dot(vector, earlier)) != 0:
                vector = moved(vector, -overlap / dot(earlier, earlier), earlier)
        if any(value != 0 for value in vector):
            found.append(tuple(vector))
        if len(found) == most:
            break
    return found


def _unit(vector: Vector, facts: Premises) -> Vector:
    if not any(has_root_of(value) for value in vector):
        lead = next(value for value in vector if value != 0)
        vector = tuple(calculate(truediv, value, lead) for value in vector)
        if not any(value.free_symbols for value in vector):
            length = dot(vector, vector)
            return tuple(with_sign_of(v, square_root(calculate(lambda v, n: v**2 / n, v, length))) for v in vector)
        vector = tuple(tidy(value * sp.lcm([sp.denom(sp.together(v)) for v in vector])) for value in vector)
    length = square_root(dot(vector, vector), facts, up_to_sign=True)
    return tuple(value / length for value in vector)


def _least_turn(values: list[sp.Expr], axes: list[Vector]) -> tuple[Vector, list[Vector]]:
    """Orders and signs the axes so that they make a rotation, close to no rotation at all."""
    if any(entry.free_symbols for axis in axes for entry in axis):
        if len(axes) != 2:
            raise Undecided("the principal axes turn with the parameters", *GIVE_VALUES)
        return tuple(values), [axes[0], across(axes[0])]
    near = [[round(float(estimate(entry)) * 1e12) for entry in axis] for axis in axes]
    places: dict[int, int] = {}
    span = range(len(axes))
    # On a tie the first axis takes the direction whose entries agree in sign, which makes 45° and not −45°.
    for n, i in sorted(
        ((n, i) for n in span for i in span), key=lambda p: (-abs(near[p[0]][p[1]]), p[1], -abs(sum(near[p[0]])))
    ):
        if i not in places and n not in places.values():
            places[i] = n
    signs = [-1 if near[places[i]][i] < 0 else 1 for i in span]
    if fmpq_mat([[signs[i] * entry for entry in near[places[i]]] for i in span]).det() < 0:
        signs[-1] *= -1
    return tuple(values[places[i]] for i in span), [
        axes[places[i]] if signs[i] > 0 else tuple(map(negated, axes[places[i]])) for i in span
    ]
