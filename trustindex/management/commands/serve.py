import os
import socket
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import connections

from evaluations import arguments
from ledger.errors import Refused
from trustindex.management.commands import init

# A long log's audit goes on beside the server, so that it cannot keep readers waiting.
AUDIT_WAIT_SECONDS = 10
CONNECTIONS_A_WORKER = 4096


def whole_number(low: int, high: int) -> Callable[[str], int]:
    return arguments.whole_number(low, high)


def _require_free(host: str, port: int) -> None:
    """Refuses a port that is in use. Granian would share it, and mix two sites' pages."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise Refused(f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port.") from None


def _allow_open_files(count: int) -> None:
    """The usual limit of 1,024 would let that many idle clients shut everyone else out."""
    with suppress(ImportError, ValueError):
        import resource  # Windows has none.

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count if hard < 0 else min(count, hard)), hard))


class Command(init.Command):
    help = "Run `init` and the self-audit, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--port", metavar="N", type=whole_number(1, 65535), default=8000, help="default: 8000"
        )
        parser.add_argument("--workers", metavar="N", type=whole_number(1, 256), default=2, help="default: 2")
        parser.add_argument("--host", default="127.0.0.1", help="where to listen; default: 127.0.0.1")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port, workers = options["host"], options["port"], options["workers"]
        _require_free(host, port)
        super().handle(*args, **options)
        connections.close_all()
        with suppress(subprocess.TimeoutExpired):
            subprocess.Popen([sys.executable, "-m", "trustindex", "self_audit"]).wait(AUDIT_WAIT_SECONDS)
        self.tell(f"Serving at http://{host}:{port}/")
        server = (
            f"-m granian --interface asginl --no-ws --host {host} --port {port} --workers {workers} "
            f"--backpressure {CONNECTIONS_A_WORKER} --respawn-failed-workers --workers-kill-timeout 5 "
            "--log-level warning trustindex.asgi:application"
        )
        if settings.SENDS_MAIL and not os.environ.get("TRUSTINDEX_URL"):
            # So that links in mail lead to this port.
            os.environ["TRUSTINDEX_URL"] = f"http://127.0.0.1:{port}"
        _allow_open_files(2 * CONNECTIONS_A_WORKER + 256)
        # With glibc, each thread would keep its own freed memory.
        os.environ.setdefault("MALLOC_ARENA_MAX", "1")
        os.execv(sys.executable, [sys.executable, *server.split()])
