"""Queueing mail. `trustindex.mail` writes and sends it."""

import datetime

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from desk.models import Mail

STUCK_AFTER = datetime.timedelta(minutes=15)
OLD_AFTER = datetime.timedelta(days=1)


def queue_mail(kind: Mail.Kind, about: int) -> None:
    """Call it in the transaction of its cause. A site with no mail server queues nothing."""
    if settings.SENDS_MAIL:
        Mail.objects.create(kind=kind, about=about)


def cancel_mail(kind: Mail.Kind, about: int) -> None:
    Mail.objects.filter(kind=kind, about=about).delete()


def stuck_mail() -> QuerySet[Mail]:
    """Mail that has failed, or that nothing has tried to send."""
    late = Q(queued__lt=timezone.now() - STUCK_AFTER)
    return Mail.objects.filter(late | ~Q(problem="")).order_by("pk")


def drop_old_mail() -> None:
    """For a restore. What waited in an old backup has most likely been sent since."""
    Mail.objects.filter(queued__lt=timezone.now() - OLD_AFTER).delete()
