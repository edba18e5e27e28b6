"""Writing a file so that it appears whole or not at all. It needs no Django."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ledger.errors import Refused


@contextmanager
def whole_file(path: Path, *, private: bool = False, durable: bool = True) -> Iterator[BinaryIO]:
    """Opens a draft that replaces `path` when the block ends well, and is deleted otherwise.

    Only its owner can read a `private` file. A `durable` one is on the disk before it gets its name.
    """
    draft = path.parent / f".{path.name[:50]}.{os.urandom(8).hex()}"
    draft.touch(mode=0o600 if private else 0o666, exist_ok=False)
    try:
        with draft.open("wb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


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
