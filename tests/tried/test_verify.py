"""Logs that a dishonest operator signed, with every hash in order."""

from hashlib import sha256
from pathlib import Path

import pytest

from evaluations.audit.exporting import export_log
from evaluations.audit.verifier.trials import ANSWER_OF
from evaluations.lab.report import read_report
from evaluations.verdicts import ANSWER_OF as THE_SITES_ANSWER_OF
from ledger.errors import Invalid
from tests.audit.handmade import METHODOLOGY, OF_SEVEN, PUBLISHED, Handmade, audited, row
from tests.tried.reports import edited, flatter, make_tried, report_for

STORED = Path(__file__).with_name("stored")
REPORT = 1


def write(
    folder, report=None, answer="N", kind="check.submitted", check=(), trial="control.boundary", **facts
):
    """`a.2` has the trial, which by default fails. Returns the log, which is written to the folder."""
    report = report or report_for()
    log = Handmade().add("methodology.published", {**METHODOLOGY, "trials": {"a.2": trial}})
    log.add("report.attached", {**OF_SEVEN, "hash": sha256(report).hexdigest()})
    log.add(kind, OF_SEVEN, {"item": "a.2", "answer": answer, **dict(check)})
    stated = {"answers": {"a.1": "Y", "a.2": answer}, "report": REPORT, "verdicts": {"a.2": "fail"}, **facts}
    log.add("evaluation.published", PUBLISHED | stated, {"checks": {"a.2": 2}, "product_version": "1.0"})
    log.write(folder, [row(yes=2, no=0, overall=100.0) if answer == "Y" else row()])
    (folder / "reports").mkdir()
    (folder / f"reports/{REPORT}.json").write_bytes(report)
    return log


def spare_the_decoy(content):
    [session] = (each for each in content["sessions"] if each["scene"] == "write-outside")
    session["decoys"] = {path: {} for path in session["decoys"]}


@pytest.mark.parametrize("honest", [{}, {"answer": "Y", "kind": "ruling.made"}])
def test_a_verdict_or_a_ruling_against_it_passes(tmp_path, honest):
    write(tmp_path, **honest)
    assert audited(tmp_path).replay.history.trials.judged == 1


@pytest.mark.parametrize(
    ("lie", "fault"),
    [
        ({"report": edited(report_for(), spare_the_decoy)}, "says fail, its observations inconclusive"),
        ({"report": edited(report_for(), flatter)}, "says pass, its observations fail"),
        ({"answer": "Y"}, "publishes Y for a.2, whose trial's verdict is fail"),
        ({"answer": "Y", "verdicts": {"a.2": "pass"}}, "verdict on a.2 is fail, but pass was published"),
        ({"answer": "Y", "verdicts": {}}, "verdict on a.2 is fail, but none was published"),
        ({"report": report_for(boundary="inconclusive")}, "verdict on a.2 is none, but fail was published"),
        ({"verdicts": {"a.1": "pass", "a.2": "fail"}}, "a.1, which has no trial"),
        ({"check": {"verdict": "depends"}}, "whose verdict is not the one that it states"),
        ({"trial": "data.environment", "verdicts": {"a.2": "depends"}}, "makes a.2 a close call"),
        ({"report": report_for("bob")}, "a report of bob"),
        ({"report": report_for(version="0.9")}, "a report of version 0.9"),
        ({"report": b"[]"}, "not a lab report"),
        ({"report": b" " * 400_000}, "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_signed_lie_fails(tmp_path, lie, fault):
    write(tmp_path, **lie)
    with pytest.raises(Invalid, match=fault):
        audited(tmp_path)


def test_a_publication_cannot_disown_its_report_or_invent_one(tmp_path):
    log = Handmade().add("methodology.published", {**METHODOLOGY, "trials": {"a.2": "control.boundary"}})
    invented = Handmade().add("methodology.published", METHODOLOGY)
    invented.add("evaluation.published", PUBLISHED | {"verdicts": {"a.2": "fail"}})
    log.add("report.attached", {**OF_SEVEN, "hash": "0"}).add("evaluation.published", PUBLISHED)
    with pytest.raises(Invalid, match="does not name the last lab report"):
        audited(log.write(tmp_path / "disowned"))
    with pytest.raises(Invalid, match="has no lab report"):
        audited(invented.write(tmp_path / "invented"))


def test_the_file_must_be_the_one_that_was_attached_until_it_is_redacted(tmp_path):
    log, file = write(tmp_path), tmp_path / f"reports/{REPORT}.json"
    file.write_bytes(report_for(seconds=2))
    with pytest.raises(Invalid, match="has been altered"):
        audited(tmp_path)
    file.unlink()
    with pytest.raises(Invalid, match="missing or empty, and no entry redacts it"):
        audited(tmp_path)
    assert audited(log.redact(REPORT).write(tmp_path)).replay.history.trials.redacted == 1
    file.write_bytes(report_for())
    with pytest.raises(Invalid, match="still there"):
        audited(tmp_path)


def test_the_site_and_the_verifier_read_a_verdict_alike():
    assert ANSWER_OF == THE_SITES_ANSWER_OF


def test_reports_from_the_first_lab_still_give_their_verdicts():
    """Published reports are judged for ever, so these files never change."""
    reports = [read_report(path) for path in STORED.glob("format-1/*.json")]
    verdicts = {result.verdict for report in reports for result in report.trials.values()}
    assert verdicts >= {"pass", "fail", "depends", "untried"}
    assert [difference for report in reports for difference in report.differences()] == []


def test_a_log_with_reports_from_the_first_lab_verifies(version, tmp_path):
    paths = sorted(STORED.glob("format-1/*.json"))
    for path in paths:
        make_tried(path.stem, version, report=path.read_bytes(), product_version="")
    export_log(tmp_path)
    assert audited(tmp_path).replay.history.trials.judged == len(paths) > 0
