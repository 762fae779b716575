"""A boundary w̃ᵀΦ(x) = 0, and the way back from weights."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

import sympy as sp

from symnlt import limits
from symnlt.boundaries import assumptions, axes, inputs
from symnlt.boundaries.feature_map import CompleteMap, FeatureMap, Terms, feature_map
from symnlt.boundaries.history import Fitted, History
from symnlt.boundaries.normals import Classes
from symnlt.errors import Option, SymnltError
from symnlt.exact.rationals import exact
from symnlt.exact.signs import sign
from symnlt.exact.surds import tidy
from symnlt.polynomials import order
from symnlt.polynomials.expansion import Expander
from symnlt.polynomials.polynomial import Polynomial
from symnlt.reading.tree import Equation
from symnlt.results import Record, Result, plain
from symnlt.typeset import nodes, printing, sympy_text
from symnlt.typeset.formula import Formula


@dataclass(frozen=True, repr=False)
class Boundary(Result):
    """The hypothesis h(x) = sign(w̃ᵀΦ(x)), with exact weights. Equal boundaries are alike in all but `history`."""

    phi: FeatureMap
    weights: tuple[sp.Expr, ...]
    inclusive: bool = False  # whether a point with score 0 is labelled +1
    conditions: tuple[sp.Basic, ...] = ()  # what the user said of the parameters
    domain: tuple[sp.Rel, ...] = ()  # what the parameters must satisfy for the weights to exist
    history: History = field(default=History(), compare=False)

    @cached_property
    def support(self) -> tuple[int, ...]:
        """The places of the weights that are not 0."""
        zero = sp.S.Zero
        return tuple([place for place, weight in enumerate(self.weights) if weight is not zero])

    @cached_property
    def polynomial(self) -> Polynomial:
        """The score, in `phi.generators`."""
        return self.phi.combined({place: self.weights[place] for place in self.support})

    @property
    def pieces(self) -> list[sp.Expr]:
        """What the score holds that is not polynomial, such as |x1 − x2|."""
        used = self.polynomial.used if self.phi.pieces else []
        return [self.phi.generators[index] for index in used if index >= self.phi.dim]

    @property
    def as_typed(self) -> Equation | None:
        """The equation that was given, unless it has since been rewritten, moved or scaled."""
        history = self.history
        return None if history.before or history.rewriting or history.scale != 1 else self.source

    @property
    def source(self) -> Equation | None:
        """The equation that it was read from."""
        return given if isinstance(given := self.history.given, Equation) else None

    @property
    def fitted(self) -> Fitted | None:
        """The data that it was learnt from."""
        return given if isinstance(given := self.history.given, Fitted) else None

    @property
    def cross_check(self) -> str | None:
        """What the second reader found, if it was asked: "agrees", or "cannot check" and why."""
        return None if self.history.cross_check is None else str(self.history.cross_check)

    @property
    def degree(self) -> int:
        """The degree of the score itself, which may be below the map's."""
        return self.polynomial.degree

    @cached_property
    def expr(self) -> sp.Expr:
        """The score w̃ᵀΦ(x)."""
        return self.polynomial.at(self.phi.generators)

    @cached_property
    def parameters(self) -> tuple[sp.Symbol, ...]:
        values = [self.weights[place] for place in self.support if not self.weights[place].is_Rational]
        return tuple(sorted({symbol for value in (*values, *self.domain) for symbol in value.free_symbols}, key=str))

    @property
    def assumptions(self) -> sp.logic.boolalg.Boolean:
        """The side conditions as one Boolean, which is `true` where there are none."""
        return sp.And(*self.conditions)

    @cached_property
    def tied_conditions(self) -> tuple[sp.Basic, ...]:
        """The conditions that bear on the parameters, if only through other letters: a > b > 0 does where b is one."""
        letters = set(self.parameters)
        for _ in self.conditions:
            letters = letters.union(*(c.free_symbols for c in self.conditions if c.free_symbols & letters))
        return tuple(condition for condition in self.conditions if condition.free_symbols & letters)

    def assume(self, conditions: str | sp.Basic, *, strict: bool = True) -> Boundary:
        """This boundary with more side conditions, such as "a > b > 0". One on other letters is refused if `strict`."""
        more = assumptions.read(conditions, self.phi.variables, self._symbols())
        foreign = [condition for condition in more if condition.free_symbols.isdisjoint(self._symbols().values())]
        if foreign and strict:
            self._parameter(min(foreign[0].free_symbols, key=str))
        more = tuple(condition for condition in more if condition not in foreign)
        return replace(self, conditions=tuple(dict.fromkeys(self.conditions + more)))

    def subs(self, values: Mapping[Any, object], *, strict: bool = True) -> Boundary:
        """This boundary with values for some parameters. A value for another letter is refused if `strict`.

        A value for a variable gives the trace in the others: `{"z": 0}` cuts a quadric with the xy-plane.
        """
        variables = {inputs.canonical(variable): variable for variable in self.phi.variables}
        if fixed := [name for name in dict(values) if inputs.canonical(name) in variables]:
            plane = {variables[inputs.canonical(name)]: inputs.value_of(values[name], []) for name in fixed}
            cut = self._changed(axes.trace(self.phi.variables, plane))
            return cut.subs({name: value for name, value in values.items() if name not in fixed}, strict=strict)
        values = {
            name: value
            for name, value in dict(values).items()
            if (strict and not isinstance(value, inputs.Spent)) or inputs.canonical(name) in self._symbols()
        }
        domain: list[sp.Rel] = []
        own = {sp.Symbol(name): symbol for name, symbol in self._symbols().items()}
        given = {self._parameter(name): inputs.value_of(value, domain).xreplace(own) for name, value in values.items()}
        _check_constant(given.values(), self.phi)
        if any(not value.free_symbols.isdisjoint(given) for value in given.values()):
            raise SymnltError("a value holds a parameter that is itself being set. Set them one after the other")
        domain += assumptions.remaining(self.domain, given, "the equation is undefined there: it needs")
        conditions = assumptions.remaining(self.conditions, given, "that breaks the side condition")
        weights = [assumptions.value_at(weight, given) for weight in self.weights]
        history = self.history._replace(decimals=self.history.decimals or inputs.has_decimals(list(values.values())))
        if (source := self.source) is not None:
            rewriting = history.rewriting and history.rewriting.substituted(given)
            strays = history.strays.substituted(given)
            history = history._replace(given=_substituted(source, given), rewriting=rewriting, strays=strays)
        return replace(self, weights=tuple(weights), conditions=conditions, domain=tuple(domain), history=history)

    def rotated(self, angle: object) -> Boundary:
        """The same score in axes x′, y′ that are turned anticlockwise by an angle such as "45°" or π/4.

        It is not rescaled. A bare number could be degrees or radians, and raises `SymnltError`.
        """
        return self._changed(axes.rotation(self.phi.variables, angle))

    def shifted(self, origin: object) -> Boundary:
        """The same score in axes x′, y′, … whose origin is at this point."""
        return self._changed(axes.shift(self.phi.variables, origin))

    def _changed(self, change: axes.Change) -> Boundary:
        _check_constant(change.by, self.phi)
        if self.pieces:
            raise SymnltError(
                f"only a polynomial can change coordinates, and this holds {printing.text(self.pieces[0])}"
            )
        if clash := set(change.variables) & set(self.parameters):
            raise SymnltError(
                f"{printing.text(min(clash, key=str))} is a parameter here, and cannot be a new variable too"
            )
        source = self.source if self.source and self.history.scale == 1 else None
        source = source or Equation(
            "", self.polynomial.tree(self.phi.variables), ">=" if self.inclusive else "=", nodes.number(0)
        )
        equation = _substituted(source, dict(change.substitution))
        expander = Expander("", change.variables)
        score = expander.polynomial(equation.score)
        phi = CompleteMap(change.variables, max(score.degree, self.degree))
        domain = tuple(dict.fromkeys((*self.domain, *expander.domain)))
        strays = self.history.strays.moved(lambda point: change.coordinates(self.phi.variables, point))
        history = History(equation, before=(self, change), decimals=self.history.decimals, strays=strays)
        return Boundary(phi, phi.weights_of(score), self.inclusive, self.conditions, domain, history)

    def normalized(self) -> Boundary:
        """The same classifier with coprime whole weights, as far as a positive factor can give them."""
        weights = [self.weights[place] for place in self.support]
        scale = sp.S.One
        if weights and not self.parameters and all(tidy(weight / weights[0]).is_Rational for weight in weights):
            scale = tidy(sign(weights[0]) / weights[0])
        contents = [tidy(scale * weight).as_content_primitive()[0] for weight in weights] or [sp.S.One]
        scale *= sp.Rational(math.lcm(*(c.q for c in contents)), math.gcd(*(c.p for c in contents)))
        history = self.history._replace(scale=self.history.scale * scale)
        return replace(self, weights=tuple(tidy(scale * w) for w in self.weights), history=history)

    def rounded(self, digits: int) -> Boundary:
        """The boundary whose weights are these, rounded to so many significant digits. It is a different classifier."""
        if self.parameters or not 1 <= digits <= limits.DIGITS:
            raise SymnltError(f"only numbers can be rounded, to between 1 and {limits.DIGITS:,} digits")
        weights = tuple(exact(Decimal(printing.decimal(weight, digits).text)) for weight in self.weights)

        return Boundary(self.phi, weights, self.inclusive, history=History(self.fitted))

    def _symbols(self) -> dict[str, sp.Symbol]:
        symbols = [*self.parameters, *(symbol for condition in self.conditions for symbol in condition.free_symbols)]
        symbols += self.history.strays.parameters
        return {inputs.canonical(symbol): symbol for symbol in symbols}

    def _parameter(self, name: str | sp.Symbol) -> sp.Symbol:
        if (symbol := self._symbols().get(inputs.canonical(name))) is None:
            known = ", ".join(map(printing.text, self.parameters)) or "none"
            raise SymnltError(f"{name} is not a parameter of this boundary, which has {known}")
        return symbol

    def record(self) -> Record:
        record: Record = {"equation": self.source.text.strip()} if self.source and self.source.text else {}
        record |= {"variables": plain(self.phi.variables), "terms": list(self.phi.term_codes())}
        record["weights"] = ["0" if weight is sp.S.Zero else sympy_text.code(weight) for weight in self.weights]
        record["inclusive"] = self.inclusive
        if self.history.rewriting:
            record["rewriting"] = self.history.rewriting.record()
        if isinstance(self.history.given, Fitted | Classes):
            record |= self.history.given.record()
        if self.parameters:
            record |= {"parameters": plain(self.parameters), "assumptions": plain(self.assumptions)}
        return record | ({"cross_check": self.cross_check} if self.cross_check else {})

    def numerals(self, decimals: bool | None = None) -> Sequence[sp.Expr]:
        """The weights for printing. With `decimals`, those that end are decimals; by default, if that is shorter."""
        weights = [self.weights[place] for place in self.support]
        if not (printing.reads_as_decimals(weights) if decimals is None else decimals):
            return self.weights
        return list(map(printing.as_decimal, self.weights))

    def vector(self, decimals: bool | None = None) -> Formula:
        """w̃, exactly."""
        return printing.vector(self.numerals(decimals), abridged=True)

    def formula(self, decimals: bool | None = None) -> Formula:
        """The score, exactly, in the order of Φ."""
        places, weights = self.support, self.numerals(decimals)
        long = len(places) > printing.LONGEST
        terms = [
            nodes.times(weights[i], self.phi.term_tree(i)) for i in (places[:10] + places[-3:] if long else places)
        ]
        return printing.abridged_sum(terms[:10], terms[10:]) if long else printing.written(nodes.opened(terms))

    def _summary(self) -> str:
        return f"w̃ = {self.vector()} in {self.phi.formula()}"

    def _repr_markdown_(self) -> str | None:
        """Fitted weights can run to a hundred digits, and their account rounds them as far as is safe."""
        return super()._repr_markdown_() if self._repr_latex_() is None else None

    def _repr_latex_(self) -> str | None:
        if self.fitted:
            return None
        score = rf"\tilde{{w}}^{{\top}} \Phi &= {self.formula().latex}"
        rows = [score, self.phi.formula().latex.replace("=", "&=", 1), rf"\tilde{{w}} &= {self.vector().latex}"]
        return "$\\displaystyle\\begin{aligned}" + " \\\\ ".join(rows) + "\\end{aligned}$"


