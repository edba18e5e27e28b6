from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from ledger import keystore
from ledger.errors import Refused
from ledger.reading import public_key
from trustindex.recovery.backing_up import back_up


class Command(BaseCommand):
    help = "Write the database, the uploads and the keys to one private file. The site can go on running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        manifest = back_up(file)
        self.stdout.write(
            f"Backed up {manifest.entries} entries, with all the site's data and keys, to {file}. "
            "Keep it secret: whoever holds it can sign as this index."
        )
        if settings.SECRET_KEY_GIVEN:
            self.stdout.write("Settings from the environment, the secret key among them, are not in it.")
        try:
            keystore.load_secret(public_key())
        except Refused as cause:
            raise Refused(
                f"The backup lacks the log's signing key. Keep your earlier ones. {cause}"
            ) from None
