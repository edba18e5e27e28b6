"""What someone with the run of the database could do."""

from contextlib import contextmanager

from django.db import connection

from ledger import guards, keystore
from ledger.reading import public_key

lift_guards = guards.lift


def run_sql(statement, *parameters):
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters or None)


@contextmanager
def guards_lifted():
    lift_guards()
    yield
    guards.install()


def lose_entries_from(seq):
    """As restoring an old copy of the database would."""
    with guards_lifted():
        run_sql("DELETE FROM ledger_body WHERE entry_id >= %s", seq)
        run_sql("DELETE FROM ledger_entry WHERE seq >= %s", seq)


def rewind_to(size):
    """As a dishonest operator would, so that another history can be signed with the same key."""
    lose_entries_from(size)
    keystore.checkpoint_path(public_key()).unlink(missing_ok=True)
