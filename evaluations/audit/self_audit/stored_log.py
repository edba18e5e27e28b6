"""Checks the ledger's own tables: the tree, the bodies, and the columns that index the leaves."""

from collections.abc import Iterator
from hashlib import sha256

from evaluations.audit.models import OwedRedaction
from evaluations.audit.verifier.leaves import Leaf, read_leaf
from evaluations.audit.verifier.replay import Replay
from ledger.formats import bodies, kinds
from ledger.formats.merkle import Frontier
from ledger.formats.tile_reader import TileReader
from ledger.models import Entry
from ledger.reading import stored_hashes
from ledger.records import records
from ledger.snapshots import Snapshot


def replay_stored_log() -> Replay:
    """Replays the stored log, as `verify` would if the site served it."""
    snapshot, replay = Snapshot(), Replay()
    owed = set(OwedRedaction.objects.values_list("entry", flat=True))
    lines = (
        (bodies.redacted_marker(snapshot.size) if seq in owed else line) + b"\n"
        for seq, line in enumerate(snapshot.body_lines())
    )
    for bundle in TileReader(snapshot.fetch, snapshot.checkpoint).bundles():
        replay.feed(bundle, lines)
    if unfounded := replay.redactions.awaited.keys() - owed:
        raise replay.redactions.unfounded(min(unfounded))
    return replay


def index_problems() -> Iterator[str]:
    """Checks what `verify` cannot see: sealed bodies, index columns and the hashes between tiles."""
    owed = set(OwedRedaction.objects.values_list("entry", flat=True))
    frontier = Frontier(0, stored_hashes)
    entries = Entry.objects.with_withholding(0).order_by("seq")
    columns = ("seq", "leaf", "hashes", "body__content", "redacted_by")
    rows = entries.values_list(*columns, "kind", "at", "seal", "opens", "redacts")
    for seq, data, hashes, content, redacted_by, *index in rows.iterator():
        leaf = read_leaf(bytes(data), seq)
        if bytes(hashes) != b"".join(frontier.append(bytes(data))):
            yield f"The hashes stored with entry {seq} are not those of the tree."
        if index != _index_of(leaf):
            yield f"The columns that index entry {seq} do not agree with its leaf."
        due = leaf.body if redacted_by is None and seq not in owed else None
        if (None if content is None else sha256(content).hexdigest()) != due:
            yield f"The stored body of entry {seq} is not what the ledger says it should be."


def _index_of(leaf: Leaf) -> list[object]:
    record = records().get(leaf.kind)
    seals = record.seals(leaf.facts) if record else ["", ""]
    return [leaf.kind, leaf.at, *seals, leaf.facts["entry"] if leaf.kind == kinds.REDACTED else None]
