"""Appending to the log."""

import hashlib
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import rfc8785
from django.db import connection, transaction
from django.utils import timezone

from ledger.actors import Actor
from ledger.models import Body, Entry
from ledger.reading import log_size

WRITE_LOCK = 0x6C6564676572


@dataclass(frozen=True)
class Event:
    """What an action reports. `facts` go in the leaf; `body`, with the actor and a salt, beside it."""

    kind: str
    facts: Mapping[str, Any]
    body: Mapping[str, Any] = field(default_factory=dict)
    seal: str = ""
    opens: str = ""


@contextmanager
def action() -> Iterator[None]:
    """One transaction under the log's write lock, so what an action reads holds until it commits.

    It serves as a decorator too, and may be nested.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [WRITE_LOCK])
        yield


def append(actor: Actor, event: Event) -> Entry:
    return append_all(actor, [event])[0]


@action()
def append_all(actor: Actor, events: Sequence[Event]) -> list[Entry]:
    now = timezone.now().replace(microsecond=0)
    entries, bodies = [], []
    for seq, event in enumerate(events, start=log_size()):
        body = rfc8785.dumps({**event.body, "actor": actor.handle, "salt": secrets.token_hex(16)})
        leaf = rfc8785.dumps(
            {
                "at": now.strftime("%Y-%m-%dT%H:%M:%SZ"),
                "body": hashlib.sha256(body).hexdigest(),
                "facts": dict(event.facts),
                "kind": event.kind,
                "seq": seq,
                "v": 1,
            }
        )
        entries.append(Entry(seq=seq, leaf=leaf, kind=event.kind, at=now, seal=event.seal, opens=event.opens))
        bodies.append(Body(entry_id=seq, content=body))
    Entry.objects.bulk_create(entries)
    Body.objects.bulk_create(bodies)
    return entries
