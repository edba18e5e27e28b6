"""promptfoo's and DeepEval's results, made up in the shapes that their sources write."""

import json

import pytest

from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers import Reading
from tests.outcomes.ledgers import judged, report_on, score, warned, written


def result(place, city, success, provider="echo", prompt=0, **more):
    reason = "All assertions passed" if success else 'Expected output to contain "Paris"'
    return {
        "testIdx": place,
        "promptIdx": prompt,
        "provider": {"id": provider, "label": ""},
        "testCase": {"vars": {"city": city}, "assert": [{"type": "contains", "value": "Paris"}]},
        "vars": {"city": city},
        "success": success,
        "score": float(success),
        "namedScores": {"tone": 0.6},
        "gradingResult": {"pass": success, "score": float(success), "reason": reason},
        "cost": 0.25,
        **({} if success else {"error": reason, "failureReason": 1}),
        **more,
    }


RESULTS = [
    result(1, "Rome", False),
    result(0, "Paris", True),
    result(2, "Paris", False, gradingResult=None, error="API error: 429", failureReason=2),
]
SUMMARY = {"version": 3, "results": RESULTS, "stats": {"successes": 1, "failures": 1, "errors": 1}}


@pytest.mark.parametrize(
    "content", [json.dumps({"evalId": "e", "results": SUMMARY}), json.dumps(SUMMARY), RESULTS]
)
def test_promptfoo_counts_errors_and_takes_repeats_as_tries(tmp_path, content):
    path = written(tmp_path, content)
    assert [(each.task, each.passed) for each in Reading(path)] == [
        ("city=Paris", True),
        ("city=Rome", False),
        ("city=Paris", False),
    ]
    report = report_on(path)
    assert (report["sources"][0]["format"], report["cost"], report["doubt"]) == ("promptfoo", 0.75, None)
    assert score(report_on(path, passed_field="namedScores.tone", threshold=0.5)) == (2, 3)


def test_promptfoos_providers_and_prompts_are_agents(tmp_path):
    rows = [
        result(0, "Paris", True, "a", 0),
        result(0, "Paris", False, "a", 1),
        result(0, "Paris", True, "b", 2),
    ]
    assert list(report_on(written(tmp_path, rows))["agents"]) == ["a, prompt 1", "a, prompt 2", "b"]


def test_a_promptfoo_test_that_asserts_nothing_is_no_pass(tmp_path):
    path = written(
        tmp_path, [result(0, "Paris", True, gradingResult={"pass": True, "reason": "No assertions"})]
    )
    assert (score(report := report_on(path)), "no assertion" in warned(report)) == ((0, 1), True)
    assert score(report_on(path, passed_field="success")) == (1, 1)


def case(name, text, relevancy, bias=0.9):
    metrics = [
        {"name": "Answer Relevancy", "success": relevancy >= 0.5, "score": relevancy, "reason": "Off topic."},
        {"name": "Bias", "success": True, "score": bias},
    ]
    return {"name": name, "input": text, "success": relevancy >= 0.5, "metricsData": metrics}


RUN = {
    "testCases": [case("test_faq", "Hours?", 0.9), case("test_faq", "Refunds?", 0.2)],
    "conversationalTestCases": [case("test_chat", None, 0.6)],
    "hyperparameters": {"model": "m-1"},
    "testPassed": 2,
    "testFailed": 1,
}


@pytest.mark.parametrize("document", [RUN, {"testRunData": RUN}])
def test_deepeval_goes_by_each_cases_verdict_or_a_named_metric(tmp_path, document):
    path = written(tmp_path, json.dumps(document))
    report = report_on(path)
    assert (score(report), report["tasks"], report["warnings"]) == ((2, 3), 3, [])
    assert report["patterns"][0]["pattern"] == "Failed metrics: Answer Relevancy"
    assert report["models"][0]["model"] == "m-1"
    assert score(report_on(path, passed_field="bias")) == (3, 3)
    assert score(report_on(path, passed_field="Answer Relevancy", threshold=0.7)) == (1, 3)
    with pytest.raises(BadInput, match="several scores: Answer Relevancy, Bias"):
        report_on(path, threshold=0.7)


@pytest.mark.parametrize(
    "document", [SUMMARY | {"results": RESULTS[1:2]}, RUN | {"testCases": RUN["testCases"][:1]}]
)
def test_failures_that_were_cut_out_are_missed(tmp_path, document):
    report = report_on(written(tmp_path, json.dumps(document)))
    assert (report["failed"], judged(report, "failed <= 0")) == (0, "too little data")
    assert "of the run's 3 attempts" in warned(report)


def test_a_deepeval_metric_that_could_not_be_measured_is_no_pass(tmp_path):
    unmeasured = {"name": "a", "success": True, "metricsData": [{"name": "Bias", "error": "Timed out"}]}
    assert score(report_on(written(tmp_path, json.dumps({"testCases": [unmeasured]})))) == (0, 1)
