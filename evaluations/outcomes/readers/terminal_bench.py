"""Terminal-Bench: a run's results.json."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.readers import totals
from evaluations.outcomes.readers.batches import Numbered, convert_entries
from evaluations.outcomes.readers.fields import Fields
from evaluations.outcomes.readers.spellings import text


class _Trial(Struct):
    task_id: str
    is_resolved: bool | None = None
    failure_mode: str | None = None
    parser_results: dict[str, Any] | None = None
    trial_started_at: Any = None


class _Totals(Struct):
    n_resolved: int | None = None
    n_unresolved: int | None = None
    accuracy: Any = None


def recognises(document: Any) -> bool:
    results = document.get("results") if isinstance(document, dict) else None
    return isinstance(results, list) and (
        "n_resolved" in document or any(isinstance(row, dict) and "is_resolved" in row for row in results)
    )


def read(document: Any, fields: Fields) -> Iterator[Numbered]:
    def attempt(trial: _Trial, number: int) -> Attempt:
        return Attempt(
            task=text(trial.task_id),
            passed=trial.is_resolved,
            ts=fields.time(trial.trial_started_at, number),
            why="" if trial.is_resolved else text(_why(trial)),
        )

    stated = msgspec.convert(document, _Totals, strict=False)
    total = None if stated.n_unresolved is None else stated.n_unresolved + (stated.n_resolved or 0)
    passed = stated.n_resolved
    if passed is None and isinstance(stated.accuracy, float | int) and 0 <= stated.accuracy <= 1:
        passed = round(stated.accuracy * len(document["results"]))
    entries = convert_entries(enumerate(document["results"], 1), _Trial, attempt, fields.notes)
    return totals.checked(entries, fields.notes, total=total, passed=passed)


def _why(trial: _Trial) -> str:
    if trial.failure_mode and trial.failure_mode not in ("unset", "none"):
        return trial.failure_mode
    failed = [test for test, result in (trial.parser_results or {}).items() if result != "passed"]
    return "\n".join([*failed, "Tests failed"]) if failed else ""
