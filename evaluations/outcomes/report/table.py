"""Attempts as columns of numbers, in order of time."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

import numpy as np

from evaluations.outcomes.asking.replay import StepLog
from evaluations.outcomes.report.shape import Example
from evaluations.outcomes.statistics.arrays import Flags, Floats, Integers


@dataclass(frozen=True)
class Names:
    """What the numbers stand for. Examples are by agent and pattern."""

    tasks: list[str]
    agents: list[str]
    patterns: list[str]
    examples: dict[tuple[str, int], list[Example]]


@dataclass(frozen=True)
class Table:
    """One row an attempt. NaN marks a missing time or confidence. A step's `task` is its attempt's row."""

    names: Names
    task: Integers
    agent: Integers
    time: Floats
    passed: Flags
    no_verdict: Flags
    pattern: Integers
    confidence: Floats
    steps: StepLog

    def __len__(self) -> int:
        return self.task.size

    def take(self, rows: Integers) -> "Table":
        steps = self.steps
        if steps.task.size:
            new_rows = np.full(len(self), -1, np.int32)
            new_rows[rows] = np.arange(rows.size)
            moved = new_rows[steps.task]
            steps = steps.where(moved >= 0, moved[moved >= 0])
        columns = ("task", "agent", "time", "passed", "no_verdict", "pattern", "confidence")
        return replace(self, steps=steps, **{name: getattr(self, name)[rows] for name in columns})

    def in_order_of_time(self) -> "Table":
        """Sorts the rows by time. A line with no time stays behind the line before it."""
        times = self.time
        if (unknown := np.isnan(times)).any():
            times = np.nan_to_num(times, nan=-np.inf)
            times = times[np.maximum.accumulate(np.where(unknown, 0, np.arange(times.size)))]
        return self if (times[1:] >= times[:-1]).all() else self.take(np.argsort(times, kind="stable"))

    def time_at(self, row: int) -> str | None:
        return _written(float(self.time[row]))

    def span(self, rows: slice | Integers) -> tuple[str | None, str | None]:
        """The earliest and latest of the times that these rows have."""
        times = self.time[rows]
        earliest, latest = (extreme.reduce(times, initial=np.nan) for extreme in (np.fmin, np.fmax))
        return _written(float(earliest)), _written(float(latest))


def _written(seconds: float) -> str | None:
    try:
        return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
    except (ValueError, OverflowError):
        return None
