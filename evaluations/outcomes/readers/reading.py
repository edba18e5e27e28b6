"""One file being read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from evaluations.causes import gettext_noop
from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers.batches import Batch
from evaluations.outcomes.readers.fields import Fields
from evaluations.outcomes.readers.formats import recognise
from evaluations.outcomes.readers.notes import Notes, Unreadable
from evaluations.outcomes.readers.source import Source
from evaluations.outcomes.readers.spellings import DateOrder, text

CANNOT_OPEN = gettext_noop("%(file)s cannot be read: %(cause)s.")


class Reading:
    """Reads one file. Iterate over it for the attempts, in the file's order; `notes` is complete afterwards.

    `is_ledger` tells a file that grows (JSON Lines, CSV) from another tool's report of one run. A file that
    cannot be used raises BadInput, at once or while it is being read. `name` is what messages call it.
    """

    def __init__(
        self,
        path: Path | str,
        *,
        name: str | None = None,
        encoding: str = "utf-8",
        date_order: DateOrder | None = None,
        on_unreadable: Callable[[Unreadable], None] | None = None,
    ) -> None:
        self._source = Source(Path(path), text(name or str(path)), encoding)
        self._date_order = date_order
        self.notes = Notes(self._source.name, on_unreadable)
        with self._opening():
            self.format, self.is_ledger, self._batches = recognise(self._source)

    @property
    def bytes_read(self) -> int:
        """How far into a ledger the reading has come."""
        return self._source.bytes_read

    def __iter__(self) -> Iterator[Attempt]:
        return (attempt for _, attempt in self.numbered())

    def numbered(self) -> Iterator[tuple[int, Attempt]]:
        for batch in self.batches(keep_unknown=True):
            yield from zip(batch.numbers, batch.attempts, strict=True)

    def batches(self, *, keep_unknown: bool) -> Iterator[Batch]:
        self.notes = Notes(self._source.name, self.notes.on_unreadable)
        with self._opening():
            yield from self._batches(Fields(self.notes, self._date_order), keep_unknown)

    @contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadInput(CANNOT_OPEN, file=self._source.name, cause=str(error.strerror)) from error
