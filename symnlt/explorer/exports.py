"""What can be taken away from the page: the working, text that gives the same result, and files."""

import base64
import shlex
import tempfile
from collections.abc import Callable
from pathlib import Path

from symnlt import limits
from symnlt.boundaries.feature_map import CompleteMap
from symnlt.boundaries.kernels import KernelMap
from symnlt.data.labels import Labels, spelt
from symnlt.data.writing import csv_lines
from symnlt.errors import SymnltError
from symnlt.explorer import captions, practice, scenery
from symnlt.explorer.maps import terms_text, typed_text
from symnlt.explorer.state import State
from symnlt.figures import saving
from symnlt.notes.blocks import Heading
from symnlt.notes.explanation import narrate
from symnlt.notes.render import html
from symnlt.notes.voice import Voice
from symnlt.reading.variables import is_coordinate
from symnlt.results import Record
from symnlt.typeset import printing

_POINTS = "points.csv"
_FLAGS = {"variables": "--vars", "max_updates": "--max-updates", "output": "-o"}


def _steps(state: State, voice: Voice) -> Record:
    """Of a fit, of a boundary, or of a family and then of its member that is shown."""
    blocks = list(narrate(state.model if _is_fit(state) else state.family, voice, steps=True))
    if state.values:
        values = [(printing.show(letter), " = ", printing.show(printing.as_decimal(v))) for letter, v in state.values]
        blocks += [Heading(voice.joined(list(values))), *narrate(state.boundary, voice, steps=True)]
    return {"html": html.render(blocks)}


def _latex(state: State, _: Voice) -> Record:
    score, weights = captions.formulas(state)
    lines = " \\\\\n  ".join(formula.latex for formula in (state.boundary.phi.formula(), weights, score))
    return {"text": f"\\begin{{gather*}}\n  {lines}\n\\end{{gather*}}\n"}


def _is_fit(state: State) -> bool:
    return state.finished is not None and state.step is None


def _map(state: State) -> Record:
    """The keywords that give the map."""
    phi = state.boundary.phi
    names = [variable.name for variable in phi.variables]
    options: Record = {"degree": phi.degree} if isinstance(phi, CompleteMap) else {"phi": terms_text(phi)}
    if state.choice.sort == "kernel" and (_is_fit(state) or isinstance(phi, KernelMap)):
        options = {"kernel": state.choice.text}
    are_usual = names == [f"x{place + 1}" for place in range(phi.dim)]
    are_inferred = typed_text(state.family) and all(map(is_coordinate, names))
    if not (are_usual or are_inferred):
        return options | {"variables": ",".join(names)}
    return options if _is_fit(state) else options | {"dim": phi.dim}


def _values(state: State) -> dict[str, str]:
    texts = {printing.text(letter): printing.text(printing.as_decimal(value)) for letter, value in state.values}
    for letter, text in texts.items():
        if "root" in text:
            raise SymnltError(f"{letter} is {text}, which cannot be typed", "Move its slider, or copy the LaTeX")
    return texts


def _source(state: State) -> tuple[str, str]:
    """The function that gives the family, and its text. Only an equation can say that the boundary itself is +1."""
    if typed_text(state.family) or (state.family.inclusive and state.short == state.family):
        return "derive", state.equation
    return "from_weights", ", ".join(map(printing.text, state.family.numerals(True)))


def _view(state: State) -> Record:
    return {"view": ",".join(map(spelt, state.window.rounded().ends))} if state.boundary.phi.dim == 2 else {}


def _python(state: State, voice: Voice) -> Record:
    def call(function: str, *arguments: str, **options: object) -> str:
        keywords = [f"{name}={value!r}" for name, value in options.items()]
        return f"symnlt.{function}({', '.join([*arguments, *keywords])})"

    points, lines, data = state.points, ["import symnlt", ""], []
    if len(points):
        data.append("X")
        lines.append(f"X = {points.X.tolist()}")
    if points.is_labelled:
        data.append("y")
        lines.append(f"y = {points.y.tolist()}")
    if _is_fit(state):
        lines.append(f"h = {call('fit', *data, **_map(state), **practice.options(state.task))}")
    else:
        function, text = _source(state)
        values = f".subs({_values(state)!r})" if state.values else ""
        lines.append(f"h = {call(function, repr(text), **_map(state))}{values}")
    lang = {} if voice.lang == "en" else {"lang": voice.lang}
    lines.append(f"print({call('explain', 'h', steps=False, **lang)})")
    if state.boundary.phi.dim <= limits.FIGURE_DIMENSION:
        lines.append(call("plot", "h", *data, **_view(state), **lang))
    return {"text": "\n".join(lines) + "\n"}


def _command(state: State, voice: Voice) -> Record:
    points, can_draw = state.points, state.boundary.phi.dim <= limits.FIGURE_DIMENSION
    options = _map(state)
    if _is_fit(state):
        words = ["fit", _POINTS]
        options |= practice.options(state.task) | ({"plot": "figure.png"} if can_draw else {})
    else:
        function, text = _source(state)
        words = ["plot" if can_draw else "derive", *([text] if function == "derive" else ["--weights", text])]
        options |= {"let": ",".join(map("=".join, _values(state).items()))} if state.values else {}
        if can_draw:
            options |= ({"data": _POINTS} if len(points) else {}) | _view(state) | {"output": "figure.png"}
    uses_points = _POINTS in (*words, options.get("data"))
    if uses_points and points.labels != Labels():
        options["positive"] = spelt(points.labels.positive)
    if uses_points and not points.is_labelled:
        words.append("--no-label")
    options |= {} if voice.lang == "en" else {"lang": voice.lang}
    for name, value in options.items():
        words += [_FLAGS.get(name, f"--{name}"), str(value)]
    return {"text": shlex.join(["symnlt", *words]) + "\n", "needs": _POINTS if uses_points else None}


def _file(name: str, content: bytes) -> Record:
    return {"name": name, "content": base64.b64encode(content).decode()}


def _written(name: str, write: Callable[[Path], None]) -> Record:
    """What a writer of files makes. It passes through a private folder, under a name that is ours."""
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder, name))
        return _file(name, path.read_bytes())


def _figure(name: str) -> Callable[[State, Voice], Record]:
    return lambda state, voice: _file(
        name, saving.content(scenery.figure(state, voice.lang, pair=True), saving.format_of(name))
    )


def _points(state: State, _: Voice) -> Record:
    points = state.points
    if not len(points):
        raise SymnltError("there are no points to save")
    names = list(points.columns or map(str, state.boundary.phi.variables))
    columns = list(points.X.T)
    if points.is_labelled:
        names.append(points.label_column or "label")
        columns.append(points.labels.decode(points.y))
    return _file(_POINTS, csv_lines([[name] for name in names]) + csv_lines(columns))


def _model(state: State, _: Voice) -> Record:
    if state.model is None or not _is_fit(state):
        raise SymnltError("only a finished fit is a model", "Fit one first")
    return _written("model.json", state.model.save)


EXPORTS: dict[str, Callable[[State, Voice], Record]] = {
    "steps": _steps,
    "latex": _latex,
    "python": _python,
    "command": _command,
    "png": _figure("figure.png"),
    "svg": _figure("figure.svg"),
    "pdf": _figure("figure.pdf"),
    "tex": _figure("figure.tex"),
    "points": _points,
    "model": _model,
}
