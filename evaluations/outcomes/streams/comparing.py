"""Decides what an upload is to its stream: new lines, the rest of a stored file, or a rewrite.

A maker is marked as rewriting only where no reader's fault and no option can explain the difference.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from django.db.models import Q, QuerySet

from evaluations.causes import gettext_noop
from evaluations.outcomes.models import READING_OPTIONS, Batch, Stream, Upload
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers.fields import AMBIGUOUS_TIME
from evaluations.outcomes.streams import store
from evaluations.outcomes.streams.lines import decode_facts
from evaluations.outcomes.streams.matching import Growth, Prints, Rewrite, complete, match, shares_a_time
from evaluations.spellings import word

OTHER_OPTIONS = gettext_noop(
    "With these options, the file gives other lines than the stream has stored, so none of it was added. "
    "Send it with the earlier options, or to a new stream."
)
DATES_WERE_LOST = gettext_noop(
    "The stream's earlier dates were not read in this order, so this file cannot be placed after them. "
    "Send the whole ledger from its first line, or use a new stream."
)


@dataclass(frozen=True)
class Comparer:
    """`reread` reads the upload's file with the options of another upload."""

    stream: Stream
    upload: Upload
    reread: Callable[[Upload], Prints]

    def complete(self, sent: Prints, earlier: Batch) -> Growth:
        """What is still to be stored of a file that was stored in part. The same file rewrites nothing."""
        alike = Q(is_ledger=True) if earlier.is_ledger else Q(file_number=earlier.file_number)
        stored = self._stored(self.stream.batch_set.filter(alike))
        growth = complete(stored, sent, (stored.number >= earlier.first) & (stored.number <= earlier.last))
        if growth is None:
            raise BadInput(OTHER_OPTIONS)
        return growth

    def match(self, sent: Prints) -> Growth | Rewrite | None:
        """Compares a ledger with the stream. None if it is to be taken as one more run."""
        upload = self.upload
        ledgers = self.stream.batch_set.filter(is_ledger=True)
        stored = self._stored(ledgers)
        adding = self.stream.uploads.filter(added__gt=0, digest__in=ledgers.values("file_digest"))
        has_gaps = ledgers.filter(unreadable__gt=0).exists()
        other_order = adding.exclude(date_order=upload.date_order).exists()
        found = match(stored, sent, has_gaps=has_gaps, other_order=other_order)
        if isinstance(found, Growth):
            return found
        if np.isnan(sent.time).all():
            # Another tool's rows, such as HumanEval's, start afresh with every run.
            if word(upload.task_field) not in ("", "task"):
                return None
        elif (other_order or _lost_dates(ledgers)) and not shares_a_time(stored, sent):
            raise BadInput(DATES_WERE_LOST)
        previous = adding.order_by("pk").last()
        if previous and not self._still_rewrites(stored, previous, has_gaps):
            raise BadInput(OTHER_OPTIONS)
        return found

    def _still_rewrites(self, stored: Prints, previous: Upload, has_gaps: bool) -> bool:
        """Whether the file also differs when it is read with the options of the previous upload."""
        if all(getattr(previous, name) == getattr(self.upload, name) for name in READING_OPTIONS):
            return True
        try:
            sent = self.reread(previous)
        except BadInput:
            sent = Prints()
        if not len(sent):
            return previous.selection == self.upload.selection
        return isinstance(match(stored, sent, has_gaps=has_gaps), Rewrite)

    def _stored(self, batches: QuerySet[Batch]) -> Prints:
        stored = Prints()
        for first, total, file in batches.order_by("first").values_list("first", "total", "file_number"):
            for number, line in enumerate(store.read_lines(self.stream.pk, first, first + total - 1), first):
                stored.add(decode_facts(line), number, file)
        return stored


def _lost_dates(batches: QuerySet[Batch]) -> bool:
    """Whether any was stored without its dates, as the first release did with ambiguous ones."""
    said = batches.values_list("warnings", flat=True)
    return any(each["template"] == AMBIGUOUS_TIME for warnings in said for each in warnings)
