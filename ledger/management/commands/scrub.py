from typing import Any

from django.core.management.base import BaseCommand

from ledger.redacting import scrub_database


class Command(BaseCommand):
    help = "Clears redacted text from the database's files. Needed only if a redaction could not do so."

    def handle(self, **options: Any) -> None:
        scrub_database()
        self.stdout.write("The database's files have been rewritten without their deleted rows.")
