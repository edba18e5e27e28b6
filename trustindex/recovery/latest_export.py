"""Checking a restored log against the latest export, which may have entries that the backup lacks."""

from collections.abc import Iterator
from itertools import islice

from django.db import connection

from evaluations.audit.models import OwedRedaction
from evaluations.audit.redaction import erase_copies
from evaluations.audit.verifier.audit import Findings, audit
from evaluations.audit.verifier.fetching import Unfetched
from evaluations.audit.verifier.leaves import Leaf, read_leaf
from evaluations.audit.verifier.sources import source_at
from evaluations.outcomes.models import Erasure, Stream
from evaluations.outcomes.streams.erasing import erase_texts
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.formats.tiles import WIDTH
from ledger.models import LogKey
from ledger.reading import log_size, root_at


def audited_export(place: str) -> Findings:
    try:
        return audit(source_at(place))
    except Unfetched as fault:
        raise Refused(f"The export could not be fetched, so nothing was restored.\n{fault}") from None
    except Refused as fault:
        raise Refused(f"The export does not pass its audit, so nothing was restored.\n{fault}") from None


def require_same_log(export: Findings) -> None:
    ours = {row.key for row in LogKey.objects.all()}
    if ours.isdisjoint([export.key, *(found.old_key for found in export.replay.breaks.found)]):
        raise Refused(f"The export is of another log, {export.key.name}. Nothing was restored.")
    shared = min(log_size(), export.checkpoint.size)
    if root_at(shared) != export.tiles.root(shared):
        raise Refused(
            f"The backup and the export tell different histories within their first {shared} entries. "
            "If the log was continued after a break, use a backup and an export from the same side of it."
        )


def entries_beyond(export: Findings, size: int) -> Iterator[Leaf]:
    for number in range(size // WIDTH, -(-export.checkpoint.size // WIDTH)):
        numbered = enumerate(export.tiles.bundle(number), start=number * WIDTH)
        yield from (
            read_leaf(data, seq) for seq, data in islice(numbered, max(0, size - number * WIDTH), None)
        )


def drop_redacted_bodies(export: Findings) -> list[int]:
    """Erases bodies that were redacted since, and returns them. Call it before the guards are installed."""
    dropped = []
    with connection.cursor() as cursor:
        for seq in sorted(export.replay.redactions.reasons):
            cursor.execute("DELETE FROM ledger_body WHERE entry_id = %s", [seq])
            if cursor.rowcount:
                dropped.append(seq)
    return dropped


def owe_redactions(export: Findings, seqs: list[int]) -> None:
    """Erases the text now, and notes the redactions. Their entries are written when the log continues."""
    for seq in seqs:
        erase_copies(seq)
        reason = export.replay.redactions.reasons[seq] or "Redacted before the log broke."
        OwedRedaction.objects.create(entry_id=seq, reason=reason)


def owe_line_redactions(export: Findings) -> bool:
    """Does the same for outcome lines. Returns whether the backup held any that were redacted since."""
    size, owed = log_size(), False
    for (agent, name), exported in export.replay.streams.found.items():
        for stream in Stream.objects.filter(agent__slug=agent, name=name):
            for erasure in exported.erasures_since(size, export.replay.redactions.reasons):
                spans = [
                    (first, min(last, stream.lines)) for first, last in erasure.spans if first <= stream.lines
                ]
                if spans:
                    Erasure.objects.create(
                        stream=stream, actor=OPERATOR.handle, spans=spans, reason=erasure.reason
                    )
                    erase_texts(stream, spans)
                    owed = True
    return owed
