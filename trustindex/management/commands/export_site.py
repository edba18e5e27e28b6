from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from evaluations.terminal import printable

PROGRESS_STEP = 50


class Command(BaseCommand):
    help = (
        "Write every reader's page and the log to a folder that any file host can serve. "
        "Exporting there again rewrites only what changed, and purges what has been redacted."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR", help="a new folder, or an earlier export")
        parser.add_argument(
            "--url",
            required=True,
            metavar="BASE",
            help="the address at which the folder will be served, such as https://example.org/index/",
        )

    def handle(self, *, folder: Path, url: str, **options: Any) -> None:
        # It brings in every view, which `--help` can do without.
        from trustindex.file_host.exporting import export_site

        export = export_site(folder, url, self.show_progress)
        for link, page in export.broken_links.items():
            self.stderr.write(printable(f"{page} links to {link}, which the exported site does not have."))
        self.stdout.write(
            f"Exported the site at ledger size {export.size} to {folder}: {export.files:,} files, "
            f"{export.written:,} written and {export.removed:,} removed.\n"
            f"Serve it at {export.url}, then check it with: trustindex verify {export.url}"
        )

    def show_progress(self, files: int) -> None:
        if files % PROGRESS_STEP == 0 and self.stderr.isatty():
            self.stderr.write(f"Made {files:,} files so far", style_func=str, ending="\r")
