"""How far an interval could move if the lines that are unknown were known."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from evaluations.outcomes.statistics.arrays import Floats, Integers
from evaluations.outcomes.statistics.intervals import student_quantile, wilson


class Unknowns(NamedTuple):
    """What a file does not tell."""

    # Attempts that may exist, with any task and verdict, and those that are known not to have failed.
    absent: int = 0
    absent_passes: int = 0
    # Attempts that count as not passed and may have passed, and the other way round.
    unclear: int = 0
    disputed: int = 0

    def plus(self, other: "Unknowns") -> "Unknowns":
        return Unknowns(*(a + b for a, b in zip(self, other, strict=True)))

    @property
    def added(self) -> int:
        return self.absent + self.absent_passes


def widest(
    scores: Floats | Integers, weights: Integers, independent: float, unknowns: Unknowns
) -> list[float]:
    """An interval that holds whichever one `clustered` would give, whatever the unknown lines say."""
    tasks, total, score = weights.size, float(weights.sum()), float(scores.sum())
    added, changed = unknowns.added, unknowns.unclear + unknowns.disputed
    rate = min(1.0, score / total)
    low = max(0.0, score - unknowns.disputed) / (total + unknowns.absent)
    high = min(1.0, (score + unknowns.unclear + added) / (total + added))
    squares = float(np.square(weights, dtype=float).sum())
    # The sample is smallest when every added line repeats the task that has most tries.
    size = total**2 / (squares + 2 * float(weights.max()) * added + added**2)
    # By the triangle inequality, the tasks' spread around the rate moves by no more than the slack.
    spread = sqrt(float(np.square(scores - weights * rate).sum()))
    slack = added + changed + sqrt(squares) * max(rate - low, high - rate)
    if tasks > 1 and spread > slack:
        variance = tasks / (tasks - 1) * (spread + slack) ** 2 / total**2
        size = max(size, min(low * (1 - low), high * (1 - high)) / variance)
    size, quantile = min(size, independent), student_quantile(max(1, tasks - 1))
    return [wilson(low, size, quantile).low, wilson(high, size, quantile).high]
