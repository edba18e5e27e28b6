"""Writes the ledger entries for a public stream's batches, refusals, redactions and claims."""

from typing import Any

from django.db.models import QuerySet

from evaluations.outcomes.entries import STREAM_EVENTS
from evaluations.outcomes.models import Stream
from ledger.actors import Actor
from ledger.writing import action
from methodology.profile import today

# These two are kept for programs written against the first release.
Fields = tuple[str, ...]
KINDS = {each.model: (each.kind, tuple(each.facts)[3:], (*each.texts, *each.codes)) for each in STREAM_EVENTS}


@action()
def announce(stream: Stream) -> None:
    """Writes each waiting row's entry, in the name of whoever acted. A private stream's rows keep waiting."""
    if not Stream.objects.filter(pk=stream.pk, entry__isnull=False).exists():
        return
    date = today()
    for record in STREAM_EVENTS:
        for row in QuerySet[Any](record.model).filter(stream=stream, entry=None).order_by("pk"):
            row.stream, row.date = stream, date
            record.save(Actor(row.actor), row)


def announce_erasures(**signal: Any) -> None:
    """Writes the entries for the erasures that a restore made, once the log can be written to again."""
    for stream in Stream.objects.filter(erasure__entry=None, erasure__isnull=False).distinct():
        announce(stream)
