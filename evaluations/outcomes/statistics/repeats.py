"""What repeated tries say: pass^k (all of k tries pass) and pass@k (at least one does)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from evaluations.outcomes.statistics.arrays import Floats, Integers
from evaluations.outcomes.statistics.intervals import Estimate, clustered

MAX_K = 100


class Repeats(NamedTuple):
    k: int
    tasks: int
    all_pass: Estimate
    any_pass: Estimate


def by_k(passes: Integers, tries: Integers, tasks: Integers) -> Iterator[Repeats]:
    """Means of C(c, k) / C(n, k), over the entries with at least k tries.

    An entry is one agent's tries at a task. Entries with the same number in `tasks` are not independent.
    """
    for k, every, some, entries, independent in chances(passes, tries, tasks):
        estimates = (clustered(scores, entries, independent=independent) for scores in (every, some))
        yield Repeats(k, entries.size, *estimates)


def chances(
    passes: Integers, tries: Integers, tasks: Integers
) -> Iterator[tuple[int, Floats, Floats, Integers, float]]:
    """For each k: by task, the sums of both chances and the number of entries; and the sets of k tries."""
    all_pass, none_pass = np.ones(tries.size), np.ones(tries.size)
    for k in range(1, min(MAX_K, int(tries.max(initial=0))) + 1):
        if not (enough := tries >= k).all():
            passes, tries, tasks = passes[enough], tries[enough], tasks[enough]
            all_pass, none_pass = all_pass[enough], none_pass[enough]
        left = tries - (k - 1)
        all_pass *= np.maximum(passes - (k - 1), 0) / left
        none_pass *= np.maximum(left - passes, 0) / left
        entries, independent = np.bincount(tasks), float((tries // k).sum())
        tried = entries > 0
        every, some = (np.bincount(tasks, chance)[tried] for chance in (all_pass, 1 - none_pass))
        yield k, every, some, entries[tried], independent  # type: ignore[misc]
