"""Appends whole lines to a ledger that others may be writing to, and accounts for runs that never ended.

While a run lasts, a locked note in a hidden folder beside the ledger holds the line to write should its
recorder die. The system drops the lock of a dead process, and that is how the next recorder knows.
"""

import fcntl
import json
import mmap
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import Any

from trustindex_base.errors import Refused


def encoded(line: dict[str, Any]) -> bytes:
    text = json.dumps(line, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return text.encode(errors="replace") + b"\n"


class OpenRun:
    """A run that has begun. `if_killed` is the line to write if the recorder dies, and needs a `run` id."""

    def __init__(self, path: Path, if_killed: dict[str, Any]) -> None:
        self._path = path.resolve()
        self._folder = self._path.with_name(f".{self._path.name}.running")
        self._note_path = self._folder / if_killed["run"]
        with self._locked() as ledger:
            _check_format(ledger, path)
            self._settle_killed_runs(ledger)
            self._folder.mkdir(exist_ok=True)
            self._note = FileIO(self._note_path, "x")
            fcntl.flock(self._note, fcntl.LOCK_EX)
            self._note.write(encoded(if_killed))
            os.fsync(self._note.fileno())

    def finish(self, line: dict[str, Any]) -> None:
        with self._note, self._locked() as ledger:
            _append(ledger, encoded(line))
            # The check itself may have cleaned the folder.
            with suppress(OSError):
                self._note_path.unlink()
                self._folder.rmdir()

    @contextmanager
    def _locked(self) -> Iterator[FileIO]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileIO(self._path, "a+") as ledger:
                fcntl.flock(ledger, fcntl.LOCK_EX)
                yield ledger
        except OSError as error:
            raise Refused(f"Cannot write to {self._path}: {error.strerror}.") from error

    def _settle_killed_runs(self, ledger: FileIO) -> None:
        for path in sorted(self._folder.glob("*"), key=lambda path: path.stat().st_mtime_ns):
            with path.open("rb") as note:
                try:
                    fcntl.flock(note, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    continue
                line = note.read()
                # The recorder may have died before its check began, or after writing its own verdict.
                if line.endswith(b"\n") and not _has_run(ledger, path.name):
                    _append(ledger, line)
                path.unlink()


def _check_format(ledger: FileIO, path: Path) -> None:
    head = os.pread(ledger.fileno(), 2**16, 0).removeprefix(b"\xef\xbb\xbf").strip()
    if len(head) > 1 and not re.search(rb'^\{ *"', head, re.MULTILINE):
        raise Refused(f"{path} is not a JSON Lines ledger, so nothing was run or added.")


def _has_run(ledger: FileIO, run: str) -> bool:
    """Whether the ledger has this run's line. The id is a line's last key, so half a line does not count."""
    if not os.fstat(ledger.fileno()).st_size:
        return False
    with mmap.mmap(ledger.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return content.rfind(b'"run":"%s"}' % os.fsencode(run)) >= 0


def _append(ledger: FileIO, line: bytes) -> None:
    size = os.fstat(ledger.fileno()).st_size
    if size and os.pread(ledger.fileno(), 1, size - 1) != b"\n":
        line = b"\n" + line
    try:
        while line:
            line = line[ledger.write(line) :]
        os.fsync(ledger.fileno())
    except OSError:
        ledger.truncate(size)
        raise
