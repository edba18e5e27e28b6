"""95% intervals that allow for the same task being tried many times."""

from math import fsum, sqrt
from typing import NamedTuple

import numpy as np

from evaluations.outcomes.statistics.arrays import Floats, Integers

NORMAL_QUANTILE = 1.959963984540054
STUDENT_QUANTILES = (
    *(12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004),
    *(2.262157, 2.228139, 2.200985, 2.178813, 2.160369, 2.144787, 2.131450, 2.119905),
)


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
    return clustered(passes, tries, independent=float(tries.sum()))


def clustered(scores: Floats | Integers, weights: Integers, *, independent: float) -> Estimate:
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
    """The 97.5% point of Student's t. Loading scipy for it would take longer than reading most ledgers."""
    if freedom <= len(STUDENT_QUANTILES):
        return STUDENT_QUANTILES[freedom - 1]
    # Abramowitz and Stegun, 26.7.5.
    z = NORMAL_QUANTILE
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + fsum(term / freedom**power for power, term in enumerate(terms, 1))
