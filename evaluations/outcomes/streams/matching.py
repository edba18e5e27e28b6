"""Compares a ledger that has been sent with the lines already stored.

A line is known by its time, task and agent, and by how many such came before it. So a ledger may be saved
in another format or order, and texts may be tidied, but no verdict can change or go. A stored line that an
earlier reader understood less well is known by what that reader did understand.
"""

from array import array
from collections.abc import Callable
from dataclasses import dataclass
from math import nan

import numpy as np
from numpy.typing import NDArray

from evaluations.outcomes.attempts import Attempt, plain_name
from evaluations.outcomes.statistics.arrays import Flags, Integers
from evaluations.outcomes.streams.lines import Facts

VERDICT_CODES = {False: 0, True: 1, None: 2}
# Spreads the count of earlier repeats over a 64-bit hash.
REPEAT_STRIDE = 0x2545F4914F6CDD1D
MIXER = 0x5851F42D4C957F2D
SECONDS_A_DAY = 86_400


class Prints:
    """Each line's identity, time and verdict, in a few bytes. The hashes differ between processes."""

    def __init__(self) -> None:
        self._task, self._agent, self._time, self._verdict = array("q"), array("q"), array("d"), array("b")
        self._number, self._file = array("i"), array("i")

    def __len__(self) -> int:
        return len(self._number)

    def add(self, line: Attempt | Facts, number: int, file: int = 0) -> None:
        self._task.append(hash(plain_name(line.task)))
        self._agent.append(hash(plain_name(line.agent)) if line.agent else 0)
        self._time.append(line.ts.timestamp() if line.ts else nan)
        self._verdict.append(VERDICT_CODES[line.passed])
        self._number.append(number)
        self._file.append(file)

    @property
    def identity(self) -> Integers:
        return _mixed(self.time.view(np.int64), self.task, self.agent)

    @property
    def task(self) -> Integers:
        return np.asarray(self._task)

    @property
    def agent(self) -> Integers:
        """0 for a line that names none."""
        return np.asarray(self._agent)

    @property
    def date_in_any_order(self) -> Integers:
        """The same for times that differ only in which number is the day, the month or the year."""
        days, seconds = np.divmod(np.nan_to_num(self.time).astype(np.int64), SECONDS_A_DAY)
        dates = days.astype("M8[D]")
        months = dates.astype("M8[M]")
        years, month = np.divmod(months.astype(np.int64), 12)
        numbers = np.sort([(years + 1970) % 100, month + 1, (dates - months).astype(np.int64) + 1], axis=0)
        return _mixed(*numbers, seconds, np.isnan(self.time).astype(np.int64))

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


# A way to recognise a line: the stored lines that it is for, and the key that it goes by.
Way = tuple[Flags, Callable[[Prints], Integers]]


@dataclass(frozen=True)
class Growth:
    """What a file adds: the numbers of its `new` lines, and the stored `file` that it continues, if any."""

    new: Integers
    file: int | None
    # Stored lines with no verdict that have one in this file. They stay as they are.
    late_verdicts: int = 0


@dataclass(frozen=True)
class Rewrite:
    """How many stored verdicts a file changes or drops. `line` is the first of them."""

    changed: int
    dropped: int
    line: int


def match(
    stored: Prints, sent: Prints, *, has_gaps: bool = False, other_order: bool = False
) -> Growth | Rewrite:
    """`has_gaps` if the stored files had unreadable lines; `other_order` if their date order was another."""
    if not len(stored):
        return Growth(sent.number, None)
    shared = np.isin(stored.identity, sent.identity)
    # The first release did not read an agent under a key such as "Agent".
    shared |= np.isin(stored.identity, _mixed(sent.time.view(np.int64), sent.task, np.zeros_like(sent.agent)))
    timed = shared & ~np.isnan(stored.time)
    if not timed.any():
        timed = _misdated(stored, sent, other_order)
        if not timed.any() and _begins_after(stored, sent):
            return Growth(sent.number, None)
    due = _due(stored, sent, timed if timed.any() else shared)
    places = _places(stored, sent, due, by_verdict=has_gaps or other_order)[due]
    dropped = places < 0
    differs = ~dropped & (sent.verdict[places] != stored.verdict[due])
    late = differs & (stored.verdict[due] == VERDICT_CODES[None])
    changed = differs & ~late
    if (wrong := dropped | changed).any():
        return Rewrite(int(changed.sum()), int(dropped.sum()), int(stored.number[due][wrong.argmax()]))
    return Growth(np.delete(sent.number, places), int(stored.file[due].max()), int(late.sum()))


