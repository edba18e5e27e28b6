"""Two agents on the same tasks: the exact McNemar test."""

from collections.abc import Mapping
from math import exp, fsum, lgamma, log
from typing import TypedDict, TypeVar

SIGNIFICANCE = 0.05

Task = TypeVar("Task")


class Comparison(TypedDict):
    """Two agents side by side. `better` is None where they are not distinguishable."""

    a: str
    b: str
    tasks: int
    both: int
    only_a: int
    only_b: int
    neither: int
    p_value: float
    better: str | None


def mcnemar(only_a: int, only_b: int) -> float:
    """The two-sided p-value: the chance of a split this uneven if each differing task were a coin toss."""
    differing = only_a + only_b
    if abs(only_a - only_b) <= 1:
        return 1.0
    scale = lgamma(differing + 1) - differing * log(2)
    tail = (exp(scale - lgamma(k + 1) - lgamma(differing - k + 1)) for k in range(min(only_a, only_b) + 1))
    return min(1.0, 2 * fsum(tail))


def compare(a: str, verdicts_a: Mapping[Task, bool], b: str, verdicts_b: Mapping[Task, bool]) -> Comparison:
    """Takes one verdict for each task, and uses the tasks that both agents tried."""
    pairs = [(passed, verdicts_b[task]) for task, passed in verdicts_a.items() if task in verdicts_b]
    only_a, only_b = pairs.count((True, False)), pairs.count((False, True))
    p_value = mcnemar(only_a, only_b)
    return {
        "a": a,
        "b": b,
        "tasks": len(pairs),
        "both": pairs.count((True, True)),
        "only_a": only_a,
        "only_b": only_b,
        "neither": pairs.count((False, False)),
        "p_value": p_value,
        "better": None if p_value >= SIGNIFICANCE else a if only_a > only_b else b,
    }
