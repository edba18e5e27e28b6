import datetime
import io
import re

import pytest
from django.core.management import call_command

from evaluations.models import Agent, Answer, Evaluation
from evaluations.standings import ranking
from evaluations.starter import FOLDER
from evaluations.viewpoint import Viewpoint
from ledger.errors import Refused
from ledger.reading import log_size
from methodology.models import Version
from methodology.versions import find_version
from tests.factories import day, make_correction, make_evaluation, make_version
from tests.sheets.files import MARKS, SCORES
from trustindex.cli import main

pytestmark = pytest.mark.django_db

SHEET = "Axis,Item\nRecord,Keeps a log\nAsking,Asks first\n"


def run(*words):
    output = io.StringIO()
    call_command(*map(str, words), stdout=output)
    return output.getvalue()


@pytest.fixture
def write(tmp_path):
    def write(text, name="sheet.csv", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return write


def totals(as_of=None):
    return {standing.name: standing.overall for standing in ranking(Viewpoint(as_of)).ranked}


@pytest.fixture
def fmti(shared_data):
    folder = shared_data / "fmti"
    run("import_methodology", folder / "fmti-indicators.csv", "--weighting", "items", "--publish")
    return folder


def test_a_real_index_gives_its_published_totals_and_its_correction(fmti):
    options = ["--map", fmti / "May2024_names.csv", "--date", "2024-05-21", "--publish"]
    run("import_scores", fmti / "May2024_scores.first-published.csv", *options)
    with pytest.raises(Refused, match=r"Amazon: .* use `correct`"):
        run("import_scores", fmti / "May2024_scores.csv", *options)
    run("correct", "Amazon", "Feedback summary", "N", "--reason", "Misread.", "--date", "2024-05-22")

    stated = (fmti / "SOURCES.md").read_text().partition("Published totals: ")[2].partition(".")[0]
    published = {name: int(total) for name, total in re.findall(r"(\w[\w ]*) (\d+)(?:,|$)", stated)}
    assert [len(axis.items) for axis in find_version().scheme.axes] == [32, 33, 35]
    assert len(published) == 14
    assert totals(datetime.date(2024, 5, 22)) == published
    assert totals(datetime.date(2024, 5, 21)) == {**published, "Amazon": 42}
    for name in ("May2024_scores.csv", "May2024_scores.first-published.csv"):
        assert "0 published, 0 drafted, 14 unchanged" in run("import_scores", fmti / name, *options)


def test_real_names_that_differ_are_refused_with_the_nearest(fmti):
    with pytest.raises(
        Refused,
        match="row 9, column A: no item is called “Data copyright status”; nearest: “Copyrighted data”",
    ):
        run("import_scores", fmti / "May2024_scores.csv")


def test_real_reports_bring_their_justifications_and_references(fmti):
    for name in ("Adept", "Amazon"):
        run("import_scores", fmti / f"{name}_fmtransparencyreport_May2024.csv", "--agent", name, "--publish")
    assert totals() == {"Adept": 33, "Amazon": 41}
    adept, amazon = (Answer.objects.filter(evaluation__agent__name=name) for name in ("Adept", "Amazon"))
    assert adept.get(item__title="Feedback mechanism").note.startswith("Hugging Face collects feedback")
    assert adept.filter(note__contains="References: Disclosed as part of FMTI").exists()
    assert max(len(answer.evidence) for answer in amazon) == 3
    assert amazon.get(item__title="Data size").note == ""


def test_the_starter_files_import_as_the_edition_that_is_already_there(starter):
    size = log_size()
    assert run("import_methodology", FOLDER / "methodology.yaml", "--publish").startswith("Unchanged")
    output = run("import_scores", *FOLDER.glob("evaluations/*.yaml"), "--publish")
    assert (output.splitlines()[-1], log_size()) == ("0 published, 0 drafted, 10 unchanged.", size)
    assert "not imported" not in output


def test_a_sheet_with_no_label_is_numbered_unless_it_is_there_already(write):
    assert "Drafted methodology 1.0" in run("import_methodology", write(SHEET), "--weighting", "items")
    assert "Published methodology 1.0, weighted by items" in run(
        "import_methodology", write(SHEET), "--publish"
    )
    assert "Published methodology 2.0" in run(
        "import_methodology", write(SHEET + "Asking,Stops"), "--publish"
    )
    assert "Unchanged: methodology 1.0" in run("import_methodology", write(SHEET), "--publish")
    with pytest.raises(Refused, match=r"2\.0 already exists, and differs"):
        run("import_methodology", write(SHEET), "--label", "2.0")
    assert Version.objects.count() == 2


def test_an_item_keeps_its_id_in_the_next_version(write):
    make_version()
    run("import_methodology", write("Axis,Item\nNew,ITEM B1\nNew,Stops"), "--label", "1.1", "--publish")
    assert find_version("1.1").scheme.items == ("b.1", "stops")


def test_an_unquoted_version_stays_as_typed_and_takes_a_translation(write):
    text = "version: 1.10\nweighting: Items\naxes:\n- {id: a, title: Axis, items: [{id: a.1, title: Logs}]}"
    run("import_methodology", write(text, "m.yaml"), "--publish")
    korean = write("language: ko\nitems:\n  a.1: {title: 기록}", "m.ko.YML")
    with pytest.raises(Refused, match="--label"):
        run("import_methodology", korean)
    for outcome in ("Published", "Unchanged"):
        assert run("import_methodology", korean, "--label", "1.10", "--publish").startswith(outcome)
    run("import_scores", write("항목,가람\n기록,예", encoding="cp949"), "--encoding", "cp949", "--publish")
    assert totals() == {"가람": 100}


def test_scores_are_drafts_until_published_and_repeating_changes_nothing(write):
    make_version()
    assert "Drafted Aider, 2024-01-05, methodology 1.0: 3 Y, 1 N, 0 N/A." in run(
        "import_scores", write(SCORES), "--date", "5 Jan 2024"
    )
    assert totals() == {}
    run("import_scores", write(SCORES), "--publish")
    assert {standing.name: standing.marks for standing in ranking().ranked} == MARKS
    make_correction(Evaluation.objects.get(agent__slug="aider"), "a.1", "N")
    size = log_size()
    assert "2 unchanged" in run("import_scores", write(SCORES), "--date", day(5), "--publish")
    assert log_size() == size


@pytest.mark.parametrize(
    ("second", "options", "cause"),
    [
        (
            SCORES.replace("Cline", "Goose").replace("a1,1", "a1,"),
            [],
            "second.csv, row 2, column B: the answer is blank",
        ),
        (SCORES.replace("a1,1", "a1,0"), [], "Aider: It is given twice"),
        (SCORES, ["--date", "2999-01-01"], "lies in the future"),
        (SCORES, ["--methodology", "9"], "9 is not published"),
        (SCORES, ["--map", "missing.csv"], "missing.csv: it cannot be opened"),
    ],
)
def test_an_import_is_all_or_nothing_across_its_files(write, second, options, cause):
    make_version()
    size = log_size()
    with pytest.raises(Refused, match=cause):
        run("import_scores", write(SCORES), write(second, "second.csv"), "--publish", *options)
    assert (log_size(), Agent.objects.count()) == (size, 0)


def test_a_date_that_could_be_two_days_is_wrong_usage_as_for_every_command(write, capsys):
    make_version()
    size = log_size()
    with pytest.raises(SystemExit) as exit_:
        main(["import_scores", str(write(SCORES)), "--publish", "--date", "1/2/2024"])
    assert exit_.value.code == 2
    assert "more than one day" in capsys.readouterr().err
    assert (log_size(), Agent.objects.count()) == (size, 0)


def test_options_take_the_place_of_a_files_own_and_say_so(write):
    make_version()
    checks = "".join(f"- {{item: {item}, answer: Y}}\n" for item in find_version().scheme.items)
    path = write(f"agent: Aider\nmethodology: 1.0\ndate: 2024-01-01\nchecks:\n{checks}", "a.yaml")
    with pytest.raises(Refused, match="is of “Aider”, and not of “Cline”"):
        run("import_scores", path, "--agent", "Cline")
    output = run("import_scores", path, "--date", day(2), "--provenance", "Model labeled")
    assert "“2024-01-02” takes the place of “2024-01-01”" in output
    assert (Evaluation.objects.get().date, Evaluation.objects.get().model_labelled) == (day(2), True)


def test_notes_for_answers_that_are_already_there_are_not_dropped_in_silence(write):
    make_version()
    run("import_scores", write(SCORES), "--publish")
    report = write("Item,Answer,Note\na.1,Y,In the log\na.2,Y,\nb.1,N,\nb.2,Y,")
    assert "notes and evidence were not imported" in run("import_scores", report, "--agent", "aider")


def test_a_files_text_cannot_drive_the_terminal(write):
    make_version()
    with pytest.raises(Refused) as refusal:
        run("import_scores", write(SCORES.replace("a1,1", "a1,\x1b[2J")))
    assert "“\\x1b[2J” is not an answer" in str(refusal.value)


def test_a_sheet_says_what_it_leaves_out_of_the_last_version_or_keeps_it(write):
    asked = [{"item": item, "question": "Does it?"} for item in ("a.1", "b.1")]
    make_version(text="How we grade.", weighting="items", selfcheck=asked)
    sheet = write("Axis,Item,Yes when\nAxis a,Item a1,It is logged.\nAxis a,Item a2,")

    told = run("import_methodology", sheet, "--label", "bare")
    assert "the text, the weighting by item, the self-check, the N/A rules." in told

    assert "Note" not in run("import_methodology", sheet, "--keep", "--publish", "--change-note", "Shorter.")
    kept = find_version("2.0")
    assert (kept.text, kept.weighting, kept.change_note) == ("How we grade.", "items", "Shorter.")
    assert [question.item.key for question in kept.question_set.all()] == ["a.1"]
    assert list(kept.item_set.values_list("yes_when", "not_applicable_when")) == [
        ("It is logged.", "It cannot arise."),
        ("", "It cannot arise."),
    ]
    size = log_size()
    run("import_methodology", sheet, "--keep", "--publish")
    assert log_size() == size


def test_a_new_agent_whose_name_is_nearly_a_known_ones_is_pointed_out(write):
    make_evaluation("Alpha", "Y", make_version(axes=1, items_per_axis=1))
    told = run("import_scores", write("Item,Alpah,Omega\na.1,Y,N"))
    assert re.findall("“(.*?)” is a new agent, but its name is close to “(.*?)”", told) == [
        ("Alpah", "Alpha")
    ]
