"""What each figure could be if no line were unreadable, missing or not understood."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from evaluations.causes import Notice, gettext_noop
from evaluations.outcomes.readers import fields, inspect_log, reading, swe_bench, totals
from evaluations.outcomes.report.shape import Doubt, Summary
from evaluations.outcomes.statistics import repeats
from evaluations.outcomes.statistics.arrays import Integers
from evaluations.outcomes.statistics.doubt import Unknowns, widest

UNREADABLE = gettext_noop("Unreadable lines, left out: %(count)s. They may hide failures.")
# Stands for a number of attempts that nobody knows.
ANY_NUMBER = 10**9


def _absent(values: Mapping[str, Any]) -> Unknowns:
    return Unknowns(absent=values["planned"] - values["found"])


def _unclear(values: Mapping[str, Any]) -> Unknowns:
    return Unknowns(unclear=values["count"])


# A stream keeps only the warnings about its files, so these are what the unknowns are counted from.
_MEANINGS: dict[str, Callable[[Mapping[str, Any]], Unknowns]] = {
    UNREADABLE: lambda values: Unknowns(absent=values["count"]),
    totals.UNFINISHED: _absent,
    totals.FEWER_THAN_STATED: _absent,
    swe_bench.PARTLY_SUBMITTED: _absent,
    totals.SUBTESTS: lambda values: Unknowns(absent_passes=values["planned"] - values["found"]),
    totals.INTERRUPTED: lambda _: Unknowns(absent=ANY_NUMBER),
    inspect_log.NOT_FINISHED: lambda _: Unknowns(absent=ANY_NUMBER),
    totals.MORE_PASSES: lambda values: Unknowns(disputed=values["found"] - values["stated"]),
    totals.HIDDEN_FAILURES: lambda values: Unknowns(disputed=values["stated"] - values["found"]),
    totals.UNKNOWN_RESULT: _unclear,
    totals.UNKNOWN_ELEMENT: lambda values: Unknowns(absent=values["count"]),
    fields.BAD_VERDICT: _unclear,
    reading.NO_VERDICTS: _unclear,
    inspect_log.SCORERS_DIFFER: _unclear,
}


def unknowns_in(warnings: Iterable[Notice]) -> Unknowns:
    found = Unknowns()
    for warning in warnings:
        if meaning := _MEANINGS.get(warning["template"]):
            found = found.plus(meaning(warning["values"]))
    return found


def doubt_about_counts(summary: Summary, unknowns: Unknowns) -> Doubt:
    """The ranges of the counts. `unknowns.absent` includes the summary's missing attempts."""
    missing, passed = summary["missing"], summary["passed"]
    total, failed, tasks = summary["total"], summary["failed"] - missing, summary["tasks"] - missing
    return {
        "lines": sum(unknowns) if unknowns.absent < ANY_NUMBER else None,
        "disputed": unknowns.disputed,
        "ranges": {
            "total": [total, total - missing + unknowns.added],
            "passed": [passed - unknowns.disputed, passed + unknowns.unclear + unknowns.added],
            "failed": [failed - unknowns.unclear, failed + unknowns.disputed + unknowns.absent],
            "tasks": [tasks, tasks + unknowns.added],
        },
    }


def rate_ranges(
    by_task: tuple[Integers, Integers], by_group: tuple[Integers, Integers, Integers], unknowns: Unknowns
) -> dict[str, list[float]]:
    """The widest intervals, from the passes and tries of each task, and of each agent at each task."""
    passes, tries = by_task
    if not tries.size:
        return {}
    ranges = {"pass_rate": widest(passes, tries, float(tries.sum()), unknowns)}
    # One more line can change a task's chance by up to 1, or give the task enough tries to count.
    changes = Unknowns(
        unknowns.absent,
        unknowns.absent_passes,
        unclear=unknowns.unclear + unknowns.added,
        disputed=unknowns.disputed + unknowns.absent,
    )
    for k, every, some, entries, independent in repeats.chances(*by_group):
        ranges[f"pass^{k}"] = widest(every, entries, independent, changes)
        ranges[f"pass@{k}"] = widest(some, entries, independent, changes)
    return ranges
