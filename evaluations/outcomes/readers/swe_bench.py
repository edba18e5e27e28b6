"""The SWE-bench harness's report: lists of instance ids."""

from collections.abc import Iterator
from typing import Any

import msgspec

from evaluations.causes import gettext_noop
from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.readers import totals
from evaluations.outcomes.readers.batches import Numbered
from evaluations.outcomes.readers.documents import opened
from evaluations.outcomes.readers.fields import Fields
from evaluations.outcomes.readers.spellings import text

PARTLY_SUBMITTED = gettext_noop(
    "Only %(found)s of %(planned)s tasks were submitted, which may hide failures. "
    "--total %(planned)s counts the rest as not passed."
)
NOT_IN_THE_RUN = gettext_noop("Predictions for tasks that were not in the run, left out: %(count)s.")
CONTRADICTED = gettext_noop("Tasks listed as both resolved and not, counted as not passed: %(count)s.")


class _Report(msgspec.Struct):
    total_instances: int
    resolved_ids: set[str]
    submitted_ids: set[str] = set()
    unresolved_ids: set[str] = set()
    empty_patch_ids: set[str] = set()
    error_ids: set[str] = set()
    incomplete_ids: set[str] = set()
    resolved_instances: int | None = None
    unresolved_instances: int = 0
    empty_patch_instances: int = 0
    error_instances: int = 0


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and {"total_instances", "resolved_ids"} <= document.keys()


def read(document: Any, fields: Fields) -> Iterator[Numbered]:
    lists = {key: list(map(opened, ids)) for key, ids in document.items() if isinstance(ids, list)}
    report, notes = msgspec.convert(document | lists, _Report, strict=False), fields.notes
    # `unresolved_ids` alone would leave out empty patches and errors.
    failures = {
        **dict.fromkeys(report.error_ids, "The evaluation ended in an error"),
        **dict.fromkeys(report.empty_patch_ids, "The patch was empty"),
        **dict.fromkeys(report.unresolved_ids, "The patch did not pass the tests"),
    }
    if both := report.resolved_ids & failures.keys():
        notes.warn(CONTRADICTED, count=len(both))
    verdicts: dict[str, bool | None] = {
        task: task not in failures for task in (*report.resolved_ids, *failures)
    }
    # With --instance_ids, the harness still lists every prediction in the file as submitted.
    unjudged = report.submitted_ids - verdicts.keys()
    if len(verdicts.keys() | unjudged | report.incomplete_ids) > report.total_instances:
        if outside := unjudged - report.incomplete_ids:
            notes.warn(NOT_IN_THE_RUN, count=len(outside))
        unjudged -= outside
    verdicts |= dict.fromkeys(unjudged)
    stated = report.unresolved_instances + report.empty_patch_instances + report.error_instances
    listed = len(report.unresolved_ids) + len(report.empty_patch_ids) + len(report.error_ids) + len(unjudged)
    if stated > listed:
        notes.warn(totals.HIDDEN_FAILURES, stated=stated, found=listed)
    if len(verdicts) < report.total_instances:
        notes.warn(PARTLY_SUBMITTED, found=len(verdicts), planned=report.total_instances)
    attempts = (Attempt(text(task), verdicts[task], why=failures.get(task, "")) for task in sorted(verdicts))
    total = min(len(verdicts), report.total_instances)
    return totals.checked(enumerate(attempts, 1), notes, total=total, passed=report.resolved_instances)
