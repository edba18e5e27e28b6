"""Attempts as columns of numbers, in order of time."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

import numpy as np

from evaluations.outcomes.asking.replay import StepLog
from evaluations.outcomes.report.shape import Example
from evaluations.outcomes.statistics.arrays import Flags, Floats, Integers

COLUMNS = ("task", "agent", "time", "passed", "no_verdict", "pattern", "confidence")


@dataclass(frozen=True)
class Names:
    """What the numbers stand for. Examples are by agent and pattern."""

    tasks: list[str]
    agents: list[str]
    patterns: list[str]
    examples: dict[tuple[str, int], list[Example]]


@dataclass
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

    def take(self, rows: Integers | Flags) -> "Table":
        """A copy with these rows, given by their positions or by a flag for each."""
        return replace(
            self, steps=self._steps_of(rows), **{name: getattr(self, name)[rows] for name in COLUMNS}
        )

    def _steps_of(self, rows: Integers | Flags) -> StepLog:
        if not self.steps.task.size:
            return self.steps
        new_rows = np.full(len(self), -1, np.int32)
        new_rows[rows] = np.arange(new_rows[rows].size)
        moved = new_rows[self.steps.task]
        return self.steps.where(moved >= 0, moved[moved >= 0])

    def _order_of_time(self) -> Integers | None:
        """None if the rows are in order already. A line with no time stays behind the line before it."""
        times = self.time
        if (unknown := np.isnan(times)).all():
            return None
        if unknown.any():
            times = np.nan_to_num(times, nan=-np.inf)
            times = times[np.maximum.accumulate(np.where(unknown, 0, np.arange(times.size)))]
        return None if (times[1:] >= times[:-1]).all() else np.argsort(times, kind="stable").astype(np.int32)

    def in_order_of_time(self) -> "Table":
        return self if (order := self._order_of_time()) is None else self.take(order)

    def sort_by_time(self) -> None:
        """Like `in_order_of_time`, in place, so that only one column at a time is copied."""
        if (order := self._order_of_time()) is not None:
            self.steps = self._steps_of(order)
            for name in COLUMNS:
                getattr(self, name)[:] = getattr(self, name)[order]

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
