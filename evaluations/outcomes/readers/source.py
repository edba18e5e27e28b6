"""A file as UTF-8 bytes: its beginning, its lines or the whole, within the limits."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from evaluations.causes import gettext_noop
from evaluations.outcomes.limits import MAX_FILE_BYTES, MAX_LINE_BYTES
from evaluations.outcomes.notices import BadInput

# Small enough that a block's attempts stay in the processor's cache.
BLOCK_BYTES = 2**17

TOO_LARGE = gettext_noop("%(file)s holds more than the limit of 500 MB.")
WRONG_ENCODING = gettext_noop(
    "%(file)s is not %(encoding)s text. Name its encoding, such as cp949 or utf-16."
)
UNKNOWN_ENCODING = gettext_noop("There is no text encoding called %(encoding)s.")


@dataclass
class Source:
    path: Path
    name: str
    encoding: str = "utf-8"
    bytes_read: int = 0

    def blocks(self) -> Iterator[bytes]:
        try:
            "a".encode(self.encoding)
        except (LookupError, ValueError):
            raise BadInput(UNKNOWN_ENCODING, encoding=self.encoding) from None
        blocks = self._stored_blocks()
        if codecs.lookup(self.encoding).name != "utf-8":
            blocks = (text.encode() for text in codecs.iterdecode(blocks, self.encoding))
        try:
            yield next(blocks, b"").removeprefix(codecs.BOM_UTF8)
            yield from blocks
        except UnicodeError:
            raise self.wrong_encoding() from None

    def wrong_encoding(self) -> BadInput:
        return BadInput(WRONG_ENCODING, file=self.name, encoding=self.encoding)

    def _stored_blocks(self) -> Iterator[bytes]:
        with self.path.open("rb") as file:
            while block := file.read(BLOCK_BYTES):
                self.bytes_read = file.tell()
                yield block

    def head(self) -> bytes:
        """The beginning of the file: enough to hold a few lines of the greatest length."""
        head = b""
        for block in self.blocks():
            head += block
            if len(head) > 4 * MAX_LINE_BYTES:
                break
        return head

    def check_size(self) -> None:
        """Refuses a file that is too large to be held in memory."""
        if self.path.stat().st_size > MAX_FILE_BYTES:
            raise BadInput(TOO_LARGE, file=self.name)

    def text(self) -> str:
        self.check_size()
        try:
            return b"".join(self.blocks()).decode()
        except UnicodeError:
            raise self.wrong_encoding() from None

    def line_blocks(self) -> Iterator[tuple[list[bytes], bool]]:
        """Lists of lines without their ends, each with whether those lines had ends.

        A line past the limit is cut short, though still past it, and is always first in its list.
        """
        rest, after_return = b"", False
        for block in self.blocks():
            if after_return:
                block = block.removeprefix(b"\n")
            after_return = block.endswith(b"\r")
            if b"\r" in block:
                block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            lines = block.split(b"\n")
            lines[0] = rest + lines[0] if len(rest) <= MAX_LINE_BYTES else rest
            rest = lines.pop()
            if lines:
                yield lines, True
        if rest:
            yield [rest], False
