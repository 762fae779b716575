"""Slow work, late answers, and the two ways in."""

import http.client
import json
import queue
import runpy
import signal
import socket
import subprocess
import threading
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest

import symnlt
from symnlt.explorer.lanes import Lane
from symnlt.explorer.opening import first_state
from symnlt.explorer.server import Site
from symnlt.explorer.session import Explorer

WAIT = 60  # seconds, which only a fault uses up


@pytest.fixture
def slow(talking):
    """A desk whose lanes run only when they are told to, and all the work that they have been given."""
    waiting = []

    class Held:
        ask = staticmethod(waiting.append)

    return talking.Desk(lane=Held), waiting


def test_a_late_answer_never_overwrites_a_newer(slow):
    desk, waiting = slow
    desk.do("equation", text="y = x^2")
    desk.do("equation", text="xy = 1")
    desk.do("look", center=[5, 5], half=[1, 1])
    while waiting:
        waiting.pop()()  # the oldest last
    assert desk.kind == "hyperbola"
    assert desk.state.window.ends == [4, 6, 4, 6]
    for feed in desk.feeds.keys() - {"reply"}:
        assert desk[feed]["stamps"].items() <= desk["controls"]["stamps"].items()


def test_a_late_fit_never_overwrites_what_was_typed(slow):
    desk, waiting = slow
    desk.do("fit", method="least-squares")
    desk.do("equation", text="y = x^2")
    waiting[:] = [work for work in waiting if work.func.__name__ == "_fit"]
    waiting.pop()()
    assert (desk.state.equation, desk.state.model) == ("y = x^2", None)


def test_the_curve_waits_for_a_drag_to_end_and_the_kind_does_not(desk):
    curve = desk["curve"]
    desk.do("slide", place=1, text="1", held=True)
    assert (desk.kind, desk["curve"]) == ("hyperbola", curve)
    desk.do("slide", place=1, text="1")
    assert desk["curve"]["stamps"]["boundary"] == desk["controls"]["stamps"]["boundary"] > curve["stamps"]["boundary"]


def test_a_lane_goes_on_past_a_question_that_hangs():
    lane, started, release, done = Lane(), threading.Event(), threading.Event(), queue.Queue()
    lane.ask(lambda: (started.set(), release.wait(WAIT), done.put("old")))
    assert started.wait(WAIT)
    lane.ask(lambda: done.put("new"))
    assert done.get(timeout=WAIT) == "new"
    release.set()
    assert done.get(timeout=WAIT) == "old"


def test_a_fault_of_our_own_is_told_and_the_page_goes_on(talking, monkeypatch, caplog):
    from symnlt.explorer import captions

    monkeypatch.setattr(captions, "findings", lambda _: 1 / 0)
    explorer, heard = Explorer(first_state(None, None), lane=talking.AtOnce), {}
    explorer.listen(lambda message: heard.update({message["feed"]: message}))
    explorer.receive({"do": "hello"}, lambda _: None)
    assert "ZeroDivisionError" in heard["kind"]["error"]["message"]
    assert "ZeroDivisionError" in caplog.text
    assert heard["curve"]["panel"]


@pytest.mark.parametrize("target", ["messages", "junk"])
def test_every_message_ends_in_a_reply(target):
    pytest.importorskip("resource", reason="the caps on time and memory need POSIX")
    fuzz = runpy.run_path(str(Path(__file__).parent.parent / "fuzzing_page.py"))["fuzz"]
    outcomes, faults = fuzz(target, 1500)
    assert faults == []
    assert outcomes["result"] + outcomes["refusal"] >= 10


@pytest.fixture(scope="module")
def address():
    site = Site(Explorer(first_state(None, None)))
    thread = threading.Thread(target=site.serve)
    thread.start()
    yield urlsplit(site.url)
    site.stop()
    thread.join()


def fetch(address, target, **headers):
    connection = http.client.HTTPConnection(address.netloc, timeout=WAIT)
    connection.request("GET", target, headers={name.replace("_", "-"): value for name, value in headers.items()})
    return connection.getresponse()


UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec_WebSocket_Version": "13"}
UPGRADE["Sec_WebSocket_Key"] = "A" * 22 + "=="


