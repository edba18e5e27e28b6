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


def clock_warning(date: datetime.date) -> str:
    """What to say of a change that had to take the future date of the one before it. Empty for any other."""
    if date <= (now := today()):
        return ""
    return _(
        "This change is dated %(date)s, though today is %(today)s, because it cannot precede the last change "
        "to this evaluation. The server's clock was wrong then, or is wrong now."
    ) % {"date": date, "today": now}


def refuse_stray_na(item: Item, answer: str, items: Collection[Item] = ()) -> None:
    """Refuses N/A where the item does not allow it. `items` is not needed, and is kept for older callers."""
    if not item.accepts(answer):
        raise Refused(_("“%(item)s” does not allow N/A.") % {"item": item.title})
