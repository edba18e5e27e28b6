"""DeepEval: a saved test run, or the result that `evaluate` returns."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.readers import totals
from evaluations.outcomes.readers.batches import Numbered, convert_entries
from evaluations.outcomes.readers.fields import Fields
from evaluations.outcomes.readers.naming import TaskNames
from evaluations.outcomes.readers.rewards import Scores
from evaluations.outcomes.readers.spellings import amount, text

LISTS = ("testCases", "conversationalTestCases", "test_cases", "conversational_test_cases", "test_results")


class _Metric(Struct):
    name: str
    success: bool | None = None
    score: Any = None
    reason: str | None = None
    error: str | None = None
    flaky: bool = False

    @property
    def has_failed(self) -> bool:
        return self.success is False or (self.success is None and bool(self.error))


class _Case(Struct):
    name: str | None = None
    success: bool | None = None
    input: Any = None
    scenario: Any = None
    turns: Any = None
    metrics_data: list[_Metric] | None = None
    saved_metrics: list[_Metric] | None = msgspec.field(default=None, name="metricsData")
    cost: Any = msgspec.field(default=None, name="tokenCost")


class _Totals(Struct, rename="camel"):
    test_passed: int | None = None
    test_failed: int | None = None
    hyperparameters: dict[str, Any] | None = None


def _run_in(document: Any) -> Any:
    return document.get("testRunData", document) if isinstance(document, dict) else None


def recognises(document: Any) -> bool:
    run = _run_in(document)
    if not isinstance(run, dict):
        return False
    cases = [case for key in LISTS if isinstance(run.get(key), list) for case in run[key][:1]]
    return bool({"testPassed", "metricsScores", "conversationalTestCases"} & run.keys()) or any(
        isinstance(case, dict) and {"metricsData", "metrics_data"} & case.keys() for case in cases
    )


def read(document: Any, fields: Fields) -> Iterator[Numbered]:
    run, notes, selection = _run_in(document), fields.notes, fields.selection
    stated = msgspec.convert(run, _Totals, strict=False)
    cases = [case for key in LISTS for case in msgspec.convert(run.get(key) or [], list[Any])]
    scores, names = Scores(fields, "success"), TaskNames()
    model = text((stated.hyperparameters or {}).get("model")) or None

    def attempt(case: _Case, number: int) -> Attempt:
        metrics = case.saved_metrics or case.metrics_data or []
        failed = [metric for metric in metrics if metric.has_failed and not metric.flaky]
        if selection.threshold is None:
            own = {metric.name: metric.success for metric in metrics}
            own["success"] = False if failed else case.success
        else:
            own = {metric.name: metric.score for metric in metrics}
        passed = scores.verdict(own, number)
        if case.success is None:
            notes.tally(totals.COUNTED_HERE, number)
        task = names.of(text(case.name) or f"test {number}", case.input or case.scenario or case.turns)
        return Attempt(task, passed, why="" if passed else _why(failed), model=model, cost=amount(case.cost))

    total = None
    if stated.test_passed is not None and stated.test_failed is not None:
        total = stated.test_passed + stated.test_failed
    entries = convert_entries(enumerate(cases, 1), _Case, attempt, notes)
    yield from totals.checked(
        entries, notes, total=total, passed=None if selection.is_made else stated.test_passed
    )
    scores.finish()


def _why(failed: list[_Metric]) -> str:
    """The judges' reasons, then the metrics' names, which make the pattern."""
    if not failed:
        return ""
    reasons = [f"{metric.name}: {metric.error or metric.reason or metric.score}" for metric in failed]
    return text("\n".join([*reasons, f"Failed metrics: {', '.join(metric.name for metric in failed)}"]))
