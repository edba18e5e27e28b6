"""Gathers batches of attempts into a table. Every line comes through here, so it works by columns."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import count
from math import nan

import numpy as np

from evaluations.outcomes.asking.replay import StepLog
from evaluations.outcomes.attempts import Attempt, plain_name
from evaluations.outcomes.notices import ending, shortened
from evaluations.outcomes.report import columns
from evaluations.outcomes.report.columns import EPOCH as EPOCH
from evaluations.outcomes.report.columns import Column
from evaluations.outcomes.report.models_used import ModelsUsed
from evaluations.outcomes.report.shape import Example
from evaluations.outcomes.report.table import Names, Table
from evaluations.outcomes.statistics.patterns import patterns

MAX_EXAMPLES = 3
LONGEST_EXAMPLE = 300
LONGEST_NAME = 200
# Past this many patterns, one gets examples only when it recurs, so that memory stays low.
MANY_PATTERNS = 10_000
NOT_FAILED = -1
YES, UNSTATED = 1, 2


class Collector:
    def __init__(self) -> None:
        self.attempts = 0
        self.models = ModelsUsed()
        self._patterns: defaultdict[str, int] = defaultdict(count().__next__)
        self._examples: dict[tuple[str, int], list[Example]] = {}
        self._exemplified: set[tuple[str, int]] = set()
        self._task, self._agent, self._verdict = columns.Names(), columns.Names(), Column("b")
        self._time, self._confidence = columns.Times(), Column("d")
        self._failure, self._line_hash = Column("i"), Column("q")
        self._step_row, self._step_confidence = Column("i"), Column("d")
        self._step_ok, self._step_irreversible, self._step_asked = Column("?"), Column("?"), Column("b")
        self._repeated = 0

    def add(self, attempts: list[Attempt], lines: Sequence[Hashable]) -> None:
        self._task.add_names([each.task for each in attempts])
        self._agent.add_names([each.agent for each in attempts])
        self._time.add_times([each.ts for each in attempts])
        self._verdict.add_small([UNSTATED if each.passed is None else each.passed for each in attempts])
        self._confidence.add([nan if each.confidence is None else each.confidence for each in attempts])
        self._line_hash.add(list(map(hash, lines)))
        self._add_failures([each for each in attempts if not each.passed])
        if [each for each in attempts if each.steps or each.model or each.version or each.cost is not None]:
            self._add_steps(attempts)
            self.models.add(attempts)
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
        agents = [each.agent for each in failures]
        if self._exemplified.issuperset(zip(agents, codes, strict=True)):
            return
        for failure, key in zip(failures, zip(agents, codes, strict=True), strict=True):
            if key not in self._exemplified and key[1] < known:
                examples = self._examples.setdefault((plain_name(failure.agent), key[1]), [])
                examples.append(
                    {
                        "task": shortened(failure.task, LONGEST_NAME),
                        "why": ending(failure.why, LONGEST_EXAMPLE),
                    }
                )
                if len(examples) >= MAX_EXAMPLES:
                    self._exemplified.add(key)

    def has_times(self, start: int) -> bool:
        """Whether any attempt from this row on has a time."""
        return not np.isnan(self._time.array()[start:]).all()

    def shared_tasks(self, runs: Sequence[slice]) -> int:
        """How many tasks are in more than one of these sets of rows, with no agent to tell them apart."""
        if len(runs) < 2:
            return 0
        tasks, unnamed = self._task.array(), self._agent.array() == self._agent.numbers.get("", -1)
        each_once = np.concatenate([np.unique(tasks[rows][unnamed[rows]]) for rows in runs])
        return int((np.bincount(each_once) > 1).sum())

    def repeated_lines(self) -> int:
        """Counts the exact repeats, once every line has been added, and frees the memory that this took."""
        hashes, self._line_hash = self._line_hash.array(), Column("q")
        hashes.sort()
        self._repeated += int((hashes[1:] == hashes[:-1]).sum())
        return self._repeated

    def table(self) -> Table:
        verdicts, asked = self._verdict.array(), self._step_asked.array()
        codes = np.full(self.attempts, NOT_FAILED, columns.smallest_type(len(self._patterns)))
        codes[verdicts != YES] = self._failure.array()
        steps = StepLog(
            task=self._step_row.array(),
            confidence=self._step_confidence.array(),
            ok=self._step_ok.array(),
            irreversible=self._step_irreversible.array(),
            asked=asked == YES,
            says_if_asked=asked != UNSTATED,
        )
        table = Table(
            names=Names(self._task.plain, self._agent.plain, list(self._patterns), self._examples),
            task=self._task.array(),
            agent=self._agent.array(),
            time=self._time.array(),
            passed=verdicts == YES,
            no_verdict=verdicts == UNSTATED,
            pattern=codes,
            confidence=self._confidence.array(),
            steps=steps,
        )
        table.sort_by_time()
        return table
