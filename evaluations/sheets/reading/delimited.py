"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator

from evaluations.causes import gettext_noop as _
from evaluations.separators import DECLARED, separators_of
from evaluations.separators import SEPARATORS as SEPARATORS
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.grid import Grid, gather
from evaluations.sheets.reading.problems import Place, unreadable
from evaluations.sheets.writing import restored


def read_delimited(file: File) -> Grid:
    text = re.sub(r'(?m)" +$', '"', file.text())
    rows = _rows(
        text.partition("\n")[2] if DECLARED.match(text) else text, separators_of(text)[0], file.place
    )
    return Grid.of(file.place, gather(rows, file.place), links={})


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
