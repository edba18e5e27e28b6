"""Rules that several actions share."""

import datetime
from collections.abc import Collection

from django.utils.translation import gettext as _

from ledger.errors import Refused
from methodology.models import Item
from methodology.profile import today
from methodology.scoring import NOT_APPLICABLE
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


def refuse_stray_na(item: Item, answer: str, items: Collection[Item]) -> None:
    """A version that never says when N/A applies, such as a plain sheet, leaves that to whoever answers."""
    if answer == NOT_APPLICABLE and not item.allows_na and any(other.allows_na for other in items):
        raise Refused(_("“%(item)s” does not allow N/A.") % {"item": item.title})
