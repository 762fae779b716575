"""Sums, products and powers whose cost is known before FLINT works them out.

A plan is built bottom-up. Each step bounds its own number of terms and digits from those of its parts, so
`(x+y+1)^100000` is refused at the price of one binomial coefficient.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from flint import fmpq

from symnlt import limits
from symnlt.errors import SymnltError
from symnlt.polynomials import ring
from symnlt.polynomials.order import Monomial


class Plan(NamedTuple):
    step: str  # number, generator, +, * or ^
    parts: Any
    generators: frozenset[int]
    terms: int
    degree: int
    size: float  # log₁₀ of the sum of the coefficients' sizes, over their common denominator
    denominator: int
    work: float  # digits written, in this step and all before it


def number(value: fmpq) -> Plan:
    return _checked(Plan("number", value, frozenset(), 1, 0, math.log10(abs(int(value.p)) or 1), int(value.q), 0))


@lru_cache(maxsize=256)
def generator(index: int) -> Plan:
    return Plan("generator", index, frozenset([index]), 1, 1, 0, 1, 0)


def add(parts: list[Plan]) -> Plan:
    denominator = 1
    for part in parts:
        denominator = math.lcm(denominator, part.denominator)
        check_digits(math.log10(denominator))
    sizes = [part.size + math.log10(denominator // part.denominator) for part in parts]
    largest = max(sizes)
    size = largest + math.log10(sum(10 ** (each - largest) for each in sizes))
    degree, terms = max(part.degree for part in parts), sum(part.terms for part in parts)
    return _combined("+", parts, terms, degree, size, denominator, steps=len(parts).bit_length())


def multiply(parts: list[Plan]) -> Plan:
    check_digits(sum(math.log10(part.denominator) for part in parts))
    degree, size = sum(part.degree for part in parts), sum(part.size for part in parts)
    terms = math.prod(part.terms for part in parts)
    denominator = math.prod(part.denominator for part in parts)
    return _combined("*", parts, terms, degree, size, denominator, steps=sum(part.terms > 1 for part in parts) - 1)


def power(base: Plan, exponent: int) -> Plan:
    if exponent > limits.DEGREE:
        raise SymnltError(f"the limit on an exponent is {limits.DEGREE:,}")
    check_digits(exponent * max(base.size, math.log10(base.denominator)))
    if base.step == "generator":  # by far the commonest, and free
        return Plan("^", (base, exponent), base.generators, 1, exponent, 0, 1, 0)
    terms = _choose(base.terms - 1, exponent)
    plan = _combined("^", [base], terms, base.degree * exponent, base.size * exponent, base.denominator**exponent, 1)
    return plan._replace(parts=(base, exponent))


def _choose(a: int, b: int) -> int:
    """C(a + b, b), or just a number past the limit."""
    return math.comb(a + b, b) if min(a, b) < 40 else limits.TERMS + 1


def _combined(step: str, parts: list[Plan], terms: int, degree: int, size: float, denominator: int, steps: int) -> Plan:
    generators = frozenset().union(*(part.generators for part in parts))
    if terms > 1:
        terms = min(terms, _choose(len(generators), degree), limits.TERMS + 1)
    work = sum(part.work for part in parts) + terms * (max(steps, 1) * (size + 20) + 8 * len(generators))
    return _checked(Plan(step, parts, generators, terms, degree, size, denominator, work))


def _checked(plan: Plan) -> Plan:
    if plan.degree > limits.DEGREE:
        raise SymnltError(f"this has degree {plan.degree:,}, and the limit is {limits.DEGREE:,}")
    check_digits(max(plan.size, math.log10(plan.denominator)))
    check_cost(plan.terms, plan.work)
    return plan


def check_digits(digits: float) -> None:
    if digits > limits.DIGITS:
        raise SymnltError(f"this needs numbers of more than {limits.DIGITS:,} digits, which is the limit")


def check_cost(terms: int, work: float) -> None:
    if terms > limits.TERMS:
        raise SymnltError(f"expanding this could give more than {limits.TERMS:,} terms, which is the limit")
    if work > limits.WORK:
        raise SymnltError(f"expanding this could write more than {limits.WORK:,} digits, which is the limit")


def run(plan: Plan) -> Iterable[tuple[Monomial, fmpq]]:
    """The terms of the result: pairs of (generator, power) by rising generator, and a coefficient."""
    if plan.step == "number":
        return [((), plan.parts)]
    used = sorted(plan.generators)
    context = ring.context(len(used))
    result = context.constant(0) + _evaluate(plan, dict(zip(used, context.gens(), strict=True)))
    if used == list(range(len(used))):
        return ring.terms_of(result)
    return ((tuple([(used[i], power) for i, power in monomial]), value) for monomial, value in ring.terms_of(result))


def _evaluate(plan: Plan, generators: Mapping[int, Any]) -> Any:
    if plan.step == "number":
        return plan.parts
    if plan.step == "generator":
        return generators[plan.parts]
    if plan.step == "^":
        return _evaluate(plan.parts[0], generators) ** plan.parts[1]
    return _in_pairs(operator.add if plan.step == "+" else operator.mul, [_evaluate(p, generators) for p in plan.parts])


def _in_pairs(combine: Callable[[Any, Any], Any], values: list[Any]) -> Any:
    """A balanced fold, which keeps a long sum from costing the square of its length."""
    while len(values) > 1:
        values = [*map(combine, values[::2], values[1::2]), *values[len(values) // 2 * 2 :]]
    return values[0]
