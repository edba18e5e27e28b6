"""The gateway that `serve` runs, its proxies, and the parts of HTTP that clients count on."""

import asyncio
import errno
import gzip
import threading
from contextlib import ExitStack
from unittest import mock

import pytest
import requests
from django.http import HttpResponse, StreamingHttpResponse

from evaluations.outcomes.streams.actions import issue_token
from ledger.actors import OPERATOR
from ledger.compressing import accepts_gzip
from tests.factories import make_evaluation, make_version
from tests.lab.toys import in_own_loop
from tests.ledger.helpers import grow
from tests.processes import Site
from tests.site.slow_clients import slow_download, stalled_post
from trustindex.page_cache import PageCache
from trustindex.serving.gateway import FORM_BYTES, Gateway, environ_of
from trustindex.serving.proxies import Proxies
from trustindex.serving.shared_query import SharedQuery

GROW = """
from ledger.actors import OPERATOR
from ledger.writing import Event, action, append_all
with action():
    append_all(OPERATOR, [Event("test.noted", {}, {"note": "x" * 4000})] * 4000)
"""


def exchange(view, pieces=(), length=0, headers=(), path="/admin/", then="stall"):
    """Posts these pieces through the gateway, and returns the status and the pieces of the reply."""

    def site(environ, start_response):
        response = view(environ)
        start_response("200 OK", [])
        return response

    async def run():
        waiting, sent = list(pieces), []

        async def receive():
            if waiting:
                return {"type": "http.request", "body": waiting.pop(0), "more_body": True}
            return {"type": "http.disconnect"} if then == "leave" else await asyncio.Future()

        async def send(message):
            sent.append(message)

        scope = {
            **{"type": "http", "method": "POST", "raw_path": path.encode(), "query_string": b""},
            **{"server": ("site", 80), "client": ("10.0.0.1", 1), "scheme": "http", "http_version": "1.1"},
            "headers": [(b"content-length", b"%d" % length), *headers],
        }
        await Gateway(PageCache(site, 0), Proxies(["10.0.0.1"]))(scope, receive, send)
        return sent[0]["status"], [message["body"] for message in sent[1:]]

    with mock.patch("trustindex.serving.bodies.STALL_SECONDS", 0.05):
        return in_own_loop(run())


def echo(environ):
    try:
        return HttpResponse(environ["wsgi.input"].read())
    except OSError:
        return HttpResponse("It broke off.")


@pytest.mark.parametrize("length", [0, 10, FORM_BYTES, 3 * FORM_BYTES + 1])
def test_a_body_arrives_whole(length):
    body = bytes(at % 251 for at in range(length))
    pieces = [body[at : at + 50_001] for at in range(0, length, 50_001)]
    assert exchange(echo, pieces, length) == (200, [body])


@pytest.mark.parametrize("then", ["stall", "leave"])
@pytest.mark.parametrize(("sent", "reaches_its_view"), [(5, False), (2 * FORM_BYTES, True)])
def test_a_body_that_stops_is_refused(then, sent, reaches_its_view):
    view = mock.Mock(wraps=echo)
    assert exchange(view, [b"x" * sent], 3 * FORM_BYTES, then=then)[0] == 408
    assert view.called == reaches_its_view


def test_the_api_can_refuse_a_large_upload_before_any_of_it_is_sent():
    assert exchange(lambda environ: HttpResponse("No."), length=10**9, path="/api/v1/x") == (200, [b"No."])


def test_a_download_ends_when_its_client_leaves():
    closed = threading.Event()

    def endless():
        try:
            while True:
                yield b"x" * 100_000
        finally:
            closed.set()

    assert exchange(lambda environ: StreamingHttpResponse(endless()), then="leave")[0] == 200
    assert closed.is_set()


def test_a_request_may_come_over_a_unix_socket():
    scope = {"method": "GET", "raw_path": b"/", "query_string": b"", "scheme": "http", "http_version": "1.1"}
    environ = environ_of({**scope, "headers": [], "server": ("/run/site.sock", None), "client": None})
    Proxies(["10.0.0.1"]).believe(environ)
    assert (environ["REMOTE_ADDR"], environ["SERVER_PORT"]) == ("", "80")


def test_a_header_with_underscores_cannot_pass_for_the_proxys():
    headers = [(b"x-forwarded-for", b"203.0.113.7"), (b"x_forwarded_for", b"192.0.2.1")]
    assert exchange(lambda environ: HttpResponse(environ["REMOTE_ADDR"]), headers=headers)[1] == [
        b"203.0.113.7"
    ]


