"""`verify` against a mirror whose replies go wrong on the way."""

import gzip
import threading
import time
from collections import Counter
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from evaluations.audit.verifier import fetching
from tests.audit.handmade import with_evaluation
from trustindex.cli import main


def reply(content, *headers, status=200):
    return "\r\n".join([f"HTTP/1.1 {status} X", "Connection: close", *headers, "", ""]).encode() + content


def whole(content):
    return reply(content, f"Content-Length: {len(content)}")


def gzipped(content):
    return reply(gzip.compress(content), "Content-Encoding: gzip")


def busy(retry_after):
    return lambda content: reply(b"", f"Retry-After: {retry_after}", status=429)


FAULTS = {
    "cut short": lambda content: whole(content)[:-9],
    "chunks cut short": lambda content: reply(
        b"%x\r\n%s\r\n" % (len(content) - 9, content[:-9]), "Transfer-Encoding: chunked"
    ),
    "gzip cut short": lambda content: gzipped(content)[:-12],
    "no reply": lambda content: b"",
    "busy": busy("soon"),
    "bad gateway": lambda content: reply(b"", status=502),
}


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(fetching, "time", SimpleNamespace(sleep=taken.append, time=time.time))
    return taken


@pytest.fixture
def verify(tmp_path, capsys, pauses):
    """Audits a mirror. Each file with `at` in its path meets `fault` on its first `times` requests."""
    folder = with_evaluation().write(tmp_path / "log").parent

    def run(fault, *, at="", times=1):
        asked = Counter()

        class Mirror(BaseHTTPRequestHandler):
            def do_GET(self):
                assert self.headers["Accept-Encoding"] == "gzip"
                asked[path := urlsplit(self.path).path] += 1
                send = fault if at in path and asked[path] <= times else whole
                self.wfile.write(send((folder / path[1:]).read_bytes()))

        with HTTPServer(("127.0.0.1", 0), Mirror) as server:
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            try:
                return main(["verify", f"http://127.0.0.1:{server.server_port}"]), capsys.readouterr().err
            finally:
                server.shutdown()

    return run


def test_gzip_is_decoded(verify, pauses):
    assert (verify(gzipped, times=9), pauses) == ((0, ""), [])


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_is_outlasted(verify, fault):
    assert verify(FAULTS[fault], times=3) == (0, "")


@pytest.mark.parametrize("at", ["tile/entries", "bodies"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_lasting_fault_is_not_called_tampering(verify, fault, at):
    status, told = verify(FAULTS[fault], at=at, times=4)
    assert status == 1
    assert told.startswith("NOT CHECKED: the log could not be fetched")
    assert at in told


def test_retry_after_is_obeyed_unless_it_is_long(verify, pauses):
    assert verify(busy(7), at="bodies")[0] == 0
    assert verify(busy(formatdate(time.time() + 3600, usegmt=True)), at="bodies")[1].endswith("HTTP 429.\n")
    assert pauses == [7]


def test_a_short_file_that_arrives_whole_still_fails(verify, pauses):
    assert verify(lambda content: whole(content[:-9]), at="bodies")[1].startswith("FAILED: Entry 1")
    assert pauses == []
