"""The explorer in a browser tab: one page and one WebSocket, on loopback, for whoever has the token."""

import asyncio
import json
import secrets
import socket
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from symnlt import limits
from symnlt.errors import Option, SymnltError
from symnlt.explorer import front
from symnlt.explorer.session import Explorer
from symnlt.results import Record

_LOOPBACK = "127.0.0.1"
_MESSAGE = 2 * limits.EXPLORE_UPLOAD  # bytes: an upload in Base64, and room to refuse one that is a little larger
_ENTRIES = 5 * limits.EXPLORE_TEXT  # commas and opening brackets, of which a message's few fields can hold no more

_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>symnlt</title>
<link rel="icon" href="data:,">
<style>body {{ margin: 0 }} {style}</style>
<body>
<script type="module" nonce="{nonce}">
{loader}
(await load({modules}, "tab.js")).start(document.body);
</script>
"""


class Site:
    """A port that is already open, so that a browser may be sent to `url` before `serve` is called.

    With `port` 0 a free one is picked. Raises `SymnltError` if the port cannot be had.
    """

    def __init__(self, explorer: Explorer, port: int = 0) -> None:
        try:
            self._socket = socket.create_server((_LOOPBACK, port))
        except OSError as error:
            raise SymnltError(f"cannot listen on port {port}: {error.strerror}", "Leave out ", Option("port")) from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or small replies wait 40 ms for each other
        port = self._socket.getsockname()[1]
        self._explorer, self._token = explorer, secrets.token_urlsafe(24)
        self._hosts = {f"{_LOOPBACK}:{port}", f"localhost:{port}"}
        self.url = f"http://{_LOOPBACK}:{port}/?token={self._token}"
        app = Starlette(routes=[Route("/", self._page), WebSocketRoute("/socket", self._talk)])
        self._server = uvicorn.Server(
            uvicorn.Config(
                app,
                ws="wsproto",
                ws_max_size=_MESSAGE,
                ws_per_message_deflate=False,  # on loopback it only costs time
                lifespan="off",
                log_config=None,
                access_log=False,
                proxy_headers=False,
                timeout_graceful_shutdown=1,
            )
        )

    def serve(self) -> None:
        """Until it is interrupted or stopped."""
        self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True

    def _admits(self, connection: HTTPConnection) -> bool:
        """Another site's page can reach loopback, but has its own Origin, or under a rebound name its own Host."""
        host = connection.headers.get("host")
        is_own = host in self._hosts and connection.headers.get("origin") in (None, f"http://{host}")
        return is_own and secrets.compare_digest(
            connection.query_params.get("token", "").encode(), self._token.encode()
        )

    async def _page(self, request: HTTPConnection) -> Response:
        if not self._admits(request):
            return PlainTextResponse("Open the whole address that `symnlt explore` printed.", 403)
        nonce, modules = secrets.token_urlsafe(16), json.dumps(front.modules()).replace("<", "\\u003c")
        page = _PAGE.format(style=front.style(), nonce=nonce, loader=front.source("loader.js"), modules=modules)
        policy = (
            f"default-src 'none'; script-src 'nonce-{nonce}' blob:; style-src 'unsafe-inline'; img-src data:; "
            f"connect-src ws://{request.headers['host']}; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
        )
        headers = {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer", "Cache-Control": "no-store"}
        return HTMLResponse(page, headers=headers)

    async def _talk(self, websocket: WebSocket) -> None:
        if not self._admits(websocket):
            await websocket.close()
            return
        await websocket.accept()
        loop, outbox = asyncio.get_running_loop(), asyncio.Queue[Record]()

        def post(message: Record) -> None:
            with suppress(RuntimeError):  # the loop has closed, and a lane is only now done
                loop.call_soon_threadsafe(outbox.put_nowait, message)

        async def write() -> None:
            with suppress(WebSocketDisconnect, RuntimeError):
                while True:
                    await websocket.send_text(json.dumps(await outbox.get()))

        writer = asyncio.create_task(write())
        await asyncio.to_thread(self._explorer.listen, post)  # off the loop, which goes on sending meanwhile
        try:
            while (event := await websocket.receive())["type"] == "websocket.receive":
                await asyncio.to_thread(self._explorer.receive, _parsed(event.get("text")), post)
        finally:
            writer.cancel()
            await asyncio.to_thread(self._explorer.forget, post)


def _parsed(text: str | None) -> object:
    """What is no JSON is refused as any other misfit is."""
    if not text or len(text) > _MESSAGE or sum(map(text.count, ",[{")) > _ENTRIES:
        return None
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
