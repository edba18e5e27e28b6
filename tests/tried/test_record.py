"""A report in the ledger: withheld, exported, backed up, redacted and audited."""

import pytest
from django.db.models import QuerySet

from evaluations.audit.exporting import export_log
from evaluations.audit.redaction import redact
from evaluations.audit.repeats import entries_holding
from evaluations.audit.self_audit.running import data_problems
from evaluations.lab_reports import report_of
from evaluations.models import Answer, LabReport, TrialCheck
from evaluations.publishing.actions import publish_evaluation
from ledger.actors import OPERATOR
from tests.audit.handmade import audited
from tests.released.source import ROOT
from tests.tried.reports import SCREEN, attach, edited, flatter, make_tried, report_for


def test_a_report_and_its_verdicts_are_withheld_until_publication(version, client, tmp_path):
    draft = make_tried("Ada", version, publish=False)
    replaced, report = draft.report, attach(draft, boundary="pass")
    export_log(tmp_path)
    audited(tmp_path)
    exported = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert report.hash.encode() in exported
    assert [word for word in (b"screen-of", b"verdict", b"depends") if word in exported] == []
    assert client.get(report.get_absolute_url()).status_code == 404
    assert client.get(f"/ledger/{report.entry_id}/body.json").status_code == 200
    assert "Its file is withheld" in client.get(report.entry.get_absolute_url()).text
    assert entries_holding([SCREEN]) == []

    publish_evaluation(actor=OPERATOR, evaluation=draft)
    export_log(tmp_path)
    assert audited(tmp_path).replay.history.trials.judged == 2
    for each in (replaced, report):
        served = client.get(each.get_absolute_url()).getvalue()
        assert served == (tmp_path / f"reports/{each.entry_id}.json").read_bytes() == each.content
    assert [found.seq for found in entries_holding([SCREEN])] == [replaced.entry_id, report.entry_id]


def test_a_redacted_report_leaves_the_site_and_the_export_and_its_answers_stay(version, client, tmp_path):
    evaluation = make_tried("Ada", version)
    export_log(tmp_path)
    redact(actor=OPERATOR, seqs=[evaluation.report.entry_id], reason="A screen held a name.")
    export_log(tmp_path)
    assert not any(b"screen-of" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert client.get(evaluation.report.get_absolute_url()).getvalue() == b""
    assert (report_of(evaluation).parsed, Answer.objects.filter(Answer.TRIED).count()) == (None, 3)
    assert (audited(tmp_path).replay.history.trials.redacted, data_problems()) == (1, [])


@pytest.mark.parametrize("publish", [True, False])
@pytest.mark.parametrize(
    ("model", "change"),
    [
        (LabReport, {"content": edited(report_for(), flatter)}),
        (LabReport, {"content": b""}),
        (LabReport, {"hash": "0" * 64}),
        (TrialCheck, {"verdict": "pass"}),
    ],
    ids=["content", "emptied", "hash", "verdict"],
)
def test_the_self_audit_notices_an_altered_row(version, publish, model, change):
    make_tried("Ada", version, publish=publish)
    QuerySet(model).update(**change)
    assert data_problems()


def test_the_self_audit_notices_a_read_answer_that_is_called_tried(version):
    make_tried("Ada", version)
    QuerySet(Answer).filter(item__key="b.2").update(verdict="pass")
    [problem] = data_problems()
    assert problem.startswith("The stored answers of ada")


FILL = """
from evaluations.audit.redaction import redact
from ledger.actors import OPERATOR
from tests.factories import make_correction
from tests.tried.reports import make_tried, make_tried_version

version = make_tried_version()
make_correction(make_tried("Ada", version), "a.1", "N")
make_tried("Bob", version, publish=False)
redact(actor=OPERATOR, seqs=[make_tried("Cy", version).report.entry_id], reason="A screen held a name.")
"""


@pytest.mark.slow
def test_a_draft_a_published_and_a_redacted_report_pass_both_verifiers_and_a_restore(new_site, released):
    # On SQLite, so that its files can be searched.
    site, restored = new_site(postgresql=False, source=ROOT), new_site()
    site.run("init", "--empty")
    site.run("shell", "--command", FILL)
    stored = b"".join(path.read_bytes() for path in (site.folder / "data").rglob("*") if path.is_file())
    assert (b'"name": "Bob"' in stored, b'"name": "Cy"' in stored) == (True, False)

    export, backup = site.folder / "export", site.folder / "backup.zip"
    site.run("export", export)
    assert "OK" in released.run("verify", export).stdout
    said = site.run("verify", export).stdout
    assert "Lab reports: 1 judged again, 1 withheld until publication, 1 redacted." in said
    assert "This does not prove that the observations are real." in said

    site.run("backup", backup)
    restored.run("restore", backup, "--export", export)
    restored.run("self_audit")
    restored.run("export", "again")
    reports = [
        {path.name: path.read_bytes() for path in folder.glob("reports/*")}
        for folder in (export, restored.folder / "again")
    ]
    assert reports[0] == reports[1]
    assert sorted(reports[0].values()) == [b"", report_for()]
