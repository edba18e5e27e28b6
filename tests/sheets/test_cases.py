"""Sheets that would publish what their authors did not see or mean, each with others of its kind."""

import io

import pytest
from django.core.management import call_command
from openpyxl.styles import Font

from evaluations.models import Evaluation
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.items import Items
from evaluations.sheets.reading.methodology_sheet import read_methodology_sheet
from evaluations.sheets.reading.problems import Findings
from evaluations.sheets.reading.score_layout import find_table
from ledger.errors import Refused
from methodology.specs import VersionSpec
from tests.factories import version_spec
from tests.outcomes.ledgers import CASES
from tests.sheets.files import MARKS, SCORES, marks, problems, read_scores, saved, text_file, workbook_of
from tests.sheets.test_workbooks import rewritten


def case(name):
    return File.at(CASES / name)


def read_method(file):
    """The items' titles, and the notices."""
    findings = Findings()
    axes = read_methodology_sheet(text_file(file) if isinstance(file, str) else file, (), findings)
    return [item.title for axis in axes for item in axis.items], " ".join(map(str, findings.notices))


@pytest.fixture(scope="module")
def method():
    return VersionSpec(version="1.0", axes=read_methodology_sheet(case("method.csv"), (), Findings()))


@pytest.mark.parametrize(
    ("name", "due", "notice"),
    [
        ("ticks.csv", {"Alder": "YYYY", "Birch": "NNNN"}, ""),
        ("two-row-header.xlsx", {"Alder": "YY-N", "Birch": "NYYY"}, ""),
        ("long.csv", {"Alder": "YY-N", "Birch": "NYYY"}, ""),
        ("hidden-agent.xlsx", {"Alder": "YY-N", "Birch": "NYYY"}, "hidden columns were left out: D"),
    ],
)
def test_a_score_case_gives_its_right_value(method, name, due, notice):
    findings = Findings()
    assert marks(case(name), method, findings=findings) == due
    assert [notice in str(each) for each in findings.notices] == [True] * bool(notice)
    assert marks(case(name), method, agent="birch").popitem()[1] == due["Birch"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("uncalculated.xlsx", "B2: this formula has no saved result"), ("x-and-zero.csv", "B1: “X” and “0”")],
)
def test_a_score_case_is_refused(method, name, cause):
    assert problems(marks, case(name), method)[0].startswith(cause)


def test_a_number_keeps_the_zeros_that_it_shows(method):
    assert read_scores(case("version-1.10.xlsx"), method)[0].product_version == "1.10"
    workbook = workbook_of(Scores=SCORES + "Version,2,3")
    for cell in ("B2", "C2", "B6"):
        workbook["Scores"][cell].number_format = "0.0"
    assert [spec.product_version for spec in read_scores(saved(workbook))] == ["2.0", "3"]
    workbook["Scores"]["B6"].number_format, workbook["Scores"]["C6"].number_format = "#.00", '"v"0.0'
    assert [spec.product_version for spec in read_scores(saved(workbook))] == ["2.00", "3.0"]


def test_notes_under_a_header_of_two_rows_go_to_their_own_agent():
    rows = "".join(f"Item {item},a-{item},Y,b-{item},N\n" for item in ("a1", "a2", "b1", "b2"))
    for upper in (",Aider,,Cline,", "Item,Aider,Aider,Cline,Cline"):
        specs = read_scores(f"{upper}\n,Notes,Answer,Notes,Answer\n{rows}")
        assert [(s.agent.name, s.checks[0].answer, s.checks[0].note) for s in specs] == [
            ("Aider", "Y", "a-a1"),
            ("Cline", "N", "b-a1"),
        ]


LONG = "Item,Agent,Answer,Version\n" + "".join(
    f"Item {item},{agent},{given[at]},1.10\n"
    for at, item in enumerate(["a1", "a2", "b1", "b2"])
    for agent, given in MARKS.items()
)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LONG + "Item a1,Aider,N,1.10", "A10: “Item a1” is answered twice"),
        (LONG.replace("Item b2,Cline,N,1.10\n", ""), "A3: items of methodology 1.0 with no answer (1)"),
        (LONG.replace("b2,Cline", "b2,"), "B9: these answers have no agent’s name"),
        (LONG.replace("b2,Cline,N,1.10", "b2,Cline,N,2"), "D9: “2” differs from “1.10”"),
        (SCORES.replace("a1,1,0", "a1,1,x").replace("a2,1,1", "a2,1,no"), "C1: “X” and “no”"),
        ("Item,Aider\nItem a1,1\nItem a2,O\nItem b1,1\nItem b2,O", "B1: “O” and “1”"),
    ],
)
def test_an_unclear_sheet_is_refused(text, cause):
    assert marks("Title\n" + LONG + "\nGraded in May") == MARKS
    assert problems(marks, text)[0].startswith(cause)


