"""Real files give the figures that were published with them."""

import csv
import json

import pytest

from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers import Reading
from tests.outcomes.ledgers import line, report_on, score, warned, written


@pytest.fixture
def real(shared_data):
    return lambda pattern: next((shared_data / "outcomes").glob(pattern))


def at(rates, *ks):
    return [rates[str(k)] for k in ks]


def test_tau_bench_counts_rows_with_no_reward_info(real):
    report = report_on(real("tau-bench/*.json"))
    assert (score(report), report["tasks"]) == ((84, 200), 50)
    assert at(report["pass_k"], 1, 2, 3, 4) == pytest.approx([0.420, 0.273, 0.220, 0.200], abs=5e-4)
    assert report["interval"] == pytest.approx([0.3208, 0.5262], abs=5e-5)
    assert report["regressions"] == []


def test_tau2_bench_has_no_pass_2_and_no_zones(real):
    report = report_on(real("tau2-bench/*.json"))
    assert (score(report), report["pass_rate"]) == ((28, 50), 0.56)
    assert "2" not in report["pass_k"]
    assert "no zone, taken as UTC: 50" in warned(report)


@pytest.fixture
def harbor_job(real, tmp_path):
    for trial in real("harbor/*.jsonl").read_text().splitlines():
        folder = tmp_path / json.loads(trial)["trial_name"]
        folder.mkdir()
        written(folder, trial, "result.json")
    written(tmp_path, real("harbor/*job-result.json").read_bytes(), "result.json")
    return tmp_path


def test_harbor_counts_passes_that_timed_out_and_trials_with_no_reward(real, harbor_job):
    for report in map(report_on, (real("harbor/*.jsonl"), harbor_job)):
        assert (score(report), report["tasks"], report["no_verdict"]) == ((121, 445), 89, 7)
        assert report["pass_rate"] == pytest.approx(0.272, abs=5e-4)
        assert at(report["pass_at_k"], 2, 4, 5) == pytest.approx([0.31910, 0.37753, 0.40449], abs=5e-6)
        assert report["pass_k"]["5"] == pytest.approx(0.17978, abs=5e-6)
        assert report["interval"] == pytest.approx([0.1962, 0.3636], abs=5e-5)
        assert "hide failures" not in warned(report)


def test_a_harbor_job_with_trials_gone_or_broken_says_so(harbor_job):
    gone, broken = sorted(harbor_job.glob("*/result.json"))[:2]
    gone.unlink()
    broken.write_text('{"task_name":')
    report = report_on(harbor_job)
    assert (report["total"], report["unreadable"]) == (443, 1)
    assert broken.parent.name in report["unreadable_lines"][0]["reason"]["message"]
    assert "444 of the run's 445 attempts, and may hide failures" in warned(report)


def test_a_harbor_summary_is_not_taken_for_the_trials(real):
    with pytest.raises(BadInput, match="Give the job's folder"):
        report_on(real("harbor/*job-result.json"))


def test_terminal_bench_counts_rows_with_no_verdict_or_start(real):
    report = report_on(real("terminal-bench/*.json"))
    assert (score(report), report["pass_rate"], report["no_verdict"]) == ((75, 400), 0.1875, 25)
    assert at(report["pass_at_k"], 2, 4, 5) == pytest.approx([0.26, 0.3375, 0.3625])
    assert report["interval"] == pytest.approx([0.1285, 0.2653], abs=5e-5)


def test_swe_bench_counts_empty_patches_and_errors_and_says_what_was_not_submitted(real):
    report = report_on(real("swe-bench/*.json"))
    assert score(report) == (6, 25)
    assert [each["count"] for each in report["patterns"]] == [15, 3, 1]
    assert "25 of 500 tasks were submitted, which may hide failures" in warned(report)
    assert report_on(real("swe-bench/*.json"), total=500)["pass_rate"] == 0.012


def test_inspect_archive(real):
    assert score(report_on(real("inspect/*.eval"))) == (8, 10)


def test_a_cancelled_inspect_run_says_so(real):
    report = report_on(real("inspect/*cancelled.json"))
    assert (score(report), report["pass_rate"]) == ((2, 3), pytest.approx(0.6667, abs=5e-5))
    assert "cancelled" in warned(report)


@pytest.mark.parametrize(("name", "expected"), [("pytest", (3, 1, 1)), ("jest", (4207, 2, 30))])
def test_junit_leaves_out_skipped_tests_and_merges_no_names(real, name, expected):
    report = report_on(real(f"junit/{name}*.xml"))
    assert (report["passed"], report["failed"], report["skipped"]) == expected
    assert report["tasks"] == report["total"]


def test_surefire_reruns_are_attempts(real):
    report = report_on(real("junit/surefire*.xml"))
    assert (report["total"], report["tasks"]) == (9, 5)
    assert (report["first_attempts"]["passed"], report["fixed_task_count"]) == (3, 1)
    assert report["in_the_end"]["total"] - report["in_the_end"]["passed"] == 1
    assert "456 tests, but it holds 5" in warned(report)


@pytest.mark.parametrize(
    ("name", "ece", "brier"), [("snacks", 0.024427, 0.08128), ("probs_resnet110", 0.184805, 0.18956)]
)
def test_calibration(real, tmp_path, name, ece, brier):
    rows = enumerate(csv.DictReader(real(f"calibration/{name}*.csv").read_text().splitlines()))
    lines = [
        line(f"image-{number}", row["true_label"] == row["pred_label"], confidence=float(row["confidence"]))
        for number, row in rows
    ]
    calibration = report_on(written(tmp_path, lines))["calibration"]
    assert calibration["ece"] == pytest.approx(ece, abs=5e-7)
    assert calibration["brier"] == pytest.approx(brier, abs=5e-6)
    assert (calibration["bins"], calibration["count"]) == (10, len(lines))


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("tau-bench/*.json", "tau-bench"),
        ("tau2-bench/*.json", "tau2-bench"),
        ("harbor/*.jsonl", "Harbor"),
        ("terminal-bench/*.json", "Terminal-Bench"),
        ("swe-bench/*.json", "SWE-bench"),
        ("inspect/*.eval", "Inspect"),
        ("inspect/*.json", "Inspect"),
        ("junit/pytest*.xml", "JUnit XML"),
    ],
)
def test_a_report_is_known_by_its_content_and_refused_or_noted_when_cut_short(real, tmp_path, pattern, name):
    content = real(pattern).read_bytes()
    reading = Reading(written(tmp_path, content, "misnamed.csv"))
    assert (reading.format, reading.is_ledger) == (name, False)
    cut = written(tmp_path, content[:-40])
    if name == "Harbor":
        assert report_on(cut)["unreadable"] == 1
    else:
        with pytest.raises(BadInput):
            report_on(cut)
