"""Batches of attempts. Working on many lines at once is much quicker than one by one."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import compress, islice
from typing import Any, NamedTuple, TypeVar

import msgspec

from evaluations.causes import gettext_noop
from evaluations.outcomes.attempts import Attempt, plain_name
from evaluations.outcomes.notices import BadInput, notice, shortened
from evaluations.outcomes.readers.documents import opened
from evaluations.outcomes.readers.notes import Notes
from evaluations.outcomes.readers.spellings import text

BATCH_SIZE = 1000
BAD_ENTRY = gettext_noop("entry %(line)s cannot be read: %(cause)s")

Row = TypeVar("Row")
Numbered = tuple[int, Attempt]


class Batch(NamedTuple):
    """Attempts with their line or entry numbers. `lines` are as written, to find exact repeats."""

    attempts: list[Attempt]
    numbers: Sequence[int]
    lines: Sequence[Hashable] = ()

    def by(self, agent: str) -> "Batch":
        names = {
            name for name in {each.agent for each in self.attempts} if plain_name(name) == plain_name(agent)
        }
        own = [attempt.agent in names for attempt in self.attempts]
        return Batch(
            list(compress(self.attempts, own)),
            list(compress(self.numbers, own)),
            list(compress(self.lines, own)),
        )


def batched(entries: Iterable[Numbered]) -> Iterator[Batch]:
    remaining = iter(entries)
    while some := list(islice(remaining, BATCH_SIZE)):
        yield Batch([attempt for _, attempt in some], [number for number, _ in some])


def checked_entries(
    entries: Iterable[tuple[int, Any]], shape: type[Row], notes: Notes
) -> Iterator[tuple[int, Row]]:
    """Checks each entry of another tool's report against `shape`, and names those that do not fit."""
    for number, entry in entries:
        try:
            yield number, msgspec.convert(opened(entry), shape, strict=False)
        except ValueError as fault:
            notes.reject(number, notice(BAD_ENTRY, line=number, cause=shortened(text(str(fault)), 200)))


def convert_entries(
    entries: Iterable[tuple[int, Any]], shape: type[Row], convert: Callable[[Row, int], Attempt], notes: Notes
) -> Iterator[Numbered]:
    """Turns each entry that fits `shape` into an attempt."""
    for number, entry in checked_entries(entries, shape, notes):
        try:
            yield number, convert(entry, number)
        except BadInput as fault:
            notes.reject(number, fault.notice)
