from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluations.sheets.reading.methodology_sheet import read_methodology_sheet
from evaluations.sheets.reading.problems import Findings, Unreadable
from tests.factories import version_spec
from tests.sheets.files import SCORES, problems, saved, text_file, workbook_of

SHEET = """Axis,Item,Definition
Record,Keeps a log,It logs.
Record,Gives a verdict,It says.
Asking,Asks first,It asks.
"""
OUTLINE = {"Record": ["Keeps a log", "Gives a verdict"], "Asking": ["Asks first"]}


def read(file, earlier=()):
    return read_methodology_sheet(text_file(file) if isinstance(file, str) else file, earlier, Findings())


def outline(file):
    return {axis.title: [item.title for item in axis.items] for axis in read(file)}


def each_row(change):
    return "\n".join(",".join(change(at, line.split(","))) for at, line in enumerate(SHEET.splitlines()))


SAME_AS_CLEAN = {
    "title and semicolons": "My checklist, 2024\n\n" + SHEET.replace(",", ";"),
    "details above": "Name,My index\nVersion,2\n" + SHEET,
    "group on its first row": SHEET.replace("Record,Gives", ",Gives"),
    "group on a row of its own": "Axis,Item\nRecord,\n,Keeps a log\n,Gives a verdict\nAsking\n,Asks first",
    "rows out of order": "Axis,Item\nRecord,Keeps a log\nAsking,Asks first\nRECORD,Gives a verdict",
    "columns reversed": each_row(lambda at, cells: cells[::-1]),
    "subdomain first": each_row(lambda at, cells: [f"Part {at}" if at else "Subdomain", *cells]),
    "numbered under Item": each_row(lambda at, cells: [f"A{at}" if at else "Item", *cells]).replace(
        "Axis,Item", "Axis,Question"
    ),
    "unfamiliar headings": SHEET.replace("Axis,Item,Definition", "Bereich,Kriterium,Erklärung"),
    "Korean headings": SHEET.replace("Axis,Item,Definition", "영역,평가 항목,설명"),
    "total and footnote": SHEET + "Total,3,\n\nSource: our survey",
}


@pytest.mark.parametrize("text", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(text):
    assert outline(text) == OUTLINE


REFUSED = {
    "repeated": (SHEET + "Asking,keeps-a-log,Again", "B5: “keeps-a-log” repeats row 2"),
    "no name": (SHEET + "Asking,,It does.", "B5: the item has no name"),
    "no letters": (SHEET + "Asking,???,It does.", "B5: “???” cannot be a name"),
    "a spreadsheet's error": (SHEET + "Asking,#REF!,It does.", "B5: “#REF!” cannot be a name"),
    "too long": (SHEET + f"Asking,{'long ' * 101},It does.", "B5: “title” is longer than 500"),
    "no first axis": (SHEET.replace("Record,Keeps", ",Keeps"), "A2: the item has no axis"),
    "between two axes": (SHEET.replace("Asking", ",Stops,It stops.\nAsking"), "A4: the item has no axis"),
    "unquoted comma": (SHEET + "Asking,Reads, then asks,It does.", "D5: “It does.” has no heading"),
    "no header": (SHEET.partition("\n")[2], "A1: no header names the columns"),
    "bare list": ("Keeps a log\nAsks first", "A1: no header names the columns"),
    "header only": ("Axis,Item\n", ": there are no items"),
    "sections or items": (
        "Item,Definition\nRecord,\nLogs,It logs.\nAsking,\nAsks,It asks.",
        "A2: “Record” may be an axis",
    ),
    "weights by item": ("Axis,Item,Weight\nRecord,Logs,1\nRecord,Says,2", "C3: a weight belongs to an axis"),
    "too many": (
        "Item\n" + "".join(f"Check {n}\n" for n in range(501)),
        ": the sheet has more than the limit of 500",
    ),
}


@pytest.mark.parametrize(("text", "expected"), REFUSED.values(), ids=REFUSED)
def test_a_faulty_sheet_is_refused_with_the_place_and_the_cause(text, expected):
    assert problems(read, text)[0].startswith(expected)


def test_a_plain_list_makes_one_axis():
    assert outline('My list\nItem\nLogs; always\n"Asks, first"\nStops\nUndoes') == {
        "Checklist": ["Logs; always", "Asks, first", "Stops", "Undoes"]
    }


def test_five_hundred_items_are_allowed():
    assert len(read("Item\n" + "".join(f"Check {n}\n" for n in range(500)))[0].items) == 500


def test_criteria_ids_and_weights_are_read_from_their_columns():
    [axis] = read(
        "ID,Axis,Weight,Item,Yes when,Not enough,N/A when,Notes,Link 1,Reference 1\n"
        "rec.log,Record,2,Logs,Always,A screen,No runs,Be strict,https://a.example/,A paper"
    )
    assert (axis.id, axis.weight) == ("record", 2)
    assert axis.items[0].model_dump() == {
        "id": "rec.log",
        "title": "Logs",
        "yes_when": "Always",
        "not_enough": "A screen",
        "not_applicable_when": "No runs",
        "notes": "Be strict\n\nA paper\nhttps://a.example/",
        "trial": "",
    }


def test_ids_come_from_names_in_any_script_and_are_kept_from_earlier_versions():
    [axis] = read(
        "No.,Axis,Item\n1,AXIS A,기록 보관\n2,AXIS A,item-B2\n3,AXIS A,C\n4,AXIS A,C++", [version_spec()]
    )
    assert (axis.id, [item.id for item in axis.items]) == ("a", ["기록-보관", "b.2", "c", "c-2"])


def test_a_workbooks_items_are_found_beside_its_scores_and_with_merged_groups():
    workbook = workbook_of(About="Read me\nNotes", Scores=SCORES, Items=SHEET)
    workbook["Items"].merge_cells("A2:A3")
    assert outline(saved(workbook)) == OUTLINE


CELLS = [
    "",
    "",
    "1",
    "?",
    "Axis",
    "Item",
    "ID",
    "Weight",
    "Definition",
    "Total",
    "Record",
    "Logs",
    "Asks",
    "* 1",
]


@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=6))
def test_any_jumble_is_read_or_refused(rows):
    with suppress(Unreadable):
        assert all(outline("\n".join(map(",".join, rows))).values())
