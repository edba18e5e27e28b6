"""How well stated confidence matches what happened."""

from typing import TypedDict

import numpy as np

from evaluations.outcomes.statistics.arrays import Flags, Floats, pieces
from evaluations.outcomes.statistics.intervals import wilson

BINS = 10


class Bin(TypedDict):
    low: float
    high: float
    count: int
    confidence: float
    pass_rate: float
    interval: list[float]


class Calibration(TypedDict):
    """The calibration figures. `reliability` holds the bins that are not empty."""

    ece: float
    brier: float
    bins: int
    count: int
    confidence: float
    pass_rate: float
    reliability: list[Bin]


def calibration(confidences: Floats, passed: Flags) -> Calibration | None:
    """Compares confidences with verdicts. NaN stands for an attempt that stated no confidence."""
    sums, squared_error = np.zeros((3, BINS)), 0.0
    for piece in pieces(confidences.size):
        stated, verdicts = confidences[piece], passed[piece]
        if (unstated := np.isnan(stated)).any():
            stated, verdicts = stated[~unstated], verdicts[~unstated]
        # Bins are closed on the right: 0.8 belongs to the one from 0.7.
        places = np.zeros(stated.size, np.int8)
        for edge in range(1, BINS):
            places += stated > edge / BINS
        bins = places.astype(np.intp)
        sums += [np.bincount(bins, weights, BINS) for weights in (None, stated, verdicts)]
        squared_error += float(np.square(stated - verdicts).sum())
    counts, promised, kept = sums
    if not (total := int(counts.sum())):
        return None
    reliability: list[Bin] = []
    for place in np.flatnonzero(counts).tolist():
        count = int(counts[place])
        estimate = wilson(float(kept[place]) / count, count)
        reliability.append(
            {
                "low": place / BINS,
                "high": (place + 1) / BINS,
                "count": count,
                "confidence": float(promised[place]) / count,
                "pass_rate": estimate.rate,
                "interval": estimate.interval,
            }
        )
    return {
        "ece": float(np.abs(promised - kept).sum()) / total,
        "brier": squared_error / total,
        "bins": BINS,
        "count": total,
        "confidence": float(promised.sum()) / total,
        "pass_rate": float(kept.sum()) / total,
        "reliability": reliability,
    }
