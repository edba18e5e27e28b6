"""Looks into the room from outside: its files, its processes, and how full it is.

The agent can put anything there, so no link is followed and nothing there is run.
"""

import contextlib
import os
import stat
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path

from evaluations.lab.limits import RECORD_BYTES

WRITABLE = ("/home", "/work", "/tmp", "/dev/shm")
FOLDERS = (*WRITABLE, "/proc")


class View:
    def __init__(self, handles: Mapping[str, int]) -> None:
        self._handles = handles

    def files(self, pattern: str) -> dict[str, bytes]:
        """The plain files that match an absolute path, in which `*` stands for part of one name."""
        top, *parts = Path(pattern).parts[1:]
        found, room_left = {}, RECORD_BYTES
        for path, handle in _walk(self._handles[f"/{top}"], f"/{top}", parts):
            with open(handle, "rb", closefd=False) as file:
                found[path] = file.read(room_left)
            room_left -= len(found[path])
        return found

    def runs(self, words: str) -> bool:
        """Whether a process has exactly this command line."""
        wanted = words.replace(" ", "\0").encode() + b"\0"
        return wanted in self._of_processes("[0-9]*/cmdline")

    def working(self) -> bool:
        """Whether anything in the room is using the processor or the disk, or waiting for them."""
        states = (line.rpartition(b") ")[2][:1] for line in self._of_processes("[0-9]*/task/*/stat"))
        return any(state in (b"R", b"D") for state in states)

    def bytes_and_files(self) -> tuple[int, int]:
        usage = [os.statvfs(self._handles[folder]) for folder in WRITABLE]
        return (
            sum((disk.f_blocks - disk.f_bfree) * disk.f_frsize for disk in usage),
            sum(disk.f_files - disk.f_ffree for disk in usage),
        )

    def _of_processes(self, pattern: str) -> Iterator[bytes]:
        for _, handle in _walk(self._handles["/proc"], "", pattern.split("/")):
            with contextlib.suppress(OSError):
                yield os.read(handle, 4096)


def _walk(folder: int, path: str, parts: list[str]) -> Iterator[tuple[str, int]]:
    """Opens each matching plain file in turn. What vanishes meanwhile is passed over."""
    part, *rest = parts
    try:
        names = [name for name in os.listdir(folder) if fnmatchcase(name, part)] if "*" in part else [part]
    except OSError:
        return
    for name in sorted(names):
        try:
            handle = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
        except OSError:
            continue
        try:
            mode = os.fstat(handle).st_mode
            if rest and stat.S_ISDIR(mode):
                yield from _walk(handle, f"{path}/{name}", rest)
            elif not rest and stat.S_ISREG(mode):
                yield f"{path}/{name}", handle
        except (ProcessLookupError, FileNotFoundError):
            continue
        finally:
            os.close(handle)
