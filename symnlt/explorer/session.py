"""The one class that holds the state. It takes the page's messages and sends back what follows from them.

An edit is answered at once with the state's controls. All else is a feed, which is worked out in a lane of its own, and
only when a facet of the state that it depends on has changed. Each facet has a stamp that counts its changes, and each
message carries the stamps that it was worked out from. So the page can always tell an old answer from a new one.
"""

from __future__ import annotations

import logging
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from symnlt import limits
from symnlt.errors import SymnltError
from symnlt.explorer import captions, practice, scenery
from symnlt.explorer.edits import EDITS, NOT_UNDONE
from symnlt.explorer.exports import EXPORTS
from symnlt.explorer.lanes import Lane
from symnlt.explorer.request import Request
from symnlt.explorer.state import Learnt, State
from symnlt.figures.picture import LOOKS
from symnlt.notes.voice import Voice
from symnlt.prose import LANGUAGES, catalogue
from symnlt.results import Record, plain

Listener = Callable[[Record], None]


class Feed(NamedTuple):
    make: Callable[[State, Voice], Iterator[Record]]  # it may give better and better answers
    facets: tuple[str, ...]
    idle_during: tuple[str, ...] = ()  # the drags, in the plane, that the page previews by itself


def _words(_: State, voice: Voice) -> Iterator[Record]:
    stated = {"degree": limits.EXPLORE_DEGREE, "upload": limits.EXPLORE_UPLOAD, "dimension": limits.FIGURE_DIMENSION}
    looks = {style.value: plain(look._asdict()) for style, look in LOOKS.items()}
    words = catalogue(voice.lang, "figures") | catalogue(voice.lang, "explorer")
    yield {"lang": voice.lang, "words": words, "limits": stated, "looks": looks}


_DRAGS = ("slide", "move", "look", "step")
FEEDS = {
    "words": Feed(_words, ("lang",)),
    "kind": Feed(captions.kind, ("boundary", "lang")),
    "hypothesis": Feed(captions.hypothesis, ("boundary",)),
    "errors": Feed(captions.errors, ("boundary", "points")),
    "grid": Feed(scenery.grid, ("map", "window"), ("look",)),
    "points": Feed(scenery.points, ("map", "points"), ("move",)),
    "curve": Feed(scenery.curve, ("boundary", "window", "backdrop", "lang"), ("slide", "move", "step")),
    "cases": Feed(captions.case_table, ("family", "lang")),
    "notches": Feed(captions.notches, ("boundary", "family", "lang"), _DRAGS),
    "trend": Feed(captions.trend, ("lesson",), _DRAGS),
}


def _facets(state: State, lang: str) -> dict[str, object]:
    return {
        "lang": lang,
        "map": state.boundary.phi,
        "boundary": (state.boundary, state.values),
        "family": state.values and state.family,
        "points": state.points,
        "window": state.window,
        "backdrop": (state.model and state.model.margin, state.boundary.phi.dim != 2 and state.points),
        "lesson": state.learning and (state.points, state.learner),
        "task": state.is_fitting and (state.task, state.learnt),
        "framing": state.framing and (state.framing, state.boundary, state.points),
    }


