"""A site in its own folder, run through the real `trustindex` command."""

import contextlib
import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import requests

BIN = Path(sys.executable).parent
STARTUP = Path(__file__).parent / "startup"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with contextlib.suppress(requests.ConnectionError):
            if result := condition():
                return result
        time.sleep(0.1)
    raise AssertionError(f"gave up waiting for {what}")


def stop(process, how=signal.SIGKILL):
    """With all its children."""
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, how)
    process.wait()


class Site(contextlib.AbstractContextManager):
    def __init__(self, folder, programs=BIN, source=None, **settings):
        self.folder, self.programs = Path(folder), programs
        ours = ("TRUSTINDEX_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment = {**inherited, "TRUSTINDEX_DATA_DIR": str(self.folder / "data"), **settings}
        self.use_source(source)
        self.log = self.folder / "output.log"
        self.processes = []

    def __exit__(self, *details):
        for process in self.processes:
            stop(process)

    def use_source(self, folder):
        """Later commands run the source in `folder` or, with None, the installed one."""
        self.environment["PYTHONPATH"] = os.pathsep.join(map(str, filter(None, [folder, STARTUP])))

    def run(self, *words, status=0):
        command = [self.programs / "trustindex", *map(str, words)]
        done = subprocess.run(command, env=self.environment, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def start(self, program, *words):
        with self.log.open("a") as log:
            process = subprocess.Popen(
                [self.programs / program, *map(str, words)],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        self.processes.append(process)
        return process

    def serve(self, *options):
        """Returns the server's root address, once it answers."""
        port = free_port()
        server = self.start("trustindex", "serve", "--port", port, *options)
        url = f"http://127.0.0.1:{port}"
        wait_for(lambda: server.poll() is not None or requests.get(f"{url}/healthz").ok, "the server")
        assert server.poll() is None, self.log.read_text()
        return url


def password_in(output):
    return re.search(r"password: (\S+)", output)[1]
