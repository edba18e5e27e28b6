import csv
import datetime
import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluations.sheets.reading.files import MAX_BYTES, File
from evaluations.sheets.reading.items import Items, read_name_map
from evaluations.sheets.reading.problems import MAX_PROBLEMS, Findings, Unreadable
from tests.factories import version_spec
from tests.sheets.files import MARKS, SCORES, marks, problems, read_scores, text_file

TURNED = "Agent,Item a1,Item a2,Item b1,Item b2\nAider,1,1,0,1\nCline,0,1,0,0\n"
SPELLINGS = {
    "Y": ["Y", "yes", "TRUE", "1", "1.0", "O", "예"],
    "N": ["n", "No", "false", "0", "0,0", "X", "아니요"],
    "-": ["N/A", "NA", "해당 없음"],
}


def with_column(*cells, first=False, text=SCORES):
    pairs = zip(text.splitlines(), cells, strict=True)
    return "\n".join(f"{cell},{line}" if first else f"{line},{cell}" for line, cell in pairs)


SAME_AS_CLEAN = {
    "semicolons": SCORES.replace(",", ";"),
    "tabs": SCORES.replace(",", "\t"),
    "mark and CRLF": "\ufeff" + SCORES.replace("\n", "\r\n"),
    "old Mac line ends": SCORES.replace("\n", "\r"),
    "declared separator": "sep=;\n" + SCORES.replace(",", ";"),
    "title with commas": "Scores, May, 2024\n\n" + SCORES.replace(",", ";"),
    "two header rows": ",Agents,\n" + SCORES,
    "empty rows and columns": "\n,,,\n" + SCORES.replace("\n", ",,\n,,,\n"),
    "names typed loosely": SCORES.replace("Item a1", " ITEM-A1 ").replace("Item b2", "b.2"),
    "header that is an item's name": SCORES.replace("Item,", "Item b1,"),
    "no heading over the items": SCORES.replace("Item,", ","),
    "header repeated": SCORES.replace("Item b1", "Item,Aider,Cline\nItem b1"),
    "section rows": SCORES.replace("Item a1", "Axis a,,\nItem a1").replace("Item b1", "Axis b\nItem b1"),
    "footnote": SCORES + "\nGraded in May\n",
    "total row": SCORES + "TOTAL:,3,1",
    "total on top": SCORES.replace("Item a1", "합계,3,1\nItem a1"),
    "percentages": SCORES + "Total (%),75%,25.0%\nAverage,0.75,0.25\nRank,1,2",
    "subtotals": SCORES.replace("Item b1", "Subtotal,2,1\nItem b1") + "Axis b total,1/2,0/2",
    "total column": with_column("Total", 1, 2, 0, 1),
    "total column headed Score": with_column("Score", 1, 2, 0, 1, text=SCORES),
    "row numbers": with_column("Pos", 1, 2, 3, 4, first=True),
    "axis and total label": with_column("Domain", "A", "", "B", "", first=True) + "\nTotal,,3,1",
    "an index from 0": with_column("", 0, 1, 2, 3, first=True),
    "weights": with_column("Weight", 1, 1, 1, 1),
    "a flag": with_column("New this year?", "yes", "no", "no", "no"),
    "notes": with_column("Notes", "n/a", "", "see docs", "no"),
    "prose under any heading": with_column("Why it matters", *["Because users rely on it"] * 3, "N/A"),
    "turned": TURNED,
    "turned under a title": "Scores of May\n,Axis a,,Axis b,\n" + TURNED + "* as shipped",
    "turned with totals": with_column("Total", 3, 1, text=TURNED) + "\nTotal,1,2,0,1,4",
    "turned with names last": "Total,Item a1,Item a2,Item b1,Item b2,Agent\n3,1,1,0,1,Aider\n1,0,1,0,0,Cline",
    "turned with ranks and notes": with_column(
        "Notes", "Good", "Poor", first=True, text=with_column("Rank", 1, 2, text=TURNED)
    ),
}


