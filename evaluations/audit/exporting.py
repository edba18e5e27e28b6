"""Writing the log, its attached files and the scores as a folder that any file server can mirror."""

import filecmp
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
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
# These change as the log grows, so they take their places together.
OF_ONE_SIZE = (*DOCUMENTS, BODIES, KEY, CHECKPOINT)


def export_log(folder: Path) -> Snapshot:
    """Exports the log while the site runs. The checkpoint is written last, after all that it needs."""
    drafts = folder / DRAFTS
    with exporting_to(folder):
        refuse_other_history(folder)
        try:
            snapshot = _draft(folder, drafts)
            for name in OF_ONE_SIZE:
                (drafts / name).replace(folder / name)
        finally:
            shutil.rmtree(drafts, ignore_errors=True)
    return snapshot


@contextmanager
def exporting_to(folder: Path) -> Iterator[None]:
    """Lets one export run at a time, and refuses in plain words if a file cannot be written."""
    try:
        with FileLock(settings.DATA_DIR / "export.lock"):
            yield
    except OSError as error:
        if error.filename and Path(error.filename).parent == settings.DATA_DIR != folder.resolve():
            raise Refused(
                f"An export must be able to write in the site's data folder, {settings.DATA_DIR}: "
                f"{error.strerror}."
            ) from None
        raise Refused(f"Cannot export to {folder}: {error.strerror}.") from None


def refuse_other_history(folder: Path) -> None:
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


def log_files(snapshot: Snapshot) -> Iterator[tuple[str, Iterable[bytes]]]:
    """The path and the content of each file of the log, with the checkpoint last."""
    for tile in all_tiles(snapshot.size):
        yield tile.path, [snapshot.tile(tile)]
    yield from attached_files(snapshot.size)
    for name in DOCUMENTS:
        yield name, [encode_document(name, snapshot.size)]
    yield BODIES, snapshot.bodies_file()
    yield KEY, [f"{snapshot.key}\n".encode()]
    yield CHECKPOINT, [snapshot.signed_checkpoint]


def is_erased_since(snapshot: Snapshot) -> bool:
    """Whether a later entry has erased something that an export of this snapshot may hold."""
    erasing = [file.partly_erased_by.kind for _record, file in attachments() if file.partly_erased_by]
    return snapshot.is_overtaken() or Entry.objects.filter(kind__in=erasing, seq__gte=snapshot.size).exists()


def _draft(folder: Path, drafts: Path) -> Snapshot:
    while True:
        snapshot = Snapshot()
        # If it cannot be signed, nothing is written.
        _note = snapshot.signed_checkpoint
        drafts.mkdir(parents=True, exist_ok=True)
        for path, content in log_files(snapshot):
            if path in OF_ONE_SIZE:
                _write(drafts / path, content)
            else:
                _place(folder / path, content, drafts)
        if not is_erased_since(snapshot):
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