@pytest.mark.parametrize(("path", "headers", "admitted"), [("/", {}, 200), ("/socket", UPGRADE, 101)])
def test_only_the_pages_own_requests_are_admitted(address, path, headers, admitted):
    target = f"{path}?{address.query}"
    assert address.hostname == "127.0.0.1"
    assert fetch(address, target, Origin=f"http://{address.netloc}", **headers).status == admitted
    refused = [
        fetch(address, path, **headers),
        fetch(address, target[:-1], **headers),
        fetch(address, f"{path}?token=%E5%9C%86", **headers),
        fetch(address, target, Host=f"other.test:{address.port}", **headers),
        fetch(address, target, Origin="http://other.test", **headers),
        fetch(address, target, Origin="null", **headers),
    ]
    assert [response.status for response in refused] == [403] * 6


def test_it_serves_no_file_and_lets_the_page_fetch_nothing(address):
    assert fetch(address, f"/app.js?{address.query}").status == 404
    assert fetch(address, f"/?{address.query}").headers["Content-Security-Policy"].startswith("default-src 'none'")


def test_the_command_prints_its_address_and_ends_on_an_interrupt(browsing, folder):
    command = ["symnlt", "explore", "--no-browser", "--data", "examples/ring.csv", "--test", "examples/ring-test.csv"]
    with browsing.running(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        address = urlsplit(process.stdout.readline().strip())
        assert fetch(address, f"/?{address.query}").status == 200
        process.send_signal(signal.SIGINT)
        _, said = process.communicate(timeout=WAIT)
    assert (process.returncode, "Traceback" in said) == (0, False)


def test_the_command_refuses_before_it_serves(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, cause in [
            (["x^2+*y=1"], "*"),
            (["--label", "y"], "--data"),
            (["--let", "k=1"], "go with a boundary"),
            (["--gaussians", "N(0, 1); N(2, -4)"], "variance"),
            (["--degree", "2", "--phi", "1,x1"], "--degree, --phi"),
            (["--port", taken.getsockname()[1]], "Leave out --port"),
        ]:
            run = cli("explore", "--no-browser", *arguments)
            assert (run.status, run.out) == (2, "")
            assert cause in run.err


def test_the_widget_follows_names():
    frame = pd.DataFrame({"x2": [0, 1, 2], "x1": [5, 6, 7]})
    for widget in (
        symnlt.explore("x1 > 2x2", frame, ["yes", "no", "no"]),
        symnlt.explore(X=frame, y=["yes", "no", "no"]),
    ):
        assert (widget.X.tolist(), widget.y.tolist()) == ([[5, 0], [6, 1], [7, 2]], ["yes", "no", "no"])
    model = symnlt.fit(frame.set_axis(["age", "pay"], axis=1), ["a", "b", "b"], method="svm", degree=1)
    widget = symnlt.explore(model, pd.DataFrame({"pay": [1], "age": [2]}), ["a"])
    assert (widget.boundary, widget.X.tolist()) == (model.boundary, [[2, 1]])


def test_the_widget_answers_its_page(monkeypatch):
    heard = queue.Queue()
    widget = symnlt.explore("x^2+y^2=1", phi="1, x1^2+x2^2")
    monkeypatch.setattr(widget, "_send", lambda message, buffers=None: heard.put(json.loads(json.dumps(message))))
    widget._handle_custom_msg({"do": "slide", "place": 0, "text": "-4"}, [])
    while heard.get(timeout=WAIT)["content"]["feed"] != "reply":
        continue
    assert widget.boundary.weights == (-4, 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"y": [1]}, "give X"),
        ({"boundary": "y = x^2", "degree": 1}, "cannot express"),
        ({"boundary": "y = x", "X": [[0, np.nan]]}, "row"),
        ({"boundary": "y = x", "X": [[0, 1], [1, 0]], "y": ["cat", "dog"]}, "positive="),
        ({"lang": "fr"}, "en, zh"),
    ],
)
def test_the_widgets_refusals(arguments, cause):
    with pytest.raises(symnlt.SymnltError, match=cause):
        symnlt.explore(**arguments)
