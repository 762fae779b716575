"""Two equations in two unknowns, solved as at school: substitute, or subtract and substitute, or else eliminate."""

from collections.abc import Iterator, Sequence

import sympy as sp

from symnlt.exact.signs import sign
from symnlt.exact.surds import tidy
from symnlt.geometry.meeting import boundary_of
from symnlt.notes import values
from symnlt.notes.blocks import Block, Display
from symnlt.notes.voice import Voice
from symnlt.polynomials import order
from symnlt.polynomials.elimination import Explicit, System, explicit
from symnlt.polynomials.facts import NO_FACTS
from symnlt.polynomials.polynomial import Polynomial
from symnlt.polynomials.roots import in_order, roots_in_radicals
from symnlt.typeset import nodes, printing
from symnlt.typeset.formula import ZERO, Formula, equal, relate

_DISCRIMINANT = {-1: "meetings.negative", 0: "meetings.zero", 1: "meetings.positive"}


def equation(score: Polynomial, letters: Sequence[sp.Expr]) -> Formula:
    """score = 0, with the highest powers first."""
    precise = values.has_short_form(*score.values())
    if not precise:
        scale = score[max(score, key=order.degree_of)]  # so that forty digits do not become forty zeros
        scale = scale if scale.is_number else sp.S.One
        score = Polynomial((monomial, values.rounded(value / scale)) for monomial, value in score.items())
    return relate(printing.written(score.tree(letters, falling=True)), "=" if precise else "~", ZERO)


def steps(system: System, variables: Sequence[sp.Symbol], voice: Voice) -> Iterator[Block]:
    """Down to the roots of one equation in one unknown, and how the other unknown follows."""
    first, second = sorted(system.scores, key=lambda score: score.degree)
    if not first.degree:
        return
    solved, other = explicit(first), second
    if not solved and (solved := explicit(second)):
        other = first
    if not solved and (combined := _combination(first, second, variables)):
        yield voice.say("meetings.subtract", term=combined[0])
        yield Display((equation(combined[1], variables),))
        solved, other = explicit(combined[1]), first
        if not solved:
            yield from _roots(combined[1], variables, voice, "meetings.back_either")
            return
    if solved:
        yield from _substituted(solved, other, variables, voice)
        return
    single = _lowest_terms(system.resultant(0), variables)
    if rule := _quotient(first, single, variables) or _quotient(second, single, variables):
        yield voice.say("meetings.substitute_quotient", rule=rule)
        yield Display((equation(single, variables),))
        yield from _roots(single, variables, voice, "meetings.back", rule=rule)
        return
    yield voice.say("meetings.eliminate", letter=printing.show(variables[1]))
    yield Display((equation(single, variables),))
    yield from _roots(single, variables, voice, "meetings.back_both")


def _quotient(score: Polynomial, single: Polynomial, variables: Sequence[sp.Symbol]) -> Formula | None:
    """y = p(x)/q(x), as xy = 4 gives, unless q vanishes at a root of `single`, which is the resultant in x."""
    below = score.derivative(1)
    plain = score.is_rational and single.is_rational and values.is_readable(*score.values())
    if list(below.used) != [0] or not plain:
        return None
    x, y = variables
    if sp.gcd(below.at(variables), single.at(variables)).has(x):
        return None
    return relate(printing.show(y), "=", printing.show(sp.factor(-score.at([x, sp.S.Zero]) / below.at(variables))))


def _combination(
    first: Polynomial, second: Polynomial, letters: Sequence[sp.Symbol]
) -> tuple[Formula, Polynomial] | None:
    """A term whose cancelling leaves an equation that is explicit or in one unknown, and that equation."""
    found = []
    for term in sorted(first.keys() & second.keys() - {()}, key=order.key, reverse=True):
        if first[term].free_symbols or second[term].free_symbols:
            continue
        left = Polynomial(
            (m, tidy(second[term] * first.get(m, sp.S.Zero) - first[term] * second.get(m, sp.S.Zero)))
            for m in first.keys() | second.keys()
        )
        if left and (len(left.used) < 2 or explicit(left)):
            found.append((printing.show(Polynomial.term(term).at(letters)), _lowest_terms(left, letters)))
    return min(found, key=lambda pair: pair[1].degree, default=None)


