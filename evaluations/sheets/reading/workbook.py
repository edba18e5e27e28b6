"""Excel workbooks."""

import datetime
import io
import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring, iterparse
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.xml.constants import REL_NS

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.files import MAX_BYTES, File, too_large
from evaluations.sheets.reading.grid import MAX_CELLS, MAX_SIDE, Grid, Texts, gather, too_big
from evaluations.sheets.reading.grid import UNCALCULATED as UNCALCULATED
from evaluations.sheets.reading.problems import Place, Unreadable, unreadable

_LAST_ROW = 1_048_576
_BYTES_PER_CELL = 8
_TRUE, _FALSE = ("1", "true"), ("0", "false")
# A column narrower than this, in characters, or a row lower, in points, shows nothing.
_LEAST_SIZES = {"width": 0.5, "ht": 2}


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
    # A script cannot calculate formulas, and asks the spreadsheet to. openpyxl takes this for the default.
    stated = fromstring(reader.archive.read(reader.parser.workbook_part_name)).find("{*}calcPr")
    settings = {} if stated is None else stated.attrib
    recalculates = settings.get("fullCalcOnLoad") in _TRUE or settings.get("calcCompleted") in _FALSE
    for sheet in reader.wb.worksheets:
        if sheet.title == file.worksheet or (not file.worksheet and sheet.sheet_state == "visible"):
            place = Place(file.name, sheet.title if len(parts) > 1 else "")
            markup = _Markup(sheet, gather(_rows(sheet, allowance), place), recalculates)
            grid = markup.grid(place, reader.archive, parts[sheet.title])
            allowance.spend(_BYTES_PER_CELL * sum(map(len, grid.rows)))
            yield replace(grid, may_be_stale=markup.has_formulas and settings.get("calcMode") == "manual")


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


@dataclass
class _Markup:
    """Adds to a worksheet's `texts` what openpyxl's streaming mode leaves out.

    Its other mode makes an object for each cell of a range, so that a tiny file can exhaust memory.
    """

    sheet: Any
    texts: Texts
    recalculates: bool
    links: dict[tuple[int, int], str] = field(default_factory=dict)
    unchecked: set[tuple[int, int]] = field(default_factory=set)
    struck: set[tuple[int, int]] = field(default_factory=set)
    has_formulas: bool = False

    def grid(self, place: Place, archive: ZipFile, part: str) -> Grid:
        relations = get_rels_path(part)  # type: ignore[no-untyped-call]
        dependents: Any = get_dependents(archive, relations) if relations in archive.namelist() else []
        targets = {relation.Id: relation.Target for relation in dependents}
        hidden_rows: set[int] = set()
        hidden_spans, merged, row = [], [], 0
        for _event, element in iterparse(archive.open(part)):
            tag = element.tag.rpartition("}")[2]
            if tag == "c" and element.get("r"):
                self._read_cell(element)
            elif tag == "hyperlink" and (target := targets.get(element.get(f"{{{REL_NS}}}id"))):
                fragment = element.get("location")
                first = coordinate_to_tuple(element.attrib["ref"].partition(":")[0])
                self.links[first] = f"{target}#{fragment}" if fragment else target
            elif tag == "mergeCell" and (
                span := re.fullmatch(r"([A-Z]+\d+):[A-Z]+(\d+)", element.attrib["ref"])
            ):
                merged.append((*coordinate_to_tuple(span[1]), int(span[2])))
            elif tag == "col" and _is_hidden(element, "width"):
                hidden_spans.append(range(int(element.attrib["min"]), int(element.attrib["max"]) + 1))
            elif tag == "row":
                row = int(float(element.get("r", row + 1)))
                if row in self.texts and _is_hidden(element, "ht"):
                    hidden_rows.add(row)
                element.clear()
        texts = dict(sorted(self.texts.items()))
        numbers, columns = list(texts), {column for cells in texts.values() for column in cells}
        if (
            max(len(texts), len(columns), len(hidden_spans)) > MAX_SIDE
            or len(texts) * len(columns) > MAX_CELLS
        ):
            raise too_big(place)
        for top, column, last in merged:
            _fill_down(texts, numbers, top, column, last)
        return replace(
            Grid.of(place, texts, self.links),
            unchecked=frozenset(self.unchecked),
            struck=frozenset(self.struck),
            hidden_rows=frozenset(hidden_rows),
            hidden_columns=frozenset(c for c in columns if any(c in span for span in hidden_spans)),
        )

    def _read_cell(self, element: Element) -> None:
        formula, style = element.findtext("{*}f"), int(element.get("s") or 0)
        if formula is None and not style:
            return
        row, column = place = coordinate_to_tuple(element.attrib["r"])
        if style and (text := self.texts.get(row, {}).get(column)):
            styled = ReadOnlyCell(self.sheet, row, column, None, "n", style)
            if element.get("t", "n") == "n":
                self.texts[row][column] = _with_zeros(text, styled.number_format or "")
            if styled.font.strike:
                self.struck.add(place)
        if formula is None:
            return
        self.has_formulas = True
        if link := re.match(r'HYPERLINK\("([^"]+)"', formula, re.IGNORECASE):
            self.links[place] = link[1]
        saved = element.findtext("{*}v") or ""
        # Some scripts save 0 for every formula.
        if saved in ("", "0") if self.recalculates else not saved and element.get("t") != "str":
            self.texts.setdefault(row, {})[column] = link[1] if link else UNCALCULATED
        elif self.recalculates and not link:
            self.unchecked.add(place)


def _is_hidden(element: Element, size: str) -> bool:
    return element.get("hidden") in _TRUE or float(element.get(size) or "inf") < _LEAST_SIZES[size]


def _with_zeros(text: str, number_format: str) -> str:
    """A number with the final zeros that its format shows, such as version 1.10. Nothing is rounded."""
    # A format may also hold words, a colour or a locale, as in "v"0.00.
    digits = re.sub(r'"[^"]*"|\[[^]]*]|[\\_*].', "", number_format).strip()
    number = re.fullmatch(r"(\d+)(?:\.(\d+))?", text)
    shown = re.match(r"[#,?0]*\.(0+)(?![0%E])", digits)
    return f"{number[1]}.{(number[2] or '').ljust(len(shown[1]), '0')}" if number and shown else text


def _fill_down(texts: Texts, numbers: list[int], row: int, column: int, last: int) -> None:
    """Copies a merged cell's text into each row that it spans."""
    if text := texts.get(row, {}).get(column):
        for index in range(bisect_right(numbers, row), bisect_right(numbers, last)):
            if column in texts[numbers[index]]:
                break
            texts[numbers[index]][column] = text
