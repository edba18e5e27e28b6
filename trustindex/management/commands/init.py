from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from trustindex.first_run import set_up_site


class Command(BaseCommand):
    help = "Migrate, and make the keys and the first editor. Safe to repeat or interrupt."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--empty", action="store_true", help="do not load the two editions on a first run"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        set_up_site(empty=options["empty"], tell=self.tell)
        self.tell(f"The site's data is in {settings.DATA_DIR}")

    def tell(self, message: str) -> None:
        self.stdout.write(message)
        self.stdout.flush()
