"""On SQLite, the event loop reads the ledger's size itself. A thread would cost more than the query."""

import sqlite3
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from django.db import connection

from trustindex.page_cache import NEWEST_ENTRY, State


class QuickLook:
    def __init__(self) -> None:
        self.is_possible = connection.vendor == "sqlite"

    @cached_property
    def database(self) -> sqlite3.Connection:
        """A connection that never waits for a lock, and never makes a missing file."""
        address = Path(connection.settings_dict["NAME"]).resolve().as_uri()
        return sqlite3.connect(f"{address}?mode=rw", uri=True, timeout=0)

    def confirms(self, state: State) -> bool:
        """Whether this state certainly still holds. If not, ask from a thread."""
        newest, midnight = state
        if self.is_possible and time.time() < midnight:
            with suppress(sqlite3.Error):
                return self.database.execute(NEWEST_ENTRY).fetchall() == [(newest,)]
        return False
