"""Outcome streams: their stored lines, and the figures that pages show, against the ledger."""

from collections.abc import Iterator
from typing import Any

import orjson

from evaluations.audit.verifier.replay import Replay
from evaluations.audit.verifier.streams import LINES_REDACTED
from evaluations.outcomes.models import Batch, Erasure, Stream
from evaluations.outcomes.streams.reporting import figures_of
from evaluations.outcomes.streams.store import read_lines
from ledger.errors import Invalid


def line_problems(replay: Replay) -> Iterator[str]:
    def read(seq: int) -> Iterator[bytes]:
        for batch in Batch.objects.filter(entry=seq).only("stream", "first", "total"):
            yield from read_lines(batch.stream_id, batch.first, batch.last)

    try:
        replay.streams.recount(read, replay.redactions.targets(), _owed_erasures)
    except Invalid as fault:
        yield str(fault)


def _owed_erasures() -> Iterator[tuple[str, dict[str, Any]]]:
    """After a restore, the texts go before the log can say so."""
    for erasure in Erasure.objects.filter(entry=None).select_related("stream__agent"):
        yield LINES_REDACTED, erasure.stream.facts | {"spans": erasure.spans}


def figure_problems() -> Iterator[str]:
    for stream in Stream.objects.filter(entry__isnull=False).select_related("agent").iterator(chunk_size=10):
        total = passed = 0
        figures = None
        for batch in stream.batch_set.order_by("first").iterator(chunk_size=100):
            total, passed, figures = total + batch.total, passed + batch.passed, batch.figures
            due = figures | {"total": total, "passed": passed, "pass_rate": passed / total}
            if not due == figures == figures_of(orjson.loads(batch.summary)):
                yield f"The figures stored with entry {batch.entry_id} do not follow from the ledger."
        if (stream.lines, figures_of(orjson.loads(stream.report))) != (total, figures):
            yield f"The report of the stream in entry {stream.entry_id} is not that of its batches."
