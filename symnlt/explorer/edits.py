"""What the page can do to the state. Each edit is a function from a state and a request to the next state."""

from collections.abc import Callable
from dataclasses import replace

import sympy as sp

from symnlt import limits
from symnlt.boundaries import inputs
from symnlt.boundaries.boundary import from_weights
from symnlt.boundaries.derivation import derive
from symnlt.boundaries.feature_map import FeatureMap
from symnlt.data.labels import Labels
from symnlt.errors import Origin, SymnltError
from symnlt.exact.signs import approximate
from symnlt.explorer import maps, practice, sliders
from symnlt.explorer.dataset import PRESETS, Dataset, uploaded, wanted_like
from symnlt.explorer.maps import MapChoice
from symnlt.explorer.request import LARGEST, Request
from symnlt.explorer.state import Learner, State, Window
from symnlt.learning.settings import Method
from symnlt.numeric.classifier import lambdify


def equation(state: State, request: Request) -> State:
    text, phi = request.text("text"), state.boundary.phi
    maps.check_expansion(text, phi.variables)
    dim = phi.dim if len(state.points) and phi.dim != 2 else None
    family, is_chosen = maps.read_in(text, state.choice, phi.variables, dim)
    state = replace(state, origin=text, is_chosen=is_chosen, learning=False, framing=state.framing or "if need be")
    return state.showing(family, text)


def slide(state: State, request: Request) -> State:
    """Sets a parameter, or if there is none a weight. A letter for a weight makes a family."""
    place = request.whole("place", 0, len(state.values or state.boundary.weights) - 1)
    text = request.text("text")
    if state.values:
        values = dict(state.values) | {state.values[place][0]: _parameter(state, place, text)}
        return state.showing(state.family, state.equation, values)
    maps.check_expansion(text)
    inputs.value_of(text, [])  # so that a fault is marked in this text
    weights = state.short.weights
    family = from_weights([*weights[:place], text, *weights[place + 1 :]], phi=state.boundary.phi)
    return _pinned(replace(state, learning=False)).showing(replace(family, inclusive=state.boundary.inclusive))


def _parameter(state: State, place: int, text: str) -> sp.Expr:
    if text.startswith("root"):  # of a cubic or above, which can be offered but not typed
        for stop in sliders.stops(*sliders.along(state, place)):
            if stop.text == text:
                return stop.value
    return _number(text)


def _number(text: str) -> sp.Expr:
    maps.check_expansion(text)
    value = inputs.value_of(text, [])
    if value.free_symbols or abs(approximate(value)) > LARGEST:
        cause = f"a number is needed here, of size at most {LARGEST:.0e}"
        raise SymnltError(cause, origin=Origin(text, (0, len(text))))
    return value


def _pinned(state: State) -> State:
    """The map in use becomes the chosen one."""
    return state if state.is_chosen else replace(state, choice=MapChoice.of(state.boundary.phi), is_chosen=True)


def choose_map(state: State, request: Request) -> State:
    sort = request.choice("sort", maps.SORTS)
    degree = request.whole("degree", 0, limits.EXPLORE_DEGREE) if sort == "polynomial" else None
    choice = MapChoice(sort, request.text("text") if sort in ("terms", "kernel") else "", degree)
    maps.check_expansion(choice.text, state.boundary.phi.variables)
    phi = choice.over(state.boundary.phi.variables)
    state = replace(state, choice=choice, is_chosen=True)
    return state if state.learning else state.carried(phi)


def add(state: State, request: Request) -> State:
    return _with(state, _in_plane(state).added(request.pair("point"), 1 if request.flag("plus") else -1))


def move(state: State, request: Request) -> State:
    return _with(state, _in_plane(state).moved(_row(state, request), request.pair("point")))


def remove(state: State, request: Request) -> State:
    return _with(state, state.points.without(_row(state, request)))


def clear(state: State, _: Request) -> State:
    return replace(_with(state, Dataset()), learning=False)


def _in_plane(state: State) -> Dataset:
    if state.boundary.phi.dim != 2:
        raise SymnltError("points are placed by hand only in the plane")
    return state.points


def _row(state: State, request: Request) -> int:
    return request.whole("row", 0, len(state.points) - 1)


def _with(state: State, data: Dataset) -> State:
    return replace(state, data=data, notes=())


def preset(state: State, request: Request) -> State:
    name, count = request.choice("name", PRESETS), request.whole("count", 2, limits.EXPLORE_POINTS)
    state = with_points(state, Dataset.preset(name, count, request.whole("seed", 0, 2**32)))
    return replace(state, window=Window((0.0, 0.0), (1.1, 1.1)), framing="")


