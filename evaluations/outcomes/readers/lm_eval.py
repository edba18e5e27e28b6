"""lm-eval's samples, which hold each task once for every filter that reads the model's answer."""

from collections.abc import Mapping
from typing import Any

from evaluations.causes import gettext_noop
from evaluations.outcomes.readers.notes import Notes
from evaluations.outcomes.readers.selection import at_path
from evaluations.outcomes.readers.spellings import text, word

SEVERAL_FILTERS = gettext_noop(
    "%(file)s scores each task under several filters, such as %(first)s and %(second)s. "
    "Name the one that decides, as in --passed-field %(metric)s,%(first)s."
)


def is_sample(row: Mapping[str, Any]) -> bool:
    return "doc_id" in row and isinstance(row.get("filter"), str)


class Filters:
    """Tells one file's filters apart, so that they are not taken for tries."""

    def __init__(self) -> None:
        self._first: str | None = None
        self._has_warned = False

    def choose(self, row: Mapping[str, Any], field: str, notes: Notes) -> Mapping[str, Any] | None:
        """The row, or None if `field` names another filter in lm-eval's way: `metric,filter`.

        Where none is named, each filter is an agent.
        """
        (metric, _, wanted), own = field.partition(","), text(row["filter"])
        if wanted:
            return {**row, "passed": at_path(row, metric)} if word(wanted) == word(own) else None
        self._first = own if self._first is None else self._first
        if own != self._first and not self._has_warned:
            self._has_warned = True
            names = {"metric": metric, "first": self._first, "second": own}
            notes.warn(SEVERAL_FILTERS, file=notes.file, **names)
            notes.need(SEVERAL_FILTERS, **names)
        return row if own == "none" else {"agent": own, **row}
