"""Writing the log, its attached files and the scores as a folder that any file server can mirror."""

import filecmp
import shutil
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from evaluations.audit.documents import DOCUMENTS, encode_document
from evaluations.audit.verifier.sources import BODIES, CHECKPOINT, KEY
from ledger.errors import Invalid, Refused
from ledger.formats.notes import Checkpoint
from ledger.formats.tiles import all_tiles
from ledger.models import Entry
from ledger.reading import root_at
from ledger.records import attached_files, attachments
from ledger.snapshots import Snapshot

DRAFTS = ".unfinished"


def export_log(folder: Path) -> Snapshot:
    """Exports the log while the site runs. The checkpoint is written last, after all that it needs."""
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
        if error.filename and Path(error.filename).parent == settings.DATA_DIR != folder.resolve():
            raise Refused(
                f"An export must be able to write in the site's data folder, {settings.DATA_DIR}: "
                f"{error.strerror}."
            ) from None
        raise Refused(f"Cannot export to {folder}: {error.strerror}.") from None
    return snapshot


def _refuse_other_history(folder: Path) -> None:
    """Refuses to overwrite an export that this log does not extend: it may hold lost entries."""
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
            _place(folder / tile.path, [snapshot.tile(tile)], drafts)
        for path, content in attached_files(snapshot.size):
            _place(folder / path, content, drafts)
        for name in DOCUMENTS:
            _write(drafts / name, [encode_document(name, snapshot.size)])
        _write(drafts / BODIES, snapshot.bodies_file())
        _write(drafts / KEY, [f"{snapshot.key}\n".encode()])
        _write(drafts / CHECKPOINT, [note])
        erasing = [file.partly_erased_by.kind for _record, file in attachments() if file.partly_erased_by]
        erased_since = Entry.objects.filter(kind__in=erasing, seq__gte=snapshot.size)
        if not (snapshot.is_overtaken() or erased_since.exists()):
            return snapshot


def _place(path: Path, content: Iterable[bytes], drafts: Path) -> None:
    """Writes a tile or an attached file. One that is already right is left, so a mirror does not copy it."""
    draft = drafts / "next"
    _write(draft, content)
    if not (path.exists() and filecmp.cmp(draft, path, shallow=False)):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(path)


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)
