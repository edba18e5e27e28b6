"""Writing the log, and what the site makes of it, as a folder that any file server can mirror."""

import filecmp
import shutil
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from evaluations.audit.documents import DOCUMENTS, encode_document
from evaluations.audit.verifier.sources import BODIES, CHECKPOINT, KEY
from evaluations.audit.verifier.streams import LINES_REDACTED, lines_path
from evaluations.outcomes.models import Batch
from evaluations.outcomes.streams.store import batch_file
from ledger.errors import Invalid, Refused
from ledger.formats.notes import Checkpoint
from ledger.formats.tiles import Tile, all_tiles
from ledger.models import Entry
from ledger.reading import root_at
from ledger.snapshots import Snapshot

DRAFTS = ".unfinished"


def export_log(folder: Path) -> Snapshot:
    """Others may write meanwhile. The checkpoint arrives last, so all that it needs is there before it."""
    drafts = folder / DRAFTS
    try:
        with FileLock(settings.DATA_DIR / "export.lock"):
            _refuse_other_history(folder)
            try:
                snapshot = _draft(folder, drafts)
                for name in (*DOCUMENTS, BODIES, KEY, CHECKPOINT):
                    (drafts / name).replace(folder / name)
            finally:
                shutil.rmtree(drafts, ignore_errors=True)
    except OSError as error:
        raise Refused(f"Cannot export to {folder}: {error.strerror}.") from None
    return snapshot


def _refuse_other_history(folder: Path) -> None:
    """An export that the database cannot account for may be the only copy of lost entries."""
    if not (folder / CHECKPOINT).exists():
        return
    try:
        earlier = Checkpoint.parse_unverified((folder / CHECKPOINT).read_bytes())
        if root_at(earlier.size) == earlier.root:
            return
    except Invalid:
        pass
    raise Refused(
        f"{folder} holds a checkpoint that this log does not extend: it is damaged, of another log, "
        "or of entries that this database has lost. Keep it as it is, and export to a new folder."
    )


def _draft(folder: Path, drafts: Path) -> Snapshot:
    while True:
        snapshot = Snapshot()
        note = snapshot.signed_checkpoint
        drafts.mkdir(parents=True, exist_ok=True)
        for tile in all_tiles(snapshot.size):
            _place_tile(tile, snapshot.tile(tile), folder, drafts)
        for batch in Batch.objects.filter(entry__lt=snapshot.size).only("stream", "entry", "first", "total"):
            _place_lines(batch, folder, drafts)
        for name in DOCUMENTS:
            _write(drafts / name, [encode_document(name, snapshot.size)])
        _write(drafts / BODIES, snapshot.bodies_file())
        _write(drafts / KEY, [f"{snapshot.key}\n".encode()])
        _write(drafts / CHECKPOINT, [note])
        lines_erased = Entry.objects.filter(kind=LINES_REDACTED, seq__gte=snapshot.size).exists()
        if not (snapshot.is_overtaken() or lines_erased):
            return snapshot


def _place_tile(tile: Tile, content: bytes, folder: Path, drafts: Path) -> None:
    """A sound tile is left alone, so that a mirror copies only what is new."""
    path = folder / tile.path
    if not (path.exists() and path.read_bytes() == content):
        path.parent.mkdir(parents=True, exist_ok=True)
        _write(drafts / "tile", [content])
        (drafts / "tile").replace(path)


def _place_lines(batch: Batch, folder: Path, drafts: Path) -> None:
    """Likewise. Only a redaction changes a batch's file."""
    assert batch.entry_id is not None
    path, draft = folder / lines_path(batch.entry_id), drafts / "lines"
    _write(draft, batch_file(batch))
    if not (path.exists() and filecmp.cmp(draft, path, shallow=False)):
        path.parent.mkdir(exist_ok=True)
        draft.replace(path)


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)
