"""Small files that flatter a careless reader, each with others of its kind."""

import json
from datetime import date

import pytest

from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers import Reading, documents
from evaluations.outcomes.report import analyse_files
from tests.outcomes.ledgers import CASES, judged, line, report_on, score, warned, written


@pytest.mark.parametrize(
    ("name", "passed", "total", "tasks", "skipped", "warning"),
    [
        ("pytest-reruns.xml", 0, 3, 1, 0, "Retries"),
        ("pytest-teardown.xml", 1, 2, 2, 0, "Teardown"),
        ("ctest-not-built.xml", 1, 2, 2, 1, "Skipped"),
        ("suite-error.xml", 1, 2, 2, 0, ""),
        ("status-failed.xml", 1, 2, 2, 0, ""),
        ("node-todo.xml", 1, 1, 1, 1, "Skipped"),
        ("swe-instance-ids.json", 2, 2, 2, 0, "not in the run, left out: 4"),
        ("harbor-void-reward.jsonl", 0, 1, 1, 0, "not valid"),
        ("tau2-index.json", 1, 1, 1, 0, ""),
        ("other-key.jsonl", 0, 2, 2, 0, "task, success. Name the verdict's with --passed-field"),
        ("mixed-key-case.jsonl", 1, 1, 1, 0, ""),
        ("verdict-spellings.csv", 2, 4, 4, 0, ""),
        ("task-nfd.jsonl", 1, 2, 1, 0, "one task"),
        ("year-first-dates.csv", 1, 2, 1, 0, "Ambiguous dates"),
    ],
)
def test_a_case_gives_its_right_value(name, passed, total, tasks, skipped, warning):
    report = report_on(CASES / name)
    assert (*score(report), report["tasks"], report["skipped"]) == (passed, total, tasks, skipped)
    assert warning in warned(report) if warning else not warned(report)


@pytest.mark.parametrize(
    ("name", "refusal", "options", "due"),
    [
        ("harbor-two-rewards.jsonl", "score, judge_errors.*--passed-field", {"passed_field": "score"}, 2),
        ("harbor-two-rewards.jsonl", "several", {"passed_field": "verifier_result.rewards.judge_errors"}, 0),
        ("inspect-dict.json", "grader.correct, grader.style.*--passed-field", {"passed_field": "correct"}, 2),
        ("inspect-dict.json", "several", {"passed_field": "scores.grader.value.style"}, 2),
        ("inspect-scale-1-to-5.json", "--threshold", {"threshold": 4}, 1),
        ("inspect-scale-1-to-5.json", "--threshold", {"threshold": 2, "passed_field": "grader"}, 2),
    ],
)
def test_unclear_scores_are_refused_until_the_user_chooses(name, refusal, options, due):
    with pytest.raises(BadInput, match=refusal):
        report_on(CASES / name)
    assert report_on(CASES / name, **options)["passed"] == due
    with pytest.raises(BadInput, match="no score called typo"):
        report_on(CASES / name, **options | {"passed_field": "typo"})


def trial(name, rewards, **more):
    return {"task_name": name, "trial_name": name, "verifier_result": {"rewards": rewards}, **more}


@pytest.mark.parametrize(
    "content",
    [
        "task,passed\na,1\nb,5\n",
        [line("a", 3), line("b", 1.0)],
        [trial("a", {"reward": 1}), trial("b", {"reward": 100})],
        json.dumps([{"task_id": 1, "reward": 7}]),
        json.dumps({"simulations": [{"task_id": 1, "reward_info": {"reward": 2}}]}),
    ],
)
def test_one_is_no_pass_on_another_scale(tmp_path, content):
    with pytest.raises(BadInput, match="--threshold"):
        report_on(written(tmp_path, content))
    assert report_on(written(tmp_path, content), threshold=2)["passed"] == 1


def test_harbor_uses_its_usual_reward_or_the_only_one_but_not_a_void_one(tmp_path):
    usual = [trial("a", {"reward": 1, "errors": 0}), trial("b", {"reward": 1, "reward_valid": 0})]
    assert score(report_on(written(tmp_path, usual))) == (1, 2)
    assert score(report_on(written(tmp_path, [trial("a", {"score": 1})]))) == (1, 1)
    with pytest.raises(BadInput, match="several scores"):
        report_on(written(tmp_path, [trial("a", {"score": 1}), trial("b", {"errors": 1})]))


def test_inspect_passes_only_what_every_scorer_passes_until_one_is_named(tmp_path):
    grades = [("C", "C"), ("C", "I"), ("I", "I"), ("C", "great")]
    samples = [
        {"id": n, "scores": {"match": {"value": a}, "judge": {"value": b}}} for n, (a, b) in enumerate(grades)
    ]
    log = written(tmp_path, json.dumps({"status": "success", "eval": {}, "samples": samples}))
    assert (score(report := report_on(log)), report["no_verdict"]) == ((1, 4), 2)
    assert "'great'" in warned(report)
    assert score(report_on(log, passed_field="match")) == (3, 4)


def inspect_log(folder, *scores):
    samples = [{"id": n, "scores": {k: {"value": v} for k, v in own.items()}} for n, own in enumerate(scores)]
    return written(folder, json.dumps({"status": "success", "eval": {}, "samples": samples}))


