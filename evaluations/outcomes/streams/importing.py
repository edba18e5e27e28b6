"""Reads one upload into its stream.

The long work holds only the stream's own lock. One short action at the end makes it all count, so an
import that is cut short has changed nothing, and can simply be run again.
"""

from collections.abc import Callable, Iterator
from typing import cast

import numpy as np
import orjson

from evaluations.causes import gettext_noop
from evaluations.outcomes.limits import MAX_STREAM_LINES
from evaluations.outcomes.models import Batch, Refusal, Stream, Upload
from evaluations.outcomes.notices import BadInput, Notice, notice
from evaluations.outcomes.readers import Reading
from evaluations.outcomes.readers.notes import Notes
from evaluations.outcomes.readers.spellings import DateOrder
from evaluations.outcomes.statistics.arrays import Integers
from evaluations.outcomes.streams import reporting, store
from evaluations.outcomes.streams.announcing import announce
from evaluations.outcomes.streams.comparing import Comparer
from evaluations.outcomes.streams.lines import Tally, encode_line
from evaluations.outcomes.streams.matching import Growth, Prints, Rewrite
from ledger.writing import action
from methodology.guards import GuardedQuerySet

ADDED = gettext_noop("Lines added: %(total)s, of which passed: %(passed)s.")
NOTHING_NEW = gettext_noop("Nothing was added: the stream already has every line of this file.")
NO_LINES = gettext_noop("The file holds no line that can be read.")
TOO_MANY_LINES = gettext_noop("A stream may hold ten million lines. Start another stream.")
LATE_VERDICTS = gettext_noop(
    "Lines that were stored with no verdict and now have one: %(count)s. They still count as not passed. "
    "A new stream would count them."
)
REWRITTEN = gettext_noop(
    "This ledger rewrites verdicts already received (changed: %(changed)s; dropped: %(dropped)s; "
    "first: line %(line)s of the stream), so none of it was added, and the attempt is on record. "
    "A ledger may only grow, and a rotated file needs times that begin after the last stored line."
)


def import_upload(upload: Upload) -> None:
    """Reads an upload into its stream. The caller holds the stream's lock."""
    job = _Import(upload)
    store.drop_staged_lines(job.stream)
    try:
        job.run()
    except BadInput as fault:
        store.drop_staged_lines(job.stream)
        job.finish(Upload.State.REFUSED, fault.notice)


