import io
from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZipFile

from hypothesis import given
from hypothesis import strategies as st

from evaluations.sheets.reading.files import MAX_BYTES, File
from evaluations.sheets.reading.grid import column_letter
from evaluations.sheets.reading.problems import Findings, Unreadable
from tests.sheets.files import MARKS, SCORES, marks, problems, read_scores, saved, workbook_of

REPORT = "Item,Answer,Note,Evidence\na.1,1,Both logged,Guide\na.2,1,,\nb.1,0,,\nb.2,0,,"


def rewritten(file, old, new):
    """With its worksheet's XML edited, to get what Excel writes and openpyxl does not."""
    content = io.BytesIO()
    with ZipFile(io.BytesIO(file.content)) as source, ZipFile(content, "w", ZIP_DEFLATED) as target:
        assert old in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, part.replace(old, new) if name.endswith("sheet1.xml") else part)
    return File(file.name, content.getvalue())


def test_numbers_and_booleans_are_answers():
    workbook = workbook_of(Scores=SCORES)
    workbook["Scores"]["B2"], workbook["Scores"]["C2"] = True, 0.0
    assert marks(saved(workbook)) == MARKS


def test_a_formula_counts_by_its_saved_result():
    file = saved(workbook_of(Scores=SCORES + "Total,=SUM(B2:B5),1"))
    assert marks(rewritten(file, b"</f><v />", b"</f><v>3</v>")) == MARKS
    assert problems(marks, rewritten(file, b"</f><v />", b"</f><v>4</v>"))[0].startswith("B6: the total")


def test_a_formula_with_no_saved_result_is_named():
    findings = Findings()
    read_scores(saved(workbook_of(Scores=SCORES + "Total,=SUM(B2:B5),1")), findings=findings)
    assert "row 6, column B: this formula has no saved result" in str(findings.notices[0])
    file = saved(workbook_of(Scores=SCORES.replace("a2,1", "a2,=B2")))
    assert problems(marks, file)[0].startswith("B3: this formula has no saved result")


def test_the_worksheet_with_the_answers_is_found():
    workbook = workbook_of(
        About="Read me", Items="Item\nItem a1\nItem a2\nItem b1\nItem b2", Scores=SCORES, Old=SCORES
    )
    workbook["Old"].sheet_state = "hidden"
    assert marks(saved(workbook)) == MARKS


def test_between_two_worksheets_of_answers_the_user_chooses():
    workbook = workbook_of(May=SCORES.replace("1,0", "0,0"), June=SCORES)
    assert problems(marks, saved(workbook))[0].endswith("of: May, June")
    assert marks(saved(workbook, "June")) == MARKS
    assert problems(marks, saved(workbook, "July")) == [
        ": no worksheet is called “July”; there are: May, June"
    ]


def test_merged_cells_and_hyperlinks_come_along():
    workbook = workbook_of(Report=REPORT)
    sheet = workbook["Report"]
    sheet.merge_cells("C2:C3")
    sheet["D2"].hyperlink = "https://a.example/guide"
    sheet["D4"] = '=HYPERLINK("https://a.example/faq","FAQ")'
    checks = read_scores(saved(workbook), agent="Aider")[0].checks
    assert [check.note for check in checks[:2]] == ["Both logged\n\nEvidence: Guide", "Both logged"]
    assert [link.url for check in checks for link in check.evidence] == [
        "https://a.example/guide",
        "https://a.example/faq",
    ]


def test_wrong_dimensions_and_a_vast_merged_range_do_no_harm():
    file = rewritten(saved(workbook_of(Scores=SCORES)), b'ref="A1:C5"', b'ref="A1:B2"')
    merged = b'</sheetData><mergeCells><mergeCell ref="D1:XFD1048576"/></mergeCells>'
    assert marks(rewritten(file, b"</sheetData>", merged)) == MARKS


def test_a_workbook_that_unpacks_to_too_much_is_refused():
    bomb = rewritten(saved(workbook_of(Scores=SCORES)), b"</sheetData>", b" " * MAX_BYTES + b"</sheetData>")
    assert len(bomb.content) < 100_000
    assert problems(marks, bomb) == [": it holds more than the limit of 20 MB"]


def test_a_small_workbook_of_vast_empty_rows_is_refused():
    wide = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(10, 20_000))
    file = rewritten(saved(workbook_of(Scores=SCORES)), b"</sheetData>", wide + b"</sheetData>")
    assert problems(marks, file) == [": it holds more than the limit of 20 MB"]


def test_entities_and_other_formats_are_refused():
    entities = b'<!DOCTYPE worksheet [<!ENTITY a "aaaa">]><worksheet '
    assert (
        "damaged"
        in problems(marks, rewritten(saved(workbook_of(Scores=SCORES)), b"<worksheet ", entities))[0]
    )
    assert "save it as xlsx" in problems(marks, File("old.xls", b"\xd0\xcf\x11\xe0\xa1\xb1"))[0]


@given(st.integers(0, 4000), st.binary(max_size=4))
def test_a_damaged_workbook_is_read_right_or_refused(at, damage):
    content = saved(workbook_of(Scores=SCORES)).content
    with suppress(Unreadable):
        assert marks(File("book.xlsx", content[:at] + damage + content[at + 4 :])) == MARKS


def test_columns_are_named_as_a_spreadsheet_names_them():
    assert list(map(column_letter, [1, 26, 27, 52, 702, 703])) == ["A", "Z", "AA", "AZ", "ZZ", "AAA"]
