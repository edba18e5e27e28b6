from collections.abc import Sequence
from typing import Any

from django.apps import AppConfig
from django.core import checks
from django.db.migrations import Migration
from django.db.models.signals import post_migrate, pre_migrate

from ledger import guards


def lift_guards_if_migrating(*, plan: Sequence[tuple[Migration, bool]], **signal: Any) -> None:
    if any(migration.app_label == "ledger" for migration, _backwards in plan):
        guards.lift()


def install_guards(**signal: Any) -> None:
    guards.install()


def check_guards(*, databases: Sequence[str] | None = None, **options: Any) -> list[checks.CheckMessage]:
    """Warns of missing triggers. An error would stop `migrate`, which is what installs them."""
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
        pre_migrate.connect(lift_guards_if_migrating, sender=self)
        post_migrate.connect(install_guards, sender=self)
        checks.register(check_guards, checks.Tags.database)
