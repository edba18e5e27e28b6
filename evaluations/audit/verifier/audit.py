"""A whole audit of one source. It raises `Refused` at the first fault."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import msgspec

from evaluations.audit.verifier.continuity import require_growth, require_known_key
from evaluations.audit.verifier.leaves import Broken, read_leaf
from evaluations.audit.verifier.replay import Replay, refuse_surplus
from evaluations.audit.verifier.scores import read_scores, score_differences
from evaluations.audit.verifier.sources import BODIES, CHECKPOINT, KEY, SCORES, Source
from evaluations.terminal import printable
from ledger.errors import Invalid
from ledger.formats import kinds
from ledger.formats.notes import Checkpoint, VerifierKey
from ledger.formats.tile_reader import TileReader
from ledger.formats.tiles import ENTRIES, WIDTH, Tile, encode_bundle

MAX_DIFFERENCES_TOLD = 10
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Findings:
    key: VerifierKey
    is_key_pinned: bool
    note: bytes
    checkpoint: Checkpoint
    since: Checkpoint | None
    tiles: TileReader
    replay: Replay
    scores: dict[str, Any]


def audit(
    source: Source,
    *,
    key: VerifierKey | None = None,
    since: bytes | None = None,
    progress: Progress | None = None,
) -> Findings:
    note = source.read(CHECKPOINT)
    signer = _signer(source, note, key)
    checkpoint = Checkpoint.verify(note, signer)
    tiles = TileReader(source.read, checkpoint)
    # Read before the bodies, so that a name which is redacted in between does not look false.
    scores = read_scores(source.read(SCORES, checkpoint.size))

    replay = Replay()
    with closing(source.lines(BODIES, checkpoint.size)) as lines:
        for bundle in tiles.bundles():
            replay.feed(bundle, lines)
            if progress:
                progress(replay.size, checkpoint.size)
        refuse_surplus(lines, checkpoint.size)
    _confirm_late_redactions(source, signer, checkpoint, replay)
    _check_earlier_tiles(source, tiles)
    replay.check_files(
        lambda path: source.lines(path, checkpoint.size), lambda: _later_entries(source, signer, checkpoint)
    )

    breaks = replay.breaks.found
    require_known_key(key or signer, signer, breaks, tiles)
    saved = None if since is None else require_growth(since, signer, breaks, tiles)
    if differences := list(score_differences(scores, replay.history)):
        told = map(printable, differences[:MAX_DIFFERENCES_TOLD])
        raise Invalid("\n".join([f"{SCORES} does not follow from the log.", *told]))
    return Findings(signer, key is not None, note, checkpoint, saved, tiles, replay, scores)


def _signer(source: Source, note: bytes, pinned: VerifierKey | None) -> VerifierKey:
    """The given key or, if the origin has changed, the source's own, so that a break can be reported."""
    if pinned and pinned.name == Checkpoint.parse_unverified(note).origin:
        return pinned
    return VerifierKey.parse(source.read(KEY).decode(errors="replace"))


def _confirm_late_redactions(source: Source, key: VerifierKey, audited: Checkpoint, replay: Replay) -> None:
    """Checks that each body which was erased during the audit has a redaction in the newer log."""
    redactions = replay.redactions
    if not redactions.awaited:
        return
    grown = _grown(source, key, audited)
    for target, by in list(redactions.awaited.items()):
        if not (audited.size <= by < grown.size and _redacts(grown, by) == target):
            raise redactions.unfounded(target)


def _grown(source: Source, key: VerifierKey, audited: Checkpoint) -> TileReader:
    grown = TileReader(source.read, Checkpoint.verify(source.read(CHECKPOINT), key))
    if grown.root(audited.size) != audited.root:
        raise Invalid("History was rewritten while it was being read.")
    return grown


def _later_entries(
    source: Source, key: VerifierKey, audited: Checkpoint
) -> Iterator[tuple[str, dict[str, Any]]]:
    grown = _grown(source, key, audited)
    for seq in range(audited.size, grown.size):
        leaf = read_leaf(grown.bundle(seq // WIDTH)[seq % WIDTH], seq)
        yield leaf.kind, leaf.facts


def _redacts(tiles: TileReader, seq: int) -> object:
    try:
        leaf = read_leaf(tiles.bundle(seq // WIDTH)[seq % WIDTH], seq)
    except (Broken, msgspec.MsgspecError, ValueError, RecursionError):
        return None
    return leaf.facts.get("entry") if leaf.kind == kinds.REDACTED else None


def _check_earlier_tiles(source: Source, tiles: TileReader) -> None:
    """Checks the partial tiles that a folder has kept from its earlier checkpoints."""
    for path in source.partial_tiles():
        tile = Tile.parse(path)
        if tile.span.stop > tiles.size:
            # An export is still running, or was interrupted. No checkpoint here covers this tile yet.
            continue
        if tile.level == ENTRIES:
            due = encode_bundle(tiles.bundle(tile.number)[: tile.width])
        else:
            due = b"".join(tiles.hashes(tile.subtrees).values())
        if source.read(path) != due:
            raise Invalid(f"{path}, kept from an earlier checkpoint, does not agree with the log.")
