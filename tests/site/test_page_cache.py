import gzip
import math
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from werkzeug.test import Client

from tests.factories import make_correction, make_evaluation, make_version
from trustindex.page_cache import PageCache
from trustindex.serving.proxies import Proxies


@pytest.fixture
def evaluation(db):
    return make_evaluation("Agent", "YYNN", make_version())


@pytest.fixture
def django(db):
    """The real handler, counting its calls, and kept from closing the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield mock.Mock(wraps=get_wsgi_application())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def reader(django):
    return Client(PageCache(django, 2**20), use_cookies=False)


def test_a_page_is_rendered_once_until_the_ledger_grows(reader, django, evaluation):
    assert [reader.get("/api/v1/scores").json["agents"][0]["overall"] for _ in range(3)] == [50, 50, 50]
    assert django.call_count == 1
    make_correction(evaluation, "b.1", "Y")
    assert reader.get("/api/v1/scores").json["agents"][0]["overall"] == 75


def test_a_new_day_renders_afresh(reader, django):
    reader.get("/")
    with mock.patch("trustindex.page_cache.time", wraps=time, time=lambda: time.time() + 86_400):
        reader.get("/")
    assert django.call_count == 2


def test_language_query_and_htmx_are_kept_apart(reader, django, evaluation):
    for _ in range(2):
        pages = [
            reader.get("/"),
            reader.get("/ko/"),
            reader.get("/?q=x"),
            reader.get("/", headers={"HX-Request": "true"}),
        ]
    assert django.call_count == 4
    assert [page.headers["Content-Language"] for page in pages[:2]] == ["en", "ko"]


def test_etags_compression_and_head(reader, evaluation):
    plain = reader.get("/")
    compressed = reader.get("/", headers={"Accept-Encoding": "br, gzip"})
    assert gzip.decompress(compressed.data) == plain.data
    assert "default-src 'self'" in compressed.headers["Content-Security-Policy"]
    assert (reader.head("/").data, int(reader.head("/").headers["Content-Length"])) == (b"", len(plain.data))
    known = {"If-None-Match": plain.headers["ETag"]}
    assert reader.get("/", headers=known).status_code == 304
    make_correction(evaluation, "b.1", "Y")
    assert reader.get("/", headers=known).status_code == 200


@pytest.mark.parametrize(
    "path", ["/admin/login/", "/ko/admin/login/", "/ledger/", "/healthz", "/log/checkpoint", "/no/"]
)
def test_staff_pages_the_ledger_and_errors_are_never_cached(reader, django, path):
    reader.get(path)
    reader.get(path)
    assert django.call_count == 2


def test_memory_is_bounded(django, evaluation):
    cache = PageCache(django, 30_000)
    for number in range(30):
        assert Client(cache).get(f"/api/v1/scores?unused={number}").status_code == 200
    assert 0 < len(cache.pages) < 10


def test_the_sign_in_throttle_sees_the_true_client_and_ignores_a_forged_header(django, editor):
    browser = Client(Proxies(["10.0.0.0/24"]).wrap(django))
    browser.get("/admin/login/")

    def sign_in(peer, forwarded, password="wrong"):
        form = {
            "username": "editor",
            "password": password,
            "csrfmiddlewaretoken": browser.get_cookie("csrftoken").value,
        }
        headers = {"X-Forwarded-For": forwarded}
        return browser.post(
            "/admin/login/", data=form, headers=headers, environ_base={"REMOTE_ADDR": peer}
        ).status_code

    assert [sign_in("10.0.0.1", f"192.0.2.{n}, 203.0.113.7") for n in range(5)] == [200] * 4 + [429]
    assert sign_in("203.0.113.7", "192.0.2.99", "correct horse") == 429
    assert sign_in("10.0.0.1", "203.0.113.8", "correct horse") == 302


def test_a_request_never_shares_a_query_that_began_before_it_arrived():
    cache, first_is_asking, second_has_arrived = PageCache(None, 0), threading.Event(), threading.Event()
    sizes = iter([1, 2])

    def newest_entry():
        first_is_asking.set()
        second_has_arrived.wait()
        return next(sizes)

    def clock():
        now = time.monotonic_ns()
        if first_is_asking.is_set():
            second_has_arrived.set()
        return now

    fakes = {"newest_entry": newest_entry, "next_midnight": lambda: math.inf}
    with (
        mock.patch.multiple("trustindex.page_cache", time=mock.Mock(wraps=time, monotonic_ns=clock), **fakes),
        ThreadPoolExecutor() as pool,
    ):
        first = pool.submit(cache._current_state)
        first_is_asking.wait()
        second = pool.submit(cache._current_state)
    assert (first.result()[0], second.result()[0]) == (1, 2)
