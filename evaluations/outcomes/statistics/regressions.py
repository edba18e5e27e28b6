"""A self-starting Bernoulli CUSUM, which finds lasting drops in the pass rate."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from evaluations.outcomes.statistics.arrays import Flags, Integers

WARM_UP = 100
ODDS_DROP = 2.5
THRESHOLD = 7.0
# Past this many lines the threshold rises, so that long steady ledgers stay quiet.
LONG_LEDGER = 1000
THRESHOLD_GROWTH = 1.5
LARGEST_WINDOW = 2**14


class Alarm(NamedTuple):
    """Positions: where the steady stretch began, where the drop began, and where it was detected."""

    since: int
    began: int
    detected: int


def find(tasks: Integers, passed: Flags) -> Iterator[Alarm]:
    """Finds the drops. Of back-to-back tries at a task only the first counts: they are not independent."""
    is_watched = np.ones(tasks.size, bool)
    is_watched[1:] = tasks[1:] != tasks[:-1]
    verdicts, start, watched = passed[is_watched], 0, None
    while alarm := _next_alarm(verdicts, start):
        if watched is None:
            watched = np.arange(tasks.size, dtype=np.int32)[is_watched]
        yield Alarm(*(int(watched[position]) for position in alarm))
        start = alarm.detected + 1


def _next_alarm(verdicts: Flags, start: int) -> Alarm | None:
    began = position = start + WARM_UP
    passes, score, size = int(verdicts[start:position].sum()), 0.0, 256
    while position < verdicts.size:
        window = verdicts[position : position + size]
        positions = np.arange(position, position + window.size)
        steady = (passes + np.cumsum(window) - window + 1) / (positions - start + 2)
        # With the odds divided by ODDS_DROP, this is the log-likelihood ratio of a pass or a failure.
        ratios = np.log(ODDS_DROP / (ODDS_DROP - (ODDS_DROP - 1) * steady)) - window * np.log(ODDS_DROP)
        # S = max(0, S + ratio) is the running sum less its lowest point so far.
        sums = score + np.cumsum(ratios)
        scores = sums - np.minimum(0, np.minimum.accumulate(sums))
        high = np.flatnonzero(scores > THRESHOLD)
        growth = THRESHOLD_GROWTH * np.log(np.maximum(1, (positions[high] + 1) / LONG_LEDGER))
        alarms = high[scores[high] > THRESHOLD + growth]
        calm = np.flatnonzero(scores[: alarms[0] if alarms.size else None] == 0)
        if calm.size:
            began = position + int(calm[-1]) + 1
        if alarms.size:
            return Alarm(start, began, position + int(alarms[0]))
        passes, score = passes + int(window.sum()), float(scores[-1])
        position, size = position + window.size, min(2 * size, LARGEST_WINDOW)
    return None
