"""Rows of text as a workbook that is pleasant to fill in."""

import io
from collections.abc import Mapping, Sequence

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

_NARROWEST, _WIDEST = 12, 45
_TEXT_FORMAT = "@"


def xlsx_bytes(
    rows: Sequence[Sequence[str]], *, choices: Mapping[str, Sequence[str]], roomy: Sequence[str]
) -> bytes:
    """By the first row's headings, `choices` gives drop-down lists, and `roomy` the columns to write in."""
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, texts in enumerate(zip(*rows, strict=True), start=1):
        for row, text in enumerate(texts, start=1):
            cell = sheet.cell(row, number, text or None)
            # openpyxl would take text that starts with = for a formula, and Excel would once it is edited.
            cell.data_type, cell.number_format, cell.alignment = "s", _TEXT_FORMAT, wrapped
        sheet.cell(1, number).font = Font(bold=True)
        letter, heading = get_column_letter(number), texts[0]
        longest = _WIDEST if heading in roomy else max(map(len, texts)) + 2
        sheet.column_dimensions[letter].width = min(max(longest, _NARROWEST), _WIDEST)
        if heading in choices:
            listed = DataValidation(type="list", formula1=f'"{",".join(choices[heading])}"', allow_blank=True)
            listed.add(f"{letter}2:{letter}{len(rows)}")
            sheet.add_data_validation(listed)
    sheet.freeze_panes = "A2"
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()
