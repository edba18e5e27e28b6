from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from evaluations.audit.exporting import export_log


class Command(BaseCommand):
    help = (
        "Write the log and the scores to a folder that any file server can mirror. "
        "Exporting there again adds what is new, and purges what has been redacted."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR")

    def handle(self, *, folder: Path, **options: Any) -> None:
        snapshot = export_log(folder)
        self.stdout.write(f"Exported {snapshot.size} entries to {folder}, signed by {snapshot.key}")
