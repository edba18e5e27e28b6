"""The limit on forms from one address. It lives in the database, which every worker shares."""

import datetime
import ipaddress
from collections.abc import Mapping

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from evaluations.publishing.models import RecentSender
from ledger.errors import Refused

LIMITS = {datetime.timedelta(hours=1): 10, datetime.timedelta(days=1): 30}


class Throttled(Refused):
    def __init__(self, wait: datetime.timedelta) -> None:
        self.seconds = int(wait.total_seconds()) + 1
        super().__init__(
            _("Too many forms have come from your network. Minutes to wait: %(wait)d.")
            % {"wait": self.seconds // 60 + 1}
        )


def _network(address: str) -> str:
    """What counts as one sender: an IPv4 address, or the /64 that one IPv6 subscriber holds."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)


def count_sender(
    address: str, *, purpose: str = "challenge sender", limits: Mapping[datetime.timedelta, int] = LIMITS
) -> None:
    """Counts one form, or refuses it over the limit. Call it in an action, which holds the lock.

    Challenges and nominations count together. Another `purpose` has a count of its own, over a day at most.
    """
    now = timezone.now()
    RecentSender.objects.filter(at__lte=now - max(LIMITS)).delete()
    digest = salted_hmac(purpose, _network(address), algorithm="sha256").hexdigest()
    times = list(RecentSender.objects.filter(digest=digest).order_by("-at").values_list("at", flat=True))
    free_at = max(
        (times[most - 1] + span for span, most in limits.items() if len(times) >= most), default=now
    )
    if free_at > now:
        raise Throttled(free_at - now)
    RecentSender.objects.create(digest=digest, at=now)
