from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from ledger.actors import OPERATOR
from ledger.continuing import continue_log
from ledger.errors import Refused


class Command(BaseCommand):
    help = (
        "Continues the log under a new origin and key, when the key or the newest entries are lost for "
        "good. The break is public, and cannot be undone."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--reason", required=True, help="what was lost and how, for the public")
        parser.add_argument(
            "--origin", default="", help="the new origin (default: TRUSTINDEX_ORIGIN, or a generated name)"
        )
        parser.add_argument(
            "--checkpoint", type=Path, metavar="FILE", help="the last known checkpoint, such as an export's"
        )

    def handle(self, *, reason: str, origin: str, checkpoint: Path | None, **options: Any) -> None:
        try:
            note = checkpoint.read_bytes() if checkpoint else None
        except OSError as error:
            raise Refused(f"Cannot read {checkpoint}: {error.strerror}.") from error
        entry = continue_log(actor=OPERATOR, reason=reason, origin=origin, checkpoint=note)
        last_size = entry.facts["last_checkpoint"]["size"]
        self.stdout.write(
            f"Entry {entry.seq} records the break. The last known checkpoint had {last_size} entries.\n"
            f"The log continues as {entry.facts['origin']}. Give auditors its new key:\n"
            f"{entry.facts['key']}\n"
            "Make a new backup, export to a new folder, and purge /log/ from any cache in front of the site."
        )