@pytest.mark.parametrize(
    ("peer", "forwarded", "address", "scheme"),
    [
        ("10.0.0.1", "192.0.2.1, 203.0.113.7:4711, 10.0.0.2", "203.0.113.7", "https"),
        ("::ffff:10.0.0.1", "[2001:db8::1]:4711", "2001:db8::1", "https"),
        ("10.0.0.1", "2001:db8::1", "2001:db8::1", "https"),
        ("10.0.0.1", "", "10.0.0.1", "https"),
        ("10.0.0.1", "192.0.2.1, unknown", "10.0.0.1", "https"),
        ("203.0.113.7", "192.0.2.1", "203.0.113.7", "http"),
    ],
)
def test_only_a_trusted_proxy_names_the_client_and_the_scheme(peer, forwarded, address, scheme):
    said = {"HTTP_X_FORWARDED_FOR": forwarded, "HTTP_X_FORWARDED_PROTO": "https"}
    environ = {"REMOTE_ADDR": peer, "wsgi.url_scheme": "http", **said}
    Proxies(["10.0.0.0/24"]).believe(environ)
    assert (environ["REMOTE_ADDR"], environ["wsgi.url_scheme"]) == (address, scheme)


def test_a_shared_query_is_never_older_than_whoever_asks():
    runs, has_begun, may_end = [], threading.Event(), threading.Event()

    def query():
        runs.append(number := len(runs) + 1)
        has_begun.set()
        may_end.wait()
        return number

    async def ask():
        shared = SharedQuery(query)
        early = [shared.fresh(), shared.fresh()]
        await asyncio.to_thread(has_begun.wait)
        late = [shared.fresh(), shared.fresh()]
        may_end.set()
        return await asyncio.gather(*early, *late)

    assert in_own_loop(ask()) == [1, 1, 2, 2]


@pytest.mark.slow
def test_slow_clients_keep_nobody_waiting(tmp_path):
    with Site(tmp_path) as site, ExitStack() as clients:
        site.run("init", "--empty")
        root = site.serve("--workers", 1)
        site.run("shell", "-c", GROW)
        for _ in range(12):
            assert clients.enter_context(slow_download(root)).recv(12) == b"HTTP/1.1 200"
            clients.enter_context(stalled_post(root))
            clients.enter_context(stalled_post(root, length=10**8))
        for path in ("/", "/healthz", "/admin/login/"):
            assert requests.get(root + path, timeout=25).ok
        assert requests.post(f"{root}/admin/login/", {"username": "x"}, timeout=25).status_code == 403
        assert requests.get(f"{root}/log/bodies.jsonl").text.count("x" * 4000) == 4000


@pytest.mark.parametrize("header", ["gzip", "br, GZIP", "gzip;q=0.5, br", "deflate , gzip ; q=1.0"])
def test_gzip_is_accepted(header):
    assert accepts_gzip(header)


@pytest.mark.parametrize("header", ["", "identity", "gzip;q=0", "br, gzip; q=0.000, deflate", "notgzip"])
def test_gzip_is_not_accepted(header):
    assert not accepts_gzip(header)


@pytest.mark.parametrize("path", ["/log/bodies.jsonl", "/log/tile/entries/000.p/20"])
def test_bundles_and_bodies_are_compressed_for_those_who_ask(client, db, path):
    grow(20)
    plain, packed = (client.get(path, headers={"Accept-Encoding": each}) for each in ("gzip;q=0", "gzip"))
    assert gzip.decompress(packed.getvalue()) == plain.getvalue()
    assert (packed["Content-Encoding"], plain["Vary"]) == ("gzip", "Accept-Encoding")


def test_the_api_answers_head_asks_for_a_token_and_names_a_full_disk(client, db):
    agent = make_evaluation("Ada", "YYNN", make_version()).agent
    assert [client.head(f"/api/v1/{path}").status_code for path in ("scores", "ledger")] == [200, 200]
    upload = {"path": "/api/v1/agents/ada/streams/nightly", "data": "{}", "content_type": "application/jsonl"}
    assert client.post(**upload)["WWW-Authenticate"] == "Bearer"
    token = {"Authorization": f"Bearer {issue_token(actor=OPERATOR, agent=agent)}"}
    with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        refused = client.post(**upload, headers=token)
    assert (refused.status_code, "disk is full" in refused.json()["detail"]) == (507, True)
