"""Keeps a stream's lines in the database, a block at a time, so that none of this needs much memory."""

import zlib
from collections.abc import Iterable, Iterator

from evaluations.outcomes.models import Batch, Block, Stream
from evaluations.outcomes.streams.lines import Span, marks, redacted

BLOCK_BYTES = 2**18


def _packed(lines: list[bytes]) -> bytes:
    return zlib.compress(b"\n".join(lines), 1)


def _blocks(stream_id: int, first: int, last: int) -> Iterator[tuple[int, list[bytes]]]:
    """Yields blocks of lines, with one query each, so that a slow download holds no cursor open."""
    blocks = Block.objects.filter(stream=stream_id)
    for start in blocks.filter(first__range=(first, last)).order_by("first").values_list("first", flat=True):
        yield start, zlib.decompress(blocks.values_list("content", flat=True).get(first=start)).split(b"\n")


def read_lines(stream_id: int, first: int, last: int) -> Iterator[bytes]:
    """Yields stored lines. `first` and `last` must be the ends of batches."""
    for _, lines in _blocks(stream_id, first, last):
        yield from lines


def as_file(stream_id: int, first: int, last: int) -> Iterator[bytes]:
    for _, lines in _blocks(stream_id, first, last):
        yield b"\n".join(lines) + b"\n"


def batch_file(batch: Batch) -> Iterator[bytes]:
    return as_file(batch.stream_id, batch.first, batch.last)


def file_of_entry(seq: int) -> Iterator[bytes]:
    for batch in Batch.objects.filter(entry=seq).only("stream", "first", "total"):
        yield from batch_file(batch)


def stage_lines(stream: Stream, lines: Iterable[bytes]) -> None:
    """Writes lines after the stream's last, in short transactions. They count once `Stream.lines` grows."""
    first = stream.lines + 1
    for block in _in_blocks(lines):
        stream.blocks.create(first=first, last=first + len(block) - 1, content=_packed(block))
        first += len(block)


def _in_blocks(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    block, size = [], 0
    for line in lines:
        block.append(line)
        size += len(line)
        if size >= BLOCK_BYTES:
            yield block
            block, size = [], 0
    if block:
        yield block


def drop_staged_lines(stream: Stream) -> None:
    stream.refresh_from_db(fields=["lines"])
    stream.blocks.filter(first__gt=stream.lines).delete()


def erase_texts(stream: Stream, spans: list[Span]) -> None:
    marked = marks(spans, stream.lines)
    for first, last in stream.blocks.filter(last__lte=stream.lines).values_list("first", "last"):
        if 1 in marked[first : last + 1]:
            lines = enumerate(read_lines(stream.pk, first, last), first)
            kept = [redacted(line) if marked[number] else line for number, line in lines]
            stream.blocks.filter(first=first).update(content=_packed(kept))
