"""The parts of a summary that follow time: the trend, regressions, broken tasks and failure patterns."""

from itertools import pairwise

import numpy as np

from evaluations.outcomes.notices import shortened
from evaluations.outcomes.report.collecting import LONGEST_NAME, MAX_EXAMPLES
from evaluations.outcomes.report.shape import BrokenTask, Example, Pattern, Regression, TrendPoint
from evaluations.outcomes.report.table import Table
from evaluations.outcomes.statistics import intervals
from evaluations.outcomes.statistics import regressions as detector
from evaluations.outcomes.statistics.arrays import Integers, counts_by_task, pieces, tally

MAX_TREND_POINTS = 40
FEWEST_IN_A_POINT = 20
MAX_LISTED = 20


def trend(table: Table) -> list[TrendPoint]:
    """The pass rate over time. Each point has an equal share of the attempts, so none has too few."""
    count = min(MAX_TREND_POINTS, max(1, len(table) // FEWEST_IN_A_POINT), len(table))
    points: list[TrendPoint] = []
    for start, stop in pairwise(np.linspace(0, len(table), count + 1).round().astype(int).tolist()):
        rows = slice(start, stop)
        passes, tries = counts_by_task(table.task[rows], table.passed[rows])
        estimate, (earliest, latest) = intervals.pass_rate(passes, tries), table.span(rows)
        points.append(
            {
                "first_attempt": start + 1,
                "last_attempt": stop,
                "start": earliest,
                "end": latest,
                "total": stop - start,
                "passed": int(passes.sum()),
                "pass_rate": estimate.rate,
                "interval": estimate.interval,
            }
        )
    return points


def regressions(table: Table) -> tuple[list[Regression], int]:
    """The latest regressions, and how many there are in all."""
    alarms = list(detector.find(table.task, table.passed))
    latest = alarms[-MAX_LISTED:]
    ends = [*(alarm.began for alarm in latest), len(table)][1:]
    return [
        {
            "began_attempt": alarm.began + 1,
            "began": table.time_at(alarm.began),
            "detected_attempt": alarm.detected + 1,
            "detected": table.time_at(alarm.detected),
            "rate_before": float(table.passed[alarm.since : alarm.began].mean()),
            "rate_after": float(table.passed[alarm.began : end].mean()),
        }
        for alarm, end in zip(latest, ends, strict=True)
    ], len(alarms)


def broken_tasks(table: Table, groups: Integers, last: Integers) -> tuple[list[BrokenTask], int]:
    """Tasks that used to pass, longest failing first, and their count. `last` is each group's last row."""
    last_pass = np.full(last.size, -1)
    for piece in pieces(len(table)):
        passing = np.flatnonzero(table.passed[piece]) + piece.start
        np.maximum.at(last_pass, groups[passing].astype(np.intp), passing)
    broken = np.flatnonzero((last_pass >= 0) & (last_pass < last))
    streaks = np.zeros(last.size, np.int64)
    for piece in pieces(len(table)):
        failing = np.flatnonzero(~table.passed[piece]) + piece.start
        np.add.at(streaks, groups[failing[failing > last_pass[groups[failing]]]], 1)
    tries, failures = tally(groups), tally(groups[~table.passed], last.size)
    worst = broken[np.lexsort((-last[broken], -streaks[broken]))][:MAX_LISTED]
    return [
        {
            "task": shortened(table.names.tasks[table.task[last[group]]], LONGEST_NAME),
            "agent": shortened(table.names.agents[table.agent[last[group]]], LONGEST_NAME),
            "passes": int(tries[group] - failures[group]),
            "tries": int(tries[group]),
            "failures": int(streaks[group]),
            "last_passed": table.time_at(last_pass[group]),
            "last_failed": table.time_at(last[group]),
            "pattern": table.names.patterns[table.pattern[last[group]]],
        }
        for group in worst
    ], broken.size


def patterns(table: Table) -> tuple[list[Pattern], int]:
    """The commonest failure patterns, and how many there are. No reason gives an empty pattern."""
    failing = np.flatnonzero(~table.passed)
    codes = table.pattern[failing]
    counts = tally(codes)
    distinct = int(np.count_nonzero(counts))
    found: list[Pattern] = []
    for code in np.argsort(-counts, kind="stable")[: min(MAX_LISTED, distinct)].tolist():
        rows = failing[codes == code]
        first_seen, last_seen = table.span(rows)
        found.append(
            {
                "pattern": table.names.patterns[code],
                "count": rows.size,
                "tasks": int(np.count_nonzero(np.bincount(table.task[rows]))),
                "first_seen": first_seen,
                "last_seen": last_seen,
                "last_attempt": int(rows[-1]) + 1,
                "examples": _examples(table, rows, code),
            }
        )
    return found, distinct


def _examples(table: Table, rows: Integers, code: int) -> list[Example]:
    agents = (
        table.names.agents[agent] for agent in np.flatnonzero(np.bincount(table.agent[rows]))[:MAX_EXAMPLES]
    )
    kept = (example for agent in agents for example in table.names.examples.get((agent, code), ()))
    return list({tuple(example.values()): example for example in kept}.values())[:MAX_EXAMPLES]
