"""What changed between two methodology versions, part by part and word by word."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import Literal

Status = Literal["same", "added", "removed", "changed"]
# Each part's fields, by the part's id and in the version's order.
Parts = Mapping[str, Mapping[str, str]]

# Matching is quadratic, so a longer passage is shown as replaced whole.
MAX_PAIRS = 1_000_000
_PARAGRAPHS = re.compile(r"(?<=\n\n)")
_WORDS = re.compile(r"(?<=\s)(?=\S)")


@dataclass(frozen=True)
class Span:
    status: Status
    text: str


def _runs(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Splits two texts into pairs of passages. Each pair is equal, or has nothing in common."""
    if len(old) * len(new) > MAX_PAIRS:
        yield "".join(old), "".join(new)
        return
    for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        yield "".join(old[old_start:old_end]), "".join(new[new_start:new_end])


def marked_up(old: str, new: str) -> list[Span]:
    """Both texts as one, with the removed and the added words marked."""
    spans = []
    for was, now in _runs(_PARAGRAPHS.split(old), _PARAGRAPHS.split(new)):
        for before, after in [(was, now)] if was == now else _runs(_WORDS.split(was), _WORDS.split(now)):
            spans += (
                [Span("same", after)] if before == after else [Span("removed", before), Span("added", after)]
            )
    return [span for span in spans if span.text]


@dataclass(frozen=True)
class Change:
    """One axis, item or question. A side that lacks it has no fields."""

    id: str
    old: Mapping[str, str]
    new: Mapping[str, str]

    @property
    def status(self) -> Status:
        if self.old == self.new:
            return "same"
        return "changed" if self.old and self.new else "added" if self.new else "removed"

    @property
    def heading(self) -> str:
        """Its first field: a title, or a question."""
        return next(iter((self.new or self.old).values()))

    @cached_property
    def fields(self) -> dict[str, list[Span]]:
        """The fields that differ."""
        sides = {name: (self.old.get(name, ""), self.new.get(name, "")) for name in self.new or self.old}
        return {name: marked_up(old, new) for name, (old, new) in sides.items() if old != new}


@dataclass(frozen=True)
class PartsDiff:
    added: list[Change]
    changed: list[Change]
    removed: list[Change]
    same: list[Change]
    reordered: bool

    @property
    def changes(self) -> list[Change]:
        return self.changed + self.added + self.removed

    def __bool__(self) -> bool:
        return self.reordered or bool(self.changes)


def compare(old: Parts, new: Parts) -> PartsDiff:
    """Compares two sets of parts. They are matched by id, so a retitled item is changed and not new."""
    by_status: dict[str, list[Change]] = {"added": [], "changed": [], "removed": [], "same": []}
    for id_ in {**new, **old}:
        change = Change(id_, old.get(id_, {}), new.get(id_, {}))
        by_status[change.status].append(change)
    reordered = [id_ for id_ in old if id_ in new] != [id_ for id_ in new if id_ in old]
    return PartsDiff(reordered=reordered, **by_status)
