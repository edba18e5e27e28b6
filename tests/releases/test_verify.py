"""Logs whose every hash is in order, but whose carried answers are not what they claim."""

from hashlib import sha256

import pytest

from evaluations.audit.verifier.report import report
from ledger.errors import Invalid
from tests.audit.handmade import METHODOLOGY, OF_SEVEN, PUBLISHED, Handmade, audited, corrected, row
from tests.tried.reports import report_for

TRIED = {**METHODOLOGY, "trials": {"a.2": "control.boundary"}}
GROUP = {"evaluation": 7, "date": "2024-01-10", "checks": {"a.1": 2, "a.2": 3}, "verdicts": {"a.2": "fail"}}
WITHDRAWN = "evaluation.withdrawn", {"evaluation": 7, "date": "2024-01-12"}


def write(folder, group=(), between=(), provenance="", **facts):
    """Evaluation 7 read `a.1` and tried `a.2`. Evaluation 8 carries both over."""
    content = report_for()
    log = Handmade().add("methodology.published", TRIED)
    log.add("report.attached", {**OF_SEVEN, "hash": sha256(content).hexdigest()})
    log.add("check.submitted", OF_SEVEN).add("check.submitted", OF_SEVEN)
    first = PUBLISHED | {"report": 1, "verdicts": {"a.2": "fail"}}
    log.add("evaluation.published", first, {"checks": GROUP["checks"], "provenance": provenance})
    for kind, stated in between:
        log.add(kind, stated)
    second = {"evaluation": 8, "date": "2024-01-20", "carried_from": 7, "carried": [GROUP | dict(group)]}
    log.add("evaluation.published", PUBLISHED | second | facts, {"provenance": ""})
    log.write(folder, [row(date="2024-01-20")])
    (folder / "reports").mkdir()
    (folder / "reports/1.json").write_bytes(content)
    return folder


def test_honest_carried_answers_pass_and_are_counted(tmp_path):
    assert "  Answers carried over, each the same as its source: 2." in report(audited(write(tmp_path)))


@pytest.mark.parametrize(
    ("lie", "fault"),
    [
        (
            {"answers": {"a.1": "Y", "a.2": "Y"}},
            "carries a.2 over from evaluation 7, which answers otherwise",
        ),
        ({"close_calls": ["a.1"]}, "carries a.1 over from evaluation 7, which answers otherwise"),
        ({"between": [("correction.published", corrected())]}, "which answers otherwise"),
        ({"group": {"date": "2024-01-19"}}, "misstates the last check of a.1: .* on 2024-01-10"),
        ({"group": {"verdicts": {"a.1": "pass", "a.2": "fail"}}}, "last check of a.1: .* verdict none"),
        ({"group": {"verdicts": {}}}, "last check of a.2: .* verdict fail"),
        ({"group": {"checks": {"a.1": 2}}}, "a verdict on a.2, and not its answer"),
        ({"group": {"checks": {"a.1": 3, "a.2": 3}}}, "rests a.1 on entry 3"),
        ({"group": {"checks": {"a.9": 2}, "verdicts": {}}}, "carries a.9 over"),
        ({"carried": [GROUP, GROUP]}, "also gives it other grounds"),
        ({"carried_from": 8}, "evaluation 8, which is unpublished or withdrawn"),
        ({"between": [WITHDRAWN]}, "evaluation 7, which is unpublished or withdrawn"),
        ({"agent": "bob"}, "which is of ada"),
        ({"date": "2024-01-09"}, "dated later than it is"),
        ({"provenance": "model-labelled"}, "and is not model-labelled"),
        (
            {"between": [("methodology.published", METHODOLOGY | {"version": "2"})], "methodology": "2"},
            "whose trial is now another",
        ),
    ],
)
def test_a_false_carried_answer_is_caught(tmp_path, lie, fault):
    with pytest.raises(Invalid, match=fault):
        audited(write(tmp_path, **lie))
