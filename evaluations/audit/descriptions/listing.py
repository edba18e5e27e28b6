"""One page of the ledger, newest first. Pages go by entry number, so the oldest is as quick as the newest."""

from dataclasses import dataclass

from evaluations.audit.descriptions.sentences import Description, describe
from evaluations.models import Evaluation
from ledger.models import Entry, EntryQuerySet

PAGE_SIZE = 50
# What can be shown, besides the entries of one kind.
FOLDED, EVERYTHING, UNPUBLISHED = "", "all", "unpublished"


@dataclass(frozen=True)
class Fold:
    """A run of entries that were written under seal: checks, rulings and makers' replies."""

    first: int
    last: int

    @property
    def count(self) -> int:
        return self.last - self.first + 1


@dataclass(frozen=True)
class Listing:
    rows: list[Description | Fold]
    # The `before` of the neighbouring pages, where there are any.
    newer: int | None
    older: int | None


def list_entries(*, shown: str, before: int, size: int) -> Listing:
    matching = _matching(shown)
    # One upper bound only: given two, SQLite seeks to the first and scans down to the other.
    found = list(matching.filter(seq__lt=before).with_withholding(size).order_by("-seq")[: PAGE_SIZE + 1])
    entries = found[:PAGE_SIZE]
    older = entries[-1].seq if len(found) > PAGE_SIZE else None
    later = list(
        matching.filter(seq__gte=before, seq__lt=size)
        .order_by("seq")
        .values_list("seq", flat=True)[: PAGE_SIZE + 1]
    )

    rows: list[Description | Fold] = []
    above = before
    for description in describe(entries):
        if shown == FOLDED and description.entry.seq + 1 < above:
            rows.append(Fold(description.entry.seq + 1, above - 1))
        rows.append(description)
        above = description.entry.seq
    if shown == FOLDED and older is None and above > 0:
        rows.append(Fold(0, above - 1))
    newer = later[PAGE_SIZE] if len(later) > PAGE_SIZE else size
    return Listing(rows, newer if later else None, older)


def _matching(shown: str) -> EntryQuerySet:
    if shown == FOLDED:
        return Entry.objects.filter(seal="")
    if shown == EVERYTHING:
        return Entry.objects.all()
    if shown == UNPUBLISHED:
        return Entry.objects.filter(seq__in=Evaluation.objects.filter(entry=None).values("started"))
    return Entry.objects.filter(kind=shown)
