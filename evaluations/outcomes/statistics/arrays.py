"""The kinds of array that the statistics work on."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Integers = NDArray[np.signedinteger]
Floats = NDArray[np.float64]

# numpy widens small integers to eight bytes while it works, so long arrays go through it in pieces.
PIECE = 2**16


def pieces(size: int) -> Iterator[slice]:
    return (slice(start, start + PIECE) for start in range(0, size, PIECE))


def tally(codes: Integers, size: int = 0) -> Integers:
    """How often each code occurs, like `np.bincount`."""
    size = max(size, int(codes.max(initial=-1)) + 1)
    if size > PIECE:
        return np.bincount(codes, minlength=size)
    counts = np.zeros(size, np.int64)
    for piece in pieces(codes.size):
        counts += np.bincount(codes[piece], minlength=size)
    return counts


def renumbered(codes: Integers) -> Integers:
    """The same grouping, numbered from 0 with no gaps."""
    if codes.size and codes.max() > 4 * codes.size:
        return np.unique(codes, return_inverse=True)[1]
    used = tally(codes) > 0
    return codes if used.all() else (np.cumsum(used, dtype=codes.dtype) - 1)[codes]


def counts_by_task(tasks: Integers, passed: Flags) -> tuple[Integers, Integers]:
    """Passes and tries of each task that was tried."""
    tries = tally(tasks)
    passes = tries - tally(tasks[~passed], tries.size)
    return passes[tries > 0], tries[tries > 0]


def first_and_last(groups: Integers) -> tuple[Integers, Integers]:
    """Where each group, numbered with no gaps, first and last occurs."""
    count = int(groups.max(initial=-1)) + 1
    first, last = np.full(count, groups.size), np.full(count, -1)
    for piece in pieces(groups.size):
        own = groups[piece].astype(np.intp)
        positions = np.arange(piece.start, piece.start + own.size)
        np.minimum.at(first, own, positions)
        np.maximum.at(last, own, positions)
    return first, last