def from_weights(
    weights: str | Iterable[object],
    *,
    phi: Terms | FeatureMap | None = None,
    dim: int | None = None,
    degree: int | None = None,
    variables: inputs.Variables | None = None,
    kernel: str | sp.Expr | None = None,
) -> Boundary:
    """The way back from Z to X. Six weights alone mean Φ2 in the plane.

    Otherwise the map is `phi`, that of a `kernel`, or Φ_Q for `dim` and `degree`.

    >>> from_weights([0.6, -1, -2], phi="1, x1^2, x2^2").expr
    -x1**2 - 2*x2**2 + 3/5
    """
    domain: list[sp.Rel] = []
    values = inputs.values_of(weights, domain)
    if phi is None and kernel is None:
        phi = _usual_map(len(values), dim, degree, variables)
    else:
        phi = feature_map(phi, dim, degree, variables, kernel)
    if phi.size != len(values):
        raise SymnltError(f"there are {len(values):,} weights, but {phi.formula()} has {phi.size:,} terms")
    _check_constant(values, phi)
    symbols = {symbol for value in values if not value.is_Rational for symbol in value.free_symbols}
    history = History(decimals=inputs.has_decimals(weights))
    return Boundary(phi, tuple(values), False, assumptions.implied(symbols), tuple(dict.fromkeys(domain)), history)