def complete(stored: Prints, sent: Prints, taken: Flags) -> Growth | None:
    """The lines that are not stored, of a file that was sent before and gave the stored lines `taken`.

    None if the file no longer gives those lines, because it is now read with other options.
    """
    places = _places(stored, sent, np.ones(len(stored), bool), by_verdict=True)
    if (places[taken] < 0).any():
        return None
    return Growth(np.delete(sent.number, places[places >= 0]), int(stored.file[taken].max()))


def shares_a_time(stored: Prints, sent: Prints) -> bool:
    """Whether any line with a time is in both, whatever the order of its date."""
    return bool((np.isin(_loosely_dated(stored), _loosely_dated(sent)) & ~np.isnan(stored.time)).any())


def _loosely_dated(lines: Prints) -> Integers:
    return _mixed(lines.date_in_any_order, lines.task, lines.agent)


def _misdated(stored: Prints, sent: Prints, other_order: bool) -> Flags:
    """The stored lines that were sent again with their dates read in another order."""
    timed = ~np.isnan(stored.time)
    if not timed.any() or np.isnan(sent.time).all():
        return np.zeros(len(stored), bool)
    alike = timed & np.isin(_loosely_dated(stored), _loosely_dated(sent))
    # 1 February may truly follow 2 January, but 2026 does not follow 2014 with the same day's numbers.
    years_apart = np.abs(stored.time - np.nanmedian(sent.time)) > 366 * SECONDS_A_DAY
    is_latest_file = stored.file == stored.file.max()
    is_resent = alike[timed & is_latest_file].all() and (other_order or years_apart[alike].any())
    return np.asarray(alike & is_resent)


def _places(stored: Prints, sent: Prints, due: Flags, *, by_verdict: bool) -> Integers:
    """Where each `due` stored line is among those sent, or -1. Exact matches come before looser ones.

    With `by_verdict`, lines that look alike are paired by their verdicts and not by their order.
    """
    timed, unnamed = ~np.isnan(stored.time), stored.agent == 0
    exact: Way = (due, lambda lines: lines.identity)
    looser: list[Way] = [
        (due & timed, _loosely_dated),
        (due & timed & unnamed, lambda lines: _mixed(lines.date_in_any_order, lines.task)),
        (due & ~timed, lambda lines: _mixed(lines.task, lines.agent)),
        (due & ~timed & unnamed, lambda lines: lines.task),
    ]
    rounds = [
        (exact, by_verdict),
        *((way, True) for way in looser),
        *((way, False) for way in (exact, *looser)),
    ]
    places, is_free = np.full(len(stored), -1), np.ones(len(sent), bool)
    for (applies, key), with_verdict in rounds:
        wanting, free = np.flatnonzero(applies & (places < 0)), np.flatnonzero(is_free)
        if not (wanting.size and free.size):
            continue
        wanted, offered = (
            _keys(_mixed(key(lines), lines.verdict * with_verdict)[rows])
            for lines, rows in ((stored, wanting), (sent, free))
        )
        order = np.argsort(offered)
        nearest = order[np.searchsorted(offered, wanted, sorter=order).clip(max=order.size - 1)]
        is_found = offered[nearest] == wanted
        places[wanting[is_found]] = free[nearest[is_found]]
        is_free[free[nearest[is_found]]] = False
    return places


def _mixed(first: Integers, *others: Integers) -> Integers:
    """One hash from several columns."""
    mixed = first.astype(np.int64)
    for column in others:
        mixed = (mixed ^ (mixed >> 29)) * MIXER + column
    return mixed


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
