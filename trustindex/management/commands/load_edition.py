from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from evaluations.starter import SECOND, load_second_edition
from ledger.errors import Refused
from ledger.reading import log_size
from trustindex.first_run import set_up_site


class Command(BaseCommand):
    help = "Migrate, and publish the second edition on a site that began without it. Safe to repeat."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--over-own",
            action="store_true",
            help="even if the front page would leave a methodology that this site wrote",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        set_up_site(empty=True, tell=self.stdout.write)
        size = log_size()
        try:
            loaded = load_second_edition(over_own=options["over_own"])
        except Refused as refusal:
            raise Refused(f"{refusal}\nThe edition was not loaded.") from None
        if log_size() == size:
            self.stdout.write("This site has the second edition. Nothing changed.")
            return
        published = sum(each.outcome == "published" for each in loaded.evaluations)
        self.stdout.write(f"Published {published} evaluations under methodology 2.0.")
        if loaded.kept:
            self.stdout.write(
                f"These texts are your own, and were kept: {', '.join(loaded.kept)}.\n"
                "Readers should be told this edition's coverage and its conflict of interest. "
                f"Copy them to Index settings from {SECOND / 'edition.yaml'}"
            )
