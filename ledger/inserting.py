"""Putting new entries' rows in the database."""

from collections.abc import Sequence
from typing import Any

from django.db import connection

from ledger.models import Entry


def insert_entries(entries: Sequence[Entry], bodies: Sequence[bytes]) -> None:
    """Inserts entries and their bodies, much faster than `bulk_create`. The entries must share one `at`."""
    at = connection.ops.adapt_datetimefield_value(entries[0].at)
    _insert(
        "ledger_entry (seq, leaf, hashes, kind, at, seal, opens, redacts)",
        [(row.seq, row.leaf, row.hashes, row.kind, at, row.seal, row.opens, row.redacts) for row in entries],
    )
    _insert(
        "ledger_body (entry_id, content)",
        [(row.seq, body) for row, body in zip(entries, bodies, strict=True)],
    )
    for entry in entries:
        entry._state.adding, entry._state.db = False, connection.alias


def _insert(target: str, rows: list[tuple[Any, ...]]) -> None:
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
