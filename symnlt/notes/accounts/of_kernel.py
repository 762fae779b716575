"""The account of a kernel: its explicit map, points that show it has none, or the kernel of a map."""

from collections.abc import Iterator, Sequence

import sympy as sp

from symnlt.boundaries import axes
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.boundaries.gram import Counterexample
from symnlt.boundaries.kernels import Kernel, KernelMap
from symnlt.boundaries.pairing import Pairing
from symnlt.notes import values
from symnlt.notes.blocks import Block, Chain, Display, Table, Text
from symnlt.notes.voice import Voice
from symnlt.polynomials import order
from symnlt.polynomials.polynomial import Polynomial
from symnlt.reading.tree import Equation, Node, Product
from symnlt.typeset import nodes, printing
from symnlt.typeset.formula import Formula, fill, join, relate

_K = Formula("K(x, x')", r"K(\mathbf{x}, \mathbf{x}')")
_INNER = Formula("Φ(x)ᵀΦ(x')", r"\Phi(\mathbf{x})^{\top} \Phi(\mathbf{x}')")
_LARGEST_MATRIX = 10  # rows; amsmath sets no more columns
_FACTORED = 60  # terms of a kernel whose factors are looked for, which SymPy then finds at once


def kernel(result: Kernel, voice: Voice, steps: bool) -> Iterator[Block]:
    phi, given = result.phi, result.given
    if given is None:
        yield from _of_map(result.require_map(), voice, steps)
        return
    forms = list(dict.fromkeys([printing.written(given.typed), _sum(given.written), _expanded(given)]))
    name = _K if "x'" in forms[0].text else Formula("K", "K")  # its points may be typed as x and z
    if steps:
        yield voice.say("kernel.expand" if forms[1:] else "kernel.consider")
        yield Chain((name, *forms))
    else:
        rows: list[tuple[Text, Text]] = [
            (voice.text("kernel.kernel" if phi else "kernel.function"), (relate(name, "=", forms[0]),))
        ]
        yield Table((), tuple(rows + (_map_rows(phi, voice) if phi else [])))
    if result.counterexample:
        yield from _refuted(result.counterexample, voice)
    elif steps and isinstance(phi, KernelMap):
        yield from _to_map(phi, given, voice)


def _map_rows(phi: FeatureMap, voice: Voice) -> list[tuple[Text, Text]]:
    return [(voice.text("kernel.map"), (phi.formula(),)), (voice.text("kernel.terms"), (f"{phi.size:,}",))]


def _sum(node: Node) -> Formula:
    return printing.equation(Equation("", node))  # which abridges a long one


def _pair(first: Polynomial, second: Polynomial, variables: Sequence[sp.Symbol]) -> Node:
    return nodes.product([first.tree(variables), second.tree(axes.primed(variables))])


def _expanded(given: Pairing) -> Formula:
    pairs = sorted(given.matrix, key=lambda pair: tuple(map(order.key, pair)))
    terms = [
        nodes.times(given.matrix[m, n], _pair(Polynomial.term(m), Polynomial.term(n), given.variables))
        for m, n in pairs
    ]
    return _sum(nodes.opened(terms))


def _to_map(phi: KernelMap, given: Pairing, voice: Voice) -> Iterator[Block]:
    if all(m == n for m, n in given.matrix):
        yield voice.say("kernel.diagonal")
    else:
        monomials = sorted({m for m, _ in given.matrix}, key=order.key)
        if len(monomials) <= _LARGEST_MATRIX:
            listed = printing.vector([Polynomial.term(m).at(phi.variables) for m in monomials])
            rows = [[given.matrix.get((m, n), sp.S.Zero) for n in monomials] for m in monomials]
            yield voice.say("kernel.matrix", monomials=listed)
            yield Display((fill("M = @", "M = @", values.matrix(rows)),))
        yield voice.say("kernel.squares")
        yield Chain((_K, _sum(nodes.total([nodes.times(d, _pair(p, p, phi.variables)) for d, p in phi.squares]))))
        yield voice.say("kernel.positive")
    yield Display((phi.formula(),))
    yield voice.say(
        "kernel.fewest" if phi.size > 1 else "kernel.single", identity=relate(_K, "=", _INNER), size=f"{phi.size:,}"
    )


def _refuted(example: Counterexample, voice: Voice) -> Iterator[Block]:
    points = join(printing.vector(point, abridged=True) for point in example.points)
    if example.vector is None:
        first, second = (printing.show(example.gram[i][1 - i]) for i in (0, 1))
        yield voice.say("kernel.asymmetric", points=points, first=first, second=second)
    elif len(example.points) == 1:
        yield voice.say("kernel.negative", point=points, value=printing.show(example.value))
        return
    else:
        yield voice.say("kernel.indefinite", points=points)
    if len(example.points) <= _LARGEST_MATRIX:
        yield Display((fill("G = @", "G = @", values.matrix(example.gram)),))
    if example.vector is not None:
        yield voice.say("kernel.direction", v=printing.vector(example.vector), value=printing.show(example.value))


def _of_map(phi: FeatureMap, voice: Voice, steps: bool) -> Iterator[Block]:
    primes = axes.primed(phi.variables)
    total = phi.kernel.xreplace(dict(zip(phi.primed, primes, strict=True)))
    forms = [_sum(nodes.tree_of(total))]
    if not phi.pieces and len(sp.Add.make_args(total)) <= _FACTORED:
        factored = printing.show(sp.factor(total))
        forms += [factored] if len(factored.text) < len(forms[0].text) else []
    if not steps:
        yield Table((), (*_map_rows(phi, voice), (voice.text("kernel.kernel"), (relate(_K, "=", forms[-1]),))))
        return
    trees = map(phi.term_tree, range(phi.size))
    other = dict(zip(phi.variables, primes, strict=True))
    products = [(1, Product((tree, nodes.substituted(tree, other)), nodes.NOWHERE)) for tree in trees]
    yield voice.say("kernel.of_map", phi=phi.formula())
    yield Chain(tuple(dict.fromkeys([_K, _INNER, _sum(nodes.total(products)), *forms])))