def test_a_column_of_crosses_alone_gets_a_note():
    findings = Findings()
    text = "Item,Aider\nItem a1,X\nItem a2,X\nItem b1,X\nItem b2,X"
    assert marks(text, findings=findings) == {"Aider": "NNNN"}
    assert "if it is a tick" in str(findings.notices[0])


def test_a_hidden_row_is_named_as_the_cause_but_a_graders_own_sheet_keeps_it():
    workbook = workbook_of(Scores=SCORES)
    workbook["Scores"].row_dimensions[3].hidden = True
    assert "hidden rows were left out: 3" in problems(marks, saved(workbook))[-1]
    assert len(find_table(saved(workbook), Items(version_spec(), {}), Findings()).rows) == 4


@pytest.mark.parametrize("cell", ["B2", "C2", "B6"])
@pytest.mark.parametrize("result", [b"<v />", b"<v>0</v>", b"<v>1</v>"])
def test_no_formula_that_a_script_wrote_is_published(cell, result):
    workbook = workbook_of(Report="Item,Answer,Notes\na.1,1\na.2,1\nb.1,0\nb.2,0\nVersion,1")
    workbook["Report"][cell] = "=Z1"
    file = rewritten(saved(workbook), b"</f><v />", b"</f>" + result)
    assert problems(marks, file, agent="Aider")[0].startswith(f"{cell}: this formula has no saved result")


def test_a_formula_that_a_spreadsheet_calculated_is_read_even_if_it_is_zero():
    workbook = workbook_of(Scores=SCORES.replace("a1,1,0", "a1,1,=B4"))
    workbook.calculation.fullCalcOnLoad = None
    assert marks(rewritten(saved(workbook), b"</f><v />", b"</f><v>0</v>")) == MARKS


METHOD = "Axis,Item,Description\nRecord,Keeps a log,It logs\nConsent,Asks before paying,It asks\n"
TITLES = ["Keeps a log", "Asks before paying"]


@pytest.mark.parametrize(
    "footer",
    [
        "\n,Draft for review,",
        "\nDraft for review",
        "Draft for review",
        ",© 2026 The Index,",
        "Last updated,3 March 2026",
        "\n,Draft for review\n,Do not share",
        "\nLegend,Y means yes,N means no",
        "\n,Updated 3 March\n,Contact,team@example.org",
        ",Prepared by the team,2026",
    ],
)
def test_a_footer_is_left_out_with_a_note(footer):
    for file in (case("method-footnote.csv"), METHOD + footer):
        titles, notices = read_method(file)
        assert (titles, "was left out" in notices) == (TITLES, True)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (case("method-empty-item-column.csv"), "B1: the column “Item” is empty"),
        ("Axis,Item\nRecord,\nConsent,", "B1: the column “Item” is empty"),
        ("Axis,Item,Definition\nRecord,-,It logs\nConsent,-,It asks", "B1: the column “Item” is empty"),
        ("Axis,Question,Definition\nRecord,,It logs\nConsent,,It asks", "B1: the column “Question” is"),
        (METHOD + ",Draft for review,", "B4: “Draft for review” may be an item or a footer"),
        *(
            (METHOD + f"{axis},Shows failures,It shows", f"A4: “{axis}” looks like the axis “Record”")
            for axis in ("Records", "Record.", "Recrod", "Reccord", "1. Record", "Record (cont.)")
        ),
        ("Axis,Item\nLogs & undo,Logs\nLogs and undo,Undoes", "A3: “Logs and undo” looks like"),
        (saved(workbook_of(Items=METHOD.replace("It asks", "=C2"))), "C3: this formula has no saved result"),
    ],
)
def test_an_unclear_methodology_is_refused(file, cause):
    assert problems(read_method, file)[0].startswith(cause)


