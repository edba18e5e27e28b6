"""Removes texts from a stream's stored lines, from its report and from its uploaded files."""

import time
from contextlib import suppress

import orjson
from django.db import transaction
from django.db.models import F

from evaluations.outcomes.models import Batch, Stream, Upload, inbox
from evaluations.outcomes.streams import store
from evaluations.outcomes.streams.lines import Span
from methodology.guards import GuardedQuerySet

# A file with no row is still arriving, unless nothing has been written to it for this long.
ABANDONED_SECONDS = 3600


def erase_texts(stream: Stream, spans: list[Span]) -> None:
    """Erases the texts of these lines wherever they are stored. For use inside an action."""
    # Every command loads this module, and few need the numpy that this import brings.
    from evaluations.outcomes.streams import reporting

    stream.refresh_from_db()
    store.erase_texts(stream, spans)
    report = orjson.dumps(reporting.report_on(stream))
    GuardedQuerySet(Stream).filter(pk=stream.pk).erase(report=report, revision=F("revision") + 1)
    for upload in stream.uploads.all():
        notices = orjson.dumps(list(map(reporting.unquoted, upload.said)))
        stream.uploads.filter(pk=upload.pk, state=upload.state).update(notices=notices)
    transaction.on_commit(delete_spent_files)


def erase_batch_of_entry(seq: int) -> None:
    """Erases the texts of every line in this entry's batch."""
    if batch := Batch.objects.filter(entry=seq).first():
        erase_texts(batch.stream, [(batch.first, batch.last)])


def delete_spent_files() -> None:
    for path in inbox().glob("*"):
        upload = Upload.objects.filter(stored_as=path.name).first()
        with suppress(FileNotFoundError):
            if not upload.is_open if upload else time.time() - path.stat().st_mtime > ABANDONED_SECONDS:
                path.unlink()
