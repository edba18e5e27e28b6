"""What keeps mail going: Celery beat or, with no Redis, threads of the web server."""

from django.conf import settings

from desk.background import repeat_without_redis
from desk.queueing import shared_task
from evaluations.inbox import digests
from trustindex.mail.sending import send_waiting


@shared_task
def queue_digests() -> None:
    digests.queue_digests()


@shared_task
def send_mail() -> None:
    send_waiting()


def mail_without_redis() -> None:
    if settings.SENDS_MAIL:
        repeat_without_redis(digests.queue_digests, settings.DIGEST_CHECK_SECONDS)
        repeat_without_redis(send_waiting, settings.MAIL_CHECK_SECONDS)
