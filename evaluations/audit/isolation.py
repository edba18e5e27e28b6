"""Reading the whole database as it was at one moment, while others go on writing."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import connection, transaction


@contextmanager
def one_moment() -> Iterator[None]:
    """Makes all reads see the database at one moment. Inside a transaction, it uses that transaction.

    Use it around every `QuerySet.iterator()`: behind PgBouncer, a cursor lasts only within a transaction.
    """
    if connection.in_atomic_block:
        yield
        return
    with ExitStack() as stack:
        if connection.vendor == "postgresql":
            stack.enter_context(transaction.atomic())
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        else:
            with _without_write_lock(connection):
                stack.enter_context(transaction.atomic())
        yield


@contextmanager
def _without_write_lock(sqlite: Any) -> Iterator[None]:
    sqlite.ensure_connection()
    usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        yield
    finally:
        sqlite.transaction_mode = usual
