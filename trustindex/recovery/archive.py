"""The backup file, format 1: a ZIP archive that no database's own format enters.

manifest.json              see `Manifest`
tables/<app.model>.jsonl   one JSON array for each row, in the order of the manifest's columns
keys/<name>                the site's secret key, and the log's keys and last checkpoints
uploads/<path>             the uploaded files
"""

import datetime
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import msgspec

from ledger.errors import Refused

FORMAT = 1
MANIFEST = "manifest.json"
KEYS, UPLOADS = "keys", "uploads"


class Table(msgspec.Struct):
    columns: list[str]
    rows: int


class Versioned(msgspec.Struct):
    format: int


class Manifest(Versioned):
    release: str
    made: datetime.datetime
    entries: int
    # As (app, name). A later release rebuilds the tables as these left them, then migrates on.
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]


def table_member(label: str) -> str:
    return f"tables/{label}.jsonl"


@contextmanager
def open_backup(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Opens a backup, and refuses a damaged one, even if the damage shows only during reading."""
    if not path.is_file():
        raise Refused(f"There is no file {path}.")
    try:
        with ZipFile(path) as archive:
            yield archive, _read_manifest(archive, path)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, msgspec.DecodeError) as error:
        raise Refused(f"{path} is damaged, or is not a backup: {error}.") from None


def _read_manifest(archive: ZipFile, path: Path) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise BadZipFile(f"it has no {MANIFEST}")
    text = archive.read(MANIFEST)
    if (found := msgspec.json.decode(text, type=Versioned).format) != FORMAT:
        raise Refused(
            f"{path} is in backup format {found}. Restore it with the release that made it, or a later."
        )
    manifest = msgspec.json.decode(text, type=Manifest)
    if absent := set(map(table_member, manifest.tables)).difference(archive.namelist()):
        raise BadZipFile(f"it has no {min(absent)}")
    return manifest
