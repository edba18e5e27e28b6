"""Rules that several actions share."""

import datetime
from collections.abc import Collection

from django.utils.translation import gettext as _

from ledger.errors import Refused
from methodology.models import Item
from methodology.profile import today
from methodology.validation import Prose, Spec


class _Reason(Spec):
    reason: Prose


def checked_reason(typed: str) -> str:
    reason = _Reason.checked({"reason": typed}).reason
    if not reason:
        raise Refused(_("Give a reason. It will be public."))
    return reason


def refuse_future(date: datetime.date) -> None:
    if date > (now := today()):
        raise Refused(
            _("The date %(date)s lies in the future: today is %(today)s.") % {"date": date, "today": now}
        )


def refuse_stray_na(item: Item, answer: str, items: Collection[Item] = ()) -> None:
    """Refuses N/A where the item does not allow it. `items` is not needed, and is kept for older callers."""
    if not item.accepts(answer):
        raise Refused(_("“%(item)s” does not allow N/A.") % {"item": item.title})
