"""Gathers batches of attempts into a table. Every line comes through here, so it works a column at a time."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import count
from math import nan

import numpy as np

from evaluations.outcomes.asking.replay import StepLog
from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.notices import shortened
from evaluations.outcomes.report.shape import Example
from evaluations.outcomes.report.table import Names, Table
from evaluations.outcomes.statistics.patterns import pattern, telling_line

MAX_EXAMPLES = 3
LONGEST_EXAMPLE = 300
LONGEST_NAME = 200
MAX_REMEMBERED_REASONS = 50_000
NOT_FAILED = -1
FAILED, PASSED, NO_VERDICT = 0, 1, 2


def _numbering() -> defaultdict[str, int]:
    return defaultdict(count().__next__)


class Collector:
    def __init__(self) -> None:
        self._tasks, self._agents, self._patterns = _numbering(), _numbering(), _numbering()
        self._pattern_of: dict[str, int] = {}
        self._examples: defaultdict[tuple[int, int], list[Example]] = defaultdict(list)
        self._task, self._agent, self._failure = array("i"), array("i"), array("i")
        self._time, self._confidence = array("d"), array("d")
        self._verdict = bytearray()
        self._line_hashes = array("q")
        self._step_row, self._step_confidence = array("i"), array("d")
        self._step_ok, self._step_irreversible, self._step_asked = bytearray(), bytearray(), bytearray()

    def __len__(self) -> int:
        return len(self._task)

    def add(self, attempts: list[Attempt], lines: Sequence[bytes] = ()) -> None:
        self._add_steps(attempts)
        tasks, agents, timestamp = self._tasks, self._agents, datetime.timestamp
        self._task.fromlist([tasks[each.task] for each in attempts])
        self._agent.fromlist([agents[each.agent] for each in attempts])
        self._time.fromlist([nan if each.ts is None else timestamp(each.ts) for each in attempts])
        self._verdict.extend([NO_VERDICT if each.passed is None else each.passed for each in attempts])
        self._confidence.fromlist([nan if each.confidence is None else each.confidence for each in attempts])
        self._line_hashes.fromlist(list(map(hash, lines)))
        self._add_failures([each for each in attempts if not each.passed])

    def _add_steps(self, attempts: list[Attempt]) -> None:
        if steps := [step for each in attempts if each.steps for step in each.steps]:
            rows = enumerate(attempts, len(self))
            self._step_row.fromlist([row for row, each in rows for _ in each.steps])
            self._step_confidence.fromlist([step.confidence for step in steps])
            self._step_ok.extend([step.ok for step in steps])
            self._step_irreversible.extend([step.irreversible for step in steps])
            self._step_asked.extend([NO_VERDICT if step.asked is None else step.asked for step in steps])

    def _add_failures(self, failures: list[Attempt]) -> None:
        if len(self._pattern_of) > MAX_REMEMBERED_REASONS:
            self._pattern_of.clear()
        for failure in failures:
            line = telling_line(failure.why)
            code = self._pattern_of.get(line)
            if code is None:
                code = self._pattern_of[line] = self._patterns[pattern(line)]
            self._failure.append(code)
            examples = self._examples[self._agents[failure.agent], code]
            if len(examples) < MAX_EXAMPLES:
                example: Example = {
                    "task": shortened(failure.task, LONGEST_NAME),
                    "why": _ending(failure.why),
                }
                if example not in examples:
                    examples.append(example)

    def repeated_lines(self) -> int:
        hashes = np.sort(np.asarray(self._line_hashes))
        return int((hashes[1:] == hashes[:-1]).sum())

    def table(self) -> Table:
        verdicts, asked = np.frombuffer(self._verdict, np.int8), np.frombuffer(self._step_asked, np.int8)
        passed = verdicts == PASSED
        patterns = np.full(len(self), NOT_FAILED, np.int32)
        patterns[~passed] = self._failure
        steps = StepLog(
            task=np.asarray(self._step_row),
            confidence=np.asarray(self._step_confidence),
            ok=np.frombuffer(self._step_ok, np.bool_),
            irreversible=np.frombuffer(self._step_irreversible, np.bool_),
            asked=asked == PASSED,
            says_if_asked=asked != NO_VERDICT,
        )
        return Table(
            names=Names(list(self._tasks), list(self._agents), list(self._patterns), self._examples),
            task=np.asarray(self._task),
            agent=np.asarray(self._agent),
            time=np.asarray(self._time),
            passed=passed,
            no_verdict=verdicts == NO_VERDICT,
            pattern=patterns,
            confidence=np.asarray(self._confidence),
            steps=steps,
        ).in_order_of_time()


def _ending(why: str) -> str:
    why = why.strip()
    return why if len(why) <= LONGEST_EXAMPLE else "…" + why[1 - LONGEST_EXAMPLE :]
