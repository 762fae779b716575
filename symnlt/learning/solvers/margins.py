"""The support vector machine, in the primal, with the textbook's free bias.

libsvm takes time quadratic in N and keeps its kernel in single precision, which powers of x soon outrun. Here the
hard margin is a least-distance problem, solved by SciPy's NNLS on the few rows that matter, and the soft margin
is Mehrotra's interior point method, each step of which is one weighted least squares.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import scipy  # which loads each of its parts on first use, so that a figure does not wait for them
from numpy.typing import NDArray

from symnlt.data.labels import Signs
from symnlt.errors import Option, SymnltError
from symnlt.learning.scaling import Floats
from symnlt.learning.solvers.design import Design, finite, invert
from symnlt.learning.solvers.solution import Outcome, Solution

_GAP, _ROUGH_GAP = 1e-12, 0.02  # between the primal and the dual objective; the second is below a sample's own error
_SAMPLED = 8  # times the sample: with fewer rows, two small fits cost what the whole one does
_ROUNDS = 3  # of taking in rows, after which the sample has plainly misled


class Inseparable(SymnltError):
    """A hard margin is asked of data that has none."""

    @classmethod
    def proved(cls, doubt: str = "") -> "Inseparable":
        return cls(
            "svm with no penalty has a hard margin, and there is none: "
            f"no hyperplane in this Z-space separates the data{doubt}",
            *("Allow mistakes with ", Option("penalty", 1), ", or raise the degree; "),
            *(Option("separable"), " finds the least that will do."),
        )


def svm(design: Design, y: Signs, decay: Floats, penalty: float) -> Solution:
    """The hard margin if `penalty` is 0. Raises `Inseparable` if floating point finds none."""
    # The multipliers of a hard margin add up to ‖w‖², so if that is at most C, it is the soft margin too.
    # That is worth trying only for a large C, where the interior point is at its least accurate.
    hard = hard_margin(design, y) if penalty < 1e-3 or y.min() == y.max() else None
    if hard is not None and hard.weights is not None and decay @ hard.weights**2 <= 1:
        found = _with_alphas(design, y, hard.weights, hard.support)
    elif penalty:
        found = soft_margin(design, y, decay, penalty)
    else:
        raise Inseparable.proved(", as far as floating point can tell")
    length = float(np.linalg.norm(np.delete(found.weights, [] if design.bias is None else [design.bias])))
    return replace(found, margin=1 / length if length else None)


def offsets(
    margins: NDArray[Any], y: Signs, can_rise: NDArray[np.bool_], can_fall: NDArray[np.bool_]
) -> tuple[Any, Any]:
    """The least and the greatest optimal offset, given each y·s without it and which way each α has room.

    They differ only if every α is 0 or C. The fit then takes the middle, as LIBSVM does.
    """
    touching = (1 - margins) * y.astype(margins.dtype)  # the offset that puts each row on its margin
    below, above = touching[np.where(y > 0, can_rise, can_fall)], touching[np.where(y > 0, can_fall, can_rise)]
    return below.max() if len(below) else above.min(), above.min() if len(above) else below.max()


def _with_alphas(design: Design, y: Signs, weights: Floats, support: NDArray[np.intp]) -> Solution:
    """A hard margin, with the α ≥ 0 for which w = Σ α·y·z and Σ α·y = 0. Their sum is ‖w‖² only at the optimum."""
    normal, columns = weights.copy(), (design.matrix(support) * y[support, None]).T
    if design.bias is not None:
        normal[design.bias] = 0
    lengths, alphas = np.maximum(abs(columns).max(axis=1), 1e-300), np.zeros(design.count)
    with suppress(RuntimeError):  # it cycles only where rounding has the last word
        scaled = columns / lengths[:, None]
        alphas[support] = scipy.optimize.nnls(scaled, normal / lengths, maxiter=30 * len(support))[0]
    alphas[alphas < 1e-12 * alphas.max()] = 0
    is_optimal = abs(alphas.sum() - normal @ normal) <= 1e-6 * (normal @ normal)
    return Solution(weights, Outcome.OPTIMAL if is_optimal else Outcome.STALLED, doubt=1e-11 * weights, alphas=alphas)


class Margin(NamedTuple):
    weights: Floats | None  # None if floating point finds no hyperplane between the classes
    support: NDArray[np.intp]  # the rows that settle it, either way


def hard_margin(design: Design, y: Signs, spend: Callable[[int], object] = lambda _: None) -> Margin:
    """The shortest w, bias apart, with y·wᵀz ≥ 1 on every row. `spend` is told of each round, and may raise.

    A free bias drops out if each constraint is the mean of two, one from each class. Without a bias, a
    constraint is a row paired with itself.
    """
    classes = [np.arange(design.count)] * 2 if design.bias is None else [np.flatnonzero(y > 0), np.flatnonzero(y < 0)]
    if design.bias is not None and not all(map(len, classes)):  # a fold may have lost the only point of a class
        return Margin(np.eye(design.size)[design.bias] * y[0] / design.matrix(slice(1))[0, design.bias], np.arange(1))
    batch = min(2 * design.size + 20, *map(len, classes))  # at most `size` rows bind, so a round often holds them all
    weights, pairs = np.zeros(design.size), np.empty((2, 0), np.intp)
    for _ in range(1000 + 100 * design.size):
        spend(design.count * (design.size + 20) + 10 * batch * design.size**2)
        margins = design.scores(weights) * y
        worst = np.array([rows[_least(margins[rows], batch)] for rows in classes])
        if margins[worst[:, 0]].mean() > 1 - 1e-9:
            break
        pairs = np.hstack([pairs, worst])
        constraints = sum(finite(design.matrix(rows)) * y[rows, None] / 2 for rows in pairs)
        shortest, binding = _least_distance(np.asarray(constraints))
        pairs = pairs[:, binding]
        if shortest is None:
            return Margin(None, np.unique(pairs))
        if shortest @ shortest <= weights @ weights:  # it must grow, so only rounding is left
            break
        weights = shortest
    positive, negative = margins[worst[:, 0]]
    if design.bias is not None:
        weights[design.bias] = (negative - positive) / 2 / design.matrix(slice(1))[0, design.bias]
    # The two margins add up to 2, short of rounding; much less means that the search broke down.
    return Margin(weights if positive + negative > 1.9 else None, np.unique(pairs))


def _least(values: Floats, count: int) -> NDArray[np.intp]:
    places = np.argpartition(values, count - 1)[:count]
    return places[np.argsort(values[places], kind="stable")]


def _least_distance(G: Floats) -> tuple[Floats | None, NDArray[np.bool_]]:
    """The shortest w with Gw ≥ 1, and the rows that bind (Lawson and Hanson, Solving Least Squares Problems)."""
    target = np.append(np.zeros(G.shape[1]), 1)
    unit = np.median(abs(G).max(axis=1)) or 1
    try:
        binding = scipy.optimize.nnls(np.vstack([G.T / unit, np.ones(len(G))]), target, maxiter=30 * len(G))[0] > 0
    except RuntimeError:  # it cycles only where rounding has the last word
        return None, np.zeros(len(G), bool)
    # NNLS gives w divided by 1 + ‖w‖², which loses a thin margin. Its binding rows give w afresh.
    weights = scipy.linalg.lstsq(G[binding], np.ones(binding.sum()), lapack_driver="gelsy", check_finite=False)[0]
    return weights if (G @ weights).min() > 0.99 else None, binding


def soft_margin(design: Design, y: Signs, decay: Floats, penalty: float) -> Solution:
    """Minimises Σ max(0, 1 − y·s) + ½ Σ decay·w².

    Rows beyond the margin have no say, so of many rows only those are taken that a fit to a sample finds near it. If
    the answer leaves all the others beyond the margin, it is the answer for all.
    """
    if design.count >= _SAMPLED * (size := max(design.count // 16, 20 * design.size, 256)):
        rows = np.random.default_rng(0).choice(design.count, size, replace=False, shuffle=False)
        found = _interior_point(design.subset(rows), y[rows], decay * size / design.count, penalty, _ROUGH_GAP)
        margins, taken = design.scores(found.weights) * y, np.zeros(design.count, bool)
        taken[rows] = True  # or the boundary could bend back through the far rows, where nothing would hold it
        inside = int(np.count_nonzero(margins < 1 + _ROUGH_GAP))
        wanted = inside + max(inside // 2, 2 * size)  # with room for the sample's error
        for _ in range(_ROUNDS if wanted < design.count * 3 // 4 else 0):
            taken[np.argpartition(margins, wanted)[:wanted]] = True
            taken[[np.where(y == sign, margins, np.inf).argmin() for sign in (1, -1)]] = True
            rows = np.flatnonzero(taken)
            found = _interior_point(design.subset(rows), y[rows], decay, penalty, _GAP)
            margins, alphas = design.scores(found.weights) * y, np.zeros(design.count)
            if margins[~taken].min(initial=np.inf) > 1 + 1e-6:
                alphas[rows] = found.alphas
                return _centred(design, y, replace(found, alphas=alphas), penalty)
    return _centred(design, y, _interior_point(design, y, decay, penalty, _GAP), penalty)


def _centred(design: Design, y: Signs, found: Solution, penalty: float) -> Solution:
    """With the middle offset, if several are optimal."""
    assert found.alphas is not None
    can_rise, can_fall = found.alphas < 1 / penalty, found.alphas > 0
    if design.bias is not None and not (can_rise & can_fall).any():
        shift = sum(offsets(design.scores(found.weights) * y, y, can_rise, can_fall)) / 2
        found.weights[design.bias] += shift / design.matrix(slice(1))[0, design.bias]
    return found


def _interior_point(design: Design, y: Signs, decay: Floats, penalty: float, tolerance: float) -> Solution:
    design, weights = design.held(), np.zeros(design.size)
    # Row 0 is the room y·s + ξ − 1 of each point, and its multiplier α; row 1 is the slack ξ, and 1 − α.
    primal, dual = np.full((2, design.count), [[1.0], [2.0]]), np.full((2, design.count), 0.5)
    best, doubt, least, gap, stride = weights, weights, np.inf, np.inf, 0.0
    for steps in range(1000):  # noqa: B007
        margins = design.scores(weights) * y
        objective = np.maximum(1 - margins, 0).sum() + (decay * weights) @ weights / 2
        if objective < least:
            best, least = weights, objective
        gap = float(np.vdot(primal, dual))
        if not gap > tolerance * least:
            break
        newton = _newton(design, y, decay, weights, primal, dual, margins + primal[1] - 1 - primal[0])
        _, d_primal, d_dual = newton(np.zeros_like(primal))
        length = min(1, _reach(primal, d_primal), _reach(dual, d_dual))
        centring = (np.vdot(primal + length * d_primal, dual + length * d_dual) / gap) ** 3
        step, d_primal, d_dual = newton(centring * gap / primal.size - length * d_primal * d_dual)
        length = min(1, 0.99 * _reach(primal, d_primal), 0.99 * _reach(dual, d_dual))
        weights, primal, dual = weights + length * step, primal + length * d_primal, dual + length * d_dual
        # The next step would be shorter by about as much as this one is than the last.
        last, stride = stride, float(abs(step).max())
        doubt = step * min(1, 3 * stride / last) if last else step
    # Of a multiplier and its room, one has gone to 0.
    can_fall, can_rise = dual > primal
    shares = np.where(can_fall, np.where(can_rise, dual[0], 1), 0)
    outcome = Outcome.OPTIMAL if abs(least - objective) + gap < 1e-6 * least else Outcome.STALLED
    return Solution(finite(best), outcome, steps, doubt=doubt, alphas=shares / penalty)


def _newton(
    design: Design, y: Signs, decay: Floats, weights: Floats, primal: Floats, dual: Floats, excess: Floats
) -> Callable[[Floats], tuple[Floats, Floats, Floats]]:
    """The step towards the point of the central path where primal·dual has a given value."""
    ratio = primal / dual
    d = 1 / (ratio[0] + ratio[1])
    sums = design.sweep(None, lambda rows, _: (0, y[rows] * dual[0, rows], d[rows]), hessian=True)
    inverse = invert(design, sums.hessian, decay, lambda: d)

    def towards(target: Floats) -> tuple[Floats, Floats, Floats]:
        wanted = target / dual - primal
        pull = d * (wanted[0] - wanted[1] - excess)
        force = design.sweep(None, lambda rows, _: (0, y[rows] * pull[rows], None)).gradient
        step = inverse.solve(force + sums.gradient - decay * weights)
        d_dual = np.outer([1, -1], pull - d * y * design.scores(step))
        return step, wanted - ratio * d_dual, d_dual

    return towards


def _reach(values: Floats, change: Floats) -> float:
    """How far positive values can go along `change` before one is 0."""
    fastest = -float((change / values).min())
    return 1 / fastest if fastest > 0 else np.inf
