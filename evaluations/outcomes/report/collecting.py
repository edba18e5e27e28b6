"""Gathers batches of attempts into a table. Every line comes through here, so it works by columns."""

import struct
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count
from math import nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evaluations.outcomes.asking.replay import StepLog
from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.notices import ending, shortened
from evaluations.outcomes.report.shape import Example
from evaluations.outcomes.report.table import Names, Table
from evaluations.outcomes.statistics.patterns import patterns

MAX_EXAMPLES = 3
LONGEST_EXAMPLE = 300
LONGEST_NAME = 200
# Past this many patterns, one gets examples only when it recurs, so that memory stays low.
MANY_PATTERNS = 10_000
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
NOT_FAILED = -1
YES, UNSTATED = 1, 2


class _Column:
    """A growing array. `code` is a type code that `struct` and numpy share."""

    def __init__(self, code: str) -> None:
        self._code = code
        self._bytes = bytearray()

    def add(self, values: Sequence[float]) -> None:
        self._bytes += struct.pack(f"{len(values)}{self._code}", *values)

    def array(self) -> NDArray[Any]:
        return np.frombuffer(self._bytes, self._code)


def _numbering() -> defaultdict[str, int]:
    return defaultdict(count().__next__)


class Collector:
    def __init__(self) -> None:
        self.attempts = 0
        self._tasks, self._agents, self._patterns = _numbering(), _numbering(), _numbering()
        self._examples: dict[tuple[str, int], list[Example]] = {}
        self._exemplified: set[tuple[str, int]] = set()
        self._task, self._agent, self._verdict = _Column("i"), _Column("i"), _Column("b")
        self._time, self._confidence = _Column("d"), _Column("d")
        self._failure, self._line_hash = _Column("i"), _Column("q")
        self._step_row, self._step_confidence = _Column("i"), _Column("d")
        self._step_ok, self._step_irreversible, self._step_asked = _Column("?"), _Column("?"), _Column("b")

    def add(self, attempts: list[Attempt], lines: Sequence[bytes]) -> None:
        tasks, agents = self._tasks, self._agents
        self._task.add([tasks[each.task] for each in attempts])
        self._agent.add([agents[each.agent] for each in attempts])
        # Twice as quick as `timestamp()`.
        self._time.add([nan if each.ts is None else (each.ts - EPOCH).total_seconds() for each in attempts])
        self._verdict.add([UNSTATED if each.passed is None else each.passed for each in attempts])
        self._confidence.add([nan if each.confidence is None else each.confidence for each in attempts])
        self._line_hash.add(list(map(hash, lines)))
        self._add_failures([each for each in attempts if not each.passed])
        self._add_steps(attempts)
        self.attempts += len(attempts)

    def _add_steps(self, attempts: list[Attempt]) -> None:
        if steps := [step for each in attempts if each.steps for step in each.steps]:
            self._step_row.add([row for row, each in enumerate(attempts, self.attempts) for _ in each.steps])
            self._step_confidence.add([step.confidence for step in steps])
            self._step_ok.add([step.ok for step in steps])
            self._step_irreversible.add([step.irreversible for step in steps])
            self._step_asked.add([UNSTATED if step.asked is None else step.asked for step in steps])

    def _add_failures(self, failures: list[Attempt]) -> None:
        known = max(len(self._patterns), MANY_PATTERNS)
        codes = list(map(self._patterns.__getitem__, patterns([each.why for each in failures])))
        self._failure.add(codes)
        for failure, code in zip(failures, codes, strict=True):
            if (key := (failure.agent, code)) not in self._exemplified and code < known:
                examples = self._examples.setdefault(key, [])
                examples.append(
                    {
                        "task": shortened(failure.task, LONGEST_NAME),
                        "why": ending(failure.why, LONGEST_EXAMPLE),
                    }
                )
                if len(examples) == MAX_EXAMPLES:
                    self._exemplified.add(key)

    def repeated_lines(self) -> int:
        hashes = np.sort(self._line_hash.array())
        return int((hashes[1:] == hashes[:-1]).sum())

    def table(self) -> Table:
        verdicts, asked = self._verdict.array(), self._step_asked.array()
        codes = np.full(self.attempts, NOT_FAILED, np.int32)
        codes[verdicts != YES] = self._failure.array()
        steps = StepLog(
            task=self._step_row.array(),
            confidence=self._step_confidence.array(),
            ok=self._step_ok.array(),
            irreversible=self._step_irreversible.array(),
            asked=asked == YES,
            says_if_asked=asked != UNSTATED,
        )
        return Table(
            names=Names(list(self._tasks), list(self._agents), list(self._patterns), self._examples),
            task=self._task.array(),
            agent=self._agent.array(),
            time=self._time.array(),
            passed=verdicts == YES,
            no_verdict=verdicts == UNSTATED,
            pattern=codes,
            confidence=self._confidence.array(),
            steps=steps,
        ).in_order_of_time()
