"""Continuing the log under a new key, after its key or its newest entries are permanently lost."""

from django.conf import settings
from django.dispatch import Signal

from ledger import keystore
from ledger.actors import OPERATOR, Actor
from ledger.entries import LOG_CONTINUED
from ledger.errors import NotAllowed, Refused
from ledger.formats import kinds
from ledger.formats.notes import Checkpoint, to_base64
from ledger.models import Entry, LogKey
from ledger.provisioning import adopt_new_key, generated_origin
from ledger.reading import public_key
from ledger.snapshots import Snapshot
from ledger.writing import action, append

# Sent inside the action, once the log can be written to again.
continued = Signal()


@action()
def continue_log(*, actor: Actor, reason: str, origin: str = "", checkpoint: bytes | None = None) -> Entry:
    """Continues the tree under a new origin and key. `checkpoint` is a signed one that was kept elsewhere."""
    if actor != OPERATOR:
        raise NotAllowed("Only the operator can continue the log.")
    if not reason.strip():
        raise Refused("Give the reason for the break. It will be public.")
    old = Snapshot()
    last, note = _last_known(old, checkpoint)
    adopt_new_key(_new_origin(origin), first_size=old.size + 1)
    key = public_key()
    facts = kinds.ContinuedFacts(
        origin=key.name,
        key=str(key),
        old_origin=old.key.name,
        old_key=str(old.key),
        last_checkpoint={"size": last.size, "root": to_base64(last.root)},
    )
    entry = append(actor, LOG_CONTINUED.event(None, facts, reason=reason.strip(), checkpoint=note))
    continued.send(Entry)
    return entry


def _last_known(old: Snapshot, offered: bytes | None) -> tuple[Checkpoint, str | None]:
    """The largest signed checkpoint that is available or, if there is none, the tree as it is now."""
    notes = [note for note in (offered, keystore.last_signed(old.key)) if note is not None]
    signed = [(Checkpoint.verify(note, old.key), note.decode()) for note in notes]
    return max(signed, key=lambda pair: pair[0].size) if signed else (old.checkpoint, None)


def _new_origin(asked: str) -> str:
    configured: str = settings.LEDGER_ORIGIN
    origin = asked or configured or generated_origin()
    if any(used.key.name == origin for used in LogKey.objects.all()):
        raise Refused(
            f"The log has already been signed as {origin}, and needs a new origin. "
            f"Name one with {'TRUSTINDEX_ORIGIN' if configured else '--origin'}."
        )
    if configured not in ("", origin):
        raise Refused(f"TRUSTINDEX_ORIGIN is {configured}. Set it to the new origin, {origin}, or unset it.")
    return origin