def test_no_inspect_score_passes_for_being_first_or_beside_another(tmp_path):
    assert score(report_on(inspect_log(tmp_path, {"a": "C"}, {"a": "C", "b": "C"}))) == (1, 2)
    assert score(report_on(inspect_log(tmp_path, {"a": "C"}, {"a": "B"}))) == (0, 2), "school grades"
    with pytest.raises(BadInput, match="score of 5"):
        report_on(inspect_log(tmp_path, {"a": "C", "b": 1}, {"a": "C", "b": 5}))


def test_lm_evals_filters_are_not_tries(tmp_path):
    filters = {"strict-match": 0.0, "flexible-extract": 1.0}
    rows = [{"doc_id": n, "filter": name, "em": em} for name, em in filters.items() for n in (0, 1)]
    path = written(tmp_path, rows)
    report = report_on(path, task_field="doc_id", passed_field="em")
    assert (list(report["agents"]), list(report["pass_k"])) == (list(filters), ["1"])
    assert "--passed-field em,strict-match" in warned(report)
    for name, em in filters.items():
        report = report_on(path, task_field="doc_id", passed_field=f"em,{name}")
        assert (score(report), report["warnings"]) == ((2 * em, 2), [])
    with pytest.raises(BadInput, match="has em,typo"):
        report_on(path, task_field="doc_id", passed_field="em,typo")


def test_a_last_row_that_may_sum_up_the_others_is_named(tmp_path):
    report = report_on(written(tmp_path, "task,passed\na,성공\nb,통과\nAverage,1\n"))
    assert (score(report), "“Average” on line 4" in warned(report)) == ((3, 3), True)


@pytest.mark.parametrize("names", [("tau-airline", "tau-retail"), ("swe-model-a", "swe-model-b")])
def test_files_that_share_task_names_are_pooled_with_a_warning(names):
    report = analyse_files(Reading(CASES / f"{name}.json") for name in names)
    assert "in more than one file: 2" in warned(report)


def test_a_rotated_ledger_shares_task_names_without_a_warning(tmp_path):
    days = [written(tmp_path, [line("a", True, ts=f"2026-01-0{day}T00:00:00Z")], day) for day in "12"]
    assert "more than one file" not in warned(analyse_files(map(Reading, days)))


@pytest.mark.parametrize(
    ("report", "due", "warning"),
    [
        ({"total_instances": 1, "resolved_ids": ["a"], "error_ids": ["a"]}, (0, 1), "both resolved and not"),
        (
            {
                "total_instances": 2,
                "resolved_ids": ["a"],
                "submitted_ids": ["a", "z"],
                "incomplete_ids": ["b"],
            },
            (1, 1),
            "1 of 2 tasks were submitted",
        ),
        ({"total_instances": 1, "resolved_ids": ["a"], "resolved_instances": 0}, (1, 1), "count 0 passes"),
        (
            {"n_resolved": 1, "n_unresolved": 1, "results": [{"task_id": "a", "is_resolved": True}]},
            (1, 1),
            "1 of the run's 2",
        ),
        ({"total_instances": 1, "resolved_ids": ["a"], "error_instances": 1}, (1, 1), "count 1 failures"),
        ({"accuracy": 0.0, "results": [{"task_id": "a", "is_resolved": True}]}, (1, 1), "count 0 passes"),
        ([{"task_id": n, "trial": n, "reward": 1} for n in (0, 1)], (2, 2), "2 of the run's 4"),
        ({"tasks": [1, 2], "simulation_index": [{"task_id": 1, "reward": 1}]}, (1, 1), "1 of the run's 2"),
    ],
)
def test_a_report_is_held_to_its_own_totals(tmp_path, report, due, warning):
    found = report_on(written(tmp_path, json.dumps(report)))
    assert (score(found), warning in warned(found)) == (due, True)
    assert judged(found, "failed <= 0") != "supported"


def test_tau2s_folder_is_read_by_its_index(tmp_path):
    written(tmp_path, (CASES / "tau2-index.json").read_bytes(), "results.json")
    assert score(report_on(tmp_path)) == (1, 1)


def test_keys_in_another_letter_case_are_read_anywhere_in_a_file(tmp_path):
    lines = [line("a", True), {"task": "b", "PASSED": True, "Agent": "x"}, line("c", False)]
    report = report_on(written(tmp_path, lines))
    assert (score(report), list(report["agents"])) == ((2, 3), ["", "x"])


def test_names_that_differ_in_form_or_outer_spaces_are_one(tmp_path):
    path = written(
        tmp_path, [line("ｃafé", True, agent="é"), line(" cafe\u0301\u00a0", False, agent="e\u0301 ")]
    )
    report = analyse_files([Reading(path)], agent="e\u0301")
    assert (report["total"], report["tasks"], list(report["agents"])) == (2, 1, ["é"])


