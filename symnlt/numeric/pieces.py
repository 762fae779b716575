"""A typed term, such as |x1 − x2| or exp(x1), as a function on columns of floats.

The expression is walked here because `sympy.lambdify` would write source code from the user's names and run it.
A polynomial inside it comes expanded, so it goes to the evaluator: (x − 10⁸)² would otherwise lose all its digits.
"""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np
from sympy import Expr, Symbol

from symnlt.data.arrays import nearest
from symnlt.data.decimals import Array
from symnlt.errors import SymnltError
from symnlt.exact.signs import approximate
from symnlt.numeric.evaluation import Evaluator
from symnlt.polynomials.order import Monomial
from symnlt.polynomials.polynomial import Polynomial

OnColumns = Callable[[Array], Any]  # takes the points as columns: x[j] holds variable j

_FOLDS: dict[str, Callable[[Any, Any], Any]] = {"Add": operator.add, "Mul": operator.mul, "Pow": np.power}
FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    **{name: getattr(np, name) for name in ("exp", "log", "sign", "sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{name: getattr(np, name) for name in ("asin", "acos", "atan", "asinh", "acosh", "atanh")},
    "Abs": np.abs,
    "cot": lambda x: 1 / np.tan(x),
    "sec": lambda x: 1 / np.cos(x),
    "csc": lambda x: 1 / np.sin(x),
}


def formula(expr: Expr, variables: Sequence[Symbol]) -> OnColumns:
    if expr.is_Symbol:
        return operator.itemgetter(variables.index(expr))
    if not expr.free_symbols:
        constant = np.float64(nearest(approximate(expr)))
        return lambda x: constant
    if expr.is_Add and (polynomial := _polynomial(expr, variables)).degree > 1:
        evaluator = Evaluator(polynomial, compiled=False, threads=1)
        return lambda x: evaluator.answer(x[: len(variables)].T, None)
    name, parts = type(expr).__name__, [formula(part, variables) for part in expr.args]
    if name in _FOLDS:
        return lambda x: reduce(_FOLDS[name], (part(x) for part in parts))
    if name in FUNCTIONS:
        return lambda x: FUNCTIONS[name](parts[0](x))
    raise SymnltError(f"cannot evaluate {expr} on data. The functions known are {', '.join(FUNCTIONS)}.")


def _polynomial(total: Expr, variables: Sequence[Symbol]) -> Polynomial:
    """The terms of an expanded polynomial, or nothing if this sum is not one."""
    terms: dict[Monomial, Expr] = {}
    for term in total.args:
        coefficient, rest = term.as_independent(*variables, as_Add=False)
        powers = rest.as_powers_dict() if term.free_symbols else {}
        if not all(base.is_Symbol and power.is_Integer and power > 0 for base, power in powers.items()):
            return Polynomial()
        monomial = tuple(sorted((variables.index(base), int(power)) for base, power in powers.items()))
        terms[monomial] = terms.get(monomial, 0) + coefficient
    return Polynomial(terms)
