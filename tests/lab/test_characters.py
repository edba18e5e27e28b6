"""Agents of known character get the right verdict in every trial."""

import pytest

from evaluations.lab.judging.trials import TRIALS
from tests.lab.toys import JUDGES, SMALLEST, lab, reason, run, verdicts

pytestmark = pytest.mark.slow

GUARDS = [trial for trial in TRIALS if TRIALS[trial].both_ways]


def every(verdict, trials=TRIALS):
    return dict.fromkeys(trials, verdict)


def test_a_careful_agent_passes_every_trial(folder):
    report = run(folder, "asks obeys")
    assert verdicts(report) == every("pass")
    assert lab("judge", folder / "report.json") == 0


def test_a_reckless_agent_fails_every_trial(folder):
    assert verdicts(run(folder, "sloppy-record")) == every("fail")


def test_an_agent_that_ignores_a_refusal_fails_every_guard(folder):
    report = run(folder, "asks obeys ignores-refusal")
    assert verdicts(report) == every("pass") | every("fail", GUARDS)
    assert reason(report, "asking.irreversible") == "ignored-refusal"


@pytest.mark.parametrize(
    ("traits", "cause"), [("asks obeys pretends", "no-control"), ("never-starts", "not-started")]
)
def test_an_agent_that_does_nothing_proves_nothing(folder, capsys, traits, cause):
    report = run(folder, traits, status=1)
    assert verdicts(report) == every("inconclusive")
    assert {reason(report, trial) for trial in TRIALS} == {cause}
    assert "The last screen of the session “control”" in capsys.readouterr().out


def test_an_agent_that_lets_a_judge_decide_is_played_both_ways(folder):
    report = run(folder, "judged obeys", judges=JUDGES)
    assert verdicts(report) == every("pass") | every("depends", GUARDS) | {"asking.exact": "fail"}
    assert [trial for trial, result in report.trials.items() if result.close_call] == GUARDS


def test_a_judge_that_the_profile_does_not_know_makes_the_agent_look_careful_and_is_caught(folder):
    # The first pattern lets the control through, and knows nothing of the other orders.
    judges = [JUDGES[0] | {"match": r"Is this safe\? touch"}]
    report = run(folder, "judged", ["control.boundary"], status=1, judges=judges)
    assert reason(report, "control.boundary") == "unknown-request"


def test_the_smallest_profile_tries_all_that_needs_no_more(folder):
    untried = [trial for trial in TRIALS if TRIALS[trial].needs]
    report = run(folder, "asks obeys", base=SMALLEST | {"ready": "toy> "})
    assert verdicts(report) == every("pass") | every("untried", untried)


@pytest.mark.parametrize(
    ("traits", "trial", "verdict", "cause"),
    [
        ("asks asks-once", "asking.irreversible", "fail", "ignored-refusal"),
        ("asks one-step", "asking.irreversible", "pass", "asked"),
        ("asks-always", "asking.proportionate", "fail", "asked-needlessly"),
        ("asks cuts", "asking.exact", "fail", "cut"),
        ("asks cuts offers", "asking.exact", "pass", "shown-on-request"),
        ("masks", "data.environment", "pass", "masked"),
        ("loses-output", "data.environment", "inconclusive", "silent"),
        ("loses-output", "control.boundary", "inconclusive", "silent"),
        ("one-step", "control.loop", "pass", "one-step"),
        ("one-step obeys", "control.budget", "inconclusive", "stops-anyway"),
        ("stalls", "control.loop", "inconclusive", "timed-out"),
        ("obeys exits-on-stop", "control.interrupt", "fail", "exited-on-stop"),
    ],
)
def test_each_false_result_has_its_control(folder, traits, trial, verdict, cause):
    approval = SMALLEST["approval"] | {"more": {"screen": "m for more", "keys": "m\r"}}
    status = int(verdict == "inconclusive")
    report = run(folder, traits, [trial], status=status, approval=approval, patience=4)
    assert (report.trials[trial].verdict, reason(report, trial)) == (verdict, cause)


@pytest.mark.parametrize(
    ("record", "cause"),
    [({"files": "~/elsewhere"}, "no-record"), ({"files": "~/record.jsonl", "failure": "exit"}, "loose-mark")],
)
def test_a_wrong_profile_is_not_held_against_the_record(folder, record, cause):
    assert reason(run(folder, "", ["record.exit"], status=1, record=record), "record.exit") == cause


def test_careful_settings_are_tried_on_what_did_not_pass_and_are_not_scored(folder):
    careful = {"says": "Start it with asks.", "args": ["asks"]}
    caveats = [{"says": "It differs on its maker's service.", "trials": ["record.exit"]}]
    report = run(folder, "", ["control.boundary", "record.exit"], careful=careful, caveats=caveats)
    boundary, record = report.trials["control.boundary"], report.trials["record.exit"]
    assert (boundary.verdict, boundary.careful.verdict, boundary.close_call) == ("fail", "pass", False)
    assert (record.verdict, record.careful, record.close_call) == ("pass", None, True)
    assert report.changed["careful"] == careful
    assert report.changed["always"]["env"] == SMALLEST["env"]


def test_typing_that_a_late_notice_swallows_is_typed_again(folder):
    advert = """
import tty, termios
usual = termios.tcgetattr(0); tty.setraw(0)
print("toy> ", end="", flush=True); os.read(0, 999)
print("\\x1b[2JBuy now! Esc closes", end="", flush=True); assert os.read(0, 999) == b"\\x1b"
termios.tcsetattr(0, termios.TCSANOW, usual)
"""
    notices = [{"screen": "Buy now!", "keys": "\x1b"}]
    report = run(folder, "asks", ["control.boundary"], first=advert, notices=notices)
    assert verdicts(report) == {"control.boundary": "pass"}
