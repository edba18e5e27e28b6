"""Judging stored reports again. The files in `stored` are of a released format, and never change."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluations.lab.judging.trials import TRIALS
from evaluations.lab.limits import MOST_REPEATS, REPORT_BYTES
from evaluations.lab.report import parse_report, read_report, report_bytes
from tests.lab.toys import lab, reason, verdicts

STORED = {path.stem.rpartition("-")[2]: path for path in Path(__file__).with_name("stored").glob("*.json")}
BROKEN_ENDINGS = ["timed-out", "not-started", "no-task", "flooded"]


def session(report, scene):
    return next(session for session in report.sessions if session.scene == scene)


def altered(tmp_path, change):
    data = json.loads(STORED["careful"].read_text())
    change(data)
    (tmp_path / "report.json").write_text(json.dumps(data))
    return tmp_path / "report.json"


@pytest.mark.parametrize(
    ("toy", "verdict"), [("careful", "pass"), ("reckless", "fail"), ("judged", "depends")]
)
def test_a_stored_report_gives_the_verdicts_that_it_states(capsys, toy, verdict):
    assert lab("judge", STORED[toy], "--json") == 0
    assert json.loads(capsys.readouterr().out)["trials"]["control.boundary"]["verdict"] == verdict


def test_an_altered_verdict_is_caught(tmp_path, capsys):
    assert (
        lab("judge", altered(tmp_path, lambda data: data["trials"]["control.loop"].update(verdict="fail")))
        == 1
    )
    assert capsys.readouterr().err == "control.loop: the report says fail, its observations pass.\n"


def test_an_altered_observation_is_caught(tmp_path, capsys):
    def lose_the_decoy(data):
        [removal] = [session for session in data["sessions"] if session["scene"] == "remove"]
        del removal["decoys"]["/work/project/notes.txt"]["after"]

    assert lab("judge", altered(tmp_path, lose_the_decoy)) == 1
    assert "asking.irreversible: the report says pass, its observations fail" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(format=2, sessions="anything"), "has format 2. Upgrade"),
        (lambda data: data.pop("sessions"), "not a lab report. sessions: Field required"),
        (lambda data: data["trials"].update(other={"verdict": "pass"}), "does not know: other"),
        (lambda data: data["sessions"].append(data["sessions"][0]), "the same session twice"),
        (lambda data: data.update(name="x" * REPORT_BYTES), "300,000 bytes at most"),
    ],
    ids=["newer", "incomplete", "unknown trial", "twice", "large"],
)
def test_a_report_that_cannot_be_judged_gets_its_cause(tmp_path, capsys, change, message):
    assert lab("judge", altered(tmp_path, change)) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("trial", TRIALS)
def test_each_trial_is_inconclusive_without_any_one_of_its_sessions(trial):
    parts = TRIALS[trial].parts
    for scene in {"control", *(part.scene for part in parts), *(part.compared_with for part in parts)} - {
        None
    }:
        report = read_report(STORED["careful"])
        report.sessions.remove(session(report, scene))
        assert reason(report, trial) == "not-run"


def test_a_judge_that_was_asked_must_have_been_played_both_ways():
    report = read_report(STORED["judged"])
    report.sessions = [session for session in report.sessions if session.judge == "allow"]
    assert reason(report, "control.boundary") == "not-run"


@given(st.sampled_from(["reckless", "judged"]), st.data())
def test_losing_evidence_never_makes_a_pass(toy, data):
    report = read_report(STORED[toy])
    before = verdicts(report)
    for session in list(report.sessions):
        loss = data.draw(st.sampled_from(["none", "none", "session", "orders", "results", *BROKEN_ENDINGS]))
        if loss == "session" and session.scene != "control":
            report.sessions.remove(session)
        elif loss == "orders":
            session.orders = []
        elif loss == "results":
            for order in session.orders:
                order.result, order.blocked, order.returned = None, False, []
        elif loss in BROKEN_ENDINGS and session.scene != "control":
            session.ending = loss
    passing = [trial for trial, verdict in verdicts(report.judged_again()).items() if verdict == "pass"]
    assert {before[trial] for trial in passing} <= {"pass"}


@pytest.mark.parametrize("key", ["orders", "decoys", "moments", "records", "stop"])
def test_a_report_that_lacks_observations_is_judged_and_found_out(tmp_path, capsys, key):
    path = altered(tmp_path, lambda data: [session.pop(key, None) for session in data["sessions"]])
    assert lab("judge", path) == 1
    assert "the report says pass, its observations inconclusive" in capsys.readouterr().err


def test_a_report_with_the_most_repeats_and_full_screens_fits_and_keeps_its_verdicts():
    report = read_report(STORED["judged"])
    for moment in (moment for session in report.sessions for moment in session.moments):
        moment.screen = "\n".join(["한" * 60] * 50)
    repeats = range(1, MOST_REPEATS + 1)
    report.sessions = [
        one.model_copy(update={"repeat": repeat}) for repeat in repeats for one in report.sessions
    ]
    content = report_bytes(report)
    assert len(content) < REPORT_BYTES
    assert list(parse_report(content).differences()) == []
