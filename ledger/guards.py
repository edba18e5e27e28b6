"""Triggers with which the database itself keeps the log append-only.

They are installed after every `migrate` and not by a migration, because SQLite drops a table's
triggers whenever a migration remakes it.
"""

from typing import NamedTuple

from django.db import connection, transaction

TABLES = {"ledger_entry", "ledger_body", "ledger_logkey"}
MESSAGE = "the ledger is append-only"
IS_REDACTED = "EXISTS (SELECT 1 FROM ledger_entry WHERE redacts = {row}.entry_id)"


class Guard(NamedTuple):
    table: str
    operation: str
    refuses: str = "TRUE"

    @property
    def name(self) -> str:
        return f"{self.table}_guard_{self.operation.lower()}"


EVERYWHERE = [
    *(Guard(table, "UPDATE") for table in sorted(TABLES)),
    Guard("ledger_entry", "DELETE"),
    Guard("ledger_logkey", "DELETE"),
    Guard("ledger_body", "DELETE", f"NOT {IS_REDACTED.format(row='OLD')}"),
]
GUARDS = {
    # INSERT OR REPLACE deletes without firing a delete trigger, so an insert must not replace a row.
    "sqlite": [
        *EVERYWHERE,
        Guard(
            "ledger_entry",
            "INSERT",
            "NEW.seq IS NOT (SELECT coalesce(max(seq) + 1, 0) FROM ledger_entry)"
            " OR EXISTS (SELECT 1 FROM ledger_entry WHERE redacts = NEW.redacts)",
        ),
        Guard(
            "ledger_body",
            "INSERT",
            "EXISTS (SELECT 1 FROM ledger_body WHERE entry_id = NEW.entry_id)"
            f" OR {IS_REDACTED.format(row='NEW')}",
        ),
        Guard(
            "ledger_logkey",
            "INSERT",
            "EXISTS (SELECT 1 FROM ledger_logkey WHERE first_size = NEW.first_size)",
        ),
    ],
    # An insert is checked once for the whole statement, which keeps bulk imports quick.
    "postgresql": [
        *EVERYWHERE,
        *(Guard(table, "TRUNCATE") for table in sorted(TABLES)),
        Guard(
            "ledger_entry",
            "INSERT",
            "(SELECT count(*) <> max(seq) - min(seq) + 1 FROM added) OR (SELECT min(seq) FROM added) <>"
            " (SELECT coalesce(max(seq) + 1, 0) FROM ledger_entry WHERE seq < (SELECT min(seq) FROM added))",
        ),
        Guard(
            "ledger_body", "INSERT", "EXISTS (SELECT 1 FROM added JOIN ledger_entry ON redacts = entry_id)"
        ),
    ],
}
INSTALLED = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'trigger'",
    "postgresql": "SELECT tgname FROM pg_trigger WHERE tgenabled <> 'D' AND pg_table_is_visible(tgrelid)",
}


def missing() -> list[Guard]:
    """The triggers that are absent or disabled. Before the first `migrate`, the list is empty."""
    if not TABLES.issubset(connection.introspection.table_names()):
        return []
    with connection.cursor() as cursor:
        cursor.execute(INSTALLED[connection.vendor])
        installed = {name for (name,) in cursor.fetchall()}
    return [guard for guard in GUARDS[connection.vendor] if guard.name not in installed]


@transaction.atomic
def install() -> None:
    statement = _for_postgresql if connection.vendor == "postgresql" else _for_sqlite
    with connection.cursor() as cursor:
        for guard in missing():
            cursor.execute(statement(guard))


def lift() -> None:
    """Drops the triggers before a migration of the ledger: SQLite cannot rebuild a table that they read."""
    with connection.cursor() as cursor:
        for guard in GUARDS[connection.vendor]:
            table = f" ON {guard.table}" if connection.vendor == "postgresql" else ""
            cursor.execute(f"DROP TRIGGER IF EXISTS {guard.name}{table}")


def _for_sqlite(guard: Guard) -> str:
    return f"""
        CREATE TRIGGER {guard.name} BEFORE {guard.operation} ON {guard.table} WHEN {guard.refuses}
        BEGIN SELECT RAISE(ABORT, '{MESSAGE}'); END
    """


def _for_postgresql(guard: Guard) -> str:
    timing = {
        "INSERT": f"AFTER INSERT ON {guard.table} REFERENCING NEW TABLE AS added",
        "TRUNCATE": f"BEFORE TRUNCATE ON {guard.table}",
    }.get(guard.operation, f"BEFORE {guard.operation} ON {guard.table} FOR EACH ROW")
    # EXECUTE plans the test anew each time: a plan kept from when the log was short would scan all of it.
    test = f"EXECUTE $test$SELECT {guard.refuses}$test$ INTO refused"
    return f"""
        CREATE OR REPLACE FUNCTION {guard.name}() RETURNS trigger LANGUAGE plpgsql AS $$
        DECLARE refused boolean;
        BEGIN
            {test if guard.operation == "INSERT" else f"refused := {guard.refuses}"};
            IF refused THEN RAISE integrity_constraint_violation USING MESSAGE = '{MESSAGE}'; END IF;
            RETURN OLD;
        END $$;
        CREATE OR REPLACE TRIGGER {guard.name} {timing} EXECUTE FUNCTION {guard.name}()
    """
