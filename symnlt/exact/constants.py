"""Roots, powers and functions of values, kept real and of ordinary size.

Each function returns the value, and adds to `domain` what the parameters must satisfy for it to exist.
"""

import sympy as sp

from symnlt import limits
from symnlt.errors import SymnltError
from symnlt.exact.signs import approximate, is_zero, sign

_LARGEST_LOG = limits.DIGITS * 2.302585


def reciprocal(value: sp.Expr, domain: list[sp.Rel]) -> sp.Expr:
    _require(value, "!=", domain, "this divides by zero")
    return 1 / value


def power(base: sp.Expr, exponent: sp.Expr, domain: list[sp.Rel]) -> sp.Expr:
    if base == 0 and not exponent.free_symbols and sign(exponent) > 0:
        return base
    if any(abs(number) > limits.DEGREE for number in exponent.atoms(sp.Rational)):
        raise SymnltError(f"the limit on an exponent is {limits.DEGREE:,}")
    if not exponent.is_Rational:
        _require(base, ">", domain, "only a positive number has such a power")
    elif exponent.q > limits.ROOT:
        raise SymnltError(f"this is a root of index {exponent.q}, and the limit is {limits.ROOT}")
    elif exponent.p <= 0:
        _require(base, "!=", domain, "this divides by zero")
    if not base.free_symbols and not exponent.free_symbols:
        _check_size(exponent * sp.log(base * sign(base), evaluate=False))
    if exponent.is_Rational and exponent.q % 2:  # an odd root of a negative number is real
        return call("sign", [base], domain) ** (exponent.p % 2) * call("abs", [base], domain) ** exponent
    _require(base, ">=", domain, "an even root of a negative number is not real")
    return base**exponent


def call(name: str, arguments: list[sp.Expr], domain: list[sp.Rel]) -> sp.Expr:
    if name == "pi":
        return sp.pi
    value = arguments[0]
    if name == "degrees":
        return value * sp.pi / 180
    if name == "root":
        if not arguments[1].is_Integer or arguments[1] < 2:
            raise SymnltError("the index of a root is a whole number, 2 or more")
        return power(value, 1 / arguments[1], domain)
    if name == "binomial":
        if not all(n.is_Integer and 0 <= n <= 3 * limits.DIGITS for n in arguments):
            raise SymnltError(f"a binomial coefficient takes whole numbers from 0 to {3 * limits.DIGITS:,}")
        return sp.binomial(*arguments)
    if name in ("abs", "sign") and not value.free_symbols:
        return sign(value) * (value if name == "abs" else sp.S.One)
    if name in ("abs", "sign"):  # SymPy would take the parameters for complex, and bring in re(…)
        return (sp.Abs if name == "abs" else sp.sign)(value, evaluate=False)
    if name == "log":
        for argument in arguments:
            _require(argument, ">", domain, "only a positive number has a logarithm")
        for base in arguments[1:]:
            _require(base - 1, "!=", domain, "1 is not a base for logarithms")
    elif name in ("asin", "acos"):
        _require(1 - value**2, ">=", domain, f"{name} takes a number from -1 to 1")
    elif name in ("tan", "sec", "cot", "csc"):
        _require((sp.cos if name in ("tan", "sec") else sp.sin)(value), "!=", domain, f"{name} is infinite here")
    elif name in ("exp", "sinh", "cosh", "tanh"):
        if value.free_symbols:  # SymPy would work out the 2^n in exp(k + n·ln 2), however large
            return getattr(sp, name)(value, evaluate=False)
        _check_size(value)
    return getattr(sp, name)(*arguments)


def holds(relation: str, sign_of_difference: int) -> bool:
    return {-1: "<", 0: "=", 1: ">"}[sign_of_difference] in {"!=": "<>", "==": "="}.get(relation, relation)


def _require(value: sp.Expr, relation: str, domain: list[sp.Rel], otherwise: str) -> None:
    if value.free_symbols and not is_zero(value):
        domain.append(sp.Rel(value, 0, relation, evaluate=False))
    elif not holds(relation, 0 if value.free_symbols else sign(value)):
        raise SymnltError(otherwise)


def _check_size(logarithm: sp.Expr) -> None:
    if abs(approximate(logarithm, 8)) > _LARGEST_LOG:
        raise SymnltError(f"this number has more than {limits.DIGITS:,} digits, which is the limit")
