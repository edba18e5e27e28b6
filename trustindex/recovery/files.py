"""Putting a backup's keys and uploads into the data directory."""

import shutil
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.db import connection

from ledger import keystore
from ledger.errors import Refused
from ledger.files import whole_file
from ledger.formats.notes import Checkpoint
from ledger.models import Entry, LogKey
from ledger.reading import log_size, public_key, root_at
from trustindex.recovery.archive import KEYS, UPLOADS
from trustindex.recovery.unfinished import mark


class Staging:
    """Holds the files until the database commits. A key beside an empty log could sign a fork."""

    def __init__(self) -> None:
        self.folder = Path(settings.DATA_DIR, "restoring")
        self._receipt = mark()
        if (first_release_receipt := self.folder / "log-state").exists():
            first_release_receipt.replace(self._receipt)

    def unpack(self, archive: ZipFile) -> None:
        self.discard()
        self.folder.mkdir(mode=0o700)
        for member in archive.infolist():
            place = PurePosixPath(member.filename)
            if member.is_dir() or not member.filename.startswith((f"{KEYS}/", f"{UPLOADS}/")):
                continue
            if ".." in place.parts or (place.parts[0] == KEYS and not _is_key_file(place)):
                raise BadZipFile(f"it holds {member.filename!r}, which no backup does")
            Path(archive.extract(member, self.folder)).chmod(0o600)

    def staged(self, path: Path) -> Path:
        """Where the backup's copy of this key file waits."""
        return self.folder / KEYS / path.name

    def check_signature(self) -> None:
        """Checks the checkpoint's signature. It may be ahead of the log, if the site had lost entries."""
        key = public_key()
        signed = self.staged(keystore.checkpoint_path(key))
        if signed.exists():
            checkpoint = Checkpoint.verify(signed.read_bytes(), key)
            if checkpoint.size <= log_size() and root_at(checkpoint.size) != checkpoint.root:
                raise Refused("The backup's entries are not those that its checkpoint signs.")

    def stop_signing(self, newer: bytes) -> None:
        """Stops the site from signing. `newer` is the checkpoint of an export that has more entries."""
        key = public_key()
        if Checkpoint.parse_unverified(newer).origin == key.name:
            signed = self.staged(keystore.checkpoint_path(key))
            signed.parent.mkdir(exist_ok=True)
            signed.write_bytes(newer)
        else:
            # The log has been continued since, so this key is retired.
            self.staged(keystore.secret_path(key)).unlink(missing_ok=True)
            keystore.secret_path(key).unlink(missing_ok=True)

    def await_commit(self) -> None:
        with whole_file(self._receipt, private=True) as file:
            file.write(_log_state().encode())

    def is_committed(self) -> bool:
        """Whether a restore was cut short after its commit."""
        has_log = Entry._meta.db_table in connection.introspection.table_names() and LogKey.objects.exists()
        return self._receipt.exists() and has_log and self._receipt.read_text() == _log_state()

    def install(self) -> None:
        """Moves the files into place, and is safe to repeat. A newer checkpoint already there stays."""
        key = public_key()
        signed = self.staged(keystore.checkpoint_path(key))
        if signed.exists():
            keystore.remember(signed.read_bytes(), key)
            signed.unlink()
        for path in sorted((self.folder / UPLOADS).rglob("*")):
            if path.is_file():
                target = Path(settings.MEDIA_ROOT, path.relative_to(self.folder / UPLOADS))
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(path, target)
        for path in sorted((self.folder / KEYS).glob("*")):
            path.replace(settings.DATA_DIR / path.name)
        self.discard()

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def _is_key_file(place: PurePosixPath) -> bool:
    names = (settings.SECRET_KEY_FILE.name, "log-*.key", "log-*.checkpoint")
    return len(place.parts) == 2 and any(map(place.match, names))


def _log_state() -> str:
    return f"{public_key().id.hex()} {log_size()}"
