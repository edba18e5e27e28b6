"""Where a log is read from: an exported folder, a mirror of one, or a live site."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from evaluations.audit.verifier.fetching import CHUNK, Absent, fetched, retried
from ledger.errors import Invalid, Refused
from ledger.moved import moved_names

CHECKPOINT, KEY, BODIES, SCORES = "checkpoint", "key", "bodies.jsonl", "scores.json"
# For a file that is read whole, or one line of any other: a hostile server must not fill the memory.
MAX_BYTES = 128 << 20

moved_names(__name__, TIMEOUT_SECONDS="evaluations.audit.verifier.fetching:TIMEOUT_SECONDS")


class Source(ABC):
    """A place to read a log's files from. `size` asks a live site for a file as it was at that size."""

    @abstractmethod
    def open(self, path: str, size: int | None = None) -> AbstractContextManager[IO[bytes]]: ...

    def read(self, path: str, size: int | None = None) -> bytes:
        with self.open(path, size) as file:
            data = bytearray()
            while chunk := file.read(CHUNK):
                data += chunk
                if len(data) > MAX_BYTES:
                    raise Invalid(f"{path} is larger than {MAX_BYTES >> 20} MB.")
        return bytes(data)

    def lines(self, path: str, size: int) -> Generator[bytes]:
        """A file's lines. Each has its line feed, unless it was cut short."""
        with self.open(path, size) as file:
            yield from iter(partial(file.readline, MAX_BYTES), b"")

    def partial_tiles(self) -> Iterable[str]:
        """The paths of all partial tiles, including those of earlier checkpoints, if they can be listed."""
        return ()


class Folder(Source):
    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise Refused(f"{root} is not a folder. Give an exported folder, or a site's https:// address.")
        self.root = root

    @contextmanager
    def open(self, path: str, size: int | None = None) -> Iterator[IO[bytes]]:
        if not (self.root / path).is_file():
            raise Absent(f"{path} is missing from {self.root}.")
        try:
            with (self.root / path).open("rb", CHUNK) as file:
                yield file
        except OSError as error:
            raise Refused(f"Cannot read {self.root / path}: {error.strerror}.") from None

    def partial_tiles(self) -> Iterable[str]:
        return sorted(path.relative_to(self.root).as_posix() for path in self.root.glob("tile/**/*.p/[0-9]*"))


class Site(Source):
    def __init__(self, address: str) -> None:
        self._base = f"{address.rstrip('/')}/log/"
        try:
            self.read(CHECKPOINT)
        except Absent:
            # A mirror serves the folder at its own address.
            self._base = self._base.removesuffix("log/")

    def open(self, path: str, size: int | None = None) -> AbstractContextManager[IO[bytes]]:
        return fetched(self._base + path + ("" if size is None else f"?size={size}"))

    def read(self, path: str, size: int | None = None) -> bytes:
        read_once = super().read
        return b"".join(retried(lambda: [read_once(path, size)]))

    def lines(self, path: str, size: int) -> Generator[bytes]:
        # It goes on by lines and not by bytes, as a redaction between two tries changes a line's length.
        return retried(partial(super().lines, path, size))


def source_at(place: str) -> Source:
    return Site(place) if place.lower().startswith(("http://", "https://")) else Folder(Path(place))
