"""Runs a command to its end, passing its output on and keeping the last of it."""

import codecs
import os
import selectors
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from trustindex_base.secrets import Masker

# As a shell and `timeout` report them.
TIMED_OUT, CANNOT_RUN, NOT_FOUND, SIGNALLED = 124, 126, 127, 128

FORWARDED = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
GRACE_SECONDS = 2.0
POLL_SECONDS = 0.05
KEPT_CHARACTERS = 2**17
PIPE_BYTES = 2**20


class Ending(NamedTuple):
    """How a check ended. `output` is masked; if the command was stopped, its last line says why."""

    status: int
    output: str


def run_check(command: list[str], *, timeout: float | None) -> Ending:
    with _catching_signals() as caught:
        try:
            # In a session of its own, whatever it starts can be stopped with it.
            child = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
            )
        except FileNotFoundError:
            return Ending(NOT_FOUND, f"command not found: {command[0]}")
        except OSError as error:
            return Ending(CANNOT_RUN, f"cannot run {command[0]}: {error.strerror}")
        with child:
            output = _Output(child)
            deadline = time.monotonic() + (timeout or float("inf"))
            while child.poll() is None and not caught and time.monotonic() < deadline:
                output.pump()
            overdue = child.poll() is None and not caught
            if caught or overdue:
                _stop(child, caught[0] if caught else signal.SIGTERM, output)
            text = output.finish()
    if overdue:
        return Ending(TIMED_OUT, f"{text}\ntimed out after {timeout:g} seconds")
    if caught or child.returncode < 0:
        number = caught[0] if caught else -child.returncode
        return Ending(SIGNALLED + number, f"{text}\nkilled by signal {_signal_name(number)}")
    return Ending(child.returncode, text)


@contextmanager
def _catching_signals() -> Iterator[list[int]]:
    caught: list[int] = []
    # A signal that is being ignored, as under nohup, stays ignored.
    heeded = [number for number in FORWARDED if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, lambda number, _: caught.append(number)) for number in heeded}
    try:
        yield caught
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _signal_name(number: int) -> str:
    return next((known.name for known in signal.Signals if known == number), str(number))


def _stop(child: subprocess.Popen[bytes], number: int, output: "_Output") -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, number)
        deadline = time.monotonic() + GRACE_SECONDS
        while child.poll() is None and time.monotonic() < deadline:
            output.pump()
        os.killpg(child.pid, signal.SIGKILL)


class _Output:
    """Joins a command's two outputs by whole lines, so that one never splits a secret in the other."""

    def __init__(self, child: subprocess.Popen[bytes]) -> None:
        self._child = child
        self._mask = Masker()
        self._kept = ""
        self._unfinished = {1: "", 2: ""}
        self._decoders = {target: codecs.getincrementaldecoder("utf-8")("replace") for target in (1, 2)}
        self._pipes = selectors.SelectSelector()
        for target, pipe in ((1, child.stdout), (2, child.stderr)):
            if pipe:
                self._pipes.register(pipe, selectors.EVENT_READ, target)

    def pump(self, patience: float = POLL_SECONDS) -> None:
        if not self._pipes.get_map():
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(patience)
            return
        for key in sorted((key for key, _ in self._pipes.select(patience)), key=lambda key: key.data):
            if data := os.read(key.fd, PIPE_BYTES):
                self._keep(key.data, data)
                # The verdict must be recorded even if nobody reads the output any more.
                with suppress(OSError):
                    while data:
                        data = data[os.write(key.data, data) :]
            else:
                self._pipes.unregister(key.fileobj)

    def finish(self) -> str:
        """Takes what is waiting, but does not wait for processes that the command left running."""
        self.pump(patience=0)
        return (self._kept + "\n".join(filter(None, self._unfinished.values()))).strip()

    def _keep(self, target: int, data: bytes) -> None:
        text = self._mask(self._unfinished[target] + self._decoders[target].decode(data))
        lines, newline, unfinished = text.rpartition("\n")
        self._kept = (self._kept + lines + newline)[-KEPT_CHARACTERS:]
        self._unfinished[target] = unfinished[-KEPT_CHARACTERS:]
