"""The times that the log was continued under a new key."""

import json
from dataclasses import dataclass

from ledger.formats import kinds
from ledger.formats.notes import to_base64
from ledger.models import Body, Entry
from ledger.reading import root_at
from ledger.remembering import remembered


@dataclass(frozen=True)
class Break:
    entry: Entry
    reason: str

    @property
    def lost(self) -> int:
        """How many signed entries were lost, according to the operator."""
        return max(0, int(self.entry.facts["last_checkpoint"]["size"]) - self.entry.seq)

    @property
    def diverges(self) -> bool:
        """Whether the log is long enough for its last known checkpoint, and yet holds other entries."""
        last = self.entry.facts["last_checkpoint"]
        return not self.lost and to_base64(root_at(last["size"])) != last["root"]


@remembered
def breaks() -> list[Break]:
    entries = list(Entry.objects.filter(kind=kinds.CONTINUED).order_by("seq"))
    reasons = {
        body.entry_id: json.loads(bytes(body.content))["reason"]
        for body in Body.objects.filter(entry__in=entries)
    }
    return [Break(entry, reasons.get(entry.seq, "")) for entry in entries]
