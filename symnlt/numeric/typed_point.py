"""One typed point, such as (√2/2, 1/3), worked out in exact algebra: no array can hold its coordinates."""

from dataclasses import dataclass

from sympy import Expr

from symnlt.boundaries import inputs
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.data.arrays import nearest
from symnlt.errors import SymnltError
from symnlt.exact.signs import approximate
from symnlt.polynomials.polynomial import Polynomial


@dataclass(frozen=True)
class TypedPoint:
    text: str
    coordinates: tuple[Expr, ...]

    @staticmethod
    def read(text: str) -> "TypedPoint":
        coordinates = inputs.values_of(text, [])
        if letters := sorted(str(symbol) for value in coordinates for symbol in value.free_symbols):
            raise SymnltError(f"a point's coordinates are numbers, but {text.strip()!r} has the letter {letters[0]}")
        return TypedPoint(text.strip(), tuple(coordinates))

    def value(self, polynomial: Polynomial, phi: FeatureMap) -> float:
        """A polynomial in the map's generators at this point, rounded once, and zero only if it is."""
        if len(self.coordinates) != phi.dim:
            raise SymnltError(f"a point needs {phi.dim} coordinates, but {self.text!r} has {len(self.coordinates)}")
        return nearest(approximate(phi.value(polynomial, self.coordinates)))
