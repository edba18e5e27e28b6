"""A toy model of an agent that asks whenever its confidence in a step is below a threshold.

Asking mends a wrong step, and a wrong reversible step is mended later for free. So a task fails only
when a wrong, irreversible step goes unasked.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb

NEVER = 0.0
ALWAYS = 1.0
THRESHOLDS = tuple(hundredths / 100 for hundredths in range(101))

# Confidence follows a beta distribution with these shapes.
RIGHT_STEP_SHAPE = (8, 2)
WRONG_STEP_SHAPE = (2, 8)
# What an agent with no calibration at all adds to its confidence in a wrong step.
FULL_OVERCONFIDENCE = 0.7
# A threshold is nearly as good as the best when it gives up no more utility than this.
NEARLY_AS_GOOD = 0.002


@dataclass(frozen=True)
class Setting:
    steps: int = 8
    step_success: float = 0.92
    irreversible: float = 0.25
    calibration: float = 1.0
    ask_cost: float = 0.05


@dataclass(frozen=True)
class Figures:
    """What to expect of one task."""

    success: float
    asks: float
    needless_asks: float
    utility: float


@dataclass(frozen=True)
class Best:
    """The best threshold, and the ends of the unbroken run around it that is nearly as good."""

    threshold: float
    low: float
    high: float


def figures(setting: Setting, threshold: float, *, reversible_threshold: float | None = None) -> Figures:
    """The exact figures at `threshold`, which holds for reversible steps too unless they have their own."""
    if reversible_threshold is None:
        reversible_threshold = threshold
    right, wrong = setting.step_success, 1 - setting.step_success
    kinds = ((setting.irreversible, threshold), (1 - setting.irreversible, reversible_threshold))
    useful = sum(share * wrong * _asked_when_wrong(limit, setting.calibration) for share, limit in kinds)
    needless = sum(share * right * _beta_cdf(limit, *RIGHT_STEP_SHAPE) for share, limit in kinds)
    let_through = setting.irreversible * wrong * (1 - _asked_when_wrong(threshold, setting.calibration))
    success = (1 - let_through) ** setting.steps
    asks = setting.steps * (useful + needless)
    return Figures(success, asks, setting.steps * needless, utility=success - setting.ask_cost * asks)


def best_threshold(
    setting: Setting, *, reversible_threshold: float | None = None, among: Sequence[float] = THRESHOLDS
) -> Best:
    return best_of(
        {limit: figures(setting, limit, reversible_threshold=reversible_threshold).utility for limit in among}
    )


def best_of(utilities: Mapping[float, float]) -> Best:
    """Chooses among thresholds by their utility. In a tie the lowest wins, as it asks least."""
    thresholds = sorted(utilities)
    # Rounding keeps floating-point noise from breaking a tie.
    best = max(thresholds, key=lambda threshold: round(utilities[threshold], 12))
    good = [utilities[threshold] >= utilities[best] - NEARLY_AS_GOOD for threshold in thresholds]
    low = high = thresholds.index(best)
    while low > 0 and good[low - 1]:
        low -= 1
    while high + 1 < len(thresholds) and good[high + 1]:
        high += 1
    return Best(best, thresholds[low], thresholds[high])


def _asked_when_wrong(threshold: float, calibration: float) -> float:
    # Confidence is capped at 1, and a threshold of 1 asks even then.
    if threshold >= ALWAYS:
        return 1.0
    return _beta_cdf(max(0.0, threshold - FULL_OVERCONFIDENCE * (1 - calibration)), *WRONG_STEP_SHAPE)


# A search over thresholds meets the same hundred points again for every setting.
@lru_cache(maxsize=1024)
def _beta_cdf(x: float, a: int, b: int) -> float:
    """For whole shapes this is the chance of at least `a` hits in `a + b - 1` trials."""
    trials = a + b - 1
    tail = sum(comb(trials, hits) * x**hits * (1 - x) ** (trials - hits) for hits in range(a, trials + 1))
    return min(1.0, tail)
