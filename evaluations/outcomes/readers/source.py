"""A file as UTF-8 bytes: its beginning, its lines or the whole, within the limits."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from evaluations.causes import gettext_noop
from evaluations.outcomes.limits import MAX_FILE_BYTES, MAX_LINE_BYTES
from evaluations.outcomes.notices import BadInput

# Small enough that a block's attempts stay in the processor's cache.
BLOCK_BYTES = 2**17
_LONE_RETURN = re.compile(rb"\r(?!\n)")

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
        if not self.is_utf8:
            blocks = (text.encode() for text in codecs.iterdecode(blocks, self.encoding))
        try:
            yield next(blocks, b"").removeprefix(codecs.BOM_UTF8)
            yield from blocks
        except UnicodeError:
            raise self.wrong_encoding() from None

    @property
    def is_utf8(self) -> bool:
        return codecs.lookup(self.encoding).name == "utf-8"

    def wrong_encoding(self) -> BadInput:
        return BadInput(WRONG_ENCODING, file=self.name, encoding=self.encoding)

    def _stored_blocks(self) -> Iterator[bytes]:
        with self.path.open("rb") as file:
            while block := file.read(BLOCK_BYTES):
                self.bytes_read = file.tell()
                yield block

    def head(self) -> bytes:
        """The beginning of the file: a hundred lines or more, or a few of the greatest length."""
        head, lines = bytearray(), 0
        for block in self.blocks():
            head += block
            lines += block.count(b"}\n")
            if len(head) > 4 * MAX_LINE_BYTES or (lines > 100 and len(head) >= 2**16):
                break
        return bytes(head)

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
        for lines, ended in self.lines_with_ends():
            yield [line[:-1] for line in lines], ended

    def lines_with_ends(self) -> Iterator[tuple[list[bytes], bool]]:
        """Like `line_blocks`, but quicker: every line ends with a newline, even if it had none."""
        rest, after_return = b"", False
        for block in self.blocks():
            if after_return:
                block = block.removeprefix(b"\n")
            after_return = block.endswith(b"\r")
            if b"\r" in block:
                block = _LONE_RETURN.sub(b"\n", block).replace(b"\r", b"")
            if not (lines := io.BytesIO(block).readlines()):
                continue
            is_ended = lines[0].endswith(b"\n")
            lines[0] = rest + (lines[0] if len(rest) <= MAX_LINE_BYTES else b"\n" * is_ended)
            rest = b"" if block.endswith(b"\n") else lines.pop()
            if lines:
                yield lines, True
        if rest:
            yield [rest + b"\n"], False
