"""Excel workbooks."""

import datetime
import io
import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.xml.constants import REL_NS

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.files import MAX_BYTES, File, too_large
from evaluations.sheets.reading.grid import Grid, Texts, gather
from evaluations.sheets.reading.problems import Place, Unreadable, unreadable

# Stands for a formula that no spreadsheet has calculated, as in a workbook that a script wrote.
UNCALCULATED = "=…"
_LAST_ROW = 1_048_576
_BYTES_PER_CELL = 8


@dataclass
class _Allowance:
    """The size that a workbook may still use. Shared texts and gaps count as if they were written out."""

    place: Place
    left: int = MAX_BYTES

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise too_large(self.place)


def read_workbook(file: File) -> list[Grid]:
    """The visible worksheets, or the one that the file names."""
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about formatting.
            return list(_worksheets(file))
    except Unreadable:
        raise
    except Exception as error:  # openpyxl raises whatever a damaged part happens to cause.
        raise unreadable(
            file.place, _("this is not an xlsx workbook, or it is damaged (%(detail)s)"), detail=error
        ) from None


def _worksheets(file: File) -> Iterator[Grid]:
    # zipfile never unpacks more of a part than its stated size.
    if sum(part.file_size for part in ZipFile(io.BytesIO(file.content)).infolist()) > MAX_BYTES:
        raise too_large(file.place)
    reader: Any = ExcelReader(io.BytesIO(file.content), read_only=True, data_only=True, keep_links=False)
    reader.read()
    parts = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
    if file.worksheet and file.worksheet not in parts:
        raise unreadable(
            file.place,
            _("no worksheet is called “%(name)s”; there are: %(names)s"),
            name=file.worksheet,
            names=", ".join(parts),
        )
    allowance = _Allowance(file.place)
    for sheet in reader.wb.worksheets:
        if sheet.title == file.worksheet or (not file.worksheet and sheet.sheet_state == "visible"):
            place = Place(file.name, sheet.title if len(parts) > 1 else "")
            texts = gather(_rows(sheet, allowance), place)
            grid = Grid.of(place, texts, _complete(texts, reader.archive, parts[sheet.title]))
            allowance.spend(_BYTES_PER_CELL * sum(map(len, grid.rows)))
            yield grid


def _rows(sheet: Any, allowance: _Allowance) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # The stated ones are often wrong.
    for row in sheet.iter_rows(values_only=True, max_row=_LAST_ROW):
        is_empty = row.count(None) == len(row)
        allowance.spend(len(row) // 8 + (0 if is_empty else sum(len(v) for v in row if isinstance(v, str))))
        yield [] if is_empty else [_text(value) for value in row]


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return "" if value is None else re.sub(r"(\r|_x000D_)\n?", "\n", str(value))


def _complete(texts: Texts, archive: ZipFile, part: str) -> dict[tuple[int, int], str]:
    """Adds what openpyxl's streaming mode leaves out, and returns the cells' hyperlinks.

    Its other mode makes an object for each cell of a range, so that a tiny file can exhaust memory.
    """
    relations = get_rels_path(part)  # type: ignore[no-untyped-call]
    dependents: Any = get_dependents(archive, relations) if relations in archive.namelist() else []
    targets = {relation.Id: relation.Target for relation in dependents}
    numbers, links = list(texts), {}
    for _event, element in iterparse(archive.open(part)):
        tag = element.tag.rpartition("}")[2]
        if tag == "c" and element.get("r") and (formula := element.findtext("{*}f")) is not None:
            row, column = coordinate_to_tuple(element.attrib["r"])
            if link := re.match(r'HYPERLINK\("([^"]+)"', formula, re.IGNORECASE):
                links[row, column] = link[1]
            if row in texts and not element.findtext("{*}v") and element.get("t") != "str":
                texts[row].setdefault(column, link[1] if link else UNCALCULATED)
        elif tag == "hyperlink" and (target := targets.get(element.get(f"{{{REL_NS}}}id"))):
            fragment = element.get("location")
            first = coordinate_to_tuple(element.attrib["ref"].partition(":")[0])
            links[first] = f"{target}#{fragment}" if fragment else target
        elif tag == "mergeCell" and (span := re.fullmatch(r"([A-Z]+\d+):[A-Z]+(\d+)", element.attrib["ref"])):
            _fill_down(texts, numbers, *coordinate_to_tuple(span[1]), last=int(span[2]))
        elif tag == "row":
            element.clear()
    return links


def _fill_down(texts: Texts, numbers: list[int], row: int, column: int, last: int) -> None:
    """Copies a merged cell's text into each row that it spans."""
    if text := texts.get(row, {}).get(column):
        for index in range(bisect_right(numbers, row), bisect_right(numbers, last)):
            if column in texts[numbers[index]]:
                break
            texts[numbers[index]][column] = text
