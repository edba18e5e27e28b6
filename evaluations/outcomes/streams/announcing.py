"""Puts what has befallen a public stream into the ledger."""

from typing import Any

from evaluations.outcomes.models import (
    Batch,
    ClaimWithdrawal,
    Erasure,
    Happening,
    MakerClaim,
    Refusal,
    Stream,
)
from ledger.actors import Actor
from ledger.writing import Event, action, append
from methodology.profile import today

Fields = tuple[str, ...]

# For each model: the kind of its entries, and the fields that go in the facts and in the body.
KINDS: dict[type[Happening], tuple[str, Fields, Fields]] = {
    Batch: ("batch.published", ("first", "total", "passed", "unreadable", "hash"), ("format",)),
    Refusal: ("upload.refused", ("changed", "dropped", "line"), ()),
    Erasure: ("lines.redacted", ("spans",), ("reason",)),
    MakerClaim: ("claim.recorded", ("claim",), ("quote", "source")),
    ClaimWithdrawal: ("claim.withdrawn", (), ("reason",)),
}


@action()
def announce(stream: Stream) -> None:
    """Each entry is in the name of whoever acted at the time. A private stream's wait for its publication."""
    if not Stream.objects.filter(pk=stream.pk, entry__isnull=False).exists():
        return
    date = today()
    for model, (kind, fact_names, body_names) in KINDS.items():
        rows = model.objects.filter(stream=stream)
        for row in rows.filter(entry=None).order_by("pk"):
            facts = stream.facts | {"date": date.isoformat()} | _values(row, fact_names)
            if isinstance(row, ClaimWithdrawal):
                facts["entry"] = row.claim.entry_id
            entry = append(Actor(row.actor), Event(kind, facts, _values(row, body_names)))
            rows.filter(pk=row.pk).update(entry=entry, date=date)


def _values(row: Happening, names: Fields) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}
