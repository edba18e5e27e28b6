"""What repeated tries say: pass^k (all of k tries pass) and pass@k (at least one does)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from evaluations.outcomes.statistics.arrays import Integers
from evaluations.outcomes.statistics.intervals import Estimate, clustered

MAX_K = 100


class Repeats(NamedTuple):
    k: int
    tasks: int
    all_pass: Estimate
    any_pass: Estimate


def by_k(passes: Integers, tries: Integers) -> Iterator[Repeats]:
    """Means of C(c, k) / C(n, k), over the tasks with at least k tries."""
    all_pass, none_pass = np.ones(tries.size), np.ones(tries.size)
    for k in range(1, min(MAX_K, int(tries.max(initial=0))) + 1):
        if not (enough := tries >= k).all():
            passes, tries = passes[enough], tries[enough]
            all_pass, none_pass = all_pass[enough], none_pass[enough]
        left = tries - (k - 1)
        all_pass *= np.maximum(passes - (k - 1), 0) / left
        none_pass *= np.maximum(left - passes, 0) / left
        each, independent = np.ones(tries.size), float((tries // k).sum())
        yield Repeats(
            k,
            tries.size,
            clustered(all_pass, each, independent=independent),
            clustered(1 - none_pass, each, independent=independent),
        )
