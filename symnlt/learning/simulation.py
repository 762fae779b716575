"""The experiment that a course sets: draw a noisy sample, fit, test, and average over many runs."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np

from symnlt import limits
from symnlt.boundaries.derivation import BoundaryLike
from symnlt.boundaries.feature_map import FeatureMap, Terms
from symnlt.data.columns import usual_variables
from symnlt.data.labels import Labels, Signs
from symnlt.errors import SymnltError
from symnlt.learning.candidates import candidates
from symnlt.learning.error_table import ErrorTable
from symnlt.learning.offset import as_fitted
from symnlt.learning.pricing import DELTA, vc_bound
from symnlt.learning.sampling import Population
from symnlt.learning.scaling import Floats, box_of, is_ordinary
from symnlt.learning.settings import Settings, whole
from symnlt.learning.solvers.dispatch import afford
from symnlt.learning.solvers.solution import FitWarning
from symnlt.learning.training import Training
from symnlt.learning.trial import trial
from symnlt.numeric.threads import one_blas_thread
from symnlt.results import Record, plain


class Spread(NamedTuple):
    """The standard error of each mean."""

    e_in: float
    e_out: float
    steps: float
    weights: tuple[float, ...]


@dataclass(frozen=True)
class Means:
    """One map's figures, averaged over the runs."""

    phi: FeatureMap
    degree: int | None  # None for a typed map
    e_in: float
    e_out: float  # on noisy labels
    steps: float  # updates or iterations
    weights: tuple[float, ...]
    standard_errors: Spread | None  # None after a single run
    bound: float  # E_out ≤ E_in + bound, with probability 1 − δ
    stopped: int  # runs whose fit stopped short of what its method promises

    def record(self) -> Record:
        names = "degree", "e_in", "e_out", "steps", "weights", "bound", "stopped"
        return {
            "terms": list(self.phi.term_codes()),
            **{name: plain(getattr(self, name)) for name in names},
            "standard_errors": self.standard_errors and plain(self.standard_errors._asdict()),
        }


@dataclass(frozen=True, repr=False)
class Simulation(ErrorTable[Means]):
    """A row for each map. Where there is just one, its figures are the simulation's own."""

    population: Population
    samples: int
    test_samples: int
    runs: int
    settings: Settings
    rows: tuple[Means, ...]

    @property
    def e_in(self) -> float:
        return self._only.e_in

    @property
    def e_out(self) -> float:
        return self._only.e_out

    @property
    def weights(self) -> tuple[float, ...]:
        return self._only.weights

    @property
    def standard_errors(self) -> Spread | None:
        return self._only.standard_errors

    @property
    def lowest(self) -> Means:
        """The row with the least mean E_out."""
        return min(self.rows, key=lambda row: row.e_out)

    @property
    def _only(self) -> Means:
        if len(self.rows) > 1:
            raise SymnltError(f"this simulation has figures for each of {len(self.rows)} degrees", "Look in its .rows")
        return self.rows[0]

    def record(self) -> Record:
        population, rows = self.population, [row.record() for row in self]
        return {
            "target": population.target.record(),
            "box": plain(population.box),
            "noise": population.noise,
            **{name: getattr(self, name) for name in ("samples", "test_samples", "runs")},
            **asdict(self.settings),
            **(rows[0] if len(rows) == 1 else {}),
            "rows": rows,
        }

    def _summary(self) -> str:
        if len(self.rows) == 1:
            return f"runs={self.runs}, e_in={self.e_in:.4g}, e_out={self.e_out:.4g}"
        return (
            f"runs={self.runs}, {len(self.rows)} degrees, least e_out={self.lowest.e_out:.4g} at {self.lowest.degree}"
        )


