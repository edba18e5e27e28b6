"""Putting a backup's tables in the place of a new site's, in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile, ZipFile

from django.apps import apps
from django.apps.registry import Apps
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import QuerySet

from ledger.errors import Refused
from ledger.writing import action
from trustindex.recovery.archive import Manifest, table_member
from trustindex.recovery.tables import load_rows, stored_models

# Tables that `init --empty` and browsing can fill. They hold nobody's work.
FURNITURE = (
    "auth.",
    "axes.",
    "contenttypes.",
    "desk.receipt",
    "sessions.",
    "otp_",
    "audit.selfaudit",
    "ledger.logkey",
    "ledger.handle",
)


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """One transaction that may change the schema. SQLite needs key checks turned off before it starts."""
    with connection.constraint_checks_disabled(), action():
        yield
        connection.check_constraints()


def refuse_site_with_data() -> None:
    existing = set(connection.introspection.table_names())
    for label, model in stored_models(apps).items():
        allowed = 1 if model is User else None if label.startswith(FURNITURE) else 0
        if allowed is not None and model._meta.db_table in existing and QuerySet(model).count() > allowed:
            raise Refused(
                f"This site already has data, in the table {model._meta.db_table}, and restoring never "
                "overwrites any. Point TRUSTINDEX_DATA_DIR, and DATABASE_URL if you use it, at new ones."
            )


def replace_tables(archive: ZipFile, manifest: Manifest) -> None:
    """Loads the backup's tables, and leaves them with the schema that they had when it was made."""
    _drop_tables()
    models = stored_models(_migrate_as_backed_up(manifest))
    if unknown := manifest.tables.keys() - models.keys():
        raise BadZipFile(f"its migrations make no table for {min(unknown)}")
    # On PostgreSQL, migrating leaves some keys checked at once. This defers them all again.
    connection.check_constraints()
    with connection.cursor() as cursor:
        # A migration may have made rows, and the backup has them too.
        for statement in connection.ops.sql_flush(no_style(), [m._meta.db_table for m in models.values()]):
            cursor.execute(statement)
        for label, table in manifest.tables.items():
            try:
                with archive.open(table_member(label)) as lines:
                    count = load_rows(models[label], table.columns, lines)
            except (ValueError, TypeError, KeyError, ValidationError, DataError, IntegrityError) as error:
                raise Refused(f"The backup's rows of {label} do not fit this database: {error}") from None
            if count != table.rows:
                raise BadZipFile(f"it has {count} rows of {label}, and should have {table.rows}")
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def is_out_of_date() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate_to_this_release() -> None:
    if connection.vendor == "postgresql" and connection.in_atomic_block:
        # It will not alter a table while checks on it are pending.
        connection.check_constraints()
    ContentType.objects.clear_cache()
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _drop_tables() -> None:
    ours = {*connection.introspection.django_table_names(), MigrationRecorder.Migration._meta.db_table}
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in sorted(ours.intersection(connection.introspection.table_names())):
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


def _migrate_as_backed_up(manifest: Manifest) -> Apps:
    """Migrates to the backup's schema. It sends no signal, so guards and Django's rows come after loading."""
    executor = MigrationExecutor(connection)
    known = executor.loader.graph.nodes
    if unknown := [key for key in manifest.migrations if key not in known]:
        raise Refused(
            f"The backup was made by release {manifest.release}, and needs the migration "
            f"{'.'.join(unknown[0])}, which this one lacks. Restore it with that release, or a later."
        )
    applied = set(manifest.migrations)
    newest = [key for key in manifest.migrations if applied.isdisjoint(_children(executor, key))]
    return executor.migrate(newest).apps


def _children(executor: MigrationExecutor, key: tuple[str, str]) -> Iterator[tuple[str, str]]:
    return (child.key for child in executor.loader.graph.node_map[key].children)
