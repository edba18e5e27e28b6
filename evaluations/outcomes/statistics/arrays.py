"""The kinds of array that the statistics work on."""

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Integers = NDArray[np.signedinteger]
Floats = NDArray[np.float64]


def renumbered(codes: Integers) -> Integers:
    """The same grouping, numbered from 0 with no gaps."""
    if codes.size and codes.max() > 4 * codes.size:
        return np.unique(codes, return_inverse=True)[1]
    return (np.cumsum(np.bincount(codes) > 0, dtype=np.int32) - 1)[codes]


def counts_by_task(tasks: Integers, passed: Flags) -> tuple[Integers, Integers]:
    """Passes and tries of each task that was tried."""
    tries = np.bincount(tasks)
    passes = tries - np.bincount(tasks[~passed], minlength=tries.size)
    return passes[tries > 0], tries[tries > 0]


def first_and_last(groups: Integers) -> tuple[Integers, Integers]:
    """Where each group, numbered with no gaps, first and last occurs."""
    positions = np.arange(groups.size)
    count = int(groups.max(initial=-1)) + 1
    first, last = np.full(count, groups.size), np.full(count, -1)
    np.minimum.at(first, groups, positions)
    np.maximum.at(last, groups, positions)
    return first, last
