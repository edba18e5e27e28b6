"""Reading the log's size, its tree and its public key.

Every request and every append asks for these, so they use plain SQL, which is faster than the ORM.
"""

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from ledger.errors import Invalid, Refused
from ledger.formats import merkle
from ledger.formats.merkle import HASH_SIZE, Subtree
from ledger.formats.notes import VerifierKey


def log_size() -> int:
    return int(_rows("SELECT coalesce(max(seq) + 1, 0) FROM ledger_entry")[0][0])


def stored_hashes(subtrees: Iterable[Subtree]) -> dict[Subtree, bytes]:
    """Reads these subtrees' hashes in one query. It is a `merkle.HashSource`."""
    wanted = list(subtrees)
    if not wanted:
        return {}
    last_leaves = {subtree.end - 1 for subtree in wanted}
    places = ", ".join(["%s"] * len(last_leaves))
    rows = dict(_rows(f"SELECT seq, hashes FROM ledger_entry WHERE seq IN ({places})", *last_leaves))
    if absent := last_leaves - rows.keys():
        raise Invalid(_("Entry %(seq)d is missing from the database.") % {"seq": min(absent)})
    return {
        subtree: bytes(rows[subtree.end - 1][subtree.height * HASH_SIZE :][:HASH_SIZE]) for subtree in wanted
    }


def root_at(size: int) -> bytes:
    return merkle.tree_root(size, stored_hashes)


def public_key(size: int | None = None) -> VerifierKey:
    """The key in force now, or at that size of the log."""
    for first_size, key in _rows("SELECT first_size, verifier FROM ledger_logkey ORDER BY first_size DESC"):
        if size is None or first_size <= size:
            return VerifierKey.parse(key)
    raise Refused(_("The log has no key yet. Run “trustindex init” first."))


def _rows(query: str, *parameters: int) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return list(cursor.fetchall())
