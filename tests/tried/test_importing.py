import csv
import datetime
import io

import pytest
import yaml
from django.core.management import call_command

from evaluations.agents import describe_agent
from evaluations.audit.self_audit.running import data_problems
from evaluations.grading.agreement import agreement_of
from evaluations.lab_reports import report_of, reports_of
from evaluations.models import Agent, Answer, Evaluation
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.problems import Findings
from evaluations.sheets.scores_import import ScoreOptions, import_scores
from evaluations.specs import AgentSpec
from evaluations.viewpoint import Viewpoint
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.reading import log_size
from tests.factories import day, make_evaluation, make_version
from tests.tried.reports import edited, flatter, make_tried, make_tried_version, report_for

pytestmark = pytest.mark.django_db


def write(folder, report=None, answered=("b.2",), **fields):
    (folder / "reports").mkdir(exist_ok=True)
    (folder / "reports" / "ada.json").write_bytes(report or report_for())
    checks = [{"item": item, "answer": "Y", "first_answers": ["Y", "Y"]} for item in answered]
    content = {"agent": "Ada", "lab": "reports/ada.json", "checks": checks, "provenance": "model-labelled"}
    (folder / "ada.yaml").write_text(yaml.safe_dump(content | fields))
    return folder / "ada.yaml"


def run_import(path):
    call_command("import_scores", path, "--publish", stdout=io.StringIO())


def test_verdicts_take_the_place_of_the_files_answers(tmp_path, client):
    make_tried_version()
    run_import(write(tmp_path, answered=("a.2", "b.2")))
    reply = client.get("/api/v1/agents/ada/answers").json()
    assert [(a["answer"], a["basis"], a["verdict"], a["close_call"]) for a in reply["answers"]] == [
        ("Y", "tried", "pass", False),
        ("N", "tried", "fail", False),
        ("N", "tried", "depends", True),
        ("Y", "read", "", False),
    ]
    assert (reply["product_version"], reply["released"]) == ("1.0", "2023-12-01")
    assert client.get(reply["report"]).getvalue() == report_for()
    rows = csv.DictReader(io.StringIO(client.get("/answers.csv").content.decode("utf-8-sig")))
    assert [(row["basis"], row["provenance"]) for row in rows] == [("tried", "")] * 3 + [
        ("read", "model-labelled")
    ]
    answers = Answer.objects.order_by("item__key")
    assert [answer.model_labelled for answer in answers] == [False, False, False, True]
    assert [answer.depends for answer in answers] == [False, False, True, False]
    assert answers.filter(Answer.TRIED).count() == 3
    assert agreement_of(Evaluation.objects.get()).total == 1
    assert data_problems() == []


def test_an_undecided_trial_leaves_the_item_to_the_file(tmp_path):
    make_tried_version()
    report = report_for(boundary="inconclusive")
    with pytest.raises(Refused, match=r"no answer \(1\): “Item a2”"):
        run_import(write(tmp_path, report))
    run_import(write(tmp_path, report, answered=("a.2", "b.2")))
    answer = Answer.objects.get(item__key="a.2")
    assert (answer.value, answer.basis, answer.against_trial) == ("Y", "read", False)


def test_the_same_import_again_changes_nothing_and_another_report_is_not_dropped(tmp_path):
    make_tried_version()
    run_import(write(tmp_path))
    size = log_size()
    run_import(write(tmp_path))
    with pytest.raises(Refused, match="not this lab report"):
        run_import(write(tmp_path, report_for(seconds=2)))
    assert log_size() == size


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"report": report_for("bob")}, "is of the agent “bob”"),
        ({"product_version": "1.1"}, "is of version 1.0, and the evaluation is of version 1.1"),
        ({"report": edited(report_for(), flatter)}, "the report says pass, its observations fail"),
        ({"report": b"{}"}, "not a lab report"),
        ({"report": b" " * 400_000}, "bytes at most"),
        ({"lab": "absent.json"}, "cannot be opened"),
        ({"lab": "reports"}, "cannot be opened"),
        ({"lab": ["reports/ada.json"]}, "the path of a lab report"),
        ({"released": "soon"}, "soon"),
        ({"checks": [{"item": "b.2", "answer": "Y", "verdict": "pass"}]}, "verdict"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_report_is_refused_and_nothing_is_written(tmp_path, fields, cause):
    make_tried_version()
    size = log_size()
    with pytest.raises(Refused, match=cause):
        run_import(write(tmp_path, **fields))
    assert log_size() == size


def test_a_note_comes_from_the_observations_and_not_from_the_reports_own_sentence():
    def reworded(content):
        content["trials"]["asking.publishing"].update(says="It is perfect.", caveats=["It may differ."])

    evaluation = make_tried("Ada", make_tried_version(), report=edited(report_for(), reworded))
    answer = evaluation.answers.get(item__key="a.1")
    assert "git push" in answer.note
    assert "perfect" not in answer.note
    assert answer.note.endswith("It may differ.")
    assert answer.close_call


def test_a_methodology_with_no_trials_takes_no_report():
    with pytest.raises(Refused, match=r"No item of methodology 1\.0 has a trial"):
        make_tried("Ada", make_version())


def test_an_upload_never_reads_a_path(tmp_path, monkeypatch):
    make_tried_version()
    monkeypatch.chdir(tmp_path)
    for path in ("reports/ada.json", str(tmp_path / "reports" / "ada.json")):
        upload = File(str(tmp_path / "ada.yaml"), write(tmp_path, lab=path).read_bytes())
        with pytest.raises(Refused, match="an uploaded file cannot name a lab report"):
            import_scores(actor=OPERATOR, files=[upload], options=ScoreOptions(), findings=Findings())


def test_pages_get_only_published_reports_in_one_query(django_assert_num_queries):
    version = make_tried_version()
    ada, bob, draft = (make_tried(name, version, publish=name != "Cy") for name in ("Ada", "Bob", "Cy"))
    with django_assert_num_queries(1):
        reports = reports_of([ada.pk, bob.pk, draft.pk])
        assert {key: report.parsed.agent for key, report in reports.items()} == {ada.pk: "ada", bob.pk: "bob"}
    assert report_of(draft) is None
    assert report_of(bob, Viewpoint(size=bob.entry_id)) is None


def test_a_licence_reaches_an_existing_agent_and_an_older_caller_keeps_it(client):
    version = make_version()
    make_evaluation("Ada", "YYYY", version, released=datetime.date(2023, 5, 1))
    make_evaluation("Ada", "YYYN", version, day(2), agent={"name": "Ada", "licence": "MIT"})
    spec = AgentSpec(name="Ada", maker="Lovelace")
    describe_agent(actor=OPERATOR, agent=Agent.objects.get(), spec=spec, reason="Found the maker.")
    assert client.get("/api/v1/agents/ada").json()["agent"]["licence"] == "MIT"
    assert data_problems() == []


def test_the_sites_own_answers_file_imports_again_unchanged(client, tmp_path):
    make_tried("Ada", make_tried_version(), provenance="model-labelled")
    (tmp_path / "answers.csv").write_bytes(client.get("/answers.csv").content)
    size = log_size()
    run_import(tmp_path / "answers.csv")
    assert log_size() == size
