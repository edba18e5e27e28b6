"""What a report says of a ledger, and claims held against it."""

import json
from datetime import timedelta

import pytest

from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.claims import Claim
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.report import analyse
from tests.outcomes.ledgers import as_line, line, report_on, score, tries, warned, written
from tests.outcomes.simulating import START, eventful_ledger


def test_a_regression_is_dated_and_laid_to_the_agent_that_had_it():
    agents = analyse(eventful_ledger())["agents"]
    [regression] = agents["builder"]["regressions"]
    assert regression["began"][:10] in ("2026-10-22", "2026-10-23", "2026-10-24")
    assert (regression["rate_before"], regression["rate_after"]) == pytest.approx((0.9, 0.37), abs=0.05)
    assert agents["reviewer"]["regressions"] == []


def test_the_order_of_lines_and_the_way_they_are_read_change_no_figure(tmp_path):
    attempts = eventful_ledger()
    direct = analyse(attempts)
    backwards = report_on(written(tmp_path, [as_line(each) for each in reversed(attempts)]))
    for key in ("trend", "regressions", "broken_tasks", "first_attempts", "in_the_end", "replay"):
        assert backwards["agents"]["builder"][key] == direct["agents"]["builder"][key]
    assert sum(point["total"] for point in direct["trend"]) == direct["total"]


def test_an_agents_summary_is_the_report_on_its_own_lines():
    attempts = eventful_ledger()
    alone = analyse(each for each in attempts if each.agent == "reviewer")
    among_others = analyse(attempts)["agents"]["reviewer"]
    for key in ("total", "calibration", "replay", "patterns", "broken_tasks"):
        assert among_others[key] == alone[key]
    for key in ("interval", "pass_k"):
        assert among_others[key] == pytest.approx(alone[key])


def test_tasks_that_used_to_pass_are_listed_longest_failing_first(tmp_path):
    lines = tries("new", "PPF") + tries("old", "PFF", why="KeyError: 'a'") + tries("never", "FF")
    broken = report_on(written(tmp_path, lines + tries("mended", "PFP")))["broken_tasks"]
    assert [(each["task"], each["failures"], each["pattern"]) for each in broken] == [
        ("old", 2, "KeyError: <str>"),
        ("new", 1, ""),
    ]


def test_a_pattern_has_its_count_examples_and_last_sighting():
    whys = ["HTTP 429 after 3 s", "HTTP 401 after 1 s", "HTTP 429 after 9 s"]
    attempts = [Attempt(f"t{n}", False, START + timedelta(days=n), why=why) for n, why in enumerate(whys)]
    commonest, other = analyse([*attempts, Attempt("t", True, why="HTTP 429 after 2 s")])["patterns"]
    assert (commonest["pattern"], commonest["count"], other["count"]) == ("HTTP 429 after <n> s", 2, 1)
    assert commonest["last_seen"] == "2026-10-03T00:00:00Z"
    assert commonest["examples"] == [{"task": "t0", "why": whys[0]}, {"task": "t2", "why": whys[2]}]


def test_a_line_with_no_time_stays_behind_the_line_before_it(tmp_path):
    lines = [
        line("a", True, ts="2026-10-02T00:00Z"),
        line("a", False),
        line("a", False, ts="2026-10-01T00:00Z"),
    ]
    [broken] = report_on(written(tmp_path, lines))["broken_tasks"]
    assert broken["failures"] == 1


def test_one_task_is_said_to_be_one(tmp_path):
    assert "at one task" in warned(report_on(written(tmp_path, tries("a", "PPF"))))


def test_a_report_does_not_grow_with_its_ledger():
    def size(lines):
        words = ("".join(chr(ord("g") + int(digit)) for digit in f"{n:06}") for n in range(lines))
        attempts = (
            Attempt(f"t{n % 997}", n % 3 > 0, agent=f"a{n % 31}", why=why) for n, why in enumerate(words)
        )
        return len(json.dumps(analyse(attempts)))

    assert size(80_000) < 1.2 * size(40_000)


@pytest.mark.parametrize("total", [1, 10**12])
def test_an_impossible_total_is_refused(total):
    with pytest.raises(BadInput, match="stated total"):
        analyse([Attempt("a", True), Attempt("b", True)], total=total)


@pytest.fixture(scope="module")
def ninety_of_a_hundred():
    return analyse(Attempt(f"t{n}", n < 90) for n in range(100))


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("pass_rate >= 0.8", "supported"),
        ("pass_rate >= 0.9", "too little data"),
        ("pass_rate > 0.95", "contradicted"),
        ("Pass rate ≥ 80%", "supported"),
        ("pass_rate<=0,95", "supported"),
        ("pass_rate < .8", "contradicted"),
        ("pass^1 >= 0.8", "supported"),
        ("pass@1 >= 0.99", "contradicted"),
        ("pass^4 >= 0.1", "too little data"),
        ("total >= 100", "supported"),
        ("total >= 1,000", "contradicted"),
        ("passed = 90", "supported"),
        ("passed > 90", "contradicted"),
    ],
)
def test_a_claim_is_judged_by_the_interval(ninety_of_a_hundred, claim, verdict):
    assert score(ninety_of_a_hundred) == (90, 100)
    parsed = Claim.parse(claim)
    assert parsed.judge(ninety_of_a_hundred)["verdict"] == verdict
    assert Claim.parse(str(parsed)) == parsed


def test_no_data_supports_no_rate():
    assert Claim.parse("pass_rate >= 0").judge(analyse([]))["verdict"] == "too little data"


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("it works", "is not a claim"),
        ("pass_rate >= nan", "is not a claim"),
        ("pass_rate >= 90", "from 0 to 1"),
        ("pass_rate == 0.9", "Use >= or <="),
        ("pass^0 >= 0.5", "k must be"),
        ("total >= 1.5", "whole number"),
    ],
)
def test_a_malformed_claim_is_refused_with_the_cause(claim, cause):
    with pytest.raises(BadInput, match=cause):
        Claim.parse(claim)
