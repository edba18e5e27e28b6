"""How long a writer waits for the write lock: a command waits long, and a web request only briefly."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any

from django.db import connection, transaction

BRIEF_SECONDS = 4.0
# Just after one wait has run out, the next ones are this short, so that requests cannot pile up.
GLANCE_SECONDS = 0.1
WRITE_LOCK = 0x6C6564676572
LOCK_NOT_AVAILABLE = "55P03"

_limit: ContextVar[float | None] = ContextVar("limit", default=None)
_busy_until = 0.0


@contextmanager
def brief_waits() -> Iterator[None]:
    """A wait for the lock that runs out here raises an error, which `gave_up` recognises.

    It lasts only until something is written. So a caller that gave up has had nothing stored.
    """
    _set_limit(GLANCE_SECONDS if time.monotonic() < _busy_until else BRIEF_SECONDS)
    try:
        with _until_a_write() if connection.vendor == "sqlite" else nullcontext():
            yield
    finally:
        _set_limit(None)


def _until_a_write() -> AbstractContextManager[None]:
    """On SQLite every write needs the lock, even one outside an action, such as a new password."""
    database = connection.connection
    changes = database.total_changes

    def watch(execute: Callable[..., Any], *statement: Any) -> Any:
        if _limit.get() and database is connection.connection and database.total_changes != changes:
            _set_limit(None)
        return execute(*statement)

    return connection.execute_wrapper(watch)


def gave_up(error: BaseException | None) -> bool:
    """Whether this error came from a brief wait that ran out. If so, the next waits will be shorter.

    Ask inside `brief_waits`.
    """
    global _busy_until
    while error and _limit.get():
        is_sqlite_busy = getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
        if is_sqlite_busy or getattr(error, "sqlstate", "") == LOCK_NOT_AVAILABLE:
            _busy_until = time.monotonic() + BRIEF_SECONDS
            return True
        error = error.__context__
    return False


def take_write_lock() -> None:
    """Call it in a transaction. On SQLite, that took the lock as it began."""
    limit = _limit.get()
    if connection.vendor == "postgresql":
        query = "SELECT pg_advisory_xact_lock(%s)"
        if limit:
            query += f" FROM set_config('lock_timeout', '{limit * 1000:.0f}', true)"
        with connection.cursor() as cursor:
            cursor.execute(query, [WRITE_LOCK])
    if limit:
        transaction.on_commit(lambda: _set_limit(None))


def _set_limit(seconds: float | None) -> None:
    _limit.set(seconds)
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        seconds = seconds or connection.settings_dict["OPTIONS"]["timeout"]
        connection.connection.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
