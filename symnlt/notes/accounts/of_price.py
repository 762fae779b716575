"""The account of what a map costs. Like the price itself, it loads neither SymPy nor NumPy."""

import re
from collections.abc import Iterator

from symnlt.learning.pricing import Price, PriceTable
from symnlt.notes.blocks import Block, Display, Table, Text
from symnlt.notes.voice import Voice
from symnlt.typeset.formula import Formula, fill
from symnlt.typeset.numerals import amount, in_bytes, numeral

_GROWTH = Formula("m_H(N) ≤ min(N^d_VC + 1, 2^N)", r"m_{\mathcal{H}}(N) \le \min(N^{d_{\mathrm{VC}}} + 1,\ 2^N)")
_BOUND = Formula(
    "E_out ≤ E_in + Ω,  Ω = √(8/N · ln(4 m_H(2N)/δ))",
    r"E_{\mathrm{out}} \le E_{\mathrm{in}} + \Omega,\quad "
    r"\Omega = \sqrt{\frac{8}{N} \ln \frac{4\, m_{\mathcal{H}}(2N)}{\delta}}",
)


def price(result: Price | PriceTable, voice: Voice, steps: bool) -> Iterator[Block]:
    rows = (result,) if isinstance(result, Price) else result.rows
    first = rows[0]
    if steps:
        yield from _counting(first, voice, worked=len(rows) == 1)
        yield voice.say("price.dimension")
    yield _table(rows, voice) if isinstance(result, PriceTable) else _facts(first, voice)
    key = "price.given" if first.samples else "price.given_no_samples"
    yield voice.say(key, d=first.dim, n=numeral(amount(first.samples or 0)), epsilon=numeral(f"{first.epsilon:g}"))
    if first.phi is not None and first.d_vc < first.terms:
        yield voice.say("price.dependent", rank=first.d_vc, terms=first.terms)
    yield from bound(first.delta, voice)
    if any((row.bound or 0) >= 1 for row in rows):
        yield voice.say("price.vacuous")
    if steps:
        yield voice.say("price.trade")
    yield voice.say("price.snooping")


def bound(delta: float, voice: Voice) -> Iterator[Block]:
    yield voice.say("price.bound", delta=numeral(f"{delta:g}"))
    yield Display((_BOUND, _GROWTH))


def _counting(cost: Price, voice: Voice, worked: bool) -> Iterator[Block]:
    if cost.phi is not None:
        yield voice.say("price.typed")
        return
    yield voice.say("price.counting")
    terms = Formula("d̃ + 1 = C(Q + d, d)", r"\tilde{d} + 1 = \binom{Q + d}{d}")
    if worked:
        parts = (numeral(amount(n)) for n in (cost.dim + (cost.degree or 0), cost.dim, cost.terms))
        terms = fill("@ = C(@, @) = @", r"@ = \binom{@}{@} = @", terms, *parts)
    yield Display((terms,))


def _facts(cost: Price, voice: Voice) -> Table:
    shown = voice.text("price.complete", q=cost.degree or 0, d=cost.dim) if cost.phi is None else (cost.phi.formula(),)
    rows = [(voice.text(f"price.{name}"), cell) for name, cell in ({"map": shown} | _cells(cost)).items()]
    return Table((), tuple(rows))


def _table(costs: tuple[Price, ...], voice: Voice) -> Table:
    rows = [{"degree": (str(cost.degree),), **_cells(cost)} for cost in costs]
    header = tuple(voice.text(f"price.{name}") for name in rows[0])
    return Table(header, tuple(tuple(row.values()) for row in rows), "r" * len(header))


def _cells(cost: Price) -> dict[str, Text]:
    cells = {"terms": amount(cost.terms), "d_tilde": amount(cost.d_tilde), "d_vc": amount(cost.d_vc)}
    if cost.memory is None:
        cells["per_point"] = in_bytes(8 * cost.terms)
    else:
        cells |= {"memory": in_bytes(cost.memory), "gap": f"{cost.bound:.4g}"}
    cells["needed"] = amount(cost.samples_needed)
    return {name: (numeral(cell) if re.fullmatch(r"[\d.]+e.\d+", cell) else cell,) for name, cell in cells.items()}