def _substituted(solved: Explicit, other: Polynomial, variables: Sequence[sp.Symbol], voice: Voice) -> Iterator[Block]:
    letter, terms = variables[solved.axis], sorted(solved.right.items(), key=lambda term: -order.degree_of(term[0]))
    rule = values.linear(printing.show(letter), [(value, Polynomial.term(m).at(variables)) for m, value in terms])
    images = [solved.right.at(variables) if x == letter else x for x in variables]
    whole = Polynomial.of(sp.expand(other.at(images)), variables)
    single = _lowest_terms(Polynomial((monomial, tidy(value)) for monomial, value in whole.items()), variables)
    stages = [equation(other, images)] if values.has_short_form(*solved.right.values()) else []
    yield voice.say("meetings.substitute", rule=rule)
    yield Display(tuple(dict.fromkeys([*stages, equation(single, variables)])))
    yield from _roots(single, variables, voice, "meetings.back" if solved.right.degree else None, rule=rule)


def _lowest_terms(score: Polynomial, variables: Sequence[sp.Symbol]) -> Polynomial:
    return boundary_of(score, variables).polynomial if score.degree else score


def _roots(
    single: Polynomial, variables: Sequence[sp.Symbol], voice: Voice, back: str | None, **given: Formula
) -> Iterator[Block]:
    symbolic = any(value.free_symbols for value in single.values())
    if not single.degree:
        yield from () if symbolic else [voice.say("meetings.impossible")]
        return
    letter, coefficients = variables[single.used[0]], single.in_one()
    if symbolic:
        yield from _with_a_parameter(coefficients, voice)
        return
    roots = in_order(roots_in_radicals(coefficients))
    factored = _factored(single, letter)
    if factored:
        yield voice.say("meetings.factors")
        yield Display((factored,))
    elif single.degree == 2 and all(coefficients) and values.has_short_form(*coefficients):
        spread, worked = _discriminant(coefficients)
        yield voice.say(_DISCRIMINANT[sign(spread)], discriminant=worked)
        if not roots:
            return
    if not roots:
        yield voice.say("meetings.no_root")
        return
    yield voice.say("meetings.root" if len(roots) == 1 else "meetings.roots")
    yield Display(tuple(values.equated([printing.show(letter)], values.measure(root)) for root in roots))
    if back:
        yield voice.say(back, **given)


def _factored(single: Polynomial, letter: sp.Symbol) -> Formula | None:
    if not single.is_rational or not values.is_readable(*single.values()):
        return None
    _, parts = sp.Poly(single.in_one()[::-1], letter).factor_list()
    if sum(power for _, power in parts) < 2 or len(single) == 1:
        return None
    bases = [
        (Polynomial.of(part, [letter]).tree([letter], falling=True), n)
        for part, n in sorted(parts, key=lambda pair: len(pair[0].terms()))
    ]
    return relate(printing.written(nodes.product([nodes.power(base, n) for base, n in bases])), "=", ZERO)


def _discriminant(coefficients: Sequence[sp.Expr]) -> tuple[sp.Expr, Formula]:
    c, b, a = coefficients
    spread = (
        sp.factor(b**2 - 4 * a * c) if any(value.free_symbols for value in coefficients) else tidy(b**2 - 4 * a * c)
    )
    return spread, equal(*map(printing.written, (nodes.discriminant(a, b, c), nodes.tree_of(spread))))


def _with_a_parameter(coefficients: Sequence[sp.Expr], voice: Voice) -> Iterator[Block]:
    if len(coefficients) != 3:
        return
    if 0 in NO_FACTS.signs(coefficients[2]):
        yield voice.say("meetings.leading", vanishes=relate(printing.show(coefficients[2]), "=", ZERO))
    yield voice.say("meetings.by_discriminant")
    yield Display((_discriminant(coefficients)[1],))
