"""Values as text for programs: what JSON and stored files hold."""

import builtins
import keyword
from fractions import Fraction
from functools import lru_cache

import sympy as sp

from symnlt.typeset.numerals import ORDINARY, in_full


def code(value: sp.Basic) -> str:
    """A string that `sympy.sympify` reads back, even where a parameter is called E, I, N or gamma."""
    if value.is_Rational:
        return _whole(value.p) + ("" if value.q == 1 else f"/{_whole(value.q)}")
    return _in_order(value) if _has_root(value) else _printed(value)


def _whole(number: int) -> str:
    return str(number) if abs(number) < ORDINARY else in_full(Fraction(number))


def _has_root(value: sp.Basic) -> bool:
    return (value.is_Pow and value.exp is sp.S.Half and value.is_number) or any(map(_has_root, value.args))


class _CodePrinter(sp.printing.StrPrinter):  # type: ignore[misc]
    def _print_Symbol(self, value: sp.Symbol) -> str:
        taken = hasattr(sp, value.name) or hasattr(builtins, value.name) or keyword.iskeyword(value.name)
        return f"Symbol({value.name!r})" if taken or not value.name.isidentifier() else str(value.name)

    _print_Dummy = _print_Symbol


def _in_order(value: sp.Basic) -> str:
    """Leaves terms and factors in their order. SymPy evaluates each root to sort them, at ten times the cost."""
    if value.is_Rational:
        return code(value)
    if value.is_Add:
        first, *rest = map(_in_order, sorted(value.args, key=lambda term: term.is_number))
        return first + "".join([f" - {term[1:]}" if term[0] == "-" else f" + {term}" for term in rest])
    if value.is_Mul:
        return _product(value)
    if value.is_Pow and value.exp is sp.S.Half:
        return _root(value.base)
    if value.is_Equality:
        return f"Eq({_in_order(value.lhs)}, {_in_order(value.rhs)})"
    return _printed(value)


def _product(value: sp.Mul) -> str:
    scale, *factors = value.args if value.args[0].is_Rational else (sp.S.One, *value.args)
    top = [] if abs(scale.p) == 1 else [_whole(abs(scale.p))]
    bottom = [] if scale.q == 1 else [_whole(scale.q)]
    for factor in factors:
        below = factor.is_Pow and factor.exp is sp.S.NegativeOne
        part = factor.base if below else factor
        whole = part.is_Pow or part.is_Symbol or part.is_Function or part is sp.pi
        shown = _in_order(part)
        (bottom if below else top).append(shown if whole and not shown.startswith("1/") else f"({shown})")
    return ("-" if scale.p < 0 else "") + "/".join(["*".join(top) or "1", *bottom])


@lru_cache(maxsize=256)  # the measures of one shape hold the same few roots
def _root(radicand: sp.Expr) -> str:
    return f"sqrt({_in_order(radicand)})"


@lru_cache(maxsize=256, typed=True)  # and the same few letters
def _printed(value: sp.Basic) -> str:
    return str(_CodePrinter().doprint(value))
