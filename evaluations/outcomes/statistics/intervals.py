"""95% intervals that allow for the same task being tried many times."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from evaluations.outcomes.statistics.arrays import Floats, Integers

NORMAL_QUANTILE = 1.959963984540054


class Estimate(NamedTuple):
    rate: float
    low: float
    high: float
    effective_size: float

    @property
    def interval(self) -> list[float]:
        return [self.low, self.high]


def wilson(rate: float, size: float, quantile: float = NORMAL_QUANTILE) -> Estimate:
    weight = quantile**2 / size
    centre = (rate + weight / 2) / (1 + weight)
    half = sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return Estimate(rate, centre - half if rate > 0 else 0.0, centre + half if rate < 1 else 1.0, size)


def pass_rate(passes: Integers, tries: Integers) -> Estimate:
    """Passes over all tries, given both for each task."""
    return clustered(passes.astype(float), tries.astype(float), independent=float(tries.sum()))


def clustered(scores: Floats, weights: Floats, *, independent: float) -> Estimate:
    """Wilson's interval on an effective sample size, which is at most `independent`."""
    tasks, total = weights.size, float(weights.sum())
    rate = min(1.0, float(scores.sum()) / total)
    if tasks in (1, independent):
        return wilson(rate, independent)
    variance = tasks / (tasks - 1) * float(np.square(scores - weights * rate).sum()) / total**2
    fewest = total**2 / float(np.square(weights).sum())
    # Rounding can leave a trace of variance where every task has the very same rate.
    size = rate * (1 - rate) / variance if variance > 1e-24 else fewest
    return wilson(rate, min(max(size, fewest), independent), student_quantile(tasks - 1))


def student_quantile(freedom: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 0.975))