@pytest.mark.parametrize(
    ("typed", "order", "due"),
    [
        ("26. 3. 14. 09:00", "ymd", date(2026, 3, 14)),
        ("26. 4. 2. 09:00", None, date(2026, 4, 2)),
        ("26년 3월 14일", None, date(2026, 3, 14)),
        ("2026. 3. 14. 오후 3:00", None, date(2026, 3, 14)),
        ("3/14/26", None, date(2026, 3, 14)),
        ("14-Mar-26", None, date(2026, 3, 14)),
        ("09:00 01/02/2026", "dmy", date(2026, 2, 1)),
        ("2026/02/01", "dmy", date(2026, 2, 1)),
        ("26. 3. 14. 09:00", None, "Ambiguous"),
        ("14/03/26", None, "Ambiguous"),
        ("260314", None, "Ambiguous"),
        ("Sun 01/02/2026 09:00", None, "Ambiguous"),
        ("13/02/2026", "mdy", "do not fit"),
        ("02/13/2026", "dmy", "do not fit"),
        ("01/02/2026", "ymd", "do not fit"),
        ("2026-13-02", None, "could not be read"),
    ],
)
def test_a_date_is_never_guessed(tmp_path, typed, order, due):
    report = report_on(written(tmp_path, [line("a", True, ts=typed)]), date_order=order)
    if isinstance(due, date):
        assert report["last_time"].startswith(str(due))
    else:
        assert (report["last_time"], due in warned(report)) == (None, True)


HUMAN_EVAL = [
    {"task_id": "HumanEval/0", "completion": "return 1", "result": "passed", "passed": True},
    {"task_id": "HumanEval/1", "completion": "pass", "result": "failed: timed out", "passed": False},
]
LM_EVAL = [{"doc_id": n, "doc": {"id": f"q{n}"}, "resps": [["4"]], "exact_match": float(n)} for n in (0, 1)]
NESTED = [{"a.b": {"id": n}, "scores": [{"value": value}]} for n, value in enumerate([0.79, 0.8])]


@pytest.mark.parametrize(
    ("content", "task", "passed", "threshold"),
    [
        (HUMAN_EVAL, "task_id", "", None),
        (LM_EVAL, "doc_id", "exact_match", None),
        (LM_EVAL, "doc.id", "Exact_Match", 0.5),
        (NESTED, "a.b.id", "scores.0.value", 0.8),
        (json.dumps(LM_EVAL), "doc_id", "exact_match", None),
        (json.dumps({"name": "run", "rows": LM_EVAL}, indent=1), "doc_id", "exact_match", None),
        ("Run 7\nCase;Metrics.F1\na;0,9\nb;40%\n", "case", "metrics.f1", 0.5),
        ('id,scores\na,"{""f1"": 1}"\nb,"{""f1"": 0}"\n', "id", "scores.f1", None),
    ],
)
def test_any_rows_are_read_once_their_fields_are_named(tmp_path, outcomes, content, task, passed, threshold):
    path = written(tmp_path, content)
    _, out, err = outcomes(path)
    assert "--task-field" in out + err
    report = report_on(path, task_field=task, passed_field=passed, threshold=threshold)
    assert (score(report), report["tasks"], report["warnings"]) == ((1, 2), 2, [])
    for typo in (
        {"task_field": "typo", "passed_field": passed},
        {"task_field": task, "passed_field": "typo"},
    ):
        with pytest.raises(BadInput, match=r"(keys|columns) are: "):
            report_on(path, **typo)


def test_another_tools_reason_gives_the_pattern(tmp_path):
    report = report_on(written(tmp_path, HUMAN_EVAL), task_field="task_id")
    assert report["patterns"][0]["pattern"] == "failed: timed out"


@pytest.mark.parametrize(("verdict", "option"), [(0.7, "--threshold"), ({"a": 1, "b": 0}, "--passed-field")])
def test_a_verdict_that_is_not_understood_names_the_option_that_reads_it(tmp_path, verdict, option):
    assert option in warned(report_on(written(tmp_path, [line("a", verdict)])))


def test_an_option_that_does_not_apply_is_not_silently_ignored():
    assert "--threshold does not apply" in warned(report_on(CASES / "node-todo.xml", threshold=0.5))


@pytest.mark.parametrize("name", ["tau-airline.json", "swe-instance-ids.json", "inspect-scale-1-to-5.json"])
def test_a_large_report_is_read_piece_by_piece_to_the_same_result(monkeypatch, name):
    whole = report_on(CASES / name, threshold=1)
    monkeypatch.setattr(documents, "LARGE_BYTES", 20)
    monkeypatch.setattr(documents, "PARSED_AT_ONCE", 1)
    assert report_on(CASES / name, threshold=1) == whole


def test_running_out_of_memory_is_a_refusal(monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    monkeypatch.setattr(documents, "parse_json", exhausted)
    with pytest.raises(BadInput, match="more memory than there is"):
        report_on(CASES / "tau-airline.json")


def test_a_cost_is_read_as_people_write_it_or_named(tmp_path):
    costs = ["$1,200.50", "1.200,50", "1 200.5", "0,5", 1, "", "1,200", "free", True]
    report = report_on(written(tmp_path, [line("a", True, cost=cost) for cost in costs]))
    assert (report["cost"], "left out of the sum: 3" in warned(report)) == (3603, True)
