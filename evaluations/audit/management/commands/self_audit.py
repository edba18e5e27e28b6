from typing import Any

from django.core.management.base import BaseCommand

from evaluations.audit.self_audit.running import run_self_audit
from evaluations.terminal import printable
from ledger.errors import Refused


class Command(BaseCommand):
    help = "Compare the site's data with a replay of its ledger. The result shows on /ledger/ and to editors."

    def handle(self, **options: Any) -> None:
        result = run_self_audit()
        if result.problems:
            raise Refused("\n".join(["The self-audit failed.", *map(printable, result.problems)]))
        self.stdout.write(
            f"The self-audit passed: the site's data matches a replay of {result.size} entries."
        )
