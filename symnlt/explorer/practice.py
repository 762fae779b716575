"""Learning on the page: the fit that follows the points, PLA's updates one by one, and the errors as Q rises."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache

import sympy as sp

from symnlt import limits
from symnlt.boundaries.boundary import Boundary
from symnlt.boundaries.history import History
from symnlt.errors import SymnltError
from symnlt.explorer.dataset import Dataset
from symnlt.explorer.maps import MapChoice
from symnlt.explorer.state import Learner, Learnt, State, Task
from symnlt.learning.settings import Method
from symnlt.learning.solvers.solution import FitWarning
from symnlt.numeric.classifier import lambdify
from symnlt.results import Record

_LOADING = threading.Lock()  # a method's first fit imports its libraries, which two threads must not do at once
_loaded: set[str] = set()


def learning(state: State, learner: Learner) -> State:
    """From now on the boundary is what this method makes of the points."""
    choice = state.choice
    if choice.sort == "polynomial" and choice.degree is None:
        choice = choice._replace(degree=state.boundary.phi.degree)
    return replace(state, choice=choice, is_chosen=True, learner=learner, learning=True, learnt=None)


def options(task: Task) -> Record:
    """The arguments of `fit`, besides the data and the map."""
    method, penalty = task.learner
    updates = {"max_updates": limits.EXPLORE_UPDATES} if method == Method.PLA else {}
    return {"method": method} | ({"penalty": penalty} if penalty else {}) | updates


@lru_cache(maxsize=64)  # the chart of errors has then done the work for each Q that is tried
def learnt(task: Task) -> Learnt:
    points = task.points
    try:
        phi = task.choice.over(task.variables)
        with nullcontext() if task.learner.method in _loaded else _LOADING:
            from symnlt.learning.fitting import fit

            warnings.filterwarnings("ignore", category=FitWarning, module=__name__)  # the page shows the outcome
            model = fit(points.X, points.y, phi=phi, **options(task))
            _loaded.add(task.learner.method)
    except SymnltError as refusal:
        return Learnt(task, refusal=refusal)
    return Learnt(task, replace(model, labels=points.labels, columns=points.columns, label_column=points.label_column))


def adopted(state: State, found: Learnt) -> State:
    """With that fit as its boundary, unless the user has since asked for something else.

    A fit of points that have moved on is still shown, so that the boundary follows a drag.
    """
    if not state.is_fitting or found.task._replace(points=state.points) != state.task:
        return state
    state = replace(state, learnt=found, step=None)
    try:
        if found.model:
            shown = state.showing(found.model.boundary)
            return replace(shown, origin=shown.equation)
        return state.carried(state.choice.over(found.task.variables))
    except SymnltError as refusal:
        return replace(state, learnt=Learnt(found.task, refusal=found.refusal or refusal))


def at_step(state: State, step: int) -> State:
    """After so many of PLA's updates, from w̃ = 0."""
    if (model := state.finished) is None or model.updates is None:
        raise SymnltError("only a finished run of PLA has updates to step through")
    if step >= len(model.updates):
        return replace(state, step=None).showing(model.boundary)
    weights = model.updates[step - 1].weights if step else (sp.S.Zero,) * model.phi.size
    history = History(model.fitted._replace(clearance=None))
    return replace(state, step=step).showing(Boundary(model.phi, weights, history=history))


def walk(state: State) -> Record | None:
    """How far PLA has come, and the row of the mistake that it corrects next."""
    if (model := state.finished) is None or model.updates is None:
        return None
    steps = len(model.updates)
    if state.step is None:
        return {"step": steps, "steps": steps, "next": None}
    return {"step": state.step, "steps": steps, "next": model.updates.example(state.step).row}


def mistakes(boundary: Boundary, points: Dataset | None) -> Record | None:
    """Counted exactly. A point at which the map is undefined leaves no count."""
    if points is None or not points.is_labelled:
        return None
    try:
        wrong = lambdify(boundary, compiled=False, threads=1).predict(points.X) != points.y
    except SymnltError:
        return None
    return {"wrong": int(wrong.sum()), "of": len(points), "share": float(wrong.mean())}


def trend(task: Task) -> Iterator[list[Record]]:
    """E_in and E_out for Φ0, Φ1, …, a row longer each time. With no test points, cross-validation gives E_val."""
    rows: list[Record] = []
    for degree in range(limits.EXPLORE_DEGREE + 1):
        if model := learnt(task._replace(choice=MapChoice(degree=degree))).model:
            tested = mistakes(model.boundary, task.points.test)
            rows = [*rows, {"degree": degree, "ein": model.e_in, "eout": tested and tested["share"]}]
            yield rows
    if rows and task.points.test is None:
        from symnlt.learning.selection import select

        try:
            selection = select(task.points.X, task.points.y, rows[-1]["degree"], **options(task))
        except SymnltError:  # a hard margin, or too few points for the folds
            return
        yield [row | {"eval": selection.rows[row["degree"]].e_val} for row in rows]
