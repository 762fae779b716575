"""A polynomial as a short program: Horner's rule, with one multiplication and one addition for each non-zero term.

The program is a table and not source code, so nothing is compiled for each polynomial and its length has no limit.
`run` needs only + and ×, so the same few lines serve NumPy's columns, the kernel's vectors, Python's integers,
the rounding bound, and the count of roundings in that bound.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from symnlt.polynomials.order import Monomial, degree_of

# One bit each: compiled, tests of bits stay branches, which are predicted better than a jump through a table.
TERMS, HORNER, START, NEST, TERM, STORE, RECALL, PRODUCT = 1, 2, 4, 8, 16, 32, 64, 128
_Row = tuple[int, int, int, int, int]  # a Step that has the numbers of its constants in place of their values


class Instruction(NamedTuple):
    op: int
    j: int  # registers
    k: int
    a: Any  # constants
    b: Any


def run(steps: Sequence[Instruction], r: Any) -> Any:
    """The value of a program whose first registers r hold the variables."""
    value = held = r[0]
    for i in range(len(steps)):
        step = steps[i]
        if step.op & TERMS:  # two for the price of looking one step up
            value += r[step.j] * step.a
            value += r[step.k] * step.b
        elif step.op & HORNER:
            value *= r[step.j]
            value += step.b
        elif step.op & START:
            held = value  # for a later NEST
            value = r[step.j] * step.a
            value += step.b
        elif step.op & NEST:
            value *= r[step.j]
            value += held
        elif step.op & TERM:
            value += r[step.j] * step.a
        elif step.op & STORE:
            r[step.j] = value
        elif step.op & RECALL:
            held = r[step.j]
        else:
            value = r[step.j] * r[step.k]
            value += step.b  # zero, except in the bound, which it keeps from underflowing
    return value


@dataclass(frozen=True)
class Program:
    rows: list[_Row]
    variables: list[int]  # register i holds this variable
    registers: int
    degree: int

    def steps(self, coefficients: Sequence[Any], zero: Any = 0) -> list[Instruction]:
        """The program for these coefficients, one for each monomial."""
        constants = [zero, *coefficients]
        return [Instruction(op, j, k, constants[a], constants[b]) for op, j, k, a, b in self.rows]

    def roundings(self) -> int:
        """The K of the rounding bound: see docs/numeric.md."""
        one = _Roundings(1)
        steps = [Instruction(op, j, k, one, one) for op, j, k, _, _ in self.rows]
        return int(run(steps, [_Roundings(0)] * self.registers))


class _Roundings(int):
    def __mul__(self, other: int) -> "_Roundings":
        return _Roundings(int(self) + other.real + 1)

    def __add__(self, other: int) -> "_Roundings":
        return _Roundings(max(self, other).real + 1)


@dataclass(slots=True)
class _Node:
    """constant + Σ x_j^k · child"""

    constant: int = 0  # the number of its monomial, from 1
    children: dict[tuple[int, int], "_Node"] = field(default_factory=dict)

    def forks(self) -> bool:
        """Whether its steps hold a NEST, and so need `held` for themselves."""
        branches = [self]
        while len(branches) == 1:
            branches = [child for child in branches[0].children.values() if child.children]
        return bool(branches)


class _Visit(NamedTuple):
    node: _Node
    free: int  # the first register that it may use


def horner(monomials: Sequence[Monomial]) -> Program:
    """
    >>> program = horner([(), ((0, 1),), ((0, 5), (1, 1))])
    >>> run(program.steps([7, 2, 3]), [10, 2] + [0] * program.registers)  # 7 + 2x + 3x⁵y at (10, 2)
    600027
    """
    variables = sorted({variable for monomial in monomials for variable, _ in monomial}) or [0]
    register = {(variable, 1): i for i, variable in enumerate(variables)}
    root, nodes = _tree(monomials)
    root.children = root.children or {(variables[0], 1): _Node()}  # a constant is 0·x + c, with a value for each row
    steps = _powers({edge for node in nodes for edge in node.children}, register)

    # The tree is as deep as the degree, so it is walked with a stack and not by recursion.
    todo: list[_Row | _Visit] = [_Visit(root, len(register))]
    registers = len(register)
    while todo:
        if not isinstance(task := todo.pop(), _Visit):
            steps.append(task)
            continue
        node, free = task
        registers = max(registers, free + 1)
        edges = [(register[edge], child) for edge, child in sorted(node.children.items())]
        (j, first), *others = sorted(edges, key=lambda edge: not edge[1].children)
        tasks: list[_Row | _Visit] = [(START, j, 0, first.constant, node.constant)]
        if first.children:
            tasks = [_Visit(first, free), (HORNER, j, 0, 0, node.constant)]
        terms = [(j, child.constant) for j, child in others if not child.children]
        for j, child in others[: len(others) - len(terms)]:
            if child.forks():
                tasks += [(STORE, free, 0, 0, 0), _Visit(child, free + 1), (RECALL, free, 0, 0, 0)]
            else:
                tasks.append(_Visit(child, free))
            tasks.append((NEST, j, 0, 0, 0))
        tasks += [(TERMS, j, k, a, b) for (j, a), (k, b) in zip(terms[::2], terms[1::2], strict=False)]
        if len(terms) % 2:
            j, a = terms[-1]
            tasks.append((TERM, j, 0, a, 0))
        todo += reversed(tasks)
    return Program(steps, variables, registers, max(map(degree_of, monomials), default=0))


def _tree(monomials: Sequence[Monomial]) -> tuple[_Node, list[_Node]]:
    nodes = [_Node()]
    for constant, monomial in enumerate(monomials, 1):
        node = nodes[0]
        for edge in monomial:
            if edge not in node.children:
                nodes.append(node.children.setdefault(edge, _Node()))
            node = node.children[edge]
        node.constant = constant
    for node in reversed(nodes):  # x²p + x⁵q becomes x²(p + x³q)
        for (j, high), (i, low) in pairwise(sorted(node.children, reverse=True)):
            if i == j:
                node.children[i, low].children[j, high - low] = node.children.pop((j, high))
    return nodes[0], nodes


def _powers(needed: Iterable[tuple[int, int]], register: dict[tuple[int, int], int]) -> list[_Row]:
    """Steps that put each power of a variable in a register of its own, by squaring."""
    steps: list[_Row] = []

    def place(variable: int, power: int) -> int:
        if (variable, power) not in register:
            half = 1 if power % 2 else power // 2
            j, k = place(variable, half), place(variable, power - half)
            steps.extend([(PRODUCT, j, k, 0, 0), (STORE, len(register), 0, 0, 0)])
            register[variable, power] = len(register)
        return register[variable, power]

    for edge in sorted(needed):
        place(*edge)
    return steps