def _substituted(source: Equation, values: Mapping[sp.Symbol, sp.Expr]) -> Equation:
    return source.changed(lambda side: nodes.substituted(side, values))._replace(text="", conditions=())


def _check_constant(values: Iterable[sp.Expr], phi: FeatureMap) -> None:
    names = {inputs.canonical(symbol) for value in values if not value.is_Rational for symbol in value.free_symbols}
    if names and (shared := names & set(map(inputs.canonical, phi.variables))):
        raise SymnltError(f"{min(shared)} is a variable, so it cannot be part of a weight or of a parameter's value")


def _usual_map(size: int, dim: int | None, degree: int | None, variables: inputs.Variables | None) -> FeatureMap:
    if variables is not None:
        variables = inputs.symbols_of(variables)
        dim = len(variables) if dim is None else dim
    if dim is not None and degree is not None:
        return FeatureMap.polynomial(dim, degree, variables)
    fitting = order.maps_of_size(size)
    chosen = [(d, q) for d, q in fitting if dim in (None, d) and degree in (None, q)]
    if dim is None and degree is None:
        chosen = [(2, 2)] if size == 6 else []
    if size == 1 and (dim is not None or degree == 0):
        chosen = [(2 if dim is None else dim, 0)]
    if len(chosen) == 1:
        return FeatureMap.polynomial(*chosen[0], variables)
    problem = "do not say which feature map they belong to" if dim is None and degree is None else "do not fit that map"
    usual: list[str | Option] = []
    for d, q in fitting:
        if max(d, q) <= 1000:  # a larger one is nobody's usual map
            usual += ["; ", Option("dim", d), " ", Option("degree", q)]
    if size == 3:
        usual += ["; ", Option("phi", "1,x1^2,x2^2")]
    if not usual:
        raise SymnltError(f"{size:,} weights {problem}", "List its terms with ", Option("phi"))
    raise SymnltError(f"{size:,} weights {problem}", f"The usual maps with {size:,} terms are: ", *usual[1:])
