"""Rows as files that a spreadsheet opens right, with no cell that runs as a formula."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterable

# What OWASP lists as starting a formula, with the full-width forms that East Asian Excel accepts.
# Apostrophes before them are matched too, so that `restored` undoes `defused` exactly.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def defused(text: str) -> str:
    """Puts an apostrophe before text that would run as a formula, so that it shows as text."""
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text


def restored(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. Numbers stay numbers, and None is an empty cell."""
    return BOM_UTF8 + more_csv_bytes(rows)


def more_csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Further rows for a file that `csv_bytes` began."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [defused(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode()
