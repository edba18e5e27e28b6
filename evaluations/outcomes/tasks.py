"""Starts imports: through Celery, or with no Redis in a thread of the web server."""

import logging
from functools import partial
from threading import Thread

from django.conf import settings
from django.db import transaction
from kombu.exceptions import OperationalError

from desk.background import repeat_without_redis, run_apart
from desk.queueing import shared_task
from evaluations.outcomes.models import Upload
from evaluations.outcomes.streams import jobs

SWEEP_SECONDS = 15

logger = logging.getLogger(__name__)


@shared_task
def import_uploads(stream_id: int) -> None:
    jobs.work_through(stream_id)


@shared_task
def sweep_uploads() -> None:
    jobs.sweep()


def queue_import(upload: Upload) -> None:
    transaction.on_commit(partial(_start, upload.stream_id))


def _start(stream_id: int) -> None:
    if not settings.REDIS_URL:
        Thread(target=run_apart, args=[partial(jobs.work_through, stream_id)], daemon=True).start()
        return
    try:
        import_uploads.delay(stream_id)
    except OperationalError:
        logger.warning("Redis cannot be reached. An upload waits for the next sweep.")


def sweep_without_redis() -> None:
    """Sweeps the uploads from a thread, in a web server that has no Celery worker."""
    repeat_without_redis(jobs.sweep, SWEEP_SECONDS)
