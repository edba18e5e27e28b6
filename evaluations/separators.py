"""Which character separates the cells of a CSV file."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

# On a tie the first wins: prose has commas in it more often than tabs.
SEPARATORS = "\t;,|"
# Excel reads a first line such as "sep=;".
DECLARED = re.compile(r'(?i)"?sep=([^\n"])"? *\r?\n')
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 500_000


def separators_of(text: str) -> list[str]:
    """The possible separators, with the likeliest first."""
    if declared := DECLARED.match(text):
        return [declared[1]]
    return sorted(SEPARATORS, key=lambda candidate: _fit(text, candidate), reverse=True)


def _fit(text: str, separator: str) -> tuple[int, int, bool]:
    """Scores a separator by the rows that it splits, and splits alike. csv.Sniffer fails on titles."""
    widths = []
    rows = csv.reader(io.StringIO(text[:_SAMPLE_CHARACTERS]), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):  # The reader reports it, with its place.
        for row in islice((row for row in rows if re.search(r"\w", "".join(row))), _SAMPLE_ROWS):
            widths.append(len(row))
    split = Counter(width for width in widths if width > 1)
    if 3 * split.total() <= len(widths):
        return 0, 0, separator == ","
    return 1000 * split.total() // len(widths), max(split.values()), False
