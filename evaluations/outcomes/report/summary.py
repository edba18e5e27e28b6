"""All the figures for one set of attempts: everything given, or one agent's share."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from evaluations.causes import gettext_noop
from evaluations.outcomes.asking.overconfidence import Overconfidence, quiet_overconfidence
from evaluations.outcomes.asking.replay import Replay, replay
from evaluations.outcomes.notices import Notice, notice
from evaluations.outcomes.report import history
from evaluations.outcomes.report.columns import smallest_type
from evaluations.outcomes.report.doubt import doubt_about_counts, rate_ranges
from evaluations.outcomes.report.shape import Share, Summary
from evaluations.outcomes.report.table import Table
from evaluations.outcomes.statistics import intervals, repeats
from evaluations.outcomes.statistics.arrays import Flags, Integers, counts_by_task, first_and_last, renumbered
from evaluations.outcomes.statistics.calibration import calibration
from evaluations.outcomes.statistics.doubt import Unknowns

# Below this many tasks, or their equivalent when tries are uneven, the interval covers less than it says.
FEW_TASKS = 20

NO_VERDICT = gettext_noop("Attempts lacking a verdict, counted as not passed: %(count)s.")
MISSING = gettext_noop("Tasks missing from the stated total, counted as not passed: %(count)s.")
ONE_TASK = gettext_noop("Every attempt is at one task, so the interval says nothing about other tasks.")
FEW_OR_UNEVEN = gettext_noop(
    "The attempts repeat few tasks, or repeat them very unevenly (%(tasks)s in all), "
    "so the interval may be too narrow."
)
RETRIES = gettext_noop(
    "Failed tasks seem to be retried until they pass, which biases pass^k. Go by the rate on first attempts."
)
OVERCONFIDENT = gettext_noop(
    "Quiet overconfidence: the agent asks less while it fails more. From task %(task)s on, questions "
    "per task fell from %(asks_before)s to %(asks_after)s, and failures rose "
    "from %(failures_before)s to %(failures_after)s."
)


def summarise(
    table: Table, *, ask_cost: float, missing: int = 0, unknowns: Unknowns | None = None
) -> Summary:
    """Works out a summary. The interval groups tries by task; other figures group them by agent and task."""
    groups = _groups(table)
    first, last = first_and_last(groups)
    by_group, by_task = counts_by_task(groups, table.passed), counts_by_task(table.task, table.passed)
    passes, tries = _with_missing(by_group, missing)
    task_passes, task_tries = _with_missing(by_task, missing)
    total, passed = len(table) + missing, int(passes.sum())
    estimate = intervals.pass_rate(task_passes, task_tries) if total else None
    group_tasks = np.concatenate([table.task[first], len(table.names.tasks) + np.arange(missing)])
    by_k = {str(each.k): each for each in repeats.by_k(passes, tries, group_tasks)}
    regressions, regression_count = history.regressions(table)
    broken, broken_count = history.broken_tasks(table, groups, last)
    patterns, pattern_count = history.patterns(table)
    replayed, overconfidence = _asking(table, ask_cost)
    first_time, last_time = table.span(slice(None))
    summary: Summary = {
        "total": total,
        "passed": passed,
        "failed": total - passed,
        "no_verdict": int(table.no_verdict.sum()),
        "missing": missing,
        "tasks": task_tries.size,
        "pass_rate": estimate.rate if estimate else None,
        "interval": estimate.interval if estimate else None,
        "effective_size": estimate.effective_size if estimate else None,
        "first_time": first_time,
        "last_time": last_time,
        "first_attempts": _share(table.passed[first], missing),
        "in_the_end": _share(table.passed[last], missing),
        "pass_k": {k: each.all_pass.rate for k, each in by_k.items()},
        "pass_k_interval": {k: each.all_pass.interval for k, each in by_k.items()},
        "pass_k_tasks": {k: each.tasks for k, each in by_k.items()},
        "pass_at_k": {k: each.any_pass.rate for k, each in by_k.items()},
        "pass_at_k_interval": {k: each.any_pass.interval for k, each in by_k.items()},
        "trend": history.trend(table),
        "regressions": regressions,
        "regression_count": regression_count,
        "broken_tasks": broken,
        "broken_task_count": broken_count,
        "fixed_task_count": int((table.passed[last] & (passes < tries)[: last.size]).sum()),
        "patterns": patterns,
        "pattern_count": pattern_count,
        "calibration": calibration(table.confidence, table.passed),
        "replay": replayed,
        "overconfidence": overconfidence,
        "doubt": None,
        "warnings": [],
    }
    if unknowns and any(unknowns):
        summary["doubt"] = doubt = doubt_about_counts(summary, unknowns)
        doubt["ranges"] |= rate_ranges(by_task, (*by_group, table.task[first]), unknowns)
    summary["warnings"] += _warnings(summary, task_tries)
    if _retries_until_it_passes(table.passed[first], tries[: first.size]):
        summary["warnings"].append(notice(RETRIES))
    return summary


def _groups(table: Table) -> Integers:
    """Numbers each pair of an agent and a task."""
    if not len(table) or table.agent.min() == table.agent.max():
        return renumbered(table.task)
    tasks = len(table.names.tasks)
    pairs = len(table.names.agents) * tasks
    codes = table.agent.astype(smallest_type(pairs) if pairs < 2**31 else np.int64)
    codes *= tasks
    codes += table.task
    return renumbered(codes)


def _with_missing(counts: tuple[Integers, Integers], missing: int) -> tuple[Integers, Integers]:
    """Adds each missing task as one try that did not pass."""
    passes, tries = counts
    return np.pad(passes, (0, missing)), np.pad(tries, (0, missing), constant_values=1)


def _share(passed: Flags, missing: int) -> Share:
    count, total = int(passed.sum()), passed.size + missing
    return {"passed": count, "total": total, "rate": count / total if total else None}


def _asking(table: Table, ask_cost: float) -> tuple[Replay | None, Overconfidence | None]:
    if not table.steps.task.size:
        return None, None
    rows = np.flatnonzero(np.bincount(table.steps.task))
    log = replace(table.steps, task=renumbered(table.steps.task))
    return replay(log, ask_cost), quiet_overconfidence(log, ~(table.passed | table.no_verdict)[rows])


def _retries_until_it_passes(passed_first: Flags, tries: Integers) -> bool:
    if passed_first.all() or not passed_first.any():
        return False
    return bool((tries[~passed_first] > 1).mean() - (tries[passed_first] > 1).mean() > 0.5)


def _warnings(summary: Summary, tries: Integers) -> Iterator[Notice]:
    if change := summary["overconfidence"]:
        yield notice(
            OVERCONFIDENT,
            task=change["task"],
            asks_before=f"{change['asks_before']:.2f}",
            asks_after=f"{change['asks_after']:.2f}",
            failures_before=f"{change['failures_before']:.1%}",
            failures_after=f"{change['failures_after']:.1%}",
        )
    if summary["no_verdict"]:
        yield notice(NO_VERDICT, count=summary["no_verdict"])
    if summary["missing"]:
        yield notice(MISSING, count=summary["missing"])
    if summary["total"] > summary["tasks"]:
        if summary["tasks"] == 1:
            yield notice(ONE_TASK)
        elif summary["total"] ** 2 / np.square(tries).sum() < FEW_TASKS:
            yield notice(FEW_OR_UNEVEN, tasks=summary["tasks"])
