"""Putting many new rows in the database, much faster than `bulk_create`."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import orjson
from django.db import connection
from django.db.models import BooleanField, CharField, ForeignKey, JSONField, Model, TextField

from ledger.models import Body, Entry

ENTRY_COLUMNS = ("seq", "leaf", "hashes", "kind", "at", "seal", "opens", "redacts")
STORED_AS_GIVEN = (BooleanField, CharField, ForeignKey, TextField)
SQLITE_PARAMETERS = 999
Row = Sequence[Any]


def insert_entries(entries: Sequence[Entry], bodies: Sequence[bytes]) -> None:
    """Inserts entries and their bodies. The entries must share one `at`."""
    insert_entry_rows([[getattr(entry, name) for name in ENTRY_COLUMNS] for entry in entries], bodies)
    for entry in entries:
        entry._state.adding, entry._state.db = False, connection.alias


def insert_entry_rows(rows: Sequence[Row], bodies: Sequence[bytes]) -> None:
    """The same, for rows that hold the values of `ENTRY_COLUMNS`."""
    at = connection.ops.adapt_datetimefield_value(rows[0][4])
    _insert(Entry, ENTRY_COLUMNS, [(*row[:4], at, *row[5:]) for row in rows])
    _insert(Body, ("entry_id", "content"), [(row[0], body) for row, body in zip(rows, bodies, strict=True)])


def insert_rows(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """Inserts rows that give their values by column. A column that is left out gets its default."""
    columns = {}
    for field in model._meta.concrete_fields:
        name, default = field.attname, field.get_default()
        values = [row.get(name, default) for row in rows]
        if field.primary_key or (field.null and values.count(None) == len(values)):
            continue
        if isinstance(field, JSONField):
            values = [orjson.dumps(value).decode() for value in values]
        elif not isinstance(field, STORED_AS_GIVEN):
            values = [field.get_db_prep_save(value, connection) for value in values]
        columns[name] = values
    _insert(model, list(columns), list(zip(*columns.values(), strict=True)))


def refresh_statistics(*models: type[Model]) -> None:
    """Tells PostgreSQL that tables have grown. A plan made for an empty table can run for minutes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(model._meta.db_table for model in models)}")


def _insert(model: type[Model], columns: Sequence[str], rows: Sequence[Row]) -> None:
    target = f"{model._meta.db_table} ({', '.join(map(connection.ops.quote_name, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        # Many rows to a statement: for each statement, SQLite first copies every page that it will change.
        places, count = f"({', '.join('?' * len(columns))})", SQLITE_PARAMETERS // len(columns)
        for start in range(0, len(rows), count):
            some = rows[start : start + count]
            statement = f"INSERT INTO {target} VALUES {', '.join([places] * len(some))}"
            connection.connection.execute(statement, list(chain.from_iterable(some)))