def upload(state: State, request: Request) -> State:
    """A table of points, or of test points for those that are there."""
    name, is_test = request.text("name"), request.flag("test")
    if is_test and not state.points.is_labelled:
        raise SymnltError("test points need training points beside them", "Load those first")
    choices = {key: request.text(key) for key in ("columns", "label", "sheet") if request.has(key)}
    table = uploaded(name, request.file("content"), wanted_like(state.points) if is_test else None, **choices)
    assert table.y is not None
    if is_test:
        state = _with(state, replace(state.points, test=Dataset.read(table, state.points.labels)))
    else:
        data = Dataset.read(table, Labels.of(table.y, request.text("positive") or None))
        state = with_points(state, data)
        labels = set(lambdify(state.boundary, compiled=False).predict(data.X))
        if len(labels) == 1:  # it passes the points by, so it was meant for others
            state = practice.learning(state, state.learner)
    return replace(state, notes=table.notes)


def with_points(state: State, data: Dataset) -> State:
    """Points of another dimension than the boundary's get a boundary of their own."""
    if data.dim != state.boundary.phi.dim:
        degree = 2 if FeatureMap.polynomial(data.dim, 2).size <= limits.EXPLORE_TERMS else 1
        maps.check_size(phi := FeatureMap.polynomial(data.dim, degree))
        state = replace(state, choice=MapChoice.of(phi), is_chosen=True, learning=data.is_labelled)
        state = state.showing(from_weights([0] * phi.size, phi=phi))
    return replace(_with(state, data), framing="anew")


def fit(state: State, request: Request) -> State:
    method = request.choice("method", list(Method))
    takes_penalty = method not in (Method.PLA, Method.POCKET) and request.has("penalty")
    penalty = float(approximate(_number(request.text("penalty")))) if takes_penalty else 0.0
    if not state.points.is_labelled:
        raise SymnltError("there are no labelled points to learn from", "Take a preset, or add some")
    return practice.learning(_pinned(state), Learner(method, penalty))


def step(state: State, request: Request) -> State:
    return practice.at_step(state, request.whole("step", 0, limits.EXPLORE_UPDATES))


def look(state: State, request: Request) -> State:
    window = Window(request.pair("center"), request.pair("half"))
    if state.boundary.phi.dim != 2 or not window.is_resolved:
        raise SymnltError("that view cannot be shown")
    return replace(state, window=window, framing="")


def frame(state: State, _: Request) -> State:
    return replace(state, framing="anew")


def example(_: State, request: Request) -> State:
    return lesson(request.choice("name", EXAMPLES))


# The lecture's own, in its order: an equation, and the edits that follow.
_CIRCLE = "0.6 - x1^2 - x2^2 > 0"
EXAMPLES: dict[str, tuple[str, list[dict[str, object]]]] = {
    "circle": (_CIRCLE, [{"do": "map", "sort": "squares"}, {"do": "preset", "name": "ring", "count": 100, "seed": 0}]),
    "ellipse": ("2(x_1+x_2-3)^2+(x_1-x_2-4)^2=1", []),
    "family": ("x^2 + kxy + y^2 < 1", []),
    "pla": (
        _CIRCLE,
        [
            {"do": "map", "sort": "squares"},
            {"do": "preset", "name": "ring", "count": 50, "seed": 0},
            {"do": "fit", "method": "pla"},
        ],
    ),
    "xor": (
        "x1x2 > 0",
        [
            {"do": "map", "sort": "terms", "text": "1, x1, x2, x1x2"},
            {"do": "preset", "name": "xor", "count": 100, "seed": 0},
        ],
    ),
    "overfit": (
        _CIRCLE,
        [{"do": "preset", "name": "noisy", "count": 100, "seed": 0}, {"do": "fit", "method": "pocket"}],
    ),
}


def lesson(name: str) -> State:
    text, requests = EXAMPLES[name]
    state = State.of(derive(text), text)
    for fields in requests:
        state = EDITS[str(fields["do"])](state, Request(fields))
    return state


EDITS: dict[str, Callable[[State, Request], State]] = {
    "equation": equation,
    "slide": slide,
    "map": choose_map,
    "add": add,
    "move": move,
    "remove": remove,
    "clear": clear,
    "preset": preset,
    "upload": upload,
    "fit": fit,
    "step": step,
    "look": look,
    "frame": frame,
    "example": example,
}
NOT_UNDONE = ("look", "frame", "step")  # they change what is seen, and not the work