@pytest.mark.parametrize("text", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(text):
    assert marks(text) == MARKS


REFUSED = {
    "blank": (SCORES.replace("a2,1,1", "a2,1,"), "C3: the answer is blank"),
    "blank first row": (SCORES.replace("a1,1,0", "a1,,"), "B2: the answer is blank"),
    "half a point": (SCORES.replace("b1,0", "b1,0.5"), "B4: “0.5” is part of a point"),
    "mistyped": (SCORES.replace("b2,1,0", "b2,1,yse"), "C5: “yse” is not an answer"),
    "after an empty row": (SCORES.replace("Item b2,1", "\nItem b2,2"), "B6: “2” is not an answer"),
    "in a turned sheet": (TURNED.replace("Cline,0,1", "Cline,0,?"), "C3: “?” is not an answer"),
    "repeated row": (SCORES + "item A1,1,0", "A6: “Item a1” is answered twice: also at A2"),
    "repeated agent": (SCORES.replace("Cline", "AIDER"), "C1: “AIDER” is given twice"),
    "missing row": (
        SCORES.replace("Item b1,0,0\n", ""),
        ": items of methodology 1.0 with no answer (1): “Item b1”",
    ),
    "unknown name": (
        SCORES.replace("Item b1", "Iten b1"),
        "A4: no item is called “Iten b1”; nearest: “Item b1”",
    ),
    "unknown first name": (SCORES.replace("Item a1", "Other"), "A2: no item is called “Other”"),
    "nameless row": (SCORES + ",3,1", "A6: the item has no name"),
    "wrong total": (SCORES + "Total,3,2", "C6: the total is given as “2”, but 1 of its 4 answers are Y"),
    "a count beside a percentage": (SCORES + "Total,3,25", "C6: the total"),
    "wrong total column": (with_column("Sum", 1, 2, 1, 1), "D4: the total"),
    "wrong subtotal": (SCORES + "Axis a,2,2", "C6: the total"),
    "agent with no answers": (with_column("Goose", "", "", "", ""), "D1: every answer for “Goose” is blank"),
    "agent with one answer": (with_column("Goose", "Y", "", "", ""), "D3: the answer is blank"),
    "agent with stars": (with_column("Goose", "★", "☆", "★", "★"), "D2: “★” is not an answer"),
    "agent mostly mistyped": (with_column("Goose", "Yess", "Nope", "Yess", "N"), "D2: “Yess”"),
    "agent on another scale": (with_column("Goose", 0, 3, 2, 5), "D3: “3”"),
    "mistyped agent with a heading's name": (with_column("Code", 1, 1, "", 0), "D4: the answer is blank"),
    "nameless agent": (with_column("", 1, 1, 0, 1), "D1: these answers have no agent’s name"),
    "terminal codes": (SCORES.replace("Cline", "\x1b[31mCline"), "C1: “\x1b[31mCline” cannot be a name"),
    "no header": (SCORES.partition("\n")[2], "A1: there is no header"),
    "header only": ("Item,Aider\n", ": there are no items below the header"),
    "another methodology": ("Thing,Aider\nOther,1\n", ": no cell names an item of methodology 1.0"),
    "empty": ("\n,,\n", ": the file is empty"),
    "stray quote": (SCORES.replace("Item a2", '"Item a2'), "3: a quotation mark"),
    "NUL": (SCORES.replace("a2", "a2\0"), "83: this is not UTF-8 text"),
    "report with no agent": (
        "Item,Score\nItem a1,1\n",
        "B1: the column “Score” makes this one agent’s report",
    ),
    "id beside another's name": (
        with_column("ID", "a.2", "a.1", "b.1", "b.2"),
        "A2: “Item a1” and “a.2” are different",
    ),
}


@pytest.mark.parametrize(("text", "expected"), REFUSED.values(), ids=REFUSED)
def test_a_faulty_sheet_is_refused_with_the_place_and_the_cause(text, expected):
    assert problems(marks, text)[0].startswith(expected)


def test_all_problems_are_listed_at_once_up_to_a_limit():
    assert [problem[:2] for problem in problems(marks, SCORES.replace(",0", ",2"))] == [
        "B4",
        "C2",
        "C4",
        "C5",
    ]
    assert len(problems(marks, SCORES + "Other,1,1\n" * 300)) == MAX_PROBLEMS


def test_a_column_that_is_left_out_is_named():
    findings = Findings()
    read_scores(with_column("Owner", *["the platform team"] * 4), findings=findings)
    assert list(map(str, findings.notices)) == ["sheet.csv, row 1, column D: “Owner” was left out"]


def test_a_known_agent_is_never_taken_for_a_description():
    text = with_column("Goose", *["not graded as yet"] * 4)
    assert problems(marks, text, known={"Goose": "goose"}.get)[0].startswith("D2")


@pytest.mark.parametrize("name", ["X", "o1", "Comment", "Claude Code", "Open Source", "2024"])
def test_an_agent_may_have_a_name_that_looks_like_something_else(name):
    assert marks(SCORES.replace("Cline", name)) == {"Aider": "YYNY", name: "NYNN"}


def test_one_agent_can_be_picked_from_several():
    assert marks(SCORES, agent="cline") == {"Cline": "NYNN"}
    assert "answers are under: Aider, Cline" in problems(marks, SCORES, agent="Goose")[0]


def test_a_sheet_may_date_and_describe_its_agents():
    text = with_column("Date,Maker", "21 May 2024,Aider AI", ",", text=TURNED)
    aider, cline = read_scores(text)
    assert (aider.date, aider.agent.maker, cline.date) == (datetime.date(2024, 5, 21), "Aider AI", None)


def test_na_is_refused_where_the_methodology_does_not_allow_it():
    version = version_spec().model_dump()
    version["axes"][0]["items"][0]["not_applicable_when"] = ""
    strict = type(version_spec()).checked(version)
    assert problems(marks, SCORES.replace("a1,1", "a1,NA"), strict) == ["B2: “Item a1” does not allow N/A"]


def test_text_in_another_encoding_is_read_only_when_that_is_named():
    korean = "항목,가람,누리\nItem a1,O,X\nItem a2,예,아니요\nItem b1,해당 없음,O\nItem b2,X,아니오\n합계,2,1"
    assert marks(text_file(korean, encoding="cp949")) == {"가람": "YY-N", "누리": "NNYN"}
    assert "11: this is not UTF-8 text" in problems(marks, File("sheet.csv", korean.encode("cp949")))[0]
    assert problems(marks, File("sheet.csv", b"a", "rot13")) == [": “rot13” is not an encoding"]


def test_a_sheet_over_the_limits_is_refused():
    assert problems(File, "sheet.csv", bytes(MAX_BYTES + 1)) == [": it holds more than the limit of 20 MB"]
    for rows in (501, 2000, 100_000):
        assert "limit of 500 items" in problems(marks, SCORES + "Other,1,1\n" * rows)[0]


def test_a_map_matches_names_to_items_by_name_or_id():
    items, findings = Items(version_spec(), {}), Findings()
    read_name_map(text_file("My map\nITEM;Name\nItem a1;First\nb.2;Last\n"), items, findings)
    assert (items.get("first").id, items.get("LAST").id, findings.problems) == ("a.1", "b.2", [])
    read_name_map(text_file("name,item\nA,a.1\nA,a.2\nB,Item c1\nC,\n"), items, findings)
    assert [(p.place.column, p.place.row) for p in findings.problems] == [("A", 3), ("B", 4), ("B", 5)]


@given(st.lists(st.text("YN-", min_size=4, max_size=4), min_size=1, max_size=4), st.data())
def test_any_answers_survive_any_way_of_saving_them(answers, data):
    expected = {f"Agent {number}, Inc.": given for number, given in enumerate(answers)}

    def spelled(given, at):
        """X and O are certain only beside their opposites."""
        usable = [text for text in SPELLINGS[given[at]] if text not in ("X", "O") or {"Y", "N"} <= set(given)]
        return data.draw(st.sampled_from(usable))

    rows = [
        [f"Item {name}", *(spelled(given, at) for given in answers)]
        for at, name in enumerate(["a1", "a2", "b1", "b2"])
    ]
    rows.append(["Total", *(given.count("Y") for given in answers)])
    rows = [["Name", *expected], *data.draw(st.permutations(rows))]
    if data.draw(st.booleans()):
        rows = list(zip(*rows, strict=True))
    text = io.StringIO()
    title = data.draw(st.sampled_from([[], [["An index; May, 2024"], []]]))
    csv.writer(text, delimiter=data.draw(st.sampled_from(",;\t"))).writerows(title + rows)
    assert marks(text.getvalue()) == expected


CELLS = [
    "",
    "",
    "1",
    "0",
    "Y",
    "2",
    '"',
    "Item",
    "Item a1",
    "Item a2",
    "b.1",
    "b.2",
    "Total",
    "Score",
    "Axis a",
    "Date",
    "Aider",
]


@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=6), max_size=7), st.sampled_from(["", "Aider"]))
def test_any_jumble_is_read_whole_or_refused(rows, agent):
    with suppress(Unreadable):
        assert all(len(given) == 4 for given in marks("\n".join(map(",".join, rows)), agent=agent).values())
