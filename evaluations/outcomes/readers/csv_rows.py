"""Splits a CSV file into rows, so that a faulty line loses only itself."""

import csv
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any, NamedTuple

from evaluations.causes import gettext_noop, notice
from evaluations.outcomes.limits import MAX_LINE_BYTES
from evaluations.outcomes.readers.batches import BATCH_SIZE
from evaluations.outcomes.readers.csv_splitting import split
from evaluations.outcomes.readers.fields import INCOMPLETE, TOO_LONG, reject_text
from evaluations.outcomes.readers.notes import Notes
from evaluations.outcomes.readers.source import Source

BAD_QUOTES = gettext_noop("line %(line)s has a misplaced or unclosed quotation mark")


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    ended: bool


class Block(NamedTuple):
    """Rows with their line numbers, and whether they had line ends. Only even rows have `columns`."""

    numbers: Sequence[int]
    rows: list[tuple[str, ...]]
    ended: bool
    columns: Sequence[Sequence[str]] = ()


def row_blocks(source: Source, to_skip: int, separator: str, width: int, notes: Notes) -> Iterator[Block]:
    """Yields the rows after the first `to_skip` lines. They should have `width` cells.

    Whole blocks are parsed at once up to the first fault. From there, rows are parsed one by one.
    """
    blocks, first = source.lines_with_ends(), to_skip + 1
    waiting: list[bytes] = []
    for block, ended in blocks:
        lines, to_skip = waiting + block[to_skip:], max(0, to_skip - len(block))
        parsed = _whole_rows(lines, first, separator, width) if ended else None
        if parsed is None:
            blocks = chain([(waiting, True), (lines[len(waiting) :], ended)], blocks)
            break
        whole, used = parsed
        yield whole
        first, waiting = first + used, lines[used:]
    else:
        blocks = iter([(waiting, True)])
    for ended, group in groupby(
        _rows(_text_lines(blocks, first, notes), separator, notes), lambda row: row.ended
    ):
        while some := list(islice(group, BATCH_SIZE)):
            yield _block([row.line for row in some], [tuple(row.cells) for row in some], ended, width)


def _block(numbers: list[int], rows: list[tuple[str, ...]], ended: bool, width: int) -> Block:
    is_even = set(map(len, rows)) == {width}
    return Block(numbers, rows, ended, list(zip(*rows, strict=True)) if is_even else ())


def _whole_rows(lines: list[bytes], first: int, separator: str, width: int) -> tuple[Block, int] | None:
    """The whole rows, and how many lines they use. None if there is a fault."""
    content, used = b"".join(lines), len(lines)
    if len(content) > MAX_LINE_BYTES:
        return None
    # The last row may go on in the next block, inside quotation marks.
    quotes, size = content.count(b'"'), len(content)
    while quotes % 2:
        used -= 1
        quotes, size = quotes - lines[used].count(b'"'), size - len(lines[used])
    try:
        if regular := split(content[:size].decode(), separator, width, first):
            numbers, columns = regular
            return Block(numbers, list(zip(*columns, strict=True)), True, columns), used
        reader = _parse(map(bytes.decode, islice(lines, used)), separator)
        rows, numbers = [], [first]
        for row in reader:
            rows.append(tuple(row))
            numbers.append(first + reader.line_num)
    except (UnicodeError, csv.Error):
        return None
    return _block(numbers[:-1], rows, True, width), used


def _parse(text: Iterator[str], separator: str) -> Any:
    return csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)


def _rows(lines: Iterator[tuple[int, str]], separator: str, notes: Notes) -> Iterator[Row]:
    """Yields the rows. A broken row is read again line by line, so a stray quote loses only one line."""
    taken: list[tuple[int, str]] = []

    def remembered() -> Iterator[str]:
        size = 0
        for number, line in lines:
            size = size + len(line) if taken else len(line)
            taken.append((number, line))
            if size > 2 * MAX_LINE_BYTES:
                raise csv.Error
            yield line

    while True:
        try:
            for cells in _parse(remembered(), separator):
                yield Row(taken[0][0], cells, taken[-1][1].endswith("\n"))
                taken.clear()
            return
        except csv.Error:
            for number, line in taken:
                ended = line.endswith("\n")
                try:
                    yield Row(number, next(_parse(iter([line]), separator)), ended)
                except csv.Error:
                    notes.reject(number, notice(BAD_QUOTES if ended else INCOMPLETE, line=number))
            taken.clear()


def _text_lines(
    blocks: Iterator[tuple[list[bytes], bool]], first: int, notes: Notes
) -> Iterator[tuple[int, str]]:
    lines = ((line[:-1], ended) for block, ended in blocks for line in block)
    for number, (line, ended) in enumerate(lines, first):
        if len(line) > MAX_LINE_BYTES:
            notes.reject(number, notice(TOO_LONG, line=number))
            continue
        try:
            yield number, line.decode() + "\n" * ended
        except UnicodeError:
            reject_text(notes, number)
