"""Runs the WSGI site under an ASGI server, so that a slow client holds a socket and never a thread.

The usual adapters keep a thread until the client has taken the whole reply. Here a thread is lent only to
run a view, or to make the next piece of a download. A cached page needs none.
"""

import asyncio
import io
import sys
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.db import close_old_connections

from trustindex.localisation import split_language
from trustindex.page_cache import Page, PageCache
from trustindex.serving.bodies import PIECE_BYTES, Body, Receive
from trustindex.serving.proxies import Proxies
from trustindex.serving.quick_look import QuickLook
from trustindex.serving.shared_query import SharedQuery

Send = Callable[[Mapping[str, Any]], Awaitable[None]]

# This much of a body arrives before its view runs. A longer one is an upload, read as it comes.
FORM_BYTES = 2**18
# More downloads than this share a quarter of the worker's time. Even a slow one fills large buffers.
FEW_DOWNLOADS = 8
TIMED_OUT = b"The request did not arrive whole. Go back and send it again.\n"


def environ_of(scope: Mapping[str, Any]) -> WSGIEnvironment:
    # On a Unix socket there is no port, and no client's address.
    host, port = scope.get("server") or ("localhost", None)
    client = scope.get("client") or ("", None)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port or 80),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": client[0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        # X_Forwarded_For would get the same key as the proxy's X-Forwarded-For.
        if b"_" not in name:
            key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
            separator = "; " if key == "HTTP_COOKIE" else ","
            environ[key] = environ[key] + separator + text if key in environ else text
    return environ


def _start(status: str, headers: Iterable[tuple[str, str]]) -> dict[str, Any]:
    encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": int(status[:3]), "headers": encoded}


_start_of_cached = lru_cache(256)(_start)


class Reply:
    """A WSGI application's reply. Make it, advance it and close it in a thread."""

    def __init__(self, application: WSGIApplication, environ: WSGIEnvironment) -> None:
        started: list[Any] = []
        self.content: Iterable[bytes] = application(environ, lambda *start: started.extend(start))  # type: ignore[arg-type]
        self.start = _start(*started[:2])
        self.pieces: Iterator[bytes] = iter(() if environ["REQUEST_METHOD"] == "HEAD" else self.content)
        self.ready, self.is_over = b"", False
        self.advance()

    def advance(self) -> None:
        """Makes the next piece of a download, or all of any other reply."""
        for part in self.pieces:
            self.ready += part
            if len(self.ready) >= PIECE_BYTES and getattr(self.content, "streaming", False):
                return
        self.close()

    def take(self) -> dict[str, Any]:
        piece, self.ready = self.ready, b""
        return {"type": "http.response.body", "body": piece, "more_body": not self.is_over}

    def close(self) -> None:
        self.is_over = True
        getattr(self.content, "close", lambda: None)()


class Gateway:
    def __init__(self, site: PageCache, proxies: Proxies) -> None:
        self.site, self.proxies = site, proxies
        # Each kind of work has its own threads, so that it can keep only its own kind waiting.
        self.pages, self.downloads, self.desk, self.uploads = map(ThreadPoolExecutor, (3, 1, 3, 2))
        # The ledger has many pages, and few are cached, so a crawler there would take every thread.
        self.ledger = ThreadPoolExecutor(1)
        self.open_downloads = 0
        self.state, self.quick_look = SharedQuery(site.state_now), QuickLook()

    async def __call__(self, scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        environ = environ_of(scope)
        self.proxies.believe(environ)
        if page := await self._cached(environ):
            status, headers, content = page.reply_to(environ)
            await send(_start_of_cached(status, tuple(headers)))
            await send({"type": "http.response.body", "body": content})
            return
        with Body(receive, int(environ.get("CONTENT_LENGTH") or 0)) as body:
            await self._answer(environ, body, send)

    async def _cached(self, environ: WSGIEnvironment) -> Page | None:
        if not self.site.may_hold(environ):
            return None
        known = self.site.state
        return self.site.find(known if self.quick_look.confirms(known) else await self.state.fresh(), environ)

    def _threads_for(self, environ: WSGIEnvironment, body: Body) -> ThreadPoolExecutor:
        if body.missing > 0:
            return self.uploads
        path = split_language(environ["PATH_INFO"])[1]
        if environ["REQUEST_METHOD"] not in ("GET", "HEAD") or path.startswith("/admin/"):
            return self.desk
        return self.ledger if path.startswith("/ledger/") else self.pages

    async def _answer(self, environ: WSGIEnvironment, body: Body, send: Send) -> None:
        # The API refuses a stranger's upload, or one that is too large, without reading any of it.
        if body.missing <= FORM_BYTES or not environ["PATH_INFO"].startswith("/api/"):
            await body.gather(FORM_BYTES)
        if not body.broke_off:
            environ["wsgi.input"] = io.BufferedReader(body, PIECE_BYTES)
            reply = await body.loop.run_in_executor(
                self._threads_for(environ, body), Reply, self.site, environ
            )
        if body.broke_off:
            await send(_start("408", [("Content-Type", "text/plain"), ("Connection", "close")]))
            await send({"type": "http.response.body", "body": TIMED_OUT})
            return
        await send(reply.start)
        await send(reply.take())
        if not reply.is_over:
            await self._stream(reply, body.receive, send)

    async def _stream(self, reply: Reply, receive: Receive, send: Send) -> None:
        async def until_gone() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        in_a_thread = partial(asyncio.get_running_loop().run_in_executor, self.downloads)
        gone = asyncio.create_task(until_gone())
        self.open_downloads += 1
        try:
            await in_a_thread(close_old_connections)
            while not (reply.is_over or gone.done()):
                await in_a_thread(self._make_next_piece, reply)
                await send(reply.take())
        finally:
            self.open_downloads -= 1
            gone.cancel()
            if not reply.is_over:
                await in_a_thread(reply.close)

    def _make_next_piece(self, reply: Reply) -> None:
        began = time.thread_time()
        reply.advance()
        if self.open_downloads > FEW_DOWNLOADS:
            time.sleep(3 * (time.thread_time() - began))
