"""Who is owed a digest: an editor who has had none today, once the inbox holds something new to them."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from desk.mail import queue_mail
from desk.models import Mail
from evaluations.grading.assigning import possible_graders
from evaluations.inbox.listing import inbox
from evaluations.inbox.models import LastDigest
from evaluations.inbox.rows import Waiting
from ledger.actors import EDITORS
from methodology.profile import today


def digest_readers() -> QuerySet[User]:
    """The editors who have an address, and have had no digest today."""
    editors = possible_graders().filter(Q(is_superuser=True) | Q(groups__name=EDITORS))
    return editors.exclude(email="").exclude(last_digest__date=today()).select_related("last_digest")


def news_for(editor: User, waiting: list[Waiting]) -> list[Waiting]:
    told = set(editor.last_digest.keys) if hasattr(editor, "last_digest") else set()
    return [row for row in waiting if row.key not in told]


def record_digest(editor: User, waiting: list[Waiting]) -> None:
    told = {"date": today(), "keys": [row.key for row in waiting]}
    LastDigest.objects.update_or_create(editor=editor, defaults=told)


def _forget_what_has_gone(waiting: list[Waiting]) -> None:
    """So that it is new if it comes back, as a ready draft does when its maker's time to reply runs out."""
    keys = {row.key for row in waiting}
    for last in LastDigest.objects.all():
        if not keys.issuperset(last.keys):
            # The filter leaves alone a digest that was sent meanwhile.
            unchanged = LastDigest.objects.filter(pk=last.pk, date=last.date)
            unchanged.update(keys=[key for key in last.keys if key in keys])


def queue_digests() -> None:
    """Two workers may both queue one. The sender asks again who is owed a digest, so only one goes."""
    if not settings.SENDS_MAIL:
        return
    waiting = inbox()
    _forget_what_has_gone(waiting)
    queued = Mail.objects.filter(kind=Mail.Kind.DIGEST).values("about")
    for editor in digest_readers().exclude(pk__in=queued):
        if news_for(editor, waiting):
            queue_mail(Mail.Kind.DIGEST, editor.pk)
