"""The SWE-bench harness's report: lists of instance ids."""

from collections.abc import Iterator
from typing import Any

import msgspec

from evaluations.causes import gettext_noop
from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.readers.batches import Numbered
from evaluations.outcomes.readers.fields import Fields
from evaluations.outcomes.readers.spellings import text

PARTLY_SUBMITTED = gettext_noop(
    "Only %(found)s of %(planned)s tasks were submitted, which may hide failures. "
    "--total %(planned)s counts the rest as not passed."
)


class _Report(msgspec.Struct):
    total_instances: int
    resolved_ids: set[str]
    submitted_ids: set[str] = set()
    unresolved_ids: set[str] = set()
    empty_patch_ids: set[str] = set()
    error_ids: set[str] = set()


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and {"total_instances", "resolved_ids"} <= document.keys()


def read(document: Any, fields: Fields) -> Iterator[Numbered]:
    report = msgspec.convert(document, _Report)
    # `unresolved_ids` alone would leave out empty patches and errors.
    verdicts: dict[str, tuple[bool | None, str]] = {
        **dict.fromkeys(report.submitted_ids, (None, "")),
        **dict.fromkeys(report.error_ids, (False, "The evaluation ended in an error")),
        **dict.fromkeys(report.empty_patch_ids, (False, "The patch was empty")),
        **dict.fromkeys(report.unresolved_ids, (False, "The patch did not pass the tests")),
        **dict.fromkeys(report.resolved_ids, (True, "")),
    }
    if len(verdicts) < report.total_instances:
        fields.notes.warn(PARTLY_SUBMITTED, found=len(verdicts), planned=report.total_instances)
    for number, (task, (passed, why)) in enumerate(sorted(verdicts.items()), 1):
        yield number, Attempt(text(task), passed, why=why)