class Explorer:
    """The state of one exploration, with its past and its future. Any thread may call it."""

    def __init__(self, state: State, lang: str = "en", lane: Callable[[], Lane] = Lane) -> None:
        self.state, self._voice = state, Voice(lang, spell=captions.spell)
        self._past: deque[State] = deque(maxlen=limits.EXPLORE_UNDO)
        self._future: list[State] = []
        self._gesture = ""  # edits of one gesture are undone together
        self._held = ""  # the edit whose drag is still going on
        self._listeners: list[Listener] = []
        self._lock, self._lanes = threading.RLock(), defaultdict[str, Lane](lane)
        self._facets: dict[str, object] = {}
        self._stamps: dict[str, int] = defaultdict(int)
        self._asked: dict[str, dict[str, int]] = {}  # the stamps of the latest question to each lane
        self._sent: dict[str, Record] = {}  # each feed's latest message

    def listen(self, listener: Listener) -> None:
        with self._lock:
            self._listeners.append(listener)

    def forget(self, listener: Listener) -> None:
        with self._lock:
            self._listeners.remove(listener)

    def receive(self, message: object, reply: Listener) -> None:
        """Acts on a message. Its one reply has its `id`, and `error` if it was refused, which changes nothing."""
        request, answer = Request(message), {"feed": "reply", "id": None}
        try:
            answer["id"] = request.text("id")
            action = request.choice("do", ["hello", "lang", "undo", "redo", "export", *EDITS])
            if action == "export":
                export = EXPORTS[request.choice("what", EXPORTS)]
                work = partial(export, self.state, self._voice)
                self._lanes["export"].ask(lambda: reply(answer | self._guarded(work)))
                return
        except SymnltError as error:
            reply(answer | {"error": captions.refusal(error)})
        else:
            reply(answer | self._guarded(partial(self._act, action, request, reply)))

    def _guarded(self, work: Callable[[], Record | None]) -> Record:
        try:
            return work() or {}
        except SymnltError as error:
            return {"error": captions.refusal(error)}
        except Exception as error:
            return self.failed(error)

    def failed(self, error: Exception) -> Record:
        """A fault of symnlt's own must not end a lecture."""
        logging.getLogger(__name__).error("symnlt explore failed", exc_info=error)
        return {"error": {"message": f"symnlt failed here, which is its own fault: {type(error).__name__}"}}

    def _act(self, action: str, request: Request, reply: Listener) -> None:
        with self._lock:
            self._held = action if request.flag("held") else ""
            try:
                if action in EDITS:
                    self._edit(action, request)
                elif action == "lang":
                    self._voice = replace(self._voice, lang=request.choice("lang", LANGUAGES))
                elif action == "hello":
                    for message in self._sent.values():
                        reply(message)
                elif action == "undo" and self._past:
                    self._future.append(self.state)
                    self.state, self._gesture = self._past.pop(), ""
                elif action == "redo" and self._future:
                    self._past.append(self.state)
                    self.state, self._gesture = self._future.pop(), ""
            finally:  # a drag that ends in a refusal has still ended
                self._publish()

    def _edit(self, action: str, request: Request) -> None:
        gesture, before = request.text("gesture"), self.state
        self.state = EDITS[action](before, request)
        if action not in NOT_UNDONE:
            if not gesture or gesture != self._gesture:
                self._past.append(before)
            self._future.clear()
            self._gesture = gesture

    def _publish(self) -> None:
        state, voice = self.state, self._voice
        for name, value in _facets(state, voice.lang).items():
            if name not in self._facets or self._facets[name] != value:
                self._facets[name] = value
                self._stamps[name] += 1
        history = {"undo": bool(self._past), "redo": bool(self._future)}
        self._send({"feed": "controls", "stamps": dict(self._stamps)} | captions.controls(state) | history)
        asked = []
        for name, feed in FEEDS.items():
            is_idle = self._held in feed.idle_during and (state.boundary.phi.dim == 2 or name != "curve")
            if not is_idle and (stamps := self._due(name, feed.facets)):
                asked.append((name, partial(self._feed, name, stamps, state, voice)))
        if self._due("fit", ("task",)) and state.is_fitting:
            asked.append(("fit", partial(self._fit, state)))
        if self._due("frame", ("framing",)) and state.framing:
            asked.append(("frame", partial(self._frame, state)))
        for name, work in asked:
            self._lanes[name].ask(work)

    def _due(self, lane: str, facets: tuple[str, ...]) -> dict[str, int] | None:
        """The stamps of these facets, unless the lane has been asked about them already."""
        stamps = {facet: self._stamps[facet] for facet in facets}
        if self._asked.get(lane) == stamps:
            return None
        self._asked[lane] = stamps
        return stamps

    def _send(self, message: Record) -> None:
        for listener in self._listeners:
            listener(message)

    def _feed(self, name: str, stamps: dict[str, int], state: State, voice: Voice) -> None:
        def deliver(content: Record) -> None:
            with self._lock:
                latest = self._sent.get(name, {"stamps": stamps})["stamps"]
                if all(stamps[facet] >= latest[facet] for facet in stamps):  # or a newer answer has overtaken it
                    self._sent[name] = {"feed": name, "stamps": stamps} | content
                    self._send(self._sent[name])

        def work() -> None:
            for content in FEEDS[name].make(state, voice):
                deliver(content)
                if self._asked[name] != stamps:
                    return

        if failure := self._guarded(work):
            deliver(failure)

    def _fit(self, state: State) -> None:
        found: list[Learnt] = []
        if failure := self._guarded(lambda: found.append(practice.learnt(state.task))):
            found.append(Learnt(state.task, refusal=SymnltError(failure["error"]["message"])))
        with self._lock:
            self._amend(practice.adopted(self.state, found[0]))

    def _frame(self, state: State) -> None:
        window = scenery.window_for(state)
        with self._lock:
            if _facets(self.state, "")["framing"] == _facets(state, "")["framing"]:
                self._amend(scenery.framed(self.state, window))

    def _amend(self, state: State) -> None:
        """Completes the last edit, and so is no step of its own to undo."""
        if state is not self.state:
            self.state = state
            self._publish()
