"""The times that the log was continued under a new key."""

import json
from dataclasses import dataclass

from ledger.formats import kinds
from ledger.models import Body, Entry


@dataclass(frozen=True)
class Break:
    entry: Entry
    reason: str

    @property
    def lost(self) -> int:
        """How many signed entries the log no longer holds, by the operator's own account."""
        return max(0, int(self.entry.facts["last_checkpoint"]["size"]) - self.entry.seq)


def breaks() -> list[Break]:
    entries = list(Entry.objects.filter(kind=kinds.CONTINUED).order_by("seq"))
    reasons = {
        body.entry_id: json.loads(bytes(body.content))["reason"]
        for body in Body.objects.filter(entry__in=entries)
    }
    return [Break(entry, reasons.get(entry.seq, "")) for entry in entries]
