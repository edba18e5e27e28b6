"""Reading the log."""

from django.db.models import Max

from ledger.models import Entry


def log_size() -> int:
    newest: int | None = Entry.objects.aggregate(newest=Max("seq"))["newest"]
    return 0 if newest is None else newest + 1
