"""Checks another tool's report against its own totals, and words the warnings that it may hide failures."""

from collections.abc import Iterable, Iterator

from evaluations.causes import gettext_noop
from evaluations.outcomes.readers.batches import Numbered
from evaluations.outcomes.readers.notes import Notes

UNFINISHED = gettext_noop(
    "The file holds %(found)s of the run's %(planned)s attempts, and may hide failures. "
    "--total %(planned)s counts the rest as not passed."
)
FEWER_THAN_STATED = gettext_noop(
    "The report's headers count %(planned)s tests, but it holds %(found)s, so it may hide failures."
)
SUBTESTS = gettext_noop(
    "The report's headers count %(planned)s tests, but it holds %(found)s. pytest also counts subtests."
)
HIDDEN_FAILURES = gettext_noop(
    "The report's headers count %(stated)s failures, but it shows only %(found)s, so it may hide failures."
)
INTERRUPTED = gettext_noop(
    "The run was interrupted, and may hide failures. --total states how many attempts there should be."
)
MORE_THAN_STATED = gettext_noop("The report's own total is %(stated)s, but it holds %(found)s results.")
MORE_PASSES = gettext_noop(
    "The report's own totals count %(stated)s passes, but it shows %(found)s, so it may hide failures."
)
FEWER_PASSES = gettext_noop("The report's own totals count %(stated)s passes, and %(found)s count here.")
UNKNOWN_ELEMENT = gettext_noop("Elements that are not known here, left out: %(count)s (first: %(value)s).")
UNKNOWN_RESULT = gettext_noop(
    "Tests with an element or a status that is not known here, counted as not passed: %(count)s "
    "(first: %(value)s)."
)
COUNTED_HERE = gettext_noop(
    "Attempts that the tool leaves out of its own rate, counted here as not passed: %(count)s."
)


def warn_if_unfinished(notes: Notes, *, found: int, planned: int) -> None:
    if found < planned:
        notes.warn(UNFINISHED, found=found, planned=planned)


def checked(
    entries: Iterable[Numbered], notes: Notes, *, total: int | None, passed: int | None = None
) -> Iterator[Numbered]:
    """Passes the entries on, and then warns of any difference from the stated `total` and `passed`."""
    found = passes = 0
    for entry in entries:
        found, passes = found + 1, passes + (entry[1].passed is True)
        yield entry
    found += notes.unreadable
    if total:
        warn_if_unfinished(notes, found=found, planned=total)
        if found > total:
            notes.warn(MORE_THAN_STATED, stated=total, found=found)
    if passed is not None and passes != passed:
        notes.warn(MORE_PASSES if passes > passed else FEWER_PASSES, stated=passed, found=passes)
