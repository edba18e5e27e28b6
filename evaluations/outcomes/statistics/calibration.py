"""How well stated confidence matches what happened."""

from typing import TypedDict

import numpy as np

from evaluations.outcomes.statistics.arrays import Flags, Floats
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
    stated = ~np.isnan(confidences)
    if not stated.any():
        return None
    if not stated.all():
        confidences, passed = confidences[stated], passed[stated]
    # Bins are closed on the right: 0.8 belongs to the one from 0.7.
    places = np.zeros(confidences.size, np.int8)
    for edge in range(1, BINS):
        places += confidences > edge / BINS
    counts, promised, kept = (np.bincount(places, weights, BINS) for weights in (None, confidences, passed))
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
        "ece": float(np.abs(promised - kept).sum()) / confidences.size,
        "brier": float(np.square(confidences - passed).mean()),
        "bins": BINS,
        "count": confidences.size,
        "confidence": float(confidences.mean()),
        "pass_rate": float(passed.mean()),
        "reliability": reliability,
    }
