import pytest

from evaluations.sheets.reading.grid import Cell
from evaluations.sheets.reading.references import read_references
from tests.sheets.files import marks, problems, read_scores

REPORT = """Indicator,Definition,Notes,Disclosure,References,Score,Justification,New disclosure?
Item a1,Is it?,Of the item,We log it.,"https://a.example/1;
https://a.example/2",1,It is logged.,No
Item a2,Is it?,Of the item,,Told to us by mail,1,,Yes
Item b1,Is it?,Of the item,,,0,Nothing found.,No
Item b2,Is it?,Of the item,,javascript:alert(1),0,,No
"""


def test_a_report_brings_its_justifications_disclosures_and_references():
    [spec] = read_scores(REPORT, agent="Aider")
    assert [(check.answer, check.note, [link.url for link in check.evidence]) for check in spec.checks] == [
        ("Y", "It is logged.\n\nDisclosure: We log it.", ["https://a.example/1", "https://a.example/2"]),
        ("Y", "References: Told to us by mail", []),
        ("N", "Nothing found.", []),
        ("N", "References: javascript:alert(1)", []),
    ]


def test_another_column_of_yes_and_no_never_stands_in_for_faulty_scores():
    text = "Item,Score,Verified\nItem a1,2,Y\nItem a2,3,Y\nItem b1,2,N\nItem b2,0,Y"
    assert problems(marks, text, agent="Aider")[0].startswith("B2: “2” is not an answer")


def test_a_korean_report_is_read_by_its_headings():
    text = "번호,항목,결과,근거,출처\n1,a.1,O,문서에 있음,https://a.example/\n2,a.2,X,,\n3,b.1,X,,\n4,b.2,O,,"
    first = read_scores(text, agent="가람")[0].checks[0]
    assert (first.answer, first.note, first.evidence[0].url) == ("Y", "문서에 있음", "https://a.example/")


def test_notes_beside_an_agents_column_are_that_agents():
    text = "Item,Aider,Aider notes,Cline\na.1,Y,In the log,N\na.2,Y,,N\nb.1,Y,,N\nb.2,Y,,N"
    assert [spec.checks[0].note for spec in read_scores(text)] == ["In the log", ""]


@pytest.mark.parametrize(
    ("text", "urls", "says_more"),
    [
        ("https://a.example/1,https://a.example/2", ["https://a.example/1", "https://a.example/2"], False),
        (
            "1. https://a.example/x,y;z \n 2. http://b.example",
            ["https://a.example/x,y;z", "http://b.example"],
            False,
        ),
        ("See the guide (https://a.example/Agent_(AI)).", ["https://a.example/Agent_(AI)"], True),
        ("[guide](https://a.example/g)", ["https://a.example/g"], True),
        (
            "https://old.example/2020/https://a.example/",
            ["https://old.example/2020/https://a.example/"],
            False,
        ),
        ("-", [], False),
    ],
)
def test_links_are_picked_out_of_a_cell(text, urls, says_more):
    links, prose = read_references(Cell(text, 1, 1))
    assert ([link["url"] for link in links], prose) == (urls, text if says_more else "")
