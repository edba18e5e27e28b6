"""Whether this is the log that the auditor knows: by its key, and by a checkpoint saved earlier."""

from collections.abc import Sequence

from evaluations.audit.verifier.breaks import Break
from evaluations.audit.verifier.leaves import BadEntry
from evaluations.terminal import printable
from ledger.errors import Invalid
from ledger.formats.notes import Checkpoint, VerifierKey
from ledger.formats.tile_reader import TileReader


def describe_break(found: Break, tiles: TileReader) -> str:
    last = found.last_checkpoint
    if last.size > found.seq:
        fate = f"Its last known checkpoint had {last.size} entries, so {last.size - found.seq} were LOST."
    elif tiles.root(last.size) != last.root:
        fate = f"This history is NOT that of its last known checkpoint, of {last.size} entries."
    else:
        fate = f"The {last.size} entries of its last known checkpoint are all here."
    reason = f"The reason given: “{found.reason}”" if found.reason else "The reason has been redacted."
    return (
        f"BREAK at entry {found.seq}: the log {found.old_key.name} ended, and was continued as "
        f"{found.key.name} under a new key, for which the old one does not vouch. {fate} {reason}"
    )


def require_known_key(
    pinned: VerifierKey, key: VerifierKey, breaks: Sequence[Break], tiles: TileReader
) -> None:
    """Fails unless `key`, which signed the checkpoint, is the auditor's `pinned` key."""
    if breaks and breaks[-1].key != key:
        raise BadEntry(breaks[-1].seq, "brings in a new key, but the checkpoint is signed by another")
    if pinned == key:
        return
    if crossed := _breaks_after(pinned, breaks):
        raise Invalid(
            _told(crossed, tiles, f"Your key no longer signs. If you accept this, use the new one: {key}")
        )
    raise Invalid(f"The log is signed by {key}, and not by the key that you gave.")


def require_growth(note: bytes, key: VerifierKey, breaks: Sequence[Break], tiles: TileReader) -> Checkpoint:
    """Returns the saved checkpoint, if the log has only grown since."""
    origin = Checkpoint.parse_unverified(note).origin
    signer = next((found.old_key for found in breaks if found.old_key.name == origin), key)
    try:
        saved = Checkpoint.verify(note, signer)
    except Invalid as error:
        raise Invalid(f"The saved checkpoint was not signed by this log's key. {error}") from None
    is_kept = saved.size <= tiles.size and tiles.root(saved.size) == saved.root
    if crossed := _breaks_after(signer, breaks):
        fate = "are all still here" if is_kept else "are NOT all here"
        raise Invalid(
            _told(
                crossed,
                tiles,
                f"This is not ordinary growth. The {saved.size} entries of your saved checkpoint {fate}. "
                "If you accept the break, keep that checkpoint and start again without --since.",
            )
        )
    if saved.size > tiles.size:
        raise Invalid(
            f"The log has {tiles.size} entries, but the saved checkpoint has {saved.size}. "
            "Entries have been dropped, or this is an old copy."
        )
    if not is_kept:
        raise Invalid(
            f"History has been rewritten: the first {saved.size} entries are not those of the saved "
            "checkpoint, though the same key signed both. Keep both checkpoints and this copy, as proof."
        )
    return saved


def _breaks_after(key: VerifierKey, breaks: Sequence[Break]) -> Sequence[Break]:
    return next((breaks[place:] for place, found in enumerate(breaks) if found.old_key == key), [])


def _told(breaks: Sequence[Break], tiles: TileReader, conclusion: str) -> str:
    return "\n".join([*(printable(describe_break(found, tiles)) for found in breaks), conclusion])
