"""Small files, and what the readers make of them."""

import io

import pytest
from openpyxl import Workbook

from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.items import Items
from evaluations.sheets.reading.problems import Findings, Unreadable
from evaluations.sheets.reading.score_sheet import read_score_sheet
from tests.factories import version_spec

SCORES = "Item,Aider,Cline\nItem a1,1,0\nItem a2,1,1\nItem b1,0,0\nItem b2,1,0\n"
MARKS = {"Aider": "YYNY", "Cline": "NYNN"}


def text_file(text, name="sheet.csv", encoding="utf-8"):
    return File(name, text.encode(encoding), encoding)


def rows_of(text):
    return [
        [int(cell) if cell.isdigit() else cell or None for cell in line.split(",")]
        for line in text.splitlines()
    ]


def workbook_of(**worksheets):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, text in worksheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows_of(text):
            sheet.append(row)
    return workbook


def saved(workbook, worksheet=""):
    content = io.BytesIO()
    workbook.save(content)
    return File("book.xlsx", content.getvalue(), worksheet=worksheet)


def read_scores(file, version=None, findings=None, **options):
    findings = findings or Findings()
    file = text_file(file) if isinstance(file, str) else file
    specs = read_score_sheet(file, Items(version or version_spec(), {}), findings, **options)
    findings.refuse_if_any()
    return specs


def marks(file, version=None, **options):
    scheme = (version or version_spec()).scheme()
    return {
        spec.agent.name: scheme.pack({check.item: check.answer for check in spec.checks})
        for spec in read_scores(file, version, **options)
    }


def problems(read, *args, **options):
    """Each as "B3: cause"."""
    with pytest.raises(Unreadable) as refusal:
        read(*args, **options)
    return [f"{p.place.column}{p.place.row or ''}: {p.cause}" for p in refusal.value.problems]
