"""Caches public responses in each worker, ahead of Django.

Whatever the public can see changes only with the ledger or the date. So each request reads the ledger's
size, and a correction shows on the very next one, on every worker, with nothing to invalidate.
"""

import datetime
import gzip
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from zoneinfo import ZoneInfo

from cachetools import LRUCache
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpResponse
from django.utils.cache import has_vary_header, patch_vary_headers
from django.utils.http import parse_etags

from ledger.compressing import accepts_gzip
from methodology.profile import current_profile

Headers = list[tuple[str, str]]
# The newest entry, and the end of the day.
State = tuple[int | None, float]

# All that a public response may depend on. The language is part of the path.
REQUEST_KEY = (
    "wsgi.url_scheme",
    "HTTP_HOST",
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_HX_REQUEST",
    "HTTP_HX_TARGET",
    "HTTP_HX_HISTORY_RESTORE_REQUEST",
)
# These never need the ledger's size, and the last two must answer without a database.
BYPASSED = ("/admin/", "/log/tile/", "/static/", "/healthz")
OVERHEAD_BYTES = 4096
NEWEST_ENTRY = "SELECT MAX(seq) FROM ledger_entry"


@dataclass(frozen=True)
class Page:
    etag: str
    headers: Headers
    plain: bytes
    compressed: bytes
    weight: int

    def reply_to(self, environ: WSGIEnvironment) -> tuple[str, Headers, bytes]:
        known = environ.get("HTTP_IF_NONE_MATCH")
        if known and self.etag in (tag.removeprefix("W/") for tag in parse_etags(known)):
            return "304 Not Modified", list(self.headers), b""
        body, encoding = self.plain, []
        if accepts_gzip(environ.get("HTTP_ACCEPT_ENCODING", "")):
            body, encoding = self.compressed, [("Content-Encoding", "gzip")]
        headers = [*self.headers, *encoding, ("Content-Length", str(len(body)))]
        return "200 OK", headers, body if environ["REQUEST_METHOD"] == "GET" else b""

    def serve(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        status, headers, body = self.reply_to(environ)
        start_response(status, headers)
        return [body]


def is_public(response: object) -> bool:
    """Whether a response may be cached: not if it sets its own Cache-Control, or varies on Cookie."""
    return (
        isinstance(response, HttpResponse)
        and response.status_code == 200
        and response.has_header("ETag")
        and not response.has_header("Cache-Control")
        and not response.cookies
        and not has_vary_header(response, "Cookie")
    )


def page_from(response: HttpResponse, key_length: int) -> Page:
    etag = response["ETag"].removeprefix("W/")
    # Weak, because it stands for both encodings.
    response["ETag"] = f"W/{etag}"
    response["Cache-Control"] = "public, no-cache"
    patch_vary_headers(response, ["Accept-Encoding", "HX-Request"])
    del response["Content-Length"]
    compressed = gzip.compress(response.content, compresslevel=6)
    weight = len(response.content) + len(compressed) + key_length + OVERHEAD_BYTES
    return Page(etag, list(response.items()), response.content, compressed, weight)


def newest_entry() -> int | None:
    """Reads the newest entry in plain SQL. The ORM would cost more than all the rest of a cache hit."""
    connection.ensure_connection()
    with connection.wrap_database_errors:
        newest: int | None = connection.connection.execute(NEWEST_ENTRY).fetchone()[0]
    return newest


def next_midnight() -> float:
    zone = ZoneInfo(current_profile().time_zone)
    tomorrow = datetime.datetime.fromtimestamp(time.time(), zone).date() + datetime.timedelta(days=1)
    return datetime.datetime.combine(tomorrow, datetime.time(), zone).timestamp()


def _key(state: State | None, environ: WSGIEnvironment) -> tuple[Any, ...]:
    return (state, *map(environ.get, REQUEST_KEY))


class PageCache:
    def __init__(self, application: WSGIApplication, max_bytes: int) -> None:
        self.application = application
        self.pages: LRUCache[tuple[Any, ...], Page] = LRUCache(max_bytes, lambda page: page.weight)
        self.lock = threading.Lock()
        # The state for which the pages hold.
        self.state: State = (None, 0.0)
        self.asking = threading.Lock()
        self.asked_at = 0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not (self.may_hold(environ) and (state := self.state_now())):
            return self.application(environ, start_response)
        if page := self.find(state, environ):
            return page.serve(environ, start_response)

        started: list[Any] = []
        unconditional = {name: value for name, value in environ.items() if name != "HTTP_IF_NONE_MATCH"}
        response = self.application(unconditional, lambda *status: started.extend(status))  # type: ignore[arg-type]
        if not is_public(response):
            start_response(*started)
            return response
        assert isinstance(response, HttpResponse)
        key = _key(state, environ)
        page = page_from(response, len(repr(key)))
        response.close()
        if page.weight <= self.pages.maxsize:
            with self.lock:
                self.pages[key] = page
        return page.serve(environ, start_response)

    def may_hold(self, environ: WSGIEnvironment) -> bool:
        return environ["REQUEST_METHOD"] in ("GET", "HEAD") and not environ["PATH_INFO"].startswith(BYPASSED)

    def find(self, state: State | None, environ: WSGIEnvironment) -> Page | None:
        with self.lock:
            return self.pages.get(_key(state, environ))

    def state_now(self) -> State | None:
        """None if the database fails. Django then reconnects, or answers with its error page."""
        try:
            return self._current_state()
        except DatabaseError:
            connection.close()
            return None

    def _current_state(self) -> State:
        """Reads the ledger's state. Waiting requests share one query, which began after they all arrived."""
        arrived = time.monotonic_ns()
        with self.asking:
            if self.asked_at <= arrived:
                began, newest = time.monotonic_ns(), newest_entry()
                if newest != self.state[0] or time.time() >= self.state[1]:
                    self.state = (newest, next_midnight())
                    with self.lock:
                        self.pages.clear()
                self.asked_at = began
            return self.state
