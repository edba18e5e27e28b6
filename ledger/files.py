"""Writing a file so that it appears whole or not at all. It needs no Django."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ledger.errors import Refused

DRAFT_SUFFIX = ".trustindex-draft"


@contextmanager
def whole_file(path: Path, *, private: bool = False, durable: bool = True) -> Iterator[BinaryIO]:
    """Opens a draft that replaces `path` when the block ends well, and is deleted otherwise.

    Only its owner can read a `private` file. A `durable` one is on the disk before it gets its name.
    Writing a private file also deletes the drafts that killed processes left in its folder.
    """
    if private:
        delete_abandoned_drafts(path.parent)
    with _held_draft(path, 0o600 if private else 0o666) as draft:
        with draft.open("wb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def _held_draft(path: Path, mode: int) -> Iterator[Path]:
    """Makes an empty draft, and locks it to show that its writer is alive."""
    while True:
        draft = path.parent / f".{path.name[:50]}.{os.urandom(8).hex()}{DRAFT_SUFFIX}"
        with _locked(draft, os.O_CREAT | os.O_EXCL, mode) as is_ours:
            # Before it was locked, another process may have taken it for abandoned.
            if is_ours and draft.exists():
                try:
                    yield draft
                finally:
                    draft.unlink(missing_ok=True)
                return


def delete_abandoned_drafts(folder: Path, pattern: str = f".*{DRAFT_SUFFIX}") -> None:
    for draft in folder.glob(pattern):
        with suppress(OSError), _locked(draft) as is_abandoned:
            if is_abandoned:
                draft.unlink()


@contextmanager
def _locked(path: Path, flags: int = 0, mode: int = 0o600) -> Iterator[bool]:
    """Locks a file without waiting. Gives False if another writer holds it."""
    handle = os.open(path, os.O_RDWR | flags, mode)
    if sys.platform == "win32":
        # Windows will not delete a file that is being written, or rename one that is open.
        os.close(handle)
        yield True
        return
    import fcntl

    is_free = True
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Any other error is from a file system that has no locks.
            is_free = not isinstance(error, BlockingIOError)
        yield is_free
    finally:
        os.close(handle)


def write_whole(path: Path, content: bytes, *, make_folder: bool = True) -> None:
    """Writes a command's output file. Raises `Refused` if it cannot."""
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        # A device or a pipe, such as /dev/stdout, must not be replaced.
        with (
            path.open("wb") if path.is_char_device() or path.is_fifo() else whole_file(path.resolve()) as file
        ):
            file.write(content)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from None
