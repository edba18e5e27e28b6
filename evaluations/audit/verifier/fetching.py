"""Fetching over HTTP, so that a fault on the way is never taken for a fault in the log."""

import io
import time
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from email.utils import parsedate_to_datetime
from gzip import GzipFile
from http.client import HTTPException, HTTPResponse, InvalidURL
from itertools import islice
from ssl import SSLCertVerificationError
from typing import IO, Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from ledger.errors import Refused

CHUNK = 1 << 16
TIMEOUT_SECONDS = 60
PAUSES_SECONDS = (0.5, 1.0, 2.0)
LONGEST_PAUSE_SECONDS = 30
PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
HEADERS = {"User-Agent": "trustindex-verify", "Accept-Encoding": "gzip"}


class Absent(Refused):
    """The source has no such file."""


class Unfetched(Refused):
    """A file did not arrive. `pause` is the least wait before another try, or None if none would help."""

    def __init__(self, url: str, cause: object, pause: float | None = 0) -> None:
        super().__init__(f"Cannot fetch {url}: {cause}.")
        self.pause = pause


class _WholeReply(io.RawIOBase):
    """Raises at the end of a reply that is shorter than it said. `HTTPResponse` just ends."""

    def __init__(self, response: HTTPResponse) -> None:
        self.response = response

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self.response.readinto(buffer)
        if not count and self.response.length:
            raise EOFError
        return count


@contextmanager
def fetched(url: str) -> Iterator[IO[bytes]]:
    """Opens an address once, and decodes the reply."""
    try:
        with urlopen(Request(url, headers=HEADERS), timeout=TIMEOUT_SECONDS) as response:
            content = io.BufferedReader(_WholeReply(response), CHUNK)
            encoding = response.headers.get("Content-Encoding", "").strip().lower()
            if encoding in ("gzip", "x-gzip"):
                yield io.BufferedReader(GzipFile(fileobj=content), CHUNK)
            elif encoding in ("", "identity"):
                yield content
            else:
                raise Unfetched(url, f"it came as “{encoding[:40]}”, and only gzip was asked for", None)
    except HTTPError as error:
        error.close()
        # Object stores answer 403 for a file that they lack.
        if error.code in (403, 404):
            raise Absent(f"Cannot fetch {url}: HTTP {error.code}.") from None
        pause = _asked_pause(error.headers.get("Retry-After", "")) if error.code in PASSING_STATUSES else None
        raise Unfetched(url, f"HTTP {error.code}", pause) from None
    except EOFError:
        raise Unfetched(url, "the reply was cut short") from None
    except (OSError, HTTPException, ValueError, zlib.error) as error:
        cause = getattr(error, "reason", error)
        is_lasting = isinstance(cause, InvalidURL | SSLCertVerificationError)
        raise Unfetched(url, cause, None if is_lasting else 0) from None


def _asked_pause(retry_after: str) -> float:
    """The seconds that a `Retry-After` header asks for, as a number or as a date."""
    try:
        if retry_after.strip().isdecimal():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0


def retried(fetch: Callable[[], Iterable[bytes]]) -> Generator[bytes]:
    """Yields what `fetch` does. After a passing fault it fetches again, and goes on where it stopped."""
    given = 0
    for pause in (*PAUSES_SECONDS, None):
        try:
            for piece in islice(fetch(), given, None):
                given += 1
                yield piece
            return
        except Unfetched as fault:
            if pause is None or fault.pause is None or fault.pause > LONGEST_PAUSE_SECONDS:
                raise
            time.sleep(max(pause, fault.pause))
