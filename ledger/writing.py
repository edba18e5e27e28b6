"""Appending to the log."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import DataError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger import signing
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.formats import kinds, leaves
from ledger.formats.merkle import Frontier
from ledger.formats.tiles import MAX_LEAF_SIZE
from ledger.inserting import insert_entries
from ledger.models import Entry
from ledger.reading import log_size, stored_hashes
from ledger.snapshots import published_checkpoint

WRITE_LOCK = 0x6C6564676572
ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class Event:
    """An entry that is ready to append. `facts` go in the leaf. `body` gets the actor and a salt."""

    kind: str
    facts: Mapping[str, Any]
    body: Mapping[str, Any] = field(default_factory=dict)
    seal: str = ""
    opens: str = ""


@contextmanager
def action() -> Iterator[None]:
    """One transaction under the log's write lock, so what an action reads stays true until it commits.

    It serves as a decorator too, and may be nested.
    """
    try:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_xact_lock(%s)", [WRITE_LOCK])
            yield
    except (DataError, UnicodeEncodeError) as error:
        # Saving a model can fail on a NUL or a broken character before the ledger has checked the text.
        raise _unstorable(error) from error


def append(actor: Actor, event: Event) -> Entry:
    return append_all(actor, [event])[0]


@action()
def append_all(actor: Actor, events: Sequence[Event]) -> list[Entry]:
    signing.signer()  # Refuses if the new entries could not be signed.
    frontier = Frontier(log_size(), stored_hashes)
    now = timezone.now().replace(microsecond=0)
    at = now.strftime(leaves.TIME_FORMAT)
    appended = []
    for start in range(0, len(events), ROWS_AT_ONCE):
        entries, bodies = [], []
        for event in events[start : start + ROWS_AT_ONCE]:
            seq = frontier.size
            leaf, body = _encode(event, seq=seq, at=at, actor=actor)
            entries.append(
                Entry(
                    seq=seq,
                    leaf=leaf,
                    hashes=b"".join(frontier.append(leaf)),
                    kind=event.kind,
                    at=now,
                    seal=event.seal,
                    opens=event.opens,
                    redacts=event.facts["entry"] if event.kind == kinds.REDACTED else None,
                )
            )
            bodies.append(body)
        insert_entries(entries, bodies)
        appended += entries
    if not any(_sign_what_was_committed in hook for hook in connection.run_on_commit):
        transaction.on_commit(_sign_what_was_committed, robust=True)
    return appended


def _sign_what_was_committed() -> None:
    """Signs the new checkpoint. If this fails or never runs, the next request for it signs instead."""
    published_checkpoint()


def _encode(event: Event, *, seq: int, at: str, actor: Actor) -> tuple[bytes, bytes]:
    try:
        body = leaves.encode_body(event.body, actor.handle)
        leaf = leaves.encode_leaf(seq=seq, kind=event.kind, at=at, facts=event.facts, body=body)
    except ValueError as error:
        raise _unstorable(error) from error
    if leaves.holds_nul(leaf) or leaves.holds_nul(body):
        raise Refused(_("The text holds a NUL character, which cannot be stored. Remove it and try again."))
    if len(leaf) > MAX_LEAF_SIZE:
        raise Refused(
            _("This is too large for one ledger entry: it takes %(size)d bytes, and the limit is %(limit)d.")
            % {"size": len(leaf), "limit": MAX_LEAF_SIZE}
        )
    return leaf, body


def _unstorable(error: Exception) -> Refused:
    return Refused(_("A character or a value here cannot be stored: %(cause)s") % {"cause": error})
