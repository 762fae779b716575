"""`intersect`: where two plane boundaries meet, or with a parameter, at how many points."""

import sympy as sp

from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.derivation import BoundaryLike
from symnlt.boundaries.feature_map import CompleteMap
from symnlt.boundaries.history import History
from symnlt.errors import Option, SymnltError, Undecided
from symnlt.geometry.cases.counting import CountTable, count_table
from symnlt.geometry.meeting import Intersection, meet
from symnlt.geometry.tangency import plane_curve
from symnlt.polynomials.polynomial import Polynomial
from symnlt.typeset import printing

_USUAL = (["x", "y"], ["x1", "x2"])  # two spellings of the same axes


def intersect(first: BoundaryLike, second: BoundaryLike) -> Intersection | CountTable:
    """The exact real common points of two polynomial boundaries in the plane, each a `Boundary` or an equation.

    With one parameter it is a table of how many there are. Raises `SymnltError` if they are not two curves in the same
    variables or are past the limits, and `Undecided` for several parameters.

    >>> intersect("x^2/4 + y^2 = 1", "y = x + 1").points
    ((-8/5, -3/5), (0, 1))
    >>> intersect("x^2 + y^2 = 2", "y = x + m")
    <CountTable 0: m < -2 or m > 2; 1: m = -2 or m = 2; 2: -2 < m < 2>
    """
    one = plane_curve(first)
    other = _in_letters(plane_curve(second), one.phi.variables)
    letters = {letter for each in (one, other) for letter in (*each.parameters, *each.history.strays.parameters)}
    parameters = sorted(letters, key=str)
    if clash := {symbol.name for symbol in parameters} & {symbol.name for symbol in one.phi.variables}:
        raise SymnltError(f"{min(clash)} is a variable of one boundary and a parameter of the other")
    if len(parameters) > 1:
        names = ", ".join(map(printing.text, parameters))
        raise Undecided(f"the common points depend on {names}", "Give all but one of them values with ", Option("let"))
    return count_table(one, other, parameters[0]) if parameters else meet(one, other)


def _in_letters(boundary: Boundary, variables: tuple[sp.Symbol, ...]) -> Boundary:
    """The same curve in these variables, which are matched by name."""
    if boundary.phi.variables == variables:
        return boundary
    own, wanted = ([symbol.name for symbol in each] for each in (boundary.phi.variables, variables))
    if sorted(own) == sorted(wanted):
        places = [wanted.index(name) for name in own]
    elif sorted(own) in _USUAL and sorted(wanted) in _USUAL:
        places = [wanted.index(sorted(wanted)[sorted(own).index(name)]) for name in own]
    else:
        cause = f"one boundary is in {', '.join(wanted)} and the other in {', '.join(own)}"
        raise SymnltError(cause, "Write both in the same letters, or name them with ", Option("variables"))
    score = Polynomial((tuple(sorted((places[i], n) for i, n in m)), c) for m, c in boundary.polynomial.items())
    phi = CompleteMap(variables, score.degree)
    history = History(strays=boundary.history.strays.moved(lambda point: tuple(point[place] for place in places)))
    return Boundary(phi, phi.weights_of(score), boundary.inclusive, boundary.conditions, boundary.domain, history)
