"""The maps that `select` and `simulate` compare: one family at several degrees, or a list."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from symnlt import limits
from symnlt.boundaries.families import is_family
from symnlt.boundaries.feature_map import FeatureMap, Terms
from symnlt.boundaries.inputs import Variables
from symnlt.errors import SymnltError
from symnlt.learning.fitting import map_for
from symnlt.learning.settings import Method, whole
from symnlt.learning.solvers.dispatch import afford_complete


class Contender(NamedTuple):
    """A map as `fit` is told of it. It is built only when its turn comes, since it may be too large."""

    degree: int | None = None  # None for a typed map or a kernel
    phi: Terms | FeatureMap | None = None
    kernel: str | None = None

    @property
    def is_complete(self) -> bool:
        return self.phi is None and self.kernel is None

    def built(
        self, count: int, dim: int, columns: Sequence[str] | None, variables: Variables | None, method: Method
    ) -> FeatureMap:
        """For a fit to so many points."""
        if self.is_complete and self.degree is not None:
            afford_complete(count, dim, self.degree, method)
        return map_for(dim, self.degree, self.phi, columns, variables, kernel=self.kernel)


def candidates(
    phis: Sequence[Terms | FeatureMap], kernels: Sequence[str], degree: int | Iterable[int] | None, usual: Iterable[int]
) -> list[Contender]:
    """Φ_Q if no map is given. It and a family come at each degree that is given, or else at the `usual` ones."""
    degrees = list(dict.fromkeys(_degrees(usual if degree is None else degree)))
    if not degrees:
        raise SymnltError("the list of degrees is empty")
    if not phis and not kernels:
        return [Contender(q) for q in degrees]
    if degree is not None and not any(map(is_family, phis)):
        raise SymnltError("give a degree or a map, not both")
    typed = [Contender(q, phi) for phi in phis for q in (degrees if is_family(phi) else [None])]
    return typed + [Contender(kernel=kernel) for kernel in kernels]


def _degrees(given: int | Iterable[int]) -> Iterator[int]:
    for degree in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        yield whole(degree, "a degree", most=limits.SELECT_DEGREE)
