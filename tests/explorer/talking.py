"""A page with no browser, for tests and for the fuzzer."""

import base64
import json

from symnlt.explorer.opening import first_state
from symnlt.explorer.session import Explorer


class AtOnce:
    """A lane with no thread."""

    def ask(self, work):
        work()


class Unforgiving(Explorer):
    skipped = ("trend",)  # eleven fits, for which most tests need not wait

    def _feed(self, name, *rest):
        if name not in self.skipped:
            super()._feed(name, *rest)

    def failed(self, error):
        raise error


class Desk:
    """Sends messages, and keeps the latest of each feed as it would come through a browser's JSON."""

    def __init__(self, state=None, lane=AtOnce):
        self.explorer, self.feeds = Unforgiving(state or first_state(None, None), lane=lane), {}
        self.explorer.listen(self.take)
        self.do("hello")

    def take(self, message):
        self.feeds[message["feed"]] = json.loads(json.dumps(message, allow_nan=False, ensure_ascii=False).encode())

    def send(self, message):
        self.feeds.pop("reply", None)
        self.explorer.receive(message, self.take)
        return self.feeds["reply"]

    def do(self, action, **fields):
        reply = self.send({"do": action, **fields})
        assert "error" not in reply, reply
        return reply

    def refusal(self, action, **fields):
        """The error, after a check that it changed nothing."""
        before = self.state
        error = self.send({"do": action, **fields})["error"]
        assert self.state is before
        return error

    def upload(self, content, name="table.csv", **fields):
        content = content.encode() if isinstance(content, str) else content
        return self.send({"do": "upload", "name": name, "content": base64.b64encode(content).decode(), **fields})

    def download(self, what):
        return base64.b64decode(self.do("export", what=what)["content"])

    @property
    def state(self):
        return self.explorer.state

    @property
    def kind(self):
        return self.feeds["kind"]["kind"]

    @property
    def weights(self):
        return self.state.boundary.weights

    def __getitem__(self, feed):
        return self.feeds[feed]
