"""Checks the stored attached files, such as a stream's lines, as `verify` checks the served ones."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from django.db.models import QuerySet

from evaluations.audit.verifier.replay import Replay
from evaluations.outcomes.streams.auditing import figure_problems as figure_problems
from ledger.errors import Invalid
from ledger.records import attached_files, attachments


def line_problems(replay: Replay) -> Iterator[str]:
    files = dict(attached_files(replay.size))

    def read(path: str) -> Iterator[bytes]:
        return (line for piece in files.get(path, ()) for line in BytesIO(piece))

    try:
        replay.check_files(read, _owed_erasures)
    except Invalid as fault:
        yield str(fault)


def _owed_erasures() -> Iterator[tuple[str, dict[str, Any]]]:
    """The erasures that a restore has made, and whose entries must wait until the log continues."""
    for _record, attachment in attachments():
        if erasing := attachment.partly_erased_by:
            for row in QuerySet[Any](erasing.model).filter(entry=None):
                yield erasing.kind, erasing.facts_of(row)
