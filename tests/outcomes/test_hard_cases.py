"""Cases that other tools got wrong."""

import pytest

from tests.outcomes.ledgers import line, report_on, score, tries, unreadable, warned, written


def test_an_attempt_with_no_verdict_counts_as_not_passed(tmp_path):
    report = report_on(written(tmp_path, [line("a", True), line("b", None), line("c", None)]))
    assert (score(report), report["no_verdict"], report["failed"]) == ((1, 3), 2, 2)
    assert "lacking a verdict, counted as not passed: 2" in warned(report)


def test_the_word_false_is_a_failure(tmp_path):
    assert score(report_on(written(tmp_path, [line("a", "false"), line("b", True)]))) == (1, 2)


def test_an_exact_repeat_counts_with_a_warning(tmp_path):
    report = report_on(written(tmp_path, [line("a", True), line("a", True), line("b", False)]))
    assert (score(report), report["repeated_lines"]) == ((2, 3), 1)
    assert "exact repeat of an earlier one: 1" in warned(report)


def test_a_retry_shows_in_first_attempts_and_in_the_end(tmp_path):
    report = report_on(written(tmp_path, tries("t1", "FP") + tries("t2", "P")))
    assert score(report) == (2, 3)
    assert score(report["first_attempts"]) == (1, 2)
    assert score(report["in_the_end"]) == (2, 2)
    assert "biases pass^k" in warned(report)


def test_pass_k_uses_the_tasks_with_enough_tries(tmp_path):
    report = report_on(written(tmp_path, tries("A", "PPPF") + tries("B", "P")))
    assert (report["pass_k"]["1"], report["pass_k"]["2"]) == pytest.approx((0.875, 0.5))
    assert (report["pass_k_tasks"]["2"], report["tasks"]) == (1, 2)
    assert "5" not in report["pass_k"]


def test_bad_confidences_are_reported_and_their_verdicts_count(tmp_path):
    lines = [line(f"t{n}", True, confidence=value) for n, value in enumerate([float("nan"), 85, 0.8])]
    report = report_on(written(tmp_path, lines))
    assert score(report) == (3, 3)
    assert report["calibration"]["ece"] == pytest.approx(0.2)
    assert "Bad confidences, not between 0 and 1: 2" in warned(report)
    assert "nan" not in warned(report).lower()


def test_an_empty_file_has_no_rate(tmp_path):
    report = report_on(written(tmp_path, ""))
    assert (report["total"], report["pass_rate"], report["interval"]) == (0, None, None)


def test_a_torn_line_is_named_and_counts_once_when_whole(tmp_path):
    torn = '{"task":"t1","passed":true}\n{"task":"t2","pas'
    report = report_on(written(tmp_path, torn))
    assert (score(report), unreadable(report)) == ((1, 1), ["line 2 is incomplete"])
    report = report_on(written(tmp_path, torn + 'sed":false}\n'))
    assert (score(report), report["unreadable"]) == ((1, 2), 0)


def test_times_are_compared_across_zones(tmp_path):
    lines = [line("t1", False, ts="2026-10-10T01:00:00+09:00"), line("t1", True, ts="2026-10-09T20:00:00Z")]
    for order in (lines, lines[::-1]):
        report = report_on(written(tmp_path, order))
        assert (report["fixed_task_count"], report["broken_tasks"], report["regressions"]) == (1, [], [])


def test_a_time_with_no_zone_is_utc_with_a_warning(tmp_path):
    report = report_on(written(tmp_path, [line("t1", True, ts="2026-10-09T20:00:00")]))
    assert report["last_time"] == "2026-10-09T20:00:00Z"
    assert "no zone, taken as UTC" in warned(report)


def test_two_tasks_tried_ten_times_are_not_twenty_tasks(tmp_path):
    report = report_on(written(tmp_path, tries("A", "P" * 10) + tries("B", "F" * 10)))
    assert report["pass_rate"] == 0.5
    assert report["interval"] == pytest.approx([0, 1], abs=0.01)
    assert "few tasks" in warned(report)


def test_tasks_missing_from_the_total_count_as_not_passed(tmp_path):
    report = report_on(written(tmp_path, [line("a", True), line("b", True)]), total=4)
    assert (report["pass_rate"], report["missing"], report["pass_k"]) == (0.5, 2, {"1": 0.5})


def test_one_task_apart_is_not_distinguishable(tmp_path):
    lines = [
        line(f"t{n}", n < passes, agent=agent) for agent, passes in (("a", 8), ("b", 7)) for n in range(10)
    ]
    report = report_on(written(tmp_path, lines))
    [pair] = report["comparisons"]
    assert (pair["only_a"], pair["only_b"], pair["p_value"], pair["better"]) == (1, 0, 1.0, None)
    assert report["broken_tasks"] == []
