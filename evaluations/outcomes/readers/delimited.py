"""The ledger's keys as the columns of a CSV file."""

import csv
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from evaluations.causes import gettext_noop
from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.limits import MAX_LINE_BYTES
from evaluations.outcomes.notices import BadInput, notice
from evaluations.outcomes.readers import spellings
from evaluations.outcomes.readers.batches import BATCH_SIZE, Batch
from evaluations.outcomes.readers.fields import INCOMPLETE, KEYS, NOT_TEXT, TOO_LONG, Fields
from evaluations.outcomes.readers.notes import Notes
from evaluations.outcomes.readers.source import Source
from evaluations.separators import SEPARATORS as SEPARATORS
from evaluations.separators import separators_of

MAX_TITLE_LINES = 50
MAX_HEADER_BYTES = 2**16
VERDICTS = spellings.YES | spellings.NO
TOTALS = ("total", "grand total", "합계")

NO_VERDICTS = gettext_noop("%(file)s has a task column but no column called passed.")
COLUMN_TWICE = gettext_noop("%(file)s has more than one column called %(column)s.")
BAD_QUOTES = gettext_noop("line %(line)s has a misplaced or unclosed quotation mark")
TOTAL_ROW = gettext_noop("line %(line)s is a row of totals, not an attempt")
TOO_MANY_CELLS = gettext_noop("line %(line)s has more cells than the header")


class Header(NamedTuple):
    line: int
    separator: str
    columns: list[str]


class _Row(NamedTuple):
    line: int
    cells: list[str]
    ended: bool


def find_header(head: bytes, file: str) -> Header | None:
    lines = head[:MAX_HEADER_BYTES].splitlines()[:MAX_TITLE_LINES]
    candidates = [
        Header(number, separator, _columns(cells))
        for separator in separators_of(b"\n".join(lines).decode(errors="replace"))
        for number, line in enumerate(lines, 1)
        for cells in csv.reader([line.decode(errors="replace")], delimiter=separator, skipinitialspace=True)
    ]
    with_task = [header for header in candidates if "task" in header.columns]
    header = next((header for header in with_task if "passed" in header.columns), None)
    if with_task and not header:
        raise BadInput(NO_VERDICTS, file=file)
    for key in sorted(KEYS):
        if header and header.columns.count(key) > 1:
            raise BadInput(COLUMN_TWICE, file=file, column=key)
    return header


def _columns(cells: list[str]) -> list[str]:
    words = (spellings.word(cell.lstrip("\ufeff")) for cell in cells)
    return [word if word in KEYS else cell.strip() for word, cell in zip(words, cells, strict=True)]


def read(source: Source, fields: Fields, header: Header) -> Iterator[Batch]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))
    rows = _rows(source, header, fields.notes)
    while some := list(islice(rows, BATCH_SIZE)):
        attempts, numbers, lines = [], [], []
        for row in some:
            try:
                attempt = _attempt(row, header, fields)
            except BadInput as fault:
                fields.notes.reject(row.line, fault.notice)
                continue
            if attempt is not None:
                attempts.append(attempt)
                numbers.append(row.line)
                lines.append("\0".join(row.cells).encode())
        yield Batch(attempts, numbers, lines)


def _attempt(row: _Row, header: Header, fields: Fields) -> Attempt | None:
    cells = [cell.strip() for cell in row.cells]
    if any(cells[len(header.columns) :]):
        raise BadInput(TOO_MANY_CELLS, line=row.line)
    values = {column: cell for column, cell in zip(header.columns, cells, strict=False) if cell and column}
    verdict = spellings.word(values.get("passed", ""))
    header_again = verdict == "passed" and spellings.word(values.get("task")) == "task"
    if not any(cells) or header_again:
        return None
    if spellings.word(values.get("task")) in TOTALS and verdict not in VERDICTS:
        raise BadInput(TOTAL_ROW, line=row.line)
    if not row.ended and (len(cells) <= header.columns.index("passed") or _is_cut_short(verdict)):
        raise BadInput(INCOMPLETE, line=row.line)
    return fields.attempt(values, row.line)


def _is_cut_short(verdict: str) -> bool:
    return bool(verdict) and verdict not in VERDICTS and any(word.startswith(verdict) for word in VERDICTS)


def _rows(source: Source, header: Header, notes: Notes) -> Iterator[_Row]:
    """Yields the rows. A broken row is read again line by line, so a stray quote loses only one line."""
    lines = _text_lines(source, header, notes)
    taken: list[tuple[int, str]] = []

    def remembered() -> Iterator[str]:
        size = 0
        for number, line in lines:
            size = size + len(line) if taken else len(line)
            taken.append((number, line))
            if size > 2 * MAX_LINE_BYTES:
                raise csv.Error
            yield line

    def parse(text: Iterator[str]) -> Iterator[list[str]]:
        return csv.reader(text, delimiter=header.separator, skipinitialspace=True, strict=True)

    while True:
        try:
            for cells in parse(remembered()):
                yield _Row(taken[0][0], cells, taken[-1][1].endswith("\n"))
                taken.clear()
            return
        except csv.Error:
            for number, line in taken:
                ended = line.endswith("\n")
                try:
                    yield _Row(number, next(parse(iter([line]))), ended)
                except csv.Error:
                    notes.reject(number, notice(BAD_QUOTES if ended else INCOMPLETE, line=number))
            taken.clear()


def _text_lines(source: Source, header: Header, notes: Notes) -> Iterator[tuple[int, str]]:
    lines = ((line, ended) for block, ended in source.line_blocks() for line in block)
    for number, (line, ended) in islice(enumerate(lines, 1), header.line, None):
        if len(line) > MAX_LINE_BYTES:
            notes.reject(number, notice(TOO_LONG, line=number))
            continue
        try:
            yield number, line.decode() + "\n" * ended
        except UnicodeError:
            notes.reject(number, notice(NOT_TEXT, line=number))