class _Import:
    def __init__(self, upload: Upload) -> None:
        self.upload = upload
        self.stream = Stream.objects.select_related("agent").get(pk=upload.stream_id)
        self.notes = Notes(upload.name)
        self.late_verdicts = 0

    def run(self) -> None:
        earlier = self.stream.batch_set.filter(file_digest=self.upload.digest).order_by("first").first()
        if earlier and not earlier.unreadable:
            self.finish(Upload.State.DONE, notice(NOTHING_NEW))
            return
        reading = self._reading(self.upload)
        found: Growth | Rewrite | None = None
        if earlier or reading.is_ledger:
            self._accept(reading, len(sent := self._prints(reading)))
            comparer = Comparer(self.stream, self.upload, lambda other: self._prints(self._reading(other)))
            found = comparer.complete(sent, earlier) if earlier else comparer.match(sent)
            del sent
        if isinstance(found, Rewrite):
            self._refuse(found)
            return
        self.late_verdicts = found.late_verdicts if found else 0
        if found and not found.new.size:
            self.finish(Upload.State.DONE, notice(NOTHING_NEW))
        else:
            self._add(self._stage(reading, found))

    def _reading(self, options: Upload) -> Reading:
        """This upload's file, read with the options of this or an earlier upload."""
        return Reading(
            self.upload.path,
            name=self.upload.name,
            encoding=options.encoding,
            date_order=cast(DateOrder, options.date_order) or None,
            **options.selection._asdict(),
        )

    def _phase(self, start: int, end: int) -> Callable[[float], None]:
        def advance(share: float) -> None:
            if (percent := int(start + (end - start) * share)) > self.upload.progress:
                self.upload.progress = percent
                self.upload.save(update_fields=["progress"])

        return advance

    def _prints(self, reading: Reading) -> Prints:
        sent = Prints()
        advance, size = self._phase(0, 20), self.upload.path.stat().st_size
        # Read as it will be stored, so that both passes see the same lines.
        for attempts, numbers, _ in reading.batches(keep_unknown=True):
            for attempt, number in zip(attempts, numbers, strict=True):
                sent.add(attempt, number)
            if len(sent) > MAX_STREAM_LINES:
                raise BadInput(TOO_MANY_LINES)
            advance(reading.bytes_read / size)
        return sent

    def _accept(self, reading: Reading, lines: int) -> None:
        """Refuses a file that gave no line, or that an option would have read more fully."""
        self.notes = reading.notes
        if reading.notes.needs:
            raise reading.notes.needs
        if not lines:
            raise BadInput(NO_LINES)

    def _stage(self, reading: Reading, growth: Growth | None) -> Batch:
        tally = Tally()
        store.stage_lines(self.stream, self._new_lines(reading, growth.new if growth else None, tally))
        self._accept(reading, tally.total)
        continued = growth.file if growth else None
        return Batch(
            stream=self.stream,
            received=self.upload.received,
            actor=self.upload.actor,
            first=self.stream.lines + 1,
            total=tally.total,
            passed=tally.passed,
            hash=tally.hash,
            unreadable=self.notes.unreadable,
            format=reading.format,
            is_ledger=reading.is_ledger,
            file_number=continued or self.stream.batch_set.count() + 1,
            file_digest=self.upload.digest,
            warnings=list(map(reporting.unquoted, reporting.file_warnings(self.notes))),
        )

    def _new_lines(self, reading: Reading, new: Integers | None, tally: Tally) -> Iterator[bytes]:
        advance, size = self._phase(20, 70), self.upload.path.stat().st_size
        for attempts, numbers, _ in reading.batches(keep_unknown=True):
            wanted = (
                np.full(len(numbers), True) if new is None else _among(np.asarray(numbers, new.dtype), new)
            )
            for place in np.flatnonzero(wanted).tolist():
                line = encode_line(attempts[place])
                tally.add(line, attempts[place].passed)
                yield line
            if self.stream.lines + tally.total > MAX_STREAM_LINES:
                raise BadInput(TOO_MANY_LINES)
            advance(reading.bytes_read / size)

    def _add(self, batch: Batch) -> None:
        stream = self.stream
        while True:
            stream.refresh_from_db(fields=["revision"])
            report = reporting.report_on(stream, batch, self._phase(70, 99))
            batch.figures = reporting.figures_of(report)
            batch.summary = orjson.dumps(reporting.without_texts(report))
            with action():
                unchanged = GuardedQuerySet[Stream](Stream).filter(pk=stream.pk, revision=stream.revision)
                if unchanged.update_published(lines=batch.last, report=orjson.dumps(report)):
                    batch.save()
                    announce(stream)
                    self.upload.added = batch.total
                    self.finish(Upload.State.DONE, notice(ADDED, total=batch.total, passed=batch.passed))
                    return

    @action()
    def _refuse(self, rewrite: Rewrite) -> None:
        """Records a rewrite, once for each file, so that repeated retries cannot flood the ledger."""
        upload = self.upload
        Refusal.objects.get_or_create(
            stream=self.stream,
            file_digest=upload.digest,
            defaults={"received": upload.received, "actor": upload.actor, **vars(rewrite)},
        )
        announce(self.stream)
        self.finish(Upload.State.REFUSED, notice(REWRITTEN, **vars(rewrite)))

    def finish(self, state: Upload.State, result: Notice) -> None:
        unreadable = [line["reason"] for line in self.notes.unreadable_lines]
        late = [notice(LATE_VERDICTS, count=self.late_verdicts)] if self.late_verdicts else []
        self.upload.unreadable = self.notes.unreadable
        close_upload(self.upload, state, [result, *late, *reporting.file_warnings(self.notes), *unreadable])


def _among(numbers: Integers, rising: Integers) -> Integers:
    return np.searchsorted(rising, numbers, "right") - np.searchsorted(rising, numbers)


def close_upload(upload: Upload, state: Upload.State, notices: list[Notice]) -> None:
    upload.state, upload.progress, upload.notices = state, 100, orjson.dumps(notices)
    upload.save()