def simulate(
    target: BoundaryLike,
    samples: int = 100,
    noise: float = 0,
    runs: int = 100,
    degree: int | Iterable[int] | None = None,
    method: str = "least-squares",
    *,
    phi: Terms | FeatureMap | None = None,
    kernel: str | None = None,
    box: str | Iterable[object] | None = None,
    test_samples: int = 1000,
    seed: int = 0,
    penalty: float = 0,
    penalize_bias: bool = True,
    max_updates: int | None = None,
    progress: Callable[[str], object] = lambda _: None,
) -> Simulation:
    """Fits noisy samples of a target again and again, and gives the mean E_in, E_out and weights.

    Args:
        target, samples, noise, box, seed: Where each run's points come from, as for `sample`.
        runs: How many samples are drawn and fitted.
        degree: Q, by default 2; or several, which all get the same points.
        method, phi, kernel, penalty, penalize_bias, max_updates: As for `fit`, but the default is least squares.
        test_samples: How many new points estimate each run's E_out.
        progress: Is told of each run.

    Raises:
        SymnltError: For what `sample` or `fit` refuses, with the run in which that happened.

    Warns:
        FitWarning: If some fits stopped short of what the method promises.

    >>> result = simulate("x1^2 + x2^2 = 0.6", samples=1000, noise=0.1, runs=50)
    >>> round(result.e_out, 2)
    0.13
    """
    settings = Settings.checked(method, penalty, penalize_bias, seed, max_updates)
    population = Population.of(target, noise, box, seed)
    samples = population.checked(samples, "the number of samples")
    test_samples = population.checked(test_samples, "the number of test samples")
    runs = whole(runs, "the number of runs", least=1, most=limits.SIMULATE_RUNS)
    names = [variable.name for variable in population.target.phi.variables]
    variables = None if usual_variables(names) else population.target.phi.variables
    tallies = []
    for candidate in candidates([] if phi is None else [phi], [] if kernel is None else [kernel], degree, [2]):
        built = as_fitted(candidate.built(samples, len(names), names, variables, settings.method), settings.method)
        afford(samples, built.size, settings.method)
        tallies.append(_Tally(population, built, candidate.degree, settings))
    with one_blas_thread():  # set once, since setting it costs as much as a small fit
        for run in range(runs):
            progress(f"run {run + 1:,} of {runs:,}")
            X, y, new, truth = population.drawn(run, samples, test_samples)
            # Only a badly scaled sample has a use for a box of its own.
            data = Training(X, X, y, Labels(), None, population.box if is_ordinary(population.box) else box_of(X))
            for tally in tallies:
                try:
                    tally.add(data, new, truth)
                except SymnltError as error:
                    raise type(error)(
                        f"in run {run + 1:,}, under {tally.phi.name}: {error.cause}", *error.remedy
                    ) from None
    rows = tuple(tally.means(samples) for tally in tallies)
    if stopped := sum(row.stopped for row in rows):
        message = f"{stopped:,} of {runs * len(rows):,} fits stopped short of what {settings.method} promises"
        warnings.warn(FitWarning(message, 0), stacklevel=2)
    return Simulation(population, samples, test_samples, runs, settings, rows)


class _Tally:
    """One map's running means and sums of squares, by Welford's method."""

    def __init__(self, population: Population, phi: FeatureMap, degree: int | None, settings: Settings) -> None:
        self.population, self.phi, self.degree, self.settings = population, phi, degree, settings
        self.runs = self.stopped = 0
        self.mean, self.squares = np.zeros((2, 3 + phi.size))

    def add(self, data: Training, new: Floats, truth: Signs) -> None:
        found = trial(data, self.phi, self.settings)
        e_in, apart = _error(found.scores(data.X), data.y), _error(found.scores(new), truth)
        noise = self.population.noise
        e_out = noise + (1 - 2 * noise) * apart  # the mean over all flips, which varies less than any one of them
        figures = np.concatenate([[e_in, e_out, found.steps], found.weights])
        self.runs, self.stopped = self.runs + 1, self.stopped + (not found.converged)
        change = figures - self.mean
        self.mean += change / self.runs
        self.squares += change * (figures - self.mean)

    def means(self, samples: int) -> Means:
        spread = None
        if self.runs > 1:
            spread = Spread(*_parts(np.sqrt(self.squares / (self.runs * (self.runs - 1)))))
        bound = vc_bound(self.phi.rank, samples, DELTA)
        return Means(self.phi, self.degree, *_parts(self.mean), spread, bound, self.stopped)


def _parts(figures: Floats) -> tuple[float, float, float, tuple[float, ...]]:
    e_in, e_out, steps, *weights = figures.tolist()
    return e_in, e_out, steps, tuple(weights)


def _error(scores: Floats, y: Signs) -> float:
    return int(np.count_nonzero((scores > 0) != (y > 0))) / len(y)
