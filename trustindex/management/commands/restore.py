import json
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from evaluations.audit.verifier.audit import Findings
from evaluations.terminal import printable
from ledger import signing
from ledger.errors import Refused
from ledger.reading import public_key
from trustindex.recovery.latest_export import entries_beyond
from trustindex.recovery.restoring import Restored, restore

WAY_OUT = """\
The site can be read, but it will not sign as {origin} again: that would fork the log.
Restore a newer backup if there is one. If those entries are lost for good, take the way out:
  trustindex continue_log --reason "what was lost, and how"
That records a public break, and publishes the redactions again. Keep the export as it is."""


class Command(BaseCommand):
    help = (
        "Bring a site back from a backup, on SQLite or PostgreSQL. "
        "It verifies what it restores, and never overwrites a site that has data."
    )
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        witness = parser.add_mutually_exclusive_group(required=True)
        witness.add_argument(
            "--export", metavar="DIR", help="the latest export, or the address of its mirror"
        )
        witness.add_argument(
            "--nothing-newer",
            action="store_true",
            help="your word that nothing was published after the backup",
        )
        parser.add_argument(
            "--accept-faults",
            action="store_true",
            help="restore even if the data does not match its ledger; the site then says so in public",
        )

    def handle(self, *, file: Path, export: str | None, accept_faults: bool, **options: Any) -> None:
        restored = restore(file, export, accept_faults=accept_faults)
        audited = restored.export
        size, origin = restored.manifest.entries, public_key().name
        self.stdout.write(
            f"Restored {'with faults' if restored.faults else 'and verified'}: {size} entries of {origin}, "
            f"as backed up at {restored.manifest.made:%Y-%m-%d %H:%M} UTC."
        )
        for fault in restored.faults:
            self.stderr.write(printable(fault))
        if restored.scrub_failure:
            self.stderr.write(restored.scrub_failure)
        if settings.LEDGER_ORIGIN not in ("", origin):
            self.stderr.write(f"TRUSTINDEX_ORIGIN is {settings.LEDGER_ORIGIN}, and this log is {origin}.")
        if audited and audited.checkpoint.size > size:
            self._tell_of_loss(audited, restored)
            self.stdout.write(WAY_OUT.format(origin=origin))
            self.stderr.write("Publishing has stopped, as the export is newer than the backup.")
            return
        if audited and audited.checkpoint.size < size:
            self.stderr.write(
                f"The export, of {audited.checkpoint.size} entries, is older than the backup, so it cannot "
                "show that nothing came later. If something did, run continue_log before you publish."
            )
        try:
            signing.signer()
        except Refused as stopped:
            self.stderr.write(str(stopped))
        else:
            self.stdout.write("Start the site with “trustindex serve”. Never run the old one beside it.")

    def _tell_of_loss(self, export: Findings, restored: Restored) -> None:
        size = restored.manifest.entries
        self.stdout.write(f"The export is newer. The backup lacks {export.checkpoint.size - size} entries:")
        for leaf in entries_beyond(export, size):
            brief = {name: value for name, value in leaf.facts.items() if name not in ("answers", "axes")}
            facts = json.dumps(brief, ensure_ascii=False)[:200]
            self.stdout.write(printable(f"  {leaf.seq}  {leaf.at:%Y-%m-%d %H:%M}  {leaf.kind}  {facts}"))
        if restored.lines_redacted:
            self.stdout.write("Its redactions of outcome lines were applied.")
        if restored.redacted:
            self.stdout.write(
                f"Its redactions were applied, to entries {', '.join(map(str, restored.redacted))}."
            )
