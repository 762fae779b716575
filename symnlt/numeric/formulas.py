"""A typed term, such as |x1 − x2| or exp(x1), as a function on columns of floats.

The tree is walked as it was typed, so (x − 2000)² loses no digits to expansion. `sympy.lambdify` would write
source code from the user's names and run it, and would take an odd root of a negative number to be NaN.
"""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np
from sympy import Expr, Symbol

from symnlt.errors import SymnltError
from symnlt.numeric.decimals import Array
from symnlt.numeric.points import nearest

Formula = Callable[[Array], Any]  # takes the points as columns: x[j] holds variable j

_FOLDS: dict[str, Callable[[Any, Any], Any]] = {
    "Add": operator.add,
    "Mul": operator.mul,
    "Pow": np.power,
    "Max": np.maximum,
    "Min": np.minimum,
}
_FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    **{name: getattr(np, name) for name in "exp log sign floor sin cos tan sinh cosh tanh".split()},  # noqa: SIM905
    **{name: getattr(np, name) for name in "asin acos atan asinh acosh atanh".split()},  # noqa: SIM905
    "Abs": np.abs,
    "ceiling": np.ceil,
    "cot": lambda x: 1 / np.tan(x),
    "sec": lambda x: 1 / np.cos(x),
    "csc": lambda x: 1 / np.sin(x),
}


def formula(expr: Expr, variables: Sequence[Symbol]) -> Formula:
    if expr.is_Symbol:
        if expr not in variables:
            raise SymnltError(f"the feature map has the parameter {expr}. Write a number in its place.")
        return operator.itemgetter(variables.index(expr))
    if not expr.free_symbols:
        constant = np.float64(nearest(Fraction(expr.p, expr.q)) if expr.is_Rational else expr.evalf(20))
        return lambda x: constant
    name, parts = type(expr).__name__, [formula(part, variables) for part in expr.args]
    if expr.is_Pow and expr.exp.is_Rational and expr.exp.q > 1 and expr.exp.q % 2:
        base, power, sign = parts[0], float(expr.exp), expr.exp.p % 2
        return lambda x: abs(b := base(x)) ** power * np.sign(b) ** sign
    if name in _FOLDS:
        return lambda x: reduce(_FOLDS[name], (part(x) for part in parts))
    if name in _FUNCTIONS:
        return lambda x: _FUNCTIONS[name](parts[0](x))
    raise SymnltError(f"cannot evaluate {expr} on data. The functions known are {', '.join(_FUNCTIONS)}, Max and Min.")
