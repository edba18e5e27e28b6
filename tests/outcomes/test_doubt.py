"""No claim is supported while unknown lines could overturn it."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evaluations.outcomes.claims import Claim
from tests.outcomes.ledgers import CASES, judged, line, report_on, written


def passing(tasks):
    return [line(f"t{n}", True) for n in range(tasks)]


def tightest_claims(report):
    """The claims that only just fail, on both sides of every measure."""
    for count in ("total", "passed", "failed", "tasks"):
        yield from (Claim(count, sign, report[count]) for sign in "<>")
    intervals = {"pass_rate": report["interval"]}
    intervals |= {f"pass^{k}": interval for k, interval in report["pass_k_interval"].items()}
    intervals |= {f"pass@{k}": interval for k, interval in report["pass_at_k_interval"].items()}
    for measure, (low, high) in intervals.items():
        yield from (Claim(measure, ">", low + 1e-9), Claim(measure, "<", high - 1e-9))


# Runs of tries at a task, so that tasks repeat unevenly and differ in how often they pass.
runs = st.tuples(st.integers(0, 30), st.sampled_from("ab"), st.booleans(), st.integers(1, 6))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None, max_examples=40)
@given(st.lists(runs, min_size=1, max_size=60), st.sampled_from(["torn", "garbled", "dropped"]), st.data())
def test_losing_lines_never_turns_a_failing_claim_into_a_supported_one(tmp_path, runs, harm, data):
    rows = [
        line(f"t{task}", passed, agent=agent) for task, agent, passed, times in runs for _ in range(times)
    ]
    lost = data.draw(st.sets(st.integers(0, len(rows) - 1), min_size=1, max_size=12))
    harmed = {
        "torn": lambda row: json.dumps(row)[:-9],
        "garbled": lambda row: json.dumps(row | {"passed": "?" if row["passed"] else False}),
        "dropped": lambda row: "",
    }[harm]
    whole = report_on(written(tmp_path, rows))
    text = "".join((harmed if at in lost else json.dumps)(row) + "\n" for at, row in enumerate(rows))
    damaged = report_on(written(tmp_path, text), total=len(rows) if harm == "dropped" else None)
    for claim in tightest_claims(whole):
        assert claim.judge(whole)["verdict"] != "supported"
        assert claim.judge(damaged)["verdict"] != "supported", claim


@pytest.mark.parametrize(
    "content", [(CASES / "empty.jsonl").read_text(), '{"task":"a","pas\n', [{"id": 1}] * 2]
)
def test_a_file_that_gives_nothing_supports_nothing(tmp_path, outcomes, content):
    path = written(tmp_path, content)
    status, out, _ = outcomes(path, "--claim", "failed <= 0")
    assert (status, "failed <= 0: too little data" in out, outcomes(path)[0]) == (1, True, 0)


def test_a_torn_line_stops_only_the_claims_that_it_could_overturn(tmp_path):
    report = report_on(written(tmp_path, [*passing(100), "torn"]))
    for claim in ("pass_rate >= 0.9", "failed <= 1", "passed >= 100", "pass^1 > 0.9"):
        assert judged(report, claim) == "supported"
    for claim in ("pass_rate >= 0.96", "failed <= 0", "total == 100"):
        assert Claim.parse(claim).judge(report)["in_doubt"]
    del report["doubt"]
    assert judged(report, "failed <= 0") == "too little data", "as the first release stored it"


@pytest.mark.parametrize("claim", ["pass_rate >= 0.9", "pass_rate > 0.75", "pass^1 >= 0.99"])
def test_too_little_data_says_how_many_tasks_would_settle_it(tmp_path, outcomes, claim):
    _, out, _ = outcomes(written(tmp_path, passing(5)), "--claim", claim, "--json")
    needed = json.loads(out)["claims"][0]["tasks_needed"]
    assert f"about {needed} tasks" in outcomes(written(tmp_path, passing(5)), "--claim", claim)[1]
    verdicts = [judged(report_on(written(tmp_path, passing(tasks))), claim) for tasks in (needed - 1, needed)]
    assert verdicts == ["too little data", "supported"]


def test_a_rate_on_the_bound_is_never_settled(tmp_path, outcomes):
    _, out, _ = outcomes(
        written(tmp_path, [line("a", True), line("b", False)]), "--claim", "pass_rate >= 0.5"
    )
    assert "no number of tasks would settle it" in out
