from collections.abc import Sequence
from typing import Any

from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import post_migrate

from ledger import guards


def install_guards(**signal: Any) -> None:
    guards.install()


def check_guards(*, databases: Sequence[str] | None = None, **options: Any) -> list[checks.CheckMessage]:
    """Only a warning, as an error would stop the very `migrate` that mends it."""
    if not databases or not (absent := guards.missing()):
        return []
    names = ", ".join(guard.name for guard in absent)
    return [
        checks.Warning(
            f"The database would let the ledger be changed. These triggers are missing: {names}.",
            hint="Run “trustindex migrate” to install them, then audit the log with “trustindex verify”.",
            id="ledger.W001",
        )
    ]


class LedgerConfig(AppConfig):
    name = "ledger"

    def ready(self) -> None:
        post_migrate.connect(install_guards, sender=self)
        checks.register(check_guards, checks.Tags.database)
