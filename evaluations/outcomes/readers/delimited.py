"""The ledger's keys as the columns of a CSV file."""

import csv
from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from evaluations.causes import gettext_noop
from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.limits import MAX_LINE_BYTES
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers import spellings
from evaluations.outcomes.readers.batches import Batch
from evaluations.outcomes.readers.csv_columns import TOTALS as TOTALS
from evaluations.outcomes.readers.csv_columns import read_columns
from evaluations.outcomes.readers.csv_rows import BAD_QUOTES as BAD_QUOTES
from evaluations.outcomes.readers.csv_rows import Row, row_blocks
from evaluations.outcomes.readers.fields import INCOMPLETE, KEYS, Fields, known_key
from evaluations.outcomes.readers.selection import NO_SELECTION, Selection, keys_of
from evaluations.outcomes.readers.source import Source
from evaluations.separators import SEPARATORS as SEPARATORS
from evaluations.separators import separators_of

MAX_TITLE_LINES = 50
MAX_HEADER_BYTES = 2**16
VERDICTS = spellings.YES | spellings.NO
# A task may have such a name too, so these rows are not left out.
SUMMARIES = (*TOTALS, "totals", "sum", "average", "avg", "mean", "overall", "총계", "평균")

NO_VERDICTS = gettext_noop(
    "%(file)s has a task column but no column called %(column)s. Its columns are: %(keys)s. "
    "Name the verdict's with --passed-field."
)
COLUMN_TWICE = gettext_noop("%(file)s has more than one column called %(column)s.")
TOTAL_ROW = gettext_noop("line %(line)s is a row of totals, not an attempt")
MAYBE_TOTAL = gettext_noop(
    "The last row, “%(task)s” on line %(line)s, counts as an attempt. If it sums up the others, delete it."
)
TOO_MANY_CELLS = gettext_noop("line %(line)s has more cells than the header")


class Header(NamedTuple):
    line: int
    separator: str
    columns: list[str]
    # The names of the task's and the verdict's columns, where the user named others.
    task: str = "task"
    passed: str = "passed"


def find_header(head: bytes, file: str, selection: Selection = NO_SELECTION) -> Header | None:
    task, passed = selection.task_field or "task", selection.passed_field or "passed"
    with_task = [header for header in _first_rows(head) if _column(header, task)]
    header = next((header for header in with_task if _column(header, passed)), None)
    if header is None:
        if with_task:
            keys = keys_of(dict.fromkeys(with_task[0].columns))
            raise BadInput(NO_VERDICTS, file=file, column=passed, keys=keys)
        return None
    header = header._replace(task=_column(header, task), passed=_column(header, passed))
    for key in sorted({*KEYS, header.task, header.passed}):
        if header.columns.count(key) > 1:
            raise BadInput(COLUMN_TWICE, file=file, column=key)
    return header


def likely_header(head: bytes) -> dict[str, None]:
    """The columns of a file that looks like CSV, for a message. They are those of the first widest row."""
    rows = _first_rows(head)
    widest = max((row.columns for row in rows), key=len, default=[])
    is_table = len(widest) > 1 and sum(len(row.columns) == len(widest) for row in rows) > 1
    return dict.fromkeys(widest) if is_table and all(widest[:2]) and "".join(widest).isprintable() else {}


def _first_rows(head: bytes) -> list[Header]:
    """The first lines, split by each possible separator."""
    lines = [line.decode(errors="replace") for line in head[:MAX_HEADER_BYTES].splitlines()[:MAX_TITLE_LINES]]
    return [
        Header(number, separator, [known_key(cell.lstrip("\ufeff").strip()) for cell in cells])
        for separator in separators_of("\n".join(lines))
        for number, line in enumerate(lines, 1)
        for cells in csv.reader([line], delimiter=separator, skipinitialspace=True)
    ]


def _column(header: Header, path: str) -> str:
    """The column that a path names, or in whose JSON it begins. Empty if there is none."""
    wanted = spellings.word(path)
    exact = (column for column in header.columns if spellings.word(column) == wanted)
    outer = (
        column for column in header.columns if column and wanted.startswith(f"{spellings.word(column)}.")
    )
    return path if path in header.columns else next(exact, "") or next(outer, "")


def read(source: Source, fields: Fields, header: Header, keep_unknown: bool = True) -> Iterator[Batch]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))
    by_columns = not (keep_unknown or fields.selection.task_field or fields.selection.passed_field)
    last_task, last_line = "", 0
    blocks = row_blocks(source, header.line, header.separator, len(header.columns), fields.notes)
    for numbers, rows, ended, columns in blocks:
        is_quick = by_columns and ended and columns
        attempts = read_columns(columns, numbers, header.columns, fields) if is_quick else None
        if attempts is None:
            attempts, kept = [], []
            for row in map(Row, numbers, rows, repeat(ended)):
                try:
                    attempt = _attempt(row, header, fields)
                except BadInput as fault:
                    fields.notes.reject(row.line, fault.notice)
                    continue
                if attempt is not None:
                    attempts.append(attempt)
                    kept.append(row)
            numbers, rows = [row.line for row in kept], [tuple(row.cells) for row in kept]
        if attempts:
            last_task, last_line = attempts[-1].task, numbers[-1]
        yield Batch(attempts, numbers, rows)
    if spellings.word(last_task).rstrip(":") in SUMMARIES:
        fields.notes.warn(MAYBE_TOTAL, task=last_task, line=last_line)


def _attempt(row: Row, header: Header, fields: Fields) -> Attempt | None:
    cells = [cell.strip() for cell in row.cells]
    if any(cells[len(header.columns) :]):
        raise BadInput(TOO_MANY_CELLS, line=row.line)
    values = {column: cell for column, cell in zip(header.columns, cells, strict=False) if cell and column}
    task, verdict = (spellings.word(values.get(column, "")) for column in (header.task, header.passed))
    header_again = (task, verdict) == (spellings.word(header.task), spellings.word(header.passed))
    if not any(cells) or header_again:
        return None
    if task in TOTALS and (verdict not in VERDICTS or fields.selection.threshold is not None):
        raise BadInput(TOTAL_ROW, line=row.line)
    if not row.ended and (len(cells) <= header.columns.index(header.passed) or _is_cut_short(verdict)):
        raise BadInput(INCOMPLETE, line=row.line)
    return fields.attempt(values, row.line)


def _is_cut_short(verdict: str) -> bool:
    return bool(verdict) and verdict not in VERDICTS and any(word.startswith(verdict) for word in VERDICTS)