def test_axes_that_are_only_similar_are_two():
    pairs = ("Level 1", "Level 2", "Part A", "Part B", "Internal", "External", "Data", "Date", "C", "C++")
    rows = "".join(f"{axis},Check {at}\n" for at, axis in enumerate(pairs))
    assert len(read_methodology_sheet(text_file("Axis,Item\n" + rows), (), Findings())) == len(pairs)


def test_a_hidden_item_is_left_out_with_a_note():
    workbook = workbook_of(Items=METHOD + "Consent,Retired,Gone")
    workbook["Items"].row_dimensions[4].height = 0
    workbook["Items"].row_dimensions[4].hidden = True
    titles, notices = read_method(saved(workbook))
    assert (titles, "hidden rows were left out: 4" in notices) == (TITLES, True)


def test_a_hidden_column_is_never_replaced_by_its_neighbour():
    workbook = workbook_of(Scores=SCORES)
    workbook["Scores"].column_dimensions["C"].width = 0.1
    assert marks(saved(workbook)) == {"Aider": MARKS["Aider"]}
    assert "no column is headed “Cline”" in problems(marks, saved(workbook), agent="Cline")[0]
    workbook = workbook_of(Items=METHOD)
    workbook["Items"].column_dimensions["B"].hidden = True
    assert "hidden columns were left out: B" in problems(read_method, saved(workbook))[-1]


def test_definitions_stand_in_for_names_only_with_a_note():
    assert "taken from “Yes when”" in read_method("Axis,Yes when\nRecord,It logs\nConsent,It asks")[1]


def test_an_axis_called_notes_after_an_empty_row_is_no_footer():
    titles, notices = read_method(METHOD + "\nNotes,Takes notes,It does\nNotes,Shares them,It does")
    assert (len(titles), notices) == (4, "")


def test_struck_cells_and_manual_calculation_get_notes():
    workbook = workbook_of(Items=METHOD.replace("It asks", "=C2"))
    workbook["Items"]["B2"].font = Font(strike=True)
    workbook.calculation.fullCalcOnLoad, workbook.calculation.calcMode = None, "manual"
    titles, notices = read_method(rewritten(saved(workbook), b"</f><v />", b"</f><v>7</v>"))
    assert (titles, "struck-through" in notices, "out of date" in notices) == (TITLES, True, True)
    workbook.calculation.calcCompleted = False
    file = rewritten(saved(workbook), b"</f><v />", b"</f><v>7</v>")
    assert "no saved result" in problems(read_method, file)[0]


def test_a_second_header_row_may_only_say_score():
    assert marks(SCORES.replace("\n", "\n,Score,Score\n", 1)) == MARKS


def run(*words):
    call_command(*map(str, words), "--publish", stdout=(output := io.StringIO()))
    return output.getvalue()


@pytest.mark.django_db
def test_a_long_item_is_published_and_answered_by_its_name(tmp_path):
    run("import_methodology", CASES / "method-long-item.csv")
    titles, _ = read_method(case("method-long-item.csv"))
    (sheet := tmp_path / "scores.csv").write_text(f"Item,Alder\n{titles[0]},Y\n{titles[1]},N\n")
    assert "1 Y, 1 N" in run("import_scores", sheet, "--date", "2024-05-21")


@pytest.mark.django_db
def test_a_tab_in_yaml_is_named():
    run("import_methodology", CASES / "method.csv")
    with pytest.raises(Refused, match=r"line 2, column 1: .* not a tab"):
        run("import_scores", CASES / "yaml-tab.yaml")


@pytest.mark.django_db
def test_the_sites_own_answers_come_back_in(client, tmp_path):
    run("import_methodology", CASES / "method.csv")
    run(
        "import_scores",
        CASES / "two-row-header.xlsx",
        "--date",
        "2024-05-21",
        "--provenance",
        "model-labelled",
    )
    (sheet := tmp_path / "answers.csv").write_bytes(client.get("/answers.csv").getvalue())
    assert "2 unchanged" in run("import_scores", sheet)
    run("import_scores", sheet, "--date", "2024-06-21")
    copies = Evaluation.objects.filter(date="2024-06-21").order_by("agent__name")
    assert [(each.agent.name, each.provenance) for each in copies] == [
        ("Alder", "model-labelled"),
        ("Birch", "model-labelled"),
    ]
