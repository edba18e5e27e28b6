"""One file being read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from evaluations.causes import gettext_noop
from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers.batches import Batch
from evaluations.outcomes.readers.fields import BAD_VERDICT, Fields, known_key
from evaluations.outcomes.readers.formats import recognise
from evaluations.outcomes.readers.notes import Notes, Unreadable
from evaluations.outcomes.readers.selection import Selection, at_path, keys_of
from evaluations.outcomes.readers.source import Source
from evaluations.outcomes.readers.spellings import DateOrder, text

CANNOT_OPEN = gettext_noop("%(file)s cannot be read: %(cause)s.")
OUT_OF_MEMORY = gettext_noop(
    "%(file)s needs more memory than there is. Split it, or save its results as JSON Lines."
)
NO_TASKS = gettext_noop(
    "No line names a task. The keys are: %(keys)s. Name the task's with --task-field, and the verdict's "
    "with --passed-field."
)
NO_VERDICTS = gettext_noop(
    "No line has a verdict (%(count)s lines). The keys are: %(keys)s. Name the verdict's with --passed-field."
)
NO_SUCH_FIELD = gettext_noop("No line of %(file)s has %(field)s. The keys are: %(keys)s.")
NEEDS_VERDICTS = gettext_noop(
    "%(file)s has no verdict that can be read. Send it again with the verdict's key (--passed-field, or "
    "passed_field) or the least score that passes (--threshold, or threshold)."
)


class Reading:
    """Reads one file. Iterate over it for the attempts, in the file's order; `notes` is complete afterwards.

    `is_ledger` tells a file that grows (JSON Lines, CSV) from another tool's report of one run. A file that
    cannot be used raises BadInput, at once or while it is being read. `name` is what messages call it.
    `task_field` and `passed_field` are dotted paths, and a score of `threshold` or more is a pass.
    """

    def __init__(
        self,
        path: Path | str,
        *,
        name: str | None = None,
        encoding: str = "utf-8",
        date_order: DateOrder | None = None,
        on_unreadable: Callable[[Unreadable], None] | None = None,
        task_field: str = "",
        passed_field: str = "",
        threshold: float | None = None,
    ) -> None:
        self.selection = Selection(text(task_field), text(passed_field), threshold)
        self._source = Source(Path(path), text(name or str(path)), encoding)
        self._date_order = date_order
        self.notes = Notes(self._source.name, on_unreadable)
        with self._opening():
            found = recognise(self._source, self.selection)
        self.format, self.is_ledger, self._batches, self._first_row = found

    @property
    def bytes_read(self) -> int:
        """How far into a ledger the reading has come."""
        return self._source.bytes_read

    def __iter__(self) -> Iterator[Attempt]:
        return (attempt for _, attempt in self.numbered())

    def numbered(self) -> Iterator[tuple[int, Attempt]]:
        for batch in self.batches(keep_unknown=True):
            yield from zip(batch.numbers, batch.attempts, strict=True)

    def batches(self, *, keep_unknown: bool, for_report: bool = False) -> Iterator[Batch]:
        self.notes = Notes(self._source.name, self.notes.on_unreadable)
        fields = Fields(self.notes, self._date_order, self.selection, for_report)
        attempts, has_verdict = 0, False
        with self._opening():
            for batch in self._batches(fields, keep_unknown):
                attempts += len(batch.attempts)
                has_verdict = has_verdict or any(each.passed is not None for each in batch.attempts)
                yield batch
        if self.notes.refusal:
            raise self.notes.refusal
        if self._first_row is not None and not has_verdict:
            self._explain(attempts)

    def _explain(self, attempts: int) -> None:
        """Names the keys of a file that gave no verdict, and the options that would read it."""
        row, notes, selection = self._first_row, self.notes, self.selection
        keys = keys_of(row)
        own = set(map(known_key, row))
        for path in filter(None, (selection.task_field, selection.passed_field)):
            if self.format != "CSV" and path not in row and at_path(row, path) is None:
                raise BadInput(NO_SUCH_FIELD, file=notes.file, field=path, keys=keys)
        if not attempts:
            if "task" not in own and not selection.task_field:
                notes.warn(NO_TASKS, keys=keys)
        elif notes.has(BAD_VERDICT):
            notes.need(NEEDS_VERDICTS)
        elif "passed" not in own and not selection.passed_field:
            notes.warn(NO_VERDICTS, count=attempts, keys=keys)
            notes.need(NEEDS_VERDICTS)

    @contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadInput(CANNOT_OPEN, file=self._source.name, cause=str(error.strerror)) from error
        except MemoryError:
            raise BadInput(OUT_OF_MEMORY, file=self._source.name) from None
