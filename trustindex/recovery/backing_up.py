"""Writing a backup while the site keeps running."""

import glob
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from evaluations.audit.isolation import one_moment
from ledger import keystore
from ledger.errors import Refused
from ledger.files import delete_abandoned_drafts, whole_file
from ledger.reading import log_size
from trustindex.recovery.archive import FORMAT, KEYS, MANIFEST, UPLOADS, Manifest, open_backup, table_member
from trustindex.recovery.tables import dump_rows, stored_models


def back_up(path: Path) -> Manifest:
    """Writes a backup. The file appears whole or not at all, and only its owner can read it."""
    if path.exists() and not _may_replace(path):
        raise Refused(f"{path} exists, and is not an earlier backup. Give another name.")
    # The first release named its drafts like this.
    delete_abandoned_drafts(path.parent, f".{glob.escape(path.name[:50])}.{'[0-9a-f]' * 16}")
    try:
        with (
            whole_file(path, private=True) as file,
            ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
        ):
            return _fill(archive)
    except OSError as error:
        raise Refused(f"Cannot write the backup {path}: {error}") from None


def _may_replace(path: Path) -> bool:
    """Whether this is an empty file or a backup. A workbook, like many other files, is a ZIP archive too."""
    if path.is_file() and path.stat().st_size == 0:
        return True
    # ZipFile raises RuntimeError for an encrypted member.
    with suppress(Refused, RuntimeError), open_backup(path):
        return True
    return False


def _fill(archive: ZipFile) -> Manifest:
    # Read first: a checkpoint newer than the tables would mark the restored log as having lost entries.
    keys = {path.name: path.read_bytes() for path in keystore.files()}
    with one_moment():
        manifest = _add_database(archive)
    # A key that was made meanwhile may be the one that the tables name.
    for path in [*keystore.files(), settings.SECRET_KEY_FILE]:
        if path.suffix != ".checkpoint" and path.exists():
            keys[path.name] = path.read_bytes()
    for name, content in keys.items():
        archive.writestr(f"{KEYS}/{name}", content)
    for path in sorted(Path(settings.MEDIA_ROOT).rglob("*")):
        # A worker may finish with an upload, and delete it, at any time.
        with suppress(FileNotFoundError):
            if path.is_file():
                archive.write(path, f"{UPLOADS}/{path.relative_to(settings.MEDIA_ROOT).as_posix()}")
    archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


def _add_database(archive: ZipFile) -> Manifest:
    migrations = sorted(MigrationRecorder(connection).applied_migrations())
    manifest = Manifest(FORMAT, version("trustindex"), timezone.now(), log_size(), migrations, {})
    for label, model in stored_models(apps).items():
        with archive.open(table_member(label), "w", force_zip64=True) as file:
            manifest.tables[label] = dump_rows(model, file)
    return manifest
