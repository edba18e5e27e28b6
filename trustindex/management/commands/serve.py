import os
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any

from django.db import connections

from ledger.errors import Refused
from trustindex.management.commands import init


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(typed: str) -> int:
        if not (typed.isdecimal() and low <= int(typed) <= high):
            raise ArgumentTypeError(f"give a whole number from {low} to {high}")
        return int(typed)

    return parse


class Command(init.Command):
    help = "Run `init`, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--port", type=whole_number(1, 65535), default=8000, help="default: 8000")
        parser.add_argument("--workers", type=whole_number(1, 256), default=2, help="processes; default: 2")
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on; default: 127.0.0.1"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"], options["port"]
        try:
            # Granian shares a port with whoever has it, which would mix two sites' pages.
            socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            ).close()
        except OSError as error:
            raise Refused(f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port.") from None
        super().handle(*args, **options)
        connections.close_all()
        self.tell(f"Serving at http://{host}:{port}/")
        server = f"--interface wsgi --blocking-threads 4 --host {host} --port {port}"
        os.execv(
            sys.executable,
            [
                sys.executable,
                "-m",
                "granian",
                *server.split(),
                "--workers",
                str(options["workers"]),
                "trustindex.wsgi:application",
            ],
        )
