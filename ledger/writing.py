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
from ledger.inserting import ENTRY_COLUMNS, Row, insert_entry_rows
from ledger.models import Entry
from ledger.moved import moved_names
from ledger.reading import log_size, stored_hashes
from ledger.snapshots import published_checkpoint
from ledger.waiting import take_write_lock

moved_names(__name__, WRITE_LOCK="ledger.waiting:WRITE_LOCK")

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
            take_write_lock()
            yield
    except (DataError, UnicodeEncodeError) as error:
        # Saving a model can fail on a NUL or a broken character before the ledger has checked the text.
        raise _unstorable(error) from error


def append(actor: Actor, event: Event) -> Entry:
    return append_all(actor, [event])[0]


def append_all(actor: Actor, events: Sequence[Event]) -> list[Entry]:
    with appending(actor) as log:
        return [log.append(event) for event in events]


class Appender:
    """Numbers new entries at once, and inserts them in batches. Get one from `appending`."""

    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self._rows: list[Row] = []
        self._bodies: list[bytes] = []
        self._catch_up()

    def _catch_up(self) -> None:
        self._frontier = Frontier(log_size(), stored_hashes)
        self._now = timezone.now().replace(microsecond=0)

    @property
    def next_seq(self) -> int:
        return self._frontier.size

    def append(self, event: Event) -> Entry:
        self.append_alike(event, [encoded_body(self.actor, event.body)])
        return Entry.from_db(connection.alias, ENTRY_COLUMNS, self._rows[-1])

    def append_alike(self, event: Event, bodies: Sequence[bytes]) -> range:
        """Appends the event once for each of these bodies, from `encoded_body`. Returns their numbers."""
        if len(self._rows) >= ROWS_AT_ONCE:
            self.flush()
        first, at = self.next_seq, self._now.strftime(leaves.TIME_FORMAT)
        redacts = event.facts["entry"] if event.kind == kinds.REDACTED else None
        shared = (event.kind, self._now, event.seal, event.opens, redacts)
        for seq, leaf in enumerate(_encoded_leaves(event, first, at, bodies), first):
            self._rows.append((seq, leaf, b"".join(self._frontier.append(leaf)), *shared))
        self._bodies += bodies
        return range(first, self.next_seq)

    def flush(self) -> None:
        if self._rows:
            insert_entry_rows(self._rows, self._bodies)
        self._rows, self._bodies = [], []

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Lets other code read the log, and append to it."""
        self.flush()
        yield
        self._catch_up()


@contextmanager
def appending(actor: Actor) -> Iterator[Appender]:
    """An action that appends many entries. Until it ends, they may not be in the database yet."""
    with action():
        signing.signer()  # Refuses if the new entries could not be signed.
        log = Appender(actor)
        yield log
        log.flush()
        if not any(_sign_what_was_committed in hook for hook in connection.run_on_commit):
            transaction.on_commit(_sign_what_was_committed, robust=True)


def _sign_what_was_committed() -> None:
    """Signs the new checkpoint. If this fails or never runs, the next request for it signs instead."""
    published_checkpoint()


def encoded_body(actor: Actor, body: Mapping[str, Any]) -> bytes:
    """A body's bytes, salted for one entry. It needs no lock, so a large action can do this beforehand."""
    try:
        return _without_nul(leaves.encode_body(body, actor.handle))
    except ValueError as error:
        raise _unstorable(error) from error


def _encoded_leaves(event: Event, first: int, at: str, bodies: Sequence[bytes]) -> list[bytes]:
    try:
        encoded = list(
            leaves.encode_leaves(first=first, kind=event.kind, at=at, facts=event.facts, bodies=bodies)
        )
    except ValueError as error:
        raise _unstorable(error) from error
    # They differ only in their numbers and hashes, so the last is the longest.
    if encoded and (size := len(_without_nul(encoded[-1]))) > MAX_LEAF_SIZE:
        raise Refused(
            _("This is too large for one ledger entry: it takes %(size)d bytes, and the limit is %(limit)d.")
            % {"size": size, "limit": MAX_LEAF_SIZE}
        )
    return encoded


def _without_nul(encoded: bytes) -> bytes:
    if leaves.holds_nul(encoded):
        raise Refused(_("The text holds a NUL character, which cannot be stored. Remove it and try again."))
    return encoded


def _unstorable(error: Exception) -> Refused:
    return Refused(_("A character or a value here cannot be stored: %(cause)s") % {"cause": error})
