"""Reading the log's size, its tree and its public key."""

from collections.abc import Iterable

from django.db.models import Max
from django.utils.translation import gettext as _

from ledger.errors import Invalid, Refused
from ledger.formats import merkle
from ledger.formats.merkle import HASH_SIZE, Subtree
from ledger.formats.notes import VerifierKey
from ledger.models import Entry, LogKey


def log_size() -> int:
    newest: int | None = Entry.objects.aggregate(newest=Max("seq"))["newest"]
    return 0 if newest is None else newest + 1


def stored_hashes(subtrees: Iterable[Subtree]) -> dict[Subtree, bytes]:
    """A `merkle.HashSource` that takes one query."""
    wanted = list(subtrees)
    last_leaves = {subtree.end - 1 for subtree in wanted}
    rows = dict(Entry.objects.filter(seq__in=last_leaves).values_list("seq", "hashes"))
    if absent := last_leaves - rows.keys():
        raise Invalid(_("Entry %(seq)d is missing from the database.") % {"seq": min(absent)})
    return {
        subtree: bytes(rows[subtree.end - 1][subtree.height * HASH_SIZE :][:HASH_SIZE]) for subtree in wanted
    }


def root_at(size: int) -> bytes:
    return merkle.tree_root(size, stored_hashes)


def public_key(size: int | None = None) -> VerifierKey:
    """The key in force now, or at that size of the log."""
    keys = LogKey.objects.all() if size is None else LogKey.objects.filter(first_size__lte=size)
    newest: LogKey | None = keys.order_by("first_size").last()
    if newest is None:
        raise Refused(_("The log has no key yet. Run “trustindex init” first."))
    return newest.key
