"""Erasing a body permanently. The tree still verifies afterwards."""

import time
from collections.abc import Callable

from django.db import DatabaseError, connection, transaction
from django.utils.translation import gettext as _

from ledger.actors import Actor
from ledger.entries import ENTRY_REDACTED
from ledger.errors import Refused
from ledger.models import Entry, OwedScrub
from ledger.writing import action, append

SCRUB_WAIT_SECONDS = 180


@action()
def redact_body(*, actor: Actor, seq: int, reason: str) -> Entry:
    """Deletes a body, and says so in a new entry. The database's files are rewritten after the commit."""
    actor.require_editor()
    if not reason.strip():
        raise Refused(_("Give the reason for the redaction. It will be public."))
    if not Entry.objects.filter(seq=seq).exists():
        raise Refused(_("The ledger has no entry %(seq)d.") % {"seq": seq})
    if Entry.objects.filter(redacts=seq).exists():
        raise Refused(_("Entry %(seq)d has already been redacted.") % {"seq": seq})
    entry = append(actor, ENTRY_REDACTED.event(None, {"entry": seq}, reason=reason.strip()))
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM ledger_body WHERE entry_id = %s", [seq])
    scrub_after_commit()
    return entry


def scrub_after_commit() -> None:
    """Has the database's files rewritten after this transaction or, if the process dies, by a later one."""
    if not any(scrub_database in hook for hook in connection.run_on_commit):
        OwedScrub.objects.create()
        transaction.on_commit(scrub_database)


def finish_owed_scrub(*, tell: Callable[[str], None]) -> None:
    """Finishes a redaction that was cut short after its commit. It reports a failure, and does not raise."""
    if OwedScrub.objects.exists():
        tell("A redaction has not finished. Clearing its text from the database's files.")
        try:
            scrub_database()
        except Refused as failure:
            tell(str(failure))


def scrub_database() -> None:
    """Rewrites the database's files, which still hold deleted rows. It cannot run in a transaction."""
    try:
        owed = list(OwedScrub.objects.values_list("pk", flat=True))
        skipped = _scrub_postgresql() if connection.vendor == "postgresql" else _scrub_sqlite()
        # Even if tables were skipped: trying again as the same user would only skip them again.
        OwedScrub.objects.filter(pk__in=owed).delete()
        if skipped:
            raise DatabaseError(f"PostgreSQL skipped {', '.join(skipped)}: connect as the database's owner")
    except DatabaseError as error:
        raise Refused(
            _(
                "The redaction is published, but its text may linger in the database's files (%(cause)s). "
                "Run “trustindex scrub” to finish."
            )
            % {"cause": error}
        ) from error


def _scrub_sqlite() -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if cursor.fetchone()[0]:
            raise DatabaseError("a reader holds the write-ahead log open")
    return []


def _scrub_postgresql() -> list[str]:
    """Returns the tables that kept their files. VACUUM only warns when it lacks the right to one."""
    skipped = []
    tables = set(connection.introspection.django_table_names(only_existing=True)) - {Entry._meta.db_table}
    # The planner's statistics hold samples of text too, which ANALYZE replaces.
    for stage in (sorted(tables), ["pg_statistic"]):
        _outwait_older_transactions()
        with connection.cursor() as cursor:
            for table in stage:
                before = _file_of(table)
                cursor.execute(f"VACUUM (FULL, ANALYZE) {connection.ops.quote_name(table)}")
                if _file_of(table) == before:
                    skipped.append(table)
    return skipped


def _file_of(table: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_relation_filenode(%s::regclass)", [connection.ops.quote_name(table)])
        return int(cursor.fetchone()[0])


def _outwait_older_transactions() -> None:
    """Waits for older transactions on the server to end. Until they do, VACUUM keeps deleted rows."""
    deadline = time.monotonic() + SCRUB_WAIT_SECONDS
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_current_xact_id()::xid::text")
        (now,) = cursor.fetchone()
        while time.monotonic() < deadline:
            # This query's own snapshot reaches back to the oldest writer on the whole server.
            cursor.execute(
                "SELECT count(*) FROM pg_stat_activity"
                " WHERE datname = current_database() AND age(backend_xmin) >= age(%s::xid)",
                [now],
            )
            if not cursor.fetchone()[0]:
                return
            time.sleep(0.1)
    raise DatabaseError("an older transaction is still open")
