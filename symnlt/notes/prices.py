"""The account of what a map costs. Like the price itself, it loads neither SymPy nor NumPy."""

from collections.abc import Iterator

from symnlt.algebra.formula import Formula, fill
from symnlt.learning.pricing import Price, PriceTable, amount, in_bytes
from symnlt.notes.blocks import Block, Display, Table, Text
from symnlt.notes.voice import Voice

_GROWTH = Formula("m_H(N) ≤ min(N^d_VC + 1, 2^N)", r"m_{\mathcal{H}}(N) \le \min(N^{d_{\mathrm{VC}}} + 1,\ 2^N)")
_BOUND = Formula(
    "E_out ≤ E_in + √(8/N · ln(4 m_H(2N)/δ))",
    r"E_{\mathrm{out}} \le E_{\mathrm{in}} + \sqrt{\frac{8}{N} \ln \frac{4\, m_{\mathcal{H}}(2N)}{\delta}}",
)


def price(result: Price | PriceTable, voice: Voice, steps: bool) -> Iterator[Block]:
    rows = (result,) if isinstance(result, Price) else result.rows
    first = rows[0]
    if steps:
        yield from _counting(first, voice, worked=len(rows) == 1)
        yield voice.say("price.dimension")
    yield _table(rows, voice) if isinstance(result, PriceTable) else _facts(first, voice)
    if first.phi is not None and first.d_vc < first.terms:
        yield voice.say("price.dependent", rank=first.d_vc, terms=first.terms)
    yield from bound(first.delta, voice)
    if any((row.bound or 0) >= 1 for row in rows):
        yield voice.say("price.vacuous")
    if steps:
        yield voice.say("price.trade")
    yield voice.say("price.snooping")


def bound(delta: float, voice: Voice) -> Iterator[Block]:
    yield voice.say("price.bound", delta=number(f"{delta:g}"))
    yield Display((_BOUND, _GROWTH))


def number(digits: str) -> Formula:
    """A number as Python writes it, with any exponent set as a power of ten."""
    mantissa, _, exponent = digits.partition("e")
    return Formula(digits, rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else digits)


def _counting(cost: Price, voice: Voice, worked: bool) -> Iterator[Block]:
    if cost.phi is not None:
        yield voice.say("price.typed")
        return
    yield voice.say("price.counting")
    terms = Formula("d̃ + 1 = C(Q + d, d)", r"\tilde{d} + 1 = \binom{Q + d}{d}")
    if worked:
        parts = (number(amount(n)) for n in (cost.dim + (cost.degree or 0), cost.dim, cost.terms))
        terms = fill("@ = C(@, @) = @", r"@ = \binom{@}{@} = @", terms, *parts)
    yield Display((terms,))


def _facts(cost: Price, voice: Voice) -> Table:
    shown = voice.text("price.complete", q=cost.degree or 0, d=cost.dim) if cost.phi is None else (cost.phi.formula(),)
    return Table((), ((voice.text("price.map"), shown), *_entries(cost, voice)))


def _table(costs: tuple[Price, ...], voice: Voice) -> Table:
    entries = [_entries(cost, voice, brief=True) for cost in costs]
    header = (voice.text("price.degree", d=costs[0].dim), *(name for name, _ in entries[0]))
    rows = [((str(cost.degree),), *(value for _, value in row)) for cost, row in zip(costs, entries, strict=True)]
    return Table(header, tuple(rows), "r" * len(header))


def _entries(cost: Price, voice: Voice, brief: bool = False) -> list[tuple[Text, Text]]:
    def count(value: int) -> Text:
        return (number(amount(value)),)

    entries = [
        (voice.text("price.terms"), count(cost.terms)),
        (voice.text("price.d_tilde"), count(cost.d_tilde)),
        (voice.text("price.d_vc"), count(cost.d_vc)),
    ]
    if cost.samples and cost.memory and cost.bound:
        entries.append((voice.text("price.memory"), (in_bytes(cost.memory),)))
        entries.append((voice.text("price.gap", n=count(cost.samples)), (number(f"{cost.bound:.4g}"),)))
    elif not brief:
        entries.append((voice.text("price.memory"), voice.text("price.per_point", size=in_bytes(8 * cost.terms))))
    return [*entries, (voice.text("price.needed", epsilon=number(f"{cost.epsilon:g}")), count(cost.samples_needed))]
