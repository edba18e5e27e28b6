"""The self-audit's check of the figures that a stream's pages show."""

from collections.abc import Iterator

import orjson

from evaluations.outcomes.models import Stream
from evaluations.outcomes.streams.reporting import figures_of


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
