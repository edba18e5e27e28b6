"""Compares a ledger that has been sent with the lines already stored.

A line is known by its time, task and agent, and by how many such came before it. So a ledger may be saved
in another format or order, and texts may be tidied, but no verdict can change or go.
"""

from array import array
from dataclasses import dataclass
from math import nan

import numpy as np
from numpy.typing import NDArray

from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.statistics.arrays import Flags, Integers
from evaluations.outcomes.streams.lines import Facts

VERDICT_CODES = {False: 0, True: 1, None: 2}
# Spreads the count of earlier repeats over a 64-bit hash.
REPEAT_STRIDE = 0x2545F4914F6CDD1D


class Prints:
    """Each line's identity, time and verdict, in a few bytes. The hashes differ between processes."""

    def __init__(self) -> None:
        self._identity, self._time, self._verdict = array("q"), array("d"), array("b")
        self._number, self._file = array("i"), array("i")

    def __len__(self) -> int:
        return len(self._number)

    def add(self, line: Attempt | Facts, number: int, file: int = 0) -> None:
        seconds = line.ts.timestamp() if line.ts else None
        self._identity.append(hash((seconds, line.task, line.agent)))
        self._time.append(nan if seconds is None else seconds)
        self._verdict.append(VERDICT_CODES[line.passed])
        self._number.append(number)
        self._file.append(file)

    @property
    def identity(self) -> Integers:
        return np.asarray(self._identity)

    @property
    def time(self) -> NDArray[np.float64]:
        return np.asarray(self._time)

    @property
    def verdict(self) -> Integers:
        return np.asarray(self._verdict)

    @property
    def number(self) -> Integers:
        return np.asarray(self._number)

    @property
    def file(self) -> Integers:
        return np.asarray(self._file)


@dataclass(frozen=True)
class Growth:
    """What a file adds: the numbers of its `new` lines, and the stored `file` that it continues, if any."""

    new: Integers
    file: int | None


@dataclass(frozen=True)
class Rewrite:
    """How many stored verdicts a file changes or drops. `line` is the first of them."""

    changed: int
    dropped: int
    line: int


def match(stored: Prints, sent: Prints) -> Growth | Rewrite:
    if not len(stored):
        return Growth(sent.number, None)
    shared = np.isin(stored.identity, sent.identity)
    timed = shared & ~np.isnan(stored.time)
    if not timed.any() and _begins_after(stored, sent):
        return Growth(sent.number, None)
    due = _due(stored, sent, timed if timed.any() else shared)
    wanted, offered = _keys(stored.identity[due]), _keys(sent.identity)
    order = np.argsort(offered)
    places = order[np.searchsorted(offered, wanted, sorter=order).clip(max=order.size - 1)]
    dropped = offered[places] != wanted
    changed = ~dropped & (sent.verdict[places] != stored.verdict[due])
    if (wrong := dropped | changed).any():
        return Rewrite(int(changed.sum()), int(dropped.sum()), int(stored.number[due][wrong.argmax()]))
    return Growth(np.delete(sent.number, places), int(stored.file[due].max()))


def _begins_after(stored: Prints, sent: Prints) -> bool:
    """Whether the sent times begin at or after the last stored one. The caller found no line in both."""
    return bool(not np.isnan(sent.time[0]) and np.fmin.reduce(sent.time) >= np.fmax.reduce(stored.time))


def _due(stored: Prints, sent: Prints, shared: Flags) -> Flags:
    """The stored lines that the sent ledger must hold: every file from the first that it repeats."""
    files = stored.file
    if not shared.any():
        return np.asarray(files == files.max())
    reached = shared | (stored.time < np.fmax.reduce(sent.time))
    return np.asarray((files >= files[shared].min()) & (files <= files[reached].max()))


def _keys(identities: Integers) -> Integers:
    order = np.argsort(identities, kind="stable")
    ordered = identities[order]
    repeats = np.arange(order.size) - np.searchsorted(ordered, ordered)
    keys = np.empty_like(identities)
    keys[order] = ordered + repeats * REPEAT_STRIDE
    return keys
