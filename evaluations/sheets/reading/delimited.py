"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.grid import Grid, gather
from evaluations.sheets.reading.problems import Place, unreadable
from evaluations.sheets.writing import restored

# On a tie the first wins: prose has commas in it more often than tabs.
SEPARATORS = "\t;,|"
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 500_000


def read_delimited(file: File) -> Grid:
    text = re.sub(r'(?m)" +$', '"', file.text())
    if declared := re.match(r'(?i)"?sep=([^\n"])"? *\n', text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda candidate: _fit(text, candidate))
    return Grid.of(file.place, gather(_rows(text, separator, file.place), file.place), links={})


def _fit(text: str, separator: str) -> tuple[int, int, bool]:
    """How many rows it splits, then how many alike. csv.Sniffer is misled by a title and by prose."""
    widths = []
    rows = csv.reader(io.StringIO(text[:_SAMPLE_CHARACTERS]), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):  # `_rows` reports it, with its place.
        for row in islice((row for row in rows if re.search(r"\w", "".join(row))), _SAMPLE_ROWS):
            widths.append(len(row))
    split = Counter(width for width in widths if width > 1)
    if 3 * split.total() <= len(widths):
        return 0, 0, separator == ","
    return 1000 * split.total() // len(widths), max(split.values()), False


def _rows(text: str, separator: str, place: Place) -> Iterator[list[str]]:
    number = 1
    try:
        # Strict, or a stray quotation mark would swallow the rows after it.
        for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True):
            yield [restored(cell) for cell in row] if "'" in "".join(row) else row
            number += 1
    except csv.Error as error:
        raise unreadable(
            place._replace(row=number),
            _("a quotation mark is out of place or never closed, or a cell is too long (%(detail)s)"),
            detail=error,
        ) from None
