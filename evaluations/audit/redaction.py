"""Erasing an entry's text from the ledger, and from every model that holds a copy."""

from collections.abc import Collection
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.dispatch import receiver

from evaluations.audit.holdings import HOLDINGS
from evaluations.audit.models import OwedRedaction
from evaluations.carried_text import erase_carried_description, sealed_copies
from evaluations.nominations.actions import erase_nominations
from evaluations.rules import checked_reason
from ledger.actors import OPERATOR, Actor
from ledger.continuing import continued
from ledger.models import Entry
from ledger.records import attachment_of
from ledger.redacting import redact_body
from ledger.writing import action
from methodology.guards import GuardedQuerySet


@action()
def redact(*, actor: Actor, seqs: Collection[int], reason: str) -> list[Entry]:
    """Redacts these entries and their unpublished copies, all or none.

    The database's files are rewritten after the commit.
    """
    actor.require_editor()
    reason = checked_reason(reason)
    redactions = []
    for seq in sorted(set(seqs).union(*map(sealed_copies, seqs))):
        redactions.append(redact_body(actor=actor, seq=seq, reason=reason))
        erase_copies(seq)
    return redactions


def erase_copies(seq: int) -> None:
    erase_carried_description(seq)
    erase_nominations(seq)
    for kind in Entry.objects.filter(seq=seq).values_list("kind", flat=True):
        if attachment := attachment_of(kind):
            attachment.erase(seq)
    for holding in HOLDINGS:
        for row in holding.rows().filter(held_by=seq):
            GuardedQuerySet[Any](holding.model).filter(pk=row.pk).erase(**holding.erased(row))
            # The admin's own history quotes the names of what it edits.
            model = ContentType.objects.get_for_model(row)
            LogEntry.objects.filter(content_type=model, object_id=str(row.pk)).delete()


@receiver(continued)
def publish_owed_redactions(**signal: Any) -> None:
    for owed in OwedRedaction.objects.order_by("entry"):
        redact_body(actor=OPERATOR, seq=owed.entry_id, reason=owed.reason)
        owed.delete()
