"""What the page says of a state, in words and formulas. HTML comes only from the renderer, which escapes all text."""

import re
from collections.abc import Iterator
from functools import lru_cache

from symnlt.boundaries.feature_map import FeatureMap
from symnlt.data.labels import Labels, spelt
from symnlt.errors import Option, SymnltError
from symnlt.explorer import practice, sliders
from symnlt.explorer.maps import MapChoice, terms_text
from symnlt.explorer.state import State, in_decimals
from symnlt.geometry.cases.case import CaseTable
from symnlt.geometry.classification import findings
from symnlt.geometry.shape import Shape
from symnlt.learning.pricing import price
from symnlt.notes.accounts import of_cases, of_shape
from symnlt.notes.render import html
from symnlt.notes.voice import Voice
from symnlt.results import Record
from symnlt.typeset import printing
from symnlt.typeset.formula import Formula, fill, relate

_W = Voice().accented("w")

# Where the page has what a remedy names.
_PLACES = {
    "phi": "“Own terms”",
    "degree": "Q",
    "let": "a slider",
    "columns": "“Columns”",
    "label": "“Label”",
    "positive": "“+1 is”",
    "sheet": "“Sheet”",
    "penalty": "λ",
    "variables": "a head such as f(u, v) = …",
}


def spell(option: Option) -> str:
    """What the page lacks is named as in Python."""
    return _PLACES.get(option.name) or f"Python's {option}"


def refusal(error: SymnltError) -> Record:
    where = {"text": error.origin.text, "span": error.origin.span} if error.origin else {}
    message = error.message(spell)
    return {"message": message[:1].upper() + message[1:] if re.match("[a-z]{2,} ", message) else message} | where


def _math(formula: Formula) -> str:
    return html.inline((formula,))


def _on_canvas(formula: Formula) -> str:
    text = re.sub(r"(?<=[^\W\d_])[0-9]+", lambda index: index[0].translate(printing.LOWERED), formula.text)
    return text.replace("-", "−")


@lru_cache(maxsize=16)
def _of_map(phi: FeatureMap) -> Record:
    written = [printing.written(phi.term_tree(place)) for place in range(phi.size)]
    terms = [
        {"html": _math(term), "text": _on_canvas(term), "constant": not any(phi.expansion(place))}
        for place, term in enumerate(written)
    ]
    cost = price(phi=phi)
    said = html.inline((Formula("", rf"\tilde{{d}} = {cost.d_tilde}, \quad d_{{\mathrm{{VC}}}} \le {cost.d_vc}"),))
    return {"terms": terms, "html": _math(phi.formula()), "listed": terms_text(phi), "price": said}


def controls(state: State) -> Record:
    """All that is quick to tell, and so answers an edit at once."""
    phi, points, model = state.boundary.phi, state.points, state.model
    letters = [printing.show(letter) for letter, _ in state.values]
    choice = state.choice if state.is_chosen else MapChoice.of(phi)
    problem = state.learnt.refusal if state.learning and state.learnt else None
    support = list(state.finished.support or ()) if state.finished else []
    return {
        "equation": state.equation,
        "map": _of_map(phi) | {"sort": choice.sort, "text": choice.text},
        "degree": phi.degree if choice.degree is None else choice.degree,
        "remark": "widened" if not state.is_chosen else "cut" if state.uncut else "",
        "axes": list(points.columns or (_on_canvas(printing.show(x)) for x in phi.variables)),
        "origin": state.origin,
        "framing": bool(state.framing),
        "window": state.window._asdict(),
        "weights": state.floats,
        "inclusive": state.boundary.inclusive,
        "parameters": [{"html": _math(letter), "text": letter.text} for letter in letters],
        "settings": sliders.settings(state),
        "count": len(points),
        "labelled": points.is_labelled,
        "aside": len(state.data) - len(points),
        "labels": None if points.labels == Labels() else [spelt(points.labels.positive), spelt(points.labels.rest)],
        "notes": state.notes,
        "learner": state.learner._asdict(),
        "learning": state.learning,
        "fitting": state.is_fitting,
        "problem": problem and refusal(problem)["message"],
        "model": model and {"outcome": model.outcome, "steps": model.steps, "margin": model.margin, "support": support},
        "walk": practice.walk(state),
    }


def formulas(state: State) -> tuple[Formula, Formula]:
    """The hypothesis and its weights. Only what is exact follows an equals sign."""
    shown = state.boundary if state.values else state.short
    relation = "=" if shown.weights == state.boundary.weights else "~"
    decimals = in_decimals(state.family) or any(printing.as_decimal(value).is_Float for _, value in state.values)
    h = fill("h(@)", "h(@)", Formula("x", r"\mathbf{x}"))
    score = fill("sign(@)", r"\mathrm{sign}(@)", shown.formula(decimals))
    return relate(h, relation, score), relate(_W, relation, shown.vector(decimals))


def hypothesis(state: State, _: Voice) -> Iterator[Record]:
    score, weights = formulas(state)
    yield {"score": _math(score), "weights": _math(weights)}


def kind(state: State, voice: Voice) -> Iterator[Record]:
    found = findings(state.boundary)
    headline = of_shape.described(found, voice, near=False)
    name = found.kind if isinstance(found, Shape) else None
    lead = 1 if name and headline[:1] == of_cases.name(name, voice) else 0  # the name itself is set large
    yield {"kind": name, "html": f"<b>{html.inline(headline[:lead])}</b>{html.inline(headline[lead:])}"}


def case_table(state: State, voice: Voice) -> Iterator[Record]:
    """A family has one row for each kind, so the kind tells the page which row to light."""
    if not state.values:
        yield {"html": "", "kinds": []}
    elif isinstance(found := findings(state.family), CaseTable):
        yield {"html": html.render(of_cases.rows(found, voice)), "kinds": [row.kind for row in found]}
    else:
        yield {"html": html.render(of_shape.account(found, voice, steps=False)), "kinds": []}


def notches(state: State, voice: Voice) -> Iterator[Record]:
    """For each slider. Above degree 2 the weights have no stops."""
    found: list[list[Record]] = []
    for place in range(len(state.values or state.boundary.weights)):
        has_stops = state.values or max(state.boundary.degree, state.boundary.phi.expansion(place).degree) <= 2
        found.append(
            [
                {"text": text, "value": value, "weights": weights, "kind": kind and of_cases.name(kind, voice)[0]}
                for text, value, kind, weights in (sliders.notches(state, place) if has_stops else ())
            ]
        )
    yield {"sliders": found}


def errors(state: State, _: Voice) -> Iterator[Record]:
    points = state.points
    yield {"ein": practice.mistakes(state.boundary, points), "eout": practice.mistakes(state.boundary, points.test)}


def trend(state: State, _: Voice) -> Iterator[Record]:
    is_wanted = state.learning and state.points.is_labelled
    yield {"rows": [], "done": not is_wanted}
    rows: list[Record] = []
    for rows in practice.trend(state.task) if is_wanted else ():
        yield {"rows": rows, "done": False}
    yield {"rows": rows, "done": True}
