"""Bringing a site back from a backup."""

from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from desk.mail import drop_old_mail
from evaluations.audit.models import SelfAudit
from evaluations.audit.self_audit.running import data_problems
from evaluations.audit.verifier.audit import Findings
from evaluations.terminal import printable
from ledger.errors import Refused
from ledger.models import OwedScrub
from ledger.reading import log_size
from ledger.redacting import scrub_database
from trustindex.recovery import database, latest_export, unfinished
from trustindex.recovery.archive import Manifest, open_backup
from trustindex.recovery.files import Staging


@dataclass
class Restored:
    manifest: Manifest
    redacted: list[int] = field(default_factory=list)
    lines_redacted: bool = False
    faults: list[str] = field(default_factory=list)
    export: Findings | None = None
    # Why redacted text may still be in the database's files.
    scrub_failure: str = ""


def restore(path: Path, export: Findings | str | None, *, accept_faults: bool = False) -> Restored:
    """Restores a backup. `export` is an audited export, or the folder or address of one.

    With no export, it trusts the operator that nothing was published since.
    """
    with open_backup(path) as (_archive, manifest):
        restored = Restored(manifest)
    settings.DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
    with FileLock(settings.DATA_DIR / "init.lock"):
        staging = Staging()
        if not unfinished.mark().exists():
            # Before marking: a restore that is aimed at a live site by mistake must never stop it.
            database.refuse_site_with_data()
        with unfinished.marked():
            restored.export = latest_export.audited_export(export) if isinstance(export, str) else export
            if not staging.is_committed():
                _commit(path, staging, restored, accept_faults)
            elif log_size() != manifest.entries:
                raise Refused("The interrupted restore was of another backup. Run it again with that one.")
            staging.install()
    if OwedScrub.objects.exists():
        try:
            scrub_database()
        except Refused as failure:
            # The site is restored, and the operator must still hear of any lost entries.
            restored.scrub_failure = str(failure)
    return restored


def _commit(path: Path, staging: Staging, restored: Restored, accept_faults: bool) -> None:
    export = restored.export
    try:
        with open_backup(path) as (archive, restored.manifest), database.all_or_nothing():
            _load(archive, export, staging, restored)
            _verify(staging, restored, accept_faults)
            if export and export.checkpoint.size > log_size():
                staging.stop_signing(export.note)
            staging.await_commit()
    except Refused:
        # After any other error the commit may have happened, and the next run would need these files.
        staging.discard()
        raise


def _load(archive: ZipFile, export: Findings | None, staging: Staging, restored: Restored) -> None:
    database.refuse_site_with_data()
    staging.unpack(archive)
    database.replace_tables(archive, restored.manifest)
    if export:
        restored.redacted = latest_export.drop_redacted_bodies(export)
    database.migrate_to_this_release()
    drop_old_mail()
    if export:
        latest_export.require_same_log(export)
        latest_export.owe_redactions(export, restored.redacted)
        restored.lines_redacted = latest_export.owe_line_redactions(export)
    if restored.redacted or restored.lines_redacted:
        OwedScrub.objects.create()


def _verify(staging: Staging, restored: Restored, accept_faults: bool) -> None:
    if log_size() != restored.manifest.entries:
        raise Refused(f"The backup should hold {restored.manifest.entries} entries, but has {log_size()}.")
    restored.faults = data_problems()
    if restored.faults and not accept_faults:
        told = ["The backup does not verify, so nothing was restored.", *map(printable, restored.faults)]
        raise Refused("\n".join([*told, "If you have no sound backup, see --accept-faults."]))
    staging.check_signature()
    SelfAudit.objects.all().delete()
    SelfAudit.objects.create(at=timezone.now(), size=log_size(), problems=restored.faults)
