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
from evaluations.outcomes.streams.lines import Tally, decode_facts, encode_line
from evaluations.outcomes.streams.matching import Growth, Prints, Rewrite, match
from ledger.writing import action
from methodology.guards import GuardedQuerySet

ADDED = gettext_noop("Lines added: %(total)s, of which passed: %(passed)s.")
NOTHING_NEW = gettext_noop("Nothing was added: the stream already has every line of this file.")
NO_LINES = gettext_noop("The file holds no line that can be read.")
TOO_MANY_LINES = gettext_noop("A stream may hold ten million lines. Start another stream.")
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

    def run(self) -> None:
        upload = self.upload
        if self.stream.batch_set.filter(file_digest=upload.digest).exists():
            self.finish(Upload.State.DONE, notice(NOTHING_NEW))
            return
        order = cast(DateOrder, upload.date_order) or None
        reading = Reading(upload.path, name=upload.name, encoding=upload.encoding, date_order=order)
        found = self._match(reading) if reading.is_ledger else None
        if isinstance(found, Rewrite):
            self._refuse(found)
        elif found and not found.new.size:
            self.finish(Upload.State.DONE, notice(NOTHING_NEW))
        else:
            self._add(self._stage(reading, found))

    def _phase(self, start: int, end: int) -> Callable[[float], None]:
        def advance(share: float) -> None:
            if (percent := int(start + (end - start) * share)) > self.upload.progress:
                self.upload.progress = percent
                self.upload.save(update_fields=["progress"])

        return advance

    def _match(self, reading: Reading) -> Growth | Rewrite:
        sent, stored = Prints(), Prints()
        advance, size = self._phase(0, 20), self.upload.path.stat().st_size
        for attempts, numbers, _ in reading.batches(keep_unknown=False):
            for attempt, number in zip(attempts, numbers, strict=True):
                sent.add(attempt, number)
            if len(sent) > MAX_STREAM_LINES:
                raise BadInput(TOO_MANY_LINES)
            advance(reading.bytes_read / size)
        self.notes = reading.notes
        if not len(sent):
            raise BadInput(NO_LINES)
        ledgers = self.stream.batch_set.filter(is_ledger=True).order_by("first")
        for first, total, file in ledgers.values_list("first", "total", "file_number"):
            for number, line in enumerate(store.read_lines(self.stream.pk, first, first + total - 1), first):
                stored.add(decode_facts(line), number, file)
        return match(stored, sent)

    def _stage(self, reading: Reading, growth: Growth | None) -> Batch:
        tally = Tally()
        store.stage_lines(self.stream, self._new_lines(reading, growth.new if growth else None, tally))
        self.notes = reading.notes
        if not tally.total:
            raise BadInput(NO_LINES)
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
        self.upload.unreadable = self.notes.unreadable
        close_upload(self.upload, state, [result, *reporting.file_warnings(self.notes), *unreadable])


def _among(numbers: Integers, rising: Integers) -> Integers:
    return np.searchsorted(rising, numbers, "right") - np.searchsorted(rising, numbers)


def close_upload(upload: Upload, state: Upload.State, notices: list[Notice]) -> None:
    upload.state, upload.progress, upload.notices = state, 100, orjson.dumps(notices)
    upload.save()
